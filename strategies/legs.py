"""A program as a list of loops that do not nest, which is what `prove` can follow for every N.

Each such loop is a *leg*. A range is a loop that checks its counter, and a single round is a loop
of one turn. Where the text nests loops, those of a fixed length are written out.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, cycle, islice
from math import ceil

from strategies.formulas import Formula
from strategies.linear import Linear
from strategies.notation.expand import counting
from strategies.notation.syntax import (
    Choice,
    Item,
    Loop,
    Program,
    Range,
    Single,
    Times,
    Together,
    spell,
)

MAX_LEGS = 1_000
# The most rounds in one turn of a loop, and the most parts in a round.
MAX_BODY = 48
# Every leg calls its counter i.
COUNTER = Formula.variable("i")
# What each counter of the text stands for: a formula in N, and perhaps in the leg's i.
Counters = Mapping[str, Formula]


class OutsideFragment(Exception):
    """The program is not of the kind that `prove` can follow. The message says why."""


@dataclass(frozen=True)
class Holes:
    """The holes from `first` towards `last`, up or down, `stride` at a time."""

    first: Formula
    last: Formula
    stride: int = 1

    @property
    def has_fixed_length(self) -> bool:
        """Whether the length depends on neither N nor a counter."""
        return not (self.last - self.first).terms

    def __str__(self) -> str:
        if self.first == self.last:
            return str(self.first)
        by = f" by {self.stride}" if self.stride > 1 else ""
        return f"{self.first}..{self.last}{by}"


# The holes and ranges that one round checks.
Checks = tuple[Holes, ...]
# The counter's values in a leg that is no loop, and so has one turn.
_ONCE = Holes(Formula(0), Formula(0))
# The body of a range: one round, which checks hole i.
_THE_COUNTER = ((Holes(COUNTER, COUNTER),),)


@dataclass(frozen=True)
class LoopLeg:
    """The rounds of `body`, once for each of the `values` of i. Each time is a turn."""

    body: tuple[Checks, ...]
    values: Holes = _ONCE

    @property
    def is_loop(self) -> bool:
        """Whether the leg needs its counter. A loop over 0..0 has one turn, and yet may use i."""
        ends = (
            end for checks in self.body for holes in checks for end in (holes.first, holes.last)
        )
        return self.values != _ONCE or any("i" in end.variables() for end in ends)

    @property
    def is_wait(self) -> bool:
        """Whether the leg is one round with no check."""
        return self == LoopLeg(body=((),))

    def sweep_ends(self) -> tuple[Linear, Linear] | None:
        """The leg's first and last hole, if it is a sweep.

        A sweep checks one hole a round, up or down the line, and each of its ends is c or N - c.
        A single hole is a sweep with equal ends.
        """
        if self.body == _THE_COUNTER and self.values.stride == 1:
            holes = self.values
        elif not self.is_loop and len(self.body) == 1 and _is_one_hole(self.body[0]):
            holes = self.body[0][0]
        else:
            return None
        first, last = holes.first.as_end_of_sweep(), holes.last.as_end_of_sweep()
        if first is None or last is None:
            return None
        return first, last

    def __str__(self) -> str:
        if self.body == _THE_COUNTER:
            return str(self.values)
        rounds = ", ".join(map(_write_round, self.body))
        if not self.is_loop:
            return rounds
        group = rounds if len(self.body) == 1 else f"({rounds})"
        if self.values.first == self.values.last:
            # In the notation a loop needs a range, even if that has one value.
            return f"{group} for i in {self.values.first}..{self.values.last}"
        return f"{group} for i in {self.values}"


def _is_one_hole(checks: Checks) -> bool:
    return len(checks) == 1 and checks[0].first == checks[0].last


def _write_round(checks: Checks) -> str:
    if not checks:
        return "wait"
    if _is_one_hole(checks):
        return str(checks[0])
    return "{" + ", ".join(map(str, checks)) + "}"


@dataclass(frozen=True)
class LoopStrategy:
    """`prefix` once, then `cycle` for ever.

    If the strategy could not be put into legs to its end, `obstacle` says why. The prefix is then
    only how the strategy begins.
    """

    prefix: tuple[LoopLeg, ...]
    cycle: tuple[LoopLeg, ...] = ()
    obstacle: str | None = None

    @property
    def has_only_sweeps_and_waits(self) -> bool:
        legs = self.prefix + self.cycle
        return self.obstacle is None and all(leg.is_wait or leg.sweep_ends() for leg in legs)

    def played(self) -> Iterator[LoopLeg]:
        return chain(self.prefix, cycle(self.cycle))

    def cycles_begun(self, legs_played: int) -> int:
        """How often the cycle has been begun, after so many legs."""
        if not self.cycle:
            return 0
        legs_in_cycle = max(0, legs_played - len(self.prefix))
        return ceil(legs_in_cycle / len(self.cycle))

    def starts_cycle(self, legs_played: int) -> bool:
        """Whether the next leg, after so many, is the first leg of the cycle."""
        in_cycle = legs_played - len(self.prefix)
        return bool(self.cycle) and in_cycle >= 0 and in_cycle % len(self.cycle) == 0


def loop_strategy(program: Program, holes: int) -> LoopStrategy:
    """The program's legs, with each condition decided as it is for this N."""
    flattener = _Flattener(holes)
    legs: list[LoopLeg] = []
    try:
        flattener.add_legs(legs, program.prefix, {})
        prefix_length = len(legs)
        flattener.add_legs(legs, program.cycle, {})
    except OutsideFragment as obstacle:
        return LoopStrategy(tuple(legs), obstacle=str(obstacle))
    return LoopStrategy(tuple(legs[:prefix_length]), tuple(legs[prefix_length:]))


