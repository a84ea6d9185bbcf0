"""A number that is linear in N, such as a bound on rounds."""

from dataclasses import dataclass
from math import gcd


@dataclass(frozen=True)
class Linear:
    """The number `slope * N + offset`, where N is the number of holes.

    A number of rounds may also have a `divisor`, and is then rounded down.
    """

    slope: int
    offset: int
    divisor: int = 1

    @classmethod
    def reduced(cls, slope: int, offset: int, divisor: int) -> "Linear":
        """The same number, with the smallest divisor."""
        common = gcd(slope, divisor)
        return cls(slope // common, offset // common, divisor // common)

    def at(self, holes: int) -> int:
        return (self.slope * holes + self.offset) // self.divisor

    def __str__(self) -> str:
        if self.slope == 0:
            return str(self.at(0))
        multiple = {1: "N", -1: "-N"}.get(self.slope, f"{self.slope}N")
        if self.divisor == 1:
            return f"{multiple}{self.offset:+d}" if self.offset else multiple
        if self.offset % self.divisor != 0:
            return f"({multiple}{self.offset:+d})/{self.divisor}"
        whole = f"{self.offset // self.divisor:+d}" if self.offset else ""
        return f"{multiple}/{self.divisor}{whole}"
