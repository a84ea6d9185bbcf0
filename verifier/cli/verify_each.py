"""bunny verify --each"""

from dataclasses import dataclass, replace
from math import inf

from strategies.errors import InputError, excerpt
from verifier.api.marking.marks import Decide, mark_class
from verifier.api.marking.spreadsheet import ChosenColumns
from verifier.api.marking.submissions import read_submissions
from verifier.cli.inputs import Setup, strategy_text
from verifier.cli.output import EXIT_CODES, show, stream
from verifier.cli.progress import progress_line
from verifier.views.marks import marks_csv, marks_json, marks_report, unread_lines
from verifier.work import Budget

_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class EachOptions:
    each: str | None = None
    column: str | None = None
    name_column: str | None = None
    as_csv: bool = False


def answer_for_each(
    file: str,
    setup: Setup,
    decide: Decide,
    as_json: bool,
    options: EachOptions = EachOptions(),
    seconds: float | None = None,
) -> int:
    if as_json and options.as_csv:
        raise InputError("give one of --json and --csv")
    budget = Budget(seconds or inf)
    file = file.removeprefix("@")
    if file.lower().endswith(_WORKBOOK_SUFFIXES):
        raise InputError(f"{excerpt(file)} is a workbook: save its sheet as a CSV file first")
    text = strategy_text(file if file == "-" else f"@{file}")
    chosen = ChosenColumns(options.column, options.name_column)
    try:
        submissions, notes = read_submissions(text, file, chosen)
    except InputError as error:
        raise InputError(f"{excerpt(file)}: {error}") from None
    with progress_line() as update:

        def progress(number: int) -> None:
            update(f"sequence {number:,} of {len(submissions):,}")

        marks = mark_class(setup.graph, setup.rules, submissions, decide, budget, progress)
    marks = replace(marks, notes=(*marks.notes, *notes))
    if options.as_csv:
        stream(marks_csv(marks))
    else:
        show(marks_json(marks) if as_json else marks_report(marks))
    if unread := unread_lines(marks):
        raise InputError("\n".join(unread))
    return EXIT_CODES[marks.word]
