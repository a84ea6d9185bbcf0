"""Whether hunters who must walk can play a sequence, and where each of them is in each round.

A round says which holes hold a hunter, but not how many. So the hunters are followed as a
*placing*, the ascending list of their holes, by a depth-first search over rounds and placings.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from strategies.errors import InputError
from strategies.limits import MAX_CHECKS, require_within
from strategies.notation.writer import describe_holes
from verifier.model.board import Checks, Moves
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.looping import Looping, Rounds

_MOST_WORK = 50_000_000
Placing = tuple[int, ...]


class _PlayedRound(NamedTuple):
    # Where the round stands in the sequence as it is written. A cycle comes back to its places.
    place: int
    placing: Placing


def require_walkable(game: Game, rounds: Rounds) -> None:
    """Refuse a sequence that the game's hunters cannot play."""
    if game.rules.hunter_moves is not None:
        _placings(game, game.rules.hunter_moves, rounds, Budget(most_work=_MOST_WORK))


def hunter_walks(game: Game, rounds: Rounds) -> Looping[Placing]:
    """For each round, the hole of the first walking hunter, of the second, and so on."""
    moves = game.rules.hunter_moves
    assert moves is not None
    budget = Budget(most_work=_MOST_WORK)
    placings = _placings(game, moves, rounds, budget)
    repeat_from = placings.repeat_from
    period = len(placings.cycle)

    walks: list[Placing] = []
    # The hunters may come back from a cycle in another order, so it is played until it begins
    # with each hunter where that hunter was at an earlier beginning.
    first_time_at_cycle_start: dict[Placing, int] = {}
    for played, placing in enumerate(placings):
        holes = _assignment(moves, walks[-1], placing, budget) if walks else placing
        assert holes is not None
        is_in_cycle = repeat_from is not None and played >= repeat_from
        if is_in_cycle and (played - len(placings.prefix)) % period == 0:
            loop_start = first_time_at_cycle_start.setdefault(holes, played)
            if loop_start < played:
                return Looping(walks, loop_start)
        walks.append(holes)
    return Looping(walks)


def _placings(game: Game, moves: Moves, rounds: Rounds, budget: Budget) -> Looping[Placing]:
    """A placing for each round, such that the hunters can walk from each to the next."""
    hunters = game.checks or 1
    require_within(hunters * len(rounds.items), MAX_CHECKS, "with every hunter, it", "checks")
    for number, checks in enumerate(rounds.items, 1):
        if not checks:
            raise InputError(f"round {number} is a wait, but a walking hunter checks every round")

    # The rounds that have been played so far, and where each stands in this list.
    path: list[_PlayedRound] = []
    place_on_path: dict[_PlayedRound, int] = {}
    # For each round of the path, and for the round after it, the placings still to be tried.
    untried = [_sharings(rounds.items[0], hunters)]
    dead_ends: set[_PlayedRound] = set()
    most_played = 0
    while untried:
        placing = next(untried[-1], None)
        if placing is None:
            untried.pop()
            if path:
                dead_end = path.pop()
                dead_ends.add(dead_end)
                del place_on_path[dead_end]
            continue
        budget.spend(hunters)
        next_round = _PlayedRound(rounds.place_of(len(path)), placing)
        if next_round in dead_ends:
            continue
        if path and _assignment(moves, path[-1].placing, placing, budget) is None:
            continue
        if next_round in place_on_path:
            return Looping([played.placing for played in path], place_on_path[next_round])
        place_on_path[next_round] = len(path)
        path.append(next_round)
        most_played = max(most_played, len(path))
        if rounds.ends and len(path) == len(rounds.items):
            return Looping([played.placing for played in path])
        untried.append(_sharings(rounds.at(len(path)), hunters))
    raise _cannot_walk(game, rounds, most_played)


def _sharings(checks: Checks, hunters: int) -> Iterator[Placing]:
    """Each way to put the hunters into these holes with none left empty."""
    for extra in combinations_with_replacement(checks, hunters - len(checks)):
        yield tuple(sorted(checks + extra))


def _assignment(moves: Moves, now: Placing, then: Placing, budget: Budget) -> Placing | None:
    """Where each hunter of `now` goes so that they end up as `then`. None if they cannot.

    This is a matching of hunters to holes, to which one hunter is added at a time.
    """
    # How many hunters each hole must get, each hunter's hole so far, and each hole's hunters.
    room = Counter(then)
    goals: dict[int, int] = {}
    arrivals: dict[int, set[int]] = {hole: set() for hole in room}
    for newcomer in range(len(now)):
        # Search for a chain of hunters who each take the next one's goal, up to a hole with room.
        wanted_by: dict[int, int] = {}
        queue = [newcomer]
        free_hole = None
        for hunter in queue:
            budget.spend(len(moves[now[hunter]]))
            for hole in moves[now[hunter]]:
                if hole in room and hole not in wanted_by:
                    wanted_by[hole] = hunter
                    queue += sorted(arrivals[hole])
                    if len(arrivals[hole]) < room[hole]:
                        free_hole = hole
            if free_hole is not None:
                break
        if free_hole is None:
            return None
        # Each hunter of the chain moves on, and so frees its old goal for the hunter before it.
        while free_hole is not None:
            hunter = wanted_by[free_hole]
            old_goal = goals.get(hunter)
            goals[hunter] = free_hole
            arrivals[free_hole].add(hunter)
            if old_goal is not None:
                arrivals[old_goal].remove(hunter)
            free_hole = old_goal
    return tuple(goals[hunter] for hunter in range(len(now)))


def _cannot_walk(game: Game, rounds: Rounds, most_played: int) -> InputError:
    hunters = "the hunter" if game.checks == 1 else f"{game.checks} hunters"
    here = describe_holes(game.board.named(rounds.at(most_played - 1)))
    there = describe_holes(game.board.named(rounds.at(most_played)))
    return InputError(
        f"{hunters} cannot walk this sequence: there is no way from {here} in round"
        f" {most_played:,} to {there} in round {most_played + 1:,}. Between rounds each hunter"
        " stays or takes one arc; --checks gives the number of hunters"
    )
