"""Lists of neighbours: `1 2 3` as networkx writes them, `1: 2 3`, or a dictionary of lists."""

import ast
import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from strategies.errors import InputError, excerpt
from verifier.board import Board, reverse
from verifier.graphs.direction import NETWORKX_HEADER
from verifier.graphs.headings import NUMBER, lists_neighbours, named_columns
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.readers.node_link import parse_json
from verifier.graphs.rows import COMMENT_MARKS, SPACE, Table, split_cells
from verifier.graphs.source import BoardFile, Malformed, bad_line

# A hole (group 1), a colon, and the neighbours (group 2).
_COLON_LINE = re.compile(r'("[^"]*"|[^:,;\t"]*[^:,;\s"])\s*+:((?:"[^"]*"|[^:"])*)')
# The beginning of a dictionary whose first value is a collection, as in `graph = {1: [`.
_DICTIONARY = re.compile(r"""\s*(?:\w+\s*=\s*)?(\{\s*(?:"[^"]*"|'[^']*'|\d+)\s*:\s*[\[({])""")
_UNLIKE_A_HOLE = re.compile(
    r"(?i)none|null|nil|-+|-1"  # a mark for no neighbour
    r"|.*[()\[\]{}=>].*"  # a weight or an arrow, as in B(5)
    r"|.*\s(#|//).*"  # a comment
    r"|\d+[-–]\d+|.*(\.\.|…).*"  # a range of holes
)
_TITLE_WORD = re.compile(r"(?i:graph|board|nodes|vertices|holes|edges|links|adjacency( list)?)")
# Python's parser needs far more memory than the text takes.
_LONGEST_PYTHON = 2**21
_SAMPLE_LINES = 200


class _List(NamedTuple):
    """One hole with its neighbours."""

    # The number of its line, or 0 in a dictionary.
    line: int
    hole: str
    neighbours: list[str]
    after_blank: bool = False


def read(file: BoardFile) -> Iterator[Board]:
    notes = ["it is read as lists of neighbours"]
    if is_dictionary(file):
        lists = _from_dictionary(file)
    elif _has_colons(file):
        lists = _without_header(file, _from_colon_lines(file), notes)
    elif re.match(NETWORKX_HEADER, file.text):
        lists = _from_networkx(file)
    else:
        lists = _from_table(file, notes)
    for group in _boards_apart(lists):
        yield _board(file, group, notes)


def has_shape(file: BoardFile) -> bool:
    """Whether the file lists neighbours, and can hardly be an edge list."""
    if file.header is not None:
        return False
    if is_dictionary(file):
        return True
    if _has_colons(file):
        return _colons_introduce_neighbours(file)
    if file.table.is_linked:
        return False
    if _has_column_of_lists(file.table):
        return True
    rows: dict[str, list[str]] = {}
    for row in file.table:
        if row.cells[0] in rows:
            return False
        rows[row.cells[0]] = row.cells[1:]
    each_has_a_row = all(name in rows for neighbours in rows.values() for name in neighbours)
    return each_has_a_row and not all(map(_may_be_weighted_edge, rows.values()))


def _colons_introduce_neighbours(file: BoardFile) -> bool:
    """Names may have colons too. In a list of neighbours, some neighbour has a line of its own."""
    holes = set()
    texts_after_colon = []
    for _, line in file.lines(COMMENT_MARKS):
        if found := _COLON_LINE.fullmatch(line):
            holes.add(found[1].strip("\"'"))
            texts_after_colon.append(found[2])
    # A single line, such as "1: 2 3 4", is a star.
    if len(texts_after_colon) == 1 and ": " in file.text:
        return True
    return any(not holes.isdisjoint(_possible_names(text)) for text in texts_after_colon)


def _has_column_of_lists(table: Table) -> bool:
    """Whether it has two columns, the second headed Neighbours and with cells such as "2, 3"."""
    header = next(iter(table), None)
    if header is None or len(header.cells) != 2 or not lists_neighbours(header.cells[1:]):
        return False
    lists = _lists_of(table)[1:]
    holes = {each.hole for each in lists}
    if len(holes) < len(lists):
        return False
    names_by_cell = [_names_in_cell(cell, holes) for each in lists for cell in each.neighbours]
    has_several = any(len(names) > 1 for names in names_by_cell)
    return has_several and all(holes.issuperset(names) for names in names_by_cell)


