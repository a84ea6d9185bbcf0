"""Checking proof files with the checker that is proved in Lean."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self

from verifier import checker
from verifier.checker import Outcome
from verifier.code.children import Child
from verifier.verdict import LimitReached

# The Python checker extends its default time limit as it makes progress. The program in Lean does
# not report its progress, so it gets this multiple of the limit instead.
_PATIENCE = 5


class LeanChecker:
    """One process checks file after file. It is replaced if it has to be stopped."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self._child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._child is not None:
            self._child.stop()
            self._child = None

    def check_file(
        self, path: str, seconds: float | None = None, with_moves: bool = False
    ) -> Outcome:
        """As `checker.check_file`, but with Lean's verdict.

        Python reads the file too, to put its claim into words. Python can refuse a file as
        malformed, but only Lean can accept one.
        """
        statement = None
        try:
            data = checker.read_file(path)
            # Lean reads and checks while Python reads.
            child = self._ask(data, seconds)
            statement = checker.statement_of(checker.read_proof(data, seconds), with_moves)
            verdict, cause = self._answer(child)
        except checker.Stop as stop:
            self.stop()
            return Outcome(stop.verdict, None, stop.cause)
        except (MemoryError, KeyboardInterrupt) as stop:
            self.stop()
            return Outcome("unknown", statement, f"checking was stopped by {type(stop).__name__}")
        return Outcome(verdict, None if verdict == "malformed" else statement, cause)

    def judge(self, data: bytes, seconds: float | None = None) -> tuple[str, str | None]:
        """Lean's own verdict on these bytes, and the cause unless it is `proved`."""
        return self._answer(self._ask(data, seconds))

    def _ask(self, data: bytes, seconds: float | None) -> Child:
        """Send one request: a line with the length of the proof in bytes, and then the proof."""
        if self._child is None:
            self._child = Child("the checker in Lean", [self._program], os.environ, subprocess.PIPE)
        usual_seconds = checker.SECONDS + len(data) // checker.BYTES_PER_SECOND
        self._child.begin_run(seconds or _PATIENCE * usual_seconds)
        text = _as_utf_8(data)
        self._child.send(b"%d\n%b" % (len(text), text))
        return self._child

    def _answer(self, child: Child) -> tuple[str, str | None]:
        """Read one answer: a line with the verdict, a space, and the cause."""
        line = b""
        try:
            while not line.endswith(b"\n"):
                piece = child.read()
                if not piece:
                    status = child.wait()
                    self.stop()
                    return "unknown", child.ending_in_words(status)
                line += piece
        except LimitReached as limit:
            self.stop()
            return "unknown", str(limit)
        verdict, _, cause = line.decode().strip().partition(" ")
        if verdict not in checker.EXIT_CODES:
            raise RuntimeError(f"the checker in Lean answered {line!r}")
        return verdict, cause or None


def _as_utf_8(data: bytes) -> bytes:
    """Lean reads plain UTF-8 alone, and an editor may have saved the file in another encoding."""
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        with suppress(UnicodeError):
            return data.decode(encoding).encode()
    return data
