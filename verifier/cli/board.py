"""bunny board"""

from dataclasses import asdict

from verifier.cli import options
from verifier.cli.groups import BoardOptions
from verifier.cli.output import DONE, show
from verifier.graphs.load import load_board

EXAMPLE = "bunny board triangle:3"


def command(board: options.Board, *, source: BoardOptions, as_json: options.Json = False) -> int:
    """Show how a board is read: its format, its holes, and where each hole leads."""
    show(load_board(board, **asdict(source)), as_json)
    return DONE
