"""Iterated local search from many starts, of which the better half goes on each time."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import numpy as np

from strategies.belief import Vector
from verifier.chance.descent import RUINED, Descent, Plan
from verifier.chance.effort import Effort
from verifier.chance.variations import Variations, fitted

_MOST_STARTS, _FINALISTS, _PATIENCE = 48, 8, 2
# A tournament that lowers the mean by a smaller share than this has gained nothing.
_WORTHWHILE = 1e-5


class Tournament:
    """Holds the best plan of one length, at any moment. `after` values the bunnies it leaves."""

    def __init__(
        self,
        descent: Descent,
        variations: Variations,
        random: Random,
        plan: Plan,
        after: Vector,
        report: Callable[[float], None],
    ) -> None:
        self._descent, self._variations, self._random = descent, variations, random
        self._after, self._report = after, report
        self._breadth = min(_MOST_STARTS, 2 * descent.size)
        self._deadline = bool(after[0] > RUINED)
        self.best = descent.chances(plan, descent.start, after)[0], plan

    def run(self, starts: Iterator[Plan], effort: Effort, floor: float, most: int | None) -> None:
        """Hold up to `most` tournaments, ever larger, until they stop gaining or reach `floor`."""
        held = idle = 0
        while held != most and idle < _PATIENCE and self.best[0] > floor:
            before = self.best[0]
            self._hold(starts, effort, self._breadth << min(held, 3))
            held, idle = held + 1, idle + 1 if self.best[0] > before * (1 - _WORTHWHILE) else 0
            # Checked last, so that even the shortest time limit gets one start.
            if effort.spent():
                break

    def _hold(self, starts: Iterator[Plan], effort: Effort, breadth: int) -> None:
        descent, field = self._descent, {self.best[0]: self.best[1]}
        # On a large board, some of the effort must be kept for the finalists.
        for_entries = effort.part(0.6)
        for plan in islice(starts, breadth):
            goal = max(field) if len(field) >= _FINALISTS else RUINED
            mean = descent.descend(plan, descent.start, self._after, effort, goal)
            if mean < RUINED:
                field = dict(sorted({**field, mean: plan}.items())[:_FINALISTS])
            self._offer(mean, plan)
            if for_entries.spent():
                break
        finalists, shakes = sorted(field.items()), 2 * breadth
        while finalists and not effort.spent():
            finalists = [self._shake(plan, shakes, effort) for _, plan in finalists]
            finalists = sorted(finalists, key=lambda pair: pair[0])[: len(finalists) // 2]
            shakes *= 2

    def _shake(self, plan: Plan, shakes: int, effort: Effort) -> tuple[float, Plan]:
        """Change a window and descend in it, with the rounds before and after it held fixed."""
        descent, random, after = self._descent, self._random, self._after
        mean, chances, values, weights = self._survey(plan)
        for _ in range(shakes):
            if effort.spent():
                break
            self._report(self.best[0])
            (begin,) = random.choices(range(len(plan)), cum_weights=weights)
            end = min(len(plan), begin + 4 + 3 * self._variations.span(len(plan)))
            window = self._variations.shaken(plan[begin:end], plan, self._deadline)
            goal = float((chances[begin] * values[begin]).sum()) - 1e-9 * mean
            if descent.descend(window, chances[begin], values[end], effort, goal) < goal:
                changed = fitted(np.concatenate([plan[:begin], window, plan[end:]]), len(plan))
                if descent.descend(changed, descent.start, after, effort, mean) < mean:
                    plan = changed
                    mean, chances, values, weights = self._survey(plan)
                    self._offer(mean, plan)
        return mean, plan

    def _survey(self, plan: Plan) -> tuple[float, Vector, Vector, list[float]]:
        """The mean, each round's chances and values, and running weights to pick a round by."""
        mean, chances = self._descent.chances(plan, self._descent.start, self._after)
        weights = np.sqrt(chances[:-1].sum(axis=1)).cumsum().tolist()
        return mean, chances, self._descent.values(plan, self._after), weights

    def _offer(self, mean: float, plan: Plan) -> None:
        if mean < self.best[0]:
            self.best = mean, plan
        self._report(self.best[0])
