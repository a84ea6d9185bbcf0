"""An edge list as networkx writes it, with each edge's data: `a b {'weight': 2}`.

networkx's read_edgelist splits the node `(0, 1)`, which it writes itself, at its space.
"""

import re
from collections.abc import Iterator

from verifier.graphs import remarks
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.names import TUPLE
from verifier.graphs.source import BoardFile, Misfit, bad_line
from verifier.model.board import Board, Weight

_NAME = rf"({TUPLE}|[^\s,;:{{}}]++)"
_LINE = re.compile(rf"{_NAME}[\s,;]++{_NAME}[\s,;]++(\{{(?:['\"].*)?\}})")
_WEIGHT = re.compile(r"""["']weight["']: *(?:np\.\w+\()?([^,)}]+)""")


def read(file: BoardFile) -> Iterator[Board]:
    edges: list[tuple[str, ...]] = []
    for number, line in file.lines(("# ",)):
        edge = _LINE.fullmatch(line)
        if not edge or line.startswith("#"):
            cause = "is not two holes and their data, as in a b {}"
            raise bad_line(number, line, cause, number if edges else 0)
        edges.append(edge.groups())
    if not edges:
        raise Misfit("it has no edges")
    directed, notes = remarks.direction(file)
    builder = BoardBuilder()
    for source, target, data in edges:
        builder.join(source, target, directed, weight_in(data))
    yield builder.board(file.name, notes)


def weight_in(data: str) -> Weight:
    """The weight in an edge's dictionary, as Python prints it."""
    weight = _WEIGHT.search(data)
    return weight[1].strip("'\" ") if weight else None
