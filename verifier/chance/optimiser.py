"""The lowest mean on one game: a bound from below, and plans with and without a deadline."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain as joined, count, islice
from random import Random

import numpy as np

from strategies.limits import require_within
from strategies.sequence import Computed
from verifier.chance.beam import Choices, beam_search
from verifier.chance.bound import BeliefSearch, crowding_bound
from verifier.chance.chain import Chain
from verifier.chance.cycles import close_up
from verifier.chance.descent import RUIN, Descent, Plan
from verifier.chance.effort import Effort, interruptible
from verifier.chance.hunt import Rounds, count_moves
from verifier.chance.tournament import Tournament
from verifier.chance.variations import Variations, fitted
from verifier.game import Checks, Game

_MOST_HOLES, _MOST_WORK, _MOST_FLIGHT_WORK = 5_000, 20_000_000, 2_000_000
# Rounds times holes, in each table of a plan.
_MOST_CELLS = 8_500_000
# Up to this size the lower bound is pursued until it is within `_CLOSE` of the mean.
_TIGHT_HOLES = 6
_SEARCHED_HOLES, _BEAM_WIDTH, _STRIDES_FOR_A_BEAM = 12, 150, 11
_CLOSE, _CLOSED, _SEARCH_WORK = 5e-4, 1e-9, 700_000_000


def require_optimisable(game: Game, checks: int) -> None:
    holes, moves, subject = len(game.moves), count_moves(game), "for optimize, the board"
    require_within(holes, _MOST_HOLES, subject, "holes")
    work = holes * max(moves, 4 * holes) // checks
    require_within(work, _MOST_WORK, subject, "holes × moves ÷ checks (at least 4 moves a hole)")
    if game.bunny == "flee":
        work, unit = holes * (moves + checks * holes), "holes × (moves + checks × holes)"
        require_within(work, _MOST_FLIGHT_WORK, "for optimize with flee, the board", unit)


class Optimiser:
    """Each search ends when its effort is spent or the user interrupts, and keeps its best."""

    def __init__(
        self,
        chain: Chain,
        distances: Sequence[Sequence[int]],
        seed: int,
        effort: Effort,
        progress: Callable[[str], None],
    ) -> None:
        self._chain, self._progress, self._tally = chain, progress, effort.tally
        self._checks = min(chain.game.checks or 1, chain.size)
        self._choices = Choices.of(chain, self._checks)
        self._small = chain.size <= _SEARCHED_HOLES
        # A mean may be this share too high, for the sake of a shorter sequence.
        self._tolerance = 1e-9 if self._small else 1e-6
        self._descent = Descent(chain, self._checks, distances, effort.tally)
        self._random = Random(seed)
        self._variations = Variations(self._descent, chain.game.board.neighbours, self._random)
        greedy, self._mean = self._greedy()
        self._free = self._descent.plan(greedy)
        self.lower_bound = crowding_bound(chain, self._checks)

    def search_freely(self, effort: Effort, tournaments: int | None) -> None:
        """Look for the lowest mean with no deadline, and raise the lower bound."""
        if self._tally.interrupted:
            return
        with interruptible(self._tally):
            if self._choices and self._small:
                self._search_beliefs(BeliefSearch(self._chain.start, self._choices), effort)
            close = _CLOSE if self._chain.size <= _TIGHT_HOLES else _CLOSED
            if self._mean > self.lower_bound + close:
                self._improve_freely(effort, tournaments)

    def free_rounds(self) -> Rounds:
        rounds = self._descent.rounds(self._free)
        return close_up(self._chain, rounds, self._checks, self._tolerance)

    def within(
        self,
        deadline: int,
        closing: Sequence[Checks],
        best: Sequence[Checks],
        effort: Effort,
        tournaments: int | None,
    ) -> Sequence[Checks]:
        """Rounds that win by the deadline, as `closing` and `best` do, and no worse than `best`."""
        descent, tournament = self._descent, None
        length = max(len(best), min(deadline, len(self._free) + len(closing)))
        if length * descent.size > 2 * _MOST_CELLS or self._tally.interrupted:
            return best
        with interruptible(self._tally):
            plan = descent.plan([*best, *[()] * (length - len(best))])
            tournament = self._tournament(plan, RUIN, f"within {deadline:,} rounds: ")
            starts = self._variations.closings(descent.plan(closing), self._free, length)
            tournament.run(joined([plan.copy()], starts), effort, self._floor, tournaments)
        return descent.rounds(tournament.best[1]) if tournament else best

    @property
    def _floor(self) -> float:
        return self.lower_bound * (1 + self._tolerance)

    def _greedy(self) -> tuple[list[Checks], float]:
        """Checking the likeliest holes is a first answer, and shows how many rounds matter."""
        chain, rounds, mean = self._chain, list[Checks](), 0.0
        chances, negligible = chain.start, 1e-10 if self._small else 1e-5
        for checks in chain.believed_rounds(Computed("argmax")):
            if chances.sum() <= negligible or len(rounds) * chain.size >= _MOST_CELLS:
                break
            mean += float(chances.sum())
            rounds.append(checks)
            chances = chain.forward(chances, checks)
        # A better plan may need more rounds than one that happens to end early.
        rounds += rounds if not chances.any() else []
        return rounds, mean / (1 - float(chances.sum()))

    def _search_beliefs(self, search: BeliefSearch, effort: Effort) -> None:
        tight = self._chain.size <= _TIGHT_HOLES
        effort = effort if tight else effort.part(0.5)
        try:
            while (gap := search.upper - search.lower) > _CLOSED and not effort.spent():
                if search.work > _SEARCH_WORK and (gap <= _CLOSE or not tight):
                    break
                before = search.work
                search.narrow()
                self._tally.work += search.work - before
                self._progress(f"mean {search.upper:.6f}, lower bound {search.lower:.6f}")
        finally:
            self.lower_bound = max(self.lower_bound, search.lower)
            if search.upper < self._mean:
                rounds = search.best_rounds(max(len(self._free), 30 * round(search.upper)))
                self._free, self._mean = self._descent.plan(rounds), search.upper

    def _improve_freely(self, effort: Effort, tournaments: int | None) -> None:
        # A bunny that outlasts the plan is taken to need as long as a fresh one.
        tournament = self._tournament(self._free, self._mean, "")
        try:
            tournament.run(self._free_starts(tournament, effort), effort, self._floor, tournaments)
        finally:
            self._mean, self._free = tournament.best

    def _free_starts(self, tournament: Tournament, effort: Effort) -> Iterator[Plan]:
        descent, length = self._descent, len(self._free)
        strides = self._variations.strides(length)
        yield from (next(strides), self._free.copy())
        for turn in count():
            if self._choices:
                # The beam is guided, more or less, by the means that the best plan achieves.
                mean, best = tournament.best
                known = descent.values(best, np.full(descent.size, mean))[: (length + 1) // 2]
                trust, width = (0.0, 0.5, 0.9, 0.25)[turn % 4], _BEAM_WIDTH * min(6, 1 + turn // 4)
                guesses = (
                    trust * known + (1 - trust) * mean if trust else np.full_like(known[:1], mean)
                )
                rounds = beam_search(self._choices, descent.start, guesses, length, width, effort)
                yield fitted(descent.plan(rounds), length)
            yield from islice(strides, _STRIDES_FOR_A_BEAM)

    def _tournament(self, plan: Plan, after: float, label: str) -> Tournament:
        def report(mean: float) -> None:
            self._progress(f"{label}mean {mean:.6f}, lower bound {self.lower_bound:.6f}")

        values = np.full(self._chain.size, after)
        return Tournament(self._descent, self._variations, self._random, plan, values, report)
