"""The rows and cells of a table, whatever separates them."""

import csv
import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.graphs import markdown
from verifier.graphs.text import numbered_lines

DELIMITERS = ("\t", ";", ",", "|")
SPACE = " "
# Dashes and arrows link the holes of a chain. A dash with no spaces does so only if nothing else
# separates them, since names have hyphens too.
LINK = r"\s*+(<-+>|<=>|↔|-+>|→|=>|<-+|←|--+|[–—])\s*|\s++(-)\s+"
TIGHT_DASH = r"(?<=[\w\"])(-)(?=[\w\"])"
COMMENT_MARKS = ("#", "%", "//")

_COMMENT_OPENINGS = (*COMMENT_MARKS, '"# ', '"% ', '"// ')
_SAMPLE_ROWS = 200
_SAMPLE_WIDTH = 2000
# Each pattern also matches a whole quotation, so that it passes over the dashes inside one. Such
# a match has no group.
_LINK_PATTERNS = {link: re.compile(f'"[^"]*"|(?<!\\s)(?:{link})') for link in (LINK, TIGHT_DASH)}
# Excel's first line may declare the delimiter, as in sep=;
_DECLARED_DELIMITER = re.compile(r'"?sep=([^"\w])"?\n')
# Such as #N/A and #REF!, which begin as a comment does.
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])\s*([,;\t|]|$)")
# A spreadsheet puts a comment in quotes if it has a comma.
_QUOTED_COMMENT = re.compile(r'"((?:#|%|//) (?:[^"]|"")*)"[,;\t]*')
# A quick test for whether one of the next three patterns can match. They find a comment that cannot
# be a part of a name: in `1,2 # x`, in `a,b,5 # x` and in `"a","b" # x`. The first group of each is
# the row without the comment.
_MARK_AFTER_CELL = re.compile(r'[\d.",;)]\s+[#/%]')
_COMMENT_AFTER_NUMBERS = re.compile(r'([-+.\d\s,;|"()]*[\d")][,;]?)\s+((?:#|//|% ).*)')
_COMMENT_AFTER_WEIGHT = re.compile(r"((?:[^,;\t|]*+[,;\t|]){2} *+[-+.\d]++)\s+((?:#|//) ?\D.*)")
_COMMENT_AFTER_QUOTE = re.compile(r'((?:[^"]*"[^"]*")+[,;]?)\s+((?:#|//)[^"]*)')
# A remark begins with a word. The mark in "Gate # 4" or "Gate #B" is part of the name.
_REMARK = r"// |# +[^\W\d_]{2}|# +[^\W\d_] \w|#[a-z]{3}"
_COMMENT_AFTER_NAME = re.compile(rf'(?<=\S)\s++((?:{_REMARK})[^"]*+)$')
_COMMENT_AFTER_SPACE = re.compile(r'"[^"]*"|(?<=\s)(#|//|%\s).*')
# networkx ends a row with a dictionary of attributes.
_ATTRIBUTES = re.compile(r"[\s,;|]\{('.*|\".*)?\}$")
# A row such as `(1, 2),` or `[0 1 0]`.
_BRACKETED_ROW = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}][,;]?")
# Between spaces, a cell is a quotation (group 1), or else a tuple or a word (group 2).
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\([^()]*\)(?!\S)|\S+)')
# networkx writes an edge of a grid as `(0, 0) (0, 1)`, perhaps with a weight.
_ROW_OF_TUPLES = re.compile(r"\([^()]*\)(\s+\([^()]*\))+(\s+[-+.\de]+)?")
# The rest of a quotation, up to its closing quote. In CSV, "" stands for a quote.
_CLOSED_QUOTE = r'(?:[^"]++|"")*+"'
# Whole cells, and then a quotation that goes on in the next line.
_CELLS_WITH_OPEN_QUOTE = re.compile(
    rf'(?: *"{_CLOSED_QUOTE} *[,;\t|]|(?! *")[^,;\t|]*+[,;\t|])*+ *"(?:[^"]++|"")*+'
)


class Row(NamedTuple):
    # The number of its line in the file.
    line: int
    cells: list[str]
    # Whether a blank line stands above it.
    after_blank: bool
    # The line, without a comment at its end or brackets around it.
    text: str

    @property
    def shown(self) -> str:
        """The row as the subject of a message."""
        return f'line {self.line}, "{excerpt(self.text.strip())}",'


