"""A process that runs a user's code: read within limits, and stopped with all that it started."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import IO, TYPE_CHECKING

from strategies.errors import InputError, excerpt
from verifier.model.verdict import LimitReached

if TYPE_CHECKING:
    import psutil

MAX_MEGABYTES = 2_000
MAX_PRINTED_BYTES = 128 * 2**20
# The user is shown this much of what the code prints, from the start.
_SHOWN_BYTES = 20_000
_CHUNK_BYTES = 2**16
_CHUNKS_READ_AHEAD = 16
# How often the limits are checked.
_WATCH_SECONDS = 0.1
# A process that the code left behind may hold the output open. We wait this long for it to close.
_GRACE_SECONDS = 1.0


class Child:
    """One process, whose two streams are read by threads so that neither can block it.

    Its "output" is its standard output, which carries the rounds and is given by `read`. What it
    "prints" is its standard error, which is kept for the user to see.
    """

    def __init__(
        self,
        name: str,
        command: str | Sequence[str | os.PathLike[str]],
        environment: Mapping[str, str],
        stdin: int | IO[bytes],
    ) -> None:
        self.name = excerpt(name)
        try:
            self._process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run {self.name}: {error.strerror}") from None
        self._output: Queue[bytes] = Queue(_CHUNKS_READ_AHEAD)
        self._first_printed = b""
        self._last_printed = b""
        self._printed_bytes = 0
        self._printed_before_run = 0
        self._descendants: set[psutil.Process] = set()
        self._is_stopped = False
        self._ended_at: float | None = None
        # `begin_run` sets these three.
        self._time_limit = 0.0
        self._deadline = 0.0
        self._next_watch = 0.0
        self._printing_reader = threading.Thread(target=self._read_printing, daemon=True)
        self._printing_reader.start()
        threading.Thread(target=self._read_output, daemon=True).start()

    def begin_run(self, time_limit: float) -> None:
        """The limits on time and printing count from now."""
        now = time.monotonic()
        self._time_limit = time_limit
        self._deadline = now + time_limit
        self._next_watch = now + _WATCH_SECONDS
        self._printed_before_run = self._printed_bytes

    def send(self, data: bytes) -> None:
        assert self._process.stdin is not None
        # If the process has died, `read` finds that out.
        with suppress(OSError):
            while data:
                written = self._process.stdin.write(data)
                data = data[written:]

    def read(self) -> bytes:
        """The next piece of output, or nothing at its end."""
        while True:
            self._enforce_limits()
            with suppress(Empty):
                return self._output.get(timeout=_WATCH_SECONDS)
            if self._process.poll() is not None:
                if self._ended_at is None:
                    self._ended_at = time.monotonic()
                if time.monotonic() > self._ended_at + _GRACE_SECONDS:
                    return b""

    def wait(self) -> int:
        """The exit status, which is minus the signal's number if a signal ended the process."""
        while True:
            with suppress(subprocess.TimeoutExpired):
                return self._process.wait(_WATCH_SECONDS)
            self._enforce_limits()

    def ending_in_words(self, status: int) -> str:
        """How the process ended, with the last thing that it printed. Call `stop` first."""
        if status < 0:
            ending = f"crashed ({signal.strsignal(-status) or f'signal {-status}'})"
        else:
            ending = f"ended with exit status {status}"
        lines = self._last_printed.decode(errors="replace").strip().splitlines()
        if not lines:
            return f"{self.name} {ending}"
        # A stack trace may end with something else than its cause, such as Node's version.
        error_lines = [line for line in lines if "error" in line.lower()]
        last_line = (error_lines or lines)[-1]
        return f"{self.name} {ending}: {excerpt(last_line.strip())}"

    @property
    def printed(self) -> str:
        """The start of what the process printed. Call `stop` first."""
        text = self._first_printed.decode(errors="replace")
        if self._printed_bytes > len(self._first_printed):
            return f"{text}\n[the rest of what the code printed is left out]\n"
        if text and not text.endswith("\n"):
            return f"{text}\n"
        return text

    def stop(self) -> None:
        """Kill the process, and every process that it started."""
        if self._is_stopped:
            return
        self._is_stopped = True
        try:
            # A descendant that has left the process group is found only while its parent lives.
            self._find_descendants()
        finally:
            if hasattr(os, "killpg"):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._kill_descendants()
            self._process.wait()
        if self._process.stdin is not None:
            self._process.stdin.close()
        self._printing_reader.join(_GRACE_SECONDS)

    def _enforce_limits(self) -> None:
        now = time.monotonic()
        if self._printed_bytes - self._printed_before_run > MAX_PRINTED_BYTES:
            raise self.stopped_for(f"printing more than {MAX_PRINTED_BYTES:,} bytes")
        if now > self._deadline:
            raise LimitReached(
                f"{self.name} was stopped after {self._time_limit:g} s, the time limit;"
                " if it is only slow, raise --time-limit"
            )
        if now > self._next_watch:
            self._next_watch = now + _WATCH_SECONDS
            if self._megabytes() > MAX_MEGABYTES:
                raise self.stopped_for(f"using more than {MAX_MEGABYTES:,} MB of memory")

    def stopped_for(self, excess: str) -> LimitReached:
        return LimitReached(f"{self.name} was stopped for {excess}, which is the limit")

    def _find_descendants(self) -> None:
        if self._process.poll() is None:
            import psutil

            with suppress(psutil.Error):
                process = psutil.Process(self._process.pid)
                self._descendants |= {process, *process.children(recursive=True)}

    def _kill_descendants(self) -> None:
        for process in self._descendants:
            import psutil

            # psutil makes sure that the process id has not been given to another since.
            with suppress(psutil.Error):
                process.kill()

    def _megabytes(self) -> float:
        """The memory that the process and its descendants use together."""
        import psutil

        self._find_descendants()
        self._descendants = {process for process in self._descendants if process.is_running()}
        resident = 0
        for process in self._descendants:
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        return resident / 2**20

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                if not self._hand_over(chunk):
                    return
        self._hand_over(b"")

    def _hand_over(self, chunk: bytes) -> bool:
        """Wait until there is room for the chunk. False if nobody will read it."""
        while not self._is_stopped:
            with suppress(Full):
                self._output.put(chunk, timeout=_WATCH_SECONDS)
                return True
        return False

    def _read_printing(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                self._printed_bytes += len(chunk)
                self._first_printed += chunk[: _SHOWN_BYTES - len(self._first_printed)]
                self._last_printed = (self._last_printed + chunk)[-_SHOWN_BYTES:]
