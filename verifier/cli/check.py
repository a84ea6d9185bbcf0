"""bunny check"""

from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError, excerpt
from verifier import checker
from verifier.api.checking import chosen_checker
from verifier.cli import options
from verifier.cli.output import show, warn
from verifier.cli.patterns import expand_patterns
from verifier.views.check import check_json, check_report

EXAMPLE = "bunny check proof.json"


def command(
    files: Annotated[list[str], Argument(metavar="PROOF...", help="Files written by --proof.")],
    time_limit: Annotated[
        float | None,
        Option(
            parser=options.parse_seconds,
            metavar="SECONDS",
            help="Stop checking a file after this long.",
            show_default=f"{checker.SECONDS}, and more as the work gets done",
        ),
    ] = None,
    with_moves: Annotated[
        bool, Option("--moves", help="List the board's moves, and shorten nothing.")
    ] = False,
    in_lean: Annotated[
        bool, Option("--lean", help="Use the checker that is proved in Lean. It is built once.")
    ] = False,
    as_json: options.Json = False,
) -> int:
    """Check proof files, and print exactly what each proves."""
    files = expand_patterns(files)
    with chosen_checker(in_lean, announce=warn) as check_file:
        outcomes = [(file, check_file(file, time_limit, with_moves)) for file in files]
    verdict = checker.overall([outcome for _, outcome in outcomes])
    broken = [(file, outcome) for file, outcome in outcomes if outcome.verdict == "malformed"]
    if len(broken) < len(files):
        show(check_json(verdict, outcomes) if as_json else check_report(outcomes))
    if broken:
        errors = [f"{excerpt(file)} is not a proof: {outcome.cause}" for file, outcome in broken]
        if files[0].isdecimal():
            errors.append('To check a sequence, write: bunny verify 5 "2, 3, 4"')
        raise InputError("\n".join(errors))
    return checker.EXIT_CODES[verdict]
