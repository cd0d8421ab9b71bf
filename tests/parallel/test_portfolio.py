"""The portfolio on several workers gives the answers of one, and keeps to the same limits."""

import io
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ariane as ar
from ariane.cp import automatic, flatzinc
from ariane.cp.backend import Options
from ariane.cp.parallel import checkpoint, distributed
from ariane.cp.portfolio import threads as portfolio_threads
from ariane.cp.solving import source_of
from ariane.parallel import scheduler
from tests.parallel.problems import golomb, queens, until


@pytest.fixture(autouse=True)
def no_first_try(monkeypatch):
    """The store would settle these models before the portfolio began."""
    monkeypatch.setattr(automatic, "_first_try", lambda model: 0)


@pytest.fixture
def thread_groups(monkeypatch):
    """Those that the test makes. None of their threads outlives it."""
    made, start = [], portfolio_threads.PortfolioThreads._start
    monkeypatch.setattr(
        portfolio_threads.PortfolioThreads, "_start", lambda self: (made.append(self), start(self))
    )
    yield made
    assert made
    assert not any(thread.is_alive() for one in made for thread in one._threads)


@pytest.mark.parametrize("workers", [2, 7])
@pytest.mark.parametrize("method", ["auto", "learn", "lns"])
def test_an_optimum_is_proved(method, workers, thread_groups):
    m, x = golomb(7)
    result = m.solve(method=method, workers=workers)
    assert (result.status, result.cost, result.solution[x[-1]]) == (ar.Status.OPTIMAL, 25, 25)
    assert result.stats.nodes > 0


def test_a_solution_or_none(thread_groups):
    assert queens(12)[0].solve(workers=3)
    assert queens(3)[0].solve(workers=3).status is ar.Status.NONE


@pytest.mark.parametrize("limit", [0, 1, 700, 5000])
def test_workers_share_a_node_limit(limit, thread_groups):
    result = golomb(13)[0].solve(workers=3, node_limit=limit)
    assert (result.reason, result.stats.nodes) == ("node_limit", limit)


def test_the_caller_watches_and_stops(thread_groups):
    m, cancel, threads = golomb(13)[0], threading.Event(), set()

    def hear(progress):
        threads.add(threading.current_thread())
        if progress.cost:
            cancel.set()

    result = m.solve(workers=2, cancel=cancel, progress=hear)
    assert (result.reason, threads) == ("cancel", {threading.current_thread()})
    assert result.bound <= 106 <= result.cost
    assert m.solve(workers=2, timeout=0.3).reason == "timeout"
    near = m.solve(workers=2, gap=0.95)
    assert (near.status, near.gap <= 0.95) == (ar.Status.SOLVED, True)


def test_ctrl_c(thread_groups):
    def interrupt(progress):
        if progress.cost:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        golomb(13)[0].solve(workers=2, progress=interrupt)


def test_workers_sleep_between_two_answers(thread_groups):
    def is_idle():
        before = time.process_time()
        time.sleep(0.2)
        return time.process_time() - before < 0.01

    with golomb(13)[0].improving(workers=2) as results:
        first = next(results)
        until(is_idle)
        assert next(results).cost < first.cost


def test_a_workers_error_reaches_the_caller(thread_groups):
    def fails_on_a_worker(marks):
        return threading.current_thread() is threading.main_thread() or 1 / 0

    m, x = golomb(7)
    m.add(ar.predicate(fails_on_a_worker, x))
    with pytest.raises(ZeroDivisionError):
        m.solve(method="learn", workers=2)


def test_flatzinc(thread_groups):
    text = "var 1..9: x :: output_var; var 1..9: y; constraint int_lt(x, y); solve maximize x;"
    options = flatzinc.Options(workers=2, free_search=True)
    flatzinc.solve(io.StringIO(text), out := io.StringIO(), options)
    assert out.getvalue() == "x = 8;\n----------\n==========\n"


