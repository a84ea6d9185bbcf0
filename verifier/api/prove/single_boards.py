"""The runs of `verify` that `prove` makes on single boards.

A "cross-check" confirms an answer of z3 for one N. A "trial" decides an N that z3 has left open.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from strategies.errors import InputError
from strategies.limits import MAX_HOLES, MAX_ROUNDS
from strategies.notation.expand import size_on
from verifier.api.prove.claims import Claim
from verifier.api.verify.decide import decide
from verifier.model.budget import Budget
from verifier.model.verdict import Captures, Escapes, InternalError, LimitReached, Stop, Undecided
from verifier.smt.bounds import Capture
from verifier.smt.sizes import Sizes

Progress = Callable[[str], None]
MAX_TRIALS = 50
# These five are amounts of work, as `SingleBoards._work` estimates it. The first two are
# allowances: no further board is started once that much has been spent.
_TRIAL_WORK = 200_000
_CROSS_CHECK_WORK = 10_000
# A board that takes more work than this is never cross-checked.
_LARGEST_CROSS_CHECK = 500_000
# A board of this much work takes a moment, so it is tried even after a failure or past the time.
_QUICK_BOARD = 1_000
# `verify` cannot be stopped, so a board is started only if it would end in time at this slow pace.
_WORK_A_SECOND = 100_000
_MOST_CROSS_CHECKS = 12
# About as far as `verify` follows a computed strategy on a short line.
_COMPUTED_SIZE = 10_000
# Against a bunny that flees, each round visits every hole. So many visits are one unit of work.
_VISITS_A_UNIT = 20


@dataclass
class Trials:
    """The N on which the strategy was found to win and to lose."""

    won: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    # The escape on the first board that was lost.
    escape: Escapes | None = None
    why_no_more: str = "no other N was tried"


@dataclass(frozen=True)
class SingleBoards:
    """Runs `verify` on boards of a claim, within the time that `prove` has left."""

    claim: Claim
    budget: Budget
    progress: Progress

    def try_in_order(self, in_doubt: Sizes) -> Trials:
        """Run `verify` on the first N that are in doubt, with none left out."""
        trials = Trials()
        for holes in self._affordable(islice(in_doubt, MAX_TRIALS), _TRIAL_WORK):
            if trials.lost and self._work(holes) > _QUICK_BOARD:
                break
            try:
                verdict = self.verify(holes)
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

    def cross_check(self, captures: Sequence[Capture], boards: Iterable[int]) -> list[int]:
        """Compare z3's answer with `verify` on the first few boards. Returns the N compared."""
        small = (holes for holes in boards if self._work(holes) <= _LARGEST_CROSS_CHECK)
        chosen = self._affordable(islice(small, _MOST_CROSS_CHECKS), _CROSS_CHECK_WORK)
        return [holes for holes in chosen if self.agreed(captures, holes) is not None]

    def agreed(self, captures: Sequence[Capture], holes: int) -> Captures | Escapes | None:
        """The verdict of `verify` on a board that z3 has settled, or None if it is past a limit.

        Raises InternalError if the two disagree.
        """
        try:
            verdict = self.verify(holes)
        except LimitReached:
            return None
        # Each is the round of the last capture, or None for an escape.
        expected = next((rounds.at(holes) for rounds, span in captures if span.has(holes)), None)
        found = verdict.rounds if isinstance(verdict, Captures) else None
        if found == expected:
            return verdict
        # A bunny that flees has fewer moves to choose from, so it may be caught sooner.
        is_caught_sooner = found is not None and (expected is None or found < expected)
        if self.claim.bunny == "flee" and is_caught_sooner:
            return verdict
        raise InternalError(
            f"for N = {holes}, z3 finds {_finding(expected)} and verify finds {_finding(found)}"
        )

    def example(self, captures: Sequence[Capture], holes: int) -> Captures | None:
        """What `verify` says on a board where z3 finds a win, if that is quickly had."""
        if self._work(holes) > _CROSS_CHECK_WORK:
            return None
        verdict = self.agreed(captures, holes)
        return verdict if isinstance(verdict, Captures) else None

    def verify(self, holes: int) -> Captures | Escapes:
        """The verdict on one board. Raises LimitReached if it is too large, or for want of time."""
        work = self._work(holes)
        if holes > MAX_HOLES or self._size(holes) > MAX_ROUNDS:
            raise LimitReached(
                f"its limits are {MAX_HOLES:,} holes and {MAX_ROUNDS:,} rounds or checks"
            )
        if work > self._work_left():
            limit = f"the time limit of {self.budget.seconds:g} s"
            raise LimitReached(f"{limit} leaves too little for it", Stop.TIME)
        self.progress(f"verifying N = {holes:,}")
        try:
            verdict = decide(self.claim.game(holes), self.claim.text)
        except InputError as error:
            raise InputError(f"for N = {holes}, {error}") from None
        if isinstance(verdict, Undecided):
            raise LimitReached(verdict.reason)
        return verdict

    def _work_left(self) -> float:
        return max(_QUICK_BOARD, self.budget.seconds_left * _WORK_A_SECOND)

    def _size(self, holes: int) -> int:
        """The strategy's rounds or checks on this board, whichever are more."""
        if self.claim.program is None:
            return _COMPUTED_SIZE
        # Counting the rounds of loops takes long on a board that will not be started anyway.
        if holes > min(MAX_HOLES, self._work_left()):
            return holes
        return size_on(self.claim.program, holes)

    def _work(self, holes: int) -> int:
        """A rough cost of verifying this board, which includes reading the text again."""
        claim = self.claim
        size = self._size(holes)
        # Each further distance gives the bunny more moves, and each check lasts as its poison does.
        distances = claim.jump or (1,)
        finding_moves = holes * min(max(distances), holes)
        playing = size * len(distances) * min(1 + claim.poison, size)
        if claim.bunny == "flee":
            playing += size * holes // _VISITS_A_UNIT
        return finding_moves + playing + len(claim.text)

    def _affordable(self, boards: Iterable[int], allowance: int) -> Iterator[int]:
        """The first boards, up to the one that uses up the allowance of work."""
        for holes in boards:
            if allowance <= 0:
                return
            allowance -= self._work(holes)
            yield holes


def _finding(rounds: int | None) -> str:
    return "an escape" if rounds is None else f"capture in {rounds} rounds"
