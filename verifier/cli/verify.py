"""bunny verify"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError
from verifier.api.options import GameOptions
from verifier.api.smt2 import smt2_query
from verifier.api.verify.decide import Engine, decide
from verifier.api.verify.one_board import findings_on, with_all_notes
from verifier.cli import options
from verifier.cli.code import CodeOptions, source_files
from verifier.cli.files import Files, not_written, require_lean_support, write_lean
from verifier.cli.given_strategy import opened
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.output import exit_code, show
from verifier.cli.progress import search_progress
from verifier.export.files import write_atomically
from verifier.graphs.ranges import is_range
from verifier.model.rule_table import as_options, require_taken
from verifier.model.verdict import Escapes, Verification
from verifier.views.verify.verdict import (
    Picture,
)

EXAMPLE = 'bunny verify 100 "2..N-1, N-1..2"'


def command(
    board: options.Board,
    strategy: Annotated[
        str | None, Argument(metavar="STRATEGY", help=options.STRATEGY_HELP)
    ] = None,
    each: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="In place of STRATEGY, verify each line of a text file, or each row of a"
            " spreadsheet saved as CSV.",
        ),
    ] = None,
    column: Annotated[
        str | None,
        Option(metavar="HEADING", help="With --each: the column that holds the sequences."),
    ] = None,
    name_column: Annotated[
        str | None, Option(metavar="HEADING", help="With --each: the column that holds the names.")
    ] = None,
    as_csv: Annotated[
        bool, Option("--csv", help="With --each: print the marks as CSV, for a gradebook.")
    ] = False,
    within: Annotated[
        int | None,
        Option(min=1, metavar="ROUNDS", help="Every bunny must be caught by this round."),
    ] = None,
    horizon: Annotated[
        int | None,
        Option(
            min=1,
            metavar="ROUNDS",
            help="How long to follow an endless strategy.",
            show_default="10,000, or 10 for each hole",
        ),
    ] = None,
    engine: Annotated[
        Engine,
        Option(help="Decide by following the reachable set, with the solver z3, or both ways."),
    ] = "sets",
    traces: Annotated[int, Option(min=1, metavar="K", help="Show up to K escapes.")] = 1,
    should_repair: Annotated[
        bool,
        Option(
            "--repair",
            help="If the sequence fails, find the fewest further rounds that make it win."
            " The search gets --time-limit, or 60 s.",
        ),
    ] = False,
    *,
    code: CodeOptions,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    explained: options.Explain = False,
    picture: Annotated[
        Picture,
        Option(
            help="How many rounds the terminal draws: a sample, all, or none.",
            rich_help_panel=options.OUTPUT,
        ),
    ] = "auto",
    proof: options.Proof = None,
    plot: options.Plot = None,
    strip: options.Strip = None,
    animation: options.Animation = None,
    html: options.Html = None,
    smt2: options.Smt2 = None,
    lean: options.Lean = None,
) -> int:
    """Does a strategy guarantee capture? If not, see the bunny that escapes.

    BOARD may also be a range, such as 3..50 or cycle:3..50.
    """
    files = Files(proof, plot, strip, animation, html)
    outputs = [*files.paths, smt2, lean]
    decide_one = partial(decide, within=within, engine=engine, traces=traces, horizon=horizon)
    has_strategy = strategy is not None or bool(code.codes())
    if each is not None:
        if has_strategy or is_range(board):
            raise InputError("--each takes the place of a STRATEGY or code, and is for one board")
        if should_repair or explained or any(outputs):
            raise InputError(
                "--repair, --explain and options that write a file are for one strategy"
            )
        from verifier.api.verify.marking.spreadsheet import ChosenColumns
        from verifier.cli.verify_each import answer_for_each

        columns = ChosenColumns(column, name_column)
        setup = Setup.load(board, source, rules)
        decide_row = partial(decide_one, counts_at_length=False)
        return answer_for_each(each, columns, setup, decide_row, code.time_limit, as_json, as_csv)
    if column is not None or name_column is not None or as_csv:
        raise InputError("--column, --name-column and --csv go with --each FILE")
    if not has_strategy:
        raise InputError(
            'give a BOARD and then a STRATEGY, as in: bunny verify 5 "2, 3, 4"\n'
            "In place of the strategy, give one of --each FILE, --python FILE:NAME and"
            " --run COMMAND"
        )
    given = code.code_or(strategy)
    if is_range(board):
        from verifier.cli.verify_range import answer_for_range

        if should_repair or explained or any(outputs):
            raise InputError("--repair, --explain and options that write a file are for one board")
        return answer_for_range(board, given, decide_one, rules, source, as_json)
    if should_repair:
        require_taken("verify --repair", as_options(rules.chosen))
    check_outputs(outputs, [board, *source_files([given])])
    setup = Setup.load(board, source, rules)
    files.require_support(setup.board)
    with opened(given) as started:
        played = started.on(setup, source.base)
        require_lean_support(lean, played.game)
        verdict = decide_one(played.game, played.strategy)
    verdict = with_all_notes(verdict, started.ready, played.notes)
    findings = findings_on(verdict, played.name)
    if should_repair and isinstance(verdict, Escapes):
        from verifier.api.search.shortest import DEFAULT_SECONDS, repair

        with search_progress() as progress:
            seconds = code.time_limit or DEFAULT_SECONDS
            repaired = repair(verdict, time_limit=seconds, progress=progress)
        findings = replace(findings, repaired=repaired)
    answer = show(findings, as_json, explained, picture="none" if as_json else picture)
    if verdict.sequence:
        files.write(verdict, answer)
        _export(verdict, smt2, lean)
    else:
        for path in filter(None, outputs):
            not_written(path, "the code was stopped before it had given its rounds")
    return exit_code(verdict)


def _export(verdict: Verification, smt2: Path | None, lean: Path | None) -> None:
    if smt2:
        write_atomically(smt2, smt2_query(verdict))
    write_lean(lean, verdict)
