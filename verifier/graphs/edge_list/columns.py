"""The columns beside an edge's two ends. Most are not used, but some change what the rows mean."""

import re
from dataclasses import dataclass

from strategies.errors import InputError, excerpt
from verifier.graphs.edge_list.layout import Layout
from verifier.graphs.headings import are_placeholders, are_siblings, lists_neighbours, words_in
from verifier.graphs.readers.indexed import as_number
from verifier.graphs.rows import Row

_YES = ("true", "yes", "y", "1")
_NO = ("false", "no", "n", "0")
_ONE_WAY_VALUES = ("directed", "one-way", "one way", "oneway", "arc", "->", "→")
_TWO_WAY_WORDS = ("undirected", "mutual", "two-way", "two way", "twoway", "both", "edge")
_TWO_WAY_VALUES = (*_TWO_WAY_WORDS, "<->", "↔", "--")
_ONE_WAY_HEADINGS = ({"directed"}, {"oneway"}, {"one", "way"})
_TWO_WAY_HEADINGS = ({"undirected"}, {"bidirectional"}, {"twoway"}, {"two", "way"})
_PRESENCE_HEADINGS = ({"connected"}, {"adjacent"}, {"linked"}, {"exists"}, {"has", "edge"})
_BOARD_HEADINGS = ({"graph"}, {"graph", "id"}, {"board"}, {"board", "id"})
_WITHOUT_ZEROS = "Remove those rows, or give --format edges if every row is an edge"


@dataclass(frozen=True)
class DirectionColumn:
    """A column that says of each edge whether it is one-way."""

    index: int
    heading: str

    def is_one_way(self, row: Row, default: bool) -> bool:
        value = _cell(row, self.index)
        if not value:
            return default
        if value in _ONE_WAY_VALUES or value in _TWO_WAY_VALUES:
            return value in _ONE_WAY_VALUES
        if value not in _YES + _NO:
            raise InputError(f"{row.shown} does not say directed or undirected, true or false")
        if _topic(self.heading) in _TWO_WAY_HEADINGS:
            return value in _NO
        return value in _YES


def find_direction_column(layout: Layout) -> DirectionColumn | None:
    for index, heading in _further_columns(layout):
        values = {_cell(row, index) for row in layout.body}
        heading_is_about_direction = _topic(heading) in _ONE_WAY_HEADINGS + _TWO_WAY_HEADINGS
        cells_state_direction = not values.isdisjoint(("undirected", *_ONE_WAY_VALUES))
        if heading_is_about_direction or cells_state_direction:
            return DirectionColumn(index, heading)
    return None


def refuse_columns_that_matter(layout: Layout) -> None:
    """Refuse a table in which a column that would not be used may hold a part of the board."""
    for index, heading in _further_columns(layout):
        subject = f'the column "{excerpt(heading)}"'
        values = {_cell(row, index) for row in layout.body} - {""}
        if values and _may_hold_holes(layout, heading):
            raise InputError(
                f"{subject} may hold holes too. Give --format adjlist --header if each row is a"
                " hole and its neighbours. Or head the columns of an edge's two ends from and to,"
                " with each hole in one cell"
            )
        # Only the first column counts. Further right, "graph" may be the last word of a title.
        if index == 0 and _topic(heading) in _BOARD_HEADINGS and len(values) > 1:
            raise InputError(
                f"{subject} may tell several boards apart. Keep the rows of one, or give --format"
                " edges if all rows are one board"
            )
        if _topic(heading) in _PRESENCE_HEADINGS and not values.isdisjoint(_NO):
            raise InputError(f"{subject} says that some rows are no edges. {_WITHOUT_ZEROS}")
    if _lists_every_pair(layout):
        raise InputError(
            f"it has a row for every pair of holes, so 0 may mean no edge. {_WITHOUT_ZEROS}"
        )
    _refuse_lists_in_cells(layout)


def _refuse_lists_in_cells(layout: Layout) -> None:
    """Refuse a cell such as "B, C" in place of a hole. `names` checks a row's last cell."""
    ends = [
        (row, column) for row in layout.body for column in layout.columns if column < len(row.cells)
    ]
    holes = {row.cells[column] for row, column in ends}
    header = layout.header or []
    for row, column in ends:
        cell = row.cells[column]
        if column == len(row.cells) - 1 or cell.isalnum():
            continue
        heading = header[column] if column < len(header) else ""
        is_under_neighbours = lists_neighbours([heading]) and heading.lower().endswith("s")
        parts = re.split(r"\s*[,;]\s*", cell)
        if is_under_neighbours:
            is_list = len(parts) > 1 or (" " in cell and holes.issuperset(cell.split()))
        else:
            is_list = column == layout.columns[1] and len(parts) > 1 and holes.issuperset(parts)
        if is_list:
            raise InputError(
                f'{row.shown} has "{excerpt(cell)}", which may be more than one hole. For lists of'
                " neighbours, keep two columns: the holes, and then their neighbours. If it is a"
                " name, give --format edges"
            )


def _further_columns(layout: Layout) -> list[tuple[int, str]]:
    """The index and the heading of each column that holds neither end of the edges."""
    header = layout.header or []
    widest = max(len(row.cells) for row in layout.body)
    # Spaces also split a heading of several words, and then headings and columns do not line up.
    if layout.spaced and len(header) > widest:
        return []
    return [(at, heading) for at, heading in enumerate(header) if at not in layout.columns]


def _may_hold_holes(layout: Layout, heading: str) -> bool:
    header = layout.header or []
    if are_placeholders(header):
        return False
    ends = [header[column] for column in layout.columns if column < len(header)]
    # Beside a column "from", the columns from_x and from_y only say where that hole is.
    describes_an_end = any(words_in(end) < words_in(heading) for end in ends)
    return not describes_an_end and any(are_siblings(heading, end) for end in ends)


def _lists_every_pair(layout: Layout) -> bool:
    """Whether the table is a matrix in long form, as R's melt and pandas's stack write one."""
    source, target = layout.columns
    rows = [row.cells for row in layout.body if len(row.cells) == target + 2]
    if source > target or not any(as_number(cells[-1]) == 0 for cells in rows):
        return False
    pairs = {(cells[source], cells[target]) for cells in rows if cells[source] != cells[target]}
    holes = {hole for pair in pairs for hole in pair}
    has_every_pair = bool(pairs) and len(pairs) == len(holes) * (len(holes) - 1)
    return len(rows) > 2 and has_every_pair


def _topic(heading: str) -> set[str]:
    """The heading's words, so that is_directed is the same as directed."""
    return words_in(heading) - {"is"}


def _cell(row: Row, index: int) -> str:
    return row.cells[index].lower() if index < len(row.cells) else ""
