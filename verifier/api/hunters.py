"""The fewest checks a round that guarantee capture."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verifier.api.search.jobs import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    STOPS,
    LazyEvidence,
    as_limit,
    bounds_on_checks,
    replayed,
    tighten,
)
from verifier.model.board import Board
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import (
    HunterBounds,
    HunterNumber,
    HuntersResult,
    InternalError,
    LimitReached,
    NoHunterNumber,
)
from verifier.search.analysis import Analysis
from verifier.search.hunters.other_rules import Climb
from verifier.search.progress import Progress

if TYPE_CHECKING:
    import networkx as nx


def hunter_number(
    graph_or_game: Game | Board | nx.Graph[Any] | int | str | Path,
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    progress: Callable[[Progress], None] | None = None,
) -> HuntersResult:
    """The fewest checks a round that guarantee capture, or proved bounds on them.

    There is always a verified sequence for the upper bound. The limits are in seconds and
    megabytes; they and Ctrl-C end the search with the bounds that it has.
    """
    game = graph_or_game if isinstance(graph_or_game, Game) else Game(graph_or_game)
    game.require_taken_by("hunters")
    budget = Budget.for_a_job(time_limit, memory_limit, progress)
    analysis = cache(lambda: Analysis(game, budget))
    bounds = bounds_on_checks(game, budget, analysis, any_sequence=True)
    if isinstance(bounds, Climb) and bounds.hopeless is not None:
        evidence = LazyEvidence(budget, bound=bounds.hopeless)
        return NoHunterNumber(game.with_checks(bounds.at_most), evidence)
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
    sequence = replayed(game, bounds.sequence()).sequence
    holes = None if bounds.obstruction is None else game.board.named(sorted(bounds.obstruction))
    evidence = LazyEvidence(budget, fewer_checks=bounds.fewer)
    if at_least == at_most:
        return HunterNumber(game, at_least, at_most, sequence, holes, evidence)
    return HunterBounds(str(limit), game, at_least, at_most, sequence, holes, evidence, limit.stop)