class Table:
    """A text that is read row by row, so that a large one is never held twice."""

    def __init__(self, text: str, separator: str | None = None) -> None:
        self.text = text
        # The comments that stand on lines of their own, by line, as far as the table has been read.
        self.comments: dict[int, str] = {}
        # The first comment that follows a hole's name, and might have been a part of it.
        self.comment_after_name: str | None = None
        declared = _DECLARED_DELIMITER.match(text)
        self._first_line = 2 if declared else 1
        # In a Markdown table, the number of the line that has the headings.
        self.markdown_headings_line = markdown.line_of_headings(text)
        if self.markdown_headings_line:
            separator = "|"
        # The names that begin as a comment does. They can be found only once the separator is
        # known, so the sample is read without them.
        self._marked_names: set[str] = set()
        lines = (_without_attributes(line).strip() for _, line in self._records())
        sample = [line[:_SAMPLE_WIDTH] for line in islice(filter(None, lines), _SAMPLE_ROWS)]
        # Brackets and a final semicolon are punctuation only where most rows have them.
        self._is_bracketed = _half_or_more([bool(_BRACKETED_ROW.fullmatch(row)) for row in sample])
        self._has_semicolons = _half_or_more([line.endswith(";") for line in sample])
        self._sample = [self._unwrapped(line) for line in sample]
        if any(map(_ROW_OF_TUPLES.fullmatch, sample)):
            separator = SPACE
            self._is_bracketed = False
        if declared and not separator:
            separator = declared[1]
        self._separator_is_guessed = not separator
        self.separator = separator or _best_separator(self._sample)
        self._marked_names = _marked_names(text, self.separator)
        # Some of the sample's comments may now turn out to be rows.
        self.comments.clear()

    @property
    def is_linked(self) -> bool:
        """Whether rows are chains, such as a - b - c."""
        return self.separator in _LINK_PATTERNS

    @cached_property
    def quoted_names(self) -> set[str]:
        """Everything that stands in quotes somewhere in the text."""
        quotations = re.findall(r'"((?:[^"]|"")*+)"', self.text)
        return {quotation.replace('""', '"').strip() for quotation in quotations}

    @property
    def rival_separator(self) -> str | None:
        """Another delimiter that splits every row in two, just as the chosen one does."""
        rivals = [
            delimiter
            for delimiter in DELIMITERS
            if all(len(_cells_if_any(line, delimiter)) == 2 for line in self._sample)
        ]
        if not self._separator_is_guessed or self.separator not in rivals or len(rivals) < 2:
            return None
        return next(rival for rival in rivals if rival != self.separator)

    def __iter__(self) -> Iterator[Row]:
        after_blank = False
        for number, record in self._records():
            line = _without_attributes(record)
            if "#" in line or "//" in line or "%" in line:
                line = self._without_comment(line)
            if self._is_bracketed or self._has_semicolons:
                line = self._unwrapped(line)
            try:
                cells = split_cells(line, self.separator)
            except csv.Error as error:
                raise InputError(f"line {number}: a quotation is broken ({error})") from None
            if cells:
                yield Row(number, cells, after_blank, line)
            after_blank = not cells

    def links(self, row: Row) -> list[str]:
        """The dashes or arrows between the cells of a chain."""
        if len(row.cells) == 2 and '"' not in row.text:
            first, second = row.cells
            return [row.text.strip().removeprefix(first).removesuffix(second).strip()]
        found = _LINK_PATTERNS[self.separator].finditer(row.text)
        return [link[link.lastindex] for link in found if link.lastindex]

    def _records(self) -> Iterator[tuple[int, str]]:
        """The lines that are not comments. A line break inside quotes does not end a line."""
        if self.markdown_headings_line:
            yield from self._markdown_records(self.markdown_headings_line)
            return
        lines = islice(numbered_lines(self.text), self._first_line - 1, None)
        for number, line in lines:
            stripped = line.strip()
            if stripped.startswith(_COMMENT_OPENINGS) and self._is_comment(stripped):
                self.comments[number] = stripped
            elif line.count('"') % 2 and _CELLS_WITH_OPEN_QUOTE.fullmatch(line):
                yield number, _with_rest_of_quotation(number, line, lines)
            else:
                yield number, line.rstrip()

    def _markdown_records(self, headings_line: int) -> Iterator[tuple[int, str]]:
        for number, line in markdown.plain_lines(self.text, headings_line):
            if line.startswith(COMMENT_MARKS) and "|" not in line:
                self.comments[number] = line
            else:
                yield number, line

    def _is_comment(self, line: str) -> bool:
        """Whether a line that begins with a comment's mark is a comment, rather than a row."""
        if line.startswith('"'):
            quoted = _QUOTED_COMMENT.fullmatch(line)
            return bool(quoted and quoted[1] not in self._marked_names)
        # A column of row numbers may have the heading #.
        if _SPREADSHEET_ERROR.match(line) or re.match(r'#[,;\t]"?\w', line):
            return False
        if not self._marked_names:
            # With no other row to show the separator, #1,#2 must still be found to be a row.
            return not re.match(r"#\w+[,;\t|]#\w", line)
        cells = _cells_if_any(line, self.separator) or [line]
        if cells[0] in self._marked_names:
            return False
        # `#a,#b` is an edge between two such names. `#a #b` may as well be a comment.
        both_marked = len(cells) > 1 and all(re.match(r"[#%]\w", cell) for cell in cells[:2])
        return not both_marked or self.separator == SPACE

    def _without_comment(self, line: str) -> str:
        if self.separator != SPACE and not self.is_linked:
            return self._without_comment_after_cell(line)
        for found in _COMMENT_AFTER_SPACE.finditer(line):
            if found[1] and self._begins_comment(line[: found.start()], found[0]):
                return line[: found.start()].rstrip()
        return line

    def _without_comment_after_cell(self, line: str) -> str:
        """Between delimiters, a # is part of its cell unless the file shows that it is not."""
        if _MARK_AFTER_CELL.search(line):
            for pattern in (_COMMENT_AFTER_NUMBERS, _COMMENT_AFTER_WEIGHT, _COMMENT_AFTER_QUOTE):
                found = pattern.fullmatch(line)
                if found and len(_cells_if_any(found[1], self.separator)) > 1:
                    return found[1]
        found = _COMMENT_AFTER_NAME.search(line)
        if found and line in self._lines_with_comment_after_name:
            self.comment_after_name = self.comment_after_name or found[1]
            return line[: found.start()]
        return line

    @cached_property
    def _lines_with_comment_after_name(self) -> set[str]:
        """The lines like `a,b # a remark` whose other rows show that the hole is b.

        The other rows show it if b is a whole cell in one of them, or if b is never followed by a
        different remark. Two remarks after b may be two names, as in Gate # North and Gate # South.
        """
        plain_names: set[str] = set()
        most_cells = 2
        # Each line that may end in a comment, with its cells before the mark, and the rest of it.
        candidates: list[tuple[str, list[str], str]] = []
        for _, line in self._records():
            found = _COMMENT_AFTER_NAME.search(line)
            cells = _cells_if_any(line[: found.start()] if found else line, self.separator)
            if found and len(cells) > 1:
                candidates.append((line, cells, line[found.start() :]))
                plain_names.update(cells[:-1])
            else:
                cells = _cells_if_any(line, self.separator)
                plain_names.update(cells)
                most_cells = max(most_cells, len(cells))
        remarks_after: dict[str, set[str]] = {}
        for _, cells, remark in candidates:
            remarks_after.setdefault(cells[-1], set()).add(remark)
        lines = set()
        for line, cells, remark in candidates:
            name = cells[-1]
            name_with_remark = name + remark.split(self.separator)[0]
            may_hide_cells = self.separator in remark and len(cells) < most_cells
            is_whole_name = name in plain_names or len(remarks_after[name]) == 1
            if is_whole_name and name_with_remark not in plain_names and not may_hide_cells:
                lines.add(line)
        return lines

    def _begins_comment(self, before: str, rest: str) -> bool:
        """Whether `rest`, which begins with a mark after a space, is a comment on `before`."""
        if re.match(r"(#|//|%)(\s|$)", rest) and not self.is_linked:
            return True
        cells = split_cells(before, self.separator)
        if self.is_linked:
            # In "Hall - Room #2" and in "Hall - #2" the mark is part of a name.
            is_name = re.match(r"# ?\d", rest) or re.search(f"(?:{LINK})$", before)
            return bool(cells) and not is_name
        if len(cells) == 1:
            # In "7 #alone" a remark follows a hole, and in "a #2" the second hole is named #2.
            return cells[0].isdigit() and rest[1:2].isalpha()
        return len(cells) > 1

    def _unwrapped(self, line: str) -> str:
        """The line without the brackets or the final semicolon that this table's rows have."""
        if self._is_bracketed and (bracketed := _BRACKETED_ROW.fullmatch(line.strip())):
            return bracketed[1].replace("'", '"')
        return line.rstrip(";") if self._has_semicolons else line


