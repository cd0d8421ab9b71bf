import _thread
import random
import threading
from contextlib import suppress
from itertools import combinations, product

import pytest

import ariane as ar
from ariane.cp import cpsat
from tests.cp.cases import CASES, holds
from tests.cp.test_model import random_condition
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


@pytest.mark.parametrize("seed", range(4))
def test_half_reification_keeps_the_optimum(seed):
    chance = random.Random(seed)
    for _ in range(25):
        m = ar.Model()
        xs = m.ints(3, range(-3, 4))
        a, b, c, d = (random_condition(chance, list(xs), chance.randrange(2))[0] for _ in range(4))
        m.add(a | ~b, chance.choice([b + c - d <= 1, ar.implies(c & a, d), 2 * c >= xs[0] + d]))
        m.minimize(xs @ [chance.randint(-3, 3) for _ in xs] + chance.choice([0, 2 * d]))
        result = m.solve(solver="cpsat")
        assert result.cost == m.solve(method="exhaustive").cost
        assert not result or m.solve(assume=dict(result.solution.items()), method="backtrack")


def test_parameters():
    m = hard()
    search = {"stop_after_first_solution": True, "search_branching": "FIXED_SEARCH"}
    for given in search, {"relative_gap_limit": 100.0, "subsolvers": ["default_lp"]}:
        result = m.solve(solver="cpsat", parameters=given)
        assert (result.status, result.reason) == (ar.Status.STOPPED, "solver_limit")
        assert result.bound <= 127 <= result.cost
    for given, cause in [
        ({"speed": 9}, "no parameter 'speed'"),
        ({"symmetry_level": "high"}, "symmetry_level cannot be 'high'"),
        ({"num_workers": -3}, "refuses"),
        ({"enumerate_all_solutions": True}, "cannot be set"),
    ]:
        with pytest.raises(ar.InputError, match=cause):
            m.solve(solver="cpsat", parameters=given)
    with pytest.raises(ar.InputError, match="add solver='cpsat'"):
        m.solve(parameters={"symmetry_level": 0})


@pytest.mark.parametrize("low", [-(2**62), -(2**61), 0, 2**62 - 5])
def test_the_widest_domains_are_solved_or_refused(low):
    m = ar.Model()
    x, y = m.ints(2, range(low, 2**62 + 1))
    for constraint in x != y, x * y == 7, ar.maximum(x, y) == x, ar.no_overlap([x, y], 2):
        with suppress(ar.InputError):
            result = m.solve(assume=constraint, solver="cpsat")
            assert result.solution[constraint] if result else low > 7


def test_an_old_ortools_is_refused(monkeypatch):
    monkeypatch.setattr("ortools.__version__", "9.12.4544")
    with pytest.raises(ar.InputError, match=r"9\.13 or later"):
        ar.Model().solve(solver="cpsat")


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
