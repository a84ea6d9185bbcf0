"""The bunny's moves, derived from the board again so that z3's answers are a second opinion."""

from collections.abc import Sequence
from math import inf

from verifier.game import Checks, Game


def plain_moves(game: Game) -> list[list[int]]:
    """Each hole's moves in a round with no check."""
    return [
        sorted({*arcs, hole}) if game.bunny == "stay" or not arcs else list(arcs)
        for hole, arcs in enumerate(game.board.arcs)
    ]


def distances_to(game: Game, checks: Checks) -> list[float]:
    """Each hole's distance from the nearest check, by growing rings round them."""
    distance, ring, radius = [inf] * len(game.board.holes), set(checks), 0
    while ring:
        for hole in ring:
            distance[hole] = radius
        ring = {to for hole in ring for to in game.board.neighbours[hole] if distance[to] == inf}
        radius += 1
    return distance


def moves_after(game: Game, plain: list[list[int]], checks: Checks) -> Sequence[Sequence[int]]:
    """Each hole's moves after a round with these checks."""
    if game.bunny != "flee":
        return plain
    distance = distances_to(game, checks)
    return [
        [to for to in options if all(distance[to] >= distance[other] for other in options)]
        for options in plain
    ]
