"""Improving a plan: a backward pass values each state, then a forward pass re-picks each check."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from strategies.belief import Vector
from verifier.chance.optimiser import kernels
from verifier.chance.optimiser.goals import RUIN, Goal
from verifier.model.board import Checks
from verifier.model.budget import Budget

Plan = kernels.Array
# A plan whose cost is above this lets some bunny outlast the deadline.
RUINED = RUIN * kernels.FAINT / 2
# Small boards are spared the loading of Numba, unless they need more work than this.
_SMALL_HOLES = 12
_PLAIN_WORK = 6_000_000
# The fixed cost of one pass, counted in moves followed.
_CALL_COST = 6_000
_MOST_PASSES = 60


@cache
def _compiled_passes() -> tuple[Callable[..., None], Callable[..., float]]:
    from numba.extending import register_jitable

    from verifier.compiled import compiled

    for helper in kernels.HELPERS:
        register_jitable(helper)
    return compiled(kernels.backward), compiled(kernels.forward)


def _arrays_of(goal: Goal) -> kernels.Arrays:
    chain = goal.chain
    table = chain.table()
    goes_on = ~np.isin(table.sources, chain.ends)
    first = table.sources[goes_on].searchsorted(np.arange(chain.size + 1))
    states_in = [*chain.rules.states_in, ()]
    # A row of distances for a check of each hole, and a last row for no check.
    single_checks = [*((hole,) for hole in range(chain.size)), ()] if chain.steered else []
    distances = list(map(chain.rules.choice.distances_from, single_checks))
    return kernels.Arrays(
        first=first.astype(np.uint32),
        targets=table.targets[goes_on].astype(np.uint32),
        chance=table.chance[goes_on],
        first_state=np.cumsum([0, *map(len, states_in)]).astype(np.uint32),
        states=np.array([state for states in states_in for state in states], np.uint32),
        hole_of=np.array([] if chain.rules.one_state_to_a_hole else chain.hole_of, np.uint32),
        distance=np.array(distances, np.int32).reshape(-1, chain.size),
        toll=goal.toll,
        overlook=chain.overlook,
    )


class Descent:
    """Makes, rates and improves the plans for one game. `kernels` describes a plan's array."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        chain, checks = goal.chain, goal.checks
        self.size = chain.size
        self.hole_count = chain.hole_count
        self.start = chain.start
        self.checks = checks
        self._game = _arrays_of(goal)
        self._round_cost = chain.rules.move_count + checks * self.size + 20
        if chain.steered:
            # For each check, up to about 30 other holes are played out.
            self._round_cost *= checks * min(self.size, 30)
        self._budget = budget
        self._work_before_compiling = _PLAIN_WORK if self.size <= _SMALL_HOLES else 0

    def plan(self, rounds: Iterable[Checks]) -> Plan:
        no_check = self.hole_count
        padded = [list(holes) + [no_check] * (self.checks - len(holes)) for holes in rounds]
        return np.array(padded, np.int64).reshape(-1, self.checks)

    def rounds(self, plan: Plan) -> list[Checks]:
        return [tuple(sorted(set(row) - {self.hole_count})) for row in plan.tolist()]

    def values(self, plan: Plan, after: Vector) -> Vector:
        """For each round and state, the cost still to come. `after` gives it at the plan's end."""
        table = self._table(plan, after)
        backward, _ = self._passes(plan)
        backward(self._game, plan, table)
        return table

    def chances(self, plan: Plan, start: Vector, after: Vector) -> tuple[float, Vector]:
        """The plan's cost, and for each round and state the chance that the bunny is there."""
        table = self._table(plan, after)
        _, forward = self._passes(plan)
        cost = forward(self._game, plan, table, start, False)
        return cost, table

    def repick(self, plan: Plan, start: Vector, values: Vector) -> float:
        """Change the plan in place to what is best by these values, and give its cost."""
        _, forward = self._passes(plan)
        return forward(self._game, plan, values, start, True)

    def descend(
        self, plan: Plan, start: Vector, after: Vector, budget: Budget, to_beat: float
    ) -> float:
        """Re-pick until that gains nothing, or too little to get the cost below `to_beat`."""
        cost = float("inf")
        for _ in range(_MOST_PASSES):
            before = cost
            cost = self.repick(plan, start, self.values(plan, after))
            gain = before - cost
            has_settled = gain <= 1e-10 * cost
            # Gains shrink from pass to pass, so eight more like this one is a generous hope.
            is_hopeless = cost - 8 * gain > to_beat
            if has_settled or is_hopeless or budget.is_spent():
                break
        return cost

    def _table(self, plan: Plan, after: Vector) -> Vector:
        table = np.empty((len(plan) + 1, self.size))
        table[-1] = after
        return table

    def _passes(self, plan: Plan) -> tuple[Callable[..., Any], Callable[..., float]]:
        """The backward and the forward pass, compiled if that pays. One pass is charged for."""
        work = len(plan) * self._round_cost
        self._budget.count(work + _CALL_COST)
        self._work_before_compiling -= work
        if self._work_before_compiling < 0:
            return _compiled_passes()
        return kernels.backward, kernels.forward
