"""Matrix Market. The entry in row i and column j leads from hole i to hole j."""

import re
from collections.abc import Iterator

from strategies.errors import InputError
from verifier.graphs.holes import Arcs
from verifier.graphs.source import (
    BoardFile,
    Misfit,
    bad_line,
    hole_index,
    is_count,
    is_number,
    require_count,
)
from verifier.model.board import Board, Weight

SIGNATURE = r"(?i)\s*%+\s*MatrixMarket"
_SYMMETRIES = ("general", "symmetric", "skew-symmetric", "hermitian")
_COMMENTED_SIZE = re.compile(r"%.*\n% ?(\d+ \d+ \d+) *\n\d+ \d+ *(\n|$)")
_BANNER = "%%MatrixMarket matrix coordinate pattern symmetric"

Lines = Iterator[tuple[int, str]]
# Each entry's row, column and value.
Entries = Iterator[tuple[int, int, Weight]]


def read(file: BoardFile) -> Iterator[Board]:
    layout, symmetry = _read_banner(file)
    lines = file.lines(("%",))
    # The Network Repository puts a % before the size. Each entry is then a pair.
    commented_size = _COMMENTED_SIZE.match(file.text)
    if commented_size and layout == "coordinate":
        line = commented_size[1]
    else:
        _, line = next(lines, (0, ""))
    sizes = line.split()
    if len(sizes) != (3 if layout == "coordinate" else 2) or not all(map(is_count, sizes)):
        raise Misfit("the line below its comments does not give the size of the matrix")
    holes, columns = int(sizes[0]), int(sizes[1])
    if holes != columns:
        raise InputError(
            f"this Matrix Market file has {holes:,} rows and {columns:,} columns, and the matrix"
            " of a board is square"
        )
    arcs = Arcs(holes)
    if layout == "coordinate":
        entries = _listed_entries(lines, holes, int(sizes[2]))
    else:
        entries = _entries_of_array(lines, holes, symmetry)
    for row, column, value in entries:
        arcs.join(row, column, symmetry == "general", value)
    notes = []
    if symmetry == "general":
        notes.append("the matrix is general, so each entry leads from its row to its column")
    yield arcs.numbered_board(file.name, 1, notes)


def _read_banner(file: BoardFile) -> tuple[str, str]:
    number, line = next(file.lines(), (1, ""))
    match line.lower().lstrip("% ").split():
        case ["matrixmarket", "matrix", "coordinate" | "array" as layout, _, symmetry]:
            if symmetry in _SYMMETRIES:
                return layout, symmetry
    raise bad_line(number, line, f"is not a banner such as {_BANNER}")


def _is_zero(values: list[str], number: int, line: str) -> bool:
    """Whether an entry is 0. A complex entry is written as two numbers."""
    if len(values) > 2 or not all(map(is_number, values)):
        raise bad_line(number, line, "is not an entry of the matrix")
    return not any(map(float, values))


def _listed_entries(lines: Lines, holes: int, stated: int) -> Entries:
    found = 0
    for number, line in lines:
        words = line.split()
        if len(words) < 2:
            raise bad_line(number, line, "is not an entry of the matrix")
        if len(words) > 2 and _is_zero(words[2:], number, line):
            raise InputError(
                f"line {number} lists an entry of 0, which may be an edge of weight 0 or no edge."
                " Give it another value, or remove it and lower the count of entries"
            )
        row, column = (hole_index(word, holes, number, line) for word in words[:2])
        yield row, column, ", ".join(words[2:]) or None
        found += 1
    require_count(stated, found, "entries")


def _entries_of_array(lines: Lines, holes: int, symmetry: str) -> Entries:
    """An array lists the entries column by column; of a symmetric matrix, only the lower half."""
    for column in range(holes):
        if symmetry == "general":
            first_row = 0
        elif symmetry == "skew-symmetric":
            # Its diagonal is all zeros, and is left out.
            first_row = column + 1
        else:
            first_row = column
        for row in range(first_row, holes):
            number, line = next(lines, (0, ""))
            if not line:
                raise Misfit("it ends before its last entry")
            if line != "0" and not _is_zero(line.split(), number, line):
                yield row, column, ", ".join(line.split())
    for number, line in lines:
        raise bad_line(number, line, "comes after the last entry")
