"""What may be a hole's name in a file that people type, where any text could pass for one."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from strategies.errors import excerpt
from verifier.graphs.remarks import LAST_REMARK
from verifier.graphs.source import WHOLE_FILE, BoardFile, Misfit, is_number

# A name as networkx prints the node (0, 1).
TUPLE = r"\((?:[^(),\n]*+,)++[^(),\n]*+\)"
NO_VALUE = re.compile(r"(?i)null|none|nan|n/a|na|#[a-z/0]+[!?]|#n/a|<na>|\\n|[-–—?]")
# Without a letter, a name is a number, or is like #1, 10.0.0.1 or (0, 1).
_WITHOUT_LETTER = re.compile(rf"[-+#]?\d+([._]\d+)*|{TUPLE}")
# These marks belong to the text around names: bullets, links, labels and the ends of items.
_PUNCTUATION = re.compile(r"^[-*•(]|^#[^\W\d]|:$|[;,](?! )|: |=|--|->|<-|[→←↔…]|\.\.\.| [-–—] ")
_TUPLE = re.compile(TUPLE)
_BETWEEN_ITEMS = re.compile(r"\s?(?:[,;|/&+]|\band\b)\s*")
_BRACKET = re.compile(r"[][(){}]")
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_HEADINGS = ({"from", "to"}, {"source", "target"}, {"nodes", "edges"}, {"total"})


def require_names(file: BoardFile, names: Collection[str], option: str) -> None:
    """Refuse the first name that may be something else, unless --format has settled it.

    `option` is the --format that would.
    """
    words = [name for name in names if not is_number(name)]
    require_possible_names(file, words)
    if file.format:
        return
    remedy = f"If it is one hole, give --format {option}"
    for name in words:
        if doubt := _doubt_about(name, names, file):
            raise _misfit(file, name, f"{doubt}. {remedy}")
    below_zero = [name for name in names if name.startswith("-")]
    if len(below_zero) == 1:
        raise _misfit(file, below_zero[0], f"may stand for no hole. {remedy}")
    twins = find_twins(names)
    if twins:
        first, second = twins
        cause = f'and "{excerpt(first)}" may be one hole or two. Spell them alike'
        raise _misfit(file, second, f"{cause}, or give --format {option} if they are two")
    lowered = {name.lower() for name in words}
    for headings in _HEADINGS:
        if headings <= lowered:
            name = next(word for word in words if word.lower() in headings)
            raise _misfit(file, name, f"may be a heading, or a row's label. {remedy}")
    if 0 < len(words) < len(names) / 2:
        raise _misfit(file, words[0], f"is a word among numbers, and may be a slip. {remedy}")


def require_possible_names(file: BoardFile, names: Iterable[str]) -> None:
    """Whatever the options, only quotes make a name of a stray bracket, a comment or a mark."""
    for name in names:
        if " " in name and LAST_REMARK.search(name) and name not in file.quoted:
            cause = "may be a name, or a name and a comment. Put a name in quotes, and a comment"
            raise _misfit(file, name, f"{cause} on a line of its own")
        is_only_marks = not any(map(str.isalnum, name))
        if (is_only_marks or _has_stray_bracket(name)) and name not in file.quoted:
            raise _misfit(file, name, "is not the name of a hole. If it is, put it in quotes")


def _has_stray_bracket(name: str) -> bool:
    """Whether the name is a piece of something in brackets that a delimiter has cut up."""
    if not _BRACKET.search(name):
        return False
    for left, right in _BRACKETS:
        still_open = name.count(left) - name.count(right)
        if still_open < 0 or (still_open > 0 and name.startswith(left)):
            return True
    return False


def _doubt_about(name: str, names: Collection[str], file: BoardFile) -> str | None:
    if NO_VALUE.fullmatch(name) and name not in file.quoted:
        return "may be a cell with no value"
    if name.isalnum() or _TUPLE.fullmatch(name):
        return None
    items = _BETWEEN_ITEMS.split(name)
    has_a_hole_as_item = len(items) > 1 and any(item in names for item in items)
    if has_a_hole_as_item or (" " in name and all(word in names for word in name.split())):
        return "may be several holes"
    has_letter = any(map(str.isalpha, name))
    if not has_letter and not _WITHOUT_LETTER.fullmatch(name):
        return "may be several holes"
    if _PUNCTUATION.search(name) and name not in file.quoted:
        return "has marks that may not belong to a name"
    return None


def find_twins(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that differ only in letter case, spacing, a final full stop or leading zeros."""
    first_spelling: dict[str, str] = {}
    for name in names:
        plain = "".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
        if plain.removeprefix("+").isdigit():
            plain = plain.lstrip("+0")
        earlier = first_spelling.setdefault(plain, name)
        if earlier != name:
            return earlier, name
    return None


def _misfit(file: BoardFile, name: str, cause: str) -> Misfit:
    found = re.search(rf"(?<!\w){re.escape(name[:100])}(?!\w)", file.text)
    line = file.text.count("\n", 0, found.start()) + 1 if found else None
    place = f"line {line}: " if line else ""
    return Misfit(f'{place}"{excerpt(name)}" {cause}', WHOLE_FILE)
