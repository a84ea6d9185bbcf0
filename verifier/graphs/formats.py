"""The formats of board files: how each is recognised, and what reads it.

A format's mark is a way to begin a file that no other format has, such as `*Vertices`. A mark
decides first, then the file's extension, and then the shape of its content. Any other file is
taken for an edge list, and that reader refuses whatever may be something else.
"""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.graphs.direction import NETWORKX_HEADER, note_from_comments
from verifier.graphs.edge_list import reader as edge_list
from verifier.graphs.readers import (
    adjacency,
    ascii_map,
    contest,
    dimacs,
    dot,
    edge_pairs,
    foxholes,
    gexf,
    gml,
    graph6,
    graphml,
    konect,
    matrix,
    matrix_market,
    metis,
    node_link,
    pajek,
)
from verifier.graphs.source import BoardFile, Malformed

Reader = Callable[[BoardFile], Iterator[Board]]


@dataclass(frozen=True)
class Format:
    # What --format calls it.
    name: str
    # What messages call it. It completes the sentence "this is not valid ...".
    title: str
    # It gives each board in the file. Most files have only one.
    read: Reader
    # A pattern for the beginning of a file, which no file of another format matches.
    mark: str | None = None
    extensions: tuple[str, ...] = ()
    # Whether a file with no mark and no known extension has content of this format.
    has_shape: Callable[[BoardFile], bool] | None = None
    # Whether the format leaves the direction open, so that --directed or a comment may give it.
    takes_direction: bool = False
    # Whether --header and --no-header apply.
    takes_header: bool = False
    # Whether nodes can have the attributes that --hole-of reads.
    has_attributes: bool = False


def _xml_root(element: str) -> str:
    """A pattern for XML that begins with this element, after any declarations and comments."""
    prolog = r"(?:\s+|<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE[^>\[]*(?:\[[^\]]*\])?\s*>)*+"
    return rf"{prolog}<(?:\w+:)?{element}[\s>/]"


def _is_json_graph(file: BoardFile) -> bool:
    """Whether it is JSON, other than a dictionary of neighbours or a list of lists of holes."""
    is_json = file.extension == ".json" or bool(re.match(r'\s*\{\s*"', file.text))
    if not is_json or adjacency.is_dictionary(file):
        return False
    return not re.match(r'\s*\[\s*\[\s*[-"\d]', file.text)


_DOT_NAME = r'(?:"(?:[^"\\]|\\.)*+"|[\w.-]++|<[^{]*>)'
# What may stand above Pajek's first section: comments, and then up to three lines of titles.
_PAJEK_PREAMBLE = r"(?:[ \t]*(?:[%#].*)?\n)*+(?:(?![ \t]*[*\d]).++\n++){0,3}+"

