"""Tables that describe a graph in some other way, and would be misread as edge lists."""

import re

from strategies.errors import InputError
from verifier.graphs.headings import WEIGHT_WORDS, words_in
from verifier.graphs.rows import Row

_ONE_EDGE = "Write one edge to a row"


def refuse_other_tables(header: list[str], rows: list[Row]) -> None:
    table = [row.cells for row in rows]
    firsts = [cells[0] for cells in table]
    square = len(table) > 2 and all(len(cells) == len(table) for cells in table)
    binary = square and all(cell in ("0", "1") for cells in table for cell in cells)
    if binary or (len(table) > 1 and firsts in (header, header[1:])):
        raise InputError(f"this looks like an adjacency matrix. {_ONE_EDGE}")
    weighted = any(words_in(heading) & WEIGHT_WORDS for heading in header)
    if not weighted and _may_list_neighbours(table, has_header=bool(header)):
        row = next(row for row in rows if len(row.cells) > 2 or row.cells[0].endswith(":"))
        raise InputError(
            f"{row.shown} may be an edge with a weight or a list of neighbours. {_ONE_EDGE},"
            " under a header such as from,to,weight"
        )
    names = [cell for cells in table for cell in cells[:2]]
    if len(set(names)) == len(names) and all(re.fullmatch(r"\d+-\d+", name) for name in names):
        raise InputError(f"{rows[0].shown} seems to hold several edges. {_ONE_EDGE}")


def _may_list_neighbours(table: list[list[str]], has_header: bool) -> bool:
    if all(cells[0].endswith(":") for cells in table):
        return True
    widths = {len(cells) for cells in table} - {1}
    if max(widths, default=0) < 3:
        return False
    lists = {cells[0]: cells[1:] for cells in table}
    if len(lists) == len(table) and all(a in lists.get(b, ()) for a in lists for b in lists[a]):
        return True
    holes = {cell for cells in table for cell in cells[:2]}
    ragged = not has_header and len(widths) > 1
    return ragged and all(cell in holes for cells in table for cell in cells[2:])
