"""A first sequence in close to linear time: keep clear whichever hole is cheapest to guard."""

from heapq import heapify, heappop, heappush

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game

# A sweep gains ground at least every other round, and may pause to turn.
_MOST_IDLE_ROUNDS = 8
# The work is limited, since a hub that is checked in every round would make it grow quadratically.
_LEAST_ALLOWANCE = 500_000
_ALLOWANCE_PER_HOLE = 400


class _Parity:
    """The bunny's holes in odd rounds, or in even ones. Each changes little from turn to turn."""

    def __init__(self, game: Game, checks: int, holes: set[int], budget: Budget) -> None:
        self._moves = game.moves
        self._checks = checks
        self._budget = budget
        budget.spend(game.rules.move_count // 4)
        self.holes = holes
        # For each hole, the size of its guard: its sources among `holes`.
        self.guard_size = [len(holes.intersection(sources)) for sources in game.sources]
        # The holes whose guard has changed since the other parity was last brought up to date.
        self.touched: set[int] = set()
        # It counts the changes, so that the heap can tell which entry is the latest.
        self._clock = 0
        # A heap of holes to guard. An entry whose size is out of date is dropped when it comes up.
        self._cheapest = [
            self._entry(hole) for hole, size in enumerate(self.guard_size) if 0 < size <= checks
        ]
        heapify(self._cheapest)

    def _entry(self, hole: int) -> tuple[int, int, int, int]:
        # Of equally cheap holes: the one with most moves, then the latest, to carry a sweep on.
        return self.guard_size[hole], -len(self._moves[hole]), -self._clock, hole

    def toggle(self, hole: int) -> None:
        """Take the hole out if it is among `holes`, or else put it in."""
        change = -1 if hole in self.holes else 1
        self.holes ^= {hole}
        self._clock += 1
        self._budget.spend(2 * len(self._moves[hole]))
        for target in self._moves[hole]:
            self.guard_size[target] += change
            self.touched.add(target)
            if 0 < self.guard_size[target] <= self._checks:
                heappush(self._cheapest, self._entry(target))

    def cheapest(self, most: int) -> int | None:
        """The hole with the smallest guard, if that guard takes at most `most` checks."""
        while self._cheapest:
            size, _, _, hole = self._cheapest[0]
            if size == self.guard_size[hole]:
                return hole if size <= most else None
            heappop(self._cheapest)
        return None


def greedy_sequence(game: Game, checks: int, budget: Budget) -> list[Checks] | None:
    """A sequence that wins. None if it stops gaining ground, or takes far more than linear time."""
    with budget.attempt(_LEAST_ALLOWANCE + _ALLOWANCE_PER_HOLE * len(game.moves)):
        return _play(game, checks, budget)
    return None


def _play(game: Game, checks: int, budget: Budget) -> list[Checks] | None:
    start = set(game.start_indices)
    now = _Parity(game, checks, start, budget)
    following = _Parity(game, checks, {to for hole in start for to in game.moves[hole]}, budget)
    # Later, only changes are passed on. The start is not the image of an earlier set.
    following.touched.update(range(len(game.moves)))
    rounds: list[Checks] = []
    # The fewest holes seen so far in each parity. Rounds are idle while they set no such record.
    fewest_now = fewest_following = len(game.moves) + 1
    idle = 0
    while now.holes and idle <= _MOST_IDLE_ROUNDS:
        chosen: list[int] = []
        while True:
            hole = now.cheapest(checks - len(chosen))
            if hole is None:
                break
            for source in game.sources[hole]:
                if source in now.holes:
                    now.toggle(source)
                    chosen.append(source)
        budget.spend(20 + 2 * len(now.touched))
        # The last round's checks were taken out of `following`, and the bunny may be back in them.
        last_round = rounds[-1] if rounds else ()
        for hole in now.touched.union(last_round):
            if (now.guard_size[hole] > 0) != (hole in following.holes):
                following.toggle(hole)
        now.touched.clear()
        rounds.append(tuple(sorted(chosen)))
        if len(following.holes) < fewest_following:
            fewest_following = len(following.holes)
            idle = 0
        else:
            idle += 1
        fewest_now, fewest_following = fewest_following, fewest_now
        now, following = following, now
    return None if now.holes else rounds
