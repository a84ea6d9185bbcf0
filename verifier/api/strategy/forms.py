"""The forms that a strategy is given in, and the sequences that it plays on a board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_ROUNDS, require_within
from strategies.sequence import CheckSequence, Computed
from verifier.api.strategy.text import checked_sequence, read_strategy
from verifier.code.sources import Code
from verifier.model.board import Checks
from verifier.model.game import Game
from verifier.model.looping import rounds_of
from verifier.model.verdict import Coverage
from verifier.reach.decide import longest_walk
from verifier.reach.hunt import Hunt

# An endless strategy is followed for this many rounds, or this many for each hole if that is more.
_LEAST_HORIZON = 10_000
_HORIZON_PER_HOLE = 10


class Outcome(NamedTuple):
    """A sequence that a strategy plays with this chance. More rounds follow if it `goes_on`."""

    sequence: CheckSequence
    goes_on: bool = False
    chance: Fraction = Fraction(1)
    # The draws that lead code to this sequence, in words.
    draws: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcomes:
    """The different sequences that a strategy plays. Only code with coins has more than one."""

    # The game, with its checks a round settled.
    game: Game
    each: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()
    # Only code has this. If it names a source, `each` is a sample, and its chances mean nothing.
    coverage: Coverage | None = None


class StartedCode(ABC):
    """Code that has been started, and gives its outcomes for one board after another."""

    @abstractmethod
    def outcomes(self, game: Game, horizon: int) -> Outcomes:
        """Each is followed up to the horizon, or at least until it has won."""


# Text, a sequence, a list or iterator of rounds, a function of N that gives one, or other code.
Strategy = str | CheckSequence | Computed | Iterable[Any] | Callable[..., Any] | Code | StartedCode


def default_horizon(game: Game) -> int:
    horizon = max(_LEAST_HORIZON, _HORIZON_PER_HOLE * len(game.board.holes))
    return min(horizon, MAX_ROUNDS)


def caught_by(game: Game, sequence: CheckSequence) -> int | None:
    """The round by which a finite sequence catches every bunny, or None if it does not."""
    if game.overlook:
        return None
    hunt = Hunt.of(game, rounds_of(game.board, sequence))
    walk = longest_walk(hunt)
    return None if walk is None else hunt.round_of_capture(walk)


def ended_at_a_win(game: Game, outcome: Outcome) -> Outcome:
    """An endless outcome, cut at the round by which it catches every bunny if there is one."""
    last_round = caught_by(game, outcome.sequence) if outcome.goes_on else None
    if last_round is None:
        return outcome
    return outcome._replace(sequence=outcome.sequence.first(last_round), goes_on=False)


def read_on(game: Game, text: str) -> tuple[CheckSequence | Computed, tuple[str, ...]]:
    """The strategy in a text and the notes on reading it. The game's holes keep their names."""
    reading = read_strategy(game.board, text, checks=game.checks, renumber=False)
    if reading.board.holes != game.board.holes:
        raise InputError("the text uses letters: take the lettered board from read_strategy()")
    return reading.strategy, reading.notes


def to_sequence(game: Game, strategy: Strategy, horizon: int) -> tuple[CheckSequence, bool]:
    """The rounds of a strategy that is not code, and whether more follow past `horizon`."""
    board = game.board
    if isinstance(strategy, str):
        strategy, _ = read_on(game, strategy)
    if isinstance(strategy, CheckSequence):
        sequence = checked_sequence(board, map(list, strategy), strategy.repeat_from, game.checks)
        return sequence, False
    if isinstance(strategy, Computed):
        computed_rounds, most_rounds = _computed_rounds(game, strategy)
        return game.board.sequence(islice(computed_rounds, min(horizon, most_rounds))), True
    if not isinstance(strategy, Iterable) or isinstance(strategy, set | frozenset | dict | bytes):
        raise InputError(
            f"a strategy is text, or a list or iterator of rounds, not {excerpt(repr(strategy))}"
        )
    if isinstance(strategy, Sized):
        require_within(len(strategy), MAX_ROUNDS, "the strategy", "rounds")
        return checked_sequence(board, strategy, None, game.checks), False
    rounds = iter(strategy)
    sequence = checked_sequence(board, islice(rounds, horizon), None, game.checks)
    # None is a round with no check, so it cannot mark the end.
    end = object()
    goes_on = next(rounds, end) is not end
    return sequence, goes_on


def _computed_rounds(game: Game, strategy: Computed) -> tuple[Iterator[Checks], int]:
    """The rounds of a computed strategy such as argmax, and how many can be had in fair time."""
    if strategy.rule == "random":
        raise InputError(
            "random is not one fixed sequence, so there is nothing to verify or replay;"
            " `bunny odds` gives its statistics"
        )
    from verifier.chance.chain import Chain

    chain = Chain(game)
    return chain.believed_rounds(strategy), chain.most_believed_rounds
