"""bunny verify, on a range of boards"""

from collections.abc import Callable
from dataclasses import replace

from verifier.api.options import GameOptions
from verifier.api.strategy.forms import Strategy
from verifier.api.verify.ranges import verify_each
from verifier.cli.given_strategy import opened
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code
from verifier.model.game import Game
from verifier.model.verdict import Verification


def answer_for_range(
    boards: str,
    given: str | Code,
    decide: Callable[[Game, Strategy], Verification],
    rules: GameOptions,
    source: BoardOptions,
    as_json: bool,
) -> int:
    with opened(given) as strategy, progress_line() as progress:

        def verify_board(name: str) -> Verification:
            progress(f"verifying {name}")
            played = strategy.on(Setup.load(name, source, rules), source.base)
            verdict = decide(played.game, played.strategy)
            return replace(verdict, notes=played.notes + verdict.notes)

        result = verify_each(boards, verify_board, strategy.ready)
    show(result, as_json)
    return exit_code(result)
