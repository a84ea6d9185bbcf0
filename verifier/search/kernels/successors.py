"""The successors of sets, as `Space.successors` finds them, less those that are covered."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import compiled, compiled_inline
from verifier.search.kernels.borrowing import borrowed
from verifier.search.kernels.forest import Forest, find_subset
from verifier.search.kernels.words import (
    Numbers,
    Width,
    Words,
    as_index,
    as_int,
    bit_count,
    bit_of,
    copy_set,
    has,
)

# The entries of `Lane.state`. The first two let a call of `expand` go on where the last stopped.
ROW, LEVEL, STEPS, FOUND = range(4)


class Rules(NamedTuple):
    sources: Words
    checks: int
    # Under each counting, a set needs `rounds[index]` rounds. The index is that counting's entry in
    # `offsets`, plus its entry in `strides` for each hole of the set.
    strides: NDArray[np.int64]
    offsets: NDArray[np.int64]
    rounds: Numbers


class Lane(NamedTuple):
    """One set's guards, the choice among them that is being tried, and what has been found."""

    guards: Words
    cleared: Words
    # For each level of the choice: the holes checked, the set left, and the guards that still fit.
    checked: Words
    left: Words
    fitting: Numbers
    fitting_count: Numbers
    position: Numbers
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
def _list_guards(rules: Rules, parents: Words, row: int, lane: Lane, width: Width) -> None:
    """Set up level 0, with no checks, for `parents[row]`. `Space.guards` says what a guard is."""
    words = len(width)
    count = 0
    for word in range(words):
        lane.checked[0, word] = lane.left[0, word] = 0
    for hole in range(len(rules.sources)):
        size = 0
        for word in range(words):
            lane.guards[count, word] = rules.sources[hole, word] & parents[row, word]
            lane.cleared[count, word] = 0
            size += bit_count(lane.guards[count, word])
        if size:
            lane.cleared[count, hole >> 6] = bit_of(hole)
            lane.left[0, hole >> 6] |= lane.cleared[count, hole >> 6]
            if size <= rules.checks:
                lane.fitting[0, count] = count
                count += 1
    lane.fitting_count[0] = count
    lane.position[0] = 0


@compiled_inline
def _add_guard(lane: Lane, level: Any, checks: int, width: Width) -> Any:
    """Fill the next level with one more guard; False if an earlier choice gave the same checks.

    Most of a search's time goes here. So the loop does arithmetic in place of branches, which the
    processor could not predict, and the indices have no sign, which Numba would have to test.
    """
    words = len(width)
    level, following = as_index(level), as_index(level + 1)
    chosen = lane.position[level]
    lane.position[level] += 1
    chosen_guard = as_index(lane.fitting[level, chosen])
    for word in range(words):
        lane.checked[following, word] = lane.checked[level, word] | lane.guards[chosen_guard, word]
        lane.left[following, word] = lane.left[level, word]
    count = 0
    count_of_earlier = 0
    completes_an_earlier = False
    for at in range(lane.fitting_count[level]):
        guard = as_index(lane.fitting[level, as_index(at)])
        size = 0
        unchecked = np.uint64(0)
        for word in range(words):
            size += bit_count(lane.checked[following, word] | lane.guards[guard, word])
            unchecked |= lane.guards[guard, word] & ~lane.checked[following, word]
        is_complete = unchecked == 0
        still_fits = (unchecked != 0) & (size <= checks)
        for word in range(words):
            lane.left[following, word] &= ~(lane.cleared[guard, word] * np.uint64(is_complete))
        lane.fitting[following, as_index(count)] = guard
        count += still_fits
        count_of_earlier += still_fits & (at < chosen)
        completes_an_earlier |= is_complete & (at < chosen)
    lane.fitting_count[following] = count
    lane.position[following] = count_of_earlier
    return not completes_an_earlier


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
    row = as_int(lane.state[ROW])
    level = as_int(lane.state[LEVEL])
    found = 0
    steps = 0
    while steps < len(lane.found):
        steps += 1
        if level < 0:
            # Every choice for this parent has been tried.
            row += 1
            if row == len(parents):
                break
            _list_guards(rules, parents, row, lane, width)
            level += 1
        elif lane.position[level] == lane.fitting_count[level]:
            level -= 1
            continue
        elif _add_guard(lane, level, rules.checks, width):
            level += 1
        else:
            continue
        if lane.position[level] < lane.fitting_count[level]:
            continue
        # A choice is complete when no further guard fits.
        if lane.fitting_count[level] == 0 and _is_new(seen, lane.left, level, depth, width):
            needed = _rounds_needed(rules, lane.left, level, width)
            if needed <= most and find_subset(forest, 0, lane.left, level, depth, lane.stack) < 0:
                copy_set(lane.left, level, lane.found, found, width)
                lane.found_from[found, 0] = row
                lane.found_from[found, 1] = needed
                found += 1
        level -= 1
    lane.state[ROW] = row
    lane.state[LEVEL] = level
    lane.state[STEPS] = steps
    lane.state[FOUND] = found
