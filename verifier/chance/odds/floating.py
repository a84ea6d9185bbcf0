"""Odds in floating point, with bounds on rounding and on the rounds that are left out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, inf, log, sqrt, ulp

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.chance.odds.slow_cycles import LEFT_OVER, MOST_HOLES, SlowCycle
from verifier.model.board import Checks
from verifier.model.looping import Looping
from verifier.model.rules import Turn
from verifier.model.verdict import LimitReached

# A sequence without end is followed until the chance that it is still needed is this small.
NEGLIGIBLE = 1e-15
_NEGLIGIBLE_ON_LARGE_BOARDS = 1e-10
# More than underflow can lose in all the work that is allowed.
_UNDERFLOW = 1e-300
# A cycle that needs more rounds than this is handed to `SlowCycle`, which leaps over many at once.
_ROUNDS_BEFORE_LEAPS = 50_000
# An endless strategy is followed at least this far, since it may yet guarantee capture.
_FEWEST_ENDLESS_ROUNDS = 1_000
# An endless strategy that is cut off with more than this still free gets no mean.
_MOST_EXTRAPOLATED = 1e-9


@dataclass
class Distribution:
    """The fields of `Odds` that floating point gives."""

    survival: list[float]
    miss: float = 0.0
    miss_error: float = 0.0
    mean: float | None = None
    mean_error: float | None = None
    stdev: float | None = None
    stdev_error: float | None = None
    median: int | None = None
    estimate: bool = False
    # Whether some survival is so near a half that rounding may have decided the median.
    median_in_doubt: bool = False

    def set_miss(self, positive: float, error: float) -> None:
        """Record a miss that is known to be positive, even if it has underflowed to 0."""
        self.miss = min(1.0, max(positive, ulp(0)))
        self.miss_error = error + _UNDERFLOW

    def set_median(self, rounding: float) -> None:
        just_over_half = (1 + rounding) / 2
        just_under_half = (1 - rounding) / 2
        self.median = next(
            (t for t, free in enumerate(self.survival) if free <= just_over_half), None
        )
        self.median_in_doubt = (
            self.median is not None and self.survival[self.median] >= just_under_half
        )

    def set_moments(
        self, rounding: float, rest: float, halving_time: float, later: tuple[float, float] = (0, 0)
    ) -> None:
        """The mean is the sum of survival[t], and the mean square that of (2t + 1) survival[t].

        `later` is what rounds beyond `survival` are known to add to these two sums. The bunnies
        that neither accounts for have chance `rest`. That chance at least halves every
        `halving_time` rounds from the end of `survival` on, which bounds what they would add.
        """
        later_mean, later_square = later
        mean = fsum(self.survival) + later_mean
        square = fsum((2 * t + 1) * free for t, free in enumerate(self.survival)) + later_square
        mean_left_out = 2 * rest * halving_time
        square_left_out = 8 * rest * halving_time * (len(self.survival) + halving_time)
        mean_error = mean * rounding + mean_left_out
        square_error = square * rounding + square_left_out
        least_stdev = sqrt(max(0, square - square_error - (mean + mean_error) ** 2))
        most_stdev = sqrt(max(0, square + square_error - max(0, mean - mean_error) ** 2))
        self.mean = mean
        self.mean_error = mean_error
        self.stdev = sqrt(max(0, square - mean**2))
        self.stdev_error = most_stdev - least_stdev


def distribution(chain: Chain, rounds: Looping[Turn]) -> Distribution:
    result = Distribution([1.0])
    chances = _play(chain, chain.start, rounds.prefix, result.survival)
    if rounds.cycle:
        _repeat(chain, rounds, chances, result)
        return result
    rounding = chain.rounding(len(rounds.prefix))
    still_free = result.survival[-1]
    result.set_median(rounding)
    # A chance of 0 may be underflow, so it is confirmed by following the possible holes.
    if still_free > 0 or _possible(chain.forward, chain.start, rounds.prefix).any():
        result.set_miss(still_free, still_free * rounding)
    else:
        result.set_moments(rounding, rest=0, halving_time=0)
    return result


def endless_distribution(
    chain: Chain, rounds: Iterable[Checks], least_caught: float = 0.0
) -> tuple[Distribution, list[Checks]]:
    """The odds of an endless strategy that begins with `rounds`, and the rounds that were followed.

    If every round is known to catch at least the share `least_caught` of the free bunnies, the
    errors are true bounds. Otherwise the result is an estimate.
    """
    result = Distribution([1.0])
    survival = result.survival
    chances = chain.start
    followed = []
    next_turn = chain.turn_maker()
    for checks in rounds:
        followed.append(checks)
        chances = _play(chain, chances, [next_turn(checks)], survival)
        enough = survival[-1] <= NEGLIGIBLE and len(followed) >= _FEWEST_ENDLESS_ROUNDS
        if enough or survival[-1] == 0:
            break
    rounding = chain.rounding(len(followed))
    rest = survival[-1] * (1 + rounding) + _UNDERFLOW
    result.set_median(rounding)
    result.estimate = least_caught == 0
    result.miss_error = min(1.0, rest) if result.estimate else 0.0
    if rest > _MOST_EXTRAPOLATED:
        result.miss = survival[-1] if result.estimate else 0.0
    elif result.estimate:
        # Guess that survival goes on falling as it did over the second half of the rounds.
        halvings = log((survival[len(survival) // 2] + _UNDERFLOW) / rest, 2)
        halving_time = 1 + len(followed) / 2 / max(halvings, 1e-3)
        result.set_moments(rounding, rest, halving_time)
    else:
        result.set_moments(rounding, rest, halving_time=1 + log(2) / least_caught)
    return result, followed


def halves_within(chain: Chain, rounds: Looping[Turn], most: float) -> bool:
    """Whether `most` rounds of the cycle catch the bunny half the time, wherever it may be."""
    try:
        _halving_time(chain, rounds.cycle, _reached(chain, rounds), most)
    except LimitReached:
        return False
    return True


def _play(chain: Chain, chances: Vector, rounds: Iterable[Turn], survival: list[float]) -> Vector:
    """The chances after these rounds. Each round's total is appended to `survival`."""
    for turn in rounds:
        chances = chain.forward(chances, turn)
        survival.append(min(survival[-1], float(chances.sum())))
    return chances


