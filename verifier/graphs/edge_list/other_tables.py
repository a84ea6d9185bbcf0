"""Tables that may describe a graph in some other way, and would be misread as edge lists."""

import re
from itertools import chain, islice

from strategies.errors import InputError
from verifier.graphs.edge_list.layout import Layout, is_whole
from verifier.graphs.headings import (
    NUMBER,
    WEIGHT_WORDS,
    describes_nodes,
    lists_neighbours,
    named_columns,
    words_in,
)
from verifier.graphs.holes import whole_number
from verifier.graphs.readers import graph6
from verifier.graphs.readers.indexed import as_number, list_neighbours_in_order
from verifier.graphs.source import BoardFile, is_count

OR_EDGES = "If it is an edge list after all, give --format edges"
# These names say that a file is an edge list, as --format edges does.
_EXTENSIONS = (".edgelist", ".edges", ".ncol")


def refuse_lists_of_nodes(file: BoardFile, layout: Layout) -> None:
    """A row that holds a node's id and its label must not become an edge."""
    if file.format:
        return
    first = layout.sample[0]
    if describes_nodes(first.cells):
        raise InputError(f"{first.shown} heads a table of nodes, not of edges. {OR_EDGES}")
    if _may_be_tgf(layout):
        raise InputError(f"this may be TGF, which is not read: save it as GraphML. {OR_EDGES}")


def refuse_other_tables(file: BoardFile, layout: Layout) -> None:
    if file.format or file.extension in _EXTENSIONS:
        return
    header = layout.header or []
    rows = layout.body
    table = [row.cells for row in rows]
    titles = layout.skipped - 1 if header else layout.skipped
    first_step = "Put # and a space before each title, and give" if titles else "Give"
    if not layout.table.is_linked and _may_be_matrix(header, table):
        raise InputError(
            f"this may be an adjacency matrix. {first_step} --format matrix if it is. {OR_EDGES}"
        )
    if _may_list_neighbours(layout, file.directed):
        row = next(row for row in rows if len(row.cells) > 2 or row.cells[0].endswith(":"))
        options = "--format adjlist --header" if header else "--format adjlist"
        raise InputError(
            f"{row.shown} may be an edge with a weight or a list of neighbours. {first_step}"
            f" {options} for lists of neighbours. {OR_EDGES}"
        )
    if header:
        return
    if _may_list_neighbours_by_line(table):
        raise InputError(
            "each line may list the neighbours of one hole, in the order of the holes. If so, begin"
            f" each with its hole and a colon, and remove any counts above them. {OR_EDGES}"
        )
    if kind := _other_kind(layout, table):
        raise InputError(f"{rows[0].shown} {kind}. {OR_EDGES}")


def _may_be_matrix(header: list[str], table: list[list[str]]) -> bool:
    size = len(table)
    rows_are_named_as_columns = [cells[0] for cells in table] in (header, header[1:])
    if size > 1 and rows_are_named_as_columns:
        return size > 2 or all(NUMBER.fullmatch(cell) for cells in table for cell in cells[1:])
    if named_columns(header):
        return False
    if min(len(header), len(table[0])) > 2 and _may_be_labelled_matrix(header, table):
        return True
    if any(len(cells) != len(table[0]) for cells in table):
        return False
    if size < 2 or len(table[0]) < 2 or any(None in map(as_number, cells) for cells in table):
        return False
    values = [[float(cell) for cell in cells] for cells in table]
    return _numbers_may_be_matrix(values, has_header=bool(header))


def _numbers_may_be_matrix(values: list[list[float]], has_header: bool) -> bool:
    size = len(values)
    is_binary = all(value in (0, 1) for row in values for value in row)
    if size != len(values[0]):
        # An incidence matrix, or a maze. The holes 0 and 1 have at most four different arcs.
        return is_binary and size > 4
    if size == 2:
        # The one exception is two holes with an edge between them in both readings.
        return is_binary and values != [[0, 1], [1, 0]]
    if has_header:
        return is_binary
    if size > 3:
        return True
    # Three rows of three numbers are more often edges with weights, unless they have zeros.
    is_symmetric = values == [list(column) for column in zip(*values, strict=True)]
    zeros = sum(row.count(0) for row in values)
    has_weight_zero = any(row[2] == 0 for row in values)
    return is_binary or (is_symmetric and zeros > 0) or (has_weight_zero and zeros > 2)


