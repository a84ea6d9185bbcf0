"""A graph whose file declares its nodes by id, as GraphML, GML, GEXF, DOT and Pajek do."""

from collections.abc import Hashable

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.graphs.holes import BoardBuilder, as_hole
from verifier.graphs.names import find_twins
from verifier.graphs.source import BoardFile, Misfit, is_count
from verifier.model.board import Board, Weight


class NodeGraph:
    """Collects nodes and edges in any order: an edge may come before its ends are declared."""

    def __init__(self, file: BoardFile) -> None:
        self._file = file
        # Each node's id, in the file's order, with its label if it has one.
        self.nodes: dict[Hashable, str | None] = {}
        # Each node's value of the attribute that the user asked for.
        self.values: dict[Hashable, str] = {}
        self.notes: list[str] = []
        self._edges: list[tuple[Hashable, Hashable, bool | None, Weight]] = []

    def declare(self, node: Hashable, label: str | None = None) -> None:
        if node in self.nodes:
            raise Misfit(f"the node {excerpt(node)} is declared twice")
        require_within(len(self.nodes) + 1, MAX_HOLES, "the board", "holes")
        self.nodes[node] = label

    def join(
        self, source: Hashable, target: Hashable, one_way: bool | None, weight: Weight = None
    ) -> None:
        """With `one_way=None`, the edge has the direction of the whole graph."""
        self._edges.append((source, target, one_way, weight))
        require_within(len(self._edges), MAX_MOVES, "the board", "moves")

    def board(self, directed: bool = False) -> Board:
        builder = BoardBuilder()
        index = {}
        for place, (node, name) in enumerate(zip(self.nodes, self._names(), strict=True)):
            index[node] = builder.hole(name)
            # A new name gets the next index, so an earlier index means an earlier node's name.
            if index[node] != place:
                raise InputError(f"two of its holes have the same name, {excerpt(as_hole(name))}")
        try:
            for source, target, one_way, weight in self._edges:
                is_arc = directed if one_way is None else one_way
                builder.arcs.join(index[source], index[target], is_arc, weight)
        except KeyError as missing:
            raise InputError(
                f"an edge ends at {excerpt(missing)}, but edges may join only those nodes that"
                " the file declares"
            ) from None
        notes = dict.fromkeys(self.notes)
        return builder.arcs.board(self._file.name, list(builder.holes), notes, self._labels())

    def _names(self) -> list[str]:
        """The labels if each node has its own, and otherwise the ids."""
        ids = [str(node) for node in self.nodes]
        labels = [label.strip() for label in self.nodes.values() if label and label.strip()]
        if not labels or labels == ids:
            return ids
        if len(set(map(as_hole, labels))) < len(ids):
            self.notes.append("holes are named by their ids, since not each has its own label")
            return ids
        self.notes.append("holes are named by their labels, not by their ids")
        return labels

    def _labels(self) -> list[Hole | None] | None:
        attribute = self._file.attribute
        if attribute is None:
            return None
        values = [self.values.get(node, "").strip() for node in self.nodes]
        if not any(values):
            raise InputError(f'none of its nodes has the attribute "{excerpt(attribute)}"')
        if twins := find_twins(filter(is_count, values)):
            raise InputError(f"are {twins[0]} and {twins[1]} one hole or two? Spell them alike")
        return [as_hole(value) if value else None for value in values]


def is_one_way(word: str, meanings: dict[str, bool]) -> bool:
    """What a word for an edge's direction means, given the words that the format allows."""
    meaning = meanings.get(word.strip().lower())
    if meaning is None:
        raise Misfit(f'"{excerpt(word)}" is no direction; it takes {", ".join(meanings)}')
    return meaning
