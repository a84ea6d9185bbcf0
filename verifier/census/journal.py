"""The output file. Rows are only ever appended, in order, so its whole lines are the work done."""

import errno
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import NoneType
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.census.families import Given, Member
from verifier.census.files import Line
from verifier.census.rows import Resumed, Row
from verifier.export.files import cannot_write

FORMAT = "bunny-census/1"
_COUNTS = ("index", "holes", "checks", "rounds", "lower_bound")
_TEXTS = ("board", "graph6", "reason", "error", "proof")
# Every row's job has these. It has a further rule only if that rule was chosen.
_JOB_FIELDS = {
    *("family", "checks", "bunny", "start", "base", "any_sequence", "list_all", "engine"),
    *("time_limit", "memory_limit", "proofs"),
}
# How a file system says that it cannot be made to write a file through to the disk.
_CANNOT_SYNC = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP)


def line_of(row: Row) -> str:
    return json.dumps(row, separators=(",", ":")) + "\n"


def _parsed_row(line: bytes) -> Row | None:
    """The row on this line, or None if a field is missing or has a value of the wrong kind."""
    try:
        row: Row = json.loads(line)
        is_row = (
            row["format"] == FORMAT
            and row["job"].keys() >= _JOB_FIELDS
            and row["verdict"] in ("proved", "refuted", "unknown")
            and all(type(row[name]) in (int, NoneType) for name in _COUNTS)
            and all(type(row[name]) in (str, NoneType) for name in _TEXTS)
            and all(type(checks) is list for checks in row["sequence"] or [])
            and type(row.get("minimal", False)) is bool
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    if not is_row:
        return None
    answer = [row[name] for name in ("holes", "checks", "rounds", "sequence")]
    if row["verdict"] == "proved" and None in answer:
        return None
    return row


def _is_about(row: Row, member: Member) -> bool:
    """Whether a row from the file is the row of this board."""
    if isinstance(member, Given):
        # JSON has turned each tuple into a list, so the names are compared as JSON.
        same_nodes = json.dumps(row.get("nodes")) == json.dumps(member.nodes)
        return same_nodes and (row["board"], row["graph6"]) == (member.name, member.graph6)
    if member.name:
        return bool(row["board"] == member.name)
    # A row may hold an incremental line as it was written, rather than spelled out.
    if isinstance(member, Line) and row["graph6"] == member.written:
        return True
    return bool(row["graph6"] == member.graph6)


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        if path.exists() and not path.is_file():
            raise cannot_write(path, "a census resumes from its output, which must be a plain file")
        with self._writing():
            self._file = path.open("a+b", buffering=0)
        # The length of the file when this census last read or wrote it.
        self._length = 0
        self._lock()

    def _lock(self) -> None:
        """Keep a second census out. Where there are no locks, `append` notices one instead."""
        if sys.platform == "win32":
            return
        import fcntl

        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise cannot_write(self._path, "another census is writing it") from None
        except OSError:
            # Many network file systems have no locks.
            return

    def _require_unchanged(self) -> None:
        if self._file.seek(0, os.SEEK_END) != self._length:
            raise cannot_write(self._path, "another census, or another program, is writing it")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(self._path, error.strerror) from None

    def finished_rows(self, job: dict[str, Any], members: Iterator[Member]) -> Iterator[Resumed]:
        """The rows already there, each compared with the job and with the next of `members`.

        After the last of them, a final line that was cut short is removed from the file.
        """
        bytes_in_whole_rows = 0
        with self._path.open("rb") as file:
            for index, line in enumerate(file, 1):
                opening = f'{{"index":{index},'.encode()
                # An editor may leave blank lines at the end.
                if line.isspace() and all(map(bytes.isspace, file)):
                    break
                if not line.endswith(b"\n"):
                    # A kill may leave the start of a row, and a power cut may leave zero bytes.
                    # Any other text was not written by a census, and must not be cut off.
                    if not opening.startswith(line[: len(opening)].rstrip(b"\0")):
                        raise self._refusal(index, "is not a row of a census")
                    break
                yield self._checked(line, index, job, next(members, None))
                bytes_in_whole_rows += len(line)
            self._length = file.tell()
        with self._writing():
            self._require_unchanged()
            self._file.truncate(bytes_in_whole_rows)
        self._length = bytes_in_whole_rows

    def _checked(
        self, line: bytes, index: int, job: dict[str, Any], member: Member | None
    ) -> Resumed:
        row = _parsed_row(line)
        if row is None:
            raise self._refusal(index, "is not a row of a census")
        for option in {**job, **row["job"]}:
            if row["job"].get(option) != job.get(option):
                was = excerpt(json.dumps(row["job"].get(option)))
                now = excerpt(json.dumps(job.get(option)))
                raise self._refusal(
                    index, f"has other options: {excerpt(option)} was {was} and is now {now}"
                )
        if row["index"] != index or member is None or not _is_about(row, member):
            raise self._refusal(index, f"is not about board {index} of this family")
        return Resumed(member, row)

    def _refusal(self, line: int, cause: str) -> InputError:
        return InputError(
            f"line {line} of {excerpt(self._path)} {cause}. Resume with the same command, or"
            " choose another --output"
        )

    def append(self, row: Row) -> None:
        line = line_of(row).encode()
        with self._writing():
            self._require_unchanged()
            try:
                written = 0
                while written < len(line):
                    written += self._file.write(line[written:])
            except BaseException:
                # A full disk or Ctrl-C must not leave half a row.
                self._file.truncate(self._length)
                raise
        self._length += len(line)

    def close(self) -> None:
        with self._writing(), self._file:
            try:
                os.fsync(self._file.fileno())
            except OSError as error:
                if error.errno not in _CANNOT_SYNC:
                    raise
