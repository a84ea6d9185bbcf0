"""Calls packed as plain bytes for a Dask worker, which opens one with `pickle.loads`.

If Dask were given our functions themselves, it would unpickle them in the scheduler, which need not
have our package, and it would shut down any worker on which that fails. With bytes, such a worker
only reports an error. Loading a parcel makes the call, and gives the pickled result.
"""

import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

# The memory limit measures a whole process, and Python's threads take turns on one core. Boards
# solved side by side in one process would be charged each other's memory and each other's time.
_ONE_CALL_AT_A_TIME = threading.Lock()


@cache
def fingerprint() -> str:
    """A digest of our source. Version numbers do not tell two checkouts apart."""
    digest = sha256()
    for package in ("strategies", "verifier"):
        folder = Path(import_module(package).__path__[0])
        for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py")):
            # Read as text, so that Windows line endings make no difference.
            digest.update((folder / name).read_text("utf-8").encode())
    return digest.hexdigest()


@dataclass(frozen=True)
class _CallWhenLoaded:
    """Unpickling this object calls the function, and gives its result in place of the object."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def parcel(function: Callable[..., Any], *arguments: Any) -> bytes:
    """The call is packed twice, so that a worker compares sources before it unpickles a board."""
    call = pickle.dumps(_CallWhenLoaded(function, arguments))
    return pickle.dumps(_CallWhenLoaded(call_if_same_source, (fingerprint(), call)))


def fingerprint_parcel() -> bytes:
    """A parcel that gives the worker's fingerprint at once, even while it solves a board."""
    return pickle.dumps(_CallWhenLoaded(fingerprint, ()))


def call_if_same_source(senders_fingerprint: str, call: bytes) -> bytes:
    """Make the packed call, unless the sender has another version of our source.

    Another version could pass over a rule that it does not know, and solve the wrong game.
    """
    if senders_fingerprint != fingerprint():
        raise ImportError("its source differs from the source here")
    with _ONE_CALL_AT_A_TIME:
        return pickle.dumps(pickle.loads(call))
