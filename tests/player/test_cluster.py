"""A real Dask scheduler and two worker processes, all on loopback."""

import json
import math
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import pytest

import icmkit
import scribe
from dealer import sit_and_go
from icmkit import InputError, read_hands, review
from icmkit.core import workers

NIGHT = "".join(
    scribe.pokerstars(hand) for seed in range(7) for hand in sit_and_go(seed, 5, 7001 + seed)[0]
)


@pytest.fixture
def start(tmp_path):
    """Starts a Dask process, and ends it after the test."""
    processes = []

    def start(*args, env=None):
        command = [sys.executable, "-m", "dask", *args, "--scheduler-file", "scheduler.json"]
        options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen([*command, *options], cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
        )

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def client(start, tmp_path):
    start("scheduler", "--port", "0")
    for threads in "12":
        start("worker", "--no-nanny", "--nthreads", threads)
    with distributed.Client(scheduler_file=tmp_path / "scheduler.json", timeout=90) as client:
        client.wait_for_workers(2, timeout=90)
        yield client


@pytest.mark.slow
def test_a_worker_with_other_code_of_the_same_version_is_refused(client, start, tmp_path):
    address, copy = client.scheduler.address, tmp_path / "edited" / "icmkit"
    shutil.copytree(Path(icmkit.__file__).parent, copy, ignore=shutil.ignore_patterns("__py*"))
    with (copy / "icm" / "model.py").open("a") as source:
        source.write("# An edit.\n")
    under_way = workers.on_cluster(abs, range(-1, -2000, -1), address)
    assert next(under_way) == 1

    start("worker", "--no-nanny", env=os.environ | {"PYTHONPATH": str(copy.parent)})
    client.wait_for_workers(3, timeout=90)
    versions = client.run(lambda: __import__("icmkit").__version__)
    assert set(versions.values()) == {icmkit.__version__}
    with pytest.raises(InputError, match="same icmkit code") as midway:
        list(under_way)
    with pytest.raises(InputError, match="same icmkit code") as at_the_start:
        list(workers.on_cluster(abs, [], address))
    assert midway.value.field == at_the_start.value.field == "scheduler"


@pytest.mark.slow
def test_the_report_is_the_local_one_also_when_a_worker_is_killed(client, cli):
    address = client.scheduler.address
    args = ["review", "-", "--prizes", "65,35", "--single-table", "--no-cache"]
    args += ["--format", "json"]
    local = cli.text(*args, stdin=NIGHT)
    assert len(json.loads(local)["decisions"]) > 30
    assert cli.text(*args, "--scheduler", address, stdin=NIGHT) == local
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    class KillMidway(distributed.WorkerPlugin):
        """The worker of one thread kills itself on taking up its second job."""

        def setup(self, worker):
            self.jobs_left = 2 if worker.state.nthreads == 1 else math.inf

        def transition(self, key, start, finish, **_):
            self.jobs_left -= finish == "executing"
            if not self.jobs_left:
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(KillMidway())
    options = {"prizes": [65, 35], "single_table": True}
    after = review(read_hands(NIGHT), **options, scheduler=address)
    assert after == review(read_hands(NIGHT), **options)
    assert list(client.nthreads().values()) == [2]


def test_no_scheduler_and_no_dask_are_plain_errors(cli, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        args = [
            "review",
            "examples/sit-and-go",
            "--scheduler",
            f"127.0.0.1:{silent.getsockname()[1]}",
        ]
        assert "does not answer" in cli.error(*args)
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert '".[cluster]"' in cli.error(*args)
