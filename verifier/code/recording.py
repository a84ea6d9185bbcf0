"""What one run of a user's code did."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from strategies.limits import MAX_CHECKS


@dataclass
class Recording:
    """The rounds as the code gave them. Nobody has checked yet that they name holes."""

    rounds: list[object] = field(default_factory=list)
    # Whether the code had more rounds when it was stopped at the horizon.
    goes_on: bool = False
    # Why the code gave no further round, if it did not simply end.
    failure: str | None = None
    # A function may return the notation instead of rounds, or a sequence that repeats.
    text: str | None = None
    repeat_from: int | None = None
    # Whether Python gave its rounds one at a time, as in a game, and did not return or yield them.
    plays: bool = False
    # Whether the rounds were returned as a tuple of two, which may well be (hole, tries).
    is_pair: bool = False
    # Whether the look was called as a method of one object, and later of another.
    plays_several_games: bool = False
    # Where the code's own bunny did not hop exactly once between two looks. See `hops`.
    uneven_hops: str | None = None
    # Whether N was passed to the code. Python that has no parameter for N cannot know it.
    is_given_holes: bool = False
    # Whether the code may have drawn a random number. That alone is no fault.
    may_be_random: bool = False
    # How the code was called, wherever a choice was made.
    notes: tuple[str, ...] = ()

    def add_note(self, note: str) -> None:
        if note not in self.notes:
            self.notes += (note,)


def snapshot_of_round(checks: Any) -> object:
    """A round as it is now: the code may change its list later, and a generator runs only once."""
    if type(checks) is int:
        return checks
    may_change = isinstance(checks, Iterator) or not isinstance(checks, Hashable)
    if may_change and isinstance(checks, Iterable):
        return list(islice(checks, MAX_CHECKS + 1))
    return checks
