"""A board: named holes, and the arcs between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import CheckSequence, Hole

if TYPE_CHECKING:
    import networkx as nx

# Engines name a hole by its index in `Board.holes`.
# For each hole, the holes that it leads to.
Moves = tuple[tuple[int, ...], ...]
# The holes that one round checks.
Checks = tuple[int, ...]
# An arc's weight as it was written, or None if it has none. It may be any text: `weight_value`
# gives its number. Parallel edges whose weights differ have one such as "1 or 2".
Weight = str | None

_WEIGHT = re.compile(r"[-+]?(\d*[.,]?\d*([eE][-+]?\d{1,3})?|\d+/\d+)")
_MOST_WEIGHT_CHARACTERS = 100


def weight_value(weight: Weight) -> Fraction | None:
    """The exact number, or None if the weight is missing or is no number.

    A decimal comma counts as a point, except where it may mark thousands, as in 1,000.
    """
    if weight is None or len(weight) > _MOST_WEIGHT_CHARACTERS or not _WEIGHT.fullmatch(weight):
        return None
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", weight):
        return None
    try:
        return Fraction(weight.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        return None


def one_weight(first: Weight, second: Weight) -> Weight:
    """The weight of an arc that two edges give."""
    value = weight_value(first)
    if first == second or (value is not None and value == weight_value(second)):
        return first
    # Two weights are enough to show that they differ.
    return first if first and " or " in first else f"{first or 'none'} or {second or 'none'}"


def reverse(moves: Sequence[Iterable[int]]) -> Moves:
    """For each hole, the holes that move to it."""
    sources: list[list[int]] = [[] for _ in moves]
    for hole, targets in enumerate(moves):
        for target in targets:
            sources[target].append(hole)
    return tuple(map(tuple, sources))


def ignoring_direction(moves: Moves, sources: Moves) -> Moves:
    """For each hole, the holes that it moves to or that move to it.

    If every move can be taken back, the answer is `moves` itself, and not a copy.
    """
    if sources == moves:
        return moves
    pairs = zip(moves, sources, strict=True)
    return tuple(tuple(sorted({*targets, *own_sources})) for targets, own_sources in pairs)


@dataclass(frozen=True)
class Board:
    """A finite graph of holes. `arcs[i]` lists, ascending, the indices that hole i leads to."""

    holes: tuple[Hole, ...] = field(repr=False)
    arcs: Moves = field(repr=False)
    name: str = field(default="graph", compare=False)
    # A built-in board's kind and sizes, such as ("grid", (4, 5)). Only pictures may rely on it.
    topology: tuple[str, tuple[int, ...]] | None = field(default=None, compare=False, repr=False)
    # How the board's file was read, wherever a choice was made.
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # The format that the board's file was read in, or None if the board came from no file.
    format: str | None = field(default=None, compare=False, repr=False)
    # Each hole's value of the node attribute that was asked for, or None where it has no value.
    labels: tuple[Hole | None, ...] | None = field(default=None, compare=False, repr=False)
    # `weights[i][k]` belongs to the arc `arcs[i][k]`. None if no edge has a weight.
    weights: tuple[tuple[Weight, ...], ...] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.holes:
            raise InputError("the board has no holes")

    @classmethod
    def from_graph(cls, graph: nx.Graph[Any], name: str = "graph") -> Board:
        """The board of any networkx graph. Holes that are all whole numbers are put in order."""
        if not hasattr(graph, "adj"):
            raise InputError(
                f"a board is a networkx graph or comes from load_board(), not {excerpt(graph)!r}."
                " networkx.Graph(...) makes a graph from edges, a dictionary or a matrix, and"
                " networkx.DiGraph(...) keeps one-way edges"
            )
        require_within(len(graph), MAX_HOLES, "the board", "holes")
        require_within(sum(map(len, graph.adj.values())), MAX_MOVES, "the board", "moves")
        holes = sorted(graph) if all(isinstance(hole, int) for hole in graph) else list(graph)
        index = {hole: at for at, hole in enumerate(holes)}
        arcs = tuple(tuple(sorted(index[to] for to in graph.adj[hole])) for hole in holes)
        if all(data.get("weight") is None for _, _, data in graph.edges(data=True)):
            return cls(tuple(holes), arcs, name)
        weights = tuple(
            tuple(_weight_in_graph(graph, hole, holes[to]) for to in targets)
            for hole, targets in zip(holes, arcs, strict=True)
        )
        return cls(tuple(holes), arcs, name, weights=weights)

    def to_graph(self) -> nx.Graph[Any]:
        """A new networkx graph whose nodes are the holes. Edges keep their `weight`.

        It is a DiGraph if an arc is one-way, or weighs more than its way back.
        """
        import networkx as nx

        weights = {}
        for source, own_weights in enumerate(self.weights or ()):
            for to, weight in zip(self.arcs[source], own_weights, strict=True):
                if weight is not None:
                    weights[self.holes[source], self.holes[to]] = _as_attribute(weight)
        is_lopsided = any(weights.get((to, hole)) != value for (hole, to), value in weights.items())
        graph: nx.Graph[Any] = nx.DiGraph() if self.directed or is_lopsided else nx.Graph()
        graph.name = self.name
        graph.add_nodes_from(self.holes)
        for hole, targets in zip(self.holes, self.arcs, strict=True):
            graph.add_edges_from((hole, target) for target in self.named(targets))
        nx.set_edge_attributes(graph, weights, "weight")
        return graph

    @cached_property
    def index(self) -> dict[Hole, int]:
        return {hole: at for at, hole in enumerate(self.holes)}

    @cached_property
    def neighbours(self) -> Moves:
        """The arcs with their direction ignored."""
        return ignoring_direction(self.arcs, reverse(self.arcs))

    @property
    def directed(self) -> bool:
        """Whether some arc has no way back."""
        return self.neighbours is not self.arcs

    def has(self, hole: object) -> bool:
        """Whether this names a hole. Python takes True for 1, but True names no hole."""
        try:
            return hole in self.index and not isinstance(hole, bool)
        except TypeError:
            # It cannot be hashed, as a list cannot.
            return False

    def named(self, indices: Iterable[int]) -> tuple[Hole, ...]:
        return tuple(map(self.holes.__getitem__, indices))

    def indexed(self, sequence: CheckSequence) -> list[Checks]:
        """The rounds as engines take them. Equal rounds share one tuple, to save memory."""
        find = self.index.__getitem__
        distinct = {checks: tuple(map(find, checks)) for checks in set(sequence.rounds)}
        return [distinct[checks] for checks in sequence.rounds]

    def sequence(self, rounds: Iterable[Checks], repeat_from: int | None = None) -> CheckSequence:
        """The inverse of `indexed`."""
        return CheckSequence(tuple(map(self.named, rounds)), repeat_from)


def _weight_in_graph(graph: nx.Graph[Any], source: Hole, target: Hole) -> Weight:
    data = graph.adj[source][target]
    edges = data.values() if graph.is_multigraph() else [data]
    weights = (edge.get("weight") for edge in edges)
    return reduce(one_weight, [None if weight is None else str(weight) for weight in weights])


def _as_attribute(weight: str) -> int | float | Fraction | str:
    """The plainest value that Python prints as the same weight."""
    value = weight_value(weight)
    if value is None:
        return weight
    if value.denominator == 1:
        return value.numerator
    return float(value) if Fraction(str(float(value))) == value else value
