"""Every walk is played against its sequence, move by move, before anyone sees it."""

from collections.abc import Sequence
from itertools import islice

from verifier.model.board import Checks
from verifier.model.looping import Looping
from verifier.model.verdict import InternalError
from verifier.reach.hunt import Hunt


def replay_escape(hunt: Hunt, walk: Looping[int]) -> None:
    """Raise unless the walk is legal and is never caught."""
    if hunt.deadly.ends or walk.ends:
        length = hunt.moments
        if hunt.deadly.ends != walk.ends or len(walk.items) != length:
            raise InternalError("an escape does not last as long as its sequence")
    else:
        # One further moment is needed to test the move that closes the loop.
        length = walk.back_in_step_with(hunt.deadly) + 1
    if _moments_until_caught(hunt, walk, length) is not None:
        raise InternalError("an escape is caught when replayed")


def replay_capture(hunt: Hunt, walk: Sequence[int]) -> None:
    """Raise unless the walk is legal, and is caught at its last moment and no sooner."""
    if _moments_until_caught(hunt, Looping(walk), len(walk)) != len(walk):
        raise InternalError("the longest walk is not caught in its last round when replayed")


def _moments_until_caught(hunt: Hunt, walk: Looping[int], length: int) -> int | None:
    """How many moments the walk lasts, or None if it gets through the first `length` of them."""
    allows = hunt.choice.allows
    earlier_state: int | None = None
    earlier_checks: Checks = ()
    played = zip(walk, hunt.checks, hunt.deadly, strict=False)
    for number, (state, checks, deadly) in enumerate(islice(played, length), 1):
        if earlier_state is None:
            is_legal = state in hunt.game.start_indices
        else:
            is_legal = allows(earlier_state, state, earlier_checks)
        if not is_legal:
            raise InternalError(f"a walk makes an illegal move into round {number}")
        if state in deadly:
            return number
        earlier_state, earlier_checks = state, checks
    return None
