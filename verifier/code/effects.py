"""Which names a user's functions change and read, as far as their bytecode shows.

The names are those of globals and attributes, such as `rabbit` or the `hole` of `self.hole`.
"""

import dis
import inspect
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

_CHANGES = ("STORE_GLOBAL", "STORE_ATTR")
_READS = ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD")


def names_changed(function: object) -> frozenset[str]:
    """The globals and attributes that the function assigns to."""
    return _names_used(function, _CHANGES)


def names_read(function: object) -> frozenset[str]:
    """The globals, attributes and methods that the function mentions without assigning to them."""
    return _names_used(function, _READS)


def names_changed_and_read(writer: object, reader: object) -> list[str]:
    """The globals and attributes that the function `writer` assigns to and `reader` reads."""
    changed = names_changed(writer)
    if not changed:
        return []
    return sorted(changed & names_read(reader))


def _names_used(function: object, operations: tuple[str, ...]) -> frozenset[str]:
    if not callable(function):
        return frozenset()
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not isinstance(code, CodeType):
        return frozenset()
    return _names_in_code(code, operations)


# Disassembly is slow, and a range of boards asks about the same functions in every run.
@lru_cache(maxsize=4096)
def _names_in_code(code: CodeType, operations: tuple[str, ...]) -> frozenset[str]:
    return frozenset(step.argval for step in _instructions(code) if step.opname in operations)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of a function, and of the functions and generators written inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
