"""bunny duel"""

from fractions import Fraction

import pytest

from tests.support import bunny


def test_the_answer_its_proof_and_its_plot(tmp_path):
    proof, plot = tmp_path / "proof.json", tmp_path / "plot.svg"
    outcome = bunny("duel", 3, "--proof", proof, "--plot", plot)
    assert outcome.code == 0 and "capture is 9/5, or 1.8." in outcome.prose
    assert "uniformly at random gives 3" in outcome.prose
    assert "fixed sweep takes 2 rounds" in outcome.prose
    assert "the mean round of capture is exactly 9/5" in bunny("check", proof).prose
    assert "The hunter checks" in plot.read_text("utf-8")


def test_json():
    fields = bunny("duel", "cycle:5", "--by", 4, "--json").json
    assert (fields["verdict"], fields["at_least"], fields["at_most"]) == ("proved", 0.7, 0.7)
    assert fields["at_least_exact"] == fields["at_most_exact"] == "7/10"
    for side, plan in ("hunter", "sequence"), ("bunny", "walk"):
        assert sum(Fraction(each["chance_exact"]) for each in fields[side]) == 1
        assert {len(each[plan]) for each in fields[side]} == {4}


def test_bounds_that_stay_apart_are_unknown_and_still_proved(tmp_path):
    outcome = bunny("duel", 8, "--time-limit", 0.3, "--proof", tmp_path / "proof.json")
    assert outcome.code == 3 and "both bounds are proved" in outcome.prose
    assert bunny("check", tmp_path / "proof.json").code == 0


def test_a_given_mix(tmp_path):
    plot = tmp_path / "plot.svg"
    outcome = bunny("duel", 2, "1, 1", "2, 2", "--chances", "1,3", "--json", "--plot", plot)
    assert (outcome.code, outcome.json["mean_exact"], outcome.json["walk"]) == (0, "7/4", [1, 2])
    assert "The bunny is in" in plot.read_text("utf-8")
    assert "afresh after 1 round" in bunny("duel", 3, 1, 2, 3).prose
    assert bunny("duel", 5, "bounce").code == 1


def test_python_with_coins(tmp_path):
    (tmp_path / "coin.py").write_text(
        "import random\n\n"
        "def hunt(n):\n"
        "    up = list(range(2, n))\n"
        "    return up + up[::-1] if random.random() < 0.5 else up[::-1] + up\n"
    )
    outcome = bunny("duel", 7, "--python", f"{tmp_path / 'coin.py'}:hunt", "--json")
    assert outcome.json["mean_exact"] == "17/2"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--poison", 1], "duel does not take --poison"),
        (["sweep", "--proof", "proof.json"], "takes no strategy"),
        (["1", "2", "--chances", "1,1/0"], "is not a list"),
        (["1", "2", "--chances", "1"], "each strategy needs a chance"),
        (["0, 1", "4, 5"], "number the holes differently"),
        (["{1, 2}"], "check"),
        (["random"], "not one fixed sequence"),
    ],
)
def test_refusals(arguments, cause):
    outcome = bunny("duel", 5, *arguments)
    assert outcome.code == 2 and cause in " ".join(outcome.err.split())
