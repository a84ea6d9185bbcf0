"""Workers on a Dask cluster, which is checked before it is given any board."""

import asyncio
import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from functools import partial
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.census.parcels import fingerprint, fingerprint_parcel, parcel
from verifier.census.workers import SECONDS_A_WAIT, ClusterLost
from verifier.model.verdict import LimitReached

try:
    import distributed
except ImportError:
    raise InputError('--scheduler needs Dask: pip install ".[cluster]" in the checkout') from None

_SECONDS_TO_CONNECT = 10
# How long a cluster may be silent, or have no workers, before the census gives up.
_SECONDS_OF_SILENCE = 30
SECONDS_WITHOUT_WORKERS = 30
_SECONDS_BETWEEN_LOOKS = 1
_FEWEST_BATCHES_AT_ONCE = 4
_ADVICE = "Install the same bunnyproof on every worker as here, and restart the workers"


class ClusterWorkers:
    """The workers of a cluster.

    When one dies, Dask itself moves its batches to the others. Only for a batch that has killed
    several workers does Dask raise KilledWorker.
    """

    deaths: tuple[type[BaseException], ...] = (distributed.KilledWorker,)

    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        self._scheduler = f"the Dask scheduler at {excerpt(address)}"
        self._notify = notify
        self.count = 0
        self._next_look = 0.0
        self._without_workers_since: float | None = None
        # Dask logs a traceback for each fault that this class reports in words.
        for logger in ("distributed", "distributed.client"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        self._client = _connect(address)
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        try:
            threads = self._threads_of_workers()
            for worker, versions in self._ask(self._client.get_versions)["workers"].items():
                _require_our_dask(versions, f"the Dask worker at {excerpt(worker)}")
            ask_each = partial(self._client.run, pickle.loads, fingerprint_parcel())
            fingerprints = self._ask(partial(ask_each, on_error="return"))
        except ClusterLost as cause:
            raise LimitReached(str(cause)) from None
        for worker, found in fingerprints.items():
            subject = f"the Dask worker at {excerpt(worker)}"
            if isinstance(found, ImportError | AttributeError):
                raise _wrong_package(subject, found)
            # Any other error means that the worker has just left, which does no harm.
            if isinstance(found, str) and found != fingerprint():
                raise _wrong_package(subject, "its source differs from the source here")
        if max(threads, default=0) > 1:
            self._notify(
                "a Dask worker solves one board at a time, however many threads it has. To use"
                " every core, start the workers with --nthreads 1 --nworkers CORES"
            )

    def _ask(self, question: Callable[[], Any]) -> Any:
        """The answer of a call to the cluster. Dask itself would wait for it for ever."""
        try:
            return _within(_SECONDS_OF_SILENCE, question)
        # Dask has no single exception for a connection that has gone.
        except Exception:
            raise self._silence() from None

    def _silence(self) -> ClusterLost:
        return ClusterLost(f"{self._scheduler} has stopped answering")

    def _threads_of_workers(self) -> list[int]:
        """Ask how many threads each worker has, and bring `count` up to date."""
        threads = list(self._ask(self._client.nthreads).values())
        # Workers may join at any time, so more is handed out than the present ones can take.
        self.count = max(_FEWEST_BATCHES_AT_ONCE, 2 * sum(threads))
        return threads

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if self._client.status != "running":
            raise self._silence()
        future: Future[Any] = Future()
        task = self._client.submit(pickle.loads, parcel(function, *arguments), pure=False)

        def pass_on_in_background(task: Any) -> None:
            # If the client closes meanwhile, Dask waits for the result for ever. On Dask's own
            # thread, that would keep the program from ending.
            threading.Thread(target=self._pass_on, args=(future, task), daemon=True).start()

        task.add_done_callback(pass_on_in_background)
        return future

    def _pass_on(self, future: Future[Any], task: Any) -> None:
        """Give the future the outcome of Dask's finished task."""
        try:
            if task.status == "error":
                future.set_exception(_explained(task.exception()))
            else:
                future.set_result(pickle.loads(task.result()))
        except self.deaths as death:
            future.set_exception(death)
        except (Exception, asyncio.CancelledError):
            future.set_exception(self._silence())

    def require_alive(self) -> None:
        now = time.monotonic()
        if now < self._next_look:
            return
        self._next_look = now + _SECONDS_BETWEEN_LOOKS
        if self._threads_of_workers():
            self._without_workers_since = None
        elif self._without_workers_since is None:
            self._without_workers_since = now
            self._notify(
                f"{self._scheduler} has no workers; waiting up to {SECONDS_WITHOUT_WORKERS} s"
                " for one"
            )
        elif now - self._without_workers_since > SECONDS_WITHOUT_WORKERS:
            raise ClusterLost(
                f"{self._scheduler} has had no workers for {SECONDS_WITHOUT_WORKERS} s"
            )

    def restart(self) -> None:
        """The cluster replaces its own workers."""

    def close(self) -> None:
        # If the scheduler has gone, the client cannot take leave of it, and need not.
        with suppress(OSError, CancelledError):
            self._client.close(timeout=_SECONDS_TO_CONNECT)


def _connect(address: str) -> Any:
    try:
        versions = _within(2 * _SECONDS_TO_CONNECT, lambda: asyncio.run(_versions_at(address)))
        _require_our_dask(versions, f"the Dask scheduler at {excerpt(address)}")
        with warnings.catch_warnings():
            # It is about packages such as pandas, which a census does not use.
            warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
            return distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except InputError:
        raise
    # Whatever listens at a wrong address can make Dask fail in any way.
    except Exception as error:
        cause = excerpt(error) or type(error).__name__
        raise InputError(f"no Dask scheduler answers at {excerpt(address)}: {cause}") from None


async def _versions_at(address: str) -> Any:
    """Ask without a Client, since one cannot even connect to a scheduler of another version."""
    security = distributed.Security().get_connection_args("client")
    scheduler = distributed.rpc(address, timeout=_SECONDS_TO_CONNECT, connection_args=security)
    async with scheduler:
        return await scheduler.versions()


def _require_our_dask(versions: Any, subject: str) -> None:
    theirs = versions["packages"]["distributed"]
    ours = distributed.__version__
    if theirs != ours:
        raise InputError(
            f"{subject} runs Dask {excerpt(theirs)}, and this is Dask {ours}. Dask needs the same"
            " version here, on the scheduler and on every worker"
        )


def _explained(error: BaseException) -> BaseException:
    """What to raise for a task's error. A worker that joined after the check may be unfit."""
    if isinstance(error, ImportError | AttributeError):
        return _wrong_package("a Dask worker", error)
    return error


def _wrong_package(subject: str, cause: object) -> InputError:
    return InputError(f"{subject} does not have this bunnyproof ({excerpt(cause)}). {_ADVICE}")


def _within(seconds: float, function: Callable[[], Any]) -> Any:
    """The function's result, or TimeoutError. Ctrl-C ends the wait, on Windows too."""
    outcome: Future[Any] = Future()

    def call() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    # A daemon thread that is still stuck does not keep the program from ending.
    threading.Thread(target=call, daemon=True).start()
    deadline = time.monotonic() + seconds
    while not wait([outcome], timeout=SECONDS_A_WAIT).done:
        if time.monotonic() > deadline:
            raise TimeoutError(f"no reply within {seconds:g} s")
    return outcome.result()
