"""`prove` with several checks, other boards and other rules."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import (
    Captures,
    FailsForSome,
    HoldsForAll,
    InputError,
    InternalError,
    Unsettled,
    prove,
    verify,
)
from strategies.legs import loop_strategy
from strategies.notation.parser import parse
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached
from verifier.smt.invariants import deciding, finding
from verifier.smt.invariants.arena import Arena, Boards
from verifier.smt.invariants.zones import Algebra

THREE_ROWS = "{i, N/3+i+1, 2*N/3+i} for i in 1..N/3-1, {i, N/3+i+1, 2*N/3+i} for i in N/3-1..1"


@pytest.mark.parametrize(
    ("text", "options", "bound"),
    [
        ("window", {"bunny": "stay"}, "N-1"),
        ("window", {"bunny": "stay", "base": 0, "checks": 2}, "N-1"),
        ("double-sweep", {}, "2N/3"),
        ("ring-sweep", {"on": "cycle"}, "N-1"),
        ("ladder-sweep", {"on": "grid:2xC"}, "N-2"),
        ("{1,2}, {2,3}, ..., {N-1,N}", {"stay_at": "1, N"}, "N-1"),
        ("{1, i, i+1} for i in 2..N-1", {"on": "cycle", "bunny": "stay"}, "N-2"),
        ("{i..i+2} for i in 1..N-2", {"jump": [1, 2]}, "N-2"),
        ("1..N", {"poison": 1}, "N-1"),
        (THREE_ROWS, {"on": "grid:3xC"}, "2N/3-2"),
    ],
)
def test_proved(text, options, bound):
    verdict = prove(text, **options)
    assert isinstance(verdict, HoldsForAll)
    assert str(verdict.bound) == bound
    assert verify(verdict.claim.game(60), text).rounds == verdict.bound.at(60) - (
        text == "ring-sweep"
    )


@pytest.mark.parametrize(
    ("name", "board"),
    [("double-sweep", "path"), ("ring-sweep", "cycle"), ("ladder-sweep", "grid:2xC")],
)
def test_catalog_entries_shift_to_holes_numbered_from_zero(name, board):
    claims = [prove("wait", on=board, base=base).claim for base in (0, 1)]
    for holes in (holes for holes in range(4, 16) if holes in claims[0].sizes):
        from_zero, from_one = (verify(claim.game(holes), name).sequence for claim in claims)
        assert [tuple(hole + 1 for hole in checks) for checks in from_zero] == list(from_one)


@pytest.mark.parametrize(
    ("text", "options", "smallest", "holds_for"),
    [
        ("{i, i+1} for i in 1..700", {"bunny": "stay"}, 702, "N = 701"),
        ("({i, i+1} for i in 1..N-1) if N mod 3 is 1 else (1)", {}, 3, "N mod 3 = 1 from 4"),
        ("sweep", {"on": "cycle"}, 3, "no N"),
        ("{1, N}, repeat", {"poison": 2}, 4, "N = 3"),
    ],
)
def test_refuted_with_the_exact_set(text, options, smallest, holds_for):
    verdict = prove(text, **options)
    assert isinstance(verdict, FailsForSome) and verdict.exact
    assert (verdict.smallest_failure, verdict.holds_for) == (smallest, holds_for)
    assert len(verdict.escape.game.board.holes) == smallest


def test_a_condition_needs_no_else_for_the_sizes_that_are_left_out():
    assert isinstance(prove("(1..N, 2..N) if N is even", where="even"), HoldsForAll)


def test_a_class_that_is_not_settled_leaves_the_set_inexact():
    verdict = prove("(1) if N is even else ({i for i in 1..N})", first_holes=4)
    assert (verdict.smallest_failure, verdict.exact) == (4, False)


def test_a_time_out_is_unknown_with_what_was_proved(monkeypatch):
    confirm = deciding.confirm

    def until_the_endless_case(obligations, budget):
        if re.search(r"\+ \dn$", obligations[0].statement):
            raise LimitReached("z3 gave no answer")
        confirm(obligations, budget)

    monkeypatch.setattr(deciding, "confirm", until_the_endless_case)
    verdict = prove("window", bunny="stay")
    assert isinstance(verdict, Unsettled) and verdict.reason.startswith("z3 gave no answer")
    assert 3 in verdict.holding and 3 not in verdict.tried and 1000 not in verdict.holding
    assert "time limit" in prove("window", time_limit=1e-9).reason


def test_the_time_limit_stops_the_search_inside_a_case():
    strategy = loop_strategy(parse("{i, i+1} for i in 1..N-1"), 100)
    found = finding.find_case(Arena(Boards(), 1), strategy, 100, 2, Budget(1e-9))
    assert isinstance(found, finding.OpenCase) and "time limit" in found.reason


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("{i, i+1} for i in 1..N", {}, "such as N = 5, where round 5 names hole 6"),
        ("N/2-3..N", {"first_holes": 5}, "exist from N = 8"),
        ("{1..N/100+1}, {1..N}", {"checks": 50}, "for N = 51, round 2 has 51 checks"),
        ("(1..N) if N is even", {}, "for N = 3, its conditions leave the strategy empty"),
        ("({1..N}) if N mod 5 is 1", {"first_holes": 6}, "for N = 7, its conditions leave"),
        ("window", {"on": "torus"}, "path, cycle, or grid"),
        ("window", {"on": "cycle", "first_holes": 2}, "at least 3 holes"),
        ("window", {"on": "grid:2xC", "where": "odd"}, "never odd"),
        ("window", {"stay_at": "N+1"}, "--stay-at: no line has"),
    ],
)
def test_bad_input(text, options, cause):
    with pytest.raises(InputError, match=cause):
        prove(text, **options)


@pytest.mark.parametrize("rules", [{"hunter": "walk"}, {"bunny": "burrow"}, {"teleport": True}])
def test_an_unknown_rule_fails_closed(rules):
    with pytest.raises(InputError, match="does not know the rule"):
        Arena.with_rules(Boards(), 1, rules, ())


def _forgets_the_last_hop(hops_on):
    return lambda *arguments: hops_on(*arguments)[:-1]


def _lets_the_bunny_stay(hops_on):
    return lambda arena, *others: hops_on(replace(arena, may_stay=True), *others)


def _checks_one_hole_more(zone_of):
    return lambda *arguments: zone_of(*arguments)._replace(high=zone_of(*arguments).high + 1)


def _skips_the_last_turn(play_leg):
    return lambda *arguments: play_leg(*arguments)[:-1] or play_leg(*arguments)


@pytest.mark.parametrize(
    ("owner", "name", "spoil", "obligation"),
    [
        (finding, "hops_on", _forgets_the_last_hop, "step"),
        (finding, "hops_on", _lets_the_bunny_stay, "exact"),
        (Algebra, "zone_of", _checks_one_hole_more, "step"),
        (finding._Search, "_play_leg", _skips_the_last_turn, "schedule"),
    ],
)
def test_a_fault_in_the_search_is_rejected(monkeypatch, owner, name, spoil, obligation):
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.raises(InternalError, match=f"z3 rejects the lemma {obligation}"):
        prove("sweep", first_holes=6)


@st.composite
def questions(draw):
    on = draw(st.sampled_from(["path", "path", "cycle", "grid:2xC"]))
    ends = st.sampled_from(["2", "3", "N-1", "N-2", "N/2"])
    hole = st.sampled_from(["i", "i+1", "i-1", "N+1-i", "1", "N", "i/2+1", "i-1..i+1"])
    checks = st.lists(hole, max_size=3, unique=True).map(lambda parts: f"{{{', '.join(parts)}}}")
    body = st.lists(checks, min_size=1, max_size=2).map(", ".join)
    loop = st.builds(
        "({}) for i in {}..{}{}".format, body, ends, ends, st.sampled_from(["", "", " by 2"])
    )
    leg = loop | st.builds("({}) if N is odd else ({})".format, loop, ends)
    text = ", ".join(draw(st.lists(leg, min_size=1, max_size=2)))
    rules = draw(
        st.sampled_from(
            [{}, {"bunny": "stay"}, {"jump": [2]}, {"jump": [1, 3]}, {"stay_at": "1, N/2"}]
        )
    )
    return text, {"on": on, "poison": draw(st.sampled_from([0, 0, 1, 2])), **rules}


@settings(max_examples=6)
@given(questions())
def test_random_strategies_agree_with_verify(question):
    text, options = question
    verdict = prove(text, time_limit=float("inf"), **options)
    worst = verdict.argument.worst_case
    settled = [case.span for case in verdict.argument.cases]
    for holes in [*range(3, 40), 101, 102]:
        if any(span.has(holes) for span in settled):
            found = verify(verdict.claim.game(holes), text)
            expected = [formula.at(holes) for formula, sizes in worst.items() if holes in sizes]
            assert ([found.rounds] if isinstance(found, Captures) else []) == expected
