"""Text to a program: what brackets, counts and `repeat` apply to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from strategies.errors import InputError, error_at, excerpt
from strategies.limits import MAX_NESTING
from strategies.notation import separators
from strategies.notation.control import mark_control_words, require_counters_in_loops
from strategies.notation.ellipses import fold_ellipses
from strategies.notation.entries import Bracket, Entry, EntryReader
from strategies.notation.gaps import has_empty_cell
from strategies.notation.labels import SURE, UNSURE, Labels
from strategies.notation.lengths import require_length, split_length
from strategies.notation.markup import without_markup
from strategies.notation.syntax import Choice, Item, Loop, Program, Range, Single, Times, Together
from strategies.notation.tokens import (
    ARROW,
    CLAUSE,
    LINE,
    SPACE,
    THEN,
    Cursor,
    Kind,
    Names,
    Token,
    normalise,
    tokenize,
)
from strategies.notation.words import FILLER_WORDS
from strategies.sequence import Hole

_MOST_HOLES_FOR_RUN_TOGETHER = 9
_A_CHOICE = "(2, 3) if N is even else (3, 2)"


def parse(
    text: str, holes: Sequence[Hole] = (), checks: int | None = None, subject: str = "the strategy"
) -> Program:
    """Read a strategy. `holes` are the board's, or none when the text is meant for every N.

    `subject` is what a message calls the text.
    """
    names = Names(holes)
    text = without_markup(normalise(text), names)
    labels = Labels(text, bool(names))
    tokens = mark_control_words(text, tokenize(text, names))
    length, tokens = split_length(text, tokens, holes, checks)
    tokens = labels.remove(tokens)
    if has_empty_cell(text, tokens):
        labels.notes.append("an empty cell is left out; for a round with no check, write wait")
    if _may_run_together(holes):
        tokens = _split_runs(text, tokens, labels.notes)
    reader = EntryReader(Cursor(text, tokens), bool(names))
    parser = _Parser(text, checks, labels.notes)
    prefix, cycle = parser.program(reader.entries())
    if not prefix and not cycle:
        raise InputError(f"{subject} is empty")
    if reader.cursor.has(Kind.COUNTER, Kind.FOR):
        require_counters_in_loops(text, prefix + cycle)
    if length is not None:
        require_length(text, length, prefix + cycle)
        labels.notes.append(f"the first number, {length.value}, is taken as the number of rounds")
    _check_labels(reader, prefix + cycle, labels.notes)
    return Program(text, prefix, cycle, tuple(dict.fromkeys(labels.notes)))


def _may_run_together(holes: Sequence[Hole]) -> bool:
    """Whether each hole is one digit, so that 234 can only mean three holes."""
    has_few_holes = 0 < len(holes) <= _MOST_HOLES_FOR_RUN_TOGETHER
    return has_few_holes and all(hole in range(10) for hole in holes)


def _split_runs(text: str, tokens: list[Token], notes: list[str]) -> list[Token]:
    """Read 234432 or BCDDCB as one hole for each character, if the text has no other holes."""
    holes = [token for token in tokens if token.kind in (Kind.NUMBER, Kind.WORD, Kind.N)]
    # In a list such as `12, 13`, numbers of two digits are more likely holes of a larger board.
    shortest = 2 if len(holes) == 1 else 3

    def is_run(token: Token) -> bool:
        source = text[token.at : token.end]
        letters = token.kind is Kind.WORD and all("A" <= letter <= "I" for letter in source)
        return len(source) >= shortest and (source.isdecimal() or letters)

    if not holes or not all(map(is_run, holes)):
        return tokens
    if any(token.kind in (Kind.TO, Kind.FOR, Kind.IF) for token in tokens):
        return tokens
    notes.append("holes that run together are read one character to a round")
    split: list[Token] = []
    for token in tokens:
        if token.kind in (Kind.NUMBER, Kind.WORD):
            # A number that touches the next token, as in 2k, is refused. An end of -1 touches none.
            for at, character in enumerate(token.value, token.at):
                split.append(Token(token.kind, at, -1, character))
        elif token.kind not in (Kind.SEPARATOR, Kind.DASH):
            split.append(token)
    return split


def _check_labels(reader: EntryReader, items: tuple[Item, ...], notes: list[str]) -> None:
    """Note the words that were dropped.

    A word that is not a known filler, such as "burrow", counts as a label only if it stands before
    every round. Otherwise it may mean something, as in `2, maybe 3`, and is refused.
    """
    # Each word keeps the token from the first label that has it, for a message to point at.
    words = {word.value: word for label in reversed(reader.labels.values()) for word in label}
    unusual = words.keys() - FILLER_WORDS
    if unusual:
        for offsets in _label_places(items):
            here = {word.value for at in offsets for word in reader.labels.get(at, ())}
            missing = [words[word] for word in unusual - here]
            if missing:
                raise reader.unknown_word(min(missing, key=lambda word: word.at))
    notes += [f'"{excerpt(word)}" is taken as a label' for word in sorted(words)]


def _label_places(items: tuple[Item, ...]) -> Iterator[list[int]]:
    """For each item that needs a label, the offsets of the things that the label may precede."""
    for item in items:
        if isinstance(item, Times | Loop):
            yield from _label_places(item.items)
        elif isinstance(item, Choice):
            yield from _label_places(item.items + item.otherwise)
        elif not isinstance(item, Together):
            yield [item.at]
        elif item.parts:
            yield [item.at, item.parts[0].at]


def _only_holes(item: Item) -> bool:
    if isinstance(item, Loop):
        return all(map(_only_holes, item.items))
    return isinstance(item, Single | Range)


@dataclass
class _Parser:
    text: str
    checks: int | None
    notes: list[str]

    def program(self, entries: list[Entry]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        """The items that are played once, and the items that then repeat for ever."""
        entries = self._unwrapped(entries)
        marks = [at for at, entry in enumerate(entries) if entry.is_mark(Kind.REPEAT)]
        if not marks:
            return self._in_sequence(entries), ()
        before = entries[: marks[0]]
        repeat = entries[marks[0]]
        after = [entry for entry in entries[marks[0] :] if not entry.is_mark(Kind.REPEAT)]
        if after:
            prefix = self._in_sequence(before)
            cycle = self._named_cycle(before, repeat, after)
        else:
            prefix = ()
            cycle = self._in_sequence(self._unwrapped(before))
            # In `1, (2, 3) forever` and `1, then 2 forever`, the word may belong to the last part.
            groups = [entry for entry in before if self._is_group(entry)]
            ends_in_only_group = groups == before[-1:]
            has_parts = ends_in_only_group or any(entry.strength >= THEN for entry in before[1:])
            clings_to_last = repeat.strength == SPACE and repeat.link is None
            if len(before) > 1 and has_parts and clings_to_last:
                raise self._error(
                    repeat, "repeat the last part or all? Write 1, repeat(2, 3) or 1, 2, 3, repeat"
                )
        if not cycle:
            raise self._error(repeat, "there is nothing to repeat")
        return prefix, cycle

    def _named_cycle(
        self, before: list[Entry], repeat: Entry, after: list[Entry]
    ) -> tuple[Item, ...]:
        """The cycle that follows the word, as in `repeat(2, 3)` or `repeat: 2, 3`."""
        first = after[0]
        if self._is_group(first) and first.strength == SPACE:
            if len(after) > 1:
                raise self._error(after[1], "nothing can follow what repeats for ever")
            return self._in_sequence(self._unwrapped(after))
        announced = first.link is not None and first.link.kind is Kind.COLON
        if isinstance(first.thing, Token) or (before and not announced):
            raise self._error(
                repeat,
                "repeat what, and how often? Write 2, 3, repeat for all of it for ever,"
                " 1, repeat(2, 3) for a part, or (2, 3) x4 for four times in all",
            )
        return self._in_sequence([Entry(first.thing), *after[1:]])

    def _error(self, entry: Entry, cause: str) -> InputError:
        return error_at(self.text, entry.thing.at, cause)

    def _opening(self, entry: Entry) -> str | None:
        return entry.thing.opening.value if isinstance(entry.thing, Bracket) else None

    def _is_group(self, entry: Entry) -> bool:
        """Whether the entry is in round or square brackets, which may hold several rounds."""
        return self._opening(entry) in ("(", "[")

    def _unwrapped(self, entries: list[Entry]) -> list[Entry]:
        """The entries without a bracket that encloses them all, unless that bracket is a round."""
        if len(entries) != 1:
            return entries
        bracket = entries[0].thing
        if not isinstance(bracket, Bracket) or bracket.opening.value in (SURE, UNSURE):
            return entries
        holds_brackets = any(isinstance(entry.thing, Bracket) for entry in bracket.entries)
        if bracket.opening.value != "{" or holds_brackets:
            return bracket.entries
        holes = [entry.thing.value for entry in bracket.entries if isinstance(entry.thing, Single)]
        if len(set(holes)) < len(holes):
            raise self._error(
                entries[0], "braces are one round, yet a hole comes twice: leave the braces out"
            )
        return entries

    def _in_sequence(self, entries: list[Entry]) -> tuple[Item, ...]:
        """The items of entries that follow each other in time."""
        separators.check_links(self.text, entries)
        entries = separators.read_rows(self.text, entries, self.checks, self.notes)
        entries = separators.join_ands(self.text, entries, self.notes)
        entries = fold_ellipses(self.text, entries, self._round)
        entries = self._with_loops(entries)
        entries = self._with_choices(entries)
        items: list[Item] = []
        # The entries since the last count. The next count applies to some or all of them.
        pending: list[Entry] = []
        for at, entry in enumerate(entries):
            if entry.is_mark(Kind.TIMES):
                following = entries[at + 1 : at + 2]
                scope = self._scope(pending, entry, following, after_count=bool(items))
                played_once = pending[: len(pending) - len(scope)]
                items += map(self._item, played_once)
                items.append(self._times(scope, entry.thing))
                pending = []
            else:
                pending.append(entry)
        return (*items, *map(self._item, pending))

    def _with_loops(self, entries: list[Entry]) -> list[Entry]:
        """Join each `for` to the one item before it."""
        joined: list[Entry] = []
        for at, entry in enumerate(entries):
            if not isinstance(entry.thing, Token) or entry.thing.kind is not Kind.FOR:
                joined.append(entry)
                continue
            if not joined or isinstance(joined[-1].thing, Token) or entry.strength >= CLAUSE:
                raise self._error(
                    entry,
                    "`for` follows its rounds, as in {i, i+1} for i in 1..N-1",
                )
            if entries[at - 1].is_mark(Kind.FOR):
                raise self._error(
                    entry, "which loop is the inner one? Put it in brackets: (j for j in 1..i) for"
                )
            body = joined.pop()
            counter, first, last, stride = entry.thing.value
            loop = Loop(self._group(body), counter, first, last, stride, body.thing.at)
            joined.append(Entry(loop, body.strength, body.link))
        return joined

    def _group(self, entry: Entry) -> tuple[Item, ...]:
        """The rounds of one item that `for`, `if` or `else` applies to."""
        if not isinstance(entry.thing, Bracket) or not self._is_group(entry):
            return (self._item(entry),)
        inner = entry.thing.entries
        if not inner:
            raise self._error(
                entry, "no round, or a round with no check? Leave it out, or write wait"
            )
        if self._opening(entry) == "[" and len(inner) > 1 and entry.thing.is_flat:
            raise self._error(entry, "one round or several? Write {2, 3} for one, (2, 3) for two")
        return self._in_sequence(inner)

    def _with_choices(self, entries: list[Entry]) -> list[Entry]:
        """Join each `if` to the one item before it, and to the one after its `else`."""
        # From the end backwards, so that a choice may be the `else` of the one before it.
        joined: list[Entry] = []
        at = len(entries)
        # How many choices in a row have been the `else` of the one before them.
        chained = 0
        while at > 0:
            at -= 1
            condition = entries[at].thing
            if not isinstance(condition, Token) or condition.kind is not Kind.IF:
                joined.append(entries[at])
                continue
            if at == 0 or isinstance(entries[at - 1].thing, Token):
                raise self._error(entries[at], f"`if` follows its rounds, as in {_A_CHOICE}")
            at -= 1
            first = entries[at]
            follows_other_rounds = at > 0 and not entries[at - 1].is_mark(Kind.ELSE)
            self._require_clear_extent(first, has_neighbour=follows_other_rounds)
            otherwise: tuple[Item, ...] = ()
            if joined and joined[-1].is_mark(Kind.ELSE):
                keyword = joined.pop()
                if not joined or isinstance(joined[-1].thing, Token):
                    raise self._error(keyword, f"rounds must follow `else`, as in {_A_CHOICE}")
                second = joined.pop()
                self._require_clear_extent(second, has_neighbour=bool(joined))
                otherwise = self._group(second)
                chained = chained + 1 if isinstance(second.thing, Choice) else 0
                if chained > MAX_NESTING:
                    cause = f"conditions nest deeper than the limit of {MAX_NESTING}"
                    raise self._error(keyword, cause)
            modulus, remainder = condition.value
            choice = Choice(self._group(first), modulus, remainder, otherwise, first.thing.at)
            joined.append(Entry(choice, first.strength, first.link))
        return joined[::-1]

    def _require_clear_extent(self, arm: Entry, has_neighbour: bool) -> None:
        """Refuse a side of a choice that needs brackets to show where it begins or ends.

        `2, 3 if N is even else 3, 2` may choose between two holes, or between the two pairs.
        """
        is_wait = isinstance(arm.thing, Together) and not arm.thing.parts
        is_clear = is_wait or isinstance(arm.thing, Choice) or self._is_group(arm)
        if has_neighbour and not is_clear:
            raise self._error(arm, f"which rounds depend on N? Put them in brackets: {_A_CHOICE}")

    def _scope(
        self, pending: list[Entry], count: Entry, following: list[Entry], after_count: bool
    ) -> list[Entry]:
        """The entries that a count such as `twice` applies to."""
        if not pending:
            raise self._error(count, "a count must follow the rounds it applies to")
        ends_in_only_group = self._is_group(pending[-1]) and not any(
            map(self._is_group, pending[:-1])
        )
        if len(pending) == 1 or ends_in_only_group:
            return pending[-1:]
        # A count in words takes the whole of a clause that it ends, as in `2, 3, 4 twice`.
        inner_strengths = {entry.strength for entry in pending[1:]}
        strongest = max(inner_strengths)
        evenly_separated = inner_strengths == {CLAUSE} or count.strength == strongest
        one_clause = (strongest < CLAUSE or evenly_separated) and not after_count
        ends_clause = not following or following[0].strength >= CLAUSE
        in_words = self.text[count.thing.at] not in "xX×*"
        if one_clause and ends_clause and in_words:
            return pending
        raise self._error(
            count, "which rounds does this count apply to? Write (1, 2) x2 or 1, (2) x2"
        )

    def _times(self, scope: list[Entry], count: Item | Bracket | Token) -> Times:
        if not isinstance(count, Token) or count.value < 1:
            raise error_at(self.text, count.at, "a count is at least 1")
        # Fresh entries drop the separators and links that stood around the scope and inside it.
        bare_scope = [Entry(entry.thing) for entry in scope]
        items = self._in_sequence(self._unwrapped(bare_scope))
        if not items:
            raise error_at(self.text, count.at, "a count must follow the rounds it applies to")
        return Times(items, count.value, scope[0].thing.at)

    def _item(self, entry: Entry) -> Item:
        thing = entry.thing
        if entry.is_mark(Kind.ELSE):
            raise self._error(entry, f"`else` follows a condition, as in {_A_CHOICE}")
        if isinstance(thing, Bracket) and thing.opening.value == "(" and thing.has_control_word:
            # These brackets only group a loop or a choice, so their items are played once.
            return Times(self._in_sequence(thing.entries), 1, thing.at)
        if isinstance(thing, Token):
            raise self._error(entry, "repeat stands once, at the end or as repeat(2, 3)")
        return self._round(thing) if isinstance(thing, Bracket) else thing

    def _round(self, bracket: Bracket) -> Together:
        """The bracket as one round, which checks all its holes together."""
        opening = bracket.opening.value
        entries = bracket.entries
        if opening in (SURE, UNSURE) and len(entries) == 1:
            # The label stands before what is a round already: `Day 1: {2, 3}` or `Day 2: wait`.
            only = entries[0].thing
            if isinstance(only, Bracket):
                return self._round(only)
            if isinstance(only, Together) and not only.parts:
                return only
        separators.check_links(self.text, entries)
        self._refuse_rounds_in_one(opening, entries)
        parts: list[Single | Range | Loop] = []
        for entry in self._with_loops(fold_ellipses(self.text, entries, self._round)):
            if not isinstance(entry.thing, Single | Range | Loop) or not _only_holes(entry.thing):
                raise self._error(entry, "these brackets are one round, which holds only holes")
            if not isinstance(entry.thing, Single) and opening != "{":
                raise self._error(
                    entry, "one round or a round for each hole? Write {2..4}, or 2..4 on its own"
                )
            parts.append(entry.thing)
        holes = [part for part in parts if isinstance(part, Single)]
        if opening in ("(", "[") and self.checks is None and separators.is_sweep(holes):
            self.notes.append(
                "the holes in each bracket are checked together, in one round. If they are meant"
                " one after another, leave the brackets out"
            )
        return Together(tuple(parts), bracket.at)

    def _refuse_rounds_in_one(self, opening: str, entries: list[Entry]) -> None:
        """Refuse a bracket or a label whose holes seem to be meant one after another.

        Read as one round, `Phase 1: 2 -> 3 -> 4` would be proved far too easily.
        """
        holes = [entry.thing for entry in entries if isinstance(entry.thing, Single)]
        # Arrows, dashes and "then" say that the holes follow each other in time.
        in_turn = any(
            ARROW <= entry.strength < LINE or (entry.link and entry.link.kind is not Kind.AND)
            for entry in entries[1:]
        )
        has_hole_twice = len({hole.value for hole in holes}) < len(holes)
        revisits = opening != "{" and len(holes) > 2 and has_hole_twice
        is_bare_list = not any(entry.link for entry in entries)
        may_be_several = opening == UNSURE and self.checks is None and is_bare_list
        if in_turn or revisits or (may_be_several and separators.is_sweep(holes)):
            raise self._error(
                entries[0],
                "one round, or a round for each hole? Write {2, 3, 4} for one round, or 2, 3, 4"
                " with no bracket or label",
            )
