import signal
from fractions import Fraction
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import (
    Captures,
    Game,
    InputError,
    NoGuarantee,
    NotOptimized,
    Proved,
    Unfinished,
    frontier,
    load_board,
    odds,
    optimize,
    verify,
)
from tests.search.support import use_counted_clock
from tests.support import rules
from verifier.api.search import shortest as searching


def line(holes, **settings):
    return Game(load_board(holes), **settings)


def test_five_holes():
    result = optimize(line(5))
    assert result.odds.mean_exact == Fraction(44, 15)
    assert Fraction(44, 15) - Fraction(1, 10**6) < result.lower_bound <= Fraction(44, 15)


@settings(max_examples=12)
@given(rules(5), st.integers(1, 2))
def test_small_boards_are_solved_to_a_thousandth(by_rules, checks):
    game = by_rules.game(checks)
    result = optimize(game)
    assert result.mean == odds(game, result.sequence).mean
    assert 0 <= result.mean - result.lower_bound < 0.001


@pytest.fixture
def little_work(monkeypatch):
    """A second's work with a clock that stands still, so that only the count ends the search."""
    use_counted_clock(monkeypatch, seconds_per_reading=0)
    return 1


def test_the_stride_is_beaten_and_a_seed_fixes_the_result(little_work):
    first, again = (optimize(line(100), seed=3, time_limit=little_work) for _ in range(2))
    assert first.lower_bound < first.mean < odds(line(100), "stride").mean
    assert not first.cut_short and not first.proved_lowest
    assert first.sequence == again.sequence


def test_a_deadline_is_met_by_the_best_of_all_sequences():
    game = line(4, bunny="flee")
    plans = product([None, 1, 2, 3, 4], repeat=3)
    best = min(filter(None, (odds(game, list(plan)).mean_exact for plan in plans)))
    assert optimize(game, within=3).odds.mean_exact == best


def test_a_deadline_is_verified():
    result = optimize(line(5), within=7)
    assert isinstance(verify(line(5), result.sequence, within=7), Captures)
    assert result.odds.mean_exact == Fraction(237, 80)


@pytest.mark.parametrize(("board", "within"), [(5, 5), ("cycle:5", 100)])
def test_a_deadline_that_none_can_meet(board, within):
    assert isinstance(optimize(Game(load_board(board)), within=within), NoGuarantee)


def test_an_unsettled_deadline_is_unknown(monkeypatch):
    unfinished = Unfinished("time ran out", line(5), None, 4, False, {})
    monkeypatch.setattr(searching, "shortest", lambda *_, **__: unfinished)
    assert isinstance(optimize(line(5), within=4), NotOptimized)
    assert isinstance(optimize(line(5), within=3), NoGuarantee)


def test_the_frontier_trades_rounds_for_mean(little_work):
    result = frontier(line(5), time_limit=little_work)
    assert result.points[0].guarantee == 6
    assert len(result.points) > 2
    for early, late in pairwise(result.points):
        assert early.guarantee < late.guarantee
        assert early.mean > late.mean >= result.best.mean >= result.lower_bound
    for point in result.points:
        assert verify(line(5), point.sequence).rounds == point.guarantee


@pytest.mark.parametrize(("holes", "within"), [(8, None), (20, None), (20, 50), (20, 37)])
def test_an_interrupt_keeps_the_best_so_far(holes, within):
    def interrupt(status):
        if "mean" in status:
            raise KeyboardInterrupt

    result = optimize(line(holes), within=within, progress=interrupt)
    assert result.cut_short
    assert result.lower_bound <= result.mean == odds(line(holes), result.sequence).mean
    assert within is None or result.rounds <= within


@pytest.mark.parametrize("within", [None, 12])
@pytest.mark.parametrize("presses", [1, 2])
def test_only_a_second_ctrl_c_stops_the_check_of_the_result(monkeypatch, within, presses):
    def interrupted_odds(game, sequence, by):
        for _ in range(presses):
            signal.raise_signal(signal.SIGINT)
        return odds(game, sequence)

    monkeypatch.setattr("verifier.api.optimize.odds", interrupted_odds)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if presses == 1:
            assert optimize(line(3), within=within).cut_short
        else:
            with pytest.raises(KeyboardInterrupt):
                optimize(line(3), within=within)
    finally:
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_ends_the_search_and_is_handled_as_before_afterwards():
    before, statuses = signal.signal(signal.SIGINT, signal.default_int_handler), []

    def press_once(status):
        statuses.append(status)
        if len(statuses) == 1:
            signal.raise_signal(signal.SIGINT)

    result = optimize(line(6), progress=press_once)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert result.cut_short
    assert result.mean - result.lower_bound > 0.001


