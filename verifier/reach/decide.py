"""Whether a sequence guarantees capture, and the sets from which its walks are read."""

from collections.abc import Iterable, Iterator

from strategies.limits import MAX_ROUNDS
from verifier.model.board import Checks
from verifier.model.rules import States
from verifier.model.verdict import InternalError, LimitReached
from verifier.reach.hunt import Hunt
from verifier.reach.propagation import Propagation

_TOO_LONG = f"deciding it takes more than {MAX_ROUNDS:,} rounds of propagation"


def longest_walk(hunt: Hunt) -> list[int] | None:
    """The walk that is caught last, or None if a bunny is left when the sequence ends.

    A repeating sequence must be known to win, or it is followed until the limit on rounds.
    """
    forward = Propagation(hunt.game)
    for deadly, checks in zip(hunt.deadly, hunt.checks, strict=True):
        if forward.steps == MAX_ROUNDS:
            raise LimitReached(_TOO_LONG)
        forward.step(deadly, checks)
        if forward.count == 0:
            return _trace_back(hunt, forward)
    return None


def _trace_back(hunt: Hunt, forward: Propagation) -> list[int]:
    """From the moment at which no bunny is left, undo the steps and pick a state in each."""
    moment = forward.steps - 1
    if moment == 0:
        return [hunt.game.start_indices[0]]
    free_sets = forward.rewind()
    # The newest set is the empty one.
    next(free_sets)

    # Poison catches a round sooner than a check does, so a walk that ends in a check is longer.
    poisoned = set(hunt.poisoned_at(moment))
    last_states = sorted(hunt.deadly.at(moment), key=lambda state: state in poisoned)
    moment -= 1
    last_but_one, last = _move_into(hunt, last_states, next(free_sets), hunt.checks.at(moment))

    backwards = [last, last_but_one]
    allows = hunt.choice.allows
    for free in free_sets:
        moment -= 1
        checks = hunt.checks.at(moment)
        later = backwards[-1]
        # Hopping between two states is the easiest walk to follow, so that is tried first.
        earlier = backwards[-2]
        if not (free[earlier] and allows(earlier, later, checks)):
            earlier, _ = _move_into(hunt, [later], free, checks)
        backwards.append(earlier)
    return backwards[::-1]


def _move_into(hunt: Hunt, targets: list[int], free: bytearray, checks: Checks) -> tuple[int, int]:
    """A move that the bunny may take from a free state, to the first target that has one."""
    sources = hunt.game.sources
    allows = hunt.choice.allows
    for target in targets:
        for source in sources[target]:
            if free[source] and allows(source, target, checks):
                return source, target
    raise InternalError("no free state leads to a state that a bunny has reached")


class SafeStates:
    """For each moment, the states from which a bunny is never caught.

    Backwards through a cycle these sets only shrink, so they settle within one pass for each
    state. The forward sets may take exponentially many passes to recur.
    """

    def __init__(self, hunt: Hunt) -> None:
        self._hunt = hunt
        self._backward = Propagation(hunt.game, backwards=True)
        # The sets of one pass through the cycle, once they have settled.
        self._cycle: Propagation | None = None
        prefix = range(hunt.moments)
        if hunt.repeat_from is not None:
            self._settle(range(hunt.repeat_from, hunt.moments))
            self._cycle = self._backward.snapshot()
            prefix = range(hunt.repeat_from)
        self._step_back_through(prefix)
        self.starts = [state for state in hunt.game.start_indices if self._backward.free[state]]

    def _settle(self, cycle: range) -> None:
        """Go back through the cycle until a pass changes nothing. Only that pass is remembered."""
        backward = self._backward
        count_after_previous_pass = None
        while True:
            backward.forget()
            self._step_back_through(cycle)
            # The sets only shrink, so one of the same size is the same set.
            if backward.count == count_after_previous_pass:
                return
            if backward.steps > MAX_ROUNDS + len(cycle):
                raise LimitReached(_TOO_LONG)
            count_after_previous_pass = backward.count

    def _step_back_through(self, moments: range) -> None:
        deadly = self._hunt.deadly.items
        checks = self._hunt.checks.items
        for moment in reversed(moments):
            self._backward.step(deadly[moment], checks[moment])

    def __iter__(self) -> Iterator[bytearray]:
        """The safe states of each moment from the first, for ever if the sequence repeats."""
        yield from self._backward.rewind()
        while self._cycle is not None:
            yield from self._cycle.rewind()


def reachable_at(hunt: Hunt, moments: Iterable[int]) -> Iterator[bytearray]:
    """For each of these ascending moments, the reachable set before that round's checks."""
    forward = Propagation(hunt.game)
    for moment in moments:
        while forward.steps < moment:
            forward.step(hunt.deadly.at(forward.steps), hunt.checks.at(forward.steps))

        deadly: States = ()
        checks: Checks = ()
        poisoned: set[int] = set()
        sequence_has_ended = hunt.repeat_from is None and moment >= hunt.moments
        if not sequence_has_ended:
            deadly = hunt.deadly.at(moment)
            checks = hunt.checks.at(moment)
            poisoned = set(hunt.poisoned_at(moment))

        # A step removes the checked states, so those that a bunny has entered are put back. A
        # bunny that landed in poison is gone before the round begins.
        about_to_be_checked = forward.entered(state for state in deadly if state not in poisoned)
        forward.step(deadly, checks)
        forward.forget()
        reachable = bytearray(forward.free)
        for state in about_to_be_checked:
            reachable[state] = 1
        yield reachable
