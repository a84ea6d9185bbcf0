"""A page is passed on, so it tells nothing of the machine that made it."""

import sys

import pytest

from bunnyproof import Command, Game, verdict_page, verify
from tests.support import bunny


@pytest.mark.parametrize("option", ["--run", "--python"])
def test_a_page_has_the_sequence_but_not_the_code_or_any_folder(tmp_path, option):
    folder = tmp_path / "secret"
    folder.mkdir()
    (folder / "line.txt").write_text("1 2\n2 3\n")
    (folder / "plan.py").write_text("def plan(n):\n    return [2, 2]\n")
    code = "echo 2; echo 2 # secret" if option == "--run" else f"{folder / 'plan.py'}:plan"
    outcome = bunny("verify", folder / "line.txt", option, code, "--html", tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "secret" in outcome.out and "secret" not in html
    assert "line.txt" in html and "2, 2 (2 rounds)" in html


def test_the_page_of_a_command_that_was_stopped_does_not_name_it():
    command = Command([sys.executable, "-c", "while 'secret': pass"], time_limit=0.1)
    verdict = verify(Game(3), command)
    assert "secret" in verdict.reason and "secret" not in verdict_page(verdict)
