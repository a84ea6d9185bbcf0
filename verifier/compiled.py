"""Numba, with a cache that also works where the package is read-only. Slow to import."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first use. Numba caches beside the source, or else in the user's cache folder."""
    return _cached(function)


def compiled_without_allocation(function: F) -> F:
    """For code that makes no arrays. Counting references to them would be most of its work."""
    return _cached(function, _nrt=False)


def _cached(function: F, **options: bool) -> F:
    try:
        dispatcher = numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        # No folder is writable.
        return cast(F, numba.njit(nogil=True, **options)(function))
    save = dispatcher._cache.save_overload

    def save_if_possible(signature: object, result: object) -> None:
        try:
            save(signature, result)
        except OSError:
            dispatcher._cache.disable()

    # A full disk should cost the next run its head start, not this run its answer.
    dispatcher._cache.save_overload = save_if_possible
    return cast(F, dispatcher)
