"""Names in an edge list that may be something else: a comment, an edge, a list, a missing value."""

import re
from collections.abc import Container

from strategies.errors import InputError, excerpt
from verifier.graphs.edge_list.layout import Layout, is_whole
from verifier.graphs.headings import NUMBER, lists_neighbours, named_columns
from verifier.graphs.rows import DELIMITERS, Row, split_cells

_NO_VALUE = re.compile(r"-+|#?N/A|n/a|NaN|#[A-Z/0]+[!?]")
_STRAY_MARK = re.compile(
    r"^[(\[{][^)\]}]*$"  # a bracket that is not closed, as in (1
    r"|^[^(\[{]*\d[)\]}]+$"  # a bracket that was not opened, as in 2)
    r"|^\d+[,;:.]$"  # punctuation after a number, as in 3;
    r"|^[)\]}]+$"  # nothing but closing brackets
    r'|^"[^"]*$'  # a quotation that is not closed
)
# What databases, pandas and Python write for an empty cell. In quotes, these are names.
_EMPTY_CELL_WORDS = frozenset(("NULL", "null", "None", "nan", "<NA>", "\\N"))
_ELLIPSIS = re.compile(r"(?<![^\s-])(\.{2,}|…|⋮)(?![^\s-])")
_HAS_LINK = re.compile(r"->|<-|=>|[→←↔]|\w\s*--+\s*\w")
_COMMENT = re.compile(r"(.*?)(?:^|\s+)(#|//|%)(.*)", re.DOTALL)
_ITEM_OF_LIST = re.compile(r"(?:\([^()]*+\)|[^,;])++")
_IN_QUOTES = "If it is a name, put it in quotes"


