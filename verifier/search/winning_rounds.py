"""All the sequences that win by a deadline, as paths through the reachable sets."""

from collections import defaultdict
from functools import cache, partial

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.analysis import profiles_for_any_set
from verifier.search.counting import NEVER, Counting, rounds_needed
from verifier.search.positions import PositionSpace
from verifier.search.solve import guards_suffice
from verifier.search.space import mask


class WinningRounds:
    """Which of the `rounds` keep a win by the deadline within reach, wherever the hunt stands."""

    def __init__(self, game: Game, rounds: list[Checks], deadline: int, budget: Budget) -> None:
        checks = max(map(len, rounds))
        space = PositionSpace(game, checks, budget)
        at_least_needs = cache(partial(rounds_needed, _countings(game, checks, budget)))
        self.rounds = rounds
        self.start = space.start
        # For each set, its steps: the index of a round, and the set that this round leaves. A set
        # is taken up at the earliest time that it can arise, when it has the most steps.
        self._steps: dict[int, list[tuple[int, int]]] = {0: []}
        masks = list(map(mask, rounds))
        newest = {space.start}
        rounds_left = deadline
        while newest:
            rounds_left -= 1
            for reachable in newest:
                steps = enumerate(space.step(reachable, checked) for checked in masks)
                self._steps[reachable] = [
                    (choice, left) for choice, left in steps if at_least_needs(left) <= rounds_left
                ]
            following = {left for reachable in newest for _, left in self._steps[reachable]}
            newest = {left for left in following if left not in self._steps}
        self._rounds_to_win = self._count_back_from_the_win()

    def options(self, position: int, rounds_left: int) -> list[tuple[int, int]]:
        """The steps from this set that begin a win within so many rounds."""
        return [
            (choice, left)
            for choice, left in self._steps[position]
            if self._rounds_to_win.get(left, NEVER) < rounds_left
        ]

    def _count_back_from_the_win(self) -> dict[int, int]:
        sources = defaultdict(set)
        for reachable, steps in self._steps.items():
            for _, left in steps:
                sources[left].add(reachable)
        rounds_to_win = {0: 0}
        queue = [0]
        for left in queue:
            for source in sources[left]:
                if source not in rounds_to_win:
                    rounds_to_win[source] = rounds_to_win[left] + 1
                    queue.append(source)
        return rounds_to_win


def _countings(game: Game, checks: int, budget: Budget) -> list[Counting]:
    if not guards_suffice(game):
        return []
    profiles = profiles_for_any_set(game, budget)
    return [Counting(profile, checks, budget) for profile in profiles]
