"""Printing an answer, and the exit code that goes with it."""

import errno
import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from strategies.errors import InputError
from verifier.verdict import Verdict
from verifier.views.terminal import Report

DONE = 0
REFUTED = 1
BAD_INPUT = 2
UNKNOWN = 3
INTERNAL_ERROR = 4
EXIT_CODES = {"proved": DONE, "found": DONE, "refuted": REFUTED, "unknown": UNKNOWN}


def exit_code(verdict: Verdict) -> int:
    return EXIT_CODES[verdict.word]


def show(answer: Report | Mapping[str, object]) -> None:
    """Print a report, or a mapping as JSON."""
    with writing_output():
        if isinstance(answer, Report):
            answer.print()
        else:
            print(json.dumps(answer))


def show_answer(
    verdict: Verdict, report: Report, fields: Mapping[str, object] | None, explained: bool
) -> None:
    """Print the `fields` as JSON if there are any, or else the report.

    The explanation goes into the report in either case, since a page is made from the report.
    """
    if explained:
        from verifier.views.explain import explain

        paragraphs = explain(verdict)
        report.explain(paragraphs)
        if fields is not None:
            fields = {**fields, "explanation": paragraphs}
    show(report if fields is None else fields)


def stream(text: str) -> bool:
    """Print text at once. False if it finds that nobody is reading any more."""
    with writing_output():
        print(text, end="", flush=True)
        return True
    # `writing_output` has swallowed the error of a closed pipe.
    return False


def warn(message: str, end: str = "\n") -> None:
    with suppress(OSError):
        print(message, end=end, file=sys.stderr, flush=True)


@contextmanager
def writing_output() -> Iterator[None]:
    """A block that prints. A closed pipe, as after `| head`, ends the block quietly.

    Any other failure to write, such as a full disk, raises InputError.
    """
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            raise InputError(f"cannot write the output: {error.strerror}") from None


def _is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports a write to a closed pipe as an invalid argument.
    return sys.platform == "win32" and error.errno == errno.EINVAL
