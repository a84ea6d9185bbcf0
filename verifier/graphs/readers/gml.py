"""GML: keys with values, where a value may be a list of more keys in square brackets.

networkx reads the weight 1e-3 as 1, and fails on -Inf, which igraph writes.
"""

import re
import sys
from collections.abc import Iterator
from html.entities import name2codepoint

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_NESTING
from verifier.graphs.holes import as_hole
from verifier.graphs.nodes import NodeGraph, is_one_way
from verifier.graphs.source import BoardFile, Misfit, bad_place, is_count
from verifier.model.board import Board

SIGNATURE = r'(?:\s+|#.*|(?!graph\b)[A-Za-z]\w*\s+(?:"[^"]*"|[\d.]+)(?=\s))*+graph\s*\['
_GAP = r"(?:\s+|#.*)*+"
# A key with its value or its opening bracket, a closing bracket, or anything else.
_ENTRY = re.compile(rf'{_GAP}(?:([^\W\d][\w.-]*+){_GAP}("[^"]*"|\[|[^\s\[\]"#]+)|(\])|(\S)|\Z)')
_ENTITY = re.compile(r"&(?:#(\d{1,7})|#x([0-9A-Fa-f]{1,6})|(\w+));")
_DIRECTED = {"0": False, "1": True, "false": False, "true": True}
# An edge may have each of these keys only once.
_SINGLE_EDGE_KEYS = ("source", "target", "directed")
_OPEN, _CLOSE = "[", "]"

Entries = Iterator[tuple[str, str]]


def read(file: BoardFile) -> Iterator[Board]:
    entries = _entries(file.text)
    has_graph = False
    for key, value in entries:
        if (key, value) == ("graph", _OPEN):
            has_graph = True
            yield _read_graph(file, entries)
        elif key in ("node", "edge"):
            raise Misfit(f"there is a {key} outside the graph")
        elif value == _OPEN:
            _read_record(entries)
    if not has_graph:
        raise Misfit("it has no list named graph")


def _entries(text: str) -> Entries:
    """Each key with its value. A list opens with the value "[", and ends with the key "]"."""
    depth = 0
    for entry in _ENTRY.finditer(text):
        key, value, closing, stray = entry.groups()
        if key:
            if value == _OPEN:
                depth += 1
                if depth > MAX_NESTING:
                    raise InputError("this GML nests too deeply")
            yield key, value
        elif closing and depth:
            depth -= 1
            yield _CLOSE, ""
        elif closing or stray:
            found = text[entry.end() - 1 : entry.end() + 20].split()[0]
            raise bad_place(text, entry.end(), f"{excerpt(found)} is not a key with a value")
    if depth:
        raise Misfit("it ends before its last ]")


def _read_record(entries: Entries, single_keys: tuple[str, ...] = ()) -> dict[str, str]:
    """The plain values of a list that has just opened. Lists within it are passed over.

    For a node or an edge, `single_keys` are the keys that must not come twice.
    """
    record: dict[str, str] = {}
    for key, value in entries:
        if key == _CLOSE:
            break
        if value == _OPEN:
            if single_keys and key in ("graph", "node", "edge"):
                raise Misfit(f"a node or an edge has a {key} inside it")
            _read_record(entries)
        elif key in record and key in single_keys:
            raise Misfit(f"a node or an edge has more than one {key}")
        else:
            record[key] = value
    return record


def _read_graph(file: BoardFile, entries: Entries) -> Board:
    graph = NodeGraph(file)
    directed = False
    single_node_keys = ("id", file.attribute) if file.attribute else ("id",)
    for key, value in entries:
        if key == _CLOSE:
            break
        if value != _OPEN:
            if key.lower() == "directed":
                directed = is_one_way(_text(value), _DIRECTED)
        elif key == "edge":
            edge = _read_record(entries, _SINGLE_EDGE_KEYS)
            one_way = is_one_way(_text(edge["directed"]), _DIRECTED) if "directed" in edge else None
            weight = _text(edge.get("weight", edge.get("value", ""))) or None
            graph.join(_id(edge, "source"), _id(edge, "target"), one_way, weight)
        elif key == "node":
            node = _read_record(entries, single_node_keys)
            graph.declare(_id(node, "id"), _text(node.get("label", "")))
            if file.attribute in node:
                graph.values[_id(node, "id")] = _text(node[file.attribute])
        elif key == "graph" or key.lower() in ("node", "edge"):
            raise Misfit(f"its graph has a list named {key}, where node or edge should be")
        else:
            _read_record(entries)
    return graph.board(directed)


def _id(record: dict[str, str], key: str) -> str:
    value = record.get(key)
    if value is None:
        raise Misfit(f"a node or an edge has no {key}")
    if value[0] == '"':
        return _text(value)
    # The number 07 is the number 7.
    return str(int(value) if is_count(value) else as_hole(value))


def _text(value: str) -> str:
    text = value.strip('"')
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    """The character that an entity such as &amp; stands for. One that is not known stays as it is.

    html.unescape would also change "&copy" with no semicolon, and drop control characters.
    """
    decimal, hexadecimal, name = entity.groups()
    if name:
        code = name2codepoint.get(name)
    elif decimal:
        code = int(decimal)
    else:
        code = int(hexadecimal, 16)
    return entity[0] if code is None or code > sys.maxunicode else chr(code)
