"""The checker in Lean accepts the bounds of a duel that hold, and no others."""

import json
import random
import subprocess
from fractions import Fraction

import networkx as nx
import pytest

from tests.checker.random_duels import duel, hunter, random_duel, walks
from tests.support import Rules, bunny, require_tool
from verifier.lean_checker import build
from verifier.lean_checker.process import LeanChecker

PROVED = ("proved", None)
A_HAIR = Fraction(1, 10**6)


@pytest.fixture(scope="module")
def lean_program():
    require_tool("lake")
    return build.built_checker()


@pytest.fixture(scope="module")
def lean(lean_program):
    with LeanChecker(lean_program) as lean_checker:
        yield lambda proof: lean_checker.judge(json.dumps(proof).encode())


def changed(proof, path, value):
    """A copy with one value set. `path` has the keys and indices that lead to it."""
    copy = part = json.loads(json.dumps(proof))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split()]
    for step in steps:
        part = part[step]
    part[last] = value
    return copy


# ---------------------------------------------------------------------------------- each obligation

PAIR = Rules(nx.path_graph(2))
TWICE_IN_A_HOLE = hunter("guess", [1, [[0], [0]]], [1, [[1], [1]]])
ON_A_PAIR = duel(PAIR, 1.5, 1.5, TWICE_IN_A_HOLE, walks([1, [0, 1]], [1, [1, 0]]))
IN_ONE_ROUND = duel(
    PAIR, 0.5, 0.5, hunter("again", [1, [[0]]], [1, [[1]]]), walks([1, [0]], [1, [1]]), by=1
)

# On a ring of four, the bunny is in either of two opposite holes, and a check takes half of it. The
# two patches drop 4, 4, 2, 2, 2 and 2 of the weight 16.
HALVING = {
    "hops": [[1, 1], [1, 1]],
    "copies": [[[0, 2], [1, 3]], [[1, 3], [0, 2]]],
    "left": [8, 4, 2],
    "layers": [[[[4, 4], [[[0, 1]]] * 3]], [[[2, 2], [[[0, 1]]] * 3]], [[[1, 1], [[[0, 1]]]]]],
}
RING = Rules(nx.cycle_graph(4))
ANY_HOLE = hunter("again", *([1, [[hole]]] for hole in range(4)))
ON_A_RING = duel(RING, 3, 4, ANY_HOLE, {"rule": "patches", "patterns": [HALVING]})
BY_ROUND_3 = duel(RING, 37 / 64, 10 / 16, ANY_HOLE, ON_A_RING["evidence"]["bunny"], by=3)
PATTERN = "evidence bunny patterns 0"

TRUE = [ON_A_PAIR, IN_ONE_ROUND, ON_A_RING, BY_ROUND_3]

FALSE = [
    ("evidence", ON_A_PAIR, "evidence hunter then", "stop"),
    ("evidence", ON_A_PAIR, "evidence hunter sequences", []),
    ("evidence", ON_A_PAIR, "evidence hunter sequences 0 0", 0),
    ("evidence", ON_A_PAIR, "evidence hunter sequences 0 0", 10**18 + 1),
    ("evidence", ON_A_PAIR, "evidence hunter sequences 0 1", [[0]]),
    ("evidence", ON_A_PAIR, "evidence hunter sequences 0 1 0", [7]),
    ("evidence", IN_ONE_ROUND, "evidence hunter", TWICE_IN_A_HOLE),
    ("evidence", ON_A_PAIR, "evidence bunny rule", "sets"),
    ("evidence", ON_A_PAIR, "evidence bunny walks 0 1", [0]),
    ("evidence", ON_A_PAIR, "evidence bunny walks 0 1 1", 2),
    ("evidence", IN_ONE_ROUND, "claim by", 2),
    ("evidence", ON_A_PAIR, "evidence bound", {}),
    ("checks-a-round", ON_A_PAIR, "evidence hunter sequences 1 1 1", [0, 1]),
    ("bunny-reply", ON_A_PAIR, "claim at_most", [149, 100]),
    ("bunny-reply", ON_A_PAIR, "game bunny", "stay"),
    ("bunny-reply", BY_ROUND_3, "claim at_least", [38, 64]),
    ("walk-legal", ON_A_PAIR, "evidence bunny walks 0 1", [0, 0]),
    ("walk-legal", ON_A_PAIR, "game start", [0]),
    ("hunter-reply", ON_A_PAIR, "claim at_least", [151, 100]),
    ("hunter-reply", ON_A_PAIR, "game checks", 2),
    ("hunter-reply", IN_ONE_ROUND, "claim at_most", [49, 100]),
    ("evidence", ON_A_RING, f"{PATTERN} hops 0", [2, 1]),
    ("evidence", ON_A_RING, f"{PATTERN} left", [4, 8, 2]),
    ("evidence", ON_A_RING, f"{PATTERN} left", [8, 4, 2, 1]),
    ("evidence", ON_A_RING, f"{PATTERN} layers 0 0 0", [0, 0]),
    ("evidence", ON_A_RING, f"{PATTERN} layers 0 0 1", [[[0, 1]]]),
    ("evidence", ON_A_RING, f"{PATTERN} layers 0 0 1 2", [[1, 1]]),
    ("evidence", ON_A_RING, f"{PATTERN} copies 0 1 1", 4),
    ("one-check", ON_A_RING, "game checks", 2),
    ("patches-legal", ON_A_RING, "game start", [0, 1, 2]),
    ("patches-legal", ON_A_RING, "game moves 3", [2]),
    ("patches-apart", ON_A_RING, f"{PATTERN} copies 1", [[0, 2], [1, 3]]),
    ("patches-apart", ON_A_RING, f"{PATTERN} copies 0 1", [1, 1]),
    ("patches-apart", ON_A_RING, "evidence bunny patterns", [HALVING, HALVING]),
    ("patches-left", ON_A_RING, f"{PATTERN} left 2", 3),
    ("patches-closed", ON_A_RING, f"{PATTERN} layers 1 0 0", [3, 3]),
    ("patches-closed", ON_A_RING, f"{PATTERN} layers 0 0 0", [5, 4]),
    ("patches", ON_A_RING, "claim at_least", [301, 100]),
    ("patches", BY_ROUND_3, "claim at_most", [62, 100]),
]


