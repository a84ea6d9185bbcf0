"""A given mix is rated exactly against the bunny's best reply."""

import random
from fractions import Fraction
from itertools import islice, pairwise

import pytest

from bunnyproof import CheckSequence, InputError, MixEscaped, MixRated, duel
from strategies.sequence import unroll
from tests.duel.brute_force import all_walks, free_after_each_round, tiny_games


def games_with_a_mix():
    chance = random.Random(5)
    for rules, checks in tiny_games(30):
        sequences = [
            [(chance.choice(rules.holes),) for _ in range(chance.randint(1, 3))]
            for _ in range(chance.randint(1, 5))
        ]
        weights = [chance.randint(1, 4) for _ in sequences]
        shares = [Fraction(weight, sum(weights)) for weight in weights]
        yield rules, checks, list(zip(shares, sequences, strict=True))


def rated(rules, checks, mix, **arguments):
    chances, sequences = zip(*mix, strict=True)
    return duel(rules.game(checks), *sequences, chances=chances, **arguments)


@pytest.mark.parametrize(("holes", "mean"), [(7, Fraction(17, 2)), (100, 147)])
def test_a_coin_between_the_sweep_and_its_mirror(holes, mean):
    result = duel(holes, "sweep", "N-1..2, 2..N-1")
    assert isinstance(result, MixRated) and result.mean_exact == mean
    assert result.draws_every is None
    assert duel(holes, "sweep").mean_exact == 2 * holes - 4


def test_code_with_coins_is_drawn_afresh():
    def strides(holes):
        first = random.randrange(holes)
        return [(first + 3 * played + (played >= 25)) % holes + 1 for played in range(50)]

    result = duel(100, strides)
    assert (result.mean_exact, result.draws_every) == (Fraction(151, 2), 50)
    assert len(result.hunter) == 100
    assert duel(100, strides, by=110).chance_exact == 1 - Fraction(1, 4) * Fraction(9, 10)


@pytest.mark.parametrize(("rules", "checks", "mix"), list(games_with_a_mix()))
def test_against_every_walk(rules, checks, mix):
    curves = {walk: free_after_each_round(rules, mix, walk) for walk in all_walks(rules, 5)}
    by_five = rated(rules, checks, mix, by=5)
    assert by_five.chance_exact == 1 - max(free[-1] for free in curves.values())
    assert 1 - free_after_each_round(rules, mix, by_five.walk)[-1] == by_five.chance_exact

    result = rated(rules, checks, mix)
    walk = tuple(islice(unroll(result.walk, result.loop_start), 300))
    assert walk[0] in rules.start
    assert all(to in rules.moves(at, ()) for at, to in pairwise(walk))
    free = free_after_each_round(rules, mix, walk)
    if isinstance(result, MixEscaped):
        assert free[-1] == free[150] > 0 and result.mean is None
    else:
        assert float(sum(free)) == pytest.approx(result.mean, rel=1e-2)
        assert result.mean_exact >= max(map(sum, curves.values()))


def test_a_sequence_that_repeats_is_never_drawn_again():
    # A bunny that hops between 1 and 2 is met in round 4 by the one, and in round 6 by the other.
    assert duel(5, "2, 3, 4, repeat", "4, 3, 2, repeat").mean_exact == 5
    result = duel(5, "bounce", "sweep")
    assert isinstance(result, MixEscaped) and result.loop_start is not None
    always = CheckSequence(((1,),), repeat_from=0)
    assert duel(2, always, [2], by=4).chance_exact == Fraction(1, 2)


def test_chances_are_read_as_they_are_written():
    result = duel(2, [1, 1], [2, 2], [1], chances=[0.1, 0.9, 0])
    assert [chance for chance, _ in result.hunter] == [Fraction(9, 10), Fraction(1, 10)]
    assert (result.mean_exact, result.walk) == (Fraction(19, 10), (1, 2))


@pytest.mark.parametrize("chances", [[1], [1, -1], [0, 0], [1, float("inf")]])
def test_bad_chances(chances):
    with pytest.raises(InputError, match="chance"):
        duel(2, [1], [2], chances=chances)
