"""One forged proof for each obligation, and files that are no proof at all."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from strategies import limits
from tests.checker.cases import FALSE, HEAVY, NO_PROOFS, TRUE
from tests.checker.proofs import (
    SWEEP,
    captures,
    outcome,
)
from tests.support import ROOT
from verifier import checker


@pytest.mark.parametrize("proof", TRUE)
def test_true_proofs_are_accepted(proof):
    assert outcome(proof)[::2] == ("proved", None)


@pytest.mark.parametrize(("obligation", "proof"), FALSE)
def test_each_forgery_fails_its_obligation(obligation, proof):
    assert outcome(proof)[::2] == ("refuted", obligation)


def test_every_obligation_is_forged_and_specified():
    calls = [
        n
        for n in ast.walk(ast.parse(Path(checker.__file__).read_text()))
        if isinstance(n, ast.Call)
    ]
    names = (ast.walk(call.args[1]) for call in calls if getattr(call.func, "id", "") == "require")
    obligations = {n.value for nodes in names for n in nodes if isinstance(n, ast.Constant)}
    specified = re.findall(r"`([a-z-]+)`", (ROOT / "docs/internals/proof-format.md").read_text())
    assert obligations == {name for name, _ in FALSE} <= set(specified)


def test_the_examples_in_the_specification_are_proofs():
    page = (ROOT / "docs/internals/proof-format.md").read_text()
    examples = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert [outcome(json.loads(text)).verdict for text in examples] == ["proved"] * 4


@pytest.mark.parametrize("cause", NO_PROOFS)
def test_what_is_no_proof(cause):
    assert {outcome(proof)[::2] for proof in NO_PROOFS[cause]} == {("malformed", cause)}


@pytest.mark.parametrize("data", [b"", b"\xff", b"[" * 100_000, b"9" * 5000])
def test_what_is_not_json(data):
    verdict, _, cause = checker.check_bytes(data)
    assert verdict == "malformed" and "not JSON" in cause


@pytest.mark.parametrize("word", ["NaN", "Infinity"])
def test_the_numbers_that_only_python_reads_are_not_json(word):
    text = json.dumps(captures(SWEEP, 6)).replace('"rounds": 6', f'"rounds": {word}')
    assert checker.check_bytes(text.encode()).cause == f"it is not JSON: {word} is no number"


def test_a_key_cannot_stand_twice():
    text = json.dumps(captures(SWEEP, 6)).replace('"rounds"', '"rounds": 1, "rounds"')
    assert checker.check_bytes(text.encode()) == ("malformed", None, "an object has one key twice")


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MAX_HOLES", 5), ("MAX_MOVES", 8), ("MAX_ROUNDS", 6), ("MAX_FILE_BYTES", None)],
)
def test_limits_are_the_projects_and_are_kept(monkeypatch, limit, value):
    assert getattr(checker, limit) == getattr(limits, limit)
    value = value or len(json.dumps(TRUE[0]))
    monkeypatch.setattr(checker, limit, value)
    assert outcome(TRUE[0]).verdict == "proved"
    monkeypatch.setattr(checker, limit, value - 1)
    verdict, _, cause = outcome(TRUE[0])
    assert verdict == "malformed" and f"{value - 1:,}" in cause


@pytest.mark.parametrize(
    ("verdicts", "code"),
    [
        (["proved"], 0),
        (["proved", "unknown", "refuted"], 1),
        (["refuted", "malformed"], 2),
        ([], 2),
        (["proved", "unknown"], 3),
    ],
)
def test_it_runs_alone(tmp_path, monkeypatch, capsys, verdicts, code):
    examples = {
        "proved": (TRUE[0], outcome(TRUE[0]).statement.replace("\n", " ")),
        "refuted": (FALSE[0][1], "checks-a-round"),
        "malformed": ({}, "not bunny-proof/1, bunny-proof/2 or bunny-proof/3"),
        "unknown": (HEAVY, "checking it needs a table of more than 8,000,000 cells"),
    }
    proofs = [examples[verdict][0] for verdict in verdicts]
    lines = [f"{verdict}: {examples[verdict][1]}" for verdict in verdicts]
    alone = tmp_path / "checker.py"
    alone.write_text(Path(checker.__file__).read_text())
    for number, proof in enumerate(proofs):
        (tmp_path / str(number)).write_text(json.dumps(proof))
    command = [sys.executable, "-I", "-S", "-O", alone, *map(str, range(len(proofs)))]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == code
    assert done.stdout.splitlines() == [f"'{number}': {line}" for number, line in enumerate(lines)]
    assert done.stderr == ("" if proofs else f"{checker.__doc__}\n")

    # Mutation testing sees only the lines that run in this process.
    monkeypatch.chdir(tmp_path)
    assert checker.main([str(number) for number in range(len(proofs))]) == code
    assert capsys.readouterr() == (done.stdout, done.stderr)
