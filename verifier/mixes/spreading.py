"""Large boards: equally likely walks that keep apart, so that no check finds many of them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle, islice

import networkx as nx

from verifier.mixes.arena import Arena, WalkMix
from verifier.mixes.bounds import Bounds
from verifier.model.budget import Budget

_WALKS_TO_A_HOLE = 4


def pairs_of_starts(arena: Arena) -> list[tuple[int, int]]:
    """As many disjoint pairs as there can be of starts that move to each other, in order."""
    start = set(arena.start)
    graph: nx.Graph[int] = nx.Graph()
    for state in arena.start:
        others = (to for to in arena.moves[state] if to in start and to > state)
        graph.add_edges_from((state, to) for to in others if state in arena.moves[to])
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph))


def spread_out(bounds: Bounds, pairs: Sequence[tuple[int, int]], budget: Budget) -> Iterator[None]:
    arena = bounds.arena
    # A bunny that hops to and fro in a random pair never shares a state with another.
    if partners := dict(pairs) | {second: first for first, second in pairs}:
        bounds.offer(_walks_apart(arena, sorted(partners), partners, budget))
        yield
    walks_to_a_start = -(-_WALKS_TO_A_HOLE * arena.hole_count // len(arena.start))
    first_states = list(islice(cycle(arena.start), walks_to_a_start * len(arena.start)))
    bounds.offer(_walks_apart(arena, first_states, {}, budget))


def _walks_apart(
    arena: Arena, first_states: list[int], partners: Mapping[int, int], budget: Budget
) -> WalkMix:
    """Each walk goes to its state's partner if there is one, and else to the emptiest hole.

    What the walks secure is the floor of `hunter_reply` before the first round.
    """
    walks = [[state] for state in first_states]
    in_hole = Counter(arena.hole_of[state] for state in first_states)
    left = len(walks)
    lasted = 0
    while True:
        lasted += left
        left = max(0, left - sum(count for _, count in in_hole.most_common(arena.checks)))
        if left == 0 or len(walks[0]) == arena.by:
            break
        in_hole = Counter()
        for walk in walks:
            targets = [partners[walk[-1]]] if partners else arena.moves[walk[-1]]
            budget.spend(1 + len(targets) / 4)
            walk.append(min(targets, key=lambda state: in_hole[arena.hole_of[state]]))
            in_hole[arena.hole_of[walk[-1]]] += 1
    # Walks that stop short of a deadline secure nothing, so they are never kept.
    score = lasted if arena.by is None else left
    return WalkMix(Counter(map(tuple, walks)), Fraction(score, len(walks)))
