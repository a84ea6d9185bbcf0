"""Calling Python of each shape, and recording the rounds that it gives.

The code returns or yields its rounds, looks in holes by calling something, is called for each
round, or is an object with a method that gives the next round. Every look is a miss.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count, islice
from numbers import Number
from typing import Any

from strategies.errors import InputError
from strategies.limits import MAX_ROUNDS, require_within
from verifier.code import refusals
from verifier.code.effects import names_changed, names_changed_and_read
from verifier.code.looking import RecordingLook, StopLooking
from verifier.code.recording import Recording, snapshot_of_round
from verifier.code.signatures import Signature, holes_then_round, names_number_of_holes

# None is a round with no check, so it cannot mark the end of the rounds.
_END = object()


@dataclass(frozen=True)
class Entry:
    """A function, or a class with the name of a method, and the shape that the user declared."""

    target: Callable[..., Any]
    method: str | None
    # The global names of the file that holds the target.
    namespace: dict[str, Any]
    look: str | None
    per_round: bool


class Run:
    """One run of the code. If the code raises, `recording` still holds its rounds so far."""

    def __init__(self, entry: Entry, holes: int, horizon: int) -> None:
        self.entry = entry
        self.holes = holes
        self.horizon = horizon
        self.recording = Recording()
        # What the user might change, should the code raise a TypeError or the like.
        self.advice = ""
        # What a function returned as its rounds.
        self.returned: object = None
        self._stand_in = RecordingLook(self.recording, horizon)

    def play(self) -> None:
        entry = self.entry
        with ExitStack() as replacements:
            if entry.look is not None:
                self._stand_in.install(entry.look, entry.namespace, entry.target, replacements)
            function = Signature(self._entry_function())
            refusals.require_not_async(function)
            if entry.look is not None:
                self._play_by_looking(function, entry.look)
            elif entry.per_round:
                self._play_per_round(function)
            elif len(function.required) == 2:
                self._play_with_second_parameter(function)
            elif entry.method is not None:
                self._play_by_stepping(function)
            else:
                self._take_returned_rounds(function)

    def _entry_function(self) -> Callable[..., Any]:
        """The function to call, or the method of a new object."""
        if self.entry.method is None:
            return self.entry.target
        instance = self._make(self.entry.target)
        method: Callable[..., Any] | None = getattr(instance, self.entry.method, None)
        if not callable(method):
            raise InputError(f"{type(instance).__name__} has no method named {self.entry.method}")
        return method

    def _make(self, user_class: Callable[..., Any]) -> object:
        constructor = Signature(user_class)
        if len(constructor.required) > 1:
            raise InputError(
                f"{constructor} is made with N alone. Add a class that gives the rest, and name"
                f" that one:\n  class Mine({constructor.name}):\n"
                "      def __init__(self, n): super().__init__(n, ...)"
            )
        return self._call_with_holes(constructor)

    def _call_with_holes(self, function: Signature) -> object:
        name = function.parameter_for_holes()
        replaces_a_default = name is not None and name not in function.required
        if replaces_a_default and not names_number_of_holes(str(name)):
            self.recording.add_note(f"{function} is given N as {name}, in the place of its default")
        if name is not None or function.takes_a_position:
            self.recording.is_given_holes = True
        return function.call_with_holes(self.holes)

    def _holes_as_argument(self) -> int:
        self.recording.is_given_holes = True
        return self.holes

    def _record_rounds(self, rounds: Iterator[object]) -> None:
        """Record rounds up to the horizon, and whether there is one more."""
        recorded = self.recording.rounds
        for checks in islice(rounds, self.horizon):
            # Most rounds are one number, and the test for that spares them a call.
            recorded.append(checks if type(checks) is int else snapshot_of_round(checks))
        if len(recorded) == self.horizon:
            self.recording.goes_on = next(rounds, _END) is not _END

    # Code that returns or yields its rounds.

    def _take_returned_rounds(self, function: Signature) -> None:
        namespace = self.entry.namespace
        if len(function.required) > 2:
            refusals.refuse_signature(function, "N")
        if function.required:
            looks = [function.required[0], *refusals.possible_looks(function, namespace)]
            self.advice = (
                f"{function} was given N, the number of holes. If it looks in holes by calling"
                f" something, write --look {' or --look '.join(looks)}"
            )
        result = self._call_with_holes(function)
        self.returned = result
        if isinstance(result, str):
            self.recording.text = result
        elif not isinstance(result, Iterable) or isinstance(result, set | frozenset | dict | bytes):
            refusals.refuse_result(function, result, namespace)
        elif isinstance(result, Sized):
            require_within(len(result), MAX_ROUNDS, "the strategy", "rounds")
            self._record_collection(result)
        else:
            self._record_rounds(iter(result))

    def _record_collection(self, result: Iterable[Any]) -> None:
        # A CheckSequence is known by its attribute, since the code may import its own copy.
        if hasattr(result, "repeat_from"):
            self.recording.repeat_from = result.repeat_from
            self.recording.rounds = [list(checks) for checks in result]
        else:
            self.recording.is_pair = _is_like_hole_and_tries(result)
            self.recording.rounds = list(map(snapshot_of_round, result))

    # Code that is called for each round.

    def _play_per_round(self, function: Signature) -> None:
        # If every parameter is optional, the first is given the round's number.
        required = function.required or list(function.parameters)[:1]
        if len(required) == 1:
            for_holes = function.optional_number_of_holes()
            for_round = required[0]
        elif len(required) == 2:
            for_holes, for_round = holes_then_round(*required)
        else:
            refusals.refuse_signature(function, "the round's number, and N", "n, t")
        arguments: dict[str, object] = {}
        if for_holes is not None and for_holes != for_round:
            arguments[for_holes] = self._holes_as_argument()
            self.recording.add_note(
                f"{function} is given N as {for_holes}, and the round as {for_round}, from 0"
            )
        self.recording.plays = True
        self._record_rounds(function.results_for(for_round, count(), arguments))

    def _play_by_stepping(self, method: Signature) -> None:
        if inspect.isgeneratorfunction(method.function):
            self.recording.add_note(f"{method} yields, so it is called once for all the rounds")
            self._take_returned_rounds(method)
            return
        if len(method.required) > 2:
            refusals.refuse_signature(method, "N")
        for name in method.required:
            refusals.require_parameter_for_holes(method, name)
        if method.required and _keeps_no_state(self.entry.target):
            # This is how coding sites frame a function: `class Solution: def solve(self, n)`.
            self.recording.add_note(
                f"the class keeps no state, so {method} is called once for all the rounds"
            )
            self._take_returned_rounds(method)
            return
        arguments = {name: self._holes_as_argument() for name in method.required}
        if arguments:
            self.recording.add_note(
                f"{method} is given N in each round; --per-round gives the round instead"
            )
        self.recording.plays = True
        # Unlike a generator, `map` ends quietly when the method raises StopIteration.
        self._record_rounds(map(lambda _: method.call(arguments), count()))  # noqa: C417

    # Code that looks in holes.

    def _play_with_second_parameter(self, function: Signature) -> None:
        first, second = function.required
        self.recording.add_note(
            f"{function} is given N, and is taken to look in holes by calling {second}"
        )
        self.advice = (
            f"{function} was given N and a function that looks in a hole. If {first} is that"
            f" function, write --look {first}. If one of them is the round's number, add"
            " --per-round"
        )
        self._play_by_looking(function, second)

    def _play_by_looking(self, function: Signature, look: str) -> None:
        arguments = self._arguments_for_looking(function, look)
        lost_changes = names_changed_and_read(self._stand_in.original, function.function)
        if lost_changes:
            self.recording.add_note(
                f"{look} is not run, so it no longer changes {', '.join(lost_changes)}, which"
                f" {function.name} reads. If the holes depend on that, change it outside {look}"
            )
        self.recording.plays = True
        with suppress(StopLooking):
            result = function.call(arguments)
            if inspect.isgenerator(result):
                # A generator looks only while something asks for its next item.
                for _ in islice(result, MAX_ROUNDS):
                    pass
        if not self.recording.rounds:
            raise InputError(f"{function.name} never called {look}. {self.advice}".strip())

    def _arguments_for_looking(self, function: Signature, look: str) -> dict[str, object]:
        """Our look, the object whose method looks, and N: whichever the function asks for."""
        arguments: dict[str, object] = {}
        if look in function.parameters:
            arguments[look] = self._stand_in.look
        elif self._stand_in.original is None:
            called = refusals.possible_looks(function, self.entry.namespace)
            candidates = ", ".join([*function.parameters, *called]) or "none"
            raise InputError(
                f"--look {look} is neither a parameter of {function} nor a function or"
                f" CLASS.METHOD in its file. It might be one of: {candidates}"
            )
        game_class = self._class_that_looks(look)
        if game_class is not None:
            arguments |= self._game_argument(function, game_class)
        unfilled = [name for name in function.required if name not in arguments]
        if len(unfilled) > 1:
            parameters = f"n, {look}" if look in arguments else "n"
            refusals.refuse_signature(function, f"N and {look}", parameters)
        if unfilled:
            arguments[unfilled[0]] = self._holes_as_argument()
        elif name := function.optional_number_of_holes():
            arguments[name] = self._holes_as_argument()
            self.recording.add_note(f"{function} is given N as {name}")
        return arguments

    def _class_that_looks(self, look: str) -> type | None:
        """The class, if the look is named as CLASS.METHOD."""
        class_name, _, method = look.partition(".")
        owner = self.entry.namespace.get(class_name)
        return owner if method and isinstance(owner, type) else None

    def _game_argument(self, function: Signature, game_class: type) -> dict[str, object]:
        """A new object for the parameter that asks for one, as in `hunt(field: Field)`."""
        class_name = game_class.__name__
        for name in function.required:
            if function.asks_for(name, class_name):
                self.recording.add_note(f"{function} is given a {class_name} that is made with N")
                return {name: self._make(game_class)}
        if function.required:
            self.advice = (
                f"{function} was given N. If it needs a {class_name}, add this and name it"
                f" instead:\n  def strategy(n):\n      {function.name}({class_name}(n))"
            )
        return {}


def _is_like_hole_and_tries(result: object) -> bool:
    if not isinstance(result, tuple) or len(result) != 2:
        return False
    return any(isinstance(item, Number) for item in result)


def _keeps_no_state(user_class: object) -> bool:
    """Whether the class holds only methods, and none of them assigns to an attribute or a global.

    Its objects then have no way to count the rounds, so no method gives "the next round".
    """
    if not isinstance(user_class, type) or user_class.__bases__ != (object,):
        return False
    for name, member in vars(user_class).items():
        is_data = not callable(member) and not name.startswith("__")
        if is_data or name == "__init__" or names_changed(member):
            return False
    return True


def namespace_of(target: Callable[..., Any]) -> dict[str, Any]:
    """The global names of the file in which a function or a class is written."""
    # A class does not know its globals, but its methods do.
    members = list(vars(target).values()) if isinstance(target, type) else [target]
    for member in members:
        if not callable(member):
            continue
        namespace: dict[str, Any] | None = getattr(inspect.unwrap(member), "__globals__", None)
        if namespace is not None:
            return namespace
    return {}
