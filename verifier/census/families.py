"""Families of boards, as streams of small descriptions that a worker turns into boards."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, BinaryIO

import networkx as nx

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_FILE_BYTES, require_within
from verifier.game import Board
from verifier.graphs import topologies
from verifier.graphs.formats import read_graph, without_graph6_header
from verifier.graphs.text import guess_encoding

_MOST_HOLES = {"trees": 100, "graphs": 7}
# graph6 grows with the square of the holes; past this many, rows hold sparse6.
_MOST_GRAPH6_HOLES = 200
_SIZE = rf"(\d{{1,{MAX_DIGITS}}})(?:\.\.(\d{{1,{MAX_DIGITS}}}))?"
_EXAMPLES = "trees:14, graphs:7, path:1..60, grid:3x3..12, or a file of graph6 lines"


@dataclass(frozen=True)
class Named:
    name: str

    def board(self, base: int) -> Board:
        return topologies.build(*topologies.split_name(self.name), base)

    @property
    def graph6(self) -> str:
        arcs = self.board(0).arcs
        edges = ((hole, to) for hole, targets in enumerate(arcs) for to in targets)
        return _encode(len(arcs), edges)


@dataclass(frozen=True)
class Generated:
    holes: int
    edges: tuple[tuple[int, int], ...]
    name = None

    def board(self, base: int) -> Board:
        arcs = topologies.from_edges(self.holes, self.edges)
        return Board(tuple(range(self.holes)), arcs)

    @property
    def graph6(self) -> str:
        return _encode(self.holes, self.edges)


@dataclass(frozen=True)
class Line:
    number: int
    graph6: str
    name = None

    def board(self, base: int) -> Board:
        try:
            return read_graph(self.graph6, "graph6", "graph")
        except InputError as error:
            raise InputError(f"line {self.number}: {error}") from None


Member = Named | Generated | Line


@dataclass(frozen=True)
class Family:
    # "graph6" for any file: its boards are compared one by one when a census resumes.
    name: str
    size: int | None
    members: Iterator[Member]


def read_family(text: str | Path) -> Family:
    if text == "-":
        return Family("graph6", None, _lines(sys.stdin.buffer, "standard input"))
    kind, sizes = topologies.split_name(re.sub(r"^\s*(?=\d+\.\.\d+\s*$)", "path:", str(text)))
    if isinstance(text, str) and kind in _MOST_HOLES and not Path(text).is_file():
        return _generated(kind, sizes)
    if isinstance(text, str) and kind in topologies.TOPOLOGIES:
        return _named(kind, sizes)
    try:
        return Family("graph6", None, _lines(Path(text).open("rb"), excerpt(text)))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(
            f"cannot read {excerpt(text)} ({cause}); a family is {_EXAMPLES}"
        ) from None


def _span(size: re.Match[str]) -> range:
    first, last = int(size[1]), int(size[2] or size[1])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _named(kind: str, sizes: str) -> Family:
    spans = [_span(size) for size in re.finditer(_SIZE, sizes)]
    for extreme in (min, max):
        ends = iter([extreme(span[0], span[-1]) for span in spans])
        topologies.checked_sizes(kind, re.sub(_SIZE, lambda _, e=ends: str(next(e)), sizes))  # type: ignore[misc]
    template = f"{kind}:{re.sub(_SIZE, '{}', sizes)}".rstrip(":")
    members = (Named(template.format(*chosen)) for chosen in product(*spans))
    return Family(f"{kind}:{sizes}".rstrip(":"), prod(map(len, spans)), members)


def _generated(kind: str, sizes: str) -> Family:
    size = re.fullmatch(_SIZE, sizes)
    span = _span(size) if size else range(1)
    if not all(1 <= end <= _MOST_HOLES[kind] for end in (span[0], span[-1])):
        raise InputError(
            f"{kind} takes a number of holes from 1 to {_MOST_HOLES[kind]}, or a range of them, not"
            f' "{excerpt(sizes)}"; for other graphs, pipe in graph6 lines from nauty\'s geng'
        )
    graphs: Iterable[Any]
    if kind == "trees":
        count = sum(nx.number_of_nonisomorphic_trees(holes) for holes in span)
        graphs = (tree for holes in span for tree in nx.nonisomorphic_trees(holes))
    else:
        atlas = nx.graph_atlas_g()
        graphs = [graph for holes in span for graph in atlas if len(graph) == holes]
        count = len(graphs)
    return Family(f"{kind}:{sizes}", count, (Generated(len(g), tuple(g.edges)) for g in graphs))


def _lines(stream: BinaryIO, name: str) -> Iterator[Member]:
    buffered = io.BufferedReader(stream) if not hasattr(stream, "peek") else stream  # type: ignore[type-var]
    encoding, number = guess_encoding(buffered.peek(4096)), 0
    with io.TextIOWrapper(buffered, encoding, errors="replace") as text:
        while line := text.readline(MAX_FILE_BYTES + 1):
            number += 1
            require_within(len(line), MAX_FILE_BYTES, f"line {number} of {name}", "bytes")
            line = without_graph6_header(line.strip("\ufeff\x1a \t\n"))
            if line and not line.startswith("#"):
                yield Line(number, line)


def _encode(holes: int, edges: Iterable[tuple[int, int]]) -> str:
    graph: nx.Graph[Any] = nx.empty_graph(holes)
    graph.add_edges_from(edges)
    encode = nx.to_graph6_bytes if holes <= _MOST_GRAPH6_HOLES else nx.to_sparse6_bytes
    return str(encode(graph, header=False).decode().strip())
