"""Users' text in pictures and pages, which can show more than a terminal is trusted with."""

import re
import unicodedata

from strategies.errors import printable
from strategies.notation.writer import write_hole
from verifier.model.game import Game

# Joiners shape words in many scripts and build emoji. Tags spell the flags of regions.
_PARTS_OF_WRITING = {"\u200c", "\u200d", "\u2060", "\u00ad", *map(chr, range(0xE0020, 0xE0080))}
# A name as the notation quotes it. No letter stands before its opening quote.
_IN_QUOTES = re.compile(r'(?<!\w)"(?:[^"\\]|\\.)*"')


def legible(text: object) -> str:
    """The text, with only those characters spelled out that could hide or reorder other text."""
    return "".join(letter if _is_harmless(letter) else printable(letter) for letter in str(text))


def _is_harmless(letter: str) -> bool:
    return letter in _PARTS_OF_WRITING or unicodedata.category(letter) == "Zs"


class Respelling:
    """Makes a sentence legible, and restores the names of holes in it.

    The notation writes a name with escape codes if the name has a quote, a backslash, a joiner or
    an unusual space. In a picture or a page, a name is written as it is on the board.
    """

    def __init__(self, game: Game) -> None:
        names = {*game.board.holes, *game.states.holes}
        self._spellings = {
            coded: f'"{name}"'
            for name in names
            if isinstance(name, str) and "\\" in (coded := write_hole(name))
        }

    def __call__(self, sentence: str) -> str:
        return legible(_IN_QUOTES.sub(self._restored, sentence))

    def _restored(self, quoted: re.Match[str]) -> str:
        return self._spellings.get(quoted.group(), quoted.group())
