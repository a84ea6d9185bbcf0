"""Takes off the titles above a strategy, and the numbers of a numbered list."""

import re
from collections.abc import Sequence

from strategies.errors import excerpt
from strategies.notation.names import KEYWORDS
from strategies.sequence import Hole

# A line with one of these words may say how to play, so it is never set aside.
_INSTRUCTIONS = (KEYWORDS - {"and", "to", "by", "for"}) | {
    *("do", "again", "once", "times", "loop", "even", "odd", "not", "except", "skip", "avoid"),
    *("reverse", "reversed", "backward", "backwards", "nan", "null", "none", "na"),
}
_HEADING_OF_A_COLUMN = re.compile(r'"?(hole|box|door|check|sequence|strategy)(e?s)?"?', re.I)
# In "My plan for 5 holes", the number is no hole.
_QUANTITY = re.compile(r"\b\d+[ -](holes|boxes|doors|rounds|days)\b", re.IGNORECASE)
# Above rows of unequal width, these are still a table's headings.
_ROUND_WORDS = {"round", "day", "night", "morning", "turn", "move", "step"}
_DELIMITER = re.compile(r"[\t|]|[,;]\S")
_LIST_NUMBER = re.compile(r" *\(?(?P<number>[0-9]{1,9})[.):] +(?=\S)")


def without_titles(text: str, holes: Sequence[Hole], notes: list[str]) -> str:
    """The text with its titles blanked. The last line is never a title."""
    lines = text.rstrip().split("\n")
    is_column = len(lines) > 2 and all(line.strip().isalnum() for line in lines[-2:])
    for at, line in enumerate(lines[:-1]):
        if not line.strip():
            continue
        if not is_title(line.strip(), holes) or _may_be_a_row(line.strip(), is_column):
            break
        notes.append(f'"{excerpt(line.strip())}" is taken as a title')
        lines[at] = ""
    return "\n".join(lines)


def _may_be_a_row(line: str, is_column: bool) -> bool:
    """Whether the line may be the headings of a table, or the first cell of a column."""
    if line.endswith(":") or _HEADING_OF_A_COLUMN.fullmatch(line):
        return False
    words = re.findall(r"\w+", line.lower())
    is_a_cell = is_column and len(words) == 1
    heads_rounds = not _ROUND_WORDS.isdisjoint(words[:1] + words[-1:])
    return is_a_cell or heads_rounds or bool(_DELIMITER.search(line.rstrip(",;")))


def is_title(line: str, holes: Sequence[Hole]) -> bool:
    """Whether the line is prose in which nothing can be a hole or an instruction."""
    if _HEADING_OF_A_COLUMN.fullmatch(line):
        return True
    words = re.findall(r"[\w']+", _QUANTITY.sub("", line).lower())
    if not line[:1].isalpha() or '"' in line or instructs(line):
        return False
    if any(not isinstance(hole, int) for hole in holes):
        # Any word may be a misspelt name.
        return line.endswith(":")
    has_word = any(len(word) > 1 for word in words)
    return has_word and not any(_may_be_a_hole(word, line, holes) for word in words)


def instructs(line: str) -> bool:
    return not _INSTRUCTIONS.isdisjoint(re.findall(r"\w+", line.lower()))


def _may_be_a_hole(word: str, line: str, holes: Sequence[Hole]) -> bool:
    if len(word) == 1 and word.isalpha():
        is_an_article = re.search(rf"\b{word} [^\W\d]{{2}}", line, re.IGNORECASE)
        return word not in ("a", "i") or not is_an_article
    is_a_year = re.fullmatch(r"(19|20)\d\d", word) and 0 < len(holes) < 1900
    return any(map(str.isdigit, word)) and not is_a_year


def without_list_numbers(text: str, notes: list[str]) -> str:
    """The text with its list numbers blanked, if every line has one and they count up by one."""
    lines = text.split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]
    markers = [marker for at in filled if (marker := _LIST_NUMBER.match(lines[at]))]
    numbers = [int(marker["number"]) for marker in markers]
    count = len(filled)
    if count < 2 or numbers not in (list(range(count)), list(range(1, count + 1))):
        return text
    for at, marker in zip(filled, markers, strict=True):
        lines[at] = lines[at][marker.end() :]
    notes.append("the number that begins each line is taken as the number of a list")
    return "\n".join(lines)
