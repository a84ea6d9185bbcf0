"""Lines of CSV in which text stays text, in a terminal and in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from strategies.errors import printable

# A formula opens with one of these signs, or with its wide form. It could open a cell, or follow a
# semicolon: in many languages that is where a spreadsheet splits a line of CSV into cells.
_BEFORE_A_FORMULA = re.compile(r'(^|;)(?=[ "]*[-=+@＝＋－＠])')
# This sign alone is no formula, and it is the graph6 of a board with one hole.
_LONE_AT_SIGN = "@"


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_harmless, cells))
    return line.getvalue()


def _harmless(cell: object) -> object:
    """Control characters are spelled out, and an apostrophe marks what looks like a formula."""
    if not isinstance(cell, str) or cell == _LONE_AT_SIGN:
        return cell
    return _BEFORE_A_FORMULA.sub(r"\1'", printable(cell))
