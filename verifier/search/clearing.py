"""What it costs to clear any set, read off one search that runs backwards in time.

A sequence clears a set S exactly if, played backwards against a bunny that may be anywhere and
makes every move backwards, it leaves no bunny in S. So if that reversed game can reach a set T at
some cost, and T meets S in j holes, then S can be cleared for that cost and one round of j checks.
The cheapest way to clear S is always of this form.

That also makes proofs small. A set in a proof can shed every hole that it does not need in order
to stay costly, and a few thousand sets of six holes then do the work of fifty thousand large ones.

Here a *selection* is an integer with bit i set for the i-th set that the reversed game reached. One
operation on selections asks a question of all those sets at once.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from verifier.search.antichain import Antichain
from verifier.search.space import Space, gather, members, smallest_first
from verifier.search.turns import StepsTo


class Clearing:
    """Costs of sets, and proofs of those costs.

    `reached` has the minimal sets of the reversed game as pairs (set, cost), cheapest first. It
    must be complete for every cost below `highest_cost`. A round of j checks costs `prices[j]`.

    `classes` are masks of holes such that every move leads from one class to the next, as the two
    sides of a board are. Every set that is asked about must lie within one class.
    """

    def __init__(
        self,
        space: Space,
        classes: Sequence[int],
        reached: Sequence[tuple[int, int]],
        prices: Sequence[int],
        highest_cost: int,
    ) -> None:
        self._space = space
        self._classes = classes
        self._prices = prices
        self._highest_cost = highest_cost
        self._costs = [cost for _, cost in reached]
        space.budget.spend(10 * len(reached))
        # For each hole, the selection of the sets that have it.
        self._having = _selections_by_hole([holes for holes, _ in reached], space.width)
        # For each class, the selection of the sets that lie in it.
        self._in_class = [gather(self._having, holes) for holes in classes]
        self._work_per_selection = 1 + len(reached) // 8192

    def _class_of(self, holes: int) -> int:
        return next(number for number, whole in enumerate(self._classes) if whole & holes)

    def cost(self, holes: int) -> int:
        """A lower bound on the cost of clearing the set.

        It is exact for a set that a round has left, unless the cost is above `highest_cost`.
        """
        if not holes:
            return 0
        own_class = self._class_of(holes)
        class_before = (own_class - 1) % len(self._classes)
        # A hole with a move to a clear hole held no bunny just before the bunnies last moved.
        clear_now = self._classes[own_class] & ~holes
        clear_before = gather(self._space.sources, clear_now)
        may_have_held = self._classes[class_before] & ~clear_before
        self._space.budget.spend(self._space.width + holes.bit_count() * self._work_per_selection)
        # A reached set that has none of those holes stands for a sequence that clears them.
        clearing_them = self._in_class[class_before] & ~gather(self._having, may_have_held)
        if not clearing_them:
            return self._highest_cost
        # The sets are listed cheapest first, so the lowest bit is the cheapest.
        cheapest = next(members(clearing_them))
        return self._costs[cheapest]

    def shrunk(self, holes: int, cost: int, shedding_rank: Sequence[int]) -> int:
        """A minimal subset that still costs so much. Holes of low rank are shed first."""
        # The subset would be too cheap if some reached set met it in only j holes, and that set's
        # cost and the price of j checks added up to less than `cost`. So for each j, here are the
        # reached sets that the subset must meet in more than j holes.
        in_class = self._in_class[self._class_of(holes)]
        to_meet = [in_class & self._cheaper_than(cost - price) for price in self._prices]
        order = sorted(members(holes), key=shedding_rank.__getitem__)
        self._space.budget.spend(len(order) * len(to_meet) ** 2 * 2 * self._work_per_selection)

        # For each hole of the order, what the holes after it meet.
        met_by_later = [[0] * len(to_meet)]
        for hole in reversed(order[1:]):
            met_by_later.append(_with_one_more_hole(met_by_later[-1], self._having[hole]))
        met_by_later.reverse()

        # A hole is shed if those kept so far and those still to come are enough without it.
        kept = 0
        met_by_kept = [0] * len(to_meet)
        for hole, later in zip(order, met_by_later, strict=True):
            if not _together_meet(met_by_kept, later, to_meet):
                kept |= 1 << hole
                met_by_kept = _with_one_more_hole(met_by_kept, self._having[hole])
        return kept

    def _cheaper_than(self, cost: int) -> int:
        """The selection of the sets that were reached for less than this cost."""
        count = bisect_left(self._costs, cost)
        return (1 << count) - 1

    def proof(
        self, claims: Mapping[int, int], shedding_rank: Sequence[int]
    ) -> StepsTo[list[tuple[int, int]]]:
        """Pairs (set, cost) which show that each set in `claims` costs as much as is claimed.

        Each claimed set contains a listed set of at least its cost. Whatever a round leaves from a
        listed set contains another listed set, whose cost is lower by at most the round's price.
        """
        space = self._space
        # Of rounds with the same price, only those with the most checks matter.
        checks_at_price = {price: checks for checks, price in enumerate(self._prices)}
        # For each cost, the sets that have yet to be shown to cost so much.
        waiting: dict[int, set[int]] = defaultdict(set)
        for holes, cost in claims.items():
            waiting[cost].add(holes)
        listed = []
        listed_sets = Antichain(space.width, space.budget)
        # High costs go first, so any listed set that covers a waiting one is costly enough for it.
        for cost in range(max(waiting, default=0), 0, -1):
            # A round that is free of charge adds further sets of the same cost.
            while waiting[cost]:
                for holes in smallest_first(waiting.pop(cost)):
                    if listed_sets.covers(holes):
                        continue
                    small = self.shrunk(holes, cost, shedding_rank)
                    listed_sets.add(small)
                    listed.append((small, cost))
                    for price, checks in checks_at_price.items():
                        waiting[cost - price].update(space.outcomes(small)[checks])
                    yield
        return listed


def _selections_by_hole(sets: Sequence[int], width: int) -> list[int]:
    """For each hole, an integer with bit i set if set i has the hole."""
    # This transposes a table of bits. Slicing one string of digits is far quicker than a loop.
    digits = "".join([format(holes, f"0{width}b") for holes in reversed(sets)])
    columns = (digits[width - 1 - hole :: width] for hole in range(width))
    return [int(column or "0", 2) for column in columns]


def _with_one_more_hole(met: list[int], having_the_hole: int) -> list[int]:
    """Update `met` for a group of holes that grows by one hole.

    `met[j]` is the selection of the sets that the group meets in more than j holes.
    """
    every_set = -1
    met_one_fewer = [every_set, *met]
    return [
        already | (one_fewer & having_the_hole)
        for already, one_fewer in zip(met, met_one_fewer, strict=False)
    ]


def _together_meet(first: list[int], second: list[int], to_meet: list[int]) -> bool:
    """Whether two groups of holes together meet each set of `to_meet[j]` in more than j holes.

    `first` and `second` say what each group meets, as `met` does in `_with_one_more_hole`.
    """
    for more_than, sets in enumerate(to_meet):
        met = first[more_than] | second[more_than]
        for by_first in range(more_than):
            met |= first[by_first] & second[more_than - 1 - by_first]
        if met & sets != sets:
            return False
    return True
