"""The table of values on the claims page says what its proofs prove."""

import json
from fractions import Fraction

import pytest

from tests.docs.markdown import links, table_rows
from tests.support import ROOT, bunny

PROOFS = ROOT / "proofs"
ROWS = [row for row in table_rows(PROOFS / "README.md") if "(duels/" in row[-1]]


@pytest.mark.parametrize(("board", "at_least", "at_most", "gap", "proof"), ROWS)
def test_each_row_is_proved(board, at_least, at_most, gap, proof):
    path = PROOFS / links(proof)[0]
    outcome = bunny("check", path)
    assert outcome.code == 0 and "the mean round of capture" in outcome.prose
    written = json.loads(path.read_text())
    moves = [[to - 1 for to in own] for own in neighbours(*board.strip("`").split(":"))]
    assert (written["game"]["moves"], written["game"]["checks"]) == (moves, 1)
    least, most = (Fraction(*written["claim"][bound]) for bound in ("at_least", "at_most"))
    assert Fraction(at_least) <= least <= most <= Fraction(at_most)
    assert most - least <= Fraction(gap)


def neighbours(family, size):
    holes = range(1, int(size) + 1)
    distances = {1} if family == "path" else {1, len(holes) - 1}
    return [[to for to in holes if abs(to - hole) in distances] for hole in holes]


def test_every_proof_has_a_row():
    listed = {PROOFS / links(row[-1])[0] for row in ROWS}
    assert listed == set(PROOFS.glob("duels/*.json")) != set()
