"""What an ellipsis leaves out. It goes on with the pattern before it, or it is refused.

A pattern is a block of rounds that comes again and again, with each hole a fixed step further:
`2, 2, 3, 3, ..., 6, 6`, or `{1,2}, {2,3}, ..., {N-1,N}`. With one hole a block, it is a range.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from strategies.errors import InputError, error_at
from strategies.formulas import Formula
from strategies.notation.entries import Bracket, Entry
from strategies.notation.syntax import Item, Loop, Range, Single, Together, gap, spell
from strategies.notation.tokens import ARROW, SPACE, Kind, Token

_LONGEST_BLOCK = 12
# How many rounds before an ellipsis are searched for a block that comes again.
_LOOK_BACK = 4 * _LONGEST_BLOCK


def fold_ellipses(
    text: str, entries: list[Entry], read_round: Callable[[Bracket], Item]
) -> list[Entry]:
    """Replace each ellipsis, with the rounds that show its pattern, by a range or a loop."""
    folded: list[Entry] = []
    at = 0
    while at < len(entries):
        entry = entries[at]
        at += 1
        if not entry.is_mark(Kind.ELLIPSIS):
            folded.append(entry)
            continue
        following = entries[at : at + _LONGEST_BLOCK]
        ellipsis = _Ellipsis(
            text,
            entry,
            before=_rounds_before(folded, entry, read_round),
            after=_rounds(following, read_round),
        )
        item, used_before, used_after = ellipsis.read(folded)
        opening = folded[-used_before]
        folded[-used_before:] = [Entry(item, opening.strength, opening.link, is_folded=True)]
        at += used_after
    return folded


def _rounds_before(
    folded: list[Entry], ellipsis: Entry, read_round: Callable[[Bracket], Item]
) -> list[Entry]:
    """The rounds before the ellipsis, back to the start of its clause."""
    if not folded:
        return []
    strongest = max(ARROW, ellipsis.strength, folded[-1].strength)
    start = len(folded) - 1
    while start > 0 and folded[start].strength <= strongest and not folded[start].is_folded:
        start -= 1
    return _rounds(folded[start:][::-1], read_round)[::-1]


def _rounds(entries: Sequence[Entry], read_round: Callable[[Bracket], Item]) -> list[Entry]:
    """The first entries, as far as they can be part of a pattern, with their brackets read."""
    rounds: list[Entry] = []
    for entry in entries:
        thing = entry.thing
        if isinstance(thing, Bracket) and thing.is_flat:
            # Brackets that cannot be one round may yet be a group, with a count after it.
            with suppress(InputError):
                thing = read_round(thing)
        if entry.is_folded or not isinstance(thing, Single | Range | Together):
            break
        if isinstance(thing, Together) and any(isinstance(part, Loop) for part in thing.parts):
            break
        rounds.append(replace(entry, thing=thing))
    return rounds


def _holes(thing: object) -> list[Single]:
    if isinstance(thing, Single):
        return [thing]
    if isinstance(thing, Range):
        return [thing.first, thing.last]
    if isinstance(thing, Together):
        return [hole for part in thing.parts for hole in _holes(part)]
    return []


def _shape(thing: object) -> object:
    """What two rounds must share to be one round of a pattern, a step apart."""
    if isinstance(thing, Range):
        return thing.stride
    if isinstance(thing, Together):
        return tuple(map(_shape, thing.parts))
    return "hole" if isinstance(thing, Single) else thing


def _paired_holes(
    block: Sequence[Entry], later: Sequence[Entry]
) -> list[tuple[Single, Single]] | None:
    """Each hole of a block with its counterpart in a later one, if the two have one shape."""
    if [_shape(entry.thing) for entry in block] != [_shape(entry.thing) for entry in later]:
        return None
    firsts = [hole for entry in block for hole in _holes(entry.thing)]
    seconds = [hole for entry in later for hole in _holes(entry.thing)]
    return list(zip(firsts, seconds, strict=True))


def _steps(earlier: Entry, later: Entry) -> list[int] | None:
    """How far each hole moves from one round to another, if they differ in nothing else."""
    pairs = _paired_holes([earlier], [later])
    if pairs is None:
        return None
    gaps = [gap(first, second) for first, second in pairs]
    known_gaps = [size for size in gaps if size is not None]
    return known_gaps if len(known_gaps) == len(gaps) else None


def _direction(first: Single, last: Single) -> int:
    """1 if `last` is past `first` when N is large, -1 if it is before, and otherwise 0."""
    distance: float | None = gap(first, last)
    if distance is None and isinstance(first.value, Formula) and isinstance(last.value, Formula):
        distance = (last.value - first.value).growth("N")
    if not distance:
        return 0
    return 1 if distance > 0 else -1


@dataclass(frozen=True)
class _Pattern:
    """A block of `period` rounds that comes at least twice, in the last `length` rounds."""

    period: int
    length: int
    # For each of those rounds, how far its holes are from the same holes a block earlier or later.
    steps: list[list[int]]

    @property
    def step_sizes(self) -> set[int]:
        return {step for steps in self.steps for step in steps}

    @property
    def is_convincing(self) -> bool:
        """Whether the pattern is too regular to be chance.

        Any four holes are two blocks of some pattern. So either all holes must move by the same
        step, or the pattern must go on for at least two rounds after its second block.
        """
        moves_as_one = len(self.step_sizes) == 1
        return moves_as_one or self.length > 2 * self.period + 1


def _patterns(before: list[Entry]) -> Iterator[_Pattern]:
    """The patterns that the rounds end with, from the shortest block up."""
    backwards = before[-_LOOK_BACK:][::-1]
    longest = 0
    for period in range(1, min(_LONGEST_BLOCK, len(backwards) // 2) + 1):
        steps: list[list[int]] = []
        for later, earlier in zip(backwards, backwards[period:], strict=False):
            step = _steps(earlier, later)
            if step is None or (len(steps) >= period and step != steps[-period]):
                break
            steps.append(step)
        # Two blocks of a pattern are a longer block. That counts only if it covers more rounds.
        if len(steps) >= period and len(steps) + period > longest:
            steps += steps[-period:]
            longest = len(steps)
            yield _Pattern(period, len(steps), steps[::-1])


@dataclass
class _Ellipsis:
    """One ellipsis, with the rounds on each side that could belong to its pattern."""

    text: str
    dots: Entry
    before: list[Entry]
    after: list[Entry]

    def read(self, earlier: list[Entry]) -> tuple[Item, int, int]:
        """What the ellipsis stands for, and how many rounds before and after it that replaces.

        `earlier` is all the entries before the ellipsis, also those that are in no pattern.
        """
        if not self.before or not self.after:
            raise self._error(
                "an ellipsis needs a hole on each side; to go on for ever, write repeat"
            )
        patterns = list(_patterns(self.before))
        # The pattern that accounts for the most rounds is tried first.
        while patterns:
            pattern = patterns.pop()
            if pattern.period == 1 and isinstance(self.before[-1].thing, Single):
                # One hole that moves by a fixed step is a range.
                break
            found = self._as_loop(pattern)
            # In `2, 2, 3, 4, ..., 5, 8`, the count 2, 3, 4 is a better pattern than the pairs.
            has_rival = not pattern.is_convincing and any(
                other.is_convincing and other.length > 2 for other in patterns
            )
            if found and not has_rival:
                return found
            if found or self._may_be_meant(pattern):
                raise self._unclear_pattern()
        return self._as_range(earlier)

    def _error(self, cause: str) -> InputError:
        return error_at(self.text, self.dots.thing.at, cause)

    def _unclear_pattern(self) -> InputError:
        return self._error(
            "which pattern do these dots go on with? Show it twice before them and once after,"
            " as in 2, 2, 3, 3, ..., 6, 6; or write (i, i) for i in 2..6; or a range, 3..6"
        )

    def _as_loop(self, pattern: _Pattern) -> tuple[Loop, int, int] | None:
        """The loop, if the rounds after the ellipsis are a later block of the pattern."""
        period = pattern.period
        shown = self.before[-pattern.length :]
        last_block = self.after[:period]
        # A block may begin at any round of the first period, so each is tried.
        for start in range(period):
            steps = [step for own in pattern.steps[start : start + period] for step in own]
            # The last block comes no earlier than the first one that the text leaves out.
            fewest = ceil((pattern.length - start) / period)
            loop = _loop_between(shown[start : start + period], last_block, steps, fewest)
            if loop is None:
                continue
            if len({entry.strength for entry in shown[1:]}) > 1:
                raise self._error("is each group one round? Write {1, 2}, {2, 3}, ..., {8, 9}")
            return loop, pattern.length - start, period
        return None

    def _may_be_meant(self, pattern: _Pattern) -> bool:
        """Whether the author may have meant this pattern to lead to the hole after the dots."""
        last = _holes(self.before[-1].thing)
        target = _holes(self.after[0].thing)
        if len(last) != 1 or len(target) != 1:
            return False
        direction = _direction(last[0], target[0])
        if pattern.step_sizes == {0}:
            # A block that stands still can lead only to one of its own holes.
            block = self.before[-pattern.period :]
            own_holes = [hole.value for entry in block for hole in _holes(entry.thing)]
            return target[0].value in own_holes
        heads_there = any(step * direction > 0 for step in pattern.step_sizes)
        return heads_there and pattern.is_convincing

    def _as_range(self, earlier: list[Entry]) -> tuple[Range, int, int]:
        """The ellipsis as a range from the holes before it to the hole after it. See `read`."""
        run = self._holes_before()
        last = self.after[0].thing
        if not run or not isinstance(last, Single):
            raise self._unclear_pattern()
        # `2...5` is the range 2..5, unless the holes before it lead to 5 by a longer stride.
        if self._is_tight() and not self._may_stride(run, last):
            run = run[-1:]
        count, stride = self._even_count(run, last)
        if self._is_tight() and count == 2 and stride > 1:
            raise self._error("which stride? Write it out, as in 2..8 by 2")
        if _grows(run):
            raise self._unclear_pattern()
        if count == 1:
            self._refuse_other_readings(last, earlier)
        return Range(run[-count], last, stride), count, 1

    def _holes_before(self) -> list[Single]:
        """The single holes that stand directly before the ellipsis."""
        run: list[Single] = []
        for entry in reversed(self.before):
            if not isinstance(entry.thing, Single):
                break
            run.append(entry.thing)
        return run[::-1]

    def _is_tight(self) -> bool:
        """Whether the dots touch the hole before them, with no separator, as in `2...5`."""
        unseparated = self.dots.strength == self.after[0].strength == SPACE
        return unseparated and self.text[self.dots.thing.at - 1] != " "

    def _may_stride(self, run: list[Single], last: Single) -> bool:
        """Whether the run ends with a step of two or more that may be meant to lead to `last`."""
        step = gap(run[-2], run[-1]) if len(run) > 1 else None
        if step is None or abs(step) < 2 or step * _direction(run[-1], last) <= 0:
            return False
        is_shown_twice = len(run) > 2 and gap(run[-3], run[-2]) == step
        return is_shown_twice or (gap(run[-1], last) or 0) % step == 0

    def _even_count(self, run: list[Single], last: Single) -> tuple[int, int]:
        """How many holes at the end of `run` begin the count to `last`, and its stride."""
        gaps = [gap(earlier, later) for earlier, later in pairwise(run)]
        step = gaps[-1] if gaps else None
        if not step:
            return 1, 1
        count = 1
        for size in reversed(gaps):
            if size != step:
                break
            count += 1
        distance = gap(run[-1], last)
        if distance is None:
            lands = step * _direction(run[-1], last) > 0
        else:
            lands = distance % step == 0 and distance // step >= 0
        # A stride that is shown only once, after another step, is unsure: 1, 2, 4, ... may double.
        uneven = count == 2 and abs(step) > 1 and len(gaps) > 1 and (gaps[-2] or 0) * step > 0
        if not lands or uneven:
            span = f"{spell(run[-1])}..{spell(last)}"
            raise self._error(
                f"the holes before this do not count evenly to {spell(last)}: write a range,"
                f" {span}, or one with a stride, {span} by {max(abs(step), 2)}"
            )
        return count, abs(step)

    def _refuse_other_readings(self, last: Single, earlier: list[Entry]) -> None:
        """One hole shows no step, so the step is 1 only if nothing near suggests another."""
        first = self.before[-1].thing
        assert isinstance(first, Single)
        direction = _direction(first, last)
        previous = earlier[-2].thing if len(earlier) > 1 else None
        in_clause = earlier[-1].strength <= ARROW
        following = self.after[1].thing if len(self.after) > 1 else None
        step_after = gap(last, following) if isinstance(following, Single) else None

        # As in `2..8 by 2, 10, ..., 20`, or in `2, ..., 6, 8`.
        strides_before = isinstance(previous, Range) and previous.stride > 1 and in_clause
        strides_after = (
            step_after is not None
            and step_after * direction > 1
            and (gap(first, last) or 0) % step_after == 0
            and self.after[1].strength == self.after[0].strength
        )
        if strides_before or strides_after:
            raise self._error("which stride? Write it out, as in 2..8 by 2")

        # As in `2, 2, ..., 6, 6`, where each hole may be meant twice.
        doubled = len(self.before) > 1 and _steps(self.before[-2], self.before[-1]) == [0]
        if doubled and (step_after == 0 or direction == 0):
            raise self._unclear_pattern()
        # As in `2, wait, 3, ..., 6`, where a wait may be meant after each hole.
        holes = [hole for entry in self.before for hole in _holes(entry.thing)]
        after_wait = len(self.before) > 2 and not _holes(self.before[-2].thing)
        if after_wait and len(holes) > 1 and (gap(holes[-2], first) or 0) * direction > 0:
            raise self._unclear_pattern()
        if isinstance(previous, Loop) and in_clause:
            raise self._unclear_pattern()


def _grows(run: list[Single]) -> bool:
    """Whether the holes end with three ever longer counts, like `1, 1, 2, 1, 2, 3`."""
    lengths = [1]
    for earlier, later in pairwise(run):
        if gap(earlier, later) == 1:
            lengths[-1] += 1
        else:
            lengths.append(1)
    if len(lengths) < 3:
        return False
    shortest, middle, longest = lengths[-3:]
    return longest - middle == middle - shortest > 0


def _loop_between(
    block: list[Entry], last_block: list[Entry], steps: list[int], fewest: int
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
    items = tuple(_with_holes(entry.thing, formulas) for entry in block)
    return Loop(items, counter, first, last, 1, block[0].thing.at)


def _with_holes(thing: Item | Bracket | Token, formulas: Iterator[Formula]) -> Item:
    """The round with each of its holes replaced by the next formula."""
    if isinstance(thing, Together):
        parts = tuple(_with_holes(part, formulas) for part in thing.parts)
        return Together(tuple(part for part in parts if isinstance(part, Single | Range)), thing.at)
    first = Single(next(formulas), thing.at)
    if isinstance(thing, Range):
        return Range(first, Single(next(formulas), thing.last.at), thing.stride)
    return first
