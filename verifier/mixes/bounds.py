"""The best mix that each side has so far."""

from collections.abc import Mapping
from fractions import Fraction

from verifier.mixes.arena import Arena, BunnyMix, Rounds, SequenceMix, Then, WalkMix
from verifier.mixes.bunny_reply import secured
from verifier.model.budget import Budget
from verifier.model.verdict import InternalError


class Bounds:
    """The score with best play lies between `lower` and `upper`, at every moment."""

    def __init__(self, arena: Arena, wanted_gap: Fraction) -> None:
        self.arena = arena
        self.wanted_gap = wanted_gap
        self.hunter: SequenceMix = uniform_guessing(arena)
        self.bunny: BunnyMix = _any_walk(arena)

    @property
    def lower(self) -> Fraction:
        return self.bunny.secures

    @property
    def upper(self) -> Fraction:
        return self.hunter.secures

    @property
    def gap(self) -> Fraction:
        return self.upper - self.lower

    def offer(self, mix: SequenceMix | BunnyMix) -> None:
        """Keep the mix if it secures more for its side."""
        if isinstance(mix, SequenceMix):
            if mix.secures < self.upper:
                self.hunter = mix
        elif mix.secures > self.lower:
            self.bunny = mix
        if self.gap < 0:
            raise InternalError(f"the duel's bounds have crossed: {self.lower} and {self.upper}")

    def offer_sequences(self, weights: Mapping[Rounds, int], budget: Budget) -> None:
        """Work out what this mix secures, and keep it if that is better."""
        # A fresh draw has to cope with a bunny in any state, whatever the start was.
        ways_on: list[Then] = ["again"]
        if self.arena.by is not None or not self.arena.starts_anywhere:
            ways_on.append("guess")
        for then in ways_on:
            if mix := secured(self.arena, weights, then, self.upper, budget):
                self.offer(mix)


def uniform_guessing(arena: Arena) -> SequenceMix:
    holes = arena.hole_count
    windows = {
        tuple(sorted((first + step) % holes for step in range(arena.checks)))
        for first in range(holes)
    }
    weights: dict[Rounds, int] = {(checks,): 1 for checks in sorted(windows)}
    if arena.by is None:
        return SequenceMix(weights, "guess", 1 / arena.guess_finds)
    return SequenceMix(weights, "guess", arena.free_at_deadline(1 - arena.guess_finds, 1, "guess"))


def _any_walk(arena: Arena) -> WalkMix:
    """It secures the least that a bunny can score."""
    walk = [arena.start[0]]
    while len(walk) < (arena.by or 1):
        walk.append(arena.moves[walk[-1]][0])
    return WalkMix({tuple(walk): 1}, Fraction(1 if arena.by is None else 0))
