"""Lists in brackets, as Python, JSON, NumPy, Sage and Mathematica print them.

This module finds the structure. `edge_pairs` reads a list as edges, and `matrix` as a matrix.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_NESTING
from verifier.graphs.source import Malformed, bad_place

# Mathematica's signs for an edge: spelled out, and as the private characters that it copies.
TWO_WAY_LINKS = ("<->", "↔", "\\[UndirectedEdge]", "\uf3d4")
ONE_WAY_LINKS = ("\\[DirectedEdge]", "\uf3d5")
# Mathematica's older functions take these for two-way edges too.
ARROWS = ("->", "→")

_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_LINK = "|".join(map(re.escape, (*TWO_WAY_LINKS, *ONE_WAY_LINKS, *ARROWS)))
# A quotation up to its closing quote, which is a separate part so that it can be optional.
_IN_SINGLE_QUOTES = r"'(?:[^'\\\n]|\\.)*+"
_IN_DOUBLE_QUOTES = r'"(?:[^"\\\n]|\\.)*+'
_QUOTED = f"{_IN_SINGLE_QUOTES}'|{_IN_DOUBLE_QUOTES}\""
# A name, or a number such as -1.5e-3.
_WORD = r"[-+]?[\w.]++(?:(?<=[eE])[-+]\d++)?"
# Comments, and then the variable that the list is given to, as in `edges = ` or `Out[3]= `.
_PREAMBLE = r"(?:\s++|#.*+)*+(?:(?P<variable>\w++)(?:\[\d+\]|\(\w\))?[ \t]*:?=\s*+)?"
_FUNCTION = r"[A-Za-z][\w.]*+"
# What may follow the list's opening bracket.
_FIRST_ITEMS = (
    # A list, but not an object of JSON.
    r'[(\[{](?!\s*"[^"]*"\s*:)',
    rf"(?:{_WORD}|{_QUOTED})\s*+(?:{_LINK})",
    r"(?:Undirected|Directed)Edge\[",
)
_LIST_OPENING = rf"(?:{_FUNCTION}[(\[]\s*+)?[\[{{]\s*+(?:{'|'.join(_FIRST_ITEMS)})"
_BEGINNING = re.compile(rf"{_PREAMBLE}(?P<list>{_LIST_OPENING}|Graph\[\s*+\{{)")
# Quotations are matched too, so that the brackets inside them are passed over.
_BRACKET = re.compile(
    rf"{_IN_SINGLE_QUOTES}'?|{_IN_DOUBLE_QUOTES}\"?|(?P<opening>[(\[{{])|(?P<closing>[)\]}}])"
)
# What may follow the list: punctuation and comments.
_ENDING = re.compile(r"(?:[\s;.]++|#.*+)*+")
_TOKEN = re.compile(
    rf"(?:\s++|#.*+)*+(?:(?P<link>{_LINK})|(?P<opening>(?:{_FUNCTION})?[(\[{{])"
    rf"|(?P<closing>[)\]}}])|(?P<comma>,)|(?P<value>{_WORD}|{_QUOTED}|:)|(?P<stray>\S)|\Z)"
)
# The parsed list takes some seventy times the memory of its text.
_MOST_CHARACTERS = 2**22

_NUMBERS = r"[-+.\deE\s,]++"
_ROW_OF_NUMBERS = re.compile(rf"[(\[{{]({_NUMBERS})[)\]}}]")
_NESTED_ROWS = re.compile(
    rf"{_PREAMBLE}(?:(?:\w+\.)?(?:array|[Mm]atrix)\()?[\[{{]"
    rf"(?P<rows>(?:\s*+{_ROW_OF_NUMBERS.pattern}\s*+,?)++)\s*+[\]}}]"
    rf"(?:,\s*dtype=\w+)?\)?{_ENDING.pattern}"
)
# MATLAB puts semicolons between the rows, as in [0 1; 1 0].
_MATLAB_ROWS = re.compile(rf"{_PREAMBLE}\[(?P<rows>{_NUMBERS}(?:;{_NUMBERS})++)\]{_ENDING.pattern}")


@dataclass(slots=True)
class Group:
    """A pair of brackets, and what stands between them."""

    # The opening bracket, with the name of the function before it if there is one.
    opening: str
    # Where the group begins in the text.
    position: int
    # The parts between the commas. Most are one piece, and `a <-> b` is three.
    items: list[list["Piece"]] = field(default_factory=list)


# A word, a number, a quotation with its quotes, a link, or a group.
Piece = str | Group


class BracketedList(NamedTuple):
    variable: str | None
    outermost: Group


def is_one_list(text: str) -> bool:
    """Whether the whole text is one list of lists or of links. It may be cut short."""
    beginning = _BEGINNING.match(text)
    if not beginning:
        return False
    depth = 0
    for bracket in _BRACKET.finditer(text, beginning.start("list")):
        if bracket.lastgroup == "opening":
            depth += 1
        elif bracket.lastgroup == "closing":
            depth -= 1
            if depth == 0:
                return bool(_ENDING.fullmatch(text, bracket.end()))
    return True


def square_of_numbers(text: str) -> str | None:
    """If the text is a square of numbers in brackets, its rows, each on a plain line."""
    if nested := _NESTED_ROWS.fullmatch(text):
        written_rows = _ROW_OF_NUMBERS.findall(nested["rows"])
    elif matlab := _MATLAB_ROWS.fullmatch(text):
        written_rows = matlab["rows"].split(";")
    else:
        return None
    lines = []
    for written in written_rows:
        entries = written.replace(",", " ").split()
        if len(entries) != len(written_rows):
            return None
        lines.append(" ".join(entries))
    return "\n".join(lines)


def parse(text: str) -> BracketedList:
    beginning = _BEGINNING.match(text)
    if not beginning:
        raise Malformed("it does not begin like [(0, 1), (1, 2)] or {1 <-> 2, 2 <-> 3}")
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"a list of edges in brackets may have {_MOST_CHARACTERS:,} characters. Write one edge"
            " to a row, as networkx.write_edgelist does"
        )
    open_groups: list[Group] = []
    begins_item = True
    for token in _TOKEN.finditer(text, beginning.start("list")):
        kind = token.lastgroup
        if kind is None:
            # The text has ended.
            break
        written, position = token[kind], token.start(kind)
        if kind == "stray" or (kind == "comma" and begins_item):
            raise bad_place(text, position, f'"{excerpt(written)}" is out of place')
        if kind == "comma":
            begins_item = True
        elif kind == "closing":
            group = open_groups.pop()
            if written != _CLOSING_BRACKETS[group.opening[-1]]:
                raise bad_place(text, position, f"{written} does not close {group.opening[-1]}")
            if not open_groups:
                if not _ENDING.fullmatch(text, token.end()):
                    raise bad_place(text, position, "there is more text after the list")
                return BracketedList(beginning["variable"], group)
            begins_item = False
        else:
            piece = Group(written, position) if kind == "opening" else written
            if open_groups and begins_item:
                open_groups[-1].items.append([piece])
            elif open_groups:
                open_groups[-1].items[-1].append(piece)
            begins_item = False
            if isinstance(piece, Group):
                if len(open_groups) >= MAX_NESTING:
                    raise InputError("this list nests too deeply")
                open_groups.append(piece)
                begins_item = True
    raise Malformed("it ends before its last bracket is closed")
