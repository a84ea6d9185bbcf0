"""Graphs as a session in Python, Sage or Mathematica prints them, and as papers tabulate them."""

import json
import pprint

import networkx as nx
import pytest

from bunnyproof import Board, InputError, load_board
from tests.graphs.test_formats import as_options, described

PETERSEN = nx.petersen_graph()


@pytest.mark.parametrize("graph", [PETERSEN, nx.cycle_graph(4), nx.path_graph("abc")], ids=str)
@pytest.mark.parametrize(
    "printed",
    [
        lambda graph: str(graph.edges),
        lambda graph: repr(graph.edges),
        lambda graph: repr(graph.edges(data=True)),
        lambda graph: pprint.pformat(list(graph.edges), width=10),
        lambda graph: json.dumps(list(graph.edges), indent=2),
        lambda graph: str([(source, target, None) for source, target in graph.edges]),
    ],
)
def test_printed_edges_are_the_same_graph(load, graph, printed):
    assert load(printed(graph)) == Board.from_graph(graph)


@pytest.mark.parametrize("graph", [PETERSEN, nx.path_graph(3), nx.cycle_graph(30)], ids=str)
@pytest.mark.parametrize(
    "printed",
    [
        str,
        repr,
        lambda matrix: str(matrix.astype(int).tolist()),
        lambda matrix: str(matrix.astype(int).tolist()).replace("[", "{").replace("]", "}"),
    ],
)
def test_printed_matrices_are_the_same_graph(load, graph, printed):
    assert load(printed(nx.to_numpy_array(graph)), base=0) == Board.from_graph(graph)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("[(0, 1)]", "0-1"),
        ("# a path\nedges = [(1, 2),  # first\n (2, 3),\n]", "1-2 2-3"),
        ("E(G) = {{1,2},{2,3}}.", "1-2 2-3"),
        ("[(1, 2, 0.5), (2, 3, {'weight': 4})]", "1-2 2-3"),
        ("[('New York', \"it's [x]\")]", "New York-it's [x]"),
        ("[((0, 0), (0, 1))]", "(0, 0)-(0, 1)"),
        ("OutEdgeView([(1, 2), (2, 3)])", "1>2 2>3"),
        ("# directed\n[(1, 2), (2, 3)]", "1>2 2>3"),
        ("Out[3]= {1 <-> 2, 2 \\[UndirectedEdge] 3, 3 \\[DirectedEdge] 4}", "1-2 2-3 3>4"),
        ("Graph[{1, 2, 3, 4}, {UndirectedEdge[1, 2], DirectedEdge[2, 3]}]", "1-2 2>3 4"),
        ("A = [0 1 0; 1 0 1; 0 1 0];", "1-2 2-3"),
        # Brackets that do not enclose the whole file belong to the names.
        ("from,to\n[[a]],[[b]]", "[[a]]-[[b]]"),
        ("[[a]],[[b]]\n[[b]],[[c]]", "[[a]]-[[b]] [[b]]-[[c]]"),
        # Tables
        ("# Roads\n\n| Town | Next town |\n|:--|--:|\n| a | b |\n| b | **c** |", "a-b b-c"),
        ("from|to\n-|-\n*a*|b\n_b_|__c__\n***c***|a_1", "a-b a_1-c b-c"),
        ("one | other | km\n--- | --- | ---\n1 | 2 | 7\n2 | 3 | 7", "1-2 2-3"),
        ("| | |\n|-|-|\n| 1 | 2 |\n| 2 | 3 |", "1-2 2-3"),
        ("| | a | b | c |\n|-|-|-|-|\n| a | | 1 | |\n| b | 1 | | 1 |\n| c | | 1 | |", "a-b b-c"),
        ("| vertex | neighbours |\n|--|--|\n| 1 | 2, 3 |\n| 2 | 1 |\n| 3 | 1 |", "1-2 1-3"),
        ('Vertex,Neighbours\nA,"B, C"\nB,A\nC,A', "A-B A-C"),
        ("*Vertices 2\n1 Rome 0.1 0.2 box\n2 Bonn\n*Edges\n1 2", "Bonn-Rome"),
        ("graph [ Directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]", "1>2"),
    ],
)
def test_it_is_read(load, content, expected):
    assert described(load(content)) == expected


def test_a_list_of_pairs_in_a_json_file(load):
    assert described(load('[["a", "b"], ["b", "c"]]', "edges.json")) == "a-b b-c"


