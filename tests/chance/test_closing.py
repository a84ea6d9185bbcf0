import pytest

from bunnyproof import Game
from tests.support import BUNNIES
from verifier.chance.odds.floating import distribution
from verifier.chance.optimiser.closing import close_up
from verifier.chance.optimiser.goals import Goal
from verifier.model.looping import Looping


def test_rounds_that_repeat_become_their_cycle():
    cycle = ((1,), (3,), (3,), (1,))
    assert close_up(Goal.lowest_mean(Game(5)), cycle * 20, 1e-9) == Looping(cycle, 0)


@pytest.mark.parametrize("kind", BUNNIES)
def test_rounds_that_would_miss_get_a_cycle_that_does_not(kind):
    goal = Goal.lowest_mean(Game(8, bunny=kind))
    rounds = close_up(goal, [(0,), ()] * 5, 1e-9)
    assert distribution(goal.chain, goal.chain.rules.turns(rounds)).miss == 0
