from collections import Counter
from fractions import Fraction
from itertools import cycle, islice
from math import sqrt

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import Game, InputError, load_board, verify
from strategies.sequence import unroll
from tests.support import BUNNIES, rules, sequences
from verifier.api.odds import miss_chance, odds


def on(board, text, **settings):
    return odds(Game(load_board(board), **settings), text)


def survival_by_the_rules(game, sequence, rounds):
    chances = {hole: Fraction(1, len(game.start)) for hole in game.start}
    survival = [Fraction(1)]
    for checks in islice(unroll(sequence.rounds, sequence.repeat_from), rounds):
        moved = Counter()
        for hole in chances.keys() - set(checks):
            options = game.moves(hole, checks)
            for to in options:
                moved[to] += chances[hole] / len(options)
        chances = moved
        survival.append(sum(chances.values()))
    return survival


@pytest.mark.parametrize(
    ("board", "text", "mean", "miss"),
    [
        (5, "2,3,4,2,3,4", "71/20", "0"),
        (5, "2,4,4,2,repeat", "44/15", "0"),
        (5, "2,2,4,4,3,2,2", None, "3/160"),
        (8, "2..7,7..2", "25963/4096", "0"),
        (100, "bounce", None, "1/2"),
        (100, "random", "100", "0"),
    ],
)
def test_known_fractions(board, text, mean, miss):
    result = on(board, text)
    assert (result.mean_exact, result.miss_exact) == (mean and Fraction(mean), Fraction(miss))
    assert (result.mean is None) == (mean is None)


@pytest.mark.parametrize(
    ("text", "mean", "within", "rounds"),
    [
        ("sweep", 98.414827, 1e-6, 196),
        ("two-pass", 99.453935, 1e-6, 198),
        ("stride", 66.635488, 1e-6, None),
        ("argmax", 73.7, 0.1, None),
        ("argmax(belief=leaky)", 93.5, 0.1, None),
        ("ucb(belief=leaky)", 80.1, 0.1, None),
    ],
)
def test_known_means_on_a_hundred_holes(text, mean, within, rounds):
    result = on(100, text)
    assert (result.name, result.rounds) == (text, rounds)
    assert result.mean == pytest.approx(mean, abs=within)
    assert result.estimate == ("leaky" in text)


@settings(max_examples=150)
@given(st.data(), rules(5))
def test_odds_follow_the_rules(data, game):
    sequence = data.draw(sequences(game.graph, most_rounds=5))
    result = odds(game.game(), sequence)
    truth = survival_by_the_rules(game, sequence, 60)
    assert result.rounds == game.worst_case(sequence.rounds, sequence.repeat_from)
    for found, true in zip(result.survival, truth, strict=False):
        assert found == pytest.approx(float(true), rel=1e-12)
    median = next((t for t, free in enumerate(truth) if 2 * free <= 1), None)
    assert result.median == median or (median is None and result.median > 60)
    assert (result.mean is None) == (result.miss_exact > 0)
    assert result.miss_exact <= truth[-1]
    if sequence.repeat_from is None or not truth[-1]:
        assert result.miss_exact == truth[-1]
    if not truth[-1]:
        square = sum((2 * t + 1) * free for t, free in enumerate(truth))
        assert result.mean_exact == sum(truth)
        assert abs(result.stdev - sqrt(square - sum(truth) ** 2)) <= result.stdev_error


def test_a_miss_too_small_for_a_float_is_still_a_miss():
    result = odds(Game(nx.complete_graph(2), bunny="stay"), [0] * 20_000)
    assert (result.miss > 0, result.miss_exact, result.mean) == (True, None, None)


def test_an_escape_need_not_be_a_miss():
    game = Game(load_board(5))
    assert miss_chance(verify(game, "2,4,4,2,repeat")) == 0
    assert miss_chance(verify(game, "2,4,4,2,repeat", within=1)) == Fraction(4, 5)
    assert miss_chance(verify(Game(load_board(1000)), "bounce")) is None


def test_survival_that_only_sinks_towards_a_half_has_no_median():
    assert on(6, "2,3,repeat").median is None
    assert on(6, "(2,3) x400").median is None
    assert on(100, "bounce").median == 99


@pytest.mark.parametrize("kind", BUNNIES)
@pytest.mark.parametrize("text", ["sweep", "stride", "random", "ucb", "{2,5},{3,8},wait,repeat"])
def test_samples_agree_with_the_exact_odds(kind, text):
    games = 20_000
    game = Game(load_board("grid:2x5"), bunny=kind, start=[1, 2, 3, 7, 10])
    result = odds(game, text, simulate=games, seed=1, horizon=1000)
    sample = result.sample
    assert abs(sample.missed / games - result.miss) <= 5 * sqrt(result.miss / games)
    if result.mean is not None:
        assert abs(sample.mean - result.mean) <= 5 * result.stdev / sqrt(games)
        assert sample.stdev == pytest.approx(result.stdev, rel=0.1)
        assert (
            result.survival[sample.median] - 0.02 < 0.5 < result.survival[sample.median - 1] + 0.02
        )
        assert sample.median <= sample.maximum <= (result.rounds or sample.horizon)


def test_a_seed_fixes_the_sample():
    game = Game(load_board(9))
    first, again, other = (odds(game, "stride", simulate=99, seed=s).sample for s in (1, 1, 2))
    assert first == again
    assert (first.missed, first.maximum) != (other.missed, other.maximum)


def test_an_endless_strategy_that_does_not_settle_has_no_mean():
    result = odds(Game(load_board(6)), cycle([2, 3]), horizon=50)
    assert (result.mean, result.estimate, result.verdict) == (None, True, "unknown")
    assert 0.5 < result.miss <= result.miss_error


def test_an_endless_strategy_that_wins_is_exact():
    result = odds(Game(load_board(5)), cycle([2, 3, 4]))
    assert (result.mean_exact, result.rounds, result.estimate) == (Fraction(71, 20), 6, False)


def test_too_much_work_is_refused_at_once():
    with pytest.raises(InputError, match="the limit on this board"):
        on(40_000, "sweep")
