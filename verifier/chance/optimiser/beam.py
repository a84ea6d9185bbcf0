"""On a small board every round can be tried, from many beliefs at once."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Indices
from verifier.chance.optimiser.goals import Goal
from verifier.model.board import Checks
from verifier.model.budget import Budget

_MOST_STATES = 48
_MOST_CHOICES = 220
# The fixed cost of one round of the beam, counted in moves followed.
_ROUND_COST = 60_000


@dataclass(frozen=True)
class Choices:
    """Every round worth trying. `chances @ steps[i]` are the chances after `rounds[i]`."""

    rounds: list[Checks]
    steps: Vector

    @classmethod
    def of(cls, goal: Goal) -> "Choices | None":
        """The choices on this board, or None if there are too many to try them all."""
        chain = goal.chain
        rounds = rounds_worth_trying(goal, _MOST_CHOICES)
        if chain.size > _MOST_STATES or rounds is None:
            return None
        certain_starts = np.eye(chain.size)
        steps = [[chain.after(start, holes) for start in certain_starts] for holes in rounds]
        return cls(rounds, np.array(steps))


def rounds_worth_trying(goal: Goal, most: int) -> list[Checks] | None:
    """The rounds that some best sequence keeps to, fullest first. None if there are over `most`."""
    holes = goal.chain.hole_count
    # More checks never hurt, unless they steer the bunny.
    sizes = range(goal.checks, -1, -1) if goal.chain.steered else [goal.checks]
    if sum(comb(holes, size) for size in sizes) > most:
        return None
    return [checks for size in sizes for checks in combinations(range(holes), size)]


def beam_search(
    goal: Goal, choices: Choices, guesses: Vector, length: int, width: int, budget: Budget
) -> list[Checks]:
    """The best line of play of up to `length` rounds, found by keeping `width` lines at a time.

    Each row of `guesses` estimates the cost still to come from each state. A line scores the cost
    of its rounds so far, plus what is to come by the row that suits it best.
    """
    choice_count = len(choices.rounds)
    start = goal.chain.start
    size = len(start)
    steps = np.hstack(list(choices.steps))
    # Different beliefs are unlikely to have the same sum under these weights.
    fingerprint_weights = np.sqrt(np.arange(2, size + 2))
    # For each line, best first: the chances after it, and the cost of its rounds.
    chances = start[None]
    paid = np.zeros(1)
    # For each round, the extensions that were kept, each as line * choice_count + choice.
    history: list[Indices] = []
    while len(history) < length and chances[0].any():
        if history and budget.is_spent():
            break
        paid = np.repeat(paid + (chances * goal.toll).sum(axis=1), choice_count)
        chances = (chances @ steps).reshape(-1, size)
        free = chances.sum(axis=1)
        # A rough score picks the few lines that are worth the full one.
        hopeful = np.argsort(paid + chances @ guesses.mean(axis=0), kind="stable")[: 4 * width]
        scores = paid[hopeful] + (chances[hopeful] @ guesses.T).min(axis=1)
        order = hopeful[scores.argsort(kind="stable")]
        # Of the lines that reach much the same belief, only the best goes on.
        fingerprints = chances[order] @ fingerprint_weights / np.maximum(free[order], 1e-300)
        _, first_of_each = np.unique(np.round(fingerprints, 6), return_index=True)
        kept = order[np.sort(first_of_each)[:width]]
        budget.count(_ROUND_COST + 8 * chances.size + len(hopeful) * 2 * len(guesses))
        chances = chances[kept]
        paid = paid[kept]
        history.append(kept)
    # Trace the best line back from its last round.
    rounds = []
    line = 0
    for kept in reversed(history):
        line, choice = divmod(int(kept[line]), choice_count)
        rounds.append(choices.rounds[choice])
    return rounds[::-1]
