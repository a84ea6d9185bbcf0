"""The name of a built-in board: a topology, graph6 written inline, or a product of those."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import reduce
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_HOLES, MAX_MOVES, require_within
from verifier.graphs import topologies
from verifier.graphs.topologies import SMALL_GRAPHS, TOPOLOGIES
from verifier.model.board import Board, Moves

INLINE = "g6"
_TIMES = r"\s*[*×□]\s*"
# The letters by which papers name graphs, as in K5, K_{3,3} and C_7.
_KIND_OF_LETTER = {"K": "complete", "C": "cycle", "P": "path", "Q": "hypercube"}
_NAME_IN_PAPERS = re.compile(r"(?P<letter>[KCPQ])_?[{(]?(?P<sizes>\d+(,\d+)*)[})]?")
_KIND_OF_WORD = {"line": "path", "row": "path", "ring": "cycle", "circle": "cycle"}
# Comparing a long name with every kind would be slow, and would find nothing.
_LONGEST_MISSPELLING = 40


class Factor(NamedTuple):
    """One board of a product such as cycle:5*path:2. Most names have a single factor."""

    kind: str
    # The sizes, which in a family may be ranges. For the kind g6, the graph6.
    sizes: str

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.sizes}" if self.sizes else self.kind

    @property
    def is_known(self) -> bool:
        return self.kind == INLINE or self.kind in TOPOLOGIES


def split_factors(name: str) -> list[Factor]:
    factors: list[Factor] = []
    for part in re.split(_TIMES, name.strip()):
        if part[:3].lower() == f"{INLINE}:":
            factors.append(Factor(INLINE, part[3:].strip()))
        elif factors and _lacks_columns(factors[-1]) and part[:1].isdigit():
            # In grid:4*5 the star stands between the rows and the columns.
            kind, rows = factors.pop()
            factors.append(Factor(kind, f"{rows}x{part}"))
        elif re.fullmatch(r"\d+\.\.\d+", part):
            factors.append(Factor("path", part))
        else:
            factors.append(Factor(*topologies.split_name(part)))
    return factors


def _lacks_columns(factor: Factor) -> bool:
    """Whether this kind of board has rows and columns, and only one size is given."""
    is_lattice = factor.kind in TOPOLOGIES and "x" in TOPOLOGIES[factor.kind].example
    return is_lattice and "x" not in factor.sizes


def product_name(factors: Sequence[Factor]) -> str:
    return "*".join(factor.name for factor in factors)


def hides_file(factors: Sequence[Factor]) -> bool:
    """Whether the name means the built-in board even where a file has the same name.

    That is so for a name with sizes, such as 100 or grid:4x5. For house or karate, whoever has a
    file of that name most likely means the file.
    """
    kind, sizes = factors[0]
    if len(factors) > 1 or kind not in TOPOLOGIES or kind in SMALL_GRAPHS:
        return False
    return bool(re.fullmatch(TOPOLOGIES[kind].pattern, sizes))


def no_such_board(name: str, factors: Sequence[Factor]) -> InputError:
    if re.search(r"[/\\]|\.[A-Za-z]\w*$", name):
        return InputError(f"cannot read {excerpt(name)}: No such file or directory")
    hint = _hint_for(name, factors)
    return InputError(f'"{excerpt(name)}" is neither a built-in board nor a file; {hint}')


def _hint_for(name: str, factors: Sequence[Factor]) -> str:
    from verifier.graphs.readers import graph6

    if name == "-":
        return "to read a board from standard input, give /dev/stdin"
    if in_papers := _NAME_IN_PAPERS.fullmatch(name):
        return f"is it {_KIND_OF_LETTER[in_papers['letter']]}:{in_papers['sizes']}?"
    if graph6.is_whole(name):
        return f"if it is graph6, write '{INLINE}:{excerpt(name)}'"
    if name.startswith(("[", "{")):
        return "put the list in a file, and give the file's name"
    unknown = next(factor for factor in factors if not factor.is_known)
    if unknown.kind in _KIND_OF_WORD and unknown.sizes:
        return f"is it {_KIND_OF_WORD[unknown.kind]}:{excerpt(unknown.sizes)}?"
    if re.fullmatch(r"\d+x\d+", unknown.name):
        return f"is it grid:{excerpt(unknown.name)}?"
    if close_kinds := get_close_matches(unknown.kind[:_LONGEST_MISSPELLING], TOPOLOGIES, n=1):
        return f"is it {topologies.example(close_kinds[0])}?"
    examples = (topologies.example(kind) for kind in TOPOLOGIES if kind not in SMALL_GRAPHS)
    return (
        f"boards are written like 100, {', '.join(examples)}, heawood, g6:Dhc, cycle:5*path:2."
        " Any other graph goes in a file, such as an edge list or graph6"
    )


def require_buildable(factors: Sequence[Factor]) -> None:
    """Refuse wrong sizes, and a board that would pass a limit, before anything large is built."""
    subject = f"the board {excerpt(product_name(factors))}"
    holes, moves = 1, 0
    for kind, text in factors:
        if kind == INLINE:
            arcs = _inline(text)
            factor_holes, factor_moves = len(arcs), sum(map(len, arcs))
        else:
            sizes = topologies.checked_sizes(kind, text)
            factor_holes = TOPOLOGIES[kind].holes(sizes)
            factor_moves = TOPOLOGIES[kind].moves(sizes)
        # A product has the moves of each factor once for every hole of the other.
        moves = moves * factor_holes + factor_moves * holes
        holes *= factor_holes
        require_within(holes, MAX_HOLES, subject, "holes")
        require_within(moves, MAX_MOVES, subject, "moves")


def build(factors: Sequence[Factor], base: int = 1) -> Board:
    """The built-in board, numbered from `base`."""
    if len(factors) == 1 and factors[0].kind != INLINE:
        return topologies.build(*factors[0], base)
    require_buildable(factors)
    parts = [
        _inline(text) if kind == INLINE else topologies.build(kind, text).arcs
        for kind, text in factors
    ]
    arcs = reduce(_cartesian_product, parts)
    topology = ("product" if len(parts) > 1 else INLINE, tuple(map(len, parts)))
    return Board(tuple(range(base, base + len(arcs))), arcs, product_name(factors), topology)


def _inline(code: str) -> Moves:
    from verifier.graphs.readers import graph6

    return graph6.board_of_line(graph6.without_header(code)).arcs


def _cartesian_product(first: Moves, second: Moves) -> Moves:
    """A copy of `second` for each hole of `first`. A move changes the copy, or the hole in it."""
    size = len(second)
    if size == 1 and not second[0]:
        # One hole with no loop changes nothing.
        return first
    indices = topologies.shared_indices(len(first) * size)
    arcs = []
    for copy, other_copies in enumerate(first):
        for hole, other_holes in enumerate(second):
            targets = {indices[other * size + hole] for other in other_copies}
            targets.update(indices[copy * size + other] for other in other_holes)
            arcs.append(tuple(sorted(targets)))
    return tuple(arcs)