LIST_OF_EDGES = Format(
    "list",
    "as a list of edges",
    edge_pairs.read,
    has_shape=edge_pairs.has_shape,
    takes_direction=True,
)
EDGE_LIST = Format(
    "edges", "as an edge list", edge_list.read, takes_direction=True, takes_header=True
)
# Marks and shapes are tried in this order.
FORMATS = (
    Format("gexf", "GEXF", gexf.read, _xml_root("gexf"), (".gexf",), has_attributes=True),
    Format(
        "graphml",
        "GraphML",
        graphml.read,
        mark=_xml_root("graphml"),
        extensions=(".graphml", ".xml"),
        has_attributes=True,
    ),
    Format(
        "gml",
        "GML",
        gml.read,
        mark=r'(?:\s+|#.*|(?!graph\b)[A-Za-z]\w*\s+(?:"[^"]*"|[\d.]+)(?=\s))*+graph\s*\[',
        extensions=(".gml",),
        has_attributes=True,
    ),
    Format(
        "dot",
        "DOT",
        dot.read,
        mark=rf"{dot.GAP}(?i:(?:strict\s+)?(?:di)?graph)\b{dot.GAP}{_DOT_NAME}?{dot.GAP}\{{",
        extensions=(".dot", ".gv"),
        has_attributes=True,
    ),
    Format("foxholes", "JSON of foxholes", foxholes.read, foxholes.MARK),
    Format(
        "node-link",
        "node-link JSON",
        node_link.read,
        has_shape=_is_json_graph,
        has_attributes=True,
    ),
    Format(
        "graph6",
        "graph6",
        graph6.read,
        mark=graph6.MARK,
        extensions=graph6.EXTENSIONS,
        has_shape=graph6.has_shape,
    ),
    Format(
        "matrix-market",
        "Matrix Market",
        matrix_market.read,
        mark=r"(?i)\s*%+\s*MatrixMarket",
        extensions=(".mtx",),
    ),
    Format(
        "dimacs",
        "DIMACS or PACE",
        dimacs.read,
        mark=r"(?:[ \t]*(?:[c#%].*)?\n)*+[ \t]*p[ \t]+[A-Za-z]+[ \t]+\d+[ \t]+\d",
        extensions=(".dimacs", ".clq"),
    ),
    Format(
        "pajek",
        "Pajek",
        pajek.read,
        mark=rf"(?i){_PAJEK_PREAMBLE}\s*+\*(?:vertices[ \t]+\d|network\b)",
        extensions=(".paj", ".pajek"),
    ),
    Format("konect", "KONECT", konect.read, rf"\s*{konect.FIRST_LINE}", takes_direction=True),
    Format(
        "metis",
        "METIS",
        metis.read,
        extensions=(".metis",),
        has_shape=metis.has_shape,
        takes_direction=True,
    ),
    Format("map", "as a map", ascii_map.read, has_shape=ascii_map.has_shape),
    Format(
        "matrix",
        "as an adjacency matrix",
        matrix.read,
        has_shape=matrix.has_shape,
        takes_direction=True,
    ),
    LIST_OF_EDGES,
    Format(
        "adjlist",
        "as lists of neighbours",
        adjacency.read,
        mark=NETWORKX_HEADER,
        extensions=(".adjlist",),
        has_shape=adjacency.has_shape,
        takes_direction=True,
        takes_header=True,
    ),
    Format(
        "contest",
        "as a contest's input",
        contest.read,
        has_shape=contest.has_shape,
        takes_direction=True,
    ),
    EDGE_LIST,
)
# Further names that --format takes, and the format that each means.
_OTHER_NAMES = {
    "sparse6": "graph6",
    "digraph6": "graph6",
    "edgelist": "edges",
    "edge-list": "edges",
    "csv": "edges",
    "tsv": "edges",
    "snap": "edges",
    "chains": "edges",
    "pace": "dimacs",
    "json": "node-link",
    "mtx": "matrix-market",
}


class _NotRead(NamedTuple):
    """A format that is recognised only so that it is not taken for an edge list."""

    title: str
    mark: str | None
    extensions: tuple[str, ...] = ()
    remedy: str = "Save it as GraphML or as an edge list"


_NOT_READ = (
    _NotRead("UCINET's DL", r"(?i)\s*dl(\s*\n|[\s,]+(n|nr|nc|nm|format)\b\s*[=\s])", (".dl",)),
    _NotRead("LGL", None, (".lgl",)),
    _NotRead("TGF", None, (".tgf",)),
    _NotRead("GDF", r"(?i)\s*(node|edge)def>", (".gdf",)),
    _NotRead("LEDA", r"(#.*\n|\s)*+LEDA\.GRAPH", (".leda", ".gw")),
    _NotRead("LEMON's LGF", r"(#.*\n|\s)*+@nodes\s", (".lgf",)),
    _NotRead("Tulip", r'\s*\(tlp\s+"', (".tlp",)),
    _NotRead("NetDraw's VNA", r"(?i)\s*\*(node|tie) (data|properties)", (".vna",)),
    _NotRead("Cytoscape's SIF", None, (".sif",)),
    _NotRead("SteinLib's STP", r"(?i)\s*(33D32945|SECTION (Graph|Comment))", (".stp",)),
    _NotRead("TSPLIB", r"\s*NAME\s*:.*\n(.*\n){0,9}?DIMENSION\s*:", (".tsp", ".hcp")),
    _NotRead("Mermaid", r"\s*(graph|flowchart) +(TD|TB|BT|LR|RL)\s*[;\n]", (".mmd",)),
    _NotRead("PlantUML", r"\s*@startuml", (".puml",)),
    _NotRead("a Moving AI map", r"type octile\nheight"),
    _NotRead(
        "the output of nauty's listg",
        r"\s*Graph \d+, order \d+\.",
        remedy="Give the file of graph6 that listg or showg was given",
    ),
    _NotRead(
        "dreadnaut's input",
        r"\s*(\$=\d\s+)?n\s*=\s*\d+\s+(\$=\d\s+)?g\s",
        (".dre",),
        remedy="Turn it into graph6 with nauty's dretog",
    ),
    _NotRead(
        "LaTeX",
        r"\s*+(\\begin\{|[^&\n]*+&.*\\\\[ \t]*\n)",
        remedy="Keep only the rows of its table, with a comma for each & and without the \\\\",
    ),
    _NotRead("YAML", r"%YAML", (".yaml", ".yml")),
    _NotRead("XML other than GraphML and GEXF", r"\s*<([?!]|(graph|gxl|svg|html)[\s>])"),
)


