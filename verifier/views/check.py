"""The answer of `bunny check`."""

from typing import Any

from verifier.api.check import CheckedFiles
from verifier.checker import Outcome
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import VERDICT_STYLES, Report

_HEADS = {"proved": "Proved:", "refuted": "Rejected:", "unknown": "Unknown:"}
# Enough for the moves of a line of 100 holes.
_MOST_CHARACTERS_SHOWN = 2_000


@report_of.register
def check_report(result: CheckedFiles, in_full: bool) -> Report:
    report = Report()
    for checked in result.files:
        verdict, statement, cause = checked.outcome
        if verdict == "malformed":
            continue
        if report.lines:
            report.plain()
        report.fact(_HEADS[verdict], checked.file, VERDICT_STYLES[verdict])
        if cause is not None:
            failed = f"the obligation {cause} fails"
            report.fact("Because", failed if verdict == "refuted" else cause)
        label = "Statement" if cause is None else "Not proved"
        report.facts(label, (statement or "").splitlines())
        lean_lines = (checked.lean_statement or "").splitlines()
        report.facts("Lean proved", lean_lines if in_full else map(_shortened, lean_lines))
        report.fact("Checker", _checker_in_words(result))
    return report


def _shortened(line: str) -> str:
    if len(line) <= _MOST_CHARACTERS_SHOWN:
        return line
    beginning = line[:_MOST_CHARACTERS_SHOWN].rpartition(" ")[0]
    return f"{beginning} ... (--moves shows the rest)"


def _checker_in_words(result: CheckedFiles) -> str:
    language = "Python" if result.lean_version is None else f"Lean {result.lean_version}"
    return f"the checker of bunnyproof {result.version} in {language}"


def _what_failed(outcome: Outcome) -> str | None:
    """The name of the obligation, or `format` or `limit`. None only if the proof is accepted."""
    if outcome.verdict == "malformed":
        return "format"
    if outcome.verdict == "unknown":
        return "limit"
    return outcome.cause


@fields_of.register
def check_json(result: CheckedFiles) -> dict[str, Any]:
    return {
        "verdict": "refuted" if result.verdict == "malformed" else result.verdict,
        "checker": {
            "name": "python" if result.lean_version is None else "lean",
            "version": result.version,
            "lean_version": result.lean_version,
        },
        "proofs": [
            {
                "file": checked.file,
                "verdict": checked.outcome.verdict,
                "statement": checked.outcome.statement,
                "lean_statement": checked.lean_statement,
                "failed": _what_failed(checked.outcome),
                "reason": checked.outcome.cause,
            }
            for checked in result.files
        ],
    }
