"""A sequence to text that reads back as the same sequence."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import cast

from strategies import catalog
from strategies.formulas import Formula
from strategies.notation.folding import LONGEST_BLOCK, NumberedRound, Repetition, repetition_at
from strategies.notation.names import KEYWORDS
from strategies.sequence import CheckSequence, Hole, Round

# The fewest holes that are written as a range such as 2..4, and as one with `by`.
_SHORTEST_RANGE = 3
_SHORTEST_STRIDE = 4
_LONGEST_STRIDE_WITHOUT_DOTS = 4


def write_hole(hole: Hole) -> str:
    """The hole as the notation names it: in quotes, if it could be read as anything else."""
    text = str(hole)
    if isinstance(hole, int):
        return text
    is_word = text.isalnum() and text[0].isalpha()
    if is_word and text.casefold() not in KEYWORDS:
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_sequence(
    sequence: CheckSequence, holes: Collection[Hole] = (), most_parts: int | None = None
) -> str:
    """The notation, with ranges and loops folded, for a board with these holes.

    With `most_parts`, a longer text is cut short for display and does not read back.
    """
    hole_names = {hole.lower() for hole in holes if isinstance(hole, str)}
    wait = "{}" if "wait" in hole_names else "wait"
    split = len(sequence) if sequence.repeat_from is None else sequence.repeat_from
    # Among named holes, a word of a loop could be a name.
    numbered = not hole_names and all(type(hole) is int for checks in sequence for hole in checks)
    parts = _folded_parts if numbered else _round_parts
    prefix = _joined(parts(sequence[:split], wait), most_parts)
    if sequence.repeat_from is None:
        # A single hole that is named like a strategy of the catalog needs braces to be a hole.
        if len(sequence) == 1 and catalog.names_a_strategy(prefix):
            return "{" + prefix + "}"
        return prefix
    cycle = _joined(parts(sequence[split:], wait), most_parts)
    if prefix:
        return f"{prefix}, repeat({cycle})"
    return f"repeat({cycle})" if "repeat" in hole_names else f"{cycle}, repeat"


def describe_holes(holes: Sequence[Hole], most_parts: int | None = 8) -> str:
    """A set of holes for people to read, such as `2..8` or `1, 3, ..., 99`, cut short if long."""
    return _joined(_hole_parts(holes, _stride_with_dots), most_parts)


def write_holes(holes: Sequence[Hole], most_parts: int | None) -> str:
    """Holes in order, as notation such as `1..99 by 2`, cut short if they are many."""
    return _joined(_hole_parts(holes), most_parts)


def _joined(parts: Iterable[str], most: int | None) -> str:
    shown = list(islice(parts, None if most is None else most + 1))
    if most is not None and len(shown) > most:
        shown[-1] = "and more"
    return ", ".join(shown)


def _folded_parts(rounds: Sequence[Round], wait: str) -> Iterator[str]:
    """The parts of numbered rounds, with a loop or a count wherever a block comes again."""
    numbered = cast(Sequence[NumberedRound], rounds)
    at = 0
    while at < len(rounds):
        plain, length = _range_at(numbered, at)
        # A long range is short enough already, and to search it for a block would be slow.
        repetition = None if length > 2 * LONGEST_BLOCK else repetition_at(numbered, at)
        if repetition is not None and repetition.length > length:
            yield _write_repetition(repetition, wait)
            at += repetition.length
        else:
            yield plain or next(_round_parts(rounds[at : at + 1], wait))
            at += length


def _range_at(rounds: Sequence[NumberedRound], at: int) -> tuple[str | None, int]:
    """The range that begins with this round and its length; or None, and one round."""
    if at + 1 == len(rounds) or len(rounds[at]) != 1 or len(rounds[at + 1]) != 1:
        return None, 1
    (first,), (second,) = rounds[at], rounds[at + 1]
    length = 2
    step = second - first
    while step and at + length < len(rounds) and rounds[at + length] == (first + length * step,):
        length += 1
    if length < (_SHORTEST_RANGE if abs(step) == 1 else _SHORTEST_STRIDE):
        return None, 1
    return _write_range(first, first + (length - 1) * step, step), length


def _write_range(first: object, last: object, step: int) -> str:
    return f"{first}..{last}" if abs(step) == 1 else f"{first}..{last} by {abs(step)}"


def _write_repetition(repetition: Repetition, wait: str) -> str:
    if repetition.stands_still:
        return f"({', '.join(_round_parts(repetition.block, wait))}) x{repetition.turns}"
    block, values = repetition.as_loop()
    parts = []
    for holes in block:
        inside = ", ".join(_formula_parts(holes))
        if not holes:
            parts.append(wait)
        elif len(holes) == 1:
            parts.append(inside)
        else:
            parts.append("{" + inside + "}")
    body = parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
    return f"{body} for i in {_write_range(values[0], values[-1], values.step)}"


def _formula_parts(holes: Sequence[Formula]) -> Iterator[str]:
    """The checks of a round in a loop. Four or more that are neighbours make a range."""
    # Along a run of neighbours, each hole less its position in the round is the same.
    for _, run in groupby(enumerate(holes), key=lambda pair: pair[1] - pair[0]):
        neighbours = [hole for _, hole in run]
        if len(neighbours) > _SHORTEST_RANGE:
            yield f"{neighbours[0]}..{neighbours[-1]}"
        else:
            yield from map(str, neighbours)


def _round_parts(rounds: Sequence[Round], wait: str) -> Iterator[str]:
    for alone, group in groupby(rounds, key=lambda checks: len(checks) == 1):
        if alone:
            yield from _hole_parts([checks[0] for checks in group])
        else:
            for checks in group:
                yield "{" + ", ".join(_hole_parts(checks)) + "}" if checks else wait


def _stride_with_by(stride: range) -> str:
    return _write_range(stride[0], stride[-1], stride.step)


def _stride_with_dots(stride: range) -> str:
    if len(stride) <= _LONGEST_STRIDE_WITHOUT_DOTS:
        return ", ".join(map(str, stride))
    return f"{stride[0]}, {stride[1]}, ..., {stride[-1]}"


def _hole_parts(
    holes: Sequence[Hole], write_stride: Callable[[range], str] = _stride_with_by
) -> Iterator[str]:
    at = 0
    while at < len(holes):
        length, step = _run_at(holes, at)
        first, last = write_hole(holes[at]), write_hole(holes[at + length - 1])
        if abs(step) == 1 and length >= _SHORTEST_RANGE:
            yield f"{first}..{last}"
        elif step and length >= _SHORTEST_STRIDE:
            start = cast(int, holes[at])
            yield write_stride(range(start, start + length * step, step))
        else:
            length = 1
            yield first
        at += length


def _run_at(holes: Sequence[Hole], at: int) -> tuple[int, int]:
    """The length and the step of the run of evenly spaced numbers that starts here."""
    first, second = holes[at], holes[min(at + 1, len(holes) - 1)]
    if not isinstance(first, int) or not isinstance(second, int) or first == second:
        return 1, 0
    length = 2
    step = second - first
    while at + length < len(holes) and holes[at + length] == first + length * step:
        length += 1
    return length, step
