"""The optimiser's inner loops. They run as plain Python, or compiled, with the same results.

The functions share their arguments:

- `plan` has a row of holes for each round. The number of holes, `size`, stands for no check.
- The moves from hole h are `targets[first[h] : first[h + 1]]`.
- `distance[c, h]` is how far hole h is from check c. It has no rows unless the bunny flees.
- `near[h]` is how far hole h is from the nearest check of one round. `measure` fills it in. Unless
  the bunny flees it stays all 0, so that every move counts as a farthest one.
- `later[h]` is the mean number of rounds left for a bunny that is in hole h in the next round.
"""

from typing import Any

import numpy as np

from verifier.model.flight import distance_fled_to

Array = np.ndarray[Any, Any]
# A chance that is positive never drops below this, so a zero always means that no bunny is there.
FAINT = 1e-60
# A check stays in the plan unless another is better by this factor, which is more than rounding.
_LOYALTY = 1 + 1e-12
# Against a fleeing bunny, about this many holes from all over the board are tried for each check.
_FLIGHT_TRIES = 24


def backward(first: Array, targets: Array, distance: Array, plan: Array, table: Array) -> None:
    """Fill `table[t]` with the mean rounds left from each hole. The last row must be given."""
    size = len(first) - 1
    near = np.zeros(size, np.int64)
    for t in range(len(plan) - 1, -1, -1):
        now, later = table[t], table[t + 1]
        if len(distance):
            measure(distance, plan[t], near)
            for hole in range(size):
                now[hole] = 1 + mean_in_flight(first, targets, near, later, hole)
        else:
            for hole in range(size):
                total = 0.0
                for move in range(first[hole], first[hole + 1]):
                    total += later[targets[move]]
                now[hole] = 1 + total / (first[hole + 1] - first[hole])
        for hole in plan[t]:
            if hole < size:
                now[hole] = 1


def forward(
    first: Array,
    targets: Array,
    distance: Array,
    plan: Array,
    table: Array,
    start: Array,
    repick: bool,
) -> float:
    """The plan's mean from `start`, with each round first picked anew if `repick`.

    `table` comes in as `backward` leaves it, and goes out with the chances before each round.
    """
    size = len(first) - 1
    mean = 0.0
    chances = start.copy()
    scores = np.zeros(size)
    near = np.zeros(size, np.int64)
    for t in range(len(plan)):
        checks, now = plan[t], table[t]
        if repick and len(distance):
            pick_against_flight(first, targets, distance, checks, chances, table[t + 1], near, t)
        elif repick:
            # A hole scores the rounds that checking it saves. For the holes that the plan checks
            # already, `now` holds 1, so their savings are worked out from the next round.
            for hole in range(size):
                scores[hole] = chances[hole] * (now[hole] - 1)
            for hole in checks:
                if hole < size:
                    saved = mean_in_flight(first, targets, near, table[t + 1], hole)
                    scores[hole] = chances[hole] * saved * _LOYALTY
            for slot in range(len(checks)):
                checks[slot] = scores.argmax()
                scores[checks[slot]] = -1
        for hole in range(size):
            now[hole] = chances[hole]
            mean += chances[hole]
        move_on(first, targets, distance, checks, now, chances, scores, near)
    last = table[len(plan)]
    for hole in range(size):
        mean += chances[hole] * last[hole]
        last[hole] = chances[hole]
    return float(mean)


def move_on(
    first: Array,
    targets: Array,
    distance: Array,
    checks: Array,
    before: Array,
    after: Array,
    free: Array,
    near: Array,
) -> None:
    """Fill `after` with the chances one round after `before`. `free` is scratch space."""
    for hole in range(len(after)):
        free[hole] = before[hole]
        after[hole] = 0.0
    for hole in checks:
        if hole < len(after):
            free[hole] = 0.0
    if len(distance):
        measure(distance, checks, near)
        for hole in range(len(after)):
            if free[hole] > 0:
                far, count = farthest(first, targets, near, hole)
                for move in range(first[hole], first[hole + 1]):
                    if near[targets[move]] == far:
                        after[targets[move]] += max(FAINT, free[hole] / count)
    else:
        for hole in range(len(after)):
            if free[hole] > 0:
                share = max(FAINT, free[hole] / (first[hole + 1] - first[hole]))
                for move in range(first[hole], first[hole + 1]):
                    after[targets[move]] += share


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
    return total / count


def pick_against_flight(
    first: Array,
    targets: Array,
    distance: Array,
    checks: Array,
    chances: Array,
    later: Array,
    near: Array,
    t: int,
) -> None:
    """Re-pick the `checks` of round t, one by one, against a bunny that flees.

    A check steers every bunny, so each candidate has to be played out. The candidates are the holes
    near the present check, the hole with most at stake, no check, and a sample that shifts with t.
    """
    size = len(chances)
    sample_step = 1 + size // _FLIGHT_TRIES
    most_at_stake = (chances * later).argmax()
    least = mean_after(first, targets, distance, checks, chances, later, near)
    for slot in range(len(checks)):
        present = checks[slot]
        best = present
        for hole in range(size + 1):
            if hole == present:
                continue
            nearby = present < size and hole < size and distance[present, hole] <= 2
            if nearby or hole in (most_at_stake, size) or (hole + t) % sample_step == 0:
                checks[slot] = hole
                mean = mean_after(first, targets, distance, checks, chances, later, near)
                if mean * _LOYALTY < least:
                    best = hole
                    least = mean
        checks[slot] = best


def mean_after(
    first: Array,
    targets: Array,
    distance: Array,
    checks: Array,
    chances: Array,
    later: Array,
    near: Array,
) -> float:
    """The mean rounds that are left after a round with these checks."""
    measure(distance, checks, near)
    mean = 0.0
    for hole in range(len(chances)):
        if chances[hole] > 0 and near[hole] > 0:
            mean += chances[hole] * mean_in_flight(first, targets, near, later, hole)
    return mean


# What `backward` and `forward` call. Numba must be told of each before it compiles those two.
HELPERS = (
    distance_fled_to,
    move_on,
    measure,
    farthest,
    mean_in_flight,
    pick_against_flight,
    mean_after,
)
