"""Runs of any program that prints its rounds."""

import os
import re
import tempfile
import time
from collections.abc import Iterator, Mapping

from strategies.errors import excerpt
from strategies.limits import MAX_DIGITS
from strategies.sequence import Hole
from verifier.code.children import MAX_PRINTED_BYTES, Child
from verifier.code.recording import Recording, Request
from verifier.code.sources import Command, command_for

MAX_LINE_BYTES = 8 * 2**20
_NO_ARGUMENT = (
    "The program is not given N as an argument. If it expects that, write"
    " --run 'COMMAND $BUNNY_HOLES', in single quotes"
)
# The exit statuses with which a shell says that it could not start a command.
_NOT_EXECUTABLE = 126
_NOT_FOUND = 127
_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")
# A name in double or single quotes, or else anything up to a space or a comma.
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")
# C's time() reads a coarse clock, which may be this many seconds behind.
_LAG_OF_THE_CLOCK = 0.02
_BRACKETS = ("[]", "{}", "()")


class ProgramRunner:
    def __init__(self, code: Command) -> None:
        self._code = code
        self.printed = ""
        self._has_waited = False

    def run(self, request: Request) -> Recording:
        if request.is_second and not self._has_waited:
            # Within one second, a seed that is taken from the clock would give the same rounds.
            time.sleep(1 - time.time() % 1 + _LAG_OF_THE_CLOCK)
            self._has_waited = True
        environment = {
            **os.environ,
            "BUNNY_HOLES": str(request.holes),
            "PYTHONHASHSEED": "2" if request.is_second else "1",
        }
        # With this set, Node colours the numbers that it prints.
        environment.pop("FORCE_COLOR", None)
        # Every answer is a miss, so all are written beforehand. Then a program that does not flush
        # its output, or that reads all its input first, never waits for us while we wait for it.
        with tempfile.TemporaryFile() as answers:
            answers.write(b"%d\n" % request.holes + b"miss\n" * (request.horizon + 1))
            answers.seek(0)
            child = Child(self._code.name, self._code.command, environment, answers)
        try:
            child.begin_run(self._code.time_limit)
            return self._record(child, request.horizon)
        finally:
            child.stop()
            self.printed = self.printed or child.printed

    def _record(self, child: Child, horizon: int) -> Recording:
        """The program's lines, and its whole output as a text if it ends well."""
        lines: list[str] = []
        size = 0
        recording = Recording(plays=True, is_given_holes=True)
        for line in _lines(child):
            if len(lines) < horizon:
                lines.append(line)
            elif line.strip():
                recording.goes_on = True
                break
            size += len(line) + 1
            if size > MAX_PRINTED_BYTES:
                raise child.stopped_for(f"printing more than {MAX_PRINTED_BYTES:,} bytes")
        output = "\n".join(lines).rstrip()
        recording.rounds = [line.strip() for line in output.splitlines()]
        if recording.goes_on:
            return recording
        status = child.wait()
        child.stop()
        if status != 0:
            recording.failure = child.ending_in_words(status) + self._advice(status)
        elif not output:
            recording.failure = f"{child.name} printed no round. Make it print a hole on each line"
        else:
            recording.text = output
        has_started = status not in (_NOT_EXECUTABLE, _NOT_FOUND)
        if has_started and not output and "BUNNY_HOLES" not in self._code.name:
            recording.failure = f"{recording.failure}\n{_NO_ARGUMENT}"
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
            yield line.decode("utf-8-sig", errors="replace")
    yield unfinished.decode("utf-8-sig", errors="replace")


def read_line(line: str, holes_by_name: Mapping[str, Hole]) -> list[Hole] | None:
    """The holes on a line such as `3`, `3 5` or `[3, 5]`, or None if it holds anything else."""
    if line in holes_by_name:
        return [holes_by_name[line]]
    if line == "wait":
        return []
    is_in_brackets = line[:1] + line[-1:] in _BRACKETS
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
