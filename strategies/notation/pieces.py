"""Joins a flat run of rounds, ellipses and counts into items."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from strategies.errors import error_at
from strategies.notation.ellipses import LONGEST_BLOCK, fill_ellipsis
from strategies.notation.syntax import Item, Range, Times


@dataclass(frozen=True)
class Dots:
    at: int


@dataclass(frozen=True)
class Count:
    """`x4` or `twice`. It follows the rounds that it counts."""

    times: int
    at: int
    # Whether the count is surely for the one item before it, as in `1, (2, 3) x4`.
    takes_one_item: bool
    # Whether it may be for all that stands before it, as in `2, 3, 4 twice`.
    may_take_all: bool


Piece = Item | Dots | Count


def with_ellipses_filled(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces with each ellipsis, and the rounds that show its pattern, as a range or a loop."""
    joined: list[Piece] = []
    # The rounds since the last count or ellipsis. Only they can show a pattern.
    shown: list[Item] = []
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        at += 1
        if isinstance(piece, Count):
            joined += [*shown, piece]
            shown = []
        elif isinstance(piece, Dots):
            previous = joined[-1] if joined else None
            if len(shown) == 1 and isinstance(previous, Range) and previous.stride > 1:
                raise error_at(text, piece.at, "which stride? Write it out, as in 8..2 by 2")
            ahead = takewhile(_is_item, pieces[at : at + LONGEST_BLOCK])
            after = [item for item in ahead if isinstance(item, Item)]
            filled = fill_ellipsis(text, piece.at, shown, after)
            joined += [*shown[: -filled.before], filled.item]
            shown = []
            at += filled.after
        else:
            shown.append(piece)
    return [*joined, *shown]


def _is_item(piece: Piece) -> bool:
    return isinstance(piece, Item)


def joined_items(text: str, pieces: Sequence[Piece]) -> tuple[Item, ...]:
    """The items, once every ellipsis is filled and every count has taken its rounds."""
    items: list[Item] = []
    # The items since the last count.
    waiting: list[Item] = []
    for piece in with_ellipses_filled(text, pieces):
        if isinstance(piece, Item):
            waiting.append(piece)
        elif isinstance(piece, Count):
            if piece.takes_one_item or len(waiting) == 1:
                items += [*waiting[:-1], Times((waiting[-1],), piece.times, waiting[-1].at)]
            elif piece.may_take_all and piece is pieces[-1] and not items:
                items.append(Times(tuple(waiting), piece.times, waiting[0].at))
            else:
                count = f"x{piece.times}"
                cause = f"which rounds are counted? Write (1, 2) {count} or 1, (2) {count}"
                raise error_at(text, piece.at, cause)
            waiting = []
    return (*items, *waiting)
