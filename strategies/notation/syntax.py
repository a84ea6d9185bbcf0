"""What a text says, with N still symbolic. `at` is an offset into the text, for messages."""

from collections.abc import Iterator
from dataclasses import dataclass

from strategies.sequence import Hole
from strategies.sweeps import Linear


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
    value: Linear | Letter | Name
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

    parts: tuple[Single | Range, ...]
    at: int


@dataclass(frozen=True, slots=True)
class Times:
    items: tuple["Item", ...]
    count: int
    at: int


Item = Single | Range | Together | Times


@dataclass(frozen=True)
class Program:
    """`prefix` once, then `cycle` for ever. `notes` say how loose text was read."""

    text: str
    prefix: tuple[Item, ...]
    cycle: tuple[Item, ...]
    notes: tuple[str, ...]

    def singles(self) -> Iterator[Single]:
        """Every hole that is written out, range ends included."""
        return _singles(self.prefix + self.cycle)

    @property
    def names_zero(self) -> bool:
        zero = Linear(0, 0)
        return any(single.value == zero for single in self.singles())

    @property
    def uses_letters(self) -> bool:
        return any(isinstance(single.value, Letter) for single in self.singles())


def _singles(items: tuple[Item, ...]) -> Iterator[Single]:
    for item in items:
        if isinstance(item, Single):
            yield item
        elif isinstance(item, Range):
            yield from (item.first, item.last)
        else:
            yield from _singles(item.parts if isinstance(item, Together) else item.items)


def gap(first: Single, second: Single) -> int | None:
    """How far `second` is past `first`, if that is the same for every N."""
    a, b = first.value, second.value
    if isinstance(a, Linear) and isinstance(b, Linear) and a.slope == b.slope:
        return b.offset - a.offset
    if isinstance(a, Letter) and isinstance(b, Letter):
        return ord(b.letter) - ord(a.letter)
    return None


def spell(single: Single) -> str:
    value = single.value
    if isinstance(value, Linear):
        return str(value)
    return value.letter if isinstance(value, Letter) else str(value.hole)
