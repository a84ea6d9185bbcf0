"""From the exact worst case on each span of N to one bound on rounds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from strategies.linear import Linear
from verifier.smt.sizes import Span

# The round of the last capture, and the N for which that formula is exact.
Capture = tuple[Linear, Span]
_MOST_EXCEPTIONS = 3


def least_bound(captures: Sequence[Capture]) -> Linear:
    """Of the bounds that grow as slowly as any can, the lowest."""
    growth = max(
        Fraction(rounds.slope, rounds.divisor) for rounds, span in captures if span.last is None
    )
    slope, divisor = growth.numerator, growth.denominator
    # How far each worst case lies above slope * N, times the divisor. It is largest at an end.
    excesses = (
        rounds.at(holes) * divisor - slope * holes
        for rounds, span in captures
        for holes in span.ends()
    )
    return Linear(slope, max(excesses), divisor)


def usual_bound(captures: Sequence[Capture]) -> tuple[Linear, dict[int, int]]:
    """The bound for large N, and the rounds on the few small boards that take longer.

    If more than a few do, there are no exceptions and the bound is the one for every N.
    """
    usual = least_bound([(rounds, span) for rounds, span in captures if span.last is None])
    exceptions: dict[int, int] = {}
    for rounds, span in sorted(captures, key=lambda capture: capture[1].first):
        takes_longer = any(rounds.at(holes) > usual.at(holes) for holes in span.ends())
        if takes_longer:
            if span.first != span.last or len(exceptions) == _MOST_EXCEPTIONS:
                return least_bound(captures), {}
            exceptions[span.first] = rounds.at(span.first)
    return usual, exceptions


def tidied(captures: Sequence[Capture]) -> Iterator[Capture]:
    """The same captures, with as few different formulas as will do.

    For a single N only the formula's value matters. So a single N gets a formula that longer spans
    have, if one has the right value there, and otherwise a plain number.
    """
    longer = [(rounds, span) for rounds, span in captures if span.first != span.last]
    for rounds, span in captures:
        if span.first == span.last:
            yield _formula_with_value(rounds.at(span.first), span.first, longer), span
        else:
            yield rounds, span


def _formula_with_value(value: int, holes: int, captures: Sequence[Capture]) -> Linear:
    fitting = [(rounds, span) for rounds, span in captures if rounds.at(holes) == value]
    # A formula of the N with the same remainder is best, since it keeps the sets of N regular.
    for rounds, span in fitting:
        if (span.first - holes) % span.step == 0:
            return rounds
    return fitting[0][0] if fitting else Linear(0, value)
