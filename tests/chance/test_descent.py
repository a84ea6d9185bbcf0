from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from bunnyproof import Game, load_board
from tests.support import BUNNIES
from verifier.chance.chain import Chain
from verifier.chance.optimiser import descent
from verifier.model.budget import Budget


def descended(game, rounds, plain_work):
    budget, after = Budget(), np.full(9, 3.0)
    with patch.object(descent, "_PLAIN_WORK", plain_work):
        improver = descent.Descent(Chain(game), 2, budget)
    plan = improver.plan(rounds)
    mean = improver.descend(plan, improver.start, after, budget, goal=100)
    return mean, improver.rounds(plan)


def mean_of(game, rounds):
    chain = Chain(game)
    chances, mean = chain.start, 0.0
    for checks in rounds:
        mean, chances = mean + chances.sum(), chain.after(chances, checks)
    return mean + 3 * chances.sum()


@pytest.mark.parametrize("kind", BUNNIES)
def test_compiled_and_plain_passes_make_the_same_true_gain(kind):
    game, random = Game(load_board("grid:3x3"), 2, kind), Random(0)
    rounds = [tuple(random.sample(range(9), random.randint(0, 2))) for _ in range(8)]
    mean, better = descended(game, rounds, plain_work=10**9)
    assert descended(game, rounds, plain_work=0) == (mean, better)
    assert mean == pytest.approx(mean_of(game, better))
    assert mean < mean_of(game, rounds)
