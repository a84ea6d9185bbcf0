import io
import os
import pty
import subprocess
import sys

import pytest

from tests.support import BUNNY, bunny, cvc5_answers
from verifier.model.looping import Looping
from verifier.smt import bounded


def test_the_sweep_is_proved():
    result = bunny("verify", 100, "2..N-1, N-1..2")
    assert result.code == 0 and "caught within 196 rounds" in result.out
    assert "2..99, 99..2" in result.out


def test_the_bounce_is_refuted_with_its_reason():
    result = bunny("verify", 100, "0..99, 98..1, repeat")
    assert result.code == 1
    for words in ("for ever", "parity", "half of all bunnies", "numbered from 0", "chance of 1/2"):
        assert words in result.prose
    answer = bunny("verify", 100, "0..99, 98..1, repeat", "--json", "--traces", 3).json
    assert (answer["walk"], answer["loop_start"], answer["miss"]) == ([1, 0], 0, 0.5)
    assert answer["escaping_starts"] == list(range(1, 100, 2)) and len(answer["traces"]) == 3


def test_a_name_is_shown_with_its_expansion_and_its_namesake():
    assert "bounce = 1..N, N-1..2, repeat" in (text := bunny("verify", 6, "Bounce").prose)
    assert "`sweep`" in text
    assert "sweep = 1..N-2, N-2..1" in (text := bunny("verify", 6, "sweep", "--base", 0).prose)
    assert "the turning hole checked twice" in text


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["100", "sweep", "--within", "196"], 0),
        (["100", "sweep", "--within", "195"], 1),
        (["100", "sweep", "--bunny", "flee", "--engine", "z3"], 0),
        (["5", "sweep", "--bunny", "stay", "--engine", "both"], 1),
        (["9", "2..8", "--start", "2,4,6..8 by 2"], 0),
        (["5", "B, C, D", "--start", "b d"], 0),
        (["5", "argmax", "--horizon", "3"], 3),
    ],
)
def test_exit_codes(arguments, code):
    assert bunny("verify", *arguments).code == code


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["5"], "STRATEGY"),
        (["blob:5", "1"], "neither a built-in board nor a file"),
        (["5", "{1, 2}", "--checks", "1"], "round 1 has 2 checks"),
        (["5", "1", "--checks", "0"], "--checks"),
        (["5", "1", "--start", "9"], "--start: it names hole 9"),
        (["5", "0", "--base", "1"], "hole 0"),
        (["5", "1", "--bunny", "hop"], "--bunny"),
        (["5", "1", "--directed"], "edge lists"),
        (["5", "@missing"], "cannot read missing"),
        (["5", __file__], "write @"),
        (["5", "1, repeat", "--repair"], "finite"),
        (["5", "__import__('os')"], "no word of the notation"),
    ],
)
def test_bad_input(arguments, words):
    result = bunny("verify", *arguments)
    assert (result.code, result.out) == (2, "") and words in result.err


def test_a_file_and_standard_input(tmp_path, monkeypatch):
    data = "Day 1: 2\r\nDay 2: 2\r\n".encode("utf-16")
    (tmp_path / "plan").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    for argument in ("-", f"@{tmp_path / 'plan'}"):
        assert bunny("verify", 3, argument, "--json").json["rounds"] == 2


@pytest.mark.parametrize("text", ["0, 1, 2, " * 2000 + "0", str([[0], [1], [2, 0]] * 2000)])
def test_long_plain_lists(text):
    answer = bunny("verify", 3, text, "--checks", 2, "--json").json
    assert answer["sequence"][:2] == [[0], [1]] and "numbered from 0" in answer["notes"][0]
    assert "round 2 names hole 1" in bunny("verify", 1, text, "--checks", 2).err


