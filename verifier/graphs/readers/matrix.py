"""Adjacency matrices in text. An entry that is not 0 leads from its row's hole to its column's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_MOVES, require_within
from verifier.board import Board
from verifier.graphs.headings import named_columns
from verifier.graphs.holes import Arcs, BoardBuilder, as_hole
from verifier.graphs.readers import brackets
from verifier.graphs.readers.indexed import as_number
from verifier.graphs.rows import Row
from verifier.graphs.source import BoardFile, Malformed, is_count

_EXTENSIONS = (".mat", ".matrix", ".adjmat")
_MOST_TITLES = 3
_ZEROS = frozenset(("0", "0.0", "0.", "", "False", "FALSE", "false"))
_TRUTHS = frozenset(("True", "TRUE", "true"))


@dataclass
class _Matrix:
    size: int
    # The names above the columns, if there are any, and whether each row begins with its name.
    names: list[str] | None = None
    has_row_names: bool = False
    # For each hole's index, the columns of the entries that are not 0.
    targets: dict[int, list[int]] = field(default_factory=dict)
    is_binary: bool = True

    def is_symmetric(self) -> bool:
        pairs = {(hole, to) for hole, targets in self.targets.items() for to in targets}
        return all((to, hole) in pairs for hole, to in pairs)

    def is_walled_in(self) -> bool:
        """Whether it has ones all round its edge and zeros within, as a maze in digits has."""
        last = self.size - 1
        rows = [self.targets[hole] for hole in range(self.size)]
        has_top_and_bottom = len(rows[0]) == self.size and len(rows[-1]) == self.size
        has_sides = all(0 in row and last in row for row in rows)
        has_zero_on_diagonal = any(hole not in row for hole, row in enumerate(rows))
        return has_top_and_bottom and has_sides and has_zero_on_diagonal

    def has_loops(self) -> bool:
        return any(hole in targets for hole, targets in self.targets.items())


def read(file: BoardFile) -> Iterator[Board]:
    if plain_rows := brackets.square_of_numbers(file.text):
        file = replace(file, text=plain_rows)
    elif brackets.is_one_list(file.text):
        raise Malformed("its lists are not a square of numbers")
    titles, rows = _titles_and_rows(file)
    for matrix in _matrices(file, rows):
        notes = [f"{title.shown} is taken as a title" for title in titles]
        yield _board(file, matrix, notes)


def has_shape(file: BoardFile) -> bool:
    """Whether the file is a square of numbers that can hardly be an edge list."""
    if plain_rows := brackets.square_of_numbers(file.text):
        file = replace(file, text=plain_rows)
    elif brackets.is_one_list(file.text):
        return False
    try:
        _, rows = _titles_and_rows(file)
        matrix = next(_matrices(file, rows))
    except (InputError, StopIteration):
        return False
    if file.extension in _EXTENSIONS:
        return True
    if matrix.names and named_columns(matrix.names) and not matrix.has_row_names:
        return False
    if matrix.has_row_names:
        return matrix.size > 2 or (matrix.size == 2 and matrix.is_binary)
    if matrix.size == 3:
        # Three rows that end in 1 may be edges between the holes 0 and 1, with their weights.
        return matrix.is_binary and not all(2 in targets for targets in matrix.targets.values())
    if matrix.is_binary and not matrix.names and matrix.is_walled_in():
        return False
    # Lists of neighbours can be square too, but have at most one 0 in a row.
    is_sparse = any(len(targets) < matrix.size - 1 for targets in matrix.targets.values())
    is_like_a_graph = matrix.is_symmetric() or not matrix.has_loops()
    return matrix.size > 3 and (matrix.is_binary or (is_sparse and is_like_a_graph))


def _titles_and_rows(file: BoardFile) -> tuple[list[Row], Iterator[Row]]:
    rows = map(_with_digits_apart, file.table)
    top = list(islice(rows, _MOST_TITLES + 2))
    titles: list[Row] = []
    while len(top) > 2 and _is_title(top[0], top[-1]):
        titles.append(top.pop(0))
    return titles, chain(top, rows)


def _is_title(row: Row, row_of_matrix: Row) -> bool:
    # A row of names has a cell for each column, and perhaps none above the names of the rows.
    names_columns = len(row_of_matrix.cells) - len(row.cells) in (0, 1)
    names_a_row = row_of_matrix.cells[0] in row.cells
    return row.cells[0][:1].isalpha() and not names_columns and not names_a_row


def _with_digits_apart(row: Row) -> Row:
    """Split a row that is written as 0110. Two digits stay together, since 10 may be the size."""
    if len(row.cells) == 1 and re.fullmatch(r"[01]{3,}", row.cells[0]):
        return row._replace(cells=list(row.cells[0]))
    return row


def _matrices(file: BoardFile, rows: Iterator[Row]) -> Iterator[_Matrix]:
    first = next(rows, None)
    while first:
        second = next(rows, None)
        matrix, first_is_entries = _layout(file, first, second)
        # Put back the rows of entries that were taken to find the layout.
        read_ahead = [first] if first_is_entries else []
        if second:
            read_ahead.append(second)
        rows = chain(read_ahead, rows)
        _fill(matrix, islice(rows, matrix.size))
        first = next(rows, None)
        if first and not first.after_blank and len(first.cells) > 1:
            raise Malformed(f"{first.shown} is a row too many for {matrix.size:,} columns")
        yield matrix


def _layout(file: BoardFile, first: Row, second: Row | None) -> tuple[_Matrix, bool]:
    """An empty matrix of the size that its first two rows show, and whether `first` has entries."""
    cells = first.cells
    below = second.cells if second else []
    # The first row may give the size, as "4" or as "4 4".
    counts = set(first.text.replace(",", " ").split())
    if len(counts) == 1 and len(first.text.split()) < len(below):
        (count,) = counts
        if is_count(count) and int(count) == len(below):
            return _Matrix(len(below)), False
    is_numeric = all(_value(cell) is not None for cell in cells) and cells[0] != ""
    if below and below[0] in cells and (not is_numeric or len(below) == len(cells) + 1):
        # R writes nothing in the corner, not even an empty cell.
        names = cells if len(below) > len(cells) else cells[1:]
        return _Matrix(len(names), names, has_row_names=True), False
    if not is_numeric or _numbers_the_columns(file, cells):
        return _Matrix(len(cells), cells), False
    return _Matrix(len(cells)), True


def _numbers_the_columns(file: BoardFile, cells: list[str]) -> bool:
    """Whether a first row of different numbers is a header: without it, the table is square."""
    if len(cells) < 3 or len(set(cells)) < len(cells):
        return False
    return sum(1 for _ in islice(file.table, len(cells) + 2)) == len(cells) + 1


def _fill(matrix: _Matrix, rows: Iterator[Row]) -> None:
    index = {name: at for at, name in enumerate(matrix.names or ())}
    moves = 0
    for hole, row in enumerate(rows):
        cells = row.cells
        if matrix.has_row_names:
            name, cells = cells[0], cells[1:]
            if name not in index or index[name] in matrix.targets:
                raise Malformed(f"{row.shown} does not begin with the name of a further column")
            hole = index[name]
        # A spreadsheet leaves the zeros out. The delimiters show that the cells are there.
        is_padded = matrix.has_row_names and len(re.findall(r"[,;\t|]", row.text)) >= matrix.size
        if len(cells) > matrix.size or (len(cells) < matrix.size and not is_padded):
            raise Malformed(f"{row.shown} does not have {matrix.size:,} entries")
        matrix.targets[hole] = _columns_with_edges(matrix, row, cells)
        moves += len(matrix.targets[hole])
        require_within(moves, MAX_MOVES, "the board", "moves")
    if len(matrix.targets) < matrix.size:
        raise Malformed(f"it has {matrix.size:,} columns and {len(matrix.targets):,} rows")


def _columns_with_edges(matrix: _Matrix, row: Row, cells: list[str]) -> list[int]:
    values = {cell: _value(cell) for cell in set(cells)}
    for cell, value in values.items():
        # -1 and inf may mean no edge, and may as well be weights. So they are refused.
        if value is None or not 0 <= value < float("inf"):
            raise Malformed(f'line {row.line} has "{excerpt(cell)}": write 0 where no edge is')
        if value not in (0, 1):
            matrix.is_binary = False
    return [column for column, cell in enumerate(cells) if values[cell]]


def _value(cell: str) -> float | None:
    if cell in _ZEROS:
        return 0
    return 1 if cell in _TRUTHS else as_number(cell.replace(",", "."))


def _board(file: BoardFile, matrix: _Matrix, notes: list[str]) -> Board:
    builder = BoardBuilder()
    if matrix.names:
        if len(set(map(as_hole, matrix.names))) < matrix.size:
            raise InputError("two of its holes have the same name")
        for name in matrix.names:
            builder.hole(name)
    arcs = builder.arcs if matrix.names else Arcs(matrix.size)
    for hole, targets in matrix.targets.items():
        for target in targets:
            arcs.join(hole, target, one_way=True)
    numbering = "" if matrix.names else f", with holes numbered from {file.first_number}"
    notes.append(f"it is read as an adjacency matrix{numbering}")
    if not matrix.is_binary:
        notes.append("every entry that is not 0 is an edge")
    if not matrix.is_symmetric():
        _require_both_halves(matrix, file.directed)
        notes.append("the matrix is not symmetric, so each entry leads from its row to its column")
    if matrix.names:
        return builder.board(file.name, notes)
    return arcs.numbered_board(file.name, file.first_number, notes)


def _require_both_halves(matrix: _Matrix, directed: bool) -> None:
    rows = matrix.targets.items()
    has_entry_above_diagonal = any(column > row for row, columns in rows for column in columns)
    has_entry_below_diagonal = any(column < row for row, columns in rows for column in columns)
    if has_entry_above_diagonal != has_entry_below_diagonal and not directed:
        raise InputError(
            "this adjacency matrix has entries on only one side of its diagonal. Give --directed"
            " if they are arcs, or fill in the other side if they are two-way edges"
        )
