"""A clock that tells the user's own files a very different time. Libraries see the true one."""

import datetime
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

from verifier.code.patching import filter_for_user, replace_global
from verifier.code.recording import Recording

# The second, the minute, the hour, the weekday, the month and the year all differ.
_SECONDS_AHEAD = int(datetime.timedelta(days=397, hours=7, minutes=7, seconds=7).total_seconds())
_READS_CLOCK = "the code reads a clock, and gave the same rounds when it was told other times"
# Its attribute `told` is the recording and the seconds ahead of the second run in this thread.
_shifted_run = threading.local()


def _seconds_ahead() -> int:
    """How far the clock is ahead. A clock that the code has kept past its run tells the truth."""
    told: tuple[Recording, int] | None = getattr(_shifted_run, "told", None)
    if told is None:
        return 0
    recording, seconds = told
    recording.may_vary = True
    recording.add_note(_READS_CLOCK)
    return seconds


def _now() -> float:
    return time.time() + _seconds_ahead()


def _ahead(clock: Callable[[], float], ticks_in_a_second: int) -> Callable[[], float]:
    return lambda: clock() + ticks_in_a_second * _seconds_ahead()


def _by_default_now(convert: Callable[[float], object]) -> Callable[..., object]:
    return lambda seconds=None: convert(_now() if seconds is None else seconds)


class _Date(datetime.date):
    @classmethod
    def today(cls) -> Self:
        return cls.fromtimestamp(_now())


class _DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Self:
        return cls.fromtimestamp(_now(), tz)

    @classmethod
    def today(cls) -> Self:
        return cls.now()

    @classmethod
    def utcnow(cls) -> Self:
        return cls.now(datetime.UTC).replace(tzinfo=None)


def _stand_ins() -> Iterator[tuple[object, object]]:
    """Each way to read the time, with what takes its place."""
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        for clock, ticks in ((getattr(time, name), 1), (getattr(time, f"{name}_ns"), 10**9)):
            yield clock, _ahead(clock, ticks)
    for convert in (time.localtime, time.gmtime, time.ctime):
        yield convert, _by_default_now(convert)
    yield time.asctime, lambda when=None: time.asctime(when or time.localtime(_now()))
    yield time.strftime, lambda form, when=None: time.strftime(form, when or time.localtime(_now()))
    yield datetime.date, _Date
    yield datetime.datetime, _DateTime


_STAND_INS = {id(original): stand_in for original, stand_in in _stand_ins()}


@contextmanager
def another_time(recording: Recording, variant: int, namespace: dict[str, Any]) -> Iterator[None]:
    """`namespace` holds the code's global names, which may have been bound to a clock already."""
    with ExitStack() as undo:
        for module in (time, datetime):
            filter_for_user(undo, module, lambda value: _STAND_INS.get(id(value), value))
        for name, value in list(namespace.items()):
            if id(value) in _STAND_INS:
                replace_global(undo, namespace, name, _STAND_INS[id(value)])
        undo.callback(setattr, _shifted_run, "told", getattr(_shifted_run, "told", None))
        _shifted_run.told = recording, (1 + variant) * _SECONDS_AHEAD
        yield
