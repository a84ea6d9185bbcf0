"""The search by costs, and boards on which a search could stall. Work is counted, never timed."""

import json
from random import Random

import networkx as nx
import pytest

from bunnyproof import Game, Solved, Unfinished, shortest
from tests.search.support import use_counted_clock
from tests.support import Rules, accepted, bunny
from verifier.api.search.shortest import winnable
from verifier.export.proof import proof_text
from verifier.model import budget as work
from verifier.model.verdict import Stop
from verifier.search import counting, solve
from verifier.search.analysis import Analysis
from verifier.search.costs import CostSearch, measure_costs
from verifier.search.counting import Counting, Scale, least_spreads
from verifier.search.engine import Engine
from verifier.search.space import Space, as_rounds, gather, members
from verifier.search.turns import finish


def two_sided_games():
    """Trees with a few more arcs between their colours, some of them one-way."""
    chance = Random(3)
    for _ in range(25):
        graph = nx.random_labeled_tree(chance.randint(6, 11), seed=chance)
        first, second = map(sorted, nx.bipartite.sets(graph))
        graph = graph.to_directed() if chance.random() < 0.5 else graph
        graph.add_edges_from((chance.choice(first), chance.choice(second)) for _ in range(2))
        start = chance.choice([None, chance.sample(sorted(graph), 5)])
        yield Rules(graph, start=start), chance.choice([2, 3])


def cheapest_clearing(game_rules, holes, checks):
    """The fewest checks in all that clear these holes, by trying every round."""
    spent = 0
    reached = set()
    # For each number of checks in all, the sets that so many can leave.
    layers = {0: {frozenset(holes)}}
    while layers:
        # A round with no checks is free, so it adds further sets to the layer in hand.
        while spent in layers:
            new = layers.pop(spent) - reached
            if frozenset() in new:
                return spent
            reached |= new
            for states in new:
                for checked in filter(states.issuperset, game_rules.all_rounds(checks)):
                    left = game_rules.step(states, checked)
                    layers.setdefault(spent + len(checked), set()).add(left)
        spent += 1
    return None


def test_the_cost_of_a_set_is_the_fewest_checks_that_clear_it():
    for game_rules, checks in two_sided_games():
        space = Space(game_rules.game(), checks, work.Budget())
        clearing = finish(measure_costs(game_rules.game(), space, 50))
        outcomes = space.outcomes(space.sides[0])[checks]
        assert outcomes
        for left in outcomes:
            assert clearing.cost(left) == cheapest_clearing(game_rules, members(left), checks)


def test_every_bound_by_costs_is_true_and_is_accepted():
    for game_rules, checks in two_sided_games():
        game, fewest = game_rules.game(checks), game_rules.fewest_rounds(checks)
        space = Space(game, checks, work.Budget())
        search = CostSearch(game, space, finish(measure_costs(game, space, 50)))
        assert search.first_bound <= fewest
        proofs = {search.first_bound: []}
        for rounds in range(1, fewest):
            failed = finish(search.search(rounds))
            assert failed.sequence is None
            proofs[rounds + 1] = failed.layers
        for bound, layers in proofs.items():
            evidence = {"bound": search.evidence(layers, bound)}
            assert accepted(Unfinished("", game, None, bound, False, evidence))
        assert game_rules.worst_case(as_rounds(finish(search.search(fewest)).sequence)) == fewest


def test_a_tree_is_proved_by_costs():
    result = shortest(Game(nx.random_labeled_tree(38, seed=2), 2))
    assert isinstance(result, Solved) and result.rounds == result.lower_bound
    assert "costs" in json.loads(proof_text(result))["evidence"]["bound"] and accepted(result)


def test_the_sequence_is_the_same_on_a_machine_of_any_speed(monkeypatch):
    game = Game(nx.random_labeled_tree(30, seed=5))
    usual = shortest(game, time_limit=10_000)
    assert isinstance(usual, Solved)
    use_counted_clock(monkeypatch, seconds_per_reading=0.05)
    assert shortest(game, time_limit=10_000).sequence == usual.sequence


