"""What the headings of an edge list's columns say, and what stands below them."""

import re
from itertools import pairwise

_SOURCE_WORDS = {"from", "source", "src", "start", "origin", "parent", "tail", "von", "de"}
_TARGET_WORDS = {"to", "target", "dst", "dest", "destination", "end", "child", "head", "nach", "à"}
_TARGET_WORDS |= {"neighbor", "neighbour", "neighbors", "neighbours", "adjacent"}
HOLE_WORDS = {"node", "vertex", "hole", "endpoint", "id", "name"}
# The headings of a column that only numbers the rows.
_ROW_WORDS = {"index", "id", "edge", "no", "nr", "number", "row", "unnamed"}
WEIGHT_WORDS = {"weight", "w", "cost", "length", "distance", "dist", "capacity", "value"}
# A first row of these letters may be a header, and may as well be an edge.
LETTER_PAIRS = (["u", "v"], ["x", "y"], ["i", "j"], ["s", "t"])
_NEIGHBOUR_WORDS = {"neighbor", "neighbour", "neighbors", "neighbours", "adjacent", "children"}
_NEIGHBOUR_WORDS |= {"connections", "targets", "exits", "successors", "adjacency"}
_TIME_WORDS = {"time", "date", "year", "day"}
_SIDE_WORDS = {"north", "south", "east", "west", "left", "right", "up", "down"}
# What tells the columns of one series apart, as in room_a and room_b, or from_x and from_y.
_SERIES_WORDS = {"a", "b", "c", "d", "x", "y", "z", "row", "col", "column"} | _SIDE_WORDS
# A weight as spreadsheets write one, or their mark for a weight that is missing.
NUMBER = re.compile(r"[-+]?[$€£]?(\d[\d,.' ]*|[.,]\d+)([eE][-+]?\d+)? ?%?|NA|N/A|NaN|null|-")


def words_in(cell: str) -> set[str]:
    """The words in lower case. The words of sourceNode2 and of source_node are source and node."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)
    return set(re.findall(r"[^\W\d_]+", spaced.lower()))


def named_columns(cells: list[str]) -> tuple[int, int] | None:
    """The columns of an edge's two ends, if these cells are headings that name them."""
    words = [words_in(cell) for cell in cells]

    def columns_headed(known: set[str]) -> list[int]:
        """The columns whose heading has a known word, and besides that only a word like node."""
        allowed = known | HOLE_WORDS | {"a", "b", "u", "v"}
        found = [at for at, heading in enumerate(words) if heading & known and heading <= allowed]
        # The columns start and end go last, since beside source and target they hold times.
        return sorted(found, key=lambda at: bool(words[at] & {"start", "end"}))

    sources = columns_headed(_SOURCE_WORDS)
    targets = columns_headed(_TARGET_WORDS)
    # These have a heading such as node or vertex, which does not say which end it is.
    neutral = [at for at in columns_headed(HOLE_WORDS) if at not in targets]
    if targets and (sources or neutral):
        source = sources[0] if sources else neutral[0]
        counterpart = _counterpart(words, source, targets)
        target = targets[0] if counterpart is None else counterpart
        return source, target
    # Beside node1 and node2, a column id numbers the edges.
    neutral = [at for at in neutral if words[at] != {"id"}]
    if len(neutral) < 2:
        return None
    return neutral[0], neutral[1]


def _counterpart(words: list[set[str]], source: int, targets: list[int]) -> int | None:
    """The target whose heading matches the source's, as to_name matches from_name."""
    noun = words[source] - _SOURCE_WORDS
    return next((at for at in targets if words[at] - _TARGET_WORDS == noun), None)


def _paired_columns(cells: list[str]) -> tuple[int, int] | None:
    """The columns with headings such as from_station and to_station, or u and v."""
    words = [words_in(cell) for cell in cells]
    targets = [at for at, heading in enumerate(words) if heading & _TARGET_WORDS]
    for source, heading in enumerate(words):
        if heading & _SOURCE_WORDS and not heading & _TIME_WORDS:
            target = _counterpart(words, source, targets)
            if target is not None:
                return source, target
    if {"subject"} in words and {"object"} in words:
        return words.index({"subject"}), words.index({"object"})
    for at, pair in enumerate(pairwise(cell.lower() for cell in cells)):
        # Further to the right, letters are attributes of the edge in the first two columns.
        if at < 2 and pair in (("u", "v"), ("i", "j")):
            return at, at + 1
    return None


def edge_columns(cells: list[str]) -> tuple[int, int]:
    """The named columns, or else the first two that hold no row numbers, weights or times."""
    columns = named_columns(cells) or _paired_columns(cells)
    if columns:
        return columns
    others = []
    for at, words in enumerate(map(words_in, cells)):
        is_time = bool(words & _TIME_WORDS) and words <= _TIME_WORDS | {"start", "end"}
        is_row_number_or_weight = words <= _ROW_WORDS | WEIGHT_WORDS
        if not is_time and not is_row_number_or_weight:
            others.append(at)
    return (others[0], others[1]) if len(others) > 1 else (0, 1)


def are_siblings(heading: str, other: str) -> bool:
    """Whether two headings are of one series, as child1 and child2 are, or north and south."""
    words, other_words = words_in(heading), words_in(other)
    if not words or not other_words:
        return False
    if words == other_words or words | other_words <= _SIDE_WORDS:
        return True
    noun = words - _SERIES_WORDS
    return bool(noun) and noun == other_words - _SERIES_WORDS


def are_placeholders(cells: list[str]) -> bool:
    """Whether the headings are those that a program makes up, such as V1, V2, V3."""
    words = set().union(*map(words_in, cells))
    return len(words) == 1 and words <= {"v", "x", "c", "var", "col", "column", "field"}


def lists_neighbours(headings: list[str]) -> bool:
    """Whether every one of these headings is a word such as neighbours."""
    return bool(headings) and all(words_in(heading) & _NEIGHBOUR_WORDS for heading in headings)


def describes_nodes(cells: list[str]) -> bool:
    """Whether these headings are those of a table with a row for each node, as Gephi exports."""
    if named_columns(cells):
        return False
    words = [words_in(cell) for cell in cells[:3]]
    has_coordinates = words[1:] == [{"x"}, {"y"}] and bool(words[0]) and words[0] <= HOLE_WORDS
    return has_coordinates or words[:2] in ([{"id"}, {"label"}], [{"id"}, {"name"}])
