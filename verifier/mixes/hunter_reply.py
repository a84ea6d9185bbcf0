"""The hunter's best reply to a mix of walks: a beam search that knows what it may have missed.

A position is the set of walks that are still free. Its *floor* is a score that no way of going on
gets below: no later round catches more than those walks then have in its fullest holes. The lowest
floor that falls off the beam limits what the search has proved. The checker uses the same floor,
so it visits no position that this search has not.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.mixes.arena import Arena
from verifier.mixes.beam import Plans, cheapest
from verifier.mixes.matrix_game import Flags, Floats
from verifier.model.budget import Budget

# Sums of whole weights up to this are exact even in single precision, which is twice as fast.
MOST_WEIGHT = 2**24
_POSITIONS_A_BATCH = 256
# The most positions after one round, times the walks. It limits the memory and the checker's work.
_MOST_CELLS_A_ROUND = 150_000_000


class Search(NamedTuple):
    # The best sequences that were found, and the score of each.
    sequences: Plans
    scores: Floats
    # No sequence scores less. This is exact if `if_free` is whole.
    proved: Fraction


class WalkHunt:
    """Sequences against a mix of walks. A walk that outlasts them adds `if_free` to the score."""

    def __init__(
        self, arena: Arena, walks: Plans, weights: NDArray[np.int64], if_free: float, budget: Budget
    ) -> None:
        self.arena = arena
        self.if_free = if_free
        self.budget = budget
        self.total = int(weights.sum())
        assert self.total <= MOST_WEIGHT
        self.weights = weights.astype(np.float32)
        self.length: int = walks.shape[1]
        self.round_holes = np.array(arena.all_rounds)
        # is_in[round, hole, walk]
        holes = np.array(arena.hole_of)[walks]
        self.is_in = holes.T[:, None, :] == np.arange(arena.hole_count)[None, :, None]
        self.weight_in = self.is_in * self.weights

    def search(self, width: int, below: float, crowding: float = 0) -> Search:
        """Look for sequences that score less than `below`, with a beam of this width."""
        width = min(width, 1 + _MOST_CELLS_A_ROUND // (len(self.round_holes) * len(self.weights)))
        proved = limit = np.ceil(below * self.total)
        free = np.ones((1, len(self.weights)), dtype=bool)
        paid, floors = np.zeros(1), np.zeros(1)
        sequences = np.zeros((1, 0), dtype=np.intp)
        for played in range(self.length):
            misses = ~self.is_in[played][self.round_holes].any(axis=1)
            in_hole = free.astype(np.float32) @ self.weight_in[played].T
            paid = paid + self.arena.per_round * in_hole.sum(axis=1)
            parents, rounds = self._useful_rounds(in_hole > 0)
            floors = paid[parents]
            for first in range(0, len(parents), _POSITIONS_A_BATCH):
                batch = slice(first, first + _POSITIONS_A_BATCH)
                floors[batch] += self._floors(free[parents[batch]] & misses[rounds[batch]], played)
            sequences = np.column_stack([sequences[parents], rounds])

            # Sorting keeps relatives side by side, so that a batch has few walks that are free.
            kept = np.sort(cheapest(floors, sequences, width, crowding * self.total))
            kept = kept[floors[kept] < limit]
            proved = np.delete(floors, kept).min(initial=proved)
            free = free[parents[kept]] & misses[rounds[kept]]
            paid, floors, sequences = paid[parents[kept]], floors[kept], sequences[kept]
        proved = floors.min(initial=proved)
        return Search(sequences, floors / self.total, Fraction(int(proved), self.total))

    def _useful_rounds(self, is_occupied: Flags) -> tuple[NDArray[np.intp], ...]:
        """Pairs of a position and a round, leaving out the rounds that waste a check."""
        hits = is_occupied[:, self.round_holes].sum(axis=2)
        is_useful = hits == self.arena.checks
        # With fewer occupied holes than checks, one round that covers them all is enough.
        is_useful[np.arange(len(hits)), hits.argmax(axis=1)] = True
        return np.nonzero(is_useful)

    def _floors(self, free: Flags, played: int) -> Floats:
        """For each position, a floor under what the rounds after this one add to the score."""
        walks = np.flatnonzero(free.any(axis=0))
        is_free = free[:, walks].astype(np.float32).T
        later = self.weight_in[played + 1 :, :, walks]
        rounds, holes, _ = later.shape
        in_hole = (later.reshape(rounds * holes, len(walks)) @ is_free).reshape(
            rounds, holes, len(free)
        )
        self.budget.spend(100 + free.size / 1000 + later.size * len(free) / 12_000)
        if self.arena.checks == 1:
            fullest = in_hole.max(axis=1)
        else:
            fullest = np.sort(in_hole, axis=1)[:, -self.arena.checks :].sum(axis=1)
        caught = np.vstack([np.zeros(len(free)), fullest]).cumsum(axis=0)
        left = np.maximum(0, self.weights[walks] @ is_free - caught)
        floors: Floats = self.arena.per_round * left[:-1].sum(axis=0) + self.if_free * left[-1]
        return floors
