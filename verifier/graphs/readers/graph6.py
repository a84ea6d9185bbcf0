"""graph6, sparse6 and digraph6, as Brendan McKay defines them for nauty: a graph on each line.

networkx reads graph6 for us. It reads neither digraph6 nor incremental sparse6, and where a line of
sparse6 names a hole past the last, it drops the rest of the line in silence.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_FILE_BYTES, MAX_HOLES, MAX_MOVES, require_within
from verifier.graphs.holes import Arcs
from verifier.graphs.source import BoardFile, Misfit, bad_line
from verifier.model.board import Board, Moves

# The first character of a line of sparse6, of incremental sparse6, and of digraph6.
SPARSE, INCREMENTAL, DIRECTED = ":", ";", "&"
SIGNATURE = r"\s*>>(graph6|sparse6|digraph6)<<"
EXTENSIONS = ".g6 .graph6 .s6 .sparse6 .d6 .digraph6"
_HEADER = re.compile(r"^>>(graph6|sparse6|digraph6)<<")
_LINE = re.compile(r"[:;&]?[?-~]+|;")
# Each character stands for six bits, and "?" for six zeros.
_OFFSET = ord("?")
_BITS = {_OFFSET + value: f"{value:06b}" for value in range(64)}
# graph6 grows with the square of the holes; past this many, sparse6 is written.
_MOST_GRAPH6_HOLES = 200


class Decoded(NamedTuple):
    """A graph on the holes 0, 1, 2 and so on. Each two-way edge has its lower end first."""

    holes: int
    edges: set[tuple[int, int]]
    directed: bool = False

    def board(self, name: str) -> Board:
        arcs = Arcs(self.holes)
        for source, target in self.edges:
            arcs.join(source, target, self.directed)
        return arcs.numbered_board(name, 0)


def read(file: BoardFile) -> Iterator[Board]:
    lines = ((number, without_header(line)) for number, line in file.lines(("#",)))
    previous = None
    for number, code in lines:
        if not code:
            continue
        if not is_whole(code):
            cause = "is not a whole line of graph6"
            raise bad_line(number, code, cause, number if previous else 0)
        # The last character should be filled up with zeros. If it is not, the line may be other
        # text that has the right length by chance, such as the edge AB.
        if not file.is_declared and _has_ones_in_padding(code):
            cause = "has more bits than graph6 needs. If it is graph6, give --format graph6"
            raise bad_line(number, code, cause, number + 1)
        previous = decode(code, previous)
        yield previous.board(file.name)
    if previous is None:
        raise Misfit("it has no line of graph6")


def board_of_line(line: str) -> Board:
    """The board of one line that stands by itself."""
    try:
        return decode(line).board("graph")
    except Misfit as error:
        raise InputError(f"this is not valid graph6: {error}") from None


def without_header(line: str) -> str:
    return _HEADER.sub("", line)


def is_whole(line: str) -> bool:
    """Whether the line is made of the right characters, and is as long as it says."""
    if not _LINE.fullmatch(line):
        return False
    if line.startswith((SPARSE, INCREMENTAL)):
        return True
    holes, body = _split_size(line.removeprefix(DIRECTED))
    return len(body) == _characters(holes, line.startswith(DIRECTED))


def decode(line: str, previous: Decoded | None = None) -> Decoded:
    """The graph of one line. An incremental line lists how it differs from `previous`."""
    if not is_whole(line):
        raise Misfit(excerpt(line))
    if line.startswith(INCREMENTAL):
        if previous is None or previous.directed:
            raise Misfit(f"{excerpt(line)} changes the graph before it, and there is none")
        changes = _sparse_edges(previous.holes, line[1:])
        return Decoded(previous.holes, previous.edges ^ changes)
    holes, body = _split_size(line.lstrip(SPARSE + DIRECTED))
    require_within(holes, MAX_HOLES, "the board", "holes")
    if line.startswith(SPARSE):
        return Decoded(holes, _sparse_edges(holes, body))
    directed = line.startswith(DIRECTED)
    body = _with_clear_padding(body, _bits_needed(holes, directed))
    ones = sum(body.count(chr(code)) * bits.count("1") for code, bits in _BITS.items())
    if directed:
        require_within(ones, MAX_MOVES, "the board", "moves")
        arcs = {divmod(place, holes) for place in _places_of_ones(body)}
        return Decoded(holes, arcs, directed=True)
    require_within(2 * ones, MAX_MOVES, "the board", "moves")
    import networkx as nx

    return Decoded(holes, set(nx.from_graph6_bytes(line.encode()).edges))


def _with_clear_padding(body: str, bits: int) -> str:
    """The body, with zeros in the rest of its last character after so many bits."""
    padding_bits = 6 * len(body) - bits
    if padding_bits == 0:
        return body
    last = ord(body[-1]) - _OFFSET
    return body[:-1] + chr(_OFFSET + last - last % 2**padding_bits)


def _has_ones_in_padding(line: str) -> bool:
    if line.startswith((SPARSE, INCREMENTAL)):
        return False
    holes, body = _split_size(line.removeprefix(DIRECTED))
    return body != _with_clear_padding(body, _bits_needed(holes, line.startswith(DIRECTED)))


def _split_size(code: str) -> tuple[int, str]:
    """The number of holes, which takes one, four or eight characters, and the rest."""
    if code.startswith("~~"):
        start, stop = 2, 8
    elif code.startswith("~"):
        start, stop = 1, 4
    else:
        start, stop = 0, 1
    if len(code) < stop:
        return 0, code
    return int(code[start:stop].translate(_BITS), 2), code[stop:]


def _bits_needed(holes: int, directed: bool) -> int:
    """digraph6 has a bit for each entry of the matrix, and graph6 for each above the diagonal."""
    return holes**2 if directed else holes * (holes - 1) // 2


def _characters(holes: int, directed: bool) -> int:
    """How many characters of six bits follow the number of holes."""
    return (_bits_needed(holes, directed) + 5) // 6


def _places_of_ones(body: str) -> Iterator[int]:
    # Most characters of a large board are "?", which has no 1.
    for character in re.finditer(r"[^?]", body):
        for place, bit in enumerate(_BITS[ord(character[0])], 6 * character.start()):
            if bit == "1":
                yield place


def _sparse_edges(holes: int, body: str) -> set[tuple[int, int]]:
    """The edges of sparse6, which is a list of steps, and keeps track of a current hole.

    A step is a bit that says whether to advance the current hole by one, and then a hole's number.
    A higher number becomes the current hole. Any other number is joined to the current hole.
    """
    width = (holes - 1).bit_length()
    require_within(6 * len(body) // (width + 1), MAX_MOVES + MAX_HOLES, "the board", "moves")
    bits = body.translate(_BITS)
    edges = set()
    current = 0
    for at in range(0, len(bits) - width, width + 1):
        if bits[at] == "1":
            current += 1
        named = int(bits[at + 1 : at + 1 + width] or "0", 2)
        if named > current:
            current = named
        elif current < holes:
            edges.add((named, current))
        # Only the padding of the last character may step past the last hole.
        if current >= holes and len(bits) - at > 6 + width:
            raise Misfit(f"it names a hole past the last of its {holes:,}")
    return edges


def encode(arcs: Moves) -> str:
    """The board as one line: digraph6 if it is directed, sparse6 if it is large or has loops."""
    pairs = {(hole, to) for hole, targets in enumerate(arcs) for to in targets}
    if any((to, hole) not in pairs for hole, to in pairs):
        return _encode_directed(len(arcs), pairs)
    import networkx as nx

    graph: nx.Graph[Any] = nx.empty_graph(len(arcs))
    graph.add_edges_from(pairs)
    is_plain = len(arcs) <= _MOST_GRAPH6_HOLES and not nx.number_of_selfloops(graph)
    write = nx.to_graph6_bytes if is_plain else nx.to_sparse6_bytes
    return str(write(graph, header=False).decode().strip())


def _encode_directed(holes: int, pairs: set[tuple[int, int]]) -> str:
    length = _characters(holes, directed=True)
    if length > MAX_FILE_BYTES:
        raise InputError(f"a directed board of {holes:,} holes is too large to write as digraph6")
    body = bytearray(b"?" * length)
    for source, target in pairs:
        character, bit = divmod(source * holes + target, 6)
        body[character] += 0b100000 >> bit
    # One character holds a number up to 62. For more, "~" is followed by three characters.
    if holes <= 62:
        size = chr(_OFFSET + holes)
    else:
        groups_of_six_bits = [(holes >> shift) & 0b111111 for shift in (12, 6, 0)]
        size = "~" + "".join(chr(_OFFSET + group) for group in groups_of_six_bits)
    return DIRECTED + size + body.decode()
