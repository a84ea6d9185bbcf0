"""The two tables of `counting.py` on NumPy arrays, for long boards such as a line of thousands."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.model.budget import Budget
from verifier.search.counting import NEVER, Scale
from verifier.search.orders import targets_ahead

# The checker repeats this work without NumPy. So an entry is charged more than it costs here, to
# keep the search from making proofs that would take too long to check.
_ENTRIES_PER_UNIT_OF_WORK = 4


def measure_long_spread(
    scale: Scale, holes: list[int], moves: Sequence[int], budget: Budget
) -> list[int]:
    """As `counting.measure_spread`, for the holes of one side in their order."""
    tables: dict[int, NDArray[np.int32]] = {0: np.zeros(1, np.int32)}
    for hole, later in zip(holes, targets_ahead(holes, moves), strict=True):
        weight = scale.weights[hole]
        grown: dict[int, NDArray[np.int32]] = {}
        for covered, table in tables.items():
            budget.spend(40 + len(table) // _ENTRIES_PER_UNIT_OF_WORK)
            with_hole = table + scale(moves[hole] & ~covered)
            for now_covered, shift, new in (
                (covered, 0, table),
                (covered | moves[hole], weight, with_hole),
            ):
                key = now_covered & later
                if key not in grown:
                    grown[key] = np.full(len(table) + weight, NEVER, np.int32)
                entries = grown[key][shift : shift + len(table)]
                np.minimum(entries, new, out=entries)
        tables = grown
    spread: list[int] = np.minimum.accumulate(tables[0][::-1])[::-1].tolist()
    return spread


def play_on_arrays(
    after_first: list[list[int]], after_second: list[list[int]], budget: Budget
) -> Any:
    """Entry [a][b] is the rounds needed. `after[j][w]` is what j checks and a move leave of w."""
    firsts, seconds = np.array(after_first), np.array(after_second)
    height, width = firsts.shape[1], seconds.shape[1]
    rows = np.arange(height)
    # The pair (a, b) is won in the rounds played so far exactly if b < ends[a].
    ends = (rows == 0).astype(np.int64)
    # Each round adds 1 at the first pair of each row that is not won yet. Summed along the row,
    # those marks give each pair the number of rounds that went by before it was won.
    rounds = np.zeros((height, width + 1), np.int32)
    while True:
        budget.spend(height * len(firsts) // _ENTRIES_PER_UNIT_OF_WORK)
        rounds[rows, ends] += 1
        later = ends
        for first, second in zip(firsts, seconds[::-1], strict=True):
            # For each a, how many b have `first[a] < ends[second[b]]`. Both are negated because
            # `ends` descends, and `searchsorted` needs an array that ascends.
            later = np.maximum(later, np.searchsorted(-ends[second], -first))
        if np.array_equal(later, ends):
            break
        ends = later
    np.cumsum(rounds, axis=1, out=rounds)
    for row, end in zip(rounds, ends.tolist(), strict=True):
        row[end:] = NEVER
    return rounds[:, :width]
