"""METIS, as in the tenth DIMACS challenge: the counts, and then each hole's neighbours."""

import re
from collections.abc import Iterator

from strategies.errors import InputError
from verifier.graphs import remarks
from verifier.graphs.holes import Arcs
from verifier.graphs.source import BoardFile, Misfit, bad_line, hole_index, require_count
from verifier.graphs.text import numbered_lines
from verifier.model.board import Board

# Holes and edges, then optionally which sizes and weights the lines hold, and how many weights.
_COUNTS = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})(?:\s+([01]{1,3})(?:\s+([0-9]{1,3}))?)?")


def read(file: BoardFile) -> Iterator[Board]:
    try:
        board, edges = _board(file)
    except Misfit as misfit:
        # Any two numbers look like its counts, so a file that does not fit claims no line.
        raise Misfit(str(misfit)) from None
    moves = sum(map(len, board.arcs))
    # The PACE challenge of 2022 has directed graphs in this format, and counts their arcs.
    if moves == edges and moves:
        if not remarks.direction(file)[0]:
            raise InputError("its counts fit PACE's directed variant of METIS: give --directed")
    elif board.directed:
        raise Misfit("an edge is listed at only one of its ends")
    else:
        require_count(2 * edges, moves, "ends of edges")
    yield board


def _board(file: BoardFile) -> tuple[Board, int]:
    """The board, and the number of edges that the file announces."""
    # A blank line is a hole with no neighbours, so only those before the counts are passed over.
    lines = ((at, line.strip()) for at, line in numbered_lines(file.text) if line[:1] != "%")
    number, line = next(((number, line) for number, line in lines if line), (1, ""))
    counts = _COUNTS.fullmatch(line)
    if not counts:
        raise bad_line(number, line, "does not count the holes and the edges")
    holes, edges = int(counts[1]), int(counts[2])
    is_certain = bool(file.format) or file.extension == ".metis"
    if not is_certain and (edges == 0 or holes > file.text.count("\n")):
        raise Misfit("it has no edges, or fewer lines than holes")
    # Three digits say whether each line begins with the hole's size, whether the hole's weights
    # follow, and whether each neighbour is followed by the edge's weight.
    has_size, has_weights, has_edge_weights = (digit == "1" for digit in (counts[3] or "").zfill(3))
    words_before_neighbours = 1 if has_size else 0
    if has_weights:
        words_before_neighbours += int(counts[4] or 1)
    arcs = Arcs(holes)
    for hole, (number, line) in enumerate(lines):
        if line and hole >= holes:
            raise bad_line(number, line, f"comes after the lines of all {holes:,} holes")
        words = iter(line.split()[words_before_neighbours:])
        for word in words:
            neighbour = hole_index(word, holes, number, line)
            if neighbour == hole and not is_certain:
                raise bad_line(number, line, "has a loop, which METIS does not allow")
            arcs.join(hole, neighbour, True, next(words, None) if has_edge_weights else None)
    return arcs.numbered_board(file.name, 1), edges
