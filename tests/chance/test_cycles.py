import pytest

from tests.support import BUNNIES
from verifier import Game, load_board
from verifier.api.odds import chain_of
from verifier.chance.cycles import close_up
from verifier.chance.floating import distribution
from verifier.chance.hunt import Rounds


def test_rounds_that_repeat_become_their_cycle():
    cycle = ((1,), (3,), (3,), (1,))
    assert close_up(chain_of(Game(load_board(5))), cycle * 20, 1, 1e-9) == Rounds((), cycle)


@pytest.mark.parametrize("kind", BUNNIES)
def test_rounds_that_would_miss_get_a_cycle_that_does_not(kind):
    chain = chain_of(Game(load_board(8), bunny=kind))
    rounds = close_up(chain, [(0,), ()] * 5, 1, 1e-9)
    assert distribution(chain, rounds).miss == 0
