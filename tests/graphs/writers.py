"""Programs that save a graph. None of them shares code with our readers."""

import csv
import json
from collections.abc import Callable
from dataclasses import dataclass

import igraph
import networkx as nx
import numpy as np
import pydot
import scipy.io
import scipy.sparse


@dataclass(frozen=True)
class Writer:
    extension: str
    write: Callable
    # What the format can hold. A graph is cut down to that before it is written.
    names: str = "any"  # or "words", which have no spaces or marks, or "none"
    lone_holes: bool = True
    loops: bool = True
    arcs: bool = True
    # Whether the file says that it is directed. Otherwise the reader is told.
    says_direction: bool = True
    # Whether the file, under its own extension, can be read in only one way.
    is_unambiguous: bool = True


def to_igraph(graph):
    index = {node: at for at, node in enumerate(graph)}
    edges = [(index[a], index[b]) for a, b in graph.edges]
    return igraph.Graph(len(graph), edges, directed=graph.is_directed())


def with_weights(graph):
    weighted = graph.copy()
    for at, (a, b) in enumerate(graph.edges):
        weighted.edges[a, b].update(weight=at % 4 + 1, colour="#f00, or red")
    return weighted


def write_csv(**dialect):
    def write(graph, path):
        with path.open("w", newline="", encoding="utf-8") as file:
            lone = [[node] for node in nx.isolates(graph)]
            csv.writer(file, **dialect).writerows([["from", "to"], *graph.edges, *lone])

    return write


def write_gephi_csv(graph, path):
    kind = "Directed" if graph.is_directed() else "Undirected"
    rows = [[a, b, kind, at, "two\nlines"] for at, (a, b) in enumerate(graph.edges)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["Source", "Target", "Type", "Id", "Label"], *rows])


def write_labelled_matrix(graph, path):
    rows = nx.to_numpy_array(graph, dtype=int).tolist()
    with path.open("w", newline="", encoding="utf-8") as file:
        labelled = [[node, *row] for node, row in zip(graph, rows, strict=True)]
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([["", *graph], *labelled])


def write_dot(graph, path):
    def quoted(node):
        return '"' + str(node).replace('"', '\\"') + '"'

    dot = pydot.Dot(graph_type="digraph" if graph.is_directed() else "graph")
    for node in graph:
        dot.add_node(pydot.Node(quoted(node), label="a -- b"))
    for a, b in graph.edges:
        dot.add_edge(pydot.Edge(quoted(a), quoted(b)))
    path.write_text(dot.to_string(), "utf-8")


def write_matrix_market(convert):
    def write(graph, path):
        symmetry = "general" if graph.is_directed() else "symmetric"
        with path.open("wb") as file:
            scipy.io.mmwrite(file, convert(nx.to_numpy_array(graph)), symmetry=symmetry)

    return write


def write_dimacs(graph, path):
    arcs = to_igraph(graph.to_directed())
    arcs.write_dimacs(str(path), source=0, target=len(graph) - 1, capacity=[1] * arcs.ecount())


def write_node_link(graph, path):
    path.write_text(json.dumps(nx.node_link_data(graph, edges="edges")))


def write_bare_adjlist(graph, path):
    path.write_text("\n".join(nx.generate_adjlist(graph)), "utf-8")


def write_dictionary(graph, path):
    path.write_text(repr(nx.to_dict_of_lists(graph)), "utf-8")


def write_printed_edges(graph, path):
    path.write_text(repr(graph.edges), "utf-8")


def by_lines(edge, above=lambda graph: []):
    def write(graph, path):
        lines = [*above(graph), *(edge.format(a, b) for a, b in graph.edges)]
        path.write_text("\n".join(lines), "utf-8")

    return write


def write_colons(graph, path):
    lines = (f"{node}: {', '.join(map(str, graph[node]))}" for node in graph)
    path.write_text("\n".join(lines), "utf-8")


def write_metis(graph, path):
    lines = [" ".join(str(to + 1) for to in graph[node]) for node in graph]
    path.write_text("\n".join([f"{len(graph)} {graph.size()}", *lines, ""]))


def by_igraph(method):
    return lambda graph, path: getattr(to_igraph(graph), method)(str(path))


def by_numpy(**options):
    return lambda graph, path: np.savetxt(path, nx.to_numpy_array(graph), **options)


