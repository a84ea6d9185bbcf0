"""Whatever another program saves, we read the same graph or we refuse. Never another graph."""

import gzip
import warnings

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import InputError, load_board
from tests.graphs.writers import WRITERS

WORDS = ["a", "b", "c", "e", "p", "Hall", "start", "end", "é", "дом", "x_1", "node", "graph"]
AWKWARD = ["Room #1", "Room #2", "Room", "#A", "#1", "50%", "%b", "a # b", "a,b", "a;b", "a|b"]
AWKWARD += ["New York", 'say "hi"', "it's", "a-b", "a -> b", "(0, 1)", "x:y", "a // b", "<&>", "b;"]
NAMES = {
    "none": st.nothing(),
    "words": st.sampled_from(WORDS),
    "any": st.sampled_from(WORDS + AWKWARD),
}


@st.composite
def graphs(draw, writer):
    size = draw(st.integers(1, 7))
    nodes = list(range(size))
    if writer.names != "none":
        named = st.lists(NAMES[writer.names], min_size=size, max_size=size, unique=True)
        nodes = draw(named | st.permutations(nodes) | st.just([node + 1 for node in nodes]))
    graph = nx.empty_graph(nodes, nx.DiGraph if writer.arcs and draw(st.booleans()) else nx.Graph)
    node = st.sampled_from(nodes)
    edges = draw(st.lists(st.tuples(node, node), max_size=3 * size))
    graph.add_edges_from((a, b) for a, b in edges if writer.loops or a != b)
    if not writer.lone_holes:
        graph.remove_nodes_from(list(nx.isolates(graph)))
    return graph


def is_same(board, graph, has_names):
    nodes = list(graph)
    if len(board.holes) != len(nodes):
        return False
    names = board.holes if has_names else nodes
    moves = {(names[a], names[b]) for a, targets in enumerate(board.arcs) for b in targets}
    return set(names) == set(nodes) and moves == set(graph.to_directed().edges)


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
@settings(max_examples=20)
@given(data=st.data())
def test_the_same_graph_or_a_refusal(writer, tmp_path, data):
    graph = data.draw(graphs(writer).filter(len))
    own, plain, packed = (tmp_path / f"b.{end}" for end in (writer.extension, "txt", "txt.gz"))
    with warnings.catch_warnings(action="ignore"):
        writer.write(graph, own)
    plain.write_bytes(own.read_bytes())
    packed.write_bytes(gzip.compress(own.read_bytes()))
    directed = graph.is_directed() and not writer.says_direction
    for path in (own, plain, packed):
        try:
            board = load_board(path, directed=directed)
        except InputError:
            assert not (writer.is_unambiguous and path is own), own.read_text("utf-8")
            continue
        # A lone 1 is a hole, or a matrix of one loop. Either way the bunny stays where it is.
        if len(graph) == len(board.holes) == 1:
            continue
        assert is_same(board, graph, writer.names != "none"), own.read_text("utf-8")


@pytest.mark.parametrize("name", WRITERS)
def test_an_ordinary_graph_is_read_under_any_name(name, tmp_path):
    writer, graph = WRITERS[name], nx.petersen_graph()
    for path in (tmp_path / f"b.{writer.extension}", tmp_path / "b.txt"):
        with warnings.catch_warnings(action="ignore"):
            writer.write(graph, path)
        is_bare = name == "networkx bare adjlist" and path.suffix == ".txt"
        if name in ("networkx multiline", "igraph lgl", "igraph leda", "contest") or is_bare:
            with pytest.raises(InputError, match="b\\."):
                load_board(path)
        else:
            assert is_same(load_board(path), graph, writer.names != "none")
