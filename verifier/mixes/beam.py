"""What the two sides' beam searches share."""

import numpy as np
from numpy.typing import NDArray

from verifier.mixes.matrix_game import Floats

# One plan to a row, and one round to a column. An entry is a state, or the index of a round.
Plans = NDArray[np.intp]


def cheapest(costs: Floats, plans: Plans, width: int, crowding: float) -> NDArray[np.intp]:
    """The indices of the `width` cheapest plans, cheapest first.

    A plan costs `crowding` more for each cheaper one that begins like it. Replies that differ
    only near their end teach the other side little.
    """
    order = np.argsort(costs, kind="stable")
    if crowding == 0 or len(order) <= width:
        return order[:width]
    beginnings = plans[order, : 2 * plans.shape[1] // 3]
    # A hash that wraps round. Two beginnings that share one by accident do no harm.
    families = beginnings @ 1_000_003 ** np.arange(beginnings.shape[1])
    by_family = np.argsort(families, kind="stable")
    in_order = families[by_family]
    ranks = np.empty(len(order))
    ranks[by_family] = np.arange(len(order)) - np.searchsorted(in_order, in_order)
    return order[np.argsort(costs[order] + crowding * ranks, kind="stable")[:width]]