def test_the_least_spreads_are_those_of_every_subset():
    chance = Random(4)
    for _ in range(40):
        size = chance.randint(1, 9)
        moves = [chance.getrandbits(size) & chance.getrandbits(size) for _ in range(size)]
        scale = Scale([chance.randint(1, 4) for _ in moves])
        order = chance.sample(range(size), size)
        spreads = [(scale(holes), scale(gather(moves, holes))) for holes in range(2**size)]
        expected = [
            min(spread for weight, spread in spreads if weight >= least)
            for least in range(sum(scale.weights) + 1)
        ]
        assert finish(least_spreads(scale, order, moves, work.Budget())) == expected


@pytest.mark.parametrize("board", ["40", "cycle:30", "grid:3x8", "binary-tree:4"])
@pytest.mark.parametrize("bunny", ["move", "stay"])
def test_counting_on_arrays_agrees_with_counting_on_lists(monkeypatch, board, bunny):
    def tables():
        budget = work.Budget()
        profiles = filter(None, Analysis(Game(board, bunny=bunny), budget).profiles())
        return [
            (profile.spread, [list(row) for row in Counting(profile, 3, budget).rounds])
            for profile in profiles
        ]

    on_lists = tables()
    monkeypatch.setattr(counting, "_MOST_ENTRIES_IN_LISTS", 0)
    assert on_lists and tables() == on_lists


@pytest.mark.parametrize(
    ("game", "rounds"),
    [
        (Game("complete:200"), 2),
        (Game("star:1500", bunny="stay"), 1500),
        (Game(3000, 2), 1999),
        (Game("complete:2,300", bunny="stay"), None),
    ],
    ids=repr,
)
def test_large_and_dense_boards_take_little_work(monkeypatch, game, rounds):
    monkeypatch.setattr(solve, "with_pattern_if_cheap", lambda game, checks, best, budget: best)
    monkeypatch.setattr(work.Budget, "for_a_job", lambda *_: work.Budget(most_work=8_000_000))
    result = shortest(game, any_sequence=rounds is None)
    assert isinstance(result, Solved) and accepted(result)
    assert rounds is None or result.rounds == result.lower_bound == rounds


@pytest.mark.parametrize(
    ("board", "checks"), [("grid:9x9", 5), ("grid:10x10", 6), ("torus:6x6", 7)]
)
def test_the_checks_for_a_symmetric_board_take_little_work_and_no_numba(monkeypatch, board, checks):
    monkeypatch.delattr(Engine, "_compile")
    monkeypatch.setattr(work.Budget, "for_a_job", lambda *_: work.Budget(most_work=1_000_000))
    result = shortest(Game(board), any_sequence=True)
    assert isinstance(result, Solved) and result.checks == checks


def test_z3_is_stopped_at_the_memory_limit(monkeypatch):
    def over_the_limit(budget):
        raise work.LimitReached("the memory limit was reached", Stop.MEMORY)

    solved = shortest(Game("grid:6x6", 4))
    # z3 cannot settle this game, so it is still at work when the memory is first looked at.
    use_counted_clock(monkeypatch, seconds_per_reading=0.1)
    monkeypatch.setattr("verifier.api.search.shortest._search", lambda *_, **__: (solved, None))
    monkeypatch.setattr(work.Budget, "_watch_memory", over_the_limit)
    assert shortest(solved.game, engine="z3").stop is Stop.MEMORY


def test_compiling_is_announced_and_stops_the_clock(monkeypatch):
    import numba

    from verifier.compiled import noting_compilation

    now, told = [0.0], []
    monkeypatch.setattr(work.time, "monotonic", lambda: now[0])
    budget = work.Budget(5, report=told.append)
    budget.status = lambda _: budget.is_compiling
    kernel = numba.njit(lambda: 1)
    # The first call compiles, so its 100 seconds are free. Those of the second call count.
    for seconds_left in (5, -95):
        with noting_compilation(budget.pause_to_compile):
            kernel()
            now[0] += 100
        assert (told, budget.seconds_left) == ([True], seconds_left)


def test_play_takes_more_checks_rather_than_a_game_that_may_be_lost(tmp_path):
    cut_short = shortest(Game("grid:12x12"), time_limit=1e-9)
    assert cut_short.sequence is None
    assert winnable(cut_short).sequence == cut_short.with_more_checks.sequence
    page = tmp_path / "game.html"
    answer = bunny("play", "grid:12x12", "--time-limit", 1e-9, "--html", page, "--json")
    assert answer.code == 0 and answer.json["rounds"] is not None
