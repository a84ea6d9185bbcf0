"""Follow a strategy on every line at once. Nothing here is trusted: z3 checks what it finds.

With one check a round, the reachable holes of one parity are all those between two bounds.
A state is these bounds, `lo` and `hi`, and the rounds that the last leg took, as formulas in N.
Holes count from 1 here. Formulas are numbers, so a yes or a no is written as ONE or ZERO.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from strategies.lines import MAX_LEGS, unrolled
from strategies.sweeps import Leg, Linear, LineStrategy, Sweep
from verifier.smt.piecewise import Number, Piece, Piecewise, Probe, combine
from verifier.smt.sizes import Span
from verifier.verdict import LimitReached

# The most pieces in all the states of one trace together.
MAX_PIECES = 10_000
ZERO = Linear(0, 0)
ONE = Linear(0, 1)
# N itself.
HOLES = Linear(1, 0)


@dataclass
class Trace:
    """The bunnies that start in a hole of parity `start`, for the N of `span`.

    `states[i]` holds lo and hi after i legs, and the rounds that the last of those legs took. Once
    all are caught, lo is 1, hi is 0 and legs take no rounds. `parities[i]` is the parity of the
    holes that these bunnies are in after i legs.
    """

    span: Span
    start: int
    states: list[Piecewise]
    parities: list[int]
    # A wait is None.
    legs: list[Sweep | None] = field(default_factory=list)
    # Set if an escape repeats: the index of the state, two turns of the cycle before the last
    # state, whose holes are all in the last state too.
    recurs_from: int | None = None

    def parity_of(self, hole: Linear) -> int:
        return hole.at(self.span.first) % 2

    @property
    def all_caught(self) -> bool:
        return all(
            hi.at(holes) == 0 for span, (_, hi, _) in self.states[-1] for holes in span.ends()
        )

    def catches(self) -> Iterator[tuple[int, Span]]:
        """The index of each leg that catches the last of these bunnies, and for which N."""
        for at, states in enumerate(pairwise(self.states)):
            changes = combine(_newly_caught, *states)
            yield from ((at, span) for span, (change,) in changes if change == ONE)


def follow(strategy: LineStrategy, span: Span, start: int) -> Trace:
    """Play the legs until all these bunnies are caught, the strategy ends, or an escape repeats."""
    every_hole = Piece(span, (ONE, HOLES, ZERO))
    trace = Trace(span, start, states=[(every_hole,)], parities=[start])
    pieces = 0
    for played, leg in enumerate(unrolled(strategy), 1):
        if played > MAX_LEGS:
            raise LimitReached(
                f"the cycle decides nothing within {MAX_LEGS:,} sweeps, single holes and waits,"
                " which is the unrolling limit"
            )
        _play(trace, _from_one(leg, strategy.base))
        pieces += len(trace.states[-1])
        if pieces > MAX_PIECES:
            raise LimitReached(
                f"the ranges turn round at so many N that following them takes more than"
                f" {MAX_PIECES:,} cases, which is the limit"
            )
        if trace.all_caught:
            break
        # Two turns of the cycle take an even number of rounds, so the parity is back too.
        earlier = played - 2 * len(strategy.cycle)
        has_turned_twice = bool(strategy.cycle) and earlier >= len(strategy.prefix)
        if has_turned_twice and _lies_within(trace, earlier):
            trace.recurs_from = earlier
            break
    return trace


def _from_one(leg: Leg, base: int) -> Sweep | None:
    """The leg with its holes numbered from 1, or None for a wait."""
    if not isinstance(leg, Sweep):
        return None
    first, last = (Linear(end.slope, end.offset + 1 - base) for end in (leg.first, leg.last))
    return Sweep(first, last)


def _play(trace: Trace, leg: Sweep | None) -> None:
    # A wait acts as a sweep of one round that meets no bunny.
    sweep = leg or Sweep(ONE, ONE)
    parity = trace.parities[-1]
    first, last = trace.parity_of(sweep.first), trace.parity_of(sweep.last)
    meets = leg is not None and first == parity
    trace.legs.append(leg)
    trace.states.append(combine(partial(_summary, sweep, meets), trace.states[-1]))
    # Each round changes the parity, and the number of rounds has the parity of first + last + 1.
    trace.parities.append((parity + first + last + 1) % 2)


def _summary(
    sweep: Sweep, meets: bool, probe: Probe, lo: Number, hi: Number, _: Number
) -> tuple[Number, Number, Number]:
    """The state after a sweep. It `meets` the bunnies if they are of the hunter's parity.

    This is `lemmas.SUMMARY` in Python. The comment there explains the formula.
    """
    if lo > hi:
        return lo, hi, probe(ZERO)
    first, last = probe(sweep.first), probe(sweep.last)
    holes, one = probe(HOLES), probe(ONE)
    none_below = meets and (first <= lo + 1 or last <= 2)
    none_above = meets and (first >= hi - 1 or last >= holes - 1)
    if none_below and none_above:
        if hi - 1 <= first <= lo + 1:
            # The first check is on the only bunny.
            rounds_taken = one
        elif first <= last:
            # Going up, the check of hole N - 1 catches the last bunny.
            rounds_taken = holes - first
        else:
            # Going down, the check of hole 2 does.
            rounds_taken = first - 1
        return one, probe(ZERO), rounds_taken
    length = max(last - first, first - last) + 1
    new_lo = max(last + 1 if none_below else one, lo - length)
    new_hi = min(last - 1 if none_above else holes, hi + length)
    return new_lo, new_hi, length


def _flag(probe: Probe, value: bool) -> Number:
    return probe(ONE if value else ZERO)


def _newly_caught(probe: Probe, *states: Number) -> list[Number]:
    lo, hi, _, next_lo, next_hi, _ = states
    return [_flag(probe, lo <= hi and next_lo > next_hi)]


def _lies_within(trace: Trace, earlier: int) -> bool:
    """Whether, for every N, the last state is empty or has every hole of the earlier state."""

    def grows(probe: Probe, *states: Number) -> list[Number]:
        lo, hi, _, later_lo, later_hi, _ = states
        return [_flag(probe, later_lo > later_hi or (later_lo <= lo and hi <= later_hi))]

    answers = combine(grows, trace.states[earlier], trace.states[-1])
    return all(formulas == (ONE,) for _, formulas in answers)


def outcome(even: Trace, odd: Trace) -> Piecewise:
    """Two formulas for each N: whether the strategy wins, and the round of the last capture.

    Where a bunny escapes, both are ZERO.
    """

    def ending(probe: Probe, *states: Number) -> list[Number]:
        lo, hi, _, other_lo, other_hi, _, rounds, other_rounds = states
        holds = lo > hi and other_lo > other_hi
        return [_flag(probe, holds), max(rounds, other_rounds) if holds else probe(ZERO)]

    return combine(ending, even.states[-1], odd.states[-1], _total(even.states), _total(odd.states))


def _total(states: Sequence[Piecewise]) -> Piecewise:
    """The rounds of all the legs together.

    They are added up by halves, since a running sum would have more pieces with every leg.
    """
    if len(states) == 1:
        return combine(lambda probe, lo, hi, rounds: [rounds], states[0])
    middle = len(states) // 2
    return combine(lambda probe, a, b: [a + b], _total(states[:middle]), _total(states[middle:]))
