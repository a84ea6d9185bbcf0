"""Both bounds on the fewest checks of a plain game, tightened in turns until they meet."""

from collections.abc import Callable

from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.analysis import Analysis
from verifier.search.engine import MOST_COMPILED_HOLES
from verifier.search.hunters.by_analysis import ByAnalysis
from verifier.search.hunters.by_exhaustion import ByExhaustion
from verifier.search.hunters.by_plans import ByPlans
from verifier.search.hunters.by_refuge import find_largest_refuge
from verifier.search.hunters.known_bounds import MOST_HOLES_OF_A_SMALL_PIECE, KnownBounds
from verifier.search.hunters.obstructions import shrink
from verifier.search.hunters.plans import Piece
from verifier.search.hunters.sweep_orders import is_tree
from verifier.search.turns import Steps, StepsTo, Task, give_up_after, in_turns, take_step

# Most sparse boards are settled within this work for each hole, before their analysis begins.
_HEAD_START_PER_HOLE = 2_000
_WORK_FOR_SHRINKING = 400_000


class Bracket(KnownBounds):
    """The known bounds, with `steps` that give each method its turns at tightening them.

    A game takes as many checks as its hardest piece, so the methods always work on the piece whose
    best plan takes most checks.
    """

    def __init__(
        self,
        game: Game,
        budget: Budget,
        analysis: Callable[[], Analysis] | None = None,
        wanted: int | None = None,
    ) -> None:
        super().__init__(game, budget, wanted)
        self._plans = ByPlans(self)
        self._exhaustion = ByExhaustion(self)
        self._analysis = ByAnalysis(self, analysis)
        # The value of `at_least` whose obstruction has been made as small as it can be.
        self._shrunk_for = 0

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        """Tighten the bounds until the question is settled, or every method has done its best."""
        find_largest_refuge(self)
        if self.wanted is None and not self.is_settled:
            self._plans.try_greedy()
        if not self.is_settled:
            self.split_into_pieces()
        if not self.is_settled:
            tasks = self._tasks(with_small_obstruction)
            turns = in_turns(tasks, self.budget, lambda: (self.at_least, self.at_most))
            while not self.is_settled and take_step(turns):
                yield
        if with_small_obstruction and self._shrunk_for != self.at_least:
            yield from give_up_after(_WORK_FOR_SHRINKING, self._shrink(self.at_least), self.budget)

    def _tasks(self, with_small_obstruction: bool) -> list[Task]:
        head_start = _HEAD_START_PER_HOLE * min(len(self.game.moves), MOST_COMPILED_HOLES)
        # On a tree the lower bound that comes at once is nearly always the answer, so most of the
        # work goes into finding a win. On other boards most goes into the lower bound.
        is_a_tree = is_tree(self.hardest.board)
        tasks = [
            Task(self._plans.sweep_piece, lambda: (self.hardest,), share=0.5),
            Task(self._plans.win_nearby, self._goal_on_a_large_piece, share=8 if is_a_tree else 1),
            Task(self._plans.win_nearby, self._one_check_fewer_above_the_goal),
            Task(
                self._exhaustion.on_growing_parts,
                self._goal_on_a_piece,
                share=1 if is_a_tree else 8,
            ),
            # Counting comes to an end, and mostly soon, so it can have a large share.
            Task(
                self._analysis.on_growing_parts,
                self._goal_on_a_large_piece,
                share=1 if is_a_tree else 12,
                delay=head_start if is_a_tree else 0,
            ),
        ]
        if not is_a_tree:
            tasks.append(Task(self._analysis.on_a_symmetric_part, self._large_piece, share=50))
            tasks.append(Task(self._plans.win_by_beams, self._one_check_fewer))
        if not self.game.full_start:
            tasks.append(Task(self._exhaustion.from_the_start, lambda: (self.goal,), share=4))
        if with_small_obstruction:
            tasks.append(Task(self._shrink, lambda: (self.at_least,), share=0.5, delay=head_start))
        return tasks

    # The next five methods give the tasks their questions: a piece and mostly a number of checks,
    # or None while there is nothing to ask.

    def _large_piece(self) -> tuple[Piece] | None:
        return None if self._goal_on_a_large_piece() is None else (self.hardest,)

    def _goal_on_a_piece(self) -> tuple[Piece, int] | None:
        return (self.hardest, self.goal) if self.hardest in self._plans.swept else None

    def _goal_on_a_large_piece(self) -> tuple[Piece, int] | None:
        is_large = len(self.hardest.board) > MOST_HOLES_OF_A_SMALL_PIECE
        return self._goal_on_a_piece() if is_large else None

    def _one_check_fewer(self) -> tuple[Piece, int] | None:
        """One check fewer than the best plan takes."""
        if self._goal_on_a_large_piece() is None:
            return None
        return self.hardest, self.hardest.plan.checks - 1

    def _one_check_fewer_above_the_goal(self) -> tuple[Piece, int] | None:
        return (
            None
            if self._one_check_fewer() == (self.hardest, self.goal)
            else self._one_check_fewer()
        )

    def _shrink(self, at_least: int) -> StepsTo[None]:
        if self.refutation is not None:
            yield from shrink(self.whole, self.refutation, self.refute)
        self._shrunk_for = at_least
