"""From a command's arguments to a game and a strategy's text."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier.api.options import GameOptions
from verifier.cli.deadline import stopped_at_the_limit
from verifier.cli.groups import BoardOptions
from verifier.export.files import cannot_write, require_writable
from verifier.graphs.load import load_board
from verifier.graphs.text import read_stream, read_text
from verifier.model.board import Board
from verifier.model.game import Game


@dataclass(frozen=True)
class Setup:
    """The graph that a command was given, and the rules to be played on it."""

    graph: Board
    rules: GameOptions

    @classmethod
    def load(cls, name: str, reading: BoardOptions, rules: GameOptions) -> "Setup":
        with stopped_at_the_limit():
            return cls(load_board(name, attribute=rules.hole_of, **asdict(reading)), rules)

    @cached_property
    def board(self) -> Board:
        """The holes that a strategy names."""
        return self.rules.holes_on(self.graph)

    def game(self, board: Board | None = None) -> Game:
        """The game. Give `board` if a strategy's text has renamed the holes, as from 0 or A."""
        graph = self.graph if board is None or board is self.board else board
        with stopped_at_the_limit():
            game = self.rules.game_on(graph)
            # Long jumps take long to work out, so that is done here and not in an engine.
            _ = game.rules
        return game


def strategy_text(argument: str) -> str:
    """The strategy's text: what FILE holds for `@FILE`, standard input for `-`, or the argument."""
    if argument == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return read_stream(sys.stdin.buffer, "standard input")
    if not argument.startswith("@"):
        return argument
    return read_text(argument[1:])


def _use_python(path: str) -> str:
    name = excerpt(path)
    return f"{name} is Python code: to run its function NAME, give --python {name}:NAME"


@contextmanager
def naming_source(argument: str) -> Iterator[None]:
    """Errors in a strategy name the file it came from, or the @ that was left out."""
    try:
        yield
    except InputError as error:
        path = argument.removeprefix("@")
        hint = f"\n{_use_python(path)}" if path.lower().endswith(".py") else ""
        if argument.startswith("@"):
            raise InputError(f"{excerpt(path)}: {error}{hint}") from None
        if _is_file(argument):
            raise InputError(
                f"to read a strategy from a file, write @{excerpt(argument)}{hint}"
            ) from None
        raise


def check_outputs(
    outputs: Iterable[Path | None], inputs: Iterable[str | None] = (), *, in_place: bool = False
) -> None:
    """Refuse files that cannot be written, or whose writing would destroy another."""
    sources = (name.removeprefix("@") for name in inputs if name)
    # For each file that is spoken for, the reason why no output may go there.
    taken = {Path(name).resolve(): "it is an input too" for name in sources if _is_file(name)}
    for path in filter(None, outputs):
        require_writable(path, in_place=in_place)
        # Writing twice to a device, such as the terminal, destroys nothing.
        if path.resolve() in taken and not path.is_char_device():
            raise cannot_write(path, taken[path.resolve()])
        taken[path.resolve()] = "two options name it"


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:
        return False
