"""The fewest checks against brute force, with every proof put to the checker."""

import json
from math import ceil, log2
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings

from bunnyproof import (
    Captures,
    Game,
    HunterBounds,
    HunterNumber,
    Impossible,
    InputError,
    Solved,
    Unfinished,
    hunter_number,
    load_board,
    shortest,
    verify,
)
from tests.rules.combinations import COMBINATIONS, name_of, random_games
from tests.search.support import compile_at_once, interrupt_after
from tests.support import Rules, accepted, altered_tree, bunny, rules, small_graphs
from verifier.model import budget as work
from verifier.search.hunters import (
    bracket,
    by_exhaustion,
    by_plans,
    by_refuge,
    other_rules,
    refutations,
)
from verifier.search.hunters.nearby import plan_nearby
from verifier.search.hunters.plans import Piece
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.tree_order import tree_order
from verifier.search.hunters.walking import walked_sweep
from verifier.search.turns import finish


def assert_exact(game_rules):
    result = hunter_number(game_rules.game())
    if isinstance(result, Impossible):
        assert game_rules.fewest_rounds(len(game_rules.holes)) is None
    else:
        assert isinstance(result, HunterNumber) and result.at_least == result.at_most
        assert game_rules.worst_case(result.sequence.rounds) == len(result.sequence)
        assert result.sequence.width <= result.at_most
        assert result.at_least == 1 or game_rules.fewest_rounds(result.at_least - 1) is None
    assert accepted(result)
    return result


def assert_obstructs(game_rules, result):
    """A bunny that only ever moves among those holes survives one check fewer."""
    holes = set(result.obstruction)
    moves = {hole: game_rules.moves(hole, ()) & holes for hole in holes}
    assert all(moves.values())
    within = Rules(nx.DiGraph(moves), start=holes.intersection(game_rules.start))
    assert within.fewest_rounds(result.at_least - 1) is None


def piece_of(graph, bunny="move"):
    return SubBoard.whole(Game(graph, bunny=bunny), work.Budget())


def wins(piece, plan):
    rounds = Piece(piece, plan).rounds_for_every_class()
    return isinstance(verify(piece.game, piece.game.board.sequence(rounds)), Captures)


@pytest.fixture(params=["as it comes", "heuristics, trimmed and confined", "compiled"])
def route(request, monkeypatch):
    """Small boards skip most methods, so those have to be forced."""
    if request.param != "as it comes":
        for module in (bracket, by_plans):
            monkeypatch.setattr(module, "MOST_HOLES_OF_A_SMALL_PIECE", 0)
        monkeypatch.setattr(by_plans, "greedy_sequence", lambda *_: None)
        for module in (by_exhaustion, by_plans):
            monkeypatch.setattr(module, "first_orders", lambda _: ())
        monkeypatch.setattr(refutations, "_FEWEST_SETS_TO_TRIM", 0)
        monkeypatch.setattr(refutations, "_MOST_SETS_TIMES_HOLES", 0)
    if request.param == "compiled":
        monkeypatch.setattr(bracket, "_HEAD_START_PER_HOLE", 0)
        monkeypatch.setattr(by_refuge, "refuge", lambda *_: None)
        compile_at_once(monkeypatch)


@pytest.mark.parametrize("bunny", ["move", "stay"])
def test_all_graphs_of_up_to_six_holes(bunny):
    for graph in small_graphs(6):
        game_rules = Rules(graph, bunny)
        result = assert_exact(game_rules)
        if result.at_least > 1:
            assert_obstructs(game_rules, result)


@settings(max_examples=80)
@given(rules(8, bunnies=("move", "stay")))
def test_any_plain_game(route, game_rules):
    result = assert_exact(game_rules)
    if result.at_least > 1:
        assert_obstructs(game_rules, result)


def test_sparse_boards_with_one_way_arcs_and_narrow_starts(route):
    chance = Random(1)
    for _ in range(25):
        graph, start = altered_tree(chance, chance.randint(9, 14), most_added=4, share_lost=0.1)
        assert_exact(Rules(graph, start=start))


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_every_combination_of_rules(monkeypatch, combination):
    for number, (game_rules, _) in enumerate(random_games(combination, 4, 5)):
        if number == 2:
            monkeypatch.setattr(other_rules, "_HEAD_START", 0)
        assert_exact(game_rules)


