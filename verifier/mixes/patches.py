"""Large boards, one check a round: the bunny picks a short path of holes, and hops in it at random.

A bunny that keeps to a pair of holes is found by one check in the right round. On a longer path
the bunnies mix, so that the last of them take many checks. How much is surely left after j checks,
whenever they come, is shown by a layer of vectors: the chances of the bunnies that are still free
are always at least an average of these. docs/internals/proof-format.md has the rule.

A path of 2n holes is two copies of a pattern with n nodes, one for each colour of bunny.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import floor, lcm

import numpy as np

from verifier.mixes.arena import Arena, Blend, PatchMix, Pattern, States, Vector
from verifier.mixes.bounds import Bounds
from verifier.mixes.matrix_game import add_to_pack, linear_program
from verifier.model.budget import Budget
from verifier.model.verdict import InternalError

# Shorter paths gain nothing over pairs, and each further pair takes about ten times as long.
_PAIRS_TO_A_PATH = (4, 5, 6)
# How much of the bunnies crosses an edge within a pair, and an edge between two pairs.
_WITHIN_PAIRS, _BETWEEN_PAIRS = 3, 2
# The weight with which the bunny starts in a copy, for each of its nodes.
_WEIGHT_OF_A_NODE = 10**6
# The totals to which a blend's weights are rounded. The first that serves keeps a proof short.
_WEIGHTS_OF_A_BLEND = (10, 10**3, 10**5, 10**9)
# Vectors are lowered by this share when they are listed, and must be covered with a smaller one
# to spare. That leaves room for rounding.
_LOWERED_BY = 4e-4
_TO_SPARE = 1e-4
_WORK_PER_PROGRAM = 150


def hop_in_patches(
    bounds: Bounds, pairs: Sequence[tuple[int, int]], budget: Budget
) -> Iterator[None]:
    arena = bounds.arena
    if arena.checks > 1 or arena.state_count > arena.hole_count:
        return
    chains = _chains_of_pairs(arena, pairs)
    patterns = {1: Pattern(((1,),), [[((_WEIGHT_OF_A_NODE,), [((0, 1),)])]], (_WEIGHT_OF_A_NODE,))}
    for size in _PAIRS_TO_A_PATH:
        if all(len(chain) < 2 * size for chain in chains):
            return
        patterns[size] = _pattern_of_path(size, budget)
        bounds.offer(_mix(arena, patterns, chains))
        yield


def _chains_of_pairs(arena: Arena, pairs: Sequence[tuple[int, int]]) -> list[States]:
    """Disjoint paths with two-way edges, made by joining the pairs end to end."""
    partners = dict(pairs) | {second: first for first, second in pairs}
    unused = set(partners)
    chains = []
    for first in sorted(partners):
        chain: States = ()
        candidates = [first] if first in unused else []
        while candidates:
            chain += (candidates[0], partners[candidates[0]])
            unused.difference_update(chain[-2:])
            end = chain[-1]
            candidates = [to for to in arena.moves[end] if to in unused and end in arena.moves[to]]
        if chain:
            chains.append(chain)
    return chains


def _mix(arena: Arena, patterns: dict[int, Pattern], chains: list[States]) -> PatchMix:
    copies: dict[int, list[tuple[States, States]]] = {size: [] for size in patterns}
    for chain in chains:
        for size in _cut_into(len(chain) // 2, patterns):
            path, chain = chain[: 2 * size], chain[2 * size :]
            # The path looks the same from its other end, so each colour's hops are the other's.
            one_colour, other_colour = path[::2], path[::-2]
            copies[size] += [(one_colour, other_colour), (other_colour, one_colour)]
    used = tuple(replace(patterns[size], copies=tuple(own)) for size, own in copies.items() if own)

    total = sum(len(pattern.copies) * sum(pattern.start) for pattern in used)
    drops = []
    for pattern in used:
        drops += [more - less for more, less in pairwise([*pattern.left, 0])] * len(pattern.copies)
    drops.sort(reverse=True)
    if arena.by is None:
        score = sum(rounds * drop for rounds, drop in enumerate(drops, start=1))
    else:
        score = sum(drops[arena.by :])
    return PatchMix(used, Fraction(score, total))


def _cut_into(pairs: int, patterns: dict[int, Pattern]) -> list[int]:
    """Sizes that add up to so many pairs, and whose patterns take the most checks in all."""
    # A bunny is caught, on average, halfway through the time of the check that finds it.
    checks = {size: sum(own.left) / own.left[0] - 1 / 2 for size, own in patterns.items()}
    best: list[list[int]] = [[]]
    for total in range(1, pairs + 1):
        cuts = ([size, *best[total - size]] for size in patterns if size <= total)
        best.append(max(cuts, key=lambda sizes: sum(map(checks.__getitem__, sizes))))
    return best[pairs]


def _pattern_of_path(pairs: int, budget: Budget) -> Pattern:
    """Node i is hole 2i of the path in one round, and hole 2i from its far end in the next."""
    flows = np.zeros((pairs, pairs), dtype=np.int64)
    for node in range(pairs):
        flows[node, pairs - 1 - node] = _WITHIN_PAIRS
        if node > 0:
            flows[node, pairs - node] = _BETWEEN_PAIRS
    # A hop leaves the bunnies as they are if they are spread in proportion to these.
    steady = flows.sum(axis=1)
    denominator = lcm(*steady.tolist())
    hops = flows * (denominator // steady)[:, None]

    def moved(vector: Vector, checked: int | None = None) -> Vector:
        free = [0 if node == checked else weight for node, weight in enumerate(vector)]
        return tuple((np.array(free) @ hops // denominator).tolist())

    def steady_with(weight: float) -> Vector:
        return tuple((steady * floor(weight / steady.sum())).tolist())

    layers = [Layer([steady_with(pairs * _WEIGHT_OF_A_NODE)], budget)]
    # A sweep clears one colour of the path with its next check.
    for _ in range(2 * pairs - 3):
        after_checks = [moved(each, node) for each in layers[-1].vectors for node in range(pairs)]
        after_checks.sort(key=sum)
        # Waiting leads ever closer to a steady spread, so a slightly lighter one ends each wait.
        layer = Layer([steady_with(sum(after_checks[0]) * (1 - 3 * _LOWERED_BY))], budget)
        for vector in after_checks:
            if not layer.covers(vector):
                listed = tuple(floor(weight * (1 - _LOWERED_BY)) for weight in vector)
                while not layer.covers(listed):
                    layer.add(listed)
                    listed = moved(listed)
        layers.append(layer.without_needless())

    entries = []
    for layer, following in zip(layers, [*layers[1:], None], strict=True):
        own = []
        for vector in layer.vectors:
            blends = [layer.blend_below(moved(vector))]
            if following is not None:
                blends += [following.blend_below(moved(vector, node)) for node in range(pairs)]
            own.append((vector, blends))
        entries.append(own)
    least = [min(map(sum, layer.vectors)) for layer in layers]
    return Pattern(tuple(map(tuple, hops.tolist())), entries, _convex_below(least))


class Layer:
    """Vectors, and a linear program that packs as much of them as it can under another vector."""

    def __init__(self, vectors: list[Vector], budget: Budget) -> None:
        self.budget = budget
        self.vectors: list[Vector] = []
        self.index: dict[Vector, int] = {}
        self.nodes = np.arange(len(vectors[0]), dtype=np.int32)
        self.program = linear_program(np.ones(len(self.nodes)))
        for vector in vectors:
            self.add(vector)

    def add(self, vector: Vector) -> None:
        self.index[vector] = len(self.vectors)
        self.vectors.append(vector)
        add_to_pack(self.program, np.array(vector) / _WEIGHT_OF_A_NODE)

    def _most_packed_under(self, vector: Vector) -> float:
        self.budget.spend(_WORK_PER_PROGRAM + len(self.vectors) / 2)
        limits = np.array(vector) / _WEIGHT_OF_A_NODE
        self.program.changeRowsBounds(  # type: ignore[attr-defined]
            len(limits), self.nodes, np.full(len(limits), -np.inf), limits
        )
        self.program.run()
        return -self.program.getObjectiveValue()

    def covers(self, vector: Vector) -> bool:
        """Whether some average of the listed vectors is nowhere above this one."""
        return vector in self.index or self._most_packed_under(vector) > 1 + _TO_SPARE

    def without_needless(self) -> "Layer":
        needed = []
        for index, vector in enumerate(self.vectors):
            self.program.changeColBounds(index, 0, 0)
            if self._most_packed_under(vector) <= 1 + _TO_SPARE:
                self.program.changeColBounds(index, 0, np.inf)
                needed.append(vector)
        return Layer(needed, self.budget)

    def blend_below(self, vector: Vector) -> Blend:
        """The average that covers the vector, in whole weights."""
        if vector in self.index:
            return ((self.index[vector], 1),)
        self._most_packed_under(vector)
        shares = np.array(self.program.getSolution().col_value)
        for scale in _WEIGHTS_OF_A_BLEND:
            weights = np.rint(shares * scale).astype(np.int64)
            used = np.flatnonzero(weights > 0).tolist()
            blended = weights[used] @ np.array([self.vectors[index] for index in used])
            if used and np.all(blended <= weights.sum() * np.array(vector)):
                return tuple((index, int(weights[index])) for index in used)
        raise InternalError("a vector of a patch is not covered by its layer")


def _convex_below(values: list[int]) -> Vector:
    """The highest convex list below these and a last 0, since the rule sorts the drops anyway."""
    points = [*values, 0]
    lowest = list(points)
    for first in range(len(points)):
        for last in range(first + 2, len(points)):
            for at in range(first + 1, last):
                on_chord = points[first] * (last - at) + points[last] * (at - first)
                lowest[at] = min(lowest[at], on_chord // (last - first))
    return tuple(lowest[:-1])
