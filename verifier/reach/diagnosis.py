"""Why a sequence fails, in plain words."""

from itertools import chain, islice, pairwise

from strategies.notation.writer import describe_holes, write_hole
from strategies.sequence import unroll
from verifier.reach.decide import Hunt
from verifier.reach.escapes import Escape, checked_by_parity


def diagnose(hunt: Hunt, escape: Escape) -> tuple[str, ...]:
    odd, even = (set(chain.from_iterable(rounds)) for rounds in checked_by_parity(hunt))
    findings = (
        _parity_never_met(hunt, odd, even),
        _hideout(hunt, escape, odd, even),
        _slip(hunt, escape),
        _never_checked(hunt, odd | even),
    )
    return tuple(filter(None, findings)) or (
        "The bunny keeps clear of the checks without ever having to pass one.",
    )


def _name(hunt: Hunt, hole: int) -> str:
    return write_hole(hunt.game.board.holes[hole])


def _parity_never_met(hunt: Hunt, odd: set[int], even: set[int]) -> str | None:
    game, colours = hunt.game, hunt.game.colours
    if colours is None or len(hunt.rounds) + (hunt.repeat_from is not None) < 2:
        return None
    # The colour of the start from which a bunny could meet each check.
    met = {colours[hole] for hole in odd} | {1 - colours[hole] for hole in even}
    missed = [hole for hole in game.start_indices if colours[hole] not in met]
    if len(met) != 1 or not missed:
        return None
    total = len(game.start)
    share = (
        "half of all bunnies" if 2 * len(missed) == total else f"{len(missed)} of {total} bunnies"
    )
    holes = game.board.holes
    shifts = {
        (h + c) % 2 if isinstance(h, int) else None for h, c in zip(holes, colours, strict=True)
    }
    if shifts in ({0}, {1}):
        free, hunted = (
            ("odd", "even") if (colours[missed[0]] in shifts) is False else ("even", "odd")
        )
        pattern = f"{hunted} holes in odd rounds, {free} holes in even rounds"
        starts = f"an {free} hole"
    else:
        pattern = "every move crosses between two sides of the board, and the checks cross in step"
        starts = f"one of {describe_holes(game.board.named(missed))}"
    return (
        f"Each check's parity follows its round's parity: {pattern}. A bunny that starts in"
        f" {starts} always has the other parity, so {share} are never met."
    )


def _hideout(hunt: Hunt, escape: Escape, odd: set[int], even: set[int]) -> str | None:
    first, second = (escape.holes * 2)[:2]
    oscillates = set(escape.holes[::2]) == {first} and set(escape.holes[1::2]) <= {second}
    if not oscillates or first in odd or second in even or len(hunt.rounds) < 2 > len(escape.holes):
        return None
    if first == second:
        return f"Hole {_name(hunt, first)} is never checked, and the bunny may stay there."
    return (
        f"Hole {_name(hunt, first)} is never checked in an odd round, nor hole"
        f" {_name(hunt, second)} in an even one, so the bunny need only hop between them."
    )


def _slip(hunt: Hunt, escape: Escape) -> str | None:
    played = zip(unroll(*escape), hunt.unrolled(), strict=False)
    length = max(len(escape.holes), len(hunt.rounds)) + 1
    behind = None
    for number, ((hole, checks), (to, next_checks)) in enumerate(
        pairwise(islice(played, length)), 1
    ):
        if to in checks:
            if hole in next_checks:
                return (
                    f"The bunny slips past after round {number}: it hops from {_name(hunt, hole)}"
                    f" to {_name(hunt, to)} as the checks go the other way."
                )
            behind = behind or (
                f"The bunny slips past after round {number}: it hops from {_name(hunt, hole)}"
                f" into {_name(hunt, to)}, which has just been checked."
            )
    return behind


def _never_checked(hunt: Hunt, checked: set[int]) -> str | None:
    """Only holes that a bunny can return to for ever without meeting a check are worth naming."""
    game = hunt.game
    unchecked = {hole for hole in range(len(game.moves)) if hole not in checked}
    refuges = sorted(hole for hole in unchecked if not unchecked.isdisjoint(game.moves[hole]))
    if len(refuges) < 2:
        return None
    holes = describe_holes(game.board.named(refuges))
    return f"These holes are never checked, and each leads to another that is not: {holes}."
