"""The values of a census by size. The shape of the table follows from the family."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, Protocol

from strategies.errors import counted
from verifier.views.census.markup import Table
from verifier.views.census.summary import Row, label

Value = Literal["checks", "rounds"]
# A size that varies in a family of built-in boards: its label, and its values.
Axis = tuple[str, range]
_IMPOSSIBLE, _UNKNOWN = "impossible", "unknown"


@dataclass(frozen=True)
class Question:
    """What the census asked, which a table must state to be read by itself."""

    family: str
    # The checks a round, or None if the fewest were asked for.
    checks: int | None
    any_sequence: bool
    # The rules that differ from the classic ones, and the selection.
    remarks: Sequence[str]

    def caption(self, subject: str) -> str:
        given_checks = [] if self.checks is None else [f"{counted(self.checks, 'check')} a round"]
        return "; ".join([f"{subject} in {self.family}", *given_checks, *self.remarks]) + "."

    def in_words(self, value: Value) -> str:
        if value == "checks":
            return "the fewest checks a round" if self.checks is None else "the verdict"
        rounds = (
            "the rounds of the first sequence found" if self.any_sequence else "the fewest rounds"
        )
        return f"{rounds} with the fewest checks" if self.checks is None else rounds

    def cell(self, row: Row, value: Value) -> str:
        """What a table shows for this board."""
        if row["verdict"] == "refuted":
            return _IMPOSSIBLE
        if row["sequence"] is None:
            return _UNKNOWN
        # Even in a search that ran out of time, a winning sequence has settled the checks.
        if value == "checks":
            return str(row["checks"]) if self.checks is None else "solved"
        if row["verdict"] == "proved" or row["lower_bound"] == row["rounds"]:
            return str(row["rounds"])
        return f"{row['lower_bound']} to {row['rounds']}"


class Tabulation(Protocol):
    """Collects the rows of a census, and then makes a table of them."""

    def add(self, row: Row, is_selected: bool) -> None: ...
    def table(self) -> Table: ...


def tabulation_for(
    axes: Sequence[Axis] | None, question: Question, value: Value | None
) -> Tabulation:
    """`axes` is None unless the family is one of built-in boards."""
    if axes is None:
        return _Counts(question, value or "checks")
    if len(axes) == 2:
        default: Value = "checks" if question.checks is None else "rounds"
        return _Matrix(question, value or default, *axes)
    return _Listing(question, value)


class _Counts:
    """A line for each number of holes, which counts the boards that have each value."""

    def __init__(self, question: Question, value: Value) -> None:
        self._question = question
        self._value = value
        # A bad line of a file has None for its holes.
        self._counts: dict[int | None, Counter[str]] = defaultdict(Counter)

    def add(self, row: Row, is_selected: bool) -> None:
        # A size gets its line even if none of its boards is selected.
        counts = self._counts[row["holes"]]
        if is_selected:
            is_unknown = row["verdict"] == "unknown"
            counts[_UNKNOWN if is_unknown else self._question.cell(row, self._value)] += 1

    def table(self) -> Table:
        found = {cell for counts in self._counts.values() for cell in counts}
        numbers = sorted(int(cell) for cell in found if cell.isdecimal())
        words = [word for word in ("solved", _IMPOSSIBLE, _UNKNOWN) if word in found]
        unit = "check" if self._value == "checks" else "round"
        heads = [*(counted(number, unit) for number in numbers), *map(str.capitalize, words)]
        columns = [*map(str, numbers), *words]
        rows = []
        # The line for the boards of unknown size comes last.
        for holes in sorted(self._counts, key=lambda holes: inf if holes is None else holes):
            counts = self._counts[holes]
            size = _UNKNOWN if holes is None else str(holes)
            rows.append([size, *(str(counts[column]) for column in columns), str(counts.total())])
        caption = self._question.caption(
            f"Boards counted by their holes and by {self._question.in_words(self._value)},"
        )
        return Table(caption, ["Holes", *heads, "Total"], rows)


class _Listing:
    """A line for each board."""

    def __init__(self, question: Question, value: Value | None) -> None:
        self._question = question
        self._values: list[Value]
        if value is not None:
            self._values = [value]
        elif question.checks is None:
            self._values = ["checks", "rounds"]
        else:
            self._values = ["rounds"]
        self._rows: list[list[str]] = []

    def add(self, row: Row, is_selected: bool) -> None:
        if is_selected:
            cells = [self._question.cell(row, value) for value in self._values]
            self._rows.append([label(row), str(row["holes"] or _UNKNOWN), *cells])

    def table(self) -> Table:
        subject = ", and ".join(map(self._question.in_words, self._values)).capitalize()
        heads = ["Board", "Holes", *map(str.capitalize, self._values)]
        return Table(self._question.caption(f"{subject}, for each board"), heads, self._rows)


class _Matrix:
    """One size down the side, the other along the top, and a board's value in each cell."""

    def __init__(self, question: Question, value: Value, down: Axis, across: Axis) -> None:
        self._question = question
        self._value = value
        self._down = down
        self._across = across
        self._cells: list[str] = []

    def add(self, row: Row, is_selected: bool) -> None:
        self._cells.append(self._question.cell(row, self._value) if is_selected else "")

    def table(self) -> Table:
        down_label, down_sizes = self._down
        across_label, across_sizes = self._across
        width = len(across_sizes)
        # The boards come in the order in which the table is read.
        rows = [
            [str(size), *self._cells[line * width : (line + 1) * width]]
            for line, size in enumerate(down_sizes)
        ]
        subject = f"{self._question.in_words(self._value).capitalize()}, for each board"
        heads = [f"{down_label} \\ {across_label}", *map(str, across_sizes)]
        return Table(self._question.caption(subject), heads, rows)
