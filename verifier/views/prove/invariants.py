"""An invariant in the user's terms: holes as formulas in N and in the counter of the leg."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from strategies.formulas import Formula, N
from strategies.legs import COUNTER, Holes
from verifier.smt.invariants.finding import Case, Stretch
from verifier.smt.invariants.numbers import ONE, ZERO, Affine
from verifier.smt.invariants.zones import Zones
from verifier.smt.sizes import Sizes


def case_in_words(case: Case) -> Iterator[str]:
    """The long stretches of a case, and the ends of its legs. The few other rounds are left out."""
    yield f"for {Sizes((case.span,)).in_words(Sizes())}:"
    legs = zip(case.legs, case.strategy.played(), strict=False)
    for number, (stretches, leg) in enumerate(legs, 1):
        for stretch in stretches:
            if stretch.repetitions != ONE:
                first = _formula(stretch.counter.at_repetition(ZERO), case)
                last = _formula(stretch.counter.at_repetition(stretch.repetitions - 1), case)
                values = Holes(first, last, abs(stretch.counter.per_j))
                place = f"in leg {number}, before the turn of each i in {values}"
                is_plain_range = str(leg) == str(leg.values)
                if is_plain_range:
                    place = f"in leg {number}, before each hole i in {values} is checked"
                yield f"{place}, {_whereabouts(stretch.states[0].reachable, case, stretch)}"
        yield f"after leg {number}, {_whereabouts(stretches[-1].final_state.reachable, case)}"


def _whereabouts(zones: Zones, case: Case, stretch: Stretch | None = None) -> str:
    if not zones:
        return "no bunny is left"
    ranges = (
        Holes(_formula(zone.low, case, stretch), _formula(zone.high, case, stretch), zone.stride)
        for zone in zones
    )
    return f"the bunny is in {' or '.join(map(str, ranges))}"


def _formula(number: Affine, case: Case, stretch: Stretch | None = None) -> Formula:
    """The number with n replaced by N, and j by the counter i. Its divisions are all exact."""
    constant = Fraction(number.constant)
    per_n = Fraction(number.per_n)
    per_i = Fraction(0)
    if stretch is not None:
        # The counter i is linear in n and j. Solve that for j, and substitute.
        per_i = Fraction(number.per_j, stretch.counter.per_j)
        constant -= per_i * stretch.counter.constant
        per_n -= per_i * stretch.counter.per_n
    # n is (N - first) / step.
    per_hole = per_n / case.span.step
    constant -= per_hole * case.span.first

    # The terms whose factors are fractions go over one divisor, as in i + (N+1)/2.
    whole, divided = Formula(), Formula()
    divisor = lcm(per_hole.denominator, per_i.denominator, constant.denominator)
    for term, factor in ((N, per_hole), (COUNTER, per_i), (Formula(1), constant)):
        if factor.denominator == 1:
            whole += term * int(factor)
        else:
            divided += term * int(factor * divisor)
    return whole + divided // divisor