def _half_or_more(answers: list[bool]) -> bool:
    return any(answers) and answers.count(True) >= len(answers) / 2


def _without_attributes(line: str) -> str:
    return _ATTRIBUTES.sub("", line) if line.endswith("}") else line


def _with_rest_of_quotation(number: int, line: str, lines: Iterator[tuple[int, str]]) -> str:
    parts = [line]
    for _, following in lines:
        parts.append(following)
        if not _CELLS_WITH_OPEN_QUOTE.fullmatch('"' + following):
            return "\n".join(parts).rstrip()
    raise InputError(f"line {number}: a quotation is never closed")


def _marked_names(text: str, separator: str) -> set[str]:
    """The names in the second column that begin as a comment does, such as #1.

    A line that begins with one of these is a row.
    """
    if not any(mark in text for mark in COMMENT_MARKS):
        return set()
    if separator == SPACE:
        second_cell = r"(?m)^ *[^\s#%/]\S*[ \t]+((?:#|%|//)[^\s]+)(?:[ \t]+[-+.\de]+|[ \t]+\{.*)?$"
    elif separator in _LINK_PATTERNS:
        second_cell = r"(?m)[->–—→] *([#%]\w+)"
    else:
        gap = re.escape(separator)
        second_cell = rf'(?m)^(?![#%] )(?:"[^"]*"|[^{gap}\n]*){gap} *"?((?:#|%|//)[^{gap}"\n]*)'
    return {name.strip() for name in re.findall(second_cell, text)}


