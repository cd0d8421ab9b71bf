"""A real Dask scheduler and real workers, on loopback."""

import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from itertools import cycle
from unittest.mock import Mock

import cloudpickle
import pytest

import ariane as ar
from ariane.parallel import WorkerError, cluster
from ariane.puzzles.queens import Queens
from tests.parallel.problems import QUEENS, every_operation, golomb, queens, until

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A client, and its workers' processes by address."""
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path_factory.mktemp("dask")}
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = {name: subprocess.Popen([*command, "--name", name], **quiet) for name in "ab"}
        try:
            client.wait_for_workers(2, timeout=100)
            known = client.scheduler_info()["workers"]
            yield client, {address: workers[about["name"]] for address, about in known.items()}
        finally:
            for worker in workers.values():
                worker.kill()
                worker.wait()


def test_the_command_line_uses_a_cluster(dask, cli):
    address = dask[0].scheduler.address
    assert cli("queens", 12, "--count", "--cluster", address).out == f"{QUEENS[12]}\n"
    command = ("sudoku", "generate", "-n", 5, "--seed", 1)
    assert cli(*command, "--cluster", address).out == cli(*command).out


def test_a_client_is_an_executor(dask):
    m = every_operation()
    assert m.count(executor=dask[0]) == m.count()
    assert golomb(7)[0].solve(executor=dask[0].get_executor()).cost == 25


def test_portfolios_share_solutions_and_bounds(dask, tmp_path):
    m, keywords = golomb(8)[0], {"executor": dask[0], "checkpoint": tmp_path / "journal"}
    stopped = m.solve(node_limit=1000, **keywords)
    assert stopped.bound <= 34 <= stopped.cost
    result = m.solve(**keywords)
    assert (result.status, result.cost, result.stats.workers) == (ar.Status.OPTIMAL, 34, 2)


def test_a_predicates_error_comes_back(dask):
    m = ar.Model()
    m.add(ar.predicate(lambda values: 1 / 0, m.ints(8, range(9))))
    with pytest.raises(ZeroDivisionError):
        m.count(executor=dask[0])


def test_another_version_is_refused(dask):
    client, ours = dask[0], ar.__version__

    def pretend(version):
        import ariane

        ariane.__version__ = version

    client.run(pretend, "0.0.9")
    try:
        with pytest.raises(WorkerError, match=r"a worker has ariane 0\.0\.9"):
            Queens(8).count(executor=client)
    finally:
        client.run(pretend, ours)


def test_a_worker_without_ariane_says_so(monkeypatch):
    sent = cloudpickle.dumps(cluster._entry_point())
    for name in ("ariane", "ariane.parallel.cluster", "ariane.parallel.worker"):
        monkeypatch.setitem(sys.modules, name, None)
    assert cloudpickle.loads(sent)(ar.__version__, "token", None, b"") == ("version", None)


def test_a_task_is_sent_again_if_it_outlives_few_enough_workers():
    class Dying(Executor):
        """Stands for a client, and reports so many deaths before each result."""

        status = "running"

        def __init__(self, deaths):
            self.fatal = cycle([True] * deaths + [False])

        def get_executor(self, pure):
            return self

        def nthreads(self): ...

        def submit(self, function, *arguments):
            future = Future()
            if next(self.fatal):
                future.set_exception(distributed.KilledWorker("part", Mock(), 3))
            else:
                future.set_result(function(*arguments))
            return future

    assert Queens(8).count(executor=Dying(5), workers=1) == 92
    with pytest.raises(WorkerError, match="could not run a part"):
        Queens(8).count(executor=Dying(6), workers=1)


def test_a_killed_worker_changes_nothing(dask):
    client, workers = dask
    address, victim = next(iter(workers.items()))
    struck = []

    def strike(progress):
        if not struck and progress.done and client.processing().get(address):
            victim.kill()
            struck.append(progress.fraction)

    assert queens(12)[0].count(executor=client, progress=strike) == QUEENS[12]
    assert 0 < struck[0] < 1
    until(lambda: len(client.nthreads()) == 1)


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as ours:  # bound and never listening, so that nobody else has the port
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        began = time.monotonic()
        ran = cli("queens", 8, "--count", "--cluster", address)
    assert ran.status == 4
    assert f"cannot reach a Dask scheduler at {address}" in ran.err
    assert time.monotonic() - began < 30


def test_a_malformed_address(cli):
    ran = cli("queens", 8, "--count", "--cluster", "127.0.0.1")
    assert ran.status == 2
    assert "is not a scheduler's address" in ran.err


def test_a_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("queens", 8, "--count", "--cluster", "tcp://127.0.0.1:8786")
    assert ran.status == 2
    assert "pip install 'ariane[dask]'" in ran.err
