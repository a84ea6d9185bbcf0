"""Sets of N that repeat from some N on, and how to say them in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import count
from math import lcm
from typing import NamedTuple, TypeVar

PARITIES = ("even", "odd")
# A run of up to so many N is said as a list: "N = 3, 4, 5".
_MOST_LISTED = 6
# A shorter step is easier to say, and is worth up to so many further spans.
_MOST_EXTRA_SPANS = 6
Key = TypeVar("Key")


class Span(NamedTuple):
    """Every `step`-th N from `first` to `last`, or for ever. The step is even."""

    first: int
    last: int | None = None
    step: int = 2

    @property
    def parity(self) -> int:
        return self.first % 2

    def has(self, holes: int) -> bool:
        below = self.last is None or holes <= self.last
        return self.first <= holes and below and (holes - self.first) % self.step == 0

    def numbers(self) -> Iterable[int]:
        if self.last is None:
            return count(self.first, self.step)
        return range(self.first, self.last + 1, self.step)

    def ends(self) -> tuple[int, int]:
        """Two N such that linear formulas that agree on both agree on the whole span."""
        return self.first, self.first + self.step if self.last is None else self.last

    def split(self, step: int) -> Iterator[Span]:
        """The same N in spans of a longer step, which is a multiple of this one's."""
        for first in range(self.first, self.first + step, self.step):
            if self.last is None:
                yield Span(first, None, step)
            elif first <= self.last:
                yield Span(first, self.last - (self.last - first) % step, step)


