"""The rounds of a user's code, once several runs have shown them to be one fixed sequence."""

import re
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.code.program_runner import ProgramRunner
from verifier.code.python_runners import FileRunner, FunctionRunner
from verifier.code.recording import Recording
from verifier.code.sources import Code, Command, PythonCode

# Two runs of code that tosses one coin agree half of the time. So code that may be random is run
# up to _MOST_RUNS times on a board, until the extra runs have taken _EXTRA_SECONDS in all.
_MOST_RUNS = 12
_EXTRA_SECONDS = 1.0
_MENTIONS_CHANCE = re.compile(r"rand|shuf|secrets|uuid", re.IGNORECASE)
# Signs that code, as source or compiled, reads a clock. `srand(time(NULL))` is the usual one.
_READS_CLOCK = re.compile(r"srand|\btime\s*\(|\0time\0|\b[Nn]ow\s*\(|new Date|date \+")
# The clock that C's time() reads is updated only every few milliseconds.
_CLOCK_LAG_SECONDS = 0.02
_SAME_DESPITE_CHANCE = (
    "the code may use chance, but gave the same rounds in each run. The answer is about those"
    " rounds alone"
)


class Runner(Protocol):
    # The code's text, as far as it is known.
    source: str
    # The start of what the code printed in one run. It is complete after `close`.
    printed: str

    def run(self, board: Board, horizon: int, seed: int) -> Recording: ...
    def close(self) -> None: ...


class _AgreedRun(NamedTuple):
    """A run that a second run has agreed with. `at` is its time by the wall clock."""

    board: Board
    horizon: int
    recording: Recording
    at: float


class Runs:
    """Code that is ready to be run on one board after another. Close its `runner` afterwards."""

    def __init__(self, code: Code | Callable[..., Any]) -> None:
        self.runner: Runner
        if isinstance(code, Command):
            self.runner = ProgramRunner(code)
        elif not isinstance(code, PythonCode):
            function = code
            code = PythonCode(function)
            self.runner = FunctionRunner(code, function, lets_errors_out=True)
        elif isinstance(code.entry, str):
            self.runner = FileRunner(code)
        else:
            self.runner = FunctionRunner(code, code.entry, lets_errors_out=False)
        self.code: Code = code
        self._mentions_chance = _MENTIONS_CHANCE.search(self.runner.source) is not None
        self._extra_seconds = 0.0
        self._latest: _AgreedRun | None = None

    def record(self, board: Board, horizon: int) -> Recording:
        """The code's rounds on this board. InputError if two runs differ.

        A run that was stopped for uneven hops is returned at once, for the caller to refuse.
        """
        first = self.runner.run(board, horizon, seed=0)
        recorded_at = time.time()
        if first.failure is not None and not first.rounds:
            return first
        if first.uneven_hops is not None:
            return first
        may_be_random = first.may_be_random or self._mentions_chance
        for seed in range(1, _MOST_RUNS):
            is_extra = seed > 1
            if is_extra and (not may_be_random or self._extra_seconds > _EXTRA_SECONDS):
                break
            started = time.monotonic()
            again = self.runner.run(board, horizon, seed)
            if again.uneven_hops is not None:
                # We stopped this run, so that it differs from the first says nothing of chance.
                return again
            self._require_same(board, first, again)
            if is_extra:
                self._extra_seconds += time.monotonic() - started
        # Whether a program drew a random number cannot be seen, so a mention in its text counts.
        is_program = isinstance(self.code, Command)
        may_have_drawn = first.may_be_random or (is_program and self._mentions_chance)
        if may_have_drawn:
            first.add_note(_SAME_DESPITE_CHANCE)
        self._latest = _AgreedRun(board, horizon, first, recorded_at)
        return first

    def require_same_later(self) -> None:
        """Run code that reads a clock once more, in the next second.

        Code that is seeded by the clock gives the same rounds in all runs within one second.
        """
        if self._latest is None or not _READS_CLOCK.search(self.runner.source):
            return
        board, horizon, first, recorded_at = self._latest
        next_second = int(recorded_at) + 1 + _CLOCK_LAG_SECONDS
        seconds_left = max(0, next_second - time.time())
        # The wait stays short even if the wall clock has been set back.
        time.sleep(min(seconds_left, 1 + _CLOCK_LAG_SECONDS))
        self._require_same(board, first, self.runner.run(board, horizon, seed=1))

    def forget_latest(self) -> None:
        """Cancel `require_same_later`: code that was stopped at a limit is not run again."""
        self._latest = None

    def _require_same(self, board: Board, first: Recording, second: Recording) -> None:
        if difference := _difference(board, first, second):
            raise InputError(
                f"{excerpt(self.code.name)} is not one fixed sequence: {difference}. It is random,"
                " or it plays against a bunny of its own. If it has its own bunny, let it be"
                " told that every look misses: name the function that looks with --look NAME, or"
                " under --run print each hole and never stop early. If it guesses, nothing can be"
                " guaranteed: give it a fixed seed to check one sequence, or see `bunny odds N"
                " random`"
            )


def _difference(board: Board, first: Recording, second: Recording) -> str | None:
    """How two runs differ, in words, or None if they agree."""
    if (first.text, first.repeat_from) != (second.text, second.repeat_from):
        return "two runs returned different strategies"
    if first.rounds != second.rounds:
        for number, (one, other) in enumerate(zip(first.rounds, second.rounds, strict=False), 1):
            if one != other and _in_any_order(board, one) != _in_any_order(board, other):
                return (
                    f"round {number:,} was {excerpt(one)} in one run and {excerpt(other)} in"
                    " another"
                )
    lengths = [_length_in_words(recording) for recording in (first, second)]
    if lengths[0] != lengths[1]:
        return f"one run {lengths[0]}, and another {lengths[1]}"
    return None


def _in_any_order(board: Board, checks: object) -> set[str]:
    """A round in a form that can be compared, whatever the order and the types of its holes."""
    is_collection = isinstance(checks, Iterable) and not isinstance(checks, str)
    holes: Any = checks if is_collection and not board.has(checks) else [checks]
    return set(map(repr, holes))


def _length_in_words(recording: Recording) -> str:
    if recording.goes_on:
        verb = "went on"
    elif recording.failure is None:
        verb = "ended"
    else:
        verb = "failed"
    return f"{verb} after round {len(recording.rounds):,}"
