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
    lowest, with_a_deadline = (["optimize", 5, *more] for more in ([], ["--within", 6]))
    for arguments, word in ((lowest, "proved"), (with_a_deadline, "found")):
        outcome = bunny(*arguments, "--json")
        assert (outcome.code, outcome.json["verdict"]) == (0, word)
        assert outcome.json["proved_lowest"] == (word == "proved")
    assert "is not proved to be the lowest" in bunny(*with_a_deadline).prose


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
    "options", [["--plot", "a.svg"], ["--frontier", "--within", 9], ["--time-limit", 0]]
)
def test_bad_options(options):
    outcome = bunny("optimize", 5, *options)
    assert (outcome.code, outcome.out) == (2, "")
