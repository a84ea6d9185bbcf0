"""File systems without locks, closed streams, hostile lines, and the limits of Windows."""

import csv
import errno
import os
import sys
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

import pytest

from bunnyproof import InputError, run_census
from tests.census.watching import rows_of
from tests.support import bunny
from verifier.census import workers
from verifier.census.dispatch import answers_in_order
from verifier.census.families import Named
from verifier.census.journal import line_of

FIRST_ROW = rows_of(Path(__file__).with_name("format-1.jsonl").read_text())[0]


def failing_with(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def test_without_locks_a_census_runs_and_still_notices_another(tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing_with(errno.ENOLCK))
    monkeypatch.setattr("os.fsync", failing_with(errno.EINVAL))
    output = tmp_path / "rows"
    with closing(run_census("3..5", jobs=1, output=output)) as first:
        next(first)
        assert bunny("census", "3..5", "--jobs", 1, "--output", output).code == 0
        with pytest.raises(InputError, match="another census"):
            next(first)
    assert [row["index"] for row in rows_of(output.read_text())] == [1, 2, 3]


def test_standard_input_that_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    result = bunny("census", "-")
    assert result.code == 2 and "standard input is closed" in result.err
    with os.fdopen(os.open(tmp_path / "file", os.O_WRONLY | os.O_CREAT)) as only_for_writing:
        monkeypatch.setattr(sys, "stdin", only_for_writing)
        result = bunny("census", "-")
    assert result.code == 2 and "cannot read standard input" in result.err


def test_a_bad_line_is_harmless_in_every_output(tmp_path):
    family = tmp_path / "\x1b[2J.g6"
    lines = ["Bw", "\x1b]0;title\x07", "a\x9b2J\u202e\x7f", "x;=1+1", "＝1", "@"]
    family.write_text("\n".join(lines), "utf-8")
    command = ("census", family, "--jobs", 1, "--output", tmp_path / "rows")
    for form in (["--json"], [], ["--table"], ["--markdown"], ["--latex"], ["--csv"]):
        result = bunny(*command, *form)
        assert result.code == 2 and result.out
        assert (result.out + result.err).replace("\n", "").isprintable()
    shown = [row["graph6"] for row in csv.DictReader(result.out.splitlines())]
    assert shown == ["Bw", r"\x1b]0;title\x07", r"a\x9b2J\u202e\x7f", "x;'=1+1", "'＝1", "@"]
    assert ";=" not in result.out


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"reason": "\x1b[2J", "proof": "\x1b[2J"}, 0),
        ({"job": FIRST_ROW["job"] | {"\x1b[2J": 1}}, 2),
        ({"lower_bound": "\x1b[2J"}, 2),
        ({"sequence": [1]}, 2),
        ({"checks": None}, 2),
        ({"minimal": "no"}, 2),
    ],
)
def test_an_edited_row_is_harmless_or_refused(tmp_path, change, code):
    rows = [FIRST_ROW | change]
    # The other boards are given rows too, so that none has to be solved.
    rows += [FIRST_ROW | {"index": at, "board": f"path:{at + 2}"} for at in (2, 3, 4)]
    (tmp_path / "rows").write_text("".join(map(line_of, rows)))
    result = bunny("census", "path:3..6", "--output", tmp_path / "rows", "--csv")
    assert result.code == code and "\x1b" not in result.out + result.err


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    with closing(workers.LocalWorkers(64)) as pool:
        assert pool.count == 61


class SlowWorkers:
    """Each answer comes only after a wait for it has ended. And it is a death."""

    count, deaths = 1, (ChildProcessError,)

    def submit(self, function, *arguments):
        self.future = Future()
        return self.future

    def require_alive(self):
        self.future.set_exception(ChildProcessError())

    def restart(self):
        pass


def test_every_wait_ends_so_that_windows_notices_ctrl_c():
    (answer,) = answers_in_order(iter([Named("path:3")]), None, SlowWorkers())
    assert answer.row["reason"] == "its worker died twice"
