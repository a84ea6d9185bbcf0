"""Edges in one list in brackets: `[(0, 1), (1, 2)]`, or Mathematica's `{1 <-> 2, 2 <-> 3}`."""

import re
from collections.abc import Iterator

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.graphs.headings import named_columns
from verifier.graphs.holes import BoardBuilder, whole_number
from verifier.graphs.readers import brackets
from verifier.graphs.readers.brackets import ARROWS, ONE_WAY_LINKS, TWO_WAY_LINKS, Group, Piece
from verifier.graphs.readers.indexed import as_number, list_neighbours_in_order
from verifier.graphs.source import BoardFile, bad_place, is_count

_PLAIN_BRACKETS = ("(", "[", "{")
# The functions that may stand around the list, and whether each says that its pairs are arcs.
_SAYS_DIRECTED = {
    "Graph": False,
    "MultiGraph": False,
    "EdgeView": False,
    "EdgeDataView": False,
    "MultiEdgeDataView": False,
    "array": False,
    "DiGraph": True,
    "MultiDiGraph": True,
    "OutEdgeView": True,
    "OutEdgeDataView": True,
    "OutMultiEdgeDataView": True,
}
# Mathematica's functions for one edge, and the link that each stands for.
_LINK_OF_FUNCTION = {"UndirectedEdge[": TWO_WAY_LINKS[0], "DirectedEdge[": ONE_WAY_LINKS[0]}
# Missing values, and the entries of a matrix of truth values.
_NOT_NAMES = ("None", "null", "Null", "nan", "NaN", "True", "False", "true", "false")
_NAME = re.compile(r"[-+]?\w+(\.\w*)?([-+]\d+)?")
_VARIABLE_OF_ARCS = re.compile(r"(?i)(?<![a-z])(arcs|directed|digraph|dag)(?![a-z])")
_OR_EDGES = "If each is an edge, give --format edges"
_DICTIONARY = "{0: [1, 2], 1: [0], 2: [0]}"


def has_shape(file: BoardFile) -> bool:
    return brackets.is_one_list(file.text)


def read(file: BoardFile) -> Iterator[Board]:
    yield _Reader(file).board()


