"""Reachable sets as bit masks, and the sets that one round can lead to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import getitem, or_

from verifier.model.board import Checks, Moves
from verifier.model.budget import Budget
from verifier.model.game import Game

# The outcomes of at most so many sets are cached, and of fewer if the sets are long.
_CACHED_PARTS = 20_000
_CACHED_BITS = 4_000_000


def mask(holes: Iterable[int]) -> int:
    """The mask of these holes, which must be distinct."""
    return sum(1 << hole for hole in holes)


def members(holes: int) -> Iterator[int]:
    """The holes of a mask, in ascending order."""
    while holes:
        lowest = holes & -holes
        yield lowest.bit_length() - 1
        holes ^= lowest


def smallest_first(sets: Iterable[int]) -> list[int]:
    """The sets by size. Those of one size are in numerical order, so that every run agrees."""
    return sorted(sorted(sets), key=int.bit_count)


def gather(table: Sequence[int], holes: int) -> int:
    """The union of the table's entries for these holes."""
    union = 0
    while holes:
        top = holes.bit_length() - 1
        union |= table[top]
        holes ^= 1 << top
    return union


class Spread:
    """A quicker `gather` for one table. It looks up a large set eight holes at a time."""

    def __init__(self, table: Sequence[int], budget: Budget) -> None:
        self._table = table
        self._budget = budget
        self._bytes = [_UnionsOfEight(table[at : at + 8]) for at in range(0, len(table), 8)]

    def __call__(self, holes: int) -> int:
        size = holes.bit_count()
        length = len(self._bytes)
        # One hole costs about as much as three bytes, so a sparse set goes hole by hole.
        if 3 * size < length:
            self._budget.spend(1 + size)
            return gather(self._table, holes)
        self._budget.spend(2 + length // 3)
        union: int = reduce(or_, map(getitem, self._bytes, holes.to_bytes(length, "little")))
        return union


class _UnionsOfEight(dict[int, int]):
    """For each byte, the union of the entries that its bits pick, worked out on first use."""

    def __init__(self, entries: Sequence[int]) -> None:
        self._entries = entries

    def __missing__(self, byte: int) -> int:
        union = self[byte] = gather(self._entries, byte)
        return union


def masks_of(moves: Moves, budget: Budget) -> list[int]:
    """For each hole, the mask of the holes that it moves to."""
    masks = []
    for targets in moves:
        budget.spend(1 + len(targets) // 2)
        masks.append(mask(targets))
    return masks


def sides_of(game: Game) -> tuple[int, int]:
    """The masks of the two sides. On a board without sides, the first has every hole."""
    everything = (1 << len(game.moves)) - 1
    second = mask(hole for hole, colour in enumerate(game.colours or ()) if colour)
    return everything ^ second, second


class Space:
    """The sets of a plain game whose hunter may check anywhere. Others need a `PositionSpace`.

    `moves`, if given, are masks that replace the game's own moves.
    """

    def __init__(self, game: Game, checks: int, budget: Budget, moves: Sequence[int] = ()) -> None:
        self.checks = checks
        self.budget = budget
        self.moves = list(moves) or masks_of(game.moves, budget)
        self.width = len(self.moves)
        self.start = mask(game.start_indices)
        self.sides = sides_of(game)
        self._has_two_sides = self.sides[1] != 0
        self.sources = [0] * len(self.moves)
        for hole, targets in enumerate(self.moves):
            budget.spend(1 + targets.bit_count())
            for target in members(targets):
                self.sources[target] |= 1 << hole
        # For each hole, its own mask and that of its sources.
        self._entrances = [(1 << hole, sources) for hole, sources in enumerate(self.sources)]
        # Bunnies on the two sides never mix, and each side's part comes up again and again. With
        # one side a set is seldom expanded twice, so only the latest is kept.
        cached_parts = min(_CACHED_PARTS, _CACHED_BITS // self.width) if self._has_two_sides else 1
        self.outcomes = lru_cache(cached_parts)(self._best_outcomes)

    def step(self, reachable: int, checks: int) -> int:
        """The set that is left after these checks and the bunny's move."""
        return gather(self.moves, reachable & ~checks)

    def checks_between(self, reachable: int, following: int) -> int:
        """The checks of the round that leads from a set to one of its successors."""
        kept_clear = gather(self.moves, reachable) & ~following
        return gather(self.sources, kept_clear) & reachable

    def guards(self, reachable: int, most: int) -> tuple[int, dict[int, int]]:
        """Where the bunnies can go if nothing is checked, and the guards of at most `most` holes.

        A hole's guard is all its sources in the set: only checking them all keeps the hole clear.
        The dictionary maps each guard to the holes that it keeps clear.
        """
        self.budget.spend(len(self.moves))
        onward = 0
        guards: dict[int, int] = {}
        for hole, sources in self._entrances:
            guard = sources & reachable
            if guard:
                onward |= hole
                if guard.bit_count() <= most:
                    guards[guard] = guards.get(guard, 0) | hole
        return onward, guards

    def useful_checks(self, reachable: int) -> Iterable[int]:
        """Every round in which each check keeps some hole clear."""
        _, guards = self.guards(reachable, self.checks)
        return self._unions(guards)

    def _unions(self, guards: Iterable[int]) -> set[int]:
        """Every union of some of the guards that one round has the checks for."""
        unions = {0}
        most = self.checks
        for guard in guards:
            self.budget.spend(len(unions))
            unions.update([both for union in unions if (both := union | guard).bit_count() <= most])
        return unions

    def _best_outcomes(self, part: int) -> list[dict[int, int]]:
        """For each number of checks from 0 up, the sets that a round of so many can leave.

        Each set maps to the checks that leave it. A round to which a further guard could be added
        is left out, since that guard would leave a smaller set.
        """
        onward, guards = self.guards(part, self.checks)
        outcomes: list[dict[int, int]] = [{} for _ in range(self.checks + 1)]
        # With one side there is no other part to share the checks with, so a round gets them all.
        fewest = 0 if self._has_two_sides else self.checks
        for union in self._unions(guards):
            self.budget.spend(len(guards))
            left = onward
            # The fewest checks with which a further guard would fit beside this union.
            next_size = self.checks + 1
            for guard, cleared in guards.items():
                both = union | guard
                if both == union:
                    left ^= cleared
                    continue
                size = both.bit_count()
                if size < next_size:
                    next_size = size
                    if size <= fewest:
                        break
            for count in range(max(fewest, union.bit_count()), next_size):
                outcomes[count][left] = union
        return outcomes

    def successors(self, reachable: int) -> dict[int, int]:
        """Next sets, each with its checks. Whatever one round can leave contains one of them."""
        if not self._has_two_sides:
            return self.outcomes(reachable)[-1]
        first, second = (self.outcomes(reachable & side) for side in self.sides)
        return self.combined(first, second)

    def combined(self, first: list[dict[int, int]], second: list[dict[int, int]]) -> dict[int, int]:
        """Every way to share the checks between the outcomes of the two sides."""
        successors = {}
        for here, there in zip(first, reversed(second), strict=True):
            for left, checks in here.items():
                self.budget.spend(len(there))
                for other_left, other_checks in there.items():
                    successors[left | other_left] = checks | other_checks
        return successors


def as_rounds(masks: Iterable[int]) -> list[Checks]:
    return [tuple(members(checks)) for checks in masks]
