"""The entry point: it picks the command, and gives every failure a message and an exit code."""

import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from strategies.errors import InputError, excerpt
from verifier.api.options import GameOptions
from verifier.cli.groups import gathered, spread_signature
from verifier.cli.output import BAD_INPUT, DONE, INTERNAL_ERROR, UNKNOWN, warn, writing_output
from verifier.cli.usage import usage_hint
from verifier.model.budget import one_budget
from verifier.model.rule_table import RULES_TAKEN, as_options, flag_of, require_taken
from verifier.model.verdict import LimitReached
from verifier.version import __version__
from verifier.views.rendering import load_views_of

# The commands, under the question that they answer. Each is a module of this package, with a
# function `command` and an `EXAMPLE`, and has a module of the same name in `views/`.
_QUESTIONS = {
    "Does my strategy work?": ("verify", "prove"),
    "What is the best that can be done?": ("hunters", "search", "census"),
    "What if the bunny moves at random?": ("odds", "optimize"),
    "What if the bunny knows my plan?": ("duel",),
    "Can I trust the answer?": ("board", "check"),
    "Can I try it myself?": ("play",),
}
COMMANDS = {name: question for question, names in _QUESTIONS.items() for name in names}
_EXIT_CODES = "Exit codes: 0 proved, 1 refuted, 2 bad input, 3 unknown, 4 internal error."
_SETTINGS: dict[str, Any] = {"help_option_names": ["-h", "--help"]}


def main() -> None:
    # Python leaves a stream None if the shell has closed it. What is printed to it is dropped.
    if sys.stdout is None:
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # SIGTERM is handled like Ctrl-C, so that no half-written file stays behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = run(sys.argv[1:])
    # Python would otherwise search every loaded object for garbage on its way out, which takes a
    # third of a second once Numba is loaded.
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    try:
        return _dispatch(_with_help_as_an_option(list(arguments)))
    except (InputError, typer.BadParameter) as error:
        return _fail(f"error: {error}", BAD_INPUT)
    except (KeyboardInterrupt, typer.Abort):
        return _fail("unknown: interrupted", UNKNOWN)
    except LimitReached as limit:
        return _fail(f"unknown: {limit}", UNKNOWN)
    except MemoryError:
        return _fail("unknown: out of memory", UNKNOWN)
    except Exception as error:
        if os.environ.get("BUNNY_DEBUG"):
            traceback.print_exc()
        cause = f"{type(error).__name__}: {excerpt(error)}"
        return _fail(f"internal error: {cause} (set BUNNY_DEBUG=1 for details)", INTERNAL_ERROR)


def _with_help_as_an_option(arguments: list[str]) -> list[str]:
    """`bunny`, `bunny help` and `bunny help verify` are all read as asking for --help."""
    if not arguments:
        return ["--help"]
    if arguments[0] == "help":
        return [*arguments[1:2], "--help"]
    return arguments


def _fail(message: str, code: int) -> int:
    warn(message)
    return code


def _dispatch(arguments: list[str]) -> int:
    app = typer.Typer(add_completion=False, rich_markup_mode="markdown", context_settings=_SETTINGS)
    app.callback(epilog=f"Example: `bunny verify 100 sweep`\n\n{_EXIT_CODES}")(_options)
    # Parsing puts the command here, with its arguments, to be run once Typer has returned.
    chosen: list[Callable[[], int]] = []
    # Loading only the command that is asked for keeps start-up short.
    needed = [arguments[0]] if arguments[0] in COMMANDS else list(COMMANDS)
    for name in needed:
        module = import_module(f"verifier.cli.{name}")
        epilog = f"Example: `{module.EXAMPLE}`\n\n{_EXIT_CODES}"
        register = app.command(name, epilog=epilog, rich_help_panel=COMMANDS[name])
        register(_deferred(name, module.command, chosen))
    group = typer.main.get_group(app)
    _show_flags_bare(group)
    _hide_refused_rules(group)
    try:
        # Typer raises SystemExit only if it prints help into a closed pipe, which is no error.
        with writing_output(), suppress(SystemExit):
            group.main(list(map(_unlike_an_option, arguments)), "bunny", standalone_mode=False)
    except typer.TyperException as error:
        raise _usage_error(error.format_message(), arguments, group) from None
    return chosen[0]() if chosen else DONE


def _usage_error(complaint: str, arguments: list[str], group: TyperGroup) -> InputError:
    """Typer's complaint about the command line, with where to look and what to try."""
    name = arguments[0]
    if name not in COMMANDS:
        commands = ", ".join(COMMANDS)
        return InputError(f"{complaint} (see bunny --help)\nThe commands are {commands}.")
    message = f"{complaint} (see bunny {name} --help)"
    options = [option for parameter in group.commands[name].params for option in parameter.opts]
    example = import_module(f"verifier.cli.{name}").EXAMPLE
    hint = usage_hint(complaint, arguments, options, example)
    return InputError(message if hint is None else f"{message}\n{hint}")


def _unlike_an_option(argument: str) -> str:
    """A strategy that opens with a bullet, `- Day 1: 2`, must not be taken for an option."""
    return f" {argument}" if argument.startswith("- ") else argument


def _show_flags_bare(group: TyperGroup) -> None:
    """Typer's help puts <bool> after a flag, as if it took a value."""
    for command in (group, *group.commands.values()):
        for parameter in command.get_params(typer.Context(command, **_SETTINGS)):
            if isinstance(parameter, TyperOption) and parameter.is_flag:
                parameter.metavar = ""


def _hide_refused_rules(group: TyperGroup) -> None:
    """Every command that plays the game has all the rules, so that it can refuse one by name."""
    rules = {rule.name for rule in fields(GameOptions)}
    for name, command in group.commands.items():
        flags_taken = {option.split()[0] for option in RULES_TAKEN.get(name, ())}
        for parameter in command.params:
            if isinstance(parameter, TyperOption) and parameter.name in rules:
                parameter.hidden = flag_of(parameter.name) not in flags_taken


def _deferred(
    name: str, command: Callable[..., int], chosen: list[Callable[[], int]]
) -> Callable[..., None]:
    """A stand-in for `command` that runs nothing, and appends the call to `chosen`.

    If Typer ran the command, it would use exit codes of its own for Ctrl-C and a closed pipe.
    """

    def run_command(flags: dict[str, Any]) -> int:
        arguments = gathered(command, flags)
        if "rules" in arguments:
            require_taken(name, as_options(arguments["rules"].chosen))
        load_views_of(name)
        is_for_one_board = "board" in arguments and "time_limit" in arguments
        with one_budget(arguments["time_limit"]) if is_for_one_board else nullcontext():
            return command(**arguments)

    def remember(**flags: Any) -> None:
        chosen.append(lambda: run_command(flags))

    signature = spread_signature(command)
    remember.__doc__ = command.__doc__
    remember.__signature__ = signature  # type: ignore[attr-defined]
    remember.__annotations__ = {
        parameter.name: parameter.annotation for parameter in signature.parameters.values()
    }
    return remember


def _print_version(asked: bool) -> None:
    if asked:
        print(f"bunnyproof {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Verify, find and prove strategies that catch a bunny hiding in a graph of holes."""
