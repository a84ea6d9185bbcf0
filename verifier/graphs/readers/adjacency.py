"""Lists of neighbours: `1: 2 3`, a dictionary, a table of neighbours, or plain `1 2 3`.

networkx's read_adjlist must be told the delimiter, and without it finds no edge in `1,2,3`.
"""

import ast
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from strategies.errors import InputError, excerpt
from verifier.graphs import headings, remarks
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.names import TUPLE, require_names
from verifier.graphs.source import (
    ENCLOSED,
    BoardFile,
    Misfit,
    bad_line,
    bad_row,
    is_number,
)
from verifier.graphs.table import COMMENT_MARKS, MOST_TITLES, regular_table
from verifier.model.board import Board, Weight

# Each hole with its neighbours, and each neighbour with the edge's weight.
Lists = dict[str, dict[str, Weight]]

_DICTIONARY = re.compile(r"(?:\s++|#.*+)*+(?:(?P<variable>\w+) *= *)?(?=\{[^:]*+:)")
_WORD = re.compile(rf'{TUPLE}|"[^"]*"|[^\s"]+')
_ITEM = re.compile(rf'{TUPLE}|"[^"]*"|[^\s,"][^,]*')
_NAME = re.compile(rf"{TUPLE}|[^:(){{}}\[\]]+")
# Python's parser needs some hundred bytes of memory for each character.
_MOST_CHARACTERS_OF_PYTHON = 2**22


def read(file: BoardFile) -> Iterator[Board]:
    titles: list[str] = []
    if beginning := _DICTIONARY.match(file.text):
        boards = [_dictionary(file.text[beginning.end() :])]
    elif lists := _table_of_neighbours(file):
        boards = [lists]
    elif file.is_declared and not _has_colons(file):
        boards = [_plain_lines(file)]
    elif not file.is_declared and _rows_list_each_other(file):
        raise InputError(
            "each row may be a hole and its neighbours. With no colons, that needs --format adjlist"
        )
    else:
        titles, boards = _lines_with_colons(file)
    for lists in boards:
        names = dict.fromkeys(chain(lists, *lists.values()))
        # In a dictionary, Python's own syntax says where each name ends.
        if not beginning or not names.keys() <= lists.keys():
            require_names(file, names, "adjlist")
        if not file.is_declared:
            _require_one_kind_of_thing(lists)
        title_notes = remarks.notes_on_titles(titles, names)
        directed, notes = remarks.direction(file, titles)
        if beginning and not directed:
            remarks.require_no_hint_in(beginning["variable"])
        yield _builder(lists, directed).board(file.name, notes + title_notes)


def _require_one_kind_of_thing(lists: Lists) -> None:
    """Any labels may have lists of values. In a board, holes stand on both sides of the colons."""
    neighbours = dict.fromkeys(chain(*lists.values()))
    numbers = list(filter(is_number, neighbours))
    if numbers and not any(map(is_number, lists)):
        cause = f"{numbers[0]} may be a weight. If it is a hole"
    elif len(lists) > 1 and neighbours and lists.keys().isdisjoint(neighbours):
        cause = "no neighbour has a list of its own, so the lists may be of other things. If not"
    else:
        return
    raise Misfit(f"{cause}, give --format adjlist", ENCLOSED)


def _builder(lists: Lists, directed: bool) -> BoardBuilder:
    builder = BoardBuilder()
    for hole in lists:
        builder.hole(hole)
    # An edge that is listed at both of its ends, and one that is listed at only one.
    examples: dict[bool, tuple[str, str]] = {}
    for hole, neighbours in lists.items():
        for neighbour, weight in neighbours.items():
            is_at_both_ends = hole in lists.get(neighbour, ())
            if hole != neighbour:
                examples.setdefault(is_at_both_ends, (hole, neighbour))
            builder.join(hole, neighbour, directed or is_at_both_ends, weight)
    if len(examples) == 2 and not directed:
        hole, neighbour = map(excerpt, examples[False])
        raise InputError(
            f"{hole} lists {neighbour} and {neighbour} does not list {hole}, while other edges are"
            " listed at both ends. Complete the lists, or give --directed"
        )
    return builder


