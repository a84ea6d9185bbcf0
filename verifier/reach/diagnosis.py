"""Why a sequence fails, in plain words."""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import cast

from strategies.notation.writer import describe_holes, write_hole
from verifier.reach.escapes import Escape, deadly_by_parity
from verifier.reach.hunt import Hunt


def diagnose(hunt: Hunt, escape: Escape) -> tuple[str, ...]:
    """A sentence for each reason that applies, or else a general one."""
    # Below, `odd` and `even` are the states that are deadly in some odd round, and in some even.
    odd, even = deadly_by_parity(hunt)
    findings = (
        _parity_never_met(hunt, odd, even),
        _hideout(hunt, escape, odd, even),
        _out_of_reach(hunt, escape),
        _slip(hunt, escape),
        _never_checked(hunt, odd | even),
    )
    reasons = tuple(finding for finding in findings if finding is not None)
    if reasons:
        return reasons
    return (
        "This bunny keeps clear of the checks, and never enters a hole that has just been checked.",
    )


def _name(hunt: Hunt, state: int) -> str:
    return write_hole(hunt.game.states.holes[state])


def _names(hunt: Hunt, states: Iterable[int]) -> str:
    return describe_holes(hunt.game.states.named(states))


def _place(hunt: Hunt) -> str:
    """The word for where a bunny is."""
    return "hole" if hunt.game.rules.one_state_to_a_hole else "state"


def _parity_never_met(hunt: Hunt, odd: set[int], even: set[int]) -> str | None:
    """Every check is aimed at the bunnies that start on one colour, and none at the others."""
    game = hunt.game
    colours = game.colours
    is_one_round = hunt.moments == 1 and hunt.repeat_from is None
    if colours is None or is_one_round:
        return None
    # The colour of the start from which a bunny could meet each check.
    met = {colours[state] for state in odd} | {1 - colours[state] for state in even}
    missed = [state for state in game.start_indices if colours[state] not in met]
    if len(met) != 1 or not missed:
        return None
    total = len(game.start)
    if 2 * len(missed) == total:
        share = "half of all bunnies"
    else:
        share = f"{len(missed)} of {total} bunnies"
    if game.sides_are_odd_and_even:
        odd_starts_are_missed = cast(int, game.states.holes[missed[0]]) % 2 == 1
        free = "odd" if odd_starts_are_missed else "even"
        hunted = "even" if odd_starts_are_missed else "odd"
        pattern = f"{hunted} holes in odd rounds, {free} holes in even rounds"
        starts = f"an {free} hole"
    else:
        pattern = "every move crosses between two sides of the board, and the checks cross in step"
        starts = f"one of {_names(hunt, missed)}"
    return (
        f"Each check's parity follows its round's parity: {pattern}. A bunny that starts in"
        f" {starts} always has the other parity, so {share} are never met."
    )


def _hideout(hunt: Hunt, escape: Escape, odd: set[int], even: set[int]) -> str | None:
    """The escape keeps to one or two states, which the checks never reach in time."""
    if len(escape.items) == 1 and hunt.moments == 1:
        return None
    # A loop is followed until it has been left again, since it may not go back to the first state.
    states = list(islice(escape, len(escape.items) + 2))
    first, second = states[:2]
    oscillates = set(states[::2]) == {first} and set(states[1::2]) == {second}
    if not oscillates or first in odd or second in even:
        return None
    place = _place(hunt)
    subject = f"{place.capitalize()} {_name(hunt, first)}"
    is_one_hop = len(states) == 2
    if is_one_hop and first not in hunt.game.moves[second]:
        return None
    if first == second:
        return f"{subject} is never checked, and the bunny may stay there."
    deadly = "checked or poisoned" if hunt.game.rules.catches_on_landing else "checked"
    return (
        f"{subject} is never {deadly} in an odd round, nor {place} {_name(hunt, second)} in an"
        " even one, so the bunny need only hop between them."
    )


def _out_of_reach(hunt: Hunt, escape: Escape) -> str | None:
    """The escape visits a hidden state that is in no hole."""
    hole_of = hunt.game.rules.hole_of
    for number, state in enumerate(escape.items, 1):
        if hole_of[state] is None:
            # With poison, an escape ends with the landing that follows the last round.
            is_last_landing = hunt.rounds.ends and number > len(hunt.rounds.items)
            when = f"After round {number - 1}" if is_last_landing else f"In round {number}"
            return (
                f"{when} the bunny is in state {_name(hunt, state)}, which is in no"
                " hole, so no check can catch it there."
            )
    return None


def _slip(hunt: Hunt, escape: Escape) -> str | None:
    """The first swap of places with the hunter, or else the first hop into a hole just checked."""
    hole_of = hunt.game.rules.hole_of
    length = hunt.moments if escape.ends else escape.back_in_step_with(hunt.checks) + 1
    played = islice(zip(escape, hunt.checks, strict=False), length)
    first_hop_behind = None
    for number, ((state, checks), (to, next_checks)) in enumerate(pairwise(played), 1):
        if hole_of[to] not in checks:
            continue
        hop = f"The bunny slips past after round {number}: it hops from {_name(hunt, state)}"
        if hole_of[state] in next_checks:
            return f"{hop} to {_name(hunt, to)} as the checks go the other way."
        if first_hop_behind is None:
            first_hop_behind = f"{hop} into {_name(hunt, to)}, which has just been checked."
    return first_hop_behind


def _never_checked(hunt: Hunt, checked: set[int]) -> str | None:
    """Unchecked places are worth naming only if a bunny can go from one to another."""
    moves = hunt.game.moves
    unchecked = set(range(len(moves))) - checked
    refuges = [
        state
        for state in sorted(unchecked)
        if any(to != state and to in unchecked for to in moves[state])
    ]
    if len(refuges) < 2:
        return None
    return (
        f"These {_place(hunt)}s are never checked, and each leads to another that is not:"
        f" {_names(hunt, refuges)}."
    )
