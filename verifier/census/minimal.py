"""Whether a board is minimal: no edge or hole can go without lowering the fewest checks."""

import time
from collections.abc import Iterator
from typing import Any

from verifier.api.hunters import hunter_number
from verifier.api.search.shortest import shortest
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import (
    HunterBounds,
    HunterNumber,
    InternalError,
    LimitReached,
    Unfinished,
)


def is_minimal(game: Game, fewest: int | None, seconds: float, megabytes: float) -> bool:
    """Search each smaller board. Raises LimitReached if the searches take too long together.

    `fewest` is the board's fewest checks, if they are known. Every removal is tried, because under
    some rules, such as fleeing, a smaller board can be harder than the board that it is part of.
    """
    deadline = time.monotonic() + seconds
    out_of_time = LimitReached(f"the time limit of {seconds:g} s was reached")
    if fewest is None:
        fewest = _fewest_checks(game, seconds, megabytes)
    for board in _smaller_boards(game.board):
        start = [hole for hole in game.start if board.has(hole)]
        if not start:
            # With nowhere to start there is no bunny, and that takes no checks at all.
            continue
        if fewest == 1:
            # The smaller board has a bunny, so it too needs at least one check.
            return False
        seconds_left = deadline - time.monotonic()
        if seconds_left <= 0:
            raise out_of_time
        smaller = Game(board, fewest - 1, start=start, **_rules_on(board, game))
        result = shortest(
            smaller, any_sequence=True, time_limit=seconds_left, memory_limit=megabytes, jobs=1
        )
        if result.sequence is not None:
            # This removal lowers the fewest checks.
            continue
        if not isinstance(result, Unfinished):
            return False
        if time.monotonic() > deadline:
            # The search's own reason would name only the seconds that were left for it.
            raise out_of_time
        raise LimitReached(result.reason)
    return True


def _fewest_checks(game: Game, seconds: float, megabytes: float) -> int:
    result = hunter_number(
        game.with_checks(None), time_limit=seconds, memory_limit=megabytes, jobs=1
    )
    if isinstance(result, HunterBounds):
        raise LimitReached(result.reason)
    if not isinstance(result, HunterNumber):
        raise InternalError("checking every hole at once does not catch the bunny")
    return result.at_most


def _rules_on(board: Board, game: Game) -> dict[str, Any]:
    """The rules of the game, without any mention of a hole that `board` lacks."""
    return game.chosen_rules | {"stay_at": [hole for hole in game.stay_at if board.has(hole)]}


def _smaller_boards(board: Board) -> Iterator[Board]:
    """The board without each of its holes in turn, and then without each of its edges."""
    graph = board.to_graph()
    if len(graph) > 1:
        # A hole with few neighbours is the likeliest not to matter, which ends the question.
        for hole in sorted(graph, key=lambda hole: graph.degree[hole]):
            smaller = graph.copy()
            smaller.remove_node(hole)
            yield Board.from_graph(smaller)
    for source, target in graph.edges:
        smaller = graph.copy()
        smaller.remove_edge(source, target)
        yield Board.from_graph(smaller)
