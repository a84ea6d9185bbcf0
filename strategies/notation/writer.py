"""A sequence to text that reads back as the same sequence."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice

from strategies import catalog
from strategies.notation.tokens import KEYWORDS
from strategies.sequence import CheckSequence, Hole, Round

_SHORTEST_RANGE = 3
_SHORTEST_STRIDE = 4


def write_hole(hole: Hole) -> str:
    text = str(hole)
    if isinstance(hole, int):
        return text
    # A bare x2 would be a count.
    is_word = text.isalnum() and text[0].isalpha() and not (text[0] in "xX" and text[1:2].isdigit())
    if is_word and text.casefold() not in KEYWORDS:
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_sequence(
    sequence: CheckSequence, holes: Collection[Hole] = (), most_parts: int | None = None
) -> str:
    """The notation, with ranges folded, for a board with these holes.

    With `most_parts`, a longer text is cut short for display and does not read back.
    """
    taken = {hole.lower() for hole in holes if isinstance(hole, str)}
    wait = "{}" if "wait" in taken else "wait"
    split = len(sequence) if sequence.repeat_from is None else sequence.repeat_from
    prefix = _joined(_round_parts(sequence[:split], wait), most_parts)
    if sequence.repeat_from is None:
        # On its own, a name might be the catalog's.
        return f"{{{prefix}}}" if len(sequence) == 1 and catalog.find(prefix) else prefix
    cycle = _joined(_round_parts(sequence[split:], wait), most_parts)
    if prefix:
        return f"{prefix}, repeat({cycle})"
    return f"repeat({cycle})" if "repeat" in taken else f"{cycle}, repeat"


def describe_holes(holes: Sequence[Hole], most_parts: int | None = 8) -> str:
    """A list of holes with ranges folded, cut short if it is long."""
    return _joined(_hole_parts(holes), most_parts)


def _joined(parts: Iterable[str], most: int | None) -> str:
    shown = list(islice(parts, None if most is None else most + 1))
    if most is not None and len(shown) > most:
        shown[-1] = "and more"
    return ", ".join(shown)


def _round_parts(rounds: Sequence[Round], wait: str) -> Iterator[str]:
    for alone, group in groupby(rounds, key=lambda checks: len(checks) == 1):
        if alone:
            yield from _hole_parts([checks[0] for checks in group])
        else:
            for checks in group:
                yield "{" + ", ".join(_hole_parts(checks)) + "}" if checks else wait


def _hole_parts(holes: Sequence[Hole]) -> Iterator[str]:
    at = 0
    while at < len(holes):
        length, step = _run_at(holes, at)
        first, last = write_hole(holes[at]), write_hole(holes[at + length - 1])
        if abs(step) == 1 and length >= _SHORTEST_RANGE:
            yield f"{first}..{last}"
        elif step and length >= _SHORTEST_STRIDE:
            yield f"{first}..{last} by {abs(step)}"
        else:
            length = 1
            yield first
        at += length


def _run_at(holes: Sequence[Hole], at: int) -> tuple[int, int]:
    """The length and the step of the run of evenly spaced numbers that starts here."""
    first, second = holes[at], holes[min(at + 1, len(holes) - 1)]
    if not isinstance(first, int) or not isinstance(second, int) or first == second:
        return 1, 0
    length, step = 2, second - first
    while at + length < len(holes) and holes[at + length] == first + length * step:
        length += 1
    return length, step
