"""Sub-boards on which so many checks lose, each with its evidence.

A bunny that keeps to a sub-board is a bunny of the whole game, so the whole game is lost as well.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from verifier.search.bound import MAX_EXACT_HOLES, Bound, sets_evidence
from verifier.search.clearing import Clearing
from verifier.search.exhaustion import Loss, Win, exhaust
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.orders import Peeling
from verifier.search.space import Space, mask, members
from verifier.search.turns import StepsTo, finish, give_up_after

# Fewer sets than this are as quick to check as to trim.
_FEWEST_SETS_TO_TRIM = 100
_LEAST_WORK_FOR_TRIMMING = 1_000_000
_TRIMMING_WORK_PER_SET = 150
# The checker looks at every hole of the board for each set. If that is more looks than this, the
# proof names the sub-board, so that the checker can leave out the other holes.
_MOST_SETS_TIMES_HOLES = 5_000_000


@dataclass(eq=False)
class Refutation(ABC):
    """So many checks lose on these holes of the whole game."""

    checks: int
    holes: Sequence[int]

    @abstractmethod
    def evidence(self) -> dict[str, Any]:
        """The bound, as a proof file holds it."""

    def trim(self) -> StepsTo[None]:
        """Make the evidence smaller, and drop the holes that it no longer names."""
        yield


class Refuge(Refutation):
    """Each of the holes has more moves among them than there are checks."""

    def evidence(self) -> dict[str, Any]:
        return {"rule": "refuge", "holes": list(self.holes)}


@dataclass(eq=False)
class WholeGameBound(Refutation):
    """The bound of a search of the whole game, which found that no sequence wins."""

    bound: Bound

    def evidence(self) -> dict[str, Any]:
        return self.bound.evidence()


@dataclass(eq=False)
class SubBoardBound(Refutation):
    """A bound of any kind, for the game on the sub-board alone and in that game's indices."""

    bound: dict[str, Any]
    whole_size: int

    def evidence(self) -> dict[str, Any]:
        if len(self.holes) == self.whole_size:
            return self.bound
        return {"rule": "confined", "holes": list(self.holes), "bound": self.bound}


@dataclass(eq=False)
class Survival(Refutation):
    """The start contains one of the sets, and so does whatever a round leaves from one.

    The sets are in the indices of `board`. `whole_size` is the number of holes of the whole game.
    """

    board: SubBoard
    sets: list[int]
    # The class that the search started from, or None if it started from less than a class.
    start_class: int | None
    whole_size: int
    is_trimmed: bool = False

    def evidence(self) -> dict[str, Any]:
        finish(self.trim())
        holes, size = self.board.holes, self.whole_size
        if len(holes) == size:
            return sets_evidence([self.sets])
        if size <= MAX_EXACT_HOLES and size * len(self.sets) <= _MOST_SETS_TIMES_HOLES:
            in_whole_game = [mask(holes[hole] for hole in members(own)) for own in self.sets]
            return sets_evidence([in_whole_game])
        return {"rule": "confined", "holes": list(holes), "bound": sets_evidence([self.sets])}

    def trim(self) -> StepsTo[None]:
        if not self.is_trimmed and len(self.sets) >= _FEWEST_SETS_TO_TRIM:
            allowance = _LEAST_WORK_FOR_TRIMMING + _TRIMMING_WORK_PER_SET * len(self.sets)
            smaller = yield from give_up_after(allowance, self._smaller_sets(), self.board.budget)
            if smaller is not None and len(smaller) < len(self.sets):
                self.sets = smaller
        self.is_trimmed = True
        self.holes = [self.board.holes[hole] for hole in members(reduce(or_, self.sets))]

    def _smaller_sets(self) -> StepsTo[list[int] | None]:
        """Other sets that show the same, each with only the holes that it needs to survive."""
        if self.start_class is None:
            return None
        game, budget = self.board.game, self.board.budget
        space = Space(game, self.checks, budget)
        classes = list(map(mask, self.board.classes))
        start = classes[self.start_class]
        # The sets of the game with every move reversed. On a two-way board that is the same game.
        backwards = self.sets
        if not game.rules.moves_are_symmetric:
            outcome = yield from exhaust(Space(game, self.checks, budget, space.sources), start)
            if not isinstance(outcome, Loss):
                return None
            backwards = outcome.sets
        # With checks free of charge, only a set that can never be cleared costs anything.
        free = [0] * (self.checks + 1)
        reached = [(holes, 0) for holes in backwards]
        clearing = Clearing(space, classes, reached, prices=free, highest_cost=1)
        listed = yield from clearing.proof({start: 1}, Peeling(game.rules.neighbours).rank)
        return [holes for holes, _ in listed]


def fullest_class(piece: SubBoard) -> tuple[int, int | None]:
    """The mask of the starts in one class, and the number of that class.

    The class is the one with the largest share of starts. The number is None unless all the holes
    of the class are starts.
    """
    classes = piece.classes

    def share_of_starts(number: int) -> float:
        return len(piece.start.intersection(classes[number])) / len(classes[number])

    number = max(range(len(classes)), key=share_of_starts)
    starts = mask(piece.start.intersection(classes[number]))
    is_full = share_of_starts(number) == 1
    return starts, (number if is_full else None)


def exhaust_piece(piece: SubBoard, checks: int, whole_size: int) -> StepsTo[Survival | Win | None]:
    """Decide the game against the bunnies that start in the piece's fullest class."""
    start, start_class = fullest_class(piece)
    outcome = yield from exhaust(Space(piece.game, checks, piece.budget), start)
    if isinstance(outcome, Loss):
        return Survival(checks, piece.holes, piece, outcome.sets, start_class, whole_size)
    return outcome
