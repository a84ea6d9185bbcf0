"""Strategies, in every form they are given in, as sequences on a board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import islice
from typing import Any, NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_ROUNDS, require_within
from strategies.sequence import CheckSequence, Computed
from verifier.api.strategy_text import checked_sequence, read_strategy
from verifier.board import Checks
from verifier.code.sources import Code
from verifier.game import Game

# Gives the round by which a sequence catches every bunny, or None if it does not.
Referee = Callable[[CheckSequence], int | None]

# An endless strategy is followed for this many rounds, or this many for each hole if that is more.
_LEAST_HORIZON = 10_000
_HORIZON_PER_HOLE = 10


class Taken(NamedTuple):
    """A strategy's rounds, whether more follow, and how its code was run if it is code."""

    sequence: CheckSequence
    goes_on: bool
    notes: tuple[str, ...] = ()


class RoundSource(ABC):
    """Code that has been started, and gives its rounds for one board after another."""

    @abstractmethod
    def take(self, game: Game, horizon: int, caught_by: Referee) -> Taken:
        """The rounds up to the horizon. It may stop sooner once `caught_by` says that they win."""


# Text, a sequence, a list or iterator of rounds, a function of N that gives one, or other code.
Strategy = str | CheckSequence | Computed | Iterable[Any] | Callable[..., Any] | Code | RoundSource


def default_horizon(game: Game) -> int:
    horizon = max(_LEAST_HORIZON, _HORIZON_PER_HOLE * len(game.board.holes))
    return min(horizon, MAX_ROUNDS)


def to_sequence(game: Game, strategy: Strategy, horizon: int) -> tuple[CheckSequence, bool]:
    """The strategy's rounds on this game's board, and whether more follow past `horizon`.

    Code is not run here: `take_rounds` does that.
    """
    board = game.board
    if isinstance(strategy, str):
        reading = read_strategy(board, strategy, checks=game.checks, renumber=False)
        if reading.board.holes != board.holes:
            raise InputError("the text uses letters: take the lettered board from read_strategy()")
        if isinstance(reading.strategy, CheckSequence):
            return reading.strategy, False
        strategy = reading.strategy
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
