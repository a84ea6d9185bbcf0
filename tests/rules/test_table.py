"""The one table of which command takes which rule."""

from dataclasses import fields

import pytest

from bunnyproof import Game, InputError, hunter_number, optimize
from tests.docs.markdown import quoted, table_rows
from tests.support import ROOT, bunny
from verifier.api.options import GameOptions
from verifier.model.rule_table import RULES_TAKEN, flag_of

EVERY_RULE = {option for taken in RULES_TAKEN.values() for option in taken}
VALUES = {"--checks": "2", "--start": "1", "--jump": "1", "--stay-at": "1", "--poison": "1"}
VALUES["--overlook"] = "0.1"
CALLS = {
    "verify": "verify 5 2",
    "verify --repair": "verify 5 2 --repair",
    "prove": "prove sweep",
    "odds": "odds 5 2",
    "--lean": "verify 5 2,2 --lean out.lean",
}


def test_the_manual_has_the_same_table(tmp_path):
    section = (ROOT / "docs/rules.md").read_text("utf-8").split("## Which command takes")[1]
    (tmp_path / "section.md").write_text(section.split("\n## ")[0], "utf-8")
    rows = table_rows(tmp_path / "section.md")
    in_manual = {name: set(quoted(row[1])) for row in rows for name in quoted(row[0])}
    assert in_manual == {name: EVERY_RULE - set(taken) for name, taken in RULES_TAKEN.items()}


def test_every_option_of_a_game_is_in_the_table():
    flags = {flag_of(rule.name) for rule in fields(GameOptions)} | {"--no-weights"}
    assert flags == {option.split()[0] for option in EVERY_RULE}


@pytest.mark.parametrize(
    ("command", "option"),
    [
        (command, option)
        for command, taken in RULES_TAKEN.items()
        for option in sorted(EVERY_RULE - set(taken))
    ],
)
def test_a_rule_that_is_not_listed_is_refused(command, option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call = CALLS.get(command, f"{command} 5").split()
    value = [VALUES[option]] if option in VALUES else []
    if option == "--hole-of":
        (tmp_path / "states.dot").write_text("graph { 1 [hole=1]; 2 [hole=2]; 1 -- 2 }")
        call = ["states.dot" if word == "5" else word for word in call]
        value = ["hole"]
    outcome = bunny(*call, *option.split(), *value)
    refuser = command if option in RULES_TAKEN[call[0]] else call[0]
    assert outcome.code == 2 and f"{refuser} does not take {option}" in outcome.err


def test_the_library_refuses_the_same():
    with pytest.raises(InputError, match="optimize does not take --poison"):
        optimize(Game(5, poison=1))
    with pytest.raises(InputError, match="hunters does not take --checks"):
        hunter_number(Game(5, checks=1))
