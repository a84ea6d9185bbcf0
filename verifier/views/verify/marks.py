"""The answer of `bunny verify --each`, for people, for scripts and for a gradebook."""

from collections import Counter
from dataclasses import replace
from typing import Any

from strategies.errors import counted, excerpt
from strategies.notation.writer import write_sequence
from verifier.api.verify.marking.marks import Mark, Marks
from verifier.model.verdict import Captures, Escapes, Undecided
from verifier.views.rendering import fields_of, report_of
from verifier.views.spreadsheet import csv_line
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words, walk_in_words

_NOT_READ = "not read"
_MOST_PARTS_IN_A_CELL = 12


@report_of.register
def marks_report(marks: Marks) -> Report:
    report = Report()
    counts = Counter(map(_word, marks.marks))
    words = [word for word in ("proved", "refuted", "unknown", _NOT_READ) if counts[word] > 0]
    tally = ", ".join(f"{counts[word]:,} {word}" for word in words)
    report.fact(f"{counted(len(marks.marks), 'sequence')}:", f"{tally}.", indent=0)
    report.plain()
    heads = ["Name", "Verdict", "Read as", "Why"]
    rows = [[_label(mark), _word(mark), _read_as(mark), _why(mark)] for mark in marks.marks]
    report.table(heads, rows, text_columns=len(heads))
    report.plain()
    report.fact("Board", game_in_words(marks.game))
    own_notes = [f"{_label(mark)}: {note}" for mark in marks.marks for note in mark.notes]
    report.facts("Note", [*marks.notes, *own_notes])
    return report


def marks_csv(marks: Marks) -> str:
    lines = [csv_line(["line", "name", "verdict", "rounds", "read_as", "why"])]
    for mark in marks.marks:
        rounds = mark.verdict.rounds if isinstance(mark.verdict, Captures) else None
        cells = [mark.line, mark.name, _word(mark), rounds, _read_as(mark), _why(mark)]
        lines.append(csv_line(cells))
    return "".join(lines)


@fields_of.register
def marks_json(marks: Marks) -> dict[str, Any]:
    entries = []
    for mark in marks.marks:
        entry: dict[str, Any] = {"line": mark.line, "name": mark.name, "text": mark.text}
        if mark.verdict is None:
            entry |= {"verdict": None, "error": mark.error}
        else:
            entry |= fields_of(replace(mark.verdict, notes=mark.notes))
        entries.append(entry)
    return {"verdict": marks.word, "sequences": entries, "notes": list(marks.notes)}


def unread_lines(marks: Marks) -> list[str]:
    """For each line that was not read, the whole message, which points at the place."""
    messages = []
    for mark in marks.marks:
        if mark.verdict is None:
            owner = f" ({excerpt(mark.name)})" if mark.name else ""
            messages.append(f"line {mark.line}{owner} is not read: {mark.error}")
    return messages


def _word(mark: Mark) -> str:
    return _NOT_READ if mark.verdict is None else mark.verdict.word


def _label(mark: Mark) -> str:
    return excerpt(mark.name) or f"line {mark.line}"


def _read_as(mark: Mark) -> str:
    if mark.verdict is None:
        return ""
    holes = mark.verdict.game.board.holes
    return write_sequence(mark.verdict.sequence, holes, _MOST_PARTS_IN_A_CELL)


def _why(mark: Mark) -> str:
    verdict = mark.verdict
    if isinstance(verdict, Captures):
        return f"every bunny is caught by round {verdict.rounds:,}"
    if isinstance(verdict, Undecided):
        return verdict.reason
    if not isinstance(verdict, Escapes):
        return str(mark.error).partition("\n")[0]
    walk = walk_in_words(verdict.escapes[0])
    if verdict.within is None:
        return f"a bunny escapes by {walk}"
    return f"up to round {verdict.within:,}, a bunny escapes by {walk}"
