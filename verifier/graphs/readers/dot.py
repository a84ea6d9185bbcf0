"""DOT, the language of Graphviz, by its published grammar.

networkx, through pydot, drops the edges inside a subgraph, and takes minutes over a large file.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_MOVES, MAX_NESTING, require_within
from verifier.graphs.nodes import NodeGraph
from verifier.graphs.source import BoardFile, Misfit, bad_place
from verifier.model.board import Board

# What may stand between two tokens: spaces and comments.
GAP = r"(?:\s+|//.*|#.*|/\*(?s:.*?)\*/)*+"
_GRAPH_NAME = r'(?:"(?:[^"\\]|\\.)*+"|[\w.-]++|<[^{]*>)'
SIGNATURE = rf"{GAP}(?i:(?:strict\s+)?(?:di)?graph)\b{GAP}{_GRAPH_NAME}?{GAP}\{{"
_LETTER = r"A-Za-z_\x80-\U0010ffff"
# In a verbose pattern, # would begin a comment, so the one in GAP is escaped.
_TOKEN = re.compile(
    rf"""{GAP}(?:
        (?P<mark>--|->|[{{}}\[\];,=:+])
      | (?P<word>[{_LETTER}][{_LETTER}0-9]*+)
      | (?P<number>-?(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)(?P<unit>[{_LETTER}.][{_LETTER}.0-9]*)?)
      | "(?P<quoted>(?:[^"\\]++|\\(?s:.))*+)"
      | (?P<other>\S)
      | (?P<end>\Z))""".replace("#", r"\#"),
    re.VERBOSE,
)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_ESCAPES = {'\\"': '"', "\\\n": ""}
# The kind of a token that is neither a keyword nor a mark, and that of the end of the file.
_NAME, _END = "a name", "the end of the file"


def read(file: BoardFile) -> Iterator[Board]:
    tokens = _Tokens(file.text)
    while tokens.kind != _END:
        yield _Parser(file, tokens).read_graph()


def _unescaped(escape: re.Match[str]) -> str:
    return _ESCAPES.get(escape[0], escape[0])


class _Tokens:
    """The current token: `kind` is a keyword, a mark or `_NAME`, and `name` is a name's text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.kind = self.name = ""
        self.advance()

    def advance(self) -> None:
        token = _TOKEN.match(self._text, self._position)
        assert token and token.lastgroup, "the pattern matches any text"
        group = token.lastgroup
        self._position = token.end()
        self.kind = _NAME
        self.name = token[group]
        if group == "mark":
            self.kind = self.name
        elif group == "word":
            if self.name.lower() in _KEYWORDS:
                self.kind = self.name.lower()
        elif group == "number":
            if token["unit"]:
                raise self.error(f"Graphviz splits {excerpt(self.name)} in two: put it in quotes")
        elif group == "quoted":
            if "\\" in self.name:
                self.name = re.sub(r"(?s)\\.", _unescaped, self.name)
        elif group == "end":
            self.kind = _END
        elif self.name == "<":
            self.name = self._rest_of_html()
        else:
            raise self.error(f"{excerpt(self.name)} is out of place")

    def _rest_of_html(self) -> str:
        """A name may stand between < and >, and have further pairs of those inside it."""
        start = self._position
        depth = 1
        for bracket in re.compile("[<>]").finditer(self._text, start):
            depth += 1 if bracket[0] == "<" else -1
            if depth == 0:
                self._position = bracket.end()
                return self._text[start : bracket.start()]
        raise self.error("a < is never closed")

    def accept(self, kind: str) -> bool:
        """Step past the current token if it is of this kind."""
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            found = excerpt(self.name) if self.kind == _NAME else self.kind
            raise self.error(f"expected {kind}, and found {found}")

    def take_name(self) -> str:
        """Step past a name and return it. It may be written in parts, as in "New" + " York"."""
        parts = [self.name]
        self.expect(_NAME)
        while self.kind == "+":
            self.advance()
            parts.append(self.name)
            self.expect(_NAME)
        return "".join(parts)

    def error(self, cause: str) -> Misfit:
        return bad_place(self._text, self._position, cause)


@dataclass
class _Scope:
    """A graph or a subgraph."""

    parent: "_Scope | None" = None
    depth: int = 0
    # The nodes in it, as a set that keeps their order.
    nodes: dict[str, None] = field(default_factory=dict)
    # What `node [...]` and `edge [...]` have set here, by keyword and attribute.
    defaults: dict[tuple[str, str], str] = field(default_factory=dict)
    subgraphs: dict[str, "_Scope"] = field(default_factory=dict)

    def default(self, keyword: str, attribute: str) -> str | None:
        value = self.defaults.get((keyword, attribute))
        if value is None and self.parent:
            return self.parent.default(keyword, attribute)
        return value


