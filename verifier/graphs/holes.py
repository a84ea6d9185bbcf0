"""A board from the names in a file."""

import re

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.game import Board

# Spreadsheets write 7 as 7.0.
WHOLE_NUMBER = re.compile(rf"([-+]?[0-9]{{1,{MAX_DIGITS}}})(?:\.0+)?")


class BoardBuilder:
    """Collects holes and arcs. Names stay as they are, but whole numbers become numbers."""

    def __init__(self) -> None:
        self._by_name: dict[str, int] = {}
        self._spellings: dict[Hole, str] = {}
        self._holes: list[Hole] = []
        self._arcs: list[list[int]] = []
        self._moves = 0

    def hole(self, name: str) -> int:
        if name not in self._by_name:
            number = WHOLE_NUMBER.fullmatch(name)
            hole, spelling = (int(number[1]), number[1]) if number else (name, name)
            earlier = self._spellings.setdefault(hole, name)
            if earlier == name:
                require_within(len(self._holes) + 1, MAX_HOLES, "the board", "holes")
                self._by_name[name] = len(self._holes)
                self._holes.append(hole)
                self._arcs.append([])
            elif earlier.partition(".")[0] == spelling:
                self._by_name[name] = self._by_name[earlier]
            else:
                raise InputError(
                    f"are {excerpt(earlier)} and {excerpt(name)} one hole or two? Spell them"
                    " alike, or give one another name"
                )
        return self._by_name[name]

    def join(self, source: str, target: str, one_way: bool) -> None:
        a, b = self.hole(source), self.hole(target)
        self._moves += 1 if one_way else 2
        require_within(self._moves, MAX_MOVES, "the board", "moves")
        self._arcs[a].append(b)
        if not one_way:
            self._arcs[b].append(a)

    def board(self, name: str, notes: tuple[str, ...] = ()) -> Board:
        order = list(range(len(self._holes)))
        if all(isinstance(hole, int) for hole in self._holes):
            order.sort(key=self._holes.__getitem__)  # type: ignore[arg-type]
        place = [0] * len(order)
        for at, old in enumerate(order):
            place[old] = at
        arcs = tuple(tuple(sorted({place[to] for to in self._arcs[old]})) for old in order)
        return Board(tuple(self._holes[old] for old in order), arcs, name, notes=notes)