# What plain rows cannot say, and what rows of edges alone cannot hold either.
ROWS = {"says_direction": False, "is_unambiguous": False}
EDGES = {**ROWS, "lone_holes": False}
WRITERS = {
    "networkx graphml": Writer("graphml", lambda g, p: nx.write_graphml(with_weights(g), p)),
    "networkx gml": Writer("gml", lambda g, p: nx.write_gml(with_weights(g), p)),
    "networkx gexf": Writer("gexf", lambda g, p: nx.write_gexf(with_weights(g), p)),
    "networkx json": Writer("json", write_node_link),
    "networkx pajek": Writer("net", nx.write_pajek, names="words"),
    "networkx graph6": Writer("g6", nx.write_graph6, names="none", loops=False, arcs=False),
    "networkx sparse6": Writer(
        "s6", lambda g, p: nx.write_sparse6(g, p, header=False), names="none", arcs=False
    ),
    "networkx adjlist": Writer("adjlist", nx.write_adjlist, names="words", **ROWS),
    "networkx bare adjlist": Writer("adjlist", write_bare_adjlist, names="words", **ROWS),
    "networkx multiline": Writer("adjlist", nx.write_multiline_adjlist, names="words", **ROWS),
    "networkx dictionary": Writer("py", write_dictionary, says_direction=False),
    "networkx printed edges": Writer(
        "py", write_printed_edges, lone_holes=False, is_unambiguous=False
    ),
    "networkx edgelist": Writer(
        "edgelist", lambda g, p: nx.write_edgelist(with_weights(g), p), names="words", **EDGES
    ),
    "networkx weighted": Writer(
        "edgelist",
        lambda g, p: nx.write_weighted_edgelist(with_weights(g), p),
        names="words",
        **EDGES,
    ),
    "igraph graphml": Writer("graphml", by_igraph("write_graphml"), names="none"),
    "igraph gml": Writer("gml", by_igraph("write_gml"), names="none"),
    "igraph dot": Writer("dot", by_igraph("write_dot"), names="none"),
    "igraph pajek": Writer("net", by_igraph("write_pajek"), names="none"),
    "igraph dimacs": Writer("max", write_dimacs, names="none"),
    "igraph edgelist": Writer("edges", by_igraph("write_edgelist"), names="none", **EDGES),
    "igraph lgl": Writer("lgl", by_igraph("write_lgl"), names="none", arcs=False, **EDGES),
    "igraph leda": Writer("leda", by_igraph("write_leda"), names="none", is_unambiguous=False),
    "igraph matrix": Writer(
        "mat", by_igraph("write_adjacency"), names="none", loops=False, says_direction=False
    ),
    "pydot": Writer("gv", write_dot),
    "scipy coordinate": Writer("mtx", write_matrix_market(scipy.sparse.coo_array), names="none"),
    "scipy array": Writer("mtx", write_matrix_market(np.array), names="none"),
    "numpy": Writer("mat", by_numpy(), names="none", says_direction=False),
    "numpy csv": Writer("csv", by_numpy(fmt="%d", delimiter=","), names="none", **ROWS),
    "plain rows": Writer("txt", by_lines("{} {}"), names="words", **EDGES),
    "chains": Writer("txt", by_lines("{}-{}"), names="words", **EDGES),
    "markdown": Writer(
        "md", by_lines("| {} | {} |", lambda g: ["| from | to |", "|-|-|"]), names="words", **EDGES
    ),
    "contest": Writer(
        "in", by_lines("{} {}", lambda g: [f"{len(g)} {g.size()}"]), names="none", **ROWS
    ),
    "colons": Writer("lst", write_colons, names="words", **ROWS),
    "metis": Writer("metis", write_metis, names="none", loops=False, arcs=False),
    "csv": Writer("csv", write_csv(), **ROWS),
    "csv quoted": Writer("csv", write_csv(quoting=csv.QUOTE_ALL, delimiter=";"), **ROWS),
    "csv tabs": Writer("tsv", write_csv(delimiter="\t"), **ROWS),
    "csv of gephi": Writer("csv", write_gephi_csv, lone_holes=False, is_unambiguous=False),
    "csv matrix": Writer("csv", write_labelled_matrix, **ROWS),
}
