"""The part that each column plays in a table of edges that has a header."""

from dataclasses import dataclass

from strategies.errors import excerpt
from verifier.graphs import headings
from verifier.graphs.headings import words_in
from verifier.graphs.source import WHOLE_FILE, Misfit, is_number
from verifier.graphs.table import Row

_YES = {"yes", "y", "true", "t", "1"}
_NO = {"no", "n", "false", "f", "0"}
_ONE_WAY = {"directed", "one-way", "oneway", "one way", "arc", "->", "→"}
_TWO_WAY = {"undirected", "two-way", "twoway", "two way", "bidirectional", "mutual", "<->", "↔"}
# These say two-way only beside other words of direction.
_ALSO_TWO_WAY = {"both", "edge", "-", "--"}
# These are about direction too, but do not say which end is which.
_OTHER_WAYS = {"<-", "←", "forward", "backward", "reverse", "unidirectional"}
# These say yes and no of the edge itself.
_OPEN_OR_NOT = {"open", "closed", "locked", "blocked", "x", "✓"}
_NO_HOLES = headings.REMARK_WORDS | headings.TIME_WORDS


@dataclass
class Columns:
    """Columns are counted from 0."""

    source: int = 0
    target: int = 1
    weight: int | None = None
    direction: int | None = None
    # The cells of the direction column that mean one-way, in lower case.
    one_way_cells: frozenset[str] = frozenset()


def ends_under(header: list[str]) -> tuple[int, int]:
    """The columns that the headings name, or else the first two that may hold holes."""
    if ends := headings.named_ends(header):
        return ends
    of_values = headings.ROW_WORDS | headings.WEIGHT_WORDS
    others = [
        at
        for at, words in enumerate(map(words_in, header))
        if not words <= of_values and not words & headings.TIME_WORDS
    ]
    return (others[0], others[1]) if len(others) > 1 else (0, 1)


def read_columns(header: list[str], rows: list[Row], is_settled: bool) -> Columns:
    """`is_settled` says that --format edges was given, so no column raises a doubt."""
    columns = Columns(*ends_under(header))
    ends = [header[columns.source], header[columns.target]]
    are_named = headings.named_ends(header) is not None
    if not is_settled:
        # Beside from and to, the columns x and y only say where the edge is.
        is_plain_pair = are_named and not words_in(ends[0]) & {"x", "row", "lat"}
        if not is_plain_pair and headings.are_coordinates(header):
            raise _doubt("the headings are coordinates, so each row may be a place")
    edges = [row.cells for row in rows if row.cells[columns.target]]
    holes_are_numbers = all(is_number(cells[columns.target]) for cells in edges)
    weights = []
    for at, heading in enumerate(header):
        words = words_in(heading)
        cells = {row[at].lower() for row in edges}
        if at in (columns.source, columns.target) or not any(cells):
            continue
        has_numbers = all(is_number(cell.replace(",", ".")) for cell in cells if cell)
        is_like_holes = has_numbers == holes_are_numbers and not words & _NO_HOLES
        if words & headings.WEIGHT_WORDS:
            if not is_settled:
                _require_harmless(heading, cells, may_hold_holes=False)
            weights.append(("weight" not in words, at))
        elif (one_way := _one_way_cells(heading, cells)) is not None:
            if columns.direction is not None:
                raise Misfit("two of its columns give the direction: keep one", WHOLE_FILE)
            columns.direction, columns.one_way_cells = at, frozenset(one_way)
        elif words <= headings.ROW_WORDS:
            # In id,parent,depth the first column does more than number the rows.
            is_passed_over = at < columns.target and not are_named
            if is_passed_over and is_like_holes and words - {"unnamed", "edge"}:
                cause = f'the column "{excerpt(heading)}" may number the rows, or hold holes'
                raise Misfit(f"{cause}. Head the ends of an edge from and to", WHOLE_FILE)
        else:
            may_hold_holes = words in map(words_in, ends) or (is_like_holes and not are_named)
            if not is_settled:
                _require_harmless(heading, cells, may_hold_holes)
            if has_numbers and len(header) == 3:
                weights.append((True, at))
    columns.weight = min(weights)[1] if weights else None
    return columns


def _one_way_cells(heading: str, cells: set[str]) -> set[str] | None:
    """The cells that mean one-way, or None if the column is not about direction."""
    name = "".join(filter(str.isalpha, heading.lower())).removeprefix("is")
    if cells & (_ONE_WAY | _TWO_WAY | _OTHER_WAYS):
        one_way, two_way = _ONE_WAY, _TWO_WAY | _ALSO_TWO_WAY
    elif name in _ONE_WAY:
        one_way, two_way = _YES, _NO
    elif name in _TWO_WAY:
        one_way, two_way = _NO, _YES
    else:
        return None
    if unknown := cells - one_way - two_way:
        raise Misfit(
            f'under "{excerpt(heading)}", the cell "{excerpt(min(unknown))}" does not say whether'
            " its edge is one-way. Write Directed or Undirected",
            WHOLE_FILE,
        )
    return one_way


def _require_harmless(heading: str, cells: set[str], may_hold_holes: bool) -> None:
    if cells - {""} <= _YES | _NO | _OPEN_OR_NOT and cells != {"1"}:
        raise _doubt(f'the column "{excerpt(heading)}" says yes and no, so a row may be no edge')
    if words_in(heading) & {"direction", "dir", "ways"}:
        raise Misfit(
            f'the column "{excerpt(heading)}" may say which edges are one-way. Write Directed or'
            " Undirected in it, or give --format edges to set it aside",
            WHOLE_FILE,
        )
    if may_hold_holes:
        raise _doubt(
            f'the column "{excerpt(heading)}" may hold holes. For lists of neighbours, give'
            " --format adjlist --header"
        )


def _doubt(cause: str) -> Misfit:
    return Misfit(f"{cause}. If each row is one edge, give --format edges", WHOLE_FILE)
