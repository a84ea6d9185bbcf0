"""Edge lists as people save them. Titles and headers are told from edges, or else asked about."""

import re
from dataclasses import dataclass, field
from itertools import islice

from strategies.errors import InputError
from verifier.game import Board
from verifier.graphs.headings import HOLE_WORDS, LETTER_PAIRS, edge_columns, named_columns, words_in
from verifier.graphs.holes import BoardBuilder, whole_number
from verifier.graphs.other_tables import refuse_other_tables
from verifier.graphs.rows import ARROW, Row, Table

_NUMBER = re.compile(r"[-+]?[$€£]?(\d[\d,.' ]*|[.,]\d+)([eE][-+]?\d+)? ?%?|NA|N/A|NaN|null|-")
_NO_VALUE = re.compile(r"-+|#?N/A|n/a|NaN|#[A-Z/0]+[!?]")
_STRAY_MARK = re.compile(r"^[(\[{]+[^)\]}]*$|^[^(\[{]*\d[)\]}]+$|^\d+[,;:.]$")
# Titles and headers are looked for in this many rows, and judged by the rest of the sample.
_MOST_TITLES = 10
_SAMPLE_ROWS = 5000
_CHOOSE = "Give --header if it is a header, or --no-header if it is part of the board"


def read_edge_list(text: str, name: str, directed: bool, header: bool | None) -> Board:
    table = Table(text)
    if table.separator == ARROW and not directed:
        raise InputError("its rows are arrows: give --directed, or write two-way edges as a -- b")
    sample = list(islice(table, _SAMPLE_ROWS))
    if not sample:
        raise InputError("there are no edges in it")
    layout = _Layout(table, sample, spaced=table.separator == " ")
    if header is not False:
        layout.find_titles_and_header(forced=bool(header))
    layout.check_body(ask=header is None)
    builder, alone = BoardBuilder(), None
    for row in islice(table, layout.skipped, None):
        if row.cells != layout.header and not _add_row(builder, layout, row, directed):
            alone = alone or row
    if alone:
        layout.notes.append(f"{alone.shown} and any row like it is read as one hole, not an edge")
    return builder.board(name, tuple(layout.notes))


def _add_row(builder: BoardBuilder, layout: "_Layout", row: Row, directed: bool) -> bool:
    """Whether the row is an edge."""
    source, target = layout.ends(row)
    try:
        if target:
            builder.join(source, target, one_way=directed)
        else:
            builder.hole(source)
    except InputError as error:
        raise InputError(f"line {row.line}: {error}") from None
    return bool(target)


def _is_whole(cell: str) -> bool:
    return whole_number(cell) is not None


def _is_numbered_edge(row: Row) -> bool:
    return len(row.cells) > 1 and _is_whole(row.cells[0]) and _is_whole(row.cells[1])


