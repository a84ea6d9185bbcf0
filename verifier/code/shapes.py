"""Calling Python of each shape, and recording the rounds that it gives.

The code returns or yields its rounds, looks in holes by calling something, is called for each
round, or is an object with a method that gives the next round. Every look is a miss.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, islice
from numbers import Number
from typing import Any, NamedTuple

from strategies.errors import InputError, counted
from strategies.limits import MAX_ROUNDS, require_within
from verifier.code import refusals
from verifier.code.chance_sources import owning_chance
from verifier.code.clocks import another_time
from verifier.code.coins import Coins
from verifier.code.looking import Looks, Replacer
from verifier.code.recording import Recording, Request, StopCode, snapshot_of_round
from verifier.code.signatures import Signature

# None is a round with no check, so it cannot mark the end of the rounds.
_END = object()


class Shape(NamedTuple):
    """How the user has said that the code is to be called. See `PythonCode`."""

    method: str | None
    look: str | None
    hop: str | None
    per_round: bool


class Run:
    """One run of the code. If the code raises, `recording` still holds its rounds so far."""

    def __init__(self, request: Request, namespace: dict[str, Any], shape: Shape) -> None:
        """`namespace` holds the global names of the code's file."""
        self.shape = shape
        self.recording = Recording()
        self._request = request
        self._namespace = namespace
        self._coins = Coins(request, self.recording)
        self._looks = Looks(request, self.recording, self._coins)
        # What the user might change, should the code raise a TypeError or the like.
        self._advice = ""

    @contextmanager
    def surroundings(self, target: object = None) -> Iterator[None]:
        """In this block the code's chance is ours, and in a second run so is its clock."""
        with ExitStack() as stack:
            stack.enter_context(owning_chance(self._coins, self._namespace, target))
            if self._request.is_second:
                stack.enter_context(
                    another_time(self.recording, self._request.variant, self._namespace)
                )
            yield

    def play(self, target: Callable[..., Any]) -> None:
        """Call the function, or the method of a new object of the class."""
        shape = self.shape
        with suppress(StopCode), ExitStack() as undo:
            has_replaced_look = self._replace_look_and_hop(undo, target)
            function = Signature(self._function_of(target))
            refusals.require_not_async(function)
            if shape.look is not None:
                self._play_by_looking(function, shape.look, has_replaced_look)
            elif shape.per_round:
                self._play_round_by_round(self._calls_for_each_round(function, {}))
            elif len(function.required) == 2:
                self._play_with_second_parameter(function)
            elif shape.method is None or _gives_all_rounds(target, function):
                self._take_returned_rounds(function)
            else:
                self._play_round_by_round(self._steps(function, target.__name__))

    def fail(self, error: BaseException, file: str) -> None:
        """Record an exception from the code, with where it was and what to do."""
        rounds = len(self.recording.rounds)
        message = str(error) if isinstance(error, InputError) else refusals.located(error, file)
        if isinstance(error, EOFError):
            message += '. For a program that reads its input, write --run "python3 FILE"'
        elif isinstance(error, TypeError | AttributeError) and self._advice and rounds == 0:
            message += f". {self._advice}"
        elif self.recording.plays and rounds > 0:
            message += f", after {counted(rounds, 'round')} in which every look missed"
        self.recording.failure = message

    def _function_of(self, target: Callable[..., Any]) -> Callable[..., Any]:
        if self.shape.method is None:
            return target
        method: Callable[..., Any] | None = getattr(self._make(target), self.shape.method, None)
        if not callable(method):
            raise InputError(f"{target.__name__} has no method named {self.shape.method}")
        return method

    def _make(self, user_class: Callable[..., Any]) -> object:
        constructor = Signature(user_class)
        if len(constructor.required) > 1:
            raise InputError(
                f"{constructor} is made with N alone. Add a class that gives the rest, and name"
                f" that one:\n  class Mine({constructor.name}):\n"
                "      def __init__(self, n): super().__init__(n, ...)"
            )
        return self._call_with_holes(constructor, {})

    def _call_with_holes(self, function: Signature, arguments: dict[str, object]) -> Any:
        """N goes to the required parameter that is left, or else to one with a name for N."""
        unfilled = [name for name in function.required if name not in arguments]
        if len(unfilled) > 1:
            given = ["N", *arguments]
            refusals.refuse_signature(function, " and ".join(given), ", ".join(["n", *arguments]))
        named = function.named_for_holes(filled=arguments)
        name = unfilled[0] if unfilled else named
        if name and named and name != named:
            function.refuse_two_for_holes(name, named)
        if name is not None:
            return function.call({**arguments, name: self._holes()})
        if function.takes_any_positions and not function.parameters:
            return function.function(self._holes())
        return function.call(arguments)

    def _holes(self) -> int:
        self.recording.is_given_holes = True
        return self._request.holes

    def _record_rounds(self, rounds: Iterator[object]) -> None:
        """Record rounds up to the horizon, and whether there is one more."""
        recorded = self.recording.rounds
        for checks in islice(rounds, self._request.horizon):
            # Most rounds are one number, and the test for that spares them a call.
            recorded.append(checks if type(checks) is int else snapshot_of_round(checks))
        if len(recorded) == self._request.horizon:
            self.recording.goes_on = next(rounds, _END) is not _END

    # Code that returns or yields its rounds.

    def _take_returned_rounds(self, function: Signature) -> None:
        if function.required:
            self._advice = (
                f"{function} was given N, the number of holes. If it looks in holes by calling"
                f" something, name that, as in --look {function.required[0]} or --look CLASS.METHOD"
            )
        result = self._call_with_holes(function, {})
        if isinstance(result, str):
            self.recording.text = result
        elif not isinstance(result, Iterable) or isinstance(result, set | frozenset | dict | bytes):
            refusals.refuse_result(function, result)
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

    # Code that is called for each round. It ends by raising StopIteration.

    def _play_round_by_round(self, calls: Iterator[object]) -> None:
        self.recording.plays = True
        self._record_rounds(calls)

    def _calls_for_each_round(
        self, function: Signature, arguments: dict[str, object]
    ) -> Iterator[object]:
        """The parameter with a name for N is given N, and the other is given the round's number."""
        for_holes = function.named_for_holes(filled=arguments)
        if for_holes is not None:
            arguments = {**arguments, for_holes: self._holes()}
        unfilled = [name for name in function.required if name not in arguments]
        if len(unfilled) > 1:
            refusals.refuse_signature(function, "the round's number, and N as n", "n, t")
        if unfilled:
            return function.results_for(unfilled[0], count(), arguments)
        if self.shape.look is None and self.shape.method is None:
            raise InputError(
                f"--per-round gives the round's number, and {function} has no parameter for it."
                " Give it one that has no default, and call that t"
            )
        return _repeated_calls(function, arguments)

    def _steps(self, method: Signature, class_name: str) -> Iterator[object]:
        for_holes = method.named_for_holes()
        if method.required not in ([], [for_holes]):
            refusals.refuse_parameter_of_step(method, class_name)
        return _repeated_calls(method, {for_holes: self._holes()} if for_holes else {})

    # Code that looks in holes.

    def _replace_look_and_hop(self, undo: ExitStack, target: object) -> bool:
        """Whether the look was found in the file. If it was not, it may be a parameter."""
        look, hop = self.shape.look, self.shape.hop
        if look is None:
            return False
        self._looks.each_is_a_round = hop is None and not self.shape.per_round
        replacer = Replacer(undo, self._namespace, target, self.recording)
        if hop and not replacer.replace(hop, self._looks.counting_hops, passes_self=True):
            raise InputError(
                f"--hop {hop} is neither a function at the top level of the file nor a"
                " CLASS.METHOD. Move it there, or give the name that it has"
            )
        return replacer.replace(look, lambda _: self._looks.look, passes_self=False)

    def _play_with_second_parameter(self, function: Signature) -> None:
        first, second = function.required
        self.recording.add_note(
            f"{function} is given N, and is taken to look in holes by calling {second}"
        )
        self._advice = (
            f"{function} was given N and a function that looks in a hole. If {first} is that"
            f" function, write --look {first}. If one of them is the round's number, add"
            " --per-round"
        )
        self._play_by_looking(function, second, has_replaced_look=False)

    def _play_by_looking(self, function: Signature, look: str, has_replaced_look: bool) -> None:
        arguments = self._object_that_looks(function, look)
        if look in function.parameters:
            arguments[look] = self._looks.look
        elif not has_replaced_look:
            raise InputError(
                f"--look {look} is neither a parameter of {function} nor a function or"
                " CLASS.METHOD in its file"
            )
        self.recording.plays = self.recording.looks = True
        try:
            self._let_it_look(function, arguments)
        finally:
            # Code that fails has made its last looks too.
            self._looks.end_last_round()
        if self._coins.looks == 0:
            raise InputError(f"{function.name} never called {look}. {self._advice}".strip())
        if self.shape.hop is not None and self._looks.hops == 0 and self._coins.looks > 1:
            self.recording.refuse(
                f"{function.name} never called {self.shape.hop}. If only {look} calls it, each"
                " look is a round: leave --hop out"
            )

    def _let_it_look(self, function: Signature, arguments: dict[str, object]) -> None:
        if self.shape.per_round:
            steps = self._calls_for_each_round(function, arguments)
        else:
            result = self._call_with_holes(function, arguments)
            # A generator looks only while something asks for its next item.
            steps = result if inspect.isgenerator(result) else iter(())
        each_call_is_a_round = self.shape.per_round and self.shape.hop is None
        for number, _ in enumerate(steps):
            if number > MAX_ROUNDS:
                self.recording.goes_on = True
                return
            if each_call_is_a_round:
                self._looks.end_round()

    def _object_that_looks(self, function: Signature, look: str) -> dict[str, object]:
        """A new object for the parameter that asks for one, as in `hunt(field: Field)`."""
        class_name, _, method = look.partition(".")
        owner = self._namespace.get(class_name)
        if not method or not isinstance(owner, type):
            return {}
        if name := function.annotated_with(class_name):
            return {name: self._make(owner)}
        if function.required:
            self._advice = (
                f"{function} was given N. If it needs a {class_name}, annotate the parameter, as"
                f" in `{function.required[-1]}: {class_name}`"
            )
        return {}


def _repeated_calls(function: Signature, arguments: dict[str, object]) -> Iterator[object]:
    # This ends quietly when the function raises StopIteration, which a generator would not.
    return map(lambda _: function.call(arguments), count())  # noqa: C417


def _is_like_hole_and_tries(result: object) -> bool:
    if not isinstance(result, tuple) or len(result) != 2:
        return False
    return any(isinstance(item, Number) for item in result)


def _gives_all_rounds(user_class: Any, method: Signature) -> bool:
    """Whether a method is called once: it yields, or it is a function of N in a class of methods.

    Coding sites frame a function in that way: `class Solution: def solve(self, n)`.
    """
    if inspect.isgeneratorfunction(method.function):
        return True
    members = vars(user_class)
    has_data = any(not callable(members[name]) for name in members if not name.startswith("__"))
    has_state = has_data or "__init__" in members or user_class.__bases__ != (object,)
    return bool(method.required or method.named_for_holes()) and not has_state
