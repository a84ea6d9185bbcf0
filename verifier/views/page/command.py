"""The parts of a `bunny verify` command, from which the page writes out the player's sequence."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from strategies.notation.writer import describe_holes, write_hole, write_sequence
from strategies.sequence import CheckSequence
from verifier.game import Board, Game


def board_arguments(
    board: Board, file: str | None = None, directed: bool = False, header: bool | None = None
) -> list[str]:
    """The arguments that load this board again, from any folder if it came from `file`."""
    if board.topology is not None:
        return [board.name, *(["--base", "0"] if board.holes[0] == 0 else [])]
    arguments = [board.name if file is None else str(Path(file).absolute())]
    if directed or board.directed:
        arguments.append("--directed")
    if header is not None:
        arguments.append("--header" if header else "--no-header")
    return arguments


def verify_command(game: Game, arguments: Sequence[str]) -> dict[str, object]:
    words = ["bunny", "verify", *arguments, "--checks", str(game.checks or 1)]
    if game.bunny != "move":
        words += ["--bunny", game.bunny]
    if not game.full_start:
        words += ["--start", describe_holes(game.start, None)]
    holes = game.board.holes
    return {
        "opening": shlex.join(words),
        "holes": list(map(write_hole, holes)),
        "wait": write_sequence(CheckSequence(((),)), holes),
    }
