"""Whether a comment or a title says that a file's edges are one-way."""

import re

from strategies.errors import InputError, excerpt
from verifier.graphs.rows import COMMENT_MARKS
from verifier.graphs.source import BoardFile

# networkx begins its lists with the command that wrote them, the time, and the graph's name.
NETWORKX_HEADER = r"#.*\n# GMT .*\n#"
# The word itself, but not in "directed by" or in a path such as data/directed.txt.
_DIRECTED = re.compile(r"(?<![\w/.-])(directed(?! by\b)|(multi)?digraph)\b(?![/]|\.\w)")
# Such as "not directed" and "directed: false".
_DENIED = re.compile(
    r"\b(not|non|no|un)[ -](an? )?(directed|digraph)\b|\bdirected\W{1,4}(false|no|0)\b"
)
# Beside one of these, "directed" may not be a statement about this file.
_HEDGES = re.compile(r"\b(undirected|not|never|if|or|was|originally|symmetri[sz]ed)\b|n't|\?")
# These suggest arcs, but may as well describe where the edges came from.
_HINTS = re.compile(r"\b([Oo]ne-way|DAG)\b")
# A quick test for any of those words, which spares most large files a reading line by line.
_ANY_WORD_OF_DIRECTION = re.compile(r"[Dd](?:irected|igraph)|iGraph|IRECTED|IGRAPH|ne-way|DAG")


def direction_note(line: int, remark: str) -> str | None:
    """A note, if the remark says that the edges are directed. A remark that wavers is refused."""
    # A program's setting is written is_directed, isDirected or directed_graph.
    words = re.sub(r"\bis_?directed\b|\bdirected_graph\b(?!\.)", "directed", remark.lower())
    words = _DENIED.sub("undirected", words)
    if not _DIRECTED.search(words):
        if _HINTS.search(remark) and not re.search(r"\b(undirected|two-way|no|not)\b", words):
            raise _unclear(line, remark)
        return None
    if _HEDGES.search(words):
        raise _unclear(line, remark)
    return f'line {line}, "{excerpt(remark)}", says directed, so edges are one-way'


def note_from_comments(file: BoardFile) -> str | None:
    """A note, if a comment above the edges says that they are directed."""
    if not _ANY_WORD_OF_DIRECTION.search(file.text):
        return None
    is_from_networkx = bool(re.match(NETWORKX_HEADER, file.text))
    note = None
    is_above_edges = True
    for number, line in file.lines():
        if is_from_networkx and number == 1:
            # This is the command that wrote the file, and a script may have any name.
            continue
        if line.lstrip('"').startswith(COMMENT_MARKS):
            remark = line
        else:
            is_above_edges = False
            remark = line.partition(" # ")[2]
        found = direction_note(number, remark) if remark else None
        if found and not note:
            # Further down, the comment may be about some of the edges only.
            if not is_above_edges:
                raise _unclear(number, remark)
            note = found
    return note


def _unclear(line: int, remark: str) -> InputError:
    return InputError(
        f'line {line}, "{excerpt(remark)}", leaves it unclear whether the edges are one-way. Give'
        " --directed if they all are, or else remove that remark"
    )