# Grids: arXiv 1502.05614. Hypercubes: arXiv 1701.08726. The others have checked proofs.
@pytest.mark.parametrize(
    ("board", "checks"),
    [("grid:6x9", 4), ("hypercube:5", 8), ("petersen", 4), ("complete:40", 39), ("cycle:501", 2)],
)
def test_known_numbers(board, checks):
    result = hunter_number(board)
    assert (result.at_least, result.at_most) == (checks, checks) and accepted(result)


@pytest.mark.parametrize(("board", "checks"), [("grid:22x22", 12), ("grid:19x23", 10)])
def test_large_grids_are_settled_by_a_square(board, checks):
    result = hunter_number(board)
    assert (result.at_least, result.at_most) == (checks, checks) and accepted(result)


def test_a_grid_begins_with_a_check_and_is_needed_whole():
    assert all(hunter_number("grid:12x12").sequence.rounds)
    assert "the whole board is needed" in bunny("hunters", "grid:12x12").prose


def test_a_wait_is_kept_where_the_win_needs_it():
    funnel = nx.DiGraph([(start, 9) for start in range(4)] + [(9, 9)])
    result = hunter_number(funnel)
    assert result.at_most == 1 and result.sequence.rounds == ((), (9,))


def test_a_tree_of_two_hundred_has_a_spider_as_its_obstruction():
    tree = nx.random_labeled_tree(200, seed=1)
    result = hunter_number(tree)
    assert result.at_most == 2 and isinstance(result, HunterNumber)
    spider = nx.Graph(dict(enumerate(load_board("spider:3,3,3").arcs)))
    assert nx.is_isomorphic(tree.subgraph(result.obstruction), spider)
    assert accepted(result)


def test_one_way_rings_that_feed_each_other_are_cleared_from_upstream():
    graph = nx.DiGraph()
    for first, length in ((0, 7), (10, 4), (20, 6)):
        nx.add_cycle(graph, range(first, first + length))
    nx.add_path(graph, [3, 30, 31, 32, 11])
    nx.add_path(graph, [12, 33, 25])
    assert assert_exact(Rules(graph)).at_most == 1


def subdivided(tree):
    return nx.Graph([(end, edge) for edge in tree.edges for end in edge])


def test_the_order_of_a_tree_keeps_its_guarantee():
    trees = [tree for size in range(2, 11) for tree in nx.nonisomorphic_trees(size)]
    for size in (8, 16, 32, 64, 128, 256):
        trees += [nx.random_labeled_tree(size, seed=seed) for seed in range(10)]
        trees += [subdivided(nx.full_rary_tree(branches, size)) for branches in (2, 3, 4)]
        trees += [nx.full_rary_tree(3, size), nx.path_graph(size)]
    for tree in map(nx.convert_node_labels_to_integers, trees):
        piece = piece_of(tree)
        order = tree_order(piece.game.moves, piece.budget)
        assert sorted(order) == list(range(len(tree)))
        plan = sweep(piece, order, 1, ceil(log2(len(tree)) / 2))
        assert wins(piece, plan)


@pytest.mark.parametrize("bunny", ["move", "stay"])
def test_any_order_gives_a_sweep_that_wins(bunny):
    chance = Random(2)
    for _ in range(60):
        graph = nx.cycle_graph(chance.randint(2, 12), nx.DiGraph)
        graph.add_edges_from(chance.choices(list(graph), k=2) for _ in range(chance.randint(0, 3)))
        piece = piece_of(graph, bunny)
        plan = sweep(piece, chance.sample(list(graph), len(graph)), 1, len(graph))
        assert Rules(graph, bunny).worst_case(Piece(piece, plan).rounds_for_every_class())


def test_checking_nearby_wins_where_no_sweep_does():
    tree = nx.random_labeled_tree(300, seed=4)
    piece = piece_of(tree)
    assert sweep(piece, tree_order(piece.game.moves, piece.budget), 1, 2) is None
    plan = finish(plan_nearby(piece, 2))
    assert plan.checks == 2 and wins(piece, plan)


