"""Win by checking only near what is already clear. If this fails, that proves nothing.

The search is best first: it expands the set whose clear holes have the greatest *weight*, which is
their number of moves. Unlike a sweep, it may give up ground that it has cleared.

An exact search drowns in sets that differ only by a few scattered clear holes, which are lost again
at once. Two limits keep those sets out: checks stay near clear holes, and the clear holes form only
a few *regions*. Two clear holes are in one region if they have a move to the same hole.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush, nlargest
from itertools import count
from typing import NamedTuple

from verifier.search.antichain import Antichain
from verifier.search.counting import Scale
from verifier.search.hunters.plans import Plan
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.space import Space, Spread, as_rounds, mask, members
from verifier.search.turns import Steps, StepsTo, Task, in_turns

_WORK_PER_STEP = 2000
# A search with many choices takes long steps, so it waits until the others have had some turns.
_DELAY_PER_CHOICE = 2000

# What some checks gain: the weight of the holes that they keep clear, and the mask of those holes.
_Gain = tuple[int, int]
_NO_GAIN: _Gain = (0, 0)


class Reach(NamedTuple):
    """How freely the search may roam."""

    # Checks are at most twice this many moves from a clear hole.
    distance: int
    # The clear holes may form so many more regions than there are checks.
    spare_regions: int
    # For each number of checks, how many of the most gainful rounds are tried.
    choices: int


# Each reach, with its share of the work. Narrow ones win most often, and run out of sets soonest.
_REACHES = {
    Reach(2, 1, 4): 6,
    Reach(1, 6, 4): 3,
    Reach(2, 2, 6): 1,
    Reach(2, 1, 30): 1,
    Reach(1, 6, 30): 1,
    Reach(3, 1, 12): 0.5,
    Reach(3, 2, 400): 0.1,
}


def plan_nearby(piece: SubBoard, checks: int) -> StepsTo[Plan | None]:
    """Search with each reach, in turns, until one wins or all have run out of sets."""
    board = _Board(piece, Space(piece.game, checks, piece.budget))
    searches = [_Search(board, reach) for reach in _REACHES]
    tasks = [
        Task(search.run, share=share, delay=_DELAY_PER_CHOICE * reach.choices)
        for search, (reach, share) in zip(searches, _REACHES.items(), strict=True)
    ]
    for _ in in_turns(tasks, piece.budget):
        for search in searches:
            if search.plan is not None:
                return search.plan
        yield
    return None


class _Board:
    """What the searches of one piece share."""

    def __init__(self, piece: SubBoard, space: Space) -> None:
        self.space = space
        self.classes = list(map(mask, piece.classes))
        # Where a set of holes moves to, and where it can be reached from.
        self.forwards = Spread(space.moves, space.budget)
        self.backwards = Spread(space.sources, space.budget)
        self.weigh = Scale([len(targets) for targets in piece.game.moves])


class _Node(NamedTuple):
    """A set that has been expanded."""

    # The class in which the set lies.
    own_class: int
    # Where each region of clear holes moves to.
    spreads: list[int]
    # The checks that led here from the parent.
    checks: int
    parent: "_Node | None"


class _Search:
    def __init__(self, board: _Board, reach: Reach) -> None:
        self._board = board
        self._reach = reach
        self._space = board.space
        # For each class, the sets that have been expanded.
        self._seen: dict[int, Antichain] = defaultdict(
            lambda: Antichain(board.space.width, board.space.budget)
        )
        # Each entry: the weight that is clear, negated; a tie-breaker; the set; its class; the
        # checks that led to it; and the node that it came from.
        self._heap: list[tuple[int, int, int, int, int, _Node | None]] = []
        # The tie-breaker counts down, so that of equally good sets the latest goes first.
        self._latest_first = count(0, -1)
        self.plan: Plan | None = None

    def run(self) -> Steps:
        """Search until there is a `plan`, or no set is left to try."""
        budget = self._space.budget
        step_began = budget.work
        for number, holes in enumerate(self._board.classes):
            heappush(self._heap, (0, next(self._latest_first), holes, number, 0, None))
        while self._heap:
            _, _, holes, own_class, checks, parent = heappop(self._heap)
            budget.spend(6)
            if self._seen[own_class].covers(holes):
                continue
            clear = self._board.classes[own_class] ^ holes
            spreads = self._regions(clear, parent)
            if len(spreads) > self._space.checks + self._reach.spare_regions:
                continue
            self._seen[own_class].add(holes)
            node = _Node(own_class, spreads, checks, parent)
            if holes.bit_count() <= self._space.checks:
                # One more round can check all that is left.
                self.plan = _plan(node, holes)
                return
            self._expand(holes, node)
            if budget.work - step_began > _WORK_PER_STEP:
                yield
                step_began = budget.work

    def _regions(self, clear: int, parent: _Node | None) -> list[int]:
        """Where each region moves to. Regions merge when they touch, and are never split."""
        # What is clear now is what the parent's regions have spread to, and single further holes.
        parts = []
        for spread in parent.spreads if parent else ():
            parts.append(clear & spread)
            clear &= ~spread
        parts += [1 << hole for hole in members(clear)]
        spreads: list[int] = []
        for part in filter(None, parts):
            spread = self._board.forwards(part)
            apart = [other for other in spreads if not other & spread]
            for other in spreads:
                if other & spread:
                    spread |= other
            spreads = [*apart, spread]
        return spreads

    def _expand(self, holes: int, node: _Node) -> None:
        """Put the most promising successors of the set on the heap."""
        board = self._board
        onward = board.forwards(holes)
        following = (node.own_class + 1) % len(board.classes)
        weight = board.weigh(board.classes[following] ^ onward)
        # The frontier is the holes that both a clear hole and a bunny lead to. The spreads of
        # regions are disjoint, so their sum is their union.
        frontier = sum(node.spreads) & onward
        guards = self._guards(holes, frontier)
        rounds = self._rounds(guards) if frontier else self._openings(guards)
        for checks, (gain, cleared) in rounds:
            self._space.budget.spend(5)
            successor = onward ^ cleared
            tie_breaker = next(self._latest_first)
            heappush(self._heap, (-weight - gain, tie_breaker, successor, following, checks, node))

    def _guards(self, holes: int, frontier: int) -> dict[int, _Gain]:
        """The guards within reach of the frontier, each with its gain."""
        board = self._board
        # The holes of the set that may be checked.
        allowed = holes
        if frontier:
            allowed = board.backwards(frontier) & holes
            for _ in range(self._reach.distance - 1):
                allowed = board.backwards(board.forwards(allowed)) & holes
        targets = board.forwards(allowed)
        too_far = holes ^ allowed
        self._space.budget.spend(20 + 3 * targets.bit_count())
        guards: dict[int, _Gain] = {}
        for target in members(targets):
            guard = self._space.sources[target] & holes
            if guard.bit_count() <= self._space.checks and not guard & too_far:
                gain, cleared = guards.get(guard, _NO_GAIN)
                guards[guard] = gain + board.weigh.weights[target], cleared | (1 << target)
        return guards

    def _openings(self, guards: dict[int, _Gain]) -> Iterator[tuple[int, _Gain]]:
        """The rounds to try while there is no frontier: any one guard, wherever it is."""
        by_hole = _by_rarest_hole(guards)
        for guard in guards:
            yield guard, self._with_guard(0, _NO_GAIN, guard, guards, by_hole)

    def _rounds(self, guards: dict[int, _Gain]) -> Iterator[tuple[int, _Gain]]:
        """The rounds to try: unions of guards, built up from the most gainful of each size."""
        most = self._space.checks
        by_hole = _by_rarest_hole(guards)
        # For each number of checks, the unions of that size that have been found, with their gains.
        by_size: list[dict[int, _Gain]] = [{0: _NO_GAIN}, *({} for _ in range(most))]
        for size, found in enumerate(by_size):
            for checks in nlargest(self._reach.choices, found, key=found.__getitem__):
                yield checks, found[checks]
                if size == most:
                    continue
                self._space.budget.spend(len(guards))
                for guard in guards:
                    both = checks | guard
                    new_size = both.bit_count()
                    if size < new_size <= most and both not in by_size[new_size]:
                        outcome = self._with_guard(checks, found[checks], guard, guards, by_hole)
                        by_size[new_size][both] = outcome

    def _with_guard(
        self,
        checks: int,
        outcome: _Gain,
        guard: int,
        guards: dict[int, _Gain],
        by_hole: dict[int, list[int]],
    ) -> _Gain:
        """The gain once this guard is checked as well. `outcome` is the gain of `checks` alone.

        Together, the checks may complete further guards, whose gains count too.
        """
        gain, cleared = outcome
        both = checks | guard
        work = 4
        for hole in members(both):
            work += 1 + len(by_hole[hole])
            for other in by_hole[hole]:
                if other | both != both:
                    # Some hole of the other guard is not checked.
                    continue
                other_gain, other_cleared = guards[other]
                if not other_cleared & cleared:
                    gain += other_gain
                    cleared |= other_cleared
        self._space.budget.spend(work)
        return gain, cleared


def _by_rarest_hole(guards: dict[int, _Gain]) -> dict[int, list[int]]:
    """An index of the guards, which lists each under the hole that is in the fewest guards.

    A hub is in every guard, so a list under the hub would be as long as all the guards together.
    """
    holes_of = {guard: list(members(guard)) for guard in guards}
    uses = Counter(hole for holes in holes_of.values() for hole in holes)
    listed = defaultdict(list)
    for guard, holes in holes_of.items():
        listed[min(holes, key=uses.__getitem__)].append(guard)
    return listed


def _plan(last: _Node, last_checks: int) -> Plan:
    rounds = [last_checks]
    node = last
    while node.parent is not None:
        rounds.append(node.checks)
        node = node.parent
    return Plan(as_rounds(rounds[::-1]), node.own_class)
