"""Text to tokens. All the spellings of a separator or a keyword end here."""

import json
import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from strategies.errors import InputError, error_at, excerpt
from strategies.limits import MAX_DIGITS, MAX_NESTING
from strategies.sequence import Hole


class Kind(Enum):
    """A NAME is a hole of the board. A WORD is any other word that is not a keyword."""

    NUMBER = auto()
    ORDINAL = auto()
    NAME = auto()
    WORD = auto()
    N = auto()
    SEPARATOR = auto()
    DASH = auto()
    DOT = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    TO = auto()
    ELLIPSIS = auto()
    BY = auto()
    AND = auto()
    WAIT = auto()
    REPEAT = auto()
    TIMES = auto()
    FOR = auto()
    COUNTER = auto()
    IF = auto()
    ELSE = auto()
    # What a spreadsheet or a data frame shows in place of a value, such as #N/A.
    MISSING = auto()
    OTHER = auto()
    END = auto()


class Token(NamedTuple):
    """The piece `text[at:end]` of the text."""

    kind: Kind
    at: int
    end: int
    # A number's digits, a hole, a lower-case word, a bracket, a count, or a separator's strength.
    value: Any = None

    @property
    def is_line_end(self) -> bool:
        return self.kind is Kind.SEPARATOR and self.value == LINE


# The strengths of the separators, weakest first. A stronger one divides larger parts of the text.
# A CLAUSE ends with a semicolon or a bar.
SPACE, COMMA, ARROW, CLAUSE, THEN, LINE = range(6)

KEYWORDS: dict[str, tuple[Kind, object]] = {
    **dict.fromkeys(("to", "through", "thru", "downto", "upto"), (Kind.TO, None)),
    **dict.fromkeys(("wait", "pause", "none", "null"), (Kind.WAIT, None)),
    **dict.fromkeys(("repeat", "repeated", "repeating", "forever", "loop"), (Kind.REPEAT, None)),
    "n": (Kind.N, None),
    "by": (Kind.BY, None),
    "and": (Kind.AND, "and"),
    "then": (Kind.SEPARATOR, THEN),
    "twice": (Kind.TIMES, 2),
    "thrice": (Kind.TIMES, 3),
}

QUOTED = r""" "(?:[^"\\\n]|\\.)*" | '[^'\n]*' | “[^”\n]*” | ‘[^’\n]*’ """.replace(" ", "")
# Spreadsheets translate their errors, so most are known by their form: #REF!, #¡VALOR!, #Н/Д.
_MISSING = r"""
      \#(?-i:[¡¿]?[^\W\da-z]{2}[^\sa-z,;!?]{0,20}[!?])
    | \#(?:\w[/.]\w|NA|NV|YOK|BRAK|SAKNAS|HIÁNYZIK|GETTING_DATA|NULL|REF|VALUE|DIV/0)(?!\w)
    | \#{3,}(?=[,;\t]) | Err:\d{3}\b | <NA> | (?:N/A|NaN|NA)\b
"""
# At each place the first group that matches is taken, so `...` must come before `..` and `.`.
# `skip` is spaces, invisible characters, backticks, the # of `door #2`, and comments.
_PATTERN = re.compile(
    r"""
      (?P<line>\n)
    | (?P<missing>MISSING)
    | (?P<skip>[^\S\n]+ | [\ufeff\u200b\ufe0f`] | \#(?=\d) | (?:\#|//)[^\n]*)
    | (?P<times>[x×*][^\S\n]?\d+(?!\d) | \d+[^\S\n]times\b | \d+[x×](?![^\S\n]?\w))
    | (?P<ordinal>\d+(?:st|nd|rd|th)\b)
    | (?P<number>\d+(?:\.0+(?![\d.]))?)
    | (?P<comma>[,，、/·•])
    | (?P<ellipsis>\.{3,} | …+ | ⋯)
    | (?P<to>\.\.(?!<) | ‥ | (?:up|down)[^\S\n]to\b)
    | (?P<repeat>for[^\S\n]ever\b)
    | (?P<word>[^\W\d]+)
    | (?P<arrow>[-–—=]*>+ | [→⇒⟶⟹➔➜➝➞➡↦⇨⭢»›▶►])
    | (?P<clause>[;；|])
    | (?P<dash>[-‐‑‒–—―−]+)
    | (?P<open>[(\[{]) | (?P<close>[)\]}])
    | (?P<quoted>QUOTED)
    | (?P<colon>[:=]) | (?P<dot>\.) | (?P<and>[&+]) | (?P<other>.)
    """.replace("MISSING", _MISSING).replace("QUOTED", QUOTED),
    re.VERBOSE | re.IGNORECASE,
)
# The groups of `_PATTERN` whose tokens have the same kind and value however they are spelled.
_FIXED: dict[str | None, tuple[Kind, object]] = {
    "line": (Kind.SEPARATOR, LINE),
    "comma": (Kind.SEPARATOR, COMMA),
    "arrow": (Kind.SEPARATOR, ARROW),
    "clause": (Kind.SEPARATOR, CLAUSE),
    "ellipsis": (Kind.ELLIPSIS, None),
    "to": (Kind.TO, None),
    "repeat": (Kind.REPEAT, None),
    "dash": (Kind.DASH, None),
    "dot": (Kind.DOT, None),
    "colon": (Kind.COLON, None),
    "and": (Kind.AND, None),
    "missing": (Kind.MISSING, None),
    "other": (Kind.OTHER, None),
}
# What follows `//` if it is Python's division and no comment: a number, and then no prose.
_DIVISOR = re.compile(
    r"//[^\S\n]*\d+[^\S\n]*(?:$|[-+*/,;)\]}]|\.\.|(?:by|to|for|if|else)\b)", re.MULTILINE
)


