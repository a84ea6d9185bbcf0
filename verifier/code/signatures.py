"""Which argument goes to which parameter of a user's function."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from inspect import Parameter
from itertools import repeat
from typing import Any

# The names that programmers give to a parameter for N, the round's number and the last answer.
_NUMBER_OF_HOLES = re.compile(
    r"n|size|length|holes|(n|no|nr|num|number|total|count)_?(of)?_?(holes|boxes|doors|burrows)"
    r"|(hole|box|door|burrow)s?_?count",
    re.IGNORECASE,
)
_ROUND_NUMBER = re.compile(
    r"[tirk]|(round|rnd|day|night|turn|step|time|attempt|guess|move).*", re.IGNORECASE
)
_ANSWER = re.compile(
    r"(last|prev|previous|was|is)?_?"
    r"(hit|miss|missed|found|caught|result|feedback|answer|response|outcome|success|correct)",
    re.IGNORECASE,
)
_CATCH_ALL = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Signature:
    """The parameters of a function, or of a class's constructor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "the function")
        try:
            everything = list(inspect.signature(function).parameters.values())
        except (TypeError, ValueError):
            # Some built-in functions have no signature. One parameter is the likeliest.
            everything = [Parameter("n", Parameter.POSITIONAL_ONLY)]
        self.parameters = {each.name: each for each in everything if each.kind not in _CATCH_ALL}
        self.required = [
            name for name, each in self.parameters.items() if each.default is Parameter.empty
        ]
        # Whether an argument can be passed by position, if only to *args.
        self.takes_a_position = any(
            each.kind not in (Parameter.KEYWORD_ONLY, Parameter.VAR_KEYWORD) for each in everything
        )

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def optional_number_of_holes(self) -> str | None:
        """The parameter with a default, such as `holes=100`, that is clearly meant for N."""
        for name, parameter in self.parameters.items():
            if type(parameter.default) is int and names_number_of_holes(name):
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

    def asks_for(self, name: str, class_name: str) -> bool:
        """Whether this parameter is named after the class, or is annotated with it."""
        annotation = self.parameters[name].annotation
        annotated_as = str(getattr(annotation, "__name__", annotation))
        return class_name.lower() in (annotated_as.lower(), name.replace("_", "").lower())

    def parameter_for_holes(self) -> str | None:
        """The first required parameter, or else the one that is named like N, or else the first."""
        if self.required:
            return self.required[0]
        if name := self.optional_number_of_holes():
            return name
        for name, parameter in self.parameters.items():
            if parameter.kind is not Parameter.KEYWORD_ONLY:
                return name
        return None

    def call_with_holes(self, holes: int) -> Any:
        """Call the function with N, or with nothing if it has no parameter for that."""
        if name := self.parameter_for_holes():
            return self.call({name: holes})
        return self.function(holes) if self.takes_a_position else self.function()


def names_number_of_holes(name: str) -> bool:
    return _NUMBER_OF_HOLES.fullmatch(name) is not None


def names_round_number(name: str) -> bool:
    return _ROUND_NUMBER.fullmatch(name) is not None


def names_answer(name: str) -> bool:
    return _ANSWER.fullmatch(name) is not None


def holes_then_round(first: str, second: str) -> tuple[str, str]:
    """Of two parameters, the one for N and the one for the round's number."""
    if names_number_of_holes(first) != names_number_of_holes(second):
        holes_come_first = names_number_of_holes(first)
    else:
        holes_come_first = not names_round_number(first)
    return (first, second) if holes_come_first else (second, first)
