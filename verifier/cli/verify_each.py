"""bunny verify --each"""

from collections.abc import Callable
from dataclasses import replace

from strategies.errors import InputError, excerpt
from verifier.api.reading import Strategy
from verifier.api.strategy_text import read_strategy
from verifier.cli.inputs import Setup, strategy_text
from verifier.cli.output import EXIT_CODES, show
from verifier.cli.progress import progress_line
from verifier.cli.spreadsheets import Submission
from verifier.cli.submissions import read_submissions
from verifier.game import Game
from verifier.verdict import Verification
from verifier.views.marks import Mark, marks_json, marks_report, overall_verdict

_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
Decide = Callable[[Game, Strategy], Verification]


def answer_for_each(file: str, setup: Setup, decide: Decide, as_json: bool) -> int:
    """Verify every sequence in the file. One that cannot be read does not hold up the others."""
    file = file.removeprefix("@")
    if file.lower().endswith(_WORKBOOK_SUFFIXES):
        raise InputError(f"{excerpt(file)} is a workbook: save its sheet as a CSV file first")
    text = strategy_text(file if file == "-" else f"@{file}")
    try:
        submissions, notes = read_submissions(text, file)
    except InputError as error:
        raise InputError(f"{excerpt(file)}: {error}") from None
    # All play the same game. Otherwise a sequence could win by helping itself to a second check.
    setup = replace(setup, rules=replace(setup.rules, checks=setup.rules.checks or 1))
    game = setup.game()
    marks: list[Mark] = []
    with progress_line() as progress:
        for submission in submissions:
            progress(f"sequence {len(marks) + 1:,} of {len(submissions):,}")
            marks.append(_mark(submission, setup, game, decide))
    notes = [*setup.board.notes, *notes]
    show(marks_json(marks, notes) if as_json else marks_report(game, marks, notes))
    unread = [mark for mark in marks if mark.verdict is None]
    if unread:
        raise InputError("\n".join(f"{_place(mark)} is not read: {mark.error}" for mark in unread))
    return EXIT_CODES[overall_verdict(marks)]


def _mark(submission: Submission, setup: Setup, game: Game, decide: Decide) -> Mark:
    mark = Mark(submission.line, submission.name, submission.text)
    if submission.fault is not None:
        return replace(mark, error=submission.fault)
    try:
        reading = read_strategy(
            setup.board, submission.text, checks=setup.rules.checks, renumber=False
        )
        # A sequence in letters renames the holes, and only then needs a game of its own.
        if reading.board is not setup.board:
            game = setup.game(reading.board)
        verdict = decide(game, reading.strategy)
    except InputError as error:
        return replace(mark, error=str(error))
    return replace(mark, verdict=verdict, notes=(*reading.notes, *verdict.notes))


def _place(mark: Mark) -> str:
    return f"line {mark.line} ({excerpt(mark.name)})" if mark.name else f"line {mark.line}"
