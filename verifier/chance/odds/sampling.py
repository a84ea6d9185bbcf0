"""Simulated games, to set beside the exact odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from verifier.chance.chain import Chain, Indices, MoveTable
from verifier.chance.results import Sample
from verifier.model.rules import States, Turn
from verifier.model.verdict import LimitReached

MAX_GAMES = 10_000_000
# Moving one bunny costs about as much as following this many moves.
_BUNNY_COST = 3


def simulate(
    chain: Chain, plans: Sequence[tuple[float, Iterable[Turn]]], games: int, seed: int
) -> Sample:
    """Each game is played with one of the plans, each of which is given after its chance."""
    random = np.random.default_rng(seed)
    shares = random.multinomial(games, [chance for chance, _ in plans])
    caught: Counter[int] = Counter()
    for (_, turns), share in zip(plans, shares.tolist(), strict=True):
        if share > 0:
            caught.update(dict(enumerate(_play(chain, turns, share, random), 1)))
    return _summary(caught, games, seed)


def _play(
    chain: Chain, turns: Iterable[Turn], games: int, random: np.random.Generator
) -> list[int]:
    """The bunnies caught in each round, until the bunnies, the rounds or the work run out."""
    holes = random.choice(np.flatnonzero(chain.start), games)
    caught: list[int] = []
    with suppress(LimitReached):
        for turn in turns:
            table = chain.table(turn.checks)
            chain.budget.spend(_BUNNY_COST * (len(holes) + chain.round_cost))
            is_free = _are_outside(chain, holes, turn.caught)
            if chain.overlook:
                is_overlooked = random.random(len(holes)) < chain.overlook
                is_free |= is_overlooked & _are_outside(chain, holes, chain.rules.traps)
            landed = _moved(table, holes[is_free], random)
            if turn.poisoned:
                landed = landed[_are_outside(chain, landed, turn.poisoned)]
            caught.append(len(holes) - len(landed))
            holes = landed
            if len(holes) == 0:
                break
    return caught


def _moved(table: MoveTable, bunnies: Indices, random: np.random.Generator) -> Indices:
    """Where each bunny lands."""
    draws = random.random(len(bunnies))
    first, degree = table.first[bunnies], table.degree[bunnies]
    if table.share is not None:
        return table.targets[first + (draws * degree).astype(np.intp)]
    # Laid end to end, the chances of the moves from state s cover the stretch from s to s + 1.
    moves = table.chance.cumsum().searchsorted(bunnies + draws, side="right")
    landed: Indices = table.targets[moves.clip(first, first + degree - 1)]
    return landed


def _are_outside(chain: Chain, bunnies: Indices, deadly: States) -> NDArray[np.bool_]:
    """For each bunny, given by its state, whether it is in none of the deadly states."""
    safe = np.ones(chain.size, bool)
    safe[list(deadly)] = False
    return safe[bunnies]


def simulate_guessing(chance: float, games: int, seed: int) -> Sample:
    """A uniform guess has the same chance wherever the bunny is, so no bunny needs to be moved."""
    rounds = np.random.default_rng(seed).geometric(chance, games)
    numbers, counts = np.unique(rounds, return_counts=True)
    return _summary(dict(zip(numbers.tolist(), counts.tolist(), strict=True)), games, seed)


def _summary(caught: dict[int, int], games: int, seed: int) -> Sample:
    """The statistics of a sample. `caught` maps rising rounds to the bunnies caught in each."""
    total_caught = 0
    median = maximum = None
    for number, count in caught.items():
        total_caught += count
        if count > 0:
            maximum = number
        if median is None and 2 * total_caught >= games:
            median = number
    missed = games - total_caught
    mean = stdev = None
    if missed == 0:
        sum_of_rounds = sum(number * count for number, count in caught.items())
        sum_of_squares = sum(number**2 * count for number, count in caught.items())
        mean = sum_of_rounds / games
        stdev = sqrt(sum_of_squares * games - sum_of_rounds**2) / games
    horizon = max(caught, default=0)
    return Sample(games, seed, missed, horizon, mean, median, stdev, maximum)
