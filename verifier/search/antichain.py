"""A store of reachable sets. A new set that contains a stored one is no easier, and is dropped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from verifier.model.budget import Budget
from verifier.search.space import members

# An operation on an entry of the index costs one more unit of work for each so many stored sets.
_SETS_PER_UNIT_OF_WORK = 4096


class Antichain:
    """An inverted index: for each hole, one bit for each stored set that lacks it."""

    def __init__(self, holes: int, budget: Budget) -> None:
        self._budget = budget
        self._sets: list[int] = []
        # Bit i of an entry speaks of stored set i. All higher bits copy the bit of the last set, so
        # an entry is a negative number if that set lacks the hole. Storing a set then changes only
        # the entries of the holes in which it differs from the set before.
        self._lacking = [-1] * holes
        # For each depth, a bit for each set that was stored at that depth.
        self._by_depth: dict[int, int] = defaultdict(int)

    def covers(self, holes: int, candidates: int | None = None) -> bool:
        """Whether a stored set lies inside this one. `candidates` has a bit for each to try."""
        sets = self._sets
        lacking = self._lacking
        elsewhere = ~holes
        if candidates is None:
            candidates = (1 << len(sets)) - 1
        tries = 1
        while candidates:
            sticking_out = sets[candidates.bit_length() - 1] & elsewhere
            if not sticking_out:
                break
            # The hole that rules out the newest candidate rules out many others too.
            candidates &= lacking[sticking_out.bit_length() - 1]
            tries += 1
        self._budget.spend(tries * (1 + len(sets) // _SETS_PER_UNIT_OF_WORK))
        return candidates != 0

    def add(self, holes: int) -> None:
        changed = holes ^ (self._sets[-1] if self._sets else 0)
        from_here_on = -1 << len(self._sets)
        self._sets.append(holes)
        for hole in members(changed):
            self._lacking[hole] ^= from_here_on
        self._budget.spend(changed.bit_count() * (1 + len(self._sets) // _SETS_PER_UNIT_OF_WORK))

    def admit(self, sets: Iterable[int], depth: int) -> Iterator[int]:
        """Store and yield each set that contains none stored at this depth or an earlier one."""
        early_enough = sum(bits for stored_at, bits in self._by_depth.items() if stored_at <= depth)
        for holes in sets:
            if not self.covers(holes, early_enough):
                bit = 1 << len(self._sets)
                self.add(holes)
                self._by_depth[depth] |= bit
                early_enough |= bit
                yield holes
