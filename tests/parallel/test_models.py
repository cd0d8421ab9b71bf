"""Whatever the workers and however the parts fall, answers are those of one plain search."""

import json
import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import product
from multiprocessing import get_context

import pytest

import ariane as ar
from ariane.cp.parallel import parts
from ariane.parallel import WorkerError, scheduler
from tests.parallel.problems import QUEENS, every_operation, golomb, queens


@pytest.fixture
def restless(monkeypatch):
    """Parts that hand back their rest after every few nodes."""
    clock = iter(range(10**12))
    monkeypatch.setattr(parts, "perf_counter", lambda: next(clock) * 0.3)
    monkeypatch.setattr(scheduler.Scheduler, "_slice_seconds", lambda *_: 0.5)
    monkeypatch.setattr(parts, "_FIRST_STRIDE", 2)
    monkeypatch.setattr("ariane.cp.store.search._MOST_TO_LIST", 3)


def random_model(chance):
    m = ar.Model()
    domains = [sorted(chance.sample(range(-3, 6), chance.randint(1, 5))) for _ in range(6)]
    x = [m.int(domain) for domain in domains]
    rules = [
        lambda a, b, c: a + b != c,
        lambda a, b, c: a == b + 1,
        lambda a, b, c: a == 2 - b,
        lambda a, b, c: (a * b <= c) | (a == c),
        lambda a, b, c: abs(a - b) >= c % 3,
    ]
    chosen = [
        (chance.choice(rules), chance.sample(range(6), 3)) for _ in range(chance.randint(0, 4))
    ]
    m.add(rule(*(x[i] for i in scope)) for rule, scope in chosen)
    if chance.random() < 0.5:
        targets = [x[3] * x[1], *chance.sample(x, 3)]
        m.branch(targets, select="first_fail", value=chance.choice(["max", "split", "middle"]))
    truth = [v for v in product(*domains) if all(r(*(v[i] for i in s)) for r, s in chosen)]
    return m, x, truth


@pytest.mark.parametrize("seed", range(1, 31))
def test_parts_cover_each_solution_once(seed, restless):
    chance = random.Random(seed)
    m, x, truth = random_model(chance)
    assert m.count(workers=2) == len(truth)
    assert sorted(tuple(s[x]) for s in m.solutions(workers=2)) == truth
    shadows = sorted({values[1:3] for values in truth})
    assert m.count(over=x[1:3], workers=3) == len(shadows)
    assert sorted(tuple(s[x[1:3]]) for s in m.solutions(over=x[1:3], workers=2)) == shadows
    assert bool(m.solve(workers=2)) == bool(truth)
    m.maximize(x[0] * x[1] - x[2] + x[3] + x[4])
    best = max((a * b - c + d + e for a, b, c, d, e, _ in truth), default=None)
    assert m.solve(workers=2).cost == best


@pytest.mark.parametrize("workers", [2, 5, "auto"])
def test_counts_do_not_depend_on_workers(workers):
    assert queens(10)[0].count(workers=workers) == QUEENS[10]


def test_an_optimum_is_proved_in_parts(monkeypatch):
    monkeypatch.setattr(scheduler.Scheduler, "_slice_seconds", lambda *_: 0.0)
    m, x = golomb(9)
    result = m.solve(workers=2, method="propagate")
    assert (result.status, result.cost, result.solution[x[-1]]) == (ar.Status.OPTIMAL, 44, 44)
    assert result.stats.parts > 10
    *costs, _ = (better.cost for better in golomb(7)[0].improving(workers=2))
    assert costs == sorted(set(costs), reverse=True)
    assert costs[-1] == 25


def test_a_limit_leaves_the_best_so_far():
    result = golomb(14)[0].solve(workers=2, node_limit=50_000)
    assert result.status is ar.Status.STOPPED
    assert result.bound <= 127 <= result.cost


def test_limits():
    m, _ = queens(30)
    assert m.count(workers=2, limit=50) == 50
    for limit in ({"timeout": 0.1}, {"node_limit": 5000}):
        with pytest.raises(ar.Stopped) as stop:
            m.count(workers=2, **limit)
        assert stop.value.reason in limit
    assert 4900 <= stop.value.stats.nodes <= 5000
    cancel = threading.Event()
    with pytest.raises(ar.Stopped, match="cancel"):
        m.count(workers=2, cancel=cancel, progress=lambda _: cancel.set())


def test_the_rest_of_a_deep_search_holds_only_what_was_branched_on(tmp_path):
    with pytest.raises(ar.Stopped):
        queens(60)[0].count(checkpoint=tmp_path / "journal", node_limit=10)
    with closing(sqlite3.connect(tmp_path / "journal")) as journal:
        rest = journal.execute("SELECT part FROM parts WHERE parent IS NOT NULL").fetchall()
    assert 0 < max(len(json.loads(part)) for (part,) in rest) < 30


