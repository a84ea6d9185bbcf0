"""The answers that one run gets from `random`: those of its script, and then free ones."""

import _random
import operator
import sys
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import isfinite
from numbers import Rational, Real
from types import FrameType
from typing import Any

from verifier.code.patching import is_in_a_library
from verifier.code.recording import MAX_OUTCOMES, Draw, Recording, Request

_DRAW_AFTER_LOOK = (
    "the code draws at random after its first look{place}, and that may be a hop of its own bunny"
    " or a choice of its hunter.\nIf it moves the bunny, let one function make one hop, and name"
    " that function with --hop NAME.\nIf it chooses where to look, draw before the first look."
    "\nIf it starts another game, name the function that plays one"
)
_LARGEST_SIMPLE_DENOMINATOR = 10**6
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_ROUNDINGS = ("int", "round", "trunc", "floor", "ceil")
_OTHER_USES = ("eq", "ne", "hash", "bool", "neg", "pos", "abs", "divmod", "repr", "format")


class Coins:
    """Makes the draws of one run, and writes each into the recording with its chance."""

    def __init__(self, request: Request, recording: Recording) -> None:
        self._request = request
        self._recording = recording
        # This is the base class of `random.Random`, and stays as it is while that one is ours.
        self._free = _random.Random(request.seed)
        self._for_hops = _random.Random(request.seed + (request.variant << 32))
        self.is_seeded = False
        self.looks = 0
        # Draws in a hop move the code's own bunny, so they are no outcomes.
        self.is_hopping = False

    # What stands in for the methods of `random.Random`.

    def below(self, count: int) -> int:
        """A whole number from 0 up to `count`. `choice`, `randint` and `shuffle` all end here."""
        if count == 1:
            return 0
        if self.is_hopping:
            return int(self._for_a_hop() * 2**53) * count >> 53
        self._require_no_look_yet()
        taken = self._scripted(count)
        if taken is None:
            taken = self._free.getrandbits(count.bit_length() + 64) % count
        self._record(taken, count, 1, count, None)
        return taken

    def getrandbits(self, k: int) -> int:
        return self.below(1 << k)

    def random(self) -> "float | Uniform":
        if self.is_hopping:
            return self._for_a_hop()
        self._require_no_look_yet()
        return Uniform(self)

    def choices(
        self,
        population: Sequence[Any],
        weights: Iterable[Any] | None = None,
        *,
        cum_weights: Iterable[Any] | None = None,
        k: int = 1,
    ) -> list[Any]:
        if cum_weights is not None:
            totals = [Fraction(), *map(_exact, cum_weights)]
            shares = [high - low for low, high in pairwise(totals)]
        elif weights is not None:
            shares = list(map(_exact, weights))
        else:
            return [population[self.below(len(population))] for _ in range(k)]
        if len(shares) != len(population) or min(shares) < 0 or sum(shares) == 0:
            raise ValueError("choices needs a weight for each item, and a total above 0")
        items = [item for item, share in zip(population, shares, strict=True) if share > 0]
        chances = [share / sum(shares) for share in shares if share > 0]
        return [items[self._weighted_choice(chances)] for _ in range(k)]

    def _weighted_choice(self, chances: list[Fraction]) -> int:
        if len(chances) == 1:
            return 0
        if self.is_hopping:
            return _option_at(self._for_a_hop(), chances)
        self._require_no_look_yet()
        return self.branch(chances)

    # What a `Uniform` and the rest of the run ask for.

    def branch(self, chances: list[Fraction], words: Sequence[str] | None = None) -> int:
        """Take one of several options, each of which has a chance above 0."""
        taken = self._scripted(len(chances))
        if taken is None:
            taken = _option_at(self._free.random(), chances)
        share, whole = chances[taken].as_integer_ratio()
        self._record(taken, len(chances), share, whole, None if words is None else words[taken])
        return taken

    def any_number(self, low: Fraction, high: Fraction) -> float:
        """A value for a `Uniform` that is put to some other use than a comparison."""
        self._recording.ignores_seed |= self.is_seeded
        self.note_source(f"random() as a number{_place()}")
        return float(low + (high - low) * Fraction(self._free.random()))

    def draw_elsewhere(self, source: str) -> None:
        """The code is drawing from a source whose outcomes cannot be listed."""
        if not self.is_hopping:
            self._require_no_look_yet()
            self.note_source(source + _place())

    def note_source(self, source: str) -> None:
        self._recording.other_source = self._recording.other_source or source

    def _for_a_hop(self) -> float:
        """A number from 0 up to 1. In the second run it is a half away, so every hop differs."""
        self._recording.may_vary = True
        number = self._for_hops.random()
        return (number + 0.5) % 1 if self._request.is_second else number

    def _require_no_look_yet(self) -> None:
        if self.looks > 0:
            self._recording.refuse(_DRAW_AFTER_LOOK.format(place=_place()))

    def _scripted(self, options: int) -> int | None:
        script = self._request.script
        at = len(self._recording.draws)
        # Code that keeps something from an earlier run may ask for other draws than it did then.
        return script[at] if at < len(script) and script[at] < options else None

    def _record(self, taken: int, options: int, share: int, whole: int, words: str | None) -> None:
        self._recording.ignores_seed |= self.is_seeded
        # Each draw adds an outcome at least, so further draws need not be kept.
        if len(self._recording.draws) < MAX_OUTCOMES:
            if words is None:
                is_short = options < 10**9
                words = f"option {taken + 1:,} of {options:,}" if is_short else "a large number"
            self._recording.draws.append(Draw(taken, options, share, whole, words + _place()))


