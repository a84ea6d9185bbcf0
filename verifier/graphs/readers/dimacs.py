"""DIMACS and PACE: a line `p KIND HOLES EDGES`, and then the edges. PACE omits their `e`."""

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
from verifier.model.board import Board

SIGNATURE = r"(?:[ \t]*(?:[c#%].*)?\n)*+[ \t]*p[ \t]+[A-Za-z]+[ \t]+\d+[ \t]+\d"
_NOT_GRAPHS = {"cnf": "a formula", "wcnf": "a formula", "sat": "a formula", "hs": "a hypergraph"}
# The problems of the PACE challenges whose lines are two-way edges.
_PACE_KINDS = ("tw", "td", "tdp", "vc", "cep", "tww", "ds", "ocr", "edge", "edges", "col")
# Lines that give a hole's weight, role, colours or coordinates, or a setting of the generator.
_NODE_LINES = ("n", "f", "v", "d", "x")


def read(file: BoardFile) -> Iterator[Board]:
    problem = None
    for number, line in file.lines(("c", "#", "%")):
        words = line.split()
        if words[0] == "p":
            if problem:
                yield problem.board()
            problem = _Problem(file, number, line)
        elif problem is None:
            raise bad_line(number, line, "comes before the line that begins with p")
        elif words[0] not in _NODE_LINES:
            problem.add_edge(words, number, line)
    if problem is None:
        raise Misfit("no line begins with p")
    yield problem.board()


class _Problem:
    """One graph: its line that begins with p, and the edges that have been read below that."""

    def __init__(self, file: BoardFile, number: int, line: str) -> None:
        words = line.split()
        self._kind = words[1] if len(words) > 1 else ""
        counts = words[2:]
        if self._kind in _NOT_GRAPHS:
            raise InputError(f"this DIMACS file holds {_NOT_GRAPHS[self._kind]}, not a graph")
        # One-sided crossing minimisation counts the holes of its two sides apart.
        sides = 2 if self._kind == "ocr" else 1
        if len(counts) != sides + 1 or not all(map(is_count, counts)):
            raise bad_line(number, line, "is not like p edge 4 3, with counts of holes and edges")
        self._file = file
        self._holes = sum(map(int, counts[:sides]))
        self._stated_edges = int(counts[sides])
        self._arcs = Arcs(self._holes)
        self._edge_lines = 0

    def add_edge(self, words: list[str], number: int, line: str) -> None:
        one_way = words[0] == "a"
        if words[0] in ("e", "a"):
            ends, weights = words[1:3], words[3:]
        elif self._kind in _PACE_KINDS and len(words) == 2:
            ends, weights = words, []
        else:
            raise bad_line(number, line, "is not an edge such as e 1 2, or an arc such as a 1 2")
        if len(ends) < 2 or not all(map(is_number, weights)):
            raise bad_line(number, line, "is not two holes and their weights")
        source = hole_index(ends[0], self._holes, number, line)
        target = hole_index(ends[1], self._holes, number, line)
        self._arcs.join(source, target, one_way, weights[0] if weights else None)
        self._edge_lines += 1

    def board(self) -> Board:
        board = self._arcs.numbered_board(self._file.name, 1)
        # Some files list each edge from both of its ends, and count it once.
        if self._edge_lines != self._stated_edges:
            edges = sum(1 for hole, ends in enumerate(board.arcs) for end in ends if hole <= end)
            if board.directed or edges != self._stated_edges:
                require_count(self._stated_edges, self._edge_lines, "edges")
        return board
