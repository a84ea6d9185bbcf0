"""Tokens to a list of entries: holes, ranges and brackets, with what stands between them.

Nothing here decides what a bracket, a dash or a line end means. `parser` does that.
"""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from strategies.catalog import CATALOG, RULES
from strategies.errors import InputError, excerpt
from strategies.formulas import Formula, N
from strategies.notation.arithmetic import FormulaFinder
from strategies.notation.control import LoopHeader
from strategies.notation.labels import SURE, UNSURE
from strategies.notation.syntax import Item, Letter, Name, Range, Single, Together, gap, spell
from strategies.notation.tokens import COMMA, SPACE, Cursor, Kind, Token, whole
from strategies.notation.words import FILLER_WORDS, MEANINGFUL_WORDS

_CLOSING = {"(": ")", "[": "]", "{": "}", SURE: SURE, UNSURE: UNSURE}
_PLURALS = {word for word in FILLER_WORDS if word.endswith("s")}
# The `1,` of `1,000`, at the end of the text that is searched.
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,2},\Z")
# The tokens that are entries as they stand.
_MARKS = (Kind.ELLIPSIS, Kind.TIMES, Kind.REPEAT, Kind.IF, Kind.ELSE)
_NOT_A_HOLE = "a hole is a number, or a formula such as N-1, N/2 or 2*i+1"


@dataclass(slots=True)
class Bracket:
    """A pair of brackets and what they hold. The parser decides whether that is one round."""

    opening: Token
    entries: list["Entry"]

    @property
    def at(self) -> int:
        return self.opening.at

    @property
    def has_control_word(self) -> bool:
        return any(entry.is_mark(Kind.FOR) or entry.is_mark(Kind.IF) for entry in self.entries)

    @property
    def is_flat(self) -> bool:
        """Whether it holds holes and nothing else, so that it may be one round."""
        in_braces = self.opening.value == "{"
        return all(
            isinstance(entry.thing, Single) or (in_braces and isinstance(entry.thing, Range))
            for entry in self.entries
        )


@dataclass(slots=True)
class Entry:
    """A thing in a list. A token stands for itself: an ellipsis, a count or a keyword."""

    thing: Item | Bracket | Token
    # The strongest separator before it, and the dash, dot, colon or `and` if there is one.
    strength: int = SPACE
    link: Token | None = None
    # Whether it was made from an ellipsis and the rounds on both sides of it.
    is_folded: bool = False

    def is_mark(self, kind: Kind) -> bool:
        return isinstance(self.thing, Token) and self.thing.kind is kind


