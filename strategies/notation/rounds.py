"""Which holes are checked in one round.

Braces, `and` and a round's label make one round. Any other way of setting holes apart is a *group*:
brackets, a line among several, or tight commas between spaces. A group is one round if the game has
several checks a round, a run of rounds if it has one, and is refused if nobody has said which.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from lark import Token, Tree

from strategies.errors import InputError, error_at
from strategies.limits import MAX_NESTING
from strategies.notation.grammar import Node, children_of, end_of, kind_of, numbers_in, start_of
from strategies.notation.holes import HoleReader, Signs
from strategies.notation.pieces import Count, Dots, Piece, joined_items, with_ellipses_filled
from strategies.notation.syntax import Choice, Item, Loop, Range, Single, Times, Together

_MOST_NESTED_LOOPS = 4
_BRACKETS = ("round_brackets", "square_brackets")
_COUNT_WORDS = {"twice": 2, "thrice": 3}
# The ways in which two items of a list can be parted.
_SPACE, _TIGHT_COMMA, _COMMA, _ARROW, _THEN = "space", "tight comma", "comma", "arrow", "then"
_ONLY_HOLES = (
    "this is one round, so it holds only holes, with commas or spaces between them. For a run of"
    " rounds, leave out the bracket or the label, and end a line that goes on with a comma"
)


class RoundReader:
    """Reads the nodes of one text. `checks` is None if the user did not give the checks a round."""

    def __init__(self, text: str, holes: HoleReader, checks: int | None, notes: list[str]) -> None:
        self._text = text
        self._holes = holes
        self._checks = checks
        self._notes = notes
        self._groups_are_rounds = checks is not None and checks > 1

    def sequence(self, node: Node) -> tuple[Item, ...]:
        """The rounds of the whole text, or of what a count, `repeat`, `for` or `if` applies to."""
        if kind_of(node) in _BRACKETS:
            if not children_of(node):
                raise self._error(node, "these brackets are empty: write wait, or leave them out")
            (node,) = children_of(node)
        return joined_items(self._text, self._pieces(node))

    def labelled_round(self, node: Node) -> Together:
        if kind_of(node) in (*_BRACKETS, "braces", "WAIT"):
            return self._round(children_of(node), start_of(node))
        together = self._round([node], start_of(node))
        if not all(isinstance(part, Single) for part in together.parts):
            # People also say "round" for a whole pass over the board.
            cause = "one round, or a round for each hole? Write {2..4}, or 2..4 with no label"
            raise self._error(node, cause)
        return together

    def _pieces(self, node: Node, is_alone: bool = True) -> list[Piece]:
        """`is_alone` says that the node is not one of several lines or passes."""
        match kind_of(node):
            case "lines":
                return [piece for line in children_of(node) for piece in self._line(line)]
            case "passes":
                return self._passes(children_of(node))
            case _:
                return self._list(node, is_alone)

    def _line(self, node: Node) -> list[Piece]:
        pieces = self._pieces(node, is_alone=False)
        if len(pieces) == 1 and isinstance(pieces[0], Single | Together | Dots):
            return pieces
        if not self._is_one_round(start_of(node), "this line"):
            return pieces
        # A spreadsheet ends a row in a comma where its last cell is empty.
        for part in children_of(node):
            if kind_of(part) == "COMMA" and "\n" in str(part):
                cause = "does the round go on, or is this an empty cell? Write each round in braces"
                raise self._error(part, cause)
        return [self._round([node], start_of(node))]

    def _passes(self, passes: list[Node]) -> list[Piece]:
        runs = [self._list(each, is_alone=False) for each in passes]
        pieces = [piece for run in runs for piece in run]
        has_only_holes = all(isinstance(piece, Single | Range | Dots) for piece in pieces)
        if not self._groups_are_rounds or not has_only_holes:
            return pieces
        self._note_groups("each pass")
        return [
            run[0] if isinstance(run[0], Dots) else self._round([each], start_of(each))
            for each, run in zip(passes, runs, strict=True)
        ]

    def _list(self, node: Node, is_alone: bool) -> list[Piece]:
        items, separators = self._items_and_separators(node)
        if self._separators_of_holes(items, separators) == {_SPACE, _TIGHT_COMMA}:
            if self._is_one_round(start_of(node), "each group between spaces"):
                groups = _split_at_spaces(items, separators)
                return [self._round(group, start_of(group[0])) for group in groups]
        elif self._checks != 1:
            self._require_one_kind_of_separator(items, separators)
        is_all_brackets = all(kind_of(item) in _BRACKETS for item in items)
        if self._groups_are_rounds:
            self._require_one_meaning_of_brackets(items)
        # In `2, 3, then 4 twice`, the count may stop at `then`.
        is_alone = is_alone and _THEN not in separators
        pieces = [piece for item in items for piece in self._item(item, is_alone, is_all_brackets)]
        # A line or a pass of dots alone takes its pattern from its neighbours.
        return with_ellipses_filled(self._text, pieces) if len(pieces) > 1 else pieces

    def _items_and_separators(self, node: Node) -> tuple[list[Node], list[str]]:
        parts = children_of(node) if kind_of(node) == "list" else [node]
        items = [parts[0]]
        separators = []
        for previous, part in pairwise(parts):
            if kind_of(part) in ("COMMA", "ARROW"):
                continue
            items.append(part)
            if kind_of(previous) == "ARROW":
                separators.append(_THEN if "then" in str(previous).lower() else _ARROW)
            elif kind_of(previous) == "COMMA":
                separators.append(_TIGHT_COMMA if len(str(previous)) == 1 else _COMMA)
            else:
                self._require_space_between(previous, part)
                separators.append(_SPACE)
        return items, separators

    def _require_space_between(self, left: Node, right: Node) -> None:
        kinds = {kind_of(left), kind_of(right)}
        if end_of(left) == start_of(right) and "DOTS" not in kinds and kinds != {"braces"}:
            raise self._error(right, "a comma is missing before this; a product is written 2*N")
        for bracket, other in ((left, right), (right, left)):
            if self._is_one_hole_in_brackets(bracket) and kind_of(other) not in _BRACKETS:
                cause = "is this a hole, or does it number or count the rounds? For a hole, leave"
                raise self._error(bracket, f"{cause} out the brackets; otherwise leave it out")

    def _is_one_hole_in_brackets(self, node: Node) -> bool:
        return kind_of(node) in _BRACKETS and list(map(kind_of, children_of(node))) == ["NUMBER"]

    def _require_one_meaning_of_brackets(self, items: list[Node]) -> None:
        """In `(1, 3), (2, 4) x2` the first bracket would be one round, and the second two."""
        of_rounds = {kind_of(item) for item in items if not self._holes.is_hole(item)}
        for item in items:
            if kind_of(item) == "counted":
                counted = children_of(item)[0]
                if kind_of(counted) in of_rounds.intersection(_BRACKETS):
                    cause = "is this bracket one round, like the others? Write each round in braces"
                    raise self._error(counted, cause)

    def _separators_of_holes(self, items: list[Node], separators: list[str]) -> set[str]:
        """The separators of a list, if some two of its holes might be meant as one round."""
        kinds = list(map(kind_of, items))
        used = {
            separator
            for separator, pair in zip(separators, pairwise(kinds), strict=True)
            if "DOTS" not in pair
        }
        if len(used) < 2:
            return set()
        has_two_holes_in_a_row = any(map(all, pairwise(map(self._holes.is_hole, items))))
        return used if has_two_holes_in_a_row else set()

    def _require_one_kind_of_separator(self, items: list[Node], separators: list[str]) -> None:
        used = self._separators_of_holes(items, separators)
        # Like a dash, an arrow by itself may make a range, as in `2 → 8, 8 → 2`.
        runs = [list(run) for _, run in groupby(separators)]
        if used and (self._groups_are_rounds or _SPACE in used or [_ARROW] in runs):
            raise self._error(
                items[0],
                "this list has several kinds of separator. Write {1, 3}, {2, 4} for rounds of"
                " several checks, 1, 3, 2, 4 for a round each, or 2..8 for a range",
            )
        for separator, item in zip(separators, items[1:], strict=True):
            is_thousands = re.match(r"\d{3}\b", self._text[start_of(item) : end_of(item)])
            if separator == _TIGHT_COMMA and is_thousands and _COMMA in separators:
                raise self._error(item, "a comma parts holes, not thousands: write 1000 or 1, 200")

    def _item(self, node: Node, is_alone: bool, is_among_brackets: bool) -> list[Piece]:
        at = start_of(node)
        if self._holes.is_hole(node):
            return [self._holes.single(node)]
        match kind_of(node):
            case "DOTS":
                return [Dots(at)]
            case "WAIT" | "braces":
                return [self._round(children_of(node), at)]
            case "range":
                return [self._holes.range(node)]
            case "counted":
                return self._counted(node, is_alone)
            case "loop":
                return [self._loop(node)]
            case "choice":
                return [self._choice(node)]
            case "round_brackets" | "square_brackets":
                return [self._bracket(node, is_among_brackets)]
            case "sum" if self._holes.signs_of(node) is Signs.PART_ROUNDS:
                return [self._holes.single(hole) for hole in children_of(node)[::2]]
        return [self._joined_checks(node)]

    def _joined_checks(self, node: Node) -> Together:
        """The round of `1 and 3`, or of `1+3`."""
        holes = [part for part in children_of(node) if kind_of(part) != "PLUS"]
        return self._together(list(map(self._holes.single, holes)), start_of(node))

    def _bracket(self, node: Node, is_among_brackets: bool) -> Item:
        inside = children_of(node)
        at = start_of(node)
        if inside and kind_of(inside[0]) in ("loop", "choice", "counted"):
            return Times(self.sequence(node), 1, at)
        # In `[[2], [], [3]]` both readings agree. In `[2] 3 3 2` the bracket may number a list.
        is_one_hole_at_most = all(map(self._holes.is_hole, inside))
        if not inside or (is_among_brackets and is_one_hole_at_most):
            return self._round(inside, at)
        if self._is_one_round(at, "this bracket"):
            return self._round(inside, at)
        return Times(self.sequence(node), 1, at)

    def _is_one_round(self, at: int, group: str) -> bool:
        """The rule for groups."""
        if self._checks is None:
            raise error_at(
                self._text,
                at,
                f"is {group} one round, or a run of rounds? For one round, write {{1, 3}} or give"
                " --checks with the checks a round. For a run of rounds, give --checks 1",
            )
        if self._groups_are_rounds:
            self._note_groups("each group of holes")
        return self._groups_are_rounds

    def _note_groups(self, groups: str) -> None:
        self._notes.append(f"{groups} is one round, since the game has several checks a round")

    def _round(self, nodes: Sequence[Node], at: int) -> Together:
        """One round that checks all the holes of these nodes."""
        pieces: list[Piece] = []
        for node in nodes:
            items, separators = self._items_and_separators(node)
            used = set(separators)
            is_one_list = not used & {_ARROW, _THEN} and not used >= {_SPACE, _TIGHT_COMMA}
            for item in items:
                if not is_one_list or not self._is_part_of_a_round(item):
                    raise self._error(item, _ONLY_HOLES)
                (piece,) = self._item(item, is_alone=False, is_among_brackets=False)
                pieces += piece.parts if isinstance(piece, Together) else [piece]
        return self._together(joined_items(self._text, pieces), at)

    def _together(self, parts: Sequence[Item], at: int) -> Together:
        for part in parts:
            if not _is_only_holes(part):
                raise error_at(self._text, part.at, _ONLY_HOLES)
        holes = [part.value for part in parts if isinstance(part, Single)]
        # Two hunters may check one hole, but a longer list with a hole twice is a whole sequence.
        if len(set(holes)) < len(holes) and len(holes) > (self._checks or 2):
            cause = "this is one round, yet a hole comes twice: for a run of rounds, write 2, 3, 3"
            raise error_at(self._text, at, cause)
        return Together(
            tuple(part for part in parts if isinstance(part, Single | Range | Loop)), at
        )

    def _is_part_of_a_round(self, node: Node) -> bool:
        if kind_of(node) == "sum":
            return self._holes.signs_of(node) is not Signs.PART_ROUNDS
        return self._holes.is_hole(node) or kind_of(node) in ("range", "loop", "DOTS", "together")

    def _counted(self, node: Node, is_alone: bool) -> list[Piece]:
        part, count = children_of(node)
        word = str(count).lstrip(", ").lower()
        times = _COUNT_WORDS.get(word) or numbers_in(self._text, count)[0]
        if times == 0:
            raise self._error(count, "a count is at least 1")
        in_words = kind_of(count) == "TIMES_IN_WORDS"
        in_brackets = kind_of(part) in _BRACKETS and not self._holes.is_hole(part)
        is_enclosed = kind_of(part) in (*_BRACKETS, "braces")
        mark = Count(
            times,
            start_of(count),
            takes_one_item=is_enclosed and not in_words,
            may_take_all=in_words and is_alone and not in_brackets,
        )
        if in_brackets:
            return [Times(self.sequence(part), 1, start_of(part)), mark]
        return [*self._pieces(part), mark]

    def _loop(self, node: Node) -> Loop:
        body, letter, values = children_of(node)
        counter = str(letter).lower()
        if counter in ("n", "x"):
            cause = "N is the number of holes and x makes a count: call the counter i, j or k"
            raise self._error(letter, cause)
        if len(self._holes.counters) == _MOST_NESTED_LOOPS:
            raise self._error(node, f"loops nest deeper than the limit of {_MOST_NESTED_LOOPS}")
        if kind_of(body) == "square_brackets" and self._checks != 1:
            raise self._error(body, "one round or several? Write {i, i+1} or (i, i+1)")
        span = self._holes.range(values)
        first, last = self._holes.formula_of(span.first), self._holes.formula_of(span.last)
        self._holes.counters.append(counter)
        items = self.sequence(body)
        self._holes.counters.pop()
        return Loop(items, counter, first, last, span.stride, start_of(node))

    def _choice(self, node: Node, depth: int = 0) -> Choice:
        first, condition, *other = children_of(node)
        if depth > MAX_NESTING:
            raise self._error(node, f"conditions nest deeper than the limit of {MAX_NESTING}")
        is_odd = str(condition).lower().endswith("odd")
        modulus, remainder = numbers_in(self._text, condition) or (2, 1 if is_odd else 0)
        if remainder >= modulus:
            cause = f"N mod {modulus} is never {remainder}: a remainder is less than the modulus"
            raise self._error(condition, cause)
        otherwise: tuple[Item, ...] = ()
        if other and kind_of(other[0]) == "choice":
            otherwise = (self._choice(other[0], depth + 1),)
        elif other:
            otherwise = self.sequence(other[0])
        return Choice(self.sequence(first), modulus, remainder, otherwise, start_of(node))

    def require_clear_extents(self, tree: Tree[Token]) -> None:
        """Refuse an `and` or an `if` that may reach further than its own holes."""
        for node in tree.iter_subtrees():
            if node.data != "list":
                continue
            items, separators = self._items_and_separators(node)
            for (left, right), separator in zip(pairwise(items), separators, strict=True):
                is_set_apart = separator in (_ARROW, _THEN)
                if kind_of(right) == "together" and not is_set_apart and self._is_bare(left):
                    raise self._error(right, "one round or two? Write 2, {3, 4} or 2, 3, 4")
                for arm in (*_outer_arms(left)[1:], *_outer_arms(right)[:1]):
                    if self._is_bare(arm):
                        cause = "which rounds depend on N? Write (2, 3) if N is even else (3, 2)"
                        raise self._error(arm, cause)

    def _is_bare(self, node: Node) -> bool:
        """Whether the node is a hole or a range with no brackets around it."""
        return kind_of(node) == "range" or (
            self._holes.is_hole(node) and kind_of(node) not in _BRACKETS
        )

    def _error(self, node: Node, cause: str) -> InputError:
        return error_at(self._text, start_of(node), cause)


def _outer_arms(node: Node) -> list[Node]:
    """What stands before the `if` of a choice, and after its last `else`. Other nodes have none."""
    if kind_of(node) != "choice":
        return []
    first = children_of(node)[0]
    while kind_of(node) == "choice":
        node = children_of(node)[-1]
    return [first, node]


def _split_at_spaces(items: list[Node], separators: list[str]) -> list[list[Node]]:
    groups = [[items[0]]]
    for separator, item in zip(separators, items[1:], strict=True):
        if separator == _SPACE:
            groups.append([])
        groups[-1].append(item)
    return groups


def _is_only_holes(item: Item) -> bool:
    if isinstance(item, Loop):
        return all(map(_is_only_holes, item.items))
    return isinstance(item, Single | Range)
