"""The answer of `bunny prove` for code, for people and for scripts."""

from collections.abc import Sequence
from typing import Any

from strategies.notation.writer import describe_holes
from verifier.api.prove.claims import HoldsForAll
from verifier.api.prove.code import CodeFails, CodeUnsettled
from verifier.model.verdict import Undecided, Verification
from verifier.views.prove.theorem import theorem_json, theorem_report
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.verify.verdict import add_headline, add_outcomes, add_undecided, coverage_json
from verifier.views.wording import game_in_words, sequence_in_words, walk_in_words


def _shown_verdict(verdict: CodeFails | CodeUnsettled) -> Verification:
    return verdict.escape if isinstance(verdict, CodeFails) else verdict.last


@report_of.register
def code_report(verdict: CodeFails | CodeUnsettled) -> Report:
    report = Report()
    shown = _shown_verdict(verdict)
    add_headline(report, verdict, shown, _headline(verdict), shown.game.checks)
    report.fact("Code", verdict.name)
    report.facts("Note", shown.notes)
    if isinstance(verdict, CodeFails):
        escape = verdict.escape
        if len(verdict.tried) > 1:
            report.fact("Wins for", _lines(verdict.tried[:-1]))
        report.fact("Board", game_in_words(escape.game))
        report.fact("Read as", sequence_in_words(escape.game, escape.sequence))
        add_outcomes(report, escape)
        report.fact("Escape", walk_in_words(escape.escapes[0]))
        report.facts("Why", escape.diagnosis)
        return report
    if verdict.tried:
        report.fact("Wins for", _lines(verdict.tried))
    if isinstance(verdict.last, Undecided):
        if verdict.last.seen is not None:
            report.fact("Read as", sequence_in_words(shown.game, shown.sequence))
        add_undecided(report, verdict.last)
        return report
    report.fact("For exit 0", "give `bunny verify` a range of boards, such as 3..200, and the code")
    if verdict.text is not None and verdict.theorem is not None:
        report.notation("Text", verdict.text)
        report.fact("Matched", f"up to the last capture, for {_lines(verdict.matched)}")
        report.plain()
        report.plain("What follows is about the text, not the code.")
        report.plain()
        report.lines += theorem_report(verdict.theorem).lines
    return report


def _headline(verdict: CodeFails | CodeUnsettled) -> str:
    if isinstance(verdict, CodeFails):
        return f"the code fails for N = {verdict.smallest_failure}."
    if not isinstance(verdict.theorem, HoldsForAll):
        return f"{verdict.reason}."
    where = verdict.theorem.claim.where
    which_n = f"{where} N" if where else "N"
    return (
        f"the text {verdict.text} is proved for every {which_n} from"
        f" {verdict.matched[0]}, and the code matched it for {_lines(verdict.matched)}. The code"
        " itself is not proved for an N that was not tried."
    )


def _lines(numbers: Sequence[int]) -> str:
    return f"N = {describe_holes(numbers)}"


@fields_of.register
def code_json(verdict: CodeFails | CodeUnsettled) -> dict[str, Any]:
    shown = _shown_verdict(verdict)
    fields: dict[str, Any] = {
        "verdict": verdict.word,
        **dict.fromkeys(("smallest_failure", "walk", "loop_start", "reason", "text", "theorem")),
        "tried": verdict.tried,
        "matched": [],
        "notes": list(shown.notes),
    }
    if shown.coverage is not None:
        fields |= coverage_json(shown.coverage)
    if isinstance(verdict, CodeFails):
        fields["smallest_failure"] = verdict.smallest_failure
        fields["walk"], fields["loop_start"] = verdict.escape.walk, verdict.escape.loop_start
    else:
        fields |= {"reason": verdict.reason, "text": verdict.text, "matched": verdict.matched}
        fields["theorem"] = None if verdict.theorem is None else theorem_json(verdict.theorem)
    return fields
