"""A strategy in a table, with a row for each round, as text in the notation."""

import re
from collections.abc import Sequence

from strategies.errors import InputError, excerpt
from strategies.notation.headings import instructs, is_title
from strategies.sequence import Hole
from verifier.graphs.table import Row, read_table

_ROUND_HEADING = re.compile(r"(round|day|night|morning|turn|move|step)( n(o\.?|umber)| ?#)?", re.I)
_HOLE_HEADING = re.compile(r"(hole|box|door|check|guess|hunter)(e?s)?( checked)?[ _]?\d*", re.I)
# `#N/A` in a first column is a missing value, and no comment.
_COMMENT_MARKS = ("# ", "//")


def table_as_notation(text: str, holes: Sequence[Hole]) -> tuple[str, list[str]]:
    """The text and notes on it. Any text that is no table with headings stays as it is."""
    table = read_table(text, _COMMENT_MARKS)
    if table is None:
        return text, []
    header, *rows = table.rows
    headings = header.cells
    round_columns = [at for at, word in enumerate(headings) if _ROUND_HEADING.fullmatch(word)]
    hole_columns = [at for at, word in enumerate(headings) if _HOLE_HEADING.fullmatch(word)]
    if len(headings) == 2 and len(round_columns) == 1:
        hole_columns = [1 - round_columns[0]]
    if not rows or not _may_be_headings(headings, rows[0].cells, holes):
        return text, []
    if not round_columns and any(re.search(r"\d", headings[at]) for at in hole_columns):
        raise InputError(
            f"is line {header.line} a row of headings, or the first round? Add a column headed"
            " round, or leave the words out"
        )
    if not hole_columns or len(round_columns) > 1:
        if round_columns or is_title(" ".join(headings), holes):
            raise InputError(
                f"line {header.line}: which column has the holes? Head the columns round and hole,"
                " or begin the line with # and a space if it is a title"
            )
        return text, []
    _require_clear_columns(headings, rows, round_columns, hole_columns, holes)
    for title in table.titles:
        if instructs(title) or not title[0].isalpha():
            cause = "stands above the headings. If it is a title, begin it with # and a space"
            raise InputError(f'"{excerpt(title)}" {cause}')

    # Each round keeps its line, so that a message names the line of the file.
    lines = [""] * rows[-1].line
    for row in rows:
        lines[row.line - 1] = _round_of(row, round_columns, hole_columns)
    notes = [f'"{excerpt(title)}" is taken as a title' for title in table.titles]
    notes.append("each row of the table is a round")
    for column, heading in enumerate(headings):
        if column not in round_columns + hole_columns:
            notes.append(f'the column "{excerpt(heading)}" is set aside')
    return "\n".join(lines), notes


def _require_clear_columns(
    headings: list[str],
    rows: list[Row],
    round_columns: list[int],
    hole_columns: list[int],
    holes: Sequence[Hole],
) -> None:
    """The columns of holes are headed alike, and no column that is set aside holds holes."""
    first = hole_columns[0]
    names = {str(hole).casefold() for hole in (0, *holes)}
    row_numbers = [list(map(str, range(start, start + len(rows)))) for start in (0, 1)]
    for column, heading in enumerate(headings):
        cells = [row.cells[column].casefold() for row in rows]
        if column in hole_columns:
            is_clear = _first_word(heading) == _first_word(headings[first])
        elif column in round_columns or (column == 0 and cells in row_numbers):
            is_clear = True
        else:
            is_clear = not any(cells) or not names.issuperset(filter(None, cells))
        if not is_clear:
            raise InputError(
                f'does the column "{excerpt(heading)}" hold checks, as "{excerpt(headings[first])}"'
                " does? Head the columns round, hole 1, hole 2 and so on, and remove any others"
            )


def _first_word(heading: str) -> list[str]:
    return re.findall("[a-z]+", heading.lower())[:1]


def _may_be_headings(cells: list[str], cells_below: list[str], holes: Sequence[Hole]) -> bool:
    """Headings are words. In `box 2` above `box 3`, the words belong to the rounds."""
    names = {str(hole).casefold() for hole in holes if not isinstance(hole, int)}
    if all(cell.casefold() in names for cell in cells) or any(cell[:1].isdigit() for cell in cells):
        return False
    return cells[0].split()[:1] != cells_below[0].split()[:1]


def _round_of(row: Row, round_columns: list[int], hole_columns: list[int]) -> str:
    cells = [row.cells[column] for column in hole_columns if row.cells[column]]
    if not cells:
        raise InputError(f"line {row.line} has no hole: write wait for a round with no check")
    if any("\n" in cell for cell in cells):
        raise InputError(f"line {row.line}: a cell of holes has a line break")
    holes = ", ".join(cells)
    if not round_columns:
        return holes
    number = row.cells[round_columns[0]].removesuffix(".0")
    if not number.isdecimal():
        raise InputError(f'line {row.line}: "{excerpt(number)}" is not the number of a round')
    return f"round {number}: {holes}"
