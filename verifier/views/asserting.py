"""An assertion for users' own tests. Its failure reads like the answer of `bunny verify`."""

from typing import Any

from verifier.api.strategy.forms import Strategy
from verifier.api.verify.asserting import range_as_text, verify_for_a_test
from verifier.api.verify.ranges import RangeCaptures
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Captures
from verifier.views.rendering import load_views_of, report_of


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
    if isinstance(game, range):
        game = range_as_text(game)
    result = verify_for_a_test(game, strategy, base, within, horizon, rules)
    if isinstance(result, Captures | RangeCaptures):
        return result
    load_views_of("verify")
    raise AssertionError(report_of(result).text().rstrip())
