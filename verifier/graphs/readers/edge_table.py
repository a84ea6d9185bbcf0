"""A table with an edge in each row: text, CSV, TSV or Markdown.

networkx's read_edgelist knows no header and no quotes, and cuts the name `Room #1` at its mark.
"""

import re
from collections.abc import Iterator

from strategies.errors import InputError, excerpt
from verifier.graphs import headings, remarks
from verifier.graphs.columns import Columns, ends_under, read_columns
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.names import NO_VALUE, require_names, require_possible_names
from verifier.graphs.source import WHOLE_FILE, BoardFile, Misfit, bad_line, bad_row, is_number
from verifier.graphs.table import (
    COMMENT_MARKS,
    MOST_TITLES,
    Row,
    Table,
    is_markdown,
    read_rows,
    regular_table,
    without_margins,
)
from verifier.model.board import Board

# A weight as spreadsheets write one.
_WEIGHT = re.compile(r"[-+]?[$€£]?(\d[\d,.'/ ]*+|[.,]\d+)([eE][-+]?\d+)? ?%?")
_SNAP_COUNTS = re.compile(r"^# *Nodes: *(\d{1,9})[ ,\t]+Edges: *(\d{1,9})", re.I | re.M)
# A comment's mark with no space after it, which may as well begin a name.
_TIGHT_COMMENT = re.compile(r"^ *(?:#|%|//)[^\s#%].*", re.MULTILINE)
# Filling many short rows up to a very wide one would fill the memory.
_WIDEST_PADDED_ROW = 100
_OR_FORMAT = "give --format edges"


def read(file: BoardFile) -> Iterator[Board]:
    table = _find_table(file)
    titles, rows = table.titles, table.rows
    header = rows[0].cells if _has_header(file, table) else None
    builder = BoardBuilder()
    if header:
        rows = rows[1:]
        columns = read_columns(header, rows, is_settled=file.is_declared)
    else:
        # This spares a large file in brackets from being read to its end.
        require_possible_names(file, filter(None, rows[0].cells[:2]))
        columns = _columns_without_header(file, rows)
        titles = _without_lone_holes(file, table, builder)
    has_named_ends = bool(header and headings.named_ends(header))
    # A title of two words, such as "Directed graph", is taken for a header.
    above = [*titles, " ".join(header)] if header and len(header) == 2 else titles
    directed, notes = remarks.direction(file, above)

    edges = _add_rows(builder, rows, columns, directed, bool(header) or file.is_declared)
    if not rows:
        raise Misfit("it has no edge below its header", WHOLE_FILE)
    if not edges and not file.is_declared:
        cause = "it has no edge below its header. If its rows are holes with no edges"
        raise Misfit(f"{cause}, {_OR_FORMAT}", WHOLE_FILE)
    notes += remarks.notes_on_titles(titles, () if has_named_ends else builder.names)
    require_names(file, builder.names, "edges")
    _require_no_row_in_comments(file, table, builder)
    if not file.is_declared:
        if not has_named_ends:
            _require_holes_in_both_columns(rows, columns)
        _require_counts_in_comment(file, builder, edges)
    notes += _notes_on_columns(table.rows[0], header, columns)
    lone = next((row for row in rows if not row.cells[columns.target]), None)
    if lone:
        notes.append(f"line {lone.line} names one hole, and no edge")
    yield builder.board(file.name, notes)


def _find_table(file: BoardFile) -> Table:
    """The first regular table. Failing that, rows that may be shorter than the first."""
    irregular = None
    for delimiter, rows in file.splittings():
        if any(f"{space}{mark}" in file.text for space in " \t" for mark in COMMENT_MARKS):
            cut_rows = (_without_remark(file, row, delimiter) for row in rows)
            rows = [row for row in cut_rows if any(row.cells)]
        if table := regular_table(rows, delimiter):
            return _below_header(table)
        if rows and not irregular:
            irregular = (delimiter, rows)
    if irregular is None:
        # This names a quote that is never closed.
        _rows_or_misfit(file.text)
        for number, line in file.lines(COMMENT_MARKS):
            raise bad_line(number, line, "is not an edge, and the file is in no known format")
        hint = ". A name that begins with # needs quotes" if file.text.strip() else ""
        raise Misfit(f"it has no edges{hint}", line=1)
    delimiter, rows = irregular
    return _padded_table(file, rows, delimiter)


def _below_header(table: Table) -> Table:
    """A title may have as many cells as a row. Above a header that names the ends, it is one."""
    for at, row in enumerate(table.rows[:MOST_TITLES]):
        if {cell.lower() for cell in row.cells[:2]} in ({"from", "to"}, {"source", "target"}):
            above = [earlier.cells for earlier in table.rows[:at]]
            names = {cell for later in table.rows[at:] for cell in later.cells} if above else ()
            titles = [table.delimiter.join(filter(None, cells)) for cells in above]
            remarks.notes_on_titles(titles, names)
            return Table(table.delimiter, table.titles + titles, table.rows[at:])
    return table


