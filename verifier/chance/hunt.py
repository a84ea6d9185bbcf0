"""What the engines of this package are handed. Nothing here needs NumPy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from strategies.sequence import unroll
from verifier.game import Checks, Game
from verifier.verdict import LimitReached

# The legal moves from a hole after a round's checks. The random bunny takes each equally often.
LegalMoves = Callable[[int, Checks], tuple[int, ...]]


@dataclass(frozen=True)
class Rounds:
    """A sequence with holes as indices. A finite one has no cycle."""

    prefix: Sequence[Checks]
    cycle: Sequence[Checks] = ()

    @classmethod
    def split(cls, rounds: Sequence[Checks], repeat_from: int | None) -> "Rounds":
        at = len(rounds) if repeat_from is None else repeat_from
        return cls(rounds[:at], rounds[at:])

    @property
    def repeat_from(self) -> int | None:
        return len(self.prefix) if self.cycle else None

    @property
    def written(self) -> list[Checks]:
        return [*self.prefix, *self.cycle]

    def __iter__(self) -> Iterator[Checks]:
        return unroll(self.written, self.repeat_from)


@dataclass
class Meter:
    """Counts work rather than time, so that the same question always gets the same answer."""

    most: float
    spent: float = 0

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.most:
            raise LimitReached(f"it takes more than {self.most:,} steps, which is the limit")


def count_moves(game: Game) -> int:
    return sum(map(len, game.moves))
