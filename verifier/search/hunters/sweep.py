"""A plan from any order of the holes, in linear time: clear them in that order, and never retreat.

The clear holes of each class are always the first so many in the order. A round checks every hole
that could bring a bunny into them, and clears as many more as its checks allow. An order of vertex
separation w needs at most w + 1 checks, and about half that on a board with two classes. (The
vertex separation is the most holes after any place in the order that are next to holes before it.)
"""

from collections.abc import Iterable

from strategies.limits import MAX_CHECKS
from verifier.model.board import Checks
from verifier.search.hunters.plans import Plan
from verifier.search.hunters.sub_boards import SubBoard

# A longer sequence would take too long to verify, and may be past the limits on a strategy.
_MOST_CHECKS_IN_ALL = MAX_CHECKS // 3


def sweep(
    piece: SubBoard, order: Iterable[int], fewest: int, most: int, first_class: int = 0
) -> Plan | None:
    """A plan with as few checks as this order allows, from `fewest` up. None if `most` fail."""
    class_of = [0] * len(piece)
    for number, holes in enumerate(piece.classes):
        for hole in holes:
            class_of[hole] = number
    queues: list[list[int]] = [[] for _ in piece.classes]
    for hole in order:
        queues[class_of[hole]].append(hole)
    while fewest <= most:
        attempt = _Sweep(piece, queues, fewest)
        if attempt.run(first_class, most):
            return Plan(attempt.rounds, first_class)
        # The sweep needed too many checks, or too many rounds. Another try with checks to spare
        # gains more ground in each round, and so is shorter.
        fewest = attempt.checks + 1 + attempt.checks // 8
    return None


class _Sweep:
    """One try at a sweep. `checks` goes up whenever the sweep is stuck with the number it has."""

    def __init__(self, piece: SubBoard, queues: list[list[int]], checks: int) -> None:
        self._moves, self._sources = piece.game.moves, piece.game.sources
        self._budget = piece.budget
        self.checks = checks
        # For each class, the holes still to clear, the next one last.
        self._queues = [queue[::-1] for queue in queues]
        # For each class, the holes that are held: they are not clear but lead to a clear hole, so
        # they must be checked whenever the bunnies are in that class.
        self._held: list[set[int]] = [set() for _ in queues]
        # A hole is safe if it is clear or held: no bunny comes out of it.
        self._is_safe = bytearray(len(piece))
        # For each hole, how many more holes would have to be held in order to clear it.
        self._unsafe_sources = list(map(len, self._sources))
        self.rounds: list[Checks] = []

    def run(self, first_class: int, most_checks: int) -> bool:
        """Whether it wins, with neither too many checks a round nor too many in all."""
        period = len(self._queues)
        # The class that the bunnies are in.
        own = first_class
        idle_rounds = 0
        checks_in_all = 0
        while self.checks <= most_checks and checks_in_all * period <= _MOST_CHECKS_IN_ALL:
            following = (own + 1) % period
            has_gained_ground = self._play(own, following)
            idle_rounds = 0 if has_gained_ground else idle_rounds + 1
            checks_in_all += 1 + len(self.rounds[-1])
            if not self._queues[following]:
                return True
            if idle_rounds == period:
                # It is stuck in every class. Take the idle rounds back, and use more checks.
                del self.rounds[-period:]
                self.checks = min(map(self._checks_to_advance, range(period)))
                idle_rounds = 0
            own = following
        return False

    def _checks_to_advance(self, own: int) -> int:
        """The checks with which a round against this class would clear one more hole."""
        next_hole = self._queues[(own + 1) % len(self._queues)][-1]
        return len(self._held[own]) + self._unsafe_sources[next_hole]

    def _play(self, own: int, following: int) -> bool:
        """Play a round against bunnies in class `own`. False if it clears no further hole."""
        held = self._held[own]
        queue = self._queues[following]
        cleared = []
        while queue and len(held) + self._unsafe_sources[queue[-1]] <= self.checks:
            hole = queue.pop()
            cleared.append(hole)
            if self._unsafe_sources[hole]:
                for source in self._sources[hole]:
                    if not self._is_safe[source]:
                        held.add(source)
                        self._make_safe(source)
        self.rounds.append(tuple(sorted(held)))
        self._budget.spend(8 + len(held) // 2)
        for hole in cleared:
            self._held[following].discard(hole)
            if not self._is_safe[hole]:
                self._make_safe(hole)
        return bool(cleared)

    def _make_safe(self, hole: int) -> None:
        self._is_safe[hole] = 1
        unsafe_sources, targets = self._unsafe_sources, self._moves[hole]
        self._budget.spend(3 + len(targets) // 4)
        for target in targets:
            unsafe_sources[target] -= 1
