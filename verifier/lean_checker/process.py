"""Checking proof files with the checker that is proved in Lean."""

import json
import os
import subprocess
from contextlib import suppress
from typing import Self

from verifier import checker
from verifier.checker import Outcome
from verifier.code.children import Child
from verifier.lean_checker.build import BuiltChecker
from verifier.model.verdict import LimitReached

# The Python checker extends its default time limit as it makes progress. The program in Lean does
# not report its progress, so it gets this multiple of the limit instead.
_PATIENCE = 5


class LeanChecker:
    """One process checks file after file. It is replaced if it has to be stopped."""

    def __init__(self, built: BuiltChecker) -> None:
        self._program = built.program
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
    ) -> tuple[Outcome, str | None]:
        """Lean's verdict and, if Lean accepts the file, its own words for what it has proved.

        Python reads the file too, for the short statement of the outcome. Python can refuse a file
        as malformed, but only Lean can accept one.
        """
        statement = None
        try:
            data = checker.read_file(path)
            # Lean reads and checks while Python reads.
            child = self._ask(data, seconds)
            statement = checker.statement_of(checker.read_proof(data, seconds), with_moves)
            in_lean = self._answer(child)
        except checker.Stop as stop:
            self.stop()
            return Outcome(stop.verdict, None, stop.cause), None
        except (MemoryError, KeyboardInterrupt) as stop:
            self.stop()
            cause = f"checking was stopped by {type(stop).__name__}"
            return Outcome("unknown", statement, cause), None
        if in_lean.verdict == "malformed":
            return in_lean, None
        return Outcome(in_lean.verdict, statement, in_lean.cause), in_lean.statement

    def judge(self, data: bytes, seconds: float | None = None) -> tuple[str, str | None]:
        """Lean's own verdict on these bytes, and the cause unless it is `proved`."""
        outcome = self._answer(self._ask(data, seconds))
        return outcome.verdict, outcome.cause

    def _ask(self, data: bytes, seconds: float | None) -> Child:
        """Send one request: a line with the length of the proof in bytes, and then the proof."""
        if self._child is None:
            command = [str(self._program), "--serve"]
            self._child = Child("the checker in Lean", command, os.environ, subprocess.PIPE)
        usual_seconds = checker.SECONDS + len(data) // checker.BYTES_PER_SECOND
        self._child.begin_run(seconds or _PATIENCE * usual_seconds)
        text = _as_utf_8(data)
        self._child.send(b"%d\n%b" % (len(text), text))
        return self._child

    def _answer(self, child: Child) -> Outcome:
        """Read one answer: the verdict, then the statement's lines or the cause, between tabs."""
        line = bytearray()
        try:
            while not line.endswith(b"\n"):
                piece = child.read()
                if not piece:
                    status = child.wait()
                    self.stop()
                    return Outcome("unknown", None, child.ending_in_words(status))
                line += piece
        except LimitReached as limit:
            self.stop()
            return Outcome("unknown", None, str(limit))
        verdict, _, words = line.decode().strip().partition("\t")
        if verdict not in checker.EXIT_CODES or not words:
            raise RuntimeError(f"the checker in Lean answered {bytes(line)!r}")
        if verdict == "proved":
            return Outcome(verdict, words.replace("\t", "\n"), None)
        return Outcome(verdict, None, words)


def _as_utf_8(data: bytes) -> bytes:
    """Lean reads plain UTF-8 alone, and an editor may have saved the file in another encoding."""
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        with suppress(UnicodeError):
            return data.decode(encoding).encode()
    return data
