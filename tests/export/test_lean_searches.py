"""The Lean files of `search` and `hunters`, as Lean itself judges them."""

import random
import re
from dataclasses import replace

import networkx as nx
import pytest

from bunnyproof import (
    Board,
    Game,
    HunterBounds,
    InputError,
    InternalError,
    Unfinished,
    hunter_number,
    shortest,
    to_lean,
)
from tests.export.lean_support import run_lean
from tests.export.test_lean import CLAIM_HEADING, HOSTILE
from tests.support import require_tool
from verifier.cli.main import run


def random_result(seed):
    """A small board with loops, dead ends, one-way arcs and numbers that are out of order."""
    pick = random.Random(seed)
    holes = pick.sample(range(12), pick.randint(1, 6))
    graph = nx.empty_graph(holes, pick.choice([nx.Graph, nx.DiGraph]))
    graph.add_edges_from(pick.choices(holes, k=2) for _ in range(pick.randint(0, 9)))
    start = pick.sample(holes, pick.randint(1, len(holes)))
    game = Game(graph, pick.choice([None, 1, 2]), pick.choice(["move", "stay"]), start)
    return shortest(game)


def cut_short():
    solved = shortest(Game("grid:3x3"))
    return Unfinished("out of time", solved.game, None, 7, True, solved.evidence)


def bounds_apart():
    wide = hunter_number(Game("grid:3x3"))
    return HunterBounds("out of time", wide.game.with_checks(3), 2, 3, wide.sequence, None, {})


def hostile_result():
    board = Board.from_graph(nx.cycle_graph(HOSTILE), name=HOSTILE[0] + HOSTILE[1])
    return shortest(Game(board))


TRUE_RESULTS = {
    "100": lambda: shortest(Game(100)),
    "cycle:13": lambda: shortest(Game("cycle:13")),
    "grid:4x4": lambda: shortest(Game("grid:4x4")),
    "hunters 100": lambda: hunter_number(Game(100)),
    "hunters cycle:13": lambda: hunter_number(Game("cycle:13")),
    "hunters grid:4x4": lambda: hunter_number(Game("grid:4x4")),
    "hunters on long legs": lambda: hunter_number(Game("spider:30,30,30")),
    "impossible": lambda: shortest(Game("spider:3,3,3", checks=1)),
    "any sequence": lambda: shortest(Game("grid:3x3"), any_sequence=True),
    "more checks than holes": lambda: shortest(Game(3, checks=5)),
    "cut short": cut_short,
    "bounds apart": bounds_apart,
} | {f"random board {seed}": lambda seed=seed: random_result(seed) for seed in range(10)}

# Each is a board, a part of its file, and what makes that part false.
FALSIFIED = {
    "one more round, by visits": ("7", ": 10 ≤ n", ": 11 ≤ n"),
    "one more check, by visits": ("7", "ChecksAtMost 1 checks", "ChecksAtMost 2 checks"),
    "one start, by visits": ("7", "(start := [1, 2, 3, 4, 5, 6, 7])", "(start := [1])"),
    "one more round, by sets": ("cycle:5", ": 4 ≤ n", ": 5 ≤ n"),
    "one more check, by sets": ("cycle:5", "ChecksAtMost 2 checks", "ChecksAtMost 3 checks"),
    "a refuge with two checks": ("cycle:5", "ChecksAtMost 1 checks", "ChecksAtMost 2 checks"),
    "a missing edge": ("cycle:5", "(1, 2), ", ""),
    "closed sets with two checks": (
        "spider:3,3,3",
        "ChecksAtMost 1 checks",
        "ChecksAtMost 2 checks",
    ),
}


def falsified(board, true, false):
    text = to_lean(shortest(Game(board)))
    assert text.partition(CLAIM_HEADING)[2].count(true) == 1
    return text.replace(true, false)


@pytest.fixture(scope="module")
def files():
    true = {name: to_lean(result()) for name, result in TRUE_RESULTS.items()}
    return true | {name: falsified(*change) for name, change in FALSIFIED.items()}


@pytest.fixture(scope="module")
def reports(files, ask_library):
    """Check every claim against the library in one run of Lean."""
    parts = {}
    for number, (name, text) in enumerate(files.items()):
        claim = text.partition(CLAIM_HEADING)[2]
        parts[name] = f"namespace File{number}\n{claim}end File{number}\n"
    return ask_library(parts)


