"""For each format that networkx has a reader for, a file that it misreads and we do not."""

import io
import json

import networkx as nx
import pytest

from bunnyproof import InputError

NESTED = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="undirected">'
    '<node id="a"><graph><edge source="b" target="c"/></graph></node><node id="b"/><node id="c"/>'
    '<edge source="a" target="b"/></graph></graphml>'
)
UNDECLARED = (
    '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2"><graph><nodes><node id="a"/></nodes>'
    '<edges><edge id="0" source="a" target="z"/></edges></graph></gexf>'
)
BY_INDEX = '{"nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": 0, "target": 1}]}'


def size(graph):
    return len(graph), graph.number_of_edges()


@pytest.mark.parametrize(
    ("format", "content", "read", "holes_and_edges"),
    [
        ("graphml", NESTED, nx.parse_graphml, (3, 2)),
        ("pajek", "*Vertices 3\n1 a\n2 b\n3 c\n*Edgeslist\n1 2 3", nx.parse_pajek, (3, 2)),
        ("node-link", BY_INDEX, lambda text: nx.node_link_graph(json.loads(text)), (2, 1)),
        ("adjlist", "1,2,3", lambda text: nx.parse_adjlist([text]), (3, 2)),
        ("edges", "Room #1,Room #2", lambda text: nx.parse_edgelist([text], delimiter=","), (2, 1)),
        ("dot", "graph { a; b; {a -- b} }", lambda text: read_dot(text), (2, 1)),
    ],
)
def test_another_graph(load, format, content, read, holes_and_edges):
    assert size(load(content, format=format).to_graph()) == holes_and_edges != size(read(content))


def read_dot(text):
    return nx.nx_pydot.read_dot(io.StringIO(text))


def test_another_weight_in_gml(load):
    content = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight 1e-3 ] ]"
    assert nx.parse_gml(content, label="id").edges[1, 2]["weight"] == 1
    assert load(content).to_graph().edges[1, 2]["weight"] == 0.001


def test_a_node_that_is_a_tuple(load):
    (line,) = nx.generate_edgelist(nx.Graph([((0, 0), (0, 1))]))
    assert load(line).holes == ("(0, 0)", "(0, 1)")
    assert list(nx.parse_edgelist([line], data=False)) == ["(0,", "0)"]


@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("b.gexf", UNDECLARED, lambda text: nx.read_gexf(io.StringIO(text))),
        ("b.s6", ":D~~~", lambda text: nx.from_sparse6_bytes(text.encode())),
    ],
)
def test_a_damaged_file_that_networkx_takes(load, name, content, read):
    assert len(read(content)) > 1
    with pytest.raises(InputError):
        load(content, name)
