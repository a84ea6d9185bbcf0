"""The answer of `bunny play`: which game was written, and where."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verifier.model.verdict import SearchResult
from verifier.views.page import goal_in_words
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words


@dataclass(frozen=True)
class GamePage:
    result: SearchResult
    path: Path
    # Whether the search chose the checks a round, since the user gave none.
    chose_checks: bool
    tried_to_open: bool
    opened: bool


@report_of.register
def play_report(page: GamePage) -> Report:
    result = page.result
    report = Report()
    report.fact("Board", game_in_words(result.game))
    report.facts("Note", result.game.board.notes)
    if page.chose_checks:
        proved = result.sequence is not None and result.fewest_checks
        why = "the fewest that suffice" if proved else "not proved to be the fewest that suffice"
        report.fact("Checks", f"{result.checks} a round, {why} (choose with --checks)")
    report.fact("Goal", goal_in_words(result))
    report.unbroken("Page", str(page.path))
    if page.tried_to_open and not page.opened:
        report.fact("", "No browser could be started: open that file in one.")
    return report


@fields_of.register
def play_json(page: GamePage) -> dict[str, Any]:
    result = page.result
    return {
        "verdict": result.word,
        "checks": result.checks,
        "rounds": result.rounds,
        "page": str(page.path),
        "opened": page.opened,
        "notes": result.game.board.notes,
    }
