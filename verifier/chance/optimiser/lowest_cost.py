"""The lowest cost for one goal: a bound from below, and plans with and without a guarantee."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain as joined, count, islice
from math import ceil, inf, log
from random import Random

import numpy as np

from strategies.belief import Vector, highest
from strategies.limits import require_within
from verifier.chance.optimiser.beam import Choices, beam_search, rounds_worth_trying
from verifier.chance.optimiser.closing import close_up
from verifier.chance.optimiser.descent import Descent, Plan
from verifier.chance.optimiser.goals import RUIN, Goal
from verifier.chance.optimiser.lower_bounds import MOST_ROUNDS, BeliefSearch, crowding_bound
from verifier.chance.optimiser.starts_and_shakes import StartsAndShakes, fitted
from verifier.chance.optimiser.tournament import Tournament
from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.looping import Looping, Rounds

# It is told the least cost so far, and the lower bound.
Report = Callable[[float, float], None]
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
# No search tries to lower a miss that is this small.
_NEGLIGIBLE_MISS = 1e-30
# For the mean on up to this size, that search goes on past `_SEARCH_WORK` until the gap is narrow.
_TIGHT_HOLES = 6
_NARROW_GAP = 5e-4
# Without bounds, all sequences are tried only if their free rounds have at most so many forms.
_MOST_LISTED = 5_000
# With bounds, they are tried up to this deadline.
_MOST_BOUNDED_ROUNDS = 500
# Among the starts of a tournament, each beam search is followed by so many strides.
_STRIDES_FOR_A_BEAM = 11
# Successive beam searches trust the best plan so far by these shares, in turn. After each turn
# through the shares the beam grows by its first width, up to the widest.
_TRUSTS = (0.0, 0.5, 0.9, 0.25)
_BEAM_WIDTH = 150
_WIDEST_BEAM = 6 * _BEAM_WIDTH
# For the miss, the best line may leave bunnies far from the exits for a long time. It survives only
# in a wide beam that hopes to lose less than the best plan does: a share in this range.
_HOPES = (0.75, 0.95)
_WIDE_BEAM_CELLS = 400_000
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


def require_optimisable(game: Game, by: int | None) -> None:
    rules = game.rules
    checks = min(game.checks or 1, len(game.board.holes))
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
    if by is None:
        rounds_to_guess = ceil(holes / (checks * (1 - game.overlook)))
        unit = "holes ÷ checks ÷ the chance that a check succeeds"
        require_within(rounds_to_guess, _MOST_HOLES, subject, unit)
    else:
        require_within(by, _most_rounds(holes), "for optimize on this board, --by", "rounds")


def _most_rounds(states: int) -> int:
    """The length of the longest plan."""
    return min(MOST_ROUNDS, ceil(_MOST_CELLS / states))


class Optimiser:
    """Each search ends when its budget is spent or the user interrupts, and keeps its best."""

    def __init__(self, goal: Goal, seed: int, budget: Budget) -> None:
        chain = goal.chain
        self.goal = goal
        self._chain = chain
        self._budget = budget
        self.choices = Choices.of(goal)
        self.is_small = chain.size <= _SEARCHED_HOLES
        # A cost may be this share too high, for the sake of a shorter sequence or search.
        self._tolerance = 1e-9 if self.is_small else 1e-6
        if goal.name != "mean":
            self._tolerance /= 10
        self._descent = Descent(goal, budget)
        self._random = Random(seed)
        is_plain = chain.rules.one_state_to_a_hole
        neighbours = chain.rules.neighbours if is_plain else chain.game.board.neighbours
        self._starts_and_shakes = StartsAndShakes(self._descent, neighbours, self._random)
        # `_free` is the best plan so far that need not guarantee capture, and `_cost` is its cost.
        greedy, self._cost = self._greedy()
        self._free = self._descent.plan(greedy)
        self.lower_bound = crowding_bound(goal)

    @cached_property
    def every_round(self) -> list[Checks]:
        """The rounds worth trying. The list is empty if they are too many."""
        return rounds_worth_trying(self.goal, _MOST_LISTED) or []

    def can_list(self, free_rounds: int) -> bool:
        """Whether sequences may be few enough to try them all, if so many rounds can be any."""
        forms = len(self.every_round)
        return forms > 0 and free_rounds * log(max(2, forms)) <= log(_MOST_LISTED)

    def has_bounds_for(self, deadline: int) -> bool:
        """Whether bounds can spare a search most of the sequences with this deadline."""
        return self.choices is not None and deadline <= _MOST_BOUNDED_ROUNDS

    def search_freely(
        self,
        budget: Budget,
        tournaments: int | None,
        report: Report,
        hints: Sequence[Sequence[Checks]] = (),
    ) -> None:
        """Look for the lowest cost with no guarantee, and raise the lower bound.

        `hints` are sequences that are worth starting from.
        """
        if self._budget.interrupted:
            return
        with self._budget.interruptible():
            if self.choices and self.is_small and self.goal.by is None:
                self._search_beliefs(BeliefSearch(self.goal, self.choices), budget, report)
            accepted_gap = _NARROW_GAP if self._is_tight else self._closed_gap(self._cost)
            if self._cost > self.lower_bound + accepted_gap:
                self._improve_freely(budget, tournaments, report, hints)

    def free_rounds(self) -> Rounds:
        """The best plan with no guarantee, as a sequence that ends or repeats."""
        rounds = self._descent.rounds(self._free)
        if self.goal.by is not None:
            return Looping(rounds)
        return close_up(self.goal, rounds, self._tolerance)

    def within(
        self,
        deadline: int,
        closing: Sequence[Checks],
        best: Sequence[Checks],
        budget: Budget,
        tournaments: int | None,
        report: Report,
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
            ruin = np.full(descent.size, RUIN)
            tournament = self._tournament(plan, ruin, has_deadline=True, report=report)
            starts = self._starts_and_shakes.closings(descent.plan(closing), self._free, length)
            tournament.run(joined([plan.copy()], starts), budget, self._floor, tournaments)
        return descent.rounds(tournament.best_plan) if tournament else best

    @property
    def _floor(self) -> float:
        """A cost so near the lower bound, or to nothing, that the search may stop there."""
        return max(self.lower_bound * (1 + self._tolerance), _NEGLIGIBLE_MISS)

    @property
    def _is_tight(self) -> bool:
        return self.goal.name == "mean" and self._chain.size <= _TIGHT_HOLES

    def _closed_gap(self, cost: float) -> float:
        """A gap between the bounds that is no gap. For a miss, it is a share of that miss."""
        return _CLOSED_GAP if self.goal.name == "mean" else _CLOSED_GAP * cost / 10

    def _greedy(self) -> tuple[list[Checks], float]:
        """Checking the likeliest holes is a first answer, and shows how many rounds matter."""
        goal, chain = self.goal, self._chain
        negligible = 1e-10 if self.is_small else 1e-5
        rounds: list[Checks] = []
        cost = 0.0
        chances = chain.start
        while len(rounds) < (goal.by or _most_rounds(chain.size)):
            if goal.by is None and chances.sum() <= negligible:
                break
            cost += goal.paid(chances)
            rounds.append(highest(chain.by_hole(chances), goal.checks))
            chances = chain.after(chances, rounds[-1])
        still_free = float(chances.sum())
        if goal.by is not None:
            return rounds, still_free
        # A better plan may need more rounds than one that happens to end early.
        if still_free == 0:
            rounds *= 2
        # A bunny that outlasts the rounds is taken to cost as much as a fresh one.
        return rounds, cost / max(1 - still_free, negligible)

    def _search_beliefs(self, search: BeliefSearch, budget: Budget, report: Report) -> None:
        if not self._is_tight:
            budget = budget.part(0.5)
        gap_worth_more_work = _NARROW_GAP if self._is_tight else inf
        try:
            while True:
                gap = search.upper - search.lower
                if gap <= self._closed_gap(search.upper) + _NEGLIGIBLE_MISS or budget.is_spent():
                    break
                if search.work > _SEARCH_WORK and gap <= gap_worth_more_work:
                    break
                before = search.work
                search.narrow()
                budget.count(search.work - before)
                report(search.upper, search.lower)
        finally:
            self.lower_bound = max(self.lower_bound, search.lower)
            if search.upper < self._cost:
                length = max(len(self._free), 30 * round(search.upper))
                rounds = search.best_rounds(min(length, MOST_ROUNDS))
                self._free = self._descent.plan(rounds)
                self._cost = search.upper

    def _improve_freely(
        self,
        budget: Budget,
        tournaments: int | None,
        report: Report,
        hints: Sequence[Sequence[Checks]],
    ) -> None:
        after = self.goal.after_a_plan(self._cost)
        tournament = self._tournament(self._free, after, self.goal.by is not None, report)
        starts = self._free_starts(tournament, budget, hints)
        try:
            tournament.run(starts, budget, self._floor, tournaments)
        finally:
            self._free = tournament.best_plan
            self._cost = tournament.best_cost

    def _free_starts(
        self, tournament: Tournament, budget: Budget, hints: Sequence[Sequence[Checks]]
    ) -> Iterator[Plan]:
        """An endless supply of starts: strides, the best plan so far, and what beams find."""
        for hint in hints:
            yield fitted(self._descent.plan(hint), len(self._free))
        strides = self._starts_and_shakes.strides(len(self._free))
        yield next(strides)
        yield self._free.copy()
        for attempt in count():
            if self.choices:
                yield self._beam_start(self.choices, tournament, attempt, budget)
            yield from islice(strides, _STRIDES_FOR_A_BEAM)

    def _beam_start(
        self, choices: Choices, tournament: Tournament, attempt: int, budget: Budget
    ) -> Plan:
        """A plan from a beam search that the costs of the tournament's best plan partly guide."""
        descent = self._descent
        length = len(self._free)
        after = self.goal.after_a_plan(tournament.best_cost)
        first_half = descent.values(tournament.best_plan, after)[: (length + 1) // 2]
        if self.goal.name == "miss":
            guesses = np.maximum(self.goal.toll, self._random.uniform(*_HOPES) * first_half)
            width = _WIDE_BEAM_CELLS // (len(choices.rounds) * descent.size)
            # So wide a beam is too slow for the late rounds, which hardly any bunny lives to see.
            depth = len(first_half)
        else:
            widenings, turn = divmod(attempt, len(_TRUSTS))
            trust = _TRUSTS[turn]
            guesses = trust * first_half + (1 - trust) * after if trust > 0 else after[None]
            width = min(_WIDEST_BEAM, _BEAM_WIDTH * (1 + widenings))
            depth = length
        rounds = beam_search(self.goal, choices, guesses, depth, width, budget)
        return fitted(descent.plan(rounds), length)

    def _tournament(
        self, plan: Plan, after: Vector, has_deadline: bool, report: Report
    ) -> Tournament:
        return Tournament(
            self._descent,
            self._starts_and_shakes,
            self._random,
            plan,
            after,
            has_deadline,
            report=lambda cost: report(cost, self.lower_bound),
        )
