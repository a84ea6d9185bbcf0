import csv
import os
import signal
import subprocess
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

import networkx as nx
import psutil
import pytest

from bunnyproof import Accepted, CensusOptions, check_proof, run_census
from tests.census.watching import has_rows, rows_of, wait_for
from tests.support import BUNNY, bunny
from verifier.census.dispatch import answers_in_order
from verifier.census.families import Named, read_family
from verifier.census.rows import solve_all
from verifier.census.workers import LocalWorkers

SOLVE = partial(solve_all, options=CensusOptions(), with_proofs=False)


def test_tree_counts():
    """OEIS A130131 and A130132."""
    rows = run_census("trees:1..12", CensusOptions(any_sequence=True))
    tally = Counter((row["holes"], row["checks"]) for row in rows)
    assert [tally[n, 1] for n in range(1, 13)] == [1, 1, 1, 2, 3, 6, 11, 23, 47, 105, 231, 532]
    assert [tally[n, 2] for n in range(9, 13)] == [0, 1, 4, 19]


@pytest.mark.parametrize(
    ("family", "names"),
    [
        ("2..4", ["path:2", "path:3", "path:4"]),
        ("grid:2..3x3..4", ["grid:2x3", "grid:2x4", "grid:3x3", "grid:3x4"]),
        ("spider:2,2..1", ["spider:2,2", "spider:2,1"]),
        ("petersen", ["petersen"]),
        ("graphs:3", [None] * 4),
    ],
)
def test_families(family, names):
    found = read_family(family)
    assert [member.name for member in found.members] == names and found.size == len(names)


def test_large_boards_are_given_as_sparse6():
    small, large = (member.graph6.encode() for member in read_family("path:200..201").members)
    assert nx.utils.graphs_equal(nx.from_graph6_bytes(small), nx.path_graph(200))
    assert nx.utils.graphs_equal(nx.from_sparse6_bytes(large), nx.path_graph(201))


@pytest.mark.parametrize(
    "family",
    ["graphs:8", "trees:0", "trees:x", "path:0..4", "grid:3..", "path:1..2000000", "absent"],
)
def test_bad_families(family):
    result = bunny("census", family)
    assert (result.code, result.out) == (2, "")


def test_the_summary():
    result = bunny("census", "cycle:2..6")
    assert result.code == 0
    for words in ("5 solved", "2 checks the fewest for 4 boards", "Slowest cycle:5 in 4 rounds"):
        assert words in result.prose


def test_a_bad_line_costs_its_own_row_and_stays_text(tmp_path):
    sparse = nx.to_sparse6_bytes(nx.path_graph(4)).decode()
    (tmp_path / "g").write_text(f">>graph6<<Bw\r\n\r\n=1+1\r\n{sparse}", "utf-16")
    result = bunny("census", tmp_path / "g", "--csv", "--checks", 1)
    rows = list(csv.DictReader(result.out.splitlines()))
    assert [row["verdict"] for row in rows] == ["refuted", "unknown", "proved"]
    assert rows[1]["graph6"] == "'=1+1" and rows[2]["sequence"] == "1, 2, 2, 1"
    assert result.code == 2 and "line 3" in result.err


def test_a_time_out_costs_its_own_row():
    result = bunny("census", "grid:8..1x8", "--json", "-k", 5, "--time-limit", "1e-9")
    rows = rows_of(result.out)
    assert result.code == 3 and "time limit" in result.err
    assert (len(rows), rows[0]["verdict"]) == (8, "unknown")


def test_each_row_has_its_proof(tmp_path):
    rows = list(run_census("graphs:4", CensusOptions(list_all=True), proofs=tmp_path / "proofs"))
    assert [type(check_proof(row["proof"])) for row in rows] == [Accepted] * 11
    assert all(nx.from_graph6_bytes(row["graph6"].encode()).order() == 4 for row in rows)
    assert all(row["sequences"] for row in rows)


