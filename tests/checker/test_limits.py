"""The checker gives up, with the verdict unknown, before it runs out of memory or time."""

import json
import sys
from itertools import chain, combinations, count, repeat
from types import SimpleNamespace

import networkx as nx
import pytest

from tests.checker.proofs import (
    SWEEP,
    at_least,
    by_positions,
    by_sets,
    captures,
    chained,
    escapes,
    outcome,
    under,
)
from tests.support import ROOT, Rules
from verifier import checker
from verifier.search import solve

ONE_WAY_RING = Rules(nx.cycle_graph(12, nx.DiGraph))
WIDE_RING = Rules(nx.compose(ONE_WAY_RING.graph, nx.empty_graph(512, nx.DiGraph)), start=range(12))
HALVES = [f"{sum(1 << hole for hole in holes):x}" for holes in combinations(range(12), 6)]
ONE_HOLE = [f"{1 << hole:x}" for hole in range(12)]
WHOLE_LINE = [[["1f", [], None]]]


def line(size, bunny="move"):
    return Rules(nx.path_graph(size), bunny)


def counting(weights, checks=1, order=None, **bound):
    entry = {"weights": weights, "order": order or list(range(len(weights)))}
    return at_least(
        99, line(len(weights)), checks, rule="sets", layers=[], counting=[entry], **bound
    )


def scattered(size):
    """An order of a line's holes that keeps many of their targets open."""
    return sorted(range(size), key=lambda hole: hole % 4)


# The cells of each proof's largest table. If one grows, a proof that was accepted may not be.
TABLES = {
    "rounds against flee": (3176, at_least(9, line(12, "flee"), 4, rule="sets", layers=[["fff"]])),
    "placings of hunters": (105, by_positions(2, WHOLE_LINE, hunter="walk", checks=3)),
    "steps of hunters": (54, by_positions(1, [[["1f", [], [2, 2, 2]]]], hunter="walk", checks=3)),
    "poison": (500, by_positions(2, [], poison=100)),
    "unions of guards": (794, at_least(3, ONE_WAY_RING, 4, rule="sets", layers=[["fff"]])),
    "wide unions": (237, at_least(3, WIDE_RING, 2, rule="sets", layers=[["fff"]])),
    "pairs of weights": (6624, counting([20] * 5, side=[1, 3])),
    "pairs with a weightless side": (5184, counting([0, 130, 0, 0, 0], side=[1, 3])),
    "weights by checks": (6480, counting([1] * 80, checks=79)),
    "spreads": (6350, counting([1] * 16, order=scattered(16))),
    "names in the statement": (
        627,
        at_least(1, Rules(nx.complete_graph([c * 500 for c in "abcde"]))),
    ),
}


@pytest.mark.parametrize("table", TABLES)
def test_a_small_proof_that_needs_a_huge_table_is_unknown(monkeypatch, table):
    cells, proof = TABLES[table]
    monkeypatch.setattr(checker, "MAX_CELLS", cells)
    assert outcome(proof, with_moves=True).verdict in ("proved", "refuted")
    monkeypatch.setattr(checker, "MAX_CELLS", cells - 1)
    cause = f"checking it needs a table of more than {cells - 1:,} cells"
    assert outcome(proof, with_moves=True)[::2] == ("unknown", cause)


@pytest.mark.parametrize(("entries", "cause"), [(4, None), (5, "evidence")])
def test_the_limit_on_countings(entries, cause):
    entry = {"weights": [1] * 5, "order": [0, 1, 2, 3, 4]}
    assert outcome(by_sets(6, side=[1, 3], counting=[entry] * entries)).cause == cause


@pytest.mark.parametrize("proof", [by_sets(2, layers=[["1f"]]), by_positions(2, WHOLE_LINE)])
def test_the_limit_on_holes_in_a_mask(monkeypatch, proof):
    assert checker.MAX_MASK_HOLES == solve.MAX_EXACT_HOLES
    monkeypatch.setattr(checker, "MAX_MASK_HOLES", 5)
    assert outcome(proof).verdict == "proved"
    monkeypatch.setattr(checker, "MAX_MASK_HOLES", 4)
    assert outcome(proof)[::2] == ("unknown", "its rule takes at most 4 holes, the limit")


def test_the_limit_on_moves_that_jumps_make(monkeypatch):
    proof = under(at_least(1, rule="hideouts", hideouts=[[0, 1]]), jump=[1, 2, 3, 4])
    monkeypatch.setattr(checker, "MAX_MOVES", 20)
    assert outcome(proof).verdict == "proved"
    monkeypatch.setattr(checker, "MAX_MOVES", 19)
    assert outcome(proof)[::2] == ("unknown", "its jumps make more than 19 moves")


def set_clock(monkeypatch, read):
    monkeypatch.setattr(checker, "time", SimpleNamespace(monotonic=read))


@pytest.mark.parametrize("proof", [captures(SWEEP, 6), chained([[0, 2, 4], [1, 3]])])
@pytest.mark.parametrize(("seconds", "allowed"), [(None, 22), (3, 3)])
def test_the_time_limit(monkeypatch, tmp_path, proof, seconds, allowed):
    (path := tmp_path / "proof.json").write_text(json.dumps(proof).ljust(10_000))
    set_clock(monkeypatch, chain([100], repeat(100 + allowed)).__next__)
    assert checker.check_file(str(path), seconds).verdict == "proved"
    set_clock(monkeypatch, chain([100], repeat(100 + allowed + 1e-6)).__next__)
    cause = f"checking it takes longer than {allowed} s, the limit"
    assert checker.check_file(str(path), seconds)[::2] == ("unknown", cause)