@pytest.mark.parametrize("name", TRUE_RESULTS)
def test_lean_proves_it_from_the_standard_axioms(files, reports, name):
    reports[name].assert_accepted()
    assert len(reports[name].axioms) == files[name].partition(CLAIM_HEADING)[2].count("\ntheorem ")


@pytest.mark.parametrize("name", FALSIFIED)
def test_lean_rejects_a_falsified_bound(reports, name):
    reports[name].assert_false()


def test_every_rule_is_tried(files):
    claims = "".join(files[name].partition(CLAIM_HEADING)[2] for name in TRUE_RESULTS)
    rules = {"at_least_of_visits 0", "at_least_of_visits 1", "at_least_of_sets", "never_of_sets"}
    assert all(rule in claims for rule in {*rules, "never_of_refuge"})


@pytest.mark.parametrize(
    ("name", "statements"),
    [
        ("100", ["CatchesWithin sequence 196 :=", ": 196 ≤ n", "ChecksAtMost 1 checks) (n"]),
        ("cycle:13", ["CatchesWithin sequence 12 :=", ": 12 ≤ n", "ChecksAtMost 1 checks) :"]),
        ("grid:4x4", ["ChecksAtMost 3 sequence", ": 12 ≤ n", "ChecksAtMost 2 checks) :"]),
        ("hunters grid:4x4", ["ChecksAtMost 3 sequence", "ChecksAtMost 2 checks) :"]),
        ("bounds apart", ["ChecksAtMost 3 sequence", "ChecksAtMost 1 checks) :"]),
        ("impossible", ["ChecksAtMost 1 checks) :\n    ¬ game.Catches checks"]),
        ("cut short", [": 7 ≤ n"]),
    ],
)
def test_a_file_states_the_answer(files, name, statements):
    claim = files[name].partition(CLAIM_HEADING)[2]
    assert [statement for statement in statements if statement not in claim] == []


@pytest.mark.lean
def test_a_file_stands_alone_and_keeps_names_in_line_comments(tmp_path):
    text = to_lean(hostile_result())
    quoting = [line for line in text.split("\n") if re.search("broken|#eval|#exit|evil", line)]
    assert len(quoting) == 5
    assert all(line.startswith("-- ") and line.isprintable() for line in quoting)
    report = run_lean([require_tool("lean")], tmp_path / "Claim.lean", {"file": text})["file"]
    report.assert_accepted()
    assert len(report.axioms) == 5


def test_a_false_bound_is_not_written():
    with pytest.raises(InternalError, match="does not hold"):
        to_lean(replace(shortest(Game("cycle:5")), lower_bound=5))


@pytest.mark.parametrize(
    ("board", "cause"),
    [("cycle:16", "steps to check"), ("cycle:60", "too many sets"), ("5001", "5,001 holes")],
)
def test_a_large_bound_is_refused(board, cause):
    result = shortest(Game(board))
    with pytest.raises(InputError, match=f"too large for a Lean file.*{cause}"):
        to_lean(result)


def test_a_rule_that_nothing_here_knows_is_refused(monkeypatch):
    result = hunter_number(Game(4))
    monkeypatch.setattr(Game, "chosen_rules", property(lambda _: {"burrows": 2}))
    with pytest.raises(InputError, match="does not take --burrows"):
        to_lean(result)


@pytest.mark.parametrize(("command", "answer"), [("search", shortest), ("hunters", hunter_number)])
def test_the_command_writes_the_file(command, answer, tmp_path):
    path = tmp_path / "Ring.lean"
    assert run([command, "cycle:5", "--lean", str(path)]) == 0
    assert path.read_text(encoding="utf-8") == to_lean(answer(Game("cycle:5")))


@pytest.mark.parametrize("command", ["search", "hunters"])
@pytest.mark.parametrize(
    ("rule", "name"),
    [("--bunny=flee", "--bunny flee"), ("--poison=1", "--poison"), ("--jump=2", "--jump")],
)
def test_the_command_refuses_a_rule_before_it_searches(command, rule, name, tmp_path, capsys):
    assert run([command, "5", rule, "--lean", str(tmp_path / "Line.lean")]) == 2
    printed = capsys.readouterr()
    assert f"does not take {name}" in " ".join(printed.err.split())
    assert printed.out == ""
    assert list(tmp_path.iterdir()) == []
