"""Checks the arguments of the public functions against their annotations.

A wrong argument then raises InputError at the door, and not an AttributeError deep inside. The
annotations are read as Python users do: a NumPy integer is an int, and an int is a float.
"""

import inspect
import os
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import wraps
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence

# For an annotation, the wider type that a value may have.
_ALSO_ACCEPTED: dict[object, Any] = {int: Integral, float: Real, Path: os.PathLike}
_IN_WORDS: dict[object, str] = {
    NoneType: "None",
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    Path: "a path",
    Callable: "a function",
    Hashable: "a hole",
    Mapping: "a mapping",
    **dict.fromkeys((Iterable, Collection, Sequence), "a list"),
}
# For a class that an argument should have been, the call that an error suggests.
_MAKERS = {
    "Game": "Game(board)",
    "Board": "load_board(name)",
    "CheckSequence": "CheckSequence(...)",
}


def with_checked_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    annotations = {
        name: _resolved(parameter.annotation, inspect.unwrap(function).__globals__)
        for name, parameter in signature.parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }

    positional = [name for name, each in signature.parameters.items() if _is_positional(each)]

    @wraps(function)
    def checked(*arguments: object, **named: object) -> Any:
        # pytest then shows a failing `assert_catches` at the user's line, and not at this one.
        __tracebackhide__ = True
        given = dict(zip(positional, arguments, strict=False)) | named
        for name, value in given.items():
            _require_type(value, annotations.get(name, Any), f"{function.__name__}: {name}")
        return function(*arguments, **named)

    return checked


def _is_positional(parameter: inspect.Parameter) -> bool:
    return parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)


def _require_type(value: object, annotation: Any, subject: str) -> None:
    if not _fits(value, annotation):
        wanted = _in_words(annotation)
        maker = _MAKERS.get(getattr(annotation, "__name__", ""))
        advice = f"; {maker} makes one" if maker else ""
        raise InputError(f"{subject} must be {wanted}, not {_described(value)}{advice}")
    # Every whole number that the library takes is a count, a size or a seed.
    if isinstance(value, Integral) and int(value) < 0:
        raise InputError(f"{subject} cannot be negative, and it is {value}")
    if isinstance(value, CheckSequence):
        _require_tuples_of_holes(value)
    elif is_dataclass(value) and type(value).__name__.endswith("Options"):
        field_types = get_type_hints(type(value))
        for name in (each.name for each in fields(value)):
            _require_type(getattr(value, name), field_types[name], f"{subject}.{name}")


def _require_tuples_of_holes(sequence: CheckSequence) -> None:
    for kind in set(map(type, sequence.rounds)):
        if not issubclass(kind, Collection):
            raise InputError(
                "each round of a CheckSequence is a tuple of holes, such as (3,), not"
                f" {_with_article(kind.__name__)}"
            )


def _resolved(annotation: Any, namespace: dict[str, Any]) -> Any:
    """The annotation as an object. A module of ours that postpones its annotations gives text."""
    if annotation is inspect.Parameter.empty:
        return Any
    if not isinstance(annotation, str):
        return annotation
    try:
        return eval(annotation, namespace)
    except NameError:
        # It names a class that is imported only for type checkers, such as a networkx graph.
        return Any


def _fits(value: object, annotation: Any) -> bool:
    kind, parameters = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return any(_fits(value, option) for option in parameters)
    if kind is Literal:
        # The function itself says which values it knows.
        return any(_fits(value, type(option)) for option in parameters)
    if kind is bool:
        # None, 0, 1 and NumPy's booleans all serve as flags.
        return value is None or (isinstance(value, Hashable) and value in (False, True))
    if kind is Any or not isinstance(kind, type):
        return True
    if not isinstance(value, _ALSO_ACCEPTED.get(kind, kind)):
        return False
    # The items of an iterator are left alone: to look at them would use them up.
    if _names_its_items(annotation) and isinstance(value, Collection):
        return all(_fits(item, parameters[0]) for item in value)
    return True


def _names_its_items(annotation: Any) -> bool:
    is_collection = get_origin(annotation) in (Iterable, Collection, Sequence)
    return is_collection and get_args(annotation) not in ((), (Any,))


def _in_words(annotation: Any) -> str:
    kind, parameters = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return " or ".join(dict.fromkeys(map(_in_words, parameters)))
    if kind is Literal:
        return " or ".join(map(repr, parameters))
    if _names_its_items(annotation):
        return f"a list in which each item is {_in_words(parameters[0])}"
    return _IN_WORDS.get(kind) or _with_article(kind.__name__)


def _described(value: object) -> str:
    if type(value).__module__ == "builtins":
        return excerpt(repr(value))
    return _with_article(type(value).__name__)


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"
