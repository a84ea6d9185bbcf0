"""Compression: pushing the bunnies along chains of holes, where that never helps them.

Split the holes into chains, such as a square grid's diagonals or the pairs that a mirror swaps. If
the front of each chain spreads only to fronts of chains, and to no more of any chain than another
subset of its size does, then the hunter may as well keep every reachable set pushed to the front.
The *front* of a chain is its first so many holes, and a set is *pushed* if it has a front of every
chain. Far fewer sets have that shape. docs/internals/proof-format.md has the proof.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, pairwise
from operator import or_

from verifier.model.board import Moves
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.counting import Scale, least_spreads
from verifier.search.orders import breadth_first, far_end
from verifier.search.space import gather, mask, masks_of, members
from verifier.search.turns import finish

# This is the longest diagonal of any square grid that is compressed.
_LONGEST_CHAIN = 31
_MOST_CORNERS = 4
_WORK_FOR_MIRRORS = 2_000_000
# A split of the holes into chains. Only the chains of more than one hole are listed.
Partition = list[list[int]]


@dataclass(frozen=True)
class Compression:
    # All the holes, in an order that every chain follows.
    order: list[int]
    partitions: list[Partition]

    def widen(self, moves: Sequence[int]) -> list[int]:
        """The moves, with each hole also given those of the holes before it in its chains.

        A pushed set that has a hole has those earlier holes too, so it spreads no further for this.
        """
        before = [0] * len(moves)
        for partition in self.partitions:
            for chain in partition:
                for earlier, later in pairwise(chain):
                    before[later] |= 1 << earlier
        widened = list(moves)
        for hole in self.order:
            widened[hole] |= gather(widened, before[hole])
        return widened

    def strength(self) -> int:
        """How many pairs of holes the chains put in order. More pairs leave fewer pushed sets."""
        each_alone = [1 << hole for hole in range(len(self.order))]
        return sum(map(int.bit_count, self.widen(each_alone)))


def compressions(game: Game, budget: Budget) -> Iterator[Compression]:
    """Sound compressions of this board, found from its moves alone."""
    moves = masks_of(game.moves, budget)
    start = mask(game.start_indices)
    mirrors: list[Partition] = []
    with budget.attempt(_WORK_FOR_MIRRORS):
        # One by one, so that those found so far are kept if the attempt runs out of work.
        for mirror in _mirrors(game.board.neighbours, budget):
            mirrors.append(mirror)
    # Different orders often give the same chains.
    is_sound = cache(lambda chains: _is_sound(chains, moves, start, budget))
    for order, groupings in _candidates(game):
        place = {hole: at for at, hole in enumerate(order)}
        partitions: list[Partition] = []
        for groups in (*groupings, *mirrors):
            budget.spend(len(moves))
            chains = sorted(
                sorted(group, key=place.__getitem__) for group in groups if len(group) > 1
            )
            if chains and chains not in partitions and is_sound(tuple(map(tuple, chains))):
                partitions.append(chains)
        if partitions:
            yield Compression(order, partitions)


def _candidates(game: Game) -> Iterator[tuple[list[int], list[Partition]]]:
    """Orders that start from the middle or a corner, with groupings by distance from corners."""
    neighbours = game.board.neighbours
    holes = range(len(game.moves))
    # The first order starts from the middle of the board. It has no groupings, only the mirrors.
    end = far_end(neighbours)
    from_end = breadth_first(neighbours, end)
    from_other_end = breadth_first(neighbours, far_end(neighbours, end))
    middle = min(holes, key=lambda hole: max(from_end[hole], from_other_end[hole]))
    yield list(breadth_first(neighbours, middle)), []

    # The distances from two corners serve as coordinates x and y. On a grid, the holes that agree
    # in x, y, x + y or x - y lie on a diagonal, a row or a column.
    corners = sorted(holes, key=lambda hole: len(neighbours[hole]))[:_MOST_CORNERS]
    colours = game.colours or [0] * len(holes)
    x = breadth_first(neighbours, corners[0])
    for corner in corners[1:]:
        y = breadth_first(neighbours, corner)
        groupings = []
        for x_weight, y_weight in ((1, 0), (0, 1), (1, 1), (1, -1)):
            groups: dict[tuple[int, int], list[int]] = {}
            for hole in holes:
                line = x_weight * x[hole] + y_weight * y[hole]
                groups.setdefault((line, colours[hole]), []).append(hole)
            groupings.append(list(groups.values()))
        yield sorted(holes, key=lambda hole: (x[hole] + y[hole], x[hole])), groupings
        yield sorted(holes, key=lambda hole: (x[hole], y[hole])), groupings


def _is_sound(
    long_chains: Sequence[Sequence[int]], moves: Sequence[int], start: int, budget: Budget
) -> bool:
    """Whether pushing the bunnies to the fronts of these chains never helps them."""
    if max(map(len, long_chains)) > _LONGEST_CHAIN:
        return False
    budget.spend(5 * len(moves))
    in_chains = {hole for chain in long_chains for hole in chain}
    chains = [*long_chains, *([hole] for hole in range(len(moves)) if hole not in in_chains)]
    # For each chain, the masks of its first 0, 1, 2, ... holes. The last mask is the whole chain.
    all_fronts = [
        list(accumulate((1 << hole for hole in chain), or_, initial=0)) for chain in chains
    ]
    fronts_at = {
        hole: fronts for chain, fronts in zip(chains, all_fronts, strict=True) for hole in chain
    }
    # The start must be pushed already.
    if any((start & fronts[-1]) not in fronts for fronts in all_fronts):
        return False
    each_one = Scale([1] * len(moves))
    for chain in chains:
        spreads = list(accumulate((moves[hole] for hole in chain), or_, initial=0))
        # The chains that this one moves into: the mask of each, with its fronts.
        targets = {fronts_at[hole][-1]: fronts_at[hole] for hole in members(spreads[-1])}
        budget.spend(3 * len(targets) * len(spreads))
        for target, target_fronts in targets.items():
            # Each front must spread to a front of every such chain.
            if any((spread & target) not in target_fronts for spread in spreads):
                return False
            if not _fronts_reach_least([moves[hole] & target for hole in chain], each_one, budget):
                return False
    return True


def _fronts_reach_least(reaches: list[int], each_one: Scale, budget: Budget) -> bool:
    """Whether no choice among these masks has a smaller union than the first so many have."""
    by_fronts = [union.bit_count() for union in accumulate(reaches, or_, initial=0)]
    # The longest front is the only choice of its size. This settles most short chains.
    if min(map(int.bit_count, reaches)) >= by_fronts[-2]:
        return True
    return finish(least_spreads(each_one, list(range(len(reaches))), reaches, budget)) == by_fronts


def _mirrors(neighbours: Moves, budget: Budget) -> Iterator[Partition]:
    """Likely symmetries that swap two holes with a common neighbour, as lists of pairs."""
    kinds = _look_alikes(neighbours, budget)
    tried: set[tuple[int, int]] = set()
    move_count = sum(map(len, neighbours))
    for around in neighbours:
        budget.spend(len(around) ** 2 // 4)
        for pair in combinations(around, 2):
            if kinds[pair[0]] == kinds[pair[1]] and pair not in tried:
                budget.spend(6 * len(neighbours) + move_count)
                pairs = _mirror(neighbours, kinds, *pair)
                tried.add(pair)
                # Any other pair that this mirror swaps would only find the same mirror again.
                tried.update((min(swapped), max(swapped)) for swapped in pairs)
                if pairs:
                    yield pairs


def symmetry(neighbours: Moves, budget: Budget) -> float:
    """How many holes look alike, on average. It is about 4 on a grid, and 7 on a square one.

    This is a cheap guess at how much compression can do.
    """
    return len(neighbours) / len(set(_look_alikes(neighbours, budget)))


def _look_alikes(neighbours: Moves, budget: Budget) -> list[int]:
    """A number for each hole, its kind, such that holes which a symmetry swaps are of one kind.

    This is colour refinement: kinds are split by the kinds of their neighbours until none splits.
    """
    kinds = [0] * len(neighbours)
    while True:
        budget.spend(sum(map(len, neighbours)))
        names: dict[tuple[int, ...], int] = {}
        # A hole's view is its own kind, and the kinds of its neighbours.
        views = (
            (kinds[hole], *sorted(kinds[other] for other in around))
            for hole, around in enumerate(neighbours)
        )
        refined = [names.setdefault(view, len(names)) for view in views]
        if len(names) == max(kinds) + 1:
            return kinds
        kinds = refined


def _mirror(neighbours: Moves, kinds: list[int], left: int, right: int) -> Partition:
    """Pair each hole nearer to `left` with one nearer to `right`; no pairs if that fails."""
    to_left = breadth_first(neighbours, left)
    to_right = breadth_first(neighbours, right)
    # The holes of other components are at least this far away.
    too_far = len(neighbours)
    left_half = [hole for hole, away in to_left.items() if away < min(too_far, to_right[hole])]
    unpaired = {hole for hole, away in to_right.items() if away < min(too_far, to_left[hole])}
    # A hole in neither half is its own image.
    image = {hole: hole for hole in set(to_left).difference(left_half, unpaired)}
    for hole in left_half:
        # The hole's twin must be next to the image of each neighbour that has an image so far.
        required = [set(neighbours[image[other]]) for other in neighbours[hole] if other in image]
        twins = [
            twin
            for twin in unpaired.intersection(*required)
            if kinds[twin] == kinds[hole] and to_right[twin] == to_left[hole]
        ]
        if not twins:
            return []
        image[hole] = min(twins)
        unpaired.remove(image[hole])
    return [[hole, image[hole]] for hole in left_half]
