"""A board from the names in a file."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.board import Board

# Spreadsheets write 7 as 7.0, and NumPy as 7.000e+00.
_WRITTEN_AS_FLOAT = re.compile(rf"[-+]?\d{{1,{MAX_DIGITS}}}(\.0+|(\.\d+)?[eE]\+0\d)")
_WRITTEN_AS_WHOLE = re.compile(rf"[-+]?\d{{1,{MAX_DIGITS}}}")


def whole_number(name: str) -> int | None:
    """The whole number that the name spells, or None if it spells none."""
    # This test only saves time.
    if name[:1].isalpha():
        return None
    if _WRITTEN_AS_WHOLE.fullmatch(name):
        return int(name)
    if _WRITTEN_AS_FLOAT.fullmatch(name):
        value = Decimal(name)
        if value == int(value):
            return int(value)
    return None


def as_hole(name: str) -> Hole:
    number = whole_number(name)
    return name if number is None else number


class Arcs:
    """The arcs between holes that are known by their indices."""

    def __init__(self, holes: int = 0) -> None:
        require_within(holes, MAX_HOLES, "the board", "holes")
        self.targets: list[list[int]] = [[] for _ in range(holes)]
        self._moves = 0

    def add_hole(self) -> int:
        require_within(len(self.targets) + 1, MAX_HOLES, "the board", "holes")
        self.targets.append([])
        return len(self.targets) - 1

    def join(self, source: int, target: int, one_way: bool) -> None:
        self._moves += 1 if one_way else 2
        # Comparing here saves a call for each edge.
        if self._moves > MAX_MOVES:
            require_within(self._moves, MAX_MOVES, "the board", "moves")
        self.targets[source].append(target)
        if not one_way:
            self.targets[target].append(source)

    def numbered_board(self, name: str, first: int, notes: Iterable[str] = ()) -> Board:
        """The board whose holes are numbered in order, from `first`."""
        holes = tuple(range(first, first + len(self.targets)))
        arcs = tuple(tuple(sorted(set(targets))) for targets in self.targets)
        return Board(holes, arcs, name, notes=tuple(notes))


class BoardBuilder:
    """Collects holes and arcs. Names stay as they are, but whole numbers become numbers."""

    def __init__(self) -> None:
        self.arcs = Arcs()
        # Each name as it was written, with its hole's index.
        self.names: dict[str, int] = {}
        # Each hole with its index. The names 7 and 7.0 are one hole here.
        self._index: dict[Hole, int] = {}
        # Numbers written as 007 or +7, which may or may not be the hole 7.
        self._padded: dict[int, str] = {}

    def hole(self, name: str) -> int:
        """The index of the hole with this name, which is added if it is new."""
        index = self.names.get(name)
        if index is not None:
            return index
        hole = as_hole(name)
        is_new = hole not in self._index
        if isinstance(hole, int) and (name[0] in "0+-" or hole in self._padded):
            self._require_one_spelling(hole, name, is_new)
        if is_new:
            self._index[hole] = self.arcs.add_hole()
        index = self.names[name] = self._index[hole]
        return index

    def _require_one_spelling(self, number: int, name: str, is_new: bool) -> None:
        """Refuse 007 beside 7. The spelling 7.0 counts as 7."""
        spelling = name if _WRITTEN_AS_WHOLE.fullmatch(name) else str(number)
        if is_new:
            self._padded[number] = spelling
            return
        earlier = self._padded.get(number, str(number))
        if earlier != spelling:
            raise InputError(
                f"are {earlier} and {name} one hole or two? Spell them alike, or give one another"
                " name"
            )

    def join(self, source: str, target: str, one_way: bool) -> None:
        self.arcs.join(self.hole(source), self.hole(target), one_way)

    def board(
        self, name: str, notes: Iterable[str] = (), labels: Sequence[Hole | None] | None = None
    ) -> Board:
        """The board, with its holes in order if all are numbers. `labels` go by hole index."""
        numbers = sorted(hole for hole in self._index if isinstance(hole, int))
        all_are_numbers = len(numbers) == len(self._index)
        holes = tuple(numbers if all_are_numbers else self._index)
        # Sorting gives each hole a new index.
        old_indices = [self._index[hole] for hole in holes]
        new_index_of = [0] * len(holes)
        for new_index, old_index in enumerate(old_indices):
            new_index_of[old_index] = new_index
        targets = self.arcs.targets
        arcs = tuple(
            tuple(sorted({new_index_of[target] for target in targets[old_index]}))
            for old_index in old_indices
        )
        doubts = (*self._note_on_similar_names(), *self._note_on_word_among_numbers(len(numbers)))
        ordered_labels = None if labels is None else tuple(labels[index] for index in old_indices)
        return Board(holes, arcs, name, notes=(*notes, *doubts), labels=ordered_labels)

    def _note_on_similar_names(self) -> list[str]:
        """A note on the first two names that differ only in case, spacing or a final full stop."""
        name_with_spelling: dict[str, str] = {}
        for name in self._index:
            # The letters a and A are often meant as two holes.
            if not isinstance(name, str) or len(name) <= 1:
                continue
            words = unicodedata.normalize("NFKC", name).casefold().rstrip(".").split()
            earlier = name_with_spelling.setdefault(" ".join(words), name)
            if earlier != name:
                return [
                    f'"{excerpt(earlier)}" and "{excerpt(name)}" are read as two different holes'
                ]
        return []

    def _note_on_word_among_numbers(self, numbered_holes: int) -> list[str]:
        all_holes = len(self._index)
        if numbered_holes == all_holes or numbered_holes <= all_holes / 2:
            return []
        name = next(hole for hole in self._index if isinstance(hole, str))
        return [f'"{excerpt(name)}" is read as a hole, among holes that are mostly numbers']
