"""Good sequences, fast: follow only the most promising sets of each round."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

from verifier.search.antichain import Antichain
from verifier.search.counting import NEVER, Counting, Scale, rounds_needed
from verifier.search.positions import PositionSpace
from verifier.search.space import Space, gather, members
from verifier.search.turns import StepsTo

# For each number of checks, at least this many outcomes of a part are followed.
_FEWEST_CHOICES = 3
_CACHED_PARTS = 1000


def beam_search(
    space: Space | PositionSpace,
    countings: Sequence[Counting],
    scale: Scale,
    width: int,
    to_beat: int = NEVER,
) -> StepsTo[list[int] | None]:
    """The checks of a winning sequence of fewer than `to_beat` rounds, if the beam finds one.

    After each round it keeps the `width` sets of the best rank. Sets are ranked by the rounds that
    they need, then by their size, and then by their weight on `scale`.
    """
    choices = max(_FEWEST_CHOICES, round(width**0.5))
    successors = _likely_successors(space, scale, choices)
    seen = Antichain(space.width, space.budget)
    # For each round, each set kept, with the set and the checks that led to it.
    history = [dict.fromkeys(seen.admit([space.start], 0), (0, 0))]
    best_rank = (NEVER, 0, 0)
    # A round is idle if it finds no set of a better rank. Too many in a row end the search.
    idle = 0
    most_idle = 2 * space.width**0.5 + width
    while history[-1] and idle <= most_idle:
        found = {}
        for holes in history[-1]:
            for following, checks in successors(holes).items():
                found[following] = holes, checks
            yield
        if 0 in found:
            return _trace(history, *found[0])
        space.budget.spend(20 * len(found))
        ranks = {}
        for holes in found:
            needed = rounds_needed(countings, holes)
            if len(history) + needed < to_beat:
                ranks[holes] = (needed, holes.bit_count(), scale(holes))
        best_first = sorted(ranks, key=ranks.__getitem__)
        kept = list(islice(seen.admit(best_first, 0), width))
        history.append({holes: found[holes] for holes in kept})
        if kept and ranks[kept[0]] < best_rank:
            best_rank = ranks[kept[0]]
            idle = 0
        else:
            idle += 1
    return None


def _trace(history: list[dict[int, tuple[int, int]]], holes: int, last_checks: int) -> list[int]:
    """The rounds that lead from the start to this set, and then `last_checks`."""
    sequence = [last_checks]
    for layer in reversed(history[1:]):
        holes, checks = layer[holes]
        sequence.append(checks)
    return sequence[::-1]


def _likely_successors(
    space: Space | PositionSpace, scale: Scale, choices: int
) -> Callable[[int], dict[int, int]]:
    """A function that gives a set's most promising successors, each with its checks."""
    if isinstance(space, PositionSpace):
        return space.successors

    @lru_cache(_CACHED_PARTS)
    def outcomes(part: int) -> list[dict[int, int]]:
        return _likely_outcomes(space, scale, part, choices)

    def successors(holes: int) -> dict[int, int]:
        first_side, second_side = space.sides
        return space.combined(outcomes(holes & first_side), outcomes(holes & second_side))

    return successors


def _likely_outcomes(space: Space, scale: Scale, part: int, choices: int) -> list[dict[int, int]]:
    """For each number of checks, the smallest few sets left, built up guard by guard."""
    onward, guards = space.guards(part, space.checks)
    # For each number of checks, the sets that exactly so many leave, each with those checks.
    by_size: list[dict[int, int]] = [{onward: 0}, *({} for _ in range(space.checks))]
    outcomes: list[dict[int, int]] = []
    for size, found in enumerate(by_size):
        # What fewer checks can leave, this many can leave too.
        options = {**found, **outcomes[-1]} if outcomes else found
        best = sorted(options, key=lambda left: (left.bit_count(), scale(left)))[:choices]
        outcomes.append({left: options[left] for left in best})
        for left in found.keys() & best:
            space.budget.spend(len(guards))
            checked = found[left]
            # What each guard still needs, beyond the holes that are checked already.
            rests = {guard & ~checked for guard in guards} - {0}
            for rest in sorted(rests, key=int.bit_count)[: 4 * choices + 4]:
                if size + rest.bit_count() > space.checks:
                    break
                # Only a hole that the new checks lead to can become clear through them.
                unchecked = part & ~checked & ~rest
                cleared = 0
                near = gather(space.moves, rest) & left
                space.budget.spend(3 * near.bit_count())
                for hole in members(near):
                    if not space.sources[hole] & unchecked:
                        cleared |= 1 << hole
                by_size[size + rest.bit_count()].setdefault(left ^ cleared, checked | rest)
    return outcomes
