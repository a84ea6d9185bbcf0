"""Finds an empty cell, as in `2,,3`, whose author may have meant a round with no check."""

import re
from itertools import pairwise

from strategies.notation.tokens import Kind, Token

_EMPTY_CELL = re.compile(
    r"""
      ([,;|，、；]) [^\S\n]* \1 [^\n]* \Z   # a doubled separator, with more to come on its line
    | \A [^\n]* \t [ ]* \t [^\n]* \Z        # two tabs within a line
    | "[ ]*"                                # an empty cell in quotes
    | \n [^\S\n]* [,;] [^\n]* \n            # a row of separators and nothing else
    """,
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_COMMENT = re.compile(r"(?:\#|//)[^\n]*")
# Only this much of the text between two things is searched, so that the search stays quick.
_SEARCHED_CHARACTERS = 80


def has_empty_cell(text: str, tokens: list[Token]) -> bool:
    """Whether a cell before or between the holes is empty. Padding at the end of a row is not."""
    things = [token for token in tokens if token.kind not in (Kind.SEPARATOR, Kind.END)]
    if not things:
        return False
    if text.lstrip().startswith((",", ";")) and tokens[0].kind is Kind.SEPARATOR:
        return True
    is_one_column = True
    has_blank_line = False
    for left, right in pairwise(things):
        between = text[left.end : right.at][:_SEARCHED_CHARACTERS]
        if "\n" not in between:
            is_one_column = False
        # A labelled round is in brackets that take no room in the text. Such a round cannot be
        # empty, and what stands between two of them is a label or a table's other columns.
        is_at_a_label = left.at == left.end or right.at == right.end
        if len(between) < 2 or is_at_a_label:
            continue
        if _EMPTY_CELL.search(_COMMENT.sub("", between)):
            return True
        if _BLANK_LINE.search(between):
            has_blank_line = True
    # A spreadsheet writes the empty cell of a single column as a blank line.
    return is_one_column and has_blank_line
