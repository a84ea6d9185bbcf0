"""Slips at the command line are answered with what to type."""

import shlex

import pytest

from tests.support import bunny


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("verify 5 2, 3, 4", 'straight quotes, like this: "2, 3, 4"'),
        ("verify 5 “2, 3, 4”", "straight quotes"),
        ("verify 5 2,3,4 4,3,2", "--each FILE"),
        ("prove 2..N-1, N-1..2", "straight quotes"),
        ("prove 100 sweep", "prove takes no board"),
        ("verify 2,3,4", "give a BOARD and then a STRATEGY"),
        ("verify 5 2,3,4 explain", "write --explain"),
        ("verify 5 2,3,4 —explain", "write --explain"),
        ("play 5 -html game.html", "write --html"),
        ("play 5 game.html", "--html game.html"),
        ("play 5 holes", "A board is one word"),
        ("play", "For example: bunny play"),
        ("odds 5", "For example: bunny odds 5"),
        ("solve 5", "The commands are verify, prove, hunters, search"),
        ("check 5 2,3,4", "bunny verify 5"),
    ],
)
def test_a_slip_gets_a_hint(typed, hint):
    outcome = bunny(*shlex.split(typed))
    assert outcome.code == 2 and hint in outcome.err


def test_help_is_a_command_too():
    assert bunny("help") == bunny("--help")
    assert bunny("help", "verify") == bunny("verify", "--help")


def test_a_duel_does_not_take_the_pieces_of_one_sequence_for_a_mix():
    outcome = bunny("duel", 5, "2,", "3,", "4")
    assert outcome.code == 2 and "put it in quotes" in outcome.err


def test_odds_of_a_sequence_without_quotes_say_what_happened():
    for pieces in (["2,", "3,", "4"], ["2", "3", "4"], ["2..4,", "4..2"]):
        assert "put it in quotes" in bunny("odds", 5, *pieces).err
    for strategies in (["2,3,4", "4,3,2"], ["234", "432"], ["[2]", "[3]"]):
        assert bunny("odds", 5, *strategies).code == 0


@pytest.mark.parametrize("command", ["play", "search"])
def test_a_page_without_a_suffix_is_written_with_a_warning(command, tmp_path):
    assert "end in .html" in bunny(command, 5, "--html", tmp_path / "game").err
    assert (tmp_path / "game").exists()
    assert bunny(command, 5, "--html", tmp_path / "game.html").err == ""


def test_every_time_limit_takes_minutes():
    assert bunny("optimize", 3, "--time-limit", "0.1m").code == 0


def test_a_short_escape_is_told_hole_by_hole():
    prose = bunny("verify", 5, "2, 2, 3, 3, 4, 4", "--explain").prose
    assert "Escape 3, 4, 5, 4, 3, 2" in prose
    assert "Round 3 checks 3, and the bunny is in hole 5. Round 4" in prose


def test_a_saved_answer_is_not_a_strategy(tmp_path):
    saved = tmp_path / "saved.json"
    saved.write_text(bunny("search", 7, "--json").out)
    outcome = bunny("verify", 7, f"@{saved}")
    assert outcome.code == 2 and 'the field "notation"' in outcome.err


def test_the_argument_for_six_rounds_comes_to_its_conclusion():
    assert bunny("search", 5, "--explain").prose.endswith("to win in fewer than 6 rounds.")


RULE_VALUES = {"--checks": 1, "--start": 2, "--poison": 1, "--hunter": "walk", "--hole-of": "hole"}


@pytest.mark.parametrize("rule", RULE_VALUES)
@pytest.mark.parametrize(
    "command",
    [("prove", "sweep"), ("hunters", 3), ("census", "path:2..3", "--jobs", 1), ("optimize", 3)],
)
def test_the_help_lists_just_the_rules_that_the_command_takes(command, rule):
    is_listed = rule in bunny(command[0], "--help").out.split()
    is_refused = bunny(*command, rule, RULE_VALUES[rule]).code == 2
    # A built-in board has no attributes, so every command refuses --hole-of here.
    takes_hidden_states = command[0] in ("hunters", "optimize") and rule == "--hole-of"
    assert is_listed == (takes_hidden_states or not is_refused)
