"""From a long run of good rounds to a short sequence that ends or repeats, and never misses."""

from collections.abc import Sequence
from math import inf

import numpy as np

from strategies.belief import Vector, highest
from verifier.chance.chain import Chain
from verifier.chance.floating import distribution
from verifier.chance.hunt import Meter, Rounds
from verifier.game import Checks
from verifier.verdict import LimitReached

_EVERY_END_UP_TO, _MOST_TRIES = 48, 24
_WORK = 600_000_000


def close_up(chain: Chain, rounds: Sequence[Checks], checks: int, tolerance: float) -> Rounds:
    """The shortest sequence found whose mean is within the share `tolerance` of the best."""
    beliefs, survival = [chain.start], [1.0]
    for played, holes in enumerate(rounds, 1):
        chances = chain.forward(beliefs[-1], holes)
        if not chances.any():
            return Rounds(rounds[:played])
        survival.append(survival[-1] * chances.sum())
        beliefs.append(chances / chances.sum())
        if survival[-1] < tolerance / 1000:
            break
    # Following a good sequence to the end takes about this much work.
    cost = 100 * (sum(survival) + 20) * chain.round_cost
    risks = _loops(rounds, np.array(beliefs), survival)
    tries = max(2, min(_MOST_TRIES, int(_WORK / cost)))
    safest = sorted(risks, key=risks.__getitem__)[: 1 + tries // 4]
    shortest = sorted((loop for loop in risks if risks[loop] < 1000 * tolerance), key=_length)
    means = {
        loop: _mean(chain, loop, 10 * cost)
        for loop in dict.fromkeys(safest + shortest[: tries - len(safest)])
    }
    if min(means.values()) > sum(survival) + 1000 * tolerance:
        sure = Rounds(tuple(rounds[: len(survival) - 1]), _covering_cycle(chain, checks))
        if min(means.values()) >= _mean(chain, sure, 10 * cost):
            return sure
    good_enough = min(means.values()) * (1 + tolerance)
    return min((loop for loop in means if means[loop] <= good_enough), key=_length)


def _length(loop: Rounds) -> int:
    return len(loop.prefix) + len(loop.cycle)


def _loops(rounds: Sequence[Checks], beliefs: Vector, survival: list[float]) -> dict[Rounds, float]:
    """Ways to jump back to a round with much the same belief, and the chance that each upsets."""
    last = len(survival) - 1
    ends = {*range(1, min(last, _EVERY_END_UP_TO)), *(last * n // 16 for n in range(4, 17))} - {0}
    risks: dict[Rounds, float] = {}
    for end in sorted(ends):
        gaps = np.abs(beliefs[:end] - beliefs[end]).sum(axis=1)
        for start in gaps.argsort(kind="stable")[:2].tolist():
            loop = _simplest(tuple(rounds[:start]), tuple(rounds[start:end]))
            risks[loop] = min(risks.get(loop, inf), survival[end] * gaps[start])
    return risks


def _simplest(prefix: tuple[Checks, ...], cycle: tuple[Checks, ...]) -> Rounds:
    periods = (n for n in range(1, len(cycle) + 1) if len(cycle) % n == 0)
    cycle = next(cycle[:n] for n in periods if cycle[n:] == cycle[:-n])
    while prefix and prefix[-1] == cycle[-1]:
        prefix, cycle = prefix[:-1], (cycle[-1], *cycle[:-1])
    return Rounds(prefix, cycle)


def _mean(chain: Chain, rounds: Rounds, work: float) -> float:
    meter, chain.meter = chain.meter, Meter(work + chain.flight_cost * _length(rounds))
    try:
        return distribution(chain, rounds).mean or inf
    except LimitReached:
        return inf
    finally:
        chain.meter = meter


def _covering_cycle(chain: Chain, checks: int) -> tuple[Checks, ...]:
    """With a whole bunny in each hole, catch all but half of one: then no hole is safe."""
    bunnies, cycle = np.ones(chain.size), []
    while bunnies.sum() > 0.5:
        cycle.append(highest(bunnies, checks))
        bunnies = chain.forward(bunnies, cycle[-1])
    return tuple(cycle)
