"""bunny prove"""

from dataclasses import fields, replace
from typing import Annotated, Any

from typer import Argument, Option

from strategies.errors import InputError
from verifier.api.numbering import numbering_hints
from verifier.api.options import GameOptions
from verifier.api.prove.claims import FailsForSome, HoldsForAll, Parity, Theorem
from verifier.api.prove.decide import DEFAULT_SECONDS, prove
from verifier.cli import options
from verifier.cli.code import CodeOptions
from verifier.cli.files import not_written
from verifier.cli.given_strategy import suggesting_run
from verifier.cli.inputs import check_outputs, naming_source, strategy_text
from verifier.cli.output import exit_code, show_answer
from verifier.cli.progress import progress_line
from verifier.export.files import write_atomically
from verifier.views.proving import theorem_json, theorem_report

EXAMPLE = 'bunny prove "2..N-1, N-1..2"'
_RULES_TAKEN = ("checks", "bunny", "jump", "stay_at", "poison")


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
    _refuse_other_rules(rules)
    question: dict[str, Any] = {
        "first_holes": first_holes,
        "where": where,
        "base": base,
        "on": on,
        "time_limit": code.time_limit or DEFAULT_SECONDS,
        **{name: getattr(rules, name) for name in _RULES_TAKEN},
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
    verdict = _with_numbering_hint(verdict, text)
    json_fields = theorem_json(verdict) if as_json else None
    show_answer(verdict, theorem_report(verdict), json_fields, explained)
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


def _with_numbering_hint(verdict: Theorem, text: str) -> Theorem:
    """Add a note if the first failure would be no failure with the holes numbered from 0."""
    if not isinstance(verdict, FailsForSome) or verdict.escape is None:
        return verdict
    if not numbering_hints(verdict.escape, text):
        return verdict
    hint = (
        "the holes are numbered from 1. With holes from 0 the strategy would win for"
        f" N = {verdict.smallest_failure}: if that is meant, write --base 0"
    )
    return replace(verdict, claim=replace(verdict.claim, notes=(*verdict.claim.notes, hint)))


def _refuse_other_rules(rules: GameOptions) -> None:
    for rule in fields(rules):
        if rule.name not in _RULES_TAKEN and getattr(rules, rule.name) != rule.default:
            taken = ", ".join(_flag(name) for name in _RULES_TAKEN)
            raise InputError(
                f"prove does not take {_flag(rule.name)}: of the rules it takes {taken}."
                " `bunny verify 3..50` tries a range of boards under any rules"
            )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
