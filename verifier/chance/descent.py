"""Improving a plan: a backward pass values each hole, then a forward pass re-picks each check."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from strategies.belief import Vector
from verifier.chance import passes
from verifier.chance.chain import Chain
from verifier.chance.passes import Array as Plan
from verifier.game import Checks

# The cost of a bunny that outlasts a deadline. Even the faintest chance of it is ruinous.
RUIN = 1e100
RUINED = RUIN * passes.FAINT / 2
# Plain Python follows this many moves in about the time that it takes to load Numba.
_WORK_BEFORE_COMPILING = 1_000_000
_MOST_PASSES = 60


@dataclass
class Clock:
    """Says when to stop: at the time limit, or once the user has interrupted."""

    end: float
    interrupted: bool = False

    @property
    def left(self) -> float:
        return 0.0 if self.interrupted else max(0.0, self.end - time.monotonic())

    def stopped(self) -> bool:
        return not self.left


@cache
def _compiled_passes() -> tuple[Callable[..., None], Callable[..., float]]:
    from numba.extending import register_jitable

    from verifier.compiled import compiled

    for helper in passes.HELPERS:
        register_jitable(inline="never")(helper)
    return compiled(passes.backward), compiled(passes.forward)


class Descent:
    """Plans for one game. `distances[c][h]` is needed only if the bunny flees."""

    def __init__(self, chain: Chain, checks: int, distances: Sequence[Sequence[int]]) -> None:
        table, self.size = chain.table(), chain.size
        self.start, self.checks = chain.start, checks
        rows = [*distances, [self.size] * self.size] if chain.flees else []
        self._board = (
            np.append(table.first, len(table.targets)).astype(np.uint32),
            table.targets.astype(np.uint32),
            np.array(rows, np.int32).reshape(-1, self.size),
        )
        self.round_cost = (len(table.targets) + checks * self.size + 20) * (
            checks * min(self.size, 30) if chain.flees else 1
        )
        self.work = 0

    def plan(self, rounds: Iterable[Checks]) -> Plan:
        padded = [(*holes, *[self.size] * (self.checks - len(holes))) for holes in rounds]
        return np.array(padded, np.int64).reshape(-1, self.checks)

    def rounds(self, plan: Plan) -> list[Checks]:
        return [tuple(sorted(set(row) - {self.size})) for row in plan.tolist()]

    def values(self, plan: Plan, after: Vector) -> Vector:
        """For each round and hole, the mean rounds left, if `after` are left when the plan ends."""
        table = self._table(plan, after)
        self._passes(plan)[0](*self._board, plan, table)
        return table

    def chances(self, plan: Plan, start: Vector, after: Vector) -> tuple[float, Vector]:
        """The plan's mean, and for each round and hole the chance that the bunny is there."""
        table = self._table(plan, after)
        return self._passes(plan)[1](*self._board, plan, table, start, False), table

    def repick(self, plan: Plan, start: Vector, values: Vector) -> float:
        """Change the plan in place to what is best by these values, and give its mean."""
        return self._passes(plan)[1](*self._board, plan, values, start, True)

    def descend(self, plan: Plan, start: Vector, after: Vector, clock: Clock, goal: float) -> float:
        """Re-pick until that gains nothing, or too little to get below `goal`."""
        mean = float("inf")
        for _ in range(_MOST_PASSES):
            mean, before = self.repick(plan, start, self.values(plan, after)), mean
            gain = before - mean
            if gain <= 1e-10 * mean or mean - 8 * gain > goal or clock.stopped():
                break
        return mean

    def _table(self, plan: Plan, after: Vector) -> Vector:
        table = np.empty((len(plan) + 1, self.size))
        table[-1] = after
        return table

    def _passes(self, plan: Plan) -> tuple[Callable[..., Any], Callable[..., float]]:
        self.work += len(plan) * self.round_cost
        if self.work > _WORK_BEFORE_COMPILING:
            return _compiled_passes()
        return passes.backward, passes.forward