@pytest.mark.parametrize(
    ("content", "remedy", "expected"),
    [
        ("[[0, 1], [0, 0]]", "--format list", "0-0 0-1"),
        ("[[0, 1], [1, 0]]", "--format matrix", "1-2"),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", "--format edges", "0-2 1-3"),
        ("[(1, 2, 3), (2, 3, 4)]", "--format edges", "1-2 2-3"),
        ("[['from', 'to'], ['a', 'b']]", "--format edges", "a-b from-to"),
        ("[(0, (1, 2)), (1, (0, 2))]", None, None),
        ("{1 -> 2, 2 -> 3}", "--directed", "1>2 2>3"),
        ("arcs = [(1, 2)]", "--directed", "1>2"),
        ("[(0, 1), (1, 2), (2,", None, None),
        ("[(0, 1), (1, 2) # (2, 3)]", None, None),
        ("[[0, 1], [1, 0]]  # A", "--format matrix", "1-2"),
        ("[(0, 1), ..., (8, 9)]", None, None),
        ("[(0, 1) (1, 2)]", None, None),
        ("[(0, 1), (1, None)]", None, None),
        ("[[1], [0, 2], [1]]", None, None),
        ("[[(0, 1), (1, 2)], [(0, 1), (0, 2)]]", None, None),
        ("NodeView([(0, 0), (0, 1)])", None, None),
        ("Graph[{1 -> 2}, DirectedEdges -> False]", None, None),
        ("Graph[{1, 2}, {1 <-> 3}]", None, None),
        ("Graph[{1, 2}, {Null, {{1, 2}}}]", None, None),
        ("| 1 | 2 |\n|-|-|\n| 2 | 3 |", "--no-header", "1-2 2-3"),
        ("| from | to |\n|-|-|\n| a | b |\n\nTable 1", None, None),
        ("| from | to |\n|-|-|\n| a\\|b | c |", None, None),
        ('Neighbours,Vertex\n"B, C",A\nA,B\nA,C', None, None),
        ("Vertex,Neighbours,Colour\nA,B C,red\nB,A,red\nC,A,red", None, None),
        (
            'from,to,km\na,"b; c",1\nb,c,2',
            "--format edges",
            "a-b; c b-c",
        ),
        ("1 & 2 \\\\\n2 & 3 \\\\", None, None),
        ("Graph 1, order 2.\n 0 : 1;\n 1 : 0;", None, None),
        ("'IheA@GUAo'", None, None),
        ("AB", "--format graph6", "0 1"),
        ("[[0, 2], [2, 0]]", "--format matrix", "1-2"),
        ("[[False, True], [True, False]]", None, None),
        ("[((0, 0), ((0, 1),)), ((0, 1), ((0, 0),))]", None, None),
        (
            "Room|Doors\n-|-\nHall|Living room, Attic\nLiving room|Hall\nAttic|Hall",
            None,
            None,
        ),
        (
            "Cell|Next\n-|-\n(0, 0)|(0, 1), (1, 0)\n(0, 1)|(0, 0)\n(1, 0)|(0, 0)",
            None,
            None,
        ),
        ("*Vertices 2\n1 New York\n2 Los Angeles\n*Edges\n1 2", None, None),
        ("*Vertices 2\n1 Ice house\n2 Bonn\n*Edges\n1 2", None, None),
        ("*Vertices 2\n1 Gate 1\n2 Bonn\n*Edges\n1 2", None, None),
        (
            '{"nodes": [1, 2], "edges": [{"source": 1, "target": 2, "directed": 1}]}',
            None,
            None,
        ),
    ],
)
def test_it_is_refused_and_the_option_offered_works(load, content, remedy, expected):
    with pytest.raises(InputError) as refusal:
        load(content)
    if remedy:
        assert remedy in str(refusal.value)
        assert described(load(content, **as_options(remedy))) == expected


def test_a_file_that_says_it_is_graph6_may_have_any_padding(load):
    ring = Board.from_graph(nx.cycle_graph(5))
    assert load("Dhc", "ring.g6") == load("Dhf", "ring.g6") == load(">>graph6<<Dhf") == ring


def test_a_line_with_a_million_spaces_is_read_in_one_pass(load):
    assert described(load("a" + " " * 10**6 + "b")) == "a-b"


def test_a_cell_of_several_neighbours_never_becomes_one_hole(load):
    with pytest.raises(InputError, match="one hole or several"):
        load('A,"B, C"\nB,A', format="adjlist")


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("IheA@GUAo", "'g6:IheA@GUAo'"),
        ("K5", "complete:5"),
        ("ring:5", "cycle:5"),
        ("3x3", "is it grid:3x3"),
        ("K_{3,3}", "complete:3,3"),
        ("-", "/dev/stdin"),
        ("[(0, 1), (1, 2)]", "in a file"),
        ("wheel:5", "in a file"),
    ],
)
def test_a_name_that_is_no_board_gets_a_hint(name, hint):
    with pytest.raises(InputError, match=hint):
        load_board(name)
