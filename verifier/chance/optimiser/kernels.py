"""The optimiser's inner loops. They run as plain Python, or compiled, with the same results.

The functions share their arguments:

- `plan` has a row of holes for each round. The number of holes stands for no check.
- `near[h]` is how far hole h is from the nearest check of one round. `measure` fills it in, and
  only a bunny that flees needs it. Such a bunny has no hidden states and no weights.
- `later[s]` is the cost still to come of a bunny that is in state s in the next round.
"""

from typing import Any, NamedTuple

import numpy as np

from verifier.model.flight import distance_fled_to

Array = np.ndarray[Any, Any]
# A chance that is positive never drops below this, so a zero always means that no bunny is there.
FAINT = 1e-60
# A check stays in the plan unless another is better by this factor, which is more than rounding.
_LOYALTY = 1 + 1e-12
# Against a fleeing bunny, about this many holes from all over the board are tried for each check.
_FLIGHT_TRIES = 24


class Arrays(NamedTuple):
    """A game and its goal, in the form that Numba takes."""

    # The moves from state s are `first[s]` up to `first[s + 1]` in `targets` and `chance`. A state
    # in which the bunny leaves the chain has none.
    first: Array
    targets: Array
    chance: Array
    # The states in hole h are `first_state[h]` up to `first_state[h + 1]` in `states`. "No check"
    # counts as a last hole, with no states.
    first_state: Array
    states: Array
    # For each state, its hole. It is empty unless there are hidden states.
    hole_of: Array
    # `distance[c, h]` is how far hole h is from check c. It has no rows unless the bunny flees.
    distance: Array
    toll: Array
    overlook: float


def backward(game: Arrays, plan: Array, table: Array) -> None:
    """Fill `table[t]` with the cost still to come from each state. The last row must be given."""
    first, targets, chance, first_state, states, _, distance, toll, overlook = game
    size = len(toll)
    near = np.zeros(size, np.int64)
    for t in range(len(plan) - 1, -1, -1):
        now, later = table[t], table[t + 1]
        if len(distance):
            measure(distance, plan[t], near)
            for state in range(size):
                survives = 1.0 if near[state] > 0 else overlook
                onward = mean_in_flight(first, targets, near, later, state)
                now[state] = toll[state] + survives * onward
        else:
            for state in range(size):
                total = 0.0
                for move in range(first[state], first[state + 1]):
                    total += chance[move] * later[targets[move]]
                now[state] = toll[state] + total
            for hole in plan[t]:
                for at in range(first_state[hole], first_state[hole + 1]):
                    onward = mean_of_moves(first, targets, chance, later, states[at])
                    now[states[at]] = toll[states[at]] + overlook * onward


def forward(game: Arrays, plan: Array, table: Array, start: Array, repick: bool) -> float:
    """The plan's cost from `start`, with each round first picked anew if `repick`.

    `table` comes in as `backward` leaves it, and goes out with the chances before each round.
    """
    toll = game.toll
    size = len(toll)
    cost = 0.0
    chances = start.copy()
    scratch = np.zeros(size + 1)
    near = np.zeros(size, np.int64)
    for t in range(len(plan)):
        checks, now = plan[t], table[t]
        if repick and len(game.distance):
            pick_against_flight(game, checks, chances, table[t + 1], near, t)
        elif repick:
            pick(game, checks, chances, now, table[t + 1], scratch)
        for state in range(size):
            now[state] = chances[state]
            cost += chances[state] * toll[state]
        move_on(game, checks, now, chances, scratch, near)
    last = table[len(plan)]
    for state in range(size):
        cost += chances[state] * last[state]
        last[state] = chances[state]
    return float(cost)


def pick(
    game: Arrays, checks: Array, chances: Array, now: Array, later: Array, scores: Array
) -> None:
    """Re-pick the `checks` of a round. A hole scores the cost that catching its bunnies saves."""
    first, targets, chance, first_state, states, hole_of, _, toll, _ = game
    if len(hole_of):
        scores[:] = 0
        for state in range(len(chances)):
            scores[hole_of[state]] += chances[state] * (now[state] - toll[state])
    else:
        for hole in range(len(chances)):
            scores[hole] = chances[hole] * (now[hole] - toll[hole])
    # `now` has the present checks in it, so what those save is worked out from the next round.
    for hole in checks:
        saved = 0.0
        for at in range(first_state[hole], first_state[hole + 1]):
            saved += chances[states[at]] * mean_of_moves(first, targets, chance, later, states[at])
        scores[hole] = saved * _LOYALTY
    hole_count = len(first_state) - 2
    for slot in range(len(checks)):
        checks[slot] = scores[:hole_count].argmax()
        scores[checks[slot]] = -1


