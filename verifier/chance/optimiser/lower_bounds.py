"""Lower bounds on the mean of every strategy.

Let V(p) be the least mean for chances p, which need not sum to 1. A sequence's mean is linear in
p, so V is the minimum of linear functions. Hence V(cp) = c V(p), and V(p + q) >= V(p) + V(q).
A strategy that tosses coins is an average of sequences, so it does no better.
"""

from math import inf

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.chance.optimiser.beam import Choices
from verifier.model.board import Checks

_MOST_PLANS = 8_000
# Each bound is shrunk by this factor as it is stored: far more than one step's rounding can add.
_SHRINK = 1 - 1e-13
# The most rounds that any line of play, or any iteration, looks ahead.
_DEEPEST = 200
# The fixed cost of a few calls of NumPy, counted in moves followed.
_CALL_COST = 10_000
# Stands in for zero under a division.
_TINY = 1e-300


def crowding_bound(chain: Chain, checks: int) -> float:
    """A lower bound on the mean that is cheap on any board.

    Picture the crowd of bunnies if none were ever caught. No round catches more than the fullest
    holes of that crowd hold, so the mean is at least that of a hunter who always catches so much.
    """
    crowd = chain.start
    caught = 0.0
    mean = 0.0
    rounds = 0
    table = chain.table()
    while caught < 1:
        mean += 1 - caught
        caught += float(np.partition(crowd, -checks)[-checks:].sum())
        rounds += 1
        if chain.steered:
            # The checks may drive all the bunnies of a hole along any one of its moves.
            crowd = np.minimum(1.0, np.bincount(table.targets, crowd[table.sources], chain.size))
        else:
            crowd = chain.after(crowd, ())
    return max(1.0, mean - 2 * rounds * chain.rounding(rounds))


class BeliefSearch:
    """Closes in on V from both sides on a small board, by heuristic search value iteration."""

    def __init__(self, start: Vector, choices: Choices) -> None:
        self._start = start
        self._choices = choices.rounds
        self._steps = choices.steps
        size = len(start)
        self._told_late = _told_late(self._steps)
        # Beliefs that sum to 1, as columns, and a lower bound on V at each.
        self._beliefs = np.zeros((size, 0))
        self._values = np.zeros(0)
        # The mean from each hole under some strategy, as columns. Guessing is the first.
        self._means = np.full((size, 1), size / len(choices.rounds[0]))
        # Bounds on V at the start.
        self.lower = 1.0
        self.upper = float(self._means[0, 0])
        self.work = 0

    def narrow(self) -> None:
        """Follow the line of play with the least lower bound, then update its beliefs backwards."""
        line: list[Vector] = []
        chances = self._start
        small_gap = (self.upper - self.lower) / 2
        while len(line) < _DEEPEST:
            line.append(chances / chances.sum())
            following = chances @ self._steps
            choice, lower = self._best_choice(following)
            chances = following[choice]
            upper = (chances @ self._means).min()
            if upper - lower <= small_gap:
                break
        # The last belief to be updated is the start.
        for belief in reversed(line):
            lower, upper = self._update(belief)
        self.lower = max(self.lower, lower)
        self.upper = min(self.upper, upper)

    def best_rounds(self, count: int) -> list[Checks]:
        """Up to `count` rounds, each of which is the choice with the least upper bound."""
        rounds: list[Checks] = []
        belief = self._start
        while len(rounds) < count and belief.any():
            following = belief @ self._steps
            means = (following @ self._means).min(axis=1)
            # The first of the choices that tie, so that rounding does not decide between them.
            is_best = means <= means.min() * (1 + 1e-12)
            choice = int(is_best.argmax())
            rounds.append(self._choices[choice])
            belief = following[choice] / (following[choice].sum() or 1)
        return rounds

    def _best_choice(self, following: Vector) -> tuple[int, float]:
        """The choice whose row of `following` has the least lower bound, and that bound."""
        self.work += _CALL_COST + following.size * self._told_late.shape[1] // 8
        rough = (following @ self._told_late).min(axis=1)
        best = 0
        least = inf
        for choice in rough.argsort().tolist():
            if rough[choice] >= least:
                break
            bound = max(float(rough[choice]), self._bound_from_beliefs(following[choice]))
            if bound < least:
                best = choice
                least = bound
        return best, least

    def _bound_from_beliefs(self, chances: Vector) -> float:
        """A lower bound on V(p): if p >= cq for a known belief q, V(p) >= c V(q) + V(p - cq)."""
        if len(self._values) == 0:
            return 0.0
        self.work += _CALL_COST + self._beliefs.size + self._told_late.size // 4
        # For each known belief q, the largest such c.
        shares = 1 / (self._beliefs * (1 / np.maximum(chances, _TINY))[:, None]).max(axis=0)
        # Every bunny needs one round anyway, so a belief helps by what its bound has beyond 1.
        best = (shares * (self._values - 1)).argmax()
        # Taking off a little too much keeps rounding on the safe side.
        rest = np.maximum(0, chances - shares[best] / _SHRINK * self._beliefs[:, best])
        return float(shares[best] * self._values[best] + (rest @ self._told_late).min())

    def _update(self, belief: Vector) -> tuple[float, float]:
        """Look one round ahead of the belief, and store and return both bounds on V there."""
        following = belief @ self._steps
        _, lower_after = self._best_choice(following)
        lower = (1 + lower_after) * _SHRINK
        # A known belief is dropped if the new one implies a bound on it that is at least as good.
        overshoot = (belief[:, None] / np.maximum(self._beliefs, _TINY)).max(axis=0)
        kept = self._values - 1 > (lower - 1) / overshoot
        self._beliefs = np.column_stack([self._beliefs[:, kept], belief])
        self._values = np.append(self._values[kept], lower)

        # The best new strategy plays one choice, and goes on with one of the known strategies.
        choice, strategy = divmod(int((following @ self._means).argmin()), self._means.shape[1])
        means = 1 + self._steps[choice] @ self._means[:, strategy]
        if belief @ means < (belief @ self._means).min():
            # A known strategy is dropped unless it beats the new one from some hole.
            kept = (self._means < means[:, None]).any(axis=0)
            self._means = np.column_stack([self._means[:, kept], means])
        return lower, float(belief @ means)


def _told_late(steps: Vector) -> Vector:
    """Columns whose least product with p is at most V(p).

    They are the means of a hunter who is told where the bunny was d rounds ago, which can only
    help. There is one column for each plan of the next d rounds, and d is as large as
    `_MOST_PLANS` allows. The iteration climbs to those means from 0, so it may stop at any step.
    """
    choices, size, _ = steps.shape
    plans = choices
    while 1 < plans * choices <= _MOST_PLANS:
        plans *= choices
    means = np.zeros((size, plans))
    for _ in range(_DEEPEST):
        # The axes are the first round, the hole, the rounds in between, and the newly planned one.
        later = (steps @ means).reshape(choices, size, -1, choices)
        least = np.minimum.reduce([later[..., choice] for choice in range(choices)])
        before = means
        means = (1 + least.transpose(1, 0, 2).reshape(size, plans)) * _SHRINK
        if (means - before).max() < 1e-7:
            break
    return means
