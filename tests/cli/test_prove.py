import io
import subprocess
import sys

import pytest

from tests.support import bunny, require_tool
from verifier.smt.invariants import confirming


def test_a_proof_is_told_with_its_argument():
    outcome = bunny("prove", "sweep")
    assert outcome.code == 0
    for words in (
        "Proved: for every N from 3, every bunny is caught within 2N-4 rounds.",
        "leg 1 (2..N-1) catches the bunnies that start in an even hole",
        "leg 2 (N-1..2) catches the bunnies that start in an odd hole",
        "after leg 2, no bunny is left",
        "step: ",
    ):
        assert words in outcome.prose


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["two-pass"], 1, "first fails for N = 3, and holds exactly for even N"),
        (["bounce"], 1, "for N = 3, replayed by verify: 2, 1, and so on for ever"),
        (["2..9999999"], 1, "nothing was replayed"),
        (["two-pass", "--bunny", "flee"], 1, "the exact set is not established"),
        (["{i for i in 1..N}"], 3, "every N from 3 to 52, and no other N was tried"),
        (["sweep", "--from", 2], 0, "exactly 3, for N = 2 exactly 2N-4, for every N from 3"),
        (["sweep", "--from", 2], 0, "within 2N-4 rounds, except that N = 2 takes 3."),
        (["window", "--bunny", "stay"], 0, "of each i in 1..N-3, the bunny is in i..N"),
        (["ladder-sweep", "--on", "grid:2xC"], 0, "every grid of 2 rows with N from 4"),
        (["1..N", "--poison", 1, "--stay-at", "N", "--jump", 1], 0, "it may stay in N"),
        (["two-pass", "--where", "even"], 0, "for every even N from 4"),
        (["sweep", "--base", 0], 0, "holes 0 to N-1"),
        (["0..N-1, N-1..0"], 0, "the text names hole 0"),
        (["1..N-2, N-2..1"], 1, "would win for N = 3: if that is meant, write --base 0"),
        (["sweep", "--bunny", "flee"], 0, "caught no later"),
        (["2 3; 3 2", "--checks", 1], 1, "Read as 2, 3, 3, 2"),
    ],
)
def test_report(arguments, code, words):
    outcome = bunny("prove", *arguments)
    assert outcome.code == code
    assert words in outcome.prose


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("sweep", ("proved", "every N", None, None, None, "2N-4", True)),
        ("bounce", ("refuted", "no N", 3, [2, 1], 0, None, True)),
        ("argmax", ("unknown", None, None, None, None, None, False)),
    ],
)
def test_json(text, fields):
    answer = bunny("prove", text, "--json").json
    names = ("verdict", "holds_for", "smallest_failure", "walk", "loop_start", "bound", "exact")
    if not answer["exact"]:
        assert answer.pop("holds_for").endswith("not established")
    assert tuple(map(answer.get, names)) == fields


@pytest.mark.parametrize("rule", [["--start", "1"], ["--hunter", "walk"], ["--hole-of", "room"]])
def test_other_rules_are_refused(rule):
    outcome = bunny("prove", "sweep", *rule)
    assert (outcome.code, outcome.out) == (2, "")
    assert f"prove does not take {rule[0]}" in outcome.err


def test_a_strategy_that_fails_with_either_numbering_gets_no_hint():
    assert bunny("prove", "2..N-1, 2..N-1", "--json").json["notes"] == []


def test_a_saved_answer_or_proof_is_named_as_one(tmp_path):
    answer, proof = tmp_path / "saved.json", tmp_path / "proof.json"
    answer.write_text(bunny("search", 5, "--json", "--proof", proof).out)
    for path, cause in ((answer, "a saved answer of --json"), (proof, "a JSON object")):
        outcome = bunny("prove", f"@{path}")
        assert outcome.code == 2
        assert cause in outcome.err and "in terms of N" in outcome.err
    assert bunny("prove", "{}").code == 1


def test_a_program_given_as_the_strategy_is_sent_to_run(tmp_path):
    program = tmp_path / "hunt.js"
    program.write_text("console.log(hole)\n")
    outcome = bunny("prove", program)
    assert outcome.code == 2
    assert "is a program" in outcome.err and "--run" in outcome.err


def test_a_strategy_from_a_file_or_standard_input(tmp_path, monkeypatch):
    path = tmp_path / "strategy.txt"
    path.write_text("2..N-1,\n2..N-1\n")
    assert bunny("prove", f"@{path}", "--json").json["holds_for"] == "odd N"
    assert f"write @{path}"[:40] in bunny("prove", path).err
    assert "it is an input too" in bunny("prove", f"@{path}", "--smt2", path).err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"two-pass\n")))
    assert bunny("prove", "-", "--json").json["holds_for"] == "even N"


def test_files_are_written_only_if_there_is_something_to_put_in_them(tmp_path):
    smt2, lean = tmp_path / "a.smt2", tmp_path / "a.lean"
    outcome = bunny("prove", "{i for i in 1..N}", "--smt2", smt2, "--lean", lean)
    assert (outcome.code, outcome.err.count("is not written")) == (3, 2)
    assert list(tmp_path.iterdir()) == []
    outcome = bunny("prove", "two-pass", "--smt2", smt2, "--lean", lean)
    assert (outcome.code, "nothing was proved" in outcome.err) == (1, True)
    assert list(tmp_path.iterdir()) == [smt2]
    assert "(set-info :status unsat)" in smt2.read_text()


@pytest.mark.lean
def test_lean_accepts_the_theorem(tmp_path):
    lean, path = require_tool("lean"), tmp_path / "Claim.lean"
    assert bunny("prove", "2..N-1, repeat", "--where", "odd", "--lean", path).code == 0
    assert "within 2N-4 rounds" in path.read_text()
    checked = subprocess.run([lean, path], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_ctrl_c_ends_as_unknown(monkeypatch, tmp_path):
    def interrupted(*query):
        raise KeyboardInterrupt

    monkeypatch.setattr(confirming, "satisfiable", interrupted)
    outcome = bunny("prove", "sweep", "--smt2", tmp_path / "a.smt2")
    assert (outcome.code, outcome.out, outcome.err) == (3, "", "unknown: interrupted\n")
    assert list(tmp_path.iterdir()) == []
