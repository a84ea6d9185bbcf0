"""The hunt in a terminal: rounds down, holes across."""

from collections.abc import Sequence
from itertools import groupby, islice
from math import ceil

from strategies.errors import printable
from strategies.sequence import CheckSequence, Hole, Round, unroll
from verifier.api.verify.reachable import reachable_flags
from verifier.model.game import Game
from verifier.model.verdict import Walk
from verifier.views.terminal import Line, can_print

_STYLES = {"X": "bold red", "B": "bold cyan", "@": "bold magenta", "*": "bold magenta"}
# The marks of a column in which no hole, some holes or all holes are reachable.
_SHADES = ("·", "▒", "█")
_ASCII_SHADES = (".", "+", "#")
_SAMPLED_ROWS = 24
_WIDEST_CELL = 4
_LONGEST_NAME = 12
_GAP_IN_KEY = "   "


def draw(
    game: Game, sequence: CheckSequence, walk: Walk, rounds: int, width: int, every_round: bool
) -> list[Line]:
    """The first `rounds` rounds, or an even sample of them that fits a screen."""
    board = game.board
    shades = _SHADES if can_print("".join(_SHADES)) else _ASCII_SHADES
    margin = max(len("round"), len(str(rounds)))
    room = width - margin - 1
    per_column = ceil(len(board.holes) / room)
    columns = ceil(len(board.holes) / per_column)
    cell_width = min(room // columns, _WIDEST_CELL if columns < 20 else 2)
    numbers = range(1, rounds + 1) if every_round else _sample(rounds)
    played = zip(
        unroll(sequence.rounds, sequence.repeat_from),
        unroll(walk.holes, walk.loop_start),
        strict=False,
    )
    ruler = _ruler([printable(hole) for hole in board.holes[::per_column]], cell_width)
    lines: list[Line] = [[(f"{'round':>{margin}} {ruler}", "dim")]]
    last_drawn = 0
    for number, flags in zip(numbers, reachable_flags(game, sequence, numbers), strict=True):
        rounds_skipped = number - last_drawn - 1
        checks, bunny = next(islice(played, rounds_skipped, None))
        last_drawn = number
        marks = _shaded_columns(flags, per_column, shades)
        _mark_checks_and_bunny(marks, per_column, game, checks, bunny)
        # Each run of equal marks is one piece of the line, which keeps wide boards quick to print.
        row = [
            (mark.ljust(cell_width) * len(list(run)), _STYLES.get(mark, ""))
            for mark, run in groupby(marks)
        ]
        lines.append([(f"{number:>{margin}} ", "dim"), *row])
    clear, partly_reachable, reachable = shades
    key = [f"{reachable} reachable", f"{clear} clear", "X check", "B bunny", "@ caught"]
    if per_column > 1:
        key += [
            f"{partly_reachable} partly reachable",
            "* bunny near a check",
            f"{per_column} holes a column",
        ]
    if len(numbers) < rounds:
        key.append(f"{len(numbers)} of {rounds:,} rounds (all: --picture full)")
    return lines + [[(text, "dim")] for text in _packed(key, width)]


def _shaded_columns(flags: bytearray, per_column: int, shades: tuple[str, str, str]) -> list[str]:
    clear, partly_reachable, reachable = shades
    marks = []
    for first in range(0, len(flags), per_column):
        column = flags[first : first + per_column]
        if 1 not in column:
            marks.append(clear)
        elif 0 in column:
            marks.append(partly_reachable)
        else:
            marks.append(reachable)
    return marks


def _mark_checks_and_bunny(
    marks: list[str], per_column: int, game: Game, checks: Round, bunny: Hole
) -> None:
    board = game.board
    for hole in checks:
        marks[board.index[hole] // per_column] = "X"
    bunny_hole = game.rules.hole_of[game.states.index[bunny]]
    # A hidden state may be in no hole, and then the bunny is not drawn.
    if bunny_hole is None:
        return
    column = bunny_hole // per_column
    if board.holes[bunny_hole] in checks:
        marks[column] = "@"
    elif marks[column] == "X":
        marks[column] = "*"
    else:
        marks[column] = "B"


def _sample(rounds: int) -> Sequence[int]:
    step = ceil(rounds / _SAMPLED_ROWS)
    # An odd step shows both odd and even rounds, which may look very different.
    if step % 2 == 0:
        step += 1
    return sorted({*range(1, rounds + 1, step), rounds})


def _ruler(names: list[str], cell_width: int) -> str:
    """The name of every column if the names fit their cells, or else of every fifth."""
    step = 1 if max(map(len, names)) < cell_width else 5
    ruler = ""
    for column in range(0, len(names), step):
        at = column * cell_width
        name = names[column][:_LONGEST_NAME]
        touches_last_name = column > 0 and at <= len(ruler)
        overhangs = at + len(name) > len(names) * cell_width
        if not touches_last_name and not overhangs:
            ruler = ruler.ljust(at) + name
    return ruler


def _packed(parts: list[str], width: int) -> list[str]:
    """The parts of the key, with as many on each line as fit."""
    lines = [parts[0]]
    for part in parts[1:]:
        if len(lines[-1] + _GAP_IN_KEY + part) <= width:
            lines[-1] += _GAP_IN_KEY + part
        else:
            lines.append(part[:width])
    return lines