@pytest.mark.parametrize("board", ["binary-tree:5", "grid:4x6", "cycle:9", "knight:5x5"])
def test_walking_hunters_can_follow_a_sweep(board):
    game = Game(board, hunter="walk", jump=[1, 2])
    rounds, hunters = walked_sweep(game, work.Budget())
    assert hunters < len(game.board.holes)
    assert isinstance(verify(game.with_checks(hunters), game.board.sequence(rounds)), Captures)


@pytest.mark.parametrize("calls", [0, 1, 30, 300, 1000, 1500])
@pytest.mark.parametrize("rule", [{}, {"bunny": "flee"}, {"hunter": "walk"}, {"poison": 2}])
def test_there_is_an_answer_whenever_it_is_interrupted(monkeypatch, calls, rule):
    interrupt_after(monkeypatch, calls)
    result = hunter_number(Game("grid:8x8", **rule))
    assert isinstance(result, HunterBounds) and "interrupted" in result.reason
    assert result.at_least < result.at_most and accepted(result)


def test_a_search_that_is_cut_short_shows_a_sequence_with_more_checks(monkeypatch):
    interrupt_after(monkeypatch, 1500)
    result = shortest(Game("grid:8x8"))
    assert isinstance(result, Unfinished) and result.sequence is None and accepted(result)
    assert result.checks < result.with_more_checks.game.checks == 5
    assert accepted(result.with_more_checks)


def test_the_checks_cannot_be_given():
    with pytest.raises(InputError, match="does not take --checks"):
        hunter_number(Game("petersen", 4))


def test_the_command_and_its_proof(tmp_path):
    proof = tmp_path / "proof.json"
    answer = bunny("hunters", "spider:3,3,3,1", "--json", "--proof", proof)
    assert (answer.code, answer.json["verdict"]) == (0, "proved")
    assert (answer.json["at_least"], answer.json["at_most"]) == (2, 2)
    assert len(answer.json["obstruction"]) == 10 and max(map(len, answer.json["sequence"])) == 2
    assert bunny("check", proof).code == 0
    assert "keeps to 10 holes survives 1 check" in bunny("hunters", "spider:3,3,3,1", "-j", 1).prose
    assert bunny("hunters", "9", "--json").json["obstruction"] is None


def test_the_command_with_bounds_that_differ(monkeypatch, tmp_path):
    proof = tmp_path / "proof.json"
    interrupt_after(monkeypatch, 20_000)
    answer = bunny("hunters", "grid:20x20", "--json", "--proof", proof)
    assert (answer.code, answer.json["verdict"], answer.json["at_most"]) == (3, "unknown", 11)
    assert json.loads(proof.read_text())["claim"]["checks_needed"] == answer.json["at_least"] > 1
    assert bunny("check", proof).code == 0


def test_the_json_of_a_search_that_is_cut_short(monkeypatch):
    interrupt_after(monkeypatch, 20_000)
    answer = bunny("search", "grid:20x20", "--json")
    assert answer.code == 3 and answer.json["sequence"] is None
    more = answer.json["with_more_checks"]
    assert more["checks"] == 11 and more["rounds"] == len(more["sequence"])


def test_a_long_odd_ring_needs_no_search_of_its_sets(monkeypatch):
    monkeypatch.delattr("verifier.search.hunters.known_bounds.KnownBounds.split_into_pieces")
    result = hunter_number("cycle:999")
    assert (result.at_least, result.at_most) == (2, 2)


@pytest.mark.parametrize("rule", [{"bunny": "flee"}, {"poison": 1}])
def test_a_board_too_large_for_the_exact_search_has_an_unknown_answer(monkeypatch, rule):
    monkeypatch.setattr("verifier.search.solve.MAX_EXACT_HOLES", 20)
    result = shortest(Game("cycle:31", **rule))
    assert isinstance(result, Unfinished) and "takes at most 20 holes" in result.reason
    assert result.with_more_checks.game.checks == 2 and accepted(result)


def test_the_search_takes_more_checks_if_the_bounds_on_them_do_not_meet(monkeypatch):
    monkeypatch.setattr(bracket.Bracket, "steps", lambda *_: iter(()))
    result = shortest(Game("grid:4x4"))
    assert isinstance(result, Solved) and accepted(result)
    assert (result.checks, result.fewest_checks, result.rounds) == (3, True, 12)
