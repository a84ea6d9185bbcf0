"""bunny prove"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError, excerpt
from strategies.lines import most_rounds
from verifier.api.claims import HoldsForAll, Parity
from verifier.api.proving import prove
from verifier.cli import options
from verifier.cli.inputs import check_outputs, strategy_text
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.export.files import write_atomically
from verifier.views.proving import theorem_json, theorem_report

EXAMPLE = 'bunny prove "2..N-1, N-1..2"'


def command(
    strategy: Annotated[
        str,
        Argument(
            metavar="STRATEGY",
            help="Text such as 2..N-1, N-1..2; a catalog name (sweep, bounce, two-pass, stride);"
            " @FILE; or - for standard input.",
        ),
    ],
    first_holes: Annotated[
        int | None,
        Option(
            "--from",
            min=1,
            metavar="N",
            help="The shortest line.",
            show_default="3, or the first N at which the strategy's holes exist",
        ),
    ] = None,
    where: Annotated[Parity | None, Option(help="Only even N, or only odd N.")] = None,
    checks: options.Checks = None,
    bunny: options.Bunny = "move",
    base: options.Base = None,
    as_json: options.Json = False,
    smt2: options.Smt2 = None,
    lean: options.Lean = None,
) -> int:
    """Does a strategy guarantee capture on every line of N holes? If not, for which N does it?"""
    check_outputs([smt2, lean], [strategy])
    text = strategy_text(strategy)
    try:
        with progress_line() as progress:
            verdict = prove(
                text,
                first_holes=first_holes,
                where=where,
                bunny=bunny,
                checks=checks,
                base=base,
                progress=progress,
            )
    except InputError as error:
        if strategy.startswith("@"):
            raise InputError(f"{excerpt(strategy[1:])}: {error}") from None
        # Unlike Path.is_file, this never raises.
        if os.path.isfile(strategy):  # noqa: PTH113
            raise InputError(
                f"to read a strategy from a file, write @{excerpt(strategy)}"
            ) from None
        raise
    if lean and isinstance(verdict, HoldsForAll):
        write_atomically(lean, _to_lean(verdict))
    elif lean:
        _not_written(lean, "nothing was proved")
    if smt2 and verdict.argument is not None:
        write_atomically(smt2, verdict.argument.smt2)
    elif smt2:
        _not_written(smt2, "z3 had no part in this answer")
    show(theorem_json(verdict) if as_json else theorem_report(verdict))
    return exit_code(verdict)


def _to_lean(verdict: HoldsForAll) -> str:
    from verifier.export.lean import theorem_to_lean

    claim, strategy, turns = verdict.claim, verdict.argument.strategy, verdict.argument.unrollings
    # Lean counts every leg to its end, even where the last bunny is caught sooner.
    bound = most_rounds(strategy.prefix + strategy.cycle * turns, next(iter(claim.sizes)))
    return theorem_to_lean(strategy, claim.first_holes, claim.where, turns, bound)


def _not_written(path: Path, cause: str) -> None:
    with suppress(OSError):
        print(f"{excerpt(path)} is not written: {cause}", file=sys.stderr)
