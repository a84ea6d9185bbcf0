"""The verdict that `assert_catches` rests on: one check a round, unless more are allowed."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from strategies.errors import InputError, TooManyChecks, excerpt
from verifier.api.strategy.forms import Strategy
from verifier.api.strategy.text import checked_sequence
from verifier.api.verify.decide import decide
from verifier.api.verify.one_board import with_all_notes
from verifier.api.verify.ranges import RangeVerification, verify_boards
from verifier.graphs.load import load_board
from verifier.graphs.ranges import is_range
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Verification

_OPTIONS_OF_CODE = ("look", "hop", "per_round", "method", "time_limit")
_NAMES_PYTHON = re.compile(r"\S+\.py:[\w.]+")


def verify_for_a_test(
    game: Game | Board | int | str,
    strategy: Strategy,
    base: int | None,
    within: int | None,
    horizon: int | None,
    rules: dict[str, Any],
) -> Verification | RangeVerification:
    _require_known_arguments(strategy, rules)
    strictly = partial(_with_one_check, partial(decide, within=within, horizon=horizon))
    if isinstance(game, str) and is_range(game):
        return verify_boards(game, strategy, strictly, base, rules)
    return with_all_notes(strictly(_as_game(game, base, rules), strategy), strategy)


def range_as_text(sizes: range) -> str:
    if sizes.step != 1 or not sizes:
        raise InputError(f"a range of boards counts up by one, as range(3, 51) does, not {sizes}")
    return f"{sizes[0]}..{sizes[-1]}"


def _with_one_check(
    verify: Callable[[Game, Strategy], Verification], game: Game, strategy: Strategy
) -> Verification:
    """The game is not given `checks=1` beforehand, since that changes how a text is read."""
    verdict = verify(game, strategy)
    if game.checks is None and verdict.game.checks != 1:
        try:
            checked_sequence(game.board, map(list, verdict.sequence), None, 1)
        except TooManyChecks as error:
            raise InputError(
                f"{error}\nIf a round may have several checks, give checks=. Otherwise give the"
                " holes one after another: a list or range inside the strategy is one round"
            ) from None
    return verdict


def _require_known_arguments(strategy: Strategy, rules: dict[str, Any]) -> None:
    if isinstance(strategy, str) and _NAMES_PYTHON.fullmatch(strategy):
        raise InputError(
            f'text is read as rounds. To run code, give PythonCode("{excerpt(strategy)}")'
        )
    for name in rules:
        if name in _OPTIONS_OF_CODE:
            raise InputError(f"{name} belongs to the code: give PythonCode(function, {name}=...)")
        if name not in inspect.signature(Game).parameters:
            raise InputError(f"assert_catches has no argument {name}, and Game has no such rule")


def _as_game(game: Game | Board | int | str, base: int | None, rules: dict[str, Any]) -> Game:
    if not isinstance(game, Game | Board):
        return Game(load_board(game, base=base), **rules)
    if base is not None:
        raise InputError("base numbers a board that is given by name: use load_board(name, base=)")
    if isinstance(game, Board):
        return Game(game, **rules)
    if rules:
        raise InputError(f"a Game has its rules already: give {', '.join(rules)} to Game")
    return game
