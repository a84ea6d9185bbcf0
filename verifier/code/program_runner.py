"""Runs of any program that prints a round on each line."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from strategies.errors import excerpt
from strategies.limits import MAX_CHECKS, MAX_DIGITS, require_within
from strategies.sequence import Hole
from verifier.board import Board
from verifier.code.children import Child
from verifier.code.recording import Recording
from verifier.code.sources import Command, command_for

MAX_LINE_BYTES = 8 * 2**20
_LARGEST_SOURCE_BYTES = 2**20
# The exit statuses with which a shell says that it could not start a command.
_NOT_EXECUTABLE = 126
_NOT_FOUND = 127
_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")
# A name in double or single quotes, or else anything up to a space or a comma.
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")
_BRACKETS = ("[]", "{}", "()")


class ProgramRunner:
    def __init__(self, code: Command) -> None:
        self._code = code
        self.source = _text_of_named_files(code)
        self.printed = ""

    def run(self, board: Board, horizon: int, seed: int) -> Recording:
        holes = len(board.holes)
        environment = {**os.environ, "BUNNY_HOLES": str(holes), "PYTHONHASHSEED": str(seed + 1)}
        # With this set, Node colours the numbers that it prints.
        environment.pop("FORCE_COLOR", None)
        # Every answer is a miss, so all are written beforehand. Then a program that does not flush
        # its output, or that reads all its input first, never waits for us while we wait for it.
        with tempfile.TemporaryFile() as answers:
            answers.write(b"%d\n" % holes + b"miss\n" * (horizon + 1))
            answers.seek(0)
            child = Child(self._code.name, self._code.command, environment, answers)
        try:
            child.begin_run(self._code.time_limit)
            return self._record(child, board, horizon)
        finally:
            child.stop()
            self.printed = self.printed or child.printed

    def _record(self, child: Child, board: Board, horizon: int) -> Recording:
        recording = Recording(is_given_holes=True)
        holes_by_name = {str(hole): hole for hole in board.holes}
        checks_so_far = 0
        # A blank line is harmless at the end. Before a round, it might be meant as a wait.
        follows_blank_line = False
        for line in _lines(child):
            if not line:
                follows_blank_line = True
                continue
            if len(recording.rounds) == horizon:
                recording.goes_on = True
                return recording
            checks = None if follows_blank_line else _read_round(line, holes_by_name)
            if checks is None:
                shown = "an empty line" if follows_blank_line else f'"{excerpt(line)}"'
                recording.failure = (
                    f"line {len(recording.rounds) + 1:,} from {child.name} is {shown}, not a round."
                    " Print one round on each line, as a hole such as 3, several such as 3 5, or"
                    " `wait`; print all else to standard error"
                )
                return recording
            checks_so_far += len(checks)
            require_within(checks_so_far, MAX_CHECKS, "the strategy", "checks")
            recording.rounds.append(checks[0] if len(checks) == 1 else checks)
        status = child.wait()
        child.stop()
        if status != 0:
            recording.failure = child.ending_in_words(status) + self._advice(status)
        elif not recording.rounds:
            recording.failure = f"{child.name} printed no round. Make it print a hole on each line"
        return recording

    def _advice(self, status: int) -> str:
        """The command to write, if the user gave the name of a source file in its place."""
        file = self._code.name
        if status not in (_NOT_EXECUTABLE, _NOT_FOUND) or self._code.files != [file]:
            return ""
        if file.endswith(".py"):
            return f'. Write --run "python3 {excerpt(file)}"'
        command = command_for(file) or f"./{file}"
        return f'. Write --run "{excerpt(command)}"'

    def close(self) -> None:
        """Each run has stopped its own process."""


def _lines(child: Child) -> Iterator[str]:
    unfinished = b""
    while chunk := child.read():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        if len(unfinished) > MAX_LINE_BYTES:
            raise child.stopped_for(f"printing a line of more than {MAX_LINE_BYTES:,} bytes")
        for line in lines:
            yield line.decode(errors="replace").strip()
    yield unfinished.decode(errors="replace").strip()


def _read_round(line: str, holes_by_name: Mapping[str, Hole]) -> list[Hole] | None:
    """The holes on a line such as `3`, `3 5` or `[3, 5]`, or None if it holds anything else."""
    if line in holes_by_name:
        return [holes_by_name[line]]
    if line == "wait":
        return []
    is_in_brackets = line[0] + line[-1] in _BRACKETS
    if is_in_brackets:
        line = line[1:-1]
    elif not line.strip(", "):
        return None
    holes: list[Hole] = []
    for match in _WORD.finditer(line):
        in_quotes = match[1] or match[2]
        word = in_quotes or match[0]
        if word in holes_by_name:
            holes.append(holes_by_name[word])
        elif _NUMBER.fullmatch(word):
            holes.append(int(word))
        else:
            return None
    return holes


def _text_of_named_files(code: Command) -> str:
    """The command and the small files that it names, to look for signs of chance in."""
    texts = [code.name]
    for file in code.files:
        with suppress(OSError):
            if Path(file).stat().st_size <= _LARGEST_SOURCE_BYTES:
                texts.append(Path(file).read_text("latin-1"))
    return "\n".join(texts)