@dataclass
class EntryReader:
    cursor: Cursor
    board_has_names: bool
    # The label words before each hole that has any, by the hole's offset.
    labels: dict[int, list[Token]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._open_braces = 0
        self._formulas = FormulaFinder(self.cursor)

    def entries(self, opening: Token | None = None) -> list[Entry]:
        """The entries up to the end of the text, or of the bracket that `opening` began."""
        cursor = self.cursor
        entries: list[Entry] = []
        while True:
            strength, link = self._between(first=not entries)
            token = cursor.peek()
            if token.kind in (Kind.END, Kind.CLOSE):
                self._close(opening, link)
                return entries
            # In "5 boxes", the number that was just read may be no hole.
            is_plural = token.kind is Kind.WORD and token.value in _PLURALS
            if is_plural and entries and strength == SPACE:
                cause = "is this a count or a hole? Leave it out, or put # before a title"
                raise cursor.error(entries[-1].thing.at, cause)
            if token.kind in _MARKS:
                entries.append(Entry(cursor.take(), strength, link))
            elif token.kind is Kind.FOR:
                entries.append(Entry(self._loop_header(), strength, link))
            else:
                entries.append(Entry(self._thing(), strength, link))

    def _between(self, first: bool) -> tuple[int, Token | None]:
        """Read what stands before the next entry, and give its `strength` and `link`."""
        cursor = self.cursor
        strength = SPACE
        link: Token | None = None
        while True:
            token = cursor.peek()
            if token.kind is Kind.SEPARATOR:
                # "and then" is a separator, but "and," has lost a hole.
                if link is not None and link.kind is Kind.AND and token.value <= COMMA:
                    raise cursor.error(link.at, "a hole must follow this")
                strength = max(strength, token.value)
                link = None
            elif token.kind is Kind.DASH and (first or strength > SPACE):
                # With no hole just before it, a dash is a minus sign or else a bullet.
                if self._is_minus_sign():
                    return strength, link
                self._refuse_dash_for_a_round(token)
            elif token.kind in (Kind.DASH, Kind.DOT, Kind.COLON, Kind.AND) and link is None:
                # ", and" is English for a comma.
                is_part_of_comma = strength > SPACE and token.value == "and"
                if not is_part_of_comma:
                    link = token
            else:
                return strength, link
            cursor.take()

    def _refuse_dash_for_a_round(self, dash: Token) -> None:
        """In `2, -, 3` the dash stands where a round does, so it is no separator."""
        text = self.cursor.text
        if dash.end - dash.at == 1 and text[dash.end : dash.end + 1] in (",", ";"):
            cause = "is this a round with no check? Write wait, or leave the dash out"
            raise self.cursor.error(dash.at, cause)

    def _is_minus_sign(self) -> bool:
        dash, number = self.cursor.peek(), self.cursor.peek(1)
        if dash.kind is not Kind.DASH:
            return False
        if number.kind is Kind.NUMBER:
            return number.at == dash.end
        return self._formulas.ahead() is not None

    def _loop_header(self) -> Token:
        """The token `for i in`, with the range that follows it as part of its value."""
        cursor = self.cursor
        keyword = cursor.take()
        first = self._hole([])
        if not (cursor.accept(Kind.TO) or cursor.accept(Kind.ELLIPSIS)):
            raise cursor.error(first.at, "a counter runs over a range, as in for i in 1..N-1")
        last = self._hole([])
        if not isinstance(first.value, Formula) or not isinstance(last.value, Formula):
            raise cursor.error(first.at, "a counter runs between two numbers")
        header = LoopHeader(keyword.value, first.value, last.value, self._stride(first, last))
        return keyword._replace(value=header)

    def _close(self, opening: Token | None, link: Token | None) -> None:
        """Take the bracket that closes `opening`, or the end of the text if there is no opening."""
        token = self.cursor.take()
        if link is not None and link.kind is not Kind.DOT:
            raise self.cursor.error(link.at, "a hole must follow this")
        if opening is None and token.kind is Kind.CLOSE:
            raise self.cursor.error(token.at, "this bracket closes nothing")
        if opening is not None and token.value != _CLOSING[opening.value]:
            if opening.value in (SURE, UNSURE):
                raise self.cursor.error(token.at, "this bracket closes nothing")
            raise self.cursor.error(opening.at, f"no {_CLOSING[opening.value]} closes this bracket")

    def _thing(self) -> Item | Bracket:
        """Take a hole, a range, a wait or a bracket, with the label words before it."""
        cursor = self.cursor
        words = self._label_words()
        token = cursor.peek()
        thing: Item | Bracket
        if token.kind is Kind.OPEN and not self._is_bracketed_n() and not self._is_arithmetic():
            outer_braces = self._open_braces
            if token.value == "{":
                self._open_braces += 1
            thing = Bracket(token, self.entries(cursor.take()))
            self._open_braces = outer_braces
        elif cursor.accept(Kind.WAIT):
            thing = Together((), token.at)
        else:
            thing = self._hole_or_range(words)
        if words:
            self.labels[thing.at] = words
        return thing

    def _label_words(self) -> list[Token]:
        """Take the words, such as "box", that stand before a hole or a round."""
        cursor = self.cursor
        words = []
        while cursor.peek().kind is Kind.WORD and not self._is_letter():
            token = cursor.peek()
            following = cursor.peek(1)
            is_call = following.value == "(" and following.at == token.end
            if is_call or token.value in MEANINGFUL_WORDS or token.value in ("if", "else"):
                raise self.unknown_word(token)
            words.append(cursor.take())
            cursor.accept(Kind.COLON)
        return words

    def _is_letter(self) -> bool:
        """Whether the next token is a letter that names a hole, and is not a label as in `a: 2`."""
        word = self.cursor.peek()
        if word.kind is not Kind.WORD or self.board_has_names:
            return False
        is_letter = len(word.value) == 1 and "a" <= word.value <= "z"
        is_label = self.cursor.peek(1).kind in (Kind.NUMBER, Kind.COLON)
        return is_letter and not is_label

    def _follows_repeat(self) -> bool:
        return self.cursor.text.endswith("repeat", 0, self.cursor.peek().at)

    def _is_bracketed_n(self) -> bool:
        """Whether a bracket opens one hole: `(N-1)`, or the `(N)` of `(N)..2`."""
        before = self.cursor.peek(-1).kind
        # `(N-1)` is five tokens.
        after = self.cursor.peek(5).kind
        # In `(N-1) if ... else (N-2)`, the brackets show which rounds depend on the condition.
        if after is Kind.IF or (before is Kind.ELSE and after in (Kind.SEPARATOR, Kind.END)):
            return False
        if self.cursor.peek().value != "(" or self._follows_repeat():
            return False
        kinds = [self.cursor.peek(ahead).kind for ahead in range(1, 5)]
        is_n_minus_number = kinds == [Kind.N, Kind.DASH, Kind.NUMBER, Kind.CLOSE]
        is_range_from_n = kinds[:3] == [Kind.N, Kind.CLOSE, Kind.TO]
        return is_n_minus_number or is_range_from_n

    def _is_arithmetic(self) -> bool:
        """Whether a bracket opens a formula, such as (N+1)/2, rather than a group or a round."""
        found = self._formulas.ahead()
        if found is None or self._follows_repeat():
            return False
        _, length = found
        depth = 0
        for ahead in range(length - 1):
            kind = self.cursor.peek(ahead).kind
            if kind is Kind.OPEN:
                depth += 1
            elif kind is Kind.CLOSE:
                depth -= 1
            if depth == 0:
                # The formula goes on after the bracket has closed.
                return True
        # The brackets enclose the whole formula. They are then a group of one round, except where
        # no group can stand: at the start of a range, or inside braces.
        return self.cursor.peek(length).kind is Kind.TO or self._open_braces > 0

    def _hole_or_range(self, words: list[Token]) -> Single | Range:
        cursor = self.cursor
        first = self._hole(words)
        if not cursor.accept(Kind.TO):
            return first
        more_words = self._label_words()
        for word in more_words:
            if word.value not in FILLER_WORDS | {earlier.value for earlier in words}:
                raise self.unknown_word(word)
        last = self._hole(more_words)
        if again := cursor.accept(Kind.TO):
            middle = spell(last)
            two_ranges = f"{spell(first)}..{middle}, {middle}.."
            cause = f"is hole {middle} checked once or twice? Write two ranges: {two_ranges}"
            raise cursor.error(again.at, cause)
        return Range(first, last, self._stride(first, last))

    def _stride(self, first: Single, last: Single) -> int:
        """Take the `by 3` that follows a range. The stride is 1 if there is none."""
        cursor = self.cursor
        if cursor.peek().kind is not Kind.BY and cursor.peek().value != "step":
            return 1
        cursor.take()
        has_minus_sign = cursor.accept(Kind.DASH) is not None
        token = cursor.take()
        stride = whole(cursor.text, token.at, token.value) if token.kind is Kind.NUMBER else 0
        # A minus sign is harmless, unless the range is known to count up.
        distance = gap(first, last)
        counts_up = distance is not None and distance > 0
        if stride == 0 or (has_minus_sign and counts_up):
            raise cursor.error(token.at, "a stride is a whole number of at least 1, as in by 3")
        return stride

    def _hole(self, words: list[Token]) -> Single:
        """Take one hole. `words` are the label words before it, to blame if no hole follows."""
        cursor = self.cursor
        if self._is_letter():
            token = cursor.take()
            return Single(Letter(token.value.upper()), token.at)
        if ahead := self._formulas.ahead():
            formula, length = ahead
            at = cursor.peek().at
            cursor.skip(length)
            touches_next_token = cursor.peek().at == cursor.peek(-1).end
            if touches_next_token and cursor.peek().kind is Kind.WORD:
                raise cursor.error(at, _NOT_A_HOLE)
            return Single(formula, at)
        if self._is_minus_sign():
            at = cursor.take().at
            return Single(Formula(-self._number(cursor.take())), at)
        token = cursor.take()
        if token.kind is Kind.NUMBER:
            return Single(Formula(self._number(token)), token.at)
        if token.kind is Kind.NAME:
            return Single(Name(token.value), token.at)
        if token.kind is Kind.N:
            return Single(N + self._offset(), token.at)
        if token.value == "(" and cursor.peek().kind is Kind.N:
            inner = self._hole([])
            self._close(token, None)
            return inner
        found = excerpt(cursor.text[token.at : token.end].strip())
        if token.kind is Kind.MISSING:
            cause = f"{found} is a missing value or a spreadsheet's error: put a hole or wait here"
            raise cursor.error(token.at, cause)
        if words:
            raise self.unknown_word(words[0])
        cause = f"expected a hole here, not {found}" if found else "expected a hole here"
        raise cursor.error(token.at, cause)

    def _number(self, token: Token) -> int:
        text = self.cursor.text
        following = self.cursor.peek()
        if following.at == token.end and following.kind in (Kind.N, Kind.WORD):
            raise self.cursor.error(token.at, _NOT_A_HOLE)
        if _is_thousands_tail(text, token):
            raise self.cursor.error(token.at, "write thousands without a separator, as in 1000")
        return whole(text, token.at, token.value)

    def _offset(self) -> int:
        """Take the `-1` or `+2` that follows an N. It is 0 if there is none."""
        cursor = self.cursor
        sign, number = cursor.peek(), cursor.peek(1)
        source = cursor.text[sign.at : sign.end]
        offset = 0
        if number.kind is Kind.NUMBER and (sign.kind is Kind.DASH or source == "+"):
            cursor.take()
            size = self._number(cursor.take())
            offset = size if source == "+" else -size
        following = cursor.peek()
        if cursor.text.startswith(("/", "*"), following.at):
            raise cursor.error(following.at, _NOT_A_HOLE)
        return offset

    def unknown_word(self, word: Token) -> InputError:
        source = self.cursor.text[word.at : word.end]
        if self.board_has_names:
            return self.cursor.error(word.at, f'no hole is named "{excerpt(source)}"')
        known_words = [*CATALOG, *RULES, "repeat", "wait"]
        close = get_close_matches(word.value[:40], known_words, n=1, cutoff=0.75)
        hint = "a label must stand before every hole or every round"
        if word.value in ("for", "if", "else", "mod"):
            hint = "write {i, i+1} for i in 1..N-1, or (2, 3) if N is even else (3, 2)"
        elif word.value in MEANINGFUL_WORDS:
            hint = "write ranges, strides and counts like 9..2, 2..8 by 2 and (2, 3) x4"
        elif word.value in known_words:
            hint = "a catalog name stands alone"
        elif close:
            hint = f"is it {close[0]}?"
        return self.cursor.error(word.at, f'unknown word "{excerpt(source)}" ({hint})')


def _is_thousands_tail(text: str, number: Token) -> bool:
    """Whether the number is what follows the comma in one such as 1,000.

    `1,999` may be two holes. It is taken for one number only if other commas nearby have a space
    after them.
    """
    if len(number.value) != 3:
        return False
    just_before = text[max(0, number.at - 4) : number.at]
    if not _THOUSANDS.search(just_before):
        return False
    nearby = text[max(0, number.at - 40) : number.end + 40]
    return number.value.startswith("0") or ", " in nearby
