"""Formulas, loops and conditions, read and written."""

import pytest
from hypothesis import example, given, strategies as st

from strategies.errors import InputError
from strategies.formulas import Formula, N
from strategies.notation.expand import expand
from strategies.notation.parser import parse
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from tests.strategies.test_notation import brief, read
from tests.support import bunny

SEVEN = tuple(range(1, 8))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{i, i+1} for i in 1..N-1", "1+2 2+3 3+4 4+5 5+6 6+7"),
        ("{1,2}, {2,3}, ..., {N-1,N}", "1+2 2+3 3+4 4+5 5+6 6+7"),
        ("(i, i) for i in 2..4", "2 2 3 3 4 4"),
        ("1, i for i in N..2 by 2, 1", "1 7 5 3 1"),
        ("{1, i} for i in 3..4, {1, i} for i in 4..3", "1+3 1+4 1+4 1+3"),
        ("i and i+2 for i in 1 to 2", "1+3 2+4"),
        ("(1..i) for i in 1..3", "1 1 2 1 2 3"),
        ("(j for j in i..1) for i in 1..3", "1 2 1 3 2 1"),
        ("{i..i+2} for i in 1..2", "1+2+3 2+3+4"),
        ("{2*i for i in 1..N/2}, 1", "2+4+6 1"),
        ("(i, wait) for i in 1..2", "1 _ 2 _"),
        ("(i for i in 1..2) x2", "1 2 1 2"),
        ("(i for i in 1..2), (k for k in 2..1)", "1 2 2 1"),
        ("i for i in 1..2, repeat", "| 1 2"),
        ("3, repeat(i for i in 1..2)", "3 | 1 2"),
        ("N/2, (N+1)/2, 2*N/3, 1+N/2, 2*(N/2), N-N/3", "3 4 4 4 6 5"),
        ("(N/2)..(N+3)/2", "3 4 5"),
        ("1, 2, ..., N/2", "1 2 3"),
        ("{2*i+1, N-i} for i in 0..1", "1+7 3+6"),
        ("{2+3*i, i*2+1} for i in 0..(N-3)/3", "2+1 5+3"),
        ("{(i+1), -i+N} for i in 1..2", "2+6 3+5"),
        ("(i-3)/2+2 for i in 1..4", "1 1 2 2"),
        ("(1, 2) if N is even else (3, 4)", "3 4"),
        ("(1, 2) if N is odd else (3, 4)", "1 2"),
        ("1 if N mod 3 is 0 else 2 if N % 3 == 1 else 3", "2"),
        ("1, wait if N is odd, 2, (3) if N is even", "1 _ 2"),
        ("1, (N-1) if N is even else (N-2), 2", "1 5 2"),
        ("1, (2..3) if N is odd else (4), 5", "1 2 3 5"),
        ("((i) if N is even else (i, i)) for i in 1..2", "1 1 2 2"),
        ("1+N, 2", "1+7 2"),
        ("2, ..., 4, (3, 4, 4) x2", "2 3 4 3 4 4 3 4 4"),
        ("A plan for a line\n\n2, 3", "2 3"),
    ],
)
def test_meanings(text, expected):
    assert brief(read(text, SEVEN)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("i, i+1 for i in 1..3", "i has no value here"),
        ("i for i in 1..i", "i has no value here"),
        ("for i in 1..3 {i}", "`for` follows"),
        ("i for i in A..C", "runs over numbers"),
        ("{i, j} for i in 1..2 for j in 3..4", "inner loop"),
        ("[i, i+1] for i in 1..2", "one round or several"),
        ("x for x in 1..2", "call the counter"),
        ("i*i for i in 1..2", "by a number"),
        ("N/i for i in 1..2", "only by a number"),
        ("N/0", "at least 1"),
        ("N-1/2", "what is divided"),
        ("N/2/3", "what is divided"),
        ("1/N/2", "only by a number"),
        ("{i, i+1} for i in 1..N", "round 7 names hole 8"),
        ("{{i, 1} for i in 2..3, 4}, 1", "holds only holes"),
        ("2, 3 if N is even else 3, 2", "which rounds depend"),
        ("(2) if N is even else", "ends too soon"),
        ("(2) if N is even else ()", "brackets are empty"),
        ("(2) if N is even, 3 else 4", "a condition is written"),
        ("if N is even 2", "a condition is written"),
        ("2 if N > 5 else 3", "if N is even"),
        ("2 if N mod 3 is 3", "never 3"),
        ("2 if N is even", "leave the strategy empty"),
        ("1, repeat(2 if N is even)", "repeats empty"),
        ("1 for i in 1..99999999999", "10,000,000 rounds"),
        ("((1 if N is even) for i in 1..9999) for j in 1..9999", "10,000,000 rounds"),
        ("((((1 for a in 1..2) for b in 1..2) for c in 1..2) for d in 1..2) for e in 1..2", "nest"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, SEVEN)


def test_a_loop_names_hole_zero_only_if_it_checks_it():
    assert parse("{i, i+1} for i in 0..N-2").names_zero
    assert not parse("i+1 for i in 0..N-1").names_zero


def test_a_counter_cannot_be_a_hole():
    with pytest.raises(InputError, match="cannot stand here"):
        read("i for i in 1..2", (1, 2, "i"))


@pytest.mark.parametrize(
    "text",
    [
        "{i, i+1} for i in 1..99",
        "{1, i} for i in 3..100, {1, i} for i in 100..3",
        "(i, i) for i in 2..99",
        "{i, 101-i} for i in 1..50",
        "{i, i+2} for i in 2..98 by 3",
        "{2*i+1, 3*i+50} for i in 0..9",
        "{i..i+4} for i in 1..20",
        "7, (i, wait, {i, 90}) for i in 20..1, 2..99",
        "9, (2, 3) x50, (wait) x9",
        "9, repeat({i, i+1} for i in 1..20)",
        "{1, 2}, {2, 3}, {3, 4}",
    ],
)
def test_the_writer_folds(text):
    holes = tuple(range(1, 101))
    assert write_sequence(read(text, holes), holes) == text


@st.composite
def patterned_rounds(draw):
    rounds = []
    for _ in range(draw(st.integers(1, 4))):
        check = st.tuples(st.integers(-5, 5), st.integers(-3, 3))
        block = draw(st.lists(st.lists(check, max_size=4), min_size=1, max_size=3))
        for turn in range(draw(st.integers(1, 8))):
            for checks in block:
                rounds.append(tuple(dict.fromkeys(hole + turn * step for hole, step in checks)))
    return tuple(rounds)


@given(patterned_rounds(), st.data())
def test_what_is_folded_reads_back(rounds, data):
    holes = tuple(range(-30, 31))
    sequence = CheckSequence(rounds, data.draw(st.none() | st.integers(0, len(rounds) - 1)))
    assert read(write_sequence(sequence, holes), holes) == sequence


formulas = st.recursive(
    st.sampled_from([N, Formula.variable("i")]) | st.builds(Formula, st.integers(-9, 9)),
    lambda inner: (
        st.builds(Formula.__add__, inner, inner)
        | st.builds(Formula.__mul__, inner, st.integers(-3, 3))
        | st.builds(Formula.__floordiv__, inner, st.integers(2, 4))
    ),
    max_leaves=6,
)


@given(formulas)
@example(N // 2 // 2)
def test_a_formula_reads_back(formula):
    values = [formula.value({"N": 7, "i": i}) for i in (1, 2, 3)]
    holes = tuple(dict.fromkeys([*values, *range(100, 107)]))[:7]
    text = f"({{{formula}}}, wait) for i in 1..3"
    # Sums such as 1+N, with no counter and no other sign, are two checks.
    if "i" in formula.variables() or "/" in text:
        assert [checks[0] for checks in expand(parse(text), holes)[::2]] == values


@pytest.mark.parametrize("board", ["grid:2x30", "cycle:100"])
def test_a_search_prints_a_loop_that_verify_reads(board):
    found = bunny("search", board, "--json").json
    assert len(found["notation"]) < 160
    replayed = bunny("verify", board, found["notation"], "--json").json
    assert replayed["sequence"] == found["sequence"]