@dataclass
class _Layout:
    """Which rows are not edges, and which columns hold an edge's ends."""

    table: Table
    sample: list[Row]
    spaced: bool
    skipped: int = 0
    header: list[str] | None = None
    columns: tuple[int, int] = (0, 1)
    numbered: bool = False
    notes: list[str] = field(default_factory=list)

    def find_titles_and_header(self, forced: bool) -> None:
        rows = self.sample[:_MOST_TITLES]
        first_numbers = next((at for at, row in enumerate(rows) if _is_numbered_edge(row)), None)
        named = next((at for at, row in enumerate(rows) if self._names_columns(row, at)), None)
        if named is not None and (first_numbers is None or named < first_numbers):
            self._take_header(named)
        elif first_numbers and all(_is_whole(r.cells[0]) for r in self.sample[first_numbers:-1]):
            self._take_words_above_numbers(rows[:first_numbers], forced)
        else:
            self._take_titles(rows, forced)
            if forced or self._is_above_weights():
                self._take_header(self.skipped)
            elif len(self.sample) > self.skipped + 2:
                self._ask_about_stranger()
        body = self.sample[self.skipped : -1]
        self.numbered = bool(body) and all(map(_is_numbered_edge, body))

    def _recurs(self, row: Row, cells: list[str]) -> bool:
        others = (other.cells for other in self.table if other.line > row.line)
        return any(cell in other[:3] for other in others if other != row.cells for cell in cells)

    def _names_columns(self, row: Row, at: int) -> bool:
        columns = named_columns(row.cells)
        if columns is None or (self.spaced and len(row.cells) > 4):
            return False
        headings = [row.cells[column] for column in columns]
        others = [other.cells for other in self.sample if other.cells != row.cells]
        # node1 and node2 are holes, not headings, beside node3.
        alike = any(
            words_in(cell) == words_in(headings[0]) for cells in others for cell in cells[:2]
        )
        if alike and words_in(headings[0]) <= HOLE_WORDS:
            return False
        if not any(heading in cells for cells in others for heading in headings):
            return True
        if at == 0:
            raise InputError(f"{row.shown} looks like a header, but names a hole too. {_CHOOSE}")
        return False

    def _take_header(self, at: int) -> None:
        for row in self.sample[self.skipped : at]:
            if len(row.cells) == 2 and not self.spaced and self._recurs(row, row.cells):
                raise InputError(f"{row.shown} looks like an edge, but is above the header")
            self._take_title(row)
        row = self.sample[at]
        self.header, self.skipped = row.cells, at + 1
        self.notes.append(f"{row.shown} is taken as a header")
        below = self.sample[self.skipped :]
        if self.spaced and below and len(row.cells) > max(len(r.cells) for r in below):
            return
        source, target = edge_columns(row.cells)
        shift = len(row.cells) == 2 and self._has_row_numbers(below)
        self.columns = (source + shift, target + shift)

    def _has_row_numbers(self, rows: list[Row]) -> bool:
        """pandas and R start a table with a column of row numbers that has no heading."""
        if len(rows) < 2 or any(len(row.cells) != 3 for row in rows):
            return False
        numbers = [row.cells[0] for row in rows]
        if numbers != [str(n + (numbers[0] != "0")) for n in range(len(rows))]:
            return False
        if all(_is_whole(row.cells[2]) for row in rows):
            raise InputError(
                f"{rows[0].shown} has three numbers under two headings. Is the first a row number,"
                " or the last a weight? Give that column a heading: index, or weight"
            )
        return not all(_NUMBER.fullmatch(row.cells[2]) for row in rows)

    def _take_title(self, row: Row) -> None:
        self.skipped += 1
        self.notes.append(f"{row.shown} is taken as a title")

    def _take_words_above_numbers(self, rows: list[Row], forced: bool) -> None:
        for at, row in enumerate(rows):
            cells, set_apart = row.cells, self.sample[at + 1].after_blank
            if any(map(_is_whole, cells[:2])) and len(cells) < 3 and not (set_apart or forced):
                if len(cells) == 1 or self._recurs(row, [c for c in cells if not _is_whole(c)]):
                    return
                raise InputError(f"{row.shown} may be a title or an edge. {_CHOOSE}")
            if at == len(rows) - 1 and len(cells) > 1 and not set_apart:
                if not forced and self._recurs(row, cells[:2]) and not any(map(_is_whole, cells)):
                    return
                self._take_header(at)
            else:
                self._take_title(row)

    def _take_titles(self, rows: list[Row], forced: bool) -> None:
        """Above named holes, a title is a row that cannot be an edge and names no hole."""
        for row, following in zip(rows, self.sample[1:], strict=False):
            cells = row.cells
            wordy = self.spaced and len(cells) > 2 and not _NUMBER.fullmatch(cells[2])
            lone = len(cells) == 1 and not _is_whole(cells[0]) and not self._recurs(row, cells)
            if wordy and len(following.cells) < len(cells):
                self._take_title(row)
            elif lone and (following.after_blank or forced):
                self._take_title(row)
                if forced and not following.after_blank:
                    return
            elif lone and " " in cells[0] and len(following.cells) > 1:
                raise InputError(
                    f"{row.shown} may be a title or a hole with no edge. Put # before a title,"
                    " or give --no-header for a hole"
                )
            else:
                return

    def _is_above_weights(self) -> bool:
        first, *rest = self.sample[self.skipped :]
        weights = [row.cells[2] for row in rest if len(row.cells) > 2]
        has_heading = len(first.cells) > 2 and not _NUMBER.fullmatch(first.cells[2])
        return has_heading and bool(weights) and all(map(_NUMBER.fullmatch, weights))

    def _ask_about_stranger(self) -> None:
        """A first row of two long names that never come again may be headings we don't know."""
        row = self.sample[self.skipped]
        names = row.cells[:2]
        if len(names) < 2 or any(map(_is_whole, names)) or self._recurs(row, names):
            return
        below = [cell for other in self.sample[self.skipped + 1 :] for cell in other.cells[:2]]
        all_letters = all(len(cell) == 1 for cell in names + below)
        if len(set(below)) < len(below) and (not all_letters or names in LETTER_PAIRS):
            raise InputError(f"{row.shown} may be a header or a separate edge. {_CHOOSE}")

    def check_body(self, ask: bool) -> None:
        rows = self.sample[self.skipped :]
        if not rows:
            raise InputError("there is a header, but no edge below it")
        refuse_other_tables(self.header or [], rows)
        first, rest = rows[0], rows[1:]
        holes = {cell for row in rest for cell in row.cells[:2]}
        counts = [str(len(holes)), str(len(rest))]
        counted = first.cells == counts or (first.cells == counts[:1] and counts[0] not in holes)
        if ask and counted and len(rest) > 2 and self.header is None:
            raise InputError(f"{first.shown} may count the holes and edges below. {_CHOOSE}")
        if any(len(row.cells) > 2 for row in rows):
            a, b = (column + 1 for column in self.columns)
            self.notes.append(f"edges are read from columns {a} and {b}; the others are not used")

    def ends(self, row: Row) -> tuple[str, str]:
        """The two holes of a row. The second is empty for a hole that stands alone."""
        cells = row.cells
        source, target = (cells[at] if at < len(cells) else "" for at in self.columns)
        if _NO_VALUE.fullmatch(source) or _NO_VALUE.fullmatch(target):
            raise InputError(f"{row.shown} has a mark for no value where a hole should be")
        if not source or (not target and len(cells) > max(self.columns)):
            raise InputError(f"{row.shown} has an empty cell where a hole should be")
        extra = cells[max(3, len(self.header or ())) :]
        declared = len(cells) <= max(2, len(self.header or ()), max(self.columns) + 1)
        # No weight follows a dash or an arrow: that row is a chain of edges.
        chained = len(self.table.separator) > 1
        if not declared and (extra or chained or not _NUMBER.fullmatch(cells[2])):
            raise InputError(
                f"{row.shown} is more than two holes and a weight. Write one edge to a row, and"
                " put names with spaces in quotes or commas between the columns"
            )
        if self.numbered and not _is_whole(source) and (not target or words_in(source) & {"total"}):
            raise InputError(f"{row.shown} is not an edge like the rows above: put # before it")
        if not self.numbered and (_STRAY_MARK.search(source) or _STRAY_MARK.search(target)):
            raise InputError(f"{row.shown} has a hole with a stray bracket or mark in its name")
        if not target and re.search(r"\w[,;\t|]\s*\w", source):
            raise InputError(f"{row.shown} has another separator than the other rows")
        return source, target