def test_true_proofs_are_accepted(lean):
    assert [lean(proof) for proof in TRUE] == [PROVED] * len(TRUE)


@pytest.mark.parametrize(("obligation", "proof", "path", "value"), FALSE)
def test_each_forgery_fails_its_obligation(lean, obligation, proof, path, value):
    assert lean(changed(proof, path, value)) == ("refuted", obligation)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("format", "bunny-proof/2"),
        ("claim at_least", [1, 0]),
        ("claim at_most", [10**18 + 1, 1]),
        ("claim at_most", 2),
        ("claim by", 0),
        ("claim by", None),
        ("claim by", 10_001),
        ("claim fewest_checks", True),
        ("game bunny", "flee"),
        ("game poison", 1),
        ("game hunter", "walk"),
        ("game dead_end", "caught"),
        ("game", ON_A_PAIR["game"] | {"states": ["a", "b"], "hole_of": [0, None]}),
    ],
)
def test_what_is_no_duel_is_refused(lean, path, value):
    assert lean(changed(ON_A_PAIR, path, value))[0] == "malformed"


@pytest.mark.parametrize(
    ("proof", "words"),
    [
        (ON_A_PAIR, "the mean round of capture is exactly 3/2."),
        (ON_A_RING, "the mean round of capture is at least 3 and at most 4."),
        (BY_ROUND_3, "the chance of capture by round 3 is at least 37/64 and at most 5/8."),
    ],
)
def test_lean_says_what_it_proved(lean_program, tmp_path, proof, words):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(proof))
    printed = subprocess.check_output([lean_program.program, path], text=True)
    assert f"With best play on both sides, {words}\n" in printed
    assert "both sides may toss" in printed


# ------------------------------------------------------------------------ against trying everything


def test_exactly_the_bounds_of_the_best_replies_are_accepted(lean):
    chance = random.Random(0)
    for _ in range(250):
        proof = random_duel(chance)
        assert lean(proof) == PROVED, proof
        claim = proof["claim"]
        higher, lower = Fraction(*claim["at_least"]) + A_HAIR, Fraction(*claim["at_most"]) - A_HAIR
        failing = ["hunter-reply", "bunny-reply"]
        if "by" in claim:
            failing.reverse()
        answers = [
            lean(changed(proof, "claim at_least", higher.as_integer_ratio())),
            lean(changed(proof, "claim at_most", lower.as_integer_ratio())),
        ]
        assert answers == [("refuted", obligation) for obligation in failing], proof


# --------------------------------------------------------------------------- what the engine writes


@pytest.mark.usefixtures("lean_program")
@pytest.mark.parametrize("question", ["5", "100", "5 --by 4", "cycle:6 --checks 2 --bunny stay"])
def test_the_proofs_of_the_command_are_accepted(tmp_path, question):
    path = tmp_path / "duel.json"
    bunny("duel", *question.split(), "--time-limit", "3", "--proof", path)
    answer = bunny("check", "--lean", path)
    assert answer.code == 0 and "Lean proved With best play on both sides" in answer.prose
