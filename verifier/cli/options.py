"""Arguments and options that several commands take."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from strategies.errors import excerpt

_BOARD = "Board"
OUTPUT = "Output"

Board = Annotated[
    str,
    Argument(
        metavar="BOARD",
        help="100 (a line of so many holes), cycle:13 (a ring), grid:4x5 (rows by columns),"
        " torus:4x5, cylinder:4x5, king:4x5, knight:4x5, hex:4x5,"
        " triangle:5, hypercube:4, star:5, spider:3,3,3, binary-tree:4, complete:5,"
        " complete:3,4, petersen, heawood, g6:Dhc, a product such as `cycle:5*path:2`, or a file:"
        " edge list, adjacency list or matrix, graph6, GraphML, GML, GEXF, DOT, DIMACS and more.",
    ),
]
STRATEGY_HELP = (
    'The holes to check, in quotes, such as "2, 3, 4" or "2..N-1, N-1..2"; a catalog name (sweep,'
    " bounce, two-pass, stride, fastest, window, double-sweep, ring-sweep, ladder-sweep, argmax,"
    " ucb, staleness); @FILE; or - for standard input."
)
Base = Annotated[
    int | None,
    Option(
        min=0,
        max=1,
        metavar="0|1",
        help="Number built-in holes from 0 or 1.",
        rich_help_panel=_BOARD,
    ),
]
Directed = Annotated[
    bool,
    Option("--directed", help="Read each edge of an edge list as one-way.", rich_help_panel=_BOARD),
]
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header",
        help="Whether an edge list starts with a header.",
        show_default=False,
        rich_help_panel=_BOARD,
    ),
]
Format = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Read the board's file as adjlist, chains, contest, dimacs, dot, edges, foxholes,"
        " gexf, gml, graph6, graphml, konect, list, map, matrix, matrix-market, metis, node-link or"
        " pajek.",
        show_default="the format that is recognised",
        rich_help_panel=_BOARD,
    ),
]
Explain = Annotated[
    bool,
    Option(
        "--explain", help="Argue in plain words why the answer is right.", rich_help_panel=OUTPUT
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.", rich_help_panel=OUTPUT)]


def file_option(help_text: str) -> object:
    """The option for a file that a command writes."""
    return Option(metavar="FILE", help=help_text, rich_help_panel=OUTPUT)


Proof = Annotated[Path | None, file_option("Write a proof that `bunny check` accepts.")]
Plot = Annotated[Path | None, file_option("Draw a plot: SVG, PNG or PDF.")]
Strip = Annotated[
    Path | None, file_option("Draw the board in each round, as for a handout: SVG, PNG or PDF.")
]
Animation = Annotated[Path | None, file_option("Draw the board in each round, as an animated GIF.")]
Html = Annotated[Path | None, file_option("Write a web page that steps through the rounds.")]
Smt2 = Annotated[Path | None, file_option("Write the question for an SMT solver, as SMT-LIB.")]
Lean = Annotated[Path | None, file_option("Write the claim and its proof for Lean 4.")]


def _parse_amount(value: object, units: dict[str, float], example: str) -> float:
    """A positive number or `inf`, multiplied by what its unit is worth in `units`."""
    text = str(value).strip().lower()
    match = re.fullmatch(
        r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf) ?(?P<unit>[a-z]*)", text
    )
    if not match or match["unit"] not in units or float(match["number"]) <= 0:
        raise BadParameter(f"{excerpt(value)} is not a positive amount, such as {example}")
    return float(match["number"]) * units[match["unit"]]


def parse_seconds(value: object) -> float:
    return _parse_amount(value, {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}, "30, 5m or inf")


def _parse_megabytes(value: object) -> float:
    units = {"": 1.0, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
    return _parse_amount(value, units, "500, 500M or 4G")


TimeLimit = Annotated[
    float,
    Option(parser=parse_seconds, metavar="SECONDS", help="Stop after this long: 30, 5m, inf."),
]
MemoryLimit = Annotated[
    float, Option(parser=_parse_megabytes, metavar="MB", help="Stop at this much memory: 500, 4G.")
]
AnySequence = Annotated[bool, Option("--any", help="Stop at any guaranteed sequence.")]
ListAll = Annotated[
    bool, Option("--all", help="List every shortest sequence with no needless check.")
]
SearchEngine = Annotated[
    Literal["sets", "z3"], Option(help="With z3, that solver searches too, and must agree.")
]


def refuse_all_with(list_all: bool, any_sequence: bool, engine: str) -> None:
    if list_all and (any_sequence or engine == "z3"):
        raise BadParameter("--all goes with neither --any nor --engine z3")
