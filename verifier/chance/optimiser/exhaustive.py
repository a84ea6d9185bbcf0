"""With a deadline there are finitely many sequences. Trying them all proves one the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from strategies.belief import Vector
from verifier.chance.optimiser.beam import Choices
from verifier.chance.optimiser.goals import RUIN, Goal
from verifier.chance.optimiser.lower_bounds import told_late
from verifier.model.board import Checks
from verifier.model.budget import Budget

# A line is dropped unless it may beat the best by this share, which is far more than rounding.
_MARGIN = 1e-10
# Underflow may spoil the bounds on a cost below this.
_LEAST_COST = 1e-200
# The tables of bounds hold about this many numbers in all.
_MOST_CELLS = 4_000_000
# The fixed costs of extending a line and of each call on the chain, counted in moves followed.
_LINE_COST = 30_000
_CALL_COST = 5_000


class Allowed(Protocol):
    """The sequences to try, as paths through positions. Position 0 has no bunny left."""

    rounds: list[Checks]
    start: int

    def options(self, position: int, rounds_left: int) -> list[tuple[int, int]]:
        """Each round that may be played, as its index in `rounds`, with the next position."""


@dataclass
class AnySequence:
    """With no guarantee to keep, every round may always be played."""

    rounds: list[Checks]
    start: int = 1

    def options(self, position: int, rounds_left: int) -> list[tuple[int, int]]:
        return [(choice, position) for choice in range(len(self.rounds))]


@dataclass(frozen=True)
class _Line:
    """The first rounds of a sequence. No sequence that begins so costs less than `bound`."""

    bound: float
    paid: float
    chances: Vector
    position: int
    played: int = 0
    checks: Checks = ()
    before: "_Line | None" = None

    def rounds(self) -> list[Checks]:
        backwards = []
        line = self
        while line.before is not None:
            backwards.append(line.checks)
            line = line.before
        return backwards[::-1]


class Exhaustion:
    """A depth-first search that leaves out the lines which a bound shows to be no better.

    `best` and `lower_bound` may be read whenever `run` has ended or was interrupted.
    """

    def __init__(
        self,
        goal: Goal,
        choices: Choices | None,
        allowed: Allowed,
        deadline: int,
        best: Sequence[Checks],
    ) -> None:
        self._goal = goal
        self._choices = choices
        self._allowed = allowed
        self._deadline = deadline
        # For each number of rounds left, the columns of `told_late`.
        self._tables: list[Vector] = []
        self._open = [_Line(0, 0, goal.chain.start, allowed.start)]
        self._offered = best
        self._found: _Line | None = None
        self._least = self._cost_of(best)

    @property
    def best(self) -> Sequence[Checks]:
        return self._offered if self._found is None else self._found.rounds()

    @property
    def lower_bound(self) -> float:
        least = min([self._least * (1 - _MARGIN), *(line.bound for line in self._open)])
        if least < _LEAST_COST:
            return 0.0
        return least * (1 - self._goal.chain.rounding(self._deadline))

    @property
    def is_finished(self) -> bool:
        return not self._open

    def run(self, budget: Budget) -> Iterator[float]:
        """Search until the end or the budget's end. It yields the least cost so far, as it goes."""
        self._make_tables(budget)
        # Lines that reach the same chances go on alike, so only the cheapest of them is followed.
        cheapest: dict[tuple[int, int, bytes], float] = {}
        while self._open and not budget.is_spent():
            line = self._open[-1]
            key = line.played, line.position, line.chances.tobytes()
            extensions = []
            if self._may_win(line.bound) and line.paid < cheapest.get(key, RUIN):
                cheapest[key] = line.paid
                extensions = self._extensions(line, budget)
                yield self._least
            # In one step, so that an interruption never loses an open line.
            self._open[-1:] = sorted(extensions, key=lambda line: -line.bound)

    def _may_win(self, bound: float) -> bool:
        return bound < self._least * (1 - _MARGIN)

    def _make_tables(self, budget: Budget) -> None:
        if self._choices is None:
            return
        goal, steps = self._goal, self._choices.steps
        after = np.full(goal.chain.size, RUIN if goal.by is None else 1.0)
        most_plans = _MOST_CELLS // (self._deadline * goal.chain.size)
        self._tables = list(islice(told_late(steps, goal.toll, after, most_plans), self._deadline))
        budget.count(self._deadline * self._tables[0].size * len(steps))

    def _extensions(self, line: _Line, budget: Budget) -> list[_Line]:
        """The lines that are one round longer, are unfinished, and may yet beat the best."""
        options = self._allowed.options(line.position, self._deadline - line.played)
        played = line.played + 1
        paid = line.paid + self._goal.paid(line.chances)
        following, to_come = self._outlook(line, [choice for choice, _ in options], budget)
        extensions = []
        for (choice, position), chances, least in zip(options, following, to_come, strict=True):
            is_whole = played == self._deadline or position == 0
            bound = paid + (float(chances.sum()) if is_whole else least)
            if not self._may_win(bound):
                continue
            checks = self._allowed.rounds[choice]
            longer = _Line(bound, paid, chances, position, played, checks, line)
            if is_whole:
                self._found, self._least = longer, bound
            else:
                extensions.append(longer)
        return extensions

    def _outlook(
        self, line: _Line, choices: list[int], budget: Budget
    ) -> tuple[Sequence[Vector] | Vector, list[float]]:
        """For each choice, the chances after it, and a lower bound on the cost from there on."""
        chain = self._goal.chain
        if self._choices is None:
            budget.count(_LINE_COST + len(choices) * (chain.round_cost + _CALL_COST))
            rounds = self._allowed.rounds
            after_each = [chain.after(line.chances, rounds[choice]) for choice in choices]
            return after_each, [0.0] * len(choices)
        table = self._tables[self._deadline - line.played - 1]
        budget.count(_LINE_COST + len(choices) * table.size // 8)
        following = (line.chances @ self._choices.steps)[choices]
        return following, (following @ table).min(axis=1).tolist()

    def _cost_of(self, rounds: Sequence[Checks]) -> float:
        chances = self._goal.chain.start
        paid = 0.0
        for checks in rounds:
            paid += self._goal.paid(chances)
            chances = self._goal.chain.after(chances, checks)
        return paid + float(chances.sum())
