"""What `rules.py` derives from a game, against brute force and against its definitions."""

import networkx as nx
import pytest

from bunnyproof import Game, InputError
from tests.rules.combinations import COMBINATIONS, name_of, random_games
from tests.support import ROOT
from verifier.model import rules as rules_module
from verifier.model.looping import Looping


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_what_is_derived(combination):
    for by_rules, _ in random_games(combination, 8, most_holes=6):
        rules, states = by_rules.game().rules, list(by_rules.graph)
        traps = tuple(state for state in states if not by_rules.moves(state, ()))
        assert rules.traps == traps
        graph = nx.DiGraph({state: by_rules.moves(state, ()) or {state} for state in states})
        assert rules.moves == tuple(tuple(sorted(graph[state])) for state in states)
        assert rules.sources == tuple(tuple(sorted(graph.pred[state])) for state in states)
        assert rules.move_count == graph.number_of_edges()
        assert rules.moves_are_symmetric == (set(graph.edges) == set(graph.reverse().edges))
        either_way = graph.to_undirected()
        assert rules.neighbours == tuple(tuple(sorted(either_way[state])) for state in states)
        if nx.is_bipartite(either_way):
            assert all({rules.colours[a], rules.colours[b]} == {0, 1} for a, b in graph.edges)
        else:
            assert rules.colours is None

        walks = by_rules.hunter == "walk"
        assert rules.moves_ignore_checks == (by_rules.bunny != "flee")
        assert rules.hunter_checks_anywhere == (not walks)
        assert rules.hunter_has_memory == (walks or by_rules.poison > 1)
        is_unusual = by_rules.bunny == "flee" or by_rules.poison or by_rules.hole_of or traps
        assert rules.is_plain == (not is_unusual)
        if walks:
            steps = [sorted({hole, *by_rules.graph[hole]}) for hole in states]
            assert list(map(list, rules.hunter_moves)) == steps


def test_poison_lasts_exactly_its_rounds():
    assert Game(5).rules.turn((4,), [(2,)]) == ((4,), (4,), ())
    rules = Game(5, poison=2).rules
    assert rules.turn((4,), [(0,), (1,), (2,)]) == ((4,), (4,), (2, 4))
    turns = rules.turns(Looping([(0,), (1,)], 1))
    assert [turn.poisoned for turn in turns.items] == [(0,), (0, 1), (1,), (1,)]
    assert turns.repeat_from == 3


@pytest.mark.parametrize(
    ("chosen_rules", "catches"),
    [
        ({"poison": 2}, 6),
        ({"poison": 9}, 9),
        ({"hole_of": lambda state: state % 2}, 6),
        ({"hole_of": lambda state: state % 2, "poison": 2}, 12),
    ],
)
def test_the_limit_on_what_a_sequence_covers(monkeypatch, chosen_rules, catches):
    game, rounds = Game(4, **chosen_rules), Looping([(0,), (1,), (0,)])
    monkeypatch.setattr(rules_module, "MAX_CHECKS", catches)
    assert len(game.rules.turns(rounds).items) == 3
    monkeypatch.setattr(rules_module, "MAX_CHECKS", catches - 1)
    with pytest.raises(InputError) as refusal:
        game.rules.turns(rounds)
    assert str(refusal.value) == (
        f"the strategy has more than {catches - 1} checks, counting each once for each state and"
        " each round that it covers, which is the limit"
    )


@pytest.mark.parametrize("rule", ["bunny", "hunter"])
def test_a_rule_with_no_meaning_yet_is_not_played_as_the_usual_one(rule):
    game = Game(5)
    vars(game)[rule] = "fly"
    with pytest.raises(AssertionError, match="fly"):
        rules_module.Rules(game.board, game.states, game)


def test_the_limit_on_finding_jumps_is_the_one_in_the_manual():
    row = f"where jumps land | {rules_module._MOST_ARCS_FOLLOWED:,} |"
    assert row in (ROOT / "docs/limits.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("limit", "needed", "words"),
    [
        ("MAX_MOVES", 10, "with these jumps, the board has more than 9 moves"),
        ("_MOST_ARCS_FOLLOWED", 50, "finding these jumps has more than 49 steps"),
    ],
)
def test_the_limits_on_jumps(monkeypatch, limit, needed, words):
    monkeypatch.setattr(rules_module, limit, needed)
    assert Game("cycle:5", jump=2).rules.move_count == 10
    monkeypatch.setattr(rules_module, limit, needed - 1)
    with pytest.raises(InputError, match=words):
        Game("cycle:5", jump=2).rules  # noqa: B018