def _may_be_labelled_matrix(header: list[str], table: list[list[str]]) -> bool:
    """A matrix with a column too many or a misspelt name is no edge list between 0 and 1."""
    headings = {heading.casefold() for heading in header}
    row_names = {cells[0].casefold() for cells in table}
    has_only_bits = all(cell in ("0", "1", "") for cells in table for cell in cells[1:3])
    return len(headings & row_names) > 1 or (has_only_bits and len(table) > 2)


def _may_list_neighbours(layout: Layout, directed: bool) -> bool:
    """Whether rows such as `1 2 3` may be a hole and its neighbours, and not have a weight."""
    header = layout.header or []
    table = [row.cells for row in layout.body]
    if any(words_in(heading) & WEIGHT_WORDS for heading in header):
        return False
    rows_with_colon = [cells for cells in table if cells[0].endswith(":")]
    if len(rows_with_colon) > len(table) / 2:
        return True
    widths = {len(cells) for cells in table} - {1}
    if max(widths, default=0) < 3 or layout.table.is_linked:
        return False
    holes = {cell for cells in table for cell in cells[:2]}
    # Edges with weights would all have the same number of cells.
    is_ragged = not header and len(widths) > 1
    if is_ragged and all(cell in holes for cells in table for cell in cells[2:]):
        return True
    lists: dict[str, list[str]] = {}
    for row in islice(layout.table, layout.skipped, None):
        # In lists of neighbours, no hole begins two rows.
        if row.cells[0] in lists:
            return False
        lists[row.cells[0]] = row.cells[1:]
    is_symmetric = all(hole in lists.get(other, ()) for hole in lists for other in lists[hole])
    if is_symmetric:
        return True
    if header and not lists_neighbours(header[2:]):
        return False
    return _third_column_names_holes(lists, is_ragged, directed)


def _third_column_names_holes(lists: dict[str, list[str]], is_ragged: bool, directed: bool) -> bool:
    """Whether the further cells, read as holes, make a board that is as plausible as without."""
    if any(len(set(neighbours)) < len(neighbours) for neighbours in lists.values()):
        return False
    # The names in the first two columns, and those in the further columns.
    ends = {*lists, *(neighbours[0] for neighbours in lists.values() if neighbours)}
    further = {name for neighbours in lists.values() for name in neighbours[1:]}
    if further <= lists.keys() and ends <= lists.keys():
        # If each two-way edge is listed at one end only, some hole is left with an empty list.
        has_empty_list = not all(lists.values())
        # Arcs need not leave an empty list. But one and the same number in every row is a weight.
        may_list_arcs = directed and len(further) > 1
        return is_ragged or has_empty_list or may_list_arcs
    if not all(map(is_whole, chain(ends, further))):
        return False
    # Holes are mostly numbered without a gap. Weights would hardly fill the gaps by chance.
    return _has_no_gap(ends | further) and (is_ragged or not _has_no_gap(ends))


def _may_list_neighbours_by_line(table: list[list[str]]) -> bool:
    """Whether the lines are a two-way board's lists of neighbours, with their holes left out."""
    if not all(is_count(cell) for cells in table for cell in cells):
        return False
    lines = [[int(cell) for cell in cells] for cells in table]
    first_line_counts_the_others = lines[0][0] == len(lines) - 1
    if first_line_counts_the_others and list_neighbours_in_order(lines[1:]):
        return True
    return list_neighbours_in_order(lines)


def _has_no_gap(names: set[str]) -> bool:
    """Whether the names are all the numbers from 0 or 1 up to the highest."""
    numbers = {whole_number(name) or 0 for name in names}
    return min(numbers) in (0, 1) and max(numbers) - min(numbers) + 1 == len(numbers)


def _joins_letters_before_a_weight(table: list[list[str]]) -> bool:
    """Whether the rows are like `AB 5`, `BC 4`, as textbooks list the edges of a graph."""
    for cells in table:
        if len(cells) != 2 or not re.fullmatch("[A-Z]{2}", cells[0]) or not is_whole(cells[1]):
            return False
    letters = "".join({cells[0] for cells in table})
    return len(letters) > 2 and len(set(letters)) < len(letters)


