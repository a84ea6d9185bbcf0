"""A table laid out for a terminal, as Markdown or as LaTeX. Every cell stays plain text."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from strategies.errors import printable
from verifier.views.terminal import Report

_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>|~&$!#@])")
_LATEX_SIGNS = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        # After the end of a row, LaTeX would take a bracket or a star for a part of that command.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        # LaTeX has this sign for a product of boards only in a package.
        "□": "{*}",
    }
)


class Table(NamedTuple):
    """The first column is set to the left, and the others to the right."""

    caption: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


def for_terminal(table: Table) -> Report:
    report = Report()
    for line in textwrap.wrap(table.caption, report.width, break_long_words=False):
        report.plain(line)
    report.plain()
    report.table(table.heads, table.rows)
    return report


def as_markdown(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown_text, cells))} |"

    alignments = "|:--|" + "--:|" * (len(table.heads) - 1)
    lines = [_markdown_text(table.caption), "", line(table.heads), alignments]
    lines += map(line, table.rows)
    return "\n".join(lines) + "\n"


def as_latex(table: Table) -> str:
    """The table as a float for a LaTeX document, which needs no package for it."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_latex_text, cells)) + r" \\"

    alignments = "l" + "r" * (len(table.heads) - 1)
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex_text(table.caption)}}}",
        rf"\begin{{tabular}}{{{alignments}}}",
        r"\hline",
        line(table.heads),
        r"\hline",
        *map(line, table.rows),
        r"\hline",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\1", printable(text))


def _latex_text(text: str) -> str:
    return printable(text).translate(_LATEX_SIGNS)
