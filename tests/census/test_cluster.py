"""A census on real Dask clusters, which these tests start on 127.0.0.1."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, contextmanager

import distributed
import pytest

from bunnyproof import InputError
from tests.census.watching import has_rows, rows_of, wait_for
from tests.support import BUNNY, ROOT, bunny
from verifier.census import cluster, parcels

WITHOUT_OUR_PACKAGE = "import sys; sys.modules['verifier'] = sys.modules['strategies'] = None"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@contextmanager
def running(*command, **streams):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, text=True, env=environment, **quiet | streams) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(role, *arguments, first="pass"):
    program = f"{first}; from distributed.cli.dask_{role} import main; main()"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    return running(sys.executable, "-c", program, *local, *arguments)


@contextmanager
def scheduler_in(folder):
    info = folder / "scheduler.json"
    arguments = ("--port", "0", "--scheduler-file", info)
    with dask("scheduler", *arguments, first=WITHOUT_OUR_PACKAGE) as process:
        wait_for(lambda: info.exists() and info.read_text().endswith("}"))
        yield json.loads(info.read_text())["address"], process


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A scheduler that lacks our package, with one worker of two threads that has it."""
    with (
        scheduler_in(tmp_path_factory.mktemp("dask")) as (address, _),
        dask("worker", address, "--no-nanny", "--nthreads", "2"),
        distributed.Client(address, set_as_default=False) as connected,
    ):
        connected.wait_for_workers(1, timeout=60)
        yield connected


@contextmanager
def further_worker(client, first="pass"):
    with dask(
        "worker", client.scheduler.address, "--no-nanny", "--nthreads", "1", first=first
    ) as p:
        client.wait_for_workers(2, timeout=60)
        yield p
    wait_for(lambda: len(client.nthreads()) == 1)


def census_on(client, *arguments):
    return bunny("census", *arguments, "--scheduler", client.scheduler.address)


def test_the_scheduler_needs_no_package(client):
    result = census_on(client, "graphs:1..4", "--minimal", "--json")
    assert result.code == 0 and "one board at a time" in result.err
    assert [row["checks"] for row in rows_of(result.out)] == [1, 2, 2, 3]


def test_threads_of_one_worker_take_turns_so_that_limits_are_for_one_board(client):
    with closing(cluster.ClusterWorkers(client.scheduler.address, print)) as workers:
        started = time.monotonic()
        for nap in [workers.submit(time.sleep, 0.5) for _ in range(2)]:
            nap.result(timeout=60)
        assert time.monotonic() - started >= 1


def test_a_worker_without_the_package_is_named_and_left_running(client):
    with (
        closing(cluster.ClusterWorkers(client.scheduler.address, print)) as checked_earlier,
        further_worker(client, WITHOUT_OUR_PACKAGE) as unfit,
    ):
        result = census_on(client, "3..4")
        assert result.code == 2 and "worker at tcp://127.0.0.1" in result.err
        assert "does not have this bunnyproof" in result.err
        naps = [checked_earlier.submit(time.sleep, 0.1) for _ in range(6)]
        assert InputError in {type(nap.exception(timeout=60)) for nap in naps}
        assert unfit.poll() is None and len(client.nthreads()) == 2


def test_another_source_is_refused(client, monkeypatch):
    monkeypatch.setattr(cluster, "fingerprint", lambda: "another")
    result = census_on(client, "3..4")
    assert result.code == 2 and "source differs" in result.err
    sent = parcels.parcel(abs, -1)
    monkeypatch.setattr(parcels, "fingerprint", lambda: "another")
    with pytest.raises(ImportError, match="source differs"):
        pickle.loads(sent)


def test_another_dask_is_refused(client, monkeypatch):
    theirs = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2024.1.0")
    result = census_on(client, "3..4")
    assert result.code == 2 and f"runs Dask {theirs}, and this is Dask 2024.1.0" in result.err


def test_a_cluster_that_loses_a_worker(client, tmp_path):
    output = tmp_path / "rows"
    command = ("census", "trees:12", "--any", "--json", "--output", output)
    with (
        further_worker(client) as doomed,
        running(*BUNNY, *command, "--scheduler", client.scheduler.address, **PIPES) as census,
    ):
        wait_for(has_rows(output, 1))
        # Nobody reads the rows yet, so the census cannot finish before the worker is killed.
        doomed.kill()
        rows = rows_of(census.communicate(timeout=120)[0])
    assert census.returncode == 0 and [row["index"] for row in rows] == list(range(1, 552))
    assert Counter(row["checks"] for row in rows) == {1: 532, 2: 19}


def test_no_workers_and_then_no_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
    with scheduler_in(tmp_path) as (address, scheduler):
        result = bunny("census", "3..4", "--scheduler", address)
        assert result.code == 3 and "has had no workers" in result.err
        with running(*BUNNY, "census", "3..4", "--scheduler", address, **PIPES) as census:
            assert "has no workers; waiting" in census.stderr.readline()
            scheduler.kill()
            (last_words,) = census.communicate(timeout=120)[1].splitlines()
    assert census.returncode == 3 and "has stopped answering" in last_words
