"""Mistakes get an error that shows the fix, and limits end a search in good order."""

import _thread
import itertools
import sys
import threading
from itertools import combinations
from types import SimpleNamespace

import pytest

import ariane as ar
from ariane.cp import METHODS

MISTAKES = [
    (lambda m, x, y: m.add(1 <= x <= 3), r"\(1 <= x\) & \(x <= 3\)"),
    (lambda m, x, y: m.add(x == 1 or y == 2), r"a \| b"),
    (lambda m, x, y: 1 if x == y else 0, "ar.implies"),
    (lambda m, x, y: max(x, y), "ar.maximum"),
    (lambda m, x, y: x in [1, 2], "is_in"),
    (lambda m, x, y: x == 1 | y == 2, "in brackets"),
    (lambda m, x, y: [5, 6][x], "ar.element"),
    (lambda m, x, y: x % 0.5, "not an integer"),
    (lambda m, x, y: x / 2, "x // y"),
    (lambda m, x, y: m.int([0.5]), "m.choice"),
    (lambda m, x, y: m.int(9), r"range\(9\)"),
    (lambda m, x, y: m.int((0, 9)), r"range\(10\) for 0 to 9, or \{0, 9\}"),
    (lambda m, x, y: m.int(0, 9), r"range\(10\).*\{0, 9\}"),
    (lambda m, x, y: m.ints(3, (1, 9)), r"range\(1, 10\).*\{1, 9\}"),
    (lambda m, x, y: m.ints(3, -1, 1, "x"), r"range\(-1, 2\)"),
    (lambda m, x, y: m.int(range(3), "x"), "name="),
    (lambda m, x, y: m.add(x + 1), "not a condition"),
    (lambda m, x, y: m.add(~True), "ar.negate"),
    (lambda m, x, y: x + ar.Model().bool(), "another model"),
    (lambda m, x, y: ar.Model().add(x > 1), "another model"),
    (lambda m, x, y: ar.Model().minimize(x), "another model"),
    (lambda m, x, y: ar.Model().solve().solution[x], "another model"),
    (lambda m, x, y: ar.all_different(x, ar.Model().bool()), "another model"),
    (lambda m, x, y: m.choice("ab") + 1, "is a choice"),
    (lambda m, x, y: x < m.choice("ab"), "is a choice"),
    (lambda m, x, y: m.choice([[1]]), "not hashable"),
    (lambda m, x, y: bool(m.bools(2) == 1), "all_of"),
    (lambda m, x, y: m.bools(2) + m.bools(3), "do not fit"),
    (lambda m, x, y: ar.table([x, y], [(1, 2), (3,)]), "row 2"),
    (lambda m, x, y: ar.no_overlap([x, y], [1]), "2 starts, 1 durations"),
    (lambda m, x, y: ar.regular([x], [(0, 1, 1), (0, 1, 2)], 0, [1]), "two transitions"),
    (lambda m, x, y: ar.all_different(x, y, except_=y), "expected a constant"),
    (lambda m, x, y: ar.exactly_one(x, y), "compare it"),
    (lambda m, x, y: ar.precede([x, y], [1, 2, 1]), "1 stands twice"),
    (lambda m, x, y: ar.precede([x, y], {1, 2}), "list in order"),
    (lambda m, x, y: ar.precede([x, y], range(10**12)), "list those in use"),
    (lambda m, x, y: ar.bin_packing([x, y], [1], [2, 2]), "2 bins, 1 sizes"),
    (lambda m, x, y: ar.bin_packing([x, y], [1, -2], [2, 2]), "item 1 has the size -2"),
    (lambda m, x, y: ar.bin_packing([x], [y], [2, 2]), "takes constants"),
    (lambda m, x, y: ar.bin_packing([x], [2**50], [y]), "larger unit"),
    (lambda m, x, y: ar.bin_packing([x], [3], range(11)), r"\[range\(11\)\] \* 3"),
    (lambda m, x, y: ar.predicate(x, y), "function comes first"),
    (lambda m, x, y: m.solve(method="fast"), "choose from auto"),
    (lambda m, x, y: m.branch([x], select="best"), "first_fail"),
    (lambda m, x, y: m.count(over=[x + 1]), "takes variables"),
    (lambda m, x, y: m.improving(), "minimize"),
    (lambda m, x, y: m.solve().solution[x // (y - y)], "undefined"),
]


@pytest.mark.parametrize(("mistake", "advice"), MISTAKES, ids=[advice for _, advice in MISTAKES])
def test_a_mistake_shows_the_right_spelling(mistake, advice):
    m = ar.Model()
    with pytest.raises(ar.InputError, match=advice):
        mistake(m, *m.ints(2, range(5)))


def pigeons():
    """Each counts the holes from a number of its own, or presolve would see that they are alike."""
    m = ar.Model()
    holes = [m.int(range(i, i + 14)) - i for i in range(15)]
    m.add(a != b for a, b in combinations(holes, 2))
    return m


def creeping():
    m = ar.Model()
    x, y = m.ints(2, range(10**15))
    m.add(2 * x < 3 * y, 3 * y < 2 * x)
    return m


@pytest.mark.parametrize("method", METHODS)
def test_limits_stop_every_method(method):
    cancel = threading.Event()
    cancel.set()
    for limit in ({"timeout": 0.02}, {"node_limit": 100}, {"cancel": cancel}):
        result = pigeons().solve(method=method, **limit)
        assert (result.status, result.reason) == (ar.Status.STOPPED, *limit)
        with pytest.raises(ar.Stopped):
            bool(result)
        with pytest.raises(ar.Stopped):
            pigeons().count(method=method, **limit)
    assert pigeons().solve(method=method, node_limit=100).stats.nodes == 100


@pytest.mark.parametrize("model", [pigeons, creeping])
def test_ctrl_c_and_cancel_reach_native_search_and_propagation(model):
    m, cancel = model(), threading.Event()
    threading.Timer(0.05, cancel.set).start()
    assert m.solve(cancel=cancel).reason == "cancel"
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        m.solve()


def test_a_stopped_search_keeps_what_it_found():
    m = ar.Model()
    xs = m.ints(12, range(12))
    m.add(ar.all_different(xs))
    with pytest.raises(ar.Stopped) as stop:
        m.count(node_limit=1000)
    assert 0 < stop.value.count < 1000
    assert m.count(limit=7) == len(list(m.solutions(limit=7))) == 7
    m.maximize(xs @ range(12))
    result = m.solve(node_limit=200)
    assert result
    assert result.status is ar.Status.STOPPED
    assert result.cost == result.solution[xs @ range(12)] <= sum(k * k for k in range(12))
    assert result.bound >= sum(k * k for k in range(12))


@pytest.mark.parametrize("size", [5, 500])
@pytest.mark.parametrize("error", [KeyError, OverflowError])
def test_an_error_in_a_predicate_reaches_the_caller(size, error):
    def broken(a, b):
        raise error("mine")

    m = ar.Model()
    m.add(ar.predicate(broken, *m.ints(2, range(size))))
    with pytest.raises(error, match="mine"):
        m.solve()


class Pulse:
    """A `cancel=` that measures, in calls of functions, the longest time that it goes unasked."""

    def __init__(self):
        self.calls = self.longest = 0

    def hear(self, *event):
        self.calls += 1

    def is_set(self):
        self.longest, self.calls = max(self.longest, self.calls), 0
        return False


@pytest.mark.parametrize("kind", ["forbidden rows", "sum", "counts"])
def test_limits_are_heeded_while_one_large_constraint_is_lowered(kind):
    m = ar.Model()
    xs = m.ints(2000, range(20))
    if kind == "forbidden rows":
        m.add(~ar.table(xs[:3], itertools.product(range(20), range(20), range(10))))
    elif kind == "sum":
        m.add(sum([xs[0]] * 20_000) + abs(xs[1]) >= 0)
    else:
        m.add(sum(ar.count(xs, value) for value in range(20)) >= 0)
    pulse = Pulse()
    sys.setprofile(pulse.hear)
    try:
        m.solve(cancel=pulse, node_limit=0)
    finally:
        sys.setprofile(None)
    assert 0 < pulse.longest < 50_000


def test_an_entry_beyond_64_bits_is_refused_by_name():
    m = ar.Model()
    m.add(ar.element([1, 2**64], m.int(range(2))) > 0, name="price")
    with pytest.raises(ar.InputError, match=r"price.*2\*\*62"):
        m.solve()


def test_a_cancel_may_answer_with_any_truth_value():
    m = ar.Model()
    m.add(ar.all_different(m.ints(4, range(4))))
    assert m.count(cancel=SimpleNamespace(is_set=lambda: None)) == 24
    assert m.solve(cancel=SimpleNamespace(is_set=lambda: "yes")).status is ar.Status.STOPPED
