"""The random bunny as a Markov chain, a round at a time, in floating point."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from strategies.belief import Vector, believed_rounds
from strategies.errors import InputError
from strategies.limits import MAX_CHECKS
from strategies.sequence import Computed
from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.random_bunny import MoveWeights
from verifier.model.rules import States, Turn
from verifier.model.verdict import LimitReached

Indices = NDArray[np.intp]
# Work is counted in moves followed. A round has a fixed cost too, and one in which the bunny flees
# from new checks costs far more, because its moves are worked out anew.
MAX_WORK = 4_000_000_000
_ROUND_COST = 1_000
_FLIGHT_COST = 200
# The move tables of recent flights are kept, up to about this many moves in all.
_CACHED_MOVES = 4_000_000


@dataclass(frozen=True)
class MoveTable:
    """Hole i has `degree[i]` moves, listed from `first[i]` on in `sources` and `targets`."""

    degree: Indices
    first: Indices
    sources: Indices
    targets: Indices
    # For each move, the chance that a bunny in its source takes it.
    chance: Vector
    # For each hole, the chance of any one of its moves, unless they have weights. It is quicker.
    share: Vector | None

    @classmethod
    def of(cls, moves: Sequence[Sequence[int]], weights: MoveWeights | None = None) -> "MoveTable":
        degree = np.fromiter(map(len, moves), np.intp)
        targets = np.fromiter(chain.from_iterable(moves), np.intp)
        sources = np.repeat(np.arange(len(moves)), degree)
        share = None
        if weights is None:
            share = 1 / degree
            chance = share[sources]
        else:
            # Python divides whole numbers of any size with a single rounding.
            totals = zip(weights, map(sum, weights), strict=True)
            chance = np.array([weight / total for own, total in totals for weight in own])
        return cls(degree, np.cumsum(degree) - degree, sources, targets, chance, share)


class Chain:
    """Moves the chances of the bunny's states forwards, or values of those states backwards.

    Every step only adds and multiplies numbers that are not negative. So nothing cancels, and the
    error from rounding stays within what `rounding` says.

    A bunny in one of the `exits` leaves the chain at the end of the round.
    """

    def __init__(self, game: Game, most_work: float = MAX_WORK, exits: States = ()) -> None:
        game.require_known_chances()
        self.game = game
        self.rules = game.rules
        self.size = len(game.moves)
        self.hole_count = len(game.board.holes)
        # The chance that a check of the bunny's hole fails, and the chance that it succeeds.
        self.overlook = float(game.overlook)
        self.detection = float(1 - game.overlook)
        # The states from which no bunny gets to the next round, whatever is checked.
        self.ends = [*game.rules.traps, *exits]
        # Whether the checks steer the bunny, so that each round has moves of its own.
        self.steered = not game.rules.moves_ignore_checks
        self.budget = Budget(most_work=most_work)
        self.round_cost = game.rules.move_count + _ROUND_COST
        self._unsteered_moves = MoveTable.of(game.moves, game.move_weights)
        self.flight_cost = _FLIGHT_COST * game.rules.move_count if self.steered else 0
        self._cached_flights = max(2, _CACHED_MOVES // self.round_cost)
        self._flight = lru_cache(self._cached_flights)(self._work_out_flight)
        self.start = np.zeros(self.size)
        self.start[list(game.start_indices)] = 1 / len(game.start)
        # The most numbers that one step adds up for a single hole.
        self._most_terms = max(map(len, chain(game.moves, game.sources)))

    def require_affordable(self, rounds: int) -> None:
        """Refuse at once what the budget would refuse only after a long wait."""
        if rounds * self.round_cost > self.budget.most_work:
            most = int(self.budget.most_work // self.round_cost)
            raise LimitReached(f"it has {rounds:,} rounds, and the limit on this board is {most:,}")

    def table(self, checks: Checks = ()) -> MoveTable:
        """The moves in a round with these checks. The round is charged to the budget."""
        self.budget.spend(self.round_cost)
        return self._flight(checks) if self.steered and checks else self._unsteered_moves

    def _work_out_flight(self, checks: Checks) -> MoveTable:
        self.budget.spend(self.flight_cost)
        return MoveTable.of([self.rules.choice.moves(hole, checks) for hole in range(self.size)])

    def forward(self, chances: Vector, turn: Turn) -> Vector:
        """The chance of being free and in each state, a round later."""
        checks, caught, poisoned = turn
        table = self.table(checks)
        free = chances.copy() if table.share is None else chances * table.share
        # NumPy takes a single index much faster than a list.
        free[caught[0] if len(caught) == 1 else list(caught)] *= self.overlook
        if self.ends:
            free[self.ends] = 0
        shares = free[table.sources]
        if table.share is None:
            shares *= table.chance
        moved: Vector = np.bincount(table.targets, shares, self.size)  # type: ignore[assignment]
        if poisoned:
            moved[list(poisoned)] = 0
        return moved

    def after(self, chances: Vector, checks: Checks) -> Vector:
        """As `forward`, where no earlier round matters."""
        return self.forward(chances, self.rules.turn(checks))

    def backward(self, values: Vector, turn: Turn, if_caught: float = 0) -> Vector:
        """For each state, the mean of next round's values, with `if_caught` for a caught bunny."""
        table = self.table(turn.checks)
        if turn.poisoned:
            values = values.copy()
            values[list(turn.poisoned)] = if_caught
        shares = values[table.targets] * table.chance
        means: Vector = np.bincount(table.sources, shares, self.size)  # type: ignore[assignment]
        checked = list(turn.caught)
        means[checked] = self.detection * if_caught + self.overlook * means[checked]
        if self.ends:
            means[self.ends] = if_caught
        return means

    @cached_property
    def hole_of(self) -> Indices:
        """For each state, its hole. The number of holes stands for none."""
        return np.array([self.hole_count if hole is None else hole for hole in self.rules.hole_of])

    def by_hole(self, chances: Vector) -> Vector:
        """For each hole, the total of its states."""
        if self.rules.one_state_to_a_hole:
            return chances
        totals: Vector = np.bincount(self.hole_of, chances, self.hole_count)  # type: ignore[assignment]
        return totals[: self.hole_count]

    def turn_maker(self) -> Callable[[Checks], Turn]:
        """A function that is given the rounds one by one, and says what each of them does."""
        earlier: deque[Checks] = deque(maxlen=self.rules.poison)

        def next_turn(checks: Checks) -> Turn:
            turn = self.rules.turn(checks, list(earlier))
            earlier.append(checks)
            return turn

        return next_turn

    def rounding(self, rounds: float) -> float:
        """A bound on the relative error of a total after so many rounds, with a factor 2 spare."""
        return (rounds * (self._most_terms + 3) + self.size + 8) * sys.float_info.epsilon

    def believed_rounds(self, strategy: Computed) -> Iterator[Checks]:
        if not (self.rules.one_state_to_a_hole and self.rules.hunter_checks_anywhere):
            raise InputError(
                f"{strategy.rule} checks the likeliest holes wherever they are, so it goes with"
                " neither walking hunters nor hidden states; write out the rounds to check"
            )
        next_turn = self.turn_maker()
        # The share of each hole's chance that the belief passes on.
        kept = np.ones(self.size)
        if strategy.leaky:
            is_end_hole = [len(targets) == 1 for targets in self.game.board.arcs]
            kept[is_end_hole] = 0.5
        return believed_rounds(
            strategy,
            self.start,
            lambda belief, checks: self.forward(belief * kept, next_turn(checks)),
            self.game.checks or 1,
        )

    @property
    def most_believed_rounds(self) -> int:
        """How many rounds of a belief strategy fit the limits, with the true chances beside it."""
        checks = min(self.game.checks or 1, self.size)
        cost = 4 * self.round_cost
        flights_may_be_uncached = checks > 1 or self.size > self._cached_flights
        if flights_may_be_uncached:
            cost += 2 * self.flight_cost
        return max(1, min(MAX_WORK // cost, MAX_CHECKS // checks))
