import _thread
import random
import threading
from itertools import combinations, product

import pytest

import ariane as ar
from ariane.cp import cpsat
from tests.cp.cases import CASES, holds
from tests.support import Recorder


@pytest.mark.parametrize(
    "name", [name for name in CASES if "huge" not in name and "wide p" not in name]
)
def test_cpsat_gives_the_solutions_of_brute_force(name):
    build, truth = CASES[name]
    arity = truth.__code__.co_argcount
    chance = random.Random(name)
    for round_ in range(6):
        domains = [sorted(chance.sample(range(-2 * (round_ % 2), 4), 3)) for _ in range(arity)]
        picks = [chance.randrange(arity) if round_ == 4 else i for i in range(arity)]
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        constraint, wanted = build(*(xs[i] for i in picks)), round_ != 5
        m.add(constraint if wanted else ~constraint)
        expected = [
            list(v) for v in product(*domains) if holds(truth, [v[i] for i in picks]) == wanted
        ]
        assert sorted(s[xs] for s in m.solutions(solver="cpsat")) == expected


def test_choices_hints_and_a_lazy_listing():
    m = ar.Model()
    colours = m.choices(30, ["red", "green", "blue"])
    m.add(colours[1:] != colours[:-1], ar.count(colours, "red") == 3)
    threads = threading.active_count()
    with m.solutions(solver="cpsat") as solutions:
        first, second = next(solutions)[colours], next(solutions)[colours]
    assert threading.active_count() == threads
    assert first != second
    assert first.count("red") == 3
    assert m.solve(solver="cpsat", hint={colours: second}).solution[colours].count("red") == 3
    assert m.count(solver="cpsat", over=colours[:2]) == 6
    assert m.count(solver="cpsat", limit=5) == 5


def hard():
    m = ar.Model()
    marks = m.ints(14, range(400))
    m.add(marks[:-1] < marks[1:], ar.all_different(b - a for a, b in combinations(marks, 2)))
    m.minimize(marks[-1])
    return m


def test_limits_and_ctrl_c():
    m, cancel, threads = hard(), threading.Event(), threading.active_count()
    result = m.solve(solver="cpsat", timeout=1)
    assert (result.status, result.reason) == (ar.Status.STOPPED, "timeout")
    assert result.bound <= 127  # the known optimum
    threading.Timer(0.1, cancel.set).start()
    assert m.solve(solver="cpsat", cancel=cancel).reason == "cancel"
    (timer := threading.Timer(0.1, _thread.interrupt_main)).start()
    with pytest.raises(KeyboardInterrupt):
        m.solve(solver="cpsat")
    timer.join()
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trace": Recorder()}, "no trace"),
        ({"node_limit": 5}, "no node_limit"),
        ({"method": "forward"}, "no method='forward'"),
    ],
)
def test_what_it_cannot_do_is_refused_by_name(options, cause):
    with pytest.raises(ar.InputError, match=cause):
        hard().solve(solver="cpsat", **options)


def test_a_large_predicate_is_refused_by_its_place():
    m = ar.Model()
    m.add(ar.predicate(divmod, *m.ints(2, range(1, 1000))), name="mine")
    with pytest.raises(ar.InputError, match=r"line \d+: mine: `predicate\(divmod.*runs no Python"):
        m.solve(solver="cpsat")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(cpsat, "find_spec", lambda name: None)
    with pytest.raises(ar.InputError, match=r"pip install 'ariane\[cpsat\]'"):
        ar.Model().solve(solver="cpsat")


@pytest.mark.parametrize(
    "command",
    ["queens 6", "rooks 4", "magic square 3", "cryptarithm SEND+MORE=MONEY", "knight 3x4",
     "table --rows 2,3 --columns 4,1"],
)  # fmt: skip
def test_the_commands_take_a_solver(cli, command):
    ours, theirs = (cli(*command.split(), "--all", "--json", "--solver", s) for s in ar.cp.SOLVERS)
    assert sorted(map(str, theirs.solutions)) == sorted(map(str, ours.solutions)) != []
    assert "propagations" not in theirs.summary["stats"]
