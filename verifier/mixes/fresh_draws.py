"""The bunny's best reply to a mix that is drawn afresh whenever its sequences end.

A *leg* is a walk through one draw. The bunny links legs, each beginning where the last one has
led. That is a small decision process on the states, which is solved in exact fractions.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from verifier.mixes.arena import Arena, Rounds, States
from verifier.mixes.bunny_reply import Meetings, Trail, walk_of
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached

# Python prints no whole number of more than 4,300 digits.
_MOST_BITS = 13_000
_WORK_PER_FRACTION = 10


class Leg(NamedTuple):
    trail: Trail
    # The rounds of the draw that the bunny lasts on average, and its chance of outlasting them.
    lasts: Fraction
    free: Fraction
    # Where the next draw finds it.
    leads_to: int


class BestWalk(NamedTuple):
    # None for a mean that is infinite.
    score: Fraction | None
    states: States
    loop_start: int | None = None


def best_walk(arena: Arena, mix: Mapping[Rounds, int], budget: Budget) -> BestWalk:
    """The best reply. A second draw is considered only if the first can leave a bunny free."""
    meetings = Meetings(arena, mix, budget)
    freest = meetings.best_reply(arena.start, per_round=0, if_free=1)
    if arena.by is not None and (arena.by == meetings.length or freest.free == 0):
        return BestWalk(Fraction(freest.free, meetings.total), freest.walk)
    if freest.free == 0:
        longest = meetings.best_reply(arena.start, per_round=1, if_free=0)
        return BestWalk(Fraction(longest.lasts, meetings.total), longest.walk)

    legs = _legs(meetings)
    if arena.by is None:
        return _escape(arena, legs) or _longest_on_average(arena, legs, budget)
    draws, further_rounds = divmod(arena.by, meetings.length)
    if (draws + 1) * meetings.total.bit_length() > _MOST_BITS:
        raise LimitReached("the exact chance has too many digits")
    stages = [legs] * draws
    if further_rounds > 0:
        beginnings: dict[Rounds, int] = {}
        for sequence, weight in mix.items():
            beginning = sequence[:further_rounds]
            beginnings[beginning] = beginnings.get(beginning, 0) + weight
        stages.append(_legs(Meetings(arena, beginnings, budget)))
    return _likeliest_free(arena, stages, budget)


def _legs(meetings: Meetings) -> list[list[Leg]]:
    """For each state, the longest-lasting leg from it for each end and each chance of being free.

    This is the programme of `bunny_reply`, with the first state and the free weight in its keys.
    """
    arena, total = meetings.arena, meetings.total
    table: dict[tuple[int, int, int, int], tuple[int, Trail]]
    table = {(state, state, 0, total): (0, None) for state in range(arena.state_count)}
    for hits, ahead in zip(meetings.hits, meetings.ahead, strict=True):
        following: dict[tuple[int, int, int, int], tuple[int, Trail]] = {}
        for (first, state, met, free), (lasts, trail) in table.items():
            still_free = free - meetings.weight_of(hits[state] & ~met)
            still_matter = (met | hits[state]) & ahead[state]
            for target in arena.moves[state]:
                key = (first, target, still_matter, still_free)
                if key not in following or following[key][0] < lasts + free:
                    following[key] = (lasts + free, (state, trail))
            meetings.spend_on_entry(len(following))
        table = following
    legs: list[list[Leg]] = [[] for _ in arena.moves]
    for (first, target, _, free), (lasts, trail) in table.items():
        legs[first].append(Leg(trail, Fraction(lasts, total), Fraction(free, total), target))
    return legs


def _likeliest_free(arena: Arena, stages: list[list[list[Leg]]], budget: Budget) -> BestWalk:
    chances = [Fraction(1)] * arena.state_count
    choices = []
    for legs in reversed(stages):
        budget.spend(_WORK_PER_FRACTION * sum(map(len, legs)))
        best = [max(own, key=lambda leg: leg.free * chances[leg.leads_to]) for own in legs]
        chances = [leg.free * chances[leg.leads_to] for leg in best]
        choices.append(best)
    first = state = max(arena.start, key=chances.__getitem__)
    walk: list[int] = []
    for best in reversed(choices):
        walk += walk_of(best[state].trail)
        state = best[state].leads_to
    return BestWalk(chances[first], tuple(walk))


def _escape(arena: Arena, legs: list[list[Leg]]) -> BestWalk | None:
    """A walk that has some chance of never being met: from some draw on, no sequence meets it."""
    safe = set(range(arena.state_count))
    while True:
        plan = {
            state: leg
            for state in safe
            for leg in legs[state]
            if leg.free == 1 and leg.leads_to in safe
        }
        if len(plan) == len(safe):
            break
        safe = set(plan)
    while not any(state in plan for state in arena.start):
        ways_in = {
            state: leg
            for state, own in enumerate(legs)
            for leg in own
            if state not in plan and leg.free > 0 and leg.leads_to in plan
        }
        if not ways_in:
            return None
        plan |= ways_in
    return _followed(plan, min(set(arena.start) & set(plan)), None)


def _longest_on_average(arena: Arena, legs: list[list[Leg]], budget: Budget) -> BestWalk:
    """Policy iteration: change to any leg that is better by the means of the present plan."""
    # Only from these states are all means known to be finite.
    reached = list(arena.start)
    for state in reached:
        reached += {leg.leads_to for leg in legs[state] if leg.free > 0}.difference(reached)
    plan = {state: max(legs[state], key=lambda leg: leg.lasts) for state in reached}
    means: dict[int, Fraction] = {}

    def mean_after(leg: Leg) -> Fraction:
        return leg.lasts + (leg.free and leg.free * means[leg.leads_to])

    while True:
        budget.spend(_WORK_PER_FRACTION * sum(map(len, legs)))
        means = {state: _mean_from(plan, state) for state in reached}
        best = {state: max(legs[state], key=mean_after) for state in reached}
        better = {state: leg for state, leg in best.items() if mean_after(leg) > means[state]}
        if not better:
            first = max(arena.start, key=means.__getitem__)
            return _followed(plan, first, means[first])
        plan |= better


def _route(plan: Mapping[int, Leg], state: int) -> tuple[list[Leg], int | None]:
    """The legs that the plan takes from this state, and the index from which they repeat."""
    places: dict[int, int] = {}
    while state not in places:
        places[state] = len(places)
        if plan[state].free == 0:
            return [plan[each] for each in places], None
        state = plan[state].leads_to
    return [plan[each] for each in places], places[state]


def _mean_from(plan: Mapping[int, Leg], state: int) -> Fraction:
    legs, loop_start = _route(plan, state)
    mean, free = Fraction(0), Fraction(1)
    if loop_start is not None:
        for leg in legs[loop_start:]:
            mean += free * leg.lasts
            free *= leg.free
        mean /= 1 - free
    for leg in reversed(legs[:loop_start]):
        mean = leg.lasts + leg.free * mean
    return mean


def _followed(plan: Mapping[int, Leg], state: int, score: Fraction | None) -> BestWalk:
    legs, loop_start = _route(plan, state)
    walks = [walk_of(leg.trail) for leg in legs]
    states = tuple(each for walk in walks for each in walk)
    return BestWalk(score, states, None if loop_start is None else loop_start * len(walks[0]))
