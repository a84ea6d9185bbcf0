"""Improving a plan: a backward pass values each hole, then a forward pass re-picks each check."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.chance.optimiser import kernels
from verifier.model.board import Checks
from verifier.model.budget import Budget

Plan = kernels.Array
# The cost of a bunny that outlasts a deadline. Even the faintest chance of it is ruinous.
RUIN = 1e100
# A plan whose mean is above this lets some bunny outlast the deadline.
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


class Descent:
    """Makes, rates and improves the plans for one game. `kernels` describes a plan's array."""

    def __init__(self, chain: Chain, checks: int, budget: Budget) -> None:
        self.size = chain.size
        self.start = chain.start
        self.checks = checks
        table = chain.table()
        # A row of distances for a check of each hole, and a last row for no check.
        single_checks = [*((hole,) for hole in range(self.size)), ()] if chain.steered else []
        rows = list(map(chain.rules.choice.distances_from, single_checks))
        self._board = (
            np.append(table.first, len(table.targets)).astype(np.uint32),
            table.targets.astype(np.uint32),
            np.array(rows, np.int32).reshape(-1, self.size),
        )
        self._round_cost = len(table.targets) + checks * self.size + 20
        if chain.steered:
            # For each check, up to about 30 other holes are played out.
            self._round_cost *= checks * min(self.size, 30)
        self._budget = budget
        self._work_before_compiling = _PLAIN_WORK if self.size <= _SMALL_HOLES else 0

    def plan(self, rounds: Iterable[Checks]) -> Plan:
        no_check = self.size
        padded = [list(holes) + [no_check] * (self.checks - len(holes)) for holes in rounds]
        return np.array(padded, np.int64).reshape(-1, self.checks)

    def rounds(self, plan: Plan) -> list[Checks]:
        return [tuple(sorted(set(row) - {self.size})) for row in plan.tolist()]

    def values(self, plan: Plan, after: Vector) -> Vector:
        """For each round and hole, the mean rounds left. `after` gives them at the plan's end."""
        table = self._table(plan, after)
        backward, _ = self._passes(plan)
        backward(*self._board, plan, table)
        return table

    def chances(self, plan: Plan, start: Vector, after: Vector) -> tuple[float, Vector]:
        """The plan's mean, and for each round and hole the chance that the bunny is there."""
        table = self._table(plan, after)
        _, forward = self._passes(plan)
        mean = forward(*self._board, plan, table, start, False)
        return mean, table

    def repick(self, plan: Plan, start: Vector, values: Vector) -> float:
        """Change the plan in place to what is best by these values, and give its mean."""
        _, forward = self._passes(plan)
        return forward(*self._board, plan, values, start, True)

    def descend(
        self, plan: Plan, start: Vector, after: Vector, budget: Budget, goal: float
    ) -> float:
        """Re-pick until that gains nothing, or too little to get the mean below `goal`."""
        mean = float("inf")
        for _ in range(_MOST_PASSES):
            before = mean
            mean = self.repick(plan, start, self.values(plan, after))
            gain = before - mean
            has_settled = gain <= 1e-10 * mean
            # Gains shrink from pass to pass, so eight more like this one is a generous hope.
            is_hopeless = mean - 8 * gain > goal
            if has_settled or is_hopeless or budget.is_spent():
                break
        return mean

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
