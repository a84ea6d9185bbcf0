"""A short cut for what programs write: long lists of plain numbers, which need no parser."""

import json
import re
from collections.abc import Iterator

from strategies.limits import MAX_DIGITS, MAX_ROUNDS, require_within

# A shorter text goes to the parser, whose messages show where in the text a fault is.
_FEWEST_CHARACTERS = 10_000
_NUMBER = rf"(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}+)"
_SEPARATOR = r"[,;]?\s*"
_JSON_ROUNDS = re.compile(r"\[\s*\[[\[\]0-9,\s]*+")


def plain_rounds(text: str) -> Iterator[tuple[int, ...]] | None:
    """The rounds of a long list of numbers, or of lists of numbers; None for any other text."""
    text = text.strip()
    if len(text) < _FEWEST_CHARACTERS:
        return None
    if _JSON_ROUNDS.fullmatch(text):
        return _json_rounds(text)
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    # Whatever follows the first number must stand between all the numbers.
    opening = re.match(f"{_NUMBER}({_SEPARATOR})", text)
    separator = opening[1] if opening else ""
    if not separator:
        return None
    if not re.fullmatch(f"{_NUMBER}(?:{re.escape(separator)}{_NUMBER})++", text):
        return None
    require_within(text.count(separator) + 1, MAX_ROUNDS, "the strategy", "rounds")
    return ((int(number.group()),) for number in re.finditer("[0-9]+", text))


def _json_rounds(text: str) -> Iterator[tuple[int, ...]] | None:
    require_within(text.count("[") - 1, MAX_ROUNDS, "the strategy", "rounds")
    has_list_inside_round = re.search(r"\[[^\[\]]*\[", text[1:])
    if has_list_inside_round:
        return None
    try:
        rounds = json.loads(text)
    except ValueError:
        return None
    return map(tuple, rounds) if all(isinstance(checks, list) for checks in rounds) else None
