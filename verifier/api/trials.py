"""The runs of `verify` that `prove` makes on single boards.

A "cross-check" confirms an answer of z3 for one N. A "trial" decides an N that z3 has left open.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from strategies.errors import InputError
from strategies.limits import MAX_HOLES, MAX_ROUNDS
from strategies.notation.expand import size_on
from verifier.api.claims import Claim
from verifier.api.verification import verify
from verifier.smt.bounds import Capture
from verifier.smt.sizes import Sizes
from verifier.verdict import Captures, Escapes, InternalError, LimitReached, Undecided

Progress = Callable[[str], None]
MAX_TRIALS = 50
# These four are amounts of work, as `_work` estimates it. The first two are budgets: no further
# board is started once that much has been spent.
_TRIAL_WORK = 200_000
_CROSS_CHECK_WORK = 10_000
# A board that takes more work than this is never cross-checked.
_LARGEST_CROSS_CHECK = 500_000
# After a failure, only boards that take at most this much work are still tried.
_QUICK_TRIAL = 1_000
_MOST_CROSS_CHECKS = 12
# About as far as `verify` follows a computed strategy on a short line.
_COMPUTED_SIZE = 10_000


@dataclass
class Trials:
    """The N on which the strategy was found to win and to lose."""

    won: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    # The escape on the first board that was lost.
    escape: Escapes | None = None
    why_no_more: str = "no other N was tried"


def try_in_order(claim: Claim, in_doubt: Sizes, progress: Progress) -> Trials:
    """Run `verify` on the first N that are in doubt, with none left out."""
    trials = Trials()
    for holes in _affordable(claim, islice(in_doubt, MAX_TRIALS), _TRIAL_WORK):
        if trials.lost and _work(claim, holes) > _QUICK_TRIAL:
            break
        try:
            verdict = verify_board(claim, holes, progress)
        except LimitReached as limit:
            trials.why_no_more = f"verify cannot decide N = {holes}: {limit}"
            break
        if isinstance(verdict, Captures):
            trials.won.append(holes)
        else:
            trials.lost.append(holes)
            if trials.escape is None:
                trials.escape = verdict
    return trials


def cross_check(
    claim: Claim, captures: Sequence[Capture], boards: Iterable[int], progress: Progress
) -> list[int]:
    """Compare z3's answer with `verify` on the first few boards. Returns the N compared."""
    small = [holes for holes in boards if _work(claim, holes) <= _LARGEST_CROSS_CHECK]
    chosen = _affordable(claim, small[:_MOST_CROSS_CHECKS], _CROSS_CHECK_WORK)
    return [holes for holes in chosen if agreed(claim, captures, holes, progress) is not None]


def agreed(
    claim: Claim, captures: Sequence[Capture], holes: int, progress: Progress
) -> Captures | Escapes | None:
    """The verdict of `verify` on a board that z3 has settled, or None if it is past a limit.

    Raises InternalError if the two disagree.
    """
    try:
        verdict = verify_board(claim, holes, progress)
    except LimitReached:
        return None
    # Each is the round of the last capture, or None for an escape.
    expected = next((rounds.at(holes) for rounds, span in captures if span.has(holes)), None)
    found = verdict.rounds if isinstance(verdict, Captures) else None
    if found == expected:
        return verdict
    # A bunny that flees has fewer moves to choose from, so it may be caught sooner.
    is_caught_sooner = found is not None and (expected is None or found < expected)
    if claim.bunny == "flee" and is_caught_sooner:
        return verdict
    raise InternalError(
        f"for N = {holes}, z3 finds {_finding(expected)} and verify finds {_finding(found)}"
    )


def _finding(rounds: int | None) -> str:
    return "an escape" if rounds is None else f"capture in {rounds} rounds"


def verify_board(claim: Claim, holes: int, progress: Progress) -> Captures | Escapes:
    if holes > MAX_HOLES or _size(claim, holes) > MAX_ROUNDS:
        raise LimitReached(
            f"its limits are {MAX_HOLES:,} holes and {MAX_ROUNDS:,} rounds or checks"
        )
    progress(f"verifying N = {holes:,}")
    try:
        verdict = verify(claim.game(holes), claim.text)
    except InputError as error:
        raise InputError(f"for N = {holes}, {error}") from None
    if isinstance(verdict, Undecided):
        raise LimitReached(verdict.reason)
    return verdict


def _size(claim: Claim, holes: int) -> int:
    """The strategy's rounds or checks on this board, whichever are more."""
    if claim.program is None:
        return _COMPUTED_SIZE
    # Counting the rounds of nested loops takes long on a board that is too large anyway.
    return size_on(claim.program, holes) if holes <= MAX_HOLES else MAX_ROUNDS + 1


def _work(claim: Claim, holes: int) -> int:
    """A rough cost of verifying this board, which includes reading the text again."""
    return holes + _size(claim, holes) + len(claim.text)


def _affordable(claim: Claim, boards: Iterable[int], budget: int) -> Iterator[int]:
    """The first boards, up to the one that uses up the budget of work."""
    for holes in boards:
        if budget <= 0:
            return
        budget -= _work(claim, holes)
        yield holes