def _rows_or_misfit(text: str) -> None:
    try:
        read_rows(text, "," if "," in text else " ")
    except InputError as error:
        raise Misfit(f"{error}. Is a quotation not closed?", line=1) from None


def _without_remark(file: BoardFile, row: Row, delimiter: str) -> Row:
    for at, cell in enumerate(row.cells):
        if at == 0 or cell in file.quoted:
            continue
        if delimiter == " ":
            if cell in COMMENT_MARKS or (at > 1 and cell.startswith(COMMENT_MARKS)):
                return Row(row.line, row.cells[:at])
        elif (kept := remarks.without_remark(cell)) != cell:
            return Row(row.line, row.cells[:at] + ([kept] if kept else []))
    return row


def _padded_table(file: BoardFile, rows: list[Row], delimiter: str) -> Table:
    top = list(enumerate(rows[:MOST_TITLES]))
    header_at = next((at for at, row in top if headings.named_ends(row.cells)), None)
    first = header_at or next((at for at, row in top if any(row.cells[1:])), 0)
    titles = [delimiter.join(filter(None, row.cells)) for row in rows[:first]]
    body = without_margins(rows[first:])
    width = len(body[0].cells)
    if file.is_declared and header_at is None:
        width = max(len(row.cells) for row in body)
    may_be_short = file.is_declared or file.header or not is_number(body[0].cells[0])
    may_be_short = may_be_short and not is_markdown(file.text) and width <= _WIDEST_PADDED_ROW
    for row in body:
        is_short = len(row.cells) < width
        # Only a lone hole may leave out cells, unless the headings say which cells those are.
        lacks_cells = len(row.cells) > 1 and header_at is None and not file.is_declared
        if width < 2 or any(row.cells[width:]) or (is_short and (lacks_cells or not may_be_short)):
            raise bad_row(
                row,
                f"is not as wide as line {body[0].line}. For lists of neighbours, give --format"
                f" adjlist; for edges and lone holes, {_OR_FORMAT}",
            )
    padded = [Row(row.line, (row.cells + [""] * width)[:width]) for row in body]
    return Table(delimiter, titles, padded)


def _has_header(file: BoardFile, table: Table) -> bool:
    if file.header is not None:
        return file.header
    first, *rest = table.rows
    ends = ends_under(first.cells)
    cells = [first.cells[at] for at in ends]
    below = {row.cells[at] for row in rest for at in ends}
    are_words = all(cell and not is_number(cell) for cell in cells)
    are_new = not below.intersection(first.cells) - {""}
    above_rule = is_markdown(file.text) and bool(rest) and rest[0].line == first.line + 2
    above_weights = bool(rest) and any(
        heading and not _is_weight(heading) and all(is_number(row.cells[at]) for row in rest)
        for at, heading in enumerate(first.cells[2:], 2)
    )
    above_numbers = bool(rest) and all(is_number(cell) for cell in below if cell)
    looks_like_header = headings.named_ends(first.cells) or above_rule or above_weights
    # A number beside the two words suggests an edge with a weight.
    may_be_headings = are_words and are_new and not any(map(is_number, first.cells[2:]))
    # Start and End are as often the names of holes.
    is_weak = len(first.cells) == 2 and bool({"start", "end"} & {cell.lower() for cell in cells})
    if may_be_headings and ((looks_like_header and not is_weak) or above_rule or above_numbers):
        return True
    # Numbers above words may count the rows, or number the columns.
    above_words = all(map(is_number, cells)) and not any(map(is_number, below))
    if looks_like_header or (rest and (may_be_headings or above_words)):
        require_possible_names(file, filter(None, cells))
        raise bad_row(first, "may be a header or an edge. Give --header or --no-header")
    return False


def _is_weight(cell: str) -> bool:
    return not cell or bool(_WEIGHT.fullmatch(cell) or NO_VALUE.fullmatch(cell))


def _columns_without_header(file: BoardFile, rows: list[Row]) -> Columns:
    if len(rows[0].cells) == 2:
        return Columns()
    for row in rows:
        if not all(map(_is_weight, row.cells[2:])):
            raise bad_row(
                row,
                "is not two holes and a weight. Put a name with a space in quotes, add a header,"
                " or give --format adjlist for lists of neighbours",
            )
    if not file.is_declared:
        if len(rows[0].cells) > 3:
            raise bad_row(rows[0], f"has more than two holes and a weight. For edges, {_OR_FORMAT}")
        if {"0"} <= {row.cells[2] for row in rows} <= {"0", "1"}:
            cause = "the third column says 0 and 1, so a row may be no edge. If each is one"
            raise Misfit(f"{cause}, {_OR_FORMAT}", WHOLE_FILE)
    return Columns(weight=2)