PLANS = """
import itertools, sys
print("loading")
def listed(n): return [*range(2, n), *range(n - 1, 1, -1)]
def endless(n):
    while True:
        print("thinking")
        yield from range(2, n)
def from_zero(n): return range(n)
def broken(n):
    yield 2
    yield 1 // 0
def leaves(n): sys.exit(0)
def silent(n): pass
def lazy(n): return [(sys.exit(0) for _ in [1])]
class Leaving:
    def __iter__(self): sys.exit(0)
def hidden(n): return Leaving()
"""


@pytest.mark.parametrize(
    ("board", "function", "code", "words"),
    [
        (6, "listed", 0, '"rounds": 8'),
        (5, "endless", 0, '"rounds": 6'),
        (6, "endless", 3, "10,000 rounds"),
        (6, "from_zero", 2, "hole 0"),
        (6, "broken", 2, "line 12: ZeroDivisionError"),
        (6, "leaves", 2, "SystemExit"),
        (6, "lazy", 2, "SystemExit"),
        (6, "hidden", 2, "tried to exit"),
        (6, "silent", 2, "not None"),
        (6, "absent", 2, "no function named absent"),
    ],
)
def test_python_strategies(tmp_path, board, function, code, words):
    (tmp_path / "plans.py").write_text(PLANS)
    result = bunny("verify", board, "--python", f"{tmp_path}/plans.py:{function}", "--json")
    assert result.code == code and words in result.out + result.err
    assert code == 2 or result.json["verdict"]


def test_a_disagreement_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(bounded, "decide", lambda *_: bounded.Answer(Looping([1]), 1))
    result = bunny("verify", 5, "2, 3", "--engine", "both")
    assert (result.code, result.out) == (4, "") and "disagree" in result.err


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["sweep"], "unsat"),
        (["bounce"], "sat"),
        (["2..4, repeat"], "unsat"),
        (["sweep", "--within", 5], "sat"),
    ],
)
def test_the_query_is_standard(tmp_path, arguments, answer):
    bunny("verify", 5, *arguments, "--smt2", tmp_path / "q.smt2")
    assert cvc5_answers((tmp_path / "q.smt2").read_text()) == [answer]


def test_repair():
    result = bunny("verify", 5, "2, 3, 4, 4", "--repair")
    assert result.code == 1 and "Go on with 3, 2" in result.prose
    assert (
        bunny("verify", "cycle:5", "1", "--repair", "--json").json["repair"]["verdict"] == "refuted"
    )


def test_the_picture():
    rows = bunny("verify", 4, "2, 3, 3, 2").out.splitlines()[-5:-1]
    assert ["".join(row.split()) for row in rows] == ["1BX██", "2·BX█", "3B·X·", "4·@··"]


@pytest.mark.parametrize("columns", [40, 80, 220])
@pytest.mark.parametrize("strategy", ["sweep", "bounce"])
def test_it_fits_the_terminal(monkeypatch, columns, strategy):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = bunny("verify", 100, strategy).out
    assert max(map(len, text.splitlines())) <= columns and "\x1b" not in text


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_on_a_terminal_and_names_that_stay_text(tmp_path, no_colour):
    (tmp_path / "b.csv").write_text('"[red]x","y\x1b[2J"\n')
    reader, writer = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "NO_COLOR": no_colour}
    command = [*BUNNY, "verify", tmp_path / "b.csv", '"[red]x"']
    assert subprocess.run(command, stdout=writer, env=environment).returncode == 1
    text = os.read(reader, 10_000).decode()
    assert ("\x1b" in text) != bool(no_colour) and "[red]x" in text and "\x1b[2J" not in text


def test_small_jobs_load_no_heavy_library():
    script = (
        "import sys; from verifier.cli.main import run;"
        "run(['verify', '100', 'bounce']); run(['search', 'grid:5x6', '-k', '3']);"
        "sys.exit(str({'networkx', 'numpy', 'numba', 'z3'} & set(sys.modules) or 'none'))"
    )
    # On a busy machine, lines of progress come first.
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True).stderr
    assert printed.splitlines()[-1] == b"none"
