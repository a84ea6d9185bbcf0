"""Watches code that moves its own bunny with a function, such as `hop()`, between its looks.

Each look is recorded as one round. That is the game that the code plays only if its bunny hops once
from each look to the next. An extra hop is a round with no check, and two looks with no hop between
them are one round. To overlook either would give a verdict on another sequence.
"""

import builtins
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import wraps
from typing import Any, NamedTuple

from verifier.code.effects import names_changed, names_read

_NOT_COUNTED = (
    "the hops of the code's own bunny could not be counted. Each look is read as one round, which"
    " is right only if that bunny hops once between two looks"
)


class _Definition(NamedTuple):
    """A function, method or property in the user's file."""

    # The class that has it, or None at the top level of the file.
    owner: type | None
    name: str
    # What the file or the class holds under that name. For a property, that is not the function.
    member: object
    function: Callable[..., Any]


class HopWatch:
    """Counts the calls of the user's functions that change something that the user's look reads."""

    def __init__(self) -> None:
        self._namespace: dict[str, Any] = {}
        # The globals and attributes that the look reads, itself or through a getter.
        self._names_read: set[str] = set()
        # The names of the hops that the look would make itself, if it were run.
        self._hops_inside_look: set[str] = set()
        # Whether the look may be comparing its hole with a bunny that is moved outside the look.
        self._reads_a_bunny = False
        # The objects that the latest look would have read, by their ids.
        self._objects_read: dict[int, object] = {}
        self._calls_since_look: list[str] = []
        # What was called between the first two looks. Every later gap should have as many calls.
        self._calls_in_first_gap: list[str] | None = None
        self._looks = 0

    def watch(self, look: object, namespace: dict[str, Any], replacements: ExitStack) -> None:
        """Wrap each such function or method in the user's file, until `replacements` closes."""
        self._namespace = namespace
        definitions = list(_definitions(namespace))
        self._names_read = _names_read_through_getters(look, definitions)
        hops = [each for each in definitions if names_changed(each.function) & self._names_read]
        self._hops_inside_look = {hop.name for hop in hops} & names_read(look)
        moves_the_bunny = bool(self._hops_inside_look or names_changed(look) & self._names_read)
        reads_state = any(self._may_hold_state(name) for name in self._names_read)
        self._reads_a_bunny = reads_state and not moves_the_bunny
        for hop in hops:
            self._wrap(hop, replacements)

    def at_look(self, given: Iterable[object]) -> str | None:
        """Call this at each look, with its `self` and its arguments.

        It says what is uneven about the hops before this look, if anything.
        """
        self._looks += 1
        number = self._looks
        calls = self._calls_since_look
        self._calls_since_look = []
        self._find_objects_read(given)
        if number == 1:
            # Whatever comes before the first look sets the game up.
            return None
        if self._calls_in_first_gap is None:
            self._calls_in_first_gap = calls
        calls_one_twice = len(set(calls)) < len(calls)
        repeats_the_looks_hop = not self._hops_inside_look.isdisjoint(calls)
        is_like_first_gap = len(calls) == len(self._calls_in_first_gap)
        if is_like_first_gap and not calls_one_twice and not repeats_the_looks_hop:
            return None
        found = f"between looks {number - 1:,} and {number:,} it calls {_listed(calls)}"
        if repeats_the_looks_hop:
            return f"{found}, as the look itself does"
        if calls_one_twice:
            return found
        return f"{found}, but between looks 1 and 2 it calls {_listed(self._calls_in_first_gap)}"

    def doubt(self) -> str | None:
        """A note, if the code seems to have a bunny and no single call was seen to move it."""
        if self._calls_in_first_gap is None or len(self._calls_in_first_gap) == 1:
            return None
        return _NOT_COUNTED if self._reads_a_bunny else None

    def _may_hold_state(self, name: str) -> bool:
        """Whether the name is an attribute or a variable, and not a function or a module."""
        value = self._namespace.get(name, getattr(builtins, name, None))
        return not callable(value) and not inspect.ismodule(value)

    def _find_objects_read(self, given: Iterable[object]) -> None:
        """Follow the names that the look reads, from its arguments and from the file's globals."""
        pending = [*given, *map(self._namespace.get, self._names_read)]
        self._objects_read = {}
        while pending:
            value = pending.pop()
            attributes = _attributes_of(value)
            if attributes and id(value) not in self._objects_read:
                self._objects_read[id(value)] = value
                pending += map(attributes.get, self._names_read)

    def _is_another_object(self, receiver: object, changed: frozenset[str]) -> bool:
        """Whether a method changes its own object, while the look reads another.

        A hunter may have a `position` and a `move()` just as the bunny has.
        """
        if id(receiver) in self._objects_read or not changed.issubset(_attributes_of(receiver)):
            return False
        # If the look's bunny was not found, as in a list, then the receiver may be that bunny.
        return any(changed.issubset(_attributes_of(read)) for read in self._objects_read.values())

    def _wrap(self, hop: _Definition, replacements: ExitStack) -> None:
        counted = self._counted(hop)
        if hop.owner is None:
            replacements.callback(self._namespace.__setitem__, hop.name, hop.member)
            self._namespace[hop.name] = counted
        elif not isinstance(hop.member, property):
            replacements.callback(setattr, hop.owner, hop.name, hop.member)
            if isinstance(hop.member, staticmethod | classmethod):
                setattr(hop.owner, hop.name, type(hop.member)(counted))
            else:
                setattr(hop.owner, hop.name, counted)

    def _counted(self, hop: _Definition) -> Callable[..., Any]:
        takes_self = hop.owner is not None and inspect.isfunction(hop.member)
        changed = names_changed(hop.function) & self._names_read

        @wraps(hop.function)
        def counted(*arguments: object, **named: object) -> Any:
            looks_before = self._looks
            calls_before = len(self._calls_since_look)
            result = hop.function(*arguments, **named)
            # A function that looks plays a part of the game, and is no hop.
            if self._looks != looks_before:
                return result
            if takes_self and arguments and self._is_another_object(arguments[0], changed):
                return result
            # A hop that calls helpers is still one hop, so it replaces their calls. But a function
            # that makes the usual hop twice is two hops.
            usual_hops = set(self._calls_in_first_gap or ()) - {hop.name}
            inner_hops = [
                name for name in self._calls_since_look[calls_before:] if name in usual_hops
            ]
            self._calls_since_look[calls_before:] = (
                inner_hops if len(inner_hops) > 1 else [hop.name]
            )
            return result

        return counted


