"""Dead ends that catch, and deadlines for the fewest checks, as a user meets them."""

import json
from pathlib import Path

import networkx as nx
import pytest

from bunnyproof import Game, hunter_number
from tests.support import accepted, bunny


@pytest.fixture(autouse=True)
def in_a_folder_with_arcs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("arcs.dot").write_text("digraph { a -> b -> c -> a; c -> d; c -> e }")


@pytest.mark.parametrize(
    ("rule", "rounds", "words"), [("stay", 5, "it stays"), ("caught", 3, "it is caught")]
)
@pytest.mark.parametrize("engine", ["sets", "z3"])
def test_the_board_line_says_which_rule_holds(rule, rounds, words, engine):
    found = bunny("search", "arcs.dot", "--dead-end", rule, "--engine", engine, "--proof", "p.json")
    assert f"has {rounds} rounds" in found.prose and f"in a dead end {words}" in found.prose
    assert bunny("check", "p.json").code == 0


def test_a_board_without_dead_ends_has_the_usual_answer_and_proof():
    found = bunny("search", 100, "--dead-end", "caught", "--proof", "p.json")
    assert "196 rounds" in found.prose and "dead end" not in found.prose
    assert bunny("check", "p.json").code == 0


def test_a_proof_under_one_rule_is_none_under_the_other():
    bunny("search", "arcs.dot", "--dead-end", "caught", "--proof", "p.json")
    proof = json.loads(Path("p.json").read_text())
    del proof["game"]["dead_end"]
    Path("p.json").write_text(json.dumps(proof))
    assert bunny("check", "p.json").code == 1


def test_a_board_without_a_cycle_needs_no_check():
    result = hunter_number(Game(nx.path_graph(4, nx.DiGraph), dead_end="caught"))
    assert (result.at_most, len(result.sequence)) == (0, 4) and accepted(result)


@pytest.mark.parametrize(("within", "checks"), [(1, 10), (2, 5), (15, 2), (16, 1)])
def test_a_deadline_costs_checks(within, checks):
    found = bunny("hunters", 10, "--within", within, "--proof", "p.json", "--explain")
    assert f"capture by round {within} are {checks}." in found.prose
    assert f"no sequence guarantees capture within {within} round" in bunny("check", "p.json").prose
