"""The fewest checks a round that guarantee capture."""

from collections.abc import Callable
from functools import cache
from itertools import dropwhile
from operator import not_

from strategies.limits import MAX_ROUNDS, require_whole, require_within
from verifier.api.search.jobs import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    STOPS,
    LazyEvidence,
    as_limit,
    bounds_on_checks,
    budget_for_a_search,
    replayed,
    tighten,
    win_without_checks,
)
from verifier.api.verify.decide import decide
from verifier.model.board import Checks
from verifier.model.game import Game, Graph, as_game
from verifier.model.verdict import (
    Captures,
    HunterBounds,
    HunterNumber,
    HuntersResult,
    InternalError,
    LimitReached,
    NoHunterNumber,
)
from verifier.search.analysis import Analysis
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.deadline import Deadline
from verifier.search.hunters.other_rules import Climb
from verifier.search.progress import Progress


def hunter_number(
    graph_or_game: Game | Graph,
    *,
    within: int | None = None,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> HuntersResult:
    """The fewest checks a round that guarantee capture, or proved bounds on them.

    With `within`, capture must come by that round. There is always a verified sequence for the
    upper bound. The limits are in seconds and megabytes; they and Ctrl-C end the search with the
    bounds that it has. It uses at most `jobs` cores, by default all.
    """
    game = as_game(graph_or_game)
    game.require_taken_by("hunters")
    budget = budget_for_a_search(time_limit, memory_limit, jobs, progress)
    analysis = cache(lambda: Analysis(game, budget))
    if within is not None:
        require_whole(within, "within", 1)
        require_within(within, MAX_ROUNDS - 1, "the deadline", "rounds")
    if waits := win_without_checks(game, within):
        return HunterNumber(game.with_checks(1), 0, 0, waits, None, {}, within)
    bounds: Bracket | Climb | Deadline
    if within is None:
        bounds = bounds_on_checks(game, budget, analysis, any_sequence=True)
    else:
        bounds = Deadline(game, within, budget, analysis)
    if not isinstance(bounds, Bracket) and bounds.hopeless is not None:
        evidence = LazyEvidence(budget, bound=bounds.hopeless)
        return NoHunterNumber(game.with_checks(bounds.at_most), evidence, within)
    # The reason to give if the bounds still differ although no limit has stopped the work.
    limit = LimitReached("no method that could close the gap takes a board of this size")
    try:
        tighten(bounds, budget, with_small_obstruction=True)
    except STOPS as stop:
        limit = as_limit(stop)
    at_least, at_most = bounds.at_least, bounds.at_most
    if at_least > at_most:
        raise InternalError("a sequence wins with fewer checks than the lower bound")
    game = game.with_checks(at_most)
    sequence = replayed(game, _without_needless_waits(game, bounds.sequence())).sequence
    holes = None if bounds.obstruction is None else game.board.named(sorted(bounds.obstruction))
    evidence = LazyEvidence(budget, fewer_checks=bounds.fewer)
    if at_least == at_most:
        return HunterNumber(game, at_least, at_most, sequence, holes, evidence, within)
    return HunterBounds(
        str(limit), game, at_least, at_most, sequence, holes, evidence, limit.stop, within
    )


def _without_needless_waits(game: Game, rounds: list[Checks]) -> list[Checks]:
    """The rounds from the first check on, unless the waits before it are needed to win."""
    rest = list(dropwhile(not_, rounds))
    if len(rest) == len(rounds):
        return rounds
    return rest if isinstance(decide(game, game.board.sequence(rest)), Captures) else rounds
