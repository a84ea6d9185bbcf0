"""Parses a text by `notation.lark`, and says where and why a text does not fit."""

import re
from difflib import get_close_matches
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from strategies import catalog
from strategies.errors import InputError, error_at, excerpt
from strategies.limits import MAX_DIGITS, MAX_NESTING
from strategies.notation.names import QUOTED

Node = Tree[Token] | Token

EMPTY_CELL = "an empty cell: write wait for a round with no check, or leave the cell out"

# What to say if the text that does not fit begins like this. The first match counts.
_ADVICE = {
    r"#[^\W\d]|#+$|#[#¡¿]|N/?A\b|NaN\b|null\b|none\b|Err:": (
        "is this a missing value? Write wait for a round with no check, and begin a comment with"
        " # and a space"
    ),
    r"0\d\d": "a number has no leading zeros, and no mark between its thousands",
    r"/": "is // a division or a comment? Write / to divide, and # for a comment",
    r"\d*\.\d": "a hole is a whole number: write 2, 5 for two rounds, or 2..5 for a range",
    r"\d+[^\W\d]": "a number touches a letter: write a formula as 2*N, and a count as (2, 3) x4",
    r":|\d+ *:": "a colon follows only a label such as Day 1; a range is written 2..4",
    r"[)\]}]": "this bracket closes nothing, or something is missing before it",
    r"\.\.": "a range has two ends and may have a stride, as in 2..9 by 2",
    r"\W*(repeat|forever)\b": (
        "repeat what, and how often? Write 2, 3, repeat for all of it for ever, 1, repeat(2, 3)"
        " for the last part, or (2, 3) x4 for four times in all"
    ),
    r"for\b": "`for` follows one item, as in {i, i+1} for i in 1..N-1; an inner loop has brackets",
    r"(if|else)\b": "a condition is written (2, 3) if N is even else (3, 2), or has N mod 3 is 1",
    r"and\b|&": "`and` stands between the holes of one round, as in 1 and 3",
}
_BRACKET = re.compile(rf"{QUOTED}|(?P<opens>[(\[{{])|(?P<closes>[)\]}}])")


@cache
def _parser() -> Lark:
    return Lark.open(
        "notation.lark",
        rel_to=__file__,
        start="strategy",
        parser="lalr",
        propagate_positions=True,
    )


def parse_tree(text: str) -> Tree[Token]:
    _require_shallow_brackets(text)
    try:
        return _parser().parse(text)
    except UnexpectedInput as fault:
        raise _explained(text, fault) from None


def start_of(node: Node) -> int:
    """The offset in the text at which the node begins."""
    return (node.start_pos or 0) if isinstance(node, Token) else node.meta.start_pos


def end_of(node: Node) -> int:
    return (node.end_pos or 0) if isinstance(node, Token) else node.meta.end_pos


def kind_of(node: Node) -> str:
    """The name of the node's rule or terminal in the grammar."""
    return node.type if isinstance(node, Token) else node.data


def children_of(node: Node) -> list[Node]:
    """The parts of the node, without the optional ones that the text leaves out."""
    return [] if isinstance(node, Token) else [each for each in node.children if each is not None]


def numbers_in(text: str, token: Node) -> list[int]:
    """The whole numbers that a token such as `x4` or `Day 1:` spells."""
    runs = re.findall(r"\d+", str(token))
    if any(len(digits) > MAX_DIGITS for digits in runs):
        cause = f"this number is longer than the limit of {MAX_DIGITS} digits"
        raise error_at(text, start_of(token), cause)
    return list(map(int, runs))


def _require_shallow_brackets(text: str) -> None:
    depth = 0
    for mark in _BRACKET.finditer(text):
        if mark["closes"]:
            depth -= 1
        elif mark["opens"]:
            depth += 1
        if depth > MAX_NESTING:
            cause = f"brackets nest deeper than the limit of {MAX_NESTING}"
            raise error_at(text, mark.start(), cause)


def _explained(text: str, fault: UnexpectedInput) -> InputError:
    if isinstance(fault, UnexpectedToken) and fault.token.type == "$END":
        if any(name.endswith("_CLOSE") for name in fault.accepts):
            return error_at(text, len(text), "a bracket is not closed")
        return error_at(text, len(text), "the text ends too soon")
    at = fault.pos_in_stream or 0
    at += len(text[at:]) - len(text[at:].lstrip())
    rest = text[at:].partition("\n")[0]
    if re.fullmatch(r"[,;|，(\[{]?[,;|，]", text[:at].rstrip(" \t\n")[-1:] + rest[:1]):
        return error_at(text, at, EMPTY_CELL)
    for beginning, advice in _ADVICE.items():
        if re.match(beginning, rest, re.IGNORECASE):
            return error_at(text, at, advice)
    word = re.match(r"[^\W\d]+", rest)
    if word is None or not isinstance(fault, UnexpectedCharacters):
        return error_at(text, at, "this cannot stand here: a hole or a round is expected")
    cause = f'"{excerpt(word[0])}" is no hole, and no word of the notation'
    strategy_names = [*catalog.CATALOG, *catalog.RULES, catalog.FASTEST]
    if similar := get_close_matches(text.strip().lower()[:40], strategy_names, n=1):
        cause += f"; is it {similar[0]}?"
    elif "\n" in text.strip():
        cause += "; begin a title or a remark with # and a space"
    return error_at(text, at, cause)
