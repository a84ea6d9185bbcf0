from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from bunnyproof import CheckSequence, Game, InputError, load_board, odds
from verifier.chance.results import Frontier, FrontierPoint, Odds, Optimized
from verifier.views.plots import curves, frontier_plot, survival_plot

GAME = Game(load_board(3), 1)
SEQUENCE = CheckSequence(((2,), (2,)))
WINS = Odds("_$twice$", GAME, (1, 2 / 3, 0), 0, 5 / 3, 2, 0.47, 2)
MISSES = Odds("once", GAME, (1, 2 / 3), 2 / 3, None, None, None, None)
BEST = Optimized(GAME, SEQUENCE, WINS, 1.5, 1.25, None)


def lines_of(draw, subject):
    figure = Figure(layout="constrained")
    draw(figure, subject)
    return [line.get_xydata().tolist() for line in figure.axes[0].lines]


def test_each_strategy_has_a_curve_and_a_summary():
    wins, guarantee, misses = lines_of(curves.draw_survival, [WINS, MISSES])
    assert (wins[:3], guarantee) == ([[0, 1], [1, 2 / 3], [2, 0]], [[2, 0]])
    assert misses[-1] == [2, 2 / 3]
    svg = survival_plot([WINS, MISSES], "a.svg").decode()
    assert "_$twice$: mean 1.67, all by round 2" in svg
    assert "once: misses 66.7%" in svg


def test_a_long_curve_is_thinned_and_an_unsettled_one_is_not_extended():
    long = replace(WINS, survival=tuple(1 - at / 10**5 for at in range(10**5 + 1)), rounds=None)
    thinned, unsettled = lines_of(curves.draw_survival, [long, replace(MISSES, miss=0.1)])
    assert len(thinned) < 2000
    assert thinned[-1][1] < 0.01
    assert unsettled[-1] == [1, 2 / 3]


def test_strategies_of_different_widths_each_state_their_own():
    svg = survival_plot([WINS, replace(MISSES, game=GAME.with_checks(2))], "a.svg").decode()
    assert "once: 2 checks a round" in svg
    assert "2 edges; the bunny must move" in svg


def test_no_strategy_is_bad_input():
    with pytest.raises(InputError, match="no strategy"):
        survival_plot([], "a.svg")


def test_the_frontier_has_its_points_and_both_bounds():
    points = (FrontierPoint(2, 1.75, SEQUENCE), FrontierPoint(5, 1.6, SEQUENCE))
    found, best, bound = lines_of(curves.draw_frontier, Frontier(GAME, points, BEST))
    assert (found, best[0][1], bound[0][1]) == ([[2, 1.75], [5, 1.6]], 1.5, 1.25)
    assert b"No sequence with a guarantee" in frontier_plot(Frontier(GAME, (), BEST), "a.svg")


def test_the_key_claims_no_more_than_is_known_of_an_endless_strategy():
    game = Game(load_board(30))
    results = [odds(game, "ucb"), odds(game, "ucb", horizon=5), odds(game, "random")]
    assert [result.verdict for result in results] == ["unknown", "unknown", "refuted"]
    svg = survival_plot(results, "plot.svg").decode()
    for words in ("mean about", "no guarantee known<", "misses at most", "no guarantee<"):
        assert words in svg
