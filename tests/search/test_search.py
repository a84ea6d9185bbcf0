"""The search against plain breadth-first search, with every proof put to the checker."""

import random
from functools import cache
from itertools import count
from types import SimpleNamespace

import networkx as nx
import psutil
import pytest
from hypothesis import assume, given, settings, strategies as st

from bunnyproof import (
    Escapes,
    Game,
    Impossible,
    InputError,
    Solved,
    Unfinished,
    all_shortest,
    load_board,
    repair,
    shortest,
    verify,
)
from tests.rules.combinations import COMBINATIONS, name_of, random_games
from tests.search.support import compile_at_once, interrupt_after, use_counted_clock
from tests.support import BUNNIES, Rules, accepted, rules, sequences, small_graphs
from verifier.export.proof import proof_text
from verifier.model.verdict import Stop
from verifier.search import compiled_engine, solve
from verifier.search.compiled_engine import CompiledEngine
from verifier.search.engine import Engine


def no_steps(*_):
    yield from ()


@pytest.fixture(params=["as it comes", "analysed", "counting alone", "costs alone", "compiled"])
def route(request, monkeypatch):
    """Small games end in the first stages, so the later ones have to be forced."""
    if request.param != "as it comes":
        monkeypatch.setattr(solve, "_WORK_FOR_A_QUICK_TRY", 0)
        monkeypatch.setattr(solve, "greedy_sequence", lambda *_: None)
        monkeypatch.setattr(solve, "joined_sweeps", lambda *_: None)
    if request.param not in ("as it comes", "analysed"):
        monkeypatch.setattr(solve, "beam_search", no_steps)
    if request.param in ("counting alone", "compiled"):
        monkeypatch.setattr(solve, "measure_costs", no_steps)
    if request.param == "costs alone":
        by_counting = solve.Attempt._search_by_counting

        def only_without_sides(attempt, rival):
            return by_counting(attempt, rival) if attempt._game.colours is None else no_steps()

        monkeypatch.setattr(solve.Attempt, "_search_by_counting", only_without_sides)
    if request.param == "compiled":
        compile_at_once(monkeypatch)


def assert_has_fewest_rounds(result, fewest_rounds):
    """The search finished with this optimum, or with the proof that there is none if it is None."""
    if fewest_rounds is None:
        assert isinstance(result, Impossible)
    else:
        assert isinstance(result, Solved)
        assert result.rounds == result.lower_bound == fewest_rounds


def assert_optimal(game_rules, checks, **options):
    result = shortest(game_rules.game(checks), **options)
    assert_has_fewest_rounds(result, game_rules.fewest_rounds(result.checks))
    if isinstance(result, Solved):
        assert game_rules.worst_case(result.sequence.rounds) == result.rounds
        assert result.sequence.width <= result.checks
    if checks is None:
        assert isinstance(result, Solved) and result.fewest_checks
        assert result.checks == 1 or game_rules.fewest_rounds(result.checks - 1) is None
    else:
        assert result.checks == checks
    assert accepted(result)


@pytest.mark.parametrize("bunny", BUNNIES)
def test_all_graphs_of_up_to_six_holes(bunny):
    for graph in small_graphs(6):
        assert_optimal(Rules(graph, bunny), None)


@settings(max_examples=150)
@given(rules(7), st.none() | st.integers(1, 3))
def test_any_game(route, game_rules, checks):
    assert_optimal(game_rules, checks)


@pytest.mark.parametrize(
    "board", ["grid:3x3", "cycle:8", "hypercube:3", "spider:2,2,2,1", "king:2x4", "binary-tree:3"]
)
@pytest.mark.parametrize("bunny", ["move", "stay"])
def test_symmetric_boards(route, board, bunny):
    graph = nx.Graph(dict(enumerate(load_board(board).arcs)))
    for start in (None, range(4)):
        assert_optimal(Rules(graph, bunny, start), None)


@pytest.mark.parametrize("holes", [20, 70])
def test_the_compiled_engine_on_sets_of_one_and_two_words(monkeypatch, holes):
    graph = nx.random_labeled_tree(20, seed=3)
    graph.add_edges_from([(0, 7), (3, 11)])
    # Holes that no bunny reaches push the others into a second word.
    graph = nx.disjoint_union(nx.empty_graph(holes - 20), graph)
    game = Game(graph, 2, start=range(holes - 20, holes))
    plain = shortest(game)
    assert isinstance(plain, Solved)
    widths_compiled = []
    set_up = CompiledEngine.__init__

    def set_up_and_note(engine, space, countings):
        widths_compiled.append(space.width)
        set_up(engine, space, countings)

    monkeypatch.setattr(CompiledEngine, "__init__", set_up_and_note)
    monkeypatch.setattr(solve, "_WORK_FOR_A_QUICK_TRY", 0)
    # The engine changes over in mid-search, so it has to take along the sets that it has stored.
    monkeypatch.setattr(Engine, "_pays_to_compile", lambda engine, new_sets: engine.sets > 20)
    compiled = shortest(game)
    assert holes in widths_compiled
    assert_has_fewest_rounds(compiled, plain.rounds)
    assert accepted(compiled)


