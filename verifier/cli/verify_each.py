"""bunny verify --each"""

from dataclasses import replace
from math import inf

from strategies.errors import InputError, excerpt
from verifier.api.verify.marking.marks import Decide, mark_class
from verifier.api.verify.marking.spreadsheet import ChosenColumns
from verifier.api.verify.marking.submissions import read_submissions
from verifier.cli.inputs import Setup, strategy_text
from verifier.cli.output import EXIT_CODES, show, stream
from verifier.cli.progress import progress_line
from verifier.model.budget import Budget
from verifier.views.verify.marks import marks_csv, unread_lines

_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


def answer_for_each(
    file: str,
    chosen: ChosenColumns,
    setup: Setup,
    decide: Decide,
    seconds: float | None,
    as_json: bool,
    as_csv: bool,
) -> int:
    if as_json and as_csv:
        raise InputError("give one of --json and --csv")
    budget = Budget(seconds or inf)
    file = file.removeprefix("@")
    if file.lower().endswith(_WORKBOOK_SUFFIXES):
        raise InputError(f"{excerpt(file)} is a workbook: save its sheet as a CSV file first")
    text = strategy_text(file if file == "-" else f"@{file}")
    try:
        submissions, notes = read_submissions(text, file, chosen)
    except InputError as error:
        raise InputError(f"{excerpt(file)}: {error}") from None
    with progress_line() as update:

        def progress(number: int) -> None:
            update(f"sequence {number:,} of {len(submissions):,}")

        marks = mark_class(setup.graph, setup.rules, submissions, decide, budget, progress)
    marks = replace(marks, notes=(*marks.notes, *notes))
    if as_csv:
        stream(marks_csv(marks))
    else:
        show(marks, as_json)
    if unread := unread_lines(marks):
        raise InputError("\n".join(unread))
    return EXIT_CODES[marks.word]