@Real.register
class Uniform:
    """What `random()` returns: a number from `low` up to `high` that is not settled yet.

    A comparison with a number is a draw of two options, and narrows the interval. Any other use
    settles the number, and then the outcomes cannot be listed. This is no subclass of float,
    because functions such as `math.log` would read a float's value without asking.
    """

    def __init__(self, coins: Coins) -> None:
        self._coins = coins
        self._low = Fraction(0)
        self._high = Fraction(1)
        self._settled: float | None = None

    def __float__(self) -> float:
        if self._settled is None:
            self._settled = self._coins.any_number(self._low, self._high)
        return self._settled

    def __lt__(self, other: Any) -> Any:
        return self._is_below(other) if self._can_fork_at(other) else float(self) < other

    def __gt__(self, other: Any) -> Any:
        return not self._is_below(other) if self._can_fork_at(other) else float(self) > other

    # Until the number is settled, its chance of being equal to another is 0.

    def __le__(self, other: Any) -> Any:
        return self < other if self._can_fork_at(other) else float(self) <= other

    def __ge__(self, other: Any) -> Any:
        return self > other if self._can_fork_at(other) else float(self) >= other

    def _can_fork_at(self, other: object) -> bool:
        is_number = isinstance(other, Rational) or (isinstance(other, float) and isfinite(other))
        return is_number and self._settled is None

    def _is_below(self, number: float) -> bool:
        bound = _exact(number)
        if not self._low < bound < self._high:
            return bound >= self._high
        chance = (bound - self._low) / (self._high - self._low)
        words = (f"random() < {number}", f"random() > {number}")
        is_below = self._coins.branch([chance, 1 - chance], words) == 0
        if is_below:
            self._high = bound
        else:
            self._low = bound
        return is_below

    def __getattr__(self, name: str) -> Any:
        if not hasattr(float, name):
            raise AttributeError(name)
        return getattr(float(self), name)

    def __reduce__(self) -> tuple[type, tuple[float]]:
        # A copy that forked by itself could contradict the original.
        return float, (float(self),)


def _as_float(method: Callable[..., Any]) -> Callable[..., Any]:
    def settled(*values: Any) -> Any:
        return method(*(float(each) if isinstance(each, Uniform) else each for each in values))

    return settled


def _reflected(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: method(left, right)


# Python looks for operators on the class, so `__getattr__` does not supply them.
for _name in _ARITHMETIC:
    setattr(Uniform, f"__{_name}__", _as_float(getattr(operator, _name)))
    setattr(Uniform, f"__r{_name}__", _as_float(_reflected(getattr(operator, _name))))
for _name in _ROUNDINGS + _OTHER_USES:
    setattr(Uniform, f"__{_name}__", _as_float(getattr(float, f"__{_name}__")))


def _option_at(number: float, chances: list[Fraction]) -> int:
    """Lay the chances end to end from 0 to 1, and see in which of them the number falls."""
    return bisect(list(accumulate(chances)), number)


def _exact(number: Any) -> Fraction:
    """The fraction that a number stands for: 0.05 is 1/20, and the float 1 / 3 is a third."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    as_stored = Fraction(float(number))
    simple = as_stored.limit_denominator(_LARGEST_SIMPLE_DENOMINATOR)
    return simple if float(simple) == float(number) else as_stored


def _place() -> str:
    """The line of the user's own code that is running, in words."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and is_in_a_library(frame.f_code.co_filename):
        frame = frame.f_back
    return "" if frame is None else f" (line {frame.f_lineno})"
