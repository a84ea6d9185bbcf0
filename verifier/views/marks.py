"""The answer of `bunny verify --each`, for people and for scripts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from strategies.errors import excerpt
from strategies.notation.writer import write_sequence
from verifier.game import Game
from verifier.verdict import Captures, Escapes, Undecided, Verification
from verifier.views.terminal import Report
from verifier.views.verification import verification_json
from verifier.views.wording import counted, game_in_words, walk_in_words

_NOT_READ = "not read"
_MOST_PARTS_IN_A_CELL = 12


@dataclass(frozen=True)
class Mark:
    """What became of one line of the file: a `verdict`, or the `error` that kept it from one."""

    line: int
    name: str
    text: str
    verdict: Verification | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return _NOT_READ if self.verdict is None else self.verdict.word

    @property
    def label(self) -> str:
        return excerpt(self.name) or f"line {self.line}"


def overall_verdict(marks: Sequence[Mark]) -> str:
    """The verdict on the claim that every sequence wins."""
    words = {mark.word for mark in marks}
    if "refuted" in words:
        return "refuted"
    return "proved" if words == {"proved"} else "unknown"


def marks_report(game: Game, marks: Sequence[Mark], notes: Sequence[str]) -> Report:
    report = Report()
    counts = Counter(mark.word for mark in marks)
    words = [word for word in ("proved", "refuted", "unknown", _NOT_READ) if counts[word] > 0]
    tally = ", ".join(f"{counts[word]:,} {word}" for word in words)
    report.fact(f"{counted(len(marks), 'sequence')}:", f"{tally}.", indent=0)
    report.plain()
    heads = ["Name", "Verdict", "Read as", "Why"]
    report.table(heads, [_row(mark) for mark in marks], text_columns=len(heads))
    report.plain()
    report.fact("Board", game_in_words(game))
    own_notes = [f"{mark.label}: {note}" for mark in marks for note in mark.notes]
    report.facts("Note", [*notes, *own_notes])
    return report


def _row(mark: Mark) -> list[str]:
    verdict = mark.verdict
    if verdict is None:
        return [mark.label, mark.word, "", ""]
    read_as = write_sequence(verdict.sequence, verdict.game.board.holes, _MOST_PARTS_IN_A_CELL)
    return [mark.label, mark.word, read_as, _why(verdict)]


def _why(verdict: Captures | Escapes | Undecided) -> str:
    if isinstance(verdict, Captures):
        return f"every bunny is caught by round {verdict.rounds:,}"
    if isinstance(verdict, Undecided):
        return verdict.reason
    walk = walk_in_words(verdict.escapes[0])
    if verdict.within is None:
        return f"a bunny escapes by {walk}"
    return f"up to round {verdict.within:,}, a bunny escapes by {walk}"


def marks_json(marks: Sequence[Mark], notes: Sequence[str]) -> dict[str, Any]:
    entries = []
    for mark in marks:
        entry: dict[str, Any] = {"line": mark.line, "name": mark.name, "text": mark.text}
        if mark.verdict is None:
            entry |= {"verdict": None, "error": mark.error}
        else:
            entry |= verification_json(mark.verdict, mark.notes, miss=None, repaired=None)
        entries.append(entry)
    return {"verdict": overall_verdict(marks), "sequences": entries, "notes": list(notes)}
