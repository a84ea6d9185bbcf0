"""The ways to name code that is a strategy. Nothing is run until a question is asked of it."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from strategies.errors import InputError, excerpt

DEFAULT_RUN_SECONDS = 20.0
_INTERPRETERS = {
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".ts": "npx tsx",
    ".rb": "ruby",
    ".pl": "perl",
    ".php": "php",
    ".lua": "lua",
    ".sh": "sh",
    ".go": "go run",
    ".java": "java",
}
_COMPILERS = {".c": "cc", ".cc": "c++", ".cpp": "c++", ".rs": "rustc"}


@dataclass(frozen=True)
class PythonCode:
    """Python that gives the rounds.

    `entry` is "FILE:NAME" or "FILE:CLASS.METHOD", which is run in processes of its own, each run
    for at most `time_limit` seconds. It may also be a function, or a class with the name of a
    `method`; those are run in this process.

    `look` names what the code calls to look in a hole. `hop` names what it calls to move a bunny of
    its own. With `per_round`, the entry is called for each round with the round's number, from 0.
    """

    entry: str | Callable[..., Any]
    _: KW_ONLY
    method: str | None = None
    look: str | None = None
    hop: str | None = None
    per_round: bool = False
    time_limit: float = DEFAULT_RUN_SECONDS

    def __post_init__(self) -> None:
        if isinstance(self.entry, str):
            split_entry(self.entry)
        elif not callable(self.entry):
            raise InputError(
                f'the entry is "FILE:NAME", a function or a class, not {excerpt(repr(self.entry))}'
            )
        is_method_of_class = isinstance(self.entry, type) and isinstance(self.method, str)
        if self.method is not None and not is_method_of_class:
            raise InputError('method is a name that goes with a class: (Hunter, method="guess")')
        for option, name in (("--look", self.look), ("--hop", self.hop)):
            if name is not None and not _is_dotted_name(name):
                raise InputError(f"{option} takes NAME or CLASS.METHOD, not {excerpt(name)}")
        if self.hop is not None and self.look in (None, self.hop):
            raise InputError("--hop goes with --look, which names another function: the look")
        if not isinstance(self.per_round, bool):
            raise InputError(f"per_round is True or False, not {excerpt(repr(self.per_round))}")
        _require_seconds(self.time_limit)

    @property
    def name(self) -> str:
        if isinstance(self.entry, str):
            return self.entry
        name = getattr(self.entry, "__name__", "the function")
        return name if self.method is None else f"{name}.{self.method}"

    @property
    def files(self) -> list[str]:
        return [split_entry(self.entry)[0]] if isinstance(self.entry, str) else []


@dataclass(frozen=True)
class Command:
    """Any program that prints a round on each line: text for the shell, or a list of arguments.

    It gets N in BUNNY_HOLES and as the first line of its input. Every further line is `miss`.
    """

    command: str | Sequence[str | PathLike[str]]
    _: KW_ONLY
    time_limit: float = DEFAULT_RUN_SECONDS

    def __post_init__(self) -> None:
        is_list = isinstance(self.command, list | tuple) and all(
            isinstance(word, str | PathLike) for word in self.command
        )
        if not (is_list or isinstance(self.command, str)) or not self.name.strip():
            raise InputError(
                f'--run takes a command, such as "node plan.js", not {excerpt(repr(self.command))}'
            )
        if "\0" in self.name:
            raise InputError("a command cannot hold a zero byte")
        _require_seconds(self.time_limit)

    @property
    def name(self) -> str:
        return self.command if isinstance(self.command, str) else " ".join(map(str, self.command))

    @property
    def files(self) -> list[str]:
        """The words of the command that are names of files."""
        words = list(map(str, self.command))
        if isinstance(self.command, str):
            try:
                words = shlex.split(self.command)
            except ValueError:
                words = self.command.split()
        # Unlike Path.is_file, this never raises.
        return list(filter(os.path.isfile, words))


Code = PythonCode | Command


def split_entry(entry: str) -> tuple[str, str]:
    """The file and the name in FILE:NAME."""
    file, _, name = entry.rpartition(":")
    is_well_formed = bool(file) and _is_dotted_name(name)
    if command := command_for(file if is_well_formed else entry):
        raise InputError(
            f"--python is for Python, and {excerpt(entry)} is not. Make the program print the hole"
            f' of each round on a line, and write --run "{excerpt(command)}"'
        )
    if not is_well_formed:
        raise InputError(
            "--python takes FILE:FUNCTION or FILE:CLASS.METHOD, such as plan.py:sweep, not"
            f" {excerpt(entry)}. A script that prints its rounds is run by"
            f' --run "python3 {excerpt(file or entry)}"'
        )
    return file, name


def command_for(file: str) -> str | None:
    """The usual command to run a source file in another language than Python."""
    suffix = Path(file).suffix.lower()
    if suffix in _INTERPRETERS:
        return f"{_INTERPRETERS[suffix]} {file}"
    if suffix in _COMPILERS:
        program = Path(file).stem
        return f"{_COMPILERS[suffix]} {file} -o {program} && ./{program}"
    return None


def _is_dotted_name(name: object) -> bool:
    """Whether this is NAME or CLASS.METHOD."""
    if not isinstance(name, str):
        return False
    parts = name.split(".")
    return len(parts) <= 2 and all(part.isidentifier() for part in parts)


def _require_seconds(seconds: object) -> None:
    if not isinstance(seconds, Real) or not float(seconds) > 0:
        raise InputError(f"the time limit must be more than 0, not {excerpt(repr(seconds))}")
