"""Why a user's Python cannot be called as it stands, and what the user can write instead."""

import inspect
from collections.abc import Mapping
from typing import Any, NoReturn

from strategies.errors import InputError, excerpt
from verifier.code.signatures import Signature, names_answer, names_round_number

_MOST_SUGGESTIONS = 4


def possible_looks(function: Signature, namespace: Mapping[str, Any]) -> list[str]:
    """The functions and methods of the user's file that this function mentions."""
    code = getattr(inspect.unwrap(function.function), "__code__", None)
    mentioned = () if code is None else code.co_names
    module = namespace.get("__name__")
    names = []
    for name, value in namespace.items():
        if inspect.isfunction(value) and value.__module__ == module and name in mentioned:
            names.append(name)
        elif isinstance(value, type) and value.__module__ == module:
            for method in mentioned:
                if inspect.isfunction(vars(value).get(method)):
                    names.append(f"{name}.{method}")
    return names[:_MOST_SUGGESTIONS]


def refuse_result(function: Signature, result: object, namespace: Mapping[str, Any]) -> NoReturn:
    """Refuse a function that was expected to return its rounds, and returned something else."""
    if callable(result):
        raise InputError("the strategy's function returned another function, not rounds")
    if isinstance(function.function, type):
        methods = [name for name in vars(function.function) if not name.startswith("_")]
        raise InputError(
            f"{function.name} is a class. Name the method that gives the next round, as in"
            f" --python FILE:{function.name}.{methods[0] if methods else 'METHOD'}"
        )
    advice = _advice_on_result(result, possible_looks(function, namespace))
    raise InputError(
        "a strategy is text, or a list or iterator of rounds, not"
        f" {excerpt(repr(result))}, which {function.name} returned. {advice}"
    )


def _advice_on_result(result: object, looks: list[str]) -> str:
    if isinstance(result, set | frozenset):
        return "A set has no order and holds no hole twice: return a list"
    if isinstance(result, dict):
        return "If its values are the rounds, in order, return list(result.values())"
    if looks:
        options = " or ".join(f"--look {name}" for name in looks)
        advice = f"If it looks in holes by calling something, write {options}"
    else:
        advice = (
            "If it compares each guess with a bunny of its own, put that comparison in a function,"
            " such as check(hole), and write --look check"
        )
    if result is None:
        return f'{advice}. If it prints its rounds, write --run "python3 FILE"'
    may_be_a_hole = isinstance(result, int) and not isinstance(result, bool) and result >= 0
    if may_be_a_hole:
        return f"{advice}. If it gives the hole for one round, add --per-round"
    return advice


def refuse_signature(function: Signature, given: str, parameters: str = "n") -> NoReturn:
    """Refuse a function that needs more than what is `given`. Suggest one with `parameters`."""
    blanks = ", ".join(f"{name}=..." for name in function.required)
    raise InputError(
        f"{function} has {len(function.required)} required parameters, and it can be given only"
        f" {given}. Add this, fill in the arguments, and name it instead:\n"
        f"  def strategy({parameters}):\n"
        f"      return {function.name}({blanks})"
    )


def require_parameter_for_holes(method: Signature, name: str) -> None:
    """Refuse a parameter that is named like the last answer or like the round's number.

    If it were given N, the method would play another strategy than it does in a real game.
    """
    if names_answer(name):
        raise InputError(
            f"{method} expects the answer to its last guess as {name}. Add this, with what a miss"
            " is in the place of False, and name it instead:\n"
            "  def strategy(n):\n      hunter = CLASS(n)\n"
            f"      while True: yield hunter.{method.name}(False)"
        )
    if names_round_number(name):
        raise InputError(f"{method} expects the round's number as {name}: add --per-round")


def require_not_async(function: Signature) -> None:
    is_coroutine = inspect.iscoroutinefunction(function.function)
    if is_coroutine or inspect.isasyncgenfunction(function.function):
        raise InputError(
            f"{function} is async, and only a plain function can be run: leave out async and await"
        )
