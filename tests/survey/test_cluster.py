"""A real scheduler and real worker processes, all on loopback."""

import contextlib
import json
import logging
import os
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from cardcapture.api.survey import survey
from cardcapture.cli import run
from cardcapture.errors import InputError, MachineError
from cardcapture.runtime import cluster as cluster_module
from cardcapture.store import stats

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, cleanup):
        self._folder, self._cleanup = folder, cleanup
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(contact))
        self.address = None
        while not self.address:
            assert self.scheduler.poll() is None
            time.sleep(0.02)
            with contextlib.suppress(OSError, ValueError):
                self.address = json.loads(contact.read_text())["address"]

    def add_workers(self, count, before=""):
        workers = [
            self._start("worker", self.address, "--no-nanny", "--nthreads=1", before=before) for _ in range(count)
        ]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
        return workers

    def _start(self, *arguments, before=""):
        script = f"{before}\nfrom dask.__main__ import main\nmain()"
        command = [sys.executable, "-c", script, *arguments, *LOOPBACK]
        process = self._cleanup.enter_context(subprocess.Popen(command, cwd=self._folder, stderr=subprocess.DEVNULL))
        self._cleanup.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    # The scheduler would try for half a minute to fetch a result from the killed worker.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "8s")
    # And it would rerun a task by itself until four workers had left under it.
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    with contextlib.ExitStack() as cleanup:
        yield Cluster(tmp_path, cleanup)


def test_a_cluster_survives_a_killed_worker_and_reports_a_killed_scheduler(cluster, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    local = survey(range(5000, 85_000), cache=False)
    doomed, _ = cluster.add_workers(2)
    shared = survey(range(5000, 85_000), scheduler=cluster.address, on_progress=lambda *_: doomed.kill())
    assert doomed.poll() is not None
    assert (shared, stats().chunks) == (local, 9)

    settings = {"rules": "guide,jokers=0,retreat=last-resort", "shuffle": "mulberry32,top=last", "node_limit": 5000}
    survey(range(50, 100), on_row=lambda _: None, **settings)
    here, there = [], []
    survey(range(120), on_row=here.append, cache=False, **settings)
    assert survey(range(120), on_row=there.append, scheduler=cluster.address, **settings).reused == 50
    assert there == here

    # An endless range also shows that the tasks in flight are bounded.
    with pytest.raises(MachineError, match="lost the connection"):
        survey(range(10**6, 10**15), scheduler=cluster.address, on_progress=lambda *_: cluster.scheduler.kill())
    assert stats().chunks > 12
    assert not [record for record in caplog.records if record.exc_info]


def test_a_task_that_kills_its_workers_is_sent_again_only_so_often(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "RESUBMISSIONS", 1)
    workers = cluster.add_workers(2)
    with pytest.raises(MachineError, match=r"workers kept leaving .* sent 2 times"):
        list(cluster_module.map_on_cluster(os._exit, [7], address=cluster.address, recall={}.get, keep=print))
    assert [worker.wait(60) for worker in workers] == [7, 7]


def test_a_survey_needs_a_worker_and_refuses_one_of_another_version(cluster, capsys, monkeypatch):
    def failure():
        assert run(["survey", "1..10", "--scheduler", cluster.address]) == 4
        return capsys.readouterr().err

    monkeypatch.setattr(cluster_module, "NO_WORKER_SECONDS", 0)
    assert "has had no worker" in failure()
    cluster.add_workers(1, before="import cardcapture.version as version; version.__version__ = '0.0.1'")
    assert "is refused: it has solver 0.0.1" in failure()
    assert stats().chunks == 0


@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler_exits_4(capsys, monkeypatch, listens):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        status = run(["survey", "1..10", "--scheduler", f"127.0.0.1:{port.getsockname()[1]}"])
    output, errors = capsys.readouterr()
    assert (status, output, errors.count("\n")) == (4, "", 1)
    assert "cannot reach the scheduler" in errors


@pytest.mark.parametrize("address", ["ftp://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(InputError, match="not a scheduler's address"):
        survey([1], scheduler=address)
