"""Node-link JSON, as networkx and D3 write it.

networkx makes new holes of the ends of links that count the nodes from 0, as those of D3 do.
"""

import json
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.graphs.nodes import NodeGraph
from verifier.graphs.source import BoardFile, Misfit
from verifier.model.board import Board

SIGNATURE = r'(?s)\s*\{(?=.*?"nodes"\s*:)(?=.*?"(edges|links)"\s*:)'


def read(file: BoardFile) -> Iterator[Board]:
    data = parse_json(file.text)
    nodes, edges = _nodes_and_edges(data)
    key = next((key for key in ("id", "key", "name") if all(key in node for node in nodes)), None)
    ids = [_id(node.get(key or "id", place)) for place, node in enumerate(nodes)]
    if key == "name" and len(set(ids)) < len(ids):
        ids = list(range(len(nodes)))
    graph = NodeGraph(file)
    for node, fields in zip(ids, nodes, strict=True):
        graph.declare(node)
        if file.attribute is not None and fields.get(file.attribute) is not None:
            graph.values[node] = str(_id(fields[file.attribute]))
    ends: list[Any] = [_id(edge[end]) for edge in edges for end in ("source", "target")]
    if _count_the_nodes(ends, ids, key):
        graph.notes.append("its links count the nodes from 0")
        ends = [ids[end] for end in ends]
    statements = map(_says_one_way, (data, data.get("graph"), data.get("options")))
    directed = next((says for says in statements if says is not None), None)
    for edge, source, target in zip(edges, ends[::2], ends[1::2], strict=True):
        weight = edge.get("weight", edge.get("value"))
        written = None if weight is None else str(weight)
        graph.join(source, target, _is_one_way(edge, directed), written)
    yield graph.board()


def _count_the_nodes(ends: list[Any], ids: Sequence[Hashable], key: str | None) -> bool:
    """Whether the ends of the links are places in the list of nodes, and not their ids."""
    are_places = all(type(end) is int and 0 <= end < len(ids) for end in ends)
    if not are_places or all(ids[end] == end for end in ends):
        return False
    if key != "name":
        return not any(str(node).isdigit() for node in ids)
    if set(map(str, ends)) <= set(map(str, ids)):
        raise InputError(
            'its links may name the nodes, or count them from 0. Give each node the "id" that its'
            " links use"
        )
    return True


def _is_one_way(edge: dict[str, Any], directed: bool | None) -> bool:
    """Where the graph states its direction, an edge's "type" is only an attribute."""
    if directed is None:
        return bool(_says_one_way(edge))
    if edge.get("directed", directed) != directed:
        raise InputError('the graph and one of its edges disagree on "directed": remove one')
    return directed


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
    kind = str(fields.get("type")).lower()
    if kind == "mixed" and "source" not in fields:
        raise InputError('its type is "mixed": remove that, and give each edge a "directed"')
    return {"directed": True, "undirected": False}.get(kind)


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError("this JSON nests too deeply") from None
    except ValueError as error:
        raise Misfit(excerpt(error)) from None


def _nodes_and_edges(data: Any) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    edge_keys = [key for key in ("edges", "links") if isinstance(data, dict) and key in data]
    if len(edge_keys) != 1 or "nodes" not in data:
        raise Misfit('it is not an object with "nodes", and "edges" or "links"')
    nodes, edges = data["nodes"], data[edge_keys[0]]
    if not isinstance(nodes, list | dict) or not isinstance(edges, list):
        raise Misfit(f'"nodes" and "{edge_keys[0]}" must be lists')
    for edge in edges:
        if not isinstance(edge, dict) or "source" not in edge or "target" not in edge:
            raise Misfit(f'the edge {excerpt(edge)} lacks a "source" or a "target"')
    # The nodes are a list of objects, a list of ids, or an object with a key for each id.
    if isinstance(nodes, dict):
        objects = {node: fields for node, fields in nodes.items() if isinstance(fields, dict)}
        return [objects.get(node, {}) | {"id": node} for node in nodes], edges
    return [node if isinstance(node, dict) else {"id": node} for node in nodes], edges


def _id(value: Any) -> Hashable:
    """JSON has no tuples, so networkx writes the node (0, 1) as a list."""
    if isinstance(value, list):
        return tuple(map(_id, value))
    if value is None or isinstance(value, dict):
        raise Misfit(f"{excerpt(json.dumps(value))} cannot name a node or a hole")
    name: Hashable = value
    return name
