"""Built-in boards, made directly: importing networkx takes longer than most answers do."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import prod

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_DIGITS, MAX_HOLES, MAX_MOVES, require_within
from verifier.model.board import Board, Moves

Sizes = tuple[int, ...]
# Each step is so many rows down and so many columns to the right.
Steps = tuple[tuple[int, int], ...]

_ROOK: Steps = ((-1, 0), (0, -1), (0, 1), (1, 0))
_KING: Steps = (*_ROOK, (-1, -1), (-1, 1), (1, -1), (1, 1))
_KNIGHT: Steps = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
_HEX_PLAIN_ROW: Steps = (*_ROOK, (-1, -1), (1, -1))
_HEX_SHIFTED_ROW: Steps = (*_ROOK, (-1, 1), (1, 1))
# Patterns for the sizes in a name.
_ONE_SIZE = r"\d+"
_SEVERAL_SIZES = r"\d+(,\d+)*+"
# A board of 2**64 holes is refused, so a larger power of two need not be computed to refuse it.
_LARGEST_EXPONENT = 64
# Our name for each of networkx's small graphs, and networkx's name for it.
SMALL_GRAPHS = {
    "bull": "bull",
    "chvatal": "chvatal",
    "cube": "cubical",
    "davis": "davis_southern_women",
    "desargues": "desargues",
    "diamond": "diamond",
    "dodecahedron": "dodecahedral",
    "florentine": "florentine_families",
    "frucht": "frucht",
    "heawood": "heawood",
    "hoffman-singleton": "hoffman_singleton",
    "house": "house",
    "house-x": "house_x",
    "icosahedron": "icosahedral",
    "karate": "karate_club",
    "krackhardt-kite": "krackhardt_kite",
    "les-miserables": "les_miserables",
    "moebius-kantor": "moebius_kantor",
    "octahedron": "octahedral",
    "pappus": "pappus",
    "sedgewick-maze": "sedgewick_maze",
    "tetrahedron": "tetrahedral",
    "truncated-cube": "truncated_cube",
    "truncated-tetrahedron": "truncated_tetrahedron",
    "tutte": "tutte",
}


@dataclass(frozen=True)
class Topology:
    """A kind of built-in board. Its holes and moves are counted first, to refuse a huge one."""

    # The sizes after the colon: an example for messages, and a pattern that they must match.
    example: str
    pattern: str
    holes: Callable[[Sizes], int]
    # An upper bound on the number of moves, which is close to it on large boards.
    moves: Callable[[Sizes], int]
    build: Callable[[Sizes], Moves]


def from_edges(holes: int, edges: Iterable[tuple[int, int]]) -> Moves:
    arcs: list[list[int]] = [[] for _ in range(holes)]
    for one_end, other_end in edges:
        arcs[one_end].append(other_end)
        arcs[other_end].append(one_end)
    return tuple(tuple(sorted(targets)) for targets in arcs)


def shared_indices(holes: int) -> list[int]:
    """The numbers below `holes`. Arcs that take them from here share one object for each number.

    A number that is computed anew is a new object, and a large board has millions of those.
    """
    return list(range(holes))


def _line_arcs(holes: int, is_ring: bool) -> Moves:
    if holes == 1:
        return ((),)
    if holes == 2:
        return ((1,), (0,))
    indices = shared_indices(holes)
    # Each inner hole leads to the one before it and the one after it.
    inner = zip(indices, indices[2:], strict=False)
    if is_ring:
        return ((1, indices[-1]), *inner, (0, indices[-2]))
    return ((1,), *inner, (indices[-2],))


def _line(example: str, is_ring: bool) -> Topology:
    return Topology(
        example,
        _ONE_SIZE,
        holes=lambda sizes: sizes[0],
        moves=lambda sizes: 2 * sizes[0],
        build=lambda sizes: _line_arcs(sizes[0], is_ring),
    )


def _lattice(
    steps: Steps,
    odd_row_steps: Steps | None = None,
    rows_are_rings: bool = False,
    columns_are_rings: bool = False,
) -> Topology:
    def build(sizes: Sizes) -> Moves:
        rows, columns = sizes
        indices = shared_indices(rows * columns)
        arcs = []
        for row in range(rows):
            row_steps = odd_row_steps if odd_row_steps and row % 2 else steps
            for column in range(columns):
                targets = set()
                for down, right in row_steps:
                    to_row = (row + down) % rows if columns_are_rings else row + down
                    to_column = (column + right) % columns if rows_are_rings else column + right
                    is_on_board = 0 <= to_row < rows and 0 <= to_column < columns
                    # On a ring of one hole, a step comes back to where it began.
                    if is_on_board and (to_row, to_column) != (row, column):
                        targets.add(indices[to_row * columns + to_column])
                arcs.append(tuple(sorted(targets)))
        return tuple(arcs)

    return Topology("4x5", r"\d+x\d+", prod, lambda sizes: prod(sizes) * len(steps), build)


def _tree(
    example: str, holes: Callable[[Sizes], int], parents: Callable[[Sizes], Iterable[int]]
) -> Topology:
    """A tree from the parent of each hole after the root."""

    def build(sizes: Sizes) -> Moves:
        return from_edges(holes(sizes), enumerate(parents(sizes), 1))

    pattern = _SEVERAL_SIZES if "," in example else _ONE_SIZE
    return Topology(example, pattern, holes, lambda sizes: 2 * holes(sizes), build)


def _spider_parents(legs: Sizes) -> Iterable[int]:
    leg_starts = set(accumulate(legs, initial=1))
    return (0 if hole in leg_starts else hole - 1 for hole in range(1, sum(legs) + 1))


def _power_of_two(sizes: Sizes) -> int:
    return 1 << min(sizes[0], _LARGEST_EXPONENT)


def _binary_tree_holes(sizes: Sizes) -> int:
    return _power_of_two(sizes) - 1


def _binary_tree_parents(sizes: Sizes) -> Iterable[int]:
    return ((hole - 1) // 2 for hole in range(1, _binary_tree_holes(sizes)))


def _hypercube(sizes: Sizes) -> Moves:
    """Two holes are joined if their indices differ in one bit."""
    indices = shared_indices(_power_of_two(sizes))
    bits = [1 << place for place in range(sizes[0])]
    return tuple(tuple(sorted(indices[hole ^ bit] for bit in bits)) for hole in indices)


def _complete(sizes: Sizes) -> Moves:
    """With one size, every two holes are joined. With several, every two of different parts."""
    parts = sizes if len(sizes) > 1 else (1,) * sizes[0]
    all_holes = tuple(range(sum(parts)))
    arcs: list[tuple[int, ...]] = []
    for size in parts:
        first = len(arcs)
        holes_of_other_parts = all_holes[:first] + all_holes[first + size :]
        arcs += [holes_of_other_parts] * size
    return tuple(arcs)


def _complete_moves(sizes: Sizes) -> int:
    within_parts = sum(size**2 for size in sizes) if len(sizes) > 1 else sizes[0]
    return sum(sizes) ** 2 - within_parts


def _triangle(steps: Steps) -> Topology:
    """Row r has the columns 0 to r. Each step gives a two-way edge, so none leads up."""

    def before_row(row: int) -> int:
        """How many holes the rows above have."""
        return row * (row + 1) // 2

    def build(sizes: Sizes) -> Moves:
        (rows,) = sizes
        edges = (
            (before_row(row) + column, before_row(row + down) + column + right)
            for row in range(rows)
            for column in range(row + 1)
            for down, right in steps
            if row + down < rows and 0 <= column + right <= row + down
        )
        return from_edges(before_row(rows), edges)

    def holes(sizes: Sizes) -> int:
        return before_row(sizes[0])

    return Topology("5", _ONE_SIZE, holes, lambda sizes: 2 * len(steps) * holes(sizes), build)


def _small_graph(generator: str) -> Topology:
    """One of networkx's graphs, with its holes in the order of their numbers if they have any."""

    @cache
    def build(_: Sizes) -> Moves:
        import networkx as nx

        return Board.from_graph(getattr(nx, f"{generator}_graph")()).arcs

    return Topology(
        example="",
        pattern="",
        holes=lambda sizes: len(build(sizes)),
        moves=lambda sizes: sum(map(len, build(sizes))),
        build=build,
    )