def listed_holes(program: Program) -> Checks:
    """The holes of a list such as `1, N`, in one round."""
    if moduli(program):
        raise OutsideFragment("a list of holes has a condition on N")
    # With no condition to decide, any N will do.
    return _Flattener(holes=0).one_round(program.prefix, {})


def moduli(program: Program) -> set[int]:
    """What N is divided by in the program's conditions."""
    return set(_moduli(program.prefix + program.cycle))


def _moduli(items: Iterable[Item]) -> Iterator[int]:
    for item in items:
        if isinstance(item, Choice):
            yield item.modulus
            yield from _moduli(item.items + item.otherwise)
        elif isinstance(item, Times | Loop):
            yield from _moduli(item.items)
        elif isinstance(item, Together):
            yield from _moduli(item.parts)


@dataclass
class _Flattener:
    """Turns items into legs. It raises OutsideFragment at an item that cannot be one."""

    # The N for which conditions are decided. Everywhere else N stays a variable.
    holes: int
    # The items visited so far. A limit on legs is not enough: a long loop round a condition that
    # chooses nothing makes no leg, and would go on and on.
    steps: int = 0

    def _step(self) -> None:
        self.steps += 1
        if self.steps > MAX_LEGS * MAX_BODY:
            raise _too_long()

    def add_legs(self, legs: list[LoopLeg], items: Iterable[Item], counters: Counters) -> None:
        for item in items:
            self._step()
            if len(legs) == MAX_LEGS:
                raise _too_long()
            if isinstance(item, Range):
                legs.append(LoopLeg(_THE_COUNTER, _holes(item, counters)))
            elif isinstance(item, Single | Together):
                legs.append(LoopLeg(tuple(self._rounds([item], counters))))
            elif isinstance(item, Choice):
                self.add_legs(legs, item.chosen(self.holes), counters)
            else:
                self._add_loop(legs, _as_loop(item), counters)

    def _add_loop(self, legs: list[LoopLeg], loop: Loop, counters: Counters) -> None:
        """Add the loop as one leg if its body is a few rounds, and otherwise turn by turn."""
        try:
            rounds = self._rounds(loop.items, {**counters, loop.counter: COUNTER})
            body = tuple(islice(rounds, MAX_BODY + 1))
        except OutsideFragment:
            body = None
        if body is not None and len(body) <= MAX_BODY:
            if body:
                legs.append(LoopLeg(body, _values(loop, counters)))
            return
        values = _values(loop, counters)
        if not values.has_fixed_length:
            raise OutsideFragment(
                f"the turns of the loop over {values} vary in length, or have more than"
                f" {MAX_BODY} rounds"
            )
        for turn in _turns(loop, counters):
            self.add_legs(legs, loop.items, turn)

    def _rounds(self, items: Iterable[Item], counters: Counters) -> Iterator[Checks]:
        """The rounds of items whose number of rounds depends on neither N nor i."""
        for item in items:
            self._step()
            if isinstance(item, Single | Together):
                yield self.one_round([item], counters)
            elif isinstance(item, Range):
                yield from ((Holes(hole, hole),) for hole in _each(_holes(item, counters)))
            elif isinstance(item, Choice):
                yield from self._rounds(item.chosen(self.holes), counters)
            else:
                for turn in _turns(_as_loop(item), counters):
                    yield from self._rounds(item.items, turn)

    def one_round(self, items: Iterable[Item], counters: Counters) -> Checks:
        parts = tuple(islice(self._parts(items, counters), MAX_BODY + 1))
        if len(parts) > MAX_BODY:
            raise OutsideFragment(f"a round or a list has more than {MAX_BODY} holes and ranges")
        return parts

    def _parts(self, items: Iterable[Item], counters: Counters) -> Iterator[Holes]:
        for item in items:
            self._step()
            if isinstance(item, Single | Range):
                holes = _holes(item, counters)
                if holes.stride > 1 and holes.has_fixed_length:
                    # A stride would make the search split every set of holes by its remainder.
                    yield from (Holes(hole, hole) for hole in _each(holes))
                else:
                    yield holes
            elif isinstance(item, Together):
                yield from self._parts(item.parts, counters)
            elif isinstance(item, Choice):
                yield from self._parts(item.chosen(self.holes), counters)
            else:
                loop = _as_loop(item)
                values = _values(loop, counters)
                if not values.has_fixed_length:
                    raise OutsideFragment(
                        f"a round or a list has a loop over {values}, whose length varies (write"
                        " its holes as a range instead, as in {2..N by 2})"
                    )
                for turn in _turns(loop, counters):
                    yield from self._parts(item.items, turn)


