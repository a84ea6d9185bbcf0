"""Runs of Python: a file in processes of its own, or a function in this process."""

import inspect
import marshal
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from strategies.errors import InputError
from verifier.board import Board
from verifier.code.children import Child
from verifier.code.failures import failure_in_run
from verifier.code.recording import Recording
from verifier.code.shapes import Entry, Run, namespace_of
from verifier.code.sources import PythonCode, split_entry
from verifier.code.worker import LENGTH_BYTES
from verifier.graphs.text import read_text

_PACKAGES_FOLDER = str(Path(__file__).parents[2])
_START_WORKER = (
    "import sys; sys.path.insert(0, sys.argv[1]); from verifier.code.worker import main; main()"
)


class FileRunner:
    """Runs a user's file in two worker processes, which are kept from one run to the next.

    There are two because a hash seed is fixed when Python starts. The first worker does the first
    run on each board, and only what it prints is shown. The second does the runs that check it.
    """

    def __init__(self, code: PythonCode) -> None:
        file, name = split_entry(code.name)
        self.source = read_text(file)
        self.printed = ""
        self._code = code
        self._workers: dict[int, Child] = {}
        self._request = {
            "file": file,
            "folder": str(Path(file).resolve().parent),
            "source": self.source,
            "name": name,
            "look": code.look,
            "per_round": code.per_round,
            "path": [str(folder) for folder in sys.path],
        }

    def run(self, board: Board, horizon: int, seed: int) -> Recording:
        # Both are started at once, so that the second is ready when the first has run.
        for hash_seed in (0, 1):
            if hash_seed not in self._workers:
                self._workers[hash_seed] = self._start_worker(hash_seed)
        worker = self._workers[0 if seed == 0 else 1]
        request = {**self._request, "holes": len(board.holes), "horizon": horizon, "seed": seed}
        worker.begin_run(self._code.time_limit)
        try:
            worker.send(marshal.dumps(request))
            return _reply_of(worker)
        except BaseException:
            self.close()
            raise

    def _start_worker(self, hash_seed: int) -> Child:
        command = [sys.executable, "-P", "-c", _START_WORKER, _PACKAGES_FOLDER]
        environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed + 1)}
        return Child(self._code.name, command, environment, subprocess.PIPE)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()
        if 0 in self._workers:
            self.printed = self.printed or self._workers[0].printed
        self._workers.clear()


def _reply_of(worker: Child) -> Recording:
    received = bytearray()
    # A reply begins with its length. Until all of that has come, the loop goes on in any case.
    while len(received) < LENGTH_BYTES + int.from_bytes(received[:LENGTH_BYTES]):
        chunk = worker.read()
        if not chunk:
            status = worker.wait()
            worker.stop()
            raise InputError(f"{worker.ending_in_words(status)}, before it had given its rounds")
        received += chunk
    return Recording(**marshal.loads(received[LENGTH_BYTES:]))


def _source_of(target: Callable[..., Any]) -> str:
    """The text of a function or a class, to search for signs of chance. Empty if unknown."""
    try:
        return inspect.getsource(target)
    except (OSError, TypeError):
        return ""


class FunctionRunner:
    """Runs a function in this process.

    `random` is not seeded, since it belongs to the caller. Each run draws the next numbers, so code
    that uses them still differs between runs. With `lets_errors_out`, an exception in a function
    that returns or yields its rounds reaches the caller as it is.
    """

    printed = ""

    def __init__(self, code: PythonCode, target: Callable[..., Any], lets_errors_out: bool) -> None:
        self._entry = Entry(target, code.method, namespace_of(target), code.look, code.per_round)
        self._file = str(self._entry.namespace.get("__file__", code.name))
        self.source = _source_of(target)
        self._lets_errors_out = lets_errors_out
        self._previous: Run | None = None

    def run(self, board: Board, horizon: int, seed: int) -> Recording:
        run = Run(self._entry, len(board.holes), horizon)
        random_state_before = random.getstate()
        try:
            run.play()
        except (Exception, SystemExit) as error:
            if self._lets_errors_out and not run.recording.plays:
                raise
            run.recording.failure = failure_in_run(error, self._file, run)
        run.recording.may_be_random = random.getstate() != random_state_before
        previous = self._previous
        if previous and isinstance(run.returned, Iterator) and run.returned is previous.returned:
            # The function hands out one iterator every time, and that can be read only once.
            if (previous.holes, previous.horizon) != (run.holes, run.horizon):
                raise InputError("the function returns the same iterator each time: make a new one")
            return previous.recording
        self._previous = run
        return run.recording

    def close(self) -> None:
        self._previous = None
