"""The words of loops and conditions: `for i in`, `if N is even`, `if N mod 3 is 1`, `else`.

They are keywords only in these phrases, so that a title may still be "My plan for 20 holes".
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from strategies.errors import error_at
from strategies.formulas import Formula
from strategies.notation.syntax import Choice, Item, Loop, Range, Single, Together
from strategies.notation.tokens import Kind, Token

_MOST_NESTED_LOOPS = 4
_FOR = re.compile(r"for\s+(?P<counter>[a-z])(?:\s+(?:in|from)\b|\s*[=∈])(?=\s*[-\d(a-z])", re.I)
_IF = re.compile(
    r"""if\s+N\s*(?:
          \bis\s+(?P<parity>even|odd)\b
        | (?:\bmod\b|%)\s*(?P<modulus>\d{1,9})\s*(?:\bis\b|==?)\s*(?P<remainder>\d{1,9})\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class LoopHeader(NamedTuple):
    """What stands after `for`."""

    counter: str
    first: Formula
    last: Formula
    stride: int


def mark_control_words(text: str, tokens: list[Token]) -> list[Token]:
    """Make one token of each phrase, and mark the counters that the loops name."""
    marked: list[Token] = []
    counters: set[str] = set()
    has_condition = False
    phrase_end = 0
    for token in tokens:
        if token.at < phrase_end and token.kind is not Kind.END:
            if token.kind is Kind.NAME:
                raise error_at(text, token.at, "this is a hole's name: give the counter another")
            continue
        word = token.value if token.kind is Kind.WORD else None
        if word == "for" and (match := _FOR.match(text, token.at)):
            token = Token(Kind.FOR, token.at, match.end(), _counter(text, match))
            counters.add(token.value)
            phrase_end = token.end
        elif word == "if" and (match := _IF.match(text, token.at)):
            token = Token(Kind.IF, token.at, match.end(), _condition(text, match))
            has_condition = True
            phrase_end = token.end
        elif word in ("else", "otherwise") and has_condition:
            token = token._replace(kind=Kind.ELSE)
        marked.append(token)
    if not counters:
        return marked
    return [
        token._replace(kind=Kind.COUNTER)
        if token.kind is Kind.WORD and token.value in counters
        else token
        for token in marked
    ]


def _counter(text: str, match: re.Match[str]) -> str:
    counter = match["counter"].lower()
    if counter in ("n", "x"):
        cause = "N is the number of holes and x makes a count: call the counter i, j or k"
        raise error_at(text, match.start("counter"), cause)
    return counter


def _condition(text: str, match: re.Match[str]) -> tuple[int, int]:
    """The modulus, and the remainder that N must have."""
    if match["parity"]:
        remainder = 1 if match["parity"].lower() == "odd" else 0
        return 2, remainder
    modulus, remainder = int(match["modulus"]), int(match["remainder"])
    if remainder >= modulus:
        cause = f"N mod {modulus} is never {remainder}: a remainder is less than the modulus"
        raise error_at(text, match.start("remainder"), cause)
    return modulus, remainder


def require_counters_in_loops(
    text: str, items: Iterable[Item], known: tuple[str, ...] = ()
) -> None:
    """Refuse a counter that is used outside its loop. `known` are those of the enclosing loops."""
    for item in items:
        if isinstance(item, Single):
            if isinstance(item.value, Formula):
                _require_known(text, item.at, item.value, known)
        elif isinstance(item, Range):
            require_counters_in_loops(text, (item.first, item.last), known)
        elif isinstance(item, Together):
            require_counters_in_loops(text, item.parts, known)
        elif isinstance(item, Choice):
            require_counters_in_loops(text, item.items + item.otherwise, known)
        elif isinstance(item, Loop):
            if len(known) == _MOST_NESTED_LOOPS:
                cause = f"loops nest deeper than the limit of {_MOST_NESTED_LOOPS}"
                raise error_at(text, item.at, cause)
            _require_known(text, item.at, item.first, known)
            _require_known(text, item.at, item.last, known)
            require_counters_in_loops(text, item.items, (*known, item.counter))
        else:
            require_counters_in_loops(text, item.items, known)


def _require_known(text: str, at: int, formula: Formula, known: tuple[str, ...]) -> None:
    unknown = formula.variables() - {"N", *known}
    if unknown:
        name = min(unknown)
        raise error_at(
            text,
            at,
            f"{name} has no value here. `for` takes the one item before it:"
            f" write ({name}, {name}+1) for two rounds, or {{{name}, {name}+1}} for one",
        )
