"""Lower bounds on the cost of every strategy.

Let V(p) be the least cost for chances p, which need not sum to 1. A sequence's cost is linear in
p, so V is the minimum of linear functions. Hence V(cp) = c V(p), and V(p + q) >= V(p) + V(q).
A strategy that tosses coins is an average of sequences, so it does no better.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import fsum, inf

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.chance.optimiser.beam import Choices
from verifier.chance.optimiser.goals import Goal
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
# The crowd is followed until so few need be free, or for so many rounds.
_NEGLIGIBLE = 1e-12
MOST_ROUNDS = 20_000
_ROUNDS_TO_GET_AWAY = (1, 2, 4, 8, 16, 32, 64)


def crowding_bound(goal: Goal) -> float:
    """A lower bound on the cost that is cheap on any board.

    Picture the crowd of bunnies if none were ever caught. No round meets more of them than the
    fullest holes of that crowd hold, so no hunter does better than one who always meets so many.
    """
    if goal.name == "miss":
        return max(_least_to_get_away(goal, rounds) for rounds in _ROUNDS_TO_GET_AWAY)
    least_free = _least_free(goal)
    if goal.by is not None:
        return next(islice(least_free, goal.by, None), 0.0)
    return max(1.0, fsum(least_free))


def _least_free(goal: Goal) -> Iterator[float]:
    """After 0, 1, 2, ... rounds, the least share that is still free, while that matters."""
    chain = goal.chain
    # Upper bounds on the checks that a bunny has met on average, and on the share that has left
    # the chain.
    meetings = gone = 0.0
    for played, crowd in enumerate(islice(_crowds(chain), MOST_ROUNDS + 1)):
        rounding = 2 * chain.rounding(played) * max(1, meetings)
        free = _least_unseen(chain, 1 - gone - rounding, meetings + rounding)
        if free < _NEGLIGIBLE:
            return
        yield free
        meetings += _in_fullest_holes(goal, crowd)
        gone += float(crowd[chain.ends].sum())


def _least_to_get_away(goal: Goal, rounds: int) -> float:
    """A bound on the miss, from the crowd of just those bunnies that exit within so many rounds."""
    chain = goal.chain
    # For each state, the chance of reaching an exit in the rounds that are left.
    gets_away = goal.toll
    meetings = 0.0
    for crowd in reversed(list(islice(_crowds(chain), rounds))):
        gets_away = goal.toll + chain.backward(gets_away, chain.rules.turn(()))
        meetings += _in_fullest_holes(goal, crowd * gets_away)
    rounding = 2 * chain.rounding(2 * rounds)
    share = float(chain.start @ gets_away)
    return _least_unseen(chain, share * (1 - rounding), meetings * (1 + rounding))


def _in_fullest_holes(goal: Goal, crowd: Vector) -> float:
    in_holes = goal.chain.by_hole(crowd)
    return float(np.partition(in_holes, -goal.checks)[-goal.checks :].sum())


def _crowds(chain: Chain) -> Iterator[Vector]:
    """For each round, the most that each state can hold if no check ever catches a bunny."""
    table = chain.table()
    crowd = chain.start
    while True:
        yield crowd
        if chain.steered:
            # The checks may drive all the bunnies of a hole along any one of its moves.
            crowd = np.minimum(1.0, np.bincount(table.targets, crowd[table.sources], chain.size))
        else:
            crowd = chain.after(crowd, ())


def _least_unseen(chain: Chain, share: float, meetings: float) -> float:
    """The least that stays free of this share of the bunnies, if it meets so many checks in all.

    Each further meeting with one bunny catches less, so the best case spreads them evenly.
    """
    if share <= 0:
        return 0.0
    each, share_with_one_more = divmod(meetings / share, 1)
    return float(share * chain.overlook**each * (1 - share_with_one_more * chain.detection))


class BeliefSearch:
    """Closes in on V from both sides on a small board, by heuristic search value iteration."""

    def __init__(self, goal: Goal, choices: Choices) -> None:
        self._start = goal.chain.start
        self._toll = goal.toll
        self._choices = choices.rounds
        self._steps = choices.steps
        size = goal.chain.size
        self._told_late = _told_late_for_ever(self._steps, goal.toll)
        # Beliefs that sum to 1, as columns, and a lower bound on V at each.
        self._beliefs = np.zeros((size, 0))
        self._values = np.zeros(0)
        # What each of those bounds has beyond the first round's toll, which is paid anyway.
        self._gains = np.zeros(0)
        # The cost from each state under some strategy, as columns. Guessing is the first.
        self._costs = _cost_of_guessing(goal, choices)[:, None]
        # Bounds on V at the start.
        self.lower = goal.paid(self._start)
        self.upper = float(self._start @ self._costs[:, 0])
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
            upper = (chances @ self._costs).min()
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
            costs = (following @ self._costs).min(axis=1)
            # The first of the choices that tie, so that rounding does not decide between them.
            is_best = costs <= costs.min() * (1 + 1e-12)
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
        best = (shares * self._gains).argmax()
        # Taking off a little too much keeps rounding on the safe side.
        rest = np.maximum(0, chances - shares[best] / _SHRINK * self._beliefs[:, best])
        return float(shares[best] * self._values[best] + (rest @ self._told_late).min())

    def _update(self, belief: Vector) -> tuple[float, float]:
        """Look one round ahead of the belief, and store and return both bounds on V there."""
        following = belief @ self._steps
        _, lower_after = self._best_choice(following)
        lower = (float(belief @ self._toll) + lower_after) * _SHRINK
        # A known belief is dropped if the new one implies a bound on it that is at least as good.
        overshoot = (belief[:, None] / np.maximum(self._beliefs, _TINY)).max(axis=0)
        kept = self._gains > lower_after / overshoot
        self._beliefs = np.column_stack([self._beliefs[:, kept], belief])
        self._values = np.append(self._values[kept], lower)
        self._gains = np.append(self._gains[kept], lower_after)

        # The best new strategy plays one choice, and goes on with one of the known strategies.
        choice, strategy = divmod(int((following @ self._costs).argmin()), self._costs.shape[1])
        costs = self._toll + self._steps[choice] @ self._costs[:, strategy]
        if belief @ costs < (belief @ self._costs).min():
            # A known strategy is dropped unless it beats the new one from some state.
            kept = (self._costs < costs[:, None]).any(axis=0)
            self._costs = np.column_stack([self._costs[:, kept], costs])
        return lower, float(belief @ costs)


def told_late(
    steps: Vector, toll: Vector, after: Vector, most_plans: int = _MOST_PLANS
) -> Iterator[Vector]:
    """For 0, 1, 2, ... rounds, and then the cost `after`: columns that bound the least cost.

    The least product of a column with p is at most the least cost from p. The columns are the
    costs of a hunter who is told where the bunny was d rounds ago, which can only help. There is
    one for each plan of the next d rounds, and d is as large as `most_plans` allows.
    """
    choices, size, _ = steps.shape
    plans = choices
    while 1 < plans * choices <= min(most_plans, _MOST_PLANS):
        plans *= choices
    costs = np.repeat(after[:, None], plans, axis=1)
    while True:
        yield costs
        # The axes are the first round, the state, the rounds in between, and the newly planned one.
        later = (steps @ costs).reshape(choices, size, -1, choices)
        least = np.minimum.reduce([later[..., choice] for choice in range(choices)])
        costs = (toll[:, None] + least.transpose(1, 0, 2).reshape(size, plans)) * _SHRINK


def _told_late_for_ever(steps: Vector, toll: Vector) -> Vector:
    """As `told_late`, with no last round. The costs climb from 0, so any of them would do."""
    climbing = islice(told_late(steps, toll, np.zeros(len(toll))), _DEEPEST + 1)
    for before, costs in pairwise(climbing):
        if (costs - before).max() < 1e-7:
            break
    return costs


def _cost_of_guessing(goal: Goal, choices: Choices) -> Vector:
    """For each state, the cost if every round is drawn afresh from the fullest choices."""
    is_full = [len(checks) == goal.checks for checks in choices.rounds]
    step = choices.steps[is_full].mean(axis=0)
    costs: Vector = np.linalg.lstsq(np.eye(len(step)) - step, goal.toll)[0]
    return costs