def split_cells(line: str, separator: str) -> list[str]:
    """The cells, without their quotes. Empty cells at the end are dropped. May raise csv.Error."""
    if separator == SPACE:
        if '"' not in line and "(" not in line:
            return line.split()
        return [quoted.replace('""', '"') or bare for quoted, bare in _SPACED_CELL.findall(line)]
    if separator in _LINK_PATTERNS:
        return _split_chain(line, _LINK_PATTERNS[separator])
    if '"' in line and not _row_with_plain_quotes(separator).fullmatch(line):
        if '" ' in line:
            # csv allows no space after a closing quote.
            line = re.sub(rf'("{_CLOSED_QUOTE}) *', r"\1", line)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    else:
        cells = line.replace('"', "").split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


@cache
def _row_with_plain_quotes(separator: str) -> re.Pattern[str]:
    """The pattern of a row with no separator inside quotes. It can be split faster than by csv."""
    gap = re.escape(separator)
    cell = f'(?:"[^"{gap}]*+"|[^"{gap}]*+)'
    return re.compile(f"{cell}(?:{gap}{cell})*+")


def _split_chain(line: str, pattern: re.Pattern[str]) -> list[str]:
    # Most rows are two words with a link between them.
    words = line.split()
    is_plain = len(words) == 3 and words[1] in ("-", "--", "->") and (words[0] + words[2]).isalnum()
    if is_plain and pattern is _LINK_PATTERNS[LINK]:
        return [words[0], words[2]]
    cells, start = [], 0
    for found in pattern.finditer(line):
        is_link = found.lastindex is not None
        if is_link:
            cells.append(line[start : found.start()].strip().strip('"'))
            start = found.end()
    last = line[start:].strip().strip('"')
    return [*cells, last] if cells or last else []


def _cells_if_any(line: str, separator: str) -> list[str]:
    """The cells, or none if a quotation is broken."""
    try:
        return split_cells(line, separator)
    except csv.Error:
        return []


def _best_separator(lines: list[str]) -> str:
    """The separator that splits the most lines; of equals, the one least likely to be in a name."""
    lines = [_without_free_text(line) for line in lines]
    scores = {each: _score(each, lines) for each in (*DELIMITERS, LINK, SPACE, TIGHT_DASH)}
    best_mark = max((*DELIMITERS, LINK), key=lambda separator: scores[separator])
    score = scores[best_mark]
    # Titles and lone names split at spaces too, so spaces win only by a clear margin.
    spaces_win = not score.splits_last_line and scores[SPACE].lines_split >= 2 * score.lines_split
    if score.lines_split and not spaces_win:
        return best_mark
    return max((SPACE, TIGHT_DASH), key=lambda separator: scores[separator])


def _without_free_text(line: str) -> str:
    """The line without its quotations and its comment, which may have separators of their own."""
    line = re.sub(r'(?<![^\s,;|])"[^"]*"', "quotation", line)
    line = re.sub(r"(?<=\S)\s+(#|//)\s[^,;\t|]*$", "", line)
    commented = _COMMENT_AFTER_NUMBERS.fullmatch(line)
    return commented[1] if commented else line


class _Score(NamedTuple):
    lines_split: int
    # Titles stand at the top, so the last line is the likeliest to be an edge.
    splits_last_line: bool


def _score(separator: str, lines: list[str]) -> _Score:
    lines_split = 0
    splits = False
    for line in lines:
        cells = _cells_if_any(line, separator)
        # In `1 2 0,5` the comma is a decimal point.
        splits = len(cells) > 1 and not re.fullmatch(r"\d+(\s+\d+)+", cells[0])
        if splits:
            lines_split += 1
    return _Score(lines_split, splits_last_line=splits)
