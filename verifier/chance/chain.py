"""The random bunny as a Markov chain, a round at a time, in floating point."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from strategies.belief import Vector, believed_rounds
from strategies.limits import MAX_CHECKS
from strategies.sequence import Computed
from verifier.chance.hunt import LegalMoves, Meter, count_moves
from verifier.game import Checks, Game
from verifier.verdict import LimitReached

Indices = NDArray[np.intp]
# Work is counted in moves followed. A round has a fixed cost too, and one in which the bunny flees
# from new checks costs far more, because its moves are worked out anew.
MAX_WORK = 4_000_000_000
_ROUND_COST, _FLIGHT_COST = 1_000, 200
_CACHED_MOVES = 4_000_000


@dataclass(frozen=True)
class MoveTable:
    """Hole i has `degree[i]` moves, listed from `first[i]` on in `sources` and `targets`."""

    degree: Indices
    first: Indices
    sources: Indices
    targets: Indices
    share: Vector

    @classmethod
    def of(cls, moves: Sequence[Sequence[int]]) -> "MoveTable":
        degree = np.fromiter(map(len, moves), np.intp)
        targets = np.fromiter(chain.from_iterable(moves), np.intp)
        sources = np.repeat(np.arange(len(moves)), degree)
        return cls(degree, np.cumsum(degree) - degree, sources, targets, 1 / degree)


class Chain:
    """Every step adds and multiplies numbers that are not negative, so nothing cancels."""

    def __init__(self, game: Game, moves: LegalMoves, work: float = MAX_WORK) -> None:
        self.game, self.size, self.flees = game, len(game.moves), game.bunny == "flee"
        self.meter, self.round_cost = Meter(work), count_moves(game) + _ROUND_COST
        self._moves, self._unhurried = moves, MoveTable.of(game.moves)
        self.flight_cost = _FLIGHT_COST * count_moves(game) * self.flees
        self._cached_flights = max(2, _CACHED_MOVES // self.round_cost)
        self._flight = lru_cache(self._cached_flights)(self._work_out_flight)
        self.start = np.zeros(self.size)
        self.start[list(game.start_indices)] = 1 / len(game.start)
        self._most_terms = max(map(len, chain(game.moves, game.sources)))

    def require_affordable(self, rounds: int) -> None:
        """Refuse at once what the meter would refuse only after a long wait."""
        if rounds * self.round_cost > self.meter.most:
            most = int(self.meter.most // self.round_cost)
            raise LimitReached(f"it has {rounds:,} rounds, and the limit on this board is {most:,}")

    def table(self, checks: Checks = ()) -> MoveTable:
        self.meter.spend(self.round_cost)
        return self._flight(checks) if self.flees and checks else self._unhurried

    def _work_out_flight(self, checks: Checks) -> MoveTable:
        self.meter.spend(self.flight_cost)
        return MoveTable.of([self._moves(hole, checks) for hole in range(self.size)])

    def forward(self, chances: Vector, checks: Checks) -> Vector:
        """The chance of being free and in each hole, a round later."""
        table = self.table(checks)
        shares = chances * table.share
        shares[checks[0] if len(checks) == 1 else list(checks)] = 0
        return np.bincount(table.targets, shares[table.sources], self.size)  # type: ignore[return-value]

    def backward(self, values: Vector, checks: Checks) -> Vector:
        """For each hole, the mean of next round's values, with 0 for a bunny that is caught."""
        table = self.table(checks)
        means = np.bincount(table.sources, values[table.targets], self.size) * table.share
        means[list(checks)] = 0
        return means

    def rounding(self, rounds: float) -> float:
        """A bound on the relative error of a total after so many rounds, with a factor 2 spare."""
        return (rounds * (self._most_terms + 3) + self.size + 8) * sys.float_info.epsilon

    def believed_rounds(self, strategy: Computed) -> Iterator[Checks]:
        kept = np.ones(self.size)
        if strategy.leaky:
            kept[[len(targets) == 1 for targets in self.game.board.arcs]] = 0.5
        return believed_rounds(
            strategy,
            self.start,
            lambda belief, checks: self.forward(belief * kept, checks),
            self.game.checks or 1,
        )

    @property
    def most_believed_rounds(self) -> int:
        """How many rounds of a belief strategy fit the limits, with the true chances beside it."""
        checks, cost = min(self.game.checks or 1, self.size), 4 * self.round_cost
        if checks > 1 or self.size > self._cached_flights:
            cost += 2 * self.flight_cost
        return max(1, min(MAX_WORK // cost, MAX_CHECKS // checks))
