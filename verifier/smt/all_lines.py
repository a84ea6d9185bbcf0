"""For which N a strategy of sweeps and waits catches a moving bunny, and in how many rounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from strategies.sweeps import Linear, LineStrategy, Sweep
from verifier.smt import obligations
from verifier.smt.following import ONE, ZERO, Trace, follow, outcome
from verifier.smt.lemmas import GENERAL_LEMMAS, Obligation, discharge
from verifier.smt.sizes import Piece, Sizes, Span

Key = TypeVar("Key")


@dataclass(frozen=True)
class Decision:
    """What z3 has confirmed."""

    holds: Sizes
    fails: Sizes
    # Each formula for the round of the last capture, with the N for which it is exact.
    worst: dict[Linear, Sizes]
    # True for every N, if it fails for none.
    bound: Linear | None
    # For the index of a leg and the parity of a start, the N for which that leg catches the last
    # such bunny. The parity is in the strategy's own numbering.
    catches: dict[tuple[int, int], Sizes]
    # How many legs had to be followed.
    legs: int
    obligations: tuple[Obligation, ...]

    def rounds_on(self, holes: int) -> int | None:
        """The worst case on this line, or None if a bunny escapes."""
        return next((rounds.at(holes) for rounds, on in self.worst.items() if holes in on), None)


def decide(strategy: LineStrategy, among: Sizes, progress: Callable[[str], None]) -> Decision:
    """Decide the strategy for these N, which have one endless span for each of their parities."""
    spans = [Span(3) if span.first == 1 else span for span in among.spans]
    cases = [[follow(strategy, span, start) for start in (0, 1)] for span in spans]
    outcomes = [outcome(*traces) for traces in cases]
    pieces = [piece for found in outcomes for piece in found]
    if 1 in among:
        pieces.append(_on_one_hole(strategy))
    pieces.sort(key=lambda piece: piece.span.first)
    captures = [(rounds, span) for span, (holds, rounds) in pieces if holds == ONE]
    fails = Sizes.of(span for span, (holds, _) in pieces if holds != ONE)
    bound = None if fails else _least_bound(captures)

    asked = list(GENERAL_LEMMAS)
    for span, traces, found in zip(spans, cases, outcomes, strict=True):
        for trace in traces:
            asked += obligations.legs_obligations(trace)
            asked += obligations.ending_obligations(trace, strategy)
        asked.append(obligations.outcome_obligation(traces, found))
        if bound is not None:
            asked.append(obligations.bound_obligation(span, found, bound))
    for number, obligation in enumerate(asked, 1):
        progress(f"z3 is on obligation {number:,} of {len(asked):,}")
        discharge(obligation)

    traces = [trace for traces in cases for trace in traces]
    return Decision(
        Sizes.of(span for _, span in captures),
        fails,
        _grouped(_tidied(captures)),
        bound,
        _grouped(sorted(_catches(traces, strategy.base), key=lambda catch: catch[0])),
        max(len(trace.legs) for trace in traces),
        tuple(asked),
    )


def _on_one_hole(strategy: LineStrategy) -> Piece:
    """A lone hole keeps its bunny, so no lemma applies; but the first check finds it."""
    legs = enumerate(strategy.prefix + strategy.cycle, 1)
    caught_in = next((number for number, leg in legs if isinstance(leg, Sweep)), 0)
    return Piece(Span(1, 1), (ONE if caught_in else ZERO, Linear(0, caught_in)))


def _least_bound(captures: Sequence[tuple[Linear, Span]]) -> Linear:
    """Of the bounds that grow as slowly as any can, the lowest."""
    slope = max(rounds.slope for rounds, span in captures if span.last is None)
    excesses = (rounds.at(n) - slope * n for rounds, span in captures for n in span.ends())
    return Linear(slope, max(excesses))


def _tidied(captures: Sequence[tuple[Linear, Span]]) -> Iterator[tuple[Linear, Span]]:
    """Any formula fits a single N: it gets one that other N have, or else a plain number."""
    shared = dict.fromkeys(rounds for rounds, span in captures if span.first != span.last)
    for rounds, span in captures:
        if span.first == span.last:
            value = rounds.at(span.first)
            rounds = next((f for f in shared if f.at(span.first) == value), Linear(0, value))
        yield rounds, span


def _catches(traces: Iterable[Trace], base: int) -> Iterator[tuple[tuple[int, int], Span]]:
    for trace in traces:
        start = (trace.start + base - 1) % 2
        yield from (((leg, start), span) for leg, span in trace.catches())


def _grouped(keyed: Iterable[tuple[Key, Span]]) -> dict[Key, Sizes]:
    spans: dict[Key, list[Span]] = {}
    for key, span in keyed:
        spans.setdefault(key, []).append(span)
    return {key: Sizes.of(found) for key, found in spans.items()}
