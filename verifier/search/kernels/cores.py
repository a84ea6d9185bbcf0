"""The hot loops of `search/cores.py`, which explains the method and its words.

Tree r of the forest holds the cores that need r rounds. A row for "each option of each x" is at
`x * options + option`.
"""

from typing import Any, NamedTuple

import numpy as np

from verifier.compiled import compiled, compiled_inline
from verifier.search.kernels.borrowing import borrowed
from verifier.search.kernels.forest import Forest, find_subset, store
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
    is_inside,
)

# The entries of `Path.state`.
ROUNDS, LOOK_UPS, CORES = range(3)
# How a call of `deepen` ends.
PAUSED, PROVED, WON = range(3)


class Options(NamedTuple):
    """The rounds that the hunter may play."""

    number: int
    # For each option of each state, where a bunny in that state may be afterwards.
    images: Words
    shedding_order: Numbers


class Path(NamedTuple):
    """The sets in hand. Set r is to be shown to need r rounds, and is a successor of set r + 1."""

    sets: Words
    # For each option of each set in hand: the successor, and a core inside it once one is known.
    successors: Words
    witnesses: Words
    # For each set in hand: its options in the order in which they are tried, and how many are done.
    order: Numbers
    done: Numbers
    # The rounds of the last set in hand, and what the last call looked up and stored.
    state: Any
    # The rest is room for the work on one set.
    unions: Words
    trial: Words
    by_size: Numbers
    stack: Numbers


@compiled_inline
def _size(sets: Words, row: int, width: Width) -> int:
    size = 0
    for word in range(len(width)):
        size += bit_count(sets[row, word])
    return size


@compiled_inline
def _add_state(options: Options, state: int, before: Words, after: Words, width: Width) -> None:
    """From the successors of some states, make those of the same states and this one."""
    images = options.images[state * options.number :]
    for option in range(options.number):
        row = as_index(option)
        for word in range(len(width)):
            after[row, word] = before[row, word] | images[row, word]


@compiled
def _play_every_option(
    options: Options, sets: Words, row: int, successors: Words, width: Width
) -> None:
    successors[: options.number] = 0
    for state in options.shedding_order:
        if has(sets, row, state):
            _add_state(options, state, successors, successors, width)


@compiled
def _take_in_hand(options: Options, path: Path, rounds: int, width: Width) -> None:
    """List the successors of `path.sets[rounds]`. The smallest, which may win, are tried first."""
    successors = path.successors[rounds * options.number :]
    _play_every_option(options, path.sets, rounds, successors, width)
    # This is a counting sort: `by_size[s]` becomes the next place for a successor of size s.
    by_size = path.by_size
    by_size[:] = 0
    for option in range(options.number):
        by_size[_size(successors, option, width) + 1] += 1
    for size in range(1, len(by_size)):
        by_size[size] += by_size[size - 1]
    for option in range(options.number):
        size = _size(successors, option, width)
        path.order[rounds, by_size[size]] = option
        by_size[size] += 1
    path.done[rounds] = 0


@compiled
def _find_witness(cores: Forest, options: Options, path: Path, rounds: int, place: int) -> bool:
    """Whether `path.trial[0]` has a core of one round fewer inside it.

    That core becomes the witness of the option at this place in the order.
    """
    width = cores.width
    own = rounds * options.number + path.order[rounds, place]
    if rounds == 2:
        # Any set but the empty one needs a round.
        if _size(path.trial, 0, width) == 0:
            return False
        copy_set(path.trial, 0, path.witnesses, own, width)
        return True
    if place > 0:
        # Options that are alike often have the same witness.
        last = rounds * options.number + path.order[rounds, place - 1]
        if is_inside(path.witnesses, last, path.trial, 0, width):
            copy_set(path.witnesses, last, path.witnesses, own, width)
            return True
    path.state[LOOK_UPS] += 1
    found = find_subset(cores, rounds - 1, path.trial, 0, 0, path.stack)
    if found >= 0:
        copy_set(cores.sets, found, path.witnesses, own, width)
    return found >= 0


