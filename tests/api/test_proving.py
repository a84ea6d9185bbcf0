import re

import networkx as nx
import pytest
from hypothesis import example, given, settings, strategies as st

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
from tests.support import Rules
from verifier.api.prove import single_boards
from verifier.model.verdict import LimitReached
from verifier.smt.invariants import confirming

SWEEP = "2..N-1, N-1..2"


@pytest.mark.parametrize(
    ("text", "options", "bound", "holds_for"),
    [
        ("sweep", {}, "2N-4", "every N"),
        ("sweep", {"base": 0}, "2N-4", "every N"),
        ("sweep", {"bunny": "flee", "checks": 2}, "2N-4", "every N"),
        # On two holes it is 2, 1, 1, 2, which takes three rounds.
        ("sweep", {"first_holes": 2}, "2N-1", "every N"),
        ("two-pass", {"where": "even"}, "2N-2", "even N"),
        ("1..N, N..1", {"first_holes": 1}, "2N-1", "every N"),
        ("0..N-1, N-1..0", {}, "2N-1", "every N"),
        ("2..N-1, repeat", {"where": "odd"}, "2N-4", "odd N"),
        (f"500..N-500, {SWEEP}", {}, "3N-5", "every N from 501"),
        # A strategy whose prefix is proved is proved.
        (f"{SWEEP}, {{1, 2}}", {}, "2N-4", "every N"),
        (f"{SWEEP}, (1..i) for i in 1..N", {}, "2N-4", "every N"),
        (f"{SWEEP}, 1..N by 2", {}, "2N-4", "every N"),
    ],
)
def test_proved(text, options, bound, holds_for):
    verdict = prove(text, **options)
    assert isinstance(verdict, HoldsForAll)
    assert (str(verdict.bound), verdict.holds_for) == (bound, holds_for)
    assert verdict.claim.first_holes + (holds_for == "even N") in verdict.tried


@pytest.mark.parametrize(
    ("text", "options", "smallest", "holds_for"),
    [
        ("two-pass", {}, 3, "even N"),
        ("two-pass", {"where": "odd"}, 3, "no odd N"),
        ("two-pass", {"first_holes": 100}, 101, "even N from 100"),
        ("2..N-1, 2..N-1", {}, 4, "odd N"),
        ("bounce", {}, 3, "no N"),
        ("2..999, 999..2", {}, 1001, "N = 999, 1000"),
        ("2, 3, 4, 4, 3, 2", {}, 6, "N = 4, 5"),
        ("stride", {}, 4, "N = 3"),
        ("{1, 3}, {2, 4}", {}, 4, "no N"),
        ("wait", {"first_holes": 1}, 1, "no N"),
        ("N", {"first_holes": 1}, 2, "N = 1"),
    ],
)
def test_refuted(text, options, smallest, holds_for):
    verdict = prove(text, **options)
    assert isinstance(verdict, FailsForSome)
    assert (verdict.smallest_failure, verdict.holds_for) == (smallest, holds_for)
    assert verdict.exact
    rounds = verdict.escape.sequence.first(len(verdict.walk)).rounds
    assert Rules(nx.path_graph(range(1, smallest + 1))).is_escape(verdict.walk, rounds)


def test_a_failure_too_large_to_replay_has_no_walk():
    verdict = prove(f"2..{10**12}, {10**12}..2")
    assert (verdict.smallest_failure, verdict.walk, list(verdict.tried)) == (10**12 + 2, None, [])


@pytest.mark.parametrize(("base", "starts"), [(1, ["even", "odd"]), (0, ["odd", "even"])])
def test_which_leg_catches_which_parity(base, starts):
    catches = prove("sweep", base=base).argument.catches
    assert [(catch.leg, catch.start) for catch in catches] == list(enumerate(starts, 1))


