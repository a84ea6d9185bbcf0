"""The game on weights on NumPy arrays, for long boards such as a line of thousands."""

from typing import Any

import numpy as np

from verifier.model.budget import Budget
from verifier.search.counting import NEVER

# The checker repeats this work without NumPy. So an entry is charged more than it costs here, to
# keep the search from making proofs that would take too long to check.
_ENTRIES_PER_UNIT_OF_WORK = 4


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
