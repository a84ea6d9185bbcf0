"""Which argument goes to which parameter of a user's function."""

import inspect
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from inspect import Parameter
from itertools import repeat
from types import NoneType
from typing import Any, NoReturn

from strategies.errors import InputError

# Only these names, in any letter case, tell that a parameter is meant for N.
NAMES_FOR_N = ("n", "size", "holes", "n_holes", "num_holes", "number_of_holes")
_SIZE_TYPES = (int, NoneType)
_CATCH_ALL = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Signature:
    """The parameters of a function, or of a class's constructor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "the function")
        everything = inspect.signature(function).parameters.values()
        self.parameters = {each.name: each for each in everything if each.kind not in _CATCH_ALL}
        self.required = [
            name for name, each in self.parameters.items() if each.default is Parameter.empty
        ]
        self.takes_any_positions = any(each.kind is Parameter.VAR_POSITIONAL for each in everything)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def named_for_holes(self, filled: Container[str] = ()) -> str | None:
        """The parameter that has a name for N, of those that are not `filled` with something else.

        A required one goes before one with a default, which must be a size or None.
        """
        names = [
            name for name in self.parameters if name.lower() in NAMES_FOR_N and name not in filled
        ]
        required = [name for name in names if name in self.required]
        optional = [name for name in names if type(self.parameters[name].default) in _SIZE_TYPES]
        candidates = required or optional
        if len(candidates) > 1:
            self.refuse_two_for_holes(*candidates[:2])
        return candidates[0] if candidates else None

    def refuse_two_for_holes(self, one: str, other: str) -> NoReturn:
        raise InputError(
            f"either {one} or {other} of {self} may be the number of holes. Call that one n. Give"
            " the other a default, unless it is the round's number, and a name that is none of"
            f" {', '.join(NAMES_FOR_N)}"
        )

    def annotated_with(self, class_name: str) -> str | None:
        """The required parameter that asks for an object of this class."""
        for name in self.required:
            annotation = self.parameters[name].annotation
            if getattr(annotation, "__name__", annotation) == class_name:
                return name
        return None

    def call(self, arguments: Mapping[str, object]) -> Any:
        """Call the function with these arguments, which are given by the parameters' names."""
        by_position = []
        by_name = dict(arguments)
        # A decorator may pass on only what it is given by position, so positions are preferred.
        for name, parameter in self.parameters.items():
            if name not in by_name or parameter.kind is Parameter.KEYWORD_ONLY:
                break
            by_position.append(by_name.pop(name))
        return self.function(*by_position, **by_name)

    def results_for(
        self, name: str, values: Iterable[object], others: Mapping[str, object]
    ) -> Iterator[Any]:
        """The result of a call with each value as `name`, until the function raises StopIteration.

        `others` are the arguments that are the same in every call.
        """
        leading = list(self.parameters)[: len(others) + 1]
        needs_names = any(self.parameters[each].kind is Parameter.KEYWORD_ONLY for each in leading)
        if needs_names or set(leading) != {name, *others}:
            # A generator expression would turn the StopIteration into a RuntimeError.
            return map(lambda value: self.call({**others, name: value}), values)  # noqa: C417
        # There is a call for each round, and this way no Python of ours runs between two calls.
        columns = [values if each == name else repeat(others[each]) for each in leading]
        return map(self.function, *columns)
