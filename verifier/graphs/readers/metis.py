"""METIS, as in the tenth DIMACS challenge: the counts, and then each hole's neighbours."""

import re
from collections.abc import Iterator

from strategies.errors import InputError
from verifier.board import Board
from verifier.graphs.holes import Arcs
from verifier.graphs.readers.indexed import hole_index, require_count
from verifier.graphs.source import BoardFile, Malformed, bad_line
from verifier.graphs.text import numbered_lines

# Holes and edges, then optionally which sizes and weights the lines hold, and how many weights.
_COUNTS = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})(?:\s+([01]{1,3})(?:\s+([0-9]{1,3}))?)?")


def read(file: BoardFile) -> Iterator[Board]:
    # A blank line is a hole with no neighbours, so only those before the counts are passed over.
    lines = _lines_without_comments(file.text)
    number, line = next(((number, line) for number, line in lines if line), (1, ""))
    counts = _COUNTS.fullmatch(line)
    if not counts:
        raise bad_line(number, line, "does not count the holes and the edges")
    holes, edges = int(counts[1]), int(counts[2])
    # Three digits say whether each line begins with the hole's size, whether the hole's weights
    # follow, and whether each neighbour is followed by the edge's weight.
    size_digit, weights_digit, edge_weights_digit = list((counts[3] or "").zfill(3))
    words_before_neighbours = 1 if size_digit == "1" else 0
    if weights_digit == "1":
        words_before_neighbours += int(counts[4] or 1)
    words_a_neighbour = 2 if edge_weights_digit == "1" else 1
    arcs = Arcs(holes)
    for hole, (number, line) in enumerate(lines):
        if line and hole >= holes:
            raise bad_line(number, line, f"comes after the lines of all {holes:,} holes")
        for word in line.split()[words_before_neighbours::words_a_neighbour]:
            arcs.join(hole, hole_index(word, holes, number, line), one_way=True)
    board = arcs.numbered_board(file.name, 1)
    moves = sum(map(len, board.arcs))
    # The PACE challenge of 2022 has directed graphs in this format, and counts their arcs.
    if not (file.directed and moves == edges):
        if board.directed:
            raise Malformed("an edge is listed at only one of its ends; for arcs, give --directed")
        require_count(2 * edges, moves, "ends of edges")
    yield board


def _lines_without_comments(text: str) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(text):
        if not line.startswith("%"):
            yield number, line.strip()


def fits(file: BoardFile) -> bool:
    """Whether the file's counts and lists agree, as they hardly would by chance."""
    first_line = next(file.lines(("%",)), (0, ""))[1]
    counts = _COUNTS.fullmatch(first_line)
    if not counts:
        return False
    holes, edges = int(counts[1]), int(counts[2])
    lines_in_file = file.text.count("\n") + 1
    if edges == 0 or holes > lines_in_file:
        return False
    try:
        board = next(read(file))
    except InputError:
        return False
    # METIS allows no loops.
    return not any(hole in targets for hole, targets in enumerate(board.arcs))


def has_shape(file: BoardFile) -> bool:
    return file.extension == ".graph" and fits(file)
