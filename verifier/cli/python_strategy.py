"""`--python FILE:FUNCTION`, the one place where input is executed."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_CHECKS
from verifier.graphs.text import read_text


def load_function(argument: str) -> Callable[[int], Any]:
    """The user's function, with its errors reported as bad input and its printing set aside."""
    file, _, name = argument.rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(
            f"--python takes FILE:FUNCTION, such as plan.py:sweep, not {excerpt(argument)}"
        )
    source = read_text(file)
    module = sys.modules["bunny_strategy"] = ModuleType("bunny_strategy")
    module.__file__ = file
    sys.path.append(str(Path(file).resolve().parent))
    with _users_code(file):
        exec(compile(source, file, "exec"), module.__dict__)
    function = getattr(module, name, None)
    if not callable(function):
        raise InputError(f"{excerpt(file)} has no function named {name}")

    def guarded(holes: int) -> Any:
        with _users_code(file):
            result = function(holes)
            if isinstance(result, list | tuple):
                return [_computed(checks) for checks in result]
        return _guarded_rounds(file, result) if isinstance(result, Iterator) else result

    return guarded


def _guarded_rounds(file: str, rounds: Iterator[Any]) -> Iterator[Any]:
    end = object()
    while True:
        with _users_code(file):
            checks = _computed(next(rounds, end))
        if checks is end:
            return
        yield checks


def _computed(checks: object) -> object:
    """A round may be a generator too, and its code is the user's."""
    return list(islice(checks, MAX_CHECKS + 1)) if isinstance(checks, Iterator) else checks


@contextmanager
def _users_code(file: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    # Left alone, sys.exit(0) would read as "proved".
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        place = f"{excerpt(file)}, line {lines[-1]}" if lines else excerpt(file)
        raise InputError(f"{place}: {type(error).__name__}: {excerpt(error)}") from None
