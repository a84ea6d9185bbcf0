"""An edge list, line by line. Each is an edge, a lone hole, a header, a title or a comment."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from strategies.errors import InputError, excerpt
from verifier.board import Board
from verifier.graphs.direction import direction_note
from verifier.graphs.edge_list.columns import find_direction_column, refuse_columns_that_matter
from verifier.graphs.edge_list.counts import refuse_count_line, refuse_counts_below_titles
from verifier.graphs.edge_list.layout import Layout
from verifier.graphs.edge_list.names import Names
from verifier.graphs.edge_list.other_tables import (
    refuse_lists_of_nodes,
    refuse_other_tables,
)
from verifier.graphs.edge_list.prose import refuse_prose
from verifier.graphs.headings import NUMBER, words_in
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.rows import Row, split_cells
from verifier.graphs.source import BoardFile

_SAMPLE_ROWS = 5000
_ONE_WAY_LINK = re.compile(r"-+>|→|=>|<-+|←")
_PLAIN_DASHES = frozenset("-–—")
# The files of SNAP have a comment that counts their holes.
_STATED_HOLES = re.compile(r"#\s*Nodes: ([0-9]{1,9})\b")


def read(file: BoardFile) -> Iterator[Board]:
    sample = list(islice(file.table, _SAMPLE_ROWS))
    if not sample:
        raise InputError("there are no edges in it")
    layout = Layout(file.table, sample)
    refuse_count_line(file, layout)
    refuse_lists_of_nodes(file, layout)
    if file.header is not False:
        layout.find_titles_and_header(forced=bool(file.header))
    if not layout.body:
        raise InputError("there is a header, but no edge below it")
    refuse_other_tables(file, layout)
    if not file.format:
        refuse_counts_below_titles(layout)
        refuse_columns_that_matter(layout)
        refuse_prose(layout)
    yield _Reader(file, layout).board()


class _Reader:
    def __init__(self, file: BoardFile, layout: Layout) -> None:
        self._file = file
        self._layout = layout
        self._table = file.table
        self._builder = BoardBuilder()
        self._names = Names(layout, format_was_given=bool(file.format))
        self._notes = layout.notes
        self._holes_are_numbers = layout.holes_are_numbers
        # How many cells of a row are accounted for, by a heading or as an end of the edge.
        self._width = max(len(layout.header or ()), max(layout.columns) + 1)
        self._directed = file.directed or self._title_says_directed()
        self._direction_column = find_direction_column(layout)
        if self._direction_column:
            heading = excerpt(self._direction_column.heading)
            self._notes.append(f'the column "{heading}" says which edges are one-way')
        self._has_arrows = self._table.is_linked and any(
            _ONE_WAY_LINK.fullmatch(link) for row in layout.body for link in self._table.links(row)
        )
        self._has_unused_columns = False

    def board(self) -> Board:
        repeated_header = self._header_to_pass_over()
        add_row = self._add_chain if self._table.is_linked else self._add_edge
        for row in islice(self._table, self._layout.skipped, None):
            if row.cells == repeated_header:
                self._note_once("the header comes again further down, and is passed over there")
            elif len(row.cells) == 1:
                self._names.check_lone(row.cells[0], row)
                self._hole(row.cells[0], row)
            else:
                add_row(row)
        last_line = row.line
        self._names.check_all(self._builder.names, self._lone_names_with_edges(), last_line)
        self._add_final_notes()
        return self._builder.board(self._file.name, self._notes)

    def _title_says_directed(self) -> bool:
        above = self._layout.sample[: self._layout.skipped]
        widest = max(len(row.cells) for row in self._layout.body)
        # A heading "directed" above a further column is no title: its cells decide edge by edge.
        if above and self._layout.header and 2 < len(self._layout.header) <= widest:
            above.pop()
        remarks = [direction_note(row.line, row.text) for row in above]
        notes = [note for note in remarks if note]
        self._notes += notes[:1]
        return bool(notes)

    def _header_to_pass_over(self) -> list[str] | None:
        """The header, which comes again further down if several files were joined.

        None if the headings are names of holes too, since such a row is then an edge.
        """
        header = self._layout.header
        if header is None:
            return None
        row = self._layout.sample[self._layout.skipped - 1]
        if self._file.header and self._layout.recurs(row, header[:2]):
            return None
        return header

    def _hole(self, name: str, row: Row) -> int:
        """The hole's index. A name is checked, and added, when it first appears."""
        index = self._builder.names.get(name)
        if index is not None:
            return index
        self._names.check_new(name, row)
        if self._holes_are_numbers and name == row.cells[0] and "total" in words_in(name):
            raise InputError(
                f"{row.shown} is not an edge like the rows above: put # and a space before it"
            )
        try:
            return self._builder.hole(name)
        except InputError as error:
            raise InputError(f"line {row.line}: {error}") from None

    def _add_edge(self, row: Row) -> None:
        cells = row.cells
        source_column, target_column = self._layout.columns
        if len(cells) > 2:
            self._require_only_weight(row)
        if len(cells) <= source_column:
            raise InputError(f"{row.shown} has an empty cell where a hole should be")
        source = self._hole(cells[source_column], row)
        if len(cells) <= target_column:
            self._names.check_lone(cells[source_column], row)
            return
        target = self._hole(cells[target_column], row)
        if self._names.only_at_row_end:
            self._names.only_at_row_end.pop(cells[0], None)
        one_way = self._directed
        if self._direction_column:
            one_way = self._direction_column.is_one_way(row, default=one_way)
        self._builder.arcs.join(source, target, one_way)

    def _require_only_weight(self, row: Row) -> None:
        self._has_unused_columns = True
        undeclared = row.cells[self._width :]
        if not undeclared or undeclared[0].startswith(("# ", "// ")):
            return
        is_third_of_three = self._width == 2 and len(undeclared) == 1
        may_have_numbers_here = is_third_of_three or bool(self._file.format)
        if not may_have_numbers_here or not all(map(NUMBER.fullmatch, undeclared)):
            raise InputError(
                f"{row.shown} is more than two holes and a weight. Write one edge to a row, and"
                " put names with spaces in quotes or commas between the columns. Further columns"
                " need a header, or --format edges if they are numbers. Lists of neighbours need"
                " --format adjlist"
            )

    def _add_chain(self, row: Row) -> None:
        links = self._table.links(row)
        if len(links) > 1:
            if len(set(links)) > 1 and not _PLAIN_DASHES.isdisjoint(links):
                raise InputError(f"{row.shown} may have a dash in a name: put that name in quotes")
            self._note_once("rows of more than two holes are read as chains of edges")
        holes = [self._hole(name, row) for name in row.cells]
        for name in row.cells[:-1]:
            self._names.only_at_row_end.pop(name, None)
        for (source, target), link in zip(pairwise(holes), links, strict=True):
            if _ONE_WAY_LINK.fullmatch(link):
                if not self._directed:
                    raise InputError(
                        f"{row.shown} has an arrow: give --directed, or write two-way edges as"
                        " a -- b"
                    )
                if link[0] in "<←":
                    source, target = target, source
                one_way = True
            else:
                # Beside arrows, a dash is two-way even with --directed.
                is_dash = link[0] in _PLAIN_DASHES
                one_way = self._directed and is_dash and not self._has_arrows
            self._builder.arcs.join(source, target, one_way)

    def _lone_names_with_edges(self) -> set[str]:
        if not self._names.alone:
            return set()
        index = self._builder.names
        targets = self._builder.arcs.targets
        reached = {target for each in targets for target in each}
        return {
            name for name in self._names.alone if targets[index[name]] or index[name] in reached
        }

    def _add_final_notes(self) -> None:
        if self._has_unused_columns:
            source_column, target_column = self._layout.columns
            self._notes.append(
                f"edges are read from columns {source_column + 1} and {target_column + 1}; the"
                " others are not used"
            )
        if self._names.alone:
            row = next(iter(self._names.alone.values()))
            self._notes.append(f"{row.shown} and any row like it is read as one hole, not an edge")
        if comment := self._table.comment_after_name:
            self._notes.append(
                f'"{excerpt(comment)}" and the like are read as comments; put a name with a # in'
                " quotes"
            )
        holes = len(self._builder.arcs.targets)
        for line, comment in self._table.comments.items():
            if self._is_row_in_comment(line, comment):
                self._note_once("lines that begin with #, % or // are comments, not rows")
            stated = _STATED_HOLES.match(comment)
            if stated and int(stated[1]) != holes:
                self._notes.append(
                    f"line {line} announces {int(stated[1]):,} holes, and the rows name {holes:,}"
                )

    def _is_row_in_comment(self, line: int, comment: str) -> bool:
        """Whether the comment looks like a row, so that the user should hear it was left out."""
        if re.fullmatch(r"[#%]\w+", comment):
            return line > self._layout.sample[0].line
        cells = split_cells(comment.lstrip("#%/ ").replace('"', ""), self._table.separator)
        return len(cells) > 1 and cells[1] in self._builder.names

    def _note_once(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)
