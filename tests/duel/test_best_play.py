"""Both sides play their best: the bounds are right, and so are their proofs."""

import json
from fractions import Fraction

import networkx as nx
import pytest

from bunnyproof import DuelBounds, DuelValue, Game, InputError, duel
from tests.checker.proofs import outcome
from tests.duel.brute_force import (
    all_sequences,
    all_walks,
    capture,
    free_after_each_round,
    line,
    tiny_games,
    value,
)
from tests.support import accepted
from verifier.export.proof import proof_text

TINY = list(tiny_games(30))
ROUNDING = 1e-7


def assert_proved_and_no_more(result):
    """The checker accepts the bounds, and finds the reply that beats anything better."""
    assert accepted(result)
    for bound, change in ("at_least", 1), ("at_most", -1):
        proof = json.loads(proof_text(result))
        better = Fraction(*proof["claim"][bound]) + Fraction(change, 10**9)
        proof["claim"][bound] = better.limit_denominator(10**15).as_integer_ratio()
        assert outcome(proof).verdict != "proved"


@pytest.mark.parametrize(
    ("board", "by", "exact"),
    [
        (1, None, "1"),
        (2, None, "3/2"),
        (3, None, "9/5"),
        (5, 3, "5/8"),
        (5, 4, "3/4"),
        (5, 5, "7/8"),
        (6, 5, "41/54"),
        ("cycle:5", 4, "7/10"),
        (100, 50, "1/2"),
        (20, 36, "1"),
    ],
)
def test_known_values(board, by, exact):
    result = duel(board, by=by)
    assert isinstance(result, DuelValue)
    assert result.at_least_exact == result.at_most_exact == Fraction(exact)
    assert_proved_and_no_more(result)


def test_four_holes_to_a_chosen_gap():
    result = duel(4, gap=1e-5)
    assert result.at_least - 1e-6 <= 2.543094 <= result.at_most + 1e-6
    assert result.at_most - result.at_least <= 1e-5
    assert (result.guessing, result.fixed_rounds) == (4, 4)
    assert_proved_and_no_more(result)


@pytest.mark.parametrize(("rules", "checks"), TINY)
def test_the_chance_is_that_of_the_full_linear_program(rules, checks):
    result = duel(rules.game(checks), by=3, gap=1e-6)
    exact = 1 - value(rules, checks, 3, lambda caught: caught is None)
    assert result.at_least == pytest.approx(exact, abs=2e-6) == result.at_most
    assert_proved_and_no_more(result)


@pytest.mark.parametrize(("rules", "checks"), TINY)
def test_the_mean_agrees_with_the_full_linear_program(rules, checks):
    result = duel(rules.game(checks), gap=0.5)
    guessing = max(1, len(rules.holes) / checks)
    assert isinstance(result, DuelValue) and result.at_most - result.at_least <= 0.5
    assert result.at_most >= value(rules, checks, 3, lambda caught: caught or 4) - ROUNDING
    assert result.at_least <= value(rules, checks, 3, lambda at: at or 3 + guessing) + ROUNDING
    assert_proved_and_no_more(result)


def test_the_mixes_that_are_shown_secure_the_bounds():
    rules, result = line(5), duel(5, by=4)
    for walk in all_walks(rules, 4):
        assert 1 - free_after_each_round(rules, result.hunter, walk)[-1] >= result.at_least_exact
    for sequence in all_sequences(rules, 1, 4):
        caught = sum(chance for chance, walk in result.bunny if capture(rules, sequence, walk))
        assert caught <= result.at_most_exact


def test_on_a_hundred_holes_the_bunny_does_better_than_to_keep_to_a_pair():
    result = duel(100, gap=24)
    assert result.at_least > 51.5 and result.at_most <= 75.5 and result.fixed_rounds == 196
    assert sum(chance for chance, _ in result.bunny) == 1
    for hole, hops in result.hops.items():
        assert sum(hops.values()) == 1 and set(hops) <= {hole - 1, hole + 1}
    assert_proved_and_no_more(result)


@pytest.mark.parametrize(
    "game", [Game(60, checks=3), Game(50, jump=2, start=[1, 2]), Game("star:45", bunny="stay")]
)
@pytest.mark.parametrize("by", [None, 9, 10_000])
def test_a_large_board_ends_with_proved_bounds(game, by):
    assert accepted(duel(game, by=by))


def test_strides_are_found_on_a_ring_and_for_longer_jumps():
    assert duel("cycle:120", gap=30).at_most == 90.5
    assert duel(Game(60, jump=(1, 2)), gap=25).at_most < 56


def test_ctrl_c_keeps_the_bounds():
    seen = []

    def interrupt(bounds):
        seen.append(bounds)
        if bounds[1] < 6:
            raise KeyboardInterrupt

    result = duel(7, progress=interrupt)
    assert isinstance(result, DuelBounds) and "interrupted" in result.reason
    assert (result.at_least, result.at_most) == seen[-1] and accepted(result)


def test_no_time_at_all_still_gives_bounds():
    result = duel(9, time_limit=1e-9)
    assert isinstance(result, DuelBounds) and "time limit" in result.reason and accepted(result)


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        (Game(4, bunny="flee"), {}, "does not take --bunny flee"),
        (Game(4, poison=1), {}, "does not take --poison"),
        (Game(4, hunter="walk"), {}, "does not take --hunter walk"),
        (Game(4, dead_end="caught"), {}, "does not take --dead-end caught"),
        (Game(4, overlook=0.5), {}, "does not take --overlook"),
        (Game(nx.path_graph(2), hole_of={0: 0}), {}, "in no hole"),
        (Game(501), {}, "500"),
        (Game(4), {"by": 0}, "by"),
        (Game(4), {"by": 10_001}, "10,000"),
        (Game(4), {"gap": float("nan")}, "gap"),
        (Game(4), {"chances": [1]}, "none is given"),
    ],
)
def test_refusals(game, arguments, cause):
    with pytest.raises(InputError, match=cause):
        duel(game, **arguments)