LONG_SWEEP = [[hole] for hole in [*range(1, 199), *range(198, 0, -1)]]
PAIRS = [f"{1 << a | 1 << b:x}" for a, b in combinations(range(12), 2)]
MANY_SMALL_PIECES = {
    "rounds": captures(LONG_SWEEP, len(LONG_SWEEP), line(200)),
    "repeated rounds": captures([[0]], 600, Rules(nx.cycle_graph(600, nx.DiGraph)), repeat_from=0),
    "sets": by_sets(3, ONE_WAY_RING, [HALVES[:200], PAIRS]),
    "costs": under(by_sets(1, ONE_WAY_RING, costs={"sets": [[holes, 0] for holes in HALVES]})),
    "positions": under(
        at_least(2, ONE_WAY_RING, rule="positions", layers=[[[s, [], None] for s in HALVES]])
    ),
}


@pytest.mark.parametrize("pieces", MANY_SMALL_PIECES)
def test_the_default_limit_follows_the_work_and_a_given_one_does_not(monkeypatch, pieces):
    set_clock(monkeypatch, count(step=0.1).__next__)
    assert outcome(MANY_SMALL_PIECES[pieces]).verdict == "proved"
    assert outcome(MANY_SMALL_PIECES[pieces], seconds=30).verdict == "unknown"


ABSURD = {
    "one heavy position": under(
        at_least(2, line(40), 4, rule="positions", layers=[[["f" * 10, [], None]]])
    ),
    "endless repeats": captures([[0]], 10**7, repeat_from=0),
    "loops out of step": escapes([[0]] * 997, 0, [2, 3] * 499, 0),
}


@pytest.mark.parametrize("work", ABSURD)
def test_a_tiny_file_that_asks_for_absurd_work_is_unknown(monkeypatch, work):
    set_clock(monkeypatch, count(step=0.1).__next__)
    verdict, _, cause = outcome(ABSURD[work])
    assert verdict == "unknown" and "takes longer" in cause


def test_the_clock_is_still_read_after_the_last_round_that_earns_time(monkeypatch):
    set_clock(monkeypatch, count(step=0.1).__next__)
    monkeypatch.setattr(checker, "MAX_ROUNDS", 0)
    assert outcome(escapes([[0]] * 31, 0, [2, 3] * 16, 0)).verdict == "unknown"


def test_the_manual_states_the_time_that_is_given_back():
    manual = " ".join((ROOT / "docs/internals/engine-limits.md").read_text("utf-8").split())
    assert f"took, up to {checker.SECONDS_PER_ENTRY} s." in manual
    assert f"board, {checker.ROUNDS_PER_ENTRY} rounds are treated" in manual
    assert f"at most {checker.SECONDS_PER_REPEAT * 1e6:.0f} µs" in manual


# Each spends most of its time in one loop.
LOOPS = {
    "rounds": captures([[0]], 200, repeat_from=0),
    "finding a subset": by_sets(3, ONE_WAY_RING, [["fff", *HALVES[:60]], ONE_HOLE]),
    "unions of guards": at_least(3, ONE_WAY_RING, 2, rule="sets", layers=[["fff"]]),
    "positions": by_positions(2, WHOLE_LINE * 9, hunter="walk", checks=3),
    "fronts": chained([list(range(8))], Rules(nx.complete_graph(16, nx.DiGraph), "stay")),
    "the game on weights": counting([1] * 20, side=list(range(1, 20, 2))),
}


@pytest.mark.parametrize("loop", LOOPS)
def test_every_long_loop_looks_at_the_clock(monkeypatch, loop):
    # How many lines run between one look and the next.
    lines = [0]

    def trace(frame, event, _):
        lines[-1] += event == "line"
        return trace

    set_clock(monkeypatch, lambda: lines.append(0) or 0)
    proof = checker.read_proof(json.dumps(LOOPS[loop]).encode())
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        checker.check_claim(proof)
    except checker.Stop:
        pass
    finally:
        sys.settrace(before)
    # The first two stretches read the file and its evidence.
    assert max(lines[2:]) < 2000 < sum(lines[2:])


@pytest.mark.parametrize("stop", [MemoryError, KeyboardInterrupt])
def test_being_stopped_proves_nothing(monkeypatch, stop):
    def stopped(*_):
        raise stop

    statement = outcome(captures(SWEEP, 6)).statement
    monkeypatch.setattr(checker, "check_capture", stopped)
    cause = f"checking was stopped by {stop.__name__}"
    assert outcome(captures(SWEEP, 6)) == ("unknown", statement, cause)


def test_a_file_is_read_only_to_just_past_the_limit(monkeypatch, tmp_path):
    (path := tmp_path / "long").write_bytes(b"\xff" * 100)
    monkeypatch.setattr(checker, "MAX_FILE_BYTES", 10)
    assert checker.read_file(str(path)) == b"\xff" * 11


def test_a_missing_file_is_no_proof(tmp_path):
    cause = "it cannot be read: No such file or directory"
    assert checker.check_file(str(tmp_path / "missing")) == ("malformed", None, cause)
