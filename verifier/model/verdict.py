"""Answers. Each is Proved, Refuted or Unknown, and holds its evidence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any, ClassVar, NoReturn

from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence, Hole
from verifier.model.game import Game

_MOST_SHOWN_PARTS = 8


class InternalError(RuntimeError):
    """An answer failed its own cross-check. This is a bug, and no verdict is given."""


class Stop(Enum):
    """Why a job ended before it had its answer. Code tests this; people read the reason."""

    # A stated limit on size or on counted work, which is reached on every machine alike.
    SIZE = "size"
    TIME = "time"
    MEMORY = "memory"
    INTERRUPT = "interrupt"


class LimitReached(Exception):
    """An engine stopped at a stated limit. The caller turns this into an Unknown."""

    def __init__(self, reason: str, stop: Stop = Stop.SIZE) -> None:
        super().__init__(reason)
        self.stop = stop


def short_repr(result: Any) -> str:
    """The rounds, the sequence and the walk of a result, shortened, and then its other fields."""
    shown: dict[str, str] = {}
    rounds = getattr(result, "rounds", None)
    if rounds is not None:
        shown["rounds"] = repr(rounds)
    sequence = getattr(result, "sequence", None)
    if sequence is not None:
        shown["sequence"] = repr(write_sequence(sequence, most_parts=_MOST_SHOWN_PARTS))
    walk = getattr(result, "walk", None)
    if walk:
        steps = tuple((hole,) for hole in walk)
        as_sequence = CheckSequence(steps, getattr(result, "loop_start", None))
        shown["walk"] = repr(write_sequence(as_sequence, most_parts=_MOST_SHOWN_PARTS))
    for each in fields(result):
        if each.repr and each.name not in shown:
            shown[each.name] = repr(getattr(result, each.name))
    arguments = ", ".join(f"{name}={value}" for name, value in shown.items())
    return f"{type(result).__name__}({arguments})"


class ShownInNotebooks:
    """IPython calls these methods."""

    # Gives a result as HTML if its second argument is true, and else as text. The views lie above
    # this module, so the public library sets it.
    render: ClassVar[Callable[[object, bool], str]]

    def _repr_html_(self) -> str:
        return ShownInNotebooks.render(self, True)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        # IPython asks for the HTML separately, and only where it can show it.
        return {"text/plain": ShownInNotebooks.render(self, False)}


@dataclass(frozen=True)
class Verdict(ShownInNotebooks):
    word: ClassVar[str]

    def __init_subclass__(cls) -> None:
        # A dataclass writes a __repr__ of its own unless the class itself has one.
        if "__repr__" not in vars(cls):
            cls.__repr__ = short_repr  # type: ignore[method-assign]

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict has no truth value; use isinstance(verdict, Proved)")


@dataclass(frozen=True)
class Proved(Verdict):
    word = "proved"


@dataclass(frozen=True)
class Refuted(Verdict):
    word = "refuted"


@dataclass(frozen=True)
class Unknown(Verdict):
    word = "unknown"
    reason: str


@dataclass(frozen=True)
class Walk:
    """The bunny's hole, or hidden state, in each round. `holes[loop_start:]` repeats for ever.

    With poison, a walk that ends may have one entry more: where the bunny lands after the round.
    """

    holes: tuple[Hole, ...]
    loop_start: int | None = None


@dataclass(frozen=True)
class Coverage:
    """What a verdict on code covers."""

    # What was taken as the rounds, in words, unless the code itself gave them as rounds.
    about: str | None
    # How many outcomes the code's draws have, and how many different sequences were seen.
    outcomes: int | None
    sequences: int
    # If the outcomes cannot all be run, `outcomes` is None and this names their source.
    source: str | None
    ignores_seed: bool
    # The draws that gave the verdict's own sequence, in words.
    draws: tuple[str, ...] = ()


@dataclass(frozen=True)
class Captures(Proved):
    """The sequence catches every bunny by round `rounds`; `walk` is caught only then.

    Of code with coins, every outcome wins by that round, and `sequence` is the slowest.
    """

    game: Game
    sequence: CheckSequence = field(repr=False)
    rounds: int
    walk: tuple[Hole, ...] = field(repr=False)
    within: int | None = None
    # How the board and the strategy were read, wherever a choice was made.
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    coverage: Coverage | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Escapes(Refuted):
    """No check meets any walk in `escapes`: ever, or in the first `within` rounds."""

    game: Game
    sequence: CheckSequence = field(repr=False)
    escapes: tuple[Walk, ...] = field(repr=False)
    escaping_starts: tuple[Hole, ...] = field(repr=False)
    # The number of escaping walks, where the claim is finite and counting is cheap.
    escape_count: int | None = field(repr=False)
    diagnosis: tuple[str, ...]
    within: int | None = None
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    coverage: Coverage | None = field(default=None, compare=False, repr=False)

    @property
    def walk(self) -> tuple[Hole, ...]:
        return self.escapes[0].holes

    @property
    def loop_start(self) -> int | None:
        return self.escapes[0].loop_start

    @property
    def rounds_survived(self) -> int | None:
        """How many rounds the walks get through, or None if they go on for ever."""
        return len(self.refuted_sequence) if self.loop_start is None else None

    @property
    def refuted_sequence(self) -> CheckSequence:
        """The rounds that the walks get through: the sequence, cut at `within`."""
        return self.sequence if self.within is None else self.sequence.first(self.within)


@dataclass(frozen=True)
class Undecided(Unknown):
    """The rounds in `sequence`, as far as they were taken, decide nothing."""

    game: Game
    sequence: CheckSequence = field(repr=False)
    # A bunny that is still free after those rounds, if the strategy goes on past the horizon.
    walk: tuple[Hole, ...] | None = field(default=None, repr=False)
    # If those rounds repeat, the verdict on the sequence that repeats them for ever.
    repeating: Captures | Escapes | None = field(default=None, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    coverage: Coverage | None = field(default=None, compare=False, repr=False)
    # If code has outcomes that were not run, and all that were run won: the verdict on the slowest.
    seen: Captures | None = field(default=None, repr=False)


Verification = Captures | Escapes | Undecided
# The `evidence` of a proof file, as docs/internals/proof-format.md specifies it.
Evidence = Mapping[str, Any]


@dataclass(frozen=True)
class Solved(Proved):
    """`sequence` guarantees capture, and none takes fewer than `lower_bound` rounds."""

    game: Game
    sequence: CheckSequence = field(repr=False)
    lower_bound: int
    # Whether one check fewer a round is proved never to suffice.
    fewest_checks: bool
    evidence: Evidence = field(repr=False)

    @property
    def rounds(self) -> int:
        return len(self.sequence)

    @property
    def checks(self) -> int | None:
        return self.game.checks


@dataclass(frozen=True)
class Impossible(Refuted):
    """No sequence guarantees capture."""

    game: Game
    evidence: Evidence = field(repr=False)
    sequence: ClassVar[None] = None
    rounds: ClassVar[None] = None
    lower_bound: ClassVar[None] = None

    @property
    def checks(self) -> int | None:
        return self.game.checks


@dataclass(frozen=True)
class Unfinished(Unknown):
    """The search was cut short, with the best `sequence` so far and a proved `lower_bound`."""

    game: Game
    sequence: CheckSequence | None = field(repr=False)
    lower_bound: int
    fewest_checks: bool
    evidence: Evidence = field(repr=False)
    stop: Stop = field(default=Stop.SIZE, repr=False)
    # If there is no `sequence`: the one with fewest checks a round that is known to win.
    with_more_checks: Captures | None = field(default=None, repr=False)

    @property
    def rounds(self) -> int | None:
        return None if self.sequence is None else len(self.sequence)

    @property
    def checks(self) -> int | None:
        return self.game.checks


SearchResult = Solved | Impossible | Unfinished


@dataclass(frozen=True)
class Listing:
    """Shortest sequences. If `cut_short` gives a reason, there may be more."""

    result: SearchResult
    sequences: tuple[CheckSequence, ...] = field(repr=False)
    cut_short: str | None = None


@dataclass(frozen=True)
class HunterNumber(Proved):
    """`sequence` wins with `at_most` checks a round, and fewer than `at_least` never suffice.

    The two are equal. On the holes of `obstruction`, one check fewer already loses.
    """

    game: Game
    at_least: int
    at_most: int
    sequence: CheckSequence = field(repr=False)
    obstruction: tuple[Hole, ...] | None = field(repr=False)
    evidence: Evidence = field(repr=False)
    # If this is a number, both bounds are about capture by that round.
    within: int | None = None


@dataclass(frozen=True)
class HunterBounds(Unknown):
    """As `HunterNumber`, but the search ended before the bounds met. Both are proved."""

    game: Game
    at_least: int
    at_most: int
    sequence: CheckSequence = field(repr=False)
    obstruction: tuple[Hole, ...] | None = field(repr=False)
    evidence: Evidence = field(repr=False)
    stop: Stop = field(default=Stop.SIZE, repr=False)
    within: int | None = None


@dataclass(frozen=True)
class NoHunterNumber(Impossible):
    """No number of checks suffices: some bunny stays out of every hole, for ever or `within`."""

    within: int | None = None


HuntersResult = HunterNumber | HunterBounds | NoHunterNumber
