"""Many people's sequences in a spreadsheet that was saved as CSV or TSV."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.graphs.table import MOST_TITLES, Row, delimiters_of, read_rows

# A name such as `#1` begins no comment.
_COMMENT_MARKS = ("# ", "//")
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
# A heading that says more, as "Explain your answer" does, may stand above something else.
_PLAIN_SEQUENCE_HEADING = re.compile(
    r"(what is )?((your|my|the|student|pupil)('s)? )?(sequence|strategy|answer)[:?]?"
)
_ROUND_WORD = r"(?:round|day|night|check|guess)"
_ROUND_HEADING = re.compile(rf"{_ROUND_WORD} ?([0-9]{{1,6}})\b.*|([0-9]{{1,6}})", re.I)
_LIKE_A_ROUND = re.compile(rf"\b{_ROUND_WORD}\b|\d", re.I)
_HOLE = r"(?:\w+|[Nn]-[0-9]+)"
_HOLE_OR_RANGE = re.compile(rf"{_HOLE}(?:\.\.{_HOLE})?|\.\.\.")


class ChosenColumns(NamedTuple):
    """The headings that the user gave with --column and --name-column."""

    sequence: str | None = None
    name: str | None = None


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


def read_spreadsheet(text: str, chosen: ChosenColumns) -> tuple[list[Submission], list[str]] | None:
    """A submission for each row, and notes on the columns. None if there is no row of headings."""
    fault: InputError | None = None
    has_cells = False
    # A sequence has spaces in it, so they cannot part the cells. A file of one column has no mark.
    for delimiter in [mark for mark in delimiters_of(text) if mark != " "] + ["\t"]:
        try:
            rows = read_rows(text, delimiter, _COMMENT_MARKS)
        except InputError as error:
            fault = error
            continue
        if rows and len(rows[0].cells) > 1:
            has_cells = True
        for at, row in enumerate(rows[: MOST_TITLES + 1]):
            headings = _without_empty_end(row.cells)
            if columns := _find_columns(headings, chosen):
                submissions = [_from_row(each, columns) for each in rows[at + 1 :]]
                return submissions, _notes(rows[:at], columns)
            is_title = sum(1 for cell in headings if cell) == 1
            if not is_title:
                break
    first_line = text.lstrip().partition("\n")[0]
    # If one delimiter parts the file into cells, then a fault comes only from trying a wrong one.
    if fault is not None and not has_cells and _NAME_HEADING.search(first_line):
        raise fault
    return None


def _notes(titles: list[Row], columns: _Columns) -> list[str]:
    notes = [f'"{excerpt("".join(title.cells))}" is taken as a title' for title in titles]
    used = {*columns.names, *columns.sequence}
    others = [heading for at, heading in enumerate(columns.headings) if heading and at not in used]
    if others and not columns.has_a_column_for_each_round:
        heading = columns.headings[columns.sequence[0]]
        notes.append(f'the sequences are those under "{excerpt(heading)}"')
    return notes + [f'the column "{excerpt(heading)}" is set aside' for heading in others]


def _without_empty_end(cells: list[str]) -> list[str]:
    cells = list(cells)
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _plain(heading: str) -> str:
    return " ".join(heading.replace("_", " ").casefold().split())


def _find_columns(headings: list[str], chosen: ChosenColumns) -> _Columns | None:
    """What the headings say, or None if these cells are no headings."""
    words = dict(enumerate(map(_plain, headings)))
    rounds = [at for at, word in words.items() if _ROUND_HEADING.fullmatch(word)]
    sequences = [
        at
        for at, word in words.items()
        if _SEQUENCE_HEADING.search(word) and not _HEADING_ABOUT_THE_SEQUENCE.fullmatch(word)
    ]
    if chosen.sequence is not None:
        sequences = [at for at, word in words.items() if word == _plain(chosen.sequence)]
        rounds = []
    names = [
        at
        for at, word in words.items()
        if _NAME_HEADING.search(word) and not _SEQUENCE_HEADING.search(word)
    ]
    if chosen.name is not None:
        names = [at for at, word in words.items() if word == _plain(chosen.name)]
    names = [at for at in names if at not in sequences + rounds]
    # Without a column of names, a row of holes could pass for the headings of rounds.
    may_have_no_names = chosen.sequence is not None and chosen.name is None
    if not (sequences or rounds) or not (names or may_have_no_names):
        return None
    if len(sequences) > 1 or (sequences and rounds):
        first, second = (excerpt(headings[at]) for at in (sequences + rounds)[:2])
        raise InputError(f'is the sequence under "{first}" or under "{second}"? Give --column')
    if rounds:
        _require_every_round(headings, rounds, names)
    elif chosen.sequence is None:
        _require_plain_heading(headings, sequences[0], names)
    return _Columns(headings, names, sequences or rounds, bool(rounds))


def _require_plain_heading(headings: list[str], sequence: int, names: list[int]) -> None:
    """Where another column could hold the sequences, a word in a heading does not settle it."""
    has_other_columns = len(headings) > len(names) + 1
    if has_other_columns and not _PLAIN_SEQUENCE_HEADING.fullmatch(_plain(headings[sequence])):
        raise InputError(
            f'is the sequence under "{excerpt(headings[sequence])}", or in another column?'
            " Give --column with its heading"
        )


def _require_every_round(headings: list[str], rounds: list[int], names: list[int]) -> None:
    """A round that is set aside or out of its place would make the sequence another one."""
    for expected, column in enumerate(rounds, 1):
        if re.findall("[0-9]+", headings[column])[0].lstrip("0") != str(expected):
            raise InputError("the headings of the rounds are not numbered 1, 2, 3 in order")
    for column, heading in enumerate(headings):
        if column not in rounds + names and _LIKE_A_ROUND.search(_plain(heading)):
            raise InputError(
                f'is "{excerpt(heading)}" a round? Head it like Round {len(rounds) + 1} if so, and'
                " otherwise remove the column"
            )


def _from_row(row: Row, columns: _Columns) -> Submission:
    width = len(columns.headings)
    cells = _without_empty_end(row.cells)
    cells_past_the_headings = cells[width:]
    cells += [""] * (width - len(cells))
    name = " ".join(cells[column] for column in columns.names).strip()
    parts = [cells[column] for column in columns.sequence] + cells_past_the_headings
    # People put a dash in a cell to show that it has no value.
    parts = _without_empty_end([part if part.strip("-–—") else "" for part in parts])
    text = ", ".join(parts)
    further = range(columns.sequence[0], width)
    has_cell_without_heading = any(cells[at] and not columns.headings[at] for at in further)
    if has_cell_without_heading or (cells_past_the_headings and not _runs_on(parts, columns)):
        fault = (
            "the row has more cells than there are headings: give each column a heading, or put"
            " the whole sequence in one cell"
        )
        return Submission(row.line, name, text, fault)
    if "" in parts:
        fault = "a cell in the middle of the sequence is empty; for a round with no check, put wait"
        return Submission(row.line, name, text, fault)
    if columns.has_a_column_for_each_round:
        text = ", ".join(map(_as_one_round, parts))
    return Submission(row.line, name, text)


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
