"""The sequence with the lowest mean against a random bunny, with or without a guarantee.

A closing is a short sequence that is sure to win. A sequence with a deadline is made by playing
rounds that catch many bunnies early, and fitting a closing around them. A tournament is one pass
of the optimiser's local search, and `tournaments=None` allows as many as keep gaining.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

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
from verifier.model.verdict import Captures, Impossible, InternalError, Unfinished

if TYPE_CHECKING:
    from verifier.chance.optimiser.lowest_mean import Optimiser

DEFAULT_SECONDS = 50.0
Progress = Callable[[str], None]
# Where there are deadlines too, the search without one gets this share of the budget.
_SHARE_WITHOUT_DEADLINE = 0.4


def optimize(
    game: Game,
    *,
    within: int | None = None,
    seed: int = 0,
    time_limit: float = DEFAULT_SECONDS,
    progress: Progress | None = None,
) -> Optimized | NoGuarantee | NotOptimized:
    """The lowest mean found, with a lower bound; with `within`, of sequences that win by then.

    The search ends at the time limit, in seconds, or when it stops gaining. Ctrl-C ends it too,
    with the best sequence so far.
    """
    if within is not None:
        require_whole(within, "within", 1)
    run = _Run(game, seed, time_limit, progress)
    if within is None:
        return run.without_deadline(run.budget, tournaments=None)
    closing = run.closing(within)
    if isinstance(closing, NoGuarantee | NotOptimized):
        return closing
    # The best plan with no deadline supplies the openings of the plans that have one.
    run.optimiser.search_freely(run.budget.part(_SHARE_WITHOUT_DEADLINE), tournaments=2)
    return run.guaranteed(within, closing, best=closing, budget=run.budget, tournaments=None)


def frontier(
    game: Game,
    *,
    seed: int = 0,
    time_limit: float = DEFAULT_SECONDS,
    progress: Progress | None = None,
) -> Frontier | NoGuarantee | NotOptimized:
    """The lowest mean found for each of several guarantees, from the shortest one up."""
    from verifier.chance.optimiser.lowest_mean import frontier_deadlines, is_lower

    run = _Run(game, seed, time_limit, progress)
    closing = run.closing(None)
    if isinstance(closing, NoGuarantee | NotOptimized):
        return closing
    best = run.without_deadline(run.budget.part(_SHARE_WITHOUT_DEADLINE), tournaments=4)
    points: list[FrontierPoint] = []
    # The rounds of the latest point. They meet every later deadline too.
    rounds = closing
    deadlines = frontier_deadlines(len(closing))
    for done, deadline in enumerate(deadlines):
        equal_share = run.budget.part(1 / (len(deadlines) - done))
        found = run.guaranteed(deadline, closing, best=rounds, budget=equal_share, tournaments=2)
        if not points or is_lower(found.mean, points[-1].mean):
            rounds = run.game.board.indexed(found.sequence)
            # An earlier point has a higher mean, so it stays only if its guarantee is shorter.
            points = [point for point in points if point.guarantee < len(rounds)]
            points.append(FrontierPoint(len(rounds), found.mean, found.sequence))
        if found.mean <= best.mean:
            best = replace(found, within=None)
    return Frontier(run.game, tuple(points), best, run.budget.cut_short_by is not None)


class _Run:
    """One call of `optimize` or `frontier`. It checks whatever the optimiser finds."""

    def __init__(self, game: Game, seed: int, seconds: float, progress: Progress | None) -> None:
        from verifier.chance.optimiser.lowest_mean import budget_for, require_optimisable

        require_whole(seed, "seed", 0)
        if not 0 < seconds < inf:
            raise InputError(f"the time limit must be a number of seconds above 0, not {seconds:g}")
        self.game = game.with_checks(game.checks or 1)
        require_optimisable(game, min(game.checks or 1, len(game.moves)))
        # The rest of the time is for checking the result.
        self.budget = budget_for(0.95 * seconds)
        self._seed = int(seed)
        self._seconds = seconds
        self._progress = progress or (lambda _: None)

    @cached_property
    def optimiser(self) -> Optimiser:
        from verifier.chance.chain import Chain
        from verifier.chance.optimiser.lowest_mean import Optimiser

        return Optimiser(Chain(self.game, most_work=inf), self._seed, self.budget, self._progress)

    def closing(self, within: int | None) -> list[Checks] | NoGuarantee | NotOptimized:
        """Short rounds that are sure to win by round `within`, or the verdict if none are found."""
        from verifier.api.search.shortest import shortest

        search = shortest(
            self.game,
            time_limit=self._seconds / 2,
            progress=lambda _: self._progress("looking for the shortest guarantee"),
        )
        if isinstance(search, Impossible) or (within is not None and search.lower_bound > within):
            return NoGuarantee(self.game, within, search)
        if isinstance(search, Unfinished):
            self.budget.cut_short(search.stop)
        deadline = inf if within is None else within
        if search.sequence is None or len(search.sequence) > deadline:
            claim = "capture" if within is None else f"capture by round {within:,}"
            why = f": {search.reason}" if isinstance(search, Unfinished) else ""
            reason = f"whether any sequence guarantees {claim} is not settled{why}"
            return NotOptimized(reason, self.game)
        return self.game.board.indexed(search.sequence)

    def without_deadline(self, budget: Budget, tournaments: int | None) -> Optimized:
        self.optimiser.search_freely(budget, tournaments)
        with self.budget.finishing():
            rounds = self.optimiser.free_rounds()
            return self._result(self.game.board.sequence(rounds.items, rounds.repeat_from), None)

    def guaranteed(
        self,
        within: int,
        closing: Sequence[Checks],
        best: Sequence[Checks],
        budget: Budget,
        tournaments: int | None,
    ) -> Optimized:
        """The lowest mean found that wins by round `within`, as `closing` and `best` do."""
        rounds = self.optimiser.within(within, closing, best, budget, tournaments)
        with self.budget.finishing():
            verdict = decide(self.game, self.game.board.sequence(rounds), within=within)
            if not isinstance(verdict, Captures):
                raise InternalError("the optimised sequence does not win in time when replayed")
            return self._result(verdict.sequence.first(verdict.rounds), within)

    def _result(self, sequence: CheckSequence, within: int | None) -> Optimized:
        found = odds(self.game, sequence)
        bound = self.optimiser.lower_bound
        if found.mean is None:
            raise InternalError("the optimised sequence misses some bunnies")
        if bound > found.mean + (found.mean_error or 0):
            raise InternalError("a sequence has a mean below the lower bound")
        cut_short = self.budget.cut_short_by is not None
        fields = (self.game, sequence, found, found.mean, bound, within, cut_short)
        result = Optimized(*fields)
        return ProvedLowest(*fields) if result.proved_lowest else result