def normalise(text: str) -> str:
    """The text with one kind of line end, and one way to encode each accented letter."""
    return unicodedata.normalize("NFC", re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text))


class Names:
    """Finds the holes that have a name, not a number: as written, or else in any letter case."""

    def __init__(self, holes: Iterable[Hole]) -> None:
        self._exact: dict[str, list[Hole]] = {}
        self._folded: dict[str, list[Hole]] = {}
        for hole in holes:
            if not isinstance(hole, int):
                name = unicodedata.normalize("NFC", str(hole))
                self._exact.setdefault(name, []).append(hole)
                self._folded.setdefault(name.casefold(), []).append(hole)
        self._lengths = sorted({len(name) for name in self._exact} - {0}, reverse=True)

    def __bool__(self) -> bool:
        return bool(self._exact)

    def have_mark(self, mark: str) -> bool:
        """Whether the name of some hole has this mark in it."""
        return any(mark in name for name in self._exact)

    def matching(self, name: str) -> list[Hole]:
        return self._exact.get(name) or self._folded.get(name.casefold(), [])

    def longest_at(self, text: str, at: int) -> str | None:
        """The longest name that stands at this offset, and does not end inside a word."""
        for length in self._lengths:
            name = text[at : at + length]
            next_character = text[at + length : at + length + 1]
            inside_word = name[-1].isalnum() and next_character.isalnum()
            if not inside_word and self.matching(name):
                return name
        return None


def tokenize(text: str, names: Names) -> list[Token]:
    """The tokens of normalised text, closed by an END."""
    tokens: list[Token] = []
    at = 0
    depth = 0
    has_names = bool(names)
    while match := _PATTERN.match(text, at):
        group = match.lastgroup
        end = match.end()
        may_be_name = has_names and group in ("word", "number", "ordinal", "missing")
        name = names.longest_at(text, at) if may_be_name else None
        # A hole's name wins over any other reading that is no longer than the name.
        if name is not None and at + len(name) >= end and not _opens_repeat(text, at):
            end = at + len(name)
            tokens.append(_bare_name(text, at, name, names))
        elif group in _FIXED:
            kind, value = _FIXED[group]
            tokens.append(Token(kind, at, end, value))
        elif group == "skip":
            if tokens and _is_floor_division(text, at, tokens[-1]):
                cause = "is // a division or a comment? Write / to divide, and # for a comment"
                raise error_at(text, at, cause)
        else:
            if group == "open":
                depth += 1
            elif group == "close":
                depth -= 1
            if depth > MAX_NESTING:
                raise error_at(text, at, f"brackets nest deeper than the limit of {MAX_NESTING}")
            tokens.append(_token_with_value(text, match, names))
        at = end
    return [*tokens, Token(Kind.END, len(text.rstrip()), len(text))]


