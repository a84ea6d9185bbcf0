"""The bunny's moves on a board of N holes, as a few hops. Only the search relies on these.

proofs/lean/Bunny/Invariants/Hops.lean cuts the moves into the same hops. Lean then makes the same
comparisons as the search, so a case that was found here needs no further splitting there.
"""

from collections.abc import Iterator
from math import gcd

from verifier.smt.invariants.arena import Arena
from verifier.smt.invariants.numbers import ZERO, Affine, Region
from verifier.smt.invariants.zones import Algebra, Hop


def natural_stride(arena: Arena) -> int:
    """How far apart the holes are that one bunny may be in after many rounds.

    It is 2 for the bunny that must move to a neighbour, since that one has a parity.
    """
    spacing = 2 * arena.distances[0]
    for distance in arena.distances:
        spacing = gcd(spacing, distance - arena.distances[0])
    if arena.may_stay:
        spacing = gcd(spacing, arena.distances[0])
    return max(spacing, 1)


def hops_on(arena: Arena, size: Affine, region: Region) -> list[Hop]:
    bottom, top = _first_and_last_hole(arena, size)
    by_kind = {"path": _on_line, "cycle": _on_ring, "grid": _on_grid}
    hops = list(by_kind[arena.boards.kind](arena, size, region))
    if arena.may_stay:
        hops.append(Hop(bottom, top, ZERO))
    for holes in arena.stay_at:
        zone = Algebra(region).zone_of(holes, size, ZERO)
        hops.append(Hop(zone.low, zone.high, ZERO))
    return hops


def _first_and_last_hole(arena: Arena, size: Affine) -> tuple[Affine, Affine]:
    return Affine(arena.base), size + (arena.base - 1)


def _on_line(arena: Arena, size: Affine, region: Region) -> Iterator[Hop]:
    bottom, top = _first_and_last_hole(arena, size)
    for distance in arena.distances:
        yield Hop(bottom, top - distance, Affine(distance))
        yield Hop(bottom + distance, top, Affine(-distance))
    shortest = arena.distances[0]
    if not region.at_most(Affine(2 * shortest), size):
        # A bunny too near both ends has nowhere to jump to, and stays.
        yield Hop(top - (shortest - 1), bottom + (shortest - 1), ZERO)


def _on_ring(arena: Arena, size: Affine, region: Region) -> Iterator[Hop]:
    bottom, top = _first_and_last_hole(arena, size)
    for distance in arena.distances:
        # No two holes of a ring are more than N/2 apart.
        if region.at_most(Affine(2 * distance), size):
            yield Hop(bottom, top - distance, Affine(distance))
            yield Hop(bottom + distance, top, Affine(-distance))
            # These two pass the edge between the last hole and the first.
            yield Hop(top - (distance - 1), top, Affine(distance) - size)
            yield Hop(bottom, bottom + (distance - 1), size - distance)
    if not region.at_most(Affine(2 * arena.distances[0]), size):
        # The ring is too small for any jump, so every bunny stays.
        yield Hop(bottom, top, ZERO)


def _on_grid(arena: Arena, size: Affine, region: Region) -> Iterator[Hop]:
    rows = arena.boards.rows
    columns = size // rows
    for row in range(rows):
        left = columns * row + arena.base
        right = left + columns - 1
        for distance in arena.distances:
            for other_row in range(rows):
                # What is left of the distance after changing rows is spent along the row.
                across = distance - abs(other_row - row)
                down = columns * (other_row - row)
                if across >= 0:
                    yield Hop(left, right - across, down + across)
                if across > 0:
                    yield Hop(left + across, right, down - across)
        # Even from the farthest row, the shortest jump must go this far along the row. A bunny with
        # less room than that on both sides has nowhere to jump to, and stays.
        across = arena.distances[0] - max(row, rows - 1 - row)
        if across > 0 and not region.at_most(Affine(2 * across), columns):
            _, low = region.ordered(left, right - (across - 1))
            high, _ = region.ordered(right, left + (across - 1))
            yield Hop(low, high, ZERO)
