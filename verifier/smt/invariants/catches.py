"""Which leg catches which bunnies, read off an invariant of the classic game.

On a line, a bunny that must move changes its parity in every round. So the bunnies that start in
even holes never mix with those that start in odd ones.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifier.smt.invariants.finding import Case, rounds_of
from verifier.smt.invariants.numbers import ZERO
from verifier.smt.sizes import PARITIES, Sizes, grouped


class Catch(NamedTuple):
    """For the N in `sizes`, this leg catches the last bunny that starts in a hole of this parity.

    Legs count from 1, and on through the turns of a cycle.
    """

    leg: int
    start: str
    sizes: Sizes


def catches_by_parity(cases: Sequence[Case]) -> tuple[Catch, ...]:
    """The catches of a strategy of sweeps and waits, leg by leg."""
    sizes = grouped((catch, case.span) for case in cases for catch in _catches(case))
    return tuple(Catch(leg, PARITIES[start], sizes[leg, start]) for leg, start in sorted(sizes))


def _catches(case: Case) -> Iterator[tuple[int, int]]:
    """The number of each leg that catches the last bunny of a parity, and that parity."""
    starts_left = {zone.low % 2 for zone in case.stretches[0].states[0].reachable}
    rounds = ZERO
    for number, stretches in enumerate(case.legs, 1):
        rounds += rounds_of(stretches)
        reachable = stretches[-1].final_state.reachable
        survivors = {(zone.low - rounds) % 2 for zone in reachable}
        # On one hole the bunny cannot move, so its parity does not change.
        if case.span.first == 1 and reachable:
            continue
        for start in starts_left - survivors:
            yield number, start
        starts_left = survivors
