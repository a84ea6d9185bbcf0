"""GEXF, the format of Gephi.

networkx makes a hole of an edge's end that no node declares, and fails on a mix of arcs and edges.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from verifier.graphs.nodes import NodeGraph, is_one_way
from verifier.graphs.readers import xml_tree
from verifier.graphs.readers.xml_tree import require_children, required
from verifier.graphs.source import BoardFile, Misfit
from verifier.model.board import Board

SIGNATURE = xml_tree.signature("gexf")
_EDGE_TYPES = {"directed": True, "undirected": False, "mutual": False}


def read(file: BoardFile) -> Iterator[Board]:
    root = xml_tree.parse(file.text, "gexf")
    require_children(root, ("graph", "meta"))
    for element in root.findall("graph"):
        require_children(element, ("attributes", "nodes", "edges", "node", "edge", "spells"))
        for part in ("node", "edge"):
            for container in element.iter(f"{part}s"):
                require_children(container, (part,))
        graph = NodeGraph(file)
        if element.get("mode") == "dynamic":
            graph.notes.append("the graph changes with time; the board has all its edges")
        wanted = _declaration(element, "node", file.attribute)
        weight = _declaration(element, "edge", "weight")
        for node in element.iter("node"):
            graph.declare(required(node, "id"), node.get("label"))
            if file.attribute is not None:
                graph.values[required(node, "id")] = _value(node, file.attribute, wanted) or ""
        for edge in element.iter("edge"):
            kind = edge.get("type")
            one_way = None if kind is None else is_one_way(kind, _EDGE_TYPES)
            ends = required(edge, "source"), required(edge, "target")
            graph.join(*ends, one_way, _value(edge, "weight", weight))
        yield graph.board(is_one_way(element.get("defaultedgetype", "undirected"), _EDGE_TYPES))


def _declaration(graph: Element, owner: str, name: str | None) -> Element | None:
    """The <attribute> of nodes or of edges that has this name."""
    for group in graph.findall("attributes"):
        for attribute in group.findall("attribute"):
            title = attribute.get("title", attribute.get("id", ""))
            if group.get("class", "node") == owner and title == name:
                return attribute
    return None


def _value(element: Element, name: str, declaration: Element | None) -> str | None:
    if declaration is None:
        # Some attributes, such as label and weight, stand in the element's own tag.
        return element.get(name)
    values = {
        required(each, "value")
        for each in element.findall("attvalues/attvalue")
        # Version 1.0 says id where later ones say for.
        if each.get("for", each.get("id")) == declaration.get("id")
    }
    if len(values) > 1 and element.tag == "node":
        raise Misfit(f"a node has several values of {name}")
    return " or ".join(sorted(values)) or element.get(name) or declaration.findtext("default")
