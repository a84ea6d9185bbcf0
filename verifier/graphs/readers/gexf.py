"""GEXF, the format of Gephi."""

from collections.abc import Iterator

from verifier.board import Board
from verifier.graphs.nodes import NodeGraph
from verifier.graphs.readers.xml_events import XmlReader, is_one_way, required
from verifier.graphs.source import BoardFile, Malformed

_EDGE_TYPES = {"directed": True, "undirected": False, "mutual": False}
# These elements hold no part of the graph.
_WITHOUT_NODES = ("meta", "parents", "spells", "slices", "options")
_OF_GRAPH = ("graph", "nodes", "node", "edges", "edge")
_OF_ATTRIBUTES = ("attributes", "attribute", "default", "attvalues", "attvalue")
# These belong to the namespace viz, but some writers leave its prefix out.
_DRAWING = ("color", "position", "size", "shape", "thickness")


def read(file: BoardFile) -> Iterator[Board]:
    yield from _GexfReader(file).parse()


class _GexfReader(XmlReader):
    root = "gexf"
    known_elements = frozenset((*_OF_GRAPH, *_OF_ATTRIBUTES, *_WITHOUT_NODES, *_DRAWING))

    def __init__(self, file: BoardFile) -> None:
        super().__init__(file)
        self._graph = NodeGraph(file)
        self._directed = False
        self._open_nodes: list[str] = []
        # The id of the attribute that was asked for, and its default.
        self._wanted: str | None = None
        self._in_wanted_attribute = False
        self._default = ""

    def start(self, element: str, attributes: dict[str, str]) -> None:
        if element in ("node", "edge") and "graph" not in self.path[:2]:
            raise Malformed(f"<{element}> is outside the <graph>")
        if element == "edge":
            one_way = is_one_way(attributes["type"], _EDGE_TYPES) if "type" in attributes else None
            source = required(attributes, "source", element)
            target = required(attributes, "target", element)
            self._graph.join(source, target, one_way)
            self.ignore_children()
        elif element == "node":
            self._start_node(attributes)
        elif element == "graph":
            self._start_graph(attributes)
        elif element == "attributes" and attributes.get("class", "node") != "node":
            self.ignore_children()
        elif element == "attribute":
            title = attributes.get("title", attributes.get("id", ""))
            self._in_wanted_attribute = title == self.file.attribute
            if self._in_wanted_attribute:
                self._wanted = required(attributes, "id", element)
        elif element == "default":
            self.ignore_children(keep_text=self._in_wanted_attribute)
        elif element == "attvalue":
            self._take_value(attributes)
        elif element in _WITHOUT_NODES or element in _DRAWING:
            self.ignore_children()

    def _start_graph(self, attributes: dict[str, str]) -> None:
        if len(self.path) > 1:
            raise Malformed("a <graph> is inside another element")
        self._directed = is_one_way(attributes.get("defaultedgetype", "undirected"), _EDGE_TYPES)
        if attributes.get("mode") == "dynamic":
            self._graph.notes.append("the graph changes with time; the board has all its edges")

    def _start_node(self, attributes: dict[str, str]) -> None:
        node = required(attributes, "id", "node")
        self._graph.declare(node, attributes.get("label"))
        self._open_nodes.append(node)
        if self.file.attribute in ("label", "pid") and self._wanted is None:
            self._graph.values[node] = attributes.get(self.file.attribute, "")

    def _take_value(self, attributes: dict[str, str]) -> None:
        # Version 1.0 says id where later ones say for.
        attribute = attributes.get("for", attributes.get("id", ""))
        if self._open_nodes and attribute == self._wanted:
            value = required(attributes, "value", "attvalue")
            if self._graph.values.setdefault(self._open_nodes[-1], value) != value:
                raise Malformed(f"a node has several values of {self.file.attribute}")

    def end(self, element: str, text: str) -> None:
        if element == "node":
            node = self._open_nodes.pop()
            if self._default:
                self._graph.values.setdefault(node, self._default)
        elif element == "default" and text:
            self._default = text
        elif element == "graph":
            self.boards.append(self._graph.board(self._directed))
            self._graph = NodeGraph(self.file)
