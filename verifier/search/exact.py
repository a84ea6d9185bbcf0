"""The exact search: best first, by the rounds played plus the rounds that counting demands."""

from collections import defaultdict
from collections.abc import Sequence

from verifier.search.counting import NEVER, Counting, rounds_needed
from verifier.search.engine import Engine
from verifier.search.positions import PositionSpace
from verifier.search.space import Space
from verifier.search.turns import Steps


class ExactSearch:
    """At every moment, no sequence is shorter than `lower_bound`, and `layers` shows why."""

    def __init__(self, space: Space | PositionSpace, countings: Sequence[Counting]) -> None:
        self._space = space
        self._engine = Engine(space, countings)
        self.lower_bound = rounds_needed(countings, space.start)
        self.sequence: list[int] | None = None
        # A set's total is its depth plus the rounds that counting demands for it. For each pair
        # (total, depth), the sets that wait to be expanded, each with the set that it came from.
        self._waiting: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        self._waiting[self.lower_bound, 0][space.start] = 0
        # For each depth, the sets that have been expanded, each with the set that it came from.
        self._parents: dict[int, dict[int, int]] = defaultdict(dict)
        # For each call of `advance`: the total, the depth, and the sets that were expanded.
        self._batches: list[tuple[int, int, list[int]]] = []

    @property
    def sets(self) -> int:
        return self._engine.sets

    def advance(self, to_beat: int) -> Steps:
        """Expand the sets with the lowest total, looking for fewer rounds than `to_beat`."""
        total, depth = min(self._waiting)
        waiting = self._waiting.pop((total, depth))
        kept = self._engine.admit(sorted(waiting, key=int.bit_count), depth)
        self._parents[depth].update((holes, waiting[holes]) for holes in kept)
        self._batches.append((total, depth, kept))
        for children in self._engine.expand(kept, depth + 1, to_beat):
            for child, parent, needed in children:
                if not child:
                    self.sequence = self._trace(parent, depth)
                    return
                self._waiting[depth + 1 + needed, depth + 1][child] = parent
            yield
        lowest_total, _ = min(self._waiting, default=(NEVER, 0))
        self.lower_bound = min(to_beat, lowest_total)

    def _trace(self, holes: int, depth: int) -> list[int]:
        """The rounds that lead from the start to this set, and then the round that clears it."""
        space = self._space
        sequence = []
        following = 0
        for at in range(depth, -1, -1):
            if isinstance(space, Space):
                sequence.append(space.checks_between(holes, following))
            else:
                sequence.append(space.successors(holes)[following])
            following, holes = holes, self._parents[at][holes]
        return sequence[::-1]

    def layers(self, bound: int) -> list[list[int]]:
        """By depth, the sets from which counting alone does not show `bound` rounds in all."""
        needed = [(depth, sets) for total, depth, sets in self._batches if total < bound and sets]
        layer_count = max((depth + 1 for depth, _ in needed), default=0)
        layers: list[list[int]] = [[] for _ in range(layer_count)]
        for depth, sets in needed:
            layers[depth] += sets
        return layers