@dataclass(frozen=True)
class Sizes:
    """A set of N, perhaps endless. It answers `in`, and counts upwards when iterated."""

    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, spans: Iterable[Span]) -> Sizes:
        """The union of spans that do not overlap, as spans that all have the same step."""
        given = list(spans)
        common = lcm(2, *(span.step for span in given))
        with_common_step = _joined(part for span in given for part in span.split(common))
        best = with_common_step
        for step in range(common - 2, 0, -2):
            if common % step == 0:
                most_spans = len(best) + _MOST_EXTRA_SPANS
                best = _with_shorter_step(with_common_step, step, most_spans) or best
        return cls(tuple(sorted(best, key=lambda span: span.first)))

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __contains__(self, holes: int) -> bool:
        return any(span.has(holes) for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return iter(merge(*(span.numbers() for span in self.spans)))

    def in_words(self, among: Sizes) -> str:
        """Such as "even N" or "N = 3, 4 and odd N from 9". `among` are the N in question."""
        if self and self.spans[0].step > 2:
            return _classes_in_words(self.spans)
        # The start goes without saying if the claim begins as usual, at N = 3 or N = 4.
        usual = {span for span in among.spans if span.first <= 4 and span.last is None}
        if not self:
            kind = f"{PARITIES[among.spans[0].parity]} N" if len(among.spans) == 1 else "N"
            start = "" if among.spans[0] in usual else f" from {among.spans[0].first}"
            return f"no {kind}{start}"
        if usual.issuperset(self.spans):
            return "every N" if len(self.spans) == 2 else f"{PARITIES[self.spans[0].parity]} N"
        return _runs_in_words(self.spans)


def grouped(keyed: Iterable[tuple[Key, Span]]) -> dict[Key, Sizes]:
    """The N that go with each key."""
    spans: dict[Key, list[Span]] = {}
    for key, span in keyed:
        spans.setdefault(key, []).append(span)
    return {key: Sizes.of(found) for key, found in spans.items()}


def _joined(spans: Iterable[Span]) -> list[Span]:
    """Spans of one step, joined wherever one goes on from another."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.first % span.step, span.first)):
        if joined and joined[-1].last == span.first - span.step:
            span = span._replace(first=joined.pop().first)
        joined.append(span)
    return joined


def _with_shorter_step(spans: Sequence[Span], step: int, most: int) -> list[Span] | None:
    """The same N in at most so many spans of a step that divides theirs, if that can be done."""
    result: list[Span] = []
    waiting = list(spans)
    while waiting:
        if len(result) == most:
            return None
        first = min(span.first for span in waiting)
        # Take the longest run from `first`. The spans that it draws on take turns, and it ends
        # before the first N that is missing from one of them.
        gaps = []
        for holes in range(first, first + spans[0].step, step):
            own = next((span for span in waiting if span.first == holes), None)
            if own is None:
                gaps.append(holes)
            elif own.last is not None:
                gaps.append(own.last + own.step)
        run = Span(first, min(gaps) - step if gaps else None, step)
        result.append(run)
        waiting = [rest for span in waiting for rest in _after(span, run)]
    return result


def _after(span: Span, run: Span) -> Iterator[Span]:
    """What is left of a span once a run has taken its first N."""
    if not run.has(span.first):
        yield span
    elif run.last is not None:
        first = run.last + span.step - (run.last - span.first) % span.step
        if span.last is None or first <= span.last:
            yield span._replace(first=first)


def _classes_in_words(spans: Sequence[Span]) -> str:
    """Such as "N = 4 and N mod 3 = 0 from 6". Spans that begin and end together are one phrase."""
    lone = [span.first for span in spans if span.first == span.last]
    phrases = [f"N = {', '.join(map(str, lone))}"] if lone else []
    groups: list[list[Span]] = []
    for span in spans:
        if span.first != span.last:
            its_group = next((group for group in groups if _go_together(group, span)), None)
            if its_group is None:
                groups.append([span])
            else:
                its_group.append(span)
    phrases += [_group_in_words(group) for group in groups]
    return " and ".join(phrases)


def _group_in_words(group: Sequence[Span]) -> str:
    step = group[0].step
    remainders = {span.first % step for span in group}
    # The smallest modulus that tells these N from others: 1 and 4 modulo 6 are 1 modulo 3.
    modulus = next(
        shift
        for shift in range(1, step + 1)
        if {(remainder + shift) % step for remainder in remainders} == remainders
    )
    shown = sorted({remainder % modulus for remainder in remainders})
    if modulus == 1:
        kind = "every N"
    elif modulus == 2:
        kind = f"{PARITIES[shown[0]]} N"
    else:
        kind = f"N mod {modulus} = {', '.join(map(str, shown))}"
    lasts = [span.last for span in group if span.last is not None]
    end = f" to {max(lasts)}" if lasts else ""
    return f"{kind} from {group[0].first}{end}"


def _go_together(group: Sequence[Span], span: Span) -> bool:
    """Whether the span begins and ends within one step of the group's spans."""
    if span.first - group[0].first >= span.step:
        return False
    if span.last is None:
        return group[0].last is None
    return all(
        other.last is not None and abs(other.last - span.last) < span.step for other in group
    )


def _runs_in_words(spans: Sequence[Span]) -> str:
    """Spans with a step of 2, such as "N = 3, 4 and even N from 6"."""
    phrases: list[str] = []
    last_phrase_is_a_list = False
    for first, last, step in _runs(spans):
        if last is not None and (last - first) // step < _MOST_LISTED:
            numbers = ", ".join(map(str, range(first, last + 1, step)))
            if last_phrase_is_a_list:
                phrases[-1] += f", {numbers}"
            else:
                phrases.append(f"N = {numbers}")
            last_phrase_is_a_list = True
        else:
            kind = "every" if step == 1 else PARITIES[first % 2]
            end = "" if last is None else f" to {last}"
            phrases.append(f"{kind} N from {first}{end}")
            last_phrase_is_a_list = False
    return " and ".join(phrases)


def _runs(spans: Sequence[Span]) -> Iterator[tuple[int, int | None, int]]:
    """The set in ascending runs, each as its first N, its last N and its step.

    The step is 1 where a span of odd N and a span of even N interleave, and otherwise 2.
    """
    waiting = list(spans)
    while waiting:
        span = waiting.pop(0)
        if not waiting or (span.last is not None and waiting[0].first > span.last + 1):
            # No other span begins before this one is over.
            yield span.first, span.last, 2
            continue
        other = waiting.pop(0)
        # The two interleave from the N just before `other` begins. Until then `span` is alone.
        shared_first = other.first - 1
        if shared_first > span.first:
            yield span.first, shared_first - 2, 2
        ends = [end for end in (span.last, other.last) if end is not None]
        shared_last = min(ends) + 1 if ends else None
        yield shared_first, shared_last, 1
        # What is left of the span that goes on longer may yet interleave with a later span.
        longer = max(span, other, key=lambda each: (each.last is None, each.last))
        if shared_last is not None and longer.has(shared_last + 2):
            waiting.insert(0, Span(shared_last + 2, longer.last))
