"""Iterated local search from many starts, of which the better half goes on each time."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import numpy as np

from strategies.belief import Vector
from verifier.chance.descent import RUINED, Clock, Descent, Plan
from verifier.chance.variations import Variations, fitted

_STARTS, _FINALISTS, _SHAKES = 48, 8, 100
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
        self._deadline = bool(after[0] > RUINED)
        self.best = descent.chances(plan, descent.start, after)[0], plan

    def run(self, starts: Iterator[Plan], clock: Clock, floor: float, patience: int) -> None:
        """Hold larger and larger tournaments, until `patience` in a row gain nothing."""
        scale, idle = 1, 0
        while idle < patience and self.best[0] > floor and not clock.stopped():
            before = self.best[0]
            self._hold(starts, clock, scale)
            idle = idle + 1 if self.best[0] > before * (1 - _WORTHWHILE) else 0
            scale = min(2 * scale, 8)

    def _hold(self, starts: Iterator[Plan], clock: Clock, scale: int) -> None:
        descent, field = self._descent, {self.best[0]: self.best[1]}
        # On a large board, half of the time is kept for the finalists.
        entries_close = Clock(clock.end - clock.left / 2)
        for plan in islice(starts, _STARTS * scale):
            goal = max(field) if len(field) >= _FINALISTS else RUINED
            mean = descent.descend(plan, descent.start, self._after, clock, goal)
            if mean < RUINED:
                field = dict(sorted({**field, mean: plan}.items())[:_FINALISTS])
            self._offer(mean, plan)
            if entries_close.stopped():
                break
        finalists, shakes = sorted(field.items()), _SHAKES * scale
        while finalists and not clock.stopped():
            finalists = [self._shake(plan, shakes, clock) for _, plan in finalists]
            finalists = sorted(finalists, key=lambda pair: pair[0])[: len(finalists) // 2]
            shakes *= 2

    def _shake(self, plan: Plan, shakes: int, clock: Clock) -> tuple[float, Plan]:
        """Change a window and descend in it, with the rounds before and after it held fixed."""
        descent, random, after = self._descent, self._random, self._after
        mean, chances, values, weights = self._survey(plan)
        for _ in range(shakes):
            if clock.stopped():
                break
            self._report(self.best[0])
            (begin,) = random.choices(range(len(plan)), cum_weights=weights)
            end = min(len(plan), begin + 4 + 3 * self._variations.span(len(plan)))
            window = self._variations.shaken(plan[begin:end], plan, self._deadline)
            goal = float((chances[begin] * values[begin]).sum()) - 1e-9 * mean
            if descent.descend(window, chances[begin], values[end], clock, goal) < goal:
                changed = fitted(np.concatenate([plan[:begin], window, plan[end:]]), len(plan))
                if descent.descend(changed, descent.start, after, clock, mean) < mean:
                    plan = changed
                    mean, chances, values, weights = self._survey(plan)
                    self._offer(mean, plan)
        return mean, plan

    def _survey(self, plan: Plan) -> tuple[float, Vector, Vector, list[float]]:
        """The mean, the chances and values of each round, and running weights to pick a round by."""
        mean, chances = self._descent.chances(plan, self._descent.start, self._after)
        weights = np.sqrt(chances[:-1].sum(axis=1)).cumsum().tolist()
        return mean, chances, self._descent.values(plan, self._after), weights

    def _offer(self, mean: float, plan: Plan) -> None:
        if mean < self.best[0]:
            self.best = mean, plan
        self._report(self.best[0])
