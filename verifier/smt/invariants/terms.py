"""Formulas, ranges and the rules of an arena, in SMT-LIB.

This module is trusted. It writes the bunny's moves from the distances between holes, and does not
use `hops`, so that a mistake in the search's idea of the moves cannot be repeated here.
"""

from collections.abc import Iterable, Mapping

from strategies.formulas import Formula
from strategies.legs import Checks, Holes
from verifier.smt.invariants.arena import Arena
from verifier.smt.solver import any_of, integer, truth


def total(constant: int, terms: Iterable[tuple[str, int]]) -> str:
    """The constant, plus each term times its factor."""
    parts = []
    for term, factor in terms:
        if factor == 1:
            parts.append(term)
        elif factor != 0:
            parts.append(f"(* {integer(factor)} {term})")
    if constant != 0 or not parts:
        parts.append(integer(constant))
    return parts[0] if len(parts) == 1 else f"(+ {' '.join(parts)})"


def formula_term(formula: Formula, counters: Mapping[str, str]) -> str:
    """`counters` gives the SMT-LIB term for each counter that the formula may use."""
    terms = []
    for term, factor in formula.terms:
        if isinstance(term, str):
            terms.append(("N" if term == "N" else counters[term], factor))
        else:
            terms.append((f"(div {formula_term(term.numerator, counters)} {term.divisor})", factor))
    return total(formula.constant, terms)


def among(value: str, holes: Holes, counters: Mapping[str, str]) -> str:
    """The condition that `value` is one of these holes."""
    first, last = formula_term(holes.first, counters), formula_term(holes.last, counters)
    if first == last:
        return f"(= {value} {first})"
    between = f"(or (<= {first} {value} {last}) (<= {last} {value} {first}))"
    if holes.stride == 1:
        return between
    return f"(and {between} (= (mod (- {value} {first}) {holes.stride}) 0))"


def among_any(value: str, checks: Checks, counters: Mapping[str, str]) -> str:
    return any_of([among(value, holes, counters) for holes in checks])


def is_hole_definition(base: int) -> str:
    return f"(define-fun is-hole ((a Int)) Bool (and (<= {base} a) (< a (+ N {base}))))\n"


def rule_definitions(arena: Arena) -> str:
    """Defines `is-hole` and `moves`, once N is defined."""
    jumps = [f"(= (distance a b) {distance})" for distance in arena.distances]
    stays = [
        truth(arena.may_stay),
        among_any("a", arena.stay_at, {}),
        # A bunny with nowhere to go stays. There is a hole at every distance up to the farthest, so
        # that happens exactly when even the shortest jump is longer than the farthest distance.
        f"(< (farthest a) {min(arena.distances)})",
    ]
    return (
        is_hole_definition(arena.base)
        + "(define-fun larger ((a Int) (b Int)) Int (ite (< a b) b a))\n"
        + "(define-fun apart ((a Int) (b Int)) Int (ite (< a b) (- b a) (- a b)))\n"
        + _geometry(arena)
        + "(define-fun moves ((a Int) (b Int)) Bool (and (is-hole a) (is-hole b)\n"
        + f"  (or {any_of(jumps)} (and (= a b) {any_of(stays)}))))\n"
    )


def _geometry(arena: Arena) -> str:
    """Defines the `distance` between two holes, and the `farthest` distance from a hole."""
    kind, rows, base = arena.boards.kind, arena.boards.rows, arena.base
    helpers = ""
    if kind == "path":
        distance = "(apart a b)"
        farthest = f"(larger (- a {base}) (- (+ N {base}) 1 a))"
    elif kind == "cycle":
        distance = "(ite (<= (* 2 (apart a b)) N) (apart a b) (- N (apart a b)))"
        farthest = "(div N 2)"
    else:
        # Row and column count from 0, and C is the number of columns. A hole is in the last row
        # that starts at or before it.
        row, column = "0", f"(- a {base})"
        for number in range(1, rows):
            start = f"(+ {base} (* {number} C))"
            row = f"(ite (<= {start} a) {number} {row})"
            column = f"(ite (<= {start} a) (- a {start}) {column})"
        helpers = (
            f"(define-fun C () Int (div N {rows}))\n"
            f"(define-fun row ((a Int)) Int {row})\n"
            f"(define-fun column ((a Int)) Int {column})\n"
        )
        distance = "(+ (apart (row a) (row b)) (apart (column a) (column b)))"
        farthest = (
            f"(+ (larger (row a) (- {rows - 1} (row a))) (larger (column a) (- C 1 (column a))))"
        )
    return (
        f"{helpers}(define-fun distance ((a Int) (b Int)) Int {distance})\n"
        f"(define-fun farthest ((a Int)) Int {farthest})\n"
    )
