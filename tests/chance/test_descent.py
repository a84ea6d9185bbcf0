from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from bunnyproof import Game
from tests.support import BUNNIES
from verifier.chance.chain import Chain
from verifier.chance.optimiser import descent
from verifier.chance.optimiser.goals import Goal
from verifier.model.budget import Budget


def descended(game, rounds, plain_work):
    budget, after = Budget(), np.full(9, 3.0)
    with patch.object(descent, "_PLAIN_WORK", plain_work):
        improver = descent.Descent(Goal.lowest_mean(game), budget)
    plan = improver.plan(rounds)
    mean = improver.descend(plan, improver.start, after, budget, to_beat=100)
    return mean, improver.rounds(plan)


def mean_of(game, rounds):
    chain = Chain(game)
    chances, mean = chain.start, 0.0
    for checks in rounds:
        mean, chances = mean + chances.sum(), chain.after(chances, checks)
    return mean + 3 * chances.sum()


@pytest.mark.parametrize("overlook", [0, 0.25])
@pytest.mark.parametrize(
    "rules",
    [
        *({"bunny": kind} for kind in BUNNIES),
        {"hole_of": lambda state: state % 6 or None},
        {"jump": 3, "dead_end": "caught"},
        {"jump": 3, "dead_end": "caught", "bunny": "flee"},
    ],
)
def test_compiled_and_plain_passes_make_the_same_true_gain(rules, overlook):
    game, random = Game("grid:3x3", 2, overlook=overlook, **rules), Random(0)
    holes = range(len(game.board.holes))
    rounds = [tuple(random.sample(holes, random.randint(0, 2))) for _ in range(8)]
    mean, better = descended(game, rounds, plain_work=10**9)
    assert descended(game, rounds, plain_work=0) == (mean, better)
    assert mean == pytest.approx(mean_of(game, better))
    assert mean < mean_of(game, rounds)
