"""Every engine, and the checker, against brute force under every combination of rules."""

from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from bunnyproof import (
    Captures,
    Escapes,
    Impossible,
    InputError,
    Solved,
    hunter_number,
    odds,
    reachable_sets,
    shortest,
    verify,
)
from strategies.sequence import unroll
from tests.rules.combinations import (
    ALL_COMBINATIONS,
    COMBINATIONS,
    has_meaning,
    name_of,
    random_games,
    random_sequence,
)
from tests.support import accepted

every_combination = pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)


def random_hunts(combination, count):
    for by_rules, chance in random_games(combination, count, most_holes=6):
        checks = chance.randint(1, 3)
        yield by_rules, by_rules.game(checks), random_sequence(by_rules, checks, chance)


def playable_hunts(combination, count):
    for by_rules, game, sequence in random_hunts(combination, count):
        if by_rules.can_play(game.checks, sequence.rounds, sequence.repeat_from):
            yield by_rules, game, sequence


def played(sequence, rounds):
    return list(islice(unroll(sequence.rounds, sequence.repeat_from), rounds))


def assert_is_the_longest_walk(by_rules, verdict):
    *earlier, last = played(verdict.sequence, verdict.rounds)
    walk = verdict.walk
    assert walk[0] in by_rules.start
    for at, checks in enumerate(earlier):
        assert walk[at + 1] in by_rules.step([walk[at]], checks, earlier[:at])
    if len(walk) == verdict.rounds:
        assert by_rules.hole(walk[-1]) in last or not by_rules.moves(walk[-1], last)
    else:
        assert len(walk) == verdict.rounds + 1
        assert by_rules.hole(walk[-2]) not in last and walk[-1] in by_rules.moves(walk[-2], last)
        assert by_rules.hole(walk[-1]) in by_rules.poisoned(last, earlier)


def assert_are_escapes(by_rules, verdict):
    sequence = verdict.sequence
    for escape in verdict.escapes:
        if sequence.repeat_from is None:
            assert by_rules.is_escape(escape.holes, sequence.rounds)
        else:
            walk = list(islice(unroll(escape.holes, escape.loop_start), 60))
            assert by_rules.is_escape(walk, played(sequence, 59 if by_rules.poison else 60))
    if sequence.repeat_from is None:
        walks = by_rules.escaping_walks(sequence.rounds)
        assert verdict.escape_count == len(walks)
        assert set(verdict.escaping_starts) == {walk[0] for walk in walks}


@every_combination
@pytest.mark.parametrize(("engine", "count"), [("sets", 25), ("z3", 5)])
def test_verify(combination, engine, count):
    for by_rules, game, sequence in random_hunts(combination, count):
        if not by_rules.can_play(game.checks, sequence.rounds, sequence.repeat_from):
            with pytest.raises(InputError, match="walk"):
                verify(game, sequence, engine=engine)
            continue
        verdict = verify(game, sequence, engine=engine, traces=3)
        worst_case = by_rules.worst_case(sequence.rounds, sequence.repeat_from)
        if worst_case is None:
            assert isinstance(verdict, Escapes)
            assert_are_escapes(by_rules, verdict)
        else:
            assert isinstance(verdict, Captures) and verdict.rounds == worst_case
            assert_is_the_longest_walk(by_rules, verdict)
        assert accepted(verdict)


@every_combination
def test_deadlines(combination):
    for by_rules, game, sequence in playable_hunts(combination, 8):
        worst_case = by_rules.worst_case(sequence.rounds, sequence.repeat_from)
        for within in (1, 3, 9):
            verdict = verify(game, sequence, within=within)
            assert isinstance(verdict, Captures) == (worst_case in range(within + 1))
            assert accepted(verdict)


@every_combination
def test_reachable_sets(combination):
    for by_rules, game, sequence in playable_hunts(combination, 10):
        rounds, expected = played(sequence, 12), [set(by_rules.start)]
        for at, checks in enumerate(rounds):
            expected.append(by_rules.step(expected[-1], checks, rounds[:at]))
        found = reachable_sets(game, sequence, range(1, len(expected) + 1))
        assert list(map(set, found)) == expected


@every_combination
@pytest.mark.parametrize(("engine", "count", "most_holes"), [("sets", 10, 6), ("z3", 2, 3)])
def test_search(combination, engine, count, most_holes):
    for by_rules, chance in random_games(combination, count, most_holes):
        checks = chance.randint(1, 2)
        result = shortest(by_rules.game(checks), engine=engine)
        assert isinstance(result, Solved | Impossible)
        assert result.rounds == by_rules.fewest_rounds(checks), by_rules
        if isinstance(result, Solved):
            assert by_rules.can_play(checks, result.sequence.rounds)
            assert by_rules.worst_case(result.sequence.rounds) == result.rounds
        assert accepted(result)


@every_combination
def test_the_fewest_checks(combination):
    for by_rules, _ in random_games(combination, 4, most_holes=4):
        result = shortest(by_rules.game())
        enough = (k for k in range(1, 5) if by_rules.fewest_rounds(k) is not None)
        assert (result.checks if isinstance(result, Solved) else None) == next(enough, None)
        assert accepted(result)


@every_combination
def test_the_fewest_checks_by_a_deadline(combination):
    for by_rules, chance in random_games(combination, 3, most_holes=4):
        within = chance.randint(1, 4)
        result = hunter_number(by_rules.game(), within=within)
        first = 1 if by_rules.hunter == "walk" else 0
        enough = (k for k in range(first, 5) if by_rules.fewest_rounds(k) in range(within + 1))
        found = None if isinstance(result, Impossible) else (result.at_least, result.at_most)
        assert found == next(((k, k) for k in enough), None), by_rules
        assert found is None or by_rules.worst_case(result.sequence.rounds) <= within
        assert accepted(result)


@every_combination
def test_odds(combination):
    for by_rules, game, sequence in playable_hunts(combination, 5):
        rounds = played(sequence, 12)
        chances = dict.fromkeys(by_rules.start, Fraction(1, len(by_rules.start)))
        survival = [1]
        for at, checks in enumerate(rounds):
            moved = Counter()
            for state, chance in chances.items():
                for to in by_rules.step([state], checks, rounds[:at]):
                    moved[to] += chance / len(by_rules.moves(state, checks))
            chances = moved
            survival.append(sum(chances.values()))
        result = odds(game, sequence, simulate=400)
        shown = min(len(survival), len(result.survival))
        assert result.survival[:shown] == pytest.approx(survival[:shown])
        assert result.sample.missed / 400 == pytest.approx(result.miss, abs=0.12)
        if sequence.repeat_from is None:
            assert result.miss_exact == survival[-1]
            assert result.mean_exact == (None if survival[-1] else sum(survival))


@pytest.mark.parametrize(
    "combination", [each for each in ALL_COMBINATIONS if not has_meaning(each)], ids=name_of
)
def test_a_combination_with_no_meaning_is_refused(combination):
    ((by_rules, _),) = random_games(combination, 1, most_holes=4)
    with pytest.raises(InputError, match="hidden states"):
        by_rules.game()
