"""A row that counts the holes or the edges, and must not become an edge or a hole itself."""

from strategies.errors import InputError
from verifier.graphs.edge_list.layout import CHOOSE, Layout, is_whole
from verifier.graphs.headings import LETTER_PAIRS, named_columns
from verifier.graphs.holes import whole_number
from verifier.graphs.readers import contest, metis
from verifier.graphs.rows import Row
from verifier.graphs.source import BoardFile, is_count

# With fewer edges than this, a row too often counts them by chance.
_FEWEST_COUNTED_EDGES = 3


def refuse_count_line(file: BoardFile, layout: Layout) -> None:
    """Refuse a first row of numbers that fits as counts, unless an option says what it is."""
    first = layout.sample[0]
    if file.format or file.header is False or not all(map(is_count, first.cells)):
        return
    if len(layout.sample) > 1 and metis.fits(file):
        raise InputError(
            f"{first.shown} may count the holes and edges below, as in METIS. Give --format metis"
            " if each line below lists a hole's neighbours, or --no-header if each is an edge"
        )
    cases = contest.fitting_cases(file)
    if any(case.edges for case in cases):
        if _is_one_case_without_lone_holes(cases) and _reads_the_same(file, layout, cases[0]):
            return
        raise InputError(
            f"{first.shown} may count the holes or the edges below. Give --format contest if it"
            " does, or --no-header if it is part of the board"
        )
    if file.header is None and _may_count_rows(layout):
        raise InputError(
            f"{first.shown} may count the rows below. Give --header to pass over it, or"
            " --no-header if it is part of the board"
        )
    if _is_followed_by_more_input(layout.sample):
        raise InputError(
            f"{first.shown} may count the holes and the edges below. If it does, remove the lines"
            " after those edges and give --format contest. If it is an edge, give --no-header"
        )
    if file.header is None:
        _refuse_numbers_above_names(layout.sample)


def _is_one_case_without_lone_holes(cases: list[contest.Case]) -> bool:
    ends = {hole for edge in cases[0].edges for hole in edge}
    return len(cases) == 1 and len(ends) == cases[0].holes


def _reads_the_same(file: BoardFile, layout: Layout, case: contest.Case) -> bool:
    """Whether the file gives the same board as an edge list and as a contest's input.

    For that, its first row must be passed over as a header, or must add nothing to the board.
    """
    first = layout.sample[0].cells
    if sum(1 for _ in file.table) != len(case.edges) + 1:
        return False
    # A lone 4 above the holes 1 to 4 adds nothing to the board.
    names_a_hole = len(first) == 1 and any(case.holes in edge for edge in case.edges)
    return bool(file.header) or names_a_hole


def _may_count_rows(layout: Layout) -> bool:
    """Whether a number in the first row is that of the rows below, or of the names in them."""
    first = layout.sample[0].cells
    rest = layout.sample[1:]
    if not rest or any(len(row.cells) < 2 for row in rest):
        return False
    names = {cell for row in rest for cell in row.cells[:2]}
    numbers = [number for number in map(whole_number, names) if number is not None]
    if len(first) > 1 and max(numbers, default=0) > max(map(int, first)):
        # One of the counts would be that of the holes, and no hole's number would be higher.
        return False
    if len(first) == 1:
        is_counted = int(first[0]) in (len(names), len(rest))
        return is_counted and first[0] not in names
    # An edge may have the number of rows as a hole by chance, so one more sign is needed.
    differs_from_other_rows = not numbers or len(first) != len(rest[0].cells)
    # A sparse matrix begins with its rows, its columns and its entries.
    is_size_of_matrix = len(first) == 3 and first[0] == first[1]
    counts_holes_and_edges = len(rest) > 2 and first[:2] == [str(len(names)), str(len(rest))]
    if not (differs_from_other_rows or is_size_of_matrix or counts_holes_and_edges):
        return False
    rows_below = sum(1 for _ in layout.table) - 1
    return rows_below in map(int, first)


def _is_followed_by_more_input(rows: list[Row]) -> bool:
    """Whether the first row counts the edges below it, after which comes a query or an answer."""
    after_edges = _place_after_counted_edges(rows)
    if after_edges is None or after_edges == len(rows):
        return False
    return len(rows[after_edges].cells) == 1


def _place_after_counted_edges(rows: list[Row]) -> int | None:
    """Where the edges end, if the first row's counts of holes and edges fit the rows below it."""
    counts = rows[0].cells
    if len(counts) != 2 or not all(map(is_count, counts)):
        return None
    holes, edge_count = map(int, counts)
    edges = [row.cells[:2] for row in rows[1 : 1 + edge_count]]
    if len(edges) < max(edge_count, _FEWEST_COUNTED_EDGES):
        return None
    for ends in edges:
        if len(ends) < 2 or not all(is_count(end) and int(end) <= holes for end in ends):
            return None
    return 1 + edge_count


def _refuse_numbers_above_names(rows: list[Row]) -> None:
    first = rows[0]
    below = [row for row in rows[1:] if len(row.cells) > 1 or not is_count(row.cells[0])]
    names = {cell for row in below for cell in row.cells[:2]}
    if all(len(row.cells) == 1 for row in below) or any(map(is_whole, names)):
        return
    # pandas heads columns that have no names with 0, 1, 2.
    if len(first.cells) > 1 and first.cells == [str(at) for at in range(len(first.cells))]:
        raise InputError(f"{first.shown} may number the columns. {CHOOSE}")
    if int(first.cells[0]) == len(names):
        raise InputError(
            f"{first.shown} may count the holes below. Remove the counts, or give --no-header if"
            " they are part of the board"
        )


def refuse_counts_below_titles(layout: Layout) -> None:
    """Refuse a contest's input that was copied with a line such as "Input:" above it."""
    header = layout.header or []
    if not layout.skipped or named_columns(header) or header in (*LETTER_PAIRS, ["a", "b"]):
        return
    if _place_after_counted_edges(layout.body) == len(layout.body):
        raise InputError(
            f"{layout.body[0].shown} may count the holes and the edges below. If it does, put #"
            " before the lines above it and give --format contest. If it is an edge, give --format"
            " edges"
        )