def _names_in_cell(cell: str, holes: set[str]) -> list[str]:
    """The holes in a cell such as "2, 3" or "{2 3}". Any other cell is one name."""
    if cell in holes:
        return [cell]
    listed = cell.strip("[]{}")
    for names in (re.split(r"\s*[,;]\s*", listed), listed.split()):
        if holes.issuperset(names):
            return names
    return [cell]


def _possible_names(text: str) -> list[str]:
    """The names in the text, both if spaces separate names and if names have spaces."""
    parts = re.findall(r"[^,;\t\[\](){}\"']+", text)
    return [*(part.strip() for part in parts), *" ".join(parts).split()]


def _may_be_weighted_edge(after_first: list[str]) -> bool:
    if len(after_first) < 2:
        return True
    return len(after_first) == 2 and bool(NUMBER.fullmatch(after_first[1]))


def is_dictionary(file: BoardFile) -> bool:
    """Whether it is a dictionary of lists, with none of the keys that other kinds of JSON have."""
    return bool(_DICTIONARY.match(file.text)) and not re.search(
        r'"(nodes|edges|links|elements|graphs?|game)"\s*:', file.text
    )


class _JsonObject(dict[str, object]):
    """It keeps its pairs, since a dictionary silently keeps only the last of two equal keys."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _from_dictionary(file: BoardFile) -> list[_List]:
    text = file.text[file.text.index("{") :].strip()
    try:
        pairs = parse_json(text, object_pairs_hook=_JsonObject).pairs
    except Malformed:
        pairs = _python_pairs(text)
    keys = [str(hole) for hole, _ in pairs]
    holes = set(keys)
    lists = []
    for hole, neighbours in pairs:
        is_collection = isinstance(neighbours, list | tuple | set | dict)
        if not is_collection or not all(type(name) in (str, int) for name in (hole, *neighbours)):
            raise Malformed(f"{excerpt(hole)} is not a hole with a list of holes")
        if isinstance(neighbours, dict) and not all(map(_describes_edge, neighbours.values())):
            raise Malformed(f"the keys under {excerpt(hole)} are not neighbours with their weights")
        names = sorted(map(str, neighbours)) if isinstance(neighbours, set) else neighbours
        lists.append(_List(0, str(hole), list(map(str, names))))
    if all(holes.isdisjoint(each.neighbours) for each in lists):
        has_records = any(isinstance(fields, dict) and fields for _, fields in pairs)
        if has_records or named_columns(keys) or any(map(_TITLE_WORD.fullmatch, keys)):
            raise InputError(
                "no key of this dictionary is a neighbour of another, so its keys may not be holes."
                " Write it as an edge list; or if they are holes, give each neighbour a key too"
            )
    return lists


def _describes_edge(value: object) -> bool:
    """Whether this is an edge's weight or its attributes. A weight of 0 may mean no edge."""
    return isinstance(value, dict) or (isinstance(value, int | float) and value != 0)


def _python_pairs(text: str) -> list[tuple[object, object]]:
    if len(text) > _LONGEST_PYTHON:
        raise InputError(f"a Python dictionary may have {_LONGEST_PYTHON:,} characters; write JSON")
    try:
        dictionary = ast.parse(text, mode="eval").body
        if isinstance(dictionary, ast.Dict):
            pairs = zip(dictionary.keys, dictionary.values, strict=True)
            # In {**other} a key is None. The empty text in its place fails, as it should.
            return [(ast.literal_eval(key or ""), ast.literal_eval(value)) for key, value in pairs]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise Malformed("it is a dictionary neither in JSON nor in Python")


def _has_colons(file: BoardFile) -> bool:
    lines = [line for _, line in islice(file.lines(COMMENT_MARKS), _SAMPLE_LINES)]
    return bool(lines) and all(map(_COLON_LINE.fullmatch, lines))


