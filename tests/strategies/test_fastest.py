"""The catalog's `fastest` wins every line in the fewest rounds, and is refused elsewhere."""

import networkx as nx
import pytest

from bunnyproof import Game, load_board, read_strategy, verify
from strategies.errors import InputError
from strategies.fastest import fastest_on_line
from tests.line_formula import line_rounds
from tests.support import Rules, bunny


@pytest.mark.parametrize("checks", range(1, 13))
def test_it_wins_in_exactly_the_rounds_of_the_formula(checks):
    for holes in range(3, 8 * checks + 12):
        verdict = verify(Game(nx.path_graph(range(1, holes + 1)), checks=checks), "fastest")
        assert verdict.rounds == len(verdict.sequence) == line_rounds(holes, checks), holes
        assert verdict.sequence.width <= checks


@pytest.mark.parametrize("checks", range(1, 5))
@pytest.mark.parametrize("base", [0, 1])
def test_brute_force_finds_nothing_faster(checks, base):
    for holes in range(1, 9):
        rules = Rules(nx.path_graph(range(base, base + holes)))
        sequence = fastest_on_line(holes, checks, base)
        assert {hole for checked in sequence for hole in checked} <= set(rules.graph)
        assert rules.worst_case(sequence.rounds) == len(sequence) == rules.fewest_rounds(checks)


def test_with_one_check_it_is_the_sweep():
    for holes in range(3, 12):
        board = load_board(holes)
        assert read_strategy(board, " Fastest ").strategy == read_strategy(board, "sweep").strategy


@pytest.mark.parametrize(("base", "middle"), [(1, [2, 5]), (0, [1, 4])])
def test_verify_takes_the_checks_and_the_numbering(base, middle):
    outcome = bunny("verify", 6, "fastest", "--checks", 2, "--base", base, "--json")
    assert (outcome.code, outcome.json["rounds"]) == (0, 3)
    assert outcome.json["sequence"][1] == middle


def test_odds_takes_the_checks():
    outcome = bunny("odds", 100, "fastest", "--checks", 3)
    assert outcome.code == 0
    row = next(text.split() for text in outcome.out.splitlines() if text.startswith("fastest"))
    assert row[-2:] == ["0", "40"]


def test_it_is_judged_like_any_other_strategy_against_another_bunny():
    assert bunny("verify", 10, "fastest", "--checks", 2, "--bunny", "stay").code == 1


@pytest.mark.parametrize(
    "graph",
    [
        nx.cycle_graph(5),
        nx.star_graph(3),
        nx.empty_graph(4),
        nx.path_graph(4, nx.DiGraph),
        nx.path_graph([1, 3, 2, 4]),
        nx.path_graph([2, 3, 4, 5]),
        nx.path_graph("abcd"),
    ],
    ids=["ring", "star", "no edges", "one way", "out of order", "from 2", "named"],
)
def test_any_other_board_is_refused(graph):
    with pytest.raises(InputError, match="fastest needs a line whose holes are numbered in order"):
        verify(Game(graph, checks=2), "fastest")


def test_prove_refuses_it_and_says_what_to_do():
    outcome = bunny("prove", "fastest", "--checks", 2)
    assert outcome.code == 2
    assert "give it to `bunny verify`" in " ".join(outcome.err.split())


def test_a_hole_of_that_name_is_still_a_hole():
    game = Game(nx.path_graph(["slowest", "fastest"]), start=["fastest"])
    assert verify(game, "fastest").sequence.rounds == (("fastest",),)


def test_no_checks_at_all_are_refused():
    with pytest.raises(InputError, match="checks must be a whole number of at least 1"):
        read_strategy(load_board(5), "fastest", checks=0)
