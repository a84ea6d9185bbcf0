"""Whether a sequence guarantees capture, and the sets from which its walks are read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from strategies.limits import MAX_ROUNDS
from strategies.sequence import unroll
from verifier.game import Checks, Game
from verifier.reach.flight import Flight
from verifier.reach.propagation import Propagation
from verifier.verdict import LimitReached

_TOO_LONG = f"deciding it takes more than {MAX_ROUNDS:,} rounds of propagation"


@dataclass(frozen=True)
class Hunt:
    """A game and a sequence, with holes as indices."""

    game: Game
    flight: Flight
    rounds: Sequence[Checks]
    repeat_from: int | None

    def checks_in(self, at: int) -> Checks:
        """The checks of the round with this index, counted from 0."""
        if at >= len(self.rounds) and self.repeat_from is not None:
            at = self.repeat_from + (at - self.repeat_from) % (len(self.rounds) - self.repeat_from)
        return self.rounds[at]

    def unrolled(self) -> Iterator[Checks]:
        return unroll(self.rounds, self.repeat_from)


def longest_walk(hunt: Hunt) -> list[int] | None:
    """The walk that is caught last, or None if the rounds end first. A cycle must be a winner."""
    forward = Propagation(hunt.game, hunt.flight)
    for checks in hunt.unrolled():
        if forward.steps == MAX_ROUNDS:
            raise LimitReached(_TOO_LONG)
        forward.step(checks)
        if forward.count == 0:
            return _trace_back(hunt, forward)
    return None


def _trace_back(hunt: Hunt, forward: Propagation) -> list[int]:
    game, at = hunt.game, forward.steps - 1
    last_checks = hunt.checks_in(at)
    if at == 0:
        return [game.start_indices[0]]
    walk: list[int] = []
    for free in islice(forward.rewind(), 1, None):
        at -= 1
        checks = hunt.checks_in(at)
        for later in walk[-1:] or last_checks:
            options = [
                hole
                for hole in game.sources[later]
                if free[hole] and hunt.flight.allows(hole, later, checks)
            ]
            if options:
                walk += [] if walk else [later]
                walk.append(walk[-2] if len(walk) > 1 and walk[-2] in options else options[0])
                break
    return walk[::-1]


class SafeHoles:
    """For each round, the holes from which a bunny is never caught.

    Backwards through a cycle these sets only shrink, so they settle within one pass for each
    hole. The forward sets may take exponentially many passes to recur.
    """

    def __init__(self, hunt: Hunt) -> None:
        self._backward = backward = Propagation(hunt.game, hunt.flight, backwards=True)
        prefix = len(hunt.rounds) if hunt.repeat_from is None else hunt.repeat_from
        cycle, count = hunt.rounds[prefix:][::-1], None
        while cycle:
            backward.forget()
            for checks in cycle:
                backward.step(checks)
            if backward.count == count:
                break
            if backward.steps > MAX_ROUNDS + len(cycle):
                raise LimitReached(_TOO_LONG)
            count = backward.count
        self._cycle = backward.snapshot() if cycle else None
        for at in reversed(range(prefix)):
            backward.step(hunt.rounds[at])
        self.starts = [hole for hole in hunt.game.start_indices if backward.free[hole]]

    def __iter__(self) -> Iterator[bytearray]:
        """The safe holes of each round from the first, for ever if the sequence repeats."""
        yield from self._backward.rewind()
        while self._cycle is not None:
            yield from self._cycle.rewind()


def reachable_at(hunt: Hunt, rounds: Iterable[int]) -> Iterator[bytearray]:
    """For each of these ascending round indices, the reachable set before that round's checks."""
    forward = Propagation(hunt.game, hunt.flight)
    for at in rounds:
        while forward.steps < at:
            forward.step(hunt.checks_in(forward.steps))
        checks = hunt.checks_in(at) if at < len(hunt.rounds) or hunt.repeat_from is not None else ()
        caught = forward.caught_by(checks)
        forward.step(checks)
        forward.forget()
        reachable = bytearray(forward.free)
        for hole in caught:
            reachable[hole] = 1
        yield reachable
