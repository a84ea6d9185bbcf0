"""On a small board every round can be tried, from many beliefs at once."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain, Indices
from verifier.model.board import Checks
from verifier.model.budget import Budget

_MOST_HOLES = 48
_MOST_CHOICES = 220
# The fixed cost of one round of the beam, counted in moves followed.
_ROUND_COST = 60_000


@dataclass(frozen=True)
class Choices:
    """Every round worth trying. `chances @ steps[i]` are the chances after `rounds[i]`."""

    rounds: list[Checks]
    steps: Vector

    @classmethod
    def of(cls, chain: Chain, checks: int) -> "Choices | None":
        """The choices on this board, or None if there are too many to try them all."""
        # More checks never hurt, unless they steer the bunny.
        sizes = range(checks, -1, -1) if chain.steered else [checks]
        if chain.size > _MOST_HOLES:
            return None
        if sum(comb(chain.size, size) for size in sizes) > _MOST_CHOICES:
            return None
        rounds = [holes for size in sizes for holes in combinations(range(chain.size), size)]
        certain_starts = np.eye(chain.size)
        steps = [[chain.after(start, holes) for start in certain_starts] for holes in rounds]
        return cls(rounds, np.array(steps))


def beam_search(
    choices: Choices, start: Vector, guesses: Vector, length: int, width: int, budget: Budget
) -> list[Checks]:
    """The best line of play of up to `length` rounds, found by keeping `width` lines at a time.

    Each row of `guesses` estimates the mean rounds left from each hole. A line scores the rounds
    that it has played, plus the rounds left by the row that suits it best.
    """
    choice_count = len(choices.rounds)
    size = len(start)
    steps = np.hstack(list(choices.steps))
    # Different beliefs are unlikely to have the same sum under these weights.
    fingerprint_weights = np.sqrt(np.arange(2, size + 2))
    # For each line, best first: the chances after it, and the mean number of its rounds played.
    chances = start[None]
    played = np.zeros(1)
    # For each round, the extensions that were kept, each as line * choice_count + choice.
    history: list[Indices] = []
    while len(history) < length and chances[0].any():
        if history and budget.is_spent():
            break
        played = np.repeat(played + chances.sum(axis=1), choice_count)
        chances = (chances @ steps).reshape(-1, size)
        free = chances.sum(axis=1)
        # A rough score picks the few lines that are worth the full one.
        hopeful = np.argsort(played + free * guesses.mean(), kind="stable")[: 4 * width]
        scores = played[hopeful] + (chances[hopeful] @ guesses.T).min(axis=1)
        order = hopeful[scores.argsort(kind="stable")]
        # Of the lines that reach much the same belief, only the best goes on.
        fingerprints = chances[order] @ fingerprint_weights / np.maximum(free[order], 1e-300)
        _, first_of_each = np.unique(np.round(fingerprints, 6), return_index=True)
        kept = order[np.sort(first_of_each)[:width]]
        budget.count(_ROUND_COST + 8 * chances.size + len(hopeful) * 2 * len(guesses))
        chances = chances[kept]
        played = played[kept]
        history.append(kept)
    # Trace the best line back from its last round.
    rounds = []
    line = 0
    for kept in reversed(history):
        line, choice = divmod(int(kept[line]), choice_count)
        rounds.append(choices.rounds[choice])
    return rounds[::-1]
