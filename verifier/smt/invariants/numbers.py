"""Numbers that stand for many N, and many turns of a loop, at once."""

from dataclasses import dataclass, field
from math import gcd

from strategies.formulas import Formula


class NeedsFinerClass(Exception):
    """A quotient is linear only if the modulus of N is multiplied by `factor`.

    For example, N/3 is not linear in n for N = 4 + 2n, but it is for N = 4 + 6n.
    """

    def __init__(self, factor: int) -> None:
        self.factor = factor


class NeedsLongerBlock(Exception):
    """A quotient such as i/2 is linear in j only if a block has more turns of the loop."""


@dataclass(frozen=True, slots=True)
class Affine:
    """`constant + per_n * n + per_j * j`.

    n counts the N of a case from 0: N is the case's first N plus n times its modulus.
    j counts the repetitions of a block of rounds from 0.
    """

    constant: int
    per_n: int = 0
    per_j: int = 0

    def __add__(self, other: "Affine | int") -> "Affine":
        if isinstance(other, int):
            return Affine(self.constant + other, self.per_n, self.per_j)
        return Affine(
            self.constant + other.constant, self.per_n + other.per_n, self.per_j + other.per_j
        )

    def __sub__(self, other: "Affine | int") -> "Affine":
        if isinstance(other, int):
            return Affine(self.constant - other, self.per_n, self.per_j)
        return Affine(
            self.constant - other.constant, self.per_n - other.per_n, self.per_j - other.per_j
        )

    def __mul__(self, by: int) -> "Affine":
        return Affine(self.constant * by, self.per_n * by, self.per_j * by)

    def __floordiv__(self, divisor: int) -> "Affine":
        self._require_divisible(divisor)
        return Affine(self.constant // divisor, self.per_n // divisor, self.per_j // divisor)

    def __mod__(self, divisor: int) -> int:
        self._require_divisible(divisor)
        return self.constant % divisor

    def _require_divisible(self, divisor: int) -> None:
        if self.per_j % divisor:
            raise NeedsLongerBlock
        if self.per_n % divisor:
            raise NeedsFinerClass(divisor // gcd(divisor, self.per_n))

    def at_repetition(self, j: "Affine") -> "Affine":
        """The number with j replaced by this value."""
        return Affine(self.constant, self.per_n) + j * self.per_j


ZERO = Affine(0)
ONE = Affine(1)
J = Affine(0, per_j=1)


def evaluate(formula: Formula, size: Affine, counter: Affine = ZERO) -> Affine:
    """The formula, where N is `size` and i is `counter`."""
    total = Affine(formula.constant)
    for term, factor in formula.terms:
        if isinstance(term, str):
            value = size if term == "N" else counter
        else:
            value = evaluate(term.numerator, size, counter) // term.divisor
        total += value * factor
    return total


@dataclass
class Region:
    """The n and j for which every comparison made so far has the same answer.

    A comparison is answered for n = 0 and j = 0. The region then narrows to where that answer
    stays true.
    """

    # The largest n of the region, or None while there is no largest.
    last_n: int | None = None
    # Numbers that fall as j rises, and must not fall below 0.
    limits_on_j: set[Affine] = field(default_factory=set)

    def keep_from_falling_below_zero(self, number: Affine) -> None:
        if number.per_n < 0:
            last = number.constant // -number.per_n
            self.last_n = last if self.last_n is None else min(last, self.last_n)
        if number.per_j < 0:
            self.limits_on_j.add(number)

    def at_most(self, first: Affine, second: Affine) -> bool:
        """Whether `first` is at most `second`."""
        room = second - first
        if room.constant >= 0:
            self.keep_from_falling_below_zero(room)
            return True
        self.keep_from_falling_below_zero(first - second - 1)
        return False

    def ordered(self, first: Affine, second: Affine) -> tuple[Affine, Affine]:
        """The smaller and the larger. Of two that start equal, the one that grows faster is larger.

        That choice keeps the region as wide as it can be.
        """
        room = second - first
        if (room.constant, room.per_n, room.per_j) < (0, 0, 0):
            first, second = second, first
        self.keep_from_falling_below_zero(second - first)
        return first, second