@dataclass(frozen=True)
class Fatal(Named):
    def board(self, base):
        if base:
            os._exit(1)
        return super().board(base)


def test_a_board_that_kills_its_worker_costs_its_own_row():
    members = [(Fatal if holes == 9 else Named)(f"path:{holes}") for holes in range(3, 20)]
    with closing(LocalWorkers(1)) as workers:
        rounds = [
            answer.row["rounds"] for answer in answers_in_order(iter(members), SOLVE, workers)
        ]
    assert rounds == [None if holes == 9 else 2 * holes - 4 for holes in range(3, 20)]


def test_an_endless_family_is_not_read_ahead_without_bound():
    taken = count()
    with closing(LocalWorkers(1)) as workers:
        answers = answers_in_order((Named("path:3") for _ in taken), SOLVE, workers)
        assert len(list(islice(answers, 300))) == 300 and next(taken) < 10_000


TREES = ("census", "trees:12", "--any")


@pytest.fixture(scope="module")
def whole():
    return bunny(*TREES, "--json").out


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 3)])
def test_resuming_after_a_kill(tmp_path, whole, stop, code):
    output = tmp_path / "rows.jsonl"
    # Nobody reads its rows, so it cannot finish before it is stopped.
    command = [*BUNNY, *TREES, "--json", "--output", output]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    running = subprocess.Popen(command, text=True, start_new_session=True, **pipes)
    wait_for(has_rows(output, 20))
    assert "another census" in bunny(*TREES, "--output", output).err
    workers = psutil.Process(running.pid).children()
    (os.killpg if stop == signal.SIGINT else os.kill)(running.pid, stop)
    assert "Traceback" not in running.communicate()[1] and running.returncode == code
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    assert "551 boards" in bunny(*TREES, "--output", output).out
    assert output.read_text() == whole


@pytest.mark.parametrize("cut", [3, 100, 0])
def test_resuming_from_a_torn_line(tmp_path, whole, cut):
    lines = whole.splitlines(keepends=True)
    (tmp_path / "rows").write_text("".join(lines[:-2]) + lines[-2][: cut or -1])
    assert bunny(*TREES, "--json", "--output", tmp_path / "rows").out == whole
    assert (tmp_path / "rows").read_text() == whole


def test_resuming_after_blank_lines(tmp_path, whole):
    (tmp_path / "rows").write_text("".join(whole.splitlines(keepends=True)[:-2]) + "\n \n")
    assert bunny(*TREES, "--output", tmp_path / "rows").code == 0
    assert (tmp_path / "rows").read_text() == whole


def test_another_job_or_another_file_is_refused_untouched(tmp_path, whole):
    output = tmp_path / "rows"
    lines = whole.splitlines(keepends=True)
    for content, arguments, words in [
        (whole, TREES[:2], "any_sequence was true"),
        (whole, ("census", "trees:11", "--any"), "family"),
        (lines[0] + lines[2], TREES, "board 2"),
        ("my notes", TREES, "not a row"),
        ("[1]\n", TREES, "not a row"),
        (lines[0] + "\n" + lines[1], TREES, "not a row"),
        (lines[0].replace('"proved"', '"Proved"'), TREES, "not a row"),
        (lines[0].replace('"holes":', '"holes":0.'), TREES, "not a row"),
    ]:
        output.write_text(content)
        result = bunny(*arguments, "--output", output)
        assert result.code == 2 and words in result.err and output.read_text() == content


def test_a_file_in_the_first_format_resumes(tmp_path):
    first = Path(__file__).with_name("format-1.jsonl").read_text()
    (tmp_path / "rows").write_text(first)
    assert bunny("census", "path:3..6", "--output", tmp_path / "rows").code == 0
    text = (tmp_path / "rows").read_text()
    assert text.startswith(first) and [row["rounds"] for row in rows_of(text)] == [2, 4, 6, 8]
