"""What z3 must confirm of one strategy's traces before anything is said about it.

This module is trusted, and docs/all-n.md lists its obligations by name. In a query, the state after
3 legs is `lo3`, `hi3` and `rounds3`, and `odd3` says whether the bunnies are then in odd holes.
"""

from collections.abc import Iterable, Iterator, Sequence

from strategies.sweeps import Linear, LineStrategy, Sweep
from verifier.smt.following import ONE, Trace
from verifier.smt.lemmas import SUMMARY, Obligation
from verifier.smt.piecewise import Piece, Piecewise
from verifier.smt.sizes import PARITIES, Span
from verifier.smt.solver import integer, truth

# Each query stays small, so that the time grows only in step with the strategy.
_LEGS_A_QUERY = 20
# The places of the formulas in a state, and in an outcome.
_LO, _HI, _ROUNDS = range(3)
_HOLDS, _WORST = range(2)


def legs_obligations(trace: Trace) -> Iterator[Obligation]:
    """Each state of the trace is the summary of its leg, applied to the state before."""
    for begin in range(0, len(trace.legs), _LEGS_A_QUERY):
        end = min(begin + _LEGS_A_QUERY, len(trace.legs))
        states = "".join(_state(trace, at) for at in range(begin, end + 1))
        goals = [_follows(trace, at) for at in range(begin, end)]
        if begin == 0:
            start = truth(trace.start == 1)
            goals.insert(0, f"(= lo0 1) (= hi0 N) (= odd0 {start})")
        yield Obligation(
            "legs",
            f"the summaries of legs {begin + 1} to {end} give these states,"
            f" {_trace_in_words(trace)}",
            _setting(trace.span) + SUMMARY + states,
            "(and " + "\n  ".join(goals) + ")",
        )


def _follows(trace: Trace, at: int) -> str:
    """The goals which say that state `at + 1` is the summary of the leg, applied to state `at`."""
    leg = trace.legs[at]
    # A wait acts as a sweep of one round that meets no bunny.
    sweep = leg or Sweep(ONE, ONE)
    odd_first = truth(trace.parity_of(sweep.first) == 1)
    odd_last = truth(trace.parity_of(sweep.last) == 1)
    meets = "false" if leg is None else f"(= odd{at} {odd_first})"
    applied = f"lo{at} hi{at} {meets} {_term(sweep.first)} {_term(sweep.last)}"
    return (
        f"{_has_parity(trace, sweep.first, odd_first)} {_has_parity(trace, sweep.last, odd_last)}"
        # A sweep takes an odd number of rounds exactly if its ends have the same parity.
        f" (= odd{at + 1} (xor odd{at} (= {odd_first} {odd_last})))\n"
        f"  (= lo{at + 1} (lo-after {applied}))\n"
        f"  (= hi{at + 1} (hi-after {applied}))\n"
        f"  (= rounds{at + 1} (rounds-taken {applied}))"
    )


def _has_parity(trace: Trace, end: Linear, odd: str) -> str:
    """The goal that the end has the parity which the search gave it. z3 is told its half."""
    half = f"(+ (* {end.slope} n) {integer(end.at(trace.span.parity) // 2)})"
    return f"(= {_term(end)} (+ (* 2 {half}) (ite {odd} 1 0)))"


def ending_obligations(trace: Trace, strategy: LineStrategy) -> Iterator[Obligation]:
    """The legs that the trace leaves unplayed, if any, change nothing."""
    last = len(trace.legs)
    earlier = trace.recurs_from
    if earlier is not None:
        yield Obligation(
            "recurrence",
            f"what is reachable after {earlier} legs is reachable again two turns of the cycle"
            f" later, unless all is caught, {_trace_in_words(trace)}",
            _setting(trace.span) + _state(trace, earlier) + _state(trace, last),
            f"(and (= odd{earlier} odd{last}) (or (> lo{last} hi{last})"
            f" (and (<= lo{last} lo{earlier}) (<= hi{earlier} hi{last}))))",
        )
    elif strategy.cycle or last < len(strategy.prefix):
        yield Obligation(
            "caught",
            f"no bunny is left after {last} legs, {_trace_in_words(trace)}",
            _setting(trace.span) + _state(trace, last),
            f"(> lo{last} hi{last})",
        )


