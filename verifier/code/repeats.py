"""The repeating sequence that the first rounds of an endless strategy seem to follow."""

from collections.abc import Sequence

from strategies.sequence import CheckSequence, Round


def repeating_form(seen: CheckSequence) -> CheckSequence | None:
    """The shortest sequence with a cycle that begins with the rounds seen.

    The cycle must have been seen twice, and must fill at least the second half of the rounds.
    """
    total = len(seen)
    # A "tail" is a number of rounds at the end. Reversed, every tail is a start of the sequence.
    overlaps = _overlaps(seen.rounds[::-1])
    # The period of a tail is its length less its overlap. So it holds two whole cycles if the
    # overlap is at least half of it.
    long_tails = range(total, (total - 1) // 2, -1)
    repeating_tails = [tail for tail in long_tails if 2 * overlaps[tail] >= tail]
    if not repeating_tails:
        return None
    # The opening and one cycle take all the rounds but the overlap, so the largest overlap is best.
    tail = max(repeating_tails, key=overlaps.__getitem__)
    return CheckSequence(seen.rounds[: total - overlaps[tail]], total - tail)


def _overlaps(rounds: Sequence[Round]) -> list[int]:
    """For each k, the length of the longest proper start of `rounds[:k]` that is also its end.

    This is the table of Knuth, Morris and Pratt.
    """
    overlaps = [0, 0]
    overlap = 0
    for checks in rounds[1:]:
        # Equal rounds usually share one tuple, and identity is much quicker to test than equality.
        if rounds[overlap] is checks:
            overlap += 1
        else:
            while overlap > 0 and rounds[overlap] != checks:
                overlap = overlaps[overlap]
            if rounds[overlap] == checks:
                overlap += 1
        overlaps.append(overlap)
    return overlaps
