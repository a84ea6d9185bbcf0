"""For a cycle that catches too slowly to follow: leap over 1, 2, 4, ... cycles at once."""

import sys
from collections.abc import Sequence

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.model.rules import Turn
from verifier.model.verdict import LimitReached

# A leap squares a matrix with a row and a column for each live hole.
MOST_HOLES = 1_024
# At most this share of the live bunnies outlasts the longest leap.
LEFT_OVER = 1e-15
_MOST_ROUNDING = 1e-3
# Smaller entries are dropped, since products that underflow are very slow.
_TINY = 1e-150


class SlowCycle:
    """What happens in the next `length` rounds to a bunny that starts in each live hole.

    A hole is live if the cycle can still catch a bunny that is there, and immune if it cannot.
    `length` is doubled until almost no bunny is still live after it.
    """

    def __init__(self, chain: Chain, cycle: Sequence[Turn], live: Vector, immune: Vector) -> None:
        self._chain = chain
        self._cycle = cycle
        self._immune = immune
        holes = np.flatnonzero(live)
        self._holes = holes
        # matrix[i, j] is the chance of going from live hole i to live hole j in `length` rounds.
        matrix = np.zeros((len(holes), len(holes)))
        # For each live hole: the chance of becoming immune in those rounds, the sum of survival[t]
        # over them, and the sum of t * survival[t].
        missed, survival_sum, weighted_sum = np.zeros((3, len(holes)))
        for row, hole in enumerate(holes):
            chances = np.zeros(chain.size)
            chances[hole] = 1
            for t, turn in enumerate(cycle, 1):
                chances = chain.forward(chances, turn)
                free = chances.sum()
                survival_sum[row] += free
                weighted_sum[row] += t * free
            matrix[row] = chances[holes]
            missed[row] = (chances * immune).sum()
        self.length = len(cycle)
        self.rounding = chain.rounding(2 * len(cycle))
        # Level k holds `matrix` and `missed` for a leap of 2**k cycles.
        self._levels: list[tuple[Vector, Vector]] = []
        while matrix.sum(axis=1).max() > LEFT_OVER / 2:
            self._levels.append((matrix, missed))
            # Twice the length is one leap, and then another from wherever the first one ends.
            weighted_sum = weighted_sum + matrix @ (weighted_sum + self.length * survival_sum)
            survival_sum = survival_sum + matrix @ survival_sum
            missed = missed + matrix @ missed
            matrix = matrix @ matrix
            matrix[matrix < _TINY] = 0
            self.length *= 2
            self.rounding = 2 * self.rounding + (len(holes) + 4) * sys.float_info.epsilon
            if self.rounding > _MOST_ROUNDING:
                raise LimitReached("it catches so slowly that rounding would swamp the answer")
        self._missed = missed
        self._survival_sum = survival_sum
        self._weighted_sum = weighted_sum

    def totals(self, chances: Vector, played: int) -> tuple[float, tuple[float, float]]:
        """What the rounds after `played` add to the miss, the mean and the mean square."""
        live = chances[self._holes]
        to_miss = float(live @ self._missed)
        to_mean = float(live @ self._survival_sum)
        to_square = (2 * played + 1) * to_mean + 2 * float(live @ self._weighted_sum)
        return to_miss, (to_mean, to_square)

    def median(self, chances: Vector, played: int) -> int | None:
        """Take each leap, longest first, that leaves over half free. Then play one last cycle."""
        live = chances[self._holes]
        missed = float((chances * self._immune).sum())
        for level, (matrix, more_missed) in reversed(list(enumerate(self._levels))):
            live_after = live @ matrix
            missed_after = missed + float(live @ more_missed)
            if live_after.sum() + missed_after > 0.5:
                live = live_after
                missed = missed_after
                played += len(self._cycle) * 2**level
        chances = np.zeros(self._chain.size)
        chances[self._holes] = live
        for number, turn in enumerate(self._cycle, played + 1):
            chances = self._chain.forward(chances, turn)
            if chances.sum() + missed <= 0.5:
                return number
        return None
