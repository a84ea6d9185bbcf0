"""What z3 must confirm of an invariant before anything is said about it.

This module is trusted, and docs/all-n.md lists its obligations by name. z3 must show each goal for
all values of the query's constants:

- n, which makes N any number of holes in the case;
- j, a repetition of a stretch;
- x and y, which stand for holes: the bunny is in x before a round, and in y after it.

The checks and the number of turns come from the strategy's own formulas, not from the search.
A fact that involves no constant is worked out in Python, and joins the goal as `true` or `false`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from strategies.legs import LoopLeg
from strategies.linear import Linear
from verifier.smt.invariants.arena import Arena
from verifier.smt.invariants.confirming import Obligation
from verifier.smt.invariants.finding import Case, Stretch
from verifier.smt.invariants.hops import hops_on
from verifier.smt.invariants.numbers import ONE, ZERO, Affine, J, Region
from verifier.smt.invariants.terms import among_any, formula_term, rule_definitions, total
from verifier.smt.invariants.zones import State, Zone, Zones
from verifier.smt.sizes import Span
from verifier.smt.solver import all_of, any_of, truth

# Small queries keep the time in step with the size of the invariant.
_ROUNDS_A_QUERY = 8


@dataclass(frozen=True)
class _Placed:
    """A stretch with its place in the strategy."""

    stretch: Stretch
    leg: LoopLeg
    # The turns of the leg that came before the stretch.
    turns_before: Affine

    @property
    def turns(self) -> int:
        """The turns that one repetition begins. Only a capture may cut the last one short."""
        return ceil(self.stretch.rounds / len(self.leg.body))

    @property
    def turns_after(self) -> Affine:
        return self.turns_before + self.stretch.repetitions * self.turns

    def for_each_repetition(self, claim: str) -> str:
        return f"(=> (and (<= 0 j) (< j {_term(self.stretch.repetitions)})) {claim})"

    def checks(self, round_index: int, hole: str) -> str:
        """The condition that this round of repetition j checks the hole."""
        turn, in_body = divmod(round_index, len(self.leg.body))
        values = self.leg.values
        first, last = formula_term(values.first, {}), formula_term(values.last, {})
        turns_played = self.turns_before + J * self.turns + turn
        # The leg's counter has moved this far from its first value, up or down.
        moved = _term(turns_played * values.stride)
        counter = f"(ite (<= {first} {last}) (+ {first} {moved}) (- {first} {moved}))"
        return among_any(hole, self.leg.body[in_body], {"i": counter})


def case_obligations(
    arena: Arena, case: Case, moduli: Iterable[int], rounds: Linear | None
) -> Iterator[Obligation]:
    """All that must hold of one case.

    `moduli` are those of the strategy's conditions on N. `rounds` is the worst case if the strategy
    wins in this case, and None if it loses.
    """
    legs = [
        list(_placed(leg, stretches))
        for stretches, leg in zip(case.legs, case.strategy.played(), strict=False)
    ]
    setting = _setting(case.span) + rule_definitions(arena)
    where = f"for {_span_in_words(case.span)}"
    yield Obligation(
        "schedule",
        f"the invariant starts with every hole, and its stretches follow the legs, {where}",
        setting,
        _all_on_lines(
            [_starts_full(arena, case), *_same_choices(case, moduli), *_schedule(case, legs)]
        ),
    )
    shifts = dict.fromkeys(hop.shift for hop in hops_on(arena, case.size, Region()))
    # A step is one round of one stretch, for all its repetitions at once.
    steps = [(placed, at) for leg in legs for placed in leg for at in range(placed.stretch.rounds)]
    for begin in range(0, len(steps), _ROUNDS_A_QUERY):
        batch = steps[begin : begin + _ROUNDS_A_QUERY]
        part = f"in steps {begin + 1} to {begin + len(batch)} of the invariant, {where}"
        yield Obligation(
            "step",
            f"a bunny that is not caught stays within the invariant, {part}",
            setting,
            _all_on_lines([_step(arena, placed, at) for placed, at in batch]),
        )
        yield Obligation(
            "exact",
            f"a bunny that is not caught can reach every hole of the invariant, {part}",
            setting,
            _all_on_lines([_exact(arena, placed, at, shifts) for placed, at in batch]),
        )
    if rounds is not None:
        statement = f"the last bunny is caught in round {rounds}, {where}"
        yield Obligation("capture", statement, setting, _caught(case, rounds))
    else:
        yield Obligation("escape", f"a bunny is never caught, {where}", setting, _escapes(case))


def _placed(leg: LoopLeg, stretches: Sequence[Stretch]) -> Iterator[_Placed]:
    turns_before = ZERO
    for stretch in stretches:
        placed = _Placed(stretch, leg, turns_before)
        yield placed
        turns_before = placed.turns_after


def _starts_full(arena: Arena, case: Case) -> str:
    """The first state has every hole and no poison, and each state remembers enough rounds."""
    first = case.stretches[0].states[0].at_repetition(ZERO)
    remembered = max(0, arena.poison - 1)
    states = (state for stretch in case.stretches for state in stretch.states)
    return all_of(
        [
            f"(= {_within('x', first.reachable)} (is-hole x))",
            *(f"(not {_within('x', zones)})" for zones in first.poisoned),
            truth(all(len(state.poisoned) == remembered for state in states)),
        ]
    )


def _same_choices(case: Case, moduli: Iterable[int]) -> list[str]:
    """The legs were listed for the case's first N, so every N must decide the conditions alike."""
    return [f"(= (mod N {modulus}) {case.span.first % modulus})" for modulus in sorted(moduli)]


