"""A sequence of rounds: finite, or a prefix and a cycle repeated for ever."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import TypeVar, overload

from strategies.errors import InputError
from strategies.limits import require_whole

Hole = Hashable
Round = tuple[Hole, ...]
T = TypeVar("T")


def unroll(items: Sequence[T], repeat_from: int | None) -> Iterator[T]:
    """The items in order, then `items[repeat_from:]` for ever if there is such an index."""
    return iter(items) if repeat_from is None else chain(items, cycle(items[repeat_from:]))


@dataclass(frozen=True)
class CheckSequence(Sequence[Round]):
    """The holes checked in each round. `rounds[repeat_from:]` repeats for ever."""

    rounds: tuple[Round, ...]
    repeat_from: int | None = None

    def __post_init__(self) -> None:
        if self.repeat_from is None:
            return
        require_whole(self.repeat_from, "repeat_from", 0)
        if self.repeat_from >= len(self.rounds):
            raise InputError(
                f"repeat_from is {self.repeat_from}, but the sequence has {len(self)} rounds"
            )

    def __len__(self) -> int:
        return len(self.rounds)

    def __iter__(self) -> Iterator[Round]:
        return iter(self.rounds)

    @overload
    def __getitem__(self, index: int) -> Round: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Round, ...]: ...
    def __getitem__(self, index: int | slice) -> Round | tuple[Round, ...]:
        return self.rounds[index]

    @property
    def width(self) -> int:
        """The most checks in any round."""
        return max(map(len, self.rounds), default=0)

    def first(self, count: int) -> "CheckSequence":
        """The finite sequence of the first `count` rounds, or of all if there are fewer."""
        return CheckSequence(tuple(islice(unroll(self.rounds, self.repeat_from), count)))


@dataclass(frozen=True)
class Computed:
    """A catalog strategy with no end, whose rounds are computed from the game as needed."""

    # The name in the catalog, such as "argmax".
    rule: str
    # How much weight the rule gives to holes that it has neglected. Not every rule uses this.
    c: float = 0.0
    # Whether it reckons that a bunny in an end hole steps inwards with a chance of only one half,
    # so that the other half of that hole's probability is lost.
    leaky: bool = False
