"""The exact search's engine on the compiled kernels: their memory, and masks to words and back."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import noting_compilation
from verifier.model.budget import Budget
from verifier.search import kernels
from verifier.search.counting import NEVER, Counting
from verifier.search.kernels import LEAF_SIZE, ROW, STEPS, Rules, Scratch, Tree, Words
from verifier.search.space import Space

# Kernels return this often, so that limits and Ctrl-C are noticed.
_SETS_PER_CALL = 4096
_STEPS_PER_CALL = 2**16
# The size of the table of successors that have been seen, in 64-bit words.
_SEEN_WORDS = 2**21


class CompiledAntichain:
    """As `Antichain`, but in a tree that stays quick with millions of sets."""

    def __init__(self, width: int, budget: Budget) -> None:
        self._budget = budget
        self._words = ceil(width / 64)
        # The tree begins as one empty leaf, so one node and one page are in use.
        self._tree = Tree(
            nodes=_numbers(0, 4),
            shared=self._sets(0),
            sets=self._sets(0),
            depths=_numbers(0),
            used=np.ones(2, np.int32),
        )
        self._stack = _numbers(width + 3)
        self._make_room()
        # A call with no sets makes Numba compile or load the kernel now, while the clock can stop.
        with noting_compilation(budget.pause_to_compile):
            kernels.admit(self._tree, self._sets(0), 0, np.zeros(0, np.bool_), self._stack)

    def admit(self, sets: list[int], depth: int) -> list[int]:
        kept = np.zeros(len(sets), np.bool_)
        for start in range(0, len(sets), _SETS_PER_CALL):
            part = slice(start, start + _SETS_PER_CALL)
            self._make_room()
            words = self._to_words(sets[part])
            kernels.admit(self._tree, words, depth, kept[part], self._stack)
            self._budget.spend(20 * len(words))
        return list(compress(sets, kept.tolist()))

    def _make_room(self) -> None:
        """Grow the arrays if one more call could fill them. Each new set may take a new page."""
        nodes, shared, sets, depths, used = self._tree
        pages_in_use = int(used[1])
        if len(depths) < (pages_in_use + _SETS_PER_CALL) * LEAF_SIZE:
            pages = pages_in_use * 3 // 2 + 2 * _SETS_PER_CALL
            empty_leaf = (-1, 0, 0, NEVER)
            every_hole = ~np.uint64(0)
            self._tree = Tree(
                _extended(nodes, 2 * pages, empty_leaf),
                _extended(shared, 2 * pages, every_hole),
                _extended(sets, pages * LEAF_SIZE, 0),
                _extended(depths, pages * LEAF_SIZE, 0),
                used,
            )

    def _sets(self, count: int) -> Words:
        return np.zeros((count, self._words), np.uint64)

    def _to_words(self, sets: Sequence[int]) -> Words:
        data = b"".join([holes.to_bytes(8 * self._words, "little") for holes in sets])
        return np.frombuffer(data, "<u8").astype(np.uint64).reshape(len(sets), self._words)


class CompiledEngine(CompiledAntichain):
    """A store that also finds successors, and leaves out those that a stored set covers."""

    def __init__(self, space: Space, countings: Sequence[Counting]) -> None:
        holes = len(space.moves)
        # Level 0 has no checks, and each further level has at least one check more.
        levels = space.checks + 2
        super().__init__(holes, space.budget)
        self._rules = self._rules_of(space, countings)
        # The kernel needs the number of slots to be a power of two.
        slots = _SEEN_WORDS >> (self._words - 1).bit_length()
        self._scratch = Scratch(
            guards=self._sets(holes),
            cleared=self._sets(holes),
            checked=self._sets(levels),
            left=self._sets(levels),
            fitting=_numbers(levels, holes),
            fitting_count=_numbers(levels),
            position=_numbers(levels),
            state=_numbers(3),
            seen=self._sets(slots),
            seen_depths=_numbers(slots),
            found=self._sets(_STEPS_PER_CALL),
            found_from=_numbers(_STEPS_PER_CALL, 2),
            stack=self._stack,
        )
        self._scratch.state[:] = -1
        with noting_compilation(space.budget.pause_to_compile):
            kernels.expand(self._tree, self._rules, self._sets(0), 0, 0, self._scratch)

    def _rules_of(self, space: Space, countings: Sequence[Counting]) -> Rules:
        """The game for the kernels, with the tables of all countings laid end to end."""
        tables = [np.array(counting.rounds, np.int32) for counting in countings]
        strides = np.zeros((len(countings), len(space.moves)), np.int64)
        for row, counting, table in zip(strides, countings, tables, strict=True):
            for hole, weight in enumerate(counting.profile.scale.weights):
                # The weight of the first side picks a table's row, and the other its column.
                is_on_first_side = space.sides[0] & (1 << hole)
                row[hole] = weight * table.shape[1] if is_on_first_side else weight
        boundaries = list(accumulate((table.size for table in tables), initial=0))
        offsets = np.array(boundaries[:-1], np.int64)
        rounds = np.concatenate([_numbers(0), *(table.ravel() for table in tables)])
        return Rules(self._to_words(space.sources), space.checks, strides, offsets, rounds)

    def expand(
        self, sets: list[int], depth: int, to_beat: int, checks: int | None
    ) -> Iterator[list[tuple[int, int, int]]]:
        rules = self._rules if checks is None else self._rules._replace(checks=checks)
        parents = self._to_words(sets)
        most_rounds = to_beat - depth - 1
        scratch = self._scratch
        # The kernel has not begun with any parent yet.
        scratch.state[:] = -1
        while sets and scratch.state[ROW] < len(sets):
            count = kernels.expand(self._tree, rules, parents, depth, most_rounds, scratch)
            self._budget.spend(100 + 4 * count + int(scratch.state[STEPS]) * self._words)
            children = _to_masks(scratch.found[:count])
            origins = scratch.found_from[:count].tolist()
            yield [
                (child, sets[row], needed)
                for child, (row, needed) in zip(children, origins, strict=True)
            ]


def _to_masks(words: Words) -> list[int]:
    """Each row as one integer. Its last word has the highest bits."""
    masks: list[int] = words[:, -1].tolist()
    for column in words.T[-2::-1]:
        masks = [high << 64 | low for high, low in zip(masks, column.tolist(), strict=True)]
    return masks


def _numbers(*shape: int) -> kernels.Numbers:
    return np.zeros(shape, np.int32)


def _extended(array: NDArray[Any], rows: int, fill: Any) -> NDArray[Any]:
    longer = np.empty((rows, *array.shape[1:]), array.dtype)
    longer[: len(array)], longer[len(array) :] = array, fill
    return longer