@compiled
def _shed(cores: Forest, options: Options, path: Path, rounds: int) -> None:
    """Make a core of the set in hand: drop each state without which all options have witnesses."""
    width, count = cores.width, options.number
    # Block 0 of `unions` has the successors of the states kept so far, and block i + 1 has those of
    # the last i states of the set.
    unions = path.unions
    unions[: 2 * count] = 0
    block = 1
    for state in options.shedding_order[::-1]:
        if has(path.sets, rounds, state):
            longer = unions[(block + 1) * count :]
            _add_state(options, state, unions[block * count :], longer, width)
            block += 1
    for state in options.shedding_order:
        if not has(path.sets, rounds, state):
            continue
        block -= 1
        is_needed = False
        for place in range(count):
            option = path.order[rounds, place]
            for word in range(len(width)):
                path.trial[0, word] = unions[option, word] | unions[block * count + option, word]
            if is_inside(path.witnesses, rounds * count + option, path.trial, 0, width):
                continue
            if not _find_witness(cores, options, path, rounds, place):
                is_needed = True
                # This option is the likeliest to show that the next state is needed too.
                for later in range(place, 0, -1):
                    path.order[rounds, later] = path.order[rounds, later - 1]
                path.order[rounds, 0] = option
                break
        if is_needed:
            _add_state(options, state, unions, unions, width)
        else:
            path.sets[rounds, state >> 6] ^= bit_of(state)


@compiled
def deepen(cores: Forest, options: Options, path: Path, goal: int, most_cores: int) -> int:
    """Go on showing that `path.sets[goal]` needs `goal` rounds. It pauses after so many new cores.

    A set is new in hand if its entry of `done` is negative.
    """
    cores, options, path = borrowed((cores, options, path))
    width = cores.width
    path.state[LOOK_UPS] = path.state[CORES] = 0
    while path.state[CORES] < most_cores:
        rounds = path.state[ROUNDS]
        if path.done[rounds] < 0:
            _take_in_hand(options, path, rounds, width)
        place = as_int(path.done[rounds])
        if place == options.number:
            _shed(cores, options, path, rounds)
            store(cores, rounds, path.sets, rounds, as_int(0))
            path.state[CORES] += 1
            if rounds == goal:
                return PROVED
            # The set before this one will now find the new core inside its successor.
            path.state[ROUNDS] += 1
            continue
        successor = rounds * options.number + path.order[rounds, place]
        copy_set(path.successors, successor, path.trial, 0, width)
        if _find_witness(cores, options, path, rounds, place):
            path.done[rounds] += 1
        elif _size(path.trial, 0, width) == 0:
            return WON
        else:
            copy_set(path.trial, 0, path.sets, rounds - 1, width)
            path.done[rounds - 1] = -1
            path.state[ROUNDS] -= 1
    return PAUSED


@compiled
def choose_witnesses(
    cores: Forest, options: Options, path: Path, sets: Words, rounds: int, chosen: Forest
) -> Words:
    """Add cores of so many rounds to `chosen`, until it covers each successor of the sets.

    `chosen` has room for one core for each successor. The result is the cores that were added.
    """
    added = np.zeros((len(sets) * options.number, len(cores.width)), np.uint64)
    cores, options, path, chosen = borrowed((cores, options, path, chosen))
    count = 0
    for row in range(len(sets)):
        _play_every_option(options, sets, row, path.unions, cores.width)
        for option in range(options.number):
            if find_subset(chosen, 0, path.unions, option, 0, path.stack) < 0:
                found = find_subset(cores, rounds, path.unions, option, 0, path.stack)
                copy_set(cores.sets, found, added, count, cores.width)
                store(chosen, as_int(0), added, count, as_int(0))
                count += 1
    return added[:count]
