"""Progress on standard error, for runs long enough to need it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verifier.cli.output import warn
from verifier.search.progress import Progress
from verifier.views.search import progress_in_words
from verifier.views.terminal import terminal_width

# A run that ends within this time shows no progress at all.
_QUIET_SECONDS = 1.0
_COMPILING = (
    "Compiling the search with Numba. That happens once for an installation, takes some seconds,"
    " and does not count towards the time limit."
)
# The seconds between two updates.
_TERMINAL_INTERVAL = 0.2
_LOG_INTERVAL = 5.0


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A function that shows a status: in place on a terminal, else a line now and then."""
    started = time.monotonic()
    on_terminal = sys.stderr.isatty()
    next_due = started + _QUIET_SECONDS
    # The length of the text on the terminal, all of which the next text must overwrite.
    shown_length = 0

    def update(status: str) -> None:
        nonlocal next_due, shown_length
        now = time.monotonic()
        if now < next_due:
            return
        text = f"[{now - started:.0f} s] {status}"
        if on_terminal:
            next_due = now + _TERMINAL_INTERVAL
            text = text[: terminal_width() - 1].ljust(shown_length)
            shown_length = len(text)
            warn(f"\r{text}", end="")
        else:
            next_due = now + _LOG_INTERVAL
            warn(text)

    try:
        yield update
    finally:
        if shown_length > 0:
            warn(f"\r{' ' * shown_length}\r", end="")


@contextmanager
def search_progress() -> Iterator[Callable[[Progress], None]]:
    with progress_line() as update:
        has_warned = False

        def report(progress: Progress) -> None:
            nonlocal has_warned
            if not progress.compiling:
                update(progress_in_words(progress))
            elif not has_warned:
                has_warned = True
                warn(("\n" if sys.stderr.isatty() else "") + _COMPILING)

        yield report