def _possible(
    step: Callable[[Vector, Turn], Vector], holes: Vector, rounds: Iterable[Turn]
) -> Vector:
    """A 1 for each hole whose chance is positive after these rounds, however small it is."""
    holes = np.sign(holes)
    for turn in rounds:
        holes = np.sign(step(holes, turn))
    return holes


def _closure(
    step: Callable[[Vector, Turn], Vector], holes: Vector, cycle: Sequence[Turn]
) -> Vector:
    """A 1 for each of these holes, and for each that any number of whole cycles leads to."""
    while True:
        grown = np.maximum(holes, _possible(step, holes, cycle))
        if (grown == holes).all():
            return holes
        holes = grown


def _reached(chain: Chain, rounds: Looping[Turn]) -> Vector:
    """A 1 for each hole where the bunny may be when some repetition of the cycle begins."""
    entry = _possible(chain.forward, chain.start, rounds.prefix)
    return _closure(chain.forward, entry, rounds.cycle)


def _repeat(chain: Chain, rounds: Looping[Turn], chances: Vector, result: Distribution) -> None:
    """Follow the cycle, setting aside the bunnies that it can never catch."""

    def backward_to_checks(holes: Vector, turn: Turn) -> Vector:
        return chain.backward(holes, turn, if_caught=1)

    cycle = rounds.cycle
    survival = result.survival
    # A bunny in a live hole can still be caught. One in an immune hole never is.
    reached = _reached(chain, rounds)
    live = reached * _closure(backward_to_checks, np.zeros(chain.size), cycle[::-1])
    immune = reached - live
    can_miss = bool(immune.any())

    leap_at = len(survival) + max(_ROUNDS_BEFORE_LEAPS, int(live.sum()) * len(cycle))
    can_leap = live.sum() <= MOST_HOLES
    negligible = NEGLIGIBLE if chain.size <= MOST_HOLES else _NEGLIGIBLE_ON_LARGE_BOARDS
    still_live = 1.0
    while still_live > negligible:
        if can_leap and len(survival) >= leap_at:
            break
        chances = _play(chain, chances, cycle, survival)
        still_live = float((chances * live).sum()) if can_miss else survival[-1]
    missed = float((chances * immune).sum()) if can_miss else 0.0
    rounding = chain.rounding(len(survival))
    result.set_median(rounding)

    later = (0.0, 0.0)
    halving_time = 0
    if still_live > negligible:
        leaps = SlowCycle(chain, cycle, live, immune)
        if result.median is None:
            result.median = leaps.median(chances, len(survival) - 1)
        rounding += leaps.rounding
        more_missed, later = leaps.totals(chances, len(survival) - 1)
        missed += more_missed
        still_live *= LEFT_OVER
        halving_time = leaps.length
    elif not can_miss:
        halving_time = _halving_time(chain, cycle, live)

    if not can_miss:
        # The leaps end `halving_time` rounds after `survival` does. Doubling covers that delay.
        result.set_moments(rounding, 2 * still_live + _UNDERFLOW, 2 * halving_time, later)
        return
    result.set_miss(missed, missed * rounding + 2 * still_live)
    if still_live > 0 and abs(missed - 0.5) <= result.miss_error:
        # Survival sinks towards a half, and is taken never to get there.
        result.median = None
        result.median_in_doubt = True


def _halving_time(chain: Chain, cycle: Sequence[Turn], live: Vector, most: float = inf) -> int:
    """A number of rounds that a bunny survives at most half the time, wherever it is."""
    survives = np.ones(chain.size)
    rounds = 0
    # 0.49 leaves room below a half for the rounding of up to 1% that is allowed here.
    while (survives * live).max() > 0.49:
        for turn in reversed(cycle):
            survives = chain.backward(survives, turn)
        rounds += len(cycle)
        if rounds > most or chain.rounding(rounds) > 0.01:
            raise LimitReached("it catches too slowly")
    return rounds
