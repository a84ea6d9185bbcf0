"""bunny verify --each, and the hints that lead to it."""

from collections.abc import Callable
from dataclasses import replace

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence
from verifier.api.reading import Strategy, read_strategy
from verifier.cli.inputs import Setup, strategy_text
from verifier.cli.output import EXIT_CODES, show
from verifier.cli.progress import progress_line
from verifier.cli.submissions import (
    Submission,
    is_spreadsheet,
    read_submissions,
    submissions_of_lines,
)
from verifier.game import Game
from verifier.verdict import Verification
from verifier.views.marks import Mark, marks_json, marks_report, overall_verdict

Decide = Callable[[Game, Strategy], Verification]


def answer_for_each(file: str, setup: Setup, decide: Decide, as_json: bool) -> int:
    """Verify every sequence in the file. One that cannot be read does not hold up the others."""
    file = file.removeprefix("@")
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
            marks.append(_mark(submission, setup, decide))
    notes = [*setup.board.notes, *notes]
    show(marks_json(marks, notes) if as_json else marks_report(game, marks, notes))
    unread = [mark for mark in marks if mark.verdict is None]
    if unread:
        raise InputError("\n".join(f"{_place(mark)} is not read: {mark.error}" for mark in unread))
    return EXIT_CODES[overall_verdict(marks)]


def _mark(submission: Submission, setup: Setup, decide: Decide) -> Mark:
    mark = Mark(submission.line, submission.name, submission.text)
    if submission.fault is not None:
        return replace(mark, error=submission.fault)
    try:
        reading = read_strategy(
            setup.board, submission.text, checks=setup.rules.checks, renumber=False
        )
        verdict = decide(setup.game(reading.board), reading.strategy)
    except InputError as error:
        return replace(mark, error=str(error))
    return replace(mark, verdict=verdict, notes=(*reading.notes, *verdict.notes))


def _place(mark: Mark) -> str:
    return f"line {mark.line} ({excerpt(mark.name)})" if mark.name else f"line {mark.line}"


def notes_on_joined_lines(argument: str, text: str, strategy: Strategy) -> tuple[str, ...]:
    """A warning, if a file whose lines were read as one sequence may hold one on each line."""
    is_from_a_file = argument == "-" or argument.startswith("@")
    if not is_from_a_file or not isinstance(strategy, CheckSequence):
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
    if is_spreadsheet(argument):
        return _use_each(argument)
    submissions = submissions_of_lines(text)
    is_a_list_of_names = len(submissions) > 1 and all(each.name for each in submissions)
    return _use_each(argument) if is_a_list_of_names else None


def _use_each(argument: str) -> str:
    file = excerpt(argument.removeprefix("@"))
    return f"If each line is a sequence of its own, write --each {file}"
