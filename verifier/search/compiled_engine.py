"""The exact search's engine on the compiled kernels, on as many cores as the job may use.

The sets to expand are dealt into *lanes*, and each lane takes a fixed number of steps in a *wave*.
The lanes depend on the sets alone. Threads only share them out, so the number of threads changes
neither the successors, nor their order, nor the counted work.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import accumulate, compress
from math import ceil
from threading import Thread

import numpy as np

from verifier.compiled import noting_compilation
from verifier.model.budget import Budget
from verifier.search.counting import NEVER, Counting
from verifier.search.kernels import successors
from verifier.search.kernels.forest import admit, new_forest, new_stack, with_room
from verifier.search.kernels.successors import FOUND, ROW, STEPS, Lane, Rules
from verifier.search.kernels.words import Words, empty_sets, to_masks, to_words, width_for, zeros
from verifier.search.space import Space

# Kernels return this often, so that limits and Ctrl-C are noticed.
_SETS_PER_CALL = 4096
_STEPS_PER_CALL = 2**15
_STEPS_PER_UNIT_OF_WORK = 8
_MOST_LANES = 32
# A lane is given about so many steps, if the sets expanded last are a guide. Fewer would not repay
# waking a thread.
_STEPS_PER_LANE = 12_000
# Each thread has a table of the successors that it has seen, with room for so many words of sets.
_SEEN_WORDS = 2**19
# A job has no more threads than its memory limit has so many megabytes.
_MEGABYTES_PER_THREAD = 100


class CompiledAntichain:
    """As `Antichain`, but in a tree that stays quick with millions of sets."""

    def __init__(self, bits: int, budget: Budget) -> None:
        self._budget = budget
        self._width = width_for(bits)
        self._forest = new_forest(self._width, trees=1)
        self._stack = new_stack(self._width)
        # A call with no sets makes Numba compile or load the kernel now, while the clock can stop.
        with noting_compilation(budget.pause_to_compile):
            admit(self._forest, empty_sets(self._width, 0), 0, np.zeros(0, np.bool_), self._stack)

    def admit(self, sets: list[int], depth: int) -> list[int]:
        kept = np.zeros(len(sets), np.bool_)
        for start in range(0, len(sets), _SETS_PER_CALL):
            part = slice(start, start + _SETS_PER_CALL)
            words = to_words(sets[part], self._width)
            self._forest = with_room(self._forest, len(words))
            admit(self._forest, words, depth, kept[part], self._stack)
            self._budget.spend(50 + 10 * len(words))
        return list(compress(sets, kept.tolist()))


class CompiledEngine(CompiledAntichain):
    """A store that also finds successors, and leaves out those that a stored set covers."""

    def __init__(self, space: Space, countings: Sequence[Counting]) -> None:
        budget = space.budget
        super().__init__(len(space.moves), budget)
        self._rules = self._rules_of(space, countings)
        self._lanes = [self._new_lane()]
        threads = int(min(budget.jobs, _MOST_LANES, budget.megabytes / _MEGABYTES_PER_THREAD))
        if threads > 1 and not _can_start_threads():
            threads = 1
        # The kernel needs the number of slots to be a power of two.
        shape = (_SEEN_WORDS // len(self._width), len(self._width) + 1)
        self._seen = [np.zeros(shape, np.uint64) for _ in range(threads)]
        # It starts its threads when they are first needed, and they end with the engine.
        self._helpers = ThreadPoolExecutor(max(1, threads - 1))
        # The successors that have been handed out and not yet admitted, with their least depths.
        self._handed_out: dict[int, int] = {}
        self._steps_per_set = 0.0
        with noting_compilation(budget.pause_to_compile):
            self._lanes[0].state[:] = -1
            no_sets = empty_sets(self._width, 0)
            successors.expand(
                self._forest, self._rules, no_sets, 0, 0, self._lanes[0], self._seen[0]
            )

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
        rounds = np.concatenate([zeros(0), *(table.ravel() for table in tables)])
        moves, sources = to_words(space.moves, self._width), to_words(space.sources, self._width)
        return Rules(moves, sources, space.checks, strides, offsets, rounds)

    def _new_lane(self) -> Lane:
        width = self._width
        # Level 0 has no checks, and each further level has at least one check more.
        levels = self._rules.checks + 2
        return Lane(
            short_of=empty_sets(width, levels, levels),
            checked=empty_sets(width, levels),
            check_count=zeros(levels),
            untried=empty_sets(width, levels),
            state=zeros(4),
            found=empty_sets(width, _STEPS_PER_CALL),
            found_from=zeros(_STEPS_PER_CALL, 2),
            stack=new_stack(width),
        )

    def admit(self, sets: list[int], depth: int) -> list[int]:
        # From now on these are covered, so no thread finds them again.
        for holes in sets:
            if self._handed_out.get(holes) == depth:
                del self._handed_out[holes]
        return super().admit(sets, depth)

    def expand(
        self, sets: list[int], depth: int, to_beat: int, checks: int | None
    ) -> Iterator[list[tuple[int, int, int]]]:
        rules = self._rules if checks is None else self._rules._replace(checks=checks)
        most_rounds = to_beat - depth - 1

        def advance(waiting: deque[tuple[Lane, list[int], Words]], seen: Words) -> None:
            while True:
                try:
                    lane, _, parents = waiting.popleft()
                except IndexError:
                    return
                successors.expand(self._forest, rules, parents, depth, most_rounds, lane, seen)

        busy = self._dealt(sets)
        steps_in_all = 0
        while busy:
            self._on_threads(partial(advance, deque(busy)), most_threads=len(busy))
            children = []
            for lane, parents, _ in busy:
                children += self._new_children(lane, parents, depth)
            steps = sum(int(lane.state[STEPS]) for lane, _, _ in busy)
            steps_in_all += steps
            self._steps_per_set = steps_in_all / len(sets)
            work_of_steps = steps * len(self._width) // _STEPS_PER_UNIT_OF_WORK
            self._budget.spend(100 * len(busy) + 6 * len(children) + work_of_steps)
            busy = [entry for entry in busy if entry[0].state[ROW] < len(entry[1])]
            yield children

    def _on_threads(self, work: Callable[[Words], None], most_threads: int) -> None:
        """Let each thread help with the work, with its own table of the successors seen."""
        helpers = [self._helpers.submit(work, seen) for seen in self._seen[1:most_threads]]
        work(self._seen[0])
        for helper in helpers:
            # On a busy machine a helper may not have begun yet. Nothing is left for it to do.
            if not helper.cancel():
                helper.result()

    def _dealt(self, sets: list[int]) -> list[tuple[Lane, list[int], Words]]:
        """Lanes that are ready to begin, each with its sets as masks and as words."""
        worthwhile = ceil((1 + len(sets) * self._steps_per_set) / _STEPS_PER_LANE)
        count = min(worthwhile, len(sets), _MOST_LANES)
        self._lanes += [self._new_lane() for _ in range(count - len(self._lanes))]
        dealt = []
        for number, lane in enumerate(self._lanes[:count]):
            lane.state[:] = -1
            parents = sets[number::count]
            dealt.append((lane, parents, to_words(parents, self._width)))
        return dealt

    def _new_children(
        self, lane: Lane, parents: list[int], depth: int
    ) -> list[tuple[int, int, int]]:
        """What the lane has found, less the repeats that its thread did not know to leave out."""
        count = lane.state[FOUND]
        rows, rounds_needed = lane.found_from[:count].T.tolist()
        handed_out = self._handed_out
        children = []
        for child, row, needed in zip(
            to_masks(lane.found[:count]), rows, rounds_needed, strict=True
        ):
            if handed_out.get(child, NEVER) > depth:
                handed_out[child] = depth
                children.append((child, parents[row], needed))
        return children


@cache
def _can_start_threads() -> bool:
    try:
        Thread().start()
    except RuntimeError:
        return False
    return True
