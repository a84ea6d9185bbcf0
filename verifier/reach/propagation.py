"""The set of holes where a bunny is still free, round by round, forwards or backwards in time.

Where moves go both ways, the set differs little from the one two rounds before. So we keep those
two sets and update only around their differences: a round costs what changes, not the size of the
board. The differences are the whole history as well, so a walk is read off by undoing them.
"""

from array import array
from collections.abc import Iterable, Iterator
from copy import copy

from verifier.game import Checks, Game
from verifier.reach.flight import Flight
from verifier.verdict import LimitReached

MAX_CHANGES = 200_000_000


class Propagation:
    """Each `step` takes a round's checks, and leaves in `free` the holes that survive it.

    Forwards, those are where a bunny from the start can be. Backwards, with the rounds given last
    to first, they are where a bunny survives this round and all that follow.
    """

    def __init__(self, game: Game, flight: Flight, backwards: bool = False) -> None:
        size = len(game.moves)
        self._flight, self._backwards = flight, backwards
        self._feeds = game.sources if backwards else game.moves
        self._fed_by = game.moves if backwards else game.sources
        self._first = range(size) if backwards else game.start_indices
        self.free, self._before = bytearray(size), bytearray(size)
        self.count = self._count_before = self.steps = 0
        self._recent: list[Checks] = [(), (), ()]
        self._last_changes: list[int] = []
        self._changes, self._ends = array("i"), array("q", [0])

    def step(self, checks: Checks) -> None:
        previous, current = self.free, self._before
        if self.steps == 0:
            changes = list(set(self._first).difference(checks))
        else:
            changes = self._differences(checks, previous, current)
        count = self._count_before
        for hole in changes:
            current[hole] ^= 1
            count += 1 if current[hole] else -1
        self.free, self._before = current, previous
        self.count, self._count_before = count, self.count
        self.steps += 1
        self._recent = [checks, *self._recent[:2]]
        self._last_changes = changes
        self._changes.extend(changes)
        self._ends.append(len(self._changes))
        if len(self._changes) > MAX_CHANGES:
            raise LimitReached(f"the reachable set changed more than {MAX_CHANGES:,} times")

    def _differences(self, checks: Checks, previous: bytearray, current: bytearray) -> list[int]:
        """The holes at which the new set differs from `current`, the one of two steps ago."""
        suspects: Iterable[int] = range(len(current))
        # The first set is given, not derived, so differences mean something only from the fourth.
        if self.steps > 2:
            suspects = {*checks, *self._recent[1]}
            for hole in self._last_changes:
                suspects.update(self._feeds[hole])
            if self._flight.flees:
                suspects.update(self._rerouted(checks))
        checked = checks if len(checks) < 8 else set(checks)
        changes, fed_by, flees = [], self._fed_by, self._flight.flees
        for hole in suspects:
            fed = 0
            if hole not in checked:
                for other in fed_by[hole]:
                    if previous[other] and (not flees or self._passes(other, hole, checks)):
                        fed = 1
                        break
            if fed != current[hole]:
                changes.append(hole)
        return changes

    def _rerouted(self, checks: Checks) -> Iterable[int]:
        if self._backwards:
            return self._flight.changed(self._recent[1], checks)
        changed = self._flight.changed(self._recent[2], self._recent[0])
        return (to for hole in changed for to in self._feeds[hole])

    def _passes(self, other: int, hole: int, checks: Checks) -> bool:
        """Whether the bunny's moves join a hole of the last step to one of this."""
        if self._backwards:
            return self._flight.allows(hole, other, checks)
        return self._flight.allows(other, hole, self._recent[0])

    def caught_by(self, checks: Checks) -> list[int]:
        """Which of the next round's checks would meet a bunny. Forwards only."""
        if self.steps == 0:
            return [hole for hole in checks if hole in self._first]
        return [
            hole
            for hole in checks
            if any(self.free[s] and self._passes(s, hole, checks) for s in self._fed_by[hole])
        ]

    def forget(self) -> None:
        """Drop the history so far."""
        self._changes, self._ends = array("i"), array("q", [0])

    def snapshot(self) -> "Propagation":
        """A copy whose `rewind` later steps leave alone."""
        frozen = copy(self)
        frozen.free, frozen._before = self.free[:], self._before[:]
        frozen._ends = self._ends[:]
        return frozen

    def rewind(self) -> Iterator[bytearray]:
        """The sets since `forget`, newest first. Each is valid until the next is taken."""
        current, before = bytearray(self.free), bytearray(self._before)
        for step in range(len(self._ends) - 1, 0, -1):
            yield current
            for hole in self._changes[self._ends[step - 1] : self._ends[step]]:
                current[hole] ^= 1
            current, before = before, current
