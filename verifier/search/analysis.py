"""What is worked out about a board once, whatever the number of checks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.compression import Compression, compressions
from verifier.search.counting import Profile, Scale, least_spreads
from verifier.search.layouts import Layout, LayoutSearch
from verifier.search.orders import in_order
from verifier.search.space import masks_of, sides_of
from verifier.search.turns import StepsTo

MOST_COMPRESSED_HOLES = 1000
_WORK_FOR_COMPRESSION = 10_000_000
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

    def __init__(self, game: Game, budget: Budget, *, may_compress: bool = True) -> None:
        self.game = game
        self._may_compress = may_compress
        self._budget = budget
        # It weighs each hole by its number of moves.
        self.by_moves = Scale([len(targets) for targets in game.moves])
        self._layout: Layout | None = None
        self._profiles: list[Profile] = []
        # Several searches may ask for the profiles. Each goes on from where the last one stopped.
        self._measuring = iter(self.profiles())

    @cached_property
    def _compressions(self) -> list[Compression]:
        """Those that are found within a fixed amount of work, the strongest first."""
        found: list[Compression] = []
        if self._may_compress and len(self.game.moves) <= MOST_COMPRESSED_HOLES:
            with self._budget.attempt(_WORK_FOR_COMPRESSION):
                # One by one, so that those found so far are kept if the attempt runs out of work.
                for compression in compressions(self.game, self._budget):
                    found.append(compression)
        return sorted(found, key=Compression.strength, reverse=True)

    @property
    def compression(self) -> Compression | None:
        """The compression that the profiles rest on, or else the strongest, if there is any."""
        if self._layout is not None and self._layout.compression is not None:
            return self._layout.compression
        return self._compressions[0] if self._compressions else None

    @property
    def is_regular(self) -> bool:
        """Whether compression orders most of the board, rather than a few twin holes."""
        enough = _ORDERED_PAIRS_PER_HOLE * len(self.game.moves)
        return self.compression is not None and self.compression.strength() >= enough

    @cached_property
    def _own_moves(self) -> list[int]:
        return masks_of(self.game.moves, self._budget)

    @property
    def moves(self) -> list[int]:
        """The moves to search with: the board's own, widened by the compression."""
        return self.compression.widen(self._own_moves) if self.compression else self._own_moves

    def profile(self, number: int) -> StepsTo[Profile | None]:
        """The first counting profile, or a later and costlier one. None if there is no such."""
        while len(self._profiles) <= number:
            try:
                profile = next(self._measuring)
            except StopIteration:
                return None
            if profile is not None:
                self._profiles.append(profile)
            yield
        return self._profiles[number]

    def profiles(self) -> Iterator[Profile | None]:
        """Measure the affordable profiles afresh. A step that finishes none gives None."""
        sides = sides_of(self.game)
        scales = [Scale([1] * len(self.game.moves))]
        if len(set(self.by_moves.weights)) > 1:
            scales.append(self.by_moves)
        for scale in scales:
            # A later scale has larger weights, so if this one is too costly, that one is too.
            height, width = (scale(side) + _PADDING_OF_THE_TABLE for side in sides)
            if height * width > _MOST_WEIGHT_PAIRS:
                return
            if self._layout is None:
                search = LayoutSearch(
                    self.game.rules.neighbours, self._own_moves, sides, self._budget
                )
                self._layout = yield from search.run(lambda: self._compressions)
            if self._layout is None or not self._layout.is_affordable(scale, sides):
                return
            yield (yield from self._measure(scale, self._layout, sides))

    def profile_without_sides(self) -> StepsTo[Profile | None]:
        """For a large board with two sides, a profile that weighs them together."""
        scale = self.by_moves
        sides = sides_of(self.game)
        if scale(sides[0]) * scale(sides[1]) <= _MANY_WEIGHT_PAIRS:
            return None
        search = LayoutSearch(self.game.rules.neighbours, self._own_moves, sides, self._budget)
        layout = yield from search.run(compressions=list)
        if layout is None:
            return None
        # One side is taken after the other, so the tables are the same ones, only longer.
        order = in_order(layout.order, sides[0]) + in_order(layout.order, sides[1])
        layout = replace(layout, order=order, tables=[layout.tables[0] + layout.tables[1], []])
        together = (sides[0] | sides[1], 0)
        if not layout.is_affordable(scale, together):
            return None
        return (yield from self._measure(scale, layout, together))

    def _measure(self, scale: Scale, layout: Layout, sides: tuple[int, int]) -> StepsTo[Profile]:
        spread = []
        for side in sides:
            holes = in_order(layout.order, side)
            spread.append((yield from least_spreads(scale, holes, layout.moves, self._budget)))
        return Profile(scale, layout.order, sides, layout.compression is not None, spread)


def profiles_for_any_set(game: Game, budget: Budget) -> list[Profile]:
    """The board's profiles without compression, since those with it hold for pushed sets only."""
    return list(filter(None, Analysis(game, budget, may_compress=False).profiles()))
