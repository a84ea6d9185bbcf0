import networkx as nx
import pytest

from bunnyproof import Board, InputError, load_board
from verifier.graphs.topologies import SMALL_GRAPHS


def edges(board):
    return {
        (board.holes[a], board.holes[b]) for a, arcs in enumerate(board.arcs) for b in arcs if a < b
    }


@pytest.mark.parametrize(
    ("name", "graph"),
    [
        ("1", nx.path_graph(1)),
        ("path:2", nx.path_graph(2)),
        ("100", nx.path_graph(100)),
        ("cycle:13", nx.cycle_graph(13)),
        ("grid:4x5", nx.grid_2d_graph(4, 5)),
        ("Grid: 4 × 5", nx.grid_2d_graph(4, 5)),
        ("torus:3x4", nx.grid_2d_graph(3, 4, periodic=True)),
        ("torus:2x1", nx.grid_2d_graph(2, 1, periodic=True)),
        ("cylinder:3x4", nx.grid_2d_graph(3, 4, periodic=(False, True))),
        ("king:3x4", nx.strong_product(nx.path_graph(3), nx.path_graph(4))),
        ("hypercube:4", nx.hypercube_graph(4)),
        ("star:5", nx.star_graph(5)),
        ("binary-tree:4", nx.balanced_tree(2, 3)),
        ("complete:5", nx.complete_graph(5)),
        ("petersen", nx.petersen_graph()),
        ("grid:4*5", nx.grid_2d_graph(4, 5)),
        ("heawood", nx.heawood_graph()),
        ("dodecahedron", nx.dodecahedral_graph()),
        ("Dodecahedral", nx.dodecahedral_graph()),
        ("karate", nx.karate_club_graph()),
        ("complete:3,4", nx.complete_bipartite_graph(3, 4)),
        ("complete:1,2,3", nx.complete_multipartite_graph(1, 2, 3)),
        ("g6:Dhc", nx.cycle_graph(5)),
        ("g6:&BP_", nx.cycle_graph(3, nx.DiGraph)),
        ("petersen*path:2", nx.cartesian_product(nx.petersen_graph(), nx.path_graph(2))),
        ("grid:2*3 × 4", nx.cartesian_product(nx.grid_2d_graph(2, 3), nx.path_graph(4))),
        ("2*2*g6:A_", nx.hypercube_graph(3)),
        ("king-cylinder:3x5", nx.strong_product(nx.path_graph(3), nx.cycle_graph(5))),
    ],
)
def test_numbered_as_networkx_sorts_them(name, graph):
    numbered = nx.convert_node_labels_to_integers(graph, 1, ordering="sorted")
    assert load_board(name) == Board.from_graph(numbered)


def test_boards_that_networkx_lacks():
    assert edges(load_board("spider:2,1,2")) == {(1, 2), (2, 3), (1, 4), (1, 5), (5, 6)}
    assert edges(load_board("knight:2x3")) == {(1, 6), (3, 4)}
    rows, columns = {(1, 2), (3, 4), (5, 6)}, {(1, 3), (2, 4), (3, 5), (4, 6)}
    assert edges(load_board("hex:3x2")) == rows | columns | {(2, 3), (3, 6)}


def test_triangles_and_the_hexagonal_cylinder():
    square = {(1, 2), (2, 3), (2, 4), (3, 5), (4, 5), (5, 6)}
    down_right = {(1, 3), (2, 5), (3, 6)}
    assert edges(load_board("triangle:3")) == square
    assert edges(load_board("hex-triangle:3")) == square | down_right
    assert edges(load_board("king-triangle:3")) == square | down_right | {(3, 4)}
    assert edges(load_board("hex-cylinder:2x4")) - edges(load_board("hex:2x4")) == {
        (1, 4),
        (5, 8),
        (1, 8),
    }


@pytest.mark.parametrize("name", SMALL_GRAPHS)
def test_every_small_graph_is_connected_and_numbered_from_one(name):
    board = load_board(name)
    assert board.holes == tuple(range(1, len(board.holes) + 1))
    assert nx.is_connected(nx.from_dict_of_lists(dict(enumerate(board.arcs))))


def test_a_file_is_not_hidden_by_a_small_graph_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house").write_text("Hall Attic")
    (tmp_path / "karate").mkdir()
    assert load_board("house").holes == ("Hall", "Attic")
    assert len(load_board("karate").holes) == 34


def test_base():
    assert load_board("2*2", base=0).holes == (0, 1, 2, 3)
    assert load_board("3", base=0).holes == (0, 1, 2)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gird:4x4", "is it grid:4x5?"),
        ("grid:4", "like grid:4x5"),
        ("0", "at least 1"),
        ("-3", "wrong sizes"),
        ("petersen:3", "like petersen"),
        ("missing.csv", "No such file"),
        ("hypercube:40", "holes"),
        ("2000*2000", "holes"),
        ("complete:1000*1000", "moves"),
        ("complete:3000,3000", "moves"),
        ("triangle:2000", "holes"),
        ("petersen*pth:2", "is it path:100?"),
        ("g6:Dh", "not valid graph6"),
        ("hypercube:20", "moves"),
        ("complete:1000000", "moves"),
        ("1" + "0" * 12, "holes"),
        ("binary-tree:" + "9" * 5000, "holes"),
    ],
)
def test_refusals(name, words):
    with pytest.raises(InputError) as refusal:
        load_board(name)
    assert words in str(refusal.value)
