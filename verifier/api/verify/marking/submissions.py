"""A file of many people's sequences: a spreadsheet, or a text with one sequence on each line."""

import re
from collections import Counter
from dataclasses import replace

from strategies.errors import InputError, excerpt
from verifier.api.verify.marking.spreadsheet import ChosenColumns, Submission, read_spreadsheet

_SPREADSHEET_SUFFIXES = (".csv", ".tsv")
# In a name such as `Team #1`, no space follows the mark.
_COMMENT_MARK = re.compile(r"(?:^|\s)(?:#+(?:\s|$)|//)")
# The beginning of `2, 3, then: 4`, of `2..N-1, then: 4`, or of `repeat: 2, 3`.
_START_OF_A_SEQUENCE = re.compile(r"[(\[{]*[0-9]+(?:[\s,;]+[0-9]|\.\.)|repeat *$", re.IGNORECASE)
_FEWEST_LINES_THAT_COUNT_UP = 3


def read_submissions(
    text: str, file_name: str, chosen: ChosenColumns
) -> tuple[list[Submission], list[str]]:
    """A submission for each line or row that is not blank, and notes on how the file was read."""
    must_be_a_table = file_name.lower().endswith(_SPREADSHEET_SUFFIXES) or any(chosen)
    # Excel gives its tab-separated files the suffix .txt, and standard input has no suffix.
    may_be_a_table = must_be_a_table or ":" not in text.lstrip().partition("\n")[0]
    sheet = read_spreadsheet(text, chosen) if may_be_a_table else None
    if sheet is None and must_be_a_table and text.strip():
        raise InputError(_headings_needed(chosen))
    submissions, notes = sheet or (_submissions_of_lines(text), [])
    if not submissions:
        raise InputError("it holds no sequence")
    return submissions, [*notes, *_notes_on_repeated_names(submissions)]


def _headings_needed(chosen: ChosenColumns) -> str:
    if chosen.sequence is None:
        return (
            "it needs a row of headings: Name, and either Sequence or Round 1, Round 2 and so on."
            " For other headings, give --name-column and --column with the headings as written"
        )
    wanted = " and ".join(f'"{excerpt(heading)}"' for heading in chosen if heading is not None)
    return f"it has no row of headings with {wanted}. Give the whole of a heading, as it is written"


def may_be_a_class(text: str, file_name: str) -> bool:
    """Whether --each would find several holes in each line of this file, or a name."""
    try:
        submissions, _ = read_submissions(text, file_name, ChosenColumns())
    except InputError:
        return False
    return all(each.name or len(each.text) > 2 for each in submissions) and "\n" in text.strip()


def _submissions_of_lines(text: str) -> list[Submission]:
    submissions: list[Submission] = []
    indent_above = 0
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if not line or _COMMENT_MARK.match(line):
            continue
        submission = _from_line(number, line)
        indent = len(written) - len(written.lstrip())
        if submissions and _may_continue(submissions[-1], submission, indent > indent_above):
            above = submissions[-1]
            fault = f"line {number} may continue line {above.line}: join them, or give it a name"
            submissions[-1] = replace(above, fault=fault)
            submission = replace(submission, fault=fault)
        submissions.append(submission)
        if submission.fault is None:
            indent_above = indent
    _refuse_numbered_lines(submissions)
    return submissions


def _may_continue(above: Submission, below: Submission, is_indented: bool) -> bool:
    """Whether a line with no name is indented, or stands below a sequence that is left open."""
    is_left_open = not above.text or above.text.endswith(",")
    return (is_left_open or is_indented) and not below.name


def _from_line(number: int, line: str) -> Submission:
    name, colon, sequence = line.partition(":")
    # In `2: 3: 4` the first hole must not be taken for a name.
    has_letter = any(character.isalpha() for character in name)
    may_be_a_name = not _START_OF_A_SEQUENCE.match(name) and not _COMMENT_MARK.search(name)
    if colon and may_be_a_name and (has_letter or ":" not in sequence):
        return Submission(number, name.strip(), sequence.strip())
    if line.count("\t") == 1:
        fault = "what stands before the tab may be a name: put a colon after it, or remove the tab"
        return Submission(number, "", line, fault)
    return Submission(number, "", line)


def _refuse_numbered_lines(submissions: list[Submission]) -> None:
    lines_count_up = all(
        not submission.name and re.match(rf"{place}\b", submission.text)
        for place, submission in enumerate(submissions, 1)
    )
    if lines_count_up and len(submissions) >= _FEWEST_LINES_THAT_COUNT_UP:
        raise InputError(
            "the lines begin with 1, 2, 3. If those are names, put a colon after each. If they are"
            " holes, put a name and a colon before each"
        )


def _notes_on_repeated_names(submissions: list[Submission]) -> list[str]:
    counts = Counter(submission.name.casefold() for submission in submissions if submission.name)
    lines: dict[str, list[Submission]] = {name: [] for name in counts if counts[name] > 1}
    for submission in submissions:
        if submission.name.casefold() in lines:
            lines[submission.name.casefold()].append(submission)
    return [
        f'the name "{excerpt(same[0].name)}" stands more than once, in lines'
        f" {excerpt(', '.join(str(submission.line) for submission in same))}"
        for same in lines.values()
    ]
