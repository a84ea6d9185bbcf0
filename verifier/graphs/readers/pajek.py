"""Pajek: sections that begin with a star, first of vertices and then of edges or arcs.

networkx drops edges of an *Edgeslist in silence, and flattens a mix of *Arcs and *Edges.
"""

import re
from collections.abc import Iterator

from strategies.limits import MAX_HOLES, require_within
from verifier.graphs.nodes import NodeGraph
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

# Comments, and then up to three lines of titles, may stand above the first section.
_PREAMBLE = r"(?:[ \t]*(?:[%#].*)?\n)*+(?:(?![ \t]*[*\d]).++\n++){0,3}+"
SIGNATURE = rf"(?i){_PREAMBLE}\s*+\*(?:vertices[ \t]+\d|network\b)"
# A vertex's number, and then perhaps its label, which is in quotes or is one word.
_VERTEX = re.compile(r'(?P<number>\S+)(?:\s+(?:"(?P<quoted>.*?)"(?=\s|$)|(?P<word>[^\s"]\S*))|$)')
# What shows that a label with no quotes has ended: the end of the line, two coordinates, or the
# times at which the vertex is there, as in [1-5]. A shape does not, since "Ice house" is a name.
_COORDINATE = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_AFTER_LABEL = re.compile(rf"\s*(?:$|{_COORDINATE}\s+{_COORDINATE}(?!\S)|\[\d)")
_OF_EDGES = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
# A project file also has these, which say something about each vertex of a network.
_OF_VALUES = ("*partition", "*vector", "*permutation", "*cluster")


def read(file: BoardFile) -> Iterator[Board]:
    network = None
    section = ""
    for number, line in file.lines(("%", "#")):
        if not line.startswith("*"):
            if network and section in ("*vertices", *_OF_EDGES):
                network.add_line(section, number, line)
            # Text may stand above the first section, but an edge must not be lost there.
            elif section not in _OF_VALUES and (network or line[0].isdigit()):
                raise bad_line(number, line, "is in no section")
            continue
        heading = line.split()[0].lower()
        if heading == "*vertices" and section in _OF_VALUES:
            # A section of values counts its vertices too. That begins no new network.
            continue
        section = heading
        if section == "*vertices":
            if network:
                yield network.board()
            network = _Network(file, number, line)
        elif section in _OF_EDGES:
            if network is None:
                raise bad_line(number, line, "comes before *Vertices")
        elif section not in ("*network", "*description", *_OF_VALUES):
            raise bad_line(number, line, "begins a section that is not known")
    if network is None:
        raise Misfit("it has no *Vertices")
    yield network.board()


class _Network:
    def __init__(self, file: BoardFile, number: int, line: str) -> None:
        counts = line.split()[1:]
        if len(counts) not in (1, 2) or not all(map(is_count, counts)):
            raise bad_line(number, line, "does not count the vertices")
        self._holes = int(counts[0])
        require_within(self._holes, MAX_HOLES, "the board", "holes")
        # The matrix of a two-mode network has a row for each of the first vertices, and a column
        # for each of the others.
        self._first_mode = int(counts[1]) if len(counts) == 2 else 0
        if self._first_mode and self._first_mode >= self._holes:
            raise bad_line(number, line, "leaves no vertex for the second mode")
        self._matrix_columns = self._holes - self._first_mode
        matrix_rows = self._first_mode or self._holes
        self._matrix_size = matrix_rows * self._matrix_columns
        self._matrix_entries = 0
        self._graph = NodeGraph(file)
        self._graph.nodes = dict.fromkeys(range(1, self._holes + 1))

    def add_line(self, section: str, number: int, line: str) -> None:
        if section == "*vertices":
            self._add_label(number, line)
        elif section == "*matrix":
            self._add_matrix_entries(number, line)
        else:
            self._add_edges(section, number, line)

    def _add_edges(self, section: str, number: int, line: str) -> None:
        words = line.split()
        # A line may begin with the number of its relation, as in `2: 1 3`.
        if words[0].endswith(":"):
            del words[0]
        is_list = section.endswith("list")
        if len(words) < (1 if is_list else 2):
            raise bad_line(number, line, "does not have two ends")
        source = hole_index(words[0], self._holes, number, line) + 1
        # The weight and the settings for drawing follow the two ends of an edge.
        has_weight = not is_list and len(words) > 2 and is_number(words[2])
        for word in words[1:] if is_list else words[1:2]:
            weight = words[2] if has_weight else None
            # In a list, a minus sign gives the edge the weight -1.
            if is_list and word.startswith("-"):
                word, weight = word[1:], "-1"
            target = hole_index(word, self._holes, number, line) + 1
            self._graph.join(source, target, section.startswith("*arcs"), weight)

    def _add_label(self, number: int, line: str) -> None:
        vertex = _VERTEX.match(line)
        if not vertex:
            raise bad_line(number, line, "has a quotation that is not closed")
        if vertex["word"] and not _AFTER_LABEL.match(line, vertex.end()):
            raise bad_line(number, line, "may have a label with a space: put it in double quotes")
        hole = hole_index(vertex["number"], self._holes, number, line) + 1
        if self._graph.nodes[hole] is not None:
            raise bad_line(number, line, "describes a vertex for the second time")
        self._graph.nodes[hole] = vertex["quoted"] or vertex["word"] or ""

    def _add_matrix_entries(self, number: int, line: str) -> None:
        for word in line.split():
            if not is_number(word) or not self._holes:
                raise bad_line(number, line, "is not a row of numbers")
            if float(word):
                row, column = divmod(self._matrix_entries % self._matrix_size, self._matrix_columns)
                # The matrix of a two-mode network has each edge once, and so is two-way.
                is_two_mode = self._first_mode > 0
                self._graph.join(row + 1, self._first_mode + column + 1, not is_two_mode, word)
            self._matrix_entries += 1

    def board(self) -> Board:
        # A network of several relations has a matrix for each.
        if self._holes and self._matrix_entries % self._matrix_size:
            require_count(self._matrix_size, self._matrix_entries, "entries of a matrix")
        return self._graph.board()
