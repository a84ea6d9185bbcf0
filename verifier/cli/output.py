"""Printing an answer, and the exit code that goes with it."""

import errno
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from strategies.errors import InputError
from verifier.model.verdict import Verdict
from verifier.views.rendering import json_of, report_of
from verifier.views.terminal import Answer, Report

DONE = 0
REFUTED = 1
BAD_INPUT = 2
UNKNOWN = 3
INTERNAL_ERROR = 4
EXIT_CODES = {"proved": DONE, "found": DONE, "refuted": REFUTED, "unknown": UNKNOWN}


def exit_code(verdict: Verdict) -> int:
    return EXIT_CODES[verdict.word]


def show(result: object, as_json: bool, explained: bool = False, **style: object) -> Answer:
    """Print a result, and return what its text says, from which a page may be made."""
    report = report_of(result, **style)
    fields = json_of(result) if as_json else {}
    if explained:
        from verifier.views.explain import explanation_of

        paragraphs = explanation_of(result)
        report.explain(paragraphs)
        fields["explanation"] = [paragraph.with_heading for paragraph in paragraphs]
    with writing_output():
        if as_json:
            print(json.dumps(fields))
        else:
            report.print()
    return report.answer


def print_report(report: Report) -> None:
    with writing_output():
        report.print()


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
