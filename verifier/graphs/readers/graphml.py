"""GraphML. Nested graphs are part of the board, and each edge may have its own direction."""

from collections.abc import Iterator

from strategies.errors import InputError
from verifier.board import Board
from verifier.graphs.nodes import NodeGraph
from verifier.graphs.readers.xml_events import XmlReader, is_one_way, required
from verifier.graphs.source import BoardFile, Malformed

_EDGE_DEFAULTS = {"directed": True, "undirected": False}
_DIRECTED = {"true": True, "1": True, "false": False, "0": False}
_NOT_READ = {
    "hyperedge": "it has hyperedges, and an edge of a board has two ends",
    "locator": "it has a <locator>, so a part of its graph is in another file",
}


def read(file: BoardFile) -> Iterator[Board]:
    yield from _GraphmlReader(file).parse()


class _GraphmlReader(XmlReader):
    root = "graphml"
    known_elements = frozenset(
        ("graph", "node", "edge", "key", "default", "data", "desc", "port", *_NOT_READ)
    )

    def __init__(self, file: BoardFile) -> None:
        super().__init__(file)
        self._graph = NodeGraph(file)
        # For each graph that is open, whether its edges are one-way unless they say otherwise.
        self._directed: list[bool] = []
        self._open_nodes: list[str] = []
        self._outermost_nodes: set[str] = set()
        # The ids of the keys that hold the attribute that was asked for, and its default.
        self._wanted_keys: set[str] = set()
        self._in_wanted_key = False
        self._default = ""

    def start(self, element: str, attributes: dict[str, str]) -> None:
        if element in ("node", "edge") and not self._directed:
            raise Malformed(f"<{element}> is outside every <graph>")
        if element == "edge":
            self._start_edge(attributes)
        elif element == "node":
            self._start_node(required(attributes, "id", element))
        elif element == "graph":
            is_in_directed_graph = bool(self._directed) and self._directed[-1]
            inherited = "directed" if is_in_directed_graph else "undirected"
            edge_default = attributes.get("edgedefault", inherited)
            self._directed.append(is_one_way(edge_default, _EDGE_DEFAULTS))
        elif element == "key":
            self._start_key(attributes)
        elif element == "default":
            self.ignore_children(keep_text=self._in_wanted_key)
        elif element == "data":
            is_wanted = self.path[-1] == "node" and attributes.get("key") in self._wanted_keys
            self.ignore_children(keep_text=is_wanted)
        elif element in _NOT_READ:
            raise InputError(_NOT_READ[element])
        else:
            self.ignore_children()

    def _start_edge(self, attributes: dict[str, str]) -> None:
        one_way = self._directed[-1]
        if "directed" in attributes:
            one_way = is_one_way(attributes["directed"], _DIRECTED)
        source = required(attributes, "source", "edge")
        target = required(attributes, "target", "edge")
        self._graph.join(source, target, one_way)

    def _start_node(self, node: str) -> None:
        is_outermost = len(self._directed) == 1
        # Some writers repeat a node, which does no harm in the outermost graph. In a nested graph
        # the same id may mean another node, so there `declare` refuses it.
        if not (is_outermost and node in self._outermost_nodes):
            self._graph.declare(node)
        if is_outermost:
            self._outermost_nodes.add(node)
        if self._default:
            self._graph.values.setdefault(node, self._default)
        self._open_nodes.append(node)

    def _start_key(self, attributes: dict[str, str]) -> None:
        key = attributes.get("id", "")
        is_for_nodes = attributes.get("for", "all") in ("node", "all")
        name = attributes.get("attr.name", key)
        self._in_wanted_key = is_for_nodes and name == self.file.attribute
        if self._in_wanted_key:
            self._wanted_keys.add(key)

    def end(self, element: str, text: str) -> None:
        if element == "node":
            self._open_nodes.pop()
        elif element == "data" and text:
            self._graph.values[self._open_nodes[-1]] = text
        elif element == "default" and text:
            self._default = text
        elif element == "graph":
            self._end_graph()

    def _end_graph(self) -> None:
        self._directed.pop()
        if self._directed:
            self._graph.note_once("the nodes of nested graphs are holes, as are those around them")
        else:
            self.boards.append(self._graph.board())
            self._graph = NodeGraph(self.file)
            self._outermost_nodes = set()