def move_on(
    game: Arrays, checks: Array, before: Array, after: Array, free: Array, near: Array
) -> None:
    """Fill `after` with the chances one round after `before`. `free` is scratch space."""
    first, targets, chance, first_state, states, _, distance, _, overlook = game
    for state in range(len(after)):
        free[state] = before[state]
        after[state] = 0.0
    for hole in checks:
        for at in range(first_state[hole], first_state[hole + 1]):
            free[states[at]] = before[states[at]] * overlook
    if len(distance):
        measure(distance, checks, near)
        for hole in range(len(after)):
            if free[hole] > 0:
                far, count = farthest(first, targets, near, hole)
                for move in range(first[hole], first[hole + 1]):
                    if near[targets[move]] == far:
                        after[targets[move]] += max(FAINT, free[hole] / count)
    else:
        for state in range(len(after)):
            here = free[state]
            if here > 0:
                for move in range(first[state], first[state + 1]):
                    after[targets[move]] += max(FAINT, here * chance[move])


def mean_of_moves(first: Array, targets: Array, chance: Array, values: Array, state: int) -> float:
    """The mean of `values` over the moves from `state`."""
    total = 0.0
    for move in range(first[state], first[state + 1]):
        total += chance[move] * values[targets[move]]
    return total


def measure(distance: Array, checks: Array, near: Array) -> None:
    """Fill `near` with each hole's distance from the nearest of the checks."""
    for hole in range(len(near)):
        near[hole] = len(near)
    for check in checks:
        for hole in range(len(near)):
            near[hole] = min(near[hole], distance[check, hole])


def farthest(first: Array, targets: Array, near: Array, hole: int) -> tuple[int, int]:
    """How far from the checks the best moves end, and how many they are."""
    options = targets[first[hole] : first[hole + 1]]
    far = distance_fled_to(options, near)
    count = 0
    for option in options:
        if near[option] == far:
            count += 1
    return far, count


def mean_in_flight(first: Array, targets: Array, near: Array, values: Array, hole: int) -> float:
    """The mean of `values` over the moves from `hole` that end farthest from the checks."""
    far, count = farthest(first, targets, near, hole)
    total = 0.0
    for move in range(first[hole], first[hole + 1]):
        if near[targets[move]] == far:
            total += values[targets[move]]
    return total / count if count else 0.0


def pick_against_flight(
    game: Arrays, checks: Array, chances: Array, later: Array, near: Array, t: int
) -> None:
    """Re-pick the `checks` of round t, one by one, against a bunny that flees.

    A check steers every bunny, so each candidate has to be played out. The candidates are the holes
    near the present check, the hole with most at stake, no check, and a sample that shifts with t.
    """
    first, targets, distance, overlook = game.first, game.targets, game.distance, game.overlook
    size = len(chances)
    sample_step = 1 + size // _FLIGHT_TRIES
    most_at_stake = (chances * later).argmax()
    measure(distance, checks, near)
    least = cost_after(first, targets, near, overlook, chances, later)
    for slot in range(len(checks)):
        present = checks[slot]
        best = present
        for hole in range(size + 1):
            if hole == present:
                continue
            nearby = present < size and hole < size and distance[present, hole] <= 2
            if nearby or hole in (most_at_stake, size) or (hole + t) % sample_step == 0:
                checks[slot] = hole
                measure(distance, checks, near)
                cost = cost_after(first, targets, near, overlook, chances, later)
                if cost * _LOYALTY < least:
                    best = hole
                    least = cost
        checks[slot] = best


def cost_after(
    first: Array, targets: Array, near: Array, overlook: float, chances: Array, later: Array
) -> float:
    """The cost that is still to come after a round whose checks are so `near`."""
    cost = 0.0
    for hole in range(len(chances)):
        free = chances[hole] if near[hole] > 0 else chances[hole] * overlook
        if free > 0:
            cost += free * mean_in_flight(first, targets, near, later, hole)
    return cost


# What `backward` and `forward` call. Numba must be told of each before it compiles those two.
HELPERS = (
    distance_fled_to,
    pick,
    move_on,
    mean_of_moves,
    measure,
    farthest,
    mean_in_flight,
    pick_against_flight,
    cost_after,
)
