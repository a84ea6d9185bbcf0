"""What a number, a letter, a name or a formula stands for.

The signs of a formula also part rounds, as in `2-3-4`, and join checks, as in `1+N`. They are
arithmetic only in N plus or minus a number, and beside a counter, a `*` or a `/`.
"""

import json
import re
from enum import Enum, auto

from lark import Token

from strategies.errors import InputError, error_at
from strategies.formulas import Formula, N
from strategies.notation.grammar import EMPTY_CELL, Node, children_of, kind_of, numbers_in, start_of
from strategies.notation.names import Names
from strategies.notation.syntax import Letter, Name, Range, Single

_MOST_TERMS = 50
_ONE_WORD = ("NUMBER", "LETTER", "QUOTED")
# A message rewrites the whole text only if that has at most so many characters.
_LONGEST_REWRITTEN = 60


class Signs(Enum):
    """What the plus and minus signs of a sum do."""

    CALCULATE = auto()
    PART_ROUNDS = auto()
    JOIN_CHECKS = auto()


class HoleReader:
    def __init__(self, text: str, names: Names, all_counters: set[str]) -> None:
        self._text = text
        self._names = names
        self._all_counters = all_counters
        # The counters of the loops around what is being read.
        self.counters: list[str] = []

    def is_hole(self, node: Node) -> bool:
        """Whether the node is one hole. `(N-1)` is one, but `(2)` is a group of one hole."""
        match kind_of(node):
            case "sum":
                return self.signs_of(node) is Signs.CALCULATE
            case "round_brackets":
                inside = children_of(node)
                return bool(inside) and self.is_hole(inside[0]) and self._has_variable(node)
            case kind:
                return kind in (*_ONE_WORD, "product")

    def signs_of(self, node: Node) -> Signs:
        parts = children_of(node)
        kinds = list(map(kind_of, parts))
        is_negative_number = kinds == ["MINUS", "NUMBER"]
        is_offset_from_n = kinds[2:] == ["NUMBER"] and parts[0] in ("N", "n")
        is_formula = any(self._shows_arithmetic(token) for token in _tokens(node))
        if is_negative_number or is_offset_from_n or is_formula:
            return Signs.CALCULATE
        signs = set(kinds[1::2])
        if signs == {"PLUS"} and not any(part in ("N", "n") for part in parts[:-1]):
            return Signs.JOIN_CHECKS
        if "PLUS" in kinds:
            cause = "does this + add, or join checks? Write N-1 for one hole, or {N-2, 1} for two"
            raise self._error(parts[kinds.index("PLUS")], cause)
        # Two holes and a dash may be a range, but three cannot be.
        if signs == {"MINUS"} and len(parts) > 3 and not self._has_variable(node):
            return Signs.PART_ROUNDS
        raise self._unclear_dash(parts[kinds.index("MINUS")])

    def single(self, node: Node) -> Single:
        at = start_of(node)
        if kind_of(node) == "QUOTED":
            return Single(self._quoted(node), at)
        if kind_of(node) == "LETTER" and not self._has_variable(node):
            return Single(Letter(str(node).upper()), at)
        if not self.is_hole(node) and kind_of(node) != "round_brackets":
            raise self._error(node, "one hole is expected here")
        formula = self._formula(node)
        if not self._has_variable(node) and any(map(self._shows_arithmetic, _tokens(node))):
            cause = "is this arithmetic? Write its result, or part the holes with commas"
            raise self._error(node, cause)
        return Single(formula, at)

    def range(self, node: Node) -> Range:
        first, last, *by = children_of(node)
        stride = numbers_in(self._text, by[0])[0] if by else 1
        if stride == 0:
            raise self._error(by[0], "a stride is at least 1")
        return Range(self.single(first), self.single(last), stride)

    def formula_of(self, single: Single) -> Formula:
        if not isinstance(single.value, Formula):
            raise error_at(self._text, single.at, "a loop runs over numbers, as in 1..N-1")
        return single.value

    def _quoted(self, node: Node) -> Formula | Name:
        try:
            name = json.loads(str(node), strict=False)
        except ValueError:
            raise self._error(node, "a backslash in quotes is written \\\\") from None
        if not self._names.matching(name):
            # A spreadsheet may put every cell in quotes.
            if re.fullmatch("[0-9]+", name):
                return Formula(numbers_in(self._text, node)[0])
            if not name.strip():
                raise self._error(node, EMPTY_CELL)
        return Name(self._names.hole_named(self._text, start_of(node), name))

    def _formula(self, node: Node) -> Formula:
        parts = children_of(node)
        if len(parts) > 2 * _MOST_TERMS:
            raise self._error(node, f"a hole's formula has at most {_MOST_TERMS} terms")
        match kind_of(node):
            case "NUMBER":
                return Formula(numbers_in(self._text, node)[0])
            case "LETTER" if self._has_variable(node):
                return self._variable(node)
            case "round_brackets" if parts:
                return self._formula(parts[0])
            case "sum":
                return self._sum(parts)
            case "product":
                return self._product(parts)
        raise self._error(node, "a formula holds only numbers, N and the counters of loops")

    def _variable(self, node: Node) -> Formula:
        letter = str(node).lower()
        if letter == "n":
            return N
        if letter not in self.counters:
            raise self._error(
                node,
                f"{letter} has no value here. `for` takes the one item before it: write"
                f" ({letter}, {letter}+1) for two rounds, or {{{letter}, {letter}+1}} for one",
            )
        return Formula.variable(letter)

    def _sum(self, parts: list[Node]) -> Formula:
        total = Formula()
        sign = 1
        for part in parts:
            if kind_of(part) in ("PLUS", "MINUS"):
                sign = 1 if kind_of(part) == "PLUS" else -1
            else:
                total += self._formula(part) * sign
        return total

    def _product(self, parts: list[Node]) -> Formula:
        product = self._formula(parts[0])
        is_divided = False
        for sign, part in zip(parts[1::2], parts[2::2], strict=True):
            other = self._formula(part)
            if kind_of(sign) == "STAR":
                # Exactly one side must hold N or a counter, so that the hole stays linear.
                if bool(product.terms) == bool(other.terms):
                    raise self._error(sign, "multiply N or a counter by a number, as in 2*i")
                product = product * other.constant if product.terms else other * product.constant
                continue
            if other.terms or other.constant < 1:
                raise self._error(sign, "a hole can be divided only by a number of at least 1")
            if is_divided or not product.terms:
                raise self._error(sign, "what is divided here? Write (N-1)/2, or use commas")
            product //= other.constant
            is_divided = True
        return product

    def _has_variable(self, node: Node) -> bool:
        return any(token in ("N", "n") or self._is_counter(token) for token in _tokens(node))

    def _shows_arithmetic(self, token: Token) -> bool:
        return token.type in ("STAR", "SLASH") or self._is_counter(token)

    def _is_counter(self, token: Token) -> bool:
        return token.type == "LETTER" and token.lower() in self._all_counters

    def _unclear_dash(self, dash: Node) -> InputError:
        text = self._text.strip()
        if len(text) > _LONGEST_REWRITTEN or "\n" in text:
            text = "2-9"
        between_holes = r"(?<=[\w)\"])(?<![nN]) *[-–—−] *"
        as_ranges, as_rounds = (re.sub(between_holes, mark, text) for mark in ("..", ", "))
        cause = f"is this dash a range or two rounds? Write {as_ranges} or {as_rounds}"
        return self._error(dash, cause)

    def _error(self, node: Node, cause: str) -> InputError:
        return error_at(self._text, start_of(node), cause)


def _tokens(node: Node) -> list[Token]:
    if isinstance(node, Token):
        return [node]
    return [token for child in children_of(node) for token in _tokens(child)]
