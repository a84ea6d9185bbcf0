"""bunny verify, on a range of boards"""

from collections.abc import Callable
from dataclasses import replace

from verifier.api.options import GameOptions
from verifier.api.ranges import shown_verdict, verify_each
from verifier.api.strategy_forms import Strategy
from verifier.cli.given_strategy import opened
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code
from verifier.game import Game
from verifier.graphs.ranges import names_in_range
from verifier.verdict import Verification
from verifier.views.ranges import range_json, range_report


def answer_for_range(
    boards: str,
    given: str | Code,
    decide: Callable[[Game, Strategy], Verification],
    rules: GameOptions,
    source: BoardOptions,
    as_json: bool,
) -> int:
    names = names_in_range(boards)
    with opened(given) as strategy, progress_line() as progress:

        def verify_board(name: str) -> Verification:
            progress(f"verifying {name}")
            played = strategy.on(Setup.load(name, source, rules), source.base)
            verdict = decide(played.game, played.strategy)
            return replace(verdict, notes=played.notes + verdict.notes)

        result = verify_each(names, verify_board, strategy.ready)
    notes = shown_verdict(result).notes
    show(range_json(result, notes) if as_json else range_report(result, boards, notes))
    return exit_code(result)
