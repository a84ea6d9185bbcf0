"""The rows and cells of a table, whatever separates them."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from strategies.errors import InputError, excerpt

_SAMPLE_ROWS = 200
_COMMENT_LINE = re.compile(r'["\s]*(#(?!([A-Z/0]+[!?]|N/A|"?)[,;\t]"?\w)|%|//)')
_TRAILING_COMMENT = re.compile(r'\s+(#\s|//|#\w+\s*$(?<![,;|]))[^"]*$')
_BRACKETED_ROW = re.compile(r"\s*[(\[{]([^()\[\]{}]*)[)\]}][,;]?")
_SPACED_CELL = re.compile(r""""((?:[^"]|"")*)"|(\{.*\})|(\S+)""")
ARROW = r"\s*(?:-+>|→|=>)\s*"
_DASH = r"\s*(?:<-+>|--+|↔|[–—])\s*|\s+-\s+"
_TIGHT_DASH = r"(?<=\w)-(?=\w)"
_DELIMITERS = ("\t", ";", ",", "|")


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_blank: bool

    @property
    def shown(self) -> str:
        """The row as the subject of a message."""
        return f'line {self.line}, "{excerpt(", ".join(self.cells))}",'


class Table:
    """A text that is read row by row, so that a large one is never held twice."""

    def __init__(self, text: str) -> None:
        self._text = text
        declared = re.match(r'"?sep=(.)"?\n', text)
        self._start = declared.end() if declared else 0
        sample = [line for _, line in islice(self._lines(), _SAMPLE_ROWS) if line]
        self.separator = declared[1] if declared else _best_separator(sample)

    def __iter__(self) -> Iterator[Row]:
        split, after_blank = _splitter(self.separator), False
        for number, line in self._lines():
            try:
                cells = split(line)
            except csv.Error as error:
                raise InputError(f"line {number}: a quotation is broken ({error})") from None
            if cells:
                yield Row(number, cells, after_blank)
            after_blank = not cells

    def _lines(self) -> Iterator[tuple[int, str]]:
        first = 2 if self._start else 1
        for number, match in enumerate(
            re.compile(r"(?m)^.*$").finditer(self._text, self._start), first
        ):
            line = match.group()
            if not _COMMENT_LINE.match(line):
                has_comment = "#" in line or "//" in line
                line = (_TRAILING_COMMENT.sub("", line) if has_comment else line).rstrip()
                bracketed = _BRACKETED_ROW.fullmatch(line)
                yield number, bracketed[1].replace("'", '"') if bracketed else line.rstrip(";")


def _splitter(separator: str) -> Callable[[str], list[str]]:
    def split(line: str) -> list[str]:
        if separator == " ":
            if '"' not in line and "{" not in line:
                return line.split()
            # networkx ends a row with a dictionary of attributes.
            return [a.replace('""', '"') or c for a, b, c in _SPACED_CELL.findall(line) if not b]
        if len(separator) > 1:
            cells = [cell.strip('" ;') for cell in re.split(separator, line)]
        elif '"' in line:
            line = re.sub(rf'" +(?={re.escape(separator)})', '"', line)
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            cells = next(reader)
        else:
            cells = line.split(separator)
        cells = [cell.strip() for cell in cells]
        while cells and (not cells[-1] or (cells[-1][0] + cells[-1][-1] == "{}" and cells[2:])):
            cells.pop()
        return cells

    return split


def _best_separator(lines: list[str]) -> str:
    """The separator that splits the most lines; of equals, the one least likely to be in a name."""

    def score(separator: str) -> tuple[int, bool]:
        split, count, last = _splitter(separator), 0, False
        for line in lines:
            try:
                cells = split(line)
                # In `1 2 0,5` the comma is a decimal point.
                last = len(cells) > 1 and not re.fullmatch(r"\d+(\s+\d+)+", cells[0])
            except csv.Error:
                last = False
            count += last
        return count, last

    scores = {each: score(each) for each in (*_DELIMITERS, ARROW, _DASH, " ", _TIGHT_DASH)}
    marked = max((*_DELIMITERS, ARROW, _DASH), key=scores.__getitem__)
    # Titles and lone names split at spaces too, so spaces win only by a clear margin.
    if scores[marked][0] and (scores[marked][1] or 2 * scores[marked][0] > scores[" "][0]):
        return marked
    return max((" ", _TIGHT_DASH), key=scores.__getitem__)
