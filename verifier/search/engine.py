"""Stores sets and finds their successors: in Python at first, and compiled once that pays."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb
from typing import Protocol
from weakref import WeakKeyDictionary

from verifier.model.budget import Budget
from verifier.search.antichain import Antichain
from verifier.search.counting import NEVER, Counting, rounds_needed
from verifier.search.positions import PositionSpace
from verifier.search.space import Space
from verifier.search.turns import StepsTo

MOST_COMPILED_HOLES = 1024
# Loading Numba takes as long as Python needs for about this much work.
_WORK_OF_LOADING = 2_000_000
# A search that has done this much work in Python is likely to go on for long enough to repay that.
_WORK_BEFORE_COMPILING = 1_000_000
# Positions are stored by compiled code, but still expanded in Python, so it pays only later.
_WORK_BEFORE_COMPILING_FOR_POSITIONS = 10_000_000
# Once Numba is loaded, setting up a further compiled engine takes as long as this much work.
_WORK_BEFORE_COMPILING_A_FURTHER_ENGINE = 20_000
# Under a lower memory limit, Numba itself would take up too much of the memory.
_MEGABYTES_FOR_NUMBA = 400
# Python finds all the successors of a set in one go, and no other method gets a turn meanwhile. So
# it is not given a set that allows more different rounds than this.
_MOST_ROUNDS_IN_PYTHON = 100_000
# The work that a job's engines have done in Python. Whether this process has loaded Numba for some
# other job must not matter, or the answer would depend on it.
_work_in_python: WeakKeyDictionary[Budget, float] = WeakKeyDictionary()

# A successor, the set that it came from, and a lower bound on the rounds that clear the successor.
Child = tuple[int, int, int]


def suits_python(size: int, checks: int) -> bool:
    """Whether Python can try every round on a set of so many holes, in one go."""
    return comb(size, min(checks, size // 2)) <= _MOST_ROUNDS_IN_PYTHON


def can_compile(bits: int, budget: Budget) -> bool:
    """Whether the kernels can be used, for sets of so many bits. This loads Numba."""
    if bits > MOST_COMPILED_HOLES or budget.megabytes < _MEGABYTES_FOR_NUMBA:
        return False
    from verifier.compiled import is_switched_off

    return not is_switched_off()


class Store(Protocol):
    """The half of an engine that stores sets. See `Engine.admit`."""

    def admit(self, sets: list[int], depth: int) -> Iterable[int]: ...


class Expander(Protocol):
    """The half of an engine that finds successors. See `Engine.expand`."""

    def expand(
        self, sets: list[int], depth: int, to_beat: int, checks: int | None
    ) -> Iterator[list[Child]]: ...


class _PythonExpander:
    def __init__(self, space: Space | PositionSpace, countings: Sequence[Counting]) -> None:
        self._space = space
        self._countings = countings
        # The least depth at which each successor has been found.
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
    """It changes over to compiled code by itself, and takes along the sets that it has stored."""

    def __init__(self, space: Space | PositionSpace, countings: Sequence[Counting] = ()) -> None:
        self._space = space
        self._countings = countings
        self._budget = space.budget
        self._store: Store = Antichain(space.width, space.budget)
        self._expander: Expander = _PythonExpander(space, countings)
        # For each call of `admit`, the depth and the sets that were stored.
        self._batches: list[tuple[int, list[int]]] = []
        # How many sets are stored.
        self.sets = 0
        # The work that this engine has done in Python.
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
        """The successors of these sets, a list at a time. `depth` is that of the successors.

        A successor is left out if no win through it can take fewer than `to_beat` rounds in all.
        If `checks` is given, a round has at most so many checks instead of the game's number, and
        each set is taken whole instead of side by side.
        """
        work_before = self._budget.work
        for children in self._expander.expand(sets, depth, to_beat, checks):
            self._note_work_since(work_before)
            yield children
            work_before = self._budget.work

    def prepare_for(self, size: int) -> StepsTo[bool]:
        """Whether sets of so many holes can be expanded. It compiles if Python is too slow."""
        if suits_python(size, self._space.checks) or self._is_compiled:
            return True
        # Loading Numba is paid for in advance, so that other methods first get as much work. They
        # may well settle the question.
        if _work_in_python.get(self._budget, 0) < _WORK_BEFORE_COMPILING:
            self._budget.spend(_WORK_OF_LOADING)
            yield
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
        """Change over to compiled code, unless that is done already or is not possible."""
        space, budget = self._space, self._budget
        if self._is_compiled or not can_compile(space.width, budget):
            return
        from verifier.search.compiled_engine import CompiledAntichain, CompiledEngine

        # Numba is loaded now, so the job's further engines need not wait for that to pay.
        _work_in_python[budget] = _work_in_python.get(budget, 0) + _WORK_BEFORE_COMPILING
        store: Store
        if isinstance(space, PositionSpace):
            store = CompiledAntichain(space.width, budget)
        else:
            store = self._expander = CompiledEngine(space, self._countings)
        for depth, sets in self._batches:
            store.admit(sets, depth)
        self._store = store
