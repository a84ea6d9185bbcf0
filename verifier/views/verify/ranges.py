"""The answer of `bunny verify` on a range of boards, for people and for scripts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from strategies.errors import counted
from strategies.notation.writer import describe_holes
from verifier.api.verify.ranges import (
    BoardRow,
    RangeCaptures,
    RangeEscapes,
    RangeVerification,
    shown_verdict,
)
from verifier.model.verdict import Escapes, Undecided
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.verify.verdict import (
    add_claim,
    add_headline,
    add_outcomes,
    add_undecided,
    reasons,
)
from verifier.views.wording import game_in_words, sequence_in_words, walk_in_words

# A list of boards is cut short after this many names or ranges.
_MOST_PARTS = 20


@report_of.register
def range_report(result: RangeVerification) -> Report:
    report = Report()
    shown = shown_verdict(result)
    most_checks = max(row.checks or 1 for row in result.boards)
    add_headline(report, result, shown, _headline(result), most_checks)
    for word in ("proved", "refuted", "unknown"):
        rows = [row for row in result.boards if row.verdict == word]
        if rows:
            report.fact(word.capitalize(), _boards_in_words(rows, result.boards))
    report.plain()
    report.fact("Board", game_in_words(shown.game))
    if shown.sequence:
        report.fact("Read as", sequence_in_words(shown.game, shown.sequence))
    add_outcomes(report, shown)
    report.facts("Note", shown.notes)
    if isinstance(shown, Undecided):
        add_undecided(report, shown)
    else:
        add_claim(report, shown)
    if isinstance(shown, Escapes):
        report.facts("Escape", map(walk_in_words, shown.escapes))
        report.facts("Why", reasons(shown))
    return report


def _headline(result: RangeVerification) -> str:
    if isinstance(result, RangeCaptures):
        longest = max(row.rounds or 0 for row in result.boards)
        return (
            f"on each board of {result.name}, every bunny is caught, within"
            f" {counted(longest, 'round')} at worst."
        )
    if isinstance(result, RangeEscapes):
        failures = sum(row.verdict == "refuted" for row in result.boards)
        return (
            f"a bunny escapes on {failures:,} of {counted(len(result.boards), 'board')}; the"
            f" smallest has {counted(result.smallest_failure, 'hole')}."
        )
    return f"{result.reason}."


def _boards_in_words(rows: Sequence[BoardRow], everything: Sequence[BoardRow]) -> str:
    sizes_tell_boards_apart = len({row.holes for row in everything}) == len(everything)
    if sizes_tell_boards_apart:
        return f"N = {describe_holes([row.holes for row in rows], _MOST_PARTS)}"
    names = ", ".join(row.board for row in rows[:_MOST_PARTS])
    return names if len(rows) <= _MOST_PARTS else f"{names}, and {len(rows) - _MOST_PARTS:,} more"


@fields_of.register
def range_json(result: RangeVerification) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "verdict": result.word,
        "smallest_failure": None,
        "boards": [asdict(row) for row in result.boards],
        "notes": shown_verdict(result).notes,
    }
    if isinstance(result, RangeEscapes):
        fields["smallest_failure"] = result.smallest_failure
        fields["failure"] = fields_of(result.escape)
    elif not isinstance(result, RangeCaptures):
        fields["reason"] = result.reason
    return fields