def _too_long() -> OutsideFragment:
    return OutsideFragment(
        f"the strategy has more than {MAX_LEGS:,} legs, which is the unrolling limit"
    )


def _as_loop(item: Times | Loop) -> Loop:
    if isinstance(item, Loop):
        return item
    # A count is a loop from 1. Its counter has the empty name, which no text can use.
    return Loop(item.items, "", Formula(1), Formula(item.count), 1, item.at)


def _values(loop: Loop, counters: Counters) -> Holes:
    return Holes(loop.first.substituted(counters), loop.last.substituted(counters), loop.stride)


def _turns(loop: Loop, counters: Counters) -> Iterator[Counters]:
    """The counters in each turn of a loop of fixed length."""
    return ({**counters, loop.counter: value} for value in _each(_values(loop, counters)))


def _each(holes: Holes) -> Iterator[Formula]:
    """The members of a range of fixed length."""
    if not holes.has_fixed_length:
        raise OutsideFragment(f"the length of {holes} varies")
    distance = holes.last - holes.first
    return (holes.first + offset for offset in counting(0, distance.constant, holes.stride))


def _holes(part: Single | Range, counters: Counters) -> Holes:
    if isinstance(part, Single):
        hole = _formula(part, counters)
        return Holes(hole, hole)
    return Holes(_formula(part.first, counters), _formula(part.last, counters), part.stride)


def _formula(single: Single, counters: Counters) -> Formula:
    if not isinstance(single.value, Formula):
        raise OutsideFragment(f"hole {spell(single)} is not a number")
    return single.value.substituted(counters)
