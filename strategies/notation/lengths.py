"""A number before the sequence that says how long it is, as in `6: 2 3 4 4 3 2`."""

from collections.abc import Sequence

from strategies.errors import error_at
from strategies.notation.syntax import Item, Single, Together
from strategies.notation.tokens import Kind, Token, whole
from strategies.notation.words import ROUND_WORDS
from strategies.sequence import Hole

_UNITS = {f"{word}s" for word in ROUND_WORDS} | {"guesses", "tries", "checks", "looks"}


def split_length(
    text: str, tokens: list[Token], holes: Sequence[Hole], checks: int | None
) -> tuple[Token | None, list[Token]]:
    """The length that the text opens with, if it does, and the other tokens."""
    start = next(at for at, token in enumerate(tokens) if token.kind is not Kind.SEPARATOR)
    number = tokens[start]
    rest = tokens[start + 1 :]
    if number.kind is not Kind.NUMBER:
        return None, tokens
    length = whole(text, number.at, number.value)
    has_unit = rest[0].kind is Kind.WORD and rest[0].value in _UNITS
    if has_unit:
        rest = rest[1:]
    if rest[0].kind is Kind.COLON:
        is_only_colon = all(token.kind is not Kind.COLON for token in rest[1:])
        # 2:9 is how some languages write a range.
        is_spaced = text[rest[0].end : rest[0].end + 1].isspace()
        is_length = has_unit or (is_only_colon and is_spaced and length > 1)
        return (number, rest[1:]) if is_length else (None, tokens)
    if rest[0].is_line_end and (has_unit or _is_count_line(text, number, rest, holes, checks)):
        return number, rest[1:]
    return None, tokens


def _is_count_line(
    text: str, number: Token, rest: list[Token], holes: Sequence[Hole], checks: int | None
) -> bool:
    """Whether a number alone on the first line counts the holes below it, as in a contest."""
    length = int(number.value)
    below = [token for token in rest[:-1] if token.kind is not Kind.SEPARATOR]
    if length < 2 or len(below) != length:
        return False
    if any(token.kind not in (Kind.NUMBER, Kind.NAME) for token in below):
        return False
    if holes and length not in holes:
        # The number cannot be a round, since the board has no such hole.
        return True
    is_one_line = "\n" not in text[below[0].at : below[-1].end]
    if is_one_line and checks is not None and checks >= length:
        # The second line fits in one round, and then the first line is a round too.
        return False
    return is_one_line


def require_length(text: str, number: Token, items: tuple[Item, ...]) -> None:
    """Refuse a sequence that is not as long as its first number says."""
    if not all(isinstance(item, Single | Together) for item in items):
        cause = "is this the number of rounds? Leave it out before a range, a count or a loop"
        raise error_at(text, number.at, cause)
    if len(items) != int(number.value):
        cause = f"this says {number.value} rounds, but the text has {len(items)}"
        raise error_at(text, number.at, cause)
