"""Bounds that take one look at each move, for a bunny that does not flee."""

from collections.abc import Iterable

from verifier.game import Game


def visits_bound(game: Game, checks: int) -> int:
    """A hole with more two-way neighbours than checks must be checked in each parity."""
    moves, sources, start = game.moves, game.sources, set(game.start_indices)

    def rounds_for(holes: Iterable[int]) -> int:
        return -(-sum(1 for _ in holes) // checks)

    two_way = (
        moves if moves is sources else [{*a} & {*b} for a, b in zip(moves, sources, strict=True)]
    )
    busy = [hole for hole, neighbours in enumerate(two_way) if len(neighbours) > checks]
    odd = rounds_for(hole for hole in busy if hole in start)
    even = rounds_for(hole for hole in busy if len(start.intersection(sources[hole])) > checks)
    return max(1, 2 * odd - 1, 2 * even)


def refuge(game: Game, checks: int) -> list[int] | None:
    """Holes that each have more moves among themselves than checks, if the bunny can get in."""
    options = list(map(len, game.moves))
    lost = [hole for hole, count in enumerate(options) if count <= checks]
    for hole in lost:
        for source in game.sources[hole]:
            options[source] -= 1
            if options[source] == checks:
                lost.append(source)
    if sum(options[hole] > checks for hole in game.start_indices) <= checks:
        return None
    return [hole for hole, count in enumerate(options) if count > checks]
