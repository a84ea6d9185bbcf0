"""The formats of board files, and the one place that decides among them.

`--format`, a signature or an extension picks the reader. Failing those, every reader of a plain
shape tries the file, and all that accept it must give the same board.
"""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice

from strategies.errors import InputError, counted, excerpt
from verifier.graphs.readers import (
    adjacency,
    ascii_map,
    chains,
    contest,
    dimacs,
    dot,
    edge_data,
    edge_table,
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
    printed_list,
)
from verifier.graphs.remarks import NETWORKX_HEADER
from verifier.graphs.source import BoardFile, Misfit
from verifier.model.board import Board


@dataclass(frozen=True)
class Format:
    # What --format calls it. The first name is the one that answers show.
    names: str
    # What messages call it.
    title: str
    # It gives each board in the file. Most files have only one.
    read: Callable[[BoardFile], Iterator[Board]]
    # A pattern for the beginning of a file, which no file of another format matches.
    signature: str | None = None
    extensions: str = ""
    # The name that picks only this reader, if the first name does not.
    own_name: str | None = None

    @property
    def name(self) -> str:
        return self.names.split()[0]


EDGE_TABLE = Format("edges csv tsv snap edgelist edge-list", "an edge list", edge_table.read)
_CHAINS = Format("edges chains", "chains", chains.read, own_name="chains")
_EDGE_DATA = Format("edges edgelist edge-list", "an edge list of networkx", edge_data.read)
_LIST = Format("list edges", "edges in one list", printed_list.read)
_ADJACENCY = Format("adjlist", "lists of neighbours", adjacency.read, NETWORKX_HEADER, ".adjlist")
_MATRIX = Format("matrix", "an adjacency matrix", matrix.read, None, ".mat")
_METIS = Format("metis", "METIS", metis.read, None, ".metis .graph")
_CONTEST = Format("contest", "a contest's input", contest.read)
_MAP = Format("map", "a map", ascii_map.read)
_GRAPH6 = Format(
    "graph6 sparse6 digraph6", "graph6", graph6.read, graph6.SIGNATURE, graph6.EXTENSIONS
)
_KONECT = Format("konect", "KONECT", konect.read, konect.SIGNATURE)
# Their readers leave the direction to --directed.
_WITHOUT_DIRECTION = (EDGE_TABLE, _CHAINS, _EDGE_DATA, _LIST, _ADJACENCY, _MATRIX, _METIS, _CONTEST)
PLAIN_SHAPES = (*_WITHOUT_DIRECTION, _MAP, _GRAPH6)
_WITH_HEADER = (EDGE_TABLE, _ADJACENCY)
_WITH_ATTRIBUTES = (
    Format("gexf", "GEXF", gexf.read, gexf.SIGNATURE, ".gexf"),
    Format("graphml", "GraphML", graphml.read, graphml.SIGNATURE, ".graphml .xml"),
    Format("gml", "GML", gml.read, gml.SIGNATURE, ".gml"),
    Format("dot", "DOT", dot.read, dot.SIGNATURE, ".dot .gv"),
    Format("node-link json", "node-link JSON", node_link.read, node_link.SIGNATURE),
)
FORMATS = (
    *_WITH_ATTRIBUTES,
    Format("foxholes", "JSON of foxholes", foxholes.read, foxholes.SIGNATURE),
    Format(
        "matrix-market mtx", "Matrix Market", matrix_market.read, matrix_market.SIGNATURE, ".mtx"
    ),
    Format("dimacs pace", "DIMACS or PACE", dimacs.read, dimacs.SIGNATURE, ".dimacs .clq"),
    Format("pajek", "Pajek", pajek.read, pajek.SIGNATURE, ".paj .pajek"),
    _KONECT,
    *PLAIN_SHAPES,
)
# Edge lists also go by these extensions, so the other shapes get a turn if the reader declines.
_SHARED_EXTENSIONS = (".graph", ".mat")
# Formats that are not read, each with its extension and its signature, if it has them.
_NOT_READ = {
    "UCINET's DL": (".dl", r"(?i)\s*dl(\s*\n|[\s,]+(n|nr|nc|nm|format)\b\s*[=\s])"),
    "LGL": (".lgl", None),
    "TGF": (".tgf", r"1( [A-Za-z].*)?\n(\d.*\n)*+#\n"),
    "GDF": (".gdf", r"(?i)\s*(node|edge)def>"),
    "LEDA": (".leda", r"(#.*\n|\s)*+LEDA\.GRAPH"),
    "Cytoscape's SIF": (".sif", None),
    "Mermaid": (".mmd", r"\s*(graph|flowchart) +(TD|TB|BT|LR|RL)\s*[;\n]"),
    "LaTeX": (".tex", r"\s*\\begin\{"),
    "XML other than GraphML and GEXF": (".svg", r"\s*<\?xml"),
    "a listing by nauty's showg or listg": (None, r"\s*Graph \d+, order \d+\."),
    "YAML": (".yaml", r"%YAML"),
}


