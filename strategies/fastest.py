"""The strategy that wins a line in the fewest rounds, for any number of checks a round.

proofs/lines.md proves that it wins, and that nothing is faster. A *pass* checks every other hole
of a stretch, and moves the stretch along the line. One pass catches the bunnies that start on an
even hole. A second pass, played backwards, catches the others.
"""

from strategies.limits import require_whole
from strategies.sequence import CheckSequence


def fastest_on_line(holes: int, checks: int, base: int = 1) -> CheckSequence:
    """A shortest sequence that catches a bunny that must move. Holes are numbered from `base`."""
    require_whole(holes, "holes", 1)
    require_whole(checks, "checks", 1)
    rounds = _rounds(holes, checks)
    return CheckSequence(tuple(tuple(hole - 1 + base for hole in checked) for checked in rounds))


def _rounds(holes: int, checks: int) -> list[list[int]]:
    """The holes to check in each round, numbered from 1."""
    if holes <= checks:
        return [list(range(1, holes + 1))]
    if holes == 2:
        return [[1], [1]]

    first_pass = _pass(holes, checks, first_hole=2)
    # A round can be saved if the last rounds of both passes fit into one. The number of rounds is
    # then odd, so a bunny that starts on an odd hole also ends on one. The second pass is for those
    # bunnies, so it runs down from the last odd hole.
    last_odd_from_far_end = 1 if holes % 2 == 1 else 2
    far_pass = [
        [holes + 1 - hole for hole in checked]
        for checked in _pass(holes, checks, last_odd_from_far_end)
    ]
    shared_round = sorted(first_pass[-1] + far_pass[-1])
    if len(far_pass) == len(first_pass) and len(shared_round) <= checks:
        far_pass_backwards = [sorted(checked) for checked in reversed(far_pass[:-1])]
        return [*first_pass[:-1], shared_round, *far_pass_backwards]
    return first_pass + first_pass[::-1]


def _pass(holes: int, checks: int, first_hole: int) -> list[list[int]]:
    """The rounds that drive a bunny of `first_hole`'s parity to the far end, and catch it there."""
    # A bunny beyond the last check of a round can step back by one hole, and no further.
    advance = 2 * checks - 1
    return [
        list(range(front, min(front + 2 * checks, holes + 1), 2))
        for front in range(first_hole, holes, advance)
    ]
