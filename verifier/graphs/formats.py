"""Graph files that networkx parses: graph6, GraphML, GML and node-link JSON."""

import json
import re
import warnings
from collections.abc import Callable
from typing import Any, cast

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_HOLES, MAX_MOVES, require_within
from verifier.game import Board
from verifier.graphs.holes import BoardBuilder

_SIZE_BYTES = {1: (1, 4), 2: (2, 8)}


def read_graph(text: str, kind: str, name: str) -> Board:
    """The board in a file of this kind, one of the keys of `_PARSERS`."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            graph = _PARSERS[kind](text)
    except (InputError, MemoryError):
        raise
    except DefusedXmlException:
        raise InputError("XML entities are refused, since they can expand without limit") from None
    except RecursionError:
        raise InputError(f"this {kind} nests too deeply") from None
    # The parsers raise many kinds of error on a damaged file.
    except Exception as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise InputError(f"this is not valid {kind}: {excerpt(detail)}") from None
    builder = BoardBuilder()
    if len({builder.hole(str(hole)) for hole in graph}) < len(graph):
        raise InputError("two of its holes have the same name")
    for source, target in graph.edges():
        builder.join(str(source), str(target), one_way=graph.is_directed())
    return builder.board(name)


def without_graph6_header(line: str) -> str:
    return re.sub(r"^>>(graph6|sparse6)<<", "", line)


def _graph6(text: str) -> "nx.Graph[Any]":
    lines = [line.strip() for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    if len(lines) != 1:
        raise InputError(f"it has {len(lines)} graphs, and a board is one; bunny census takes many")
    line = without_graph6_header(lines[0])
    if not re.fullmatch(r":?[?-~]+", line):
        raise InputError(f"this is not valid graph6: {excerpt(line)}")
    body = line.removeprefix(":")
    start, stop = _SIZE_BYTES.get(len(body[:2]) - len(body[:2].lstrip("~")), (0, 1))
    holes = sum(ord(c) - 63 << 6 * at for at, c in enumerate(reversed(body[start:stop])))
    require_within(holes, MAX_HOLES, "the board", "holes")
    if line != body:
        return nx.from_sparse6_bytes(cast(Any, line.encode()))
    edges = sum(body.count(chr(63 + bits), stop) * bits.bit_count() for bits in range(64))
    require_within(2 * edges, MAX_MOVES, "the board", "moves")
    graph: nx.Graph[Any] = nx.from_graph6_bytes(line.encode())
    return graph


def _graphml(text: str) -> "nx.Graph[Any]":
    # The text is decoded already, so the declaration's encoding no longer holds.
    text = re.sub(r"^\s*<\?xml[^>]*\?>", "", text)
    root = ElementTree.fromstring(text)
    if len(root.findall("{*}graph")) > 1:
        raise InputError("it has several graphs, and a board is one")
    declared = {node.get("id") for node in root.iterfind(".//{*}node")}
    graph: nx.Graph[Any] = nx.parse_graphml(re.sub(r"<graphml\s*>", _GRAPHML_ROOT, text, count=1))
    if None in declared or set(graph) != declared:
        raise InputError("the nodes it declares are not the nodes that its graph holds")
    return graph


_GRAPHML_ROOT = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'


def _gml(text: str) -> "nx.Graph[Any]":
    # networkx refuses an edge that comes twice unless the file allows it.
    if not re.search(r"\bmultigraph\b", text):
        text = re.sub(r"(?m)^([^#\n]*?\bgraph\s*\[)", r"\1 multigraph 1 ", text, count=1)
    graph: nx.Graph[Any] = nx.parse_gml(text, label="id")
    labels = {
        node: data["label"] for node, data in graph.nodes.items() if data.get("label", "") != ""
    }
    if len(set(labels.values())) == len(graph):
        return nx.relabel_nodes(graph, labels)
    return graph


def _node_link(text: str) -> "nx.Graph[Any]":
    data = json.loads(text)
    keys = [key for key in ("edges", "links") if isinstance(data, dict) and key in data]
    if len(keys) != 1 or "nodes" not in data:
        raise InputError('node-link JSON is an object with "nodes", and "edges" or "links"')
    if not isinstance(data.get("directed", False), bool):
        raise InputError('"directed" must be true or false')
    nodes = [node if isinstance(node, dict) else {"id": node} for node in data["nodes"]]
    graph: nx.Graph[Any] = nx.node_link_graph({**data, "nodes": nodes}, edges=keys[0])
    if len(graph) != len(nodes):
        raise InputError('each hole must stand once in "nodes", and edges may join only those')
    return graph


_PARSERS: dict[str, Callable[[str], "nx.Graph[Any]"]] = {
    "graph6": _graph6,
    "GraphML": _graphml,
    "GML": _gml,
    "node-link JSON": _node_link,
}
