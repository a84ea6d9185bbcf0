"""Rows and cells from text: CSV, TSV, columns parted by spaces, or a table in Markdown.

This module knows nothing of what the cells mean. Boards, strategies and class files all use it.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from strategies.errors import InputError

# They are tried in this order. A space stands for any run of spaces and tabs.
DELIMITERS = ("\t", ";", ",", "|", " ")
COMMENT_MARKS = ("#", "%", "//")
MOST_TITLES = 10

# Excel reads and writes such a first line.
_NAMED_DELIMITER = re.compile(r'\s*"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"^ *+\|?+ *+:?-++:? *+(\| *+:?-++:? *+)++\|? *+$", re.MULTILINE)
# A whole cell in bold, in italics or as code.
_MARKDOWN_STYLE = re.compile(r"(\*{1,3}|_{1,2}|`)([^*`]+)\1")


class Row(NamedTuple):
    # The number of the row's first line, from 1.
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Rows of equal width. The caller must judge whether the titles may be set aside."""

    delimiter: str
    # The lines above the rows, other than comments and blank lines.
    titles: list[str]
    rows: list[Row]


def read_table(text: str, comment_marks: tuple[str, ...] = COMMENT_MARKS) -> Table | None:
    """The table under the first delimiter that gives rows of equal width, two cells or more."""
    for delimiter in delimiters_of(text):
        try:
            rows = read_rows(text, delimiter, comment_marks)
        except InputError:
            # With the wrong delimiter, the quotes stand in the wrong places.
            continue
        if table := regular_table(rows, delimiter):
            return table
    return None


def delimiters_of(text: str) -> list[str]:
    """The delimiters to try, in order. `sep=;` or a rule of Markdown leaves only one."""
    if named := _NAMED_DELIMITER.match(text):
        return [named[1]]
    if is_markdown(text):
        return ["|"]
    return [delimiter for delimiter in DELIMITERS if delimiter in text]


def is_markdown(text: str) -> bool:
    """Whether the text has the rule of dashes that Markdown puts below a table's header."""
    return "|" in text and bool(_MARKDOWN_RULE.search(text))


def read_rows(
    text: str, delimiter: str, comment_marks: tuple[str, ...] = COMMENT_MARKS
) -> list[Row]:
    """Every row that is neither blank nor a comment, whatever its width, with stripped cells.

    Titles are rows here. A quote that is not closed is refused.
    """
    in_markdown = delimiter == "|" and is_markdown(text)
    has_named_delimiter = bool(_NAMED_DELIMITER.match(text))
    # A mark that fills a cell by itself is a heading, as in `#,Name`.
    headings = tuple(mark + delimiter for mark in comment_marks if not delimiter.isspace())
    # The first line of the row that is being read, or None between two rows.
    first_line: int | None = None

    def lines_of_rows() -> Iterator[str]:
        nonlocal first_line
        for number, line in enumerate(io.StringIO(text), 1):
            if first_line is None:
                bare = line.strip()
                if bare.startswith(comment_marks) and not bare.startswith(headings):
                    continue
                if in_markdown:
                    if _MARKDOWN_RULE.match(bare):
                        continue
                    line = bare.removeprefix("|").removesuffix("|")
                elif delimiter == " ":
                    line = bare.replace("\t", " ") + "\n"
                first_line = number
            yield line

    rows = []
    reader = csv.reader(lines_of_rows(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            if in_markdown:
                cells = [_without_style(cell) for cell in cells]
            if first_line is not None and any(cells):
                rows.append(Row(first_line, cells))
            first_line = None
    except csv.Error as error:
        raise InputError(f"line {first_line} is not a row of a table: {error}") from None
    return rows[1:] if has_named_delimiter else rows


def _without_style(cell: str) -> str:
    styled = _MARKDOWN_STYLE.fullmatch(cell)
    return styled[2] if styled else cell


def regular_table(rows: list[Row], delimiter: str) -> Table | None:
    """The table, if the rows below the titles are of one width and fill two columns or more."""
    if not rows:
        return None
    width = len(rows[-1].cells)
    titles = []
    for row in rows[:MOST_TITLES]:
        if not _is_title(row.cells, width, delimiter):
            break
        titles.append(delimiter.join(cell for cell in row.cells if cell))
    body = rows[len(titles) :]
    if len(body) < len(titles) or any(len(row.cells) != width for row in body):
        return None
    body = without_margins(body)
    return Table(delimiter, titles, body) if len(body[0].cells) >= 2 else None


def _is_title(cells: list[str], width: int, delimiter: str) -> bool:
    """A title fills one cell, or is a sentence that its own spaces or commas have cut up."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:
        # Above the numbers of its rows, a data frame has no heading.
        return width != 2 or len(cells) != 2 or bool(cells[0])
    if len(cells) == width or not any(map(str.isalpha, filled[0])):
        return False
    return delimiter == " " or (delimiter == "," and " " in filled[0])


def without_margins(rows: list[Row]) -> list[Row]:
    """The rows without the wholly empty columns that a spreadsheet leaves at their sides."""
    width = max(len(row.cells) for row in rows)

    def is_used(column: int) -> bool:
        return any(column < len(row.cells) and row.cells[column] for row in rows)

    first = next(filter(is_used, range(width)))
    last = next(filter(is_used, reversed(range(width))))
    if (first, last) == (0, width - 1):
        return rows
    return [Row(row.line, row.cells[first : last + 1]) for row in rows]
