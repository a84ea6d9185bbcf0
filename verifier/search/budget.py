"""Time, memory and progress. Every long loop of the search spends from one budget."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf

from verifier.verdict import LimitReached

# A unit of work is about one operation on a set. The clock is read once in this many.
_WORK_BETWEEN_LOOKS = 20_000
_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Progress:
    checks: int
    lower_bound: int
    # The rounds of the best sequence so far.
    rounds: int | None
    sets: int
    seconds: float


class _AllowanceSpent(Exception):
    pass


class Budget:
    def __init__(
        self, seconds: float, megabytes: float, report: Callable[[Progress], None] | None = None
    ) -> None:
        self.seconds, self.megabytes, self._report = seconds, megabytes, report
        self.status: Callable[[float], Progress] | None = None
        self._started = time.monotonic()
        self._next_report = _SECONDS_BETWEEN_REPORTS
        self.work, self._next_look, self._allowed = 0, _WORK_BETWEEN_LOOKS, inf
        self._first_megabytes: float | None = None

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self._started)

    def spend(self, work: int) -> None:
        """Raise LimitReached if the time or the memory has run out."""
        self.work += work
        if self.work > self._allowed:
            raise _AllowanceSpent
        if self.work > self._next_look:
            self._next_look = self.work + _WORK_BETWEEN_LOOKS
            self._look()

    @contextmanager
    def attempt(self, work: float) -> Iterator[None]:
        """Leave the block quietly after this much work. Unlike time, work repeats exactly."""
        self._allowed = self.work + work
        try:
            with suppress(_AllowanceSpent):
                yield
        finally:
            self._allowed = inf

    def _look(self) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed > self.seconds:
            raise LimitReached(f"the time limit of {self.seconds:g} s was reached")
        if elapsed < self._next_report:
            return
        self._next_report = elapsed + _SECONDS_BETWEEN_REPORTS
        import psutil

        megabytes = psutil.Process().memory_info().rss / 2**20
        # What a program held before it called the search is not the search's.
        self._first_megabytes = self._first_megabytes or megabytes
        if megabytes - self._first_megabytes > self.megabytes:
            raise LimitReached(f"the memory limit of {self.megabytes:g} MB was reached")
        if self._report and self.status:
            self._report(self.status(elapsed))
