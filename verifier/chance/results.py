"""Answers about the random bunny."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf, nextafter
from typing import Literal, NamedTuple

from strategies.sequence import CheckSequence
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Proved, Refuted, SearchResult, ShownInNotebooks, Unknown, Verdict

# The lowest mean, the highest chance of capture by some round, or the lowest miss.
GoalName = Literal["mean", "chance", "miss"]


@dataclass(frozen=True)
class Sample:
    """The round of capture in simulated games. If any is `missed`, only the median may be known."""

    games: int
    seed: int
    # How many bunnies were still free after `horizon` rounds, where play stopped.
    missed: int
    horizon: int
    mean: float | None
    median: int | None
    stdev: float | None
    maximum: int | None


class CaughtBy(NamedTuple):
    """The chance of capture by round `by`. It is within `error` of the truth."""

    by: int
    chance: float
    exact: Fraction | None
    error: float

    @classmethod
    def exactly(cls, by: int, chance: Fraction) -> "CaughtBy":
        return cls(by, float(chance), chance, 0.0)


@dataclass(frozen=True)
class Odds(ShownInNotebooks):
    """The distribution of the round in which one strategy catches the random bunny."""

    name: str
    game: Game = field(repr=False)
    # survival[t] is the chance of being still free after round t, so survival[0] is 1.
    survival: tuple[float, ...] = field(repr=False)
    # The chance of never catching. Where it is positive there is no mean and no deviation.
    miss: float
    mean: float | None
    median: int | None
    stdev: float | None
    # The proved worst case, if there is one.
    rounds: int | None
    miss_exact: Fraction | None = field(default=None, repr=False)
    mean_exact: Fraction | None = field(default=None, repr=False)
    # How far `miss`, `mean` and `stdev` may be from their true values.
    miss_error: float = 0.0
    mean_error: float | None = None
    stdev_error: float | None = None
    # Whether `miss` and the errors of `mean` and `stdev` rest on a guess about an endless tail.
    estimate: bool = False
    # What `verify` says of the strategy: proved, refuted or unknown.
    verdict: str = "unknown"
    # The rounds as they were read. Of an `endless` strategy, only the rounds that were followed.
    sequence: CheckSequence | None = field(default=None, repr=False)
    endless: bool = False
    sample: Sample | None = None
    # How many different sequences code with coins plays. A mix of several has no `sequence`.
    sequences: int = field(default=1, repr=False)
    # If the strategy is code, the choices that were made in running it.
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # If a round `by` was given: the chance of capture by then, and how far off it may be.
    by: int | None = None
    caught_by: float | None = None
    caught_by_exact: Fraction | None = field(default=None, repr=False)
    caught_by_error: float | None = field(default=None, repr=False)

    def with_deadline(self, caught: CaughtBy) -> "Odds":
        by, chance, exact, error = caught
        return replace(self, by=by, caught_by=chance, caught_by_exact=exact, caught_by_error=error)


@dataclass(frozen=True)
class Optimized(Verdict):
    """The best `sequence` that was found for the `goal`.

    No strategy that does what was asked has a mean below `lower_bound`, if the goal is the mean,
    or else a miss below it. The result is also `Proved` only if that shows it to be the best.
    """

    word = "found"
    game: Game
    sequence: CheckSequence = field(repr=False)
    odds: Odds = field(repr=False)
    # None if some bunnies are missed.
    mean: float | None
    lower_bound: float
    # The deadline that was asked for. `rounds` meets it.
    within: int | None
    # Whether the clock or Ctrl-C ended the search, so that the same seed may give another result.
    cut_short: bool = False
    goal: GoalName = "mean"

    @property
    def rounds(self) -> int | None:
        return self.odds.rounds

    @property
    def by(self) -> int | None:
        """The round by which the chance of capture is to be highest. The sequence ends by then."""
        return self.odds.by

    @property
    def miss(self) -> float:
        return self.odds.miss

    @property
    def chance(self) -> float:
        """The chance of capture."""
        return 1 - self.miss if self.odds.caught_by is None else self.odds.caught_by

    @property
    def chance_exact(self) -> Fraction | None:
        return None if self.odds.miss_exact is None else 1 - self.odds.miss_exact

    @property
    def upper_bound(self) -> float | None:
        """No strategy has a higher `chance`. None if the goal is the mean."""
        return None if self.goal == "mean" else min(1.0, nextafter(1 - self.lower_bound, 1))

    @property
    def cost(self) -> float:
        """What `lower_bound` bounds: the mean or the miss."""
        return (self.mean or inf) if self.goal == "mean" else self.miss

    @property
    def cost_error(self) -> float:
        return (self.odds.mean_error or 0) if self.goal == "mean" else self.odds.miss_error

    @property
    def proved_lowest(self) -> bool:
        """Whether nothing does better by a millionth of a round, or a billionth of the miss."""
        tolerance = 1e-6 if self.goal == "mean" else 1e-9 * self.miss
        return self.cost + self.cost_error - self.lower_bound <= tolerance


@dataclass(frozen=True)
class ProvedLowest(Optimized, Proved):
    word = Proved.word


@dataclass(frozen=True)
class NoGuarantee(Refuted):
    """No sequence guarantees capture by round `within`, or at all.

    `search` proves that. It is None if checks may overlook the bunny, which is proof enough.
    """

    game: Game
    within: int | None
    search: SearchResult | None = field(repr=False)


@dataclass(frozen=True)
class NotOptimized(Unknown):
    """No sequence was found that does what was asked, and none is proved impossible."""

    game: Game


@dataclass(frozen=True)
class FrontierPoint:
    """`sequence` has this `mean` and catches every bunny by round `guarantee`."""

    guarantee: int
    mean: float
    sequence: CheckSequence = field(repr=False)


@dataclass(frozen=True)
class Frontier(Verdict):
    """What a guarantee costs: `points` has rising guarantees and falling means."""

    word = "found"
    game: Game
    points: tuple[FrontierPoint, ...]
    # The lowest mean found with no deadline.
    best: Optimized
    cut_short: bool = False

    @property
    def lower_bound(self) -> float:
        return self.best.lower_bound


@dataclass(frozen=True)
class Comparison:
    """The odds of several strategies on one board."""

    board: Board
    results: list[Odds]
    # For each result, its catalog name with what that stands for.
    expansions: list[str | None]
    notes: list[str]


@dataclass(frozen=True)
class Comparisons:
    """A comparison for each board of a range."""

    boards: list[Comparison]
