"""The options that give code as a strategy."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from strategies.errors import InputError
from verifier.cli.options import parse_seconds
from verifier.code.sources import DEFAULT_RUN_SECONDS, Code, Command, PythonCode


@dataclass(frozen=True)
class CodeOptions:
    python: list[str] | None = None
    run: list[str] | None = None
    look: str | None = None
    hop: str | None = None
    per_round: bool = False
    time_limit: float | None = None

    def codes(self) -> list[Code]:
        if not self.python and (self.look or self.hop or self.per_round):
            raise InputError("--look, --hop and --per-round go with --python FILE:NAME")
        seconds = self.time_limit or DEFAULT_RUN_SECONDS
        codes: list[Code] = [
            PythonCode(
                entry, look=self.look, hop=self.hop, per_round=self.per_round, time_limit=seconds
            )
            for entry in self.python or ()
        ]
        return codes + [Command(command, time_limit=seconds) for command in self.run or ()]

    def code_or(self, text: str | None) -> str | Code:
        """The strategy of a command that takes only one: the code, or else the STRATEGY text."""
        codes = self.codes()
        kinds_given = [text is not None, bool(self.python), bool(self.run)]
        if kinds_given.count(True) != 1:
            raise InputError("give one of a STRATEGY, --python FILE:NAME and --run COMMAND")
        # As with any other option that is given twice, the last one counts.
        return codes[-1] if text is None else text


def _flag(*names: str, **settings: Any) -> object:
    return Option(*names, rich_help_panel="Code as a strategy", **settings)


CODE_FLAGS: dict[str, object] = {
    "python": Annotated[
        list[str] | None,
        _flag(
            metavar="FILE:NAME",
            help="Run a function of N that returns or yields the rounds, or a CLASS.METHOD that"
            " gives the next round.",
        ),
    ],
    "run": Annotated[
        list[str] | None,
        _flag(
            metavar="COMMAND",
            help="Run any program that prints a round on each line. It gets N in BUNNY_HOLES and"
            " on its input.",
        ),
    ],
    "look": Annotated[
        str | None,
        _flag(
            metavar="NAME",
            help="The Python looks in a hole by calling this parameter, function or CLASS.METHOD.",
        ),
    ],
    "hop": Annotated[
        str | None,
        _flag(
            metavar="NAME",
            help="With --look: this function or CLASS.METHOD moves the script's own bunny. Each"
            " call ends a round.",
        ),
    ],
    "per_round": Annotated[
        bool, _flag("--per-round", help="Call the Python with each round's number, from 0.")
    ],
    "time_limit": Annotated[
        float | None,
        _flag(
            parser=parse_seconds,
            metavar="SECONDS",
            help="The time for each run of the code. In `prove` it also limits the search for an"
            " invariant, which by default gets 60.",
            show_default=f"{DEFAULT_RUN_SECONDS:g}",
        ),
    ],
}


def source_files(strategies: Iterable[str | Code]) -> list[str]:
    """Every name that may be a file of these strategies, so that no output overwrites it."""
    names = []
    for strategy in strategies:
        if isinstance(strategy, str):
            names.append(strategy)
        else:
            names += strategy.files
    return names
