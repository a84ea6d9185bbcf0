"""What `shortest` and `hunter_number` share: their limits, their replay and their evidence."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from strategies.limits import require_whole
from strategies.sequence import CheckSequence
from verifier.api.verify.decide import decide
from verifier.model.board import Checks
from verifier.model.budget import Budget, available_cores
from verifier.model.game import Game
from verifier.model.verdict import Captures, InternalError, LimitReached, Stop
from verifier.search.analysis import Analysis
from verifier.search.bound import Bound
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.deadline import Deadline
from verifier.search.hunters.other_rules import Climb
from verifier.search.progress import Progress
from verifier.search.solve import guards_suffice

DEFAULT_SECONDS = 60.0
DEFAULT_MEGABYTES = 2000.0
# Each ends a search early, with what it has proved so far.
STOPS = (LimitReached, KeyboardInterrupt, MemoryError)
# About how long it takes to verify and write out a sequence, for each of its checks.
_SECONDS_TO_FINISH_A_CHECK = 2e-6


def budget_for_a_search(
    seconds: float, megabytes: float, jobs: int | None, progress: Callable[[Progress], None] | None
) -> Budget:
    budget = Budget.for_a_job(seconds, megabytes, progress)
    if jobs is not None:
        require_whole(jobs, "jobs", 1)
    budget.jobs = available_cores() if jobs is None else jobs
    return budget


def as_limit(stop: BaseException) -> LimitReached:
    """One of `STOPS`, as the limit that is reported to the user."""
    if isinstance(stop, LimitReached):
        return stop
    if isinstance(stop, KeyboardInterrupt):
        return LimitReached("it was interrupted", Stop.INTERRUPT)
    return LimitReached("the memory ran out", Stop.MEMORY)


def bounds_on_checks(
    game: Game, budget: Budget, analysis: Callable[[], Analysis], any_sequence: bool
) -> Bracket | Climb:
    """First bounds on the fewest checks, of the kind that suits the rules. See `tighten`."""
    if guards_suffice(game):
        return Bracket(game, budget, analysis)
    return Climb(game, budget, analysis, any_sequence)


def tighten(
    bounds: Bracket | Climb | Deadline, budget: Budget, with_small_obstruction: bool
) -> None:
    """Work until the bounds on the checks meet, or no method is left. Raises at a limit."""

    def status(seconds: float) -> Progress:
        return Progress(
            checks=bounds.at_least,
            lower_bound=1,
            rounds=None,
            sets=0,
            seconds=seconds,
            most_checks=bounds.at_most,
            compiling=budget.is_compiling,
        )

    budget.status = status
    for _ in bounds.steps(with_small_obstruction):
        # A long sequence takes seconds to verify, and the answer is due within the time limit.
        if budget.seconds_left < _SECONDS_TO_FINISH_A_CHECK * bounds.checks_in_all():
            raise LimitReached(f"the time limit of {budget.seconds:g} s was reached", Stop.TIME)


def win_without_checks(game: Game, within: int | None = None) -> CheckSequence | None:
    """The waits in which dead ends catch every bunny by themselves, if they do."""
    if not game.rules.traps or not game.rules.hunter_checks_anywhere:
        return None
    verdict = decide(game, CheckSequence(((),), repeat_from=0), within=within)
    return verdict.sequence.first(verdict.rounds) if isinstance(verdict, Captures) else None


def replayed(game: Game, rounds: list[Checks]) -> Captures:
    """Verify a sequence that a search has found, and drop any rounds after the last capture."""
    verdict = decide(game, game.board.sequence(rounds))
    if not isinstance(verdict, Captures):
        raise InternalError("a sequence from the search does not win when replayed")
    return replace(verdict, sequence=verdict.sequence.first(verdict.rounds))


class LazyEvidence(Mapping[str, Any]):
    """Evidence that is only spelled out when it is first read.

    Most callers write no proof, and a large one takes time and memory.
    """

    def __init__(self, budget: Budget, **bounds: Bound | None) -> None:
        self._budget = budget
        self._bounds = bounds

    @cached_property
    def _parts(self) -> dict[str, Any]:
        self._budget.lift_limits()
        return {key: bound.evidence() for key, bound in self._bounds.items() if bound}

    def __getitem__(self, key: str) -> Any:
        return self._parts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as a plain dictionary, since the bounds hold functions."""
        return dict, (self._parts,)
