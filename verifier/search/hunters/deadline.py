"""The fewest checks a round that win by a given round.

Each number of checks gets a search for its shortest sequence. That search is left as soon as it has
a sequence that is short enough, or a lower bound that is too long.
"""

from collections.abc import Callable

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import LimitReached, Stop
from verifier.search.analysis import Analysis
from verifier.search.bound import Bound
from verifier.search.hunters.other_rules import every_hole
from verifier.search.simple_bounds import hideout_without_holes
from verifier.search.solve import Attempt
from verifier.search.turns import Steps, Task, in_turns, take_step


class Deadline:
    """Bounds on those checks. They and the sequence are sound whenever `steps` is interrupted."""

    obstruction = None

    def __init__(
        self, game: Game, within: int, budget: Budget, analysis: Callable[[], Analysis]
    ) -> None:
        self._game = game
        self._within = within
        self._budget = budget
        self._analysis = analysis
        self.at_least = 1
        self.at_most = len(game.board.holes)
        # The proof that one check fewer than `at_least` does not win in time.
        self.fewer: Bound | None = None
        # The proof that even a check in every hole is too slow, as it may be with hidden states.
        self.hopeless: Bound | None = None
        self._best = [] if hideout_without_holes(game) else every_hole(game)
        if not 0 < len(self._best) <= within:
            attempt = Attempt(game, self.at_most, budget, analysis, any_sequence=False)
            attempt.run()
            if attempt.best is None or len(attempt.best) > within:
                self.hopeless = attempt.bound
                return
            self._best = attempt.best
        self.at_most = max(1, *map(len, self._best))

    def sequence(self) -> list[Checks]:
        return self._best

    def checks_in_all(self) -> int:
        return len(self._best) * self.at_most

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        # Halving is quickest, but the checks near the answer are the hardest to decide. So each end
        # also closes in by itself.
        tasks = [
            Task(self._decide, lambda: self._in_doubt(share=0.5), share=2),
            Task(self._decide, lambda: self._in_doubt(share=0)),
            Task(self._decide, lambda: self._in_doubt(share=1)),
        ]
        turns = in_turns(tasks, self._budget)
        while self.at_least < self.at_most and take_step(turns):
            yield

    def _in_doubt(self, share: float) -> tuple[int] | None:
        """The checks at this share of the way from the fewest in doubt to the most.

        None if an earlier task has the same question.
        """
        in_doubt = range(self.at_least, self.at_most)
        middle = (len(in_doubt) - 1) // 2
        place = int(share * (len(in_doubt) - 1))
        if not in_doubt or (share != 0.5 and place == middle):
            return None
        return (in_doubt[place],)

    def _decide(self, checks: int) -> Steps:
        attempt = Attempt(self._game, checks, self._budget, self._analysis, any_sequence=False)
        has_more_steps = True
        while has_more_steps:
            try:
                has_more_steps = take_step(attempt.steps)
            except LimitReached as limit:
                if limit.stop is not Stop.SIZE:
                    raise
                has_more_steps = False
            if attempt.best is not None and len(attempt.best) <= self._within:
                self._best, self.at_most = attempt.best, checks
                return
            if attempt.bound.rounds > self._within:
                self.fewer, self.at_least = attempt.bound, checks + 1
                return
            yield