def _without_lone_holes(file: BoardFile, table: Table, builder: BoardBuilder) -> list[str]:
    """The titles above a table with no header. One that may be a hole or a header is no title."""
    holes_are_numbers = is_number(table.rows[0].cells[0])
    titles = []
    for title in table.titles:
        words = title.split()
        may_be_a_hole = len(words) == 1 and is_number(title) == holes_are_numbers
        # R writes no heading above the numbers of its rows.
        lacks_a_heading = table.delimiter == " " and 2 <= len(words) == len(table.rows[0].cells) - 1
        if may_be_a_hole and title.lower() not in ("directed", "undirected"):
            if not file.is_declared:
                cause = f'"{excerpt(title)}" may be a title or a hole. Put # before a title'
                raise Misfit(f"{cause}; for a hole, {_OR_FORMAT}", line=1)
            builder.hole(title)
        elif lacks_a_heading or headings.named_ends(words[:2]):
            cause = "may be a title, or a header that does not fit its rows. Put # before a title"
            raise Misfit(f'"{excerpt(title)}" {cause}', line=1)
        else:
            titles.append(title)
    return titles


def _add_rows(
    builder: BoardBuilder, rows: list[Row], columns: Columns, directed: bool, may_be_lone: bool
) -> int:
    """Add each row's edge or lone hole, and count the edges."""
    edges = 0
    for row in rows:
        cells = row.cells
        source, target = cells[columns.source], cells[columns.target]
        has_no_end = not target and columns.weight is not None and cells[columns.weight]
        if not source or has_no_end:
            raise bad_row(row, "has an empty cell where a hole should be")
        if not target:
            if not may_be_lone:
                raise bad_row(row, f"is not an edge. For a lone hole, add a header or {_OR_FORMAT}")
            builder.hole(source)
            continue
        one_way = directed
        if columns.direction is not None:
            one_way = cells[columns.direction].lower() in columns.one_way_cells
        weight = None if columns.weight is None else cells[columns.weight] or None
        builder.join(source, target, one_way, weight)
        edges += 1
    return edges


def _require_holes_in_both_columns(rows: list[Row], columns: Columns) -> None:
    pairs = [(row.cells[columns.source], row.cells[columns.target]) for row in rows]
    numbers_in_a_row = {is_number(source) + is_number(target) for source, target in pairs if target}
    if numbers_in_a_row == {1}:
        cause = "each row has a word and a number, which may be a name and its value"
    elif numbers_in_a_row == {0, 2}:
        cause = "some rows have only numbers and the others only words, which may be titles"
    elif all("-" in source[1:] and "-" in target[1:] for source, target in pairs):
        cause = "each cell may be an edge"
    else:
        return
    raise Misfit(f"{cause}. If each cell is a hole, {_OR_FORMAT}", WHOLE_FILE)


def _require_no_row_in_comments(file: BoardFile, table: Table, builder: BoardBuilder) -> None:
    """`#1,Hall` may be a row. `#a,b`, where a is a hole, is a row that was switched off."""
    if not _TIGHT_COMMENT.search(file.text):
        return
    for number, line in file.lines():
        if not _TIGHT_COMMENT.match(line):
            continue
        first, *others = (cell.strip() for cell in line.split(table.delimiter))
        is_among_rows = number > table.rows[0].line
        if others:
            is_as_wide = len(others) + 1 == len(table.rows[0].cells)
            is_switched_off = first.lstrip("#%/") in builder.names
            leads_to_hole = is_among_rows or others[0] in builder.names
            may_be_row = is_as_wide and leads_to_hole and not is_switched_off
        else:
            may_be_row = is_among_rows and " " not in first
        if may_be_row or first in builder.names:
            cause = "may be a comment or a row. Put a space after the mark, or the name in quotes"
            raise bad_line(number, line, cause, WHOLE_FILE)


def _require_counts_in_comment(file: BoardFile, builder: BoardBuilder, edges: int) -> None:
    """SNAP counts the holes and edges in a comment. It may count an edge at both of its ends."""
    counts = _SNAP_COUNTS.search(file.text)
    if not counts:
        return
    stated_holes, stated_edges = map(int, counts.groups())
    if stated_holes != len(builder.holes) or edges not in (stated_edges, 2 * stated_edges):
        raise Misfit(
            f"a comment counts {stated_holes:,} holes and {stated_edges:,} edges, and the rows have"
            f" {len(builder.holes):,} and {edges:,}. If none is missing, {_OR_FORMAT}",
            WHOLE_FILE,
        )


def _notes_on_columns(first: Row, header: list[str] | None, columns: Columns) -> list[str]:
    if not header:
        return [] if columns.weight is None else ["the third column holds weights"]
    source, target = (excerpt(header[at]) for at in (columns.source, columns.target))
    notes = [f'line {first.line} is a header: edges join "{source}" and "{target}"']
    if columns.direction is not None:
        notes.append(f'"{excerpt(header[columns.direction])}" says which edges are one-way')
    if columns.weight is not None:
        notes.append(f'"{excerpt(header[columns.weight])}" holds weights')
    return notes
