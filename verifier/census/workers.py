"""Where boards are solved: processes on this machine, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Protocol

from strategies.errors import InputError, excerpt

_CONNECT_SECONDS = 10


class Workers(Protocol):
    count: int
    # What a future raises when the worker that held it has died.
    deaths: tuple[type[BaseException], ...]

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...
    def restart(self) -> None: ...
    def close(self) -> None: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalWorkers:
    deaths: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __init__(self, count: int) -> None:
        self.count = count
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._watched, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.count, context, _serve, (self._watched,))

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        try:
            with _interrupts_held():
                return self._pool.submit(function, *arguments)
        # A pool that breaks while it starts a process raises OSError.
        except (BrokenExecutor, OSError) as death:
            failed: Future[Any] = Future()
            failed.set_exception(BrokenExecutor(death))
            return failed

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()
        self._watched.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot hit it while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it lets go or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class ClusterWorkers:
    """Dask moves a dead worker's boards to the others, and gives up on one that keeps killing."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs Dask: pip install ".[cluster]" in the checkout'
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self.deaths: tuple[type[BaseException], ...] = (distributed.KilledWorker,)
        try:
            self._client: Any = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"no Dask scheduler answers at {excerpt(address)}: {excerpt(error)}"
            ) from None
        self._executor = self._client.get_executor(pure=False)
        # Workers may join later, so more is handed out than the present ones can take.
        self.count = max(4, 2 * sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *arguments)
        return future

    def restart(self) -> None:
        """The cluster replaces its own workers."""

    def close(self) -> None:
        self._client.close()
