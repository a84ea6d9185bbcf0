"""A visitor's question: the texts of the form, read as the options of a command.

A link can hold any texts at all. They only ever become boards, rules and notation, never code.
"""

import base64
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bunnyproof import Board, InputError, load_board
from verifier.api.options import GameOptions
from verifier.graphs.built_in import split_factors
from verifier.model.rule_table import as_options, require_taken

MOST_HOLES = 10_000
MOST_CHARACTERS = 50_000

# Each of these fields is the option of the same name.
RULES = tuple(rule.name.replace("_", "-") for rule in fields(GameOptions))
# These hold yes or no, for --header and --no-header, say.
_FLAGS = ("directed", "header", "weights")
_HOW_TO_READ = ("base", "format", "header", "directed")
_FILE_FIELDS = ("file", "data", "format", "header", "directed", "hole-of")
_FIELDS = {"ask", "board", "strategy", "base", "deadline", *_FILE_FIELDS, *RULES}
# The fields that hold a whole number, with the least that each may be.
_LEAST = {"checks": 1, "poison": 0, "base": 0, "deadline": 1}
# What form.js puts in the place of a file that no address could hold.
_FILE_TOO_LARGE = "too-large"

_TAKE_A_STRATEGY = ("verify", "odds", "prove")
_OPTION_FOR_THE_DEADLINE = {"verify": "--within", "odds": "--by", "duel": "--by"}


class Fault(Exception):
    """Bad input, with the field of the form that holds it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    @property
    def part(self) -> str:
        """The part of the form under which the message belongs."""
        if self.field == "strategy":
            return "strategy"
        return "board" if self.field in ("board", *_FILE_FIELDS) else "rules"


class Incomplete(Exception):
    """The visitor has not finished asking. The message says what to do next."""


class TooLarge(Exception):
    """The command can answer this question, but a browser cannot."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Bad input in this block is the fault of this field, unless the message opens with another."""
    try:
        yield
    except InputError as error:
        option = re.match(r"--([a-z-]+): ", str(error))
        if option and option[1] in _FIELDS:
            raise Fault(option[1], str(error)[option.end() :]) from None
        raise Fault(field, str(error)) from None


