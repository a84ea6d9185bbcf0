"""Parts of a board, each as a game of its own, and the pieces that a board falls into."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd

from verifier.model.board import Board, Moves, reverse
from verifier.model.budget import Budget
from verifier.model.game import Game


@dataclass(frozen=True, eq=False)
class SubBoard:
    """The bunny's moves among some holes. Hole i of `game` is `holes[i]` of the whole game."""

    holes: Sequence[int]
    game: Game
    budget: Budget

    @classmethod
    def whole(cls, game: Game, budget: Budget) -> "SubBoard":
        return cls(range(len(game.moves)), game, budget)

    def __len__(self) -> int:
        return len(self.holes)

    def part(self, holes: Iterable[int], *, full_start: bool = False) -> "SubBoard | None":
        """The game on these holes, each of which must have a move among them.

        With `full_start`, all of them are starts. Otherwise those that are starts here are, and the
        result is None if there is no such hole.
        """
        kept = sorted(holes)
        full_start = full_start or self.game.full_start
        if len(kept) == len(self) and full_start == self.game.full_start:
            return self
        start = None if full_start else [at for at, hole in enumerate(kept) if hole in self.start]
        if start == []:
            return None
        board = Board(tuple(range(len(kept))), self._moves_among(kept))
        return SubBoard([self.holes[hole] for hole in kept], Game(board, start=start), self.budget)

    def strong_part(self, holes: Iterable[int]) -> "SubBoard | None":
        """The largest piece among these holes. None if they have none, or it has no start."""
        kept = sorted(holes)
        moves = self._moves_among(kept)
        sources = moves if self.game.rules.moves_are_symmetric else reverse(moves)
        groups = strong_components(moves, sources, self.budget)
        largest = max((group for group in groups if is_piece(group, moves)), key=len, default=None)
        return None if largest is None else self.part(kept[at] for at in largest)

    def _moves_among(self, holes: list[int]) -> Moves:
        place = {hole: at for at, hole in enumerate(holes)}
        moves = []
        for hole in holes:
            targets = self.game.moves[hole]
            self.budget.spend(5 + len(targets))
            moves.append(tuple([place[to] for to in targets if to in place]))
        return tuple(moves)

    @cached_property
    def start(self) -> frozenset[int]:
        return frozenset(self.game.start_indices)

    @cached_property
    def classes(self) -> list[list[int]]:
        """For a piece: its holes in as many classes as can be, each move leading to the next class.

        A two-way piece has two classes or one. A one-way ring has as many as holes.
        """
        moves = self.game.moves
        # The number of classes is the greatest common divisor of the lengths of all cycles. Where a
        # move disagrees with the distances from hole 0, the difference is a multiple of it.
        period = 0
        distance = [0] + [-1] * (len(moves) - 1)
        queue = [0]
        for hole in queue:
            self.budget.spend(2 + len(moves[hole]))
            following = distance[hole] + 1
            for target in moves[hole]:
                if distance[target] < 0:
                    distance[target] = following
                    queue.append(target)
                elif distance[target] != following:
                    period = gcd(period, following - distance[target])
            if period == 1:
                return [list(range(len(moves)))]
        classes: list[list[int]] = [[] for _ in range(period)]
        for hole, away in enumerate(distance):
            classes[away % period].append(hole)
        return classes


def is_piece(component: list[int], moves: Moves) -> bool:
    """Whether a bunny can stay in this strong component for ever."""
    return len(component) > 1 or component[0] in moves[component[0]]


def strong_components(
    moves: Moves, sources: Moves, budget: Budget, start: Iterable[int] | None = None
) -> list[list[int]]:
    """The strong components that can be reached from the start. No move leads to an earlier one."""
    roots = range(len(moves)) if start is None else start
    if moves is sources:
        # On a two-way board, a component is all that can be reached from any of its holes.
        unplaced = bytearray([1]) * len(moves)
    else:
        # Kosaraju's method: what leads to the hole that finishes last is that hole's component.
        roots = list(_finishing_order(moves, roots, budget))[::-1]
        unplaced = bytearray(len(moves))
        for hole in roots:
            unplaced[hole] = 1
    components = []
    for root in roots:
        if not unplaced[root]:
            continue
        unplaced[root] = 0
        component = [root]
        for hole in component:
            if len(component) == len(moves):
                break
            budget.spend(2 + len(sources[hole]) // 4)
            for other in sources[hole]:
                if unplaced[other]:
                    unplaced[other] = 0
                    component.append(other)
        components.append(component)
    return components


def _finishing_order(moves: Moves, roots: Iterable[int], budget: Budget) -> Iterator[int]:
    """The holes, in the order in which a depth-first walk leaves them for the last time."""
    seen = bytearray(len(moves))
    for root in roots:
        if seen[root]:
            continue
        seen[root] = 1
        path = [(root, iter(moves[root]))]
        while path:
            hole, targets = path[-1]
            target = next((to for to in targets if not seen[to]), None)
            if target is None:
                budget.spend(5 + len(moves[hole]))
                path.pop()
                yield hole
            else:
                seen[target] = 1
                path.append((target, iter(moves[target])))
