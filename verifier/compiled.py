"""Compiling with Numba. This module is slow to import.

If Numba's cache on disk is damaged or cannot be written, the code is compiled again. That costs
time, but the job still gets its answer.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])


def is_switched_off() -> bool:
    """With NUMBA_DISABLE_JIT=1, what is marked as compiled runs as very slow Python."""
    return bool(numba.config.DISABLE_JIT)


def compiled(function: F) -> F:
    """Compile on first use. Numba caches beside the source, or else in the user's cache folder."""
    return _cached(function)


def compiled_without_allocation(function: F) -> F:
    """As `compiled`, for code that creates no arrays.

    It switches off Numba's counting of references to arrays, which would be most of the work.
    """
    return _cached(function, _nrt=False)


@contextmanager
def noting_compilation(meanwhile: Callable[[], AbstractContextManager[object]]) -> Iterator[None]:
    """Enter the context `meanwhile` if Numba begins to compile in this block, until the block ends.

    Loading code from the cache does not count as compiling.
    """
    has_begun = False

    def on_start(_: object) -> None:
        nonlocal has_begun
        if not has_begun:
            has_begun = True
            stack.enter_context(meanwhile())

    # The class is made with `type` because mypy does not allow subclasses of Numba's untyped ones.
    methods = {"on_start": staticmethod(on_start), "on_end": lambda *_: None}
    listener = type("FirstCompilation", (event.Listener,), methods)()
    with ExitStack() as stack, event.install_listener("numba:compile", listener):
        yield


def _cached(function: F, **options: bool) -> F:
    try:
        dispatcher = numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        # No folder is writable.
        return cast(F, numba.njit(nogil=True, **options)(function))
    # The cache is private to Numba, which is why pyproject.toml gives an upper bound on its
    # version. A function has no cache at all if compiling is switched off.
    if hasattr(dispatcher, "_cache"):
        _forgive_faults(dispatcher._cache)
    return cast(F, dispatcher)


def _forgive_faults(cache: Any) -> None:
    """Make the cache treat a file that it cannot load or save as if there were no such file."""
    load, save = cache.load_overload, cache.save_overload

    def load_if_whole(signature: object, context: object) -> object:
        try:
            return load(signature, context)
        # The files are pickles, and a damaged pickle can raise anything.
        except Exception:
            with suppress(OSError):
                cache.flush()
            return None

    def save_if_possible(signature: object, result: object) -> None:
        try:
            save(signature, result)
        # The disk may be full, or the damaged file may be one that we cannot replace.
        except Exception:
            cache.disable()

    cache.load_overload, cache.save_overload = load_if_whole, save_if_possible
