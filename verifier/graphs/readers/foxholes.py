"""The saved games of the solver alfille/foxholes: a board, its rules, and perhaps a solution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from strategies.errors import excerpt
from verifier.graphs import topologies
from verifier.graphs.readers.node_link import parse_json
from verifier.graphs.source import BoardFile, Misfit
from verifier.model.board import Board

# A JSON object that has "length" and "geometry", and no "nodes".
SIGNATURE = r'\s*\{(?=[^{}]*"length"\s*:)(?=[^{}]*"geometry"\s*:\s*")(?![^{}]*"nodes")'
# The built-in board for each geometry and connection. The solver numbers its holes as we do.
_KINDS = {
    "grid": {"rectangular": "grid", "hexagonal": "hex", "octagonal": "king"},
    "circle": {
        "rectangular": "cylinder",
        "hexagonal": "hex-cylinder",
        "octagonal": "king-cylinder",
    },
    "triangle": {
        "rectangular": "triangle",
        "hexagonal": "hex-triangle",
        "octagonal": "king-triangle",
    },
}
_SETTINGS = ("length", "width", "visits", "poison_days", "connection", "geometry")
_RESULTS = ("days", "moves", "solved")


@dataclass(frozen=True)
class SavedGame:
    # A built-in board, numbered from 0.
    board: Board
    # The solver's word for the checks a round. Its days are our rounds.
    visits: int
    poison_days: int
    # The holes that are checked on each day, or None if the solver found no solution.
    moves: list[list[int]] | None

    @property
    def options(self) -> str:
        """The options that give this game's rules."""
        poison = f" --poison {self.poison_days}" if self.poison_days else ""
        return f"--checks {self.visits}{poison}"


def read(file: BoardFile) -> Iterator[Board]:
    game = read_saved_game(file.text)
    notes = [f"the saved game's board is {game.board.name}, numbered from 0"]
    if game.visits > 1 or game.poison_days:
        notes.append(f"the saved game's rules hold only if you give {game.options}")
    yield replace(game.board, name=file.name, topology=None, notes=tuple(notes))


def read_saved_game(text: str) -> SavedGame:
    data = parse_json(text)
    if not isinstance(data, dict):
        raise Misfit("it is not a JSON object")
    for key in data:
        if key not in _SETTINGS + _RESULTS:
            raise Misfit(f'"{excerpt(key)}" is not a setting that is known')
    board = _board(data)
    visits = _whole_number(data, "visits", least=1, default=1)
    poison_days = _whole_number(data, "poison_days", least=0, default=0)
    return SavedGame(board, visits, poison_days, _moves(data, len(board.holes), visits))


def _whole_number(data: dict[str, Any], key: str, least: int, default: int | None = None) -> int:
    value = data.get(key, default)
    if type(value) is not int or value < least:
        raise Misfit(f'"{key}" must be a whole number of at least {least}')
    return value


def _board(data: dict[str, Any]) -> Board:
    geometry = str(data.get("geometry"))
    connection = str(data.get("connection", "rectangular"))
    if geometry not in _KINDS:
        raise Misfit(f'"geometry" must be one of {", ".join(_KINDS)}')
    if connection not in _KINDS[geometry]:
        raise Misfit(f'"connection" must be one of {", ".join(_KINDS[geometry])}')
    length = _whole_number(data, "length", least=3 if geometry == "circle" else 1)
    if geometry == "triangle":
        sizes = str(length)
    else:
        width = _whole_number(data, "width", least=1, default=1)
        sizes = f"{width}x{length}"
    return topologies.build(_KINDS[geometry][connection], sizes, base=0)


def _moves(data: dict[str, Any], holes: int, visits: int) -> list[list[int]] | None:
    moves = data.get("moves")
    if moves is None:
        return None
    if not isinstance(moves, list) or data.get("days", len(moves)) != len(moves):
        raise Misfit('"moves" must be a list with an entry for each of the "days"')
    for day, checks in enumerate(moves, 1):
        is_short_list = isinstance(checks, list) and len(checks) <= visits
        if not is_short_list or not all(type(hole) is int and 0 <= hole < holes for hole in checks):
            raise Misfit(f"day {day} is not a list of at most {visits} of its holes")
    return moves
