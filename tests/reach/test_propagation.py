"""Propagation's sets, forwards and backwards, and what is decided from them, against the rules."""

import random
from functools import cache
from itertools import islice

import networkx as nx
import pytest

from bunnyproof import Game
from strategies.sequence import CheckSequence
from tests.support import BUNNIES, ROOT, Rules, altered_tree
from verifier.api.verify.decide import hunt_of
from verifier.model.verdict import LimitReached
from verifier.reach import decide, propagation
from verifier.reach.decide import SafeStates, longest_walk, reachable_at
from verifier.reach.propagation import Propagation


@cache
def random_games(bunny):
    """Trees with a few more arcs, and rounds of one check, of a few or of many."""
    chance, games = random.Random(bunny), []
    for _ in range(60):
        size = chance.randint(1, 10)
        graph, start = altered_tree(chance, size, most_added=2, share_lost=0.15)
        widths = chance.choice([[1], [1], [0, 1, 2], [2, 3], [1, 8]])
        rounds = tuple(
            tuple(chance.sample(range(size), min(size, chance.choice(widths))))
            for _ in range(chance.randint(1, 12))
        )
        sequence = CheckSequence(rounds, chance.choice([None, chance.randrange(len(rounds))]))
        game_rules = Rules(graph, bunny, start)
        games.append((game_rules, game_rules.game(), sequence))
    return games


def hunts(bunny):
    return [(own, hunt_of(game, sequence)) for own, game, sequence in random_games(bunny)]


def holes_of(flags):
    assert set(flags) <= {0, 1}
    return {hole for hole, flag in enumerate(flags) if flag}


def line_hunt(size, rounds, repeat_from=None, **game):
    return hunt_of(Game(nx.path_graph(size), **game), CheckSequence(tuple(rounds), repeat_from))


@pytest.mark.parametrize("bunny", BUNNIES)
def test_forwards(bunny):
    for game_rules, hunt in hunts(bunny):
        forward, reachable, free = Propagation(hunt.game), set(game_rules.start), []
        for checks in islice(hunt.rounds, 14):
            assert set(forward.entered(checks)) == reachable.intersection(checks)
            forward.step(checks, checks)
            free.append(reachable.difference(checks))
            assert (holes_of(forward.free), forward.count) == (free[-1], len(free[-1]))
            reachable = game_rules.step(reachable, checks)
        assert [holes_of(flags) for flags in forward.rewind()] == free[::-1]


@pytest.mark.parametrize("bunny", BUNNIES)
def test_reachable_sets_of_chosen_rounds(bunny):
    for game_rules, hunt in hunts(bunny):
        expected = [set(game_rules.start)]
        for checks in islice(hunt.rounds, 14):
            expected.append(game_rules.step(expected[-1], checks))
        for rounds in (range(len(expected)), range(1, len(expected), 3)):
            found = [holes_of(flags) for flags in reachable_at(hunt, rounds)]
            assert found == [expected[at] for at in rounds]


@pytest.mark.parametrize("bunny", BUNNIES)
def test_safe_holes(bunny):
    for game_rules, hunt in hunts(bunny):
        # Each pass through a cycle that changes anything loses a hole.
        shown = hunt.moments * (1 if hunt.repeat_from is None else 3)
        rounds = list(islice(hunt.rounds, shown + hunt.moments * len(game_rules.graph)))
        expected = [set(game_rules.graph)]
        for checks in reversed(rounds):
            unchecked = set(game_rules.graph).difference(checks)
            expected.append({h for h in unchecked if game_rules.moves(h, checks) & expected[-1]})
        safe = SafeStates(hunt)
        found = [holes_of(flags) for flags in islice(safe, shown + (hunt.repeat_from is None))]
        assert found == expected[::-1][:shown]
        assert safe.starts == sorted(found[0].intersection(game_rules.start))


@pytest.mark.parametrize("bunny", BUNNIES)
def test_the_longest_walk(bunny):
    for game_rules, hunt in hunts(bunny):
        worst = game_rules.worst_case(hunt.rounds.items, hunt.repeat_from)
        if worst is not None:
            walk, rounds = longest_walk(hunt), list(islice(hunt.rounds, worst))
            assert game_rules.is_escape(walk, [*rounds[:-1], ()]) and walk[-1] in rounds[-1]
        elif hunt.repeat_from is None:
            assert longest_walk(hunt) is None


def test_the_longest_walk_goes_back_and_forth_where_it_can():
    assert longest_walk(line_hunt(5, [(), (), (4, 3, 2, 1, 0)])) == [4, 3, 4]


def test_the_longest_walk_of_a_fleeing_bunny_takes_only_its_moves():
    chance, captures = random.Random(1), 0
    for size in [5, 6, 7] * 30:
        game_rules = Rules(nx.path_graph(size), "flee")
        rounds = [(chance.randrange(size),) for _ in range(12)]
        walk = longest_walk(line_hunt(size, rounds, bunny="flee"))
        if walk is not None:
            captures += 1
            assert game_rules.is_escape(walk, [*rounds[: len(walk) - 1], ()])
    assert captures > 20


def test_a_walk_that_ends_in_a_check_outlasts_one_that_ends_in_poison():
    """From hole 1, the bunny lands in the poison of hole 0, or is checked in hole 2."""
    hunt = line_hunt(3, [(0,), (2,)], start=[1], poison=1)
    assert longest_walk(hunt) == [1, 2]
    assert [holes_of(flags) for flags in reachable_at(hunt, range(3))] == [{1}, {2}, set()]


def test_a_finite_sequence_has_no_round_past_its_end():
    with pytest.raises(IndexError):
        line_hunt(3, [(1,)]).checks.at(1)


def test_reading_reachable_sets_keeps_no_history(monkeypatch):
    monkeypatch.setattr(propagation, "MAX_CHANGES", 5)
    assert len(list(reachable_at(line_hunt(5, [(0,), (), ()], 0), range(30)))) == 30


def test_the_limit_on_changes(monkeypatch):
    manual = ROOT / "docs/internals/engine-limits.md"
    assert f"{propagation.MAX_CHANGES:,} changes" in manual.read_text("utf-8")
    hunt = line_hunt(3, [(1,), (1,)])
    monkeypatch.setattr(propagation, "MAX_CHANGES", 2)
    assert len(longest_walk(hunt)) == 2
    monkeypatch.setattr(propagation, "MAX_CHANGES", 1)
    with pytest.raises(LimitReached, match="changed more than 1 times"):
        longest_walk(hunt)


def test_the_limit_on_rounds_forwards(monkeypatch):
    hunt = line_hunt(5, [(1,), (2,), (3,)], 0)
    monkeypatch.setattr(decide, "MAX_ROUNDS", 6)
    assert len(longest_walk(hunt)) == 6
    monkeypatch.setattr(decide, "MAX_ROUNDS", 5)
    with pytest.raises(LimitReached, match="rounds of propagation"):
        longest_walk(hunt)


def test_the_limit_on_rounds_backwards(monkeypatch):
    """Each pass of two rounds loses two of the ring's holes. The last loses none."""
    hunt = hunt_of(Game(nx.cycle_graph(8, nx.DiGraph)), CheckSequence(((0,), (0,)), 0))
    monkeypatch.setattr(decide, "MAX_ROUNDS", 6)
    assert SafeStates(hunt).starts == []
    monkeypatch.setattr(decide, "MAX_ROUNDS", 5)
    with pytest.raises(LimitReached, match="rounds of propagation"):
        SafeStates(hunt)
