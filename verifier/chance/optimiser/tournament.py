"""Iterated local search from many starts, of which the better half goes on each time."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import numpy as np

from strategies.belief import Vector
from verifier.chance.optimiser.descent import RUINED, Descent, Plan
from verifier.chance.optimiser.starts_and_shakes import StartsAndShakes, fitted
from verifier.model.budget import Budget

# The first tournament has at most so many starts. The next few have twice as many each time.
_MOST_STARTS = 48
_MOST_DOUBLINGS = 3
_FINALISTS = 8
# The search ends after so many tournaments in a row that have gained nothing.
_PATIENCE = 2
# A tournament that lowers the mean by a smaller share than this has gained nothing.
_WORTHWHILE = 1e-5


class Tournament:
    """Improves a plan without changing its length.

    `best_plan` and `best_mean` may be read whenever `run` is interrupted. `after` is the mean
    number of rounds left for a bunny that outlasts the plan, for each hole.
    """

    def __init__(
        self,
        descent: Descent,
        starts_and_shakes: StartsAndShakes,
        random: Random,
        plan: Plan,
        after: Vector,
        report: Callable[[float], None],
    ) -> None:
        self._descent = descent
        self._starts_and_shakes = starts_and_shakes
        self._random = random
        self._after = after
        self._report = report
        self._first_breadth = min(_MOST_STARTS, 2 * descent.size)
        self._has_deadline = bool(after[0] > RUINED)
        mean, _ = descent.chances(plan, descent.start, after)
        # One pair, so that Ctrl-C cannot come between a mean and its plan.
        self._best = mean, plan

    @property
    def best_mean(self) -> float:
        return self._best[0]

    @property
    def best_plan(self) -> Plan:
        return self._best[1]

    def run(self, starts: Iterator[Plan], budget: Budget, floor: float, most: int | None) -> None:
        """Hold up to `most` tournaments, ever larger, until they stop gaining or reach `floor`."""
        held = 0
        held_without_gain = 0
        while held != most and held_without_gain < _PATIENCE and self.best_mean > floor:
            before = self.best_mean
            self._hold(starts, budget, self._first_breadth * 2 ** min(held, _MOST_DOUBLINGS))
            held += 1
            if self.best_mean > before * (1 - _WORTHWHILE):
                held_without_gain += 1
            else:
                held_without_gain = 0
            # Checked last, so that even the shortest time limit gets one start.
            if budget.is_spent():
                break

    def _hold(self, starts: Iterator[Plan], budget: Budget, breadth: int) -> None:
        """Descend from `breadth` starts. Then repeatedly shake the best few, and drop half."""
        descent = self._descent
        plans_by_mean = {self.best_mean: self.best_plan}
        # On a large board, some of the budget must be kept for the finalists.
        for_starts = budget.part(0.6)
        for plan in islice(starts, breadth):
            goal = max(plans_by_mean) if len(plans_by_mean) >= _FINALISTS else RUINED
            mean = descent.descend(plan, descent.start, self._after, budget, goal)
            if mean < RUINED:
                plans_by_mean[mean] = plan
                plans_by_mean = dict(sorted(plans_by_mean.items())[:_FINALISTS])
            self._offer(mean, plan)
            if for_starts.is_spent():
                break
        finalists = sorted(plans_by_mean.items())
        shakes = 2 * breadth
        while finalists and not budget.is_spent():
            finalists = [self._shake(plan, shakes, budget) for _, plan in finalists]
            finalists = sorted(finalists, key=lambda pair: pair[0])[: len(finalists) // 2]
            shakes *= 2

    def _shake(self, plan: Plan, shakes: int, budget: Budget) -> tuple[float, Plan]:
        """Change a window and descend in it, with the rounds before and after it held fixed."""
        descent = self._descent
        mean, chances, values, weights = self._survey(plan)
        for _ in range(shakes):
            if budget.is_spent():
                break
            self._report(self.best_mean)
            (begin,) = self._random.choices(range(len(plan)), cum_weights=weights)
            end = min(len(plan), begin + 4 + 3 * self._starts_and_shakes.span(len(plan)))
            window = self._starts_and_shakes.shaken(plan[begin:end], plan, self._has_deadline)
            # The new window must beat the old one by more than rounding.
            goal = float((chances[begin] * values[begin]).sum()) - 1e-9 * mean
            if descent.descend(window, chances[begin], values[end], budget, goal) < goal:
                changed = fitted(np.concatenate([plan[:begin], window, plan[end:]]), len(plan))
                if descent.descend(changed, descent.start, self._after, budget, mean) < mean:
                    plan = changed
                    mean, chances, values, weights = self._survey(plan)
                    self._offer(mean, plan)
        return mean, plan

    def _survey(self, plan: Plan) -> tuple[float, Vector, Vector, list[float]]:
        """The mean, each round's chances and values, and running weights to pick a round by."""
        mean, chances = self._descent.chances(plan, self._descent.start, self._after)
        # Rounds that many bunnies live to see matter most. The root gives late ones a turn too.
        weights = np.sqrt(chances[:-1].sum(axis=1)).cumsum().tolist()
        return mean, chances, self._descent.values(plan, self._after), weights

    def _offer(self, mean: float, plan: Plan) -> None:
        if mean < self.best_mean:
            self._best = mean, plan
        self._report(self.best_mean)
