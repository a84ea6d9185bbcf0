"""A strategy from the command line, made ready for one board or for several."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from strategies.errors import InputError, excerpt
from verifier.api.strategy.forms import Strategy
from verifier.api.strategy.outcomes import made_ready
from verifier.api.strategy.text import Reading, read_strategy
from verifier.cli.inputs import Setup, naming_source, strategy_text
from verifier.code.sources import Code, command_for
from verifier.model.game import Game


@dataclass(frozen=True)
class StrategyOnBoard:
    """A strategy on one board. The game is numbered as the strategy numbers it."""

    game: Game
    strategy: Strategy
    # A catalog name with its expansion, or the name of the code.
    name: str | None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class GivenStrategy:
    """`given` is the argument or the code. `ready` is its text, or the code once started."""

    given: str | Code
    ready: Strategy

    @property
    def name(self) -> str:
        if not isinstance(self.given, str):
            return self.given.name
        return "standard input" if self.given == "-" else " ".join(self.given.split())

    def on(self, setup: Setup, base: int | None) -> StrategyOnBoard:
        if not isinstance(self.given, str):
            return StrategyOnBoard(setup.game(), self.ready, self.given.name)
        text = str(self.ready)
        with (
            suggesting_run(self.given),
            _suggesting_each(self.given, text),
            naming_source(self.given),
        ):
            reading = _read(setup, text, base)
        return StrategyOnBoard(
            setup.game(reading.board), reading.strategy, reading.name, reading.notes
        )


def _read(setup: Setup, text: str, base: int | None) -> Reading:
    is_saved_game = re.match(r'\s*\{[^{}]*"geometry"\s*:', text)
    if is_saved_game:
        from verifier.cli.saved_game import read_solution

        return read_solution(setup.board, text, setup.rules)
    _refuse_saved_answer(text)
    return read_strategy(setup.board, text, checks=setup.rules.checks, renumber=base is None)


def _refuse_saved_answer(text: str) -> None:
    """What --json prints is no strategy, though it holds one."""
    if not re.match(r'\s*\{\s*"verdict"\s*:', text):
        return
    raise InputError(
        'this is an answer that --json printed. Give only the strategy in it: the field "notation"'
        ' of search, or "text" of optimize'
    )


@contextmanager
def opened(given: str | Code) -> Iterator[GivenStrategy]:
    """Text is read once, since it may come from standard input. Code is started once."""
    if isinstance(given, str):
        yield GivenStrategy(given, strategy_text(given))
    else:
        with made_ready(given) as ready:
            yield GivenStrategy(given, ready)


@contextmanager
def suggesting_run(argument: str) -> Iterator[None]:
    """A program in another language was given where a strategy's text belongs."""
    try:
        yield
    except InputError:
        file = argument.removeprefix("@")
        if (command := command_for(file)) is None:
            raise
        raise InputError(
            f"{excerpt(file)} is a program, not a strategy's text. Make it print the hole of each"
            f' round on a line, and write --run "{excerpt(command)}"'
        ) from None


@contextmanager
def _suggesting_each(argument: str, text: str) -> Iterator[None]:
    """A list of many people's sequences was given as one strategy."""
    try:
        yield
    except InputError as error:
        from verifier.api.verify.marking.submissions import may_be_a_class

        if not argument.startswith("@") or not may_be_a_class(text, argument):
            raise
        raise InputError(
            f"{error}\nIf each line is a sequence of its own, write:"
            f" bunny verify BOARD --each {excerpt(argument[1:])}"
        ) from None


def require_separate_strategies(given: Sequence[str | Code]) -> None:
    """Each argument must be a whole strategy of its own."""
    if given.count("-") > 1:
        raise InputError("standard input can be read only once")
    # Without quotes, the shell cuts one sequence into arguments that end in commas.
    if any(isinstance(each, str) and each.endswith(",") for each in given[:-1]):
        raise InputError('is this one sequence? Then put it in quotes, as "2, 3, 4"')