def read_board(file: BoardFile) -> Board:
    """The one board in the file."""
    with _collector_paused():
        boards = list(islice(read_boards(file), 2))
    if not boards:
        raise InputError("there is no board in it")
    if len(boards) > 1:
        raise InputError(
            f"it holds several boards, in the format {boards[0].format}, and this command takes"
            " one. bunny census takes them all"
        )
    return boards[0]


def read_boards(file: BoardFile, shapes: Sequence[Format] = PLAIN_SHAPES) -> Iterator[Board]:
    """Every board in the file. `shapes` are those to try if the file declares no format."""
    if declared := declared_formats(file):
        misfits = []
        for format in declared:
            try:
                return _Reading(format, replace(file, is_declared=True)).boards()
            except Misfit as misfit:
                misfits.append((misfit, format))
        if file.format or file.extension not in _SHARED_EXTENSIONS or _signed_format(file):
            raise _not_valid(*max(misfits, key=lambda each: each[0].line))
    return _only_reading(file, shapes).boards()


def declared_formats(file: BoardFile) -> list[Format]:
    """What --format, a signature or the extension declares. `--format edges` names several."""
    if file.format is not None:
        name = file.format.strip().lower().replace("_", "-")
        if named := [format for format in FORMATS if name in format.names.split()]:
            return named
        names = ", ".join(sorted({format.name for format in FORMATS}))
        raise InputError(f'"{excerpt(file.format)}" is not a format; --format takes {names}')
    if signed := _signed_format(file):
        return [signed]
    for title, (extension, signature) in _NOT_READ.items():
        if file.extension == extension or (signature and re.match(signature, file.text)):
            raise InputError(
                f"this is {title}, which is not read. Save it as GraphML, CSV or graph6"
            )
    return [format for format in FORMATS if file.extension in format.extensions.split()]


def _signed_format(file: BoardFile) -> Format | None:
    signed = (each for each in FORMATS if each.signature and re.match(each.signature, file.text))
    return next(signed, None)


class _Reading:
    """A file in one format. Making it raises Misfit if the file is not of that format."""

    def __init__(self, format: Format, file: BoardFile) -> None:
        self.format = format
        self._file = file
        self._rest = format.read(file)
        # The first boards are enough to compare two readings.
        self.first: list[Board] = []
        # Why the file is refused, although it has the format's shape.
        self.refusal: InputError | None = None
        try:
            self.first = list(islice(self._rest, 2))
        except Misfit:
            raise
        except InputError as refusal:
            self.refusal = refusal

    def boards(self) -> Iterator[Board]:
        if self.refusal:
            raise self.refusal
        try:
            for board in chain(self.first, self._rest):
                self._require_options_apply(board)
                yield replace(board, format=self.format.name)
        except Misfit as misfit:
            raise _not_valid(misfit, self.format) from None

    def _require_options_apply(self, board: Board) -> None:
        file, format = self._file, self.format
        its_format = f"its format is {format.name}"
        if file.header is not None and format not in _WITH_HEADER:
            raise InputError(f"--header and --no-header are for edge lists, and {its_format}")
        if file.directed and format not in (*_WITHOUT_DIRECTION, _KONECT) and not board.directed:
            raise InputError(
                f"--directed is for edge lists; {its_format}, and its edges are two-way"
            )
        if file.attribute is not None and format not in _WITH_ATTRIBUTES:
            titles = ", ".join(each.title for each in _WITH_ATTRIBUTES)
            raise InputError(
                f'{its_format}, whose nodes have no attribute such as "{excerpt(file.attribute)}";'
                f" those of {titles} have"
            )

    def __str__(self) -> str:
        if self.refusal:
            outcome = str(self.refusal)
        elif len(self.first) > 1:
            outcome = "several boards, which bunny census takes"
        else:
            board = self.first[0]
            moves = sum(map(len, board.arcs))
            outcome = f"{counted(len(board.holes), 'hole')} and {counted(moves, 'move')}"
        option = self.format.own_name or self.format.name
        return f"as {self.format.title}, with --format {option}: {outcome}"


def _only_reading(file: BoardFile, shapes: Sequence[Format]) -> _Reading:
    readings, misfits = [], []
    for shape in shapes:
        if file.header is not None and shape not in _WITH_HEADER:
            continue
        try:
            readings.append(_Reading(shape, file))
        except Misfit as misfit:
            # A traceback would keep alive all that the reader had built.
            misfits.append(misfit.with_traceback(None))
    if not readings:
        # The reader that got furthest is most likely the one that was meant.
        raise max(misfits, key=lambda misfit: misfit.line)
    outcomes = {(tuple(reading.first), str(reading.refusal)) for reading in readings}
    if len(outcomes) > 1:
        listed = "".join(f"\n  {reading}" for reading in readings)
        raise InputError(f"it can be read in more than one way. Say which is meant:{listed}")
    return readings[0]


def _not_valid(misfit: Misfit, format: Format) -> InputError:

    return InputError(f"this is not valid as {format.title}: {misfit}")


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
