"""The game as the duel's methods take it, and the mixes that they find."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import ceil
from typing import Literal

from verifier.model.board import Checks, Moves
from verifier.model.game import Game

Rounds = tuple[Checks, ...]
# The bunny's state in each round.
States = tuple[int, ...]
Vector = tuple[int, ...]
# An average of some vectors of a layer: the index and the weight of each.
Blend = tuple[tuple[int, int], ...]
# How play goes on where the hunter's sequences end: by a fresh draw, or by uniform guessing.
Then = Literal["again", "guess"]
# A high power of a chance is rounded up to this denominator, since a proof has to state it.
_LARGEST_DENOMINATOR = 10**15


@dataclass(frozen=True)
class Arena:
    moves: Moves
    hole_of: tuple[int, ...]
    states_in: Moves
    start: States
    # The checks a round, which are no more than the holes.
    checks: int
    # The deadline, or None if the score is the mean.
    by: int | None

    @classmethod
    def of(cls, game: Game, by: int | None) -> "Arena":
        """The game has its checks a round, and none of the rules that the duel refuses."""
        rules = game.rules
        hole_of = tuple(hole for hole in rules.hole_of if hole is not None)
        checks = min(game.checks or 1, len(game.board.holes))
        return cls(rules.moves, hole_of, rules.states_in, tuple(game.start_indices), checks, by)

    @property
    def hole_count(self) -> int:
        return len(self.states_in)

    @property
    def state_count(self) -> int:
        return len(self.moves)

    @property
    def starts_anywhere(self) -> bool:
        return len(self.start) == self.state_count

    @property
    def guess_finds(self) -> Fraction:
        """The chance that a round of uniform guessing finds the bunny, wherever it is."""
        return Fraction(self.checks, self.hole_count)

    @property
    def per_round(self) -> int:
        """What each round that the bunny lasts adds to the score."""
        return 1 if self.by is None else 0

    @cached_property
    def all_rounds(self) -> list[Checks]:
        """Every round that uses all the checks. Only a small game can list them."""
        return list(combinations(range(self.hole_count), self.checks))

    def free_at_deadline(self, free: Fraction, length: int, then: Then) -> Fraction:
        """The score, if a bunny outlasts sequences of this length with at most this chance."""
        assert self.by is not None
        if then == "again":
            free **= self.by // length
        else:
            free *= (1 - self.guess_finds) ** (self.by - length)
        if free.denominator <= _LARGEST_DENOMINATOR:
            return free
        return Fraction(ceil(free * _LARGEST_DENOMINATOR), _LARGEST_DENOMINATOR)


@dataclass(frozen=True)
class SequenceMix:
    """Sequences of one length, against which no bunny scores more than `secures`."""

    weights: Mapping[Rounds, int]
    then: Then
    secures: Fraction


@dataclass(frozen=True)
class WalkMix:
    """Walks of one length, which score at least `secures` against every sequence."""

    weights: Mapping[States, int]
    secures: Fraction


@dataclass(frozen=True)
class Pattern:
    """A way to hop at random within a patch. docs/internals/proof-format.md explains the fields."""

    hops: tuple[Vector, ...]
    layers: Sequence[Sequence[tuple[Vector, Sequence[Blend]]]]
    left: Vector
    copies: tuple[tuple[States, States], ...] = ()

    @property
    def start(self) -> Vector:
        return self.layers[0][0][0]


@dataclass(frozen=True)
class PatchMix:
    """A bunny that picks a patch and hops within it scores at least `secures`."""

    patterns: tuple[Pattern, ...]
    secures: Fraction


BunnyMix = WalkMix | PatchMix
Mix = SequenceMix | BunnyMix
