"""Compiling with Numba. This module is slow to import."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, TypeVar, cast

if sys.platform != "emscripten":
    import numba
    from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])


def is_switched_off() -> bool:
    """A browser has no Numba. With NUMBA_DISABLE_JIT=1, compiled code runs as very slow Python."""
    return sys.platform == "emscripten" or bool(numba.config.DISABLE_JIT)


def compiled(function: F) -> F:
    """Compile on first use. Numba caches beside the source, or else in the user's cache folder."""
    return _cached(function)


def compiled_inline(function: F) -> F:
    """As `compiled`, for a small function that only kernels call, and that never divides."""
    return _cached(function, forceinline=True, error_model="numpy")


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


def _cached(function: F, **options: object) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **options)(function))
    except RuntimeError:
        # No folder is writable, so each process compiles for itself.
        return cast(F, numba.njit(nogil=True, **options)(function))
