import os
import tempfile
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import bunny


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """The addresses given to a stand-in for the browser, which chatters as real ones do."""
    addresses = []

    def open_address(address):
        os.write(1, b"Opening in existing browser session.\n")
        addresses.append(address)
        return True

    monkeypatch.setattr(webbrowser, "open", open_address)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    return addresses


def test_it_opens_a_page_and_keeps_standard_output_clean(opened, capfd):
    outcome = bunny("play", 5, "--json")
    page = Path(outcome.json["page"])
    assert (outcome.code, opened, outcome.json["opened"]) == (0, [page.as_uri()], True)
    assert (outcome.json["checks"], outcome.json["rounds"]) == (1, 6)
    assert "it can be won in 6 rounds, and no fewer" in page.read_text(encoding="utf-8")
    assert capfd.readouterr().out == ""


def test_without_a_browser_it_says_where_the_page_is(monkeypatch, tmp_path):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    outcome = bunny("play", 5)
    (page,) = tmp_path.rglob("*.html")
    assert outcome.code == 0
    assert f"Page {page} No browser could be started" in outcome.prose


def test_on_linux_the_page_is_in_a_plain_folder_of_the_home_and_is_reused(monkeypatch, tmp_path):
    monkeypatch.setattr("verifier.cli.play.sys", SimpleNamespace(platform="linux"))
    pages = [Path(bunny("play", board, "--json").json["page"]) for board in (5, 5, 4)]
    assert pages[0] == pages[1] != pages[2]
    assert pages[0].parent == tmp_path / "bunnyproof-pages"
    assert pages[0].name.startswith("path-5-")


def test_without_a_home_to_write_in_the_page_is_a_temporary_file(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "missing"))
    assert Path(bunny("play", 5, "--json").json["page"]).parent == tmp_path


def test_html_only_writes_and_the_fewest_checks_are_chosen(opened, tmp_path):
    outcome = bunny("play", "cycle:5", "--html", tmp_path / "ring.html")
    assert (outcome.code, opened) == (0, [])
    assert "Checks 2 a round, the fewest that suffice" in outcome.prose
    assert "bunny verify cycle:5 --checks 2" in (tmp_path / "ring.html").read_text(encoding="utf-8")


def test_a_game_that_cannot_be_won_is_still_played():
    outcome = bunny("play", 5, "--bunny", "stay", "--checks", 1)
    assert outcome.code == 0
    assert "cannot be won with 1 check a round" in outcome.prose


def test_a_search_that_runs_out_of_time_still_gives_a_game():
    outcome = bunny("play", "knight:9x9", "--time-limit", "1e-6")
    assert outcome.code == 0
    assert "not proved to be the fewest that suffice" in outcome.prose
    assert "The search did not finish" in outcome.prose


def test_the_command_names_a_file_but_not_its_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("edges.txt").write_text("a b\nb c\n")
    board = tmp_path / "edges.txt"
    bunny("play", board, "--directed", "--no-header", "--start", "b", "--html", "a.html")
    html = Path("a.html").read_text(encoding="utf-8")
    assert "bunny verify ./edges.txt --directed --no-header --checks 1 --start b" in html
    assert tmp_path.name not in html


def test_bad_input_writes_nothing(tmp_path):
    board = tmp_path / "edges.txt"
    board.write_text("1 2\n")
    assert "it is an input too" in bunny("play", board, "--html", board).err
    too_large = bunny("play", "grid:60x60")
    assert (too_large.code, "a page holds up to 2,500 holes" in too_large.err) == (2, True)
    assert (list(tmp_path.iterdir()), board.read_text()) == ([board], "1 2\n")
