"""A short cut past the parser, which is slow to load and slow on long texts.

It reads plain lists: what programs print, and texts such as `2..N-1, N-1..2`. Wherever it gives
rounds, they are those that the parser would give.
"""

import re

from strategies.limits import MAX_DIGITS, MAX_ROUNDS, require_within
from strategies.notation.expand import counting

Rounds = list[tuple[int, ...]]

_NUMBER = rf"(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}+)"
_END = rf"(?:{_NUMBER}|N(?:-{_NUMBER})?+)"
_HOLES = rf"{_NUMBER}(?:(?:, ?+{_NUMBER})++|(?: {_NUMBER})*+)"
_ONE_ROUND = rf"(?:{_NUMBER}|wait|\{{{_HOLES}\}})"
_RUN = rf"(?:{_END}(?:\.\.{_END})?+|{_ONE_ROUND})"
_COMMA = r",\s++"
_PART = re.compile(r"(?P<first>[N0-9-]+)(?:\.\.(?P<last>[N0-9-]+))?|wait|\{[^}]*\}")


def plain_rounds(text: str, size: int, checks: int | None, most_checks: int) -> Rounds | None:
    """The rounds on a board of `size` numbered holes, or None if the text is not a plain list."""
    text = text.strip()
    inside = text[1:-1].strip() if text.startswith("[") and text.endswith("]") else text
    if any(_is_list(_NUMBER, separator, inside) for separator in (_COMMA, ",", " ", "\n")):
        _require_few_enough(inside)
        return _one_hole_each(inside)
    if _is_list(_RUN, _COMMA, text) or _is_list(_ONE_ROUND, "\n", text):
        return _runs(text, size, most_checks)
    if inside is not text and _is_list(rf"\[\s*+(?:{_NUMBER}\s*+)?\]", r",\s*+", inside):
        return _groups(r"\[[^\]]*", inside)
    if checks is None or checks == 1:
        return None
    if inside is not text and _is_list(rf"\[(?:{_HOLES})?\]", r",\s*+", inside):
        return _groups(r"\[[^\]]*", inside)
    # Of two lines, the first may be a count.
    if text.count("\n") > 1 and _is_list(rf"(?:wait|{_HOLES}|\[{_HOLES}\])", "\n", text):
        return _groups(r".+", text)
    return None


def _is_list(item: str, separator: str, text: str) -> bool:
    return re.fullmatch(f"{item}(?:{separator}{item})++", text) is not None


def _require_few_enough(text: str) -> None:
    count = max(text.count(separator) for separator in ",\n") or text.count(" ")
    require_within(count + 1, MAX_ROUNDS, "the strategy", "rounds")


def _one_hole_each(text: str) -> Rounds:
    # Equal rounds share one tuple, which saves memory in a long sequence.
    shared: dict[str, tuple[int]] = {}
    numbers = (match[0] for match in re.finditer("[0-9]+", text))
    return [shared.get(number) or shared.setdefault(number, (int(number),)) for number in numbers]


def _groups(group: str, text: str) -> Rounds | None:
    _require_few_enough(text)
    rounds = [_holes_in(match[0]) for match in re.finditer(group, text)]
    return None if any(map(_has_a_hole_twice, rounds)) else rounds


def _runs(text: str, size: int, most_checks: int) -> Rounds | None:
    rounds: Rounds = []
    for part in _PART.finditer(text):
        if part["first"] is None:
            rounds.append(_holes_in(part[0]))
            if _has_a_hole_twice(rounds[-1]):
                return None
            continue
        first, last = (_value(end, size) for end in (part["first"], part["last"] or part["first"]))
        holes = counting(first, last, 1)
        if len(holes) > size or ("N" in part[0] and min(first, last) < 1):
            # The parser says which end is not on the board.
            return None
        require_within(len(rounds) + len(holes), most_checks, "the strategy", "rounds")
        rounds += zip(holes)
    return rounds


def _value(end: str, size: int) -> int:
    return size + int(end[1:] or 0) if end.startswith("N") else int(end)


def _holes_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", text)))


def _has_a_hole_twice(holes: tuple[int, ...]) -> bool:
    return len(set(holes)) < len(holes)
