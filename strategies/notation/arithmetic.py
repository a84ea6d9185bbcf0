"""Holes that are worked out from N and from counters: `N/2`, `2*i+1`, `N-i`.

The same signs also separate rounds (`2/3/4`, `2-3-4`), join checks (`1+N`) and count (`2*3`).
So tokens are a formula only where those readings make no sense.
"""

from bisect import bisect_left
from dataclasses import dataclass

from strategies.formulas import Formula, N
from strategies.notation.tokens import Cursor, Kind, Token, whole

_MOST_TOKENS = 100
# The reader stops soon after _MOST_TOKENS, and never looks this far ahead.
_REACH = 2 * _MOST_TOKENS
_VARIABLES = (Kind.N, Kind.COUNTER)


class FormulaFinder:
    """Finds the formulas of one text.

    It is asked at every hole, and reading ahead is slow. So it reads only where there is both a
    variable and a sign of arithmetic within reach.
    """

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        tokens = cursor.tokens
        self._variables = [at for at, token in enumerate(tokens) if token.kind in _VARIABLES]
        self._signs: list[int] = []
        if self._variables:
            self._signs = [at for at in range(len(tokens)) if self._shows_arithmetic(at)]

    def ahead(self) -> tuple[Formula, int] | None:
        """The formula that begins at the cursor, if one does, and how many tokens it takes."""
        if self._is_within_reach(self._variables) and self._is_within_reach(self._signs):
            return _read_formula(self._cursor)
        return None

    def _shows_arithmetic(self, at: int) -> bool:
        """Whether this token is a counter, a `*`, a `/`, or the N of `2N`."""
        tokens = self._cursor.tokens
        token = tokens[at]
        if token.kind is Kind.N:
            return tokens[at - 1].kind is Kind.NUMBER
        return token.kind is Kind.COUNTER or self._cursor.text.startswith(("*", "/"), token.at)

    def _is_within_reach(self, positions: list[int]) -> bool:
        here = self._cursor.position
        nearest = bisect_left(positions, here)
        return nearest < len(positions) and positions[nearest] < here + _REACH


def _read_formula(cursor: Cursor) -> tuple[Formula, int] | None:
    reader = _FormulaReader(cursor)
    formula = reader.sum()
    if formula is None:
        return None
    tokens = [cursor.peek(ahead) for ahead in range(reader.used)]
    kinds = {token.kind for token in tokens}
    if kinds.isdisjoint(_VARIABLES):
        return None
    # `(N-1)*2` is no product: it checks hole N-1 twice.
    multiplies = reader.multiplies and tokens[0].kind is not Kind.OPEN
    if not (Kind.COUNTER in kinds or reader.divides or multiplies):
        return None
    if reader.complaint is not None:
        raise cursor.error(*reader.complaint)
    if reader.divides and cursor.text.endswith("/", 0, tokens[0].at):
        raise cursor.error(tokens[0].at, "does / divide or separate rounds? Separate with commas")
    if reader.used >= _MOST_TOKENS:
        raise cursor.error(tokens[0].at, f"a hole's formula has at most {_MOST_TOKENS} symbols")
    return formula, reader.used


@dataclass
class _FormulaReader:
    """Reads the longest formula ahead of a cursor, without moving the cursor."""

    cursor: Cursor
    # How many tokens have been read.
    used: int = 0
    multiplies: bool = False
    divides: bool = False
    # Where and why the tokens are wrong, if they do turn out to be a formula.
    complaint: tuple[int, str] | None = None

    def _next(self) -> Token:
        return self.cursor.peek(self.used)

    def _sign(self) -> str:
        """The text of the next token, with every kind of dash as a minus sign."""
        token = self._next()
        return "-" if token.kind is Kind.DASH else self.cursor.text[token.at : token.end]

    def sum(self) -> Formula | None:
        total: Formula | None = None
        while self.used < _MOST_TOKENS:
            start = self.used
            sign = self._sign()
            if sign == "-" or (sign == "+" and total is not None):
                self.used += 1
            elif total is not None:
                break
            term = self._product()
            if term is None:
                self.used = start
                break
            if sign == "-":
                term *= -1
            total = term if total is None else total + term
        return total

    def _product(self) -> Formula | None:
        product = self._factor()
        divided = False
        while product is not None and self.used < _MOST_TOKENS:
            start = self.used
            token = self._next()
            sign = self._sign()
            if sign == "/":
                self.used += 1
                if self._next().kind is not Kind.NUMBER:
                    self.used = start
                    if product.terms:
                        self.divides = True
                        self.complaint = token.at, "a hole can be divided by a number only"
                    break
                product = self._divided(product, token, again=divided)
                divided = True
                continue
            other = self._multiplier(token, sign)
            if other is None:
                self.used = start
                break
            self.multiplies = True
            # Exactly one side must hold N or a counter, so that the hole stays linear.
            if bool(product.terms) == bool(other.terms):
                self.complaint = token.at, "multiply N or a counter by a number, as in 2*i"
            product = product * other.constant if product.terms else other * product.constant
        return product

    def _multiplier(self, token: Token, sign: str) -> Formula | None:
        """Read the second factor of a product, if one follows."""
        if token.kind is Kind.TIMES and sign.startswith("*"):
            # The tokenizer has read `*2` as a count.
            self.used += 1
            return Formula(token.value)
        previous = self.cursor.peek(self.used - 1)
        # A number directly before a variable multiplies it, as in 2N.
        is_implied = previous.kind is Kind.NUMBER and token.kind in _VARIABLES
        if sign == "*":
            self.used += 1
        elif not is_implied or previous.end != token.at:
            return None
        return self._factor()

    def _divided(self, formula: Formula, slash: Token, again: bool) -> Formula:
        token = self._next()
        self.used += 1
        self.divides = True
        divisor = whole(self.cursor.text, token.at, token.value)
        if divisor == 0:
            self.complaint = token.at, "nothing can be divided by 0"
        elif again or not formula.terms:
            self.complaint = slash.at, "what is divided here? Put it in brackets, as in (N-1)/2"
        return formula // max(divisor, 1)

    def _factor(self) -> Formula | None:
        token = self._next()
        self.used += 1
        if token.kind is Kind.NUMBER:
            return Formula(whole(self.cursor.text, token.at, token.value))
        if token.kind is Kind.N:
            return N
        if token.kind is Kind.COUNTER:
            return Formula.variable(token.value)
        if token.kind is not Kind.OPEN or token.value != "(":
            return None
        inside = self.sum()
        is_closed = self._next().kind is Kind.CLOSE and self._next().value == ")"
        self.used += 1
        return inside if is_closed else None
