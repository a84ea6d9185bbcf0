"""What every reader is given, and how it says that a file is not of its shape."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from verifier.graphs.table import Row, delimiters_of, read_rows
from verifier.graphs.text import numbered_lines

# The `line` of a misfit that shows only after every line has been read.
WHOLE_FILE = sys.maxsize
# The `line` of a misfit in a file that its brackets or colons mark. No other shape is likelier.
ENCLOSED = WHOLE_FILE + 1
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", re.ASCII)


class Misfit(InputError):
    """The file is not of the reader's shape. `line` says how far the reader got.

    Any other InputError from a reader means that the shape fits, and the file is still refused.
    """

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True)
class BoardFile:
    """A file's text, and what the user said about it."""

    name: str
    text: str
    directed: bool = False
    header: bool | None = None
    base: int | None = None
    attribute: str | None = None
    # The name that --format gave.
    format: str | None = None
    # Whether --format, a signature or an extension picked the reader.
    is_declared: bool = False
    _rows: dict[str, list[Row]] = field(default_factory=dict, repr=False)

    @property
    def extension(self) -> str:
        """The end of the name, such as `.dot`, in lower case and without `.gz`."""
        _, dot, ending = self.name.lower().removesuffix(".gz").rpartition(".")
        return dot + ending if dot else ""

    @property
    def first_number(self) -> int:
        """The number of the first hole, for formats whose holes have no names."""
        return 1 if self.base is None else self.base

    def lines(self, comment_marks: tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
        """The lines that are neither blank nor comments, stripped, each with its number."""
        for number, written in numbered_lines(self.text):
            line = written.strip()
            if line and not line.startswith(comment_marks):
                yield number, line

    def splittings(self) -> Iterator[tuple[str, list[Row]]]:
        """Each delimiter that parts some row into cells, with the rows that it gives."""
        require_within(self.text.count("\n"), MAX_MOVES + MAX_HOLES, "the file", "lines")
        for delimiter in self._delimiters:
            if delimiter not in self._rows:
                try:
                    self._rows[delimiter] = read_rows(self.text, delimiter)
                except InputError:
                    # With the wrong delimiter, the quotes stand in the wrong places.
                    self._rows[delimiter] = []
            rows = self._rows[delimiter]
            if any(any(row.cells[1:]) for row in rows):
                yield delimiter, rows

    @cached_property
    def _delimiters(self) -> list[str]:
        return delimiters_of(self.text)

    @cached_property
    def quoted(self) -> set[str]:
        """Every text that stands in double quotes, and so is a name whatever it holds."""
        cells = re.findall(r'"((?:[^"]++|"")*+)"', self.text)
        return {cell.replace('""', '"').strip() for cell in cells}


def bad_line(number: int, line: str, cause: str, reached: int | None = None) -> Misfit:
    """`reached` says how far the reader got, if that is not this line."""
    message = f'line {number}, "{excerpt(line)}", {cause}'
    return Misfit(message, number if reached is None else reached)


def bad_row(row: Row, cause: str) -> Misfit:
    return bad_line(row.line, ", ".join(row.cells).rstrip(", "), cause)


def bad_place(text: str, position: int, cause: str) -> Misfit:
    line = text.count("\n", 0, position) + 1
    return Misfit(f"line {line}: {cause}", line)


def is_count(word: str) -> bool:
    """Whether the word is a whole number with no sign, as counts and indices are written."""
    return word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS


def is_number(word: str) -> bool:
    return len(word) < 400 and bool(_NUMBER.fullmatch(word))


def hole_index(word: str, holes: int, line_number: int, line: str) -> int:
    """The index of the hole that a word names, among holes numbered from 1."""
    if is_count(word) and 1 <= int(word) <= holes:
        return int(word) - 1
    raise bad_line(line_number, line, f"names a hole that is not a number from 1 to {holes:,}")


def require_count(stated: int, found: int, things: str) -> None:
    """A file that is cut short must not pass for a smaller board."""
    if stated != found:
        raise Misfit(f"it announces {stated:,} {things} and has {found:,}")
