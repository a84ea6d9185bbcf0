"""XML as a stream of elements, so that a large file is never held as a tree."""

import re
from abc import ABC, abstractmethod
from xml.parsers import expat

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.graphs.source import BoardFile, Malformed

_PIECE = 2**20


class XmlReader(ABC):
    """A base for readers of XML. Elements are named without the prefix of their namespace."""

    root: str
    known_elements: frozenset[str]

    def __init__(self, file: BoardFile) -> None:
        self.file = file
        self.boards: list[Board] = []
        # The elements that are open, outermost first, and not counting those that are ignored.
        self.path: list[str] = []
        # The root element's prefix, which marks the elements of the format itself.
        self._prefix = ""
        # Inside an element whose children are ignored: 1, and one more for each child that is open.
        self._ignored_depth = 0
        # The pieces of that element's text, if it is to be kept.
        self._text: list[str] | None = None

    @abstractmethod
    def start(self, element: str, attributes: dict[str, str]) -> None:
        """An element opens."""

    @abstractmethod
    def end(self, element: str, text: str) -> None:
        """`text` is the element's content, if `ignore_children` was asked to keep it."""

    def ignore_children(self, keep_text: bool = False) -> None:
        """Call this from `start` for an element that holds no part of the graph."""
        self._ignored_depth = 1
        self._text = [] if keep_text else None

    def parse(self) -> list[Board]:
        # The text is decoded already, so the declaration's encoding no longer holds.
        parser = expat.ParserCreate("utf-8")
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler = self._on_start
        parser.EndElementHandler = self._on_end
        if self.file.attribute is not None:
            parser.CharacterDataHandler = self._on_text
        text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", self.file.text, count=1)
        try:
            for at in range(0, len(text), _PIECE):
                parser.Parse(text[at : at + _PIECE], False)
            parser.Parse("", True)
        except expat.ExpatError as error:
            raise Malformed(str(error)) from None
        except Malformed as error:
            raise Malformed(f"line {parser.CurrentLineNumber}: {error}") from None
        return self.boards

    def _on_start(self, name: str, attributes: dict[str, str]) -> None:
        if self._ignored_depth:
            self._ignored_depth += 1
            return
        prefix, _, element = name.rpartition(":")
        if not self.path:
            if element != self.root:
                raise Malformed(f"it begins with <{excerpt(name)}>, not with <{self.root}>")
            self._prefix = prefix
        elif prefix != self._prefix and element not in ("graph", "node", "edge"):
            # Another namespace adds colours, positions and the like.
            element = ""
            self.ignore_children()
        elif element not in self.known_elements:
            raise Malformed(f"<{excerpt(name)}> is not one of its elements")
        if element and self.path:
            self.start(element, attributes)
        self.path.append(element)

    def _on_end(self, name: str) -> None:
        if self._ignored_depth > 1:
            self._ignored_depth -= 1
            return
        text = "".join(self._text) if self._text else ""
        self._ignored_depth = 0
        self._text = None
        self.end(self.path.pop(), text)

    def _on_text(self, text: str) -> None:
        if self._text is not None:
            self._text.append(text)


def required(attributes: dict[str, str], name: str, element: str) -> str:
    if name not in attributes:
        raise Malformed(f"<{element}> has no {name}")
    return attributes[name]


def is_one_way(word: str, meanings: dict[str, bool]) -> bool:
    """What a word for an edge's direction means, given the words that the format allows."""
    meaning = meanings.get(word.strip().lower())
    if meaning is None:
        raise Malformed(f'"{excerpt(word)}" is no direction; it takes {", ".join(meanings)}')
    return meaning


def _refuse_entities(*_: object) -> None:
    raise InputError("XML entities are refused, since they can expand without limit")
