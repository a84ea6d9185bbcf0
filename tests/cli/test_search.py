import json
import time

import pytest

from tests.search.support import use_counted_clock
from tests.support import bunny


@pytest.fixture(autouse=True)
def counted_clock(monkeypatch):
    use_counted_clock(monkeypatch)


def line(result, label):
    return next(row for row in result.out.splitlines() if row.startswith(label)).removeprefix(label)


def test_the_shortest_sequence_with_its_proof(tmp_path):
    proof = tmp_path / "proof.json"
    answer = bunny("search", "grid:4x4", "--json", "--proof", proof).json
    assert (answer["verdict"], answer["checks"]) == ("proved", 3)
    assert answer["rounds"] == answer["lower_bound"] == 12
    assert json.loads(proof.read_text())["claim"] == {
        "kind": "shortest",
        "rounds": 12,
        "fewest_checks": True,
    }
    checked = bunny("check", proof)
    assert checked.code == 0 and "16 holes" in checked.prose and "has 12 rounds" in checked.prose


@pytest.mark.parametrize(
    "options", [[], ["--base", 0], ["--bunny", "stay"], ["--start", "3..9"], ["-k", 2]]
)
def test_the_sequence_reads_back(options):
    result = bunny("search", 100, *options)
    assert result.code == 0
    assert ("--base 0" in result.out) == ("--base" in options)
    assert bunny("verify", 100, line(result, "Sequence"), *options).code == 0


def test_ranges_are_folded():
    assert line(bunny("search", 100), "Sequence").strip() == "2..99, 99..2"


def test_impossible_is_exit_1_and_its_proof_is_exit_0(tmp_path):
    result = bunny("search", "cycle:9", "-k", 1, "--json", "--proof", tmp_path / "p")
    assert (result.code, result.json["verdict"], result.json["sequence"]) == (1, "refuted", None)
    assert bunny("check", tmp_path / "p").code == 0


def test_a_search_cut_short_writes_its_bound(tmp_path):
    result = bunny("search", "grid:8x8", "-k", 5, "--time-limit", "1e-9", "--proof", tmp_path / "p")
    assert result.code == 3 and "time limit" in result.out
    assert "in fewer than" in bunny("check", tmp_path / "p").prose


def test_all():
    assert len(bunny("search", 5, "--all", "--json").json["sequences"]) == 4
    assert "4..2, 2..4" in bunny("search", 5, "--all").out
    assert bunny("search", 5, "--all", "--any").code == 2


@pytest.mark.parametrize(
    "limit", [["--time-limit", "0"], ["--time-limit", "nan"], ["--memory-limit", "4X"]]
)
def test_bad_limits(limit):
    result = bunny("search", 5, *limit)
    assert result.code == 2 and "positive amount" in result.err


@pytest.mark.parametrize(
    "arguments", [["sweep"], ["bounce"], ["two-pass"], ["sweep", "--within", 5]]
)
@pytest.mark.parametrize("kind", ["move", "stay", "flee"])
def test_verify_writes_proofs(tmp_path, arguments, kind):
    verdict = bunny("verify", 5, *arguments, "--bunny", kind, "--proof", tmp_path / "p")
    assert verdict.code in (0, 1)
    checked = bunny("check", tmp_path / "p")
    assert checked.code == 0 and ("does not guarantee" in checked.prose) == (verdict.code == 1)


def test_check_names_what_failed(tmp_path):
    good, bad, junk = (tmp_path / name for name in ("good", "bad", "junk"))
    bunny("search", 5, "--proof", good)
    bad.write_text(good.read_text().replace('"rounds":6', '"rounds":5'))
    junk.write_text("{}")
    result = bunny("check", good, bad, "--json")
    assert (result.code, result.json["verdict"]) == (1, "refuted")
    assert [proof["failed"] for proof in result.json["proofs"]] == [None, "capture"]
    assert "obligation capture fails" in bunny("check", bad).prose
    result = bunny("check", good, junk, tmp_path / "absent")
    assert result.code == 2 and "Proved" in result.out and result.err.count("not a proof") == 2


@pytest.mark.parametrize("command", [["verify", 5, "bounce"], ["search", 5]])
def test_pictures(tmp_path, command):
    bunny(*command, "--plot", tmp_path / "p.png", "--html", tmp_path / "p.html")
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "</html>" in (tmp_path / "p.html").read_text()


def test_a_range_is_sent_to_the_census():
    outcome = bunny("search", "3..9")
    assert outcome.code == 2 and "bunny census 3..9" in outcome.err


def test_the_time_limit_covers_the_reading_of_the_board(monkeypatch):
    def read_for_ever(*_, **__):
        while True:
            time.sleep(0.01)

    monkeypatch.setattr("verifier.cli.inputs.load_board", read_for_ever)
    outcome = bunny("search", 5, "--time-limit", 0.1)
    assert outcome.code == 3 and "time limit of 0.1 s" in outcome.err


def test_jumps_past_the_limit_are_refused_and_not_cut_short():
    outcome = bunny("search", 100_000, "--jump", 300, "--time-limit", 20)
    assert outcome.code == 2 and "finding these jumps" in outcome.err
