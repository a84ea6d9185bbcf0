"""Edges in one list in brackets: `[(0, 1), (1, 2)]`, or Mathematica's `{1 <-> 2, 2 <-> 3}`."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.graphs import remarks
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.names import TUPLE
from verifier.graphs.readers.edge_data import weight_in
from verifier.graphs.source import ENCLOSED, BoardFile, Misfit, bad_place, is_count, is_number
from verifier.model.board import Board, Weight

_GAP = r"(?:\s++|#.*+)*+"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_NO_NAME = r"(?i:none|null|nan|true|false)\b"
_NAME = rf"(?!{_NO_NAME})(?:-?\w++(?:\.\d*+)?|{_STRING}|{TUPLE})"
_DATA = rf"[-+\w.]++|{_STRING}|\{{[^{{}}]*+\}}"
_ARROWS = ("->", "→")
_ONE_WAY_LINKS = ("\\[DirectedEdge]", "\uf3d5", "DirectedEdge[")
_TWO_WAY_LINKS = ("<->", "↔", "\\[UndirectedEdge]", "\uf3d4", "UndirectedEdge[")
_LINK = "|".join(map(re.escape, _TWO_WAY_LINKS + _ONE_WAY_LINKS + _ARROWS))
_SOURCE, _TARGET = rf"{_GAP}(?P<source>{_NAME}){_GAP}", rf"{_GAP}(?P<target>{_NAME}){_GAP}"
_ITEMS = (
    re.compile(
        rf"(?P<link>[(\[{{]|{_LINK}){_SOURCE},{_TARGET}(?:,{_GAP}(?P<data>{_DATA}){_GAP})?[)\]}}]"
    ),
    re.compile(rf"{_SOURCE}(?P<link>{_LINK}){_TARGET}(?P<data>(?!))?"),
)
_BEGINNING = re.compile(
    rf"{_GAP}(?:(?P<variable>\w[\w()\[\]]*+) *+[=:] *+)?\s*+"
    r"(?:(?:\w+\.)?(?P<function>\w*(?:Edge(?:Data)?View|Graph)|array)[(\[]\s*+"
    rf"(?:\{{(?P<holes>(?:\s*+{_NAME}\s*+,?)*+)\}},\s*+)?)?[\[{{]{_GAP}"
)
_COMMA = re.compile(rf"{_GAP}(,?){_GAP}")
_END = re.compile(rf"[\]}}](?P<function>\s*+[)\]])?[.;]?{_GAP}\Z")
_OR_FORMAT = "If each is an edge, give --format edges"


class _Edge(NamedTuple):
    source: str
    target: str
    # The link between the ends, or the bracket that opens the pair.
    link: str
    data: str | None


def read(file: BoardFile) -> Iterator[Board]:
    beginning = _BEGINNING.match(file.text)
    if not beginning:
        raise Misfit("it is not a list in brackets")
    edges = _edges(file.text, beginning)
    if not file.is_declared:
        _require_only_edges(edges)
    directed, notes = remarks.direction(file)
    if re.match("In|Out|(Multi)?Di", beginning["function"] or ""):
        directed, notes = True, [f"it says {beginning['function']}, so edges are one-way"]
    if not directed:
        remarks.require_no_hint_in(beginning["variable"])
        if any(edge.link in _ARROWS for edge in edges):
            raise InputError("it has arrows. Give --directed if they are one-way, or write pairs")
    builder = BoardBuilder()
    for hole in re.findall(_NAME, beginning["holes"] or ""):
        builder.hole(_name(hole))
    declared = len(builder.holes)
    for source, target, link, data in edges:
        one_way = link in _ONE_WAY_LINKS or (directed and link not in _TWO_WAY_LINKS)
        builder.join(_name(source), _name(target), one_way, _weight(data))
    if 0 < declared < len(builder.holes):
        stranger = list(builder.holes)[declared]
        raise InputError(f"an edge ends at {excerpt(stranger)}, which is not among its holes")
    yield builder.board(file.name, notes)


def _edges(text: str, beginning: re.Match[str]) -> list[_Edge]:
    edges: list[_Edge] = []
    position = beginning.end()
    may_go_on = True
    while not (end := _END.match(text, position)):
        item = _ITEMS[0].match(text, position) or _ITEMS[1].match(text, position)
        if not item or not may_go_on:
            rest = excerpt(text[position : position + 30].partition("\n")[0])
            cause = f'"{rest}" is not an edge, or the end of the list' if rest else "it ends early"
            # Until an edge has been read, the brackets may belong to another shape.
            reached = ENCLOSED if edges or beginning["function"] else 0
            raise Misfit(str(bad_place(text, position, cause)), reached)
        edges.append(_Edge(item["source"], item["target"], item["link"], item["data"]))
        comma = _COMMA.match(text, item.end())
        assert comma, "the pattern matches any text"
        position, may_go_on = comma.end(), bool(comma[1])
    if bool(end["function"]) != bool(beginning["function"]):
        raise Misfit("its brackets do not match", ENCLOSED)
    return edges


def _require_only_edges(edges: list[_Edge]) -> None:
    """Refuse a list whose items would be written just the same if they were not edges."""
    pairs = [(edge.source, edge.target) for edge in edges]
    kinds = {name.startswith("(") for pair in pairs for name in pair}
    first_names = {name.strip("'\"").lower() for pair in pairs[:1] for name in pair}
    if edges and all(_is_whole(edge.data) and _is_whole(edge.source) for edge in edges):
        cause = "each item may be three holes, or an edge and its weight"
    elif any(edge.data and edge.data[0] in "'\"" for edge in edges):
        cause = "each item may be three holes, or an edge and its label"
    elif len(kinds) > 1 or (True in kinds and any(edge.link == "[" for edge in edges)):
        cause = "its items may be lists of edges, or holes with their neighbours"
    elif first_names in ({"from", "to"}, {"source", "target"}):
        cause = "its first item may be headings"
    elif _are_neighbours_in_order(pairs):
        cause = "each item may be the two neighbours of one hole"
    else:
        return
    raise Misfit(f"{cause}. {_OR_FORMAT}", ENCLOSED)


def _is_whole(written: str | None) -> bool:
    return written is not None and is_number(written) and float(written).is_integer()


def _are_neighbours_in_order(pairs: list[tuple[str, str]]) -> bool:
    """Whether item i may hold the neighbours of hole i, which gives another board than as edges."""
    if len(pairs) < 4 or not all(is_count(name) for pair in pairs for name in pair):
        return False
    first = min(int(name) for pair in pairs for name in pair)
    arcs = {(hole, int(name)) for hole, pair in enumerate(pairs, first) for name in pair}
    return all(hole != to and (to, hole) in arcs for hole, to in arcs)


def _name(written: str) -> str:
    if written[0] == "(":
        return re.sub(r",\s*", ", ", written).replace(", )", ",)")
    if written[0] not in "'\"":
        return written
    try:
        name: str = ast.literal_eval(written) if "\\" in written else written[1:-1]
        # JSON spells an emoji as two halves.
        return name.encode("utf-16", "surrogatepass").decode("utf-16")
    except (SyntaxError, ValueError):
        raise InputError(f"{excerpt(written)} is not the name of a hole") from None


def _weight(data: str | None) -> Weight:
    if data is None or is_number(data):
        return data
    return weight_in(data)
