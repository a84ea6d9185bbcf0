"""A fault never leaves half a file, a traceback or a wrong exit code."""

import errno
import os
import resource
import signal
import subprocess
from contextlib import nullcontext
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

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


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "log.txt", "link"])
def test_a_file_that_is_standard_output_keeps_what_it_held(tmp_path, name):
    log = tmp_path / "log.txt"
    log.write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    with log.open("a") as output:
        running = process("verify", 5, "sweep", "--proof", tmp_path / name, stdout=output)
        assert running.communicate()[1] == "" and running.returncode == 0
    text = log.read_text()
    assert text.startswith("earlier\nProved") and text.index("Board") < text.index("bunny-proof")


def test_another_open_descriptor_is_added_to(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("earlier\n")
    with log.open("a") as output:
        assert bunny("verify", 5, "sweep", "--proof", f"/dev/fd/{output.fileno()}").code == 0
    assert log.read_text().startswith('earlier\n{"format"')
    with log.open() as only_for_reading:
        refused = bunny("verify", 5, "sweep", "--proof", f"/dev/fd/{only_for_reading.fileno()}")
    assert (refused.code, refused.out) == (2, "")


def test_a_writable_file_in_a_read_only_folder_is_refused_before_the_work(tmp_path, monkeypatch):
    def read_only(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    proof = tmp_path / "proof.json"
    proof.write_text("old")
    # Permissions do not bind the superuser, who may be running the tests.
    monkeypatch.setattr(Path, "touch", read_only)
    result = bunny("search", 5, "--proof", proof)
    assert (result.code, result.out) == (2, "") and "in its folder" in result.err
    assert proof.read_text() == "old"


@needs_full_device
def test_odds_are_printed_before_their_plot_is_written(tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "plot.svg").symlink_to("/dev/full")
    result = bunny("odds", 5, "sweep", "--plot", tmp_path / "plot.svg")
    assert result.code == 2 and "No space" in result.err and "sweep" in result.out


def test_check_expands_a_pattern_that_the_shell_left_alone(tmp_path):
    for holes in (3, 4):
        bunny("search", holes, "--proof", tmp_path / f"{holes}.json")
    assert len(bunny("check", tmp_path / "*", "--json").json["proofs"]) == 2
    assert bunny("check", tmp_path / "*.txt").code == 2


@pytest.mark.parametrize(("platform", "code"), [("win32", 1), ("linux", 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, platform, code):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    windows = SimpleNamespace(flush=closed, fileno=lambda: os.open(os.devnull, os.O_WRONLY))
    fake = SimpleNamespace(platform=platform, stdout=windows, stderr=StringIO())
    monkeypatch.setattr("verifier.cli.output.sys", fake)
    monkeypatch.setattr(main, "writing_output", nullcontext)
    assert bunny("verify", 5, "bounce", "--json").code == code


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("search grid:10x10 -k 5", "Refuted"),
        ("optimize 14 --time-limit 0.01", "a mean of"),
    ],
)
def test_numba_switched_off(arguments, words):
    running = process(*arguments.split(), env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    out, err = running.communicate()
    assert words in out and "rror" not in err and "Warning" not in err


@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_closed_standard_stream_changes_no_verdict(descriptor):
    running = process("search", "cycle:5", "-k", 1, preexec_fn=lambda: os.close(descriptor))
    out, err = running.communicate()
    assert (running.returncode, err) == (1, "") and ("Refuted" in out) == (descriptor == 2)
