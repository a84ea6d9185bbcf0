"""Orders of a piece's holes that a sweep can follow with few checks."""

from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from verifier.model.board import Moves
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.hunters.tree_order import tree_order
from verifier.search.orders import breadth_first, far_end

_RANDOM_ORDERS = 300


def first_orders(piece: SubBoard) -> Iterator[list[int]]:
    """A few orders that each take about linear time. For a tree, the second is `tree_order`."""
    rules = piece.game.rules
    piece.budget.spend(10 * len(piece) + rules.move_count)
    neighbours = rules.neighbours
    root = far_end(neighbours)
    if is_tree(piece):
        yield _large_branches_first(neighbours, root)
        yield tree_order(neighbours, piece.budget)
        return
    yield list(breadth_first(neighbours, root))
    # The far end may be a hub, which is a poor place to begin. So begin at a hole with the fewest
    # neighbours, and at the far end only if it is such a hole.
    fewest = min(range(len(piece)), key=lambda hole: (len(neighbours[hole]), hole != root))
    yield _cheapest_first(piece, fewest, None)


def further_orders(piece: SubBoard) -> Iterator[list[int]]:
    """Greedy orders from other holes, with ties broken at random but alike in every run."""
    chance = Random(0)
    for _ in range(min(_RANDOM_ORDERS, 2 * len(piece))):
        order = _cheapest_first(piece, chance.randrange(len(piece)), chance)
        yield order
        # An order tends to end in a far corner of the board, which is a good place to begin.
        yield _cheapest_first(piece, order[-1], chance)


def is_tree(piece: SubBoard) -> bool:
    """Whether the piece is a two-way tree, loops aside."""
    rules = piece.game.rules
    # A tree has fewer than three moves for each hole, even if every hole has a loop.
    if not rules.moves_are_symmetric or rules.move_count > 3 * len(piece):
        return False
    loops = sum(hole in targets for hole, targets in enumerate(rules.moves))
    return rules.move_count - loops == 2 * (len(piece) - 1)


def _large_branches_first(neighbours: Moves, root: int) -> list[int]:
    """Each hole after its branches. From a far end, this takes one check wherever one suffices."""
    distance = breadth_first(neighbours, root)
    size = [1] * len(neighbours)
    branches: list[list[int]] = [[] for _ in neighbours]
    for hole in reversed(distance):
        for other in neighbours[hole]:
            if distance[other] < distance[hole]:
                size[other] += size[hole]
                branches[other].append(hole)
    backwards = []
    stack = [root]
    while stack:
        hole = stack.pop()
        backwards.append(hole)
        stack += sorted(branches[hole], key=size.__getitem__, reverse=True)
    return backwards[::-1]


def _cheapest_first(piece: SubBoard, root: int, chance: Random | None) -> list[int]:
    """An order that always takes next the hole that adds least to the holes that must be held.

    `sweep.py` says what held and safe holes are.
    """
    moves, sources = piece.game.moves, piece.game.sources
    # What clearing a hole adds: its unsafe sources, less one if it is held itself.
    growth = list(map(len, sources))
    is_safe, is_clear = bytearray(len(piece)), bytearray(len(piece))
    order: list[int] = []
    heap: list[tuple[int, float, int]] = [(0, 0, root)]
    while heap:
        hole = heappop(heap)[-1]
        if is_clear[hole]:
            continue
        is_clear[hole] = 1
        order.append(hole)
        changed = set()
        for other in (hole, *sources[hole]):
            if not is_safe[other]:
                is_safe[other] = 1
                piece.budget.spend(10 + len(moves[other]))
                for affected in (other, *moves[other]):
                    growth[affected] -= 1
                    changed.add(affected)
        for other in changed:
            if not is_clear[other]:
                tie = len(order) if chance is None else chance.random()
                heappush(heap, (growth[other], tie, other))
        piece.budget.spend(3 * len(changed) + len(sources[hole]) // 4)
    return order
