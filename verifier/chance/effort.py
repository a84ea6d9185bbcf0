"""When the optimiser stops.

It counts work, at a rate that an ordinary machine beats, so that a seed always gives the same
result. The clock steps in only where the machine is slower.
"""

import time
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