def named_format(name: str) -> Format:
    tidy_name = name.strip().lower().replace("_", "-")
    for candidate in FORMATS:
        if candidate.name == _OTHER_NAMES.get(tidy_name, tidy_name):
            return candidate
    names = ", ".join(sorted(candidate.name for candidate in FORMATS))
    raise InputError(f'"{excerpt(name)}" is not a format; --format takes {names}')


def declared_format(file: BoardFile) -> Format | None:
    """The format that the file's mark or extension declares. Only its beginning is looked at."""
    for candidate in FORMATS:
        if candidate.mark and re.match(candidate.mark, file.text):
            return candidate
    for other in _NOT_READ:
        if file.extension in other.extensions or (other.mark and re.match(other.mark, file.text)):
            raise InputError(f"this is {other.title}, which is not read. {other.remedy}")
    for candidate in FORMATS:
        if file.extension in candidate.extensions:
            return candidate
    return None


def recognise(file: BoardFile) -> Format:
    if file.format is not None:
        chosen = named_format(file.format)
        # --format edges says that the file holds edges, whether in rows or in one list.
        if chosen is EDGE_LIST and edge_pairs.has_shape(file):
            return LIST_OF_EDGES
        return chosen
    if declared := declared_format(file):
        return declared
    for candidate in FORMATS:
        if candidate.has_shape and candidate.has_shape(file):
            return candidate
    return EDGE_LIST


def read_boards(file: BoardFile) -> Iterator[Board]:
    """Every board in the file, each with the name of the format that it was read in."""
    chosen = recognise(file)
    _require_options_apply(file, chosen)
    notes: tuple[str, ...] = ()
    if chosen.takes_direction and not file.directed:
        says_directed = note_from_comments(file)
        if says_directed:
            file = replace(file, directed=True)
            notes = (says_directed,)
    try:
        for board in chosen.read(file):
            if file.directed and not chosen.takes_direction and not board.directed:
                raise InputError(
                    f"--directed is for edge lists; its format is {chosen.name}, and its edges"
                    " are two-way"
                )
            yield replace(board, format=chosen.name, notes=(*notes, *board.notes))
    except Malformed as error:
        raise InputError(f"this is not valid {chosen.title}: {error}") from None


def _require_options_apply(file: BoardFile, chosen: Format) -> None:
    if file.header is not None and not chosen.takes_header:
        raise InputError(
            f"--header and --no-header are for edge lists, and its format is {chosen.name}"
        )
    if file.attribute is not None and not chosen.has_attributes:
        titles = ", ".join(each.title for each in FORMATS if each.has_attributes)
        raise InputError(
            f"its format is {chosen.name}, whose nodes have no attribute such as"
            f' "{excerpt(file.attribute)}"; those of {titles} have'
        )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would search a large board's lists again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_board(file: BoardFile) -> Board:
    """The one board in the file."""
    boards = read_boards(file)
    with _collector_paused():
        board = next(boards, None)
    if board is None:
        raise InputError("there is no board in it")
    if next(boards, None) is not None:
        other_reading = (
            "; if it is one edge list, give --format edges" if board.format == "contest" else ""
        )
        raise InputError(
            f"it holds several boards, in the format {board.format}, and this command takes one."
            f" bunny census takes them all{other_reading}"
        )
    return board
