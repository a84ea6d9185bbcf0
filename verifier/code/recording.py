"""What one run of a user's code is asked, and what it did.

Both hold only built-in values, so that they can be sent between processes.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from strategies.limits import MAX_CHECKS

MAX_OUTCOMES = 1_000


class Request(NamedTuple):
    holes: int
    horizon: int
    # The option that each of the first draws takes. Later draws are made at random, from `seed`.
    script: tuple[int, ...] = ()
    seed: int = 0
    # A second run has the same draws. Its hash seed, its clock and its bunny's hops differ.
    is_second: bool = False
    # Second runs of different variants are told different times, and have different hops.
    variant: int = 0


class Draw(NamedTuple):
    """A draw took the option `taken`, counted from 0, and that had the chance `share / whole`."""

    taken: int
    options: int
    share: int
    whole: int
    in_words: str


class StopCode(BaseException):
    """Ends the user's code. It is no Exception, so `except Exception` misses it."""


@dataclass
class Recording:
    """The rounds as the code gave them. Nobody has checked yet that they name holes."""

    # Of a program, these are the lines that it printed.
    rounds: list[object] = field(default_factory=list)
    # Whether the code had more rounds when it was stopped at the horizon.
    goes_on: bool = False
    # Why the code gave no further round, if it did not simply end.
    failure: str | None = None
    # Why the rounds are not those that the code means, however well they do.
    refusal: str | None = None
    # The code may give the notation instead of rounds, or a sequence that repeats.
    text: str | None = None
    repeat_from: int | None = None
    # Whether the code gave its rounds one at a time, as in a game, and not by return or yield.
    plays: bool = False
    # Whether the rounds are the looks that the code made.
    looks: bool = False
    # Whether the rounds were returned as a tuple of two numbers, which may well be (hole, tries).
    is_pair: bool = False
    # Whether N was passed to the code. Python that has no parameter for N cannot know it.
    is_given_holes: bool = False
    # The draws from `random`, or enough of them to show that there are too many outcomes.
    draws: list[Draw] = field(default_factory=list)
    # Whether the code gave `random` a seed and drew after that. The seed was ignored.
    ignores_seed: bool = False
    # Whether the code asked for the time or drew in a hop, so that another variant may differ.
    may_vary: bool = False
    # A source of chance that the code drew from, and whose outcomes cannot be listed.
    other_source: str | None = None
    # How the code was called, wherever a choice was made.
    notes: tuple[str, ...] = ()

    def add_note(self, note: str) -> None:
        if note not in self.notes:
            self.notes += (note,)

    def refuse(self, cause: str) -> NoReturn:
        """Stop the code from inside a call that it made. The cause stays if that is caught."""
        self.refusal = self.refusal or cause
        raise StopCode


def snapshot_of_round(checks: Any) -> object:
    """A round as it is now: the code may change its list later, and a generator runs only once."""
    if type(checks) is int:
        return checks
    if type(checks) is tuple:
        return tuple(map(snapshot_of_round, checks))
    may_change = isinstance(checks, Iterator) or not isinstance(checks, Hashable)
    if may_change and isinstance(checks, Iterable):
        return list(map(snapshot_of_round, islice(checks, MAX_CHECKS + 1)))
    return checks
