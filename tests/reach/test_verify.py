"""Brute force, propagation and z3 must tell one story."""

import random
from itertools import cycle, islice, repeat
from math import lcm

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import (
    Captures,
    Escapes,
    Game,
    InternalError,
    Undecided,
    load_board,
    reachable_sets,
    verify,
)
from strategies.sequence import CheckSequence, unroll
from tests.support import BUNNIES, Rules, rules, sequences, small_graphs
from verifier.api.verify.decide import hunt_of
from verifier.model.looping import Looping
from verifier.reach import decide, propagation
from verifier.reach.replay import replay_capture, replay_escape


def played(sequence, length):
    return list(islice(unroll(sequence.rounds, sequence.repeat_from), length))


def assert_true_of(game_rules, sequence, verdict):
    worst = game_rules.worst_case(sequence.rounds, sequence.repeat_from)
    if worst is not None:
        assert isinstance(verdict, Captures) and verdict.rounds == worst == len(verdict.walk)
        rounds = played(sequence, worst)
        assert game_rules.is_escape(verdict.walk, [*rounds[:-1], ()])
        assert verdict.walk[-1] in rounds[-1]
        return
    assert isinstance(verdict, Escapes)
    for walk in verdict.escapes:
        assert (walk.loop_start is None) == (sequence.repeat_from is None)
        length = len(sequence)
        if walk.loop_start is not None:
            periods = len(walk.holes) - walk.loop_start, length - sequence.repeat_from
            length += len(walk.holes) + lcm(*periods)
        holes = list(islice(unroll(walk.holes, walk.loop_start), length))
        assert game_rules.is_escape(holes, played(sequence, length))
    alone = (Rules(game_rules.graph, game_rules.bunny, [hole]) for hole in sorted(game_rules.start))
    free = [
        r.start[0] for r in alone if r.worst_case(sequence.rounds, sequence.repeat_from) is None
    ]
    assert list(verdict.escaping_starts) == free


@pytest.mark.parametrize("bunny", BUNNIES)
def test_all_small_graphs(bunny):
    chance = random.Random(1)
    for graph in small_graphs(5):
        game_rules = Rules(graph, bunny)
        for repeats in (False, True):
            most = chance.randint(1, len(graph))
            rounds = tuple(tuple(chance.sample(list(graph), most)) for _ in range(5))
            sequence = CheckSequence(rounds, chance.randrange(5) if repeats else None)
            verdict = verify(game_rules.game(), sequence, engine="both")
            assert_true_of(game_rules, sequence, verdict)
            if not repeats:
                assert isinstance(verdict, Captures) == (not game_rules.escaping_walks(rounds))


@settings(max_examples=400)
@given(st.data())
def test_propagation_on_any_game(data):
    game_rules = data.draw(rules(8))
    sequence = data.draw(sequences(game_rules.graph, 14, data.draw(st.integers(1, 4))))
    assert_true_of(game_rules, sequence, verify(game_rules.game(), sequence, traces=3))
    expected = frozenset(game_rules.start)
    for checks, holes in zip(sequence, reachable_sets(game_rules.game(), sequence), strict=True):
        assert set(holes) == expected
        expected = game_rules.step(expected, checks)


@pytest.mark.parametrize("seed", range(40))
def test_a_fleeing_bunny_in_a_forest(seed):
    chance = random.Random(seed)
    graph = nx.disjoint_union(nx.random_labeled_tree(9, seed=seed), nx.path_graph(seed % 3))
    graph.add_edges_from([(0, 0)] * (seed % 2))
    game_rules = Rules(graph, "flee")
    rounds = tuple((chance.choice(list(graph)),) for _ in range(25))
    sequence = CheckSequence(rounds, chance.choice([None, 3]))
    assert_true_of(game_rules, sequence, verify(game_rules.game(), sequence))


@given(st.data())
def test_z3_on_any_game(data):
    game_rules = data.draw(rules(5))
    sequence = data.draw(sequences(game_rules.graph, 6, 3))
    assert_true_of(game_rules, sequence, verify(game_rules.game(), sequence, engine="z3"))


