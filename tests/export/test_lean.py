"""The Lean library and the exported files, as Lean itself judges them."""

import random
import re
import shutil
from dataclasses import replace

import networkx as nx
import pytest

from bunnyproof import (
    Board,
    Captures,
    CheckSequence,
    Escapes,
    Game,
    InputError,
    Undecided,
    Walk,
    prove,
    to_lean,
    verify,
)
from strategies.legs import loop_strategy
from strategies.linear import Linear
from tests.export.lean_support import LIBRARY, run_lean
from tests.support import require_tool
from verifier.api.prove.read_claim import read_claim
from verifier.export.lean.sweeps import sweeps_to_lean
from verifier.export.lean.verdicts import verdict_to_lean

CLAIM_HEADING = "/-!\n# The claim\n-/\n"
THEOREMS = [
    "parity",
    "sweep_one_check",
    "sweep_catches",
    "no_faster_strategy",
    "cycle_escape",
    "cycle_never_won",
    "reachable_sound",
    "reachable_complete",
    "catchesWithin_iff_empty",
    "testBit_reachableMask",
    "catchesWithin_iff_mask",
    "Game.exists_walk",
    "Game.extend_walk",
    "Plan.catchesWithin",
]


def line(holes):
    return Game(nx.path_graph(range(1, holes + 1)))


def single(*holes, repeat_from=None):
    return CheckSequence(tuple((hole,) for hole in holes), repeat_from)


def there_and_back(holes):
    return single(*range(2, holes), *range(holes - 1, 1, -1))


SWEEP = "2..N-1, N-1..2"
TWO_PASS = "1..N, 2..N"
HOSTILE = [
    "-/ theorem broken : False := by decide /-",
    "\n#eval 1 + 1",
    "\r#check 1\u2028#exit",
    '"\\\t\x00/- ',
    "\u202eevil\u2066",
    "\ud800",
    "兔",
]


def random_verdict(seed):
    pick = random.Random(seed)
    graph = nx.empty_graph(pick.randint(1, 6), pick.choice([nx.Graph, nx.DiGraph]))
    holes = list(graph)
    graph.add_edges_from(pick.choices(holes, k=2) for _ in range(pick.randint(0, 7)))
    start = pick.sample(holes, pick.randint(1, len(holes)))
    rounds = [pick.sample(holes, pick.randint(0, min(2, len(holes)))) for _ in range(5)]
    sequence = CheckSequence(tuple(map(tuple, rounds)), pick.choice([None, pick.randrange(5)]))
    game = Game(graph, bunny=pick.choice(["move", "stay"]), start=start)
    return verify(game, sequence, within=pick.choice([None, None, 3, 8]))


def hostile_verdict():
    board = Board.from_graph(nx.path_graph(HOSTILE), name=HOSTILE[0] + HOSTILE[1])
    return verify(Game(board), single(*HOSTILE[1:-1], *HOSTILE[-2:0:-1]))


def true_verdicts():
    bounce = single(2, 3, 4, 3, repeat_from=0)
    stuck = Game(nx.DiGraph([(1, 2)]))
    yield "100 holes", verify(line(100), there_and_back(100))
    yield "caught in time", verify(line(5), there_and_back(5), within=9)
    yield "caught too late", verify(line(5), there_and_back(5), within=5)
    yield "caught in the cycle", verify(line(5), single(1, 2, 3, 4, repeat_from=1))
    yield "finite escape", verify(line(5), single(2, 3, 4))
    yield "escape past the end", verify(line(5), single(2, 3, 4), within=9)
    yield "endless escape", verify(line(5), bounce)
    yield "cut escape", verify(line(5), bounce, within=11)
    yield "loop out of step", replace(verify(line(5), bounce), escapes=(Walk((1, 2), 0),))
    yield "no way out", verify(stuck, single(1, repeat_from=0))
    yield "odd numbers", verify(Game(nx.path_graph([-1, 10**30, 3])), single(10**30, 10**30))
    yield "hostile names", hostile_verdict()
    for seed in range(14):
        yield f"random board {seed}", random_verdict(seed)


