"""Node-link JSON, as networkx and D3 write it."""

import json
from collections.abc import Hashable, Iterator
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.graphs.nodes import NodeGraph
from verifier.graphs.source import BoardFile, Malformed

_SHAPE = 'node-link JSON is an object with "nodes", and "edges" or "links"'
# Keys that give away another kind of JSON.
_OTHER_KINDS = {
    "elements": "Cytoscape JSON",
    "adjacency": "networkx's adjacency JSON",
    "children": "a tree in JSON",
    "graphs": "JSON Graph Format",
    "evidence": "a proof, which bunny check reads",
}


def read(file: BoardFile) -> Iterator[Board]:
    data = parse_json(file.text)
    nodes, edges = _nodes_and_edges(data)
    graph = NodeGraph(file)
    for place, entry in enumerate(nodes):
        # The nodes are a list of objects, a list of ids, or an object with a key for each id.
        fields = entry if isinstance(entry, dict) else {"id": entry}
        if isinstance(nodes, dict) and isinstance(nodes[entry], dict):
            fields = nodes[entry] | fields
        # D3 leaves the ids out, and its links then count the nodes from 0.
        node = _id(fields.get("id", place))
        graph.declare(node)
        value = fields.get(file.attribute)
        if value is not None:
            graph.values[node] = str(_id(value))
    for edge in edges:
        if not isinstance(edge, dict) or "source" not in edge or "target" not in edge:
            raise Malformed(f'the edge {excerpt(edge)} lacks a "source" or a "target"')
        graph.join(_id(edge["source"]), _id(edge["target"]), _says_one_way(edge))
    yield graph.board(_is_directed(data))


def _is_directed(data: dict[str, Any]) -> bool:
    """Programs state a graph's direction in different places. The first statement counts."""
    for fields in (data, data.get("graph"), data.get("options")):
        one_way = _says_one_way(fields)
        if one_way is not None:
            return one_way
    return False


def _says_one_way(fields: Any) -> bool | None:
    """What an edge or a graph says of its direction. None if it says nothing."""
    if not isinstance(fields, dict):
        return None
    for key in ("directed", "isDirected", "is_directed"):
        value = fields.get(key)
        if isinstance(value, bool):
            return value
        if value is not None:
            raise InputError(f'"{key}" must be true or false, not {excerpt(json.dumps(value))}')
    return {"directed": True, "undirected": False}.get(str(fields.get("type")).lower())


def parse_json(text: str, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except RecursionError:
        raise InputError("this JSON nests too deeply") from None
    except ValueError as error:
        raise Malformed(excerpt(error)) from None


def _nodes_and_edges(data: Any) -> tuple[Any, Any]:
    if not isinstance(data, dict):
        raise InputError(_SHAPE)
    edge_keys = [key for key in ("edges", "links") if key in data]
    if len(edge_keys) != 1 or "nodes" not in data:
        kind = next((kind for key, kind in _OTHER_KINDS.items() if key in data), None)
        raise InputError(f"this is {kind}; as a board, {_SHAPE}" if kind else _SHAPE)
    if not isinstance(data.get("directed", False), bool):
        raise InputError('"directed" must be true or false')
    nodes, edges = data["nodes"], data[edge_keys[0]]
    if not isinstance(nodes, list | dict) or not isinstance(edges, list):
        raise Malformed(f'"nodes" and "{edge_keys[0]}" must be lists')
    return nodes, edges


def _id(value: Any) -> Hashable:
    """JSON has no tuples, so networkx writes the node (0, 1) as a list."""
    if isinstance(value, list):
        return tuple(map(_id, value))
    if value is None or isinstance(value, dict):
        raise Malformed(f"{excerpt(json.dumps(value))} cannot name a node or a hole")
    name: Hashable = value
    return name
