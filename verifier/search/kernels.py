"""The exact search's two hot loops, compiled. A set is a row of 64-bit words.

Stored sets sit in a tree that splits them by one hole at each node. A node knows the holes that
all its sets share and their least depth, so a search for a subset skips most branches.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import compiled_inline as compiled

Words = NDArray[np.uint64]
Numbers = NDArray[np.int32]
LEAF_SIZE = 16
# The columns of `Tree.nodes`. An inner node splits its sets by HOLE: those without that hole are
# below node LINK, and those with it below node LINK + 1. A leaf has a negative HOLE, and holds SIZE
# sets on page LINK of `Tree.sets`. DEPTH is the least depth of any set below the node.
HOLE, LINK, SIZE, DEPTH = range(4)
# The entries of `Scratch.state`.
ROW, LEVEL, STEPS = range(3)
_ONE = np.uint64(1)
# Numba compiles a function anew for each integer type it is called with, so all get this one.
_int: Any = np.int64


class Tree(NamedTuple):
    nodes: Numbers
    # For each node, the holes that all the sets below it have.
    shared: Words
    # A page of LEAF_SIZE rows for each leaf.
    sets: Words
    depths: Numbers
    # Two counts: the nodes in use, and the pages in use.
    used: Numbers


class Rules(NamedTuple):
    sources: Words
    checks: int
    # Under each counting, a set needs `rounds[index]` rounds. The index is that counting's entry in
    # `offsets`, plus its entry in `strides` for each hole of the set.
    strides: NDArray[np.int64]
    offsets: NDArray[np.int64]
    rounds: Numbers


@compiled
def _bit_count(word: Any) -> Any:
    # LLVM knows this idiom, and makes it one instruction.
    word -= (word >> _ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return _int((word * np.uint64(0x0101010101010101)) >> np.uint64(56))


@compiled
def _has(sets: Words, row: int, hole: int) -> Any:
    """1 if `sets[row]` has the hole, or else 0. A number lets the callers do without a branch."""
    return _int((sets[row, hole >> 6] >> np.uint64(hole & 63)) & _ONE)


@compiled
def _is_covered(tree: Tree, sets: Words, row: int, depth: int, stack: Numbers) -> bool:
    """Whether a set stored at this depth or earlier lies inside `sets[row]`."""
    nodes, shared, stored, depths = tree.nodes, tree.shared, tree.sets, tree.depths
    stack[0] = 0
    top = 1
    while top:
        top -= 1
        node = stack[top]
        outside = np.uint64(0)
        for word in range(sets.shape[1]):
            outside |= shared[node, word] & ~sets[row, word]
        if outside or nodes[node, DEPTH] > depth:
            continue
        link = nodes[node, LINK]
        if nodes[node, HOLE] >= 0:
            # The second child's sets have the hole, so it stays on the stack only if ours does too.
            stack[top] = link
            stack[top + 1] = link + 1
            top += 1 + _has(sets, row, nodes[node, HOLE])
            continue
        for at in range(link * LEAF_SIZE, link * LEAF_SIZE + nodes[node, SIZE]):
            outside = np.uint64(0)
            for word in range(sets.shape[1]):
                outside |= stored[at, word] & ~sets[row, word]
            if not outside and depths[at] <= depth:
                return True
    return False


@compiled
def _store(tree: Tree, node: int, sets: Words, row: int, depth: int) -> int:
    """Put the set in its leaf below `node`, and return that leaf."""
    nodes = tree.nodes
    while True:
        for word in range(sets.shape[1]):
            tree.shared[node, word] &= sets[row, word]
        nodes[node, DEPTH] = min(nodes[node, DEPTH], depth)
        if nodes[node, HOLE] < 0:
            break
        node = nodes[node, LINK] + _has(sets, row, nodes[node, HOLE])
    at = nodes[node, LINK] * LEAF_SIZE + nodes[node, SIZE]
    for word in range(sets.shape[1]):
        tree.sets[at, word] = sets[row, word]
    tree.depths[at] = depth
    nodes[node, SIZE] += 1
    return node


@compiled
def admit(tree: Tree, sets: Words, depth: int, kept: NDArray[np.bool_], stack: Numbers) -> None:
    """Store the sets that are not covered. The tree has room for a split after each."""
    nodes = tree.nodes
    for row in range(len(sets)):
        kept[row] = not _is_covered(tree, sets, row, depth, stack)
        if not kept[row]:
            continue
        leaf = _store(tree, _int(0), sets, row, _int(depth))
        if nodes[leaf, SIZE] < LEAF_SIZE:
            continue
        # The leaf is full. Split it by the hole that divides its sets most evenly.
        first = _int(nodes[leaf, LINK] * LEAF_SIZE)
        best_hole = 0
        best_balance = 0
        for hole in range(64 * sets.shape[1]):
            holding = 0
            for at in range(first, first + LEAF_SIZE):
                holding += _has(tree.sets, at, hole)
            balance = holding * (LEAF_SIZE - holding)
            if balance > best_balance:
                best_hole = hole
                best_balance = balance
        if best_balance == 0:
            # The leaf holds one set at many depths. The newest depth is the least, and is kept.
            tree.depths[first] = depth
            nodes[leaf, SIZE] = 1
            continue
        # The first child takes over the leaf's page, and the second gets a new page.
        child = tree.used[0]
        nodes[child, LINK] = nodes[leaf, LINK]
        nodes[child + 1, LINK] = tree.used[1]
        nodes[leaf, HOLE] = best_hole
        nodes[leaf, LINK] = child
        tree.used[0] += 2
        tree.used[1] += 1
        for at in range(first, first + LEAF_SIZE):
            _store(tree, leaf, tree.sets, at, _int(tree.depths[at]))


@compiled
def _rounds_needed(rules: Rules, sets: Words, row: int) -> int:
    """A lower bound on the rounds that clear `sets[row]`: the best that any counting gives."""
    needed = 0
    for word in range(sets.shape[1]):
        if sets[row, word]:
            needed = 1
    for counting in range(len(rules.offsets)):
        at = rules.offsets[counting]
        for hole in range(len(rules.sources)):
            at += rules.strides[counting, hole] * _has(sets, row, hole)
        needed = max(needed, rules.rounds[at])
    return needed


class Scratch(NamedTuple):
    """One set's guards, the choice among them that is being tried, and what has been found."""

    guards: Words
    cleared: Words
    # For each level of the choice: the holes checked, the set left, and the guards that still fit.
    checked: Words
    left: Words
    fitting: Numbers
    fitting_count: Numbers
    position: Numbers
    # Three numbers: the row of the parent in hand, the level reached, and the steps that the last
    # call of `expand` took. The first two let the next call go on where that one stopped.
    state: Numbers
    # A hash table of successors already seen, with the depth of each. Depth 0 marks an empty slot.
    seen: Words
    seen_depths: Numbers
    found: Words
    # For each set found, the row of its parent and the rounds that it needs at least.
    found_from: Numbers
    stack: Numbers


