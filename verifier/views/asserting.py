"""An assertion for users' own tests. Its failure reads like the answer of `bunny verify`."""

from typing import Any

from verifier.api.asserting import range_as_text, verify_for_a_test
from verifier.api.ranges import RangeCaptures, RangeVerification, shown_verdict
from verifier.api.strategy_forms import Strategy
from verifier.board import Board
from verifier.game import Game
from verifier.verdict import Captures, Verification
from verifier.views.ranges import range_report
from verifier.views.verification import verification_report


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
    if isinstance(result, RangeVerification):
        report = range_report(result, str(game), _notes_in_python(shown_verdict(result)))
    else:
        report = verification_report(result, None, _notes_in_python(result), None, None, "none")
    raise AssertionError(report.text().rstrip())


def _notes_in_python(verdict: Verification) -> list[str]:
    """The verdict's notes, with the argument in the place of the option."""
    return [note.replace("--base 0", "base=0") for note in verdict.notes]
