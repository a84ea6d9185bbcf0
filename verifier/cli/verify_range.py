"""bunny verify, on a range of boards"""

from collections.abc import Callable

from verifier.api.numbering import numbering_hints
from verifier.api.options import GameOptions
from verifier.api.ranges import verify_each
from verifier.api.reading import Strategy
from verifier.cli.entrants import entrant
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code
from verifier.game import Game
from verifier.graphs.ranges import names_in_range
from verifier.verdict import Verification
from verifier.views.ranges import range_json, range_report, shown_verdict


def answer_for_range(
    boards: str,
    given: str | Code,
    decide: Callable[[Game, Strategy], Verification],
    rules: GameOptions,
    source: BoardOptions,
    as_json: bool,
) -> int:
    names = names_in_range(boards)
    # Most boards give the same notes. A dictionary keeps each once, in order.
    notes_of_reading: dict[str, None] = {}
    # Without --checks, each board allows as many checks as the strategy's widest round on it.
    checks_by_board: dict[str, int] = {}
    with entrant(given, many_boards=True) as strategy, progress_line() as progress:

        def verify_board(name: str) -> Verification:
            progress(f"verifying {name}")
            entry = strategy.on(Setup.load(name, source, rules), source.base)
            notes_of_reading.update(dict.fromkeys(entry.notes))
            verdict = decide(entry.game, entry.strategy)
            checks_by_board[verdict.game.board.name] = verdict.game.checks or 1
            return verdict

        result = verify_each(names, verify_board)
    shown = shown_verdict(result)
    notes = (*notes_of_reading, *shown.notes, *numbering_hints(shown, strategy.ready))
    widest = max(checks_by_board, key=checks_by_board.__getitem__)
    if checks_by_board[widest] > (shown.game.checks or 1):
        notes += (
            f"on {widest} the strategy uses {checks_by_board[widest]:,} checks a round, more than"
            " on the board that is shown; --checks sets one limit for all boards",
        )
    show(range_json(result, notes) if as_json else range_report(result, boards, notes))
    return exit_code(result)
