"""Weights are kept as written, whatever they are."""

import json
from fractions import Fraction

import networkx as nx
import pytest

from bunnyproof import Board

GRAPH = nx.DiGraph([(1, 2, {"weight": 0.25}), (2, 3, {"weight": 3})])


def weights(board):
    return dict(nx.get_edge_attributes(board.to_graph(), "weight"))


@pytest.mark.parametrize(
    "content",
    [
        "1 2 0.25\n2 3 3",
        "id;weight;from;to\n7;0,25;1;2\n8;3;2;3",
        "[(1, 2, 0.25), (2, 3, {'weight': 3})]",
        "{1: {2: 0.25}, 2: {3: {'weight': 3}}, 3: {}}",
        "0 1/4 0\n0 0 3\n0 0 0",
        "3 2\n1 2 0.25\n2 3 3",
        "3 2 1\n2 0.25\n3 3\n\n",
        "% asym positive\n1 2 0.25\n2 3 3",
        "p sp 3 2\na 1 2 0.25\na 2 3 3",
        "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 2.5e-1\n2 3 3",
        "digraph { edge [weight=3]; 1 -> 2 [weight=0.25]; 2 -> 3 }",
        json.dumps(nx.node_link_data(GRAPH, edges="edges")),
        *(
            "\n".join(getattr(nx, f"generate_{format}")(GRAPH))
            for format in ("edgelist", "graphml", "gexf", "gml", "pajek")
        ),
    ],
    ids=lambda content: content[:20],
)
def test_every_format_that_has_weights(load, content):
    assert weights(load(content, directed=True)) == {(1, 2): 0.25, (2, 3): 3}


def test_a_board_without_weights(load):
    assert load("a b\nb c").weights is Board.from_graph(nx.path_graph(3)).weights is None


def test_bad_weights_do_not_stop_the_reading(load):
    board = load(
        "from,to,weight\na,b,\nb,c,heavy\nc,d,-1\nd,e,1\nd,e,2\ne,f,2\ne,f,2.0", directed=True
    )
    assert board.weights == ((None,), ("heavy",), ("-1",), ("1 or 2",), ("2",), ())


def test_weights_pass_through_networkx():
    graph = nx.MultiGraph([(1, 2, {"weight": Fraction(1, 3)}), (2, 3, {"weight": 0.1}), (3, 4)])
    assert weights(Board.from_graph(graph)) == {(1, 2): Fraction(1, 3), (2, 3): 0.1}


def test_an_edge_may_weigh_more_one_way(load):
    assert weights(load("0.9 0.1\n0.2 0.8", "chances.mat")) == {
        (1, 1): 0.9,
        (1, 2): 0.1,
        (2, 1): 0.2,
        (2, 2): 0.8,
    }