def _attributes_of(value: object) -> dict[str, object]:
    """An object's own attributes, found without running any of the user's code."""
    try:
        attributes = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return attributes if isinstance(attributes, dict) else {}


def _definitions(namespace: dict[str, Any]) -> Iterator[_Definition]:
    module = namespace.get("__name__")
    classes = {value for value in namespace.values() if isinstance(value, type)}
    owners = [None, *(each for each in classes if each.__module__ == module)]
    for owner in owners:
        members = namespace if owner is None else vars(owner)
        for name, member in members.items():
            function = member
            if isinstance(member, property):
                function = member.fget
            elif isinstance(member, staticmethod | classmethod):
                function = member.__func__
            is_special_method = name.startswith("__")
            if is_special_method or not inspect.isfunction(function):
                continue
            # The call of a generator function does nothing yet, so it cannot be counted as a hop.
            if function.__module__ == module and not inspect.isgeneratorfunction(function):
                yield _Definition(owner, name, member, function)


def _names_read_through_getters(look: object, definitions: list[_Definition]) -> set[str]:
    """What the look reads, and what the functions read that it calls and that change nothing."""
    names = set(names_read(look))
    getters = [each for each in definitions if not names_changed(each.function)]
    # A getter may call further getters, so this goes on until no new one is called.
    while True:
        called = [getter for getter in getters if getter.name in names]
        if not called:
            return names
        getters = [getter for getter in getters if getter.name not in names]
        for getter in called:
            names |= names_read(getter.function)


def _listed(calls: list[str]) -> str:
    if not calls:
        return "nothing that moves the bunny"
    if len(calls) > 3:
        return f"{calls[0]}() and {len(calls) - 1:,} more"
    return " and ".join(f"{name}()" for name in calls)
