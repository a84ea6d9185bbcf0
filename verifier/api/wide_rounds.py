"""Rounds of several checks that the author of some code may have meant as something else.

Without --checks, a round may have any number of checks. A whole sequence in the place of one round
would then check nearly every hole at once, and be proved far too easily.
"""

from collections.abc import Sequence

from strategies.errors import InputError, excerpt
from verifier.api.strategy_text import holes_of_round
from verifier.board import Board
from verifier.code.sources import Code, Command


def require_plausible(board: Board, rounds: Sequence[object], code: Code) -> None:
    """Refuse a doubtful round of code that gives its rounds one at a time."""
    if are_numbered_pairs(board, rounds):
        raise InputError(
            f"each round of {excerpt(code.name)} is two numbers, and one of them counts the rounds."
            " If both are holes, write --checks 2. Otherwise give the hole alone"
        )
    is_only_line = isinstance(code, Command) and len(rounds) == 1
    for number, checks in enumerate(rounds, 1):
        if type(checks) is int:
            continue
        holes = list(holes_of_round(board, checks))
        if len(holes) < 2:
            continue
        distinct = len(set(holes))
        # A sweep there and back names each hole twice.
        is_like_a_sweep = number == 1 and len(holes) > 2 and 2 * distinct <= len(holes)
        if is_only_line or is_like_a_sweep or _is_very_wide(distinct, board):
            raise InputError(
                f"round {number} has {len(holes):,} checks. If that is the whole sequence,"
                f" {_how_to_give_a_sequence(code)}\nIf they are meant for one round, write"
                f" --checks {distinct}"
            )


def _how_to_give_a_sequence(code: Code) -> str:
    if isinstance(code, Command):
        return "print each round on a line of its own."
    class_name, _, method = code.qualified_name.partition(".")
    if not method:
        return "return it from a function of N, with neither --per-round nor --look."
    return (
        "add a function that returns it, and name that with neither --per-round nor --look:\n"
        f"  def strategy(n):\n      return {class_name}(n).{method}()"
    )


def doubts(board: Board, rounds: Sequence[object], width: int) -> tuple[str, ...]:
    """Notes on doubtful rounds that a function returned or yielded. The widest has `width` checks.

    These are not refused, because programs that are written for an earlier release rely on them.
    """
    if width < 2:
        return ()
    if _is_very_wide(width, board):
        return (
            f"one round has {width:,} checks, since a list or range inside the result is"
            " one round. If those are meant one after another, write `yield from` or `*`",
        )
    if are_numbered_pairs(board, rounds):
        return (
            "each round is two numbers, and both are taken as holes. If one is the round's number,"
            " give the hole alone",
        )
    return ()


def are_numbered_pairs(board: Board, rounds: Sequence[object]) -> bool:
    """Whether the rounds look like pairs of a round's number and a hole, in either order."""
    if len(rounds) < 2:
        return False
    pairs = []
    for checks in rounds:
        holes = list(holes_of_round(board, checks))
        if len(holes) != 2:
            return False
        pairs.append(holes)
    from_zero = tuple(range(len(pairs)))
    from_one = tuple(range(1, len(pairs) + 1))
    return any(column in (from_zero, from_one) for column in zip(*pairs, strict=True))


def _is_very_wide(checks: int, board: Board) -> bool:
    """Whether a round checks more than half of the holes, and more than two."""
    return checks > 2 and 2 * checks > len(board.holes)
