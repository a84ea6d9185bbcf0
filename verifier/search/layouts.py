"""The cheapest way to measure how sets spread: in which order, and under which compression.

The work of `counting.least_spreads` is in its tables, and their number depends on the order of the
holes. They can be counted in a tenth of the time that it takes to fill them. So each likely layout
is counted, and only the best one is used.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from verifier.model.board import Moves
from verifier.model.budget import Budget
from verifier.search.compression import Compression
from verifier.search.counting import Scale, work_for_tables
from verifier.search.orders import (
    in_order,
    narrow_order,
    searched_order,
    targets_ahead,
)
from verifier.search.turns import StepsTo

# The checkers repeat the measuring, which they can do in some seconds within these limits.
_MOST_WORK = 24_000_000
_MOST_ENTRIES_AT_ONCE = 7_500_000
_ROOM_BESIDE_A_TABLE = 17
_MOST_HOLES_FOR_A_SEARCHED_ORDER = 150
_NARROW_BEAM, _WIDE_BEAM = 8, 150
# The next kind of layout is looked for only if the best so far has more tables than this.
_TABLES_FOR_A_NARROW_BEAM = 10_000
_TABLES_FOR_COMPRESSION = 30_000
_TABLES_FOR_A_WIDE_BEAM = 200_000


@dataclass(frozen=True)
class Layout:
    order: list[int]
    compression: Compression | None
    # The board's moves, widened by the compression.
    moves: list[int]
    # For each side and each of its holes in order, how many tables there are after that hole.
    tables: list[list[int]]

    @property
    def tables_in_all(self) -> int:
        return sum(map(sum, self.tables))

    def is_affordable(self, scale: Scale, sides: tuple[int, int]) -> bool:
        work = 0
        for side, counts in zip(sides, self.tables, strict=True):
            weight = 0
            for hole, tables in zip(in_order(self.order, side), counts, strict=True):
                weight += scale.weights[hole]
                work += work_for_tables(tables, weight)
                if _exceeds_limits(work, tables, weight):
                    return False
        return True


def _exceeds_limits(work: int, tables: int, weight: int) -> bool:
    return work > _MOST_WORK or tables * (weight + _ROOM_BESIDE_A_TABLE) > _MOST_ENTRIES_AT_ONCE


class LayoutSearch:
    """It tries the layouts that are cheapest to find first."""

    def __init__(
        self, neighbours: Moves, moves: list[int], sides: tuple[int, int], budget: Budget
    ) -> None:
        self._neighbours = neighbours
        self._moves = moves
        self._sides = sides
        self._budget = budget
        self._best: Layout | None = None

    def run(self, compressions: Callable[[], Sequence[Compression]]) -> StepsTo[Layout | None]:
        """The best affordable layout. `compressions` gives the board's, the strongest first."""
        self._budget.spend(30 * len(self._moves) + sum(map(len, self._neighbours)))
        by_shape = narrow_order(self._neighbours, self._moves, self._sides)
        yield from self._try(by_shape, most_tables=_TABLES_FOR_COMPRESSION)
        if self._has_more_tables_than(_TABLES_FOR_A_NARROW_BEAM):
            yield from self._try_searched_order(_NARROW_BEAM, _TABLES_FOR_A_WIDE_BEAM)
        if self._has_more_tables_than(_TABLES_FOR_COMPRESSION) and compressions():
            yield from self._try_compressed(compressions())
        if self._has_more_tables_than(_TABLES_FOR_A_WIDE_BEAM):
            yield from self._try_searched_order(_WIDE_BEAM, inf)
        is_compressed = self._best is not None and self._best.compression is not None
        if self._has_more_tables_than(_TABLES_FOR_COMPRESSION) and not is_compressed:
            yield from self._try(by_shape)
        return self._best

    def _has_more_tables_than(self, tables: int) -> bool:
        return self._best is None or self._best.tables_in_all > tables

    def _try_searched_order(self, width: int, most_tables: float) -> StepsTo[None]:
        if len(self._moves) <= _MOST_HOLES_FOR_A_SEARCHED_ORDER:
            order = []
            for side in self._sides:
                order += yield from searched_order(side, self._moves, width, self._budget)
            yield from self._try(order, most_tables=most_tables)

    def _try_compressed(self, compressions: Sequence[Compression]) -> StepsTo[None]:
        # Taken from the last hole to the first, the targets that are covered form a staircase, of
        # which only the next step matters. So a grid has only a few tables at a time.
        for compression in compressions:
            yield from self._try(compression.order[::-1], compressions[0])

    def _try(
        self, order: list[int], compression: Compression | None = None, most_tables: float = inf
    ) -> StepsTo[None]:
        """Count the tables of this layout, unless it turns out to be too costly or no better."""
        moves = compression.widen(self._moves) if compression else self._moves
        counts: list[list[int]] = []
        tables_in_all = work = 0
        if self._best is not None:
            most_tables = min(most_tables, self._best.tables_in_all - 1)
        for side in self._sides:
            holes = in_order(order, side)
            counts.append([])
            # The masks of covered targets, each of which has a table.
            keys = {0}
            for hole, later in zip(holes, targets_ahead(holes, moves), strict=True):
                keys = {covered & later for covered in keys}
                targets = moves[hole] & later
                keys.update([covered | targets for covered in keys])
                self._budget.spend(10 + 2 * len(keys))
                counts[-1].append(len(keys))
                tables_in_all += len(keys)
                work += work_for_tables(len(keys), len(counts[-1]))
                if _exceeds_limits(work, len(keys), len(counts[-1])) or tables_in_all > most_tables:
                    return
                yield
        self._best = Layout(order, compression, moves, counts)
