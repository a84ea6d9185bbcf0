"""A map in characters: `#` is a wall, and `.` a hole that leads to the four holes beside it."""

import re
from collections.abc import Iterator

from strategies.errors import excerpt
from verifier.board import Board
from verifier.graphs.holes import Arcs
from verifier.graphs.source import BoardFile, Malformed

_WALL, _FLOOR = "#", "."


def has_shape(file: BoardFile) -> bool:
    if re.fullmatch(r"[#.\s]*+", file.text):
        return bool(file.text.strip())
    # A map with a start or a goal marked in it is recognised, so that it is refused as a map.
    if not re.fullmatch(r"\s*+(?:(?=.*[#.])[#.A-Z@*$ ]++\n*+){2,}+", file.text):
        return False
    same_length = len({len(line) for _, line in file.lines()}) == 1
    walls_and_floor = file.text.count(_WALL) + file.text.count(_FLOOR)
    return same_length and walls_and_floor > len(file.text) / 3


def read(file: BoardFile) -> Iterator[Board]:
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
        raise Malformed("it has a blank line inside, and a board is one map")
    indent = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    rows = [row[indent:] for row in rows]
    # People put a space between the columns, as in "# . #", to make the map look square.
    has_spaced_columns = _FLOOR in text and all(not row[1::2].strip() for row in rows)
    return [row[::2] for row in rows] if has_spaced_columns else rows


def _require_plain(rows: list[str], floor: str) -> None:
    for number, row in enumerate(rows, 1):
        if stray := row.replace(_WALL, "").replace(floor, ""):
            raise Malformed(
                f'row {number} has "{excerpt(stray[0])}". Write {_WALL} for each wall and'
                f" {_FLOOR} for each hole"
            )
        # A space at the edge may be a hole, or may be outside the map.
        if floor == " " and (len(row) != len(rows[0]) or row.startswith(" ")):
            raise Malformed(f"row {number} is not closed by walls. Write {_FLOOR} for each hole")