def test_a_script_exits_with_a_search_open():
    script = (
        "from tests.parallel.problems import golomb\n"
        "kept = golomb(13)[0].improving(workers=2, method='learn')\n"
        "print(next(kept).cost >= 106)\n"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=99)
    assert (ran.stdout, ran.stderr, ran.returncode) == ("True\n", "", 0)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.journal"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_checkpoint_keeps_the_solution_and_the_bound(path, workers):
    m, _ = golomb(12)
    first = m.solve(checkpoint=path, workers=workers, node_limit=5000)
    assert first.bound > m.solve(node_limit=0).bound
    for method in ("auto", "propagate"):
        again = m.solve(checkpoint=path, node_limit=0, method=method)
        assert (again.solution, again.bound) == (first.solution, first.bound)


def test_a_checkpoint_is_written_while_the_search_runs(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "_SECONDS_BETWEEN_ENTRIES", 0)
    m, copy = golomb(12)[0], path.with_name("as after a crash")
    with m.improving(checkpoint=path) as results:
        first = next(results)
        shutil.copy(path, copy)
    assert m.solve(checkpoint=copy, node_limit=0).cost == first.cost


def test_short_runs_reach_the_optimum_and_keep_the_proof(path):
    m, x = golomb(7)
    m.maximize(3 - 2 * x[-1])
    costs = [m.solve(checkpoint=path, node_limit=nodes).cost for nodes in (30, 100, None)]
    assert costs == sorted(costs)
    again = m.solve(checkpoint=path)
    assert (again.status, again.cost, again.stats.nodes) == (ar.Status.OPTIMAL, -47, 0)


@pytest.mark.parametrize("size", [3, 9])
def test_a_checkpoint_keeps_a_solution_or_that_there_is_none(path, size):
    m, _ = queens(size)
    first, again = m.solve(checkpoint=path), m.solve(checkpoint=path, seed=5)
    assert first.status is (ar.Status.NONE if size == 3 else ar.Status.SOLVED)
    assert (again.status, again.solution, again.stats.nodes) == (first.status, first.solution, 0)


def test_a_journal_of_the_release_gives_the_portfolio_its_solution(path, thread_groups):
    shutil.copy(Path(__file__).parent / "journals" / "solve-v1.sqlite", path)
    first, *_, last = golomb(8)[0].improving(checkpoint=path, workers=2)
    assert (first.cost, last.cost, last.status) == (41, 34, ar.Status.OPTIMAL)


def test_a_journal_that_was_split_goes_on_in_parts(path, monkeypatch):
    monkeypatch.setattr(scheduler.Scheduler, "_slice_seconds", lambda *_: 0.0)
    m, cancel = golomb(8)[0], threading.Event()
    monkeypatch.setattr(scheduler, "_SECONDS_BETWEEN_REPORTS", 0)
    stop = lambda progress: progress.parts > 10 and cancel.set()  # noqa: E731
    m.solve(checkpoint=path, method="propagate", cancel=cancel, progress=stop)
    result = m.solve(checkpoint=path)
    assert (result.status, result.cost) == (ar.Status.OPTIMAL, 34)
    assert result.stats.parts > 0


def test_workers_without_shared_memory_take_up_each_others_news():
    m, _ = golomb(10)
    source = source_of(m._aiming(None, (), None))
    worker = distributed._Worker(source, Options())
    progress = distributed._Progress([0, 1, 6, 10, 23, 26, 34, 41, 53, 55], 55, 50)
    reply = worker(distributed._Slice(1, progress, 0.0, None), threading.Event())
    shared = worker._idle[0].shared
    assert (shared.cost, reply.progress.cost, shared.bound >= 50) == (55, 55, True)


def test_an_executor_keeps_to_the_limits(path):
    with ThreadPoolExecutor(2) as threads:
        assert golomb(8)[0].solve(executor=threads, checkpoint=path).cost == 34
        assert queens(3)[0].solve(executor=threads).status is ar.Status.NONE
        result = golomb(13)[0].solve(executor=threads, node_limit=3000)
        assert (result.reason, result.stats.nodes) == ("node_limit", 3000)
        assert result.bound <= 106 <= result.cost
        assert golomb(13)[0].solve(executor=threads, timeout=0.3).reason == "timeout"


def test_predicates_run_in_processes():
    m, x = golomb(6)
    m.add(ar.predicate(lambda marks: marks[-1] % 2 == 0, x))
    assert m.solve(workers=2).cost == m.solve(method="propagate").cost == 18
