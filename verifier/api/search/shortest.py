"""The shortest guaranteed sequence, the fewest checks, and repairs."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Literal, get_args

from strategies.errors import InputError
from strategies.limits import require_whole
from strategies.sequence import CheckSequence
from verifier.api.search.jobs import (
    DEFAULT_MEGABYTES as DEFAULT_MEGABYTES,
    DEFAULT_SECONDS as DEFAULT_SECONDS,
    STOPS,
    LazyEvidence,
    as_limit,
    bounds_on_checks,
    budget_for_a_search,
    replayed,
    tighten,
    win_without_checks,
)
from verifier.api.verify.reachable import reachable_sets
from verifier.model.budget import Budget
from verifier.model.game import Game, Graph, as_game
from verifier.model.verdict import (
    Captures,
    Escapes,
    Impossible,
    InternalError,
    LimitReached,
    Listing,
    SearchResult,
    Solved,
    Unfinished,
)
from verifier.search.analysis import Analysis
from verifier.search.bound import MAX_EXACT_HOLES
from verifier.search.counting import NEVER
from verifier.search.enumeration import every_sequence
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.other_rules import Climb
from verifier.search.progress import Progress as Progress
from verifier.search.solve import Attempt, space_of
from verifier.search.space import as_rounds

SearchEngine = Literal["sets", "z3"]
MOST_SEQUENCES = 100_000


def shortest(
    game: Game | Graph,
    *,
    any_sequence: bool = False,
    engine: SearchEngine = "sets",
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> SearchResult:
    """The shortest guaranteed sequence, or the evidence that there is none.

    If the game leaves `checks` open, the fewest that suffice are found first. `any_sequence` stops
    at the first sequence that wins. The limits are in seconds and megabytes; they and Ctrl-C end
    the search with an Unfinished. It uses at most `jobs` cores, by default all, and their number
    does not change the answer.
    """
    game = as_game(game)
    game.require_taken_by("search")
    if engine not in get_args(SearchEngine):
        raise InputError(f"the engine is sets or z3, not {engine!r}")
    budget = budget_for_a_search(time_limit, memory_limit, jobs, progress)
    if engine == "z3":
        # z3 always finds a shortest sequence, so the search that it must agree with does so too.
        result, _ = _search(game, budget, any_sequence=False)
        return _second_opinion(result, budget)
    result, _ = _search(game, budget, any_sequence)
    return result


def winnable(result: SearchResult) -> SearchResult:
    """The result, or one with more checks a round if the search was cut short with no sequence."""
    if not isinstance(result, Unfinished) or result.with_more_checks is None:
        return result
    game, sequence = result.with_more_checks.game, result.with_more_checks.sequence
    return Unfinished(
        result.reason,
        game,
        sequence,
        lower_bound=1,
        fewest_checks=False,
        evidence={},
        stop=result.stop,
    )


def all_shortest(
    game: Game | Graph,
    *,
    most: int = MOST_SEQUENCES,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Listing:
    """Every shortest sequence from which no check can be dropped, up to `most` of them."""
    require_whole(most, "most", 1)
    game = as_game(game)
    game.require_taken_by("search --all")
    budget = budget_for_a_search(time_limit, memory_limit, jobs, progress)
    result, attempt = _search(game, budget, any_sequence=False)
    if not isinstance(result, Solved):
        return Listing(result, (), result.reason if isinstance(result, Unfinished) else None)
    found: list[CheckSequence] = []
    try:
        if len(game.moves) > MAX_EXACT_HOLES:
            raise LimitReached(f"sequences are listed for at most {MAX_EXACT_HOLES:,} holes")
        space = space_of(game, min(attempt.checks, len(game.board.holes)), budget)
        # A bound that rests on compression holds for pushed sets only.
        countings = [counting for counting in attempt.countings if not counting.profile.compressed]
        for masks in islice(every_sequence(space, countings, result.rounds), most + 1):
            if len(found) == most:
                raise LimitReached(f"there are more than {most:,}")
            found.append(replayed(result.game, as_rounds(masks)).sequence)
            budget.spend(100 * len(masks))
    except STOPS as stop:
        return Listing(result, tuple(found), str(as_limit(stop)))
    return Listing(result, tuple(found))


def repair(
    failure: Escapes,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> SearchResult:
    """The shortest continuation that makes a failed finite sequence win.

    It is the search of the game that starts where the sequence leaves the bunnies.
    """
    game, sequence = failure.game, failure.sequence
    if sequence.repeat_from is not None or failure.within is not None:
        raise InputError("only a finite sequence with no deadline can be continued")
    game.require_taken_by("verify --repair")
    if game.rules.hunter_has_memory:
        raise InputError(
            "a sequence cannot be continued where poison lasts more than a round,"
            " since the rest is then no game of its own; use search to find a whole sequence"
        )
    (left,) = reachable_sets(game, sequence, [len(sequence) + 1])
    rest = game.with_start(left)
    result = shortest(
        rest, time_limit=time_limit, memory_limit=memory_limit, jobs=jobs, progress=progress
    )
    if result.sequence is not None:
        replayed(game, game.board.indexed(CheckSequence((*sequence, *result.sequence))))
    return result


def _search(game: Game, budget: Budget, any_sequence: bool) -> tuple[SearchResult, Attempt]:
    """The result, and the search that gave it. If the checks are open, the fewest are found."""
    analysis = cache(lambda: Analysis(game, budget))
    if game.checks is not None:
        attempt = Attempt(game, game.checks, budget, analysis, any_sequence)
        limit = _limit_reached_by(attempt.run)
        return _result(game, budget, attempt, None, limit), attempt

    bounds = bounds_on_checks(game, budget, analysis, any_sequence)
    limit = _limit_reached_by(lambda: tighten(bounds, budget, with_small_obstruction=False))
    while True:
        if isinstance(bounds, Climb):
            # If no number of checks wins, the answer is given for a check in every hole.
            attempt = bounds.attempt_with(bounds.at_most if bounds.hopeless else bounds.at_least)
        else:
            attempt = Attempt(game, bounds.at_least, budget, analysis, any_sequence)
            attempt.bracket = bounds
        if bounds.at_least == bounds.at_most:
            attempt.offer(bounds.sequence() or None)
        if limit is None:
            limit = _limit_reached_by(attempt.run)
        if isinstance(bounds, Climb) or attempt.bound.rounds != NEVER:
            return _result(game, budget, attempt, bounds, limit), attempt
        # The bounds on the checks did not meet, and the lower one has turned out to be too few.
        bounds.note_loss(attempt.checks, attempt.bound)


def _limit_reached_by(work: Callable[[], None]) -> LimitReached | None:
    """Do the work, and return the limit that ended it early, if any did."""
    try:
        work()
    except STOPS as stop:
        return as_limit(stop)
    return None


def _result(
    game: Game,
    budget: Budget,
    attempt: Attempt,
    bounds: Bracket | Climb | None,
    limit: LimitReached | None,
) -> SearchResult:
    """The verdict on a search that has ended. `bounds` is None if the checks were given."""
    fewest = bounds is not None and win_without_checks(game) is None
    bound = attempt.bound
    game = game.with_checks(attempt.checks)
    if bound.rounds == NEVER:
        return Impossible(game, LazyEvidence(budget, bound=bound))
    evidence = LazyEvidence(budget, bound=bound, fewer_checks=bounds.fewer if bounds else None)
    sequence = None if attempt.best is None else replayed(game, attempt.best).sequence
    if sequence is not None and len(sequence) < bound.rounds:
        raise InternalError("a sequence wins in fewer rounds than the lower bound")
    if sequence is not None and (limit is None or len(sequence) == bound.rounds):
        return Solved(game, sequence, bound.rounds, fewest, evidence)
    if limit is None:
        raise InternalError("the search ended with no answer")
    with_more = None if sequence else _with_more_checks(game, budget, bounds or attempt.bracket)
    return Unfinished(
        str(limit), game, sequence, bound.rounds, fewest, evidence, limit.stop, with_more
    )


def _with_more_checks(
    game: Game, budget: Budget, bounds: Bracket | Climb | None
) -> Captures | None:
    """The best sequence of a search that has found none with the game's own checks."""
    if bounds is None:
        bounds = bounds_on_checks(game, budget, lambda: Analysis(game, budget), any_sequence=True)
    if bounds.at_most <= (game.checks or 1) or not bounds.sequence():
        return None
    return replayed(game.with_checks(bounds.at_most), bounds.sequence())


def _second_opinion(result: SearchResult, budget: Budget) -> SearchResult:
    """The result, with z3's sequence, once z3 has come to the same answer by its own search.

    z3 writes no evidence, so the evidence remains that of the usual search.
    """
    if isinstance(result, Unfinished):
        return result
    from verifier.smt.solver import watched_by
    from verifier.smt.synthesis import synthesise

    game = result.game
    checks = result.checks or 1
    fewest = isinstance(result, Solved) and result.fewest_checks
    try:
        with watched_by(budget.look):
            rounds = synthesise(game, checks, lambda: budget.seconds_left)
            with_fewer_checks = None
            if fewest and checks > 1:
                with_fewer_checks = synthesise(game, checks - 1, lambda: budget.seconds_left)
    except STOPS as stop:
        limit = as_limit(stop)
        bound = result.lower_bound or 1
        evidence = result.evidence
        return Unfinished(str(limit), game, result.sequence, bound, fewest, evidence, limit.stop)
    length = None if rounds is None else len(rounds)
    if with_fewer_checks is not None or length != result.rounds:
        raise InternalError("the engines disagree on the shortest sequence")
    if rounds is None or isinstance(result, Impossible):
        return result
    return replace(result, sequence=replayed(game, rounds).sequence)
