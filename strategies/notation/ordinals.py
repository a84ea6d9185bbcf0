"""Rounds that are dated in words: `2 on the 1st day`, `First day: 2`, `On day 1, check 2`."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from strategies.notation.tokens import Kind, Token
from strategies.notation.words import HOLE_WORDS, ORDINAL_WORDS, ROUND_WORDS

_PREPOSITIONS = ("on", "in", "at")
_STARTS_OF_A_ROUND = (Kind.NUMBER, Kind.NAME, Kind.N, Kind.OPEN, Kind.COLON, Kind.DASH, Kind.WAIT)


class Date(NamedTuple):
    """Words that say which round is meant. They are the tokens from `start` up to `stop`."""

    start: int
    stop: int
    number: Token
    # Whether a word such as "day" says that this numbers a round. "First" may open a whole pass.
    names_a_round: bool
    # Whether it is as plain as "Day 1", with no ordinal, preposition or list number.
    is_plain: bool


class DatedRounds(NamedTuple):
    dates: list[Date]
    # The tokens that belong to each date.
    rounds: list[list[Token]]
    # A `repeat` after the last date.
    ending: list[Token]


def number_the_holes(tokens: list[Token]) -> list[Token]:
    """Read `the 2nd hole` as `the hole 2`."""
    tokens = list(tokens)
    for at in range(len(tokens) - 1):
        if not _is_word(tokens, at + 1, HOLE_WORDS):
            continue
        number = _ordinal(tokens[at])
        if number is None:
            continue
        # In "first box 2", the ordinal counts the rounds.
        if at + 2 == len(tokens) or tokens[at + 2].kind not in _STARTS_OF_A_ROUND:
            tokens[at : at + 2] = tokens[at + 1], number
    return tokens


def has_date(line: list[Token]) -> bool:
    """Whether the line dates a round in words, as `on the 1st day` does and `Day 1` does not."""
    return any(date.names_a_round and not date.is_plain for date in _dates(line))


def dated_rounds(tokens: list[Token]) -> DatedRounds | None:
    """The rounds, if a date opens each of them or a date closes each of them."""
    dates = list(_dates(tokens))
    if all(date.is_plain for date in dates):
        # There are no dates, or only those like "Day 1", which `labels` reads itself.
        return None
    if len(dates) == 1 and not dates[0].names_a_round:
        return None
    between = [tokens[date.stop : following.start] for date, following in pairwise(dates)]
    before = tokens[: dates[0].start]
    after = tokens[dates[-1].stop :]
    if all(token.kind is Kind.SEPARATOR for token in before):
        return DatedRounds(dates, [*between, after], [])
    ending = [token for token in after if token.kind not in (Kind.SEPARATOR, Kind.DOT)]
    if all(token.kind is Kind.REPEAT for token in ending):
        return DatedRounds(dates, [before, *between], ending)
    return None


def _dates(tokens: list[Token]) -> Iterator[Date]:
    at = 0
    while at < len(tokens):
        date = None if tokens[at].kind is Kind.SEPARATOR else _date_at(tokens, at)
        if date is None:
            at += 1
        else:
            yield date
            at = date.stop


def _date_at(tokens: list[Token], start: int) -> Date | None:
    """The date that begins at this token: `[1.] [on] [the] 1st [day]`, or `[1.] [on] day 1`."""
    at = start
    list_number = None
    if tokens[at].kind is Kind.NUMBER:
        if not _opens_list_item(tokens, at):
            return None
        list_number = tokens[at].value
        at += 2
    if _is_word(tokens, at, _PREPOSITIONS):
        at += 1
    if _is_word(tokens, at, ("the",)):
        at += 1
    if at + 1 >= len(tokens):
        return None
    number = _ordinal(tokens[at])
    if number is not None:
        names_a_round = _is_word(tokens, at + 1, ROUND_WORDS | {"check", "look"})
        stop = at + 2 if names_a_round else at + 1
        date = Date(start, stop, number, names_a_round, is_plain=False)
    elif _is_word(tokens, at, ROUND_WORDS) and tokens[at + 1].kind is Kind.NUMBER:
        date = Date(start, at + 2, tokens[at + 1], names_a_round=True, is_plain=at == start)
    else:
        return None
    return date if list_number in (None, date.number.value) else None


def _opens_list_item(tokens: list[Token], at: int) -> bool:
    opens_line = at == 0 or tokens[at - 1].is_line_end
    return opens_line and at + 1 < len(tokens) and tokens[at + 1].kind in (Kind.DOT, Kind.CLOSE)


def _is_word(tokens: list[Token], at: int, words: frozenset[str] | tuple[str, ...]) -> bool:
    return at < len(tokens) and tokens[at].kind is Kind.WORD and tokens[at].value in words


def _ordinal(token: Token) -> Token | None:
    """The number that `2nd` or `second` stands for."""
    if token.kind is Kind.ORDINAL:
        return token._replace(kind=Kind.NUMBER)
    if token.kind is Kind.WORD and token.value in ORDINAL_WORDS:
        return token._replace(kind=Kind.NUMBER, value=str(ORDINAL_WORDS.index(token.value) + 1))
    return None
