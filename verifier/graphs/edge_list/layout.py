"""Which rows of an edge list are titles and headers.

A row that may be either a header or an edge is refused, with the option for each reading.
"""

from dataclasses import dataclass, field

from strategies.errors import InputError
from verifier.graphs.headings import (
    HOLE_WORDS,
    LETTER_PAIRS,
    NUMBER,
    edge_columns,
    named_columns,
    words_in,
)
from verifier.graphs.holes import whole_number
from verifier.graphs.rows import SPACE, Row, Table

# Titles and headers are looked for in this many rows, and judged by the rest of the sample.
_MOST_TITLES = 10
CHOOSE = "Give --header if it is a header, or --no-header if it is part of the board"
_TITLE_OR_BOARD = "Put # and a space before a title, or give --no-header if it is part of the board"


def is_whole(cell: str) -> bool:
    """Whether the cell is a whole number."""
    return whole_number(cell) is not None


def _is_numbered_edge(row: Row) -> bool:
    return len(row.cells) > 1 and is_whole(row.cells[0]) and is_whole(row.cells[1])


@dataclass
class Layout:
    """Which rows are not edges, and which columns hold an edge's ends."""

    table: Table
    # The first rows of the table. For most files, that is all of them.
    sample: list[Row]
    # How many rows at the top are titles or the header.
    skipped: int = 0
    header: list[str] | None = None
    columns: tuple[int, int] = (0, 1)
    notes: list[str] = field(default_factory=list)

    @property
    def spaced(self) -> bool:
        """Whether spaces separate the cells."""
        return self.table.separator == SPACE

    @property
    def body(self) -> list[Row]:
        """The rows of the sample that are below the titles and the header."""
        return self.sample[self.skipped :]

    @property
    def holes_are_numbers(self) -> bool:
        """Whether all rows join two numbers. The last row may be a footer, and does not count."""
        return len(self.body) > 1 and all(map(_is_numbered_edge, self.body[:-1]))

    def find_titles_and_header(self, forced: bool) -> None:
        """With `forced`, the user has said that there is a header."""
        if self._take_markdown_header(forced):
            return
        rows = self.sample[:_MOST_TITLES]
        # Where the first edge between two numbers is, and the first row of known headings.
        numbers_at = next((at for at, row in enumerate(rows) if _is_numbered_edge(row)), None)
        headings_at = next((at for at in range(len(rows)) if self._names_columns(at, forced)), None)
        if headings_at is not None and (numbers_at is None or headings_at < numbers_at):
            self._take_header(headings_at)
        elif numbers_at and all(is_whole(row.cells[0]) for row in self.sample[numbers_at:-1]):
            self._take_words_above_numbers(rows[:numbers_at], forced)
        else:
            self._take_titles(rows, forced)
            if forced or self._is_above_weights():
                self._take_header(self.skipped)
            elif len(self.sample) > self.skipped + 2:
                self._refuse_possible_header()
        if forced and self.skipped == 0:
            self._take_header(0)

    def _take_markdown_header(self, forced: bool) -> bool:
        """Take the row above a Markdown table's rule as the header. False if there is none."""
        for at, row in enumerate(self.sample):
            if row.line == self.table.markdown_headings_line:
                # Markdown demands a header, so some people put their first edge there.
                names = [cell for cell in row.cells[:2] if cell]
                if not forced and (_is_numbered_edge(row) or self.recurs(row, names)):
                    raise InputError(f"{row.shown} may be a header or an edge. {CHOOSE}")
                self._take_header(at)
                return True
        return False

    def recurs(self, row: Row, cells: list[str]) -> bool:
        """Whether one of these cells comes again in a row below `row`."""
        # Counting in the text is far quicker than reading the table once more.
        cells = [cell for cell in cells if '"' in cell or self.table.text.count(cell) > 1]
        if not cells:
            return False
        for other in self.table:
            # A copy of the row does not count, since joined files repeat their header.
            is_another_row_below = other.line > row.line and other.cells != row.cells
            if is_another_row_below and any(cell in other.cells[:3] for cell in cells):
                return True
        return False

    def _names_columns(self, at: int, forced: bool) -> bool:
        """Whether row `at` of the sample is a header with known headings, such as from and to."""
        row = self.sample[at]
        columns = named_columns(row.cells)
        # Five words or more are a sentence, such as "Roads from town to town".
        if columns is None or (self.spaced and len(row.cells) > 4):
            return False
        if forced and at == 0:
            return True
        headings = [row.cells[column] for column in columns]
        others = [other.cells for other in self.sample if other.cells != row.cells]
        # node1 and node2 are holes, not headings, beside node3.
        alike = any(
            words_in(cell) == words_in(headings[0]) for cells in others for cell in cells[:2]
        )
        if alike and words_in(headings[0]) <= HOLE_WORDS:
            return False
        if len(row.cells) == 3 and NUMBER.fullmatch(row.cells[2]):
            if at > 0:
                return False
            raise InputError(f"{row.shown} may be a header or an edge with a weight. {CHOOSE}")
        if not any(heading in cells for cells in others for heading in headings):
            return True
        if at == 0:
            raise InputError(f"{row.shown} looks like a header, but names a hole too. {CHOOSE}")
        return False

    def _take_header(self, at: int) -> None:
        """Take row `at` of the sample as the header, and the rows above it as titles."""
        for row in self.sample[self.skipped : at]:
            if self._may_be_edge(row) and self.recurs(row, row.cells[:2]):
                raise InputError(
                    f"{row.shown} looks like an edge, but is above the header. {_TITLE_OR_BOARD}"
                )
            self._take_title(row)
        row = self.sample[at]
        self.header = row.cells
        self.skipped = at + 1
        self.notes.append(f"{row.shown} is taken as a header")
        below = self.sample[self.skipped :]
        if self.spaced and below and len(row.cells) > max(len(other.cells) for other in below):
            # Headings of several words were split too, so they do not line up with the columns.
            return
        source, target = edge_columns(row.cells)
        if len(row.cells) == 2 and self._has_row_numbers(below):
            self.columns = (source + 1, target + 1)
        else:
            self.columns = (source, target)

    def _has_row_numbers(self, rows: list[Row]) -> bool:
        """pandas and R start a table with a column of row numbers that has no heading."""
        if len(rows) < 2 or any(len(row.cells) != 3 for row in rows):
            return False
        numbers = [row.cells[0] for row in rows]
        first_number = 0 if numbers[0] == "0" else 1
        if numbers != [str(first_number + place) for place in range(len(rows))]:
            return False
        if all(is_whole(row.cells[2]) for row in rows):
            raise InputError(
                f"{rows[0].shown} has three numbers under two headings. Is the first a row number,"
                " or the last a weight? Give that column a heading: index, or weight"
            )
        return not all(NUMBER.fullmatch(row.cells[2]) for row in rows)

    def _may_be_edge(self, row: Row) -> bool:
        cells = row.cells
        if self.table.is_linked:
            return len(cells) > 1
        return len(cells) == 2 or (len(cells) == 3 and bool(NUMBER.fullmatch(cells[2])))

    def _take_title(self, row: Row) -> None:
        self.skipped += 1
        self.notes.append(f"{row.shown} is taken as a title")

    def _take_words_above_numbers(self, rows: list[Row], forced: bool) -> None:
        """Take `rows`, which stand above edges between numbers, as titles and perhaps a header.

        The first row that belongs to the board after all ends this.
        """
        for at, row in enumerate(rows):
            cells = row.cells
            # Whether a blank line follows the row.
            set_apart = self.sample[at + 1].after_blank
            is_last = at == len(rows) - 1
            words = [cell for cell in cells[:2] if not is_whole(cell)]
            may_be_board = len(cells) == 1 or self._may_be_edge(row)
            if may_be_board and not forced:
                is_lone_number = not words and not set_apart
                if is_lone_number or self.recurs(row, words):
                    return
                # Two words right above the numbers are headings, but a weight makes an edge.
                has_words = not all(map(NUMBER.fullmatch, cells))
                is_headings = is_last and has_words and len(words) == len(cells) == 2
                if len(cells) > 1 and not set_apart and not is_headings:
                    raise InputError(f"{row.shown} may be a title or an edge. {CHOOSE}")
            # Below the header that the user promised, a row such as 1,x is an edge.
            begins_rows = forced and not self.spaced and is_whole(self.sample[at + 1].cells[0])
            if (is_last or begins_rows) and len(cells) > 1 and not set_apart:
                if not forced and len(words) == 2 and self.recurs(row, words):
                    return
                self._take_header(at)
                return
            self._take_title(row)

    def _take_titles(self, rows: list[Row], forced: bool) -> None:
        """Above named holes, a title is a row that cannot be an edge and names no hole."""
        for row, following in zip(rows, self.sample[1:], strict=False):
            cells = row.cells
            is_sentence = self.spaced and len(cells) > 2 and not NUMBER.fullmatch(cells[2])
            # A row of one name, which no other row has.
            lone = len(cells) == 1 and not is_whole(cells[0]) and not self.recurs(row, cells)
            if is_sentence and len(following.cells) < len(cells):
                holes = {cell for other in self.sample[self.skipped + 1 :] for cell in other.cells}
                # A title may have a word such as "a" that is a hole too, but few of them.
                names_holes = len(holes.intersection(cells)) >= len(cells) / 3
                if names_holes and not (following.after_blank or forced):
                    return
                self._take_title(row)
            elif lone and cells[0].lower() in ("directed", "undirected"):
                self._take_title(row)
            elif lone and (following.after_blank or forced):
                self._take_title(row)
                if forced and not following.after_blank:
                    return
            elif lone and " " in cells[0] and len(following.cells) > 1:
                raise InputError(
                    f"{row.shown} may be a title or a hole with no edge. {_TITLE_OR_BOARD}"
                )
            else:
                return

    def _is_above_weights(self) -> bool:
        """Whether the first row has a word in its third cell, where all others have a number."""
        first, *rest = self.body
        if self.table.is_linked:
            return False
        weights = [row.cells[2] for row in rest if len(row.cells) > 2]
        has_heading = len(first.cells) > 2 and not NUMBER.fullmatch(first.cells[2])
        return has_heading and bool(weights) and all(map(NUMBER.fullmatch, weights))

    def _refuse_possible_header(self) -> None:
        """A first row of two names that never come again may be headings that we do not know."""
        row = self.sample[self.skipped]
        names = row.cells[:2]
        if self.table.is_linked and len(row.cells) > 2:
            return
        if len(names) < 2 or any(map(is_whole, names)) or self.recurs(row, names):
            return
        below = [cell for other in self.sample[self.skipped + 1 :] for cell in other.cells[:2]]
        all_letters = all(len(cell) == 1 for cell in names + below)
        # If no name at all comes twice, the first row is a separate edge like the others.
        other_names_recur = len(set(below)) < len(below)
        if other_names_recur and (not all_letters or names in LETTER_PAIRS):
            raise InputError(f"{row.shown} may be a header or a separate edge. {CHOOSE}")
