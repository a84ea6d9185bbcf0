"""Users' text in pictures and pages, which can show more than a terminal is trusted with."""

import json
import unicodedata
from collections.abc import Iterable

from strategies.errors import printable
from strategies.notation.writer import write_hole
from strategies.sequence import Hole

# Joiners shape words in many scripts and build emoji. Tags spell the flags of regions.
_PARTS_OF_WRITING = {"\u200c", "\u200d", "\u2060", "\u00ad", *map(chr, range(0xE0020, 0xE0080))}


def legible(text: object) -> str:
    """The text, with only those characters spelled out that could hide or reorder other text."""
    return "".join(letter if _is_harmless(letter) else printable(letter) for letter in str(text))


def _is_harmless(letter: str) -> bool:
    return letter in _PARTS_OF_WRITING or unicodedata.category(letter) == "Zs"


class Respelling:
    """Makes a sentence legible, and restores the names of holes in it.

    The notation writes a name with escape codes if the name has a joiner or an unusual space. A
    picture or a page can show those characters safely, so there the name is written as it is.
    """

    def __init__(self, names: Iterable[Hole]) -> None:
        self._spellings = {
            write_hole(name): json.dumps(name, ensure_ascii=False)
            for name in names
            if isinstance(name, str) and not name.isprintable() and legible(name) == name
        }

    def __call__(self, sentence: str) -> str:
        for coded, plain in self._spellings.items():
            sentence = sentence.replace(coded, plain)
        return legible(sentence)
