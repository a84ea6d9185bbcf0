"""bunny check"""

from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError, excerpt
from verifier import checker
from verifier.api.check import check_files
from verifier.cli import options
from verifier.cli.output import show, warn
from verifier.cli.patterns import expand_patterns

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
    result = check_files(files, time_limit, with_moves, in_lean, announce=warn)
    broken = [checked for checked in result.files if checked.outcome.verdict == "malformed"]
    if len(broken) < len(files):
        show(result, as_json, in_full=with_moves)
    if broken:
        errors = [
            f"{excerpt(checked.file)} is not a proof: {checked.outcome.cause}" for checked in broken
        ]
        if files[0].isdecimal():
            errors.append('To check a sequence, write: bunny verify 5 "2, 3, 4"')
        raise InputError("\n".join(errors))
    return checker.EXIT_CODES[result.verdict]
