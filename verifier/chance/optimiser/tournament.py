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
# A tournament that lowers the cost by a smaller share than this has gained nothing.
_WORTHWHILE = 1e-5


class Tournament:
    """Improves a plan without changing its length.

    `best_plan` and `best_cost` may be read whenever `run` is interrupted. `after` is the cost of
    a bunny that outlasts the plan, for each state.
    """

    def __init__(
        self,
        descent: Descent,
        starts_and_shakes: StartsAndShakes,
        random: Random,
        plan: Plan,
        after: Vector,
        has_deadline: bool,
        report: Callable[[float], None],
    ) -> None:
        self._descent = descent
        self._starts_and_shakes = starts_and_shakes
        self._random = random
        self._after = after
        self._report = report
        self._first_breadth = min(_MOST_STARTS, 2 * descent.size)
        self._has_deadline = has_deadline
        cost, _ = descent.chances(plan, descent.start, after)
        # One pair, so that Ctrl-C cannot come between a cost and its plan.
        self._best = cost, plan

    @property
    def best_cost(self) -> float:
        return self._best[0]

    @property
    def best_plan(self) -> Plan:
        return self._best[1]

    def run(self, starts: Iterator[Plan], budget: Budget, floor: float, most: int | None) -> None:
        """Hold up to `most` tournaments, ever larger, until they stop gaining or reach `floor`."""
        held = 0
        held_without_gain = 0
        while held != most and held_without_gain < _PATIENCE and self.best_cost > floor:
            before = self.best_cost
            self._hold(starts, budget, self._first_breadth * 2 ** min(held, _MOST_DOUBLINGS))
            held += 1
            if self.best_cost > before * (1 - _WORTHWHILE):
                held_without_gain += 1
            else:
                held_without_gain = 0
            # Checked last, so that even the shortest time limit gets one start.
            if budget.is_spent():
                break

    def _hold(self, starts: Iterator[Plan], budget: Budget, breadth: int) -> None:
        """Descend from `breadth` starts. Then repeatedly shake the best few, and drop half."""
        descent = self._descent
        plans_by_cost = {self.best_cost: self.best_plan}
        # On a large board, some of the budget must be kept for the finalists.
        for_starts = budget.part(0.6)
        for plan in islice(starts, breadth):
            to_beat = max(plans_by_cost) if len(plans_by_cost) >= _FINALISTS else RUINED
            cost = descent.descend(plan, descent.start, self._after, budget, to_beat)
            if cost < RUINED:
                plans_by_cost[cost] = plan
                plans_by_cost = dict(sorted(plans_by_cost.items())[:_FINALISTS])
            self._offer(cost, plan)
            if for_starts.is_spent():
                break
        finalists = sorted(plans_by_cost.items())
        shakes = 2 * breadth
        while finalists and not budget.is_spent():
            finalists = [self._shake(plan, shakes, budget) for _, plan in finalists]
            finalists = sorted(finalists, key=lambda pair: pair[0])[: len(finalists) // 2]
            shakes *= 2

    def _shake(self, plan: Plan, shakes: int, budget: Budget) -> tuple[float, Plan]:
        """Change a window and descend in it, with the rounds before and after it held fixed."""
        descent = self._descent
        cost, chances, values, weights = self._survey(plan)
        for _ in range(shakes):
            if budget.is_spent():
                break
            self._report(self.best_cost)
            (begin,) = self._random.choices(range(len(plan)), cum_weights=weights)
            end = min(len(plan), begin + 4 + 3 * self._starts_and_shakes.span(len(plan)))
            window = self._starts_and_shakes.shaken(plan[begin:end], plan, self._has_deadline)
            # The new window must beat the old one by more than rounding.
            to_beat = float((chances[begin] * values[begin]).sum()) - 1e-9 * cost
            if descent.descend(window, chances[begin], values[end], budget, to_beat) < to_beat:
                changed = fitted(np.concatenate([plan[:begin], window, plan[end:]]), len(plan))
                if descent.descend(changed, descent.start, self._after, budget, cost) < cost:
                    plan = changed
                    cost, chances, values, weights = self._survey(plan)
                    self._offer(cost, plan)
        return cost, plan

    def _survey(self, plan: Plan) -> tuple[float, Vector, Vector, list[float]]:
        """The cost, each round's chances and values, and running weights to pick a round by."""
        cost, chances = self._descent.chances(plan, self._descent.start, self._after)
        # Rounds that many bunnies live to see matter most. The root gives late ones a turn too.
        weights = np.sqrt(chances[:-1].sum(axis=1)).cumsum().tolist()
        return cost, chances, self._descent.values(plan, self._after), weights

    def _offer(self, cost: float, plan: Plan) -> None:
        if cost < self.best_cost:
            self._best = cost, plan
        self._report(self.best_cost)
