"""How z3 confirms obligations, and how they are written for another solver."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from verifier.model.budget import Budget
from verifier.model.verdict import InternalError
from verifier.smt.solver import satisfiable

# The obligations are linear, but they use `div` and `mod` by constants, which QF_LIA forbids.
# QF_NIA allows them, but makes cvc5 choose a method that does not finish.
_LOGIC = "ALL"
_HEADER = """\
; The obligations of `bunny prove`. N is the number of holes.
; Each is asked twice: its assumptions alone are sat, and with its goal denied they are unsat.
; The :status before each check-sat is the answer that confirms it.
"""


@dataclass(frozen=True)
class Obligation:
    """In SMT-LIB: under `assumptions`, which can be met, `goal` holds."""

    lemma: str
    statement: str
    assumptions: str
    goal: str

    @property
    def denial(self) -> str:
        return f"(assert (not {self.goal}))\n"


def confirm(obligations: Sequence[Obligation], budget: Budget) -> None:
    """Raise unless z3 confirms each obligation, and that none is vacuous."""
    can_be_met: set[str] = set()
    for obligation in obligations:
        name = f"{obligation.lemma} ({obligation.statement})"
        if obligation.assumptions not in can_be_met:
            if not satisfiable(obligation.assumptions, budget):
                raise InternalError(f"nothing meets the assumptions of the lemma {name}")
            can_be_met.add(obligation.assumptions)
        if satisfiable(obligation.assumptions + obligation.denial, budget):
            raise InternalError(f"z3 rejects the lemma {name}")


def to_smt2(obligations: Iterable[Obligation]) -> str:
    """One script. It resets between queries, so that a solver needs no incremental mode."""
    queries = []
    for obligation in obligations:
        title = f"{obligation.lemma}: {obligation.statement}."
        assumptions = obligation.assumptions
        queries.append(_query(f"{title} Can its assumptions be met?", "sat", assumptions))
        queries.append(_query(f"{title} Can it fail?", "unsat", assumptions + obligation.denial))
    return _HEADER + "(reset)\n".join(queries)


def _query(comment: str, expected: str, assertions: str) -> str:
    return (
        f"\n; {comment}\n(set-logic {_LOGIC})\n"
        f"(set-info :status {expected})\n{assertions}(check-sat)\n"
    )
