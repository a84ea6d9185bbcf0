"""The summary of a census. It keeps counts and a few boards, so its memory does not grow."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from strategies.errors import InputError, counted, excerpt
from verifier.views.terminal import Report

Row = Mapping[str, Any]
_VERDICTS_IN_WORDS = {"proved": "solved", "refuted": "impossible", "unknown": "with no answer"}
# If at most this many boards have the same answer, each of them is named.
_MOST_NAMED = 5
# Whoever selects boards wants to see them, so more are named.
_MOST_SELECTED_NAMED = 30
_MOST_HOLES_RECOGNISED = 1_000
_SHOWN_FIELDS = ("index", "board", "graph6", "holes", "verdict", "rounds")
_BAR_WIDTH = 20


def label(row: Row) -> str:
    """The board as the family gave it, even if that is a bad line."""
    return excerpt(row["board"] or row["graph6"])


def _name(row: Row) -> str:
    """The board as another command would take it."""
    from verifier.graphs.readers.graph6 import board_of_line
    from verifier.graphs.shapes import built_in_name

    if row["board"] or row["holes"] is None:
        return label(row)
    if row["holes"] <= _MOST_HOLES_RECOGNISED:
        with suppress(InputError):
            if name := built_in_name(board_of_line(row["graph6"] or "")):
                return excerpt(name)
    return f"g6:{label(row)}"


def _described(row: Row) -> str:
    details = [f"board {row['index']}"]
    if row["holes"] is not None:
        details.append(counted(row["holes"], "hole"))
    if row["verdict"] == "proved":
        details.append(counted(row["rounds"], "round"))
    return f"{_name(row)} ({', '.join(details)})"


@dataclass
class _Group:
    """The boards that have one answer."""

    size: int = 0
    first_rows: list[Row] = field(default_factory=list)
    # For each number of rounds: how many boards take it, and the first that does.
    rounds: Counter[int] = field(default_factory=Counter)
    examples: dict[int, Row] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        # The row is kept without its sequences, which can be long.
        brief = {name: row[name] for name in _SHOWN_FIELDS}
        self.size += 1
        if len(self.first_rows) < _MOST_SELECTED_NAMED:
            self.first_rows.append(brief)
        if row["verdict"] == "proved":
            self.rounds[row["rounds"]] += 1
            self.examples.setdefault(row["rounds"], brief)


class Summary:
    def __init__(self, family: str, selection: str, checks: int | None, any_sequence: bool) -> None:
        self._family = family
        self._selection = selection
        self._checks = checks
        self._any_sequence = any_sequence
        self._verdicts: Counter[str] = Counter()
        self._solved_by_checks: dict[int, _Group] = defaultdict(_Group)
        self._impossible = _Group()
        self._unknown = _Group()

    def add(self, row: Row, is_selected: bool) -> None:
        self._verdicts[row["verdict"]] += 1
        if not is_selected:
            return
        if row["verdict"] == "proved":
            self._solved_by_checks[row["checks"]].add(row)
        elif row["verdict"] == "refuted":
            self._impossible.add(row)
        else:
            self._unknown.add(row)

    def report(self) -> Report:
        report = Report()
        self._add_totals(report)
        for checks, group in sorted(self._solved_by_checks.items()):
            report.plain()
            relation = "the fewest for" if self._checks is None else "enough for"
            report.fact(counted(checks, "check"), f"{relation} {counted(group.size, 'board')}")
            if group.size > 1:
                _add_rounds(report, group)
            if self._selection or group.size <= _MOST_NAMED:
                self._add_boards(report, group)
        if self._impossible.size:
            report.plain()
            checks_allowed = counted(self._checks or 0, "check")
            boards = counted(self._impossible.size, "board")
            report.fact("Impossible", f"with {checks_allowed} a round: {boards}")
            self._add_boards(report, self._impossible, option="--only impossible")
        if self._unknown.size:
            report.plain()
            report.fact("No answer", counted(self._unknown.size, "board"))
            self._add_boards(report, self._unknown, option="--only unknown")
        return report

    def _add_totals(self, report: Report) -> None:
        counts = [
            f"{self._verdicts[verdict]:,} {words}"
            for verdict, words in _VERDICTS_IN_WORDS.items()
            if self._verdicts[verdict]
        ]
        total = counted(self._verdicts.total(), "board")
        report.fact("Census", f"{self._family}, {total}: {', '.join(counts)}")
        if self._selection:
            groups = [*self._solved_by_checks.values(), self._impossible, self._unknown]
            selected = counted(sum(group.size for group in groups), "board")
            report.fact("Selected", f"{selected} ({self._selection})")
        if self._any_sequence:
            report.fact("Note", "rounds are those of the first sequence found, not the fewest")

    def _add_boards(self, report: Report, group: _Group, option: str = "") -> None:
        """Name the first boards of the group. `option` would select all of them."""
        named = group.first_rows if self._selection else group.first_rows[:_MOST_NAMED]
        lines = list(map(_described, named))
        if len(named) < group.size:
            listing = "--csv" if self._selection else f"{option} --csv"
            lines.append(f"and {group.size - len(named):,} more; {listing} lists them all")
        report.facts("  Board" if group.size == 1 else "  Boards", lines)


def _add_rounds(report: Report, group: _Group) -> None:
    tally = sorted(group.rounds.items())
    report.fact("  Rounds", ", ".join(f"{rounds}(x{boards})" for rounds, boards in tally))
    if len(tally) == 1:
        return
    for heading, rounds in (("  Quickest", min(group.rounds)), ("  Slowest", max(group.rounds))):
        report.fact(heading, f"{_name(group.examples[rounds])} in {counted(rounds, 'round')}")


def progress_bar(done: int, total: int | None) -> str:
    if total is None:
        return counted(done, "board")
    filled = "#" * (_BAR_WIDTH * done // total)
    return f"[{filled.ljust(_BAR_WIDTH, '.')}] {done:,} of {counted(total, 'board')}"
