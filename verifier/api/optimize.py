"""The best sequence against a random bunny, with or without a guarantee.

A closing is a short sequence that is sure to win. A sequence with a deadline is made by playing
rounds that catch many bunnies early, and fitting a closing around them. A tournament is one pass
of the optimiser's local search, and `tournaments=None` allows as many as keep gaining.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from strategies.errors import InputError
from strategies.limits import require_whole
from strategies.sequence import CheckSequence
from verifier.api.odds import odds
from verifier.api.verify.decide import decide
from verifier.chance.results import (
    Frontier,
    FrontierPoint,
    NoGuarantee,
    NotOptimized,
    Optimized,
    ProvedLowest,
)
from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import (
    Captures,
    Impossible,
    InternalError,
    LimitReached,
    SearchResult,
    Stop,
    Unfinished,
)

if TYPE_CHECKING:
    from verifier.chance.optimiser.exhaustive import Allowed
    from verifier.chance.optimiser.lowest_cost import Optimiser, Report

DEFAULT_SECONDS = 50.0
Progress = Callable[[str], None]
# Where there are deadlines too, the search without one gets this share of the budget.
_SHARE_WITHOUT_DEADLINE = 0.4
# The shares of the time limit for the shortest guarantee, where it is needed and where it may help.
_SHARE_FOR_A_CLOSING = 0.5
_SHARE_FOR_A_HINT = 0.1
# The shares of the budget for trying every sequence, and for finding a good one to beat first.
_SHARE_FOR_TRYING_ALL = 0.1
_SHARE_BEFORE_TRYING_ALL = 0.7
# An operation of the search on a set takes about as long as following so many moves.
_MOVES_TO_AN_OPERATION = 200


def optimize(
    game: Game,
    *,
    within: int | None = None,
    by: int | None = None,
    seed: int = 0,
    time_limit: float = DEFAULT_SECONDS,
    progress: Progress | None = None,
) -> Optimized | NoGuarantee | NotOptimized:
    """The lowest mean found, with a lower bound; with `within`, of sequences that win by then.

    With `by`, the goal is instead the highest chance of capture by that round. With neither, where
    some bunnies can get away for good, it is the lowest miss.

    The search ends at the time limit, in seconds, or when it stops gaining. Ctrl-C ends it too,
    with the best sequence so far.
    """
    for name, value in (("within", within), ("by", by)):
        if value is not None:
            require_whole(value, name, 1)
    if within is not None and by is not None:
        raise InputError(
            "give either --within, for the lowest mean with a guarantee, or --by, for the highest"
            " chance by a round"
        )
    run = _Run(game, by, within is not None, seed, time_limit, progress)
    if within is not None:
        return run.within(within)
    if by is not None or run.can_get_away:
        return run.fewest_missed(by)
    return run.without_deadline(run.budget, tournaments=None)


def frontier(
    game: Game,
    *,
    seed: int = 0,
    time_limit: float = DEFAULT_SECONDS,
    progress: Progress | None = None,
) -> Frontier | NoGuarantee | NotOptimized:
    """The lowest mean found for each of several guarantees, from the shortest one up."""
    from verifier.chance.optimiser.lowest_cost import frontier_deadlines, is_lower

    run = _Run(game, None, True, seed, time_limit, progress)
    closing = run.closing(None)
    if isinstance(closing, NoGuarantee | NotOptimized):
        return closing
    candidates = []
    if not run.can_get_away:
        candidates.append(run.without_deadline(run.budget.part(_SHARE_WITHOUT_DEADLINE), 4))
    points: list[FrontierPoint] = []
    # The rounds of the latest point. They meet every later deadline too.
    rounds = closing
    deadlines = frontier_deadlines(len(closing))
    for done, deadline in enumerate(deadlines):
        equal_share = run.budget.part(1 / (len(deadlines) - done))
        improved = run.optimiser.within(
            deadline, closing, rounds, equal_share, tournaments=2, report=run.reporter(deadline)
        )
        found = run.guaranteed(improved, deadline, run.optimiser.lower_bound)
        if not points or is_lower(found.cost, points[-1].mean):
            rounds = run.game.board.indexed(found.sequence)
            # An earlier point has a higher mean, so it stays only if its guarantee is shorter.
            points = [point for point in points if point.guarantee < len(rounds)]
            points.append(FrontierPoint(len(rounds), found.cost, found.sequence))
        candidates.append(replace(found, within=None))
    # Of equal means the last is taken, since it has a guarantee.
    best = min(reversed(candidates), key=lambda candidate: candidate.cost)
    return Frontier(run.game, tuple(points), best, run.budget.cut_short_by is not None)


class _Best(NamedTuple):
    """The best rounds so far for a deadline, and a bound on the cost of all that meet it."""

    rounds: Sequence[Checks]
    lower_bound: float
    # Whether every sequence has been tried.
    is_settled: bool = False


class _Run:
    """One call of `optimize` or `frontier`. It checks whatever the optimiser finds."""

    def __init__(
        self,
        game: Game,
        by: int | None,
        needs_guarantee: bool,
        seed: int,
        seconds: float,
        progress: Progress | None,
    ) -> None:
        from verifier.chance.optimiser.goals import can_get_away
        from verifier.chance.optimiser.lowest_cost import budget_for, require_optimisable

        require_whole(seed, "seed", 0)
        if not 0 < seconds < inf:
            raise InputError(f"the time limit must be a number of seconds above 0, not {seconds:g}")
        game.require_taken_by("optimize")
        game.require_known_chances()
        require_optimisable(game, by)
        self.game = game.with_checks(game.checks or 1)
        self.can_get_away = can_get_away(game)
        # The rest of the time is for checking the result.
        self.budget = budget_for(0.95 * seconds)
        self._by = by
        self._needs_guarantee = needs_guarantee
        self._seed = int(seed)
        self._seconds = seconds
        self._progress = progress or (lambda _: None)

    @cached_property
    def optimiser(self) -> Optimiser:
        from verifier.chance.optimiser.goals import Goal
        from verifier.chance.optimiser.lowest_cost import Optimiser

        if self._by is not None:
            goal = Goal.highest_chance(self.game, self._by)
        elif self.can_get_away and not self._needs_guarantee:
            goal = Goal.lowest_miss(self.game)
        else:
            goal = Goal.lowest_mean(self.game)
        return Optimiser(goal, self._seed, self.budget)

    def reporter(self, within: int | None = None) -> Report:
        label = "" if within is None else f"within {within:,} rounds: "
        return lambda cost, bound: self._progress(label + self.optimiser.goal.status(cost, bound))

    def without_deadline(self, budget: Budget, tournaments: int | None) -> Optimized:
        self.optimiser.search_freely(budget, tournaments, self.reporter())
        with self.budget.finishing():
            return self._result(self._free_sequence(), None, self.optimiser.lower_bound)

    def fewest_missed(self, by: int | None) -> Optimized:
        """The lowest miss by round `by`, or ever."""
        optimiser = self.optimiser
        hints: list[Sequence[Checks]] = []
        if optimiser.lower_bound == 0 and not self.game.overlook:
            sure_to_win = self._shortest(_SHARE_FOR_A_HINT).sequence
            if sure_to_win is not None and len(sure_to_win) <= (by or inf):
                with self.budget.finishing():
                    return self._result(sure_to_win, None, lower_bound=0.0)
            if sure_to_win is not None:
                hints.append(self.game.board.indexed(sure_to_win))
        if by is None:
            return self.without_deadline(self.budget, tournaments=None)
        best = _Best(optimiser.free_rounds().items, optimiser.lower_bound)
        has_bounds = optimiser.has_bounds_for(by)
        if optimiser.can_list(free_rounds=by - 1) or (has_bounds and optimiser.is_small):
            best = self._try_all(best, by, _SHARE_FOR_TRYING_ALL)
        if not best.is_settled and not self.budget.interrupted:
            budget = self.budget.part(_SHARE_BEFORE_TRYING_ALL) if has_bounds else self.budget
            optimiser.search_freely(budget, None, self.reporter(), [best.rounds, *hints])
            best = best._replace(rounds=optimiser.free_rounds().items)
        if has_bounds and not best.is_settled:
            best = self._try_all(best, by, 1 if optimiser.is_small else _SHARE_FOR_TRYING_ALL)
        with self.budget.finishing():
            return self._result(self.game.board.sequence(best.rounds), None, best.lower_bound)

    def within(self, deadline: int) -> Optimized | NoGuarantee | NotOptimized:
        """The lowest mean of the sequences that win by the deadline."""
        closing = self.closing(deadline)
        if isinstance(closing, NoGuarantee | NotOptimized):
            return closing
        optimiser = self.optimiser
        best = _Best(closing, optimiser.lower_bound)
        # The spare rounds are free: whatever is played in them, the closing can still follow.
        if optimiser.can_list(free_rounds=deadline - len(closing)):
            best = self._try_all(best, deadline, _SHARE_FOR_TRYING_ALL)
        if best.is_settled:
            return self.guaranteed(best.rounds, deadline, best.lower_bound)
        if not self.can_get_away:
            # The best plan with no deadline supplies the openings of the plans that have one. Its
            # mean is not shown, since it need not meet the deadline.
            budget = self.budget.part(_SHARE_WITHOUT_DEADLINE)
            optimiser.search_freely(budget, 2, lambda *_: self._progress("looking for openings"))
        report = self.reporter(deadline)
        rounds = optimiser.within(deadline, closing, best.rounds, self.budget, None, report)
        best = _Best(rounds, max(best.lower_bound, optimiser.lower_bound))
        if optimiser.is_small and optimiser.has_bounds_for(deadline):
            best = self._try_all(best, deadline, _SHARE_FOR_TRYING_ALL)
        return self.guaranteed(best.rounds, deadline, best.lower_bound)

    def closing(self, within: int | None) -> list[Checks] | NoGuarantee | NotOptimized:
        """Short rounds that are sure to win by round `within`, or the verdict if none are found."""
        if self.game.overlook and self.game.rules.traps:
            raise InputError("with --overlook no guarantee is claimed; --by asks for a chance")
        if self.game.overlook:
            return NoGuarantee(self.game, within, None)
        search = self._shortest(_SHARE_FOR_A_CLOSING)
        if isinstance(search, Impossible) or (within is not None and search.lower_bound > within):
            return NoGuarantee(self.game, within, search)
        deadline = inf if within is None else within
        if search.sequence is None or len(search.sequence) > deadline:
            claim = "capture" if within is None else f"capture by round {within:,}"
            why = f": {search.reason}" if isinstance(search, Unfinished) else ""
            reason = f"whether any sequence guarantees {claim} is not settled{why}"
            return NotOptimized(reason, self.game)
        return self.game.board.indexed(search.sequence)

    def guaranteed(self, rounds: Sequence[Checks], within: int, lower_bound: float) -> Optimized:
        """The result for rounds that are meant to win by round `within`."""
        with self.budget.finishing():
            verdict = decide(self.game, self.game.board.sequence(rounds), within=within)
            if not isinstance(verdict, Captures):
                raise InternalError("the optimised sequence does not win in time when replayed")
            return self._result(verdict.sequence.first(verdict.rounds), within, lower_bound)

    def _shortest(self, share_of_time: float) -> SearchResult:
        from verifier.api.search.shortest import shortest

        search = shortest(
            self.game.without_chance_options(),
            time_limit=self._seconds * share_of_time,
            progress=lambda _: self._progress("looking for the shortest guarantee"),
        )
        if isinstance(search, Unfinished):
            self._note(search.stop)
        return search

    def _try_all(self, best: _Best, deadline: int, share: float) -> _Best:
        """Try every sequence that meets the deadline, as far as this share of the budget allows."""
        from verifier.chance.optimiser.exhaustive import AnySequence, Exhaustion

        optimiser = self.optimiser
        budget = self.budget.part(share)
        report = self.reporter(deadline if self._needs_guarantee else None)
        allowed: Allowed | None = AnySequence(optimiser.every_round)
        if self._needs_guarantee:
            allowed = self._winning_rounds(deadline, budget)
        if allowed is None or budget.is_spent():
            return best
        with self.budget.finishing():
            search = Exhaustion(optimiser.goal, optimiser.choices, allowed, deadline, best.rounds)
        with self.budget.interruptible():
            for cost in search.run(budget):
                report(cost, best.lower_bound)
        return _Best(search.best, max(best.lower_bound, search.lower_bound), search.is_finished)

    def _winning_rounds(self, deadline: int, budget: Budget) -> Allowed | None:
        """The sequences that win by the deadline, or None if the budget is too small for them."""
        from verifier.api.search.jobs import STOPS, as_limit
        from verifier.search.winning_rounds import WinningRounds

        if budget.is_spent():
            return None
        operations = (budget.most_work - budget.work) / _MOVES_TO_AN_OPERATION
        for_sets = Budget(budget.seconds_left, most_work=operations)
        try:
            self._progress("listing the sequences that meet the deadline")
            return WinningRounds(self.game, self.optimiser.every_round, deadline, for_sets)
        except STOPS as stop:
            self._note(as_limit(stop).stop)
            return None
        finally:
            budget.count(for_sets.work * _MOVES_TO_AN_OPERATION)

    def _note(self, stop: Stop) -> None:
        """A limit on size or counted work ends a stage alike in every run. Others may not."""
        if stop is not Stop.SIZE:
            self.budget.cut_short(stop)

    def _free_sequence(self) -> CheckSequence:
        try:
            rounds = self.optimiser.free_rounds()
        except LimitReached as limit:
            raise InputError(f"for optimize, the hunt takes too long: {limit}") from None
        return self.game.board.sequence(rounds.items, rounds.repeat_from)

    def _result(self, sequence: CheckSequence, within: int | None, lower_bound: float) -> Optimized:
        found = odds(self.game, sequence, by=self._by)
        if found.rounds is not None and self._by is not None:
            # The rounds after a sure win are only padding.
            sequence = sequence.first(found.rounds)
            found = replace(found, sequence=sequence)
        goal = self.optimiser.goal.name
        if goal == "mean" and found.mean is None:
            raise InternalError("the optimised sequence misses some bunnies")
        cut_short = self.budget.cut_short_by is not None
        fields = (self.game, sequence, found, found.mean, lower_bound, within, cut_short, goal)
        result = Optimized(*fields)
        if lower_bound > result.cost + result.cost_error:
            raise InternalError("a sequence does better than the bound allows")
        return ProvedLowest(*fields) if result.proved_lowest else result
