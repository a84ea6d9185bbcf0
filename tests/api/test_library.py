import itertools

import networkx as nx
import numpy as np
import pytest

import verifier
from bunnyproof import Game, InputError, Proved, Refuted, Unknown, shortest, verify

LINE = Game(nx.path_graph(5))


def test_every_public_name_is_there():
    assert [name for name in verifier.__all__ if getattr(verifier, name) is None] == []
    assert not hasattr(verifier, "nothing")


@pytest.mark.parametrize(
    "strategy",
    [
        [1, 2, 3, 3, 2, 1],
        [[1], {2}, (3,), [3, 3], [2], [1]],
        np.array([1, 2, 3, 3, 2, 1]),
        "1..N-2, N-2..1",
        "sweep",
        lambda holes: [*range(1, holes - 1)] * 2,
        itertools.cycle([1, 2, 3]),
    ],
)
def test_the_forms_of_a_strategy(strategy):
    verdict = verify(LINE, strategy)
    assert isinstance(verdict, Proved) and verdict.rounds == 6 == len(verdict.sequence)


def test_holes_that_are_tuples():
    game = Game(nx.grid_2d_graph(4, 4), checks=3)
    assert verify(game, shortest(game).sequence).rounds == 12
    assert verify(Game(nx.grid_2d_graph(1, 3)), [(0, 1), (0, 1)]).rounds == 2


def test_an_endless_strategy_is_unknown_at_the_horizon_unless_there_is_a_deadline():
    assert isinstance(verify(LINE, itertools.repeat(1), horizon=50), Unknown)
    assert isinstance(verify(LINE, itertools.repeat(1), within=50), Refuted)
    assert isinstance(verify(LINE, itertools.repeat(1), within=50, horizon=49), Unknown)
    assert isinstance(verify(LINE, iter([1] * 50), horizon=50), Refuted)


def test_a_far_deadline_is_not_unrolled():
    assert verify(LINE, "1..3, repeat", within=10**15).rounds == 6


@pytest.mark.parametrize("strategy", [[1], [1, 2, 3, 3, 2, 1], itertools.repeat(None)])
def test_a_verdict_has_no_truth_value(strategy):
    with pytest.raises(TypeError, match="no truth value"):
        bool(verify(LINE, strategy, horizon=3))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Game(nx.Graph()), "no holes"),
        (lambda: Game(2.5), "load_board"),
        (lambda: Game(nx.path_graph(3), checks=0), "at least 1"),
        (lambda: Game(nx.path_graph(3), bunny="hop"), "move, stay or flee"),
        (lambda: Game(nx.path_graph(3), start=[]), "no holes"),
        (lambda: Game(nx.path_graph(3), start=[7]), "hole 7"),
        (lambda: verify(LINE, []), "empty"),
        (lambda: verify(LINE, [1, 9]), "round 2 names hole 9"),
        (lambda: verify(LINE, [True]), "hole True"),
        (lambda: verify(LINE, {1, 2}), "list or iterator"),
        (lambda: verify(LINE.with_checks(1), [[1, 2]]), "2 checks"),
        (lambda: verify(LINE, [1], within=0), "at least 1"),
        (lambda: verify(LINE, [1], engine="magic"), "engine"),
        (lambda: shortest(LINE, time_limit=0), "more than 0"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(InputError, match=words):
        call()
