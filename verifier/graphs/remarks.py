"""The text around a file's edges: titles, comments, and what they say of direction."""

import re
from collections.abc import Collection, Sequence

from strategies.errors import InputError, excerpt
from verifier.graphs.source import BoardFile, Misfit, is_number
from verifier.graphs.table import COMMENT_MARKS

# networkx begins its lists with the command that wrote them, the time, and the graph's name.
NETWORKX_HEADER = r"#.*\n# GMT .*\n#"
# A comment at the end of a row. The mark in `Room #1` or `Room # 1` does not begin one.
LAST_REMARK = re.compile(r"(?:^|(?<=\s))(?:#|%|//) +[^\W\d_]")
_COMMENT_AFTER_A_ROW = re.compile(r"\s(?:#|%|//) *(.+)")
# The word itself, but not in "directed by" or in a path such as data/directed.txt.
_DIRECTED = re.compile(r"(?<![\w/.-])(is_?)?(directed(?! by\b)|(multi)?digraph)\b(?![/]|\.\w)")
# Such as "not directed" and "directed: false".
_DENIED = re.compile(
    r"\b(not|non|no|un)[ -](an? )?(directed|digraph)\b|\b(is_?)?directed\W{1,4}(false|no|0)\b"
)
# Beside one of these, "directed" may not be a statement about this file.
_HEDGES = re.compile(
    r"\b(undirected|not|never|if|or|was|originally|symmetri[sz]ed)\b|n't|\?"
    # A setting with any other value than yes.
    r"|directed\W?\s*[:=]\W*+(?!(true|yes|1)\b)\w"
)
# These suggest arcs, but may as well describe where the edges came from.
_HINTS = re.compile(r"\b(one[- ]?way|unidirectional|arcs|dag|directed_graph)\b(?!\.\w)")


def direction(file: BoardFile, titles: Sequence[str] = ()) -> tuple[bool, list[str]]:
    """Whether the edges are one-way, and a note if a title or a comment above them decided it."""
    if file.directed:
        return True, []
    text = file.text.lower()
    if not any(word in text for word in ("direct", "digraph", "way", "arcs", "dag")):
        return False, []
    above, below = list(titles), []
    other_lines = 0
    is_from_networkx = re.match(NETWORKX_HEADER, file.text)
    for number, line in file.lines():
        if not line.startswith(COMMENT_MARKS):
            other_lines += 1
            if other_lines > len(titles):
                below += _COMMENT_AFTER_A_ROW.findall(line)
        elif other_lines > len(titles):
            below.append(line)
        # The first line that networkx writes is a script's name, which may be anything.
        elif number > 1 or not is_from_networkx:
            above.append(line)
    for remark in filter(_says_directed, above):
        return True, [f'"{excerpt(remark)}" says directed, so edges are one-way']
    # Further down, a comment may be about some of the edges only.
    for remark in filter(_says_directed, below):
        raise _unclear(remark)
    return False, []


def _says_directed(remark: str) -> bool:
    words = _DENIED.sub("undirected", remark.lower())
    if _DIRECTED.search(words):
        if _HEDGES.search(words):
            raise _unclear(remark)
        return True
    if _HINTS.search(words) and not re.search(r"\b(undirected|two-way|no|not)\b", words):
        raise _unclear(remark)
    return False


def require_no_hint_in(variable: str | None) -> None:
    """A name such as `dag = ` or `directed_edges = ` suggests arcs, but is no statement."""
    if variable and _says_directed(variable.replace("_", " ")):
        raise _unclear(variable)


def _unclear(remark: str) -> InputError:
    return InputError(
        f'"{excerpt(remark)}" leaves it unclear whether the edges are one-way. Give --directed if'
        " they all are, or else remove that remark"
    )


def notes_on_titles(titles: Sequence[str], names: Collection[str]) -> list[str]:
    """A title has a word of three letters, and names none of these holes. Else it may be a row."""
    for title in titles:
        parts = {title, *re.findall(r"\w+", title), *map(str.strip, re.split("[,;|\t]", title))}
        if not re.search(r"[^\W\d_]{3}", title) or any(part in names for part in parts):
            raise Misfit(
                f'"{excerpt(title)}" is not like the rows below it, and may name holes. If it is a'
                " title, put # before it",
                line=1,
            )
    return [f'"{excerpt(title)}" is read as a title' for title in titles]


def without_remark(cell: str) -> str:
    """The cell without a comment that follows a number. After a word, it may be part of a name."""
    before = LAST_REMARK.split(cell, maxsplit=1)[0].strip()
    return before if not before or is_number(before) else cell
