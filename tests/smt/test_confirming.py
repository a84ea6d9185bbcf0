"""Neither solver is a rubber stamp, and z3 stops when it is told to."""

import re
import signal
import threading
from itertools import combinations

import pytest

from bunnyproof import InternalError
from tests.support import cvc5_answers
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached
from verifier.smt.invariants.confirming import Obligation, confirm, to_smt2
from verifier.smt.solver import any_of, satisfiable

FROM_THREE = "(declare-const N Int)\n(assert (<= 3 N))\n"
TRUE = Obligation("bound", "N is positive", FROM_THREE, "(< 0 N)")
FALSE = Obligation("cover", "N is odd", FROM_THREE, "(= (mod N 2) 1)")
VACUOUS = Obligation("step", "N is 0", FROM_THREE + "(assert (< N 2))\n", "(= N 0)")


def test_a_false_obligation_is_rejected():
    with pytest.raises(InternalError, match="z3 rejects the lemma cover"):
        confirm([TRUE, FALSE], Budget())


def test_a_vacuous_obligation_is_rejected():
    with pytest.raises(InternalError, match="nothing meets the assumptions of the lemma step"):
        confirm([TRUE, VACUOUS], Budget())


def test_cvc5_confirms_only_a_true_obligation():
    script = re.sub(r"\(set-info.*", "", to_smt2([TRUE, FALSE, VACUOUS]))
    assert cvc5_answers(script) == ["sat", "unsat", "sat", "sat", "unsat", "unsat"]


def endless_query():
    """Fourteen pigeons in thirteen holes would keep z3 busy for hours."""
    pigeons = [[f"p{pigeon}_{hole}" for hole in range(13)] for pigeon in range(14)]
    script = [f"(declare-const {name} Bool)" for row in pigeons for name in row]
    script += [f"(assert {any_of(row)})" for row in pigeons]
    pairs = (pair for column in zip(*pigeons, strict=True) for pair in combinations(column, 2))
    script += [f"(assert (not (and {a} {b})))" for a, b in pairs]
    return "".join(script)


def test_the_time_limit_stops_z3():
    with pytest.raises(LimitReached, match=r"the time limit of 0\.2 s was reached"):
        satisfiable(endless_query(), Budget(0.2))


def test_ctrl_c_stops_z3():
    script = endless_query()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            satisfiable(script, Budget())
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
