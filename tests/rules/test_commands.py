"""The further rules as a user meets them: in each command, in files, and in refusals."""

import json
import pickle
from pathlib import Path

import networkx as nx
import pytest

from bunnyproof import Game, InputError, shortest, verify
from tests.support import bunny
from verifier.export.lean.verdicts import require_exportable
from verifier.smt.rules import Reading

EACH_RULE = ["--jump 1,2", "--stay-at 1,N", "--poison 2", "--hunter walk"]


@pytest.fixture(autouse=True)
def in_a_folder_with_hidden_states(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    states = nx.cycle_graph(8, nx.DiGraph)
    nx.set_node_attributes(states, dict(enumerate([1, 2, 3, 4, 5, 4, 3, 2])), "hole")
    states.add_edge("outside", 0)
    nx.write_graphml(states, "momentum.graphml")


def run(command):
    return bunny(*command.split())


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("--jump 2,1", "it jumps a distance of 1 or 2"),
        ("--stay-at 1,N", "it may stay in 1, 5"),
        ("--poison 2", "a check poisons its hole for 2 rounds"),
        ("--hunter walk", "each check is a hunter who walks"),
    ],
)
def test_every_answer_states_the_rule(rule, words):
    for command in ("verify 5 sweep", "search 5", "odds 5 sweep"):
        assert words in run(f"{command} {rule}").prose


def test_hidden_states_come_from_an_attribute():
    found = run("search momentum.graphml --hole-of hole --proof proof.json")
    assert "has 4 rounds" in found.prose and "5 holes" in found.prose
    assert "9 hidden states" in found.prose and "it starts in" not in found.prose
    assert run("check proof.json").code == 0
    escape = run("verify momentum.graphml 2,2 --hole-of hole --start outside --json").json
    assert escape["walk"] == ["outside", 0]
    assert "in state outside, which is in no hole" in " ".join(escape["diagnosis"])
    assert run("verify momentum.graphml 7 --hole-of hole").code == 2


def test_poison_catches_in_the_round_that_was_just_played():
    caught = run("verify 3 2 --poison 1")
    assert "within 1 round." in caught.prose and "1, 2, where it lands in poison" in caught.prose
    escaped = run("verify 5 2,3 --poison 1")
    assert "still free after 2 rounds" in escaped.prose
    assert len(run("verify 5 2,3 --poison 1 --json").json["walk"]) == 3


def test_a_repair_keeps_the_rules():
    assert run("verify 5 2 --poison 1 --repair --json").json["repair"]["rounds"] == 2


def test_a_belief_strategy_knows_of_poison():
    with_poison, without = (run(f"odds 6 argmax --json {rule}") for rule in ("--poison 2", ""))
    means = [outcome.json["strategies"][0]["mean"] for outcome in (with_poison, without)]
    assert means[0] < 2.1 < 3 < means[1]


@pytest.mark.parametrize("rule", ["--jump 2", "--stay-at 1"])
def test_other_moves_keep_the_short_cuts(rule):
    assert run(f"search 3001 {rule} --proof proof.json --time-limit 20").code == 0
    evidence = json.loads(Path("proof.json").read_text())["evidence"]
    assert not evidence["bound"].get("layers")
    assert run(f"optimize 4 {rule}").code == 0


def test_a_proof_has_the_moves_of_the_board_under_every_rule():
    for rule in EACH_RULE:
        run(f"search 5 {rule} --proof proof.json")
        proof = json.loads(Path("proof.json").read_text())
        assert proof["game"]["moves"] == [[1], [0, 2], [1, 3], [2, 4], [3]]


@pytest.mark.parametrize("rule", EACH_RULE)
def test_a_census_resumes_only_under_the_same_rules(rule):
    census = "census path:4..5 -j 1 --json --output rows.jsonl"
    rows = [json.loads(line) for line in run(f"{census} {rule}").out.splitlines()]
    assert rows[1]["rounds"] == run(f"search 5 {rule} --json").json["rounds"]
    assert run(f"{census} {rule}").code == 0
    assert "has other options" in run(census).err
    Path("rows.jsonl").unlink()
    assert run(census).code == 0 and "has other options" in run(f"{census} {rule}").err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("verify 5 2,wait,2 --hunter walk", "round 2 is a wait"),
        ("verify 5 2,3,4,repeat --hunter walk", "from 4 in round 3 to 2 in round 4"),
        ("odds 5 2,4 --hunter walk", "cannot walk"),
        ("verify 5 2 --poison 2 --repair", "cannot be continued"),
        ("odds 5 random --poison 1", "not with poison"),
        ("odds 5 argmax --hunter walk", "neither walking hunters"),
        ("search momentum.graphml --hole-of hole --bunny flee", "cannot flee"),
        ("search 5 --jump 1..2", "not a list of distances"),
        ("search 5 --jump -1", "not a list of distances"),
        ("search 5 --stay-at 6", "--stay-at"),
        ("search 5 --poison 1001", "1,000 rounds"),
        ("verify 3 2 --hunter run", "run"),
        *((f"verify 5 sweep {rule} --lean Claim.lean", "Lean file") for rule in EACH_RULE),
    ],
)
def test_refusals(command, words):
    outcome = run(command)
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err


def test_hunters_may_share_a_hole_and_part_again():
    game = Game("star:3", checks=3, hunter="walk")
    assert verify(game, "{2,3}, 1, 1, {2,3,4}").rounds == 3
    with pytest.raises(InputError, match="3 hunters cannot walk"):
        verify(game, "{2,3}, {2,3,4}")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"jump": []}, "no distance"),
        ({"jump": [1.5]}, "whole number"),
        ({"poison": True}, "whole number"),
        ({"stay_at": [9]}, "not on the board"),
        ({"hole_of": {"1": 1}}, "not in the graph"),
        ({"hole_of": {}}, "no state has a hole"),
        ({"hole_of": lambda state: [state]}, "cannot name a hole"),
        ({"hole_of": "hole"}, "function or a mapping"),
    ],
)
def test_bad_rules_in_the_library(options, words):
    with pytest.raises(InputError, match=words):
        Game(5, **options)


def test_a_game_can_be_pickled_and_compared_after_use():
    game = Game(6, bunny="flee", jump=2, poison=1)
    result = shortest(game)
    assert pickle.loads(pickle.dumps(result)).game == game.with_checks(result.checks)
    assert game != Game(6, bunny="flee", jump=2)
    assert Game(4, hole_of=lambda state: state % 2) != Game(4, hole_of=lambda state: state // 3)


def test_one_way_moves_on_a_two_way_board_have_their_own_sources(monkeypatch):
    monkeypatch.setattr("verifier.model.rules._landings", lambda *_: ((1,), (2,), (2,)))
    assert Game(3, jump=1).sources == ((), (0,), (1, 2))


def test_a_bunny_that_is_unknown_is_never_taken_for_another():
    game = Game(5)
    game.__dict__["bunny"] = "teleport"
    with pytest.raises(AssertionError, match="teleport"):
        game.moves  # noqa: B018
    for reader in (Reading, require_exportable):
        with pytest.raises(InputError, match="teleport"):
            reader(game)
