"""Which moves a fleeing bunny takes after each round's checks."""

from collections.abc import Iterable
from functools import lru_cache

from verifier.game import Checks, Game, Moves

_CACHED_HOLES, _FEW_MOVES = 4_000_000, 8


def distances(neighbours: Moves, checks: Checks) -> list[int]:
    """How far each hole is from the nearest check. The number of holes stands for infinity."""
    far = len(neighbours)
    distance, queue = [far] * far, list(checks)
    for hole in queue:
        distance[hole] = 0
    for hole in queue:
        for other in neighbours[hole]:
            if distance[other] == far:
                distance[other] = distance[hole] + 1
                queue.append(other)
    return distance


class Flight:
    """The moves of any bunny in a round. Only for one that flees do they depend on the checks."""

    def __init__(self, game: Game) -> None:
        self._moves, neighbours = game.moves, game.board.neighbours
        self.flees = game.bunny == "flee"
        self._forest = _Forest.of(neighbours) if self.flees else None
        self._distances = lru_cache(max(2, _CACHED_HOLES // len(neighbours)))(
            lambda checks: distances(neighbours, checks)
        )
        self._move_set = lru_cache(max(2, _CACHED_HOLES // max(map(len, game.moves))))(
            lambda hole, checks: frozenset(self.moves(hole, checks))
        )

    def moves(self, hole: int, checks: Checks) -> tuple[int, ...]:
        options = self._moves[hole]
        if not self.flees or not checks or len(options) == 1:
            return options
        if self._forest and len(checks) == 1:
            return self._forest.farthest(hole, options, checks[0])
        distance = self._distances(checks)
        farthest = max(distance[to] for to in options)
        return tuple(to for to in options if distance[to] == farthest)

    def allows(self, hole: int, to: int, checks: Checks) -> bool:
        """Whether this is one of the moves. A hub is asked about each, so it remembers them."""
        if len(self._moves[hole]) <= _FEW_MOVES:
            return to in self.moves(hole, checks)
        return to in self._move_set(hole, checks if self.flees else ())

    def changed(self, before: Checks, after: Checks) -> Iterable[int]:
        """Holes among which are all whose moves differ between two rounds."""
        if not self.flees or before == after:
            return ()
        everywhere = range(len(self._moves))
        if self._forest and len(before) == len(after) == 1:
            return self._forest.path(before[0], after[0]) or everywhere
        return everywhere


class _Forest:
    """On a board without cycles, directions to one check need no search of the whole board."""

    def __init__(self, size: int) -> None:
        self.parent, self.root = [-1] * size, [-1] * size
        # A hole's subtree is the holes whose `entry` lies in entry[hole] .. + size[hole] - 1.
        self.entry, self.size = [0] * size, [1] * size

    @classmethod
    def of(cls, neighbours: Moves) -> "_Forest | None":
        forest, order = cls(len(neighbours)), list[int]()
        for root in range(len(neighbours)):
            stack = [root] if forest.root[root] < 0 else []
            while stack:
                hole = stack.pop()
                forest.root[hole], forest.entry[hole] = root, len(order)
                order.append(hole)
                for child in neighbours[hole]:
                    if child not in (hole, forest.parent[hole]):
                        if forest.parent[child] != -1:
                            return None
                        forest.parent[child] = hole
                        stack.append(child)
        for hole in reversed(order):
            if forest.parent[hole] >= 0:
                forest.size[forest.parent[hole]] += forest.size[hole]
        return forest

    def _holds(self, top: int, hole: int) -> bool:
        return 0 <= self.entry[hole] - self.entry[top] < self.size[top]

    def farthest(self, hole: int, options: tuple[int, ...], check: int) -> tuple[int, ...]:
        """Of several moves, at most one leads towards the check and one stays put."""
        if self.root[hole] != self.root[check]:
            return options
        nearer = self.parent[hole]
        if self._holds(hole, check):
            nearer = hole
            for to in options:
                if self.parent[to] == hole and self._holds(to, check):
                    nearer = to
        return tuple([to for to in options if to != nearer and to != hole]) or (hole,)

    def path(self, a: int, b: int) -> list[int]:
        """The holes from one to the other; none if they are in different trees."""
        if self.root[a] != self.root[b]:
            return []
        holes = []
        while not self._holds(a, b):
            holes.append(a)
            a = self.parent[a]
        while b != a:
            holes.append(b)
            b = self.parent[b]
        return [*holes, a]
