"""Which of its moves a bunny takes after a round's checks. Fleeing is defined here, once."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache, partial
from typing import Any

from verifier.model.board import Checks, Moves

# How many numbers each cache of a `Flight` may hold.
_CACHED_HOLES = 4_000_000
# With more moves than this a hole is a hub, whose choice is worth remembering.
_FEW_MOVES = 8
# In a `_Forest`, the parent of a root, and the parent and root of a hole that is not yet reached.
_NO_HOLE = -1


def distances(neighbours: Moves, checks: Checks) -> list[int]:
    """How far each hole is from the nearest check. The number of holes stands for infinity."""
    infinity = len(neighbours)
    distance = [infinity] * len(neighbours)
    # A breadth-first search from the checks. The queue grows while it is read.
    queue = list(checks)
    for hole in queue:
        distance[hole] = 0
    for hole in queue:
        for other in neighbours[hole]:
            if distance[other] == infinity:
                distance[other] = distance[hole] + 1
                queue.append(other)
    return distance


def distance_fled_to(options: Iterable[int], distance: Any) -> Any:
    """A fleeing bunny takes exactly those of its options that are this far from the checks.

    The optimiser compiles this function with Numba, so it is a plain loop over any sort of array.
    """
    farthest = -1
    for option in options:
        if distance[option] > farthest:
            farthest = distance[option]
    return farthest


class AnyMove:
    """A bunny that may take each of its moves, whatever was checked."""

    depends_on_checks = False

    def __init__(self, moves: Moves) -> None:
        self._moves = moves

    def moves(self, state: int, checks: Checks) -> tuple[int, ...]:
        """Where the bunny may go from this state after a round with these checks."""
        return self._moves[state]

    def allows(self, state: int, to: int, checks: Checks) -> bool:
        """Whether `to` is among `moves(state, checks)`, without trying each move of a hub."""
        options = self._moves[state]
        place = bisect_left(options, to)
        return place < len(options) and options[place] == to

    def changed(self, before: Checks, after: Checks) -> Collection[int]:
        """Where the bunny may choose differently after these two rounds.

        If one round allows a move and the other does not, both ends of that move are in the
        answer. The answer may hold further states.
        """
        return ()

    def distances_from(self, checks: Checks) -> list[int]:
        """The bunny takes the moves that score highest in this list. Here they all tie."""
        return [0] * len(self._moves)


class Flight(AnyMove):
    """A bunny that takes the moves which end farthest from the nearest check."""

    depends_on_checks = True

    def __init__(self, moves: Moves, neighbours: Moves) -> None:
        super().__init__(moves)
        self._neighbours = neighbours
        rounds_to_remember = max(2, _CACHED_HOLES // len(neighbours))
        self._distances = lru_cache(rounds_to_remember)(partial(distances, neighbours))
        choices_to_remember = max(2, _CACHED_HOLES // max(map(len, moves)))
        self._move_set = lru_cache(choices_to_remember)(self._derive_move_set)

    def _derive_move_set(self, state: int, checks: Checks) -> frozenset[int]:
        return frozenset(self.moves(state, checks))

    @cached_property
    def _forest(self) -> "_Forest | None":
        """The board as a forest, if it is one and no move goes further than to a neighbour."""
        forest = _Forest.of(self._neighbours)
        if forest is None:
            return None
        parent = forest.parent
        for hole, targets in enumerate(self._moves):
            for to in targets:
                is_one_step_at_most = to == hole or to == parent[hole] or parent[to] == hole
                if not is_one_step_at_most:
                    return None
        return forest

    def moves(self, state: int, checks: Checks) -> tuple[int, ...]:
        options = self._moves[state]
        if not checks or len(options) == 1:
            return options
        if self._forest and len(checks) == 1:
            return self._forest.farthest(state, options, checks[0])
        distance = self._distances(checks)
        farthest = distance_fled_to(options, distance)
        return tuple(to for to in options if distance[to] == farthest)

    def allows(self, state: int, to: int, checks: Checks) -> bool:
        if len(self._moves[state]) <= _FEW_MOVES:
            return to in self.moves(state, checks)
        if self._forest and len(checks) == 1:
            is_a_move = super().allows(state, to, checks)
            return is_a_move and to not in self._forest.no_farther(state, checks[0])
        return to in self._move_set(state, checks)

    def changed(self, before: Checks, after: Checks) -> Collection[int]:
        if before == after:
            return ()
        everywhere = range(len(self._moves))
        if self._forest and len(before) == len(after) == 1:
            # Off the path between the two checks, the way towards both is the same.
            path = self._forest.path(before[0], after[0])
            if path:
                return path
        return everywhere

    def distances_from(self, checks: Checks) -> list[int]:
        return self._distances(checks)


class _Forest:
    """On a board without cycles, directions to one check need no search of the whole board."""

    def __init__(self, size: int) -> None:
        self.parent = [_NO_HOLE] * size
        self.root = [_NO_HOLE] * size
        # `entry` numbers the holes as a depth-first search enters them. So the holes of a subtree
        # have consecutive numbers: `size[hole]` of them, from `entry[hole]` on.
        self.entry = [0] * size
        self.size = [1] * size
        # Each hole's children, in the order of their `entry`.
        self.children: dict[int, list[int]] = {}

    @classmethod
    def of(cls, neighbours: Moves) -> "_Forest | None":
        """The forest with these edges, or None if they make a cycle. Loops do not count."""
        forest = cls(len(neighbours))
        order: list[int] = []
        for root in range(len(neighbours)):
            is_in_an_earlier_tree = forest.root[root] != _NO_HOLE
            if is_in_an_earlier_tree:
                continue
            stack = [root]
            while stack:
                hole = stack.pop()
                forest.root[hole] = root
                forest.entry[hole] = len(order)
                order.append(hole)
                forest.children.setdefault(forest.parent[hole], []).append(hole)
                for child in neighbours[hole]:
                    if child not in (hole, forest.parent[hole]):
                        closes_a_cycle = forest.parent[child] != _NO_HOLE
                        if closes_a_cycle:
                            return None
                        forest.parent[child] = hole
                        stack.append(child)
        for hole in reversed(order):
            if forest.parent[hole] != _NO_HOLE:
                forest.size[forest.parent[hole]] += forest.size[hole]
        return forest

    def _is_above(self, top: int, hole: int) -> bool:
        """Whether `top` is the hole itself, or lies between the hole and its root."""
        return 0 <= self.entry[hole] - self.entry[top] < self.size[top]

    def no_farther(self, hole: int, check: int) -> tuple[int, ...]:
        """The only steps from this hole that do not lead away from the check."""
        if self.root[hole] != self.root[check]:
            return ()
        if hole == check:
            return (hole,)
        if not self._is_above(hole, check):
            return hole, self.parent[hole]
        # The check lies below the last child that was entered no later than the check.
        children = self.children[hole]
        after_the_check = bisect_right(children, self.entry[check], key=self.entry.__getitem__)
        return hole, children[after_the_check - 1]

    def farthest(self, hole: int, options: tuple[int, ...], check: int) -> tuple[int, ...]:
        """Of two or more options, those that end farthest from the check."""
        no_farther = self.no_farther(hole, check)
        leading_away = tuple([to for to in options if to not in no_farther])
        if leading_away:
            return leading_away
        # Only one step leads towards the check, so the other option is to stay put.
        return (hole,)

    def path(self, first: int, last: int) -> list[int]:
        """The holes on the path between two holes. It is empty if they are in different trees."""
        if self.root[first] != self.root[last]:
            return []
        holes = []
        # Climb from each end to the lowest hole that is above both.
        top = first
        while not self._is_above(top, last):
            holes.append(top)
            top = self.parent[top]
        hole = last
        while hole != top:
            holes.append(hole)
            hole = self.parent[hole]
        return [*holes, top]
