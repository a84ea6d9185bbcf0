"""Stores sets and finds their successors: in Python at first, and compiled once that pays."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb
from typing import Protocol
from weakref import WeakKeyDictionary

from verifier.search.antichain import Antichain
from verifier.search.counting import NEVER, Counting, rounds_needed
from verifier.search.positions import PositionSpace
from verifier.search.space import Space
from verifier.work import Budget

MOST_COMPILED_HOLES = 1024
# Loading Numba takes as long as Python needs for about this much work.
_WORK_BEFORE_COMPILING = 1_000_000
# Positions are stored by compiled code, but still expanded in Python, so it pays only later.
_WORK_BEFORE_COMPILING_FOR_POSITIONS = 10_000_000
# Once Numba is loaded, setting up a further compiled engine takes as long as this much work.
_WORK_BEFORE_COMPILING_A_FURTHER_ENGINE = 20_000
_MEGABYTES_FOR_NUMBA = 400
# Python finds all the successors of a set in one go, and no other method gets a turn meanwhile.
_MOST_ROUNDS_IN_PYTHON = 100_000
# The work that a job's engines have done in Python. Whether this process has loaded Numba for some
# other job must not matter, or the answer would depend on it.
_work_in_python: WeakKeyDictionary[Budget, float] = WeakKeyDictionary()

# A successor, its parent, and the rounds that it needs.
Child = tuple[int, int, int]


class Store(Protocol):
    def admit(self, sets: list[int], depth: int) -> Iterable[int]: ...


class Expander(Protocol):
    def expand(
        self, sets: list[int], depth: int, to_beat: int, checks: int | None
    ) -> Iterator[list[Child]]: ...


class _PlainExpander:
    def __init__(self, space: Space | PositionSpace, countings: Sequence[Counting]) -> None:
        self._space, self._countings = space, countings
        self._depths: dict[int, int] = {}

    def expand(
        self, sets: list[int], depth: int, to_beat: int, checks: int | None
    ) -> Iterator[list[Child]]:
        for parent in sets:
            if isinstance(self._space, Space) and checks is not None:
                successors = self._space.outcomes(parent)[checks]
            else:
                successors = self._space.successors(parent)
            children = []
            for child in successors:
                if self._depths.get(child, NEVER) > depth:
                    self._depths[child] = depth
                    needed = rounds_needed(self._countings, child)
                    if depth + needed < to_beat:
                        children.append((child, parent, needed))
            yield children


class Engine:
    def __init__(self, space: Space | PositionSpace, countings: Sequence[Counting] = ()) -> None:
        self._space, self._countings, self._budget = space, countings, space.budget
        self._store: Store = Antichain(space.width, space.budget)
        self._expander: Expander = _PlainExpander(space, countings)
        self._batches: list[tuple[int, list[int]]] = []
        self.sets = 0
        self._own_work: float = 0

    def admit(self, sets: list[int], depth: int) -> list[int]:
        """Store and return each set that contains none stored at this depth or an earlier one."""
        if self._pays_to_compile(len(sets)):
            self._compile()
        work_before = self._budget.work
        kept = list(self._store.admit(sets, depth))
        self._note_work_since(work_before)
        self._batches.append((depth, kept))
        self.sets += len(kept)
        return kept

    def expand(
        self, sets: list[int], depth: int, to_beat: int = NEVER, checks: int | None = None
    ) -> Iterator[list[Child]]:
        """In lots, the successors that arrive at `depth` and may win in under `to_beat` rounds.

        With `checks`, a round has so many, and the sides of a set are not taken apart.
        """
        work_before = self._budget.work
        for children in self._expander.expand(sets, depth, to_beat, checks):
            self._note_work_since(work_before)
            yield children
            work_before = self._budget.work

    def prepare_for(self, size: int) -> bool:
        """Compile if sets of this size may have too many rounds for Python. False if that fails."""
        if comb(size, min(self._space.checks, size // 2)) <= _MOST_ROUNDS_IN_PYTHON:
            return True
        self._compile()
        return self._is_compiled

    def minimal_sets(self) -> list[int]:
        """The stored sets that contain no other, whatever their depths."""
        stored = [holes for _, sets in self._batches for holes in sets]
        fresh = Engine(self._space)
        if self._is_compiled:
            fresh._compile()
        return fresh.admit(sorted(stored, key=int.bit_count), 0)

    @property
    def _is_compiled(self) -> bool:
        return not isinstance(self._store, Antichain)

    def _pays_to_compile(self, new_sets: int) -> bool:
        """Whether the work in Python, with that which these sets will cause, outweighs Numba."""
        work_for_new_sets = self._own_work * new_sets / (self.sets + 1)
        work_to_come = min(work_for_new_sets, self._budget.work_left_in_attempt)
        if self._own_work + work_to_come <= _WORK_BEFORE_COMPILING_A_FURTHER_ENGINE:
            return False
        job_work = _work_in_python.get(self._budget, 0) + work_to_come
        if isinstance(self._space, PositionSpace):
            return job_work > _WORK_BEFORE_COMPILING_FOR_POSITIONS
        return job_work > _WORK_BEFORE_COMPILING

    def _note_work_since(self, work_before: float) -> None:
        if not self._is_compiled:
            work = self._budget.work - work_before
            self._own_work += work
            _work_in_python[self._budget] = _work_in_python.get(self._budget, 0) + work

    def _compile(self) -> None:
        space, budget = self._space, self._budget
        is_affordable = (
            space.width <= MOST_COMPILED_HOLES and budget.megabytes >= _MEGABYTES_FOR_NUMBA
        )
        if self._is_compiled or not is_affordable:
            return
        from verifier.compiled import is_switched_off

        if is_switched_off():
            return
        from verifier.search.compiled_engine import CompiledAntichain, CompiledEngine

        _work_in_python[budget] = _work_in_python.get(budget, 0) + _WORK_BEFORE_COMPILING
        store: Store
        if isinstance(space, PositionSpace):
            store = CompiledAntichain(space.width, budget)
        else:
            store = self._expander = CompiledEngine(space, self._countings)
        for depth, sets in self._batches:
            store.admit(sets, depth)
        self._store = store
