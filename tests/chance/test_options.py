"""Weights, overlooking and deadlines, as users give them."""

import json
import random
from fractions import Fraction
from itertools import cycle

import networkx as nx
import pytest

from bunnyproof import Game, InputError, miss_chance, odds, shortest, verify
from tests.support import bunny

# The bunny goes from 2 to 3 with chance 3/4. So the checks 1, 3 catch 1/3 + 1/4 of the bunnies.
FILES = {
    "a.csv": "from,to,weight\n1,2,1\n2,3,3\n",
    "a.txt": "1 2 0.25\n2 3 3/4\n",
    "a.mat": "0 1 0\n0.25 0 0.75\n0 1 0\n",
    "a.dot": "graph { 1 -- 2 [weight=1]; 2 -- 3 [weight=3] }",
    "a.mtx": "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.0\n3 2 3.0\n",
    "a.gr": "p sp 3 4\na 1 2 5\na 2 1 1\na 2 3 3\na 3 2 5\n",
    "a.graph": "3 2 1\n2 1\n1 1 3 3\n2 3\n",
}
WRITERS = {
    "a.graphml": nx.write_graphml,
    "a.gexf": nx.write_gexf,
    "a.gml": nx.write_gml,
    "a.net": nx.write_pajek,
    "a.edgelist": nx.write_edgelist,
    "a.json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
}


def weighted(first=1, second=3):
    return nx.Graph([(1, 2, {"weight": first}), (2, 3, {"weight": second})])


@pytest.fixture
def board(tmp_path):
    (tmp_path / "a.csv").write_text(FILES["a.csv"])
    return tmp_path / "a.csv"


def rated(*arguments):
    (fields,) = bunny("odds", *arguments, "--json").json["strategies"]
    return fields


@pytest.mark.parametrize("name", [*FILES, *WRITERS])
def test_weights_come_from_every_format(name, tmp_path):
    path = tmp_path / name
    if name in FILES:
        path.write_text(FILES[name])
    else:
        WRITERS[name](weighted(), path)
    assert rated(path, "1, 3", "--weights", "--by", 2)["caught_by_exact"] == "7/12"
    assert rated(path, "1, 3", "--no-weights", "--by", 2)["caught_by_exact"] == "1/2"
    assert bunny("odds", path, "1, 3").code == 2


@pytest.mark.parametrize("call", ["odds 2,2", "odds random", "optimize", "verify argmax"])
def test_unequal_weights_need_a_word_where_chances_decide(board, call):
    command, *rest = call.split()
    refusal = bunny(command, board, *rest)
    assert refusal.code == 2 and "--weights" in refusal.err and "--no-weights" in refusal.err
    assert bunny(command, board, *rest, "--weights").code == 0


def test_equal_weights_need_no_word():
    assert odds(Game(weighted(2, 2.0)), "1, 3").miss_exact == Fraction(1, 2)


def test_verify_leaves_out_a_chance_that_is_not_settled(board):
    assert "Chance" not in bunny("verify", board, "1, 3").out
    assert bunny("verify", board, "1, 3", "--json").json["miss"] is None
    assert bunny("verify", board, "1, 3", "--weights", "--json").json["miss_exact"] == "5/12"
    assert miss_chance(verify(Game(weighted()), "1, 3")) is None


@pytest.mark.parametrize("option", ["--proof", "--smt2", "--lean"])
def test_weights_reach_no_proof(board, tmp_path, option):
    files = [tmp_path / "with", tmp_path / "without"]
    assert bunny("verify", board, "2, 2", "--weights", option, files[0]).code == 0
    assert bunny("verify", board, "2, 2", option, files[1]).code == 0
    assert files[0].read_text() == files[1].read_text()


def test_questions_of_guarantees_refuse_what_means_nothing_to_them():
    with pytest.raises(InputError, match="verify does not take --overlook"):
        verify(Game(5, overlook=0.1), "sweep")
    with pytest.raises(InputError, match="search does not take --weights"):
        shortest(Game(weighted(), weights=True))


