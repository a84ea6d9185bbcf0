"""Sets of holes as a few evenly spaced runs, and what one round does to them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from strategies.legs import Holes
from verifier.smt.invariants.numbers import Affine, Region, evaluate


class Zone(NamedTuple):
    """The holes `low`, `low + stride`, and so on to `high`. It is never empty."""

    low: Affine
    high: Affine
    stride: int

    def shifted(self, by: Affine) -> "Zone":
        return Zone(self.low + by, self.high + by, self.stride)

    def at_repetition(self, j: Affine) -> "Zone":
        return Zone(self.low.at_repetition(j), self.high.at_repetition(j), self.stride)


Zones = tuple[Zone, ...]


class State(NamedTuple):
    """Before a round: the reachable set, and the earlier checks that still hold poison."""

    reachable: Zones
    # One set for each earlier round whose poison lasts. The latest round comes first.
    poisoned: tuple[Zones, ...]

    @property
    def sets(self) -> tuple[Zones, ...]:
        return self.reachable, *self.poisoned

    def at_repetition(self, j: Affine) -> "State":
        sets = [tuple(zone.at_repetition(j) for zone in zones) for zones in self.sets]
        return State(reachable=sets[0], poisoned=tuple(sets[1:]))


class Hop(NamedTuple):
    """A bunny in a hole from `low` to `high` may move by `shift`."""

    low: Affine
    high: Affine
    shift: Affine


@dataclass
class Algebra:
    """Operations on zones. Each narrows the region to the n and j for which its result is right."""

    region: Region

    def zone_of(self, holes: Holes, size: Affine, counter: Affine) -> Zone:
        """A range of the strategy as a zone, where N is `size` and i is `counter`."""
        first, last = evaluate(holes.first, size, counter), evaluate(holes.last, size, counter)
        low, high = self.region.ordered(first, last)
        # A range begins exactly at `first`, but its stride may stop it short of `last`.
        spare = (high - low) % holes.stride
        if low == first:
            return Zone(low, high - spare, holes.stride)
        return Zone(low + spare, high, holes.stride)

    def after_round(self, state: State, checks: Zones, hops: Sequence[Hop], poison: int) -> State:
        """The state after the checks, the bunny's move, and the poison where it lands."""
        missed = self._without(state.reachable, checks)
        landed = [
            part.shifted(hop.shift)
            for zone in missed
            for hop in hops
            for upper in self._from(zone, hop.low)
            for part in self._up_to(upper, hop.high)
        ]
        deadly_rounds = (checks, *state.poisoned)[:poison]
        alive = self._without(landed, [zone for zones in deadly_rounds for zone in zones])
        # The poison of the oldest round has now worn off.
        still_poisoned = deadly_rounds[: len(state.poisoned)]
        return State(self._merged(alive), still_poisoned)

    def includes(self, zones: Zones, others: Zones) -> bool:
        """Whether every hole of `others` is in `zones`."""
        return not self._without(others, zones)

    def _from(self, zone: Zone, bound: Affine) -> Iterator[Zone]:
        """The part of the zone at or above a bound, if there is one."""
        in_step_with_zone = bound + (zone.low - bound) % zone.stride
        _, low = self.region.ordered(zone.low, in_step_with_zone)
        if self.region.at_most(low, zone.high):
            yield Zone(low, zone.high, zone.stride)

    def _up_to(self, zone: Zone, bound: Affine) -> Iterator[Zone]:
        """The part of the zone at or below a bound, if there is one."""
        in_step_with_zone = bound - (bound - zone.low) % zone.stride
        high, _ = self.region.ordered(zone.high, in_step_with_zone)
        if self.region.at_most(zone.low, high):
            yield Zone(zone.low, high, zone.stride)

    def _without(self, zones: Iterable[Zone], cuts: Iterable[Zone]) -> list[Zone]:
        """The zones less the holes of the cuts. Each cut's stride must divide that of the zones."""
        left = list(zones)
        for cut in cuts:
            parts: list[Zone] = []
            for zone in left:
                if (zone.low - cut.low) % cut.stride != 0:
                    # The holes of the cut fall between those of the zone.
                    parts.append(zone)
                else:
                    parts += [*self._up_to(zone, cut.low - 1), *self._from(zone, cut.high + 1)]
            left = parts
        return left

    def _merged(self, zones: Iterable[Zone]) -> Zones:
        """The union, in as few zones as it takes, and always in the same order."""
        merged: list[Zone] = []
        for zone in sorted(zones, key=_place):
            if not merged or (zone.low - merged[-1].low) % zone.stride != 0:
                merged.append(zone)
            elif self.region.at_most(zone.low, merged[-1].high + zone.stride):
                last = merged.pop()
                low, _ = self.region.ordered(last.low, zone.low)
                _, high = self.region.ordered(last.high, zone.high)
                merged.append(Zone(low, high, zone.stride))
            else:
                merged.append(zone)
        return tuple(merged)


def _place(zone: Zone) -> tuple[int, int, int, int]:
    """Zones that could merge sort next to each other: by their remainder, and then upwards."""
    return zone.low % zone.stride, zone.low.constant, zone.low.per_n, zone.low.per_j
