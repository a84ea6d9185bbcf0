"""The playground's Python, run here as the worker runs it in a browser."""

import base64
import json
import re
import shlex

import pytest

from playground.answers import respond, solving
from playground.answers.question import RULES
from tests.support import ROOT, bunny


def reply_to(want="answer", events=None, **fields):
    question = {name.replace("_", "-"): str(value) for name, value in fields.items()}
    told = [] if events is None else events
    request = json.dumps({"question": question, "want": want})
    return json.loads(respond(request, lambda event: told.append(json.loads(event))))


def in_a_link(name, text):
    return {"file": name, "data": base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")}


def run_command(reply):
    program, *arguments = shlex.split(reply["command"])
    assert program == "bunny"
    return bunny(*arguments)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_the_command_says_the_same(reply):
    printed = run_command(reply).prose
    said = [reply["sentence"], *(fact["text"] for fact in reply["facts"])]
    said += [value for _, value in reply["figures"]]
    assert reply["facts"]
    assert [text for text in said if " ".join(text.split()) not in printed] == []
    assert printed.startswith(reply["word"].capitalize())


@pytest.mark.parametrize(
    "fields",
    [
        {"board": 100, "strategy": "0..99, 98..1, repeat"},
        {"board": 5, "strategy": "1, 2, 3, 3, 2, 1"},
        {"board": 5, "strategy": "1, 2, 3, 3, 2, 1", "base": 0},
        {"board": 5, "strategy": "B→C→D", "start": "B, D"},
        {"board": 5, "strategy": "sweep", "deadline": 5},
        {"board": 5, "strategy": "- Day 1: 2\n- Day 2: 3", "poison": 2},
        {"board": 6, "strategy": "(1, 2), (3, 4)", "checks": 2, "bunny": "flee"},
        {"board": 6, "strategy": "sweep", "jump": "1, 3", "stay_at": "1, N"},
        {"board": "grid:3x3", "ask": "search", "hunter": "walk", "bunny": "stay", "poison": 1},
        {"board": "cycle:5", "ask": "search", "checks": 1},
        {"board": 1, "ask": "search", "dead_end": "caught"},
        {"board": 5, "ask": "odds", "strategy": "sweep", "overlook": "1/3", "weights": "no"},
        {"board": 20, "ask": "odds", "strategy": "stride"},
        {"board": 5, "ask": "odds", "strategy": "2, 3, 4", "deadline": 2},
        {"board": 3, "ask": "duel"},
        {"board": 4, "ask": "duel", "deadline": 2},
        {"board": 9, "ask": "prove", "strategy": "two-pass"},
        {"board": "cycle:9", "ask": "prove", "strategy": "ring-sweep", "checks": 2},
        {"board": "grid:2x5", "ask": "prove", "strategy": "ladder-sweep"},
    ],
    ids=str,
)
def test_the_answer_is_that_of_the_command_it_gives(fields):
    assert_the_command_says_the_same(reply_to(**fields))


@pytest.mark.parametrize("name", ["my board.csv", "100", "--json"])
def test_a_file_is_read_as_the_command_reads_it(name, tmp_path):
    text = "u,v\na,b\nb,c\nc,a\n"
    (tmp_path / name).write_text(text)
    reply = reply_to(**in_a_link(name, text), header="no", directed="yes", ask="search")
    assert "5 holes" in reply["facts"][0]["text"]
    assert_the_command_says_the_same(reply)


@pytest.mark.parametrize(
    ("fields", "part", "field"),
    [
        ({"board": "gird:3x3"}, "board", "board"),
        ({"board": "petersen", "ask": "prove"}, "board", "board"),
        ({"start": "9"}, "rules", "start"),
        ({"stay_at": "9"}, "rules", "stay-at"),
        ({"checks": "0"}, "rules", "checks"),
        ({"poison": "two"}, "rules", "poison"),
        ({"jump": ","}, "rules", "jump"),
        ({"deadline": "3", "ask": "search"}, "rules", "deadline"),
        ({"start": "2", "ask": "prove"}, "rules", "rules"),
        ({"hunter": "walk"}, "strategy", "strategy"),
        ({"strategy": "2\x1b[201~"}, "strategy", "strategy"),
        ({"file": "a.txt", "data": "!"}, "board", "board"),
    ],
    ids=str,
)
def test_an_error_names_its_field(fields, part, field):
    reply = reply_to(**{"board": 5, "strategy": "2, 4", **fields})
    assert (reply["error"]["part"], reply["error"]["field"]) == (part, field)
    assert "word" not in reply


def test_an_error_in_a_strategy_has_its_place_and_the_board_is_still_shown():
    reply = reply_to(board=5, strategy="2, 3\n4, 17, 2", checks=1)
    assert reply["error"]["place"] == ["4, ", "17", ", 2"]
    assert reply["error"]["cause"].startswith("line 2: ")
    assert reply["page"].startswith("<!doctype html>")


def test_a_link_reads_and_writes_no_file(tmp_path):
    (tmp_path / "own.txt").write_text("1 2\n")
    assert "error" in reply_to(board="own.txt", strategy="1")
    assert "error" in reply_to(board=5, strategy="@own.txt")
    for name in (str(tmp_path / "new.py"), "../new.py", ".."):
        reply = reply_to(**in_a_link(name, "1 2\n"), strategy="1")
        assert reply["error"]["cause"] == "this is not the name of a file"
    assert [path.name for path in tmp_path.iterdir()] == ["own.txt"]


@pytest.mark.parametrize("field", ["board", "strategy", "start", "run"])
def test_neither_a_link_nor_its_command_runs_code(field, tmp_path):
    events = []
    fields = {"board": 5, "strategy": "sweep", field: "--run=touch ran"}
    assert "error" in reply_to(events=events, **fields)
    assert [run_command(event).code for event in events] == ([] if field == "run" else [2])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("fields", "command"),
    [
        ({"board": 10_001, "strategy": "sweep"}, "bunny verify 10001 sweep"),
        ({"board": 5, "strategy": "2, " * 20_000}, "bunny verify 5 @strategy.txt"),
        ({"file": "web.gml", "data": "too-large", "ask": "search"}, "bunny search web.gml"),
    ],
    ids=["board", "strategy", "file"],
)
def test_what_is_too_large_gets_its_command(fields, command):
    reply = reply_to(**fields)
    assert "too large for a browser" in reply["sentence"]
    assert reply["command"] == command


