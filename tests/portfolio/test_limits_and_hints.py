"""Limits, Ctrl-C, hints and seeds act on the learning engine and the portfolio as everywhere."""

import _thread
import threading
from itertools import combinations

import pytest

import ariane as ar
from ariane.cp import automatic
from ariane.view import Trace


@pytest.fixture(params=["learn", "auto", "portfolio"])
def method(request, monkeypatch):
    """The last is the default, without the store's first try."""
    if request.param == "portfolio":
        monkeypatch.setattr(automatic, "_first_try", lambda model: 0)
    return "learn" if request.param == "learn" else "auto"


def ruler(with_objective=False):
    """A ruler that is a little too short for its marks, or the search for the shortest."""
    m = ar.Model()
    x = m.ints(13, range(200 if with_objective else 105), name="x")
    m.add([x[i] < x[i + 1] for i in range(12)])
    m.add(ar.all_different([b - a for a, b in combinations(x, 2)]))
    if with_objective:
        m.minimize(x[-1])
    return m, x


def queens(n):
    m = ar.Model()
    q = m.ints(n, range(n), name="q")
    m.add([ar.all_different([x + slope * i for i, x in enumerate(q)]) for slope in (-1, 0, 1)])
    return m, q


@pytest.mark.parametrize("with_objective", [False, True])
@pytest.mark.parametrize("nodes", [0, 1, 100, 600])
def test_a_node_limit_is_met_exactly(method, nodes, with_objective):
    result = ruler(with_objective)[0].solve(method=method, node_limit=nodes)
    assert (result.reason, result.stats.nodes) == ("node_limit", nodes)


@pytest.mark.parametrize("with_objective", [False, True])
def test_timeout_cancel_and_ctrl_c(method, with_objective):
    m, cancel = ruler(with_objective)[0], threading.Event()
    assert m.solve(method=method, timeout=0.1).reason == "timeout"
    threading.Timer(0.1, cancel.set).start()
    assert m.solve(method=method, cancel=cancel).reason == "cancel"
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        m.solve(method=method)


def test_limits_stop_a_count_and_a_watched_search():
    for limit in ({"timeout": 0.05}, {"node_limit": 200}):
        with pytest.raises(ar.Stopped):
            queens(16)[0].count(method="learn", **limit)
        trace = Trace()
        result = ruler()[0].solve(method="learn", trace=trace, **limit)
        assert (result.reason, len(trace.nodes)) == (*limit, result.stats.get("nodes", 0))


def test_a_hint_is_tried_first_and_may_be_wrong_or_partial(method):
    m, q = queens(8)
    wanted = [7, 3, 0, 2, 5, 1, 6, 4]
    assert m.solve(method=method, hint={q: wanted}).solution[q] == wanted
    assert m.solve(method=method, hint={q[0]: 7, q[1]: 3}).solution[q] == wanted
    assert m.solve(method=method, hint={q: [0] * 8})


def test_an_optimisation_starts_from_its_hint(method):
    m, marks = ruler(with_objective=True)
    shortest = [0, 2, 5, 25, 37, 43, 59, 70, 85, 89, 98, 99, 106]
    assert m.solve(method=method, hint={marks: shortest}, node_limit=50).cost == 106


def test_a_seed_repeats_and_another_differs(method):
    m, q = queens(20)
    first, again, other = (m.solve(method=method, seed=seed).solution[q] for seed in (1, 1, 2))
    assert first == again != other
    m, _ = ruler(with_objective=True)
    one, two = (m.solve(method=method, seed=5, node_limit=600) for _ in range(2))
    assert (one.cost, one.stats.failures) == (two.cost, two.stats.failures)