@settings(max_examples=200)
@given(st.data())
def test_traces_count_and_simplicity_against_every_walk(data):
    game_rules = data.draw(rules(5))
    sequence = data.draw(sequences(game_rules.graph, 5, repeating=False))
    walks = game_rules.escaping_walks(sequence.rounds)
    verdict = verify(game_rules.game(), sequence, traces=7)
    assert isinstance(verdict, Escapes) == bool(walks)
    if walks:
        assert verdict.escape_count == len(walks)
        assert len({escape.holes for escape in verdict.escapes}) == min(7, len(walks))
        assert (verdict.walk[2:] == verdict.walk[:-2]) == any(w[2:] == w[:-2] for w in walks)


@given(st.data())
def test_a_deadline_is_met_exactly_when_the_worst_case_is(data):
    game_rules = data.draw(rules(5))
    sequence, within = data.draw(sequences(game_rules.graph, 5, 3)), data.draw(st.integers(1, 9))
    worst = game_rules.worst_case(sequence.rounds, sequence.repeat_from)
    verdict = verify(game_rules.game(), sequence, within=within)
    assert isinstance(verdict, Captures) == (worst is not None and worst <= within)
    if isinstance(verdict, Escapes):
        assert game_rules.is_escape(verdict.walk, played(sequence, within))


@given(st.data())
def test_relabelling_changes_nothing(data):
    game_rules = data.draw(rules())
    sequence = data.draw(sequences(game_rules.graph, most_checks=3))
    order = data.draw(st.permutations(list(game_rules.graph)))
    graph = nx.empty_graph([f"h{hole}" for hole in order], type(game_rules.graph))
    graph.add_edges_from((f"h{a}", f"h{b}") for a, b in game_rules.graph.edges)
    game = Game(graph, bunny=game_rules.bunny, start=[f"h{hole}" for hole in game_rules.start])
    rounds = tuple(tuple(f"h{hole}" for hole in checks) for checks in sequence)
    before = verify(game_rules.game(), sequence)
    after = verify(game, CheckSequence(rounds, sequence.repeat_from))
    for fact in ("word", "rounds", "escape_count"):
        assert getattr(before, fact, None) == getattr(after, fact, None)


@given(st.data())
def test_an_added_check_never_hurts(data):
    game_rules = data.draw(rules(bunnies=("move", "stay")))
    sequence = data.draw(sequences(game_rules.graph, most_checks=4))
    rounds, at = list(sequence), data.draw(st.integers(0, len(sequence) - 1))
    rounds[at] += (data.draw(st.sampled_from(list(game_rules.graph))),)
    before = verify(game_rules.game(), sequence)
    after = verify(game_rules.game(), CheckSequence(tuple(rounds), sequence.repeat_from))
    if isinstance(before, Captures):
        assert after.rounds <= before.rounds
    elif isinstance(after, Escapes):
        assert set(after.escaping_starts) <= set(before.escaping_starts)


def test_a_set_with_a_huge_period_is_decided():
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
    rings = nx.DiGraph([((p, i), (p, (i + 1) % p)) for p in primes for i in range(p)])
    game = Game(rings, start=[(p, 1) for p in primes])
    assert verify(game, CheckSequence((tuple((p, 0) for p in primes),), 0)).rounds == 47
    assert verify(game, CheckSequence((((2, 0),),), 0)).loop_start == 0


@pytest.mark.parametrize(
    ("board", "bunny", "text", "finding"),
    [
        ("100", "move", "bounce", "half of all bunnies are never met"),
        ("5", "move", "1..5, 2..5", "odd holes in odd rounds, even holes in even rounds"),
        ("5", "move", "2..4", "starts in an odd hole"),
        ("grid:2x2", "move", "1, 2, 4, 3", "starts in one of 2, 3"),
        ("5", "stay", "2..4, 4..2", "Hole 1 is never checked, and the bunny may stay"),
        ("7", "move", "2..4, 4..2", "never checked, and each leads to another that is not: 5..7"),
        ("5", "move", "2, 3, 4, 4, 3", "slips past after round 1: it hops from 1 into 2"),
    ],
)
def test_diagnosis(board, bunny, text, finding):
    assert finding in " ".join(verify(Game(load_board(board), bunny=bunny), text).diagnosis)


