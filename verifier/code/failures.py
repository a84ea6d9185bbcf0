"""An exception in a user's Python, as a message that says where it was and what to do."""

import traceback

from strategies.errors import InputError, excerpt
from verifier.code.shapes import Run

_MAIN_GUARD = 'Put what the file does when it is run under `if __name__ == "__main__":`'


def failure_at_import(error: BaseException, file: str) -> str:
    message = _located(error, file)
    # A file that exits or reads its input as soon as it is loaded is written as a script.
    if isinstance(error, SystemExit | EOFError):
        return f"{message}. {_MAIN_GUARD}"
    return message


def failure_in_run(error: BaseException, file: str, run: Run) -> str:
    if isinstance(error, InputError):
        return str(error)
    message = _located(error, file)
    rounds = len(run.recording.rounds)
    if isinstance(error, EOFError):
        return f'{message}. For a program that reads its input, write --run "python3 FILE"'
    if isinstance(error, TypeError | AttributeError) and run.advice and rounds == 0:
        return f"{message}. {run.advice}"
    if run.recording.plays and rounds > 0:
        return f"{message}, after {rounds:,} rounds that were all answered with a miss"
    return message


def _located(error: BaseException, file: str) -> str:
    """The error, after the last line of the user's file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    place = f"{excerpt(file)}, line {lines[-1]}" if lines else excerpt(file)
    if isinstance(error, SystemExit):
        return f"{place}: the code tried to exit (SystemExit: {excerpt(error)})"
    return f"{place}: {type(error).__name__}: {excerpt(error)}".removesuffix(": ")
