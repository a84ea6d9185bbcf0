"""The answer of `bunny census`: a summary that keeps only counts, or rows for a spreadsheet."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from strategies.errors import excerpt
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.views.terminal import Report
from verifier.views.wording import counted

Row = Mapping[str, Any]
COLUMNS = (
    *("index", "board", "graph6", "holes", "verdict", "checks", "rounds", "lower_bound"),
    *("sequence", "proof", "reason"),
)
_BAR = 20


def label(row: Row) -> str:
    return excerpt(row["board"] or row["graph6"])


@dataclass
class Summary:
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    # For each number of checks: how many boards take each number of rounds, and the first to.
    rounds: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    examples: dict[tuple[int, int], str] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        self.verdicts[row["verdict"]] += 1
        self.errors[row["error"]] += 1
        if row["verdict"] == "proved":
            self.rounds[row["checks"]][row["rounds"]] += 1
            self.examples.setdefault((row["checks"], row["rounds"]), label(row))

    def report(self, family: str, fewest: bool, shortest: bool) -> Report:
        report = Report()
        words = {"proved": "solved", "refuted": "impossible", "unknown": "with no answer"}
        counts = (f"{self.verdicts[v]:,} {word}" for v, word in words.items() if self.verdicts[v])
        total = counted(self.verdicts.total(), "board")
        report.fact("Census", f"{family}, {total}: {', '.join(counts)}")
        if not shortest:
            report.fact("Note", "rounds are those of the first sequence found, not the fewest")
        for checks, tally in sorted(self.rounds.items()):
            report.plain()
            boards = counted(tally.total(), "board")
            report.fact(
                counted(checks, "check"), f"{'the fewest for' if fewest else 'enough for'} {boards}"
            )
            report.fact("  Rounds", ", ".join(f"{r}(x{n})" for r, n in sorted(tally.items())))
            for name, rounds in (("  Quickest", min(tally)), ("  Slowest", max(tally))):
                report.fact(name, f"{self.examples[checks, rounds]} in {counted(rounds, 'round')}")
        return report


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: object) -> object:
    """Keep a spreadsheet from running text as a formula. A lone @ is the graph6 of one hole."""
    is_formula = isinstance(cell, str) and len(cell) > 1 and cell[0] in "=+-@\t\r"
    return f"'{cell}" if is_formula else cell


def csv_cells(row: Row) -> list[object]:
    rounds = row["sequence"]
    text = rounds and write_sequence(CheckSequence(tuple(map(tuple, rounds))))
    return [text if column == "sequence" else row[column] for column in COLUMNS]


def progress_bar(done: int, total: int | None) -> str:
    if total is None:
        return counted(done, "board")
    return f"[{'#' * (_BAR * done // total):.<{_BAR}}] {done:,} of {counted(total, 'board')}"