@pytest.mark.parametrize("text", ["2, 3", "2, repeat(3)"])
def test_no_hop_back_is_told_where_there_is_no_way_back(text):
    one_way = nx.DiGraph([(1, 2), (3, 1)])
    verdict = verify(Game(one_way, start=[1]), text)
    assert verdict.walk == (1, 2) and "hop between" not in " ".join(verdict.diagnosis)


def test_staying_put_does_not_lead_to_another_hole():
    verdict = verify(Game(5, bunny="stay"), "2..4, 4..2")
    assert "leads to another" not in " ".join(verdict.diagnosis)


def test_a_bunny_that_jumps_over_the_checks_is_not_said_never_to_pass_one():
    verdict = verify(Game(5, jump=2, start=[1]), "2, 4, 1, {1, 2, 5}")
    assert verdict.walk == (1, 3, 5, 3)
    assert verdict.diagnosis[0].endswith("never enters a hole that has just been checked.")


@pytest.mark.parametrize("engine", ["sets", "z3"])
def test_a_bunny_that_is_free_at_the_horizon_has_survived_its_last_landing(engine):
    verdict = verify(Game(5, poison=1), repeat(1), horizon=6, engine=engine)
    assert isinstance(verdict, Undecided) and len(verdict.walk) == 7


def test_a_cycle_that_hunters_can_walk_only_a_few_times_is_no_error():
    # A hunter who goes from 1 by way of 2 to 3 never comes back.
    one_way = nx.DiGraph([(1, 2), (2, 3), (4, 5), (5, 4)])
    game = Game(one_way, checks=5, hunter="walk")
    verdict = verify(game, cycle([[1, 3], [1, 2, 3]]), horizon=4)
    assert isinstance(verdict, Undecided) and verdict.repeating is None


def test_states_in_no_hole_are_named():
    (note,) = Game(5, hole_of={1: 1, 2: 2, 3: 3}).board.notes
    assert note.startswith("these states are in no hole: 4, 5.")


@pytest.mark.parametrize(
    ("text", "walk", "loop_start"),
    [
        ("2, 2", [0, 1], None),
        ("2, 2", [0, 2], None),
        ("2, 2", [3], None),
        ("2, 2", [3, 2], 0),
        ("2, 2", [4, 3], None),
        ("1, 1, 4, repeat", [3, 2], 0),
        ("1, repeat", [1, 2, 3], 0),
    ],
)
def test_replay_refuses_a_false_escape(text, walk, loop_start):
    game = Game(load_board("5"), start=[1, 2, 3, 4])
    with pytest.raises(InternalError):
        replay_escape(hunt_of(game, verify(game, text).sequence), Looping(walk, loop_start))


@pytest.mark.parametrize("walk", [[1, 0], [2, 3]])
def test_replay_refuses_a_false_longest_walk(walk):
    game = Game(load_board("5"))
    with pytest.raises(InternalError):
        replay_capture(hunt_of(game, CheckSequence(((2,), (2,)))), walk)


@pytest.mark.parametrize(
    ("module", "limit"), [(decide, "MAX_ROUNDS"), (propagation, "MAX_CHANGES")]
)
@pytest.mark.parametrize("text", ["1, repeat", "(1) x30"])
def test_a_limit_gives_unknown(monkeypatch, module, limit, text):
    monkeypatch.setattr(module, limit, 5)
    ring = Game(nx.cycle_graph(20, nx.DiGraph))
    assert isinstance(verify(ring, text), Undecided)


def test_a_query_too_large_for_z3_gives_unknown():
    verdict = verify(Game(load_board("1000")), "sweep", engine="z3")
    assert isinstance(verdict, Undecided) and "holes x rounds" in verdict.reason
