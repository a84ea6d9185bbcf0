"""What a text says, with N still symbolic. `at` is an offset into the text, for messages."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from strategies.formulas import Formula
from strategies.sequence import Hole


@dataclass(frozen=True, slots=True)
class Letter:
    """A hole given by its letter on a board without names: A is the first."""

    letter: str


@dataclass(frozen=True, slots=True)
class Name:
    """A hole given by the name it has on the board."""

    hole: Hole


@dataclass(frozen=True, slots=True)
class Single:
    """One hole. Outside a `Together` it is also one round."""

    value: Formula | Letter | Name
    at: int


@dataclass(frozen=True, slots=True)
class Range:
    """From `first` towards `last`, up or down, `stride` holes at a time."""

    first: Single
    last: Single
    stride: int = 1

    @property
    def at(self) -> int:
        return self.first.at


@dataclass(frozen=True, slots=True)
class Together:
    """One round that checks all its parts. With none, it is a wait."""

    parts: tuple["Single | Range | Loop", ...]
    at: int


@dataclass(frozen=True, slots=True)
class Times:
    """The items, played `count` times."""

    items: tuple["Item", ...]
    count: int
    at: int


@dataclass(frozen=True, slots=True)
class Loop:
    """The items once for each value of `counter`, which runs like a range: up or down."""

    items: tuple["Item", ...]
    counter: str
    first: Formula
    last: Formula
    stride: int
    at: int


@dataclass(frozen=True, slots=True)
class Choice:
    """`items` if N leaves this remainder, and `otherwise` if not."""

    items: tuple["Item", ...]
    modulus: int
    remainder: int
    otherwise: tuple["Item", ...]
    at: int

    def chosen(self, holes: int) -> tuple["Item", ...]:
        return self.items if holes % self.modulus == self.remainder else self.otherwise


Item = Single | Range | Together | Times | Loop | Choice


@dataclass(frozen=True)
class Program:
    """`prefix` once, then `cycle` for ever. `notes` say how loose text was read."""

    text: str
    prefix: tuple[Item, ...]
    cycle: tuple[Item, ...]
    notes: tuple[str, ...]

    def singles(self) -> Iterator[Single]:
        """Every hole that is written out.

        A range gives its two ends. A loop gives the holes of its first turn and of its last.
        """
        return _singles(self.prefix + self.cycle, {})

    @property
    def names_zero(self) -> bool:
        zero = Formula(0)
        return any(single.value == zero for single in self.singles())

    @property
    def uses_letters(self) -> bool:
        return any(isinstance(single.value, Letter) for single in self.singles())


def _singles(items: tuple[Item, ...], counters: Mapping[str, Formula]) -> Iterator[Single]:
    for item in items:
        if isinstance(item, Single):
            if counters and isinstance(item.value, Formula):
                yield Single(item.value.substituted(counters), item.at)
            else:
                yield item
        elif isinstance(item, Range):
            yield from _singles((item.first, item.last), counters)
        elif isinstance(item, Together):
            yield from _singles(item.parts, counters)
        elif isinstance(item, Times):
            yield from _singles(item.items, counters)
        elif isinstance(item, Choice):
            yield from _singles(item.items + item.otherwise, counters)
        else:
            for end in (item.first, item.last):
                at_this_end = {**counters, item.counter: end.substituted(counters)}
                yield from _singles(item.items, at_this_end)


def gap(first: Single, second: Single) -> int | None:
    """How far `second` is past `first`, if that is the same for every N."""
    if isinstance(first.value, Formula) and isinstance(second.value, Formula):
        if first.value.terms != second.value.terms:
            return None
        return second.value.constant - first.value.constant
    first_letter, second_letter = _letter(first), _letter(second)
    if first_letter is None or second_letter is None:
        return None
    return ord(second_letter) - ord(first_letter)


def _letter(single: Single) -> str | None:
    value = single.value
    if isinstance(value, Letter):
        return value.letter
    if isinstance(value, Name) and isinstance(value.hole, str) and len(value.hole) == 1:
        return value.hole
    return None


def spell(single: Single) -> str:
    """The hole as a message shows it."""
    value = single.value
    if isinstance(value, Formula):
        return str(value)
    return value.letter if isinstance(value, Letter) else str(value.hole)