def test_a_rest_that_is_dropped_at_a_limit_is_searched_again(tmp_path, monkeypatch):
    cancel, run_stride = threading.Event(), parts.PartSearch._run_stride

    def then_cancel(*arguments):
        cancel.set()
        return run_stride(*arguments)

    m, _ = queens(8)
    journal, heard = tmp_path / "journal", []
    monkeypatch.setattr(scheduler, "parts_for", lambda _: 1)
    with monkeypatch.context() as patch:
        patch.setattr(parts, "_SECONDS_OF_GRACE", -1)
        patch.setattr(parts, "_FIRST_STRIDE", 100)
        patch.setattr(parts.PartSearch, "_run_stride", then_cancel)
        with pytest.raises(ar.Stopped, match="cancel"):
            m.count(checkpoint=journal, cancel=cancel)
    assert m.count(checkpoint=journal, progress=heard.append) == QUEENS[8]
    assert (heard[0].done, heard[0].parts) == (0, 1)


def test_listing_streams():
    m = ar.Model()
    x = m.ints(20, range(10**9))
    m.add(x[0] != x[1])
    with m.solutions(workers=2, limit=20_000) as solutions:
        assert len(set(solutions)) == 20_000
        assert solutions.stats.nodes < 200_000
    assert m.count(workers=2, assume=[x[0] < 3, x[1] < 3]) == 6 * 10 ** (9 * 18)


def test_predicates_run_in_processes_and_their_errors_arrive():
    class Picky(Exception):
        def __init__(self, a, b):
            super().__init__(f"{a} and {b}")
            self.pair = a, b

    m = every_operation()
    deep = sum([m.variables[0]] * 5000)
    m.add(ar.predicate(lambda positive: positive in (True, False), deep > 0))
    assert m.count(workers=2) == m.count()

    def refuse(values):
        if values[:2] == [7, 7]:
            raise Picky(*values[:2])
        return False

    m = ar.Model()
    m.add(ar.predicate(refuse, m.ints(6, range(7, 17))))
    with pytest.raises(Picky, match="7 and 7") as raised:
        m.count(workers=2, assume=[x < 10 for x in m.variables[:3]])
    assert raised.value.pair == (7, 7)


def test_a_script_needs_no_guard_and_exits_with_a_search_open(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import ariane as ar\n"
        "m = ar.Model(); x = m.ints(14, range(200))\n"
        "m.add(ar.predicate(lambda a, b: a < b, x[0], x[1]))\n"
        "m.add(ar.all_different(x[j] - x[i] for j in range(14) for i in range(j)))\n"
        "m.add(x[i] < x[i + 1] for i in range(13)); m.minimize(x[-1])\n"
        "kept = m.improving(workers=2)\n"
        "print(next(kept).cost <= 199)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=100)
    assert (ran.stdout, ran.stderr, ran.returncode) == ("True\n", "", 0)


def test_any_executor_serves_and_stays_open():
    m, q = queens(8)
    m.add(ar.table([q[0], q[1], m.int(range(1))], [(*p, 0) for p in product(range(150), repeat=2)]))
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2, get_context("spawn")) as others:
        for executor in (threads, others, threads):
            assert m.count(executor=executor) == 92


def test_a_dead_process_is_an_error():
    import os

    m = ar.Model()
    parent = os.getpid()
    m.add(ar.predicate(lambda _: os.getpid() == parent or os._exit(1), m.ints(8, range(9))))
    with pytest.raises(WorkerError, match="died"):
        m.count(workers=2)


def test_progress_goes_from_nothing_to_all():
    heard = []
    assert queens(11)[0].count(progress=heard.append) == QUEENS[11]
    assert (heard[0].done, heard[0].seconds_left) == (0, None)
    last = heard[-1]
    assert (last.done, last.fraction, last.solutions) == (last.parts, 1, QUEENS[11])
    assert last.parts >= 500
    assert [one.fraction for one in heard] == sorted(one.fraction for one in heard)


def test_estimates(probes):
    probes(10_000)
    small = queens(8)[0].estimate()
    assert (small.solutions, small.exact) == (92, True)
    probes(60)
    large = queens(14)[0].estimate()
    assert not large.exact
    assert 365_596 / 4 < large.solutions < 365_596 * 4


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"workers": 0}, "at least 1"),
        ({"workers": "many"}, "'auto'"),
        ({"executor": 4}, "Executor"),
        ({"progress": True}, "function"),
        ({"checkpoint": 3}, "name of a file"),
        ({"workers": 2, "method": "forward"}, "workers does not go with the method 'forward'"),
        ({"workers": 2, "trace": ar.Trace()}, "trace"),
        ({"checkpoint": "x", "solver": "cpsat"}, "checkpoint does not go with"),
    ],
)
def test_refusals(keywords, words):
    with pytest.raises(ar.InputError, match=words):
        queens(4)[0].count(**keywords)


def test_cpsat_has_workers_of_its_own():
    assert golomb(6)[0].solve(solver="cpsat", workers=2).cost == 17


def test_workers_with_a_predicate_inside_a_pool(tmp_path):
    (script := tmp_path / "pooled.py").write_text("""
import multiprocessing
import ariane as ar

def count(n):
    m = ar.Model()
    m.add(ar.predicate(lambda *xs: sum(xs) % 2 == 0, *m.ints(3, range(n))))
    return int(m.count(workers=2))

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.map(count, [40]))
""")
    assert subprocess.check_output([sys.executable, script], text=True) == f"[{40**3 // 2}]\n"