def false_verdicts():
    proved = verify(line(5), there_and_back(5))
    escape = replace(verify(line(5), single(2, 2, 2)), escapes=(Walk((5, 4, 5)),))
    endless = replace(verify(line(5), single(2, repeat_from=0)), escapes=(Walk((5, 4), 0),))
    yield "spoiled capture", replace(proved, sequence=single(2, 3, 4, 4, 3, 1))
    yield "too few rounds", replace(proved, rounds=5)
    yield "too many rounds", replace(proved, rounds=7)
    yield "another bunny", replace(proved, game=Game(proved.game.board, bunny="stay"))
    yield "spoiled escape", replace(escape, sequence=single(2, 4, 2))
    yield "spoiled last round", replace(escape, sequence=single(2, 2, 5))
    yield "staying bunny", replace(escape, escapes=(Walk((5, 5, 4)),))
    yield "wrong start", replace(escape, game=Game(escape.game.board, start=[1]))
    yield "spoiled second turn", replace(endless, sequence=single(2, 2, 4, repeat_from=0))
    yield "open loop", replace(endless, escapes=(Walk((5, 4, 3), 0),))


def claim_to_lean(text, first_holes, where, turns, bound):
    """The file for a claim about sweeps, true or not. No bound means one that is surely enough."""
    claim = read_claim(text, first_holes, where)
    strategy = loop_strategy(claim.program, first_holes)
    legs = len(strategy.prefix) + turns * len(strategy.cycle)
    return sweeps_to_lean(claim, strategy, legs, bound or Linear(legs, 0), "A claim.")


def wins_on(strategy, holes):
    return isinstance(verify(line(holes), strategy), Captures)


def random_claims(seed, count):
    """`count` true claims about random strategies, and some that fail for certain N only."""
    pick = random.Random(seed)
    ends = ["1", "2", "2", "3", "4", "N", "N-1", "N-1", "N-2", "N-3"]
    while count:
        shapes = pick.choices(["wait", "{0}", "{0}..{1}"], [1, 2, 6], k=pick.randint(2, 7))
        strategy = ", ".join(shape.format(*pick.choices(ends, k=2)) for shape in shapes)
        where, least = pick.choice([("even", 4), ("odd", 5)])
        # With constants this small, nothing changes any more by 40 holes.
        sizes = range(least, 40, 2)
        losses = [holes for holes in sizes if not wins_on(strategy, holes)]
        if sizes[-1] not in losses:
            yield True, (strategy, max(losses, default=least - 2) + 2, where, 0, None)
            count -= 1
        if 0 < len(losses) < len(sizes) and pick.random() < 0.1:
            yield False, (strategy, least, where, 0, None)


def twenty_sweeps():
    pick = random.Random(20)
    ends = [pick.choice(["{}", "N-{}"]).format(pick.randint(1, 500)) for _ in range(36)]
    noise = ", ".join(f"{a}..{b}" for a, b in zip(ends[::2], ends[1::2], strict=True))
    return f"{noise}, {SWEEP}"


def line_claims():
    again = "wait, repeat(0..N-1)"
    yield "sweep", True, (SWEEP, 3, None, 0, Linear(2, -4))
    yield "sweep a round early", False, (SWEEP, 3, None, 0, Linear(2, -5))
    yield "spoiled sweep", False, ("2..N-1, N-1..3", 3, None, 0, None)
    yield "two-pass even", True, (TWO_PASS, 3, "even", 0, Linear(2, -1))
    yield "two-pass always", False, (TWO_PASS, 4, None, 0, None)
    yield "repeating from one hole", True, (again, 1, "odd", 2, None)
    yield "too few turns", False, (again, 1, "odd", 1, None)
    yield "from two holes", True, ("1..N, N..1", 2, None, 0, Linear(2, 0))
    yield "fails at 1001", False, ("2..999, 999..2", 999, None, 0, None)
    yield "turns round", True, ("2..7, 8..N-1, N-1..2", 9, None, 0, Linear(2, -4))
    yield "twenty sweeps", True, (twenty_sweeps(), 501, "odd", 0, None)
    for number, (true, claim) in enumerate(random_claims(seed=1, count=8)):
        yield f"random strategy {number}", true, claim


TRUE_VERDICTS = dict(true_verdicts())
FALSE_VERDICTS = dict(false_verdicts())
LINE_CLAIMS = {name: (true, claim) for name, true, claim in line_claims()}


@pytest.fixture(scope="module")
def reports(ask_library):
    """Check every claim against the library in one run of Lean."""
    files = {name: verdict_to_lean(v) for name, v in (TRUE_VERDICTS | FALSE_VERDICTS).items()}
    files |= {name: claim_to_lean(*claim) for name, (_, claim) in LINE_CLAIMS.items()}
    parts = {theorem: f"#print axioms Bunny.{theorem}\n" for theorem in THEOREMS}
    for number, (name, text) in enumerate(files.items()):
        claim = text.partition(CLAIM_HEADING)[2]
        parts[name] = f"namespace File{number}\n{claim}end File{number}\n"
    return ask_library(parts)


