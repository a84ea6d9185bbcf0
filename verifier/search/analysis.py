"""What is worked out about a board once, whatever the number of checks."""

from collections.abc import Iterator
from functools import cached_property

from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.compression import Compression, compressions
from verifier.search.counting import Profile, Scale, measure_spread
from verifier.search.orders import in_order, narrow_order
from verifier.search.space import masks_of, sides_of

_MOST_COMPRESSED_HOLES = 400
_WORK_FOR_COMPRESSION = 10_000_000
_WORK_FOR_COUNTING = 12_000_000
# The checker has room for a table of so many pairs of weights, once it has padded each side.
_MOST_WEIGHT_PAIRS = 7_500_000
_PADDING_OF_THE_TABLE = 32
# With more pairs than this, a count of both sides together is tried first. That is much cheaper,
# and it often gives a bound that is good enough.
_MANY_WEIGHT_PAIRS = 1_000_000
# A board is regular if compression puts this many pairs of holes in order for each hole.
_ORDERED_PAIRS_PER_HOLE = 3


class Analysis:
    """A board's compression and counting profiles, each worked out when it is first needed."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self._budget = budget
        # It weighs each hole by its number of moves.
        self.by_moves = Scale([len(targets) for targets in game.moves])
        self._profiles: dict[Scale, Profile | None] = {}
        self._scales = [Scale([1] * len(game.moves))]
        if len(set(self.by_moves.weights)) > 1:
            self._scales.append(self.by_moves)

    @cached_property
    def compression(self) -> Compression | None:
        """The strongest compression that is found within a fixed amount of work, if any is."""
        found: list[Compression] = []
        if len(self.game.moves) <= _MOST_COMPRESSED_HOLES:
            with self._budget.attempt(_WORK_FOR_COMPRESSION):
                # One by one, so that those found so far are kept if the attempt runs out of work.
                for compression in compressions(self.game, self._budget):
                    found.append(compression)
        return max(found, key=Compression.strength, default=None)

    @property
    def is_regular(self) -> bool:
        """Whether compression orders most of the board, rather than a few twin holes."""
        enough = _ORDERED_PAIRS_PER_HOLE * len(self.game.moves)
        return self.compression is not None and self.compression.strength() >= enough

    @cached_property
    def _own_moves(self) -> list[int]:
        return masks_of(self.game.moves, self._budget)

    @cached_property
    def moves(self) -> list[int]:
        """The moves to search with: the board's own, widened by the compression."""
        return self.compression.widen(self._own_moves) if self.compression else self._own_moves

    def profiles(self) -> Iterator[Profile]:
        """The counting profiles that are affordable, each measured when first asked for."""
        for scale in self._scales:
            if scale not in self._profiles:
                profile = self._measure(scale, compressed=False)
                if profile is None and self.compression:
                    profile = self._measure(scale, compressed=True)
                self._profiles[scale] = profile
            profile = self._profiles[scale]
            if profile is None:
                # A later scale has larger weights, so it would be too costly as well.
                return
            yield profile

    @cached_property
    def profile_without_sides(self) -> Profile | None:
        """For a large board with two sides, a profile that weighs them together."""
        scale = self.by_moves
        sides = sides_of(self.game)
        if scale(sides[0]) * scale(sides[1]) <= _MANY_WEIGHT_PAIRS:
            return None
        narrow = self._narrow_order(self._own_moves, sides)
        order = in_order(narrow, sides[0]) + in_order(narrow, sides[1])
        return self._profile(scale, order, (sides[0] | sides[1], 0), compressed=False)

    def _measure(self, scale: Scale, compressed: bool) -> Profile | None:
        """The profile for this scale. None if it is too large to check, or too slow to measure."""
        sides = sides_of(self.game)
        height, width = (scale(side) + _PADDING_OF_THE_TABLE for side in sides)
        if height * width > _MOST_WEIGHT_PAIRS:
            return None
        order = self._narrow_order(self.moves if compressed else self._own_moves, sides)
        return self._profile(scale, order, sides, compressed)

    def _narrow_order(self, moves: list[int], sides: tuple[int, int]) -> list[int]:
        self._budget.spend(30 * len(moves) + self.game.rules.move_count)
        return narrow_order(self.game.rules.neighbours, moves, sides)

    def _profile(
        self, scale: Scale, order: list[int], sides: tuple[int, int], compressed: bool
    ) -> Profile | None:
        moves = self.moves if compressed else self._own_moves
        with self._budget.attempt(_WORK_FOR_COUNTING):
            spread = [measure_spread(scale, order, side, moves, self._budget) for side in sides]
            return Profile(scale, order, sides, compressed, spread)
        return None