class Names:
    """Looks at each name when it first appears, and again once all the holes are known."""

    def __init__(self, layout: Layout, format_was_given: bool) -> None:
        """With `format_was_given`, the user has said that each row is an edge or a hole."""
        self._layout = layout
        self._table = layout.table
        self._format_was_given = format_was_given
        self._holes_are_numbers = layout.holes_are_numbers
        # The names with spaces or marks that have so far only ended a row, each with that row.
        # Such a name may include a comment or a further hole. The reader removes a name from here
        # when it begins a row.
        self.only_at_row_end: dict[str, Row] = {}
        # The names that have a row to themselves, each with the first such row.
        self.alone: dict[str, Row] = {}
        self._with_hidden_characters: dict[str, Row] = {}

    def check_new(self, name: str, row: Row) -> None:
        if name in _EMPTY_CELL_WORDS and not (self._format_was_given or self._is_quoted(name)):
            raise InputError(f'{row.shown} has "{name}", which may mean no value. {_IN_QUOTES}')
        if name.isalnum():
            return
        if not name:
            raise InputError(f"{row.shown} has an empty cell where a hole should be")
        if _NO_VALUE.fullmatch(name):
            raise InputError(f"{row.shown} has a mark for no value where a hole should be")
        if self._format_was_given or is_whole(name):
            return
        if not name.isprintable():
            self._with_hidden_characters[name] = row
        cause = self._fault(name)
        if cause and not self._is_quoted(name):
            raise InputError(f'{row.shown} has "{excerpt(name)}", {cause}. {_IN_QUOTES}')
        if len(row.cells) > 1 and name == row.cells[-1]:
            self.only_at_row_end[name] = row

    def _is_quoted(self, name: str) -> bool:
        return name in self._table.quoted_names

    def _fault(self, name: str) -> str | None:
        """Why this may be no name, as words that follow the name in a message."""
        if _STRAY_MARK.search(name) or name.count("(") > name.count(")"):
            return "with a stray bracket or mark"
        if _ELLIPSIS.search(name):
            return "with dots that may stand for holes that are left out"
        if re.fullmatch(r"\d+(\s+\d+)+", name):
            return "which may be several holes"
        if self._table.is_linked:
            if re.search(r"[,;\t\[=<>]|:\s|^\w( \w)+$", name):
                return "which may be several holes, or a hole and a label"
        elif self._layout.header is None and _HAS_LINK.search(name):
            return "which may be an edge, though other rows have another separator"
        return None

    def check_lone(self, name: str, row: Row) -> None:
        if self._holes_are_numbers and not is_whole(name):
            raise InputError(
                f"{row.shown} is not an edge like the rows above: put # and a space before it"
            )
        is_line_art = re.fullmatch(r"[\s|/\\_+=*.#^─-╿-]+", name)
        if is_line_art and not (self._format_was_given or self._is_quoted(name)):
            raise InputError(
                f"{row.shown} may be part of a drawing, and drawings are not read: list the edges."
                f" {_IN_QUOTES}"
            )
        self.alone.setdefault(name, row)

    def check_all(self, holes: Container[str], has_edges: Container[str], last_row: int) -> None:
        """Make the checks that need the names of all `holes`.

        `has_edges` holds the lone holes that are in an edge too. `last_row` is the number of the
        line that the table's last row is on.
        """
        if self._format_was_given:
            return
        for name, row in self._with_hidden_characters.items():
            as_seen = _as_seen(name)
            if as_seen in holes:
                raise InputError(
                    f'{row.shown} has "{excerpt(name)}", which differs from the hole'
                    f' "{excerpt(as_seen)}" only by a character that cannot be seen. Spell them'
                    " alike, or give --format edges for two holes"
                )
        before_comments: set[str] = set()
        for name, row in self.only_at_row_end.items():
            if self._may_end_in_comment(name, holes, before_comments):
                raise InputError(
                    f'{row.shown} has "{excerpt(name)}", which may end in a comment.'
                    f" {_IN_QUOTES}; a comment goes on a line of its own"
                )
            if self._may_be_several(name, row, holes):
                raise InputError(
                    f'{row.shown} has "{excerpt(name)}", which may be more than one hole. Write'
                    " one edge to a row, as a,b; or if it is a name, give --format edges"
                )
        for name, row in self.alone.items():
            if name not in has_edges and self._may_be_edge(name, holes):
                raise InputError(
                    f"{row.shown} has another separator than the other rows. {_IN_QUOTES}"
                )
        for line, comment in self._table.comments.items():
            if self._may_be_row(line, comment, holes, last_row):
                raise InputError(
                    f'line {line}, "{excerpt(comment)}", may be a comment or a row. Put a space'
                    " after the mark of a comment, or quotes round a name"
                )

    def _may_end_in_comment(self, name: str, holes: Container[str], seen: set[str]) -> bool:
        """Whether a name such as "Attic # a ladder" may be a hole and a comment.

        `seen` collects what stands before each mark, since "Attic #a" and "Attic #b" may be one
        hole with two comments.
        """
        found = _COMMENT.fullmatch(name)
        if not found or self._is_quoted(name):
            return False
        before, mark, after = found.groups()
        if not before:
            return self._layout.spaced
        if mark == "#" and re.fullmatch(r" ?\d+\w?", after):
            # A name such as Room #12b.
            return False
        is_shared = before in holes or before in seen
        seen.add(before)
        reads_like_a_remark = mark != "%" and bool(re.match(r" |[a-z]{3}", after))
        return is_shared or reads_like_a_remark

    def _may_be_several(self, name: str, row: Row, holes: Container[str]) -> bool:
        parts = re.findall(r"[^\s,;|\[\](){}'\"]+", name)
        if len(parts) < 2:
            return False
        # In 1,"2,3" a spreadsheet has put a list of neighbours in quotes.
        if is_whole(row.cells[0]) and re.fullmatch(r"\d+( *[,;] *\d+)+", name):
            return True
        if self._table.is_linked and not self._is_quoted(name):
            # In "a -- b 5" the number may be a weight.
            hole, _, last = name.rpartition(" ")
            if NUMBER.fullmatch(last) and (hole in holes or len(hole) == 1):
                return True
        has_delimiter = any(delimiter in name for delimiter in DELIMITERS)
        heading = (self._layout.header or [""])[-1]
        if lists_neighbours([heading]) and heading.lower().endswith(("s", "children")):
            return has_delimiter or any(part in holes for part in parts)
        # The holes in a list may have spaces or commas of their own, as in `Living room, (0, 1)`.
        listed = [item.strip() for item in _ITEM_OF_LIST.findall(name)]
        if len(listed) > 1 and all(item in holes for item in listed):
            return True
        return all(part in holes for part in parts)

    def _may_be_edge(self, name: str, holes: Container[str]) -> bool:
        """Whether a lone hole may be an edge that has another separator than the other rows."""
        if name.isalnum() or is_whole(name) or self._is_quoted(name):
            return False
        if re.search(r"\w[,;\t|]\s*\w", name) or _HAS_LINK.search(name):
            return True
        parts = re.findall(r"[^\s:>/=–—-]+", name)
        return len(parts) > 1 and any(part in holes for part in parts)

    def _may_be_row(self, line: int, comment: str, holes: Container[str], last_row: int) -> bool:
        """Whether a line such as #A,B may join the hole #A, which is in no other row, to B."""
        if not re.match(r"(#|%|//)[^\s#%/=*-]", comment):
            return False
        first, *others = split_cells(comment.replace('"', ""), self._table.separator)
        unmarked = first.lstrip("#%/")
        is_spaced = self._layout.spaced
        # A row or a header that was turned into a comment.
        if unmarked in holes or named_columns([unmarked, *others]):
            return False
        if self._holes_are_numbers and (is_spaced or is_whole(unmarked)):
            return False
        if not others:
            # Above edges, #kitchen is the heading of a section. As a lone hole it would come last,
            # or the file would have other lone holes.
            is_among_lone_holes = bool(self.alone) or line > last_row
            is_one_word = not is_spaced and bool(re.fullmatch(r"\W+\w+", comment))
            is_below_first_row = line > self._layout.sample[0].line
            return (
                is_one_word
                and is_below_first_row
                and is_among_lone_holes
                and not self._holes_are_numbers
            )
        if is_spaced:
            return len(others) <= 2 and others[0] in holes
        # In prose, a space follows the comma.
        is_like_prose = " " in comment[: len(first) + 2]
        return others[0] in holes or not is_like_prose


def _as_seen(name: str) -> str:
    """The name as a reader sees it: odd spaces are plain, and invisible characters are gone."""
    seen = []
    for character in name:
        if character.isprintable():
            seen.append(character)
        elif character.isspace():
            seen.append(" ")
    return "".join(seen)
