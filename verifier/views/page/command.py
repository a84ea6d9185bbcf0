"""The parts of a `bunny verify` command, from which the page writes out the player's sequence."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from strategies.errors import InputError
from strategies.notation.writer import write_hole, write_holes, write_sequence
from strategies.sequence import CheckSequence
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.views.wording import has_chosen_start


def board_arguments(
    board: Board,
    given_as: str | None = None,
    directed: bool = False,
    header: bool | None = None,
    format: str | None = None,
    hole_of: str | None = None,
    base: int | None = None,
) -> list[str]:
    """The arguments that load this board again, in its own folder if it was `given_as` a file.

    A page is passed on, so it must not tell where the file is kept.
    """
    is_built_in = board.topology is not None
    is_file = given_as is not None and not is_built_in and Path(given_as).exists()
    # Products and graph6 texts have no topology, and their names load them again too.
    is_loaded_by_name = is_built_in or (given_as is not None and not is_file)
    if is_loaded_by_name:
        return [board.name, "--base", "0"] if board.holes[0] == 0 else [board.name]
    # Without "./", a file's name could be taken for an option or a built-in board.
    arguments = [board.name if given_as is None else f"./{Path(given_as).name}"]
    if directed or (given_as is None and board.directed):
        arguments.append("--directed")
    if header is not None:
        arguments.append("--header" if header else "--no-header")
    if format is not None:
        arguments += ["--format", format]
    if hole_of is not None:
        arguments += ["--hole-of", hole_of]
    # A matrix or a map is numbered as --base says.
    if base is not None:
        arguments += ["--base", str(base)]
    return arguments


def verify_command(game: Game, arguments: Sequence[str]) -> dict[str, object]:
    """What command.js needs to write out the player's sequence.

    `opening` is the command up to that sequence, or None if no command can name the game. `holes`
    and `wait` are the notation for each hole and for a round with no check.
    """
    words = ["bunny", "verify", *arguments, "--checks", str(game.checks or 1)]
    for rule in game.chosen_rules:
        words += _flag(game, rule)
    if has_chosen_start(game):
        words += ["--start", write_holes(game.start, None)]
    # Hidden states that were given in Python are in no file that a command could name.
    names_the_game = game.rules.one_state_to_a_hole or "--hole-of" in arguments
    holes = game.board.holes
    return {
        "opening": shlex.join(words) if names_the_game else None,
        "holes": list(map(write_hole, holes)),
        "wait": write_sequence(CheckSequence(((),)), holes),
    }


def _flag(game: Game, rule: str) -> list[str]:
    """A command that left out a rule would verify another game, so an unknown rule is refused."""
    match rule:
        case "bunny":
            return ["--bunny", game.bunny]
        case "jump":
            return ["--jump", ",".join(map(str, game.jump or ()))]
        case "stay_at":
            return ["--stay-at", write_holes(game.stay_at, None)]
        case "poison":
            return ["--poison", str(game.poison)]
        case "hunter":
            return ["--hunter", game.hunter]
        case "dead_end":
            return ["--dead-end", game.dead_end]
        case "hole_of":
            # The attribute belongs to the board's file, so `board_arguments` names it.
            return []
        case _:
            raise InputError(f"a page cannot write the rule {rule} into its command")
