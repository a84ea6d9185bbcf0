from collections import Counter
from fractions import Fraction
from math import log, sqrt

import networkx as nx
import numpy as np
import pytest

from strategies.belief import highest
from strategies.catalog import describe, find_computed
from strategies.errors import InputError
from strategies.sequence import Computed
from tests.support import BUNNIES, Rules
from verifier.api.strategy.forms import to_sequence

BONUS = {
    "argmax": lambda t, visits, last: 0,
    "ucb": lambda t, visits, last: Fraction(1.5 * sqrt(log(t) / (visits + 1))),
    "staleness": lambda t, visits, last: Fraction(t - last, 100),
}


def rounds_in_fractions(game, rule, leaky, checks, count):
    belief = Counter({hole: Fraction(1, len(game.start)) for hole in game.start})
    visits, last = Counter(), Counter()
    for t in range(1, count + 1):
        ranked = sorted(game.graph, key=lambda h: -belief[h] - BONUS[rule](t, visits[h], last[h]))
        chosen, moved = tuple(sorted(ranked[:checks])), Counter()
        yield chosen
        for hole in chosen:
            visits[hole], last[hole] = visits[hole] + 1, t
        for hole in belief.keys() - set(chosen):
            options = game.moves(hole, chosen)
            kept = belief[hole] / (2 if leaky and game.graph.degree[hole] == 1 else 1)
            moved.update(dict.fromkeys(options, kept / len(options)))
        if not moved:
            return
        belief = Counter({hole: chance / moved.total() for hole, chance in moved.items()})


@pytest.mark.parametrize("kind", BUNNIES)
@pytest.mark.parametrize("rule", BONUS)
@pytest.mark.parametrize(("belief", "checks"), [("correct", 1), ("leaky", 1), ("correct", 2)])
def test_rounds_are_those_of_exact_arithmetic(kind, rule, belief, checks):
    game = Rules(nx.path_graph(11), kind, start=range(1, 11))
    exact = tuple(rounds_in_fractions(game, rule, belief == "leaky", checks, 15))
    sequence, goes_on = to_sequence(game.game(checks), f"{rule}(belief={belief})", len(exact))
    assert (sequence.rounds, goes_on) == (exact, True)


def test_rounding_does_not_break_a_tie():
    scores = np.array([0.1, 0.3, 0.1 + 0.2, 0.3, 0.0])
    assert [highest(scores, k) for k in (1, 2, 9)] == [(1,), (1, 2), (0, 1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("text", "strategy"),
    [
        ("random", Computed("random")),
        (" UCB ( ) ", Computed("ucb", 1.5)),
        ("ucb(belief='leaky', c=2)", Computed("ucb", 2.0, True)),
        ("staleness(c=1e-7)", Computed("staleness", 1e-7)),
    ],
)
def test_parameters_are_read_and_written(text, strategy):
    assert find_computed(text) == strategy
    assert find_computed(describe(strategy).partition(" = ")[0]) == strategy


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ucb(1.5)", "takes c=NUMBER and belief"),
        ("argmax(c=1)", "takes belief"),
        ("random(belief=leaky)", "no parameters"),
        ("ucb(c=1, c=2)", "twice"),
        ("ucb(c=nan)", "c is a number"),
        ("ucb(c=1e999)", "c is a number"),
        ("ucb(c=1+1)", "c is a number"),
        ("ucb(belief=wrong)", "correct or leaky"),
        ("ucb(c=1", "must end with"),
    ],
)
def test_bad_parameters_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        find_computed(text)
