"""A map in characters: `#` is a wall, and `.` a hole that leads to the four holes beside it."""

import re
from collections.abc import Iterator

from strategies.errors import excerpt
from verifier.graphs.holes import Arcs
from verifier.graphs.source import BoardFile, Misfit
from verifier.model.board import Board

_WALL, _FLOOR = "#", "."


def read(file: BoardFile) -> Iterator[Board]:
    if not file.text.lstrip().startswith((_WALL, _FLOOR)):
        raise Misfit(f"it does not begin with {_WALL} or {_FLOOR}")
    rows = _rows(file.text)
    floor = _FLOOR if _FLOOR in file.text else " "
    _require_plain(rows, floor)
    arcs = Arcs()
    above: dict[int, int] = {}
    for row in rows:
        # The holes of this row, by column.
        here: dict[int, int] = {}
        for cell in re.finditer(re.escape(floor), row):
            column = cell.start()
            hole = here[column] = arcs.add_hole()
            for neighbour in (here.get(column - 1), above.get(column)):
                if neighbour is not None:
                    arcs.join(hole, neighbour, one_way=False)
        above = here
    note = (
        f"it is read as a map: each {'dot' if floor == _FLOOR else 'space'} is a hole, numbered row"
        f" by row from {file.first_number}, and leads up, down, left and right"
    )
    yield arcs.numbered_board(file.name, file.first_number, [note])


def _rows(text: str) -> list[str]:
    rows = [row.rstrip() for row in text.rstrip().split("\n")]
    while rows and not rows[0]:
        del rows[0]
    if "" in rows:
        raise Misfit("it has a blank line inside, and a board is one map")
    indent = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    rows = [row[indent:] for row in rows]
    # People put a space between the columns, as in "# . #", to make the map look square.
    has_spaced_columns = _FLOOR in text and all(not row[1::2].strip() for row in rows)
    return [row[::2] for row in rows] if has_spaced_columns else rows


def _require_plain(rows: list[str], floor: str) -> None:
    for number, row in enumerate(rows, 1):
        if stray := row.replace(_WALL, "").replace(floor, ""):
            cause = f'row {number} has "{excerpt(stray[0])}". In a map, write {_WALL} for each wall'
            # Only rows above this one can show that a map was meant.
            raise Misfit(f"{cause} and {_FLOOR} for each hole", number if number > 1 else 0)
        # A space at the edge may be a hole, or may be outside the map.
        is_open = row.startswith(" ") or (number in (1, len(rows)) and " " in row)
        if floor == " " and (is_open or len(row) != len(rows[0])):
            raise Misfit(f"row {number} is not closed by walls. Write {_FLOOR} for each hole")
    if not any(floor in row for row in rows):
        raise Misfit("it has no holes")
