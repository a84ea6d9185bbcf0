"""An order in which a sweep clears any tree of n ≥ 2 holes with ⌈log₂(n) / 2⌉ checks.

The bound is Gruslys and Méroueh's (arXiv 1502.06591). A hole is *held* from when its first
neighbour is cleared until it is cleared itself. Colour the holes in two colours, so that
neighbours differ. Bunnies of one class are on a given colour only in every other round, so one
check can hold two holes of opposite colours. Each level of the recursion holds at most one hole of
each colour, and leaves branches of at most a quarter of the size.

A tree's *centre* is a hole that leaves no branch with more than half of the holes. Holding it
leaves at most three branches with more than a quarter. Each of those is split at its own centre.
Where two holes to be held have the same colour, a neighbour of one of them is held in its place.
"""

from typing import NamedTuple

from verifier.model.board import Moves
from verifier.model.budget import Budget


class _Branch(NamedTuple):
    """Connected holes that are neither held nor cleared. `root` is where they were entered."""

    root: int
    centre: int
    # The centre's neighbour on the way to the root. None if the centre is the root.
    inward: int | None
    centre_has_roots_colour: bool
    size: int
    # For each neighbour of the centre, the size of the part of the branch that lies behind it.
    parts: dict[int, int]


def tree_order(neighbours: Moves, budget: Budget) -> list[int]:
    if len(neighbours) <= 2:
        return list(range(len(neighbours)))
    # A leaf never needs a check: it is cleared while its neighbour is held.
    is_leaf = bytearray(len(others) == 1 for others in neighbours)
    inner = _InnerOrder(neighbours, bytearray(is_leaf), budget)
    inner.clear(is_leaf.index(0))
    order = []
    for hole in inner.order:
        order += [other for other in neighbours[hole] if is_leaf[other]]
        order.append(hole)
    return order


class _InnerOrder:
    """The order of the holes that are no leaves. Appending a hole to `order` clears it."""

    def __init__(self, neighbours: Moves, is_taken: bytearray, budget: Budget) -> None:
        # A hole is taken once it is held or cleared. The other holes fall into branches.
        self._is_taken = is_taken
        self._neighbours = neighbours
        self._budget = budget
        self.order: list[int] = []

    def clear(self, root: int) -> None:
        """Clear the branch that has this hole. Every hole next to the branch is held."""
        whole = self._measure(root)
        centre = whole.centre
        self._is_taken[centre] = 1
        large = [self._measure(hole) for hole, size in whole.parts.items() if 4 * size > whole.size]
        # The large branches are cleared in the order first, middle, last. Any may be missing.
        first, last, middle = [*large, None, None, None][:3]
        for branch in (first, last):
            if branch is not None:
                self._is_taken[branch.root] = 1
        if first is not None:
            self._clear_towards_root(first)
            if middle is None:
                self.order.append(first.root)
            else:
                self._clear_middle(middle, first.root)
        self._clear_around(centre)
        self.order.append(centre)
        if last is not None:
            self._clear_from_root(last)

    def _clear_towards_root(self, branch: _Branch) -> None:
        """Clear all of a branch but its root, which ends up held."""
        if branch.inward is None:
            self._clear_around(branch.root)
            return
        held = branch.centre
        self._clear_around(held, except_towards=branch.inward)
        if branch.centre_has_roots_colour:
            self.order.append(held)
            held = branch.inward
        self._clear_around(held)
        self._clear_around(branch.root)
        self.order.append(held)

    def _clear_from_root(self, branch: _Branch) -> None:
        """Clear a branch whose root is held: `_clear_towards_root`, backwards in time."""
        if branch.inward is None:
            self._clear_around(branch.root)
            self.order.append(branch.root)
            return
        self._is_taken[branch.centre] = 1
        if branch.centre_has_roots_colour:
            self._clear_around(branch.inward)
        self._clear_around(branch.root)
        self.order.append(branch.root)
        if branch.centre_has_roots_colour:
            self.order.append(branch.inward)
        self._clear_around(branch.centre)
        self.order.append(branch.centre)

    def _clear_middle(self, branch: _Branch, first_root: int) -> None:
        """Clear a branch and the first branch's root, so that the tree's centre ends up held."""
        if branch.inward is None or branch.centre_has_roots_colour:
            self.order.append(first_root)
            self._clear_around(branch.centre)
            self.order.append(branch.centre)
            return
        # The two centres have one colour, so the first root is held in place of the tree's centre.
        self._clear_around(branch.centre, except_towards=branch.inward)
        self.order += [branch.centre, first_root]
        self._clear_around(branch.inward)
        self.order.append(branch.inward)

    def _clear_around(self, hole: int, except_towards: int | None = None) -> None:
        """Hold a hole, and clear the branches next to it."""
        self._is_taken[hole] = 1
        for other in self._neighbours[hole]:
            if not self._is_taken[other] and other != except_towards:
                self.clear(other)

    def _measure(self, root: int) -> _Branch:
        """The branch that has this hole, with its centre."""
        neighbours, is_taken = self._neighbours, self._is_taken
        parent = {root: root}
        queue = [root]
        for hole in queue:
            for other in neighbours[hole]:
                if not is_taken[other] and other not in parent:
                    parent[other] = hole
                    queue.append(other)
        self._budget.spend(10 + 4 * len(queue))
        size = dict.fromkeys(queue, 1)
        # The centre is the deepest hole with more than half of the branch at or below it.
        for centre in reversed(queue):
            if 2 * size[centre] > len(queue):
                break
            size[parent[centre]] += size[centre]
        below = [other for other in neighbours[centre] if other != centre and other in parent]
        parts = {other: size[other] for other in below}
        if centre == root:
            return _Branch(root, centre, None, True, len(queue), parts)
        parts[parent[centre]] = len(queue) - size[centre]
        depth = 0
        hole = centre
        while hole != root:
            depth += 1
            hole = parent[hole]
        return _Branch(root, centre, parent[centre], depth % 2 == 0, len(queue), parts)
