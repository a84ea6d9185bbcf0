"""A board from the names in a file."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.game import Board

# Spreadsheets write 7 as 7.0, and NumPy as 7.000e+00.
_WRITTEN_AS_FLOAT = re.compile(rf"[-+]?\d{{1,{MAX_DIGITS}}}(\.0+|(\.\d+)?[eE]\+0\d)")
_WRITTEN_AS_WHOLE = re.compile(rf"[-+]?\d{{1,{MAX_DIGITS}}}")


def whole_number(name: str) -> int | None:
    if _WRITTEN_AS_WHOLE.fullmatch(name):
        return int(name)
    if _WRITTEN_AS_FLOAT.fullmatch(name) and (value := Decimal(name)) == int(value):
        return int(value)
    return None


class BoardBuilder:
    """Collects holes and arcs. Names stay as they are, but whole numbers become numbers."""

    def __init__(self) -> None:
        self._index: dict[Hole, int] = {}
        # Numbers written as 007 or +7, which may or may not be the hole 7.
        self._padded: dict[int, str] = {}
        self._arcs: list[list[int]] = []
        self._moves = 0

    def hole(self, name: str) -> int:
        number = whole_number(name)
        hole = name if number is None else number
        is_new = hole not in self._index
        if number is not None and (name[0] in "0+-" or number in self._padded):
            self._require_one_spelling(number, name, is_new)
        if is_new:
            require_within(len(self._arcs) + 1, MAX_HOLES, "the board", "holes")
            self._index[hole] = len(self._arcs)
            self._arcs.append([])
        return self._index[hole]

    def _require_one_spelling(self, number: int, name: str, is_new: bool) -> None:
        spelling = name if _WRITTEN_AS_WHOLE.fullmatch(name) else str(number)
        if is_new:
            self._padded[number] = spelling
        elif (earlier := self._padded.get(number, str(number))) != spelling:
            raise InputError(
                f"are {earlier} and {name} one hole or two? Spell them alike, or give one another"
                " name"
            )

    def join(self, source: str, target: str, one_way: bool) -> None:
        a, b = self.hole(source), self.hole(target)
        self._moves += 1 if one_way else 2
        require_within(self._moves, MAX_MOVES, "the board", "moves")
        self._arcs[a].append(b)
        if not one_way:
            self._arcs[b].append(a)

    def board(self, name: str, notes: tuple[str, ...] = ()) -> Board:
        numbers = sorted(hole for hole in self._index if isinstance(hole, int))
        holes = tuple(numbers if len(numbers) == len(self._index) else self._index)
        place = [0] * len(holes)
        for at, hole in enumerate(holes):
            place[self._index[hole]] = at
        arcs = tuple(
            tuple(sorted({place[to] for to in self._arcs[self._index[hole]]})) for hole in holes
        )
        doubts = (*self._near_twins(), *self._stray_names(len(numbers)))
        return Board(holes, arcs, name, notes=notes + doubts)

    def _near_twins(self) -> Iterator[str]:
        seen: dict[str, str] = {}
        for name in (hole for hole in self._index if isinstance(hole, str) and len(hole) > 1):
            plain = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
            if (twin := seen.setdefault(" ".join(plain.split()), name)) != name:
                yield f'"{excerpt(twin)}" and "{excerpt(name)}" are read as two different holes'
                return

    def _stray_names(self, numbers: int) -> Iterator[str]:
        if len(self._index) > numbers > len(self._index) / 2:
            name = next(hole for hole in self._index if isinstance(hole, str))
            yield f'"{excerpt(name)}" is read as a hole, among holes that are mostly numbers'
