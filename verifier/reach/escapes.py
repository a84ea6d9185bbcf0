"""Escapes worth reading: the simplest first, and how many there are."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from strategies.limits import MAX_ROUNDS
from verifier.game import Checks
from verifier.reach.decide import Hunt, SafeHoles
from verifier.verdict import LimitReached

# Counting takes one addition for each move in each round.
_CHEAP_TO_COUNT = 1_000_000


class Escape(NamedTuple):
    holes: tuple[int, ...]
    loop_start: int | None


def simplest_escapes(hunt: Hunt, safe: SafeHoles, count: int) -> list[Escape]:
    """Up to `count` different escapes: oscillations, then other starts, then later turnings."""
    found: dict[Escape, None] = {}
    for escape in chain(_oscillations(hunt, safe.starts), _steady_walks(hunt, safe, count)):
        found[_shortest_form(escape)] = None
        if len(found) == count:
            break
    return list(found)


def checked_by_parity(hunt: Hunt) -> tuple[set[Checks], set[Checks]]:
    """The different rounds played in rounds 1, 3, 5, ... and in rounds 2, 4, 6, ..."""
    played = list(islice(hunt.unrolled(), 2 * len(hunt.rounds)))
    return set(played[::2]), set(played[1::2])


def _oscillations(hunt: Hunt, starts: list[int]) -> Iterator[Escape]:
    """Escapes that stay in one hole, or go back and forth between two."""
    moves, (odd_rounds, even_rounds) = hunt.game.moves, checked_by_parity(hunt)
    odd, even = set(chain.from_iterable(odd_rounds)), set(chain.from_iterable(even_rounds))
    finite = hunt.repeat_from is None
    if finite and len(hunt.rounds) < 3:
        return
    leads_back = hunt.game.sources
    pairs = [
        (a, b)
        for a in starts
        if a not in odd
        for b in (moves[a] if leads_back is moves else sorted({*moves[a]} & {*leads_back[a]}))
        if b not in even
    ]
    if hunt.flight.flees:
        # The last round of a finite sequence is followed by no move.
        moved = Hunt(hunt.game, hunt.flight, hunt.rounds[:-1], None) if finite else hunt
        for parity, rounds in enumerate(checked_by_parity(moved)):
            for checks in rounds:
                pairs = [p for p in pairs if hunt.flight.allows(p[parity], p[1 - parity], checks)]
    length = len(hunt.rounds)
    for pair in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
        yield Escape((pair * length)[:length], None) if finite else Escape(pair, 0)


def _steady_walks(hunt: Hunt, safe: SafeHoles, count: int) -> Iterator[Escape]:
    """Walks through safe holes, each with its own opening."""
    openings = deque[tuple[int, ...]]((hole,) for hole in safe.starts[: 2 * count])
    while openings:
        turnings: list[tuple[int, int]] = []
        walk, escape = _steady_walk(hunt, safe, openings.popleft(), turnings, 2 * count)
        yield escape
        room = max(0, 2 * count - len(openings))
        openings.extend((*walk[:at], hole) for at, hole in turnings[:room])


def _steady_walk(
    hunt: Hunt,
    safe: SafeHoles,
    opening: tuple[int, ...],
    turnings: list[tuple[int, int]],
    most: int,
) -> tuple[list[int], Escape]:
    """Go on from `opening`, back to the hole just left when it is safe; note the other turnings."""
    walk, at_cycle_start = list(opening), dict[int, int]()
    first, period = hunt.repeat_from, len(hunt.rounds) - (hunt.repeat_from or 0)
    for at, free in enumerate(safe):
        if at >= len(opening):
            options = [h for h in hunt.flight.moves(walk[-1], hunt.checks_in(at - 1)) if free[h]]
            hole = options[0]
            if len(options) > 1:
                hole = next((h for h in walk[:-3:-1] if h in options), hole)
                if len(turnings) < most:
                    turnings += [(at, other) for other in options if other != hole]
            walk.append(hole)
        if first is not None and at >= max(first, len(opening) - 1) and (at - first) % period == 0:
            loop_start = at_cycle_start.setdefault(walk[at], at)
            if loop_start < at:
                return walk, Escape(tuple(walk[:at]), loop_start)
            if at > MAX_ROUNDS:
                raise LimitReached(f"an escape repeats only after more than {MAX_ROUNDS:,} rounds")
    return walk, Escape(tuple(walk), None)


def _shortest_form(escape: Escape) -> Escape:
    """The same endless walk, with its loop as short and as early as it can be."""
    holes, start = escape
    if start is None:
        return escape
    loop = holes[start:]
    periods = (size for size in range(1, len(loop) + 1) if len(loop) % size == 0)
    period = next(size for size in periods if loop[size:] == loop[:-size])
    while start and holes[start - 1] == holes[start - 1 + period]:
        start -= 1
    return Escape(holes[: start + period], start)


def count_escapes(hunt: Hunt) -> int | None:
    """How many walks get through a finite sequence, where that is cheap to say."""
    game = hunt.game
    cost = len(hunt.rounds) * sum(map(len, game.moves)) * (4 if hunt.flight.flees else 1)
    # Sums of ever longer numbers cost more, and Python prints none of over 4,300 digits.
    bits = len(hunt.rounds) * (max(map(len, game.moves)) - 1).bit_length()
    if hunt.repeat_from is not None or cost > _CHEAP_TO_COUNT or bits > 14_000:
        return None
    walks, before = dict.fromkeys(game.start_indices, 1), None
    for checks in hunt.rounds:
        if before is not None:
            arriving: dict[int, int] = {}
            for hole, count in walks.items():
                for to in hunt.flight.moves(hole, before):
                    arriving[to] = arriving.get(to, 0) + count
            walks = arriving
        for hole in checks:
            walks.pop(hole, None)
        before = checks
    return sum(walks.values())
