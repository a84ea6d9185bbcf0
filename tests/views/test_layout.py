from itertools import combinations
from math import dist

import networkx as nx
import pytest
from hypothesis import given, settings

from bunnyproof import Board, load_board
from tests.support import rules
from verifier.views.layout import layout

BUILT_IN = (
    "cycle:3 cycle:28 grid:1x1 grid:4x5 torus:3x3 cylinder:2x5 king:3x3 knight:4x4 hex:3x4 star:40"
    " hypercube:3 hypercube:5 hypercube:6 spider:3,1,4 binary-tree:5 complete:7 petersen"
    " hex-cylinder:4x5 king-cylinder:3x4 triangle:4 hex-triangle:5 king-triangle:3"
)


def points_of(graph):
    board = Board.from_graph(graph)
    return dict(zip(board.holes, layout(board)["points"], strict=True))


def assert_apart(board):
    points = layout(board).get("points")
    if points is not None:
        assert len(points) == len(board.holes)
        assert all(dist(a, b) > 0.98 for a, b in combinations(points, 2))


@pytest.mark.parametrize("name", BUILT_IN.split())
def test_built_in_boards_keep_their_holes_apart(name):
    assert_apart(load_board(name))


@settings(max_examples=40)
@given(rules(most_holes=9))
def test_any_board_keeps_its_holes_apart(drawn):
    assert_apart(drawn.game().board)


@pytest.mark.parametrize("graph", [nx.complete_bipartite_graph(2, 60), nx.grid_2d_graph(21, 21)])
def test_huddled_and_large_boards_stay_compact(graph):
    assert_apart(Board.from_graph(graph))
    assert max(map(max, points_of(graph).values())) < 6 * len(graph) ** 0.5


def test_a_grid_is_drawn_row_by_row():
    assert layout(load_board("grid:2x3"))["points"] == [(x, y) for y in (0, 1) for x in (0, 1, 2)]


def test_lines_and_rings_are_recognised_whatever_their_names_loops_and_arcs():
    line = nx.DiGraph([("c", "a"), ("d", "a"), ("d", "b"), ("d", "d")])
    assert layout(Board.from_graph(line)) == {"shape": "line"}
    assert layout(load_board("cycle:60")) == {"shape": "ring"}
    ring = nx.cycle_graph([3, 0, 4, 1, 5, 2])
    points = points_of(ring)
    assert [dist(points[a], points[b]) for a, b in ring.edges] == pytest.approx([1.25] * 6, 0.01)


def test_a_tree_hangs_from_its_centre_without_crossings():
    tree = nx.random_labeled_tree(40, seed=1)
    points = points_of(tree)
    assert min(points, key=lambda hole: points[hole][1]) in nx.center(tree)
    edges = [sorted((points[a][::-1], points[b][::-1])) for a, b in tree.edges]
    for (top, bottom), (other_top, other_bottom) in combinations(edges, 2):
        if top[0] == other_top[0]:
            assert (top[1] - other_top[1]) * (bottom[1] - other_bottom[1]) >= 0
