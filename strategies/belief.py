"""Strategies that keep a belief, a chance for each hole, and check the holes that score highest."""

from collections.abc import Callable, Iterator
from itertools import count
from math import log

import numpy as np
from numpy.typing import NDArray

from strategies.sequence import Computed

Vector = NDArray[np.float64]
# From a belief and the indices just checked in vain to the next belief, not yet scaled to sum to 1.
Update = Callable[[Vector, tuple[int, ...]], Vector]
# Scores this close, relatively, are a tie: rounding must not decide between equal chances.
_TIE = 1e-13


def believed_rounds(
    strategy: Computed, belief: Vector, update: Update, checks: int
) -> Iterator[tuple[int, ...]]:
    """The indices to check in each round, for ever."""
    visits = np.zeros(len(belief))
    last_visit = np.zeros(len(belief))
    for round_number in count(1):
        scores = belief
        if strategy.rule == "ucb":
            scores = belief + strategy.c * np.sqrt(log(round_number) / (visits + 1))
        elif strategy.rule == "staleness":
            scores = belief + strategy.c * (round_number - last_visit)
        chosen = highest(scores, checks)
        yield chosen
        for hole in chosen:
            visits[hole] += 1
            last_visit[hole] = round_number
        belief = update(belief, chosen)
        total = belief.sum()
        # An empty belief may be underflow rather than capture, so the hunt starts afresh.
        belief = belief / total if total else np.full(len(belief), 1 / len(belief))


def highest(scores: Vector, checks: int) -> tuple[int, ...]:
    """The indices of the highest scores, none of which is negative. Ties go to the lowest index."""
    if checks == 1:
        is_highest = scores >= scores[scores.argmax()] * (1 - _TIE)
        return (int(is_highest.argmax()),)
    checks = min(checks, len(scores))
    # Scores clearly above the least that is needed are chosen. Those tied with it fill the rest.
    least = np.partition(scores, -checks)[-checks]
    chosen = scores > least * (1 + _TIE)
    tied = np.flatnonzero(~chosen & (scores >= least * (1 - _TIE)))
    checks_left = checks - np.count_nonzero(chosen)
    chosen[tied[:checks_left]] = True
    return tuple(np.flatnonzero(chosen).tolist())
