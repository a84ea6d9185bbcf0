"""Does a strategy guarantee capture on each board of a range?"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.api.strategy.forms import Strategy
from verifier.api.strategy.outcomes import made_ready
from verifier.api.verify.decide import Engine, decide
from verifier.api.verify.one_board import with_all_notes
from verifier.graphs.load import load_board
from verifier.graphs.ranges import names_in_range
from verifier.model.game import Game
from verifier.model.verdict import (
    Captures,
    Escapes,
    Proved,
    Refuted,
    Undecided,
    Unknown,
    Verification,
)

# Notes that differ on each board are not collected beyond this many.
_MOST_NOTES = 5


@dataclass(frozen=True)
class BoardRow:
    """What `verify` says of one board: proved, refuted or unknown, and the rounds if proved."""

    board: str
    holes: int
    verdict: str
    rounds: int | None
    # The checks a round, or None if the board was not tried.
    checks: int | None = None
    # Of code: how many outcomes its draws have, if all were run.
    outcomes: int | None = None


@dataclass(frozen=True)
class RangeCaptures(Proved):
    """Every bunny is caught on each of the `boards`. `largest` is the verdict on the last."""

    boards: tuple[BoardRow, ...] = field(repr=False)
    largest: Captures
    # The range as the user wrote it, such as 3..50.
    name: str = field(default="the range", repr=False)


@dataclass(frozen=True)
class RangeEscapes(Refuted):
    """A bunny escapes on a board of `smallest_failure` holes, as `escape` shows."""

    boards: tuple[BoardRow, ...] = field(repr=False)
    smallest_failure: int
    escape: Escapes


@dataclass(frozen=True)
class RangeUndecided(Unknown):
    """No board is refuted, and some are undecided. `undecided` is the verdict on the first."""

    boards: tuple[BoardRow, ...] = field(repr=False)
    undecided: Undecided = field(repr=False)


RangeVerification = RangeCaptures | RangeEscapes | RangeUndecided


def shown_verdict(result: RangeVerification) -> Verification:
    """The verdict on the one board that is shown in full."""
    if isinstance(result, RangeCaptures):
        return result.largest
    return result.escape if isinstance(result, RangeEscapes) else result.undecided


def verify_range(
    boards: str,
    strategy: Strategy,
    *,
    base: int | None = None,
    within: int | None = None,
    engine: Engine = "sets",
    horizon: int | None = None,
    **rules: Any,
) -> RangeVerification:
    """Verify the strategy on each board of a range, such as `3..50` or `cycle:3..50`.

    `rules` are passed to `Game`: `checks=`, `bunny=` and the others.
    """
    decide_one = partial(decide, within=within, engine=engine, horizon=horizon)
    return verify_boards(boards, strategy, decide_one, base, rules)


def verify_boards(
    boards: str,
    strategy: Strategy,
    decide_one: Callable[[Game, Strategy], Verification],
    base: int | None,
    rules: dict[str, Any],
) -> RangeVerification:
    if isinstance(strategy, Iterator):
        raise InputError("an iterator serves only one board: give a function of N that makes it")
    with made_ready(strategy) as ready:

        def verify_board(name: str) -> Verification:
            return decide_one(Game(load_board(name, base=base), **rules), ready)

        return verify_each(boards, verify_board, strategy)


def verify_each(
    boards: str, verify_board: Callable[[str], Verification], strategy: Strategy
) -> RangeVerification:
    """Verify the boards of this range in turn, and sum the verdicts up.

    Of most boards only a row is kept, since a verdict holds its whole board and sequence. The
    verdict that is kept in full has the notes of all the boards.
    """
    names = names_in_range(boards)
    # A range whose largest board is past a limit is refused before any work is done.
    load_board(names[-1])
    rows: list[BoardRow] = []
    # Most boards give the same notes. A dictionary keeps each once, in order.
    notes: dict[str, None] = {}
    escape: Escapes | None = None
    undecided: Undecided | None = None
    for name in names:
        with naming_board(name):
            verdict = verify_board(name)
        board = verdict.game.board
        rows.append(_row(verdict))
        if len(notes) < _MOST_NOTES:
            notes.update(dict.fromkeys(verdict.notes))
        if isinstance(verdict, Escapes):
            if escape is None or len(board.holes) < len(escape.game.board.holes):
                escape = verdict
        elif isinstance(verdict, Undecided):
            if undecided is None:
                undecided = verdict
            if not verdict.sequence:
                # The code was stopped at a limit, and would most likely be on each later board too.
                rows += map(_untried, names[len(rows) :])
                break
    # A verdict has no truth value, so `or` cannot choose among these.
    shown = next(each for each in (escape, undecided, verdict) if each is not None)
    shown = with_all_notes(shown, strategy, notes)
    if isinstance(shown, Escapes):
        return RangeEscapes(tuple(rows), len(shown.game.board.holes), shown)
    if isinstance(shown, Undecided):
        return RangeUndecided(f"on {shown.game.board.name}, {shown.reason}", tuple(rows), shown)
    return RangeCaptures(tuple(rows), shown, boards)


@contextmanager
def naming_board(name: str) -> Iterator[None]:
    """Put the board's name before the message of any InputError from the block."""
    try:
        yield
    except InputError as error:
        place = f"for N = {name}" if name.isdigit() else f"on {excerpt(name)}"
        raise InputError(f"{place}, {error}") from None


def _row(verdict: Verification) -> BoardRow:
    game = verdict.game
    rounds = verdict.rounds if isinstance(verdict, Captures) else None
    outcomes = None if verdict.coverage is None else verdict.coverage.outcomes
    return BoardRow(
        game.board.name, len(game.board.holes), verdict.word, rounds, game.checks, outcomes
    )


def _untried(name: str) -> BoardRow:
    board = load_board(name)
    return BoardRow(board.name, len(board.holes), Unknown.word, None)