def _schedule(case: Case, legs: Sequence[Sequence[_Placed]]) -> Iterator[str]:
    """Each leg's stretches are all its turns, and each stretch ends as the next one begins."""
    stretches = [placed for leg in legs for placed in leg]
    # Once the last bunny is caught, the remaining turns and rounds of its leg are not played.
    cut_short = stretches[-1] if case.ending == "caught" else None
    for leg in legs:
        values = leg[-1].leg.values
        length = f"(apart {formula_term(values.first, {})} {formula_term(values.last, {})})"
        turns_of_leg = f"(+ (div {length} {values.stride}) 1)"
        relation = "<=" if leg[-1] is cut_short else "="
        yield f"({relation} {_term(leg[-1].turns_after)} {turns_of_leg})"
    for placed, following in zip(stretches, [*stretches[1:], None], strict=True):
        stretch = placed.stretch
        whole_turns = stretch.rounds % len(placed.leg.body) == 0
        yield truth(whole_turns or (placed is cut_short and stretch.repetitions == ONE))
        yield f"(<= 1 {_term(stretch.repetitions)})"
        if stretch.repetitions != ONE:
            next_repetition = stretch.states[0].at_repetition(J + 1)
            yield placed.for_each_repetition(_same_state(stretch.states[-1], next_repetition))
        if following is not None:
            next_state = following.stretch.states[0].at_repetition(ZERO)
            yield _same_state(stretch.final_state, next_state)


def _same_state(one: State, other: State) -> str:
    pairs = zip(one.sets, other.sets, strict=True)
    return all_of([f"(= {_within('x', a)} {_within('x', b)})" for a, b in pairs])


def _survives(arena: Arena, placed: _Placed, at: int, source: str) -> str:
    """A bunny may be in `source`, is not found there, moves to y, and meets no poison."""
    before = placed.stretch.states[at]
    deadly = [_within("y", zones) for zones in before.poisoned]
    if arena.poison:
        deadly.append(placed.checks(at, "y"))
    return (
        f"(and {_within(source, before.reachable)} (not {placed.checks(at, source)})"
        f" (moves {source} y) (not {any_of(deadly)}))"
    )


def _step(arena: Arena, placed: _Placed, at: int) -> str:
    """In round `at` of the stretch, each bunny that survives lands within the next state."""
    before, after = placed.stretch.states[at : at + 2]
    stays_within = f"(=> {_survives(arena, placed, at, 'x')} {_within('y', after.reachable)})"
    # The poison grows one round older: this round's checks come first, and the oldest drop out.
    expected_poison = [placed.checks(at, "x"), *(_within("x", zones) for zones in before.poisoned)]
    poison_ages = [
        f"(= {_within('x', zones)} {expected})"
        for zones, expected in zip(after.poisoned, expected_poison, strict=False)
    ]
    return placed.for_each_repetition(all_of([stays_within, *poison_ages]))


def _exact(arena: Arena, placed: _Placed, at: int, shifts: Iterable[Affine]) -> str:
    """Each hole y of the state after round `at` is reached by a bunny that survives the round.

    The shifts only suggest where that bunny came from, which spares z3 a quantifier. They need not
    be trusted: `_survives` still asks for a legal move.
    """
    after = placed.stretch.states[at + 1]
    sources = [_survives(arena, placed, at, f"(- y {_term(shift)})") for shift in shifts]
    return placed.for_each_repetition(f"(=> {_within('y', after.reachable)} {any_of(sources)})")