def _from_colon_lines(file: BoardFile) -> list[_List]:
    lines = _colon_lines(file)
    holes = {line.hole for line in lines}
    delimiter = SPACE
    for candidate in ",;\t":
        if any(candidate in line.listed for line in lines):
            delimiter = candidate
            break
    lists = []
    for number, hole, listed, after_blank in lines:
        neighbours = [listed] if listed in holes else _split_neighbours(number, listed, delimiter)
        for name in neighbours:
            if name not in holes:
                _require_plain_name(number, name, holes, file.table)
        lists.append(_List(number, hole, neighbours, after_blank))
    if delimiter == SPACE:
        _require_names_without_spaces(lists, holes)
    return lists


class _ColonLine(NamedTuple):
    number: int
    hole: str
    # What follows the colon, without brackets around it or a comment after it.
    listed: str
    after_blank: bool


def _colon_lines(file: BoardFile) -> list[_ColonLine]:
    lines = []
    previous_number = 0
    for number, line in file.lines(COMMENT_MARKS):
        found = _COLON_LINE.fullmatch(line)
        if not found:
            raise bad_line(number, line, "is not a hole, a colon and its neighbours")
        listed = found[2].partition(" # ")[0].strip().rstrip(",;.")
        if listed[:1] + listed[-1:] in ("[]", "{}", "()"):
            listed = listed[1:-1].replace("'", '"')
        after_blank = number > previous_number + 1
        lines.append(_ColonLine(number, found[1].strip("\"'"), listed, after_blank))
        previous_number = number
    return lines


def _split_neighbours(number: int, text: str, delimiter: str) -> list[str]:
    try:
        return split_cells(text, delimiter)
    except csv.Error as error:
        raise Malformed(f"line {number}: a quotation is broken ({error})") from None


def _require_plain_name(number: int, name: str, holes: set[str], table: Table) -> None:
    """A neighbour that has no line of its own may be a weight, or two holes run together."""
    parts = name.split()
    runs_together = len(parts) > 1 and any(part in holes for part in parts)
    is_doubtful = not name or _UNLIKE_A_HOLE.fullmatch(name) or runs_together
    if is_doubtful and name not in table.quoted_names:
        raise Malformed(f'line {number}: if "{excerpt(name)}" is one hole, put it in quotes')


def _require_names_without_spaces(lists: list[_List], holes: set[str]) -> None:
    if any(" " in hole for hole in holes):
        for each in lists:
            if len(each.neighbours) > 1 and not holes.issuperset(each.neighbours):
                raise Malformed(f"line {each.line}: names have spaces, so put commas between them")


def _from_networkx(file: BoardFile) -> list[_List]:
    """networkx gives every hole a line. So the right separator is one under which that holds."""
    for table in (Table(file.text, SPACE), file.table):
        lists = _lists_of(table)
        _refuse_multiline(file, lists)
        holes = {each.hole for each in lists}
        if len(holes) == len(lists) and all(holes.issuperset(each.neighbours) for each in lists):
            return lists
    raise Malformed("not every hole has one line of its own; do its names have spaces or a #?")


def _refuse_multiline(file: BoardFile, lists: list[_List]) -> None:
    """networkx has another format, with a line for a hole and its degree, and one for each edge."""
    has_attributes = re.search(r"(?m)^[^#].*\{.*\}$", file.text)
    has_degrees_of_zero = len(lists) > 1 and all(each.neighbours == ["0"] for each in lists)
    if has_attributes or has_degrees_of_zero:
        raise InputError(
            "this looks like networkx's multiline adjacency list, which is not read. Write it with"
            " networkx.write_graphml"
        )


def _lists_of(table: Table) -> list[_List]:
    return [_List(row.line, row.cells[0], row.cells[1:], row.after_blank) for row in table]


def _from_table(file: BoardFile, notes: list[str]) -> list[_List]:
    lists = _lists_of(file.table)
    _refuse_multiline(file, lists)
    if file.table.is_linked:
        raise Malformed("its rows are chains of dashes or arrows: give --format edges")
    lists = _without_header(file, lists, notes)
    for each in lists:
        if not each.hole or any(name.endswith(":") for name in (each.hole, *each.neighbours)):
            raise Malformed(f"line {each.line} is not a hole and its neighbours, like the others")
    holes = {each.hole for each in lists}
    return [_with_cells_split(each, holes) for each in lists]