@pytest.mark.parametrize("weight", [None, 0, -1, "heavy", float("nan"), float("inf"), True])
def test_a_bad_weight_is_refused_by_name(weight):
    with pytest.raises(InputError, match="the edge from 2 to 3 has"):
        Game(weighted(1, weight), weights=True)
    assert odds(Game(weighted(1, weight), weights=False), "2, 2").miss == 0


@pytest.mark.parametrize(
    ("graph", "settings", "cause"),
    [
        (5, {"weights": True}, "has none"),
        (weighted(), {"weights": "yes"}, "True, False or None"),
        (weighted(1, 1e-200), {"weights": True}, "below 1e-100"),
        (weighted(), {"weights": True, "bunny": "stay"}, "--bunny stay"),
        (weighted(), {"weights": True, "bunny": "flee"}, "--bunny flee"),
        (weighted(), {"weights": True, "jump": 2}, "--jump"),
        (weighted(), {"weights": True, "stay_at": [1]}, "--stay-at"),
        (5, {"overlook": 0.1, "poison": 1}, "--poison"),
        *((5, {"overlook": bad}, "--overlook is") for bad in (1, -0.1, "10%", "1/0", "", 1e-200)),
    ],
)
def test_refusals(graph, settings, cause):
    with pytest.raises(InputError, match=cause):
        Game(graph, **settings)


def test_games_with_other_weights_differ():
    assert Game(weighted(1, 3), weights=True) == Game(weighted(2, 6), weights=True)
    assert Game(weighted(1, 3), weights=True) != Game(weighted(1, 4), weights=True)


@pytest.mark.parametrize("strategy", ["sweep", "2..4, repeat", "argmax", "ucb", "random"])
def test_overlooking_leaves_no_guarantee(strategy):
    fields = rated(5, strategy, "--overlook", "1/10", "-k", 5)
    assert (fields["verdict"], fields["rounds"]) == ("refuted", None)
    assert "Guarantee none exists" in bunny("odds", 5, strategy, "--overlook", 0.1).prose


def test_guessing_by_a_round():
    game = Game(5, overlook=0.5)
    assert odds(game, "random", by=3).caught_by_exact == 1 - Fraction(9, 10) ** 3
    assert odds(game, "random").mean_exact == 10
    far = odds(Game(1000), "random", by=5000)
    assert far.caught_by == pytest.approx(1 - 0.999**5000, rel=1e-12)


def test_code_with_coins_takes_every_option():
    def plan(n):
        return [1, 3] if random.randrange(3) else [2, 2, 2]

    game = Game(weighted(), weights=True, overlook=0.5)
    often, seldom = (odds(game, rounds, by=2) for rounds in ([1, 3], [2, 2, 2]))
    mix = odds(game, plan, by=2, simulate=4000)
    assert mix.caught_by_exact == (2 * often.caught_by_exact + seldom.caught_by_exact) / 3
    assert mix.miss_exact == (2 * often.miss_exact + seldom.miss_exact) / 3
    assert mix.sample.missed / 4000 == pytest.approx(mix.miss, abs=0.03)
    assert (mix.verdict, mix.rounds) == ("refuted", None)


def test_endless_code_is_followed_past_the_round_that_would_have_won():
    def plan(n):
        yield from cycle([2, 3, 4])

    game = Game(5, overlook=0.5)
    found, written_out = odds(game, plan, by=300), odds(game, "2..4, repeat", by=300)
    assert found.mean == pytest.approx(written_out.mean)
    assert found.caught_by == pytest.approx(written_out.caught_by)


def test_a_deadline_past_the_rounds_that_were_followed():
    assert odds(Game(5), "2, 2", by=10**7).caught_by_exact == Fraction(1, 2)
    assert odds(Game(6), "2, 3, repeat", by=10**7).caught_by == pytest.approx(0.5)
    with pytest.raises(InputError, match="followed for 50 rounds"):
        odds(Game(6), cycle([2, 3]), by=51, horizon=50)


def test_the_sweep_by_round_100():
    assert round(rated(100, "sweep", "--by", 100)["caught_by"], 3) == 0.515