def test_the_number_of_cores_changes_neither_the_sequence_nor_the_proof(monkeypatch):
    compile_at_once(monkeypatch)
    # Small sets then fill many lanes, and each thread often forgets what it has seen.
    monkeypatch.setattr(compiled_engine, "_STEPS_PER_LANE", 20)
    monkeypatch.setattr(compiled_engine, "_SEEN_WORDS", 64)
    game = Game(nx.random_regular_graph(3, 16, seed=1))
    proofs = {proof_text(shortest(game, jobs=jobs)) for jobs in (1, 2, 5)}
    assert len(proofs) == 1
    with pytest.raises(InputError, match="jobs"):
        shortest(game, jobs=0)


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_the_search_for_cores_under_every_combination_of_rules(monkeypatch, combination):
    for constant in ("_WORK_FOR_A_QUICK_TRY", "_WORK_BEFORE_CORES", "_WIDEST_BEAM_BESIDE_CORES"):
        monkeypatch.setattr(solve, constant, 0)
    for game_rules, _ in random_games(combination, 4, 6):
        result = shortest(game_rules.game(2))
        assert_has_fewest_rounds(result, game_rules.fewest_rounds(2))
        assert accepted(result)


@pytest.mark.parametrize("rule", [{"bunny": "flee"}, {"poison": 1}])
def test_cores_agree_with_the_exact_search_on_a_line(monkeypatch, rule):
    game = Game(19, 1, **rule)
    exact = shortest(game)
    monkeypatch.setattr(solve, "_WORK_FOR_A_QUICK_TRY", 0)
    monkeypatch.setattr(solve, "_WORK_BEFORE_CORES", 0)
    monkeypatch.setattr(solve, "_WIDEST_BEAM_BESIDE_CORES", 0)
    by_cores = shortest(game)
    assert_has_fewest_rounds(by_cores, exact.rounds)
    assert accepted(by_cores) and len(proof_text(by_cores)) < len(proof_text(exact))


# The board, the checks, the bunny, and the fewest rounds, or None where no sequence wins.
# From OEIS A300576, alfille/foxholes, arXiv 1502.05614 and 1701.08726, and checked proofs.
KNOWN = [
    ("100", 1, "move", 196),
    ("binary-tree:4", 1, "move", 18),
    ("binary-tree:5", 1, "move", None),
    ("spider:3,3,3", 1, "move", None),
    ("spider:3,3,3", 2, "move", 6),
    ("petersen", 4, "move", 6),
    ("cycle:13", 2, "move", 12),
    ("cycle:13", 2, "stay", None),
    ("cycle:13", 3, "stay", 11),
    ("cycle:24", 2, "move", 22),
    ("cycle:40", 2, "move", 38),
    ("grid:3x10", 2, "move", 52),
    ("grid:4x4", 3, "move", 12),
    ("grid:4x4", 5, "stay", 10),
    ("grid:4x8", 3, "move", 28),
    ("grid:5x5", 3, "move", 30),
    ("grid:5x5", 4, "move", 12),
    ("grid:5x6", 3, "move", 40),
    ("grid:6x6", 3, "move", None),
    ("grid:6x6", 4, "move", 22),
    ("grid:7x7", 4, "move", 54),
    ("grid:10x10", 5, "move", None),
    ("hypercube:4", 5, "move", 8),
    ("hypercube:5", 7, "move", None),
    ("hypercube:5", 8, "move", 12),
    ("30", 2, "move", 19),
    ("100", 2, "move", 66),
    ("100", 3, "move", 40),
    ("10000", 1, "move", 19996),
    ("grid:8x8", 5, "move", 40),
    ("grid:10x10", 6, "move", 54),
]


@pytest.mark.parametrize(("name", "checks", "bunny", "rounds"), KNOWN)
@pytest.mark.parametrize("shuffled", [False, True])
def test_known_results(name, checks, bunny, rounds, shuffled):
    board = load_board(name)
    if shuffled:
        names = random.Random(0).sample(range(len(board.holes)), len(board.holes))
        board = nx.Graph(
            {names[hole]: [names[to] for to in arcs] for hole, arcs in enumerate(board.arcs)}
        )
    result = shortest(Game(board, checks, bunny))
    assert_has_fewest_rounds(result, rounds)
    assert accepted(result)


@pytest.mark.parametrize(
    ("board", "checks"),
    [("grid:10x10", 6), ("grid:5x9", 3), ("hypercube:4", 5), ("complete:30", 29)],
)
def test_any_sequence_with_the_fewest_checks(board, checks):
    result = shortest(Game(load_board(board)), any_sequence=True)
    assert isinstance(result, Solved)
    assert (result.checks, result.fewest_checks) == (checks, True) and accepted(result)


def winning_sequences(game_rules, checks, rounds):
    """Every sequence of so many rounds that wins, by brute force."""
    all_rounds = game_rules.all_rounds(checks)

    @cache
    def ways_to_clear(states, rounds_left):
        if rounds_left == 0:
            return [] if states else [()]
        return [
            (checked, *rest)
            for checked in all_rounds
            for rest in ways_to_clear(game_rules.step(states, checked), rounds_left - 1)
        ]

    return set(ways_to_clear(frozenset(game_rules.start), rounds))


