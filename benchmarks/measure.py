"""Whole-process time and memory. Run a benchmark as `python -m benchmarks.NAME`."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

BUNNY = str(Path(sys.executable).with_name("bunny"))


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    # Negative if the process was stopped at its time limit.
    code: int
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    @property
    def verdict(self) -> str:
        return {0: "proved", 1: "refuted", 2: "refused", 3: "unknown"}.get(self.code, "failed")


def run_once(command: Sequence[object], limit: float | None = None, *, read: bool = True) -> Run:
    """Run the command, and kill it after `limit` seconds.

    The peak memory that Linux reports for a child is at least what this process held when it
    started the child. So `read=False` keeps a large output from spoiling later figures.
    """
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [str(part) for part in command], stdout=output, stderr=subprocess.DEVNULL
        )
        timer = threading.Timer(limit or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode() if read else ""
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, text)


def bunny(*arguments: object, repeats: int = 1) -> Run:
    """One run of the command line, with the median time of `repeats` runs."""
    runs = [run_once([BUNNY, *arguments]) for _ in range(repeats)]
    return replace(runs[-1], seconds=statistics.median(run.seconds for run in runs))


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("| " + " | ".join(map(_text, cells)) + " |", flush=True)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "NO"
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
