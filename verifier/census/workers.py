"""What a census needs of its workers, and workers that are processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Protocol

# On Windows, Python refuses to make a pool of more processes than this.
_MOST_PROCESSES_ON_WINDOWS = 61
# On Windows, Ctrl-C is not noticed until a wait has ended. So every wait is short.
SECONDS_A_WAIT = 0.2


class ClusterLost(Exception):
    """The cluster can solve no more boards. The message says why."""


class Workers(Protocol):
    # How many batches of boards can be solved at the same time.
    count: int
    # What a future raises when the worker that held it has died.
    deaths: tuple[type[BaseException], ...]

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Have some worker call the function."""

    def require_alive(self) -> None:
        """Raise if waiting for answers has become hopeless. It is called often during a wait."""

    def restart(self) -> None:
        """Get ready for more work after a worker has died."""

    def close(self) -> None:
        """Give up all work that is not finished."""


def usable_processes(wanted: int) -> int:
    if sys.platform == "win32":
        return min(wanted, _MOST_PROCESSES_ON_WINDOWS)
    return wanted


class LocalWorkers:
    deaths: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __init__(self, count: int) -> None:
        self.count = usable_processes(count)
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        # Nothing is ever sent through this pipe. Each worker watches it, and ends when our end
        # closes, which happens even if this process is killed.
        self._workers_end, self._our_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            self.count, context, initializer=_prepare_worker, initargs=(self._workers_end,)
        )

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        try:
            with _interrupts_held():
                return self._pool.submit(function, *arguments)
        # A pool that breaks while it starts a process raises OSError.
        except (BrokenExecutor, OSError) as death:
            failed: Future[Any] = Future()
            failed.set_exception(BrokenExecutor(death))
            return failed

    def require_alive(self) -> None:
        """There is nothing to look for: when a process dies, the pool fails its futures."""

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self._our_end.close()
        self._pool.shutdown()
        self._workers_end.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. A new process inherits that, so Ctrl-C cannot hit it while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(pipe_from_parent: Connection) -> None:
    """Leave Ctrl-C to the parent, and end as soon as the parent closes the pipe or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe_from_parent.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
