"""Text to a program: the count before the rounds, their labels, and `repeat` after them."""

import re
from collections.abc import Sequence

from lark import Token, Tree

from strategies.errors import InputError, counted, error_at
from strategies.limits import MAX_TEXT, require_within
from strategies.notation.grammar import (
    EMPTY_CELL,
    Node,
    children_of,
    end_of,
    kind_of,
    numbers_in,
    parse_tree,
    start_of,
)
from strategies.notation.headings import without_list_numbers, without_titles
from strategies.notation.holes import HoleReader
from strategies.notation.markup import normalised, without_markup
from strategies.notation.names import Names
from strategies.notation.rounds import RoundReader
from strategies.notation.syntax import Item, Program, Single, Together
from strategies.sequence import Hole

_MOST_HOLES_FOR_RUN_TOGETHER = 9
_DIGITS_RUN_TOGETHER = re.compile(r"(?P<before>\s*)(?P<digits>[0-9]{2,})(?P<after>(,? [a-z ]+)?)")
_EMPTY_CELL_BETWEEN_TABS = re.compile(r"(?<=\S) *\t *\t(?=[^\n\w]*\w)")


def parse(
    text: str, holes: Sequence[Hole] = (), checks: int | None = None, subject: str = "the strategy"
) -> Program:
    """Read a strategy. `holes` are the board's, or none when the text is meant for every N.

    `checks` is the checks a round, if the user gave them. `subject` is what a message calls the
    text.
    """
    require_within(len(text), MAX_TEXT, subject, "characters")
    names = Names(holes)
    notes: list[str] = []
    as_typed = normalised(text)
    text = without_titles(without_markup(as_typed, names), holes, notes)
    text = without_list_numbers(text, notes).rstrip().removesuffix(",").removesuffix(";")
    text = _with_digits_parted(text, holes, notes)
    if empty_cell := _EMPTY_CELL_BETWEEN_TABS.search(text):
        raise error_at(text, empty_cell.end(), EMPTY_CELL)
    tree = parse_tree(text)
    count, body, ending = tree.children
    if body is None and ending is None:
        raise InputError(f"{subject} is empty")

    counters = {str(loop.children[1]).lower() for loop in tree.find_data("loop")}
    reader = RoundReader(text, HoleReader(text, names, counters), checks, notes)
    reader.require_clear_extents(tree)
    items: tuple[Item, ...] = ()
    if body is not None:
        if count is None:
            count, body = _split_count_line(body, holes)
        _require_no_gap_in_a_column(text, as_typed, body)
        items = _body(text, body, reader, notes)
    if count is not None:
        _require_count(text, count, items)
        notes.append(f"the first number, {len(items)}, is taken as the number of rounds")
    prefix, cycle = _with_ending(text, body, items, ending, reader)
    return Program(text, prefix, cycle, tuple(dict.fromkeys(notes)))


def _with_digits_parted(text: str, holes: Sequence[Hole], notes: list[str]) -> str:
    """Where each hole is one digit, 234 can only mean three holes."""
    run = _DIGITS_RUN_TOGETHER.fullmatch(text)
    has_few_holes = 0 < len(holes) <= _MOST_HOLES_FOR_RUN_TOGETHER
    if run is None or not has_few_holes or not all(hole in range(10) for hole in holes):
        return text
    notes.append("holes that run together are read one digit to a round")
    return run["before"] + " ".join(run["digits"]) + run["after"]


def _split_count_line(body: Node, holes: Sequence[Hole]) -> tuple[Node | None, Node]:
    """The first line, if it is a number that counts the rounds, and the other lines."""
    if kind_of(body) != "lines":
        return None, body
    first, *others = children_of(body)
    if kind_of(first) != "NUMBER":
        return None, body
    if len(others) == 1 and _has_several_items(others[0]):
        return first, others[0]
    # In a column, a count could be taken for a round, unless the board has no such hole.
    if str(len(others)) == first and len(holes) > 0 and len(others) not in holes:
        return first, Tree("lines", others)
    return None, body


def _has_several_items(line: Node) -> bool:
    if kind_of(line) in ("round_brackets", "square_brackets"):
        return any(map(_has_several_items, children_of(line)))
    is_chain_of_dashes = kind_of(line) == "sum" and len(children_of(line)) > 3
    return is_chain_of_dashes or kind_of(line) in ("list", "passes", "range", "counted", "loop")


def _require_count(text: str, count: Node, items: tuple[Item, ...]) -> None:
    (stated,) = numbers_in(text, count)[:1]
    if not all(isinstance(item, Single | Together) for item in items):
        cause = "is this the number of rounds? Leave it out, or put a comma after it for a hole"
        raise error_at(text, start_of(count), cause)
    if len(items) != stated:
        cause = f"this counts {counted(stated, 'round')}, but {len(items):,} follow"
        raise error_at(text, start_of(count), f"{cause}. If it is a hole, write a comma after it")


def _require_no_gap_in_a_column(text: str, as_typed: str, body: Node) -> None:
    """A spreadsheet writes the empty cell of a single column as a blank line."""
    lines = children_of(body) if kind_of(body) == "lines" else []
    numbers = [line.line for line in lines if isinstance(line, Token) and line.line]
    if not numbers or len(numbers) < len(lines):
        return
    typed_lines = as_typed.split("\n")
    for number in range(numbers[0], numbers[-1]):
        if not typed_lines[number - 1].strip():
            raise InputError(
                f"line {number} is empty: write wait for a round with no check, or leave it out"
            )


def _body(text: str, body: Node, reader: RoundReader, notes: list[str]) -> tuple[Item, ...]:
    parts = children_of(body)
    if kind_of(body) == "labelled":
        labels, rounds = parts[0::2], parts[1::2]
    elif kind_of(body) == "dated":
        rounds, labels = parts[0::2], parts[1::2]
    else:
        return reader.sequence(body)
    first_number = 0 if numbers_in(text, labels[0]) == [0] else 1
    for expected, label in enumerate(labels, first_number):
        if numbers_in(text, label) != [expected]:
            at = end_of(label) - len(str(label).lstrip(",; \n"))
            raise error_at(text, at, f"round number {expected} is expected here")
    example = str(labels[0]).strip(",;: \t\n")
    notes.append(f'words such as "{example}" are taken as labels of rounds')
    return tuple(map(reader.labelled_round, rounds))


def _with_ending(
    text: str, body: Node | None, items: tuple[Item, ...], ending: Node | None, reader: RoundReader
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """The items that are played once, and the items that then repeat for ever."""
    if ending is None:
        return items, ()
    word, *cycle = children_of(ending)
    if cycle:
        return items, reader.sequence(cycle[0])
    if body is None:
        raise error_at(text, start_of(word), "there is nothing to repeat")
    is_set_apart = not re.match("repeat|for", str(word).lstrip(" \t"), re.IGNORECASE)
    if not is_set_apart and _has_a_last_part(body):
        cause = "repeat the last part or all? Write 1, repeat(2, 3) or 1, 2, 3, repeat"
        raise error_at(text, start_of(word), cause)
    return (), items


def _has_a_last_part(body: Node) -> bool:
    """Whether a word at the end may belong to less than the whole, as in `1, then 2 forever`."""
    parts = children_of(body)
    if kind_of(body) == "list":
        ends_in_brackets = kind_of(parts[-1]) in ("round_brackets", "square_brackets")
        has_then = any(kind_of(part) == "ARROW" and "then" in str(part).lower() for part in parts)
        return ends_in_brackets or has_then
    return kind_of(body) in ("lines", "passes", "labelled", "dated") and len(parts) > 1
