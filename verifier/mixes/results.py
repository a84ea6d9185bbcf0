"""The answers of `duel`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from strategies.sequence import CheckSequence, Hole
from verifier.mixes.arena import BunnyMix, SequenceMix, Then
from verifier.model.game import Game
from verifier.model.verdict import Proved, Refuted, Unknown


class LikelySequence(NamedTuple):
    chance: Fraction
    sequence: CheckSequence


class LikelyWalk(NamedTuple):
    chance: Fraction
    walk: tuple[Hole, ...]


@dataclass(frozen=True)
class BestPlay:
    """Bounds on the mean round of capture or, with `by`, on the chance of capture by that round."""

    game: Game
    by: int | None
    at_least: float
    at_most: float
    at_least_exact: Fraction = field(repr=False)
    at_most_exact: Fraction = field(repr=False)
    # Each side's mix, likeliest first.
    hunter: tuple[LikelySequence, ...] = field(repr=False)
    bunny: tuple[LikelyWalk, ...] = field(repr=False)
    # Where a sequence ends, the hunter draws "again" or goes on to "guess" uniformly.
    then: Then = field(repr=False)
    # Where a walk ends, the chance of each hop from each hole. None if any way on will do.
    hops: Mapping[Hole, Mapping[Hole, Fraction]] | None = field(repr=False)
    # For comparison: what uniform guessing gives, and the rounds of a fixed sequence that is sure
    # to win. That is infinite if there is none, and None if a short search did not settle it.
    guessing: float = field(repr=False)
    fixed_rounds: float | None = field(repr=False)
    evidence: tuple[SequenceMix, BunnyMix] = field(repr=False)


@dataclass(frozen=True, repr=False)
class DuelValue(BestPlay, Proved):
    """The bounds are within the gap that was asked for."""


@dataclass(frozen=True, repr=False)
class DuelBounds(BestPlay, Unknown):
    """The work ended before the bounds were that close. Both are proved all the same."""


@dataclass(frozen=True)
class Rating:
    """A given mix against `walk`, the bunny's best reply. `walk[loop_start:]` repeats for ever."""

    game: Game
    by: int | None
    hunter: tuple[LikelySequence, ...] = field(repr=False)
    # The rounds after which the hunter draws afresh, or None if that never comes into play.
    draws_every: int | None
    walk: tuple[Hole, ...] = field(repr=False)
    loop_start: int | None = field(repr=False)
    # The mean round of capture, or with `by` the chance of capture by then. The others are None.
    mean: float | None
    chance: float | None
    mean_exact: Fraction | None = field(repr=False)
    chance_exact: Fraction | None = field(repr=False)
    # How the strategies were read, wherever a choice was made.
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, repr=False)
class MixRated(Rating, Proved):
    """No walk does better against the mix."""


@dataclass(frozen=True, repr=False)
class MixEscaped(Rating, Refuted):
    """The walk has some chance of never being caught, so there is no mean."""


@dataclass(frozen=True)
class MixUnrated(Unknown):
    """A limit was reached before the bunny's best reply was found."""

    game: Game


DuelResult = DuelValue | DuelBounds | MixRated | MixEscaped | MixUnrated
