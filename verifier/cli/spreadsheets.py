"""Many people's sequences in a spreadsheet that was saved as CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from strategies.errors import InputError, excerpt

# The comma comes last, because a heading may hold one without quotes if it parts no cells.
_DELIMITERS = ("\t", ";", ",")
_NAME_HEADING = re.compile(r"\b(name|surname|pupil|student|team|group|id)\b", re.I)
_SEQUENCE_HEADING = re.compile(r"\b(sequence|strategy|answer)\b", re.I)
# These have a word of _SEQUENCE_HEADING, and yet do not hold what a pupil wrote.
_HEADING_ABOUT_THE_SEQUENCE = re.compile(
    r"(correct|right|model|expected|length of|name of)( the)? \w+"
    r"|\w+ (key|length|name|number|id)"
    # Online quizzes add two columns for each question.
    r"|(points|feedback) - .*|.* \[(score|feedback)\]",
    re.I,
)
_ROUND_WORD = r"(?:round|day|night|check|guess)"
_ROUND_HEADING = re.compile(rf"{_ROUND_WORD}? ?(?P<number>[0-9]{{1,6}})", re.I)
_ROUND_HEADING_WITH_REMARK = re.compile(rf"{_ROUND_WORD} ?(?P<number>[0-9]{{1,6}})\b.*", re.I)
_HEADINGS_NEEDED = (
    "the first row must have headings: Name, and either Sequence or Round 1, Round 2 and so on"
)
_HOLE = r"(?:\w+|[Nn]-[0-9]+)"
_HOLE_OR_RANGE = re.compile(rf"{_HOLE}(?:\.\.{_HOLE})?|\.\.\.")
# What people put in a cell to show that it has no value.
_DASHES = "-\u2013\u2014"


@dataclass(frozen=True)
class Submission:
    """One line or row of the file. `fault` says why no sequence can be taken from it, if so."""

    line: int
    name: str
    text: str
    fault: str | None = None


@dataclass(frozen=True)
class _Columns:
    """Which columns of a spreadsheet hold what. Columns are counted from 0."""

    headings: list[str]
    names: list[int]
    # Either the one column that holds the whole sequence, or a column for each round.
    sequence: list[int]
    has_a_column_for_each_round: bool


class _NoHeadings(InputError):
    """The row does not name both a column of names and a column of sequences or rounds."""


def begins_with_headings(text: str) -> bool:
    """Whether the first line is a row of headings, and not a line such as `Team red: 2, 3`."""
    first_line = text.lstrip().partition("\n")[0]
    if ":" in first_line:
        return False
    for delimiter in _DELIMITERS:
        try:
            _columns_of(first_line, delimiter)
        except InputError:
            continue
        return True
    return False


def read_spreadsheet(text: str) -> tuple[list[Submission], list[str]]:
    """A submission for each row that is not blank, and notes on how the columns were read."""
    if not text.strip():
        return [], []
    delimiter, columns = _find_delimiter(text)
    _, *answers = _rows(text, delimiter)
    used = {*columns.names, *columns.sequence}
    notes = [
        f'the column "{excerpt(heading)}" is set aside'
        for column, heading in enumerate(columns.headings)
        if column not in used
    ]
    if notes and not columns.has_a_column_for_each_round:
        heading = columns.headings[columns.sequence[0]]
        notes.insert(0, f'the sequences are those under "{excerpt(heading)}"')
    return [_from_row(number, cells, columns) for number, cells in answers], notes


def _find_delimiter(text: str) -> tuple[str, _Columns]:
    """The mark that parts the first row into headings, and what those headings say."""
    error: InputError = _NoHeadings(_HEADINGS_NEEDED)
    for delimiter in _DELIMITERS:
        try:
            return delimiter, _columns_of(text, delimiter)
        except _NoHeadings:
            continue
        except InputError as fault_in_headings:
            error = fault_in_headings
    raise error


def _columns_of(text: str, delimiter: str) -> _Columns:
    try:
        _, headings = next(_rows(text, delimiter))
    except (InputError, StopIteration):
        # With the wrong delimiter, the quotes stand in the wrong places.
        raise _NoHeadings(_HEADINGS_NEEDED) from None
    return _find_columns(headings)


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of its first line and no empty last cells."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    first_line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield first_line, cells
            first_line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {first_line} is not a spreadsheet's row: {error}") from None


def _find_columns(headings: list[str]) -> _Columns:
    """Without headings, a pupil's number in the first column could pass for a hole."""
    names, sequences, rounds, round_numbers = [], [], [], []
    for column, written in enumerate(headings):
        heading = " ".join(written.replace("_", " ").split())
        if _SEQUENCE_HEADING.search(heading):
            if not _HEADING_ABOUT_THE_SEQUENCE.fullmatch(heading):
                sequences.append(column)
            continue
        of_round = _ROUND_HEADING.fullmatch(heading) or _ROUND_HEADING_WITH_REMARK.match(heading)
        if of_round:
            rounds.append(column)
            round_numbers.append(int(of_round["number"]))
        elif _NAME_HEADING.search(heading):
            names.append(column)
    if not names or not (sequences or rounds):
        raise _NoHeadings(_HEADINGS_NEEDED)
    if len(sequences) > 1 or (sequences and rounds):
        first, second = (excerpt(headings[column]) for column in (sequences + rounds)[:2])
        raise InputError(f'is the sequence under "{first}" or under "{second}"? Keep only one')
    if round_numbers != list(range(1, len(rounds) + 1)):
        raise InputError(f"the rounds are not numbered 1, 2, 3 in order; {_HEADINGS_NEEDED}")
    return _Columns(headings, names, sequences or rounds, bool(rounds))


def _from_row(number: int, cells: list[str], columns: _Columns) -> Submission:
    width = len(columns.headings)
    cells_past_the_headings = cells[width:]
    cells = cells + [""] * (width - len(cells))
    name = " ".join(cells[column] for column in columns.names).strip()
    parts = [cells[column] for column in columns.sequence] + cells_past_the_headings
    parts = [part if part.strip(_DASHES) else "" for part in parts]
    while parts and not parts[-1]:
        parts.pop()
    text = ", ".join(parts)
    if cells_past_the_headings and not _runs_on(parts, columns):
        fault = (
            "the row has more cells than there are headings: give each column a heading, or put"
            " the whole sequence in one cell"
        )
        return Submission(number, name, text, fault)
    if "" in parts:
        fault = "a cell in the middle of the sequence is empty; for a round with no check, put wait"
        return Submission(number, name, text, fault)
    if columns.has_a_column_for_each_round:
        text = ", ".join(map(_as_one_round, parts))
    return Submission(number, name, text)


def _runs_on(parts: list[str], columns: _Columns) -> bool:
    """Whether a sequence in the last column goes on in further cells, as in `Ada,2,3,4`.

    In any other row, a cell with no heading may be a mark, which must not pass for a hole.
    """
    is_last_column = columns.sequence[-1] == len(columns.headings) - 1
    if columns.has_a_column_for_each_round or not is_last_column:
        return False
    return all(_HOLE_OR_RANGE.fullmatch(part) for part in parts if part)


def _as_one_round(cell: str) -> str:
    """Braces keep a cell such as `1, 3` from being read as two rounds."""
    is_one_round_already = re.fullmatch(r"wait|\{[^{}]*\}", cell, re.I)
    return cell if is_one_round_already else f"{{{cell}}}"
