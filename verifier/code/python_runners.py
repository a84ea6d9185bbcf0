"""Runs of Python: a file in processes of its own, or a function in this process."""

import inspect
import marshal
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from strategies.errors import InputError
from verifier.code.children import Child
from verifier.code.patching import PACKAGES_FOLDER
from verifier.code.recording import Draw, Recording, Request
from verifier.code.shapes import Run, Shape
from verifier.code.sources import PythonCode, split_entry
from verifier.code.worker import LENGTH_BYTES
from verifier.graphs.text import read_text

_START_WORKER = (
    "import sys; sys.path.insert(0, sys.argv[1]); from verifier.code.worker import main; main()"
)


class FileRunner:
    """Runs a user's file in two worker processes, which are kept from one run to the next.

    There are two because a hash seed is fixed when Python starts. The second does the second runs,
    and what it prints is not shown.
    """

    def __init__(self, code: PythonCode) -> None:
        file, dotted_name = split_entry(code.name)
        name, _, method = dotted_name.partition(".")
        self.printed = ""
        self._code = code
        self._workers: list[Child] = []
        self._job = {
            "file": file,
            "folder": str(Path(file).resolve().parent),
            "source": read_text(file),
            "name": name,
            "shape": (method or None, code.look, code.hop, code.per_round),
            "path": [str(folder) for folder in sys.path],
        }

    def run(self, request: Request) -> Recording:
        # Both are started at once, so that the second is ready when the first has run.
        while len(self._workers) < 2:
            self._workers.append(self._start_worker(hash_seed=len(self._workers) + 1))
        worker = self._workers[1 if request.is_second else 0]
        worker.begin_run(self._code.time_limit)
        try:
            worker.send(marshal.dumps({**self._job, "request": tuple(request)}))
            return _reply_of(worker)
        except BaseException:
            self.close()
            raise

    def _start_worker(self, hash_seed: int) -> Child:
        command = [sys.executable, "-P", "-c", _START_WORKER, str(PACKAGES_FOLDER)]
        environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
        return Child(self._code.name, command, environment, subprocess.PIPE)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        if self._workers:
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
    recording = Recording(**marshal.loads(received[LENGTH_BYTES:]))
    recording.draws = [Draw(*draw) for draw in recording.draws]
    return recording


class FunctionRunner:
    """Runs a function in this process.

    With `lets_errors_out`, an exception in a function that returns or yields its rounds reaches the
    caller as it is.
    """

    printed = ""

    def __init__(self, code: PythonCode, target: Callable[..., Any], lets_errors_out: bool) -> None:
        self._target = target
        self._shape = Shape(code.method, code.look, code.hop, code.per_round)
        self._namespace = _namespace_of(target)
        self._file = str(self._namespace.get("__file__", code.name))
        self._lets_errors_out = lets_errors_out

    def run(self, request: Request) -> Recording:
        run = Run(request, self._namespace, self._shape)
        with run.surroundings(self._target):
            try:
                run.play(self._target)
            except (Exception, SystemExit) as error:
                if self._lets_errors_out and not run.recording.plays:
                    raise
                run.fail(error, self._file)
        return run.recording

    def close(self) -> None:
        """Each run has undone its own changes."""


def _namespace_of(target: Callable[..., Any]) -> dict[str, Any]:
    """The global names of the file in which a function or a class is written."""
    # A class does not know its globals, but its methods do.
    members = list(vars(target).values()) if isinstance(target, type) else [target]
    for member in filter(callable, members):
        namespace: dict[str, Any] | None = getattr(inspect.unwrap(member), "__globals__", None)
        if namespace is not None:
            return namespace
    return {}
