"""Guesses at a text in N from the rounds that code gave on lines of several lengths.

A "line" is a board of N holes in a row. The rounds on each long line are cut into "legs", in which
the holes move at a steady pace: 2, 3, ..., 29, 29, ..., 2 has two. If all the lines have legs of
the same form, each end of a leg is fitted with a formula in N, which gives `2..N-1, N-1..2`. A
guess may be wrong, so the caller reads it back on every line.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from strategies.sequence import CheckSequence, Round

# On shorter lines, legs are too short to be told from single rounds.
SHORTEST_TELLING_LINE = 20
# Any two values fit some formula, so it takes a third to test one.
_FEWEST_LINES = 3
# A text may have a case for each remainder of N by one of these.
_MODULI = (2, 3, 4)
# A formula may divide by one of these.
_DIVISORS = (1, 2, 3, 4, 6)
_MOST_LEGS = 24
# A leg repeats a block of up to _LONGEST_BLOCK rounds, at least _FEWEST_BLOCKS times.
_LONGEST_BLOCK = 4
_FEWEST_BLOCKS = 3


class _NoFit(Exception):
    """The lines have no form in common that the notation can write."""


@dataclass(frozen=True)
class _Leg:
    """A block of rounds that is played `count` times, with each hole moved on by its step."""

    # The number of checks in each round of the block.
    widths: tuple[int, ...]
    # For each check of the block, its first hole and its step.
    firsts: tuple[int, ...]
    steps: tuple[int, ...]
    count: int

    @property
    def length(self) -> int:
        return self.count * len(self.widths)


def proposed_texts(runs: Mapping[int, CheckSequence]) -> Iterator[str]:
    """Texts that may give `runs[N]` for each N, the simplest first."""
    telling = {holes: run for holes, run in runs.items() if holes >= SHORTEST_TELLING_LINE}
    if text := _text_or_none(telling):
        yield text
    for modulus in _MODULI:
        texts = {}
        for remainder in sorted({holes % modulus for holes in telling}):
            alike = {holes: run for holes, run in telling.items() if holes % modulus == remainder}
            texts[remainder] = _text_or_none(alike)
        if len(texts) > 1 and all(texts.values()):
            # The last remainder needs no condition: it is the final `else`.
            *cases, (_, otherwise) = texts.items()
            branches = ""
            for remainder, text in cases:
                branches += f"({text}) if {_condition(modulus, remainder)} else "
            yield f"{branches}({otherwise})"


def _condition(modulus: int, remainder: int) -> str:
    if modulus == 2:
        return "N is odd" if remainder else "N is even"
    return f"N mod {modulus} is {remainder}"


def _text_or_none(runs: Mapping[int, CheckSequence]) -> str | None:
    """One text for all these runs, with no condition on N."""
    finite_runs = sum(1 for run in runs.values() if run.repeat_from is None)
    only_some_repeat = 0 < finite_runs < len(runs)
    if len(runs) < _FEWEST_LINES or only_some_repeat:
        return None
    try:
        opening = _fitted({holes: run[: run.repeat_from] for holes, run in runs.items()})
        if finite_runs > 0:
            return opening
        cycle = _fitted({holes: run[run.repeat_from :] for holes, run in runs.items()})
    except _NoFit:
        return None
    return f"{opening}, repeat({cycle})" if opening else f"{cycle}, repeat"


def _fitted(runs: Mapping[int, Sequence[Round]]) -> str:
    """The text that gives these rounds on each line. Raises _NoFit if there is none."""
    legs_by_line = [_legs(rounds) for rounds in runs.values()]
    forms = {tuple((leg.widths, leg.steps) for leg in legs) for legs in legs_by_line}
    if len(forms) > 1:
        raise _NoFit
    texts = []
    for leg_on_each_line in zip(*legs_by_line, strict=True):
        leg_by_holes = dict(zip(runs, leg_on_each_line, strict=True))
        texts.append(_leg_text(leg_by_holes))
    return ", ".join(texts)


def _legs(rounds: Sequence[Round]) -> list[_Leg]:
    legs: list[_Leg] = []
    at = 0
    while at < len(rounds):
        if len(legs) == _MOST_LEGS:
            raise _NoFit
        leg = _simplest_leg_at(rounds, at)
        legs.append(leg)
        at += leg.length
    return legs


def _simplest_leg_at(rounds: Sequence[Round], at: int) -> _Leg:
    """The leg with the shortest block that repeats from here, or else this round alone."""
    for block in range(1, _LONGEST_BLOCK + 1):
        leg = _leg_at(rounds, at, block)
        if leg.count > 1:
            return leg
    return _leg_at(rounds, at, 1)


def _leg_at(rounds: Sequence[Round], at: int, block: int) -> _Leg:
    """The longest leg with blocks of so many rounds, or else one block alone."""

    def widths_and_holes(turn: int) -> tuple[tuple[int, ...], list[int]]:
        part = rounds[at + turn * block : at + (turn + 1) * block]
        holes = [hole for hole in chain(*part) if isinstance(hole, int)]
        return tuple(map(len, part)), holes

    widths, firsts = widths_and_holes(0)
    _, seconds = widths_and_holes(1)
    steps = [second - first for first, second in zip(firsts, seconds, strict=False)]
    count = 1
    while len(steps) == len(firsts):
        expected = [first + count * step for first, step in zip(firsts, steps, strict=True)]
        if widths_and_holes(count) != (widths, expected):
            break
        count += 1
    if count < _FEWEST_BLOCKS:
        return _Leg(widths, tuple(firsts), (0,) * len(firsts), 1)
    return _Leg(widths, tuple(firsts), tuple(steps), count)


def _leg_text(legs: Mapping[int, _Leg]) -> str:
    """The text of one leg, from what that leg is on each line."""
    # The widths and the steps are the same on every line, so any line can show them.
    sample = next(iter(legs.values()))
    counts = {holes: leg.count for holes, leg in legs.items()}
    if set(counts.values()) == {1}:
        return _block_text(sample.widths, _hole_texts(legs, sample.steps, dict.fromkeys(legs, 0)))
    pace = next((step for step in sample.steps if step), 0)
    if pace == 0 or any(step % pace for step in sample.steps):
        # No hole can serve as the variable, so the variable counts the blocks.
        hole_texts = _hole_texts(legs, sample.steps, dict.fromkeys(legs, 1))
        return f"{_item_text(sample.widths, hole_texts)} for i in 1..{_formula(counts)}"
    # The first check that moves is the variable, and the others are written in terms of it.
    leader = sample.steps.index(pace)
    starts = {holes: leg.firsts[leader] for holes, leg in legs.items()}
    lasts = {holes: starts[holes] + (counts[holes] - 1) * pace for holes in legs}
    # A stride stops at or before its end, so the end may lie a little beyond the last hole.
    overshoot = pace - 1 if pace > 0 else pace + 1
    span = f"{_formula(starts)}..{_formula(lasts, overshoot)}"
    if abs(pace) > 1:
        span += f" by {abs(pace)}"
    if sample.widths == (1,):
        return span
    hole_texts = _hole_texts(legs, [step // pace for step in sample.steps], starts)
    return f"{_item_text(sample.widths, hole_texts)} for i in {span}"


def _hole_texts(
    legs: Mapping[int, _Leg], factors: Sequence[int], starts: Mapping[int, int]
) -> list[str]:
    """Each check as a multiple of i plus a formula in N, where i begins at `starts`."""
    texts = []
    for check, factor in enumerate(factors):
        offsets = {holes: leg.firsts[check] - factor * starts[holes] for holes, leg in legs.items()}
        offset = _formula(offsets)
        multiple = _times(abs(factor), "i")
        if factor == 0:
            texts.append(offset)
        elif factor < 0:
            texts.append(f"{offset}-{multiple}")
        elif offset == "0":
            texts.append(multiple)
        elif offset.startswith("-"):
            texts.append(f"{multiple}{offset}")
        else:
            texts.append(f"{multiple}+{offset}")
    return texts


def _block_text(widths: Sequence[int], hole_texts: Sequence[str]) -> str:
    remaining = iter(hole_texts)
    rounds = []
    for width in widths:
        holes = ", ".join(next(remaining) for _ in range(width))
        if width == 0:
            rounds.append("wait")
        elif width == 1:
            rounds.append(holes)
        else:
            rounds.append("{" + holes + "}")
    return ", ".join(rounds)


def _item_text(widths: Sequence[int], hole_texts: Sequence[str]) -> str:
    """The block as the one item that `for` repeats."""
    text = _block_text(widths, hole_texts)
    return text if len(widths) == 1 else f"({text})"


def _formula(values: Mapping[int, int], overshoot: int = 0) -> str:
    """A formula (factor*N + constant) / divisor that gives `values[N]` for each N.

    It may also go past a value by up to `overshoot`, which is negative for a leg that counts down.
    """
    shortest, longest = min(values), max(values)
    slope = (values[longest] - values[shortest]) / (longest - shortest)
    below, above = min(overshoot, 0), max(overshoot, 0)
    for divisor in _DIVISORS:
        factor = round(slope * divisor)
        # The division rounds down, so each N allows a range of constants. These suit every N.
        least = max(divisor * (value + below) - factor * n for n, value in values.items())
        most = min(divisor * (value + above + 1) - 1 - factor * n for n, value in values.items())
        if least > most:
            continue
        # A constant that the divisor divides can stand outside the fraction, as in N/2+1.
        divisible = [constant for constant in range(least, most + 1) if constant % divisor == 0]
        if divisible and divisor > 1:
            return _formula_text(factor, divisible[0], divisor)
        least_overshooting = most if overshoot < 0 else least
        return _formula_text(factor, least_overshooting, divisor)
    raise _NoFit


def _formula_text(factor: int, constant: int, divisor: int) -> str:
    if factor == 0:
        return str(constant // divisor)
    multiple = _times(abs(factor), "N")
    if factor > 0 and constant % divisor == 0:
        share = multiple if divisor == 1 else f"{multiple}/{divisor}"
        return f"{share}{constant // divisor:+}" if constant else share
    total = f"{multiple}{constant:+}" if factor > 0 else f"{constant}-{multiple}"
    return total if divisor == 1 else f"({total})/{divisor}"


def _times(factor: int, variable: str) -> str:
    return variable if factor == 1 else f"{factor}*{variable}"
