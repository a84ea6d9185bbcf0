import pytest

from bunnyproof import Game, load_board
from tests.support import BUNNIES
from verifier.chance.chain import Chain
from verifier.chance.odds.floating import distribution
from verifier.chance.optimiser.closing import close_up
from verifier.model.looping import Looping


def test_rounds_that_repeat_become_their_cycle():
    cycle = ((1,), (3,), (3,), (1,))
    assert close_up(Chain(Game(load_board(5))), cycle * 20, 1, 1e-9) == Looping(cycle, 0)


@pytest.mark.parametrize("kind", BUNNIES)
def test_rounds_that_would_miss_get_a_cycle_that_does_not(kind):
    chain = Chain(Game(load_board(8), bunny=kind))
    rounds = close_up(chain, [(0,), ()] * 5, 1, 1e-9)
    assert distribution(chain, chain.rules.turns(rounds)).miss == 0
