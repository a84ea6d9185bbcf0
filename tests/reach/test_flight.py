"""A bunny's moves against the rules, in every hole and after every small round."""

from itertools import product

import networkx as nx
import pytest

from tests.support import Rules
from verifier.model import flight
from verifier.model.flight import Flight, distances

FORESTS = {
    "one hole": nx.empty_graph(1),
    "line": nx.path_graph(5),
    "tree": nx.random_labeled_tree(8, seed=1),
    "three trees": nx.Graph({0: [3, 5], 1: [4, 6], 2: [], 4: [7], 5: [8]}),
    "loops": nx.Graph([(0, 0), (0, 1), (1, 1), (1, 2), (1, 3), (4, 5), (5, 5)]),
    "hub": nx.star_graph(9),
    "hub with a tail": nx.Graph([*nx.star_graph(9).edges, (9, 10)]),
    "arcs": nx.DiGraph([(0, 1), (0, 2), (3, 0), (2, 4), (4, 2), (4, 5)]),
}
BOARDS = FORESTS | {
    "triangle": nx.cycle_graph(3),
    "ring": nx.cycle_graph(6),
    "ring with a tail": nx.Graph([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 1)]),
    "tree and ring": nx.disjoint_union(nx.path_graph(3), nx.cycle_graph(4)),
}


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("bunny", ["move", "flee"])
def test_moves_and_where_they_change(name, bunny):
    game_rules = Rules(BOARDS[name], bunny)
    fleeing, holes = game_rules.game().rules.choice, range(len(BOARDS[name]))
    rounds = game_rules.all_rounds(2)
    moves = {checks: [game_rules.moves(hole, checks) for hole in holes] for checks in rounds}
    for checks in rounds:
        assert [set(fleeing.moves(hole, checks)) for hole in holes] == moves[checks]
        allowed = [{to for to in holes if fleeing.allows(hole, to, checks)} for hole in holes]
        assert allowed == moves[checks]
        score = fleeing.distances_from(checks)
        for hole in holes:
            options = game_rules.moves(hole, ())
            best = max(score[to] for to in options)
            assert {to for to in options if score[to] == best} == moves[checks][hole]
    assert fleeing.depends_on_checks is (bunny == "flee")
    for before, after in product(rounds, repeat=2):
        differing = set()
        for hole in holes:
            if targets := moves[before][hole] ^ moves[after][hole]:
                differing |= {hole, *targets}
        assert differing <= set(fleeing.changed(before, after)) <= set(holes)


def test_every_cycle_is_noticed():
    for graph in nx.graph_atlas_g()[1:209]:
        forest = flight._Forest.of(Rules(graph).game().board.neighbours)
        assert (forest is not None) == nx.is_forest(graph)


def test_distances():
    assert distances(((1,), (0, 2), (1, 3), (2,), ()), (0, 3)) == [0, 1, 1, 0, 5]


@pytest.mark.parametrize("name", FORESTS)
def test_one_check_in_a_forest_costs_no_search_of_the_board(monkeypatch, name):
    monkeypatch.setattr(flight, "distances", lambda *_: pytest.fail("the board was searched"))
    game_rules, graph = Rules(FORESTS[name], "flee"), FORESTS[name].to_undirected()
    fleeing = game_rules.game().rules.choice
    for a, b in product(graph, repeat=2):
        assert set(fleeing.moves(a, (b,))) == game_rules.moves(a, (b,))
        if nx.has_path(graph, a, b):
            between = nx.shortest_path(graph, a, b) if a != b else []
            assert sorted(fleeing.changed((a,), (b,))) == sorted(between)


@pytest.mark.parametrize(("hub", "times"), [(nx.wheel_graph(51), 2), (nx.star_graph(50), 0)])
def test_a_hub_works_out_its_moves_once_and_in_a_forest_never(monkeypatch, hub, times):
    asked, moves = [], Flight.moves
    monkeypatch.setattr(Flight, "moves", lambda *given: asked.append(given) or moves(*given))
    game_rules = Rules(hub, "flee")
    fleeing = game_rules.game().rules.choice
    for check in (1, 2):
        allowed = {to for to in range(1, 51) if fleeing.allows(0, to, (check,))}
        assert allowed == game_rules.moves(0, (check,))
    assert len(asked) == times
