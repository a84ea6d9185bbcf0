"""One forged proof for each obligation, and files that are no proof at all."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

from strategies import limits
from tests.checker.proofs import (
    FLEEING,
    LINE,
    RING,
    STAR,
    SWEEP,
    at_least,
    by_sets,
    captures,
    chained,
    escapes,
    outcome,
)
from tests.support import ROOT, Rules, forged
from verifier import checker

COUNTING = [{"weights": [1] * 5, "order": [0, 1, 2, 3, 4]}]
COUNTING_NOTHING = [{"weights": [0] * 5, "order": [0, 1, 2, 3, 4]}]
HEAVY = by_sets(9, counting=[{"weights": [10**9] * 5, "order": [0, 1, 2, 3, 4]}])
NARROW = Rules(nx.path_graph(5), start=[1, 3])

TRUE = [
    captures(SWEEP, 6),
    captures([[1], [2], [3]], 6, repeat_from=0),
    captures([*SWEEP, [0]], 6, fewest_checks=True),
    captures([[1, 1], [2], [3]], 3, NARROW),
    escapes([[1], [1]], None, [2, 3], None),
    escapes([[0], [1]], 1, [1, 2, 3], 1),
    escapes([[2], [2]], None, [1, 0], None, FLEEING),
    at_least(1),
    at_least(6, rule="visits"),
    at_least(3, NARROW, rule="visits"),
    at_least(99, RING, rule="refuge", holes=[0, 1, 2, 3]),
    by_sets(2, layers=[["1f"]]),
    by_sets(2, FLEEING, layers=[["1f"]]),
    by_sets(6, side=[1, 3], counting=COUNTING),
    captures([[0]], 1, Rules(LINE.graph, start=[0]), repeat_from=None, fewest_checks=True),
    chained([[1, 2]], STAR),
    chained([[0, 2, 4], [1, 3]]),
]
FALSE = [
    ("checks-a-round", captures([[1, 3], [1, 3]], 2)),
    ("capture", captures(SWEEP[:5], 5)),
    ("capture", captures(SWEEP, 5)),
    ("capture", captures(SWEEP, 0)),
    ("capture", captures(SWEEP[:5], 6)),
    ("capture", forged(LINE, 1, {"kind": "shortest", "rounds": 1}, {"sequence": [[1]]})),
    ("worst-case", captures([*SWEEP, [0]], 7)),
    ("walk-length", escapes(SWEEP, None, [0, 1], None)),
    ("walk-length", escapes([[1], [1]], None, [2, 3], 0)),
    ("walk-length", escapes([[1], [2], [3]], 0, [0, 1, 0], None)),
    ("walk-length", escapes([[1]], 0, [2, 3], 2)),
    ("walk-legal", escapes(SWEEP, None, [0] * 6, None)),
    ("walk-legal", escapes([[1]], None, [0], None, NARROW)),
    ("walk-legal", escapes([[0]], 0, [2, 3, 4], 0)),
    ("walk-legal", escapes([[0], [0]], None, [2, 1], None, FLEEING)),
    ("walk-unchecked", escapes([[1], [2], [3]], 0, [0, 1], 0)),
    ("walk-unchecked", escapes([[0], [0], [0], [0], [3]], 4, [2, 3], 0)),
    ("evidence", at_least(2, rule="trust me")),
    ("evidence", forged(LINE, 1, {"kind": "impossible"}, {})),
    ("evidence", forged(LINE, 1, {"kind": "impossible"}, [])),
    ("evidence", forged(LINE, 1, {"kind": "shortest", "rounds": 1}, {"sequence": [[7]]})),
    ("evidence", forged(LINE, 2, {"kind": "at-least", "rounds": 1, "fewest_checks": True}, {})),
    ("evidence", escapes([[1]], None, [5], None)),
    ("evidence", at_least(9, RING, rule="refuge", holes=[-1, 0, 1, 2])),
    ("evidence", by_sets(2, layers=[["-1"]])),
    ("evidence", by_sets(2, layers=[[""]])),
    ("evidence", by_sets(2, layers=[[31]])),
    ("evidence", by_sets(2, side=[5])),
    ("evidence", by_sets(2, counting=[[]])),
    ("evidence", by_sets(7, counting=[{"weights": [1, -1, 1, 1, 1], "order": [0, 1, 2, 3, 4]}])),
    ("evidence", by_sets(7, counting=[{"weights": [1] * 4, "order": [0, 1, 2, 3, 4]}])),
    ("evidence", by_sets(7, counting=[{"weights": [1] * 5, "order": [1, 2, 3]}])),
    ("evidence", chained([[0, 2]], order=[0, 0, 2, 3, 4])),
    ("evidence", chained([[0, 9]])),
    ("evidence", chained([[0, 2]], order=[0, True, 2, 3, 4.0])),
    ("evidence", by_sets(2, layers=[["1f"]], compression=[])),
    ("evidence", by_sets(2, layers=[["1F"]])),
    ("evidence", by_sets(2, layers=[["X"]])),
    ("not-fleeing", at_least(6, FLEEING, rule="visits")),
    ("not-fleeing", at_least(9, Rules(RING.graph, "flee"), rule="refuge", holes=[0, 1, 2, 3])),
    ("not-fleeing", by_sets(6, FLEEING, side=[1, 3], counting=COUNTING)),
    ("refuge", at_least(9, rule="refuge", holes=[0, 1, 2, 3, 4])),
    ("refuge", at_least(9, rule="refuge", holes=[])),
    ("refuge", at_least(9, RING, 2, rule="refuge", holes=[0, 1, 2, 3])),
    ("refuge", at_least(9, Rules(RING.graph, start=[0]), rule="refuge", holes=[0, 1, 2, 3])),
    ("visits", at_least(7, rule="visits")),
    ("visits", at_least(4, NARROW, rule="visits")),
    ("visits", at_least(2, Rules(LINE.graph, start=[2]), rule="visits")),
    ("visits", at_least(2, Rules(nx.DiGraph([(0, 1), (0, 2), (1, 2)])), rule="visits")),
    ("sides", by_sets(6, side=[1, 2], counting=COUNTING)),
    ("sides", by_sets(6, Rules(LINE.graph, "stay"), side=[1, 3], counting=COUNTING)),
    ("start-covered", by_sets(2)),
    ("start-covered", by_sets(7, side=[1, 3], counting=COUNTING)),
    ("start-covered", by_sets(2, NARROW, layers=[["1f"]])),
    ("layers-nonempty", by_sets(9, layers=[["0"]])),
    ("layers-nonempty", by_sets(2, layers=[["1f", "20"]])),
    ("layers-closed", by_sets(3, layers=[["1f"]])),
    ("layers-closed", by_sets(2, layers=[["1"]])),
    ("layers-closed", by_sets(2, layers=[["1"]], counting=COUNTING_NOTHING)),
    ("layers-closed", by_sets(3, layers=[["1f"], [], ["1e", "f"]])),
    ("layers-closed", by_sets(3, FLEEING, layers=[["1f"]])),
    ("chains-ordered", chained([[2, 1]], STAR)),
    ("chains-ordered", chained([[0, 1], [1, 2]], STAR)),
    ("chains-start", chained([[1, 2]], Rules(STAR.graph, start=[0, 2]))),
    ("chains-fronts", chained([[0, 4], [3, 1]], order=[0, 3, 1, 4, 2])),
    ("chains-least", chained([[2, 0], [1, 3]], Rules(nx.path_graph(4)), [2, 1, 0, 3])),
]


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
    specified = re.findall(r"`([a-z-]+)`", (ROOT / "docs/proof-format.md").read_text())
    assert obligations == {name for name, _ in FALSE} <= set(specified)


def changed(part, **fields):
    proof = captures(SWEEP, 6)
    (proof[part] if part else proof).update(fields)
    return proof


NO_PROOFS = {
    "not bunny-proof/1": [[], changed(None, format="bunny-proof/2")],
    "it has no evidence": [{k: v for k, v in captures(SWEEP, 6).items() if k != "evidence"}],
    "a game has ['bunny', 'checks', 'holes', 'moves', 'start']": [
        changed(None, game=None),
        changed("game", directed=True),
    ],
    "holes lists names": [changed("game", holes=holes) for holes in (10**9, [0, 1, 2, 3, 4.5])],
    "two holes have one name": [changed("game", holes=[0, 1, 2, 3, 3])],
    "moves has one list for each hole": [changed("game", moves=[[1], [0]])],
    "moves has lists of indices into holes": [
        changed("game", moves=[[1], [0], [1], [2], [to]]) for to in (-1, 5)
    ],
    "start has indices into holes": [changed("game", start=start) for start in ([], [True])],
    "checks is a whole number, at least 1": [changed("game", checks=k) for k in (0, 1.0)],
    "bunny is move, stay or flee": [changed("game", bunny=["move"])],
    f"a claim's kind is one of {checker.KINDS}": [
        changed(None, claim=[]),
        changed("claim", kind="wins"),
    ],
    "a claim has no fields but ['fewest_checks', 'kind', 'repeat_from', 'rounds', 'sequence']": [
        changed("claim", within=3)
    ],
    "fewest_checks is true or false": [changed("claim", fewest_checks=1)],
    "rounds is a whole number up to 10,000,000": [
        changed("claim", rounds=rounds) for rounds in (-1, 10**7 + 1, None)
    ],
    "repeat_from is null or an index into sequence": [
        changed("claim", repeat_from=at) for at in (6, -1)
    ],
    "sequence has lists of holes": [
        changed("claim", sequence=sequence) for sequence in ([], [[5]], [[True]], [1, 2])
    ],
}


@pytest.mark.parametrize("cause", NO_PROOFS)
def test_what_is_no_proof(cause):
    assert {outcome(proof)[::2] for proof in NO_PROOFS[cause]} == {("malformed", cause)}


@pytest.mark.parametrize("data", [b"", b"\xff", b"[" * 100_000, b"9" * 5000])
def test_what_is_not_json(data):
    verdict, _, cause = checker.check_bytes(data)
    assert verdict == "malformed" and "not JSON" in cause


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
    ("proof", "statement"),
    [
        (
            TRUE[1],
            "On a line of 5 holes (0, 1, 2, 3, 4), with up to 1 check a round, against a bunny that"
            " must move and starts anywhere: the sequence [[1], [2], [3]], repeated from its round"
            " 1, catches every bunny within 6 rounds, and no sooner.",
        ),
        (
            forged(
                Rules(nx.DiGraph([("a\n", 2), ("a\n", 3)]), "stay", [2, 3]),
                2,
                {"kind": "at-least", "rounds": 1, "fewest_checks": True},
                {},
            ),
            'On the board of 3 holes with the moves ("a\\n" -> 2 3; 2 -> ; 3 -> ), with up to 2'
            " checks a round, against a bunny that may move or stay and starts in one of (2, 3):"
            " no sequence guarantees capture in fewer than 1 rounds; fewer checks a round never"
            " suffice.",
        ),
        (
            TRUE[6],
            "flees the checks and starts anywhere: the sequence [[2], [2]]"
            " does not guarantee capture.",
        ),
        (forged(LINE, 1, {"kind": "impossible"}, {}), ": no sequence guarantees capture."),
        (
            forged(LINE, 1, {"kind": "shortest", "rounds": 6}, {}),
            ": the shortest sequence that guarantees capture has 6 rounds.",
        ),
    ],
)
def test_the_statement(proof, statement):
    assert outcome(proof).statement.endswith(statement)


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
def test_it_runs_alone(tmp_path, verdicts, code):
    examples = {
        "proved": (TRUE[0], outcome(TRUE[0]).statement),
        "refuted": (FALSE[0][1], "checks-a-round"),
        "malformed": ({}, "not bunny-proof/1"),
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
