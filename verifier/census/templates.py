"""Built-in boards with sizes that vary: `grid:3x3..12`, or `grid:NxN,N=2..6`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS
from verifier.graphs import built_in
from verifier.graphs.built_in import INLINE, Factor
from verifier.graphs.ranges import SPAN, read_span

_NUMBER = rf"[0-9]{{1,{MAX_DIGITS}}}"
# Any letter but x, which stands between the rows and the columns.
_LETTER = "[a-wyz]"
# The range of a letter, at the end of the family: ",N=2..6", " N=2..6" or " for N in 2..6".
_LAST_RANGE = re.compile(
    rf"[\s,](?:for\s+)?(?P<letter>{_LETTER})(?:\s*=\s*|\s+in\s+)(?P<span>{SPAN})\s*$",
    re.IGNORECASE,
)
# A size with a letter in it, such as n, 2n or n+1.
_FORMULA = re.compile(rf"([1-9][0-9]{{0,5}})?({_LETTER})(?:\s*([+-])\s*({_NUMBER}))?")


class Axis(NamedTuple):
    """A size that varies. Its label is its letter, or what the size means."""

    label: str
    sizes: range


class _Size(NamedTuple):
    """A size in a board's name, such as 2N+1: `times` the value on axis number `axis`, + `plus`."""

    axis: int
    times: int = 1
    plus: int = 0


def split_family(text: str) -> tuple[list[Factor], list[Axis]]:
    """The factors of a family's name, and the letters that are given a range after it."""
    letters: list[Axis] = []
    while match := _LAST_RANGE.search(text):
        letters.insert(0, Axis(match["letter"].upper(), read_span(match["span"]) or range(0)))
        text = text[: match.start()].rstrip(", \t")
    return built_in.split_factors(text), letters


class Template:
    """A board for each choice of one size on every axis. The last axis varies fastest."""

    def __init__(self, factors: list[Factor], letters: list[Axis]) -> None:
        self._kinds = [factor.kind for factor in factors]
        self._letters = [axis.label for axis in letters]
        # The letters come first. Reading the sizes adds an axis for each range among them.
        self.axes = tuple(letters)
        # The sizes of each factor, as pieces of fixed text and sizes that vary.
        self._pieces = [self._read_sizes(factor) for factor in factors]
        ranges = [f"{axis.label}={axis.sizes[0]}..{axis.sizes[-1]}" for axis in letters]
        self.name = ",".join([built_in.product_name(factors), *ranges])
        self._require_each_letter_once()
        # Every size grows with its axis, so these are the smallest board and the largest.
        for extreme in (min, max):
            ends = [extreme(axis.sizes[0], axis.sizes[-1]) for axis in self.axes]
            built_in.require_buildable(self._factors_at(ends))

    def names(self) -> Iterator[str]:
        for values in product(*(axis.sizes for axis in self.axes)):
            yield built_in.product_name(self._factors_at(values))

    def _read_sizes(self, factor: Factor) -> list[str | _Size]:
        if factor.kind == INLINE:
            return [factor.sizes]
        pieces: list[str | _Size] = []
        for text in re.split("([x,])", factor.sizes):
            span = read_span(text)
            if span is not None and len(span) > 1:
                label = _label_of_range(factor, comes_first=not pieces)
                self.axes += (Axis(label, span),)
                pieces.append(_Size(len(self.axes) - 1))
            elif span is not None:
                pieces.append(str(span[0]))
            elif formula := _FORMULA.fullmatch(text):
                pieces.append(self._read_formula(formula, factor))
            else:
                # A separator, or a mistake that `require_buildable` will name.
                pieces.append(text)
        return pieces

    def _read_formula(self, formula: re.Match[str], factor: Factor) -> _Size:
        times, letter, sign, amount = formula.groups()
        letter = letter.upper()
        if letter not in self._letters:
            raise InputError(
                f"{letter} in {excerpt(factor.name)} has no range; give one after the board, as in"
                " grid:NxN,N=2..6"
            )
        plus = int(sign + amount) if amount else 0
        return _Size(self._letters.index(letter), int(times or 1), plus)

    def _require_each_letter_once(self) -> None:
        used = {size.axis for pieces in self._pieces for size in pieces if isinstance(size, _Size)}
        for axis, letter in enumerate(self._letters):
            if self._letters.count(letter) > 1:
                raise InputError(f"{letter} is given two ranges")
            if axis not in used:
                raise InputError(f"{letter} is given a range, but no size of the board is {letter}")

    def _factors_at(self, values: Sequence[int]) -> list[Factor]:
        def written(piece: str | _Size) -> str:
            if isinstance(piece, str):
                return piece
            return str(piece.times * values[piece.axis] + piece.plus)

        return [
            Factor(kind, "".join(map(written, pieces)))
            for kind, pieces in zip(self._kinds, self._pieces, strict=True)
        ]


def _label_of_range(factor: Factor, comes_first: bool) -> str:
    """What to call a size that is written as a range, at the head of a table."""
    if "x" not in factor.sizes:
        return factor.kind
    return "rows" if comes_first else "columns"