@pytest.mark.parametrize(
    ("text", "options", "smallest", "known"),
    [
        ("(1..i) for i in 1..N", {"bunny": "stay"}, 3, ""),
        ("two-pass", {"bunny": "flee"}, 3, "at least even N; "),
    ],
)
def test_outside_the_fragment_a_small_failure_refutes(text, options, smallest, known):
    verdict = prove(text, **options)
    assert (verdict.smallest_failure, verdict.exact) == (smallest, False)
    assert verdict.holds_for == f"{known}the exact set is not established"
    assert verdict.escape.game.bunny == options.get("bunny", "move")


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (
            "{i for i in 1..N}",
            {},
            "length varies.*as a range instead.*caught for every N from 3 to 52",
        ),
        ("{i for i in 1..N}", {"where": "even"}, "even N from 4 to 102"),
        ("({1..N}, 1..i) for i in 1..N", {}, "loop over 1..N vary in length"),
        ("((1..i) for i in 1..N) x100000000", {}, "verify cannot decide N = 3"),
        ("2..9999999", {"bunny": "flee"}, "verify cannot decide N = 9999999"),
        ("argmax", {}, "computed round by round"),
    ],
)
def test_unknown(text, options, reason):
    verdict = prove(text, **options)
    assert isinstance(verdict, Unsettled)
    assert re.search(reason, verdict.reason)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("(1..i) for i in 1..N, {1..N}", {"first_holes": 3000}),
        ("two-pass", {"first_holes": 50_001, "bunny": "flee"}),
        ("{i for i in 1..N}", {"first_holes": 20_000, "jump": 300}),
    ],
)
def test_no_board_is_started_that_would_outlast_the_time_limit(text, options):
    verdict = prove(text, time_limit=2, **options)
    assert isinstance(verdict, Unsettled) and "time limit of 2 s" in verdict.reason
    assert not verdict.tried


def test_small_boards_still_refute_once_the_time_is_up():
    assert prove("two-pass", time_limit=1e-9).smallest_failure == 3


def test_nothing_is_proved_if_z3_gives_up(monkeypatch):
    def give_up(*query):
        raise LimitReached("z3 gave up")

    monkeypatch.setattr(confirming, "satisfiable", give_up)
    assert prove("sweep").reason.startswith("z3 gave up")


@pytest.mark.parametrize(
    ("text", "other"), [("sweep", "two-pass"), ("two-pass", "sweep"), ("sweep", "1..N, N..1")]
)
def test_no_verdict_if_verify_disagrees(monkeypatch, text, other):
    monkeypatch.setattr(single_boards, "decide", lambda game, _: verify(game, other))
    with pytest.raises(InternalError, match=r"z3 finds .* and verify finds"):
        prove(text)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("2..N+1", {}, "no line has a hole N\\+1"),
        ("0..N", {}, "names both 0 and N"),
        ("0..N-1", {"base": 1}, "no line has a hole 0"),
        ("1..N", {"base": 0}, "the holes are 0 to N-1"),
        ("-1, 2", {}, "no line has a hole -1"),
        ("B, C, D", {}, "letters"),
        ("02", {}, "run together"),
        ("", {}, "empty"),
        ([2, 3], {}, "text"),
        ("2..9", {"first_holes": 5}, "exist from N = 9"),
        ("sweep", {"first_holes": 0}, "at least 1"),
        ("sweep", {"first_holes": 10**18}, "18 digits"),
        ("sweep", {"where": "prime"}, "even or odd"),
        ("sweep", {"bunny": "hop"}, "move, stay or flee"),
        ("sweep", {"base": 2}, "from 0 or from 1"),
        ("{2, N-1}", {"checks": 1}, "for N = 4, round 1 has 2 checks"),
    ],
)
def test_bad_input(text, options, cause):
    with pytest.raises(InputError, match=cause):
        prove(text, **options)


@st.composite
def families(draw):
    base = draw(st.integers(0, 1))
    inset = st.integers(0, draw(st.sampled_from([1, 2, 6])))
    end = inset.map(lambda c: str(c + base)) | inset.map(lambda c: f"N-{c + 1 - base}")
    across = st.sampled_from([f"{base + 1}..N-{2 - base}", f"N-{2 - base}..{base + 1}"])
    leg = across | st.builds("{}..{}".format, end, end) | end | st.just("wait")
    legs = draw(st.lists(leg, min_size=1, max_size=6))
    if cycle := draw(st.just([]) | st.lists(leg, min_size=2, max_size=4)):
        legs = [*legs[:-1], f"repeat({', '.join(cycle)})"]
    return ", ".join(legs), base


@settings(max_examples=20)
@given(families(), st.sampled_from([None, None, "even", "odd"]))
@example((f"6..N-6, 3, N-1..2, 4..N-3, {SWEEP}", 1), None)
def test_prove_agrees_with_verify(family, where):
    text, base = family
    verdict = prove(text, base=base, where=where)
    lines = [n for n in range(24) if n in verdict.claim.sizes]
    checked = {n: verify(verdict.claim.game(n), text) for n in lines}
    rounds = {n: found.rounds for n, found in checked.items() if isinstance(found, Captures)}
    worst = verdict.argument.worst_case
    assert rounds == {n: formula.at(n) for formula in worst for n in lines if n in worst[formula]}
    if isinstance(verdict, HoldsForAll):
        assert min(verdict.bound.at(n) - rounds[n] for n in lines) == 0
    else:
        assert [n for n in lines if n in verdict.holding] == list(rounds)
        assert verdict.smallest_failure == min(set(lines) - set(rounds))