def _has_colons(file: BoardFile) -> bool:
    if re.match(remarks.NETWORKX_HEADER, file.text):
        return False
    return any(":" in line for _, line in file.lines(COMMENT_MARKS))


def _lines_with_colons(file: BoardFile) -> tuple[list[str], list[Lists]]:
    """The titles and the boards. A new board begins where, after a gap, the first hole is back."""
    titles: list[str] = []
    lines: list[tuple[int, str, str]] = []
    for number, line in file.lines(COMMENT_MARKS):
        hole, colon, rest = line.partition(":")
        if colon:
            # Between commas, a name may go on after a space and a mark.
            before_remark = remarks.LAST_REMARK.split(rest)[0]
            if "," not in before_remark or is_number(before_remark.rpartition(",")[2].strip()):
                rest = before_remark
            rest = rest.strip().rstrip(";,")
            lines.append((number, hole.strip(), re.sub(r"^[\[{](.*)[\]}]$", r"\1", rest)))
        elif lines or len(titles) == MOST_TITLES:
            cause = "is not a hole, a colon and its neighbours"
            raise bad_line(number, line, cause, number if lines else 0)
        else:
            titles.append(line)
    if lines and _is_header(file, lines[0][2]):
        del lines[0]
    if not lines:
        raise Misfit("it has no lists of neighbours")
    # Where names have spaces, commas stand between them.
    has_commas = any(
        "," in re.sub(TUPLE, "", rest) or len(_WORD.findall(hole)) > 1 for _, hole, rest in lines
    )
    boards: list[Lists] = [{}]
    previous = 0
    for number, hole, rest in lines:
        written = [hole, *(_ITEM if has_commas else _WORD).findall(rest)]
        if not all(name.startswith('"') or _NAME.fullmatch(name) for name in written):
            raise bad_line(number, f"{hole}: {rest}", "has marks in a name: put the name in quotes")
        hole, *neighbours = (name.strip('" ') for name in written)
        if hole in boards[-1]:
            if hole != next(iter(boards[-1])) or number == previous + 1:
                raise bad_line(number, f"{hole}: {rest}", "is the second list of its hole")
            boards.append({})
        boards[-1][hole] = dict.fromkeys(neighbours)
        previous = number
    return titles, boards


def _is_header(file: BoardFile, heading: str) -> bool:
    return headings.lists_neighbours(heading) if file.header is None else file.header


def _plain_lines(file: BoardFile) -> Lists:
    """Each line has a hole and then its neighbours."""
    delimiter, rows = next(file.splittings(), (" ", []))
    lines = [row.cells for row in rows]
    # The table reader would split the name (0, 1), and finds no rows where each has one cell.
    if not lines or (delimiter in ", " and re.search(TUPLE, file.text)):
        lines = [_WORD.findall(line) for _, line in file.lines(COMMENT_MARKS)]
    if lines and _is_header(file, lines[0][1] if len(lines[0]) > 1 else ""):
        del lines[0]
    if all(cells[1:] == ["0"] for cells in lines) and re.match(remarks.NETWORKX_HEADER, file.text):
        raise Misfit("each 0 may count a hole's neighbours, as in networkx's multiline lists")
    lists: Lists = {}
    for cells in filter(None, lines):
        hole, *neighbours = cells[: cells.index("#")] if "#" in cells[1:] else cells
        if not hole or any(name.startswith("{") for name in neighbours):
            raise Misfit(f'"{excerpt(" ".join(cells))}" is not a hole and its neighbours')
        if any("," in name and not re.fullmatch(TUPLE, name) for name in neighbours):
            raise Misfit(f'a cell in "{excerpt(" ".join(cells))}" may be one hole or several')
        lists.setdefault(hole, {}).update(dict.fromkeys(filter(None, neighbours)))
    return lists


