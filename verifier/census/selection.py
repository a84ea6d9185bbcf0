"""Which rows are shown: `--only` and `--minimal`. The output file gets every row regardless."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS

# The verdict that each condition selects. The summary's words and the rows' words are both taken.
_VERDICTS = {
    "solved": "proved",
    "impossible": "refuted",
    "proved": "proved",
    "refuted": "refuted",
    "unknown": "unknown",
}
_NUMBER = rf"[0-9]{{1,{MAX_DIGITS}}}"
_COMPARISON = re.compile(
    rf"(?P<field>holes|checks|rounds)\s*(?P<sign><=|>=|<|>|==?)\s*(?P<number>{_NUMBER})"
    rf"(?:\s*\.\.\s*(?P<last>{_NUMBER}))?"
)


class _Interval(NamedTuple):
    field: str
    least: float
    most: float

    def holds_for(self, row: Mapping[str, Any]) -> bool:
        # In a row that is not solved, the checks and rounds are only those that were tried.
        if self.field != "holes" and row["verdict"] != "proved":
            return False
        value = row[self.field]
        return value is not None and self.least <= value <= self.most


@dataclass(frozen=True)
class Selection:
    # A row must have one of these verdicts, unless there are none.
    verdicts: frozenset[str]
    # A row must lie in one interval of each group.
    groups: tuple[tuple[_Interval, ...], ...]
    minimal: bool
    # The selection for a heading, such as "minimal, checks=2". Empty if every row is kept.
    in_words: str

    @classmethod
    def read(cls, texts: Iterable[str], minimal: bool) -> "Selection":
        conditions = [part.strip().lower() for text in texts for part in text.split(",")]
        verdicts = set()
        # A condition with < or > must hold in any case, so it is a group by itself.
        bounds: list[tuple[_Interval, ...]] = []
        # No row has two values in one field, so "checks=2,checks=3" can only mean either.
        alternatives: dict[str, tuple[_Interval, ...]] = {}
        for condition in conditions:
            if condition in _VERDICTS:
                verdicts.add(_VERDICTS[condition])
                continue
            interval = _read_comparison(condition)
            if "<" in condition or ">" in condition:
                bounds.append((interval,))
            else:
                alternatives[interval.field] = (*alternatives.get(interval.field, ()), interval)
        in_words = ", ".join(["minimal", *conditions] if minimal else conditions)
        return cls(frozenset(verdicts), (*bounds, *alternatives.values()), minimal, in_words)

    def keeps(self, row: Mapping[str, Any]) -> bool:
        # If it is not known whether the board is minimal, it is kept, with the verdict unknown.
        if self.minimal and row.get("minimal") is False:
            return False
        if self.verdicts and row["verdict"] not in self.verdicts:
            return False
        return all(any(interval.holds_for(row) for interval in group) for group in self.groups)


def _read_comparison(condition: str) -> _Interval:
    found = _COMPARISON.fullmatch(condition)
    if not found or (found["last"] and not found["sign"].startswith("=")):
        raise InputError(
            f'--only does not know "{excerpt(condition)}". It takes solved, impossible or unknown,'
            " or holes, checks or rounds compared with a number: checks=2, holes=5..9, 'rounds>10'"
        )
    field, number = found["field"], int(found["number"])
    match found["sign"]:
        case "<":
            return _Interval(field, -inf, number - 1)
        case "<=":
            return _Interval(field, -inf, number)
        case ">":
            return _Interval(field, number + 1, inf)
        case ">=":
            return _Interval(field, number, inf)
    last = int(found["last"] or number)
    return _Interval(field, min(number, last), max(number, last))
