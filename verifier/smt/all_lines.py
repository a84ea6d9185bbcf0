"""For which N a strategy of sweeps and waits catches a moving bunny, and in how many rounds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from strategies.sweeps import Linear, LineStrategy, Sweep
from verifier.smt import obligations
from verifier.smt.bounds import Capture, least_bound, usual_bound
from verifier.smt.following import ONE, ZERO, Trace, follow, outcome
from verifier.smt.lemmas import GENERAL_LEMMAS, Obligation, discharge
from verifier.smt.piecewise import Piece
from verifier.smt.sizes import Sizes, Span, grouped


@dataclass(frozen=True)
class Decision:
    """What z3 has confirmed."""

    fails: Sizes
    captures: list[Capture]
    # A bound on rounds for every N. It is set only if the strategy fails for none.
    bound: Linear | None
    # For the index of a leg and the parity of a start, the N for which that leg catches the last
    # such bunny. The parity is in the strategy's own numbering.
    catches: dict[tuple[int, int], Sizes]
    # How many legs had to be followed.
    legs: int
    obligations: tuple[Obligation, ...]


def decide(strategy: LineStrategy, among: Sizes, progress: Callable[[str], None]) -> Decision:
    """Decide the strategy for these N, which have one endless span for each of their parities."""
    # The lemmas need two holes or more, so N = 1 is decided apart.
    spans = [Span(3) if span.first == 1 else span for span in among.spans]
    # For each parity of N: the bunnies that start in an even hole, and those that start in an odd.
    traces_by_span = [[follow(strategy, span, start) for start in (0, 1)] for span in spans]
    outcomes = [outcome(*traces) for traces in traces_by_span]
    pieces = [piece for found in outcomes for piece in found]
    if 1 in among:
        pieces.append(_on_one_hole(strategy))
    pieces.sort(key=lambda piece: piece.span.first)
    captures = [(rounds, span) for span, (holds, rounds) in pieces if holds == ONE]
    fails = Sizes.of(span for span, (holds, _) in pieces if holds != ONE)
    bound = None if fails else least_bound(captures)

    asked = list(GENERAL_LEMMAS)
    for span, traces, found in zip(spans, traces_by_span, outcomes, strict=True):
        for trace in traces:
            asked += obligations.legs_obligations(trace)
            asked += obligations.ending_obligations(trace, strategy)
        asked.append(obligations.outcome_obligation(traces, found))
        if bound is not None:
            asked.append(obligations.bound_obligation(span, found, bound))
            usual, exceptions = usual_bound(captures)
            if exceptions:
                asked.append(obligations.bound_obligation(span, found, usual, exceptions))
    for number, obligation in enumerate(asked, 1):
        progress(f"z3 is on obligation {number:,} of {len(asked):,}")
        discharge(obligation)

    traces = [trace for traces in traces_by_span for trace in traces]
    return Decision(
        fails,
        captures,
        bound,
        grouped(sorted(_catches(traces, strategy.base), key=lambda catch: catch[0])),
        max(len(trace.legs) for trace in traces),
        tuple(asked),
    )


def _on_one_hole(strategy: LineStrategy) -> Piece:
    """The outcome for N = 1. The bunny cannot move, so the first check finds it."""
    # Each leg before the first sweep is a wait of one round.
    for round_number, leg in enumerate(strategy.prefix + strategy.cycle, 1):
        if isinstance(leg, Sweep):
            return Piece(Span(1, 1), (ONE, Linear(0, round_number)))
    return Piece(Span(1, 1), (ZERO, ZERO))


def _catches(traces: Iterable[Trace], base: int) -> Iterator[tuple[tuple[int, int], Span]]:
    for trace in traces:
        # A trace numbers the holes from 1, and the strategy from `base`.
        start = (trace.start + base - 1) % 2
        for leg, span in trace.catches():
            yield (leg, start), span
