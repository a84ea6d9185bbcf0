"""A table in Markdown: cells between bars, with a rule of dashes below the headings."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from strategies.errors import InputError, excerpt
from verifier.graphs.text import numbered_lines

_RULE = re.compile(r" *+\|?+ *+:?-++:? *+(\| *+:?-++:? *+)++\|? *+")
# The rule is looked for in this many lines, which leaves room for a title and a paragraph.
_MOST_LINES_TO_RULE = 30
# A whole cell in bold, in italics or as code.
_STYLED_CELL = re.compile(r"(?<![^|]) *+(\*{1,3}|_{1,2}|`)([^|*`]+)\1 *+(?![^|])")


def line_of_headings(text: str) -> int | None:
    """The number of the line above the table's rule. None if the text has no Markdown table."""
    top = list(islice(numbered_lines(text), _MOST_LINES_TO_RULE))
    for (number, line), (_, line_below) in pairwise(top):
        # The headings are the first line with a bar.
        if "|" in line and not line.startswith("# "):
            return number if _RULE.fullmatch(line_below) else None
    return None


def plain_lines(text: str, headings_line: int) -> Iterator[tuple[int, str]]:
    """The numbered lines, without the rule, the outer bars, and the marks that style a cell."""
    has_ended = False
    for number, written in numbered_lines(text):
        line = written.strip()
        if number == headings_line + 1:
            continue
        if number < headings_line:
            yield number, line
        elif not line or (line.startswith("#") and "|" not in line):
            has_ended = True
            yield number, line
        elif has_ended or "|" not in line:
            raise InputError(
                f'line {number}, "{excerpt(line)}", is below the Markdown table: remove it, or put'
                " # and a space before it"
            )
        elif "\\|" in line:
            raise InputError(f"line {number} has a bar inside a cell: save the table as CSV")
        else:
            cells = line.removeprefix("|").removesuffix("|")
            yield number, _STYLED_CELL.sub(r"\2", cells)
