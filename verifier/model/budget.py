"""The one work counter. Every long loop of every engine spends from a `Budget`.

Engines are steered by counted work, so that the same question gets the same answer on any machine.
The clock and the memory only ever end a job. A unit of work is whatever the engine counts: about
one operation on a set for the search, and one move followed for the odds.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from math import inf
from typing import Any

from strategies.errors import InputError
from verifier.model.verdict import LimitReached, Stop

# The clock is read once in so much work.
_WORK_BETWEEN_LOOKS = 20_000
_SECONDS_BETWEEN_REPORTS = 0.1


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _AllowanceSpent(Exception):
    """It leaves the block of a `Budget.attempt` whose work is used up."""


@dataclass
class _Tally:
    """What a budget shares with its parts."""

    work: float = 0
    cut_short_by: Stop | None = None


class Budget:
    """Limits on seconds, megabytes and work.

    `spend` raises LimitReached at a limit. A job that would rather finish with what it has calls
    `count`, and asks `is_spent`.
    """

    def __init__(
        self,
        seconds: float = inf,
        megabytes: float = inf,
        report: Callable[[Any], None] | None = None,
        *,
        most_work: float = inf,
    ) -> None:
        self.seconds = seconds
        self.megabytes = megabytes
        self.most_work = most_work
        # How many cores the job may use. That changes its speed, and never its counted work.
        self.jobs = 1
        # The job sets `status`, a function from the seconds that have passed to an account of its
        # progress. Now and then, that account is passed to `report`.
        self._report = report
        self.status: Callable[[float], object] | None = None
        self.is_compiling = False
        self._tally = _Tally()
        self._started = time.monotonic()
        self._next_report = _SECONDS_BETWEEN_REPORTS
        self._next_look: float = _WORK_BETWEEN_LOOKS
        self._allowed_for_attempt = inf
        self._first_megabytes: float | None = None

    @classmethod
    def for_a_job(
        cls, seconds: float, megabytes: float = inf, report: Callable[[Any], None] | None = None
    ) -> "Budget":
        """A budget with limits that the user gave. In a command, its clock is the command's."""
        for name, limit in (("time", seconds), ("memory", megabytes)):
            if not limit > 0:
                raise InputError(f"the {name} limit must be more than 0, not {limit:g}")
        budget = cls(seconds, megabytes, report)
        if whole := command_budget.get():
            budget._started = whole._started
        return budget

    @property
    def work(self) -> float:
        return self._tally.work

    @property
    def work_left_in_attempt(self) -> float:
        """The work that the current `attempt` may still do. Outside any, it is infinite."""
        return self._allowed_for_attempt - self.work

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self._started)

    @property
    def cut_short_by(self) -> Stop | None:
        """What, other than counted work, has ended some part of the job. A rerun may differ."""
        return self._tally.cut_short_by

    @property
    def interrupted(self) -> bool:
        return self._tally.cut_short_by is Stop.INTERRUPT

    def cut_short(self, cause: Stop) -> None:
        """Note why the job is ending early. Ctrl-C, once noted, stays the cause."""
        if not self.interrupted:
            self._tally.cut_short_by = cause

    def count(self, work: float) -> None:
        """Count the work, without looking at any limit."""
        self._tally.work += work

    def is_spent(self) -> bool:
        """Whether the work or the time has run out, or Ctrl-C has been pressed."""
        if self.work >= self.most_work or self.interrupted:
            return True
        if self.seconds_left <= 0:
            self.cut_short(Stop.TIME)
            return True
        return False

    def spend(self, work: float) -> None:
        """Count the work, and raise LimitReached if a limit has been passed."""
        self._tally.work = done = self._tally.work + work
        if done > self._allowed_for_attempt:
            raise _AllowanceSpent
        if done > self.most_work:
            raise LimitReached(f"it takes more than {self.most_work:,} steps, which is the limit")
        if done > self._next_look:
            self._next_look = done + _WORK_BETWEEN_LOOKS
            self.look()

    @contextmanager
    def attempt(self, work: float) -> Iterator[None]:
        """Leave the block quietly after this much work. Unlike time, work repeats exactly."""
        allowed_outside = self._allowed_for_attempt
        self._allowed_for_attempt = min(allowed_outside, self.work + work)
        try:
            yield
        except _AllowanceSpent:
            # An attempt around this one may be used up as well.
            if self.work > allowed_outside:
                raise
        finally:
            self._allowed_for_attempt = allowed_outside

    @contextmanager
    def pause_to_compile(self) -> Iterator[None]:
        """Report that Numba is compiling, and stop the clock until it has finished."""
        paused_at = time.monotonic()
        self.is_compiling = True
        try:
            if self._report and self.status:
                self._report(self.status(paused_at - self._started))
            yield
        finally:
            self.is_compiling = False
            self._started += time.monotonic() - paused_at

    def lift_limits(self) -> None:
        """The job is over. What is still asked of it, such as its proof, is never cut short."""
        self.seconds = self.megabytes = self.most_work = inf
        self._report = None

    def part(self, share: float) -> "Budget":
        """A budget for one stage, with this share of the work that is left.

        The stage gets a larger share of the time that is left, so that on any ordinary machine it
        is the count that ends the stage. What the stage spends, the whole has spent too.
        """
        # Twice the share, but no more than halfway from the share to all of the time.
        share_of_time = min(2 * share, (1 + share) / 2)
        stage = copy(self)
        stage.most_work = self.work + (self.most_work - self.work) * share
        stage.seconds = self.seconds_left * share_of_time
        stage._started = time.monotonic()
        return stage

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """In this block Ctrl-C spends the budget, and a second Ctrl-C leaves the block at once."""
        try:
            with self.finishing():
                yield
        except KeyboardInterrupt:
            self.cut_short(Stop.INTERRUPT)

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """In this block the job's first Ctrl-C only spends the budget. A later one raises.

        So the first Ctrl-C loses no result. It also cannot get lost in Numba's compiler, which
        swallows a KeyboardInterrupt.
        """

        def note_interrupt(*_: object) -> None:
            if self.interrupted:
                raise KeyboardInterrupt
            self.cut_short(Stop.INTERRUPT)

        # Only the main thread may set handlers, and a program's own handlers are left alone.
        in_main_thread = threading.current_thread() is threading.main_thread()
        signals = [
            number
            for number in (signal.SIGINT, signal.SIGTERM)
            if in_main_thread and signal.getsignal(number) is signal.default_int_handler
        ]
        try:
            for number in signals:
                signal.signal(number, note_interrupt)
            yield
        finally:
            for number in signals:
                signal.signal(number, signal.default_int_handler)

    def time_is_up(self) -> LimitReached:
        """What to raise once the time has run out."""
        return LimitReached(f"the time limit of {self.seconds:g} s was reached", Stop.TIME)

    def look(self) -> None:
        """Raise LimitReached if the time or the memory has run out, and report if that is due."""
        elapsed = time.monotonic() - self._started
        if elapsed > self.seconds:
            raise self.time_is_up()
        if elapsed < self._next_report:
            return
        self._next_report = elapsed + _SECONDS_BETWEEN_REPORTS
        # A browser has no psutil, and limits the memory itself.
        if self.megabytes < inf and sys.platform != "emscripten":
            self._watch_memory()
        if self._report and self.status:
            self._report(self.status(elapsed))

    def _watch_memory(self) -> None:
        import psutil

        megabytes = psutil.Process().memory_info().rss / 2**20
        # The memory that the program held before it called the engine does not count.
        if self._first_megabytes is None:
            self._first_megabytes = megabytes
        if megabytes - self._first_megabytes > self.megabytes:
            reason = f"the memory limit of {self.megabytes:g} MB was reached"
            raise LimitReached(reason, Stop.MEMORY)


# The budget of the command that is running, if its time limit is for all that it does.
command_budget: ContextVar[Budget | None] = ContextVar("command_budget", default=None)


@contextmanager
def one_budget(seconds: float) -> Iterator[None]:
    """In this block, every job's time counts from now."""
    token = command_budget.set(Budget(seconds))
    try:
        yield
    finally:
        command_budget.reset(token)
