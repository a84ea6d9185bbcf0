"""Symmetries of a game. Both sides lose nothing by playing all images of a plan alike."""

from itertools import islice
from typing import Any, NamedTuple

import networkx as nx

from verifier.mixes.arena import Arena, States
from verifier.model.board import Checks
from verifier.model.budget import Budget

# A mix lists every image of its sequences and walks, so a very large group would cost too much.
_MOST_SYMMETRIES = 48
_MOST_TRIED = 200
_MOST_WORK = 200_000
_WORK_PER_PAIR = 10


class Symmetry(NamedTuple):
    """The image of each state, and of each hole."""

    states: tuple[int, ...]
    holes: tuple[int, ...]

    def of_round(self, checks: Checks) -> Checks:
        return tuple(sorted(self.holes[hole] for hole in checks))


def symmetries(arena: Arena, budget: Budget) -> list[Symmetry]:
    """A group of symmetries of the moves, the start and the holes. It need not have them all."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    for state, targets in enumerate(arena.moves):
        graph.add_node(state, is_start=state in arena.start)
        graph.add_edges_from((state, target) for target in targets)

    def are_alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
        budget.spend(_WORK_PER_PAIR)
        return one == other

    generators: list[States] = []
    group = {tuple(range(arena.state_count))}
    with budget.attempt(_MOST_WORK):
        matcher = nx.isomorphism.DiGraphMatcher(graph, graph, node_match=are_alike)
        for mapping in islice(matcher.isomorphisms_iter(), _MOST_TRIED):
            image = tuple(mapping[state] for state in range(arena.state_count))
            if image in group or not _keeps_holes_together(arena, image):
                continue
            larger = _generated_by([*generators, image])
            if len(larger) <= _MOST_SYMMETRIES:
                generators.append(image)
                group = larger
    return [Symmetry(image, _images_of_holes(arena, image)) for image in sorted(group)]


def _images_of_holes(arena: Arena, image: States) -> tuple[int, ...]:
    return tuple(arena.hole_of[image[states[0]]] for states in arena.states_in)


def _keeps_holes_together(arena: Arena, image: States) -> bool:
    holes = _images_of_holes(arena, image)
    return all(
        arena.hole_of[image[state]] == holes[hole] for state, hole in enumerate(arena.hole_of)
    )


def _generated_by(generators: list[States]) -> set[States]:
    """All products of the generators, or more of them than a group may have."""
    found = list(generators)
    for element in found:
        products = {tuple(element[state] for state in generator) for generator in generators}
        found += products.difference(found)
        if len(found) > _MOST_SYMMETRIES:
            break
    return set(found)
