"""`import bunnyproof`, as a user's own script meets it."""

import os
import subprocess
import sys

import pytest

import bunnyproof
import verifier
from bunnyproof import Game, load_board, shortest, verify
from tests.support import ROOT, bunny


def run_script(folder, text):
    (folder / "script.py").write_text(text)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, folder / "script.py"]
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_both_names_give_the_same_library():
    assert bunnyproof.__all__ == verifier.__all__
    assert all(getattr(bunnyproof, name) is getattr(verifier, name) for name in verifier.__all__)
    assert "verify" in dir(bunnyproof) and not hasattr(bunnyproof, "nothing")


def test_the_import_loads_no_engine(tmp_path):
    script = "import sys, bunnyproof; print([name for name in sys.modules if 'verifier.' in name])"
    assert run_script(tmp_path, script).stdout == "['verifier.version']\n"


@pytest.mark.parametrize("name", ["strategies", "verifier"])
def test_a_file_that_hides_one_of_our_packages_is_named(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("")
    for script in ("import bunnyproof", f"import {name}, bunnyproof"):
        last_line = run_script(tmp_path, script).stderr.splitlines()[-1]
        assert str(tmp_path / f"{name}.py") in last_line and "Rename" in last_line


def test_a_result_shows_its_rounds_and_its_sequence_or_walk_in_short():
    game = Game(load_board(1000))
    assert "rounds=1996, sequence='2..999, 999..2'" in repr(verify(game, "sweep"))
    assert "walk='2, 1, repeat'" in repr(verify(game, "bounce"))
    assert repr(shortest(game)).startswith("Solved(rounds=1996, sequence='")
    irregular = verify(game, [hole * hole % 997 + 1 for hole in range(900)])
    assert "and more" in repr(irregular) and len(repr(irregular)) < 1000


def test_one_version_stands_everywhere():
    version = bunnyproof.__version__
    assert bunny("verify", 3, "2, 2", "--json").json["version"] == version
    assert version in bunny("--version").out
    assert f"version: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
