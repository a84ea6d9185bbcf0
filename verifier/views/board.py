"""The answer of `bunny board`: what was read, so that it can be compared with what was meant."""

from strategies.errors import counted
from strategies.notation.writer import describe_holes, write_hole
from verifier.model.board import Board
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import board_in_words

_MOST_HOLES_SHOWN = 50
_MOST_TARGETS_SHOWN = 20


@fields_of.register
def board_json(board: Board) -> dict[str, object]:
    return {
        "holes": board.holes,
        "moves": board.arcs,
        "directed": board.directed,
        "format": board.format,
        "notes": board.notes,
    }


@report_of.register
def board_report(board: Board) -> Report:
    report = Report()
    report.fact("Board", board_in_words(board))
    report.fact("Format", board.format or "built in")
    report.facts("Note", board.notes)
    loops = [hole for hole, targets in enumerate(board.arcs) if hole in targets]
    if loops:
        report.fact("Loops", describe_holes(board.named(loops)))
    dead_ends = [hole for hole, targets in enumerate(board.arcs) if not targets]
    if dead_ends:
        report.fact("No way out", f"{describe_holes(board.named(dead_ends))}")
    shown = range(min(len(board.holes), _MOST_HOLES_SHOWN))
    moves = [_moves_in_words(board, hole) for hole in shown]
    hidden = len(board.holes) - len(shown)
    if hidden:
        moves.append(f"and {counted(hidden, 'more hole')}, which --json lists too")
    report.facts("Moves", moves)
    return report


def _moves_in_words(board: Board, hole: int) -> str:
    targets = board.named(board.arcs[hole])
    destination = describe_holes(targets, _MOST_TARGETS_SHOWN) if targets else "nowhere"
    return f"{write_hole(board.holes[hole])} -> {destination}"
