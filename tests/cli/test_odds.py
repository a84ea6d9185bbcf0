import subprocess
import sys

import pytest

from tests.support import bunny


def test_the_table_sets_the_odds_beside_the_guarantee():
    outcome = bunny("odds", 5, "2,3,4,2,3,4", "2,2,4,4,3,2,2", "ucb(c=2)")
    assert outcome.code == 0
    assert "2,3,4,2,3,4 3.550000 4 1.687 0 6 " in outcome.prose
    assert "2,2,4,4,3,2,2 - 2 - 0.01875 none " in outcome.prose
    for words in ("mean 71/20", "miss 3/160", "ucb(c=2) = the highest P[i] + 2 *", "an estimate"):
        assert words in outcome.prose


def test_json():
    won, lost = bunny("odds", 8, "sweep", "bounce", "--simulate", 500, "--json").json["strategies"]
    assert (won["name"], won["mean_exact"], won["rounds"]) == ("sweep", "25963/4096", 12)
    assert won["sample"]["maximum"] == 12
    assert (lost["miss"], lost["miss_exact"], lost["mean"]) == (0.5, "1/2", None)


def test_each_text_means_what_it_means_alone():
    texts, start = ["0,1,2", "2,3,4", "argmax"], ["--start", "2,3", "--json"]
    together = bunny("odds", 5, *texts, *start).json
    assert together["strategies"] == [
        bunny("odds", 5, text, *start).json["strategies"][0] for text in texts
    ]
    assert "as it would be alone" in together["notes"][-1]


def test_files_and_functions(tmp_path):
    (tmp_path / "plan.txt").write_text("2..4, 2..4")
    (tmp_path / "plan.py").write_text("def plan(n):\n    while True:\n        yield from (2, 3, 4)")
    outcome = bunny("odds", 5, f"@{tmp_path}/plan.txt", "--python", f"{tmp_path}/plan.py:plan")
    assert outcome.prose.count("3.550000") == 2


def test_the_plot_is_written(tmp_path):
    pytest.importorskip("matplotlib")
    assert bunny("odds", 5, "sweep", "random", "--plot", tmp_path / "a.svg").code == 0
    assert "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one"),
        (["-", "-"], "only once"),
        (["sweep", "1,9"], 'strategy "1,9": round 2'),
        (["sweep", "--simulate", 10**9], "10,000,000 games"),
        (["sweep", "--plot", "a.txt"], "must end in"),
    ],
)
def test_bad_input(arguments, cause):
    outcome = bunny("odds", 5, *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_verify_takes_belief_strategies_but_not_random():
    assert bunny("verify", 5, "argmax", "--json").json["rounds"] == 8
    assert bunny("verify", 100, "ucb(belief=leaky)", "--horizon", 300).code == 3
    assert bunny("verify", 100, "argmax", "--within", 50).code == 1
    refusal = bunny("verify", 5, "random")
    assert refusal.code == 2
    assert "not one fixed sequence" in refusal.err


def test_heavy_libraries_load_only_where_they_are_needed():
    script = """
import sys
from bunnyproof import Game, load_board, verify
from verifier.api.odds import miss_chance
from verifier.api.optimize import optimize
print(miss_chance(verify(Game(load_board(100)), "bounce")), "numpy" in sys.modules)
optimize(Game(load_board(6)))
print("numba" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["1/2", "False", "False"]