def _petersen(_: Sizes) -> Moves:
    outer_ring = [(hole, (hole + 1) % 5) for hole in range(5)]
    spokes = [(hole, 5 + hole) for hole in range(5)]
    inner_star = [(5 + hole, 5 + (hole + 2) % 5) for hole in range(5)]
    return from_edges(10, outer_ring + spokes + inner_star)


TOPOLOGIES = {
    "path": _line("100", is_ring=False),
    "cycle": _line("13", is_ring=True),
    "grid": _lattice(_ROOK),
    "torus": _lattice(_ROOK, rows_are_rings=True, columns_are_rings=True),
    "cylinder": _lattice(_ROOK, rows_are_rings=True),
    "king": _lattice(_KING),
    "knight": _lattice(_KNIGHT),
    "hex": _lattice(_HEX_PLAIN_ROW, _HEX_SHIFTED_ROW),
    "hypercube": Topology(
        "4", _ONE_SIZE, _power_of_two, lambda sizes: sizes[0] * _power_of_two(sizes), _hypercube
    ),
    "star": _tree("5", holes=lambda sizes: sizes[0] + 1, parents=lambda sizes: [0] * sizes[0]),
    "spider": _tree("3,3,3", holes=lambda legs: sum(legs) + 1, parents=_spider_parents),
    "binary-tree": _tree("4", _binary_tree_holes, _binary_tree_parents),
    "complete": Topology("5", _SEVERAL_SIZES, sum, _complete_moves, _complete),
    "petersen": Topology("", "", holes=lambda _: 10, moves=lambda _: 30, build=_petersen),
    "hex-cylinder": _lattice(_HEX_PLAIN_ROW, _HEX_SHIFTED_ROW, rows_are_rings=True),
    "king-cylinder": _lattice(_KING, rows_are_rings=True),
    "triangle": _triangle(((0, 1), (1, 0))),
    "hex-triangle": _triangle(((0, 1), (1, 0), (1, 1))),
    "king-triangle": _triangle(((0, 1), (1, 0), (1, 1), (1, -1))),
    **{name: _small_graph(generator) for name, generator in SMALL_GRAPHS.items()},
}
_NETWORKX_NAMES = {generator.replace("_", "-"): name for name, generator in SMALL_GRAPHS.items()}


