"""Takes off what a chat, a web page or a paper puts round a strategy: Markdown, LaTeX, quotes."""

import json
import re
from contextlib import suppress

from strategies.notation.tokens import QUOTED, Names

_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
# A bullet at the start of a line, after any `>` of a quotation, and with any `[x]` of a task list.
_BULLET = re.compile(
    r"^[^\S\n]*(?:>[^\S\n]+)*(?:[-*•·◦‣▪–—][^\S\n]+(?:\[[ xX]\][^\S\n]+(?=\w))?)", re.MULTILINE
)
_PLUS_BULLET = re.compile(r"^[^\S\n]*\+[^\S\n]+", re.MULTILINE)

# Each mark, and a pattern whose group `inside` is what stays. A single star or underscore is
# emphasis only where a hole or a label begins, since `2 *3` is a count.
_WRAPPERS = (
    ("*", r"(?<![\w)\]}*])\*{2,3}(?P<inside>[^\s*](?:[^*\n]*[^\s*])?)\*{2,3}(?![\w*])"),
    ("_", r"(?<!\w)__(?P<inside>[^\s_](?:[^_\n]*[^\s_])?)__(?!\w)"),
    ("*", r"(?:^|(?<=[,:;] ))\*(?P<inside>[^\s*](?:[^*\n]*[^\s*])?)\*(?![\w*])"),
    ("_", r"(?:^|(?<=[,:;] ))_(?P<inside>[^\s_](?:[^_\n]*[^\s_])?)_(?!\w)"),
    ("$", r"\$\$?(?P<inside>[^$]+)\$\$?"),
    ("\\", r"\\(?:boxed|text|textbf|texttt|mathbf|mathrm)\{(?P<inside>(?:[^{}\\]|\\.)*+)\}"),
)
_LATEX = {
    **dict.fromkeys(("ldots", "dots", "cdots", "dotsc"), "..."),
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "longrightarrow", "mapsto"), "→"),
    **dict.fromkeys(("left", "right", "(", ")", "[", "]"), ""),
    **dict.fromkeys((",", ";", " ", "quad", "qquad"), " "),
    "{": "{",
    "}": "}",
    "times": "×",
}


def without_markup(text: str, names: Names) -> str:
    """The text without its markup, line for line. A mark that a hole's name uses is kept."""
    text = _BULLET.sub("", text)
    # A single line that opens with a plus sign may be a sum that goes on from the line above.
    if len(_PLUS_BULLET.findall(text)) > 1:
        text = _PLUS_BULLET.sub("", text)
    text = _without_outer_quotes(text, names)
    for mark, pattern in _WRAPPERS:
        if mark in text and not names.have_mark(mark):
            text = re.sub(pattern, r"\g<inside>", text, flags=re.MULTILINE)
    if "\\" in text and not names.have_mark("\\"):
        text = re.sub(rf"{QUOTED}|\\(?P<command>[A-Za-z]+|.)", _plain_command, text)
    return _without_outer_quotes(text, names)


def _plain_command(match: re.Match[str]) -> str:
    """What a LaTeX command stands for. Any other stays, to be refused."""
    return _LATEX.get(match["command"], match.group())


def _without_outer_quotes(text: str, names: Names) -> str:
    """The text without quotes that enclose all of it, unless they quote the name of one hole."""
    quoted = text.strip().removesuffix(".")
    if len(quoted) < 3 or _CLOSING_QUOTES.get(quoted[0]) != quoted[-1]:
        return text
    inside = quoted[1:-1]
    if quoted[0] in inside or quoted[-1] in inside:
        return text
    name = inside
    with suppress(ValueError):
        name = json.loads(quoted, strict=False)
    # Among named holes, "New Yrok" is a misspelt name, not two rounds.
    is_list = re.search(r"[,;→>]", inside)
    if names and (names.matching(name) or not is_list):
        return text
    return text[: text.index(quoted)] + inside
