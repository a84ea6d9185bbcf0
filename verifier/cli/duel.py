"""bunny duel"""

import re
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS
from verifier.api.duel.question import DEFAULT_GAP, duel
from verifier.api.options import GameOptions
from verifier.api.search.jobs import DEFAULT_SECONDS
from verifier.cli import options
from verifier.cli.code import CodeOptions, source_files
from verifier.cli.files import not_written
from verifier.cli.given_strategy import StrategyOnBoard, opened, require_separate_strategies
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.odds import use_one_blas_thread
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code
from verifier.export.files import write_atomically
from verifier.export.proof import write_proof
from verifier.mixes.results import MixEscaped, MixRated, MixUnrated
from verifier.model.game import Game
from verifier.views.duel import progress_in_words
from verifier.views.plots import duel_plot, require_plot_support

EXAMPLE = "bunny duel 5 --proof proof.json"
_DIGITS = rf"[0-9]{{1,{MAX_DIGITS}}}"
_CHANCE = re.compile(rf"{_DIGITS}|({_DIGITS})?\.{_DIGITS}|{_DIGITS}/(?=0*[1-9]){_DIGITS}")


def _parse_chances(text: str) -> list[Fraction]:
    parts = [part.strip() for part in text.split(",")]
    if not all(map(_CHANCE.fullmatch, parts)):
        raise BadParameter(f"{excerpt(text)} is not a list such as 1,3 or 0.25,0.75 or 1/4,3/4")
    return list(map(Fraction, parts))


def command(
    board: options.Board,
    strategies: Annotated[
        list[str] | None,
        Argument(
            metavar="[STRATEGY]...",
            help="Rate the mix of these, each in quotes of its own, instead of finding the best.",
        ),
    ] = None,
    by: Annotated[
        int | None,
        Option(min=1, metavar="ROUND", help="Ask for the chance of capture by this round."),
    ] = None,
    chances: Annotated[
        Any,
        Option(
            parser=_parse_chances,
            metavar="LIST",
            help="Play the strategies in these proportions, such as 1,3.",
            show_default="equal",
        ),
    ] = None,
    gap: Annotated[
        float, Option(min=0, metavar="G", help="Stop when the two bounds are this close.")
    ] = DEFAULT_GAP,
    *,
    code: CodeOptions,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    proof: options.Proof = None,
    plot: options.Plot = None,
) -> int:
    """A hunter with coins against a bunny that knows the plan: the mean round of capture.

    Both bounds are proved, and --time-limit (60 s) or Ctrl-C keeps them.
    """
    use_one_blas_thread()
    given: list[str | Code] = [*(strategies or []), *code.codes()]
    require_separate_strategies(given)
    if given and proof:
        raise InputError("--proof is for best play on both sides, so it takes no strategy")
    if plot:
        require_plot_support(plot)
    check_outputs([proof, plot], [board, *source_files(given)])
    setup = Setup.load(board, source, rules)
    with ExitStack() as started:
        played = [started.enter_context(opened(each)).on(setup, source.base) for each in given]
        with progress_line() as progress:
            result = duel(
                _common_game(played) if played else setup.game(),
                *(each.strategy for each in played),
                by=by,
                chances=chances,
                gap=gap,
                time_limit=code.time_limit or DEFAULT_SECONDS,
                progress=lambda bounds: progress(progress_in_words(*bounds)),
            )
    if isinstance(result, MixRated | MixEscaped):
        result = replace(result, notes=tuple(note for each in played for note in each.notes))
    # The answer comes first: a file that cannot be written must not cost a long search.
    show(result, as_json)
    if proof:
        write_proof(result, proof)
    if plot and not isinstance(result, MixUnrated):
        write_atomically(plot, duel_plot(result, plot))
    elif plot:
        not_written(plot)
    return exit_code(result)


def _common_game(played: list[StrategyOnBoard]) -> Game:
    """A text may number the holes from 0, but a mix is played on one board."""
    if len({each.game.board.holes for each in played}) > 1:
        raise InputError(
            "the strategies number the holes differently. Give --base 0 or --base 1 for all of them"
        )
    return played[0].game
