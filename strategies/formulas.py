"""Whole numbers that depend on N and on the counters of loops, such as `N/2 + i + 1`."""

from collections.abc import Mapping
from dataclasses import dataclass

from strategies.linear import Linear


@dataclass(frozen=True, slots=True)
class Quotient:
    """A formula divided by a positive constant, rounded down."""

    numerator: "Formula"
    divisor: int

    def __str__(self) -> str:
        is_one_term = len(self.numerator.terms) == 1 and self.numerator.constant == 0
        if is_one_term:
            ((term, factor),) = self.numerator.terms
            # N/2/2 is refused when read, so a quotient within a quotient keeps its brackets.
            if factor > 0 and isinstance(term, str):
                return f"{self.numerator}/{self.divisor}"
        return f"({self.numerator})/{self.divisor}"


# A variable's name, or a quotient.
Term = str | Quotient


@dataclass(frozen=True, slots=True)
class Formula:
    """`constant`, plus each term times its factor.

    The operators keep the terms in one order and drop those that cancel, so equal sums are equal.
    """

    constant: int = 0
    terms: tuple[tuple[Term, int], ...] = ()

    @staticmethod
    def variable(name: str) -> "Formula":
        return Formula(0, ((name, 1),))

    def __add__(self, other: "Formula | int") -> "Formula":
        if isinstance(other, int):
            return Formula(self.constant + other, self.terms)
        factors = dict(self.terms)
        for term, factor in other.terms:
            factors[term] = factors.get(term, 0) + factor
        terms = [(term, factors[term]) for term in sorted(factors, key=_order) if factors[term]]
        return Formula(self.constant + other.constant, tuple(terms))

    def __sub__(self, other: "Formula | int") -> "Formula":
        return self + other * -1

    def __mul__(self, by: int) -> "Formula":
        if by == 0:
            return Formula()
        terms = tuple((term, factor * by) for term, factor in self.terms)
        return Formula(self.constant * by, terms)

    def __floordiv__(self, divisor: int) -> "Formula":
        if all(factor % divisor == 0 for _, factor in self.terms):
            # Only the constant needs rounding: (2*N + 3)/2 is N + 1.
            terms = tuple((term, factor // divisor) for term, factor in self.terms)
            return Formula(self.constant // divisor, terms)
        return Formula(0, ((Quotient(self, divisor), 1),))

    def value(self, variables: Mapping[str, int]) -> int:
        total = self.constant
        for term, factor in self.terms:
            if isinstance(term, str):
                total += factor * variables[term]
            else:
                total += factor * (term.numerator.value(variables) // term.divisor)
        return total

    def substituted(self, replacements: Mapping[str, "Formula"]) -> "Formula":
        """The formula with some of its variables replaced."""
        total = Formula(self.constant)
        for term, factor in self.terms:
            if isinstance(term, str):
                total += replacements.get(term, Formula.variable(term)) * factor
            else:
                total += (term.numerator.substituted(replacements) // term.divisor) * factor
        return total

    def factor_of(self, name: str) -> int:
        """The factor of a variable, where it stands outside every quotient."""
        return dict(self.terms).get(name, 0)

    def variables(self) -> set[str]:
        names: set[str] = set()
        for term, _ in self.terms:
            if isinstance(term, str):
                names.add(term)
            else:
                names |= term.numerator.variables()
        return names

    def growth(self, name: str) -> float:
        """How much the formula grows, in the long run, when the variable grows by one."""
        total = float(self.factor_of(name))
        for term, factor in self.terms:
            if isinstance(term, Quotient):
                total += factor * term.numerator.growth(name) / term.divisor
        return total

    def as_end_of_sweep(self) -> Linear | None:
        """The formula as c or N + c, if it has that form."""
        if not self.terms:
            return Linear(0, self.constant)
        return Linear(1, self.constant) if self.terms == N.terms else None

    def __str__(self) -> str:
        """The formula in the notation. A positive part comes first: `9-i`, not `-i+9`."""
        parts = [_signed(term, factor) for term, factor in self.terms]
        if self.constant or not parts:
            parts.append(f"{self.constant:+d}")
        positive = next((part for part in parts if part.startswith("+")), None)
        if positive is not None:
            parts.remove(positive)
            parts.insert(0, positive.removeprefix("+"))
        return "".join(parts)


# The number of holes.
N = Formula.variable("N")


def _order(term: Term) -> tuple[bool, str]:
    """Terms in N come before the counters."""
    text = str(term)
    return "N" not in text, text


def _signed(term: Term, factor: int) -> str:
    sign = "+" if factor > 0 else "-"
    if abs(factor) == 1:
        return f"{sign}{term}"
    # Without brackets, 2*N/3 would divide last.
    shown = f"({term})" if isinstance(term, Quotient) else term
    return f"{sign}{abs(factor)}*{shown}"
