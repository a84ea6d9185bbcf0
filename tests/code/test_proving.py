"""`prove` for code: a refutation, or a text in N that the runs match."""

import pytest

from bunnyproof import CodeUnsettled, Game, prove_code, verify
from tests.support import bunny

HUNT = """
def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]
def slips(n): return sweep(n)[: -1 if n == 77 else None]
def stuck(t): return 1
"""


def up(first, last, step=1):
    return list(range(first, last + 1, step))


def sweep(n):
    return up(2, n - 1) + up(2, n - 1)[::-1]


def endless(n):
    while True:
        yield from sweep(n)


@pytest.mark.parametrize(
    ("code", "text", "first"),
    [
        (endless, "2..N-1, N-1..2", 3),
        (lambda n: [None, 1, *sweep(n), n], "wait, 1..N-1, N-1..2, N", 3),
        (lambda n: [2, 2, 3, 3, 2] if n == 4 else sweep(n), "2..N-1, N-1..2", 5),
        (lambda n: [*up(1, n, 3), None, *sweep(n)], "1..N by 3, wait, 2..N-1, N-1..2", 3),
        (lambda n: [n // 2, None, *sweep(n)], "N/2, wait, 2..N-1, N-1..2", 3),
        (
            lambda n: up(1, n) + up(2 - n % 2, n),
            "(1..N, 2..N) if N is even else (1..N, 1..N)",
            3,
        ),
        (
            lambda n: [i for i in up(2, n - 1) for _ in "ab"] + [None] + sweep(n),
            "(i, i) for i in 2..N-1, wait, 2..N-1, N-1..2",
            3,
        ),
    ],
)
def test_the_text_that_fits(code, text, first):
    verdict = prove_code(code)
    assert isinstance(verdict, CodeUnsettled) and verdict.tried == tuple(range(3, 129))
    assert verdict.text == text
    assert verdict.matched == tuple(range(first, 129))
    for holes in (200, 201):
        assert verify(Game(holes), text).rounds == verify(Game(holes), code).rounds
    assert verdict.theorem.claim.text == text and verdict.theorem.word != "refuted"


def test_a_text_with_several_checks_a_round():
    verdict = prove_code(lambda n: [(i, i + 1) for i in range(1, n)], checks=2)
    assert verdict.text == "{i, i+1} for i in 1..N-1"


def test_no_text_is_claimed_for_runs_that_it_does_not_match():
    verdict = prove_code(lambda n: [1] * (n == 50) + sweep(n))
    assert isinstance(verdict, CodeUnsettled) and verdict.text is None is verdict.theorem


def test_the_command(write):
    write("hunt.py", HUNT)
    outcome = bunny("prove", "--python", "hunt.py:sweep", "--where", "odd", "--json")
    answer = outcome.json
    assert (outcome.code, answer["verdict"], answer["text"]) == (3, "unknown", "2..N-1, N-1..2")
    assert answer["theorem"]["verdict"] == "proved" and answer["matched"][:2] == [3, 5]
    outcome = bunny("prove", "--python", "hunt.py:slips", "--json")
    assert (outcome.code, outcome.json["smallest_failure"]) == (1, 77)
    outcome = bunny("prove", "--python", "hunt.py:stuck", "--per-round")
    assert outcome.code == 3 and "1, repeat" in outcome.prose
    assert bunny("prove", "--python", "hunt.py:sweep", "--lean", "Out.lean").code == 2
    assert bunny("prove").code == 2


def test_a_program():
    command = "seq 1 $((BUNNY_HOLES - 2)); seq $((BUNNY_HOLES - 2)) -1 1"
    assert (
        "the text 1..N-2, N-2..1 is proved" in bunny("prove", "--run", command, "--base", 0).prose
    )
    outcome = bunny("prove", "--run", command)
    assert outcome.code == 1 and "write --base 0" in outcome.prose
