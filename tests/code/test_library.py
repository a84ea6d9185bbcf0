"""Code as a strategy in the user's own tests."""

import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, strategies as st

from bunnyproof import (
    CheckSequence,
    Command,
    Game,
    InputError,
    PythonCode,
    assert_catches,
    odds,
    verify,
    verify_range,
)
from tests.support import bunny
from verifier.code.repeats import repeating_form

LINE = Game(6)


def sweep(n):
    return [*range(2, n), *range(n - 1, 1, -1)]


def peek(hole):
    return "the real one"


def by_function(n):
    return any(peek(hole) for hole in sweep(n))


class Stepper:
    def __init__(self, n):
        self.plan = iter(sweep(n))

    def guess(self):
        return next(self.plan)

    def solve(self):
        return any(self.guess(hole) for hole in self.plan)


@pytest.mark.parametrize(
    "code",
    [
        lambda n, check: any(map(check, sweep(n))),
        lambda n: CheckSequence(tuple((hole,) for hole in sweep(n))),
        PythonCode(by_function, look="peek"),
        PythonCode(Stepper, method="guess"),
        PythonCode(Stepper, method="solve", look="guess"),
        PythonCode(lambda t, n: sweep(n)[t], per_round=True),
        Command(["printf", "%s\\n", *map(str, sweep(6))]),
    ],
)
def test_each_shape(code):
    assert verify(LINE, code).rounds == 8
    assert odds(LINE, code).mean_exact == odds(LINE, "sweep").mean_exact
    assert peek(1) == "the real one" and Stepper(6).guess() == 2


def test_a_function_keeps_its_own_errors():
    with pytest.raises(ZeroDivisionError):
        verify(LINE, lambda n: [n // 0])


def test_arrays_inside_a_round_are_refused_as_holes():
    with pytest.raises(InputError, match="round 1 names"):
        verify(LINE, lambda n: [np.where(np.arange(n) >= hole) for hole in sweep(n)])


def test_a_function_that_keeps_something_between_calls_is_refused():
    rounds = iter(sweep(6) * 2 + [1])
    with pytest.raises(InputError, match="not one fixed sequence"):
        verify(LINE, lambda n: [next(rounds)])


def test_the_library_gives_the_notes_of_the_command_line_once_each(write):
    write("line.csv", "from,to\n1,2\n2,3\n")
    for board, text in [("line.csv", "2, 2"), ("6", "sweep"), ("6", "1..N-2, N-2..1")]:
        notes = verify(Game(board), text).notes
        assert notes and list(notes) == bunny("verify", board, text, "--json").json["notes"]
        assert len(set(notes)) == len(notes)


def test_holes_that_are_tuples_come_from_a_file(write):
    write("hunt.py", "def plan(n): return [(0, 1), {(0, 1)}]")
    assert verify(Game(nx.grid_2d_graph(1, 3)), PythonCode("hunt.py:plan")).rounds == 2


def test_a_range():
    assert verify_range("3..9", sweep).largest.rounds == 14
    assert verify_range("4..9", "two-pass", base=0).smallest_failure == 5
    assert verify_range("3..9", sweep, bunny="stay").word == "refuted"
    with pytest.raises(InputError, match="only one board"):
        verify_range("3..9", itertools.repeat(2))


def test_the_assertion_shows_the_escape_and_why():
    assert assert_catches(LINE, sweep, within=8).rounds == 8
    for game in (LINE, 6, "path:6", "6..9"):
        with pytest.raises(AssertionError, match=r"(?s)Refuted.*Escape +2, 1, .*Why .*parity"):
            assert_catches(game, "bounce")
    with pytest.raises(AssertionError, match=r"(?s)Unknown.*Still free"):
        assert_catches(6, itertools.repeat(1), horizon=9)


@pytest.mark.parametrize("game", [LINE, 6, "4..6"])
def test_the_assertion_does_not_pass_on_checks_that_nobody_allowed(game):
    def two_passes_in_lists(n):
        return [range(2, n), range(2, n)]

    with pytest.raises(InputError, match="give checks="):
        assert_catches(game, two_passes_in_lists)
    for strategy in ([[2, 3], [2, 3]], "{2, 3}, {2, 3}", lambda n: "{2, 3}, {2, 3}"):
        with pytest.raises(InputError, match="give checks="):
            assert_catches(game, strategy)
    assert assert_catches(6, two_passes_in_lists, checks=4).rounds == 2


def test_the_assertion_speaks_python():
    assert [row.holes for row in assert_catches(range(3, 6), sweep).boards] == [3, 4, 5]
    with pytest.raises(AssertionError, match="base=0"):
        assert_catches(6, [hole - 1 for hole in sweep(6)])
    with pytest.raises(InputError, match=r"PythonCode\(function, look="):
        assert_catches(6, by_function, look="peek")
    with pytest.raises(InputError, match=r'PythonCode\("hunt.py:plan"\)'):
        assert_catches(6, "hunt.py:plan")


@pytest.mark.parametrize(
    "make",
    [
        lambda: PythonCode(5),
        lambda: PythonCode(sweep, method="guess"),
        lambda: PythonCode(sweep, look=peek),
        lambda: PythonCode(sweep, hop="hop"),
        lambda: PythonCode(sweep, time_limit=0),
        lambda: Command([1]),
        lambda: assert_catches(range(3, 9, 2), sweep),
        lambda: assert_catches(6, sweep, bunnies=2),
        lambda: verify(LINE, Command(["./no such program"])),
        lambda: assert_catches(LINE, sweep, bunny="stay"),
        lambda: verify_range("3..4", sweep, bunny=3),
    ],
)
def test_wrong_arguments(make):
    with pytest.raises(InputError):
        make()


@given(st.lists(st.integers(1, 2), max_size=5), st.lists(st.integers(1, 2), min_size=1, max_size=5))
def test_the_repeating_form_is_the_sequence_and_is_no_longer(opening, cycle):
    sequence = CheckSequence(tuple((hole,) for hole in opening + cycle), len(opening))
    found = repeating_form(sequence.first(40))
    assert found.first(200) == sequence.first(200) and len(found) <= len(sequence)


def test_rounds_that_do_not_repeat_have_no_repeating_form():
    assert repeating_form(CheckSequence(tuple((hole,) for hole in [*range(50), 1, 1, 1]))) is None
