"""A file of many people's sequences: a spreadsheet, or a text with one sequence on each line."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import PurePath

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence, Computed

_SPREADSHEET_SUFFIXES = (".csv", ".tsv")
_NAME_HEADING = re.compile(r"\b(name|surname|pupil|student|team|group|id)\b", re.I)
_SEQUENCE_HEADING = re.compile(r"\b(sequence|strategy|answer)\b", re.I)
_ROUND_HEADING = re.compile(r"(?:round|day|night|check|guess)? ?(?P<number>[0-9]{1,6})", re.I)
_HEADINGS_NEEDED = (
    "the first row must have headings: Name, and either Sequence or Round 1, Round 2 and so on"
)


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


def _is_spreadsheet(file_name: str) -> bool:
    return PurePath(file_name).suffix.lower() in _SPREADSHEET_SUFFIXES


def read_submissions(text: str, file_name: str) -> tuple[list[Submission], list[str]]:
    """A submission for each line or row that is not blank, and notes on how the file was read."""
    notes: list[str] = []
    if _is_spreadsheet(file_name):
        submissions, notes = _from_spreadsheet(text)
    else:
        submissions = _submissions_of_lines(text)
    if not submissions:
        raise InputError("it holds no sequence")
    return submissions, notes


def _submissions_of_lines(text: str) -> list[Submission]:
    lines = enumerate(text.split("\n"), 1)
    return [_from_line(number, line) for number, line in lines if line.strip()]


def _from_line(number: int, line: str) -> Submission:
    name, colon, sequence = line.partition(":")
    # In `2: 3: 4` the colons part the holes, so the first hole must not be taken for a name.
    has_letter = any(character.isalpha() for character in name)
    if colon and (has_letter or ":" not in sequence):
        return Submission(number, name.strip(), sequence.strip())
    return Submission(number, "", line.strip())


def _from_spreadsheet(text: str) -> tuple[list[Submission], list[str]]:
    rows = _rows(text)
    if not rows:
        return [], []
    (_, headings), *answers = rows
    columns = _find_columns(headings)
    used = {*columns.names, *columns.sequence}
    notes = [
        f'the column "{excerpt(heading)}" is set aside'
        for column, heading in enumerate(headings)
        if column not in used
    ]
    return [_from_row(number, cells, columns) for number, cells in answers], notes


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of its line and without empty last cells."""
    first_line = text.lstrip().partition("\n")[0]
    # Where the decimal mark is a comma, spreadsheets put semicolons between cells.
    delimiter = max(",;\t", key=first_line.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} is not a spreadsheet's row: {error}") from None
    return rows


def _find_columns(headings: list[str]) -> _Columns:
    """Without headings, a pupil's number in the first column could pass for a hole."""
    names, sequences, rounds, round_numbers = [], [], [], []
    for column, heading in enumerate(headings):
        round_heading = _ROUND_HEADING.fullmatch(heading)
        if round_heading:
            rounds.append(column)
            round_numbers.append(int(round_heading["number"]))
        elif _SEQUENCE_HEADING.search(heading):
            sequences.append(column)
        elif _NAME_HEADING.search(heading):
            names.append(column)
    if not names or not (sequences or rounds):
        raise InputError(_HEADINGS_NEEDED)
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
    # A sequence in the last column may run on into further cells, as in `Ada,2,3,4`.
    parts = [cells[column] for column in columns.sequence] + cells_past_the_headings
    while parts and not parts[-1]:
        parts.pop()
    text = ", ".join(parts)
    if cells_past_the_headings and columns.sequence[-1] != width - 1:
        return Submission(number, name, text, "the row has more cells than there are headings")
    if "" in parts:
        fault = "a cell in the middle of the sequence is empty; for a round with no check, put wait"
        return Submission(number, name, text, fault)
    if columns.has_a_column_for_each_round:
        text = ", ".join(map(_as_one_round, parts))
    return Submission(number, name, text)


def _as_one_round(cell: str) -> str:
    """Braces keep a cell such as `1, 3` from being read as two rounds."""
    is_one_round_already = re.fullmatch(r"wait|\{[^{}]*\}", cell, re.I)
    return cell if is_one_round_already else f"{{{cell}}}"


def notes_on_joined_lines(
    argument: str, text: str, strategy: CheckSequence | Computed
) -> tuple[str, ...]:
    """A warning, if a file whose lines were read as one sequence may hold one on each line."""
    is_from_a_file = argument == "-" or argument.startswith("@")
    if not is_from_a_file or not isinstance(strategy, CheckSequence):
        return ()
    if text.lstrip().startswith(("[\n", "{\n", '{"')):
        # JSON, such as a saved game, is one value however many lines it takes.
        return ()
    lines = [line.strip() for line in text.split("\n")]
    lines_of_holes = [line for line in lines if line and not line.startswith(("#", "//"))]
    has_several_rounds_to_a_line = len(strategy) > len(lines_of_holes)
    lines_run_on = all(line.endswith(",") for line in lines_of_holes[:-1])
    if lines_run_on or not has_several_rounds_to_a_line:
        return ()
    return (f"all lines are read as one sequence. {_use_each(argument)}",)


def hint_on_unreadable_file(argument: str, text: str) -> str | None:
    """A hint, if a file that is no strategy looks like a list of names and their sequences."""
    if not argument.startswith("@"):
        return None
    if _is_spreadsheet(argument):
        return _use_each(argument)
    submissions = _submissions_of_lines(text)
    is_a_list_of_names = len(submissions) > 1 and all(each.name for each in submissions)
    return _use_each(argument) if is_a_list_of_names else None


def _use_each(argument: str) -> str:
    file = excerpt(argument.removeprefix("@"))
    return f"If each line is a sequence of its own, write: bunny verify BOARD --each {file}"