def _other_kind(layout: Layout, table: list[list[str]]) -> str | None:
    """What else a table with no header seems to be, as the rest of a sentence about its row."""
    if rival := layout.table.rival_separator:
        return f"can be split at {layout.table.separator!r} or at {rival!r}: add a header"
    if _holds_several_edges(table):
        return "seems to hold several edges, or an edge and a weight. Write each as a,b"
    if _joins_letters_before_a_weight(table):
        return "may be an edge between two letters, and its weight. Write each as a,b"
    if _has_word_between_numbers(table) and not layout.table.is_linked:
        return "has a word that stands in every row, and seems to be no hole"
    if _may_be_lgl(layout, table):
        return "may belong to an LGL file, which is not read: save it as NCOL or GraphML"
    if all(len(cells) == 1 for cells in table):
        names = [cells[0] for cells in table]
        if names[0].startswith("'") and graph6.is_whole(names[0].strip("'")):
            return "may be graph6 in quotes: print it without them"
        if _are_edges_without_separator(names):
            return "may be an edge with nothing between its two holes. Write each as a,b"
        if layout.skipped or not _are_plain_lone_holes(names):
            return "is not an edge, nor is any other row, and no known format fits"
    return None


def _are_edges_without_separator(names: list[str]) -> bool:
    """Whether the names are like ab and bc, 12 and 23, or v1v2 and v2v3, as papers write edges."""
    ends = []
    for name in names:
        found = re.fullmatch(r"([a-zA-Z])([a-zA-Z])|(\d)(\d)|([a-z]_?\d+)([a-z]_?\d+)", name)
        if not found:
            return False
        ends += [end for end in found.groups() if end]
    some_hole_is_shared = len(set(ends)) < len(ends)
    return len(names) > 1 and some_hole_is_shared


def _are_plain_lone_holes(names: list[str]) -> bool:
    """Whether a file of one name to a line is surely a board with no edges."""
    # A word such as 0110 is more likely a row of a matrix.
    are_words = all(re.fullmatch(r"(?!0[01]{2})\w+", name) for name in names)
    are_different = len(set(names)) == len(names)
    has_heading = not is_whole(names[0]) and any(map(is_whole, names))
    has_graph6 = any(graph6.is_whole(name) for name in names if len(name) > 2)
    return are_words and are_different and not has_heading and not has_graph6


def _holds_several_edges(table: list[list[str]]) -> bool:
    """Rows such as `a-b, b-c` or `a-b 5`, which would be edges between holes with hyphens."""
    ends = (cell for row in table for cell in row[:2])
    cells = [cell for cell in ends if as_number(cell) is None]
    are_chains = all(re.fullmatch(r"\w+([-,]\w+)+", cell) for cell in cells)
    if not cells or not are_chains or len(set(cells)) < len(cells):
        return False
    chains = [re.split("[-,]", cell) for cell in cells]
    one_begins_where_one_ends = bool(
        {parts[0] for parts in chains} & {parts[-1] for parts in chains}
    )
    parts_are_short = all(part.isdigit() or len(part) == 1 for parts in chains for part in parts)
    return one_begins_where_one_ends or parts_are_short


def _has_word_between_numbers(table: list[list[str]]) -> bool:
    """Rows such as `1 to 2`, or `e 1 2`."""
    if any(len(cells) != 3 or not is_whole(cells[2]) for cells in table):
        return False
    firsts, seconds = {cells[0] for cells in table}, {cells[1] for cells in table}
    if firsts in ({"e"}, {"E"}, {"a"}, {"edge"}):
        return all(map(is_whole, seconds))
    return len(seconds) == 1 and not is_whole(table[0][1]) and all(map(is_whole, firsts))


def _may_be_lgl(layout: Layout, table: list[list[str]]) -> bool:
    """LGL has a line `# hole` above that hole's neighbours, each of which may have a weight."""
    comments = list(layout.table.comments.values())
    begins_with_comment = layout.table.text.lstrip().startswith("#")
    if not begins_with_comment or not all(re.fullmatch(r"# ?\S+", line) for line in comments):
        return False
    if any(len(cells) > 2 or None in map(as_number, cells[1:]) for cells in table):
        return False
    if all(len(cells) == 1 for cells in table) or not any(is_whole(cells[0]) for cells in table):
        return True
    # Rows of two whole numbers are edges, unless the comments name holes too.
    comments_are_numbers = any(is_whole(comment.lstrip("# ")) for comment in comments)
    has_fractions = not all(is_whole(cells[-1]) for cells in table)
    return comments_are_numbers or has_fractions


def _may_be_tgf(layout: Layout) -> bool:
    """The Trivial Graph Format has a line for each node, a lone #, and then the edges."""
    comments = layout.table.comments
    if list(comments.values()) != ["#"]:
        return False
    (divider,) = comments
    nodes = [row.cells[0] for row in layout.sample if row.line < divider]
    ends = {cell for row in layout.sample if row.line > divider for cell in row.cells[:2]}
    has_labels = any(len(row.cells) > 1 for row in layout.sample if row.line < divider)
    return has_labels and len(set(nodes)) == len(nodes) and ends <= set(nodes)
