"""KONECT: an edge list whose first line says what kind of network it is."""

import re
from collections.abc import Iterator
from itertools import islice

from strategies.errors import InputError
from strategies.limits import MAX_HOLES, require_within
from verifier.graphs import remarks
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.source import BoardFile, Misfit, bad_line, is_count, is_number
from verifier.model.board import Board

SIGNATURE = r"\s*%[ \t]*(sym|asym|bip)\b[ \t]*([a-z]*)[ \t]*\n"
# The second line may count the edges, the holes of the first column, and those of the second.
_COUNTS = re.compile(r"%\s*([0-9]{1,9})\s+([0-9]{1,9})\s+([0-9]{1,9})")
_NOTES = {
    "sym": (),
    "asym": ("line 1 says asym, so each row is an arc",),
    "bip": ("line 1 says bip, so the first column's holes are L1, L2... and the second's R1...",),
}


def read(file: BoardFile) -> Iterator[Board]:
    first_line = re.match(SIGNATURE, file.text)
    if not first_line:
        raise Misfit("its first line is not like % sym unweighted")
    kind, weights = first_line.groups()
    if weights == "dynamic":
        raise InputError("this KONECT network is dynamic: its rows add edges and remove them")
    # Each side of a bipartite network is numbered from 1.
    left, right = ("L", "R") if kind == "bip" else ("", "")
    directed, notes = (True, []) if kind == "asym" else remarks.direction(file)
    builder = BoardBuilder()
    rows = 0
    for number, line in file.lines(("%", "#")):
        words = line.replace(",", " ").split()
        is_edge = len(words) > 1 and is_count(words[0]) and is_count(words[1])
        if not is_edge or len(words) > 4 or not all(map(is_number, words[2:])):
            raise bad_line(number, line, "is not two numbered holes, a weight and a time")
        weight = words[2] if len(words) > 2 else None
        builder.join(left + words[0], right + words[1], directed, weight)
        rows += 1
    notes += _NOTES[kind]
    _, second_line = next(islice(file.lines(), 1, None), (0, ""))
    if counts := _COUNTS.fullmatch(second_line):
        edges, left_holes, right_holes = map(int, counts.groups())
        if edges != rows and not file.format:
            raise InputError(
                f"line 2 announces {edges:,} edges, and there are {rows:,} rows. If none is"
                " missing, give --format konect"
            )
        # The counts tell of holes with no edge only if the file numbers from 1, as it should.
        if f"{left}0" not in builder.names:
            _add_lone_holes(builder, left, left_holes)
            _add_lone_holes(builder, right, right_holes)
    yield builder.board(file.name, notes)


def _add_lone_holes(builder: BoardBuilder, side: str, holes: int) -> None:
    require_within(holes, MAX_HOLES, "the board", "holes")
    numbers = (int(name.removeprefix(side)) for name in builder.names if name.startswith(side))
    # Where a file's numbers run past its count, the count does not say which holes are lone.
    if max(numbers, default=0) <= holes:
        for number in range(1, holes + 1):
            builder.hole(f"{side}{number}")
