"""The portfolio on several workers gives the answers of one, and keeps to the same limits."""

import io
import subprocess
import sys
import threading
import time

import pytest

import ariane as ar
from ariane.cp import automatic, flatzinc
from ariane.cp.portfolio import team
from tests.parallel.problems import golomb, queens, until


@pytest.fixture(autouse=True)
def no_first_try(monkeypatch):
    """The store would settle these models before the portfolio began."""
    monkeypatch.setattr(automatic, "_LARGEST_TO_TRY", 0)


@pytest.fixture
def teams(monkeypatch):
    """Those that the test makes. None of their threads outlives it."""
    made, start = [], team.Team._start
    monkeypatch.setattr(team.Team, "_start", lambda self: (made.append(self), start(self)))
    yield made
    assert made
    assert not any(thread.is_alive() for one in made for thread in one._threads)


@pytest.mark.parametrize("workers", [2, 7])
@pytest.mark.parametrize("method", ["auto", "learn", "lns"])
def test_an_optimum_is_proved(method, workers, teams):
    m, x = golomb(7)
    result = m.solve(method=method, workers=workers)
    assert (result.status, result.cost, result.solution[x[-1]]) == (ar.Status.OPTIMAL, 25, 25)
    assert result.stats.nodes > 0


def test_a_solution_or_none(teams):
    assert queens(12)[0].solve(workers=3)
    assert queens(3)[0].solve(workers=3).status is ar.Status.NONE


@pytest.mark.parametrize("limit", [0, 1, 700, 5000])
def test_workers_share_a_node_limit(limit, teams):
    result = golomb(13)[0].solve(workers=3, node_limit=limit)
    assert (result.reason, result.stats.nodes) == ("node_limit", limit)


def test_the_caller_watches_and_stops(teams):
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


def test_ctrl_c(teams):
    def interrupt(progress):
        if progress.cost:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        golomb(13)[0].solve(workers=2, progress=interrupt)


def test_workers_sleep_between_two_answers(teams):
    def is_idle():
        before = time.process_time()
        time.sleep(0.2)
        return time.process_time() - before < 0.01

    with golomb(13)[0].improving(workers=2) as results:
        first = next(results)
        until(is_idle)
        assert next(results).cost < first.cost


def test_a_workers_error_reaches_the_caller(teams):
    def fails_on_a_worker(marks):
        return threading.current_thread() is threading.main_thread() or 1 / 0

    m, x = golomb(7)
    m.add(ar.predicate(fails_on_a_worker, x))
    with pytest.raises(ZeroDivisionError):
        m.solve(method="learn", workers=2)


def test_flatzinc(teams):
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
