"""From a way to beat one class of each piece to a sequence that beats every bunny.

A *piece* is a strong component in which a bunny can stay for ever. No bunny returns to a piece that
it has left, so the pieces can be cleared one by one, upstream first. Within a piece, bunnies that
start in different classes never meet. So one class's plan serves for all, played at the right time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heapify, heapreplace
from itertools import dropwhile
from operator import not_

from verifier.model.board import Checks, Moves
from verifier.search.hunters.sub_boards import SubBoard


@dataclass(frozen=True)
class Plan:
    """Rounds that catch every bunny that starts in one class of a piece, in the piece's indices."""

    rounds: list[Checks]
    first_class: int = 0

    @cached_property
    def checks(self) -> int:
        return max(map(len, self.rounds))


@dataclass(eq=False)
class Piece:
    """A piece with every hole as a start, and the best plan for it so far."""

    board: SubBoard
    plan: Plan

    def rounds_for_every_class(self) -> list[Checks]:
        """The rounds that clear the piece, in the whole game's indices."""
        holes = self.board.holes
        period = len(self.board.classes)
        # A wait before the first check only brings the bunnies to the whole of the next class.
        plan = list(dropwhile(not_, self.plan.rounds))
        first_class = self.plan.first_class + len(self.plan.rounds) - len(plan)
        # A range means that the piece is the whole board, so its indices are the game's already.
        if not isinstance(holes, range):
            plan = [tuple([holes[hole] for hole in checks]) for checks in plan]
        if period == 2 and self.board.game.rules.moves_are_symmetric:
            # Here a plan also wins backwards, and played so it meets the other class with no wait.
            return plan + plan[::-1]
        rounds: list[Checks] = []
        caught: set[int] = set()
        while len(caught) < period:
            # The bunnies that are now in the plan's first class, named by where they started.
            started_in = (first_class - len(rounds)) % period
            # If those are caught already, wait a round for the next ones.
            rounds += [()] if started_in in caught else plan
            caught.add(started_in)
        return rounds


class HardestFirst:
    """Pieces, with the one whose plan takes most checks at hand."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        # The heap gives its least entry first, so the checks are negated. The number breaks ties.
        self._heap = [(-piece.plan.checks, number, piece) for number, piece in enumerate(pieces)]
        heapify(self._heap)

    def __len__(self) -> int:
        return len(self._heap)

    @property
    def hardest(self) -> Piece:
        _, _, piece = self._heap[0]
        return piece

    @property
    def most_checks(self) -> int:
        """So many checks suffice for every piece, even if `offer` was interrupted."""
        negated_checks, _, _ = self._heap[0]
        return -negated_checks

    def offer(self, piece: Piece, plan: Plan | None) -> None:
        """Keep the plan if it takes fewer checks. The piece must be the hardest one."""
        if plan is not None and plan.checks < piece.plan.checks:
            piece.plan = plan
            _, number, _ = self._heap[0]
            heapreplace(self._heap, (-plan.checks, number, piece))


def whole_sequence(components: Sequence[Piece | int], sources: Moves) -> list[Checks]:
    """Clear these pieces, and single holes that bunnies only pass through, from upstream down."""
    rounds: list[Checks] = []
    # After so many rounds a hole is empty for good. Holes that no bunny reaches always are.
    empty_after = [0] * len(sources)
    for component in components:
        if isinstance(component, int):
            last_source = max((empty_after[hole] for hole in sources[component]), default=0)
            empty_after[component] = last_source + 1
            continue
        holes = component.board.holes
        if len(components) > 1:
            # Wait until no further bunny can come into the piece.
            last_arrival = max(empty_after[source] for hole in holes for source in sources[hole])
            rounds += [()] * (last_arrival - len(rounds))
        rounds += component.rounds_for_every_class()
        for hole in holes:
            empty_after[hole] = len(rounds)
    return rounds
