"""What people write around a sequence: titles, round numbers, and words such as "box"."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from strategies.errors import error_at, excerpt
from strategies.notation.tokens import LINE, Kind, Token, whole

ROUND_WORDS = frozenset(
    {"round", "day", "night", "morning", "turn", "step", "move", "guess", "try", "attempt", "time"}
)
# These say nothing wherever they stand. Any other word must stand before every round.
FILLER_WORDS = frozenset(
    {"hole", "holes", "box", "boxes", "door", "doors", "check", "checks", "from"}
    | {"strategy", "sequence"}
)
_HEADER_WORDS = ROUND_WORDS | FILLER_WORDS
_HOLES = (Kind.NUMBER, Kind.NAME, Kind.N)
_PUNCTUATION = (Kind.SEPARATOR, Kind.COLON, Kind.DASH, Kind.DOT, Kind.CLOSE)
Line = list[Token]


@dataclass
class Labels:
    """Takes the labels off one text, and notes each that it finds."""

    text: str
    board_has_names: bool
    notes: list[str] = field(default_factory=list)

    def remove(self, tokens: list[Token]) -> list[Token]:
        """The tokens without titles, and with each numbered round in braces."""
        *body, end = tokens
        lines = self._split_lines(body)
        titles = self._count_titles(lines)
        for line in lines[:titles]:
            self.notes.append(f'"{excerpt(self._source(line))}" is taken as a title')
        if titles:
            body = [token for token in body if token.at >= lines[titles][0].at]
        header = lines[titles - 1] if titles else []
        rounds = self._numbered_lines(lines[titles:], header) or self._labelled_rounds(body)
        if rounds is None:
            return [*body, end]
        return [token for holes in rounds for token in self._braced(holes)] + [end]

    def _source(self, line: Line) -> str:
        return self.text[line[0].at : line[-1].end]

    def _split_lines(self, tokens: list[Token]) -> list[Line]:
        lines: list[Line] = [[]]
        for token in tokens:
            if token.kind is Kind.SEPARATOR and token.value == LINE:
                lines.append([])
            elif lines[-1] or token.kind is not Kind.SEPARATOR:
                lines[-1].append(token)
        return [line for line in lines if line]

    def _count_titles(self, lines: list[Line]) -> int:
        count = 0
        for line, following in pairwise(lines):
            words = {t.value for t in line if t.kind is Kind.WORD and len(t.value) > 1}
            if not words or line[0].kind not in (Kind.WORD, Kind.OTHER):
                break
            if line[0].value in ROUND_WORDS and [t.kind for t in line[1:2]] == [Kind.NUMBER]:
                break
            set_apart = line[-1].kind is Kind.COLON or re.search(
                r"\n[ \t,;]*\n", self.text[line[-1].end : following[0].at]
            )
            if any(t.kind in _HOLES or self._is_letter(t) for t in line):
                # Among holes, only prose is a title: anything less may be a round with a slip.
                own = words - _HEADER_WORDS - {t.value for t in following if t.kind is Kind.WORD}
                above_header = all(t.kind in (Kind.WORD, Kind.SEPARATOR) for t in following)
                in_prose = line[-1].kind is Kind.WORD and len(line[-1].value) > 1 and len(own) > 1
                if not own or not (set_apart or above_header or in_prose):
                    break
            elif self.board_has_names and not (set_apart or words & _HEADER_WORDS):
                break
            count += 1
        return count

    def _is_letter(self, token: Token) -> bool:
        return token.kind is Kind.WORD and len(token.value) == 1

    def _numbered_lines(self, lines: list[Line], header: Line) -> list[Line] | None:
        """Rounds from lines such as `1. 2` or `Monday: 2`, or from a table with a round column."""
        if len(lines) > 1 and len(lines[-1]) == 1 and lines[-1][0].kind is Kind.REPEAT:
            lines = [*lines[:-2], lines[-2] + lines[-1]]
        columns = [token for token in header if token.kind is Kind.WORD]
        is_table = len(columns) > 1 and columns[0].value.removesuffix("s") in ROUND_WORDS
        if not lines or not (is_table or (len(lines) > 1 and all(map(self._has_marker, lines)))):
            return None
        if is_table or all(line[0].kind is Kind.NUMBER for line in lines):
            self._require_counting([line[0] for line in lines])
        elif not all(line[0].kind is Kind.WORD for line in lines):
            return None
        self.notes.append("each line is a round, and starts with that round's label")
        return [self._after_label(line[0], line[1:]) for line in lines]

    def _has_marker(self, line: Line) -> bool:
        if len(line) < 3:
            return False
        spaced = line[2].at > line[1].end
        return line[1].kind is Kind.COLON or (line[1].kind in (Kind.DOT, Kind.CLOSE) and spaced)

    def _labelled_rounds(self, tokens: list[Token]) -> list[Line] | None:
        """Rounds from `Day 1: 2, Day 2: 3`, whatever the word is."""
        if len(tokens) < 3 or tokens[0].kind is not Kind.WORD or tokens[1].kind is not Kind.NUMBER:
            return None
        word = tokens[0].value
        starts = [
            at
            for at, (token, number) in enumerate(pairwise(tokens))
            if token.kind is Kind.WORD and token.value == word and number.kind is Kind.NUMBER
        ]
        parts = [tokens[a + 1 : b] for a, b in pairwise([*starts, len(tokens)])]
        rest = next((t for t in parts[0][1:] if t.kind not in _PUNCTUATION), None)
        if rest is None or rest.kind in (Kind.AND, Kind.TO, Kind.ELLIPSIS):
            return None
        marked = parts[0][1].kind is Kind.COLON or (len(parts) > 1 and word not in FILLER_WORDS)
        if not marked and word not in ROUND_WORDS:
            return None
        self._require_counting([part[0] for part in parts])
        self.notes.append(f'"{excerpt(word)}" and its number are taken as the label of a round')
        return [self._after_label(part[0], part[1:]) for part in parts]

    def _require_counting(self, numbers: list[Token]) -> None:
        first = int(numbers[0].value != "0")
        for expected, token in enumerate(numbers, first):
            if token.kind is not Kind.NUMBER or whole(self.text, token.at, token.value) != expected:
                raise error_at(
                    self.text,
                    token.at,
                    f"expected round number {expected} here: numbered rounds must count up by"
                    " one (write wait for a round with no check, or leave the numbers out)",
                )

    def _after_label(self, label: Token, tokens: Line) -> Line:
        start, stop = 0, len(tokens)
        while start < stop and tokens[start].kind in _PUNCTUATION:
            start += 1
        while start < stop and tokens[stop - 1].kind in (Kind.SEPARATOR, Kind.DOT):
            stop -= 1
        if start == stop:
            raise error_at(self.text, label.at, "this round has no hole: name one, or write wait")
        return tokens[start:stop]

    def _braced(self, holes: Line) -> Line:
        stop = next((at for at, t in enumerate(holes) if t.kind is Kind.REPEAT), len(holes))
        first, last = holes[0].at, holes[-1].end
        opening, closing = Token(Kind.OPEN, first, first, "round"), Token(Kind.CLOSE, last, last)
        return [opening, *holes[:stop], closing._replace(value="round"), *holes[stop:]]
