"""The one doorway to z3. Queries are SMT-LIB text, so what is exported is what was solved."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import z3

from verifier.verdict import LimitReached

DEFAULT_SECONDS = 600.0


class Solver:
    """Assertions in SMT-LIB. `satisfiable` raises LimitReached rather than answer unknown."""

    def __init__(
        self, script: str = "", logic: str | None = None, seconds: float = DEFAULT_SECONDS
    ) -> None:
        self._solver = z3.SolverFor(logic) if logic else z3.Solver()
        self._solver.set(random_seed=0, timeout=max(1, min(int(seconds * 1000), 2**31)))
        self._seconds = seconds
        self._model: Any = None
        self.add(script)

    def add(self, script: str) -> None:
        """Add declarations and assertions. Earlier declarations stay in scope."""
        self._solver.from_string(script)

    def satisfiable(self, assuming: Sequence[str] = ()) -> bool:
        """Whether the assertions can hold, with these Boolean constants true."""
        answer = self._solver.check(*map(z3.Bool, assuming))
        if answer == z3.unknown:
            reason = self._solver.reason_unknown()
            if "interrupted" in reason:
                raise KeyboardInterrupt
            timed_out = reason in ("timeout", "canceled")
            raise LimitReached(
                f"z3 gave no answer in {self._seconds:g} s"
                if timed_out
                else f"z3 gave up: {reason}"
            )
        self._model = self._solver.model() if answer == z3.sat else None
        return self._model is not None

    def is_true(self, name: str) -> bool:
        """A Boolean constant's value in the last model."""
        return bool(z3.is_true(self._model.eval(z3.Bool(name), model_completion=True)))

    def integer(self, name: str) -> int:
        """An integer constant's value in the last model."""
        return int(self._model.eval(z3.Int(name), model_completion=True).as_long())


def satisfiable(script: str, logic: str) -> bool:
    """One query, for callers that ask a great many short ones.

    A Ctrl-C is lost if it comes as z3 finishes a check or frees an object. So z3 gets a thread of
    its own and no signals, and is stopped from here.
    """
    running: list[Any] = []

    def ask() -> bool:
        solver = Solver(script, logic)
        solver._solver.set(ctrl_c=False)
        running.append(solver._solver)
        try:
            return solver.satisfiable()
        finally:
            running.clear()

    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(ask)
        try:
            return answer.result()
        finally:
            while not answer.done():
                for solver in running.copy():
                    solver.interrupt()
                wait([answer], timeout=0.01)


def any_of(terms: Sequence[str]) -> str:
    """A disjunction. The standard has no `or` of fewer than two terms."""
    return _junction("or", "false", terms)


def all_of(terms: Sequence[str]) -> str:
    return _junction("and", "true", terms)


def _junction(operator: str, unit: str, terms: Sequence[str]) -> str:
    if len(terms) < 2:
        return terms[0] if terms else unit
    return f"({operator} {' '.join(terms)})"
