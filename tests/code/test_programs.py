"""`--run`, and the limits on every child."""

import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.support import BUNNY, bunny
from verifier.code import children

PYTHON = shlex.quote(sys.executable)


@pytest.mark.parametrize(
    "command",
    [
        "seq 2 $((BUNNY_HOLES - 1)); seq $((BUNNY_HOLES - 1)) -1 2",
        'read n; for h in 2 3 $((n - 1)) 2; do echo $h; read a; [ "$a" = miss ] || exit 9; done',
        "cat >/dev/null; printf '2\\r\\n 3\\n[3]\\n2'",
        "echo thinking >&2; printf '2\\n3\\n3\\n2\\n\\n'",
        "while :; do printf '2\\n3\\n3\\n2\\n'; done",
    ],
)
def test_a_program_may_read_or_not(command):
    answer = bunny("verify", 4, "--run", command, "--json").json
    assert (answer["verdict"], answer["sequence"]) == ("proved", [[2], [3], [3], [2]])


def test_rounds_of_several_checks_waits_and_names(write):
    answer = bunny(
        "verify", 9, "--run", "printf '1 3\\nwait\\n[ 2, 4 ]\\n'", "-k", 2, "--json"
    ).json
    assert answer["sequence"] == [[1, 3], [], [2, 4]]
    write("house.csv", "Attic,Great Hall\nGreat Hall,Cellar\n")
    assert bunny("verify", "house.csv", "--no-header", "--run", "yes Great Hall").code == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("echo 2; echo Checking hole 3", "print all else to standard error"),
        ("echo 2; yes Checking", 'line 2 from echo 2; yes Checking is "Checking"'),
        ("echo 2; echo; yes 3", "an empty line"),
        ("yes 2 3", "print each on a line of its own"),
        ("echo 0", "--base 0"),
        ("echo 2; echo -1", "names hole -1"),
        ("true", "printed no round"),
        ("echo $1", "not given N as an argument"),
        ("echo 2; echo broken >&2; exit 7", "exit status 7: broken"),
        ("printf '2\\n3\\n3\\n2\\n'; exit 1", "--horizon 4"),
        ("kill -SEGV $$", "crashed"),
        ("hunt.js", 'Write --run "node hunt.js"'),
        ("", "--run takes a command"),
        ("echo $PYTHONHASHSEED", "not one fixed sequence"),
        ("echo $(($(date +%s) % 4 + 1))", "not one fixed sequence"),
    ],
)
def test_a_failure_says_what_to_write(write, command, words):
    write("hunt.js", "")
    outcome = bunny("verify", 4, "--run", command)
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err


def test_the_horizon_that_a_failure_names_does_mend_it():
    assert (
        bunny("verify", 4, "--run", "printf '2\\n3\\n3\\n2\\n'; exit 1", "--horizon", 4).code == 0
    )


@pytest.mark.parametrize("checks", [[], ["--checks", 1], ["--checks", 2]])
@pytest.mark.parametrize(
    "text", ["6\n2 3 4 4 3 2", "5\n2 3 4 4 3 2", "2 3\n4 4\n3 2", "2, 3, 4, 4, 3, 2", "2\n\n3"]
)
def test_the_output_of_a_program_that_ends_is_read_as_a_file(write, text, checks):
    write("plan.txt", text)
    as_file = bunny("verify", 5, "@plan.txt", *checks, "--json")
    as_output = bunny("verify", 5, "--run", "cat plan.txt", *checks, "--json")
    assert as_output.code == as_file.code
    assert as_file.code == 2 or as_output.json["sequence"] == as_file.json["sequence"]


def test_a_count_above_one_line_of_rounds():
    outcome = bunny("verify", 5, "--run", "echo 6; echo 2 3 4 4 3 2")
    assert outcome.out.splitlines()[:2] == [
        "Proved: every bunny is caught within 6 rounds.",
        "This is about the rounds that were printed.",
    ]


def test_a_long_output_with_a_title_is_read_whole():
    command = "echo '# a sweep'; seq 1 450 | sed 's/.*/1/'; echo 2; echo 2"
    assert bunny("verify", 3, "--run", command, "--json").json["rounds"] == 452


HANGS = """
import os, subprocess, sys
def plan(n):
    sleep = [sys.executable, "-c", "import time; time.sleep(60)"]
    started = [subprocess.Popen(sleep, start_new_session=apart).pid for apart in (False, True)]
    with open("pids", "w") as file:
        print(os.getpid(), *started, file=file)
    while True: pass
if __name__ == "__main__": plan(0)
"""


def survivors(pids):
    """Those that have not ended within a few seconds."""

    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 5
    while any(map(is_alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return list(filter(is_alive, pids))


def started_pids():
    deadline = time.monotonic() + 20
    while not (Path("pids").exists() and Path("pids").read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return list(map(int, Path("pids").read_text().split()))


@pytest.mark.parametrize("code", [["--python", "hangs.py:plan"], ["--run", f"{PYTHON} hangs.py"]])
def test_code_that_hangs_is_stopped_with_all_its_processes(write, code):
    write("hangs.py", HANGS)
    outcome = bunny("verify", "4..9", *code, "--time-limit", 1.5, "--json")
    assert outcome.code == 3 and "stopped after 1.5 s" in outcome.json["reason"]
    assert [row["verdict"] for row in outcome.json["boards"]] == ["unknown"] * 6
    assert survivors(started_pids()) == []


def test_an_interrupt_stops_the_code_too(write):
    write("hangs.py", HANGS)
    with subprocess.Popen([*BUNNY, "verify", "4", "--python", "hangs.py:plan"]) as running:
        pids = started_pids()
        running.terminate()
    assert running.returncode == 3 and survivors(pids) == []


def test_what_a_program_leaves_behind_is_stopped(write, monkeypatch):
    monkeypatch.setattr(children, "_GRACE_SECONDS", 0.1)
    assert bunny("verify", 3, "--run", "sleep 60 & echo $! >>pids; echo 2; echo 2").code == 0
    assert survivors(started_pids()) == []


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("yes >&2", "printing more than"),
        ("yes | tr -d '\\n'", "a line of more than"),
        (f"{PYTHON} -c 'import time; data = b\"x\" * 10**8; time.sleep(60)'", "MB of memory"),
    ],
)
def test_a_flood_is_stopped(monkeypatch, tmp_path, command, words):
    monkeypatch.setattr(children, "MAX_MEGABYTES", 50)
    files = [f"--{kind}={tmp_path / f'out.{kind}'}" for kind in ("proof", "html", "smt2", "lean")]
    outcome = bunny("verify", 4, "--run", command, *files)
    assert outcome.code == 3 and words in outcome.prose and len(outcome.err) < 30_000
    assert list(tmp_path.iterdir()) == []
