"""What people write around edges, and would become holes: bullets, headings, closing marks."""

import re
from itertools import islice

from strategies.errors import InputError
from verifier.graphs.edge_list.layout import Layout, is_whole
from verifier.graphs.edge_list.other_tables import OR_EDGES
from verifier.graphs.headings import words_in
from verifier.graphs.rows import Row
from verifier.graphs.source import is_count

_BULLET = re.compile(r"[-*+•·–]\s+\S")
_HEADING_OR_FOOTER = re.compile(
    r".*:|\[[A-Za-z ]+\]|(?i:nodes|vertices|holes|edges|arcs|links)|\(\d+ rows?\)|END|EOF"
)
_BOARD_TITLE = re.compile(r"(?i)[#%/ ]*(graph|board|case|test|example) #?(\d+|[a-z]):?")
_HOLES_IN_TITLE = re.compile(
    r"(?i)(?:n|v|nodes|vertices|holes) *[:=](?P<after>[\w\s,{}\[\]]+)"
    r"|(?P<before>\d+) (?:nodes|vertices|holes)\b.*"
)
# Programming contests end their input with one of these.
_CLOSING_ROWS = (["0", "0"], ["-1", "-1"], ["-1"])


def refuse_prose(layout: Layout) -> None:
    rows = layout.body
    if len(rows) > 1 and _are_items_of_a_list(rows):
        raise InputError(
            f"{rows[0].shown} begins with a bullet or an item's number: remove those. {OR_EDGES}"
        )
    if _end_with_full_stops(rows):
        raise InputError(f"{rows[0].shown} ends with a full stop: remove those. {OR_EDGES}")
    if _has_titles_of_several_boards(layout):
        raise InputError(f"it has the titles of several boards: keep one board. {OR_EDGES}")
    if row := _title_with_further_holes(layout):
        raise InputError(
            f"{row.shown} seems to name or count holes that are in no row. Give each of those a"
            " row of its own, or put # and a space before this line"
        )
    if row := _heading_or_footer(layout):
        raise InputError(
            f"{row.shown} may be a heading or a closing mark: put # and a space before it."
            f" {OR_EDGES}"
        )
    if row := _row_without_parent(layout):
        raise InputError(f"{row.shown} may have a mark for no hole: empty that cell. {OR_EDGES}")


def _are_items_of_a_list(rows: list[Row]) -> bool:
    lines = [row.text.lstrip() for row in rows]
    if all(map(_BULLET.match, lines)):
        return True
    return all(line.startswith((f"{at}. ", f"{at}) ")) for at, line in enumerate(lines, 1))


def _end_with_full_stops(rows: list[Row]) -> bool:
    if not all(row.text.endswith(".") for row in rows):
        return False
    first_cells = {row.cells[0] for row in rows}
    # Names may end in a full stop too. It is punctuation if the name also comes without it.
    last_cells = {row.cells[-1].removesuffix(".") for row in rows if len(row.cells) > 1}
    return not first_cells.isdisjoint(last_cells)


def _has_titles_of_several_boards(layout: Layout) -> bool:
    lines = list(layout.table.comments.values())
    # Among named holes, "test a" is an edge like any other.
    if any(is_whole(row.cells[0]) for row in layout.sample):
        first_row = layout.sample[0]
        lines += [row.text for row in layout.sample if row.after_blank or row is first_row]
    return len({line for line in lines if _BOARD_TITLE.fullmatch(line)}) > 1


def _title_with_further_holes(layout: Layout) -> Row | None:
    """A title such as "n = 5" or "Nodes: 1 2 3 4 5" may be all that tells of a lone hole."""
    for row in layout.sample[: layout.skipped]:
        found = _HOLES_IN_TITLE.fullmatch(row.text.strip())
        if not found:
            continue
        words = re.findall(r"\w+", found["after"] or found["before"])
        below = islice(layout.table, layout.skipped, None)
        holes = {cell for other in below for cell in other.cells[:2]}
        if len(words) == 1 and is_count(words[0]):
            if int(words[0]) > len(holes):
                return row
        elif not holes.isdisjoint(words) and not holes.issuperset(words):
            return row
    return None


def _heading_or_footer(layout: Layout) -> Row | None:
    rows = layout.body
    linked = {cell for row in rows if len(row.cells) > 1 for cell in row.cells}
    for row in rows:
        name = row.cells[0]
        is_alone = len(row.cells) == 1 and name not in linked and '"' not in row.text
        if is_alone and _HEADING_OR_FOOTER.fullmatch(name):
            return row
    last = rows[-1]
    if len(rows) > 2 and _is_total(last, rows[:-1]):
        return last
    if len(rows) > 2 and last.cells in _CLOSING_ROWS:
        is_named_above = any(last.cells[0] in row.cells[:2] for row in rows[:-1])
        return None if is_named_above else last
    return None


def _is_total(row: Row, above: list[Row]) -> bool:
    """Whether the row is a spreadsheet's "Total,2", below holes that are not numbers."""
    has_total = row.cells[0].lower() == "total" and len(row.cells) > 1 and is_count(row.cells[1])
    return has_total and not any(is_whole(cell) for other in above for cell in other.cells[:2])


def _row_without_parent(layout: Layout) -> Row | None:
    """A table of parents gives the root a parent such as -1, which is no hole."""
    for column, heading in enumerate(layout.header or ()):
        if "parent" in words_in(heading) and column in layout.columns:
            for row in layout.body:
                if column < len(row.cells) and row.cells[column] in ("-1", "NA", "none"):
                    return row
    return None