def _is_floor_division(text: str, at: int, previous: Token) -> bool:
    """Whether this is the `//` of `N//2`. As a comment, it would hide the rest of its line."""
    if not _DIVISOR.match(text, at):
        return False
    if previous.kind is Kind.NUMBER:
        return previous.end == at
    is_counter = previous.kind is Kind.WORD and len(previous.value) == 1
    closes_formula = previous.kind is Kind.CLOSE and previous.value == ")"
    return previous.kind is Kind.N or is_counter or closes_formula


def _opens_repeat(text: str, at: int) -> bool:
    return text.startswith("repeat(", at)


def _bare_name(text: str, at: int, name: str, names: Names) -> Token:
    """The token of a hole's name that stands without quotes."""
    if name.lower() in ("wait", "repeat"):
        keyword = "{}" if name.lower() == "wait" else "repeat(...)"
        raise error_at(
            text, at, f'{name} is a hole here too: write "{name}" for the hole, or else {keyword}'
        )
    return Token(Kind.NAME, at, at + len(name), _only_match(text, at, names.matching(name)))


def _only_match(text: str, at: int, holes: list[Hole]) -> Hole:
    if len(holes) > 1:
        raise error_at(text, at, f"this could be {' or '.join(map(excerpt, holes))}")
    return holes[0]


def _token_with_value(text: str, match: re.Match[str], names: Names) -> Token:
    """The token of a match whose value depends on its text, such as a number or a word."""
    group = match.lastgroup
    source = match.group()
    at, end = match.span()
    if group == "quoted":
        source = _unquote(text, at, source)
        if holes := names.matching(source):
            return Token(Kind.NAME, at, end, _only_match(text, at, holes))
        if re.fullmatch(_MISSING, source, re.VERBOSE | re.IGNORECASE):
            return Token(Kind.MISSING, at, end)
        if not source.strip():
            # An empty cell of a CSV file. The parser notes that it is left out.
            return Token(Kind.SEPARATOR, at, end, COMMA)
        if not re.fullmatch(r"\d+|[^\W\d]+", source):
            cause = f"no hole is named {excerpt(match.group())}"
            raise error_at(text, at, cause + "; quotes go round one hole's name only")
        group = "number" if source.isdecimal() else "word"
    if group == "number":
        # A data frame may write hole 2 as 2.0.
        return Token(Kind.NUMBER, at, end, source.partition(".")[0])
    if group == "ordinal":
        return Token(Kind.ORDINAL, at, end, source[: -len("th")])
    if group == "times":
        return Token(Kind.TIMES, at, end, whole(text, at, re.sub(r"\D", "", source)))
    if group == "word":
        word = source.casefold()
        kind, value = KEYWORDS.get(word, (Kind.WORD, word))
        return Token(kind, at, end, value)
    return Token(Kind.OPEN if group == "open" else Kind.CLOSE, at, end, source)


def _unquote(text: str, at: int, source: str) -> str:
    if source[0] != '"':
        return source[1:-1]
    try:
        return unicodedata.normalize("NFC", json.loads(source, strict=False))
    except ValueError:
        raise error_at(text, at, "a backslash in quotes is written \\\\") from None


def whole(text: str, at: int, digits: str) -> int:
    """The whole number that these digits spell. They stand at offset `at` of the text."""
    if len(digits) > MAX_DIGITS:
        raise error_at(text, at, f"this number is longer than the limit of {MAX_DIGITS} digits")
    return int(digits)


class Cursor:
    """A position in a list of tokens."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.position = 0

    def peek(self, ahead: int = 0) -> Token:
        """A token near the position, without moving. Past the last, it is the END."""
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.peek()
        self.position += 1
        return token

    def skip(self, count: int) -> None:
        self.position += count

    def has(self, *kinds: Kind) -> bool:
        """Whether any token of the whole text is of one of these kinds."""
        return any(token.kind in kinds for token in self.tokens)

    def accept(self, kind: Kind) -> Token | None:
        """Take the next token if it is of this kind."""
        return self.take() if self.peek().kind is kind else None

    def error(self, at: int, cause: str) -> InputError:
        return error_at(self.text, at, cause)
