"""A list that ends, or whose last part repeats for ever: the form of sequences and of walks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import lcm
from typing import Any, Generic, TypeVar

from strategies.sequence import CheckSequence, unroll
from verifier.model.board import Board, Checks

T = TypeVar("T")


@dataclass(frozen=True)
class Looping(Generic[T]):
    """`items[repeat_from:]` repeats for ever. With `repeat_from` None, the items simply end."""

    items: Sequence[T]
    repeat_from: int | None = None

    @classmethod
    def of(cls, prefix: Sequence[T], cycle: Sequence[T]) -> "Looping[T]":
        """The prefix, and then the cycle for ever. With an empty cycle, the list ends."""
        return cls((*prefix, *cycle), len(prefix) if cycle else None)

    @property
    def ends(self) -> bool:
        return self.repeat_from is None

    @property
    def prefix(self) -> Sequence[T]:
        return self.items if self.repeat_from is None else self.items[: self.repeat_from]

    @property
    def cycle(self) -> Sequence[T]:
        return () if self.repeat_from is None else self.items[self.repeat_from :]

    def __iter__(self) -> Iterator[T]:
        """The items in order, and for ever if they repeat."""
        return unroll(self.items, self.repeat_from)

    def place_of(self, index: int) -> int:
        """Where in `items` the item with this index stands."""
        if index < len(self.items) or self.repeat_from is None:
            return index
        period = len(self.items) - self.repeat_from
        return self.repeat_from + (index - self.repeat_from) % period

    def at(self, index: int) -> T:
        return self.items[self.place_of(index)]

    def repeating_later(self, delay: int) -> "Looping[T]":
        """The same endless list, with so many more items written out before its cycle."""
        if self.repeat_from is None or delay == 0:
            return self
        return Looping(list(islice(self, len(self.items) + delay)), self.repeat_from + delay)

    def simplest(self) -> "Looping[T]":
        """The same list, with its cycle as short and as early as it can be."""
        if self.repeat_from is None:
            return Looping(tuple(self.items))
        items = self.items
        period = _shortest_period(self.cycle)
        start = self.repeat_from
        while start > 0 and items[start - 1] == items[start - 1 + period]:
            start -= 1
        return Looping(tuple(items[: start + period]), start)

    def back_in_step_with(self, other: "Looping[Any]") -> int:
        """How many items of two endless lists show every pair of items that the lists ever make."""
        longer_prefix = max(self.repeat_from or 0, other.repeat_from or 0)
        return longer_prefix + lcm(len(self.cycle), len(other.cycle))


def _shortest_period(cycle: Sequence[Any]) -> int:
    """The length of the shortest part of which the cycle is a whole number of copies."""
    for period in range(1, len(cycle)):
        if len(cycle) % period == 0 and cycle[period:] == cycle[:-period]:
            return period
    return len(cycle)


# A sequence as engines take it: each round's checks, as indices of holes.
Rounds = Looping[Checks]


def rounds_of(board: Board, sequence: CheckSequence) -> Rounds:
    return Looping(board.indexed(sequence), sequence.repeat_from)