@pytest.mark.parametrize(
    ("holes", "settings", "cause"),
    [
        (6000, {}, "more than 5,000 holes"),
        (5, {"time_limit": float("nan")}, "time limit"),
        (5, {"within": 0}, "within"),
        (5, {"seed": -1}, "seed"),
        (5, {"by": 0}, "by"),
        (5, {"by": 10**6}, "20,000 rounds"),
        (5, {"by": 5, "within": 6}, "either"),
    ],
)
def test_refusals(holes, settings, cause):
    with pytest.raises(InputError, match=cause):
        optimize(line(holes), **settings)


def test_only_the_lowest_mean_is_proved():
    lowest, found = optimize(line(5)), optimize(line(14), time_limit=0.1)
    assert (lowest.word, isinstance(lowest, Proved)) == ("proved", True)
    assert (found.word, isinstance(found, Proved)) == ("found", False)


@pytest.mark.parametrize(("overlook", "chance"), [(0, "37/40"), (0.1, "34407/40000")])
def test_the_highest_chance_on_five_holes(overlook, chance):
    result = optimize(line(5, overlook=overlook), by=5)
    assert isinstance(result, Proved) and result.chance_exact == Fraction(chance)


def test_the_highest_chance_on_a_large_board_beats_the_catalog(little_work):
    result = optimize(line(100), by=100, time_limit=little_work)
    assert odds(line(100), "stride", by=100).caught_by < result.chance < result.upper_bound
    assert result.word == "found" and len(result.sequence) == 100


def test_a_round_that_leaves_time_for_a_guarantee_gets_one():
    result = optimize(line(60), by=120)
    assert (result.word, result.chance_exact, result.rounds) == ("proved", 1, 116)


def test_an_interrupt_proves_no_chance():
    def interrupt(status):
        if "chance" in status:
            raise KeyboardInterrupt

    result = optimize(line(8), by=10, progress=interrupt)
    assert result.cut_short and result.word == "found"
    assert result.chance <= 61 / 64 <= result.upper_bound


def test_the_few_sequences_that_meet_a_deadline_are_all_tried(little_work):
    result = optimize(line(100), within=196)
    assert isinstance(result, Proved) and result.mean == odds(line(100), "sweep").mean


def test_progress_shows_only_means_that_meet_the_deadline(little_work):
    statuses = []
    result = optimize(line(20), within=40, time_limit=little_work, progress=statuses.append)
    means = [
        float(status.split("mean ")[1].split(",")[0]) for status in statuses if "mean" in status
    ]
    assert min(means) == pytest.approx(result.mean, abs=1e-6)


def with_exits(holes, **settings):
    states = nx.DiGraph()
    for hole in range(1, holes + 1):
        states.add_edges_from([(hole, hole - 1), (hole, hole + 1)])
    return Game(states, hole_of={hole: hole for hole in range(1, holes + 1)}, **settings)


def test_where_bunnies_get_away_the_miss_is_lowered(little_work):
    result = optimize(with_exits(8), time_limit=little_work)
    assert (result.goal, result.mean, result.word) == ("miss", None, "found")
    assert result.lower_bound < 0.223305 < result.miss < 0.2234


def test_the_miss_has_a_bound_on_a_board_of_any_size(little_work):
    result = optimize(with_exits(60), time_limit=0.05)
    assert 0.01 < result.lower_bound < result.miss and not result.cut_short


def test_exits_that_can_be_guarded():
    game = with_exits(5, start=[3])
    assert optimize(game).miss == 0
    assert optimize(game, within=3).mean == frontier(game).best.mean == 1


def test_overlooking_rules_out_a_guarantee():
    game = line(5, overlook="1/10")
    assert isinstance(optimize(game, within=50), NoGuarantee)
    assert isinstance(frontier(game), NoGuarantee)
    with pytest.raises(InputError, match="the chance that a check succeeds"):
        optimize(line(5, overlook=0.9999))
