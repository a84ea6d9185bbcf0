"""An adjacency matrix, in rows or in brackets. Its entries are the weights."""

import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.graphs import remarks
from verifier.graphs.holes import Arcs, as_hole
from verifier.graphs.source import BoardFile, Misfit, bad_row, is_number
from verifier.graphs.table import COMMENT_MARKS, MOST_TITLES, Row, without_margins
from verifier.model.board import Board

# Brackets around numbers, as NumPy, Sage, MATLAB and Mathematica print them.
_IN_BRACKETS = re.compile(
    r"(?P<above>(?:[^\[{\n]*+\n)*+)(?:\w[\w\[\]]*+ *+= *+)?(?:(?:\w+\.)?(?:array|matrix)\()?"
    r"(?P<rows>[\[{][-+\d\s.,;eE\[\]{}]*+)(?:dtype=\w+)?\)?\s*+(?:#.*+\s*+)*+",
    re.IGNORECASE,
)
_FRACTION = re.compile(r"\d{1,18}/[1-9]\d{0,17}")


class _Square(NamedTuple):
    entries: list[list[str]]
    names: list[str] | None = None
    # Whether the rows have the same names as the columns, which only a matrix has.
    has_named_rows: bool = False


def read(file: BoardFile) -> Iterator[Board]:
    misfit = Misfit("it is not a square of numbers")
    for rows in _rows_to_try(file):
        try:
            titles, squares = _squares(rows)
            for square in squares:
                _require_matrix(square, file.is_declared)
        except Misfit as error:
            # Rows that are no square are seldom meant as a matrix, so they claim no line.
            misfit = Misfit(str(error))
            continue
        for square in squares:
            yield _board(file, square, titles)
        return
    raise misfit


def _rows_to_try(file: BoardFile) -> Iterator[list[Row]]:
    if brackets := _IN_BRACKETS.fullmatch(file.text):
        inside = brackets["rows"]
        has_brackets_for_rows = inside.count("[") + inside.count("{") > 1
        lines = re.split(r"[\]}]" if has_brackets_for_rows else r"[;\n]", inside)
        above = [line.split() for line in brackets["above"].splitlines()]
        cells = [words for words in above if words and not words[0].startswith(COMMENT_MARKS)]
        cells += [re.findall(r"[^\s,;\[\]{}]+", line) for line in lines]
        yield [Row(number, row) for number, row in enumerate(filter(None, cells), 1)]
        return
    has_delimiter = False
    for delimiter, rows in file.splittings():
        has_delimiter = True
        # Between spaces, 0,1 may be a fraction or a pair.
        if delimiter != " " or not any("," in cell for cell in rows[-1].cells):
            yield without_margins(rows)
    if not has_delimiter:
        # Zeros and ones may stand with nothing between them.
        lines_of_file = file.lines(COMMENT_MARKS)
        yield [
            Row(number, [line] if line.strip("01") else list(line))
            for number, line in lines_of_file
        ]


def _squares(rows: list[Row]) -> tuple[list[str], list[_Square]]:
    """The titles, and one square with names or any number of squares without."""
    titles: list[str] = []
    for at, row in enumerate(rows[: MOST_TITLES + 1]):
        if named := _named_square(rows[at:]):
            return titles, [named]
        if _is_entry(row.cells[0]):
            return titles, _plain_squares(rows[at:])
        titles.append(" ".join(filter(None, row.cells)))
    raise Misfit("it is not a square of numbers")


def _named_square(rows: list[Row]) -> _Square | None:
    size, header = len(rows) - 1, rows[0].cells
    # The edges `a b` and `b c` would fit as a square of one entry.
    least_size = 2 if header[0] else 1
    if size < least_size or len(header) not in (size, size + 1):
        return None
    body = [row.cells for row in rows[1:]]
    names = header[-size:]
    if len(set(map(as_hole, names))) < size or not all(names):
        return None
    # Above the names of the rows stands nothing, or a word.
    if len(header) == size or not is_number(header[0]):
        by_name = {cells[0]: [cell or "0" for cell in cells[1:]] for cells in body}
        if by_name.keys() == set(names) and all(len(cells) == size + 1 for cells in body):
            return _Square([by_name[name] for name in names], names, has_named_rows=True)
    counting = [[str(first + at) for at in range(size)] for first in (0, 1)]
    are_names = not any(map(is_number, names)) or (size > 2 and names in counting)
    if are_names and size > 1 and all(len(row.cells) == size for row in rows):
        return _Square([[cell or "0" for cell in cells] for cells in body], names)
    return None