@compiled
def _list_guards(rules: Rules, parents: Words, row: int, scratch: Scratch) -> None:
    """Set up level 0, with no checks, for `parents[row]`. `Space.guards` says what a guard is."""
    words = parents.shape[1]
    count = 0
    for word in range(words):
        scratch.checked[0, word] = scratch.left[0, word] = 0
    for hole in range(len(rules.sources)):
        size = 0
        for word in range(words):
            scratch.guards[count, word] = rules.sources[hole, word] & parents[row, word]
            scratch.cleared[count, word] = 0
            size += _bit_count(scratch.guards[count, word])
        if size:
            scratch.cleared[count, hole >> 6] = _ONE << np.uint64(hole & 63)
            scratch.left[0, hole >> 6] |= scratch.cleared[count, hole >> 6]
            if size <= rules.checks:
                scratch.fitting[0, count] = count
                count += 1
    scratch.fitting_count[0] = count
    scratch.position[0] = 0


@compiled
def _add_guard(scratch: Scratch, level: int, checks: int) -> bool:
    """Fill the next level with one more guard; False if an earlier choice gave the same checks."""
    words = scratch.guards.shape[1]
    chosen = scratch.position[level]
    count = 0
    scratch.position[level] += 1
    for word in range(words):
        scratch.checked[level + 1, word] = (
            scratch.checked[level, word] | scratch.guards[scratch.fitting[level, chosen], word]
        )
        scratch.left[level + 1, word] = scratch.left[level, word]
    for at in range(scratch.fitting_count[level]):
        guard = scratch.fitting[level, at]
        size = 0
        unchecked = np.uint64(0)
        if at == chosen:
            scratch.position[level + 1] = count
        for word in range(words):
            size += _bit_count(scratch.checked[level + 1, word] | scratch.guards[guard, word])
            unchecked |= scratch.guards[guard, word] & ~scratch.checked[level + 1, word]
        if not unchecked:
            if at < chosen:
                return False
            for word in range(words):
                scratch.left[level + 1, word] &= ~scratch.cleared[guard, word]
        elif size <= checks:
            scratch.fitting[level + 1, count] = guard
            count += 1
    scratch.fitting_count[level + 1] = count
    return True


@compiled
def _is_new(scratch: Scratch, level: int, depth: int) -> bool:
    """Whether this level's set has not been seen at this depth or earlier. It is then recorded."""
    # A multiplicative hash. The factor is 2**64 over the golden ratio, and the top bits mix best.
    factor = np.uint64(0x9E3779B97F4A7C15)
    mixed = np.uint64(0)
    for word in range(scratch.left.shape[1]):
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ scratch.left[level, word]) * factor
    slot = _int(mixed >> np.uint64(40)) & (len(scratch.seen) - 1)
    new = not 0 < scratch.seen_depths[slot] <= depth
    for word in range(scratch.left.shape[1]):
        new |= scratch.seen[slot, word] != scratch.left[level, word]
        scratch.seen[slot, word] = scratch.left[level, word]
    if new:
        scratch.seen_depths[slot] = depth
    return new


@compiled
def expand(
    tree: Tree, rules: Rules, parents: Words, depth: int, most: int, scratch: Scratch
) -> int:
    """Find uncovered successors at `depth` that need at most `most` rounds; return how many.

    It stops after as many steps as `found` has rows, and goes on from `state` when called again.
    """
    row = _int(scratch.state[ROW])
    level = _int(scratch.state[LEVEL])
    found = 0
    steps = 0
    while steps < len(scratch.found):
        steps += 1
        if level < 0:
            # Every choice for this parent has been tried.
            row += 1
            if row == len(parents):
                break
            _list_guards(rules, parents, row, scratch)
            level += 1
        elif scratch.position[level] == scratch.fitting_count[level]:
            level -= 1
            continue
        elif _add_guard(scratch, level, rules.checks):
            level += 1
        else:
            continue
        # A choice is complete when no further guard fits.
        if scratch.fitting_count[level] == 0 and _is_new(scratch, level, depth):
            needed = _rounds_needed(rules, scratch.left, level)
            if needed <= most and not _is_covered(tree, scratch.left, level, depth, scratch.stack):
                for word in range(parents.shape[1]):
                    scratch.found[found, word] = scratch.left[level, word]
                scratch.found_from[found, 0] = row
                scratch.found_from[found, 1] = needed
                found += 1
    scratch.state[ROW] = row
    scratch.state[LEVEL] = level
    scratch.state[STEPS] = steps
    return found
