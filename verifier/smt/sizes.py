"""Sets of N, and linear formulas that are compared for many N at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import count
from typing import NamedTuple

from strategies.sweeps import Linear

PARITIES = ("even", "odd")
_MOST_LISTED = 6


class Span(NamedTuple):
    """Every second N from `first` to `last`, or for ever."""

    first: int
    last: int | None = None

    @property
    def parity(self) -> int:
        return self.first % 2

    def has(self, holes: int) -> bool:
        below = self.last is None or holes <= self.last
        return self.first <= holes and below and holes % 2 == self.parity

    def numbers(self) -> Iterable[int]:
        return count(self.first, 2) if self.last is None else range(self.first, self.last + 1, 2)

    def ends(self) -> tuple[int, int]:
        """Two N such that linear formulas that agree on both agree on the whole span."""
        return self.first, self.first + 2 if self.last is None else self.last


@dataclass(frozen=True)
class Sizes:
    """A set of N, perhaps endless. It answers `in`, and counts upwards when iterated."""

    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, spans: Iterable[Span]) -> Sizes:
        """The union of spans that do not overlap."""
        joined: list[Span] = []
        for span in sorted(spans, key=lambda span: (span.parity, span.first)):
            if joined and joined[-1].last == span.first - 2:
                span = Span(joined.pop().first, span.last)
            joined.append(span)
        return cls(tuple(sorted(joined, key=lambda span: span.first)))

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __contains__(self, holes: int) -> bool:
        return any(span.has(holes) for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return iter(merge(*(span.numbers() for span in self.spans)))

    def in_words(self, among: Sizes) -> str:
        """Such as "even N" or "N = 3, 4 and odd N from 9". `among` are the N in question."""
        # Lines start at three holes unless something says otherwise.
        usual = {span for span in among.spans if span.first <= 4 and span.last is None}
        if not self:
            kind = PARITIES[among.spans[0].parity] + " " if len(among.spans) == 1 else ""
            start = "" if among.spans[0] in usual else f" from {among.spans[0].first}"
            return f"no {kind}N{start}"
        if usual.issuperset(self.spans):
            return "every N" if len(self.spans) == 2 else f"{PARITIES[self.spans[0].parity]} N"
        parts: list[str] = []
        listing = False
        for first, last, step in _runs(self.spans):
            if last is not None and (last - first) // step < _MOST_LISTED:
                numbers = ", ".join(map(str, range(first, last + 1, step)))
                parts.append(f"{parts.pop()}, {numbers}" if listing else f"N = {numbers}")
                listing = True
            else:
                kind = "every" if step == 1 else PARITIES[first % 2]
                parts.append(f"{kind} N from {first}" + f" to {last}" * (last is not None))
                listing = False
        return " and ".join(parts)


def _runs(spans: Sequence[Span]) -> Iterator[tuple[int, int | None, int]]:
    """The set in ascending runs: first, last and step, which is 1 where spans interleave."""
    waiting = list(spans)
    while waiting:
        span = waiting.pop(0)
        if not waiting or (span.last is not None and waiting[0].first > span.last + 1):
            yield span.first, span.last, 2
            continue
        other = waiting.pop(0)
        if other.first - 1 > span.first:
            yield span.first, other.first - 3, 2
        ends = [end for end in (span.last, other.last) if end is not None]
        longer = max(span, other, key=lambda span: (span.last is None, span.last))
        last = min(ends) + 1 if ends else None
        yield other.first - 1, last, 1
        if last is not None and longer.has(last + 2):
            waiting.insert(0, Span(last + 2, longer.last))


@dataclass
class Probe:
    """A span that shrinks to the N on which every comparison made so far has one answer."""

    first: int
    last: int | None

    def __call__(self, formula: Linear) -> Number:
        return Number(formula.slope, formula.offset, self)

    def is_positive(self, slope: int, offset: int) -> bool:
        value = slope * self.first + offset
        positive = value > 0
        if slope and positive == (slope < 0):
            room = value - 1 if positive else -value
            last = self.first + 2 * (room // (2 * abs(slope)))
            self.last = last if self.last is None else min(last, self.last)
        return positive


@dataclass(slots=True)
class Number:
    """`slope * N + offset` for the N of a probe, to be used as if it were one integer."""

    slope: int
    offset: int
    probe: Probe

    @property
    def formula(self) -> Linear:
        return Linear(self.slope, self.offset)

    def __add__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            return Number(self.slope, self.offset + other, self.probe)
        return Number(self.slope + other.slope, self.offset + other.offset, self.probe)

    def __neg__(self) -> Number:
        return Number(-self.slope, -self.offset, self.probe)

    def __sub__(self, other: Number | int) -> Number:
        return self + -other

    def __gt__(self, other: Number | int) -> bool:
        difference = self - other
        return self.probe.is_positive(difference.slope, difference.offset)

    def __lt__(self, other: Number | int) -> bool:
        return -self > -other

    def __le__(self, other: Number | int) -> bool:
        return not self > other

    def __ge__(self, other: Number | int) -> bool:
        return not self < other


class Piece(NamedTuple):
    """Some formulas in N, and the span on which they apply."""

    span: Span
    formulas: tuple[Linear, ...]


# Pieces in ascending order that leave no gap, the last of them endless.
Piecewise = tuple[Piece, ...]


def combine(compute: Callable[..., Iterable[Number]], *arguments: Piecewise) -> Piecewise:
    """`compute(probe, *numbers)` for every N, where `numbers` are the formulas of the arguments."""
    pieces: list[Piece] = []
    places = [0] * len(arguments)
    first: int | None = arguments[0][0].span.first
    while first is not None:
        places = [
            at + (not argument[at].span.has(first))
            for at, argument in zip(places, arguments, strict=True)
        ]
        current = [argument[at] for at, argument in zip(places, arguments, strict=True)]
        lasts = [piece.span.last for piece in current if piece.span.last is not None]
        probe = Probe(first, min(lasts, default=None))
        numbers = (probe(formula) for piece in current for formula in piece.formulas)
        formulas = tuple(number.formula for number in compute(probe, *numbers))
        _append(pieces, Piece(Span(first, probe.last), formulas))
        first = None if probe.last is None else probe.last + 2
    return tuple(pieces)


def _append(pieces: list[Piece], piece: Piece) -> None:
    """Add the piece, joined to those before it wherever one set of formulas serves for both."""
    while pieces:
        earlier = pieces[-1]
        if _agree(earlier, piece, piece.span):
            formulas = earlier.formulas
        elif _agree(earlier, piece, earlier.span):
            formulas = piece.formulas
        else:
            break
        piece = Piece(Span(pieces.pop().span.first, piece.span.last), formulas)
    pieces.append(piece)


def _agree(one: Piece, other: Piece, span: Span) -> bool:
    pairs = zip(one.formulas, other.formulas, strict=True)
    return all(a.at(holes) == b.at(holes) for a, b in pairs for holes in span.ends())
