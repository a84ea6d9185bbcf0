"""Bounds that take one look at each move, for a bunny whose moves ignore the checks."""

from math import ceil

from verifier.model.budget import Budget
from verifier.model.game import Game


def visits_bound(game: Game, checks: int, budget: Budget) -> int:
    """A lower bound on the rounds: there must be enough odd and even ones for `holes_to_visit`."""
    odd, even = holes_to_visit(game, checks, budget)
    return max(1, 2 * ceil(len(odd) / checks) - 1, 2 * ceil(len(even) / checks))


def holes_to_visit(game: Game, checks: int, budget: Budget) -> tuple[list[int], list[int]]:
    """The holes that must be checked in an odd round, and those that must be in an even one.

    A bunny can keep returning to a hole that has more two-way neighbours than there are checks.
    """
    moves, sources = game.moves, game.sources
    start = set(game.start_indices)
    in_odd_rounds, in_even_rounds = [], []
    for hole, targets in enumerate(moves):
        if len(targets) <= checks:
            continue
        budget.spend(2 + len(targets) // 8)
        # If the moves are their own reverse, every neighbour is a two-way neighbour.
        if moves is sources or len(set(targets).intersection(sources[hole])) > checks:
            if hole in start:
                in_odd_rounds.append(hole)
            if len(start.intersection(sources[hole])) > checks:
                in_even_rounds.append(hole)
    return in_odd_rounds, in_even_rounds


def refuge(game: Game, checks: int, budget: Budget) -> list[int] | None:
    """Holes that each have more moves among themselves than checks, or None.

    A bunny in such a refuge always has an unchecked hole to move to. It can get in if the refuge
    has more starts than there are checks.
    """
    sources = game.sources
    # For each hole, how many of its moves lead to holes that may still be in the refuge.
    options = list(map(len, game.moves))
    lost = [hole for hole, count in enumerate(options) if count <= checks]
    for hole in lost:
        if len(lost) == len(options):
            return None
        budget.spend(1 + len(sources[hole]) // 4)
        for source in sources[hole]:
            options[source] -= 1
            if options[source] == checks:
                lost.append(source)
    starts_inside = [hole for hole in game.start_indices if options[hole] > checks]
    if len(starts_inside) <= checks:
        return None
    return [hole for hole, count in enumerate(options) if count > checks]


def hideouts(game: Game) -> list[list[int]]:
    """Sets of states that share no hole, in each of which a bunny can stay until it is checked.

    Unlike the other bounds here, this one also holds with poison and with hidden states.
    """
    moves, hole_of = game.moves, game.rules.hole_of
    taken_holes: set[int | None] = set()
    tried = set(game.rules.traps)
    found = []
    # States with few moves go first, since they have the fewest partners to choose from.
    for start in sorted(game.start_indices, key=lambda state: len(moves[state])):
        # Walk on until a move leads back into the walk, which makes the walk a hideout.
        walk: set[int] = set()
        options = [start]
        while True:
            options = [
                option
                for option in options
                if option not in tried and hole_of[option] not in taken_holes
            ]
            if not options:
                break
            state = min(options, key=lambda option: len(moves[option]))
            walk.add(state)
            tried.add(state)
            if not walk.isdisjoint(moves[state]):
                found.append(sorted(walk))
                taken_holes |= {hole_of[each] for each in walk} - {None}
                break
            options = list(moves[state])
    return found


def hideout_without_holes(game: Game) -> list[int] | None:
    """States in no hole among which a bunny from the start can move for ever, if there are any."""
    hole_of = game.rules.hole_of
    # For each state, how many of its moves lead to states that may still be in the hideout.
    onward = [sum(hole_of[to] is None for to in targets) for targets in game.moves]
    for trap in game.rules.traps:
        onward[trap] = 0
    kept = {state for state, hole in enumerate(hole_of) if hole is None}
    lost = [state for state in kept if onward[state] == 0]
    for state in lost:
        kept.remove(state)
        for source in game.sources[state]:
            onward[source] -= 1
            if onward[source] == 0 and hole_of[source] is None:
                lost.append(source)
    return None if kept.isdisjoint(game.start_indices) else sorted(kept)
