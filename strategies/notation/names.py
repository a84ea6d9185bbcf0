"""Holes that have a name and not a number."""

import json
import re
import unicodedata
from collections.abc import Collection

from strategies.errors import error_at, excerpt
from strategies.sequence import Hole

QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
# A mark that begins a comment has a space after it, which tells it from `#N/A` and `door #2`.
# After N or a bracket, `// 2` is Python's division.
COMMENT = r"(?:(?<!\#)\#++[^\S\n]+\S|(?<!\S)//(?![^\S\n]*\d))[^\n]*|^\#$"
# A hole with such a name needs quotes.
KEYWORDS = frozenset(
    {"wait", "repeat", "forever", "twice", "thrice", "then", "and", "to", "by", "for", "if", "else"}
)
_OTHER_QUOTES = r"(?<!\w)'[^'\n]*'(?!\w)|“[^“”\n]*”|‘[^‘’\n]*’"
_PIECE = re.compile(
    rf"{QUOTED}|{COMMENT}|repeat\(|(?P<other_quotes>{_OTHER_QUOTES})|(?P<word>\w+)", re.MULTILINE
)


class Names:
    """Finds the named holes of a board: as written, or else in any letter case."""

    def __init__(self, holes: Collection[Hole]) -> None:
        self._exact: dict[str, list[Hole]] = {}
        self._folded: dict[str, list[Hole]] = {}
        self._holes = holes
        for hole in holes:
            if not isinstance(hole, int):
                name = unicodedata.normalize("NFC", str(hole))
                self._exact.setdefault(name, []).append(hole)
                self._folded.setdefault(name.casefold(), []).append(hole)
        self._lengths = sorted({len(name) for name in self._exact} - {0}, reverse=True)

    def __bool__(self) -> bool:
        return bool(self._exact)

    def matching(self, name: str) -> list[Hole]:
        return self._exact.get(name) or self._folded.get(name.casefold(), [])

    def quoted_in(self, text: str) -> str:
        """The text with each name in double quotes, which is how the grammar knows a name."""
        parts = []
        done = 0
        while piece := _PIECE.search(text, done):
            start = piece.start()
            parts.append(text[done:start])
            name = self._longest_at(text, start) if piece["word"] else None
            done = piece.end() if name is None else start + len(name)
            if piece["other_quotes"]:
                name = piece[0][1:-1]
            elif name is not None:
                self._require_one_meaning(text, start, name)
            parts.append(piece[0] if name is None else json.dumps(name, ensure_ascii=False))
        return "".join(parts) + text[done:]

    def hole_named(self, text: str, at: int, name: str) -> Hole:
        """The one hole with this name, which stands at offset `at` of the text."""
        holes = self.matching(unicodedata.normalize("NFC", name))
        if not holes:
            raise error_at(text, at, f'no hole is named "{excerpt(name)}"')
        if len(holes) > 1:
            raise error_at(text, at, f"this could be {' or '.join(map(excerpt, holes))}")
        return holes[0]

    def _require_one_meaning(self, text: str, at: int, name: str) -> None:
        if name.lower() in KEYWORDS:
            cause = f'{name} is a word of the notation, and a hole here too: write "{name}"'
            raise error_at(text, at, cause + " for the hole")
        words = re.split(r"[\s,;>-]+", name)
        if len(words) > 1 and all(map(self._is_a_hole, words)):
            raise error_at(text, at, "is this one hole or several? Put each hole's name in quotes")

    def _is_a_hole(self, word: str) -> bool:
        return bool(self.matching(word)) or (word.isdecimal() and int(word[:20]) in self._holes)

    def _longest_at(self, text: str, at: int) -> str | None:
        """The longest name that stands at this offset, and does not end inside a word."""
        for length in self._lengths:
            name = text[at : at + length]
            ends_inside_word = re.fullmatch(r"\w\w", text[at + length - 1 : at + length + 1])
            if not ends_inside_word and self.matching(name):
                return name
        return None
