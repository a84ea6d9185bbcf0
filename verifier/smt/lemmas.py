"""The lemmas that hold for every sweep on every line, and what it means to discharge one.

Parity is always spelled `2 * half + bit`: with `mod`, z3 is slower by orders of magnitude.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from verifier.smt.solver import DEFAULT_SECONDS, satisfiable
from verifier.verdict import InternalError

_HEADER = """\
; The obligations of `bunny prove`. N is the number of holes.
; Each is asked twice: its assumptions alone are sat, and with its goal denied they are unsat.
; The :status before each check-sat is the answer that confirms it.
"""
# The bunnies are those of one parity in the holes lo to hi; there are none if lo > hi. The hunter
# sweeps from a to b, and `meets` them if a has their parity. They then cannot cross the hunter, so:
# - none is below the hunter at the end if none was at the start (a <= lo + 1), or if the sweep
#   leaves them no room there (b <= 2). The same goes for above.
# - If there are none on either side, all are caught.
# - On a side that still has bunnies, they spread by one hole a round, as far as the line goes.
SUMMARY = """\
(define-fun larger ((x Int) (y Int)) Int (ite (< x y) y x))
(define-fun smaller ((x Int) (y Int)) Int (ite (< x y) x y))
(define-fun duration ((a Int) (b Int)) Int (+ (larger (- a b) (- b a)) 1))
(define-fun none-below ((lo Int) (meets Bool) (a Int) (b Int)) Bool
  (and meets (or (<= a (+ lo 1)) (<= b 2))))
(define-fun none-above ((hi Int) (meets Bool) (a Int) (b Int)) Bool
  (and meets (or (>= a (- hi 1)) (>= b (- N 1)))))
(define-fun caught ((lo Int) (hi Int) (meets Bool) (a Int) (b Int)) Bool
  (or (> lo hi) (and (none-below lo meets a b) (none-above hi meets a b))))
(define-fun lo-after ((lo Int) (hi Int) (meets Bool) (a Int) (b Int)) Int
  (ite (caught lo hi meets a b) 1
    (larger (ite (none-below lo meets a b) (+ b 1) 1) (- lo (duration a b)))))
(define-fun hi-after ((lo Int) (hi Int) (meets Bool) (a Int) (b Int)) Int
  (ite (caught lo hi meets a b) 0
    (smaller (ite (none-above hi meets a b) (- b 1) N) (+ hi (duration a b)))))
(define-fun rounds-taken ((lo Int) (hi Int) (meets Bool) (a Int) (b Int)) Int
  (ite (> lo hi) 0
    (ite (not (caught lo hi meets a b)) (duration a b)
      (ite (<= (- hi 1) a (+ lo 1)) 1 (ite (<= a b) (- N a) (- a 1))))))
"""
_MOVES = """\
(define-fun moves ((from Int) (to Int)) Bool
  (and (<= 1 to N) (or (= to (+ from 1)) (= to (- from 1)))))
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


def discharge(obligation: Obligation, seconds: float = DEFAULT_SECONDS) -> None:
    """Raise unless z3 confirms the obligation, and that it is not vacuous."""
    name = f"{obligation.lemma} ({obligation.statement})"
    if not satisfiable(obligation.assumptions, "QF_LIA", seconds):
        raise InternalError(f"nothing meets the assumptions of the lemma {name}")
    if satisfiable(obligation.assumptions + obligation.denial, "QF_LIA", seconds):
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
        f"\n; {comment}\n(set-logic QF_LIA)\n"
        f"(set-info :status {expected})\n{assertions}(check-sat)\n"
    )


def _integers(names: str) -> str:
    return " ".join(f"(declare-const {name} Int)" for name in names.split()) + "\n"


_PARITY = Obligation(
    "parity",
    "every move changes the bunny's parity, so through a sweep it always or never has the hunter's",
    _integers("N bunny next hunter step half bit any")
    + _MOVES
    + """\
(assert (and (<= 2 N) (<= 1 bunny N) (moves bunny next) (or (= step 1) (= step (- 1)))))
(assert (and (<= 0 bit 1) (= (- bunny hunter) (+ (* 2 half) bit))))
""",
    """(and (distinct (- next bunny) (* 2 any))
  (distinct (- next (+ hunter step)) (+ (* 2 any) (- 1 bit))))""",
)
_NO_CROSSING = Obligation(
    "no-crossing",
    "a bunny of the hunter's parity cannot cross the hunter uncaught",
    _integers("N bunny next hunter step half")
    + _MOVES
    + """\
(assert (and (<= 2 N) (<= 1 bunny N) (moves bunny next) (or (= step 1) (= step (- 1)))))
(assert (= (- bunny hunter) (* 2 half)))
(assert (and (distinct bunny hunter) (distinct next (+ hunter step))))
""",
    "(= (< bunny hunter) (< next (+ hunter step)))",
)
_ONE_ROUND = Obligation(
    "one-round",
    "the summary of one round gives exactly the holes that an uncaught bunny can move to",
    _integers("N lo hi bunny check to check-half check-bit to-half")
    + "(declare-const waits Bool)\n"
    + _MOVES
    + SUMMARY
    + """\
; `bunny` is one of the bunnies, and `to` is any number of the other parity.
(assert (and (<= 2 N) (<= 1 lo bunny hi N) (<= 1 check N) (<= 0 check-bit 1)))
(assert (= check (+ bunny (* 2 check-half) check-bit)))
(assert (= to (+ bunny (* 2 to-half) 1)))
(define-fun meets () Bool (and (not waits) (= check-bit 0)))
(define-fun next-lo () Int (lo-after lo hi meets check check))
(define-fun next-hi () Int (hi-after lo hi meets check check))
(define-fun comes-from ((from Int)) Bool
  (and (<= lo from hi) (or waits (distinct from check)) (moves from to)))
(define-fun next-has ((hole Int)) Bool (<= next-lo hole next-hi))
""",
    """(and (= (next-has to) (or (comes-from (- to 1)) (comes-from (+ to 1))))
  (= (rounds-taken lo hi meets check check) 1) (<= 1 next-lo) (<= next-hi N)
  (or (> next-lo next-hi) (next-has (- bunny 1)) (next-has (+ bunny 1))))""",
)
_INDUCTIVE = Obligation(
    "inductive",
    "the summary of a sweep one round longer is that of the sweep, and then of the round",
    _integers("N lo hi a b c")
    + "(declare-const meets Bool)\n"
    + SUMMARY
    + """\
(assert (and (<= 2 N) (<= 1 lo hi N) (<= 1 a N) (<= 1 c N)))
(assert (or (and (<= a b) (= c (+ b 1))) (and (>= a b) (= c (- b 1)))))
(define-fun mid-lo () Int (lo-after lo hi meets a b))
(define-fun mid-hi () Int (hi-after lo hi meets a b))
""",
    """(and (= (lo-after lo hi meets a c) (lo-after mid-lo mid-hi meets c c))
  (= (hi-after lo hi meets a c) (hi-after mid-lo mid-hi meets c c))
  (= (rounds-taken lo hi meets a c)
    (+ (rounds-taken lo hi meets a b) (rounds-taken mid-lo mid-hi meets c c))))""",
)
GENERAL_LEMMAS = (_PARITY, _NO_CROSSING, _ONE_ROUND, _INDUCTIVE)
