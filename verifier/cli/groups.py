"""Options that a command takes as one value: how to read its board, and the rules of its game.

A command names `BoardOptions`, `GameOptions` or `CodeOptions` as a parameter. Typer is shown a flag
for each field in its place, so a new field reaches every command from here.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any

from typer import BadParameter, Option

from strategies.errors import excerpt
from strategies.limits import MAX_DIGITS
from verifier.api.options import GameOptions
from verifier.cli import options
from verifier.cli.code import CODE_FLAGS, CodeOptions
from verifier.model.rules import Bunny, DeadEnd, Hunter

_RULES = "Rules"


@dataclass(frozen=True)
class BoardOptions:
    """How to read a board. Each field is an argument of `load_board`."""

    base: int | None = None
    directed: bool = False
    header: bool | None = None
    format: str | None = None


def _parse_distances(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not parts or not all(re.fullmatch(rf"[0-9]{{1,{MAX_DIGITS}}}", part) for part in parts):
        raise BadParameter(f"{excerpt(text)} is not a list of distances, such as 1,2")
    return tuple(map(int, parts))


def _rule(*names: str, **settings: Any) -> object:
    return Option(*names, rich_help_panel=_RULES, **settings)


_FLAGS: dict[type, dict[str, object]] = {
    GameOptions: {
        "checks": Annotated[
            int | None,
            _rule(
                "--checks",
                "-k",
                min=1,
                metavar="K",
                help="How many holes may be checked in one round.",
            ),
        ],
        "bunny": Annotated[
            Bunny, _rule(help="The bunny must move, may stay, or flees from the checks.")
        ],
        "start": Annotated[
            str | None, _rule(metavar="HOLES", help="Where the bunny may start, such as 2,4,6..9.")
        ],
        "jump": Annotated[
            Any,
            _rule(
                parser=_parse_distances,
                metavar="DISTANCES",
                help="The bunny jumps one of these distances, such as 1,2.",
            ),
        ],
        "stay_at": Annotated[
            str | None,
            _rule(metavar="HOLES", help="The bunny may also stay put in these holes, such as 1,N."),
        ],
        "poison": Annotated[
            int,
            _rule(
                min=0,
                metavar="ROUNDS",
                help="A check poisons its hole for so many rounds. A bunny that lands in poison is"
                " caught.",
            ),
        ],
        "hunter": Annotated[
            Hunter, _rule(help="With walk, each check is a hunter who stays or walks one step.")
        ],
        "dead_end": Annotated[
            DeadEnd, _rule(help="Whether a bunny that has no move stays, or is caught.")
        ],
        "hole_of": Annotated[
            str | None,
            _rule(
                metavar="ATTRIBUTE",
                help="The nodes of the board's file are hidden states of the bunny, and this"
                " attribute of a node gives its hole.",
            ),
        ],
        "weights": Annotated[
            bool | None,
            _rule(
                "--weights/--no-weights",
                show_default=False,
                help="Whether a random bunny moves in proportion to the weights of the edges.",
            ),
        ],
        "overlook": Annotated[
            str | None,
            _rule(
                metavar="P",
                help="A check of the bunny's hole fails with this chance, such as 0.1 or 1/3.",
            ),
        ],
    },
    CodeOptions: CODE_FLAGS,
    BoardOptions: {
        "base": options.Base,
        "directed": options.Directed,
        "header": options.Header,
        "format": options.Format,
    },
}


def spread_signature(command: Callable[..., int]) -> inspect.Signature:
    """The command's parameters as Typer should see them: a flag for each field of a group."""
    parameters = []
    for parameter in inspect.signature(command).parameters.values():
        group = parameter.annotation
        if isinstance(group, type) and group in _FLAGS:
            parameters += [
                parameter.replace(
                    name=field.name, default=field.default, annotation=_FLAGS[group][field.name]
                )
                for field in fields(group)
            ]
        else:
            parameters.append(parameter)
    # Only a parameter that is passed by name may lack a default after one that has a default.
    by_name = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    return inspect.Signature(by_name)


def gathered(command: Callable[..., int], flags: dict[str, Any]) -> dict[str, Any]:
    """The command's arguments, with the flags of each group made into one value again."""
    arguments = {}
    for name, parameter in inspect.signature(command).parameters.items():
        group = parameter.annotation
        if isinstance(group, type) and group in _FLAGS:
            arguments[name] = group(**{field.name: flags[field.name] for field in fields(group)})
        else:
            arguments[name] = flags[name]
    return arguments