@pytest.mark.parametrize("name", [*THEOREMS, *TRUE_VERDICTS])
def test_lean_proves_it_from_the_standard_axioms(reports, name):
    reports[name].assert_accepted()


@pytest.mark.parametrize("name", FALSE_VERDICTS)
def test_lean_rejects_a_false_verdict(reports, name):
    reports[name].assert_false()


@pytest.mark.parametrize("name", LINE_CLAIMS)
def test_lean_decides_a_claim_on_every_line(reports, name):
    true, _ = LINE_CLAIMS[name]
    if true:
        reports[name].assert_accepted()
    else:
        reports[name].assert_false()


@pytest.mark.parametrize(
    "export",
    [
        lambda: verdict_to_lean(hostile_verdict()),
        lambda: verdict_to_lean(TRUE_VERDICTS["endless escape"]),
        lambda: to_lean(prove("sweep")),
    ],
    ids=["capture", "escape", "every line"],
)
@pytest.mark.lean
def test_a_file_stands_alone(export, tmp_path):
    text = export()
    report = run_lean([require_tool("lean")], tmp_path / "Claim.lean", {"file": text})["file"]
    report.assert_accepted()
    assert len(report.axioms) == text.count("#print axioms")


def test_the_random_claims_are_of_both_kinds():
    kinds = {type(v) for name, v in TRUE_VERDICTS.items() if name.startswith("random")}
    assert kinds == {Captures, Escapes}
    truths = {true for name, (true, _) in LINE_CLAIMS.items() if name.startswith("random")}
    assert truths == {True, False}


def test_the_library_takes_no_short_cuts():
    sources = [path.read_text(encoding="utf-8") for path in LIBRARY.glob("Bunny/**/*.lean")]
    assert sources
    assert not re.findall(r"sorry|admit|axiom\b|native|unsafe|implemented_by", "".join(sources))


def test_a_file_states_the_claim_in_the_users_numbers():
    text = verdict_to_lean(verify(line(4), there_and_back(4), within=7))
    assert "(arcs := bothWays [(1, 2), (2, 3), (3, 4)])" in text
    assert "def sequence : Sequence Nat := once [[2], [3], [3], [2]]" in text
    assert "theorem catches : game.CatchesWithin sequence 7 " in text
    assert "game.Escape sequence walk" in verdict_to_lean(TRUE_VERDICTS["endless escape"])
    text = to_lean(prove(TWO_PASS, where="even"))
    assert "once (List.flatten [sweep 1 N, sweep 2 N])" in text
    assert "(N : Nat) (large : 3 ≤ N) (even : N % 2 = 0) :" in text
    assert "(line N (base := 1)).CatchesWithin (strategy N) (2 * N - 2) := by" in text


def test_names_stay_in_line_comments():
    lines = verdict_to_lean(hostile_verdict()).split("\n")
    assert all(text.isprintable() for text in lines)
    assert "-- Hole 7 is '兔'" in lines
    quoting = [text for text in lines if re.search("broken|#eval|#check|#exit|evil", text)]
    assert len(quoting) == 5
    assert all(text.startswith("-- ") for text in quoting)


def test_an_installed_package_reads_its_own_copy_of_the_library(tmp_path, monkeypatch):
    copy = tmp_path / "lean_sources" / "Bunny"
    shutil.copytree(LIBRARY / "Bunny", copy)
    (copy / "Game.lean").write_text("-- packaged\n")
    monkeypatch.setattr("importlib.resources.files", {"verifier.export": tmp_path}.get)
    assert "-- packaged" in verdict_to_lean(TRUE_VERDICTS["finite escape"])


@pytest.mark.parametrize(
    ("verdict", "cause"),
    [
        (lambda: verify(Game(nx.path_graph(3), bunny="flee"), single(1, 1)), "take --bunny flee"),
        (lambda: Undecided("out of time", line(3), single(2)), "unknown"),
        (lambda: verify(line(5001), single(2)), "5,001 holes"),
        (lambda: verify(Game(nx.complete_graph(200)), single(2)), "to list"),
        (lambda: verify(Game(nx.star_graph(500)), single(*[1] * 500)), "steps to replay"),
    ],
)
def test_a_verdict_that_lean_cannot_take_is_refused(verdict, cause):
    answer = verdict()
    with pytest.raises(InputError, match=cause):
        verdict_to_lean(answer)


def test_a_strategy_that_lean_cannot_take_is_refused():
    different_sweeps = ", ".join(f"1..{last}" for last in range(2, 122))
    verdict = prove(f"{SWEEP}, {different_sweeps}")
    with pytest.raises(InputError, match="too long"):
        to_lean(verdict)
