"""A board from the holes and edges that a reader finds."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.graphs.source import is_count
from verifier.model.board import Board, Weight, one_weight

_DIGITS = rf"(0|-?[1-9][0-9]{{0,{MAX_DIGITS - 1}}})"
_WHOLE = re.compile(_DIGITS)
# Spreadsheets write 7 as 7.0, and NumPy as 7.000e+00.
_WRITTEN_AS_FLOAT = re.compile(rf"{_DIGITS}(\.0+|(\.[0-9]+)?[eE]\+0[0-9])")


def as_hole(name: str) -> Hole:
    """The number, if the name is 7 or 7.0. Any other name stays as typed, even 007."""
    if _WHOLE.fullmatch(name):
        return int(name)
    if _WRITTEN_AS_FLOAT.fullmatch(name) and Decimal(name) == int(Decimal(name)):
        return int(Decimal(name))
    return name


class Arcs:
    """The arcs between holes that are known by their indices."""

    def __init__(self, holes: int = 0) -> None:
        require_within(holes, MAX_HOLES, "the board", "holes")
        # For each hole, the holes that it leads to, each with the arc's weight.
        self.targets: list[dict[int, Weight]] = [{} for _ in range(holes)]
        self._moves = 0
        self._has_weights = False

    def add_hole(self) -> int:
        require_within(len(self.targets) + 1, MAX_HOLES, "the board", "holes")
        self.targets.append({})
        return len(self.targets) - 1

    def join(self, source: int, target: int, one_way: bool, weight: Weight = None) -> None:
        self._moves += 1
        # Comparing here saves a call for each arc.
        if self._moves > MAX_MOVES:
            require_within(self._moves, MAX_MOVES, "the board", "moves")
        if weight is not None:
            self._has_weights = True
        earlier = self.targets[source].setdefault(target, weight)
        if earlier != weight:
            self.targets[source][target] = one_weight(earlier, weight)
        if not one_way:
            self.join(target, source, True, weight)

    def board(
        self,
        name: str,
        holes: Sequence[Hole],
        notes: Iterable[str] = (),
        labels: Sequence[Hole | None] | None = None,
    ) -> Board:
        """The board whose holes have these names, by index. Numbers are put in order."""
        order = list(range(len(holes)))
        if all(isinstance(hole, int) or is_count(str(hole)) for hole in holes):
            order.sort(key=lambda index: int(str(holes[index])))
        place = {index: at for at, index in enumerate(order)}
        arcs, weights = [], []
        for index in order:
            targets = sorted(self.targets[index], key=place.__getitem__)
            arcs.append(tuple(place[target] for target in targets))
            if self._has_weights:
                weights.append(tuple(self.targets[index][target] for target in targets))
        return Board(
            tuple(holes[index] for index in order),
            tuple(arcs),
            name,
            notes=tuple(notes),
            labels=None if labels is None else tuple(labels[index] for index in order),
            weights=tuple(weights) if self._has_weights else None,
        )

    def numbered_board(self, name: str, first: int, notes: Iterable[str] = ()) -> Board:
        """The board whose holes are numbered in order, from `first`."""
        return self.board(name, range(first, first + len(self.targets)), notes)


class BoardBuilder:
    """Collects holes and edges by their names."""

    def __init__(self) -> None:
        self.arcs = Arcs()
        # Each name as it was written, with its hole's index.
        self.names: dict[str, int] = {}
        # Each hole with its index. The names 7 and 7.0 are one hole here.
        self.holes: dict[Hole, int] = {}

    def hole(self, name: str) -> int:
        """The index of the hole with this name, which is added if it is new."""
        index = self.names.get(name)
        if index is None:
            hole = as_hole(name)
            if hole not in self.holes:
                self.holes[hole] = self.arcs.add_hole()
            index = self.names[name] = self.holes[hole]
        return index

    def join(self, source: str, target: str, one_way: bool, weight: Weight = None) -> None:
        self.arcs.join(self.hole(source), self.hole(target), one_way, weight)

    def board(self, name: str, notes: Iterable[str] = ()) -> Board:
        return self.arcs.board(name, list(self.holes), notes)