class _Reader:
    def __init__(self, file: BoardFile) -> None:
        self._file = file
        self._builder = BoardBuilder()
        self._notes: list[str] = []
        self._pairs_are_arcs = file.directed
        # Each item that is written as plain brackets, as the names of its two holes and, if a
        # whole number follows them, that number.
        self._pairs: list[list[str]] = []

    def board(self) -> Board:
        variable, outermost = brackets.parse(self._file.text)
        hole_list, edge_list = self._lists_in(outermost)
        if variable and _VARIABLE_OF_ARCS.search(variable) and not self._pairs_are_arcs:
            raise InputError(
                f'the name "{excerpt(variable)}" suggests that the edges are one-way. Give'
                " --directed if they are, or else remove that name"
            )
        if hole_list:
            for item in hole_list.items:
                self._builder.hole(self._name(item, hole_list))
        declared_holes = len(self._builder.names)
        for item in _items_of(edge_list):
            self._add_edge(item, edge_list)
        if hole_list and len(self._builder.names) > declared_holes:
            stranger = list(self._builder.names)[declared_holes]
            raise InputError(f"an edge ends at {excerpt(stranger)}, which is not among its holes")
        if self._pairs and not self._file.format:
            self._refuse_other_readings()
        if self._pairs and not self._pairs_are_arcs:
            self._notes.append("each pair is read as a two-way edge; for arcs, give --directed")
        if not hole_list:
            self._notes.append("a list of edges cannot show a hole that has no edge")
        return self._builder.board(self._file.name, self._notes)

    def _lists_in(self, outermost: Group) -> tuple[Group | None, Group]:
        """The list of holes, if there is one, and the list of edges."""
        if outermost.opening in _PLAIN_BRACKETS:
            return None, outermost
        # In nx.Graph(, the function is Graph.
        function = outermost.opening[:-1].rpartition(".")[2]
        if function not in _SAYS_DIRECTED:
            raise self._error(outermost, f"{excerpt(function)} is not known to hold edges")
        if _SAYS_DIRECTED[function]:
            self._pairs_are_arcs = True
            self._notes.append(f"it says {function}, so edges are one-way")
        lists = [group for group in map(_plain_group, outermost.items) if group is not None]
        has_only_lists = len(lists) == len(outermost.items)
        if has_only_lists and len(lists) == 1:
            return None, lists[0]
        if has_only_lists and len(lists) == 2 and outermost.opening == "Graph[":
            return lists[0], lists[1]
        raise self._error(outermost, f"{function} has more than its edges: remove the options")

    def _add_edge(self, item: list[Piece], edge_list: Group) -> None:
        first = item[0]
        if len(item) == 3 and isinstance(item[1], str):
            source, target = self._name(item[:1], edge_list), self._name(item[2:], edge_list)
            self._builder.join(source, target, self._is_one_way(item[1], edge_list))
        elif len(item) > 1 or isinstance(first, str):
            raise self._not_an_edge(item, edge_list)
        elif first.opening in _LINK_OF_FUNCTION and len(first.items) == 2:
            source, target = self._name(first.items[0], first), self._name(first.items[1], first)
            link = _LINK_OF_FUNCTION[first.opening]
            self._builder.join(source, target, self._is_one_way(link, first))
        elif first.opening in _PLAIN_BRACKETS:
            self._add_pair(first)
        else:
            raise self._not_an_edge(item, edge_list)

    def _is_one_way(self, link: str, within: Group) -> bool:
        if link in TWO_WAY_LINKS:
            return False
        if link in ARROWS and not self._file.directed:
            raise InputError("it has arrows: give --directed, or write two-way edges as a <-> b")
        if link not in ARROWS + ONE_WAY_LINKS:
            raise self._error(within, f'"{excerpt(link)}" is not a link such as <->')
        return True

    def _add_pair(self, pair: Group) -> None:
        items = _items_of(pair)
        has_label = len(items) == 3 and _is_label(items[2])
        if len(items) != 2 and not has_label:
            raise self._error(
                pair,
                "an item is not two holes, or two holes and a weight. For lists of neighbours,"
                f" write a dictionary such as {_DICTIONARY}; for a matrix, give --format matrix",
            )
        names = [self._name(items[0], pair), self._name(items[1], pair)]
        self._builder.join(names[0], names[1], self._pairs_are_arcs)
        if has_label:
            label = items[2][0]
            if isinstance(label, str) and whole_number(label.rstrip(".")) is not None:
                names.append(label)
        self._pairs.append(names)

    def _name(self, item: list[Piece], within: Group) -> str:
        """The name of the hole that this item is. A tuple is named as Python prints it."""
        piece = item[0]
        if len(item) == 1 and isinstance(piece, str):
            if piece[0] in "'\"" and len(piece) > 2 and "\\" not in piece:
                return piece[1:-1]
            if _NAME.fullmatch(piece) and piece not in _NOT_NAMES:
                # NumPy prints the number 7 as "7.".
                return piece.removesuffix(".")
        # Between other brackets, as in [[(0, 1), (1, 2)]], the tuples may be edges themselves.
        elif len(item) == 1 and isinstance(piece, Group) and piece.opening == within.opening == "(":
            return f"({', '.join(self._name(part, piece) for part in piece.items)})"
        raise self._error(within, f'"{_shown(item)}" is not the name of a hole')

    def _refuse_other_readings(self) -> None:
        pairs = self._pairs
        if named_columns(pairs[0]):
            raise InputError(f"the first pair may be headings: then remove it. {_OR_EDGES}")
        if any(_tuple_depth(pair[1]) > _tuple_depth(pair[0]) for pair in pairs):
            raise InputError(
                "a pair may be a hole and a tuple of its neighbours. If so, write a dictionary such"
                f" as {_DICTIONARY}. {_OR_EDGES}"
            )
        if self._may_be_matrix():
            raise InputError(
                f"its lists may be the rows of a matrix: then give --format matrix. {_OR_EDGES}"
            )
        if any(len(pair) == 3 for pair in pairs):
            raise InputError(
                "a list of three may be an edge with its weight, or three holes, such as the"
                f" neighbours of another. {_OR_EDGES}"
            )
        if not all(is_count(name) for pair in pairs for name in pair):
            return
        if list_neighbours_in_order([[int(name) for name in pair] for pair in pairs]):
            raise InputError(
                "each list may hold the neighbours of one hole, in the order of the holes. If so,"
                f" write a dictionary such as {_DICTIONARY}. {_OR_EDGES}"
            )

    def _may_be_matrix(self) -> bool:
        """Whether the items are two pairs like a matrix's rows, or three lists of 3 numbers."""
        if len(self._pairs) == 2:
            top, bottom = ([as_number(name) for name in pair] for pair in self._pairs)
            is_binary = all(entry in (0, 1) for entry in top + bottom)
            is_one_weighted_edge = top[0] == 0 and None not in top and bottom == top[::-1]
            return is_binary or is_one_weighted_edge
        return len(self._pairs) == 3 and brackets.square_of_numbers(self._file.text) is not None

    def _not_an_edge(self, item: list[Piece], edge_list: Group) -> InputError:
        return self._error(edge_list, f'"{_shown(item)}" in the list is not an edge')

    def _error(self, group: Group, cause: str) -> InputError:
        return bad_place(self._file.text, group.position, cause)


def _items_of(group: Group) -> list[list[Piece]]:
    """The group's items. NumPy prints no commas between them, as in [[0 1] [1 2]]."""
    if group.opening == "[" and len(group.items) == 1:
        pieces = group.items[0]
        are_rows = all(isinstance(piece, Group) and piece.opening == "[" for piece in pieces)
        are_numbers = all(
            isinstance(piece, str) and as_number(piece) is not None for piece in pieces
        )
        if are_rows or are_numbers:
            return [[piece] for piece in pieces]
    return group.items


def _tuple_depth(name: str) -> int:
    """How many brackets the name opens with: 0 for `1`, and 2 for `((0, 1), (1, 0))`."""
    return len(name) - len(name.lstrip("("))


def _plain_group(item: list[Piece]) -> Group | None:
    """The item, if it is one pair of brackets with no function before them."""
    first = item[0]
    if len(item) == 1 and isinstance(first, Group) and first.opening in _PLAIN_BRACKETS:
        return first
    return None


def _is_label(item: list[Piece]) -> bool:
    """Whether this is a weight, Sage's None for no label, or networkx's attributes."""
    if len(item) > 1:
        return False
    label = item[0]
    if isinstance(label, Group):
        return label.opening == "{" and all(":" in attribute for attribute in label.items)
    return label == "None" or as_number(label) is not None


def _shown(item: list[Piece]) -> str:
    pieces = (piece if isinstance(piece, str) else f"{piece.opening}..." for piece in item)
    return excerpt(" ".join(pieces))
