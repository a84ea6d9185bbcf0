"""For which N a program can be played at all: its holes exist, and no round has too many checks.

This reads the whole program, with its nested loops, even where the search only follows a part.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from strategies.formulas import Formula
from strategies.legs import Holes
from strategies.notation.syntax import Choice, Item, Loop, Range, Single, Times, Together
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached
from verifier.smt.invariants.terms import among, formula_term, is_hole_definition
from verifier.smt.sizes import Sizes
from verifier.smt.solver import all_of, any_of, satisfiable

# A text's constants are far smaller, so a fault at an N beyond this is taken to recur for ever.
_HUGE = 10**40
# Asking whether a round has more than k holes takes k + 1 unknowns, which z3 finds slow.
_MOST_CHECKS_TO_COUNT = 64
# The name in SMT-LIB of each counter in scope.
Counters = dict[str, str]


class Fault:
    """Something that is wrong with a program for some N.

    It is kept as a condition in SMT-LIB on N and some unknowns, such as a hole and the counters of
    loops. N has the fault if some values of the unknowns meet the condition.
    """

    def __init__(self, base: int, sizes: Sizes, budget: Budget) -> None:
        self._base, self._sizes, self._budget = base, sizes, budget
        self._unknowns: list[str] = []
        self._condition = "false"

    @classmethod
    def missing_hole(
        cls, items: Iterable[Item], base: int, sizes: Sizes, budget: Budget
    ) -> "Fault":
        """The items name a hole that the board lacks."""
        fault = cls(base, sizes, budget)
        hole = fault._unknown()
        fault._condition = f"(and (not (is-hole {hole})) {fault._names(items, hole, {})})"
        return fault

    @classmethod
    def too_wide(cls, items: Iterable[Item], checks: int, sizes: Sizes, budget: Budget) -> "Fault":
        """A round checks more than so many holes. The numbering of the holes plays no part."""
        fault = cls(1, sizes, budget)
        fault._condition = fault._has_wide_round(items, checks, {})
        return fault

    def smallest(self, start: int = 0) -> int | None:
        """The first N from `start` that has the fault."""
        if not self._occurs(start, None):
            return None
        # Double the width until the fault is among the `width` N from `low`, and then halve it.
        low, width = start, 1
        while not self._occurs(low, low + width - 1):
            low, width = low + width, 2 * width
        while width > 1:
            width //= 2
            if not self._occurs(low, low + width - 1):
                low += width
        return low

    def absent_from(self) -> int | None:
        """The N from which on the fault never occurs, or None if it occurs for ever larger N."""
        if self._occurs(_HUGE, None):
            return None
        # Double `high` until no N from there has the fault, and then bisect.
        low, high = 0, 1
        while self._occurs(high, None):
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            if self._occurs(middle, None):
                low = middle
            else:
                high = middle
        return high

    def _occurs(self, first: int, last: int | None) -> bool:
        """Whether an N of the claim from `first` to `last` has the fault. None means no end."""
        if self._condition == "false":
            return False
        classes = [
            f"(and (<= {span.first} N) (= (mod N {span.step}) {span.first % span.step}))"
            for span in self._sizes.spans
        ]
        script = (
            "".join(f"(declare-const {name} Int)\n" for name in ["N", *self._unknowns])
            + is_hole_definition(self._base)
            + f"(assert (<= {first} N {'' if last is None else last}))\n"
            + f"(assert {any_of(classes)})\n(assert {self._condition})\n"
        )
        return satisfiable(script, self._budget)

    def _unknown(self) -> str:
        self._unknowns.append(f"u{len(self._unknowns)}")
        return self._unknowns[-1]

    def _names(self, items: Iterable[Item], hole: str, counters: Counters) -> str:
        """The condition that the items name this hole."""
        without_repeats = dict.fromkeys(self._each_names(items, hole, counters))
        return any_of(list(without_repeats))

    def _each_names(self, items: Iterable[Item], hole: str, counters: Counters) -> Iterator[str]:
        """For each item, the condition that it names this hole."""
        for item in items:
            if isinstance(item, Single):
                yield f"(= {hole} {formula_term(_formula(item), counters)})"
            elif isinstance(item, Range):
                holes = Holes(_formula(item.first), _formula(item.last), item.stride)
                yield among(hole, holes, counters)
            elif isinstance(item, Together):
                yield self._names(item.parts, hole, counters)
            elif isinstance(item, Times):
                yield self._names(item.items, hole, counters)
            elif isinstance(item, Choice):
                then = self._names(item.items, hole, counters)
                otherwise = self._names(item.otherwise, hole, counters)
                yield _chosen(item, then, otherwise)
            else:
                in_range, inner = self._enter(item, counters)
                yield f"(and {in_range} {self._names(item.items, hole, inner)})"

    def _enter(self, loop: Loop, counters: Counters) -> tuple[str, Counters]:
        """A new unknown for the loop's counter: its condition, and the counters inside the loop."""
        counter = self._unknown()
        in_range = among(counter, Holes(loop.first, loop.last, loop.stride), counters)
        return in_range, {**counters, loop.counter: counter}

    def _has_wide_round(self, items: Iterable[Item], checks: int, counters: Counters) -> str:
        found = []
        for item in items:
            if isinstance(item, Together):
                found.append(self._is_wide(item, checks, counters))
            elif isinstance(item, Times):
                found.append(self._has_wide_round(item.items, checks, counters))
            elif isinstance(item, Choice):
                then = self._has_wide_round(item.items, checks, counters)
                otherwise = self._has_wide_round(item.otherwise, checks, counters)
                found.append(_chosen(item, then, otherwise))
            elif isinstance(item, Loop):
                in_range, inner = self._enter(item, counters)
                found.append(f"(and {in_range} {self._has_wide_round(item.items, checks, inner)})")
        return any_of([condition for condition in found if condition != "false"])

    def _is_wide(self, together: Together, checks: int, counters: Counters) -> str:
        """The condition that the round names `checks + 1` different holes."""
        parts = together.parts
        if len(parts) <= checks and all(isinstance(part, Single) for part in parts):
            return "false"
        if checks > _MOST_CHECKS_TO_COUNT:
            raise LimitReached(f"prove counts up to {_MOST_CHECKS_TO_COUNT} checks in a round")
        holes = [self._unknown() for _ in range(checks + 1)]
        # Holes in strictly ascending order are all different.
        ascending = [f"(< {lower} {higher})" for lower, higher in pairwise(holes)]
        return all_of([*ascending, *(self._names(parts, hole, counters) for hole in holes)])


def _chosen(choice: Choice, then: str, otherwise: str) -> str:
    return f"(ite (= (mod N {choice.modulus}) {choice.remainder}) {then} {otherwise})"


def _formula(single: Single) -> Formula:
    assert isinstance(single.value, Formula), "letters were refused when the claim was read"
    return single.value