@dataclass(frozen=True)
class Question:
    """`texts` has the fields that are filled in, by name."""

    texts: Mapping[str, str]

    def __post_init__(self) -> None:
        for name, text in self.texts.items():
            if name not in _FIELDS:
                raise Fault(name, f"the playground has no field {name}")
            # Such a character could steer the terminal into which the command is pasted.
            if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", text):
                raise Fault(name, "this text holds a control character")
        if "deadline" in self.texts and self.ask not in _OPTION_FOR_THE_DEADLINE:
            raise Fault("deadline", f"{self.ask} takes no deadline")

    @property
    def ask(self) -> str:
        """The name of the command."""
        return self.texts.get("ask", "verify")

    def number(self, name: str) -> int | None:
        if name not in self.texts:
            return None
        text = self.texts[name].strip()
        if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < _LEAST[name]:
            raise Fault(name, f"give a whole number, {_LEAST[name]} or more")
        return int(text)

    def strategy(self) -> str:
        text = self.texts.get("strategy", "")
        if not text.strip():
            raise Incomplete("type a strategy, or find the shortest.")
        if len(text) > MOST_CHARACTERS:
            raise TooLarge(f"the strategy has over {MOST_CHARACTERS:,} characters")
        return text

    def rules(self) -> GameOptions:
        chosen: dict[str, Any] = {}
        for name in RULES:
            if name in self.texts:
                chosen[name.replace("-", "_")] = self._value_of(name)
        rules = GameOptions(**chosen)
        with blaming("rules"):
            require_taken(self.ask, as_options(rules.chosen))
        return rules

    def _value_of(self, rule: str) -> object:
        if rule in _LEAST:
            return self.number(rule)
        if rule in _FLAGS:
            return self._flag(rule)
        if rule == "jump":
            distances = self.texts[rule].replace(",", " ").split()
            if not distances or not all(re.fullmatch(r"[0-9]{1,9}", each) for each in distances):
                raise Fault(rule, "give a list of distances, such as 1, 2")
            return tuple(map(int, distances))
        return self.texts[rule]

    def board(self) -> Board:
        with blaming("board"):
            board = self._board_in_file() if "file" in self.texts else self._built_in_board()
        if len(board.holes) > MOST_HOLES:
            raise TooLarge(f"the board has over {MOST_HOLES:,} holes")
        return board

    def _built_in_board(self) -> Board:
        name = self.board_argument()
        # The library would read a file of that name, and the files here are Python's own.
        if os.path.exists(name):  # noqa: PTH110
            raise InputError("this is no built-in board. To read a file, choose File")
        return load_board(name, base=self.number("base"))

    def _board_in_file(self) -> Board:
        name, data = self.texts["file"], self.texts.get("data", "")
        if data == _FILE_TOO_LARGE:
            raise TooLarge("the file is longer than a link can hold")
        # A name with a folder in it could overwrite one of Python's modules.
        if name.strip(".") == "" or re.search(r"[/\\]", name) or len(name.encode()) > 255:
            raise InputError("this is not the name of a file")
        try:
            content = base64.b64decode(data + "=" * (-len(data) % 4), b"-_", validate=True)
        except ValueError:
            raise InputError("the file in this link is damaged") from None
        with TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(content)
            try:
                return load_board(
                    Path(folder, name),
                    base=self.number("base"),
                    directed=bool(self._flag("directed")),
                    header=self._flag("header"),
                    format=self.texts.get("format"),
                    attribute=self.texts.get("hole-of"),
                )
            except InputError as error:
                # The form shows the file's name already.
                message = str(error).removeprefix(f"{Path(folder, name)}: ")
                raise InputError(message.replace(folder + os.sep, "")) from None

    def _flag(self, name: str) -> bool | None:
        return self.texts[name] == "yes" if name in self.texts else None

    def board_argument(self) -> str:
        """The board as a command names it."""
        if name := self.texts.get("file"):
            # A file that is called 100 must not be taken for the line.
            return name if re.fullmatch(r"\w[^:]*\.\w+", name) else f"./{name}"
        if name := self.texts.get("board", "").strip():
            return name
        raise Incomplete("pick a board, open a file, or draw some holes.")

    def family(self) -> str:
        """The boards of every size that this board is one of, as `prove` names them."""
        factors = [] if "file" in self.texts else split_factors(self.board_argument())
        match factors:
            case [("path" | "cycle" as kind, _)]:
                return kind
            case [("grid", sizes)]:
                rows = sizes.partition("x")[0]
                return f"grid:{rows}xC"
        raise Fault("board", "a proof for every N needs a built-in line, ring or grid")

    def command(self) -> str:
        """The command that asks the same question, for a POSIX shell."""
        arguments = [] if self.ask == "prove" else [self.board_argument()]
        if self.ask in _TAKE_A_STRATEGY:
            text = self.texts.get("strategy", "").strip()
            arguments.append(text if len(text) <= MOST_CHARACTERS else "@strategy.txt")
        options = self._options((*RULES, *_HOW_TO_READ))
        if "deadline" in self.texts:
            options += [_OPTION_FOR_THE_DEADLINE[self.ask], str(self.number("deadline"))]
        if self.ask == "prove" and self.family() != "path":
            options += ["--on", self.family()]
        # A text from a link, such as --run=..., must never be read as an option.
        if any(argument.startswith("-") for argument in arguments):
            return shlex.join(["bunny", self.ask, *options, "--", *arguments])
        return shlex.join(["bunny", self.ask, *arguments, *options])

    def file_arguments(self) -> list[str]:
        """The words by which a command reads the board's file as it was read here."""
        return [self.board_argument(), *self._options(("hole-of", *_HOW_TO_READ))]

    def _options(self, names: Iterable[str]) -> list[str]:
        words = []
        for name in names:
            if name not in self.texts:
                continue
            value = self.texts[name]
            if name in _FLAGS:
                words.append(f"--{name}" if self._flag(name) else f"--no-{name}")
            elif value.startswith("-"):
                words.append(f"--{name}={value}")
            else:
                words += [f"--{name}", value]
        return words
