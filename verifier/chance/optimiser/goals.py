"""What the optimiser lowers. Each goal is a cost that a bunny runs up for as long as it is free.

| Goal | Toll for a round | A bunny that outlasts the plan costs |
|---|---|---|
| the mean | 1 | as much as a fresh one |
| the miss | 1 in an exit, where the bunny leaves the chain, and else 0 | as much as a fresh one |
| the chance by a round | 0 | 1 |
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from strategies.belief import Vector
from verifier.chance.chain import Chain
from verifier.chance.results import GoalName
from verifier.model.board import Moves
from verifier.model.game import Game
from verifier.model.rules import States

# The cost of a bunny that spoils a guarantee. Even the faintest chance of it is ruinous.
RUIN = 1e100


@dataclass(frozen=True)
class Goal:
    name: GoalName
    chain: Chain
    # For each state, what a round costs that begins with the bunny there.
    toll: Vector
    # The states from which a bunny can never be caught.
    exits: States = ()
    by: int | None = None

    @classmethod
    def lowest_mean(cls, game: Game) -> "Goal":
        exits = _exits(game)
        toll = np.ones(len(game.moves))
        if can_get_away(game):
            toll[list(exits)] = RUIN
        return cls("mean", Chain(game, inf, exits), toll, exits)

    @classmethod
    def lowest_miss(cls, game: Game) -> "Goal":
        exits = _exits(game)
        toll = np.zeros(len(game.moves))
        toll[list(exits)] = 1
        return cls("miss", Chain(game, inf, exits), toll, exits)

    @classmethod
    def highest_chance(cls, game: Game, by: int) -> "Goal":
        return cls("chance", Chain(game, inf), np.zeros(len(game.moves)), by=by)

    @property
    def checks(self) -> int:
        return min(self.chain.game.checks or 1, self.chain.hole_count)

    def paid(self, chances: Vector) -> float:
        """The cost of a round that begins with these chances."""
        return float((chances * self.toll).sum())

    def after_a_plan(self, cost: float) -> Vector:
        """For each state, the cost of a bunny that outlasts a plan with about this cost."""
        if self.by is not None:
            return np.ones(self.chain.size)
        return np.maximum(self.toll, cost)

    def status(self, cost: float, lower_bound: float) -> str:
        if self.by is not None:
            return f"chance {1 - cost:.6f}, upper bound {1 - lower_bound:.6f}"
        return f"{self.name} {cost:.6f}, lower bound {lower_bound:.6f}"


def can_get_away(game: Game) -> bool:
    """Whether a bunny that nobody hunts can reach a state from which it can never be caught."""
    return not _reached(game.moves, set(game.start_indices)).isdisjoint(_exits(game))


def _exits(game: Game) -> States:
    in_holes = {state for state, hole in enumerate(game.rules.hole_of) if hole is not None}
    catchable = _reached(game.sources, in_holes.union(game.rules.traps))
    return tuple(state for state in range(len(game.moves)) if state not in catchable)


def _reached(moves: Moves, states: set[int]) -> set[int]:
    """These states, and all that any number of moves lead to."""
    reached = set(states)
    newest = states
    while newest:
        newest = {to for state in newest for to in moves[state]} - reached
        reached |= newest
    return reached
