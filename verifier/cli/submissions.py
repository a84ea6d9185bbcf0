"""A file of many people's sequences: a spreadsheet, or a text with one sequence on each line."""

import re
from dataclasses import replace
from pathlib import PurePath

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence, Computed
from verifier.cli.spreadsheets import Submission, begins_with_headings, read_spreadsheet

_SPREADSHEET_SUFFIXES = (".csv", ".tsv")
# In a name such as `Team #1`, no space follows the mark.
_COMMENT_MARK = re.compile(r"(?:^|\s)(?:#+(?:\s|$)|//)")
# The beginning of `2, 3, then: 4`, of `2..N-1, then: 4`, or of `repeat: 2, 3`.
_START_OF_A_SEQUENCE = re.compile(
    r"[(\[{]*[0-9]+(?:[\s,;]+[0-9]|\.\.)|(?:repeat|repeating|forever|loop) *$", re.I
)
# Two columns that were copied from a spreadsheet: one word or number, and then several.
_NAME_TAB_SEQUENCE = re.compile(r"\w+ *\t\s*+[^\w\t]*+\w++[^\w\t]++\w")
_FIRST_NUMBER = re.compile(r"[0-9]+")
_FEWEST_LINES_THAT_COUNT_UP = 3


def _is_spreadsheet(file_name: str) -> bool:
    return PurePath(file_name).suffix.lower() in _SPREADSHEET_SUFFIXES


def read_submissions(text: str, file_name: str) -> tuple[list[Submission], list[str]]:
    """A submission for each line or row that is not blank, and notes on how the file was read."""
    # Excel gives its tab-separated files the suffix .txt, and standard input has no suffix.
    if _is_spreadsheet(file_name) or begins_with_headings(text):
        submissions, notes = read_spreadsheet(text)
    else:
        submissions = _submissions_of_lines(text)
        notes = _notes_on_numbered_lines(submissions)
    if not submissions:
        raise InputError("it holds no sequence")
    return submissions, notes


def _submissions_of_lines(text: str) -> list[Submission]:
    submissions: list[Submission] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if not line or _COMMENT_MARK.match(line):
            continue
        submission = _from_line(number, line)
        if submissions and _may_continue(submissions[-1], submission):
            above = submissions[-1]
            fault = f"line {number} may continue line {above.line}: join them, or give it a name"
            submissions[-1] = replace(above, fault=fault)
            submission = replace(submission, fault=fault)
        submissions.append(submission)
    return submissions


def _may_continue(above: Submission, below: Submission) -> bool:
    """Whether a named sequence is left open, and the line below it has no name."""
    is_left_open = not above.text or above.text.endswith(",")
    return bool(above.name) and is_left_open and not below.name


def _from_line(number: int, line: str) -> Submission:
    name, colon, sequence = line.partition(":")
    # In `2: 3: 4` the colons part the holes, so the first hole must not be taken for a name.
    has_letter = any(character.isalpha() for character in name)
    may_be_a_name = not _START_OF_A_SEQUENCE.match(name) and not _COMMENT_MARK.search(name)
    if colon and may_be_a_name and (has_letter or ":" not in sequence):
        return Submission(number, name.strip(), sequence.strip())
    if _NAME_TAB_SEQUENCE.match(line):
        fault = "what stands before the tab may be a name: put a colon after it, or remove the tab"
        return Submission(number, "", line, fault)
    return Submission(number, "", line)


def _notes_on_numbered_lines(submissions: list[Submission]) -> list[str]:
    """A warning, if the lines begin with 1, 2, 3 and so on, and those are read as holes."""
    if len(submissions) < _FEWEST_LINES_THAT_COUNT_UP:
        return []
    for place, submission in enumerate(submissions, 1):
        first_number = _FIRST_NUMBER.match(submission.text)
        if submission.name or not first_number or first_number[0] != str(place):
            return []
    return ["each line's first number is read as a hole. If it is a name, put a colon after it"]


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
