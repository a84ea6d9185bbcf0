"""An assertion for users' own tests. Its failure reads like the answer of `bunny verify`."""

import inspect
import re
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.api.numbering import numbering_hints
from verifier.api.ranges import RangeCaptures, verify_range
from verifier.api.reading import Strategy
from verifier.api.verification import verify
from verifier.board import Board
from verifier.game import Game
from verifier.graphs.load import load_board
from verifier.graphs.ranges import is_range
from verifier.verdict import Captures, Verification
from verifier.views.ranges import range_report, shown_verdict
from verifier.views.terminal import Report
from verifier.views.verification import verification_report

_OPTIONS_OF_CODE = ("look", "per_round", "method", "time_limit")
_NAMES_PYTHON = re.compile(r"\S+\.py:[\w.]+")
# How each reader of strategies refuses a round that has too many checks.
_TOO_WIDE = re.compile(r"checks, but the game allows 1 a round")


def assert_catches(
    game: Game | Board | int | str | range,
    strategy: Strategy,
    *,
    base: int | None = None,
    within: int | None = None,
    horizon: int | None = None,
    **rules: Any,
) -> Captures | RangeCaptures:
    """Raise AssertionError, with the escape and its cause, unless capture is proved.

    `game` may also be a board, a board's name, or a range of boards such as `"3..50"` or
    `range(3, 51)`. Then `base` numbers the holes, and `rules` are passed to `Game`.

    A round has one check unless `checks` says otherwise. A test that passes shows no notes, so
    nobody would see that `[range(2, n), range(2, n)]` had won as two rounds of many checks.
    """
    # pytest then shows the user's line as the place of the failure.
    __tracebackhide__ = True
    _require_known_arguments(strategy, rules)
    if isinstance(game, range):
        game = _range_as_text(game)
    chosen_checks = game.checks if isinstance(game, Game) else rules.get("checks")
    if chosen_checks is None and not isinstance(game, Game):
        rules["checks"] = 1
    try:
        if isinstance(game, str) and is_range(game):
            result = verify_range(
                game, strategy, base=base, within=within, horizon=horizon, **rules
            )
            if isinstance(result, RangeCaptures):
                return result
            raise _failure(range_report(result, game, _notes(shown_verdict(result), strategy)))
        verdict = verify(_as_game(game, base, rules), strategy, within=within, horizon=horizon)
    except InputError as error:
        if chosen_checks is None and _TOO_WIDE.search(str(error)):
            raise InputError(
                f"{error}\nIf a round may have several checks, give checks=. Otherwise give the"
                " holes one after another: a list or range inside the strategy is one round"
            ) from None
        raise
    if isinstance(verdict, Captures):
        return verdict
    notes = _notes(verdict, strategy)
    raise _failure(verification_report(verdict, None, notes, None, None, "none"))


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


def _range_as_text(sizes: range) -> str:
    if sizes.step != 1 or not sizes:
        raise InputError(f"a range of boards counts up by one, as range(3, 51) does, not {sizes}")
    return f"{sizes[0]}..{sizes[-1]}"


def _as_game(game: Game | Board | int | str, base: int | None, rules: dict[str, Any]) -> Game:
    if not isinstance(game, Game | Board):
        return Game(load_board(game, base=base), **rules)
    if base is not None:
        raise InputError("base numbers a board that is given by name: use load_board(name, base=)")
    if isinstance(game, Board):
        return Game(game, **rules)
    if rules:
        raise InputError(f"a Game has its rules already: give {', '.join(rules)} to Game")
    return game.with_checks(game.checks or 1)


def _notes(verdict: Verification, strategy: Strategy) -> tuple[str, ...]:
    """The verdict's notes, and any hint on numbering, with the argument in the option's place."""
    hints = [hint.replace("--base 0", "base=0") for hint in numbering_hints(verdict, strategy)]
    return (*verdict.notes, *hints)


def _failure(report: Report) -> AssertionError:
    return AssertionError(report.text().rstrip())
