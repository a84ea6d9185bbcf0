"""GraphML. Nested graphs are part of the board, and each edge may have its own direction.

networkx drops the edges of a nested graph in silence.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from strategies.errors import InputError
from strategies.limits import MAX_NESTING, require_within
from verifier.graphs.nodes import NodeGraph, is_one_way
from verifier.graphs.readers import xml_tree
from verifier.graphs.readers.xml_tree import require_children, required
from verifier.graphs.source import BoardFile
from verifier.model.board import Board

SIGNATURE = xml_tree.signature("graphml")
_EDGE_DEFAULTS = {"directed": True, "undirected": False}
_DIRECTED = {"true": True, "1": True, "false": False, "0": False}


class _Attribute:
    """One attribute of nodes or of edges, which the file's <key> elements declare."""

    def __init__(self, root: Element, owner: str, name: str | None) -> None:
        self._keys = set()
        self._default = None
        for key in root.findall("key"):
            is_named_so = name is not None and key.get("attr.name", key.get("id")) == name
            if is_named_so and key.get("for", "all") in (owner, "all"):
                self._keys.add(key.get("id"))
                self._default = key.findtext("default") or self._default

    def of(self, element: Element) -> str | None:
        for data in element:
            if data.tag == "data" and data.get("key") in self._keys and data.text:
                return data.text.strip()
        return self._default


def read(file: BoardFile) -> Iterator[Board]:
    root = xml_tree.parse(file.text, "graphml")
    require_children(root, ("graph", "key", "data", "desc"))
    wanted = _Attribute(root, "node", file.attribute)
    weight = _Attribute(root, "edge", "weight")

    def add(graph: NodeGraph, element: Element, inherited: str, depth: int) -> None:
        require_within(depth, MAX_NESTING, "this GraphML", "graphs inside each other")
        if element.find("hyperedge") is not None:
            raise InputError("it has hyperedges, and an edge of a board has two ends")
        require_children(element, ("node", "edge", "data", "desc"))
        edge_default = element.get("edgedefault", inherited)
        directed = is_one_way(edge_default, _EDGE_DEFAULTS)
        # Some writers repeat a node. Only in another graph may the same id mean another node.
        own_nodes = set()
        for child in element:
            if child.tag == "node":
                node = required(child, "id")
                if node not in own_nodes:
                    graph.declare(node)
                    own_nodes.add(node)
                if value := wanted.of(child):
                    graph.values[node] = value
            elif child.tag == "edge":
                says = child.get("directed")
                one_way = directed if says is None else is_one_way(says, _DIRECTED)
                ends = required(child, "source"), required(child, "target")
                graph.join(*ends, one_way, weight.of(child))
            else:
                continue
            require_children(child, ("graph", "data", "desc", "port"))
            for nested in child.findall("graph"):
                graph.notes.append("the nodes of nested graphs are holes, as are those around them")
                add(graph, nested, edge_default, depth + 1)

    for outermost in root.findall("graph"):
        graph = NodeGraph(file)
        add(graph, outermost, "undirected", 1)
        yield graph.board()
