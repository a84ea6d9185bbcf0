"""While a user's code runs, `random` answers from our coins, and other sources of chance tell us.

The methods are replaced on the class `Random` itself, so that every generator is ours, whenever it
was made. A replacement that the code keeps past its run behaves as the original does.
"""

import inspect
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from types import BuiltinMethodType, MethodType
from typing import Any, NamedTuple

from verifier.code.coins import Coins, Uniform
from verifier.code.patching import filter_for_user, replace_attribute, replace_global

_NUMPY = "NumPy's random"
# The generator behind the functions of the module `random`.
_SHARED: Any = random.choice.__self__  # type: ignore[attr-defined]


class _Owner(NamedTuple):
    coins: Coins
    thread: int


# The runs in progress. There are several only if a strategy itself verifies code.
_owners: list[_Owner] = []
_one_thread_at_a_time = threading.RLock()


def _current_coins() -> Coins | None:
    """The coins of the run, or None if this thread is not running a user's code."""
    for owner in _owners[-1:]:
        if owner.thread == threading.get_ident():
            return owner.coins
        # Threads take their turns in no fixed order, so no script could replay their draws.
        owner.coins.note_source("random in another thread")
    return None


def _answered_by_coins(name: str, answer: Callable[..., Any]) -> Callable[..., Any]:
    original = getattr(random.Random, name)

    @wraps(original)
    def method(generator: random.Random, /, *arguments: Any, **named: Any) -> Any:
        coins = _current_coins()
        if coins is None or isinstance(generator, random.SystemRandom):
            return original(generator, *arguments, **named)
        return answer(coins, *arguments, **named)

    return method


def _ignoring_seed(original: Callable[..., None]) -> Callable[..., None]:
    @wraps(original)
    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        is_in_a_run = bool(_owners) and _owners[-1].thread == threading.get_ident()
        if is_in_a_run and a is not None:
            _owners[-1].coins.is_seeded = True
        # The shared generator is the caller's, and must be left as it was.
        if not (is_in_a_run and generator is _SHARED):
            original(generator, float(a) if isinstance(a, Uniform) else a, version)

    return seed


def _telling(original: Callable[..., Any], source: str) -> Callable[..., Any]:
    @wraps(original)
    def function(*arguments: Any, **named: Any) -> Any:
        if coins := _current_coins():
            coins.draw_elsewhere(source)
        return original(*arguments, **named)

    return function


_METHODS = {
    "_randbelow": _answered_by_coins("_randbelow", Coins.below),
    "getrandbits": _answered_by_coins("getrandbits", Coins.getrandbits),
    "random": _answered_by_coins("random", Coins.random),
    "choices": _answered_by_coins("choices", Coins.choices),
    "seed": _ignoring_seed(random.Random.seed),
}
# `secrets`, `SystemRandom`, `uuid4` and NumPy's seeding all end in one of these functions.
_SYSTEM = "the system, as secrets and os.urandom do"
# The draws of a forked process never reach us.
_SYSTEM_SOURCES = {"urandom": _SYSTEM, "getrandom": _SYSTEM, "fork": "a process that it forks"}
_TELLING = {
    id(getattr(os, name)): _telling(getattr(os, name), source)
    for name, source in _SYSTEM_SOURCES.items()
    if hasattr(os, name)
}


@contextmanager
def owning_chance(coins: Coins, namespace: dict[str, Any], target: object) -> Iterator[None]:
    """`namespace` holds the code's global names, and `target` is its function, if known."""
    with _one_thread_at_a_time, ExitStack() as undo:
        for name, method in _METHODS.items():
            replace_attribute(undo, random.Random, name, method)
        # `gauss` makes two numbers at a time, and keeps the second for its next caller.
        replace_attribute(undo, _SHARED, "gauss_next", None)
        _rebind(undo, vars(os), [name for name in _SYSTEM_SOURCES if hasattr(os, name)])
        _rebind(undo, vars(random), ["_urandom", "getrandbits", "random", "choices", "seed"])
        _rebind(undo, namespace, list(namespace))
        if "numpy.random" in sys.modules:
            _watch_numpy(undo, coins, [*namespace.values(), *_values_held_by(target)])
        _watch_state(undo, coins, _SHARED.getstate, "random, by a name imported in another file")
        _owners.append(_Owner(coins, threading.get_ident()))
        undo.callback(_owners.pop)
        yield


def _rebind(undo: ExitStack, namespace: dict[str, Any], names: list[str]) -> None:
    """Replace what was bound before the run, as by `from random import random`."""
    for name in names:
        value = namespace[name]
        if id(value) in _TELLING:
            replace_global(undo, namespace, name, _TELLING[id(value)])
        elif type(value) in (MethodType, BuiltinMethodType):
            generator = value.__self__
            if isinstance(generator, random.Random) and value.__name__ in _METHODS:
                replace_global(undo, namespace, name, getattr(generator, value.__name__))


def _watch_numpy(undo: ExitStack, coins: Coins, values: list[Any]) -> None:
    """NumPy draws in C. So we see the code ask for its module, or a generator's state change."""
    module = sys.modules["numpy.random"]

    def tell(value: object) -> object:
        if callable(value):
            coins.draw_elsewhere(_NUMPY)
        return value

    generators = [module.get_bit_generator()]
    for value in values:
        holder = value.__self__ if type(value) in (MethodType, BuiltinMethodType) else value
        if type(holder) is module.Generator:
            generators.append(holder.bit_generator)
        elif type(holder) is module.RandomState:
            generators.append(holder)
    _watch_state(undo, coins, lambda: pickle.dumps(generators), _NUMPY)
    filter_for_user(undo, module, tell)


def _watch_state(undo: ExitStack, coins: Coins, state: Callable[[], object], source: str) -> None:
    before = state()

    def compare() -> None:
        if state() != before:
            coins.note_source(source)

    undo.callback(compare)


def _values_held_by(target: object) -> list[object]:
    """The values that a function takes from enclosing functions, and those of its defaults."""
    if not inspect.isfunction(target):
        return []
    values = list(target.__defaults__ or ())
    for cell in target.__closure__ or ():
        # A variable may have no value yet.
        with suppress(ValueError):
            values.append(cell.cell_contents)
    return values
