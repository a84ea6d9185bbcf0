"""Takes off what a chat, a web page or a paper puts round a strategy: Markdown, LaTeX, quotes."""

import json
import re
import unicodedata
from contextlib import suppress

from strategies.notation.names import COMMENT, QUOTED, Names

_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
# Each match is replaced by its group `inside`, or by nothing.
_MARKUP = (
    COMMENT,
    # A bullet, or a fence of code.
    r"^ *[-*•] +(?=\S)|^ *```\w*$",
    r"(?<![\w)\]}*])\*\*(?P<inside>[^*\n]+)\*\*(?![\w*])",
    r"(?<!\w)`(?P<inside>[^`\n]+)`(?!\w)",
    r"(?<!\w)\$\$?(?P<inside>[^$]+)\$\$?(?!\w)",
    r"\\boxed\{(?P<inside>(?:[^{}\\]|\\.)*+)\}",
    # The full stop of a sentence.
    r"(?<!\.)\. *$",
)
_LATEX = {
    **dict.fromkeys(("ldots", "dots", "cdots"), "..."),
    **dict.fromkeys(("to", "rightarrow"), "→"),
    **dict.fromkeys(("(", ")", "[", "]", ",", ";", " "), " "),
    "{": "{",
    "}": "}",
}


def normalised(text: str) -> str:
    """The text with one kind of line end, no invisible marks, and one form of each accent."""
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\ufe0f]", "", text))


def without_markup(text: str, names: Names) -> str:
    """The text without its markup, line for line, and with the board's names in quotes."""
    text = names.quoted_in(_without_outer_quotes(text, names))
    for pattern in _MARKUP:
        text = re.sub(rf"(?P<name>{QUOTED})|{pattern}", _what_stays, text, flags=re.MULTILINE)
    return re.sub(rf"{QUOTED}|\\(?P<command>[A-Za-z]+|.)", _plain_command, text)


def _what_stays(match: re.Match[str]) -> str:
    return match["name"] or match.groupdict().get("inside") or ""


def _plain_command(match: re.Match[str]) -> str:
    """What a LaTeX command stands for. Any other stays, to be refused."""
    return _LATEX.get(match["command"], match.group())


def _without_outer_quotes(text: str, names: Names) -> str:
    """The text without quotes that enclose all of it, unless they quote the name of one hole."""
    quoted = text.strip()
    if len(quoted) < 3 or _CLOSING_QUOTES.get(quoted[0]) != quoted[-1]:
        return text
    inside = quoted[1:-1]
    if quoted[0] in inside or quoted[-1] in inside:
        return text
    name = inside
    with suppress(ValueError):
        name = json.loads(quoted, strict=False)
    # Among named holes, "New Yrok" is a misspelt name, not two rounds.
    if names and (names.matching(name) or "," not in inside):
        return text
    return inside
