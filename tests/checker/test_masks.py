"""The checker's data structures against their definitions, and its caches against having none."""

import random
from functools import reduce
from itertools import combinations
from math import inf
from operator import or_

import pytest

from tests.checker.cases import FALSE, TRUE
from tests.checker.proofs import outcome
from tests.support import ROOT
from verifier import checker


def some_limits():
    return checker.Limits(seconds=600, file_bytes=0)


@pytest.mark.parametrize("room", [0, 10**6])
def test_unions(room):
    chance, limits = random.Random(1), some_limits()
    limits.cells_for_unions = room
    masks = [chance.getrandbits(70) & chance.getrandbits(70) for _ in range(19)]
    unions = checker.Unions(masks, limits)
    for _ in range(300):
        chosen = chance.sample(range(19), chance.randint(0, 4))
        expected = reduce(or_, (masks[index] for index in chosen), 0)
        assert unions.union_for(checker.mask(chosen)) == expected
        assert unions.unions_for([checker.mask(chosen), 0, 1]) == [expected, 0, masks[0]]
    remembered = sum(len(table) - 1 for table in unions.tables)
    assert (remembered > 0) == (room > 0)


@pytest.mark.parametrize("count", [0, 1, 20, 60, 700])
def test_the_subset_index(monkeypatch, count):
    monkeypatch.setattr(checker.SubsetIndex, "MOST_UNSPLIT", 64)
    chance, width = random.Random(count), 17
    scores = {chance.getrandbits(width): chance.randint(-9, 9) for _ in range(count)}
    index = checker.SubsetIndex(scores, width, some_limits())
    assert (index.halves is not None) == (count > 64)
    for _ in range(400):
        outer = chance.getrandbits(width) | chance.getrandbits(width)
        inside = [score for bits, score in scores.items() if bits & outer == bits]
        floor = chance.randint(-10, 9)
        assert index.best_score(outer, floor, inf) == max([floor, *inside])
        found = index.best_score(outer, floor, floor + 1)
        assert found in [floor, *inside] and (found > floor) == (max([floor, *inside]) > floor)


def test_masks_that_no_bit_splits_are_still_searched(monkeypatch):
    monkeypatch.setattr(checker.SubsetIndex, "MOST_UNSPLIT", 40)
    index = checker.SubsetIndex({1 << bit: bit for bit in range(99)}, 99, some_limits())
    assert index.halves is None
    assert index.best_score(1 << 70 | 1 << 5, 0, inf) == 70


def leftovers(moves, holes, most_checks):
    """What each round of at most so many checks leaves from the mask of holes."""
    members = checker.members(holes)
    return {
        reduce(or_, (moves[hole] for hole in members if hole not in checked), 0)
        for count in range(most_checks + 1)
        for checked in combinations(members, count)
    }


def smallest(sets):
    return {own for own in sets if not any(other & own == other for other in sets - {own})}


@pytest.mark.parametrize("checks", [1, 2, 3, 4])
def test_guards_miss_no_round_that_matters(checks):
    chance, size = random.Random(checks), 9
    for _ in range(25):
        arcs = [chance.sample(range(size), chance.randint(1, 3)) for _ in range(size)]
        moves = [checker.mask(targets) for targets in arcs]
        game = checker.Game(some_limits(), range(size), arcs, frozenset([0]), checks)
        guards = checker.Guards(game, checks, moves)
        holes = chance.getrandbits(size) | chance.getrandbits(size)
        assert guards.outcomes(holes) == leftovers(moves, holes, checks)
        for count, outcomes in enumerate(guards.outcomes_by_checks(holes)):
            possible = leftovers(moves, holes, count)
            assert smallest(possible) <= outcomes <= possible


@pytest.mark.parametrize("sample", ["at-least", "shortest-sets-flee", "shortest-compression"])
def test_caches_that_keep_overflowing_change_no_verdict(monkeypatch, sample):
    monkeypatch.setattr(checker, "CACHE_CELLS", 3)
    data = (ROOT / f"tests/checker/format-1/{sample}.json").read_bytes()
    assert checker.check_bytes(data).verdict == "proved"


def test_an_index_that_keeps_splitting_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(checker.SubsetIndex, "MOST_UNSPLIT", 1)
    data = (ROOT / "tests/checker/format-1/shortest-sets-flee.json").read_bytes()
    assert checker.check_bytes(data).verdict == "proved"
    assert [outcome(proof).cause for proof in TRUE] == [None] * len(TRUE)
    assert [outcome(proof).cause for _, proof in FALSE] == [obligation for obligation, _ in FALSE]
