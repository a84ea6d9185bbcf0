"""The options of the random bunny: the weights of its moves, and checks that overlook it.

They change chances and never the possible moves, so no guarantee and no proof depends on them.
"""

from fractions import Fraction
from functools import cache
from math import gcd, lcm

from strategies.errors import InputError, excerpt
from verifier.model.board import Board, Weight, weight_value

# For each state, whole numbers in proportion to the chances of its moves.
MoveWeights = tuple[tuple[int, ...], ...]
# No chance may be below 1 in so many. Then no round underflows, and 0 always means impossible.
_LONGEST_ODDS = 10**100
_MOST_OVERLOOK = Fraction("0.999999")


def overlook_chance(overlook: object) -> Fraction:
    """The exact chance. A float counts as the decimal that Python prints for it."""
    chance = weight_value(str(overlook).strip())
    if chance is None or not 0 <= chance <= _MOST_OVERLOOK:
        raise InputError(
            "--overlook is a chance from 0 to 0.999999, such as 0.1 or 1/3, not"
            f" {excerpt(str(overlook))}"
        )
    if 0 < chance * _LONGEST_ODDS < 1:
        raise InputError("--overlook is 0, or at least 1e-100")
    return chance


def has_unequal_weights(board: Board) -> bool:
    """Whether the weights differ. One that is missing or no number differs from every other."""
    as_written = {weight for weights in board.weights or () for weight in weights}
    values = set(map(weight_value, as_written))
    return len(values) > 1 or None in values


def move_weights_of(board: Board) -> MoveWeights:
    """The board's weights, all of which must be positive numbers."""
    if board.weights is None:
        raise InputError(f"--weights needs a weight on every edge, and {board.name} has none")
    value_of = cache(weight_value)
    move_weights = []
    for source, weights in enumerate(board.weights):
        values = []
        for target, weight in zip(board.arcs[source], weights, strict=True):
            value = value_of(weight)
            if value is None or value <= 0:
                raise _bad_weight(board, source, target, weight)
            values.append(value)
        # A dead end has one move, which is to stay.
        whole = _as_whole_numbers(values) if values else (1,)
        if sum(whole) > min(whole) * _LONGEST_ODDS:
            hole = excerpt(board.holes[source])
            raise InputError(f"the weights give a move from {hole} a chance below 1e-100")
        move_weights.append(whole)
    return tuple(move_weights)


def _as_whole_numbers(values: list[Fraction]) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions."""
    denominator = lcm(*(value.denominator for value in values))
    whole = [value.numerator * (denominator // value.denominator) for value in values]
    divisor = gcd(*whole)
    return tuple(number // divisor for number in whole)


def _bad_weight(board: Board, source: int, target: int, weight: Weight) -> InputError:
    edge = f"the edge from {excerpt(board.holes[source])} to {excerpt(board.holes[target])}"
    has = "no weight" if weight is None else f'the weight "{excerpt(weight)}"'
    return InputError(f"--weights needs one positive number on every edge, and {edge} has {has}")
