"""Stored sets, in trees that find a subset of any set quickly.

A tree splits its sets by one hole at each node. A node knows the holes that all its sets share and
their least depth, so a search for a subset skips most branches. Node i is the root of tree i.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import compiled, compiled_inline
from verifier.search.counting import NEVER
from verifier.search.kernels.borrowing import borrowed
from verifier.search.kernels.words import (
    Numbers,
    Width,
    Words,
    as_index,
    as_int,
    copy_set,
    empty_sets,
    has,
    is_inside,
    zeros,
)

_LEAF_SIZE = 16
# The columns of `Forest.nodes`. An inner node splits its sets by HOLE: those without that hole are
# below node LINK, and those with it below node LINK + 1. A leaf has a negative HOLE, and holds SIZE
# sets on page LINK of `Forest.sets`. DEPTH is the least depth of any set below the node.
_HOLE, _LINK, _SIZE, _DEPTH = range(4)
_NODES, _PAGES = range(2)


class Forest(NamedTuple):
    nodes: Numbers
    # For each node, the holes that all the sets below it have.
    shared: Words
    # A page of rows for each leaf.
    sets: Words
    depths: Numbers
    # Two counts: the nodes in use, and the pages in use.
    used: Numbers
    width: Width


def new_forest(width: Width, trees: int) -> Forest:
    """So many trees, each of which begins as one empty leaf."""
    used = np.array([trees, trees], np.int32)
    bare = Forest(zeros(0, 4), empty_sets(width, 0), empty_sets(width, 0), zeros(0), used, width)
    forest = with_room(bare, 0)
    forest.nodes[:trees, _LINK] = np.arange(trees)
    return forest


def with_room(forest: Forest, new_sets: int) -> Forest:
    """The forest, in longer arrays if so many sets could fill it. Each may take a new page."""
    pages_in_use = int(forest.used[_PAGES])
    if len(forest.depths) >= (pages_in_use + new_sets) * _LEAF_SIZE:
        return forest
    pages = pages_in_use * 3 // 2 + 2 * new_sets
    empty_leaf = (-1, 0, 0, NEVER)
    every_hole = ~np.uint64(0)
    return forest._replace(
        nodes=_extended(forest.nodes, 2 * pages, empty_leaf),
        shared=_extended(forest.shared, 2 * pages, every_hole),
        sets=_extended(forest.sets, pages * _LEAF_SIZE, 0),
        depths=_extended(forest.depths, pages * _LEAF_SIZE, 0),
    )


def new_stack(width: Width) -> Numbers:
    """Room for one search of a tree, which is no deeper than a set has bits."""
    return zeros(64 * len(width) + 3)


def _extended(array: NDArray[Any], rows: int, fill: Any) -> NDArray[Any]:
    longer = np.empty((rows, *array.shape[1:]), array.dtype)
    longer[: len(array)], longer[len(array) :] = array, fill
    return longer


@compiled_inline
def find_subset(
    forest: Forest, root: int, sets: Words, row: int, depth: int, stack: Numbers
) -> int:
    """The row of a set inside `sets[row]` that was stored at this depth or earlier, or else -1."""
    nodes, width = forest.nodes, forest.width
    stack[0] = root
    top = 1
    while top:
        top -= 1
        node = as_index(stack[top])
        if not is_inside(forest.shared, node, sets, row, width) or nodes[node, _DEPTH] > depth:
            continue
        link = nodes[node, _LINK]
        if nodes[node, _HOLE] >= 0:
            # The second child's sets have the hole, so it stays on the stack only if ours does too.
            stack[top] = link
            stack[top + 1] = link + 1
            top += 1 + has(sets, row, nodes[node, _HOLE])
            continue
        for place in range(nodes[node, _SIZE]):
            at = as_index(link * _LEAF_SIZE + place)
            if is_inside(forest.sets, at, sets, row, width) and forest.depths[at] <= depth:
                return int(at)
    return -1


@compiled_inline
def _put_in_leaf(forest: Forest, node: int, sets: Words, row: int, depth: int) -> int:
    """Put the set in its leaf below `node`, and return that leaf."""
    nodes = forest.nodes
    while True:
        for word in range(len(forest.width)):
            forest.shared[node, word] &= sets[row, word]
        nodes[node, _DEPTH] = min(nodes[node, _DEPTH], depth)
        if nodes[node, _HOLE] < 0:
            break
        node = nodes[node, _LINK] + has(sets, row, nodes[node, _HOLE])
    at = nodes[node, _LINK] * _LEAF_SIZE + nodes[node, _SIZE]
    copy_set(sets, row, forest.sets, at, forest.width)
    forest.depths[at] = depth
    nodes[node, _SIZE] += 1
    return node


@compiled
def store(forest: Forest, root: int, sets: Words, row: int, depth: int) -> None:
    """Store `sets[row]`, which no set of this tree covers. The forest has room for it."""
    nodes = forest.nodes
    leaf = _put_in_leaf(forest, root, sets, row, depth)
    if nodes[leaf, _SIZE] < _LEAF_SIZE:
        return
    # The leaf is full. Split it by the hole that divides its sets most evenly.
    first = as_int(nodes[leaf, _LINK] * _LEAF_SIZE)
    best_hole = 0
    best_balance = 0
    for hole in range(64 * len(forest.width)):
        holding = 0
        for at in range(first, first + _LEAF_SIZE):
            holding += has(forest.sets, at, hole)
        balance = holding * (_LEAF_SIZE - holding)
        if balance > best_balance:
            best_hole = hole
            best_balance = balance
    if best_balance == 0:
        # The leaf holds one set at many depths. The newest depth is the least, and is kept.
        forest.depths[first] = depth
        nodes[leaf, _SIZE] = 1
        return
    # The first child takes over the leaf's page, and the second gets a new page.
    child = forest.used[_NODES]
    nodes[child, _LINK] = nodes[leaf, _LINK]
    nodes[child + 1, _LINK] = forest.used[_PAGES]
    nodes[leaf, _HOLE] = best_hole
    nodes[leaf, _LINK] = child
    forest.used[_NODES] += 2
    forest.used[_PAGES] += 1
    for at in range(first, first + _LEAF_SIZE):
        _put_in_leaf(forest, leaf, forest.sets, at, as_int(forest.depths[at]))


@compiled
def admit(forest: Forest, sets: Words, depth: int, kept: NDArray[np.bool_], stack: Numbers) -> None:
    """Store in the first tree the sets that it does not cover, and mark them in `kept`."""
    forest, sets, stack = borrowed((forest, sets, stack))
    root = as_int(0)
    for row in range(len(sets)):
        kept[row] = find_subset(forest, root, sets, row, depth, stack) < 0
        if kept[row]:
            store(forest, root, sets, row, depth)