def _rows_list_each_other(file: BoardFile) -> bool:
    """Whether the rows are complete lists of neighbours, with each edge at both of its ends.

    Those of a ring also have the shape of edges with weights, so this reading must be heard.
    """
    _, rows = next(file.splittings(), (" ", []))
    holes = {row.cells[0] for row in rows}
    if len(holes) < len(rows) or not any(any(row.cells[2:]) for row in rows):
        return False
    if not all(name in holes for row in rows for name in row.cells[1:] if name):
        return False
    moves = {(row.cells[0], name) for row in rows for name in row.cells[1:] if name}
    return all((target, source) in moves for source, target in moves)


def _table_of_neighbours(file: BoardFile) -> Lists | None:
    """A table of two columns, with a row for each hole and all its neighbours in one cell."""
    tables = (regular_table(rows, delimiter) for delimiter, rows in file.splittings())
    table = next(filter(None, tables), None)
    if not table or table.delimiter == " " or table.titles or file.header is False:
        return None
    header, *rows = table.rows
    if len(header.cells) != 2 or not headings.lists_neighbours(header.cells[1]):
        return None
    lists: Lists = {row.cells[0]: {} for row in rows}
    for row in rows:
        hole, cell = row.cells
        neighbours = [cell] if cell in lists else re.split(r"\s*[,;]\s*", cell)
        if not all(name in lists for name in neighbours):
            neighbours = cell.split()
        if len(lists) < len(rows) or not all(name in lists for name in neighbours):
            raise bad_row(row, "does not fit a table in which each hole has one row")
        lists[hole] = dict.fromkeys(neighbours)
    return lists


def _dictionary(text: str) -> Lists:
    lists: Lists = {}
    entries = _entries(text)
    holes = {_name(key) for key, _ in entries}
    for key, value in entries:
        if _name(key) in lists or not isinstance(value, list | tuple | set | dict):
            raise _not_lists(f"{excerpt(key)} does not have one list of neighbours")
        neighbours = sorted(value, key=str) if isinstance(value, set) else value
        lists[_name(key)] = {_name(each): _weight(value, each) for each in neighbours}
        # A key may name an attribute, and a pair may be a neighbour and its weight.
        doubtful = (each for each in value if isinstance(value, dict) or isinstance(each, tuple))
        if not holes.issuperset(map(_name, doubtful)):
            raise _not_lists(f"under {excerpt(key)}, a key or a pair is not a hole with a list")
    return lists


def _entries(text: str) -> list[tuple[Any, Any]]:
    """The keys and values of a dictionary in JSON or Python. A key may come twice."""
    objects = []

    def keep(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        objects.append(pairs)
        return dict(pairs)

    try:
        json.loads(text, object_pairs_hook=keep)
        # The outermost object is the last to close.
        return objects[-1]
    except (ValueError, RecursionError):
        if len(text) > _MOST_CHARACTERS_OF_PYTHON:
            raise _not_lists("it is not JSON, and is too long to read as Python") from None
    try:
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return [(ast.literal_eval(key or ""), ast.literal_eval(to)) for key, to in pairs]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise _not_lists("it is neither JSON nor plain Python")


def _name(value: Any) -> str:
    if type(value) not in (str, int, float, tuple):
        raise _not_lists(f"{excerpt(value)} is not the name of a hole")
    return str(value)


def _weight(neighbours: Any, neighbour: Any) -> Weight:
    """Neighbours in a dictionary have a weight each, or a dictionary that has one."""
    weight = neighbours[neighbour] if isinstance(neighbours, dict) else None
    if weight == 0:
        # A data frame writes a whole matrix in this way, with 0 or False for no edge.
        raise _not_lists(f"{excerpt(neighbour)} is listed with {weight}: leave out what is no edge")
    if isinstance(weight, dict):
        weight = weight.get("weight")
    return None if weight is None else str(weight)


def _not_lists(cause: str) -> Misfit:
    return Misfit(
        f'{cause}. A board in braces is like {{"a": ["b"], "b": ["a"]}}, or is node-link JSON',
        ENCLOSED,
    )
