"""Large boards: the hunter strides round the board so fast that no bunny is met twice.

The holes are put in a ring. The hunter starts anywhere in it, in either direction, so each hole is
checked with the same chance in every round. Until some bunny can be met for a second time, each
round therefore catches that share of every bunny. Where the bunny changes colour with each move, a
second leg, after one longer step, does the same for the bunnies of the other colour.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from heapq import nlargest
from itertools import accumulate

import networkx as nx

from verifier.mixes.arena import Arena, Rounds
from verifier.mixes.bounds import Bounds
from verifier.mixes.bunny_reply import TableTooLarge
from verifier.model.budget import Budget

_LONGEST_STRIDE = 8
_STRIDES_TRIED = 4
# Each further round doubles the work of finding the bunny's best reply.
_MOST_FURTHER_ROUNDS = 4
_WORK_FOR_FURTHER_ROUNDS = 3_000_000
_WORK_PER_MOVE = 15
# The steps from the hole of each round to that of the next, along the ring.
Steps = list[int]


def stride_round(bounds: Bounds, budget: Budget) -> Iterator[None]:
    arena = bounds.arena
    ring = _ring_of_holes(arena)
    move_count = sum(map(len, arena.moves))

    def is_better(ways: list[Steps], most_work: float) -> bool:
        before = bounds.upper
        with suppress(TableTooLarge), budget.attempt(most_work):
            bounds.offer_sequences(_mix(arena, ring, ways), budget)
        return bounds.upper < before

    strides = range(1, min(_LONGEST_STRIDE, len(ring)) + 1)
    safe = {each: _rounds_without_second_meeting(arena, ring, each, budget) for each in strides}
    best: tuple[int, Steps] | None = None
    for stride in nlargest(_STRIDES_TRIED, strides, key=safe.__getitem__):
        leg = [stride] * (safe[stride] - 1)
        for steps in leg, [*leg, stride + 1, *leg]:
            # If that takes much more than one entry for each round and move, walks are met twice.
            if is_better([steps], _WORK_PER_MOVE * (len(steps) + 1) * move_count):
                best = stride, steps
            yield

    # The last leg may go on a little, if a coin decides whether it treads in its own footsteps.
    if best is not None:
        stride, steps = best
        for further in range(_MOST_FURTHER_ROUNDS):
            ways = [[*steps, step, *[stride] * further] for step in (stride, stride + 2)]
            is_better(ways, _WORK_FOR_FURTHER_ROUNDS)
            yield


def _ring_of_holes(arena: Arena) -> list[int]:
    """The holes in the order of a depth-first search from an end, which keeps neighbours close."""
    graph: nx.Graph[int] = nx.empty_graph(arena.hole_count)
    for state, targets in enumerate(arena.moves):
        graph.add_edges_from((arena.hole_of[state], arena.hole_of[to]) for to in targets)
    ring: list[int] = []
    for part in nx.connected_components(graph):
        ring += nx.dfs_preorder_nodes(graph, min(sorted(part), key=lambda hole: len(graph[hole])))
    return ring


def _checks_at(arena: Arena, ring: list[int], place: int) -> tuple[int, ...]:
    """Several checks are spread evenly round the ring."""
    places = (place + check * len(ring) // arena.checks for check in range(arena.checks))
    return tuple(sorted(ring[each % len(ring)] for each in places))


def _rounds_without_second_meeting(
    arena: Arena, ring: list[int], stride: int, budget: Budget
) -> int:
    """How long a leg can be, if no bunny is to meet both its first round and a later one."""
    places = range(len(ring))
    caught_at = [
        [state for hole in _checks_at(arena, ring, place) for state in arena.states_in[hole]]
        for place in places
    ]
    # For each state, a mask of the first places of the hunters that a bunny there can have met.
    met = [0] * arena.state_count
    for place in places:
        for state in caught_at[place]:
            met[state] |= 1 << place
    for rounds in range(1, len(ring)):
        budget.spend(sum(map(len, arena.moves)) / 4 + len(ring) * arena.checks)
        moved = [0] * arena.state_count
        for state, targets in enumerate(arena.moves):
            for target in targets:
                moved[target] |= met[state]
        met = moved
        for place in places:
            now = caught_at[(place + rounds * stride) % len(ring)]
            if any(met[state] >> place & 1 for state in now):
                return rounds
    return len(ring)


def _mix(arena: Arena, ring: list[int], ways: list[Steps]) -> Counter[Rounds]:
    """Each of these ways to step, from each place and in each direction, up to any deadline."""
    rounds = [_checks_at(arena, ring, place) for place in range(len(ring))]
    mix: Counter[Rounds] = Counter()
    for steps in ways:
        distances = list(accumulate(steps, initial=0))[: arena.by]
        for first in range(len(ring)):
            for direction in 1, -1:
                places = ((first + direction * distance) % len(ring) for distance in distances)
                mix[tuple(rounds[place] for place in places)] += 1
    return mix
