"""The successors of sets, as `Space.successors` finds them, less those that are covered.

A round is built up guard by guard, and each guard adds a *level*. A guard is named by the hole that
it keeps clear, so a set of guards is a set of holes. One more check then updates all the guards at
once, in a few operations on words.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import compiled, compiled_inline
from verifier.search.kernels.borrowing import borrowed
from verifier.search.kernels.forest import Forest, find_subset
from verifier.search.kernels.words import (
    ONE,
    Numbers,
    Width,
    Words,
    as_index,
    as_int,
    bit_count,
    bit_of,
    copy_set,
    has,
    lowest_bit,
)

# The entries of `Lane.state`. The first two let a call of `expand` go on where the last stopped.
ROW, LEVEL, STEPS, FOUND = range(4)


class Rules(NamedTuple):
    moves: Words
    sources: Words
    checks: int
    # Under each counting, a set needs `rounds[index]` rounds. The index is that counting's entry in
    # `offsets`, plus its entry in `strides` for each hole of the set.
    strides: NDArray[np.int64]
    offsets: NDArray[np.int64]
    rounds: Numbers


class Lane(NamedTuple):
    """The round that is being built for one set, and what has been found."""

    # Entry [c, j] has the guards that lack at most j more checks, once c checks are chosen.
    short_of: Words
    # For each level: the holes checked, how many they are, and the guards that are still to try.
    checked: Words
    check_count: Numbers
    untried: Words
    # The row of the parent in hand, the level reached, and the last call's steps and sets found.
    state: Numbers
    found: Words
    # For each set found, the row of its parent and the rounds that it needs at least.
    found_from: Numbers
    stack: Numbers


@compiled_inline
def _rounds_needed(rules: Rules, sets: Words, row: int, width: Width) -> int:
    """A lower bound on the rounds that clear `sets[row]`: the best that any counting gives."""
    needed = 0
    for word in range(len(width)):
        if sets[row, word]:
            needed = 1
    for counting in range(len(rules.offsets)):
        at = rules.offsets[counting]
        for hole in range(len(rules.sources)):
            at += rules.strides[counting, hole] * has(sets, row, hole)
        needed = max(needed, rules.rounds[at])
    return needed


@compiled_inline
def _begin(rules: Rules, parents: Words, row: int, lane: Lane, width: Width) -> None:
    """Set up level 0, with no checks, for `parents[row]`."""
    short_of = lane.short_of[0]
    short_of[: rules.checks + 1] = 0
    # A hole that no bunny can reach has an empty guard. So have the spare bits of the last word.
    short_of[0] = ~np.uint64(0)
    for hole in range(len(rules.sources)):
        size = 0
        for word in range(len(width)):
            size += bit_count(rules.sources[hole, word] & parents[row, word])
        short_of[0, hole >> 6] ^= bit_of(hole)
        if size <= rules.checks:
            short_of[size, hole >> 6] |= bit_of(hole)
    for word in range(len(width)):
        for size in range(rules.checks):
            short_of[size + 1, word] |= short_of[size, word]
        lane.checked[0, word] = 0
        lane.untried[0, word] = short_of[rules.checks, word] & ~short_of[0, word]
    lane.check_count[0] = 0


@compiled_inline
def _take_lowest(sets: Words, row: Any, width: Width) -> int:
    """Take the lowest hole out of `sets[row]`, and return it. The empty set gives -1."""
    for word in range(len(width)):
        holes = sets[row, word]
        if holes:
            sets[row, word] = holes & (holes - ONE)
            return int(64 * word + lowest_bit(holes))
    return -1


@compiled_inline
def _add_guard(
    rules: Rules, parents: Words, row: Any, lane: Lane, level: Any, guard: Any, width: Width
) -> Any:
    """Fill the next level with one more guard; False if an earlier choice gave the same checks."""
    short_of, following = lane.short_of, as_index(level + 1)
    count = count_before = as_index(lane.check_count[level])
    for word in range(len(width)):
        new_checks = rules.sources[guard, word] & parents[row, word] & ~lane.checked[level, word]
        lane.checked[following, word] = lane.checked[level, word] | new_checks
        while new_checks:
            hole = as_index(64 * word + lowest_bit(new_checks))
            new_checks &= new_checks - ONE
            # Each guard that has this hole now lacks one check fewer.
            for lacking in range(rules.checks - count):
                for part in range(len(width)):
                    helped = short_of[count, as_index(lacking + 1), part] & rules.moves[hole, part]
                    already = short_of[count, as_index(lacking), part]
                    short_of[as_index(count + 1), as_index(lacking), part] = already | helped
            count = as_index(count + 1)
    lane.check_count[following] = count
    room = as_index(rules.checks - count)
    completed_but_tried = 0
    for word in range(len(width)):
        complete, untried = short_of[count, 0, word], lane.untried[level, word]
        lane.untried[following, word] = untried & short_of[count, room, word] & ~complete
        completed_but_tried += bit_count(complete & ~short_of[count_before, 0, word] & ~untried)
    # The new guard itself is one of those.
    return completed_but_tried == 1


@compiled_inline
def _list_successors(rules: Rules, parents: Words, lane: Lane, width: Width) -> int:
    """Go on from `state` for as many steps as `found` has rows. Return how many sets it has now."""
    row = as_int(lane.state[ROW])
    level = as_int(lane.state[LEVEL])
    found = 0
    steps = 0
    while steps < len(lane.found):
        steps += 1
        if level < 0:
            # Every round for this parent has been tried.
            row += 1
            if row == len(parents):
                break
            _begin(rules, parents, row, lane, width)
            steps += len(rules.sources) // 8
        else:
            guard = _take_lowest(lane.untried, as_index(level), width)
            if guard < 0:
                level -= 1
                continue
            if not _add_guard(
                rules, parents, as_index(row), lane, as_index(level), as_index(guard), width
            ):
                continue
        level += 1
        count = as_index(lane.check_count[as_index(level)])
        room = as_index(rules.checks - count)
        # A round is complete when no further guard fits.
        fitting = np.uint64(0)
        for word in range(len(width)):
            fitting |= lane.short_of[count, room, word] & ~lane.short_of[count, 0, word]
        if not fitting:
            for word in range(len(width)):
                lane.found[as_index(found), word] = ~lane.short_of[count, 0, word]
            lane.found_from[as_index(found), 0] = row
            found += 1
            level -= 1
    lane.state[ROW] = row
    lane.state[LEVEL] = level
    lane.state[STEPS] = steps
    return found


@compiled_inline
def _is_new(seen: Words, sets: Words, row: int, depth: int, width: Width) -> bool:
    """Whether the set has not been seen at this depth or earlier. It is then recorded.

    `seen` is a hash table that may forget. A row has a set, and then its depth plus one.
    """
    words = len(width)
    # A multiplicative hash. The factor is 2**64 over the golden ratio, and the top bits mix best.
    factor = np.uint64(0x9E3779B97F4A7C15)
    mixed = np.uint64(0)
    for word in range(words):
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ sets[row, word]) * factor
    slot = as_int(mixed >> np.uint64(40)) & (len(seen) - 1)
    new = not 0 < as_int(seen[slot, words]) <= depth + 1
    for word in range(words):
        new |= seen[slot, word] != sets[row, word]
    if new:
        copy_set(sets, row, seen, slot, width)
        seen[slot, words] = depth + 1
    return new


@compiled
def expand(
    forest: Forest, rules: Rules, parents: Words, depth: int, most: int, lane: Lane, seen: Words
) -> None:
    """Find uncovered successors at `depth` that need at most `most` rounds.

    It stops after as many steps as `found` has rows, and goes on from `state` when called again.
    """
    forest, rules, parents, lane, seen = borrowed((forest, rules, parents, lane, seen))
    width = forest.width
    found = lane.found
    kept = 0
    # The sets are listed first and looked up afterwards. So the processor can wait for the
    # memory of many look-ups at once.
    for row in range(_list_successors(rules, parents, lane, width)):
        if _is_new(seen, found, row, depth, width):
            needed = _rounds_needed(rules, found, row, width)
            if needed <= most and find_subset(forest, 0, found, row, depth, lane.stack) < 0:
                copy_set(found, row, found, kept, width)
                lane.found_from[kept, 0] = lane.found_from[row, 0]
                lane.found_from[kept, 1] = needed
                kept += 1
    lane.state[FOUND] = kept
