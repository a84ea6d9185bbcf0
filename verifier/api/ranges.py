"""Does a strategy guarantee capture on each board of a range?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.api.reading import Strategy
from verifier.api.taking import made_ready
from verifier.api.verification import Engine, verify
from verifier.game import Game
from verifier.graphs.load import load_board
from verifier.graphs.ranges import names_in_range
from verifier.verdict import (
    Captures,
    Escapes,
    Proved,
    Refuted,
    Undecided,
    Unknown,
    Verification,
)


@dataclass(frozen=True)
class BoardRow:
    """What `verify` says of one board: proved, refuted or unknown, and the rounds if proved."""

    board: str
    holes: int
    verdict: str
    rounds: int | None


@dataclass(frozen=True)
class RangeCaptures(Proved):
    """Every bunny is caught on each of the `boards`. `largest` is the verdict on the last."""

    boards: tuple[BoardRow, ...] = field(repr=False)
    largest: Captures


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
    if isinstance(strategy, Iterator):
        raise InputError("an iterator serves only one board: give a function of N that makes it")
    names = names_in_range(boards)
    with made_ready(strategy, many_boards=True) as ready:

        def verify_board(name: str) -> Verification:
            game = Game(load_board(name, base=base), **rules)
            return verify(game, ready, within=within, engine=engine, horizon=horizon)

        return verify_each(names, verify_board)


def verify_each(
    names: Sequence[str], verify_board: Callable[[str], Verification]
) -> RangeVerification:
    """Verify the boards of these names in turn, and sum the verdicts up.

    Of most boards only a row is kept, since a verdict holds its whole board and sequence.
    """
    # A range whose largest board is past a limit is refused before any work is done.
    load_board(names[-1])
    rows: list[BoardRow] = []
    escape: Escapes | None = None
    undecided: Undecided | None = None
    for name in names:
        with naming_board(name):
            verdict = verify_board(name)
        board = verdict.game.board
        rounds = verdict.rounds if isinstance(verdict, Captures) else None
        rows.append(BoardRow(board.name, len(board.holes), verdict.word, rounds))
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
    if escape is not None:
        return RangeEscapes(tuple(rows), len(escape.game.board.holes), escape)
    if undecided is not None:
        reason = f"on {undecided.game.board.name}, {undecided.reason}"
        return RangeUndecided(reason, tuple(rows), undecided)
    assert isinstance(verdict, Captures)
    return RangeCaptures(tuple(rows), verdict)


@contextmanager
def naming_board(name: str) -> Iterator[None]:
    """Put the board's name before the message of any InputError from the block."""
    try:
        yield
    except InputError as error:
        place = f"for N = {name}" if name.isdigit() else f"on {excerpt(name)}"
        raise InputError(f"{place}, {error}") from None


def _untried(name: str) -> BoardRow:
    board = load_board(name)
    return BoardRow(board.name, len(board.holes), Unknown.word, None)
