"""A fault never leaves half a file, a traceback or a wrong exit code."""

import errno
import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support import BUNNY, bunny
from verifier import compiled
from verifier.cli import main

needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full here")


def process(*arguments, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*BUNNY, *map(str, arguments)], text=True, **streams | options)


def test_a_write_that_fails_midway_keeps_the_old_file(tmp_path):
    proof = tmp_path / "proof.json"
    proof.write_text("old")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    running = process("search", 100, "--proof", proof, preexec_fn=small_disk, env=environment)
    out, err = running.communicate()
    assert running.returncode == 2 and "cannot write" in err and "196" in out
    assert list(tmp_path.iterdir()) == [proof] and proof.read_text() == "old"


def test_ctrl_c_during_a_write_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert bunny("search", 5, "--proof", tmp_path / "p").code == 3
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("option", ["--proof", "--smt2", "--html", "--lean"])
def test_hopeless_paths_are_refused_first(tmp_path, option):
    board = tmp_path / "board.txt"
    board.write_text("1 2")
    for path in (tmp_path, tmp_path / "no" / "file", board / "file", board):
        result = bunny("verify", board, "1, 1", option, path)
        assert (result.code, result.out) == (2, "") and "cannot write" in result.err
    assert board.read_text() == "1 2"


def test_two_options_cannot_share_a_file(tmp_path):
    assert bunny("verify", 5, "1", "--proof", tmp_path / "f", "--smt2", tmp_path / "f").code == 2


@needs_full_device
@pytest.mark.parametrize(
    "arguments", [["verify", 5, "sweep"], ["census", "1..3", "--json"], ["--help"]]
)
def test_output_to_a_full_disk(arguments):
    with Path("/dev/full").open("w") as full:
        running = process(*arguments, stdout=full)
        _, err = running.communicate()
    assert running.returncode == 2 and err.endswith("No space left on device\n")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["verify", 100, "sweep"], 0), (["verify", 100, "bounce", "--json"], 1), (["--help"], 0)],
)
def test_a_closed_pipe_changes_no_verdict(arguments, code):
    reader, writer = os.pipe()
    os.close(reader)
    running = process(*arguments, stdout=writer)
    os.close(writer)
    assert (running.communicate()[1], running.returncode) == ("", code)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_search_reports_what_it_has(tmp_path, stop):
    running = process("search", 60, "-k", 3, "--bunny", "flee", "--proof", tmp_path / "p")
    assert "at least" in running.stderr.readline()
    running.send_signal(stop)
    out, err = running.communicate()
    assert running.returncode == 3 and "interrupted" in out and "Best so far" in out
    assert "Traceback" not in err and (tmp_path / "p").exists()


@pytest.mark.parametrize(("fault", "code"), [(MemoryError, 3), (ZeroDivisionError, 4)])
def test_unexpected_faults(monkeypatch, fault, code):
    def fail(_):
        raise fault

    monkeypatch.setattr(main, "_dispatch", fail)
    result = bunny("verify")
    assert result.code == code and result.err.count("\n") == 1


def double(number):
    return 2 * number


def test_numba_without_a_folder_for_its_cache(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    assert compiled.compiled(double)(4) == 8


def test_numba_on_a_full_disk(monkeypatch, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", full)
    assert compiled.compiled(double)(4) == 8
