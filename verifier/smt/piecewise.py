"""Linear formulas that are compared for many N of one parity at once.

`combine` runs ordinary code, with `if`, `max` and `min`, on `Number`s in place of integers. Each
comparison is answered for the first N, and a `Probe` records up to which N that answer stays true.
The code is then run again from the next N, so the result comes in pieces.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from strategies.sweeps import Linear
from verifier.smt.sizes import Span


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
        heads_for_other_sign = slope < 0 if positive else slope > 0
        if heads_for_other_sign:
            # The value can change by `room` and keep its answer. N goes up in twos.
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
    # For each argument, the index of its piece that holds the N `first`.
    places = [0] * len(arguments)
    first: int | None = arguments[0][0].span.first
    while first is not None:
        for index, argument in enumerate(arguments):
            if not argument[places[index]].span.has(first):
                places[index] += 1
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