def _with_cells_split(row: _List, holes: set[str]) -> _List:
    """A spreadsheet may have all of a hole's neighbours in one cell."""
    if holes.issuperset(row.neighbours):
        return row
    names = [name for cell in row.neighbours for name in _names_in_cell(cell, holes)]
    for name in names:
        if name not in holes and re.fullmatch(r"[^()]*[,;][^()]*", name):
            raise Malformed(
                f'line {row.line}: "{excerpt(name)}" may be one hole or several. Give each hole a'
                " row of its own"
            )
    return row._replace(neighbours=names)


def _without_header(file: BoardFile, lists: list[_List], notes: list[str]) -> list[_List]:
    has_header = file.header
    if has_header is None and lists:
        has_header = lists_neighbours(lists[0].neighbours)
    if not has_header or not lists:
        return lists
    notes.append(f"line {lists[0].line} is taken as a header")
    return lists[1:]


def _boards_apart(lists: list[_List]) -> Iterator[list[_List]]:
    """After a blank line, a second line for the same hole begins another board."""
    group: list[_List] = []
    holes: set[str] = set()
    for each in lists:
        if each.hole in holes and each.after_blank:
            yield group
            group, holes = [], set()
        group.append(each)
        holes.add(each.hole)
    yield group


def _board(file: BoardFile, lists: list[_List], notes: Iterable[str]) -> Board:
    if not file.format and file.extension != ".adjlist":
        _refuse_doubtful_holes(lists)
    builder = BoardBuilder()
    notes = list(notes)
    sources = [builder.hole(each.hole) for each in lists]
    listed_holes = len(builder.names)
    for source, each in zip(sources, lists, strict=True):
        for name in filter(None, each.neighbours):
            builder.arcs.join(source, builder.hole(name), one_way=True)
    if len(builder.names) > listed_holes:
        name = next(islice(builder.names, listed_holes, None))
        notes.append(f'"{excerpt(name)}" is read as a hole, though it has no list of its own')
    if not file.directed:
        notes += _make_two_way(builder)
    return builder.board(file.name, notes)


def _refuse_doubtful_holes(lists: list[_List]) -> None:
    """A title such as "Graph:" and the weights in "A: B 5" would become holes."""
    holes = {each.hole for each in lists}
    neighbours = {name for each in lists for name in each.neighbours}
    if lists:
        first = lists[0]
        is_lone = not first.neighbours and first.hole not in neighbours
        if is_lone and _TITLE_WORD.fullmatch(first.hole):
            raise InputError(
                f'"{excerpt(first.hole)}" may be a title. Put # before it, or give --format adjlist'
                " if it is a hole"
            )
    numbers = sorted(filter(NUMBER.fullmatch, neighbours - holes))
    if numbers and holes & neighbours and not any(map(NUMBER.fullmatch, holes)):
        raise InputError(
            f"{excerpt(numbers[0])} may be a weight, among holes that have names. Remove the"
            " weights, or give --format adjlist if it is a hole"
        )


def _make_two_way(builder: BoardBuilder) -> list[str]:
    """Add the way back to each arc, and return the notes on that.

    Two-way edges must all be listed at both of their ends, or all at only one.
    """
    targets = builder.arcs.targets
    one_ended = []
    has_both_ends = False
    for hole, sources in enumerate(reverse(targets)):
        listed = set(targets[hole])
        for source in sources:
            if source not in listed:
                one_ended.append((source, hole))
            elif source != hole:
                has_both_ends = True
    if one_ended and has_both_ends:
        names = {index: name for name, index in builder.names.items()}
        first, second = (excerpt(names[hole]) for hole in one_ended[0])
        raise InputError(
            f"{first} lists {second}, and {second} does not list {first}, though other holes list"
            " each other. Give --directed if these are arcs, or list that edge at both ends"
        )
    for source, target in one_ended:
        builder.arcs.join(target, source, one_way=True)
    if one_ended:
        return ["each edge is listed once, and is read as two-way; for arcs, give --directed"]
    return []
