"""Ways to steer a search in a test, so that no outcome depends on the machine's speed."""

from itertools import count
from types import SimpleNamespace

from verifier.model import budget as work
from verifier.search.engine import Engine


def use_counted_clock(monkeypatch, seconds_per_reading=1e-4):
    """Give every budget a clock that moves only when it is read.

    A tiny time limit is then reached at the first look, and the default limit is never reached by a
    search that makes progress, however slow the machine is.
    """
    readings = count()
    clock = SimpleNamespace(monotonic=lambda: next(readings) * seconds_per_reading)
    monkeypatch.setattr(work, "time", clock)


def compile_at_once(monkeypatch):
    """Make every engine use the compiled kernels from its first set on."""
    monkeypatch.setattr(Engine, "_pays_to_compile", lambda engine, new_sets: True)


def interrupt_after(monkeypatch, calls):
    """Press Ctrl-C once, when work has been spent so many times."""
    spend = work.Budget.spend
    calls_made = count()

    def spend_until_interrupted(budget, amount):
        if next(calls_made) == calls:
            raise KeyboardInterrupt
        spend(budget, amount)

    monkeypatch.setattr(work.Budget, "spend", spend_until_interrupted)