def outcome_obligation(traces: Sequence[Trace], outcome: Piecewise) -> Obligation:
    span = traces[0].span
    return Obligation(
        "outcome",
        "all are caught exactly where `holds` is 1, the last of them in round `worst`,"
        f" for {_span_in_words(span)}",
        _setting(span) + "".join(map(_result, traces)) + _outcome(outcome),
        """(ite (and caught-even caught-odd)
  (and (= holds 1) (= worst (ite (> rounds-even rounds-odd) rounds-even rounds-odd)))
  (= holds 0))""",
    )


def _result(trace: Trace) -> str:
    """Defines whether these bunnies are all caught, and the rounds of all their legs."""
    start, last = PARITIES[trace.start], trace.states[-1]
    lo, hi = _piecewise_term(last, _LO), _piecewise_term(last, _HI)
    each_leg = "\n  ".join(_piecewise_term(state, _ROUNDS) for state in trace.states[1:])
    return (
        f"(define-fun caught-{start} () Bool (> {lo} {hi}))\n"
        f"(define-fun rounds-{start} () Int (+ 0\n  {each_leg}))\n"
    )


def bound_obligation(
    span: Span, outcome: Piecewise, bound: Linear, exceptions: Iterable[int] = ()
) -> Obligation:
    excepted = "".join(f"(assert (distinct N {holes}))\n" for holes in exceptions)
    but = f", but for N = {', '.join(map(str, exceptions))}" if excepted else ""
    return Obligation(
        "bound",
        f"every bunny is caught within {bound} rounds, for {_span_in_words(span)}{but}",
        _setting(span) + excepted + _outcome(outcome),
        f"(and (= holds 1) (<= worst {_term(bound)}))",
    )


def _outcome(outcome: Piecewise) -> str:
    return _define("holds", outcome, _HOLDS) + _define("worst", outcome, _WORST)


def _span_in_words(span: Span) -> str:
    return f"{PARITIES[span.parity]} N from {span.first}"


def _trace_in_words(trace: Trace) -> str:
    return f"for a start in an {PARITIES[trace.start]} hole and {_span_in_words(trace.span)}"


def _setting(span: Span) -> str:
    """Defines N so that it is any number of the span."""
    return (
        f"(declare-const n Int) (define-fun N () Int (+ (* 2 n) {span.parity}))\n"
        f"(assert (>= N {span.first}))\n"
    )


def _state(trace: Trace, at: int) -> str:
    numbers = (
        _define(f"{name}{at}", trace.states[at], index)
        for index, name in ((_LO, "lo"), (_HI, "hi"), (_ROUNDS, "rounds"))
    )
    return f"{''.join(numbers)}(define-fun odd{at} () Bool {truth(trace.parities[at] == 1)})\n"


def _define(name: str, pieces: Sequence[Piece], index: int) -> str:
    return f"(define-fun {name} () Int {_piecewise_term(pieces, index)})\n"


def _piecewise_term(pieces: Sequence[Piece], index: int) -> str:
    """One formula of the pieces, as a balanced tree of comparisons of N."""
    if len(pieces) == 1:
        return _term(pieces[0].formulas[index])
    middle = len(pieces) // 2
    below, above = _piecewise_term(pieces[:middle], index), _piecewise_term(pieces[middle:], index)
    if below == above:
        return below
    return f"(ite (< N {pieces[middle].span.first}) {below} {above})"


def _term(formula: Linear) -> str:
    if formula.slope == 0:
        return integer(formula.offset)
    scaled = "N" if formula.slope == 1 else f"(* {integer(formula.slope)} N)"
    return f"(+ {scaled} {integer(formula.offset)})" if formula.offset else scaled
