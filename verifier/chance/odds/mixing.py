"""The odds of a hunter who draws one of several sequences, from the odds of each."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import fsum, sqrt, ulp

import numpy as np

from verifier.chance.odds.exact import Exact, printable
from verifier.chance.odds.rating import EXACT_WORK, LEVELLED_OFF, caught_by, turns_of
from verifier.chance.results import CaughtBy, Odds
from verifier.model.verdict import LimitReached

# Each sequence's chance of being drawn, and its odds.
Parts = Sequence[tuple[Fraction, Odds]]
# A chance this near to a half may owe its side to rounding.
_NEAR = 1e-9
# The relative error that a weighted sum adds.
_ROUNDING = 4 * ulp(1)


def mixed(parts: Parts) -> Odds:
    each = [rated for _, rated in parts]
    survival = _survival(parts)
    verdicts = {rated.verdict for rated in each}
    verdict = next(word for word in ("refuted", "unknown", "proved") if word in verdicts)
    miss = _average(parts, (rated.miss for rated in each))
    miss_exact = _exact_average(parts, [rated.miss_exact for rated in each])
    miss_error = _average(parts, (rated.miss_error for rated in each)) + miss * _ROUNDING
    if miss_exact is not None:
        miss, miss_error = float(miss_exact), 0.0
    if any(rated.miss for rated in each):
        # A chance too small for a float is still not zero.
        miss = max(miss, ulp(0))
    result = Odds(
        name="",
        game=each[0].game,
        survival=survival,
        miss=miss,
        miss_exact=miss_exact,
        miss_error=miss_error,
        mean=None,
        stdev=None,
        median=_median(parts, survival),
        rounds=max(rated.rounds or 0 for rated in each) if verdict == "proved" else None,
        estimate=any(rated.estimate for rated in each),
        verdict=verdict,
        endless=verdict == "unknown" and any(rated.endless for rated in each),
        sequences=len(parts),
    )
    has_mean = all(rated.mean is not None for rated in each)
    return _with_moments(result, parts) if has_mean else result


def mixed_caught_by(parts: Parts, by: int) -> CaughtBy:
    each = [caught_by(rated, by, one_of=len(parts)) for _, rated in parts]
    exact = _exact_average(parts, [caught.exact for caught in each])
    if exact is not None:
        return CaughtBy.exactly(by, exact)
    chance = _average(parts, (caught.chance for caught in each))
    error = _average(parts, (caught.error for caught in each)) + _ROUNDING
    return CaughtBy(by, min(1.0, max(0.0, chance)), None, error)


def _with_moments(result: Odds, parts: Parts) -> Odds:
    each = [rated for _, rated in parts]
    mean = _average(parts, (rated.mean or 0 for rated in each))
    mean_error = _average(parts, (rated.mean_error or 0 for rated in each)) + mean * _ROUNDING
    # The variance is that within the sequences, and that of their means.
    spreads = ((rated.stdev or 0) ** 2 + ((rated.mean or 0) - mean) ** 2 for rated in each)
    stdev = sqrt(_average(parts, spreads))
    # The deviation is the length of a vector, so it moves no further than its entries do.
    largest_error = max((rated.stdev_error or 0) + (rated.mean_error or 0) for rated in each)
    largest_mean = max(rated.mean or 0 for rated in each)
    stdev_error = largest_error + mean_error + (stdev + largest_mean) * _ROUNDING
    mean_exact = _exact_average(parts, [rated.mean_exact for rated in each])
    if mean_exact is not None:
        mean, mean_error = float(mean_exact), 0.0
    return replace(
        result,
        mean=mean,
        mean_exact=mean_exact,
        mean_error=mean_error,
        stdev=stdev,
        stdev_error=stdev_error,
    )


def _average(parts: Parts, values: Iterable[float]) -> float:
    return fsum(float(chance) * value for (chance, _), value in zip(parts, values, strict=True))


def _exact_average(parts: Parts, values: Sequence[Fraction | None]) -> Fraction | None:
    total = Fraction()
    for (chance, _), value in zip(parts, values, strict=True):
        if value is None:
            return None
        total += chance * value
    return printable(total)


def _survival(parts: Parts) -> tuple[float, ...]:
    """The mixed curve, as far as every sequence's own is known or has levelled off."""
    curves = [rated.survival for _, rated in parts]
    cut_off = [len(rated.survival) for _, rated in parts if not _has_levelled_off(rated)]
    length = min(cut_off, default=max(map(len, curves)))
    total = np.zeros(length)
    for (chance, _), curve in zip(parts, curves, strict=True):
        known = curve[:length]
        total += float(chance) * np.pad(known, (0, length - len(known)), mode="edge")
    # Rounding must not lift the curve above 1.
    return (1.0, *np.minimum(total[1:], 1).tolist())


def _has_levelled_off(rated: Odds) -> bool:
    # The miss of an endless strategy is only the share that was free at the horizon.
    level = 0 if rated.endless else rated.miss
    return rated.survival[-1] <= level + LEVELLED_OFF


def _median(parts: Parts, survival: Sequence[float]) -> int | None:
    median = next((t for t, free in enumerate(survival) if free <= 0.5 + _NEAR), None)
    if median is None or survival[median] < 0.5 - _NEAR:
        return median
    # Fair coins often leave exactly a half free, and only fractions can tell that from nearly so.
    work = EXACT_WORK // len(parts)
    curves = [Exact(rated.game, turns_of(rated), work).survival() for _, rated in parts]
    with suppress(LimitReached):
        for t, frees in enumerate(islice(zip(*curves, strict=False), len(survival))):
            free = sum(chance * free for (chance, _), free in zip(parts, frees, strict=True))
            if 2 * free <= 1:
                return t
        return None
    return median
