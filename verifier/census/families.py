"""Families of boards, as streams of small descriptions that a worker turns into boards."""

import os
import sys
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from math import prod
from numbers import Integral
from pathlib import Path
from typing import Any

import networkx as nx

from strategies.errors import InputError, excerpt
from strategies.sequence import Hole
from verifier.census.files import Line, lines_of
from verifier.census.templates import Axis, Template, split_family
from verifier.graphs import built_in, topologies
from verifier.graphs.ranges import read_span
from verifier.graphs.readers.graph6 import encode
from verifier.model.board import Board, Moves

# The families that networkx generates, and the most holes that each may have.
_MOST_HOLES = {"trees": 100, "graphs": 7}
_FROM_NAUTY = "nauty makes other families, such as the connected graphs: geng -c 8 | bunny census -"
_EXAMPLES = "trees:14, graphs:7, path:1..60, grid:3x3..12, grid:NxN,N=2..6, or a file of boards"


@dataclass(frozen=True)
class Named:
    """A built-in board."""

    name: str

    def board(self, base: int) -> Board:
        return built_in.build(built_in.split_factors(self.name), base)

    @property
    def graph6(self) -> str:
        return encode(self.board(0).arcs)


@dataclass(frozen=True)
class Generated:
    """One of the trees or graphs that networkx has generated."""

    holes: int
    edges: tuple[tuple[int, int], ...]
    name = None

    def board(self, base: int) -> Board:
        arcs = topologies.from_edges(self.holes, self.edges)
        return Board(tuple(range(self.holes)), arcs)

    @property
    def graph6(self) -> str:
        return encode(self.board(0).arcs)


@dataclass(frozen=True)
class Given:
    """A graph that a program has passed in. Its holes keep the names of its nodes."""

    name: str | None
    nodes: tuple[Hole, ...]
    arcs: Moves

    def board(self, base: int) -> Board:
        return Board(self.nodes, self.arcs)

    @property
    def graph6(self) -> str:
        return encode(self.arcs)


# One board of a family. Each kind has a `name`, which may be None, a `graph6` and `board(base)`.
# Only a built-in board is numbered from `base`.
Member = Named | Generated | Given | Line


@dataclass(frozen=True)
class Family:
    # What the rows record as their family. It is "graph6" for every file, and "networkx" for all
    # graphs that a program gives. A census that resumes tells those apart by comparing each board.
    name: str
    # The number of boards, if it is known before they are read.
    size: int | None
    members: Iterator[Member]
    # The sizes that vary in a family of built-in boards. None for any other family.
    axes: tuple[Axis, ...] | None = None


def read_family(family: str | os.PathLike[str] | Board | Iterable[Any]) -> Family:
    if isinstance(family, str):
        return _from_text(family)
    if isinstance(family, os.PathLike):
        return _in_file(Path(family))
    return _given(family)


def _from_text(text: str) -> Family:
    if text == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return Family("graph6", None, lines_of(sys.stdin.buffer, "standard input"))
    factors, letters = split_family(text)
    # Unlike Path.is_file, this never raises.
    is_file = os.path.isfile(text)  # noqa: PTH113
    if len(factors) == 1 and factors[0].kind in _MOST_HOLES and not is_file:
        if letters:
            raise InputError(f"{factors[0].kind} takes no letter: write {factors[0].kind}:1..7")
        return _generated(*factors[0])
    is_built_in = all(factor.is_known for factor in factors)
    if is_built_in and (not is_file or built_in.hides_file(factors)):
        return _named(Template(factors, letters))
    return _in_file(text)


def _in_file(text: str | Path) -> Family:
    try:
        return Family("graph6", None, lines_of(Path(text).open("rb"), str(text)))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        if isinstance(error, IsADirectoryError):
            advice = "join its files into one, as in: cat FOLDER/*.g6 | bunny census -"
        else:
            advice = f"a family is {_EXAMPLES}. {_FROM_NAUTY}"
        raise InputError(f"cannot read {excerpt(text)} ({cause}); {advice}") from None


def _named(template: Template) -> Family:
    members = map(Named, template.names())
    size = prod(len(axis.sizes) for axis in template.axes)
    return Family(template.name, size, members, template.axes)


def _given(graphs: Board | Iterable[Any]) -> Family:
    if isinstance(graphs, Board | nx.Graph):
        graphs = [graphs]
    size = len(graphs) if isinstance(graphs, Sized) else None
    members = (_member_of(graph, place) for place, graph in enumerate(graphs, 1))
    return Family("networkx", size, members)


def _member_of(graph: object, place: int) -> Given:
    if not isinstance(graph, Board | nx.Graph):
        advice = '. load_board("g6:Dhc") makes a Board from text' if isinstance(graph, str) else ""
        raise InputError(
            f"item {place} of the family is {excerpt(repr(graph))}, which is neither a networkx"
            f" graph nor a Board{advice}"
        )
    name = str(graph.name) if graph.name else None
    if isinstance(graph, nx.Graph) and len(graph) == 0:
        # The empty graph is no board, but networkx's atlas begins with it. So it gets a row with
        # an error, and the census goes on.
        return Given(name, (), ())
    board = graph if isinstance(graph, Board) else Board.from_graph(graph)
    nodes = tuple(map(_plain_name, board.holes))
    if len(set(nodes)) < len(nodes):
        raise InputError(f"two nodes of graph {place} of the family read the same as text")
    return Given(name, nodes, board.arcs)


def _plain_name(node: object) -> Hole:
    """The node as a value that can be sent to any worker, and written as JSON."""
    if isinstance(node, tuple):
        return tuple(map(_plain_name, node))
    if isinstance(node, Integral) and not isinstance(node, bool):
        return int(node)
    return str(node)


def _generated(kind: str, sizes: str) -> Family:
    span = read_span(sizes)
    if span is None or not all(1 <= end <= _MOST_HOLES[kind] for end in (span[0], span[-1])):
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
    members = (Generated(len(graph), tuple(graph.edges)) for graph in graphs)
    return Family(f"{kind}:{sizes}", count, members)
