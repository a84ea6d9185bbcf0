"""The solution in a saved game of alfille/foxholes, as a strategy."""

from strategies.errors import InputError, counted
from verifier.api.options import GameOptions
from verifier.api.strategy.text import Reading
from verifier.graphs.readers.foxholes import read_saved_game
from verifier.model.board import Board


def read_solution(board: Board, text: str, rules: GameOptions) -> Reading:
    """The saved moves, which count holes from 0, in the names that `board` gives those holes."""
    saved = read_saved_game(text)
    if not saved.moves:
        raise InputError("this saved game has no moves: the solver found no solution")
    if board.arcs != saved.board.arcs:
        raise InputError(
            f"this game was saved on another board. Give {saved.board.name}, or the file itself,"
            " as the board"
        )
    too_few_checks = rules.checks is not None and rules.checks < max(map(len, saved.moves))
    if too_few_checks or (saved.poison_days and not rules.poison):
        raise InputError(f"this game was saved under other rules: give {saved.options}")
    notes = []
    if board.holes != saved.board.holes:
        notes.append(f"the saved game counts holes from 0, so its hole 0 is {board.holes[0]} here")
    if rules.poison != saved.poison_days or rules.checks not in (None, saved.visits):
        notes.append(
            f"the game was saved with {counted(saved.visits, 'check')} a round and"
            f" {counted(saved.poison_days, 'round')} of poison; the options given hold instead"
        )
    rounds = (tuple(dict.fromkeys(checks)) for checks in saved.moves)
    return Reading(board, board.sequence(rounds), notes=tuple(notes))
