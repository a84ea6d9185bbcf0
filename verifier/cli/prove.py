"""bunny prove"""

from typing import Annotated, Any

from typer import Argument, Option

from strategies.errors import InputError
from verifier.api.options import GameOptions
from verifier.api.prove.claims import HoldsForAll, Parity
from verifier.api.prove.decide import DEFAULT_SECONDS, prove, with_numbering_hint
from verifier.cli import options
from verifier.cli.code import CodeOptions
from verifier.cli.files import not_written
from verifier.cli.given_strategy import suggesting_run
from verifier.cli.inputs import check_outputs, naming_source, strategy_text
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.export.files import write_atomically

EXAMPLE = 'bunny prove "2..N-1, N-1..2"'


def command(
    strategy: Annotated[
        str | None, Argument(metavar="STRATEGY", help=options.STRATEGY_HELP)
    ] = None,
    first_holes: Annotated[
        int | None,
        Option(
            "--from",
            min=1,
            metavar="N",
            help="The fewest holes.",
            show_default="3, or the first N at which the strategy's holes exist",
        ),
    ] = None,
    where: Annotated[Parity | None, Option(help="Only even N, or only odd N.")] = None,
    on: Annotated[
        str,
        Option(
            metavar="BOARDS",
            help="path, cycle, or grid:2xC for so many rows and any number of columns.",
        ),
    ] = "path",
    *,
    code: CodeOptions,
    rules: GameOptions,
    base: options.Base = None,
    as_json: options.Json = False,
    explained: options.Explain = False,
    smt2: options.Smt2 = None,
    lean: options.Lean = None,
) -> int:
    """Does a strategy guarantee capture on N holes, for every N? If not, for which N does it?"""
    question: dict[str, Any] = {
        "first_holes": first_holes,
        "where": where,
        "base": base,
        "on": on,
        "time_limit": code.time_limit or DEFAULT_SECONDS,
        **rules.chosen,
    }
    given = code.code_or(strategy)
    if not isinstance(given, str):
        # The strategy is code, given by --python or --run.
        from verifier.cli.prove_code import answer_for_code

        if explained:
            raise InputError(
                "code is never proved for every N, so there is no proof to explain. Leave"
                " --explain out to get a text that fits the code, then prove that text"
            )
        return answer_for_code(given, as_json, [smt2, lean], **question)
    check_outputs([smt2, lean], [given])
    text = strategy_text(given)
    with suggesting_run(given), naming_source(given), progress_line() as progress:
        verdict = prove(text, progress=progress, **question)
    verdict = with_numbering_hint(verdict, text)
    show(verdict, as_json, explained)
    if lean and isinstance(verdict, HoldsForAll):
        from verifier.export.lean import to_lean

        write_atomically(lean, to_lean(verdict))
    elif lean:
        not_written(lean)
    if smt2 and verdict.argument is not None:
        write_atomically(smt2, verdict.argument.smt2)
    elif smt2:
        not_written(smt2, "z3 had no part in this answer")
    return exit_code(verdict)