def with_one_check_dropped(sequence):
    for at, checked in enumerate(sequence):
        for dropped in checked:
            rest = tuple(hole for hole in checked if hole != dropped)
            yield (*sequence[:at], rest, *sequence[at + 1 :])


def assert_lists_every_sequence(game_rules, checks):
    listing = all_shortest(game_rules.game(checks))
    rounds = game_rules.fewest_rounds(checks)
    assert listing.cut_short is None
    assert_has_fewest_rounds(listing.result, rounds)
    winners = set() if rounds is None else winning_sequences(game_rules, checks, rounds)
    expected = [
        sequence for sequence in winners if winners.isdisjoint(with_one_check_dropped(sequence))
    ]
    assert sorted(sequence.rounds for sequence in listing.sequences) == sorted(expected)


@settings(max_examples=60)
@given(rules(5), st.integers(1, 2))
def test_listing_against_every_sequence(game_rules, checks):
    assert_lists_every_sequence(game_rules, checks)


@pytest.mark.parametrize(
    ("graph", "checks"),
    [(nx.path_graph(8), 1), (nx.path_graph(9), 2), (nx.cycle_graph(7), 2)],
    ids=["path of 8", "path of 9", "cycle of 7"],
)
def test_listing_longer_sequences(graph, checks):
    assert_lists_every_sequence(Rules(graph), checks)


def test_a_listing_says_when_it_is_cut_short():
    listing = all_shortest(Game(load_board("5")), most=3)
    assert len(listing.sequences) == 3 and "more than 3" in listing.cut_short


@settings(max_examples=50)
@given(rules(5), st.none() | st.integers(1, 2))
def test_bounded_synthesis(game_rules, checks):
    assert_optimal(game_rules, checks, engine="z3")


@given(st.data())
def test_a_repair_is_the_shortest_continuation(data):
    game_rules = data.draw(rules(5))
    sequence = data.draw(sequences(game_rules.graph, 4, repeating=False))
    failure = verify(game_rules.game(2), sequence)
    assume(isinstance(failure, Escapes))
    left = frozenset(game_rules.start)
    for checks in failure.sequence:
        left = game_rules.step(left, checks)
    rest_of_the_game = Rules(game_rules.graph, game_rules.bunny, left)
    assert_has_fewest_rounds(repair(failure), rest_of_the_game.fewest_rounds(2))


@pytest.mark.parametrize(
    ("calls", "least_bound", "has_a_sequence"),
    [
        (1, 1, False),
        (10, 1, False),
        (100, 1, False),
        (1000, 2, False),
        (4000, 2, True),
        (12_000, 2, True),
        (20_000, 36, True),
    ],
)
def test_an_interrupted_search_keeps_what_it_has_proved(
    monkeypatch, calls, least_bound, has_a_sequence
):
    interrupt_after(monkeypatch, calls)
    result = shortest(Game(load_board("grid:8x8"), 5))
    assert isinstance(result, Unfinished) and "interrupted" in result.reason
    assert least_bound <= result.lower_bound <= 40 and accepted(result)
    if has_a_sequence:
        assert result.rounds >= 40


def test_the_time_limit():
    result = shortest(Game(load_board("grid:8x8"), 5), time_limit=1e-9)
    assert result.stop is Stop.TIME and "time limit" in result.reason


def test_progress_is_reported(monkeypatch):
    use_counted_clock(monkeypatch, seconds_per_reading=0.1)
    seen = []
    shortest(Game(load_board("grid:8x8"), 5), progress=seen.append, time_limit=10_000)
    assert seen[-1].sets > 0 and 36 <= seen[-1].lower_bound <= seen[-1].rounds


@pytest.mark.parametrize(("limit", "outcome"), [(5, Unfinished), (500, Solved)])
def test_the_memory_limit_counts_only_what_the_search_adds(monkeypatch, limit, outcome):
    # The process holds 1,000 MB before the search begins, and one more at each look.
    megabytes = count(1000)
    use_counted_clock(monkeypatch, seconds_per_reading=0.1)
    monkeypatch.setattr(
        psutil.Process, "memory_info", lambda _: SimpleNamespace(rss=next(megabytes) * 2**20)
    )
    result = shortest(Game(load_board("grid:8x8"), 5), memory_limit=limit, time_limit=10_000)
    assert isinstance(result, outcome)
    assert outcome is Solved or "memory limit of 5 MB" in result.reason


@pytest.mark.parametrize(
    ("board", "checks"), [("cycle:9", 1), ("spider:3,3,3", 1), ("grid:4x4", 3)]
)
def test_a_second_opinion_that_is_cut_short_still_has_a_proof(monkeypatch, board, checks):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("verifier.smt.synthesis.synthesise", interrupted)
    result = shortest(Game(board, checks), engine="z3")
    assert isinstance(result, Unfinished) and accepted(result)
