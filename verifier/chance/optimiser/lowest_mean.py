"""The lowest mean on one game: a bound from below, and plans with and without a deadline."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain as joined, count, islice
from math import ceil, inf
from random import Random

import numpy as np

from strategies.limits import require_within
from strategies.sequence import Computed
from verifier.chance.chain import Chain
from verifier.chance.optimiser.beam import Choices, beam_search
from verifier.chance.optimiser.closing import close_up
from verifier.chance.optimiser.descent import RUIN, Descent, Plan
from verifier.chance.optimiser.lower_bounds import BeliefSearch, crowding_bound
from verifier.chance.optimiser.starts_and_shakes import StartsAndShakes, fitted
from verifier.chance.optimiser.tournament import Tournament
from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.looping import Rounds

# The largest boards that are taken. `require_optimisable` says how their work is counted.
_MOST_HOLES = 5_000
_MOST_WORK = 20_000_000
_MOST_FLIGHT_WORK = 2_000_000
# Rounds times holes, in each table of a plan.
_MOST_CELLS = 8_500_000
# On boards of up to this size, a search over beliefs raises the lower bound. It ends when the gap
# between its bounds is closed, or after `_SEARCH_WORK`.
_SEARCHED_HOLES = 12
_SEARCH_WORK = 700_000_000
_CLOSED_GAP = 1e-9
# Up to this size, that search goes on past `_SEARCH_WORK` until the gap is at least narrow.
_TIGHT_HOLES = 6
_NARROW_GAP = 5e-4
# Among the starts of a tournament, each beam search is followed by so many strides.
_STRIDES_FOR_A_BEAM = 11
# Successive beam searches trust the best plan so far by these shares, in turn. After each turn
# through the shares the beam grows by its first width, up to the widest.
_TRUSTS = (0.0, 0.5, 0.9, 0.25)
_BEAM_WIDTH = 150
_WIDEST_BEAM = 6 * _BEAM_WIDTH
# The frontier's deadlines, as multiples of the shortest guarantee.
_DEADLINES = (1, 1.125, 1.25, 1.5, 1.75, 2, 2.5, 3, 4)
# Moves followed. An ordinary machine is faster than this, so the count ends a search before the
# clock does, and a seed always gives the same result.
_WORK_A_SECOND = 450_000_000


def budget_for(seconds: float) -> Budget:
    return Budget(seconds, most_work=seconds * _WORK_A_SECOND)


def frontier_deadlines(shortest_guarantee: int) -> list[int]:
    return sorted({ceil(shortest_guarantee * factor) for factor in _DEADLINES})


def is_lower(mean: float, other: float) -> bool:
    """Whether `mean` is below `other` by more than rounding."""
    return mean < other * (1 - 1e-12)


def require_optimisable(game: Game, checks: int) -> None:
    rules = game.rules
    game.require_taken_by("optimize")
    holes = len(game.moves)
    moves = rules.move_count
    subject = "for optimize, the board"
    require_within(holes, _MOST_HOLES, subject, "holes")
    work = holes * max(moves, 4 * holes) // checks
    require_within(work, _MOST_WORK, subject, "holes × moves ÷ checks (at least 4 moves a hole)")
    if not rules.moves_ignore_checks:
        work = holes * (moves + checks * holes)
        unit = "holes × (moves + checks × holes)"
        require_within(work, _MOST_FLIGHT_WORK, "for optimize with flee, the board", unit)


class Optimiser:
    """Each search ends when its budget is spent or the user interrupts, and keeps its best."""

    def __init__(
        self,
        chain: Chain,
        seed: int,
        budget: Budget,
        progress: Callable[[str], None],
    ) -> None:
        self._chain = chain
        self._progress = progress
        self._budget = budget
        self._checks = min(chain.game.checks or 1, chain.size)
        self._choices = Choices.of(chain, self._checks)
        self._small = chain.size <= _SEARCHED_HOLES
        # A mean may be this share too high, for the sake of a shorter sequence.
        self._tolerance = 1e-9 if self._small else 1e-6
        self._descent = Descent(chain, self._checks, budget)
        self._random = Random(seed)
        self._starts_and_shakes = StartsAndShakes(
            self._descent, chain.rules.neighbours, self._random
        )
        # `_free` is the best plan so far that has no deadline, and `_mean` is its mean.
        greedy, self._mean = self._greedy()
        self._free = self._descent.plan(greedy)
        self.lower_bound = crowding_bound(chain, self._checks)

    def search_freely(self, budget: Budget, tournaments: int | None) -> None:
        """Look for the lowest mean with no deadline, and raise the lower bound."""
        if self._budget.interrupted:
            return
        with self._budget.interruptible():
            if self._choices and self._small:
                self._search_beliefs(BeliefSearch(self._chain.start, self._choices), budget)
            accepted_gap = _NARROW_GAP if self._chain.size <= _TIGHT_HOLES else _CLOSED_GAP
            if self._mean > self.lower_bound + accepted_gap:
                self._improve_freely(budget, tournaments)

    def free_rounds(self) -> Rounds:
        """The best plan with no deadline, as a sequence that ends or repeats and never misses."""
        rounds = self._descent.rounds(self._free)
        return close_up(self._chain, rounds, self._checks, self._tolerance)

    def within(
        self,
        deadline: int,
        closing: Sequence[Checks],
        best: Sequence[Checks],
        budget: Budget,
        tournaments: int | None,
    ) -> Sequence[Checks]:
        """Rounds that win by the deadline, as `closing` and `best` do, and no worse than `best`."""
        descent = self._descent
        tournament = None
        length = max(len(best), min(deadline, len(self._free) + len(closing)))
        if length * descent.size > 2 * _MOST_CELLS or self._budget.interrupted:
            return best
        with self._budget.interruptible():
            idle_rounds: list[Checks] = [()] * (length - len(best))
            plan = descent.plan([*best, *idle_rounds])
            tournament = self._tournament(plan, RUIN, f"within {deadline:,} rounds: ")
            starts = self._starts_and_shakes.closings(descent.plan(closing), self._free, length)
            tournament.run(joined([plan.copy()], starts), budget, self._floor, tournaments)
        return descent.rounds(tournament.best_plan) if tournament else best

    @property
    def _floor(self) -> float:
        """A mean so near the lower bound that the search may stop there."""
        return self.lower_bound * (1 + self._tolerance)

    def _greedy(self) -> tuple[list[Checks], float]:
        """Checking the likeliest holes is a first answer, and shows how many rounds matter."""
        chain = self._chain
        negligible = 1e-10 if self._small else 1e-5
        rounds: list[Checks] = []
        mean = 0.0
        chances = chain.start
        for checks in chain.believed_rounds(Computed("argmax")):
            if chances.sum() <= negligible or len(rounds) * chain.size >= _MOST_CELLS:
                break
            mean += float(chances.sum())
            rounds.append(checks)
            chances = chain.after(chances, checks)
        # A better plan may need more rounds than one that happens to end early.
        if not chances.any():
            rounds *= 2
        # A bunny that outlasts the rounds is taken to need as long as a fresh one.
        return rounds, mean / (1 - float(chances.sum()))

    def _search_beliefs(self, search: BeliefSearch, budget: Budget) -> None:
        tight = self._chain.size <= _TIGHT_HOLES
        if not tight:
            budget = budget.part(0.5)
        gap_worth_more_work = _NARROW_GAP if tight else inf
        try:
            while True:
                gap = search.upper - search.lower
                if gap <= _CLOSED_GAP or budget.is_spent():
                    break
                if search.work > _SEARCH_WORK and gap <= gap_worth_more_work:
                    break
                before = search.work
                search.narrow()
                budget.count(search.work - before)
                self._progress(f"mean {search.upper:.6f}, lower bound {search.lower:.6f}")
        finally:
            self.lower_bound = max(self.lower_bound, search.lower)
            if search.upper < self._mean:
                rounds = search.best_rounds(max(len(self._free), 30 * round(search.upper)))
                self._free = self._descent.plan(rounds)
                self._mean = search.upper

    def _improve_freely(self, budget: Budget, tournaments: int | None) -> None:
        # A bunny that outlasts the plan is taken to need as long as a fresh one.
        tournament = self._tournament(self._free, self._mean, "")
        try:
            tournament.run(self._free_starts(tournament, budget), budget, self._floor, tournaments)
        finally:
            self._free = tournament.best_plan
            self._mean = tournament.best_mean

    def _free_starts(self, tournament: Tournament, budget: Budget) -> Iterator[Plan]:
        """An endless supply of starts: strides, the best plan so far, and what beams find."""
        strides = self._starts_and_shakes.strides(len(self._free))
        yield next(strides)
        yield self._free.copy()
        for attempt in count():
            if self._choices:
                yield self._beam_start(self._choices, tournament, attempt, budget)
            yield from islice(strides, _STRIDES_FOR_A_BEAM)

    def _beam_start(
        self, choices: Choices, tournament: Tournament, attempt: int, budget: Budget
    ) -> Plan:
        """A plan from a beam search that the means of the tournament's best plan partly guide."""
        descent = self._descent
        length = len(self._free)
        mean = tournament.best_mean
        values = descent.values(tournament.best_plan, np.full(descent.size, mean))
        first_half = values[: (length + 1) // 2]
        widenings, turn = divmod(attempt, len(_TRUSTS))
        trust = _TRUSTS[turn]
        width = min(_WIDEST_BEAM, _BEAM_WIDTH * (1 + widenings))
        if trust > 0:
            guesses = trust * first_half + (1 - trust) * mean
        else:
            guesses = np.full((1, descent.size), mean)
        rounds = beam_search(choices, descent.start, guesses, length, width, budget)
        return fitted(descent.plan(rounds), length)

    def _tournament(self, plan: Plan, after: float, label: str) -> Tournament:
        def report(mean: float) -> None:
            self._progress(f"{label}mean {mean:.6f}, lower bound {self.lower_bound:.6f}")

        values = np.full(self._chain.size, after)
        return Tournament(
            self._descent, self._starts_and_shakes, self._random, plan, values, report
        )