def test_a_search_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(solving, "SECONDS", 0.2)
    reply = reply_to(board="knight:8x8", ask="search")
    assert reply["word"] == "unknown" and "too large" in reply["notice"]


def test_a_board_too_large_for_the_stepper_still_gets_its_verdict():
    reply = reply_to(board=3000, strategy="sweep")
    assert reply["word"] == "proved" and "page" not in reply
    assert "2,500 holes" in reply["notice"]


def test_a_proof_is_of_the_question_that_asks_for_it(tmp_path):
    reply_to(board=5, strategy="sweep")
    (tmp_path / "proof.json").write_text(reply_to("proof", board=7, strategy="sweep")["proof"])
    checked = bunny("check", "proof.json")
    assert checked.code == 0 and "7 holes" in checked.prose


def test_the_form_has_a_field_for_each_rule():
    form = (ROOT / "playground/site/index.html").read_text("utf-8")
    assert [rule for rule in RULES if f' name="{rule}"' not in form] == []


def test_the_stand_in_for_highspy_has_each_call_that_the_duel_makes():
    """A duel on a large board makes calls that the browser's tests have no time for."""
    duel = "".join(path.read_text("utf-8") for path in (ROOT / "verifier/mixes").glob("*.py"))
    stand_in = (ROOT / "playground/answers/highspy.py").read_text("utf-8")
    calls = set(re.findall(r"\bprogram\.(\w+)\(", duel))
    assert calls == set(re.findall(r"def ([a-z]\w+)\(", stand_in))
