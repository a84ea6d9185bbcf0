from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import Game, load_board
from tests.support import rules, sequences
from verifier.chance.chain import Chain
from verifier.chance.odds import floating
from verifier.chance.odds.exact import Exact
from verifier.model.looping import Looping, rounds_of


@pytest.mark.parametrize("rounds_before_leaps", [1, 10**9])
@settings(max_examples=100)
@given(st.data(), rules(6))
def test_the_stated_errors_hold_the_exact_values(rounds_before_leaps, data, by_rules):
    game, sequence = by_rules.game(), data.draw(sequences(by_rules.graph, most_rounds=4))
    rounds = game.rules.turns(rounds_of(game.board, sequence))
    exact = Exact(game, rounds, 10**7)
    miss, mean = exact.miss_and_mean()
    with patch.object(floating, "_ROUNDS_BEFORE_LEAPS", rounds_before_leaps):
        found = floating.distribution(Chain(game), rounds)
    assert (found.miss > 0) == (miss > 0)
    assert abs(Fraction(found.miss) - miss) <= found.miss_error < 1e-9
    if not miss:
        assert abs(Fraction(found.mean) - mean) <= found.mean_error < 1e-7


@pytest.mark.parametrize("cycle", [[(0,)], [(3,), (3,), ()], [(0,), (), (5,), ()]])
def test_leaping_agrees_with_following(cycle):
    game = Game(load_board(12), start=[2, 4, 5, 10])
    rounds = game.rules.turns(Looping.of([(7,)], cycle))
    followed = floating.distribution(Chain(game), rounds)
    with patch.object(floating, "_ROUNDS_BEFORE_LEAPS", 1):
        leapt = floating.distribution(Chain(game), rounds)
    assert len(leapt.survival) < len(followed.survival)
    for name in ("miss", "mean", "median", "stdev"):
        assert getattr(leapt, name) == pytest.approx(getattr(followed, name), rel=1e-9)
