"""Every walk is played against its sequence, move by move, before anyone sees it."""

from collections.abc import Sequence
from itertools import islice
from math import lcm

from strategies.sequence import unroll
from verifier.reach.decide import Hunt
from verifier.verdict import InternalError


def replay_escape(hunt: Hunt, walk: Sequence[int], loop_start: int | None) -> None:
    """Raise unless the walk is legal and no check ever meets it."""
    if hunt.repeat_from is None or loop_start is None:
        length = len(hunt.rounds)
        if hunt.repeat_from is not None or loop_start is not None or len(walk) != length:
            raise InternalError("an escape does not last as long as its sequence")
    else:
        # One round past the point where the walk and the sequence are back in step.
        periods = len(hunt.rounds) - hunt.repeat_from, len(walk) - loop_start
        length = max(hunt.repeat_from, loop_start) + lcm(*periods) + 1
    if _caught_in(hunt, walk, loop_start, length) is not None:
        raise InternalError("an escape is caught when replayed")


def replay_capture(hunt: Hunt, walk: Sequence[int]) -> None:
    """Raise unless the walk is legal and first met in its last round."""
    if _caught_in(hunt, walk, None, len(walk)) != len(walk):
        raise InternalError("the longest walk is not caught in its last round when replayed")


def _caught_in(hunt: Hunt, walk: Sequence[int], loop_start: int | None, length: int) -> int | None:
    options: Sequence[int] = hunt.game.start_indices
    played = zip(unroll(walk, loop_start), hunt.unrolled(), strict=False)
    for number, (hole, checks) in enumerate(islice(played, length), 1):
        if hole not in options:
            raise InternalError(f"a walk makes an illegal move into round {number}")
        if hole in checks:
            return number
        options = hunt.flight.moves(hole, checks)
    return None
