"""What an ellipsis leaves out. It goes on with the pattern before it, or it is refused.

A pattern is a block of rounds that comes again and again, with each hole a fixed step further:
`2, 2, 3, 3, ..., 6, 6`, or `{1,2}, {2,3}, ..., {N-1,N}`. With one hole a block, it is a range.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from strategies.errors import error_at
from strategies.formulas import Formula
from strategies.notation.syntax import Item, Loop, Range, Single, Together, gap

LONGEST_BLOCK = 12
# How many rounds before an ellipsis are searched for a block that comes again.
_LOOK_BACK = 4 * LONGEST_BLOCK
_UNCLEAR = (
    "which pattern do these dots go on with? Show two steps or blocks before them and the last"
    " after them, as in 2, 5, ..., 11 or 2, 2, 3, 3, ..., 6, 6; or write a range, as in 2..11 by 3"
)


@dataclass(frozen=True)
class Filled:
    """`item` replaces the ellipsis, and so many rounds `before` and `after` it."""

    item: Item
    before: int
    after: int


@dataclass(frozen=True)
class _Pattern:
    """A block of `period` rounds that comes at least twice, in the last `length` rounds."""

    period: int
    length: int
    # For each of those rounds, how far its holes are from the same holes a block earlier or later.
    steps: list[list[int]]

    @property
    def is_evident(self) -> bool:
        """Any four holes are two blocks of some pattern, but this one is too regular for chance."""
        moves_as_one = len({step for steps in self.steps for step in steps}) == 1
        return moves_as_one or self.length > 2 * self.period + 1


def fill_ellipsis(text: str, at: int, before: Sequence[Item], after: Sequence[Item]) -> Filled:
    """What the dots at this offset stand for. `before` goes back to any earlier ellipsis."""
    if not before or not after:
        cause = "an ellipsis needs a hole on each side; to go on for ever, write repeat"
        raise error_at(text, at, cause)
    filled = _from_one_hole(before[0], after) if len(before) == 1 else _from_pattern(before, after)
    if filled is None:
        raise error_at(text, at, _UNCLEAR)
    return filled


def _from_one_hole(first: Item, after: Sequence[Item]) -> Filled | None:
    """One hole shows no step, so the step is 1, unless the holes after the dots show another."""
    last = after[0]
    if not isinstance(first, Single) or not isinstance(last, Single):
        return None
    if len(after) > 1 and isinstance(after[1], Single):
        step_after = gap(last, after[1]) or 0
        if step_after * _direction(first, last) > 1:
            return None
    return Filled(Range(first, last), 1, 1)


def _from_pattern(before: Sequence[Item], after: Sequence[Item]) -> Filled | None:
    """The pattern that covers most rounds must lead to the rounds after the dots."""
    patterns = list(_patterns(before))
    while patterns:
        pattern = patterns.pop()
        is_range = pattern.period == 1 and isinstance(before[-1], Single)
        filled = (_as_range if is_range else _as_loop)(pattern, before, after)
        if pattern.is_evident:
            return filled
        if filled:
            # In `2, 2, 3, 4, ..., 5, 8`, the count 2, 3, 4 is as good a pattern as the pairs.
            has_rival = any(other.is_evident and other.length > 2 for other in patterns)
            return None if has_rival else filled
    return None


def _patterns(before: Sequence[Item]) -> Iterator[_Pattern]:
    """The patterns that the rounds end with. Each covers more rounds than the one before it."""
    backwards = before[-_LOOK_BACK:][::-1]
    longest = 0
    for period in range(1, min(LONGEST_BLOCK, len(backwards) // 2) + 1):
        steps: list[list[int]] = []
        for later, earlier in zip(backwards, backwards[period:], strict=False):
            step = _steps(earlier, later)
            if step is None or (len(steps) >= period and step != steps[-period]):
                break
            steps.append(step)
        moves = any(map(any, steps))
        if moves and len(steps) >= period and len(steps) + period > longest:
            steps += steps[-period:]
            longest = len(steps)
            yield _Pattern(period, len(steps), steps[::-1])


def _as_range(pattern: _Pattern, before: Sequence[Item], after: Sequence[Item]) -> Filled | None:
    first, latest, last = before[-pattern.length], before[-1], after[0]
    if not (isinstance(first, Single) and isinstance(latest, Single) and isinstance(last, Single)):
        return None
    (step,) = pattern.steps[0]
    distance = gap(latest, last) or 0
    if step * _direction(latest, last) <= 0 or distance % step != 0:
        return None
    if pattern.length == 2 and len(before) > 2 and abs(step) > 1:
        # A stride that is shown only once, after another step, may grow: 1, 2, 4, ..., 16.
        earlier_steps = _steps(before[-3], first) or []
        if any(earlier * step > 0 for earlier in earlier_steps):
            return None
    if _counts_from(first, step, before[: -pattern.length]):
        # A count that starts afresh may grow each time: 1, 1, 2, 1, 2, 3, ..., 9.
        return None
    return Filled(Range(first, last, abs(step)), pattern.length, 1)


def _counts_from(first: Single, step: int, items: Sequence[Item]) -> bool:
    return any(
        _steps(first, item) == [0] and _steps(item, following) == [step]
        for item, following in pairwise(items[-_LOOK_BACK:])
    )


def _as_loop(pattern: _Pattern, before: Sequence[Item], after: Sequence[Item]) -> Filled | None:
    period = pattern.period
    shown = before[-pattern.length :]
    # A block may begin at any round of the first period, so each is tried.
    for start in range(period):
        steps = [step for own in pattern.steps[start : start + period] for step in own]
        # The last block comes no earlier than the first one that the text leaves out.
        fewest = ceil((pattern.length - start) / period)
        loop = _loop_between(shown[start : start + period], after[:period], steps, fewest)
        if loop is not None:
            return Filled(loop, pattern.length - start, period)
    return None


def _loop_between(
    block: Sequence[Item], last_block: Sequence[Item], steps: list[int], fewest: int
) -> Loop | None:
    """The loop from one block to another, if that is `fewest` or more of these steps away."""
    pairs = _paired_holes(block, last_block)
    if pairs is None or not any(steps):
        return None
    starts = [first.value for first, _ in pairs if isinstance(first.value, Formula)]
    ends = [last.value for _, last in pairs if isinstance(last.value, Formula)]
    if not len(starts) == len(ends) == len(steps):
        return None
    # The leading hole is the one that moves least. Its distance gives the number of turns.
    lead = min((at for at, step in enumerate(steps) if step), key=lambda at: abs(steps[at]))
    # Where this division is not exact for every N, the next test fails.
    sign = 1 if steps[lead] > 0 else -1
    turns = ((ends[lead] - starts[lead]) * sign) // abs(steps[lead])
    if any(
        start + turns * step != end for start, step, end in zip(starts, steps, ends, strict=True)
    ):
        return None
    goes_on = turns.growth("N") > 0 if turns.terms else turns.constant >= fewest
    if not goes_on:
        return None

    taken = {name for formula in starts + ends for name in formula.variables()}
    counter = next(name for name in "ijklmpqrstuvw" if name not in taken)
    # `turn` is how many steps have been taken, as a formula in the counter.
    turn = Formula.variable(counter)
    first, last = Formula(0), turns
    if abs(steps[lead]) == 1:
        # The counter can be the leading hole itself, which reads better in an answer.
        turn = (turn - starts[lead]) * sign
        first, last = starts[lead], ends[lead]
    formulas = iter([start + turn * step for start, step in zip(starts, steps, strict=True)])
    items = tuple(_with_holes(item, formulas) for item in block)
    return Loop(items, counter, first, last, 1, block[0].at)


def _with_holes(item: Item, formulas: Iterator[Formula]) -> Item:
    """The round with each of its holes replaced by the next formula."""
    if isinstance(item, Together):
        parts = tuple(_with_holes(part, formulas) for part in item.parts)
        return Together(tuple(part for part in parts if isinstance(part, Single | Range)), item.at)
    first = Single(next(formulas), item.at)
    if isinstance(item, Range):
        return Range(first, Single(next(formulas), item.last.at), item.stride)
    return first


def _steps(earlier: Item, later: Item) -> list[int] | None:
    """How far each hole moves from one round to another, if they differ in nothing else."""
    pairs = _paired_holes([earlier], [later])
    if pairs is None:
        return None
    gaps = [gap(first, second) for first, second in pairs]
    known_gaps = [size for size in gaps if size is not None]
    return known_gaps if len(known_gaps) == len(gaps) else None


def _paired_holes(
    block: Sequence[Item], later: Sequence[Item]
) -> list[tuple[Single, Single]] | None:
    """Each hole of a block with its counterpart in a later one, if the two have one shape."""
    if list(map(_shape, block)) != list(map(_shape, later)):
        return None
    firsts = [hole for item in block for hole in _holes(item)]
    seconds = [hole for item in later for hole in _holes(item)]
    return list(zip(firsts, seconds, strict=True))


def _shape(item: Item) -> object:
    """What two rounds must share to be one round of a pattern. No two loops share it."""
    if isinstance(item, Range):
        return item.stride
    if isinstance(item, Together):
        return tuple(map(_shape, item.parts))
    return "hole" if isinstance(item, Single) else item


def _holes(item: Item) -> list[Single]:
    if isinstance(item, Range):
        return [item.first, item.last]
    if isinstance(item, Together):
        return [hole for part in item.parts for hole in _holes(part)]
    return [item] if isinstance(item, Single) else []


def _direction(first: Single, last: Single) -> int:
    """1 if `last` is past `first` when N is large, -1 if it is before, and otherwise 0."""
    distance: float | None = gap(first, last)
    if distance is None and isinstance(first.value, Formula) and isinstance(last.value, Formula):
        distance = (last.value - first.value).growth("N")
    if not distance:
        return 0
    return 1 if distance > 0 else -1