def example(kind: str) -> str:
    return f"{kind}:{TOPOLOGIES[kind].example}".rstrip(":")


def split_name(name: str) -> tuple[str, str]:
    """The kind and the sizes in a board's name, both tidied. A bare number is a path."""
    without_spaces = re.sub(r"\s*([:,x×*])\s*", r"\1", name.strip().lower())
    tidy = re.sub("[×*]", "x", without_spaces)
    if re.fullmatch(r"[-+]?\d+", tidy):
        return "path", tidy
    written_kind, _, sizes = tidy.partition(":")
    kind = written_kind.replace("_", "-")
    return _NETWORKX_NAMES.get(kind, kind), sizes


def checked_sizes(kind: str, text: str) -> Sizes:
    """The sizes of a board of this kind, which is refused here if it would pass a limit."""
    topology = TOPOLOGIES[kind]
    subject = f"the board {excerpt(f'{kind}:{text}')}"
    if not re.fullmatch(topology.pattern, text):
        raise InputError(f"{subject} has the wrong sizes: write it like {example(kind)}")
    # Python refuses to convert a very long number. Any number that long is past the limits.
    sizes = tuple(
        int(digits) if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS
        for digits in re.findall(r"\d+", text)
    )
    if 0 in sizes:
        raise InputError(f"{subject} has a size of 0; each must be at least 1")
    require_within(topology.holes(sizes), MAX_HOLES, subject, "holes")
    require_within(topology.moves(sizes), MAX_MOVES, subject, "moves")
    return sizes


def build(kind: str, text: str, base: int = 1) -> Board:
    """The built-in board of this kind and sizes, numbered from `base`."""
    sizes = checked_sizes(kind, text)
    arcs = TOPOLOGIES[kind].build(sizes)
    holes = tuple(range(base, len(arcs) + base))
    return Board(holes, arcs, f"{kind}:{text}".rstrip(":"), (kind, sizes))
