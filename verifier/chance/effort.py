"""When the optimiser stops.

It counts work, at a rate that an ordinary machine beats, so that a seed always gives the same
result. The clock steps in only where the machine is slower.
"""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# In moves followed.
_WORK_A_SECOND = 450_000_000


@dataclass
class Tally:
    work: int = 0
    # Whether the clock or the user has cut something short, so that a second run may differ.
    hurried: bool = False
    interrupted: bool = False


@dataclass(frozen=True)
class Effort:
    tally: Tally
    most_work: float
    end: float

    @classmethod
    def of(cls, seconds: float) -> "Effort":
        return cls(Tally(), seconds * _WORK_A_SECOND, time.monotonic() + seconds)

    def part(self, share: float) -> "Effort":
        """That share of what is left. The clock is more lenient than the count."""
        now, work = time.monotonic(), self.tally.work
        end = now + (self.end - now) * min(2 * share, (1 + share) / 2)
        return Effort(self.tally, work + (self.most_work - work) * share, end)

    def spent(self) -> bool:
        if self.tally.work >= self.most_work:
            return True
        late = self.tally.interrupted or time.monotonic() >= self.end
        self.tally.hurried |= late
        return late


@contextmanager
def interruptible(tally: Tally) -> Iterator[None]:
    """Ctrl-C spends all effort, and a second one leaves the block at once.

    The first raises nothing, because Numba's compiler would swallow the exception.
    """

    def note(*_: object) -> None:
        again, tally.interrupted, tally.hurried = tally.interrupted, True, True
        if again:
            raise KeyboardInterrupt

    in_main = threading.current_thread() is threading.main_thread()
    signals = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if in_main and signal.getsignal(number) is signal.default_int_handler
    ]
    try:
        for number in signals:
            signal.signal(number, note)
        yield
    except KeyboardInterrupt:
        tally.interrupted = tally.hurried = True
    finally:
        for number in signals:
            signal.signal(number, signal.default_int_handler)
