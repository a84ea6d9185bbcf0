"""A program on every line at once: where its holes exist, and its sweeps and waits."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle

from strategies.errors import error_at
from strategies.formulas import Formula
from strategies.notation.syntax import (
    Choice,
    Item,
    Loop,
    Program,
    Range,
    Single,
    Times,
    Together,
    gap,
    spell,
)
from strategies.sweeps import Leg, Linear, LineStrategy, Sweep, Wait

MAX_LEGS = 1_000


class OutsideFragment(Exception):
    """The program is not of the kind that a method of `prove` can follow. The message says why."""


def has_plain_ends(program: Program) -> bool:
    """Whether every hole is written as c or N + c, with no loop or condition round it."""
    return all(map(_has_plain_ends, program.prefix + program.cycle))


def _has_plain_ends(item: Item) -> bool:
    if isinstance(item, Single):
        return isinstance(item.value, Formula) and item.value.as_end_of_sweep() is not None
    if isinstance(item, Range):
        return _has_plain_ends(item.first) and _has_plain_ends(item.last)
    if isinstance(item, Together):
        return all(map(_has_plain_ends, item.parts))
    return isinstance(item, Times) and all(map(_has_plain_ends, item.items))


def fewest_holes(program: Program, base: int) -> int:
    """For a program with plain ends, the first N from which every hole of the text exists."""
    fewest = 1
    last = Linear(1, base - 1)
    for single in program.singles():
        hole = _end(single)
        if hole.slope == 0:
            # A constant hole exists once the line is long enough to reach it.
            never_exists = hole.offset < base
            exists_from = hole.offset - last.offset
        else:
            # A hole N - c exists once it is no longer before the first hole.
            never_exists = hole.offset > last.offset
            exists_from = base - hole.offset
        if never_exists:
            cause = f"no line has a hole {spell(single)}: the holes are {base} to {last}"
            if hole == Linear(1, 0) and program.names_zero:
                cause += "; the text names both 0 and N, and no numbering has both"
            raise error_at(program.text, single.at, cause)
        fewest = max(fewest, exists_from)
    return fewest


def line_strategy(program: Program, base: int) -> LineStrategy:
    """The program as legs. Single holes that count up or down by one become one sweep."""
    once, repeated = _legs(program.prefix), _legs(program.cycle)
    _require_few(len(once) + len(repeated))
    return LineStrategy(tuple(once), tuple(repeated), base)


def _legs(items: Sequence[Item]) -> list[Leg]:
    legs: list[Leg] = []
    # The single holes that the last leg was joined from.
    run: list[Single] = []
    for item in items:
        if isinstance(item, Single):
            if run and _continues(run, item):
                legs.pop()
                run.append(item)
            else:
                run = [item]
            legs.append(Sweep(_end(run[0]), _end(item)))
        elif isinstance(item, Times):
            run = []
            inner = _legs(item.items)
            _require_few(len(inner) * item.count)
            legs += inner * item.count
        else:
            run = []
            legs.append(_leg(item))
        _require_few(len(legs))
    return legs


def _continues(run: list[Single], following: Single) -> bool:
    """Whether the hole is next to the run's last hole, in the direction that the run has taken."""
    step = gap(run[-1], following)
    if len(run) == 1:
        return step in (1, -1)
    return step == gap(run[0], run[1])


def _leg(item: Range | Together | Loop | Choice) -> Leg:
    if isinstance(item, Choice):
        raise OutsideFragment("the strategy has a condition on N")
    if isinstance(item, Loop):
        raise OutsideFragment("the strategy has a loop")
    if isinstance(item, Range):
        if item.stride != 1:
            raise OutsideFragment(f"the strategy has a stride of {item.stride}")
        return _sweep(item)
    # Braces are a wait if they are empty, and one check if they name only one hole.
    ends = {end for sweep in map(_sweep, item.parts) for end in (sweep.first, sweep.last)}
    if len(ends) > 1:
        raise OutsideFragment("the strategy has several checks in a round")
    return _sweep(item.parts[0]) if ends else Wait()


def _sweep(part: Single | Range | Loop) -> Sweep:
    if isinstance(part, Loop):
        raise OutsideFragment("the strategy has a loop")
    first, last = (part.first, part.last) if isinstance(part, Range) else (part, part)
    return Sweep(_end(first), _end(last))


def _end(single: Single) -> Linear:
    end = single.value.as_end_of_sweep() if isinstance(single.value, Formula) else None
    if end is None:
        raise OutsideFragment(f"hole {spell(single)} is neither a number nor N minus a number")
    return end


def _require_few(legs: int) -> None:
    if legs > MAX_LEGS:
        raise OutsideFragment(
            f"the strategy has more than {MAX_LEGS:,} sweeps, single holes and waits,"
            " which is the unrolling limit"
        )


def unrolled(strategy: LineStrategy) -> Iterator[Leg]:
    """The legs as they are played, for ever if there is a cycle."""
    return chain(strategy.prefix, cycle(strategy.cycle))


def write_leg(leg: Leg) -> str:
    if isinstance(leg, Wait):
        return "wait"
    return str(leg.first) if leg.first == leg.last else f"{leg.first}..{leg.last}"
