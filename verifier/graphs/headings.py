"""What the headings above a table of edges say about its columns."""

import re
from itertools import pairwise, product

_SOURCE_WORDS = {"from", "source", "src", "start", "origin", "parent", "tail", "von", "de"}
_TARGET_WORDS = {"to", "target", "dst", "dest", "destination", "end", "child", "head", "nach", "à"}
_HOLE_WORDS = {"node", "vertex", "hole", "endpoint", "name"}
_NEIGHBOUR_WORDS = {"neighbor", "neighbour", "neighbors", "neighbours", "adjacent", "adjacency"}
_NEIGHBOUR_WORDS |= {"children", "connections", "targets", "exits", "successors"}
TIME_WORDS = {"time", "date", "year", "day"}
_AXES = (
    {"x", "y"},
    {"row", "col"},
    {"row", "column"},
    {"lat", "lon"},
    {"lat", "lng"},
    {"latitude", "longitude"},
)
# The headings of a column that only numbers the rows. Such a column may also have no heading.
ROW_WORDS = {"index", "id", "edge", "key", "no", "nr", "number", "unnamed"}
WEIGHT_WORDS = {"weight", "w", "cost", "length", "distance", "dist", "km", "capacity", "value"}
WEIGHT_WORDS |= {"chance", "probability", "prob", "p"}
REMARK_WORDS = {"note", "notes", "comment", "remark", "label", "type", "kind", "colour", "color"}


def words_in(heading: str) -> set[str]:
    """The words in lower case. The words of sourceNode2 and of source_node are source and node."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)
    return set(re.findall(r"[^\W\d_]+", spaced.lower()))


def named_ends(headings: list[str]) -> tuple[int, int] | None:
    """The columns of an edge's two ends, if the headings name them."""
    words = [words_in(heading) for heading in headings]
    sources = [at for at, heading in enumerate(words) if heading & _SOURCE_WORDS][:10]
    targets = [at for at, heading in enumerate(words) if heading & _TARGET_WORDS][:10]
    pairs = []
    for source, target in product(sources, targets):
        # from_stop goes with to_stop.
        noun = words[source] - _SOURCE_WORDS
        if noun == words[target] - _TARGET_WORDS and not noun & TIME_WORDS:
            # Beside source and target, the columns start and end hold times.
            pairs.append(
                (bool(noun), "start" in words[source] or "end" in words[target], source, target)
            )
    if pairs:
        return min(pairs)[2:]
    for at, (left, right) in enumerate(pairwise(words)):
        noun = left - {"a", "id"}
        if noun and noun <= _HOLE_WORDS:
            if noun == right - {"b", "id"} or right & (_NEIGHBOUR_WORDS | _TARGET_WORDS):
                return at, at + 1
        # By themselves, two letters may as well be an edge.
        elif len(words) > 2 and (left, right) in (({"u"}, {"v"}), ({"i"}, {"j"})):
            return at, at + 1
    return None


def are_coordinates(headings: list[str]) -> bool:
    words = set().union(*map(words_in, headings))
    return any(axes <= words for axes in _AXES)


def lists_neighbours(heading: str) -> bool:
    words = words_in(heading)
    return bool(words & _NEIGHBOUR_WORDS) and len(heading.split()) <= 2