class _Parser:
    def __init__(self, file: BoardFile, tokens: _Tokens) -> None:
        self._tokens = tokens
        self._attribute = file.attribute
        self._graph = NodeGraph(file)
        self._directed = False
        self._is_strict = False
        # In a strict graph, the attribute dir of each edge so far.
        self._drawn: dict[tuple[str, str], str | None] = {}

    def read_graph(self) -> Board:
        tokens = self._tokens
        self._is_strict = tokens.accept("strict")
        self._directed = tokens.accept("digraph")
        if not self._directed:
            tokens.expect("graph")
        if tokens.kind == _NAME:
            tokens.take_name()
        self._read_body(_Scope())
        tokens.accept(";")
        return self._graph.board(self._directed)

    def _read_body(self, scope: _Scope) -> None:
        tokens = self._tokens
        tokens.expect("{")
        while not tokens.accept("}"):
            if tokens.kind in ("graph", "node", "edge"):
                keyword = tokens.kind
                tokens.advance()
                if tokens.kind != "[":
                    raise tokens.error(f"{keyword} is a keyword: as a name, put it in quotes")
                for attribute, value in self._read_attributes().items():
                    scope.defaults[keyword, attribute] = value
            elif not tokens.accept(";"):
                self._read_statement(scope)

    def _read_statement(self, scope: _Scope) -> None:
        """Nodes, a subgraph, a chain of edges between those, or an attribute of the graph."""
        tokens = self._tokens
        first_name = tokens.take_name() if tokens.kind == _NAME else None
        if first_name is not None and tokens.accept("="):
            tokens.take_name()
            return
        ends = [self._read_end(scope, first_name)]
        while tokens.kind in ("--", "->"):
            tokens.expect("->" if self._directed else "--")
            next_name = tokens.take_name() if tokens.kind == _NAME else None
            ends.append(self._read_end(scope, next_name))
        attributes = self._read_attributes() if tokens.kind == "[" else {}
        if len(ends) > 1:
            for sources, targets in pairwise(ends):
                self._join(list(sources), list(targets), scope, attributes)
        elif first_name is not None and self._attribute in attributes:
            for node in ends[0]:
                self._graph.values[node] = attributes[self._attribute]

    def _join(
        self, sources: list[str], targets: list[str], scope: _Scope, attributes: dict[str, str]
    ) -> None:
        """An edge leads the way that its arrowheads point, which the attribute dir may change."""
        require_within(len(sources) * len(targets), MAX_MOVES, "the board", "moves")
        drawn = attributes.get("dir", scope.default("edge", "dir"))
        weight = attributes.get("weight", scope.default("edge", "weight"))
        if self._is_strict:
            for source, target in product(sources, targets):
                self._require_drawn_once(source, target, drawn)
        one_way = self._directed
        if drawn in ("forward", "back", "both", "none"):
            one_way = drawn in ("forward", "back")
            if drawn == "back":
                sources, targets = targets, sources
            if drawn == "back" or one_way != self._directed:
                self._graph.notes.append("edges with the attribute dir lead the way they are drawn")
        elif drawn:
            raise self._tokens.error(f"dir is forward, back, both or none, not {excerpt(drawn)}")
        for source, target in product(sources, targets):
            self._graph.join(source, target, one_way, weight)

    def _require_drawn_once(self, source: str, target: str, drawn: str | None) -> None:
        """In a strict graph, an edge that comes again is the same edge, with changed attributes."""
        is_turned = not self._directed and (target, source) in self._drawn and source != target
        earlier = self._drawn.setdefault((target, source) if is_turned else (source, target), drawn)
        if earlier != drawn or (is_turned and drawn in ("forward", "back")):
            raise self._tokens.error("a strict graph has this edge twice, drawn in different ways")

    def _read_end(self, scope: _Scope, first_name: str | None) -> dict[str, None]:
        """The nodes at one end of an edge: a subgraph's, or a list that `first_name` begins."""
        if first_name is None:
            return self._read_subgraph(scope)
        tokens = self._tokens
        nodes: dict[str, None] = {}
        name = first_name
        while True:
            self._mention(scope, name)
            nodes[name] = None
            # In a:north, the port after the colon only says where to draw the edge.
            while tokens.accept(":"):
                tokens.take_name()
            if not tokens.accept(","):
                return nodes
            name = tokens.take_name()

    def _read_subgraph(self, scope: _Scope) -> dict[str, None]:
        tokens = self._tokens
        if tokens.kind not in ("subgraph", "{"):
            tokens.expect(_NAME)
        if scope.depth >= MAX_NESTING:
            raise InputError("this DOT nests too deeply")
        subgraph = _Scope(scope, scope.depth + 1)
        if tokens.accept("subgraph") and tokens.kind == _NAME:
            # A name that comes again opens the same subgraph again.
            subgraph = scope.subgraphs.setdefault(tokens.take_name(), subgraph)
        self._read_body(subgraph)
        return subgraph.nodes

    def _mention(self, scope: _Scope, name: str) -> None:
        """Declare the node if it is new, and add it to the subgraphs that it is named in."""
        if name not in self._graph.nodes:
            # Graphviz takes the <-> in `a <-> b` for a node whose name is written in HTML.
            if name in ("-", "--"):
                raise self._tokens.error("DOT has no link <->: write a -> b [dir=both]")
            self._graph.declare(name)
            if self._attribute is not None:
                self._graph.values[name] = scope.default("node", self._attribute) or ""
        while scope.parent:
            scope.nodes[name] = None
            scope = scope.parent

    def _read_attributes(self) -> dict[str, str]:
        tokens = self._tokens
        attributes = {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                attribute = tokens.take_name()
                attributes[attribute] = tokens.take_name() if tokens.accept("=") else "true"
                if not tokens.accept(","):
                    tokens.accept(";")
        return attributes
