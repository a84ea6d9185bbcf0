"""The only module that calls z3. Queries are SMT-LIB text, so an export is what was solved."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import z3

from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached, Stop

DEFAULT_SECONDS = 600.0
P = ParamSpec("P")
T = TypeVar("T")
# z3 takes its time-out as a 32-bit number.
_MOST_MILLISECONDS = 2**31
# z3's context serves one thread at a time.
_context_lock = threading.Lock()
# The solver that is at work, if there is one, so that another thread can interrupt it.
_checking: list[Any] = []
_watch: ContextVar[Callable[[], None] | None] = ContextVar("watch", default=None)


@contextmanager
def watched_by(watch: Callable[[], None]) -> Iterator[None]:
    """While z3 works in this block, `watch` is called ten times a second. It may raise."""
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)


def uses_z3(function: Callable[P, T]) -> Callable[P, T]:
    """A decorator that every function that makes a Solver must have.

    A Ctrl-C is lost if it comes as z3 finishes a check or frees an object. So z3 gets a thread of
    its own and no signals, and the calling thread interrupts it. A browser has neither threads nor
    Ctrl-C.
    """
    if sys.platform == "emscripten":
        return function

    @wraps(function)
    def in_own_thread(*arguments: P.args, **options: P.kwargs) -> T:
        with _context_lock, ThreadPoolExecutor(1) as thread:
            answer = thread.submit(function, *arguments, **options)
            try:
                # On Windows, Ctrl-C cannot end a wait that has no time-out.
                while not answer.done():
                    wait([answer], timeout=0.1)
                    watch = _watch.get()
                    if watch is not None and not answer.done():
                        watch()
                return answer.result()
            finally:
                while not answer.done():
                    for solver in _checking.copy():
                        solver.interrupt()
                    wait([answer], timeout=0.01)

    return in_own_thread


class Solver:
    """Assertions in SMT-LIB. `satisfiable` raises LimitReached rather than answer unknown.

    A `logic` makes z3 prepare the assertions for it, which costs more than a small query takes.
    """

    def __init__(self, script: str, logic: str | None, seconds: float = DEFAULT_SECONDS) -> None:
        self._solver = z3.SimpleSolver() if logic is None else z3.SolverFor(logic)
        milliseconds = max(1, int(min(seconds * 1000, _MOST_MILLISECONDS)))
        self._solver.set(random_seed=0, timeout=milliseconds, ctrl_c=False)
        self._solver.from_string(script)
        self._seconds = seconds
        self._model: Any = None

    def satisfiable(self, assuming: Sequence[str] = ()) -> bool:
        """Whether the assertions can hold, with these Boolean constants true."""
        _checking.append(self._solver)
        try:
            answer = self._solver.check(*map(z3.Bool, assuming))
        finally:
            _checking.clear()
        if answer == z3.unknown:
            reason = self._solver.reason_unknown()
            if reason == "timeout" or "canceled" in reason:
                raise LimitReached(f"z3 gave no answer in {self._seconds:.3g} s", Stop.TIME)
            raise LimitReached(f"z3 gave up: {reason}")
        self._model = self._solver.model() if answer == z3.sat else None
        return self._model is not None

    def is_true(self, name: str) -> bool:
        """A Boolean constant's value in the last model."""
        return bool(z3.is_true(self._model.eval(z3.Bool(name), model_completion=True)))


@uses_z3
def satisfiable(script: str, budget: Budget) -> bool:
    """Whether a small query of arithmetic has a solution. It may take all the time that is left."""
    budget.look()
    try:
        return Solver(script, None, budget.seconds_left).satisfiable()
    except LimitReached as limit:
        # Name the user's limit, and not what was left of it for this query.
        raise budget.time_is_up() if limit.stop is Stop.TIME else limit from None


def integer(value: int) -> str:
    """SMT-LIB has no negative literals."""
    return f"(- {-value})" if value < 0 else str(value)


def truth(value: bool) -> str:
    return "true" if value else "false"


def any_of(terms: Sequence[str]) -> str:
    """A disjunction. The standard has no `or` of fewer than two terms."""
    return _junction("or", "false", terms)


def all_of(terms: Sequence[str]) -> str:
    return _junction("and", "true", terms)


def _junction(operator: str, if_empty: str, terms: Sequence[str]) -> str:
    if not terms:
        return if_empty
    if len(terms) == 1:
        return terms[0]
    return f"({operator} {' '.join(terms)})"
