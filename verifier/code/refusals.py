"""Why a user's Python cannot be run as it stands, and what the user can write instead."""

import inspect
import traceback
from typing import NoReturn

from strategies.errors import InputError, excerpt
from verifier.code.signatures import Signature

_MAIN_GUARD = 'Put what the file does when it is run under `if __name__ == "__main__":`'


def refuse_result(function: Signature, result: object) -> NoReturn:
    """Refuse a function that was expected to return its rounds, and returned something else."""
    if callable(result):
        raise InputError("the strategy's function returned another function, not rounds")
    if isinstance(function.function, type):
        methods = [name for name in vars(function.function) if not name.startswith("_")]
        raise InputError(
            f"{function.name} is a class. Name the method that gives the next round, as in"
            f" --python FILE:{function.name}.{methods[0] if methods else 'METHOD'}"
        )
    advice = _advice_on_result(result)
    raise InputError(
        "a strategy is text, or a list or iterator of rounds, not"
        f" {excerpt(repr(result))}, which {function.name} returned. {advice}"
    )


def _advice_on_result(result: object) -> str:
    if isinstance(result, set | frozenset):
        return "A set has no order and holds no hole twice: return a list"
    if isinstance(result, dict):
        return "If its values are the rounds, in order, return list(result.values())"
    # The functions that the code calls are not offered: one of them may well be its hop.
    advice = (
        "If it plays against a bunny of its own, let one function compare a guess with that bunny"
        " and another move it, and name both, as in --look check --hop hop:\n"
        "  def check(hole): return hole == bunny\n"
        "  def hop(): ...  # one move of the bunny"
    )
    if result is None:
        return f'{advice}\nIf it prints its rounds, write --run "python3 FILE"'
    may_be_a_hole = isinstance(result, int) and not isinstance(result, bool) and result >= 0
    if may_be_a_hole:
        return f"{advice}\nIf it gives the hole for one round, add --per-round"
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


def refuse_parameter_of_step(method: Signature, class_name: str) -> NoReturn:
    """If such a parameter were given N, the method would not play as it does in a real game."""
    raise InputError(
        f"{method} gives the next round, and it is not clear what its parameters are. If it takes"
        " N, call that n. If it takes the round's number, add --per-round. If it takes the answer"
        " to its last guess, add this, with what a miss is in the place of False, and name it"
        " instead:\n"
        f"  import itertools\n  def strategy(n):\n      hunter = {class_name}(n)\n"
        f"      return map(hunter.{method.name}, itertools.repeat(False))"
    )


def require_not_async(function: Signature) -> None:
    is_coroutine = inspect.iscoroutinefunction(function.function)
    if is_coroutine or inspect.isasyncgenfunction(function.function):
        raise InputError(
            f"{function} is async, and only a plain function can be run: leave out async and await"
        )


def failure_at_import(error: BaseException, file: str) -> str:
    message = located(error, file)
    # A file that exits or reads its input as soon as it is loaded is written as a script.
    if isinstance(error, SystemExit | EOFError):
        return f"{message}. {_MAIN_GUARD}"
    return message


def located(error: BaseException, file: str) -> str:
    """The error, after the last line of the user's file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    place = f"{excerpt(file)}, line {lines[-1]}" if lines else excerpt(file)
    if isinstance(error, SystemExit):
        return f"{place}: the code tried to exit (SystemExit: {excerpt(error)})"
    return f"{place}: {type(error).__name__}: {excerpt(error)}".removesuffix(": ")
