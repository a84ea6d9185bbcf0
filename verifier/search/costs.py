"""Shortest sequences on a board with two sides, guided by what each side costs alone.

The bunnies on the two sides never meet: all that they share is the checks. Let a set's *cost* be
the fewest checks, in all, that clear it with at most k a round. Then a set whose two parts cost a
and b needs at least (a + b) / k rounds. One side has far fewer sets than both together, and this
bound is mostly within a round or two of the truth, so little is left for the search of both sides.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any

from verifier.model.game import Game
from verifier.search.bound import sets_evidence
from verifier.search.clearing import Clearing
from verifier.search.engine import Engine
from verifier.search.orders import Peeling
from verifier.search.space import Space, smallest_first
from verifier.search.turns import StepsTo, finish

# The sets that a round can leave of one part, as pairs (cost, set), cheapest first.
_Outcomes = list[tuple[int, int]]
# For each set that waits to be expanded, its cost and the set that it came from.
_Waiting = dict[int, tuple[int, int]]


def measure_costs(game: Game, space: Space, highest_cost: int) -> StepsTo[Clearing | None]:
    """The costs of all sets, up to `highest_cost`. None if there are too many rounds to try.

    This is Dijkstra's search of the game with every move reversed, starting from each whole side.
    `clearing.py` says how the cost of any set is read off the sets that it reaches.
    """
    reversed_space = Space(game, space.checks, space.budget, moves=space.sources)
    engine = Engine(reversed_space)
    if not (yield from engine.prepare_for(max(side.bit_count() for side in space.sides))):
        return None
    # For each cost, the sets that have been reached with so many checks in all.
    waiting: dict[int, set[int]] = defaultdict(set)
    waiting[0].update(space.sides)
    reached: list[tuple[int, int]] = []
    cost = 0
    # Once the empty set is reached, every set can be cleared for that cost.
    while cost < highest_cost and 0 not in waiting[cost]:
        if not waiting[cost]:
            cost += 1
            continue
        # The engine's depths serve as costs here.
        kept = engine.admit(smallest_first(waiting.pop(cost)), cost)
        reached += [(holes, cost) for holes in kept]
        for checks in range(space.checks + 1):
            for children in engine.expand(kept, cost + checks, checks=checks):
                waiting[cost + checks].update([child for child, _, _ in children])
                yield
    return Clearing(space, space.sides, reached, prices=range(space.checks + 1), highest_cost=cost)


@dataclass(frozen=True)
class Trial:
    """What came of one try to win in a given number of rounds."""

    # For each number of rounds played, the sets that were kept, each with the set it came from.
    layers: list[dict[int, int]]
    # The checks of each round of a winning sequence, if one was found.
    sequence: list[int] | None


class CostSearch:
    """Breadth-first search that drops a set if the rounds left have too few checks for its cost."""

    def __init__(self, game: Game, space: Space, clearing: Clearing) -> None:
        self._game = game
        self._space = space
        self._clearing = clearing
        self._costs: dict[int, int] = {}
        self._outcomes: dict[int, list[_Outcomes]] = {}
        # How many sets all its searches have kept.
        self.sets = 0
        start_cost = sum(self._cost(space.start & side) for side in space.sides)
        # The lower bound on the rounds that the costs give without any search.
        self.first_bound = ceil(start_cost / space.checks)

    def search(self, rounds: int, beam_width: int | None = None) -> StepsTo[Trial]:
        """Try to win in so many rounds. A failure proves that no sequence does.

        With `beam_width`, only so many of the cheapest sets are kept after each round. That is
        quicker, but a failure then proves nothing.
        """
        space = self._space
        store = Engine(space)
        layers: list[dict[int, int]] = []
        waiting: _Waiting = {space.start: (0, 0)}
        while waiting and 0 not in waiting:
            candidates = sorted(waiting, key=int.bit_count)
            if beam_width is not None:
                cheapest_first = sorted(candidates, key=lambda holes: waiting[holes][0])
                candidates = cheapest_first[:beam_width]
            kept = store.admit(candidates, len(layers))
            layers.append({holes: waiting[holes][1] for holes in kept})
            self.sets += len(kept)
            checks_left = space.checks * (rounds - len(layers))
            waiting = {}
            for holes in kept:
                self._add_successors(holes, checks_left, waiting)
                yield
        if not waiting:
            return Trial(layers, None)
        _, last_set = waiting[0]
        return Trial(layers, self._rounds_through(layers, last_set))

    def _rounds_through(self, layers: list[dict[int, int]], last_set: int) -> list[int]:
        """The rounds that lead from the start to `last_set`, and then the round that clears it."""
        backwards = []
        holes, following = last_set, 0
        for parents in reversed(layers):
            backwards.append(self._space.checks_between(holes, following))
            holes, following = parents[holes], holes
        return backwards[::-1]

    def _add_successors(self, holes: int, checks_left: int, waiting: _Waiting) -> None:
        """Add each successor of the set that costs at most `checks_left`."""
        work = 10
        for firsts, seconds in self._ways_to_share(holes):
            least_second_cost = seconds[0][0]
            for first_cost, first in firsts:
                if first_cost + least_second_cost > checks_left:
                    break
                for second_cost, second in seconds:
                    if first_cost + second_cost > checks_left:
                        break
                    waiting[first | second] = first_cost + second_cost, holes
                    work += 1
        self._space.budget.spend(work)

    def _ways_to_share(self, holes: int) -> Iterator[tuple[_Outcomes, _Outcomes]]:
        """For each way to share a round's checks between the two parts, what is left of each."""
        first, second = (self._outcomes_of(holes & side) for side in self._space.sides)
        return zip(first, reversed(second), strict=True)

    def _outcomes_of(self, part: int) -> list[_Outcomes]:
        """For each number of checks from 0 up, what so many can leave of the part."""
        if part not in self._outcomes:
            self._outcomes[part] = [
                sorted((self._cost(left), left) for left in sets)
                for sets in self._space.outcomes(part)
            ]
        return self._outcomes[part]

    def _cost(self, part: int) -> int:
        if part not in self._costs:
            self._costs[part] = self._clearing.cost(part)
        return self._costs[part]

    def evidence(self, layers: list[dict[int, int]], bound: int) -> dict[str, Any]:
        """The proof that `bound` rounds are needed, from the layers of a search that failed.

        That search tried one round fewer than `bound`. For `first_bound` there are no layers.
        """
        space = self._space
        # For each part of a set that was dropped, the cost that the proof must show it to have.
        claims: dict[int, int] = defaultdict(int)
        if not layers:
            for side in space.sides:
                claims[space.start & side] = self._cost(space.start & side)
        for played, layer in enumerate(layers, start=1):
            checks_left = space.checks * (bound - 1 - played)
            for holes in layer:
                for firsts, seconds in self._ways_to_share(holes):
                    _claim_enough(claims, firsts, seconds, too_costly=checks_left + 1)
        # The empty set costs nothing, and a proof may not list it.
        claims.pop(0, None)
        outermost_first = Peeling(self._game.rules.neighbours).rank
        listed = finish(self._clearing.proof(claims, outermost_first))
        evidence = sets_evidence([list(layer) for layer in layers], space.sides[1])
        return evidence | {"costs": {"sets": [[f"{holes:x}", cost] for holes, cost in listed]}}


def _claim_enough(
    claims: dict[int, int], firsts: _Outcomes, seconds: _Outcomes, too_costly: int
) -> None:
    """Raise the claims, so that they show why each pair of these outcomes was dropped.

    A pair was dropped if its two costs add up to `too_costly` or more, and then its two claims must
    add up to that as well. A lower claim has a smaller proof, so an outcome claims no more than it
    needs beside the lowest claim on the other side.
    """
    least_second_claim = seconds[0][0]
    enough_for_a_first = too_costly - least_second_claim
    least_first_claim = min(firsts[0][0], enough_for_a_first)
    enough_for_a_second = too_costly - least_first_claim
    for outcomes, enough in ((firsts, enough_for_a_first), (seconds, enough_for_a_second)):
        for cost, holes in outcomes:
            claims[holes] = max(claims[holes], min(cost, enough))
