import pytest

from tests.support import bunny


def printed_sequence(outcome):
    (text,) = (line[12:] for line in outcome.out.splitlines() if line.startswith("Sequence"))
    return text


@pytest.mark.parametrize(
    "options",
    [[], ["--base", 0], ["--bunny", "stay", "-k", 2], ["--bunny", "flee", "--start", "1,4"]],
)
def test_odds_reads_the_result_back(options):
    outcome, fields = bunny("optimize", 5, *options), bunny("optimize", 5, *options, "--json").json
    (read,) = bunny("odds", 5, printed_sequence(outcome), *options, "--json").json["strategies"]
    assert outcome.code == 0
    assert (read["mean"], read["rounds"]) == (fields["mean"], fields["rounds"])
    assert ("--base 0" in outcome.out) == ("--base" in options)


def test_the_answer_says_whether_the_mean_is_proved_the_lowest():
    lowest, in_a_hurry = ["optimize", 5, "--within", 6], ["optimize", 14, "--time-limit", 0.1]
    for arguments, word in ((lowest, "proved"), (in_a_hurry, "found")):
        outcome = bunny(*arguments, "--json")
        assert (outcome.code, outcome.json["verdict"]) == (0, word)
        assert outcome.json["proved_lowest"] == (word == "proved")
    assert "is not proved to be the lowest" in bunny(*in_a_hurry).prose


def test_holes_from_a_file_keep_their_names(tmp_path):
    board = tmp_path / "warren.csv"
    board.write_text("oak,old mill\nold mill,wait\nwait,ash\n")
    text = printed_sequence(bunny("optimize", board))
    assert bunny("odds", board, text, "--json").json["strategies"][0]["mean_exact"] == "39/16"


def test_a_deadline_that_none_can_meet_exits_with_1():
    outcome = bunny("optimize", 5, "--within", 5, "--json")
    assert (outcome.code, outcome.json["sequence"]) == (1, None)
    assert "at least 6 rounds" in bunny("optimize", 5, "--within", 5).prose
    assert bunny("optimize", "cycle:4", "--frontier").code == 1


def test_the_frontier_is_tabulated_and_drawn(tmp_path):
    pytest.importorskip("matplotlib")
    outcome = bunny("optimize", 4, "--frontier", "--plot", tmp_path / "a.svg")
    assert outcome.prose.startswith("Guarantee Mean 4 2.437500 ")
    assert "<svg" in (tmp_path / "a.svg").read_text()
    assert bunny("optimize", 4, "--frontier", "--json").json["frontier"][0]["rounds"] == 4


@pytest.mark.parametrize(
    "options",
    [
        ["--plot", "a.svg"],
        ["--frontier", "--within", 9],
        ["--time-limit", 0],
        ["--frontier", "--by", 9],
    ],
)
def test_bad_options(options):
    outcome = bunny("optimize", 5, *options)
    assert (outcome.code, outcome.out) == (2, "")


def test_the_highest_chance_by_a_round():
    outcome = bunny("optimize", 5, "--by", 5)
    assert outcome.prose.startswith("Proved: a chance of 0.925 by round 5 is the highest.")
    fields = bunny("optimize", 5, "--by", 5, "--json").json
    assert (fields["verdict"], fields["chance"], fields["chance_exact"]) == (
        "proved",
        0.925,
        "37/40",
    )
    assert 0.925 <= fields["upper_bound"] < 0.925 + 1e-9
    (read,) = bunny("odds", 5, fields["text"], "--by", 5, "--json").json["strategies"]
    assert read["caught_by"] == 0.925


def test_a_matrix_of_chances(tmp_path):
    board = tmp_path / "chances.mat"
    board.write_text("0.9 0.1\n0.2 0.8\n")
    refusal = bunny("optimize", board)
    assert refusal.code == 2 and "--no-weights" in refusal.err
    assert bunny("optimize", board, "--weights", "--json").json["mean_exact"] == "153/98"
    assert bunny("optimize", board, "--no-weights", "--json").json["mean_exact"] == "2"


def test_a_bunny_that_can_get_away(tmp_path):
    board = tmp_path / "exit.dot"
    board.write_text("digraph { a [hole=1]; b [hole=2]; a -> b; b -> a; a -> out; b -> out }")
    outcome = bunny("optimize", board, "--hole-of", "hole")
    assert outcome.prose.startswith("Proved: a miss of 0.25 is the lowest.")


def test_overlooking_leaves_no_guarantee():
    assert "Worst case none exists" in bunny("optimize", 4, "--by", 9, "--overlook", 0.1).prose
    outcome = bunny("optimize", 4, "--within", 9, "--overlook", 0.1)
    assert outcome.code == 1 and "every check may overlook" in outcome.prose
