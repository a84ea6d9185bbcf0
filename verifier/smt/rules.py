"""The rules, read from the game again, so that z3's answers are a second opinion.

Nothing here uses `game.rules`. A rule that this module does not know is refused.
"""

from collections.abc import Sequence
from math import inf

from strategies.errors import InputError, excerpt
from verifier.model.board import Checks
from verifier.model.game import Game
from verifier.model.looping import Rounds

# Each rule, with the values that are understood, or None where any value is.
_KNOWN_RULES = {
    "bunny": ("stay", "flee"),
    "hunter": ("walk",),
    "dead_end": ("caught",),
    "jump": None,
    "stay_at": None,
    "poison": None,
    "hole_of": None,
}


class Reading:
    """A game as z3 is told it. Holes and states are indices."""

    def __init__(self, game: Game) -> None:
        for name, value in game.chosen_rules.items():
            known_values = _KNOWN_RULES.get(name, ())
            if known_values is not None and value not in known_values:
                raise InputError(f"the engine z3 does not know the rule {name}={excerpt(value)}")
        self.game = game
        self.poison = game.poison
        self.flees = game.bunny == "flee"
        self.hunters_walk = game.hunter == "walk"
        self.holes = range(len(game.board.holes))
        # Without hidden states, the states are the holes.
        self.states = range(len(game.states.holes))
        names = game.board.holes if game.hole_of is None else game.hole_of
        # Each state's hole, or None if no check can reach that state.
        self.hole_of = [game.board.index.get(name) for name in names]
        may_stay_at = {game.board.index[hole] for hole in game.stay_at}
        # Each state's moves in a round with no check. A bunny that has none is caught.
        self.moves: list[list[int]] = []
        for state in self.states:
            targets = self._targets(state)
            must_stay = not targets and game.dead_end == "stay"
            if game.bunny == "stay" or self.hole_of[state] in may_stay_at or must_stay:
                targets.add(state)
            self.moves.append(sorted(targets))

    def _targets(self, state: int) -> set[int]:
        """Where one arc, or one jump, leads from the state."""
        arcs, jump = self.game.states.arcs, self.game.jump
        if jump is None:
            return set(arcs[state])
        distance = _distances(arcs, (state,), max(jump))
        return {to for to, away in distance.items() if away in jump}

    def distances_to(self, checks: Checks) -> list[float]:
        """Each hole's distance from the nearest check."""
        distance = _distances(self.game.board.neighbours, checks, inf)
        return [distance.get(hole, inf) for hole in self.holes]

    def states_in(self, holes: Sequence[int]) -> Sequence[int]:
        if self.game.hole_of is None:
            return holes
        return [state for state in self.states if self.hole_of[state] in holes]

    def moves_after(self, checks: Checks) -> Sequence[Sequence[int]]:
        """Each state's moves after a round with these checks."""
        if not self.flees:
            return self.moves
        distance = self.distances_to(checks)
        moves = []
        for options in self.moves:
            farthest = max((distance[to] for to in options), default=0)
            moves.append([to for to in options if distance[to] == farthest])
        return moves

    def safe_moves(self, rounds: Rounds, index: int) -> Sequence[Sequence[int]]:
        """Each state's moves after the round with this index, but for those that end in poison."""
        moves = self.moves_after(rounds.at(index))
        if self.poison == 0:
            return moves
        still_deadly = range(max(0, index + 1 - self.poison), index + 1)
        poisoned = {hole for earlier in still_deadly for hole in rounds.at(earlier)}
        return [[to for to in options if self.hole_of[to] not in poisoned] for options in moves]


def _distances(
    arcs: Sequence[Sequence[int]], origins: Sequence[int], farthest: float
) -> dict[int, int]:
    """The distances up to `farthest`, by growing rings round the origins."""
    distance: dict[int, int] = {}
    ring, radius = set(origins), 0
    while ring and radius <= farthest:
        distance.update(dict.fromkeys(ring, radius))
        ring = {to for at in ring for to in arcs[at] if to not in distance}
        radius += 1
    return distance
