"""Orders of the holes that follow the board's shape, however its holes are numbered."""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from verifier.model.board import Moves
from verifier.model.budget import Budget
from verifier.search.space import gather, members
from verifier.search.turns import StepsTo


def breadth_first(neighbours: Moves, root: int) -> dict[int, int]:
    """Each hole's distance from the root, in the order of discovery.

    Other components follow. Their distances start at the number of holes, above any true one.
    """
    distance: dict[int, int] = {}
    for origin in (root, *range(len(neighbours))):
        if origin not in distance:
            distance[origin] = 0 if origin == root else len(neighbours)
            queue = [origin]
            for hole in queue:
                # On a dense board, every hole is found long before every move has been tried.
                if len(distance) == len(neighbours):
                    return distance
                for other in neighbours[hole]:
                    if other not in distance:
                        distance[other] = distance[hole] + 1
                        queue.append(other)
    return distance


def far_end(neighbours: Moves, origin: int = 0) -> int:
    """A hole on the rim of the origin's component: far from it, with few neighbours."""
    distance = breadth_first(neighbours, origin)
    component = [hole for hole, away in distance.items() if away < len(neighbours)]
    return max(component, key=lambda hole: (distance[hole], -len(neighbours[hole])))


class Peeling:
    """The holes from the outside in: the hole with fewest neighbours left is the next to go."""

    def __init__(self, neighbours: Moves) -> None:
        self.order: list[int] = []
        # For each hole, the largest k such that it lies in a sub-board where every hole has at
        # least k neighbours.
        self.core = [0] * len(neighbours)
        # For a hole that goes with at most one neighbour left, the size of the tree below it.
        self.branch = [1] * len(neighbours)
        # For each hole, how many of its neighbours are left. A loop does not count.
        left = [
            len(others) - 1 if hole in others else len(others)
            for hole, others in enumerate(neighbours)
        ]
        remaining: Sequence[int] = range(len(neighbours))
        is_taken = bytearray(len(neighbours))
        while remaining:
            core = min(left[hole] for hole in remaining)
            queue = [hole for hole in remaining if left[hole] <= core]
            for hole in queue:
                self.core[hole] = core
                is_taken[hole] = 1
                for other in neighbours[hole]:
                    if not is_taken[other]:
                        left[other] -= 1
                        if core <= 1:
                            self.branch[other] += self.branch[hole]
                        if left[other] == core:
                            queue.append(other)
            self.order += queue
            remaining = [hole for hole in remaining if not is_taken[hole]]

    @property
    def rank(self) -> list[int]:
        """Each hole's place in `order`."""
        return sorted(range(len(self.order)), key=self.order.__getitem__)


def depth_first(neighbours: Moves, root: int) -> list[int]:
    """An order that finishes each branch before it begins the next, which suits trees."""
    distance = breadth_first(neighbours, root)
    # A dictionary serves as a set that keeps its order.
    order: dict[int, None] = {}
    for origin in distance:
        stack = [origin]
        while stack:
            hole = stack.pop()
            if hole not in order:
                order[hole] = None
                stack += [other for other in neighbours[hole] if distance[other] > distance[hole]]
    return list(order)


def narrow_order(neighbours: Moves, moves: Sequence[int], sides: tuple[int, int]) -> list[int]:
    """An order in which few holes are the target of both an earlier and a later hole."""
    root = far_end(neighbours, far_end(neighbours))
    from_root = breadth_first(neighbours, root)
    rim = [hole for hole in from_root if len(neighbours[hole]) == len(neighbours[root])]
    # The nearest hole that looks like the root, such as the next corner of a grid.
    other_corner = rim[1] if len(rim) > 1 else root
    from_other = breadth_first(neighbours, other_corner)
    candidates = (
        list(from_root),
        depth_first(neighbours, root),
        sorted(from_root, key=lambda hole: (from_root[hole] + from_other[hole], from_root[hole])),
    )

    def cost(order: list[int]) -> int:
        """About how many tables `measure_spread` would make for this order.

        At each place in the order, it needs one for each subset of the targets that the holes up to
        that place share with the holes after it.
        """
        total = 0
        for side in sides:
            holes = in_order(order, side)
            earlier = 0
            for hole, later in zip(holes, targets_ahead(holes, moves), strict=True):
                earlier |= moves[hole]
                total += 1 << (earlier & later).bit_count()
        return total

    return min(candidates, key=cost)


class _Beginning(NamedTuple):
    """The first holes of an order. Of two such tuples, the lesser is the more promising."""

    shared_count: int
    cost: int
    # The targets that these holes share with the holes after them.
    shared: int
    holes: tuple[int, ...]


def searched_order(
    side: int, moves: Sequence[int], width: int, budget: Budget
) -> StepsTo[list[int]]:
    """As `narrow_order`, for one side of a board of any shape: a beam search of this width."""
    sources = [0] * len(moves)
    for hole in members(side):
        for target in members(moves[hole]):
            sources[target] |= 1 << hole
    entrances = [[(1 << to, sources[to]) for to in members(targets)] for targets in moves]
    # The best beginning for each mask of holes.
    kept = {0: _Beginning(0, 0, 0, ())}
    for _ in range(side.bit_count()):
        longer: dict[int, _Beginning] = {}
        for taken, (_, cost, shared, holes) in kept.items():
            near = gather(sources, shared) or side
            for hole in members(near & ~taken):
                budget.spend(6 + len(entrances[hole]) // 2)
                now_taken = taken | 1 << hole
                now_shared = shared | moves[hole]
                for target, its_sources in entrances[hole]:
                    if its_sources & now_taken == its_sources:
                        now_shared ^= target
                count = now_shared.bit_count()
                now_cost = cost + (1 << count)
                if now_taken not in longer or now_cost < longer[now_taken].cost:
                    longer[now_taken] = _Beginning(count, now_cost, now_shared, (*holes, hole))
        kept = {taken: longer[taken] for taken in nsmallest(width, longer, key=longer.__getitem__)}
        yield
    return list(kept[side].holes)


def in_order(order: list[int], side: int) -> list[int]:
    """The holes of this side, in the order given."""
    holes = set(members(side))
    return [hole for hole in order if hole in holes]


def targets_ahead(holes: list[int], moves: Sequence[int]) -> list[int]:
    """For each place in the list, the mask of where the holes after that place move to."""
    ahead = [0] * len(holes)
    for at in range(len(holes) - 1, 0, -1):
        ahead[at - 1] = ahead[at] | moves[holes[at]]
    return ahead
