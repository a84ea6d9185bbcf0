"""Which moves a fleeing bunny takes after each round's checks."""

from collections.abc import Iterable
from functools import lru_cache

from verifier.game import Checks, Game, Moves

_CACHED_DISTANCES = 4_000_000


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
        self._distances = lru_cache(max(2, _CACHED_DISTANCES // len(neighbours)))(
            lambda checks: distances(neighbours, checks)
        )

    def moves(self, hole: int, checks: Checks) -> tuple[int, ...]:
        options = self._moves[hole]
        if not self.flees or not checks or len(options) == 1:
            return options
        if self._forest and len(checks) == 1:
            far = [self._forest.gain(hole, to, checks[0]) for to in options]
        else:
            distance = self._distances(checks)
            far = [distance[to] for to in options]
        farthest = max(far)
        return tuple(to for to, away in zip(options, far, strict=True) if away == farthest)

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
                if forest.root[hole] >= 0:
                    return None
                forest.root[hole], forest.entry[hole] = root, len(order)
                order.append(hole)
                for child in neighbours[hole]:
                    if child not in (hole, forest.parent[hole]):
                        if forest.root[child] >= 0 or forest.parent[child] >= 0:
                            return None
                        forest.parent[child] = hole
                        stack.append(child)
        for hole in reversed(order):
            if forest.parent[hole] >= 0:
                forest.size[forest.parent[hole]] += forest.size[hole]
        return forest

    def _holds(self, top: int, hole: int) -> bool:
        return 0 <= self.entry[hole] - self.entry[top] < self.size[top]

    def gain(self, hole: int, to: int, check: int) -> int:
        """By how much a move changes the distance to the check."""
        if to == hole or self.root[hole] != self.root[check]:
            return 0
        if self.parent[to] == hole:
            return -1 if self._holds(to, check) else 1
        return 1 if self._holds(hole, check) else -1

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