def _plain_squares(rows: list[Row]) -> list[_Square]:
    """Squares that follow each other stand apart, or each below a line that gives its size."""
    squares: list[_Square] = []
    at = 0
    while at < len(rows):
        counts = set(filter(None, rows[at].cells))
        width_below = len(rows[at + 1].cells) if at + 1 < len(rows) else 0
        gives_size = counts == {str(width_below)} and sum(map(bool, rows[at].cells)) < width_below
        if gives_size:
            at += 1
        elif squares and rows[at].line == rows[at - 1].line + 1:
            raise bad_row(rows[at], "comes after the last row of the square")
        size = len(rows[at].cells)
        square = rows[at : at + size]
        if len(square) < size or any(len(row.cells) != size for row in square):
            raise bad_row(rows[at], f"does not begin {size:,} rows of {size:,} numbers")
        squares.append(_Square([row.cells for row in square]))
        at += size
    return squares


def _is_entry(cell: str) -> bool:
    return is_number(cell.replace(",", ".")) or bool(_FRACTION.fullmatch(cell))


def _value(entry: str) -> float:
    numerator, _, denominator = entry.replace(",", ".").partition("/")
    return float(numerator) / float(denominator or 1)


def _require_matrix(square: _Square, is_declared: bool) -> None:
    """Any rows of numbers may be square by chance, so a matrix must show what it is."""
    rows = square.entries
    entries = {entry for row in rows for entry in row}
    for entry in filterfalse(_is_entry, sorted(entries)):
        cause = f'the matrix has the entry "{excerpt(entry)}", which is no number'
        raise InputError(cause) if square.has_named_rows else Misfit(cause)
    if is_declared or square.has_named_rows:
        return
    has_only_bits = set(map(_value, entries)) <= {0, 1}
    has_zero_diagonal = not any(_value(row[at]) for at, row in enumerate(rows))
    has_fraction = any(_value(entry) % 1 for entry in {cell for row in rows for cell in row[:-1]})
    if len(rows) > 1 and (has_only_bits or has_zero_diagonal or has_fraction):
        return
    if not square.names and len(rows) > 1 and any(_value(row[-1]) % 1 for row in rows):
        raise InputError(
            "its only fractions are in the last column, where they may be the weights of edges. If"
            " it is a matrix, give --format matrix"
        )
    raise Misfit("it has not only zeros and ones, nor a zero diagonal, nor a fraction")


def _board(file: BoardFile, square: _Square, titles: list[str]) -> Board:
    rows = square.entries
    values = {entry: _value(entry) for entry in set().union(*rows)}
    title_notes = remarks.notes_on_titles(titles, ())
    if min(values.values()) < 0 and not file.is_declared:
        raise InputError(
            "an entry below 0 may be a weight, or may mean no edge. Write 0 for no edge, or give"
            " --format matrix"
        )
    arcs = Arcs(len(rows))
    # Whether there is an entry above the diagonal, and whether there is one below it.
    sides = set()
    for source, row in enumerate(rows):
        for target, entry in enumerate(row):
            if values[entry]:
                arcs.join(source, target, True, entry)
                if source != target:
                    sides.add(source < target)
    if len(sides) == 1 and not remarks.direction(file, titles)[0]:
        raise InputError(
            "it has entries on only one side of the diagonal, so it may be half of a symmetric"
            " matrix. Fill in the other half, or give --directed"
        )
    notes = ["it is read as a matrix: an entry leads from its row to its column", *title_notes]
    if square.names:
        return arcs.board(file.name, [as_hole(name) for name in square.names], notes)
    return arcs.numbered_board(file.name, file.first_number, notes)
