"""Holds the reading of a board to the command's time limit."""

import _thread
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from verifier.model.budget import command_budget
from verifier.model.verdict import LimitReached, Stop

# Under a tiny limit, a small board is still read, so that the answer can say what is known.
_LEAST_SECONDS = 1.0


@contextmanager
def stopped_at_the_limit() -> Iterator[None]:
    """Readers and rules spend from no budget, so a timer interrupts them as Ctrl-C would."""
    budget = command_budget.get()
    if budget is None or budget.seconds_left > threading.TIMEOUT_MAX:
        yield
        return
    has_rung = threading.Event()

    def ring() -> None:
        has_rung.set()
        _thread.interrupt_main()

    timer = threading.Timer(max(budget.seconds_left, _LEAST_SECONDS), ring)
    try:
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
    except KeyboardInterrupt:
        if not has_rung.is_set():
            raise
        reason = f"the time limit of {budget.seconds:g} s was reached while the game was set up"
        raise LimitReached(reason, Stop.TIME) from None
