"""The states in which a bunny is still free, moment by moment, forwards or backwards in time.

Where moves go both ways, the set differs little from the one two rounds before. So we keep those
two sets and update only around their differences: a round costs what changes, not the size of the
board. The differences are the whole history as well, so a walk is read off by undoing them.
"""

from array import array
from collections.abc import Iterable, Iterator
from copy import copy

from verifier.model.board import Checks
from verifier.model.game import Game
from verifier.model.rules import States
from verifier.model.verdict import LimitReached

MAX_CHANGES = 200_000_000
# So few states are found in a tuple sooner than a set of them is made.
_FEW_STATES = 8


class Propagation:
    """Each `step` takes a moment of a hunt, and leaves in `free` the states that survive it.

    Forwards, those are where a bunny from the start can be. Backwards, with the moments given last
    to first, they are where a bunny survives this moment and all that follow.

    A state *feeds* another if the bunny's being free in the one at a step can make it free in the
    other at the next step. That is along a move when going forwards, and against one backwards.
    """

    def __init__(self, game: Game, backwards: bool = False) -> None:
        size = len(game.moves)
        self._backwards = backwards
        self._choice = game.rules.choice
        self._takes_any_move = game.rules.moves_ignore_checks
        self._feeds = game.sources if backwards else game.moves
        self._fed_by = game.moves if backwards else game.sources
        # The states that are free at the first step, unless they are deadly then.
        self._first = range(size) if backwards else game.start_indices
        self.steps = 0

        # For each state, 1 if it is free after the latest step, and how many are.
        self.free = bytearray(size)
        self.count = 0
        # The same for the step before the latest.
        self._free_before = bytearray(size)
        self._count_before = 0

        # What the latest steps were given, the newest first.
        self._recent_deadly: tuple[States, States] = (), ()
        self._recent_checks: tuple[Checks, Checks, Checks] = (), (), ()
        # The states in which the latest set differs from that of two steps earlier.
        self._last_changes: list[int] = []
        # The changes of all steps in one list. Those of a step lie between two entries of `_ends`.
        self._changes = array("i")
        self._ends = array("q", [0])

    def step(self, deadly: States, checks: Checks) -> None:
        """The `deadly` states are lost. The `checks` matter only to a bunny that they steer."""
        if self.steps == 0:
            changes = list(set(self._first).difference(deadly))
        else:
            changes = self._differences(deadly, checks)

        # The set of two steps ago is no longer needed, so the changes turn it into the new one.
        free_now = self._free_before
        count_now = self._count_before
        for state in changes:
            free_now[state] ^= 1
            count_now += 1 if free_now[state] else -1
        self._free_before, self.free = self.free, free_now
        self._count_before, self.count = self.count, count_now

        self.steps += 1
        self._recent_deadly = deadly, self._recent_deadly[0]
        self._recent_checks = checks, self._recent_checks[0], self._recent_checks[1]
        self._last_changes = changes
        self._changes.extend(changes)
        self._ends.append(len(self._changes))
        if len(self._changes) > MAX_CHANGES:
            raise LimitReached(f"the reachable set changed more than {MAX_CHANGES:,} times")

    def _differences(self, deadly: States, checks: Checks) -> list[int]:
        """The states in which the coming step's set differs from that of two steps before it."""
        one_step_ago, two_steps_ago = self.free, self._free_before
        fed_by = self._fed_by
        takes_any_move = self._takes_any_move

        suspects: Iterable[int] = range(len(one_step_ago))
        # The short cut compares this step with the one two before it, which must have been derived
        # from an earlier set too. The first set is given, so the short cut begins at the fourth.
        if self.steps > 2:
            suspects = {*deadly, *self._recent_deadly[1]}
            for state in self._last_changes:
                suspects.update(self._feeds[state])
            if not takes_any_move:
                suspects.update(self._rerouted(checks))

        lost = deadly if len(deadly) < _FEW_STATES else set(deadly)
        changes = []
        for state in suspects:
            is_free = False
            if state not in lost:
                for feeder in fed_by[state]:
                    if not one_step_ago[feeder]:
                        continue
                    if takes_any_move or self._is_allowed(feeder, state, checks):
                        is_free = True
                        break
            if is_free != two_steps_ago[state]:
                changes.append(state)
        return changes

    def _rerouted(self, checks: Checks) -> Iterable[int]:
        """The ends of each move that just one of this step and the step two before it allows.

        A move follows the checks of the earlier of its two moments. Backwards those are the checks
        of the step itself, and forwards those of the step before.
        """
        if self._backwards:
            return self._choice.changed(self._recent_checks[1], checks)
        return self._choice.changed(self._recent_checks[2], self._recent_checks[0])

    def _is_allowed(self, feeder: int, state: int, checks: Checks) -> bool:
        """Whether the bunny is willing to take the move by which `feeder` feeds `state`."""
        if self._backwards:
            return self._choice.allows(state, feeder, checks)
        return self._choice.allows(feeder, state, self._recent_checks[0])

    def entered(self, states: Iterable[int]) -> list[int]:
        """Those of these states that a bunny can be in at the next moment. Forwards only."""
        if self.steps == 0:
            return [state for state in states if state in self._first]
        latest_checks = self._recent_checks[0]
        entered = []
        for state in states:
            free_sources = (source for source in self._fed_by[state] if self.free[source])
            if any(self._choice.allows(source, state, latest_checks) for source in free_sources):
                entered.append(state)
        return entered

    def forget(self) -> None:
        """Drop the history so far."""
        self._changes = array("i")
        self._ends = array("q", [0])

    def snapshot(self) -> "Propagation":
        """A copy that can still be rewound from here after this object has taken further steps."""
        frozen = copy(self)
        frozen.free = self.free[:]
        frozen._free_before = self._free_before[:]
        # Later steps only add to `_changes`, so the copy can share it.
        frozen._ends = self._ends[:]
        return frozen

    def rewind(self) -> Iterator[bytearray]:
        """The sets since `forget`, newest first. Each is valid until the next is taken."""
        current = bytearray(self.free)
        before = bytearray(self._free_before)
        for step in range(len(self._ends) - 1, 0, -1):
            yield current
            # Undoing a step's changes gives the set of two steps earlier.
            for state in self._changes[self._ends[step - 1] : self._ends[step]]:
                current[state] ^= 1
            current, before = before, current