def _caught(case: Case, rounds: Linear) -> str:
    """No bunny is left after the last round, one was before it, and that round is `rounds`."""
    last = case.stretches[-1]
    before_last_round = last.states[-2].at_repetition(last.repetitions - 1)
    return _all_on_lines(
        [
            truth(case.ending == "caught"),
            f"(not {_within('x', last.final_state.reachable)})",
            _has_a_hole(before_last_round.reachable),
            f"(= {_term(case.rounds)} {linear_term(rounds)})",
        ]
    )


def _escapes(case: Case) -> str:
    """A bunny is left in the final state, and no later round can catch them all."""
    strategy = case.strategy
    final = case.stretches[-1].final_state
    played = len(case.legs)
    goals = [_has_a_hole(final.reachable), truth(case.ending != "caught")]
    if case.recurs_from is None:
        is_finite = not strategy.cycle and strategy.obstacle is None
        return _all_on_lines([*goals, truth(is_finite and played == len(strategy.prefix))])
    # The same turns of the cycle follow the earlier state and the final one. If the final state has
    # every bunny of the earlier, then so has the state after those turns, and so on for ever.
    earlier = case.legs[case.recurs_from][0].states[0].at_repetition(ZERO)
    same_poison = _same_state(earlier._replace(reachable=()), final._replace(reachable=()))
    return _all_on_lines(
        [
            *goals,
            truth(strategy.starts_cycle(case.recurs_from) and strategy.starts_cycle(played)),
            f"(=> {_within('x', earlier.reachable)} {_within('x', final.reachable)})",
            same_poison,
        ]
    )


def cover_obligation(claimed: Iterable[Span], cases: Iterable[Span]) -> Obligation:
    return Obligation(
        "cover",
        "each N of the claim is in one of the cases",
        f"(declare-const N Int)\n(assert {any_of([_in_span(span) for span in claimed])})\n",
        any_of([_in_span(span) for span in cases]),
    )


def bound_obligation(captures: Iterable[tuple[Linear, Span]], bound: Linear) -> Obligation:
    goals = [
        f"(=> {_in_span(span)} (<= {linear_term(rounds)} {linear_term(bound)}))"
        for rounds, span in captures
    ]
    statement = f"no case takes more than {bound} rounds"
    return Obligation("bound", statement, "(declare-const N Int)\n", _all_on_lines(goals))


def linear_term(formula: Linear) -> str:
    numerator = total(formula.offset, [("N", formula.slope)])
    return numerator if formula.divisor == 1 else f"(div {numerator} {formula.divisor})"


def _in_span(span: Span) -> str:
    if span.first == span.last:
        return f"(= N {span.first})"
    last = "" if span.last is None else f" {span.last}"
    return f"(and (<= {span.first} N{last}) (= (mod N {span.step}) {span.first % span.step}))"


def _setting(span: Span) -> str:
    """Declares the constants, and defines N so that it is any number of the span."""
    per_n = 0 if span.first == span.last else span.step
    size = total(span.first, [("n", per_n)])
    last = "" if span.last is None else f" {(span.last - span.first) // span.step}"
    constants = " ".join(f"(declare-const {name} Int)" for name in ("n", "j", "x", "y"))
    return f"{constants}\n(assert (<= 0 n{last}))\n(define-fun N () Int {size})\n"


def _span_in_words(span: Span) -> str:
    if span.first == span.last:
        return f"N = {span.first}"
    end = "" if span.last is None else f" up to {span.last}"
    return f"N = {span.first} + {span.step}n{end}"


def _within(hole: str, zones: Zones) -> str:
    return any_of([_in_zone(hole, zone) for zone in zones])


def _in_zone(hole: str, zone: Zone) -> str:
    between = f"(<= {_term(zone.low)} {hole} {_term(zone.high)})"
    if zone.stride == 1:
        return between
    return f"(and {between} (= (mod {hole} {zone.stride}) {zone.low % zone.stride}))"


def _has_a_hole(zones: Zones) -> str:
    """The set is not empty, as the low end of its first zone shows."""
    if not zones:
        return truth(False)
    return _within(_term(zones[0].low), zones)


def _term(number: Affine) -> str:
    return total(number.constant, [("n", number.per_n), ("j", number.per_j)])


def _all_on_lines(goals: Sequence[str]) -> str:
    """The conjunction, with a line for each goal, so that an exported file can be read."""
    return goals[0] if len(goals) == 1 else "(and " + "\n  ".join(goals) + ")"
