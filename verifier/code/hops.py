"""Watches code that moves its own bunny with a function, such as `hop()`, between its looks.

Each look is recorded as one round. That is the game that the code plays only if its bunny hops once
from each look to the next. An extra hop is a round with no check, and two looks with no hop between
them are one round. To overlook either would give a verdict on another sequence.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import wraps
from typing import Any

from verifier.code.effects import names_changed_and_read


class HopWatch:
    """Counts the calls of the user's functions that change something that the user's look reads."""

    def __init__(self) -> None:
        self._calls_since_look: list[str] = []
        # What was called between the first two looks. Every later gap should have as many calls.
        self._calls_in_first_gap: list[str] | None = None
        self._looks = 0

    def watch(self, look: object, namespace: dict[str, Any], replacements: ExitStack) -> None:
        """Wrap each such function or method in the user's file, until `replacements` closes."""
        module = namespace.get("__name__")
        for name, function in _functions_that_affect(look, namespace):
            if function.__module__ == module:
                replacements.callback(namespace.__setitem__, name, function)
                namespace[name] = self._counted(function)
        classes = {value for value in namespace.values() if isinstance(value, type)}
        for user_class in classes:
            if user_class.__module__ != module:
                continue
            for name, method in _functions_that_affect(look, vars(user_class)):
                replacements.callback(setattr, user_class, name, method)
                setattr(user_class, name, self._counted(method))

    def at_look(self) -> str | None:
        """Call this at each look. It says what is uneven about the hops before it, if anything."""
        self._looks += 1
        number = self._looks
        calls = self._calls_since_look
        self._calls_since_look = []
        if number == 1:
            # Whatever comes before the first look sets the game up.
            return None
        if self._calls_in_first_gap is None:
            self._calls_in_first_gap = calls
        calls_one_twice = len(calls) > 1 and len(set(calls)) < len(calls)
        if len(calls) == len(self._calls_in_first_gap) and not calls_one_twice:
            return None
        found = f"between looks {number - 1:,} and {number:,} it calls {_listed(calls)}"
        if calls_one_twice:
            return found
        return f"{found}, but between looks 1 and 2 it calls {_listed(self._calls_in_first_gap)}"

    def _counted(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def counted(*arguments: object, **named: object) -> Any:
            looks_before = self._looks
            calls_before = len(self._calls_since_look)
            result = function(*arguments, **named)
            # A function that looks plays a part of the game, and is no hop.
            if self._looks == looks_before:
                # A hop that calls helpers is still one hop, so it replaces their calls.
                self._calls_since_look[calls_before:] = [function.__name__]
            return result

        return counted


def _functions_that_affect(
    look: object, members: Mapping[str, object]
) -> Iterator[tuple[str, Callable[..., Any]]]:
    for name, member in list(members.items()):
        is_special_method = name.startswith("__")
        if is_special_method or not inspect.isfunction(member):
            continue
        # The call of a generator function does nothing yet, so it cannot be counted as a hop.
        if inspect.isgeneratorfunction(member):
            continue
        if names_changed_and_read(member, look):
            yield name, member


def _listed(calls: list[str]) -> str:
    if not calls:
        return "nothing that moves the bunny"
    if len(calls) > 3:
        return f"{calls[0]}() and {len(calls) - 1:,} more"
    return " and ".join(f"{name}()" for name in calls)
