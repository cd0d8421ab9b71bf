import copy
import gc
import operator
import pickle
import random
import weakref
from itertools import combinations, pairwise, product

import numpy as np
import pytest

import ariane as ar
from ariane.cp import METHODS
from tests.support import Recorder


def queens(n):
    m = ar.Model()
    q = m.ints(n, range(n), name="q")
    m.add(ar.all_different(q), ar.all_different(q + range(n)), ar.all_different(q - range(n)))
    return m, q


ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
CONNECTIVES = [operator.and_, operator.or_, operator.xor]


def random_term(chance, xs, depth):
    """An expression, and a plain function of the variables' values that says what it is worth."""
    if depth == 0:
        i, k = chance.randrange(len(xs)), chance.randint(-3, 3)
        return chance.choice([(xs[i], lambda v: v[i]), (k - xs[i], lambda v: k - v[i])])
    x, f = random_term(chance, xs, depth - 1)
    y, g = random_term(chance, xs, chance.randrange(depth))
    c, h = random_condition(chance, xs, depth - 1)
    op, k = chance.choice(ARITHMETIC), chance.randint(-3, 3)
    return chance.choice(
        [
            (op(x, y), lambda v: op(f(v), g(v))),
            (op(x, k), lambda v: op(f(v), k)),
            (op(k, x), lambda v: op(k, f(v))),
            (abs(x) - x, lambda v: abs(f(v)) - f(v)),
            (ar.maximum(-x, y), lambda v: max(-f(v), g(v))),
            (c + y, lambda v: h(v) + g(v)),
            (ar.if_else(c, x, y), lambda v: f(v) if h(v) else g(v)),
        ]
    )


def random_condition(chance, xs, depth):
    (x, f), (y, g) = random_term(chance, xs, depth), random_term(chance, xs, 0)
    relation = chance.choice(RELATIONS)

    def compared(v):
        try:
            return relation(f(v), g(v))
        except ZeroDivisionError:
            return False

    if depth == 0 or chance.random() < 0.4:
        return relation(x, y), compared
    c, h = random_condition(chance, xs, depth - 1)
    op = chance.choice(CONNECTIVES)
    return chance.choice(
        [
            (op(relation(x, y), c), lambda v: op(compared(v), h(v))),
            (~op(c, relation(x, y)), lambda v: not op(h(v), compared(v))),
            (ar.implies(c, relation(x, y)), lambda v: not h(v) or compared(v)),
            ((x + 1 <= y) | (y + 1 <= x), lambda v: compared_apart(f, g, v)),
        ]
    )


def compared_apart(f, g, v):
    try:
        return f(v) != g(v)
    except ZeroDivisionError:
        return False


@pytest.mark.parametrize("seed", range(10))
def test_random_nested_models_agree_with_python(seed):
    chance = random.Random(seed)
    for round_ in range(25):
        m = ar.Model()
        domains = [sorted(chance.sample(range(-4, 5), 4)) for _ in range(3)]
        xs = [m.int(domain) for domain in domains]
        conditions = [random_condition(chance, xs, chance.randint(0, 2)) for _ in range(2)]
        m.add(c for c, _ in conditions)
        expected = [v for v in product(*domains) if all(truth(v) for _, truth in conditions)]
        how = {"method": METHODS[round_ % 8]} if round_ % 8 < 4 else {}
        if round_ % 4 == 0:
            how = {"solver": "cpsat"}
        assert sorted(tuple(s[xs]) for s in m.solutions(**how)) == expected
        assert m.count(over=xs[1:], **how) == len({v[1:] for v in expected})
        if round_ % 8 == 7:
            how = {"method": "lns"}

        cost, worth = random_term(chance, xs, 2)
        costs = []
        for values in expected:
            try:
                costs.append(worth(values))
            except ZeroDivisionError:
                continue
        for aim, best in ((m.minimize, min), (m.maximize, max)):
            aim(cost)
            result = m.solve(**how, seed=round_ % 3 or None)
            assert result.cost == result.bound == best(costs, default=None)
            assert result.status is (ar.Status.OPTIMAL if costs else ar.Status.NONE)
            assert not costs or result.solution[cost] == result.cost


@pytest.mark.parametrize("seed", range(6))
def test_restarts_lose_no_solution(seed):
    """A market split needs thousands of failures; an explicit branching never restarts."""
    chance = random.Random(seed)
    m = ar.Model()
    xs = m.ints(15, range(3))
    weights = [[chance.randint(20, 99) for _ in xs] for _ in range(2)]
    m.add(xs @ row == sum(row) for row in weights)
    m.maximize(cost := xs @ [chance.randint(-20, 20) for _ in xs])
    result = m.solve(seed=seed)
    assert result.stats.restarts > 2
    assert result.cost == max(s[cost] for s in m.solutions())


def test_the_textbook_methods_do_the_catalogues_work_on_eight_queens():
    m, q = queens(8)
    assert m.count(method="backtrack").stats.nodes == 1 + 15_720
    assert m.count(method="forward").stats.nodes == 1 + 1_724
    assert m.solve(method="backtrack").solution[q] == [0, 4, 7, 5, 2, 6, 1, 3]
    assert queens(4)[0].count(method="exhaustive").stats.nodes == sum(4**k for k in range(5))


def test_a_model_can_be_extended_while_an_earlier_question_is_open():
    m, q = queens(6)
    before = m.solutions()
    first = next(before)
    m.add(q[0] == 1)
    extra = m.bool()
    assert (m.count(), 1 + len(list(before))) == (2, 4)
    with pytest.raises(ar.InputError, match="declared after"):
        first[extra]


def test_choices_take_any_hashable_values():
    m = ar.Model()
    a, b = m.choice(["red", ("x", 1), None, 3]), m.choice([3, "red", 2.5])
    n = m.int(range(5))
    pairs = {s[a, b] for s in m.solutions(assume=a == b)}
    assert pairs == {("red", "red"), (3, 3)}
    assert m.solve(assume=n == a).solution[n] == 3
    assert m.count(over=[a], assume=a.is_in(["red", None, "blue"])) == 2
    assert m.count(over=[a, b], assume=ar.table([a, b], [(None, 2.5), ("no", 3)])) == 1
    assert m.count(over=[a, b], assume=ar.predicate(lambda x, y: x is None and y != 3, a, b)) == 2
    word = ar.element(["zero", "one"], n)
    assert m.solve(assume=word == "one").solution[n, word] == (1, "one")
    assert m.solve(assume={a: None}, hint={b: 2.5}).solution[a, b] == (None, 2.5)
    assert m.count(over=[a, b], assume=~ar.all_different(a, b, "red")) == 7
    assert repr(a != "red") == "x0 != 'red'"


def test_arrays_index_and_combine_like_numpy():
    numbers = np.arange(24).reshape(2, 3, 4)
    array = ar.Array(numbers)
    keys = [1, -1, (0, 2), (1, -1, 2), np.s_[:, 1], np.s_[..., ::-2], np.s_[1, 1:],
            np.s_[:, [2, 0]], ([0, 1], [2, 1]), np.int64(1)]  # fmt: skip
    for key in keys:
        assert np.array_equal(np.array(ar.Array([array[key]]).tolist()[0]), numbers[key])
    for operation in (
        lambda a: a.T,
        lambda a: a.sum(axis=1),
        lambda a: a.reshape(4, -1).diagonal(1),
        lambda a: a * [1, 2, 3, 4] - a[:, :1],
        lambda a: a[0] @ np.arange(8).reshape(4, 2),
        lambda a: np.arange(3) @ a[0] > 25,
    ):
        assert operation(array).tolist() == operation(numbers).tolist()
    with pytest.raises(IndexError, match="no index"):
        array[2]

    m = ar.Model()
    grid, i = m.ints((2, 2), np.arange(4)), m.int(range(2))
    m.add(ar.all_different(grid), grid[i] == np.array([3, 0]), np.int64(2) * i >= np.int8(1))
    m.add(grid[:, i][0] == 2)
    assert [s[grid] for s in m.solutions()] == [[[1, 2], [3, 0]]]


def test_huge_domains_cost_nothing():
    m = ar.Model()
    x, y = m.ints(2, range(10**12))
    assert m.count(assume=x < 5) == 5 * 10**12
    m.add(3 * x + 7 * y <= 10**12 + 5, x < y, x <= 10**30)
    m.maximize(2 * x + y)
    assert m.solve(node_limit=10_000).cost == 3 * 10**11 - 1
    m = ar.Model()
    odd = m.int(range(1, 10**12, 2))
    m.minimize(abs(odd - 10**11))
    assert m.solve().cost == 1


def test_large_numbers_are_exact_or_refused_by_name():
    m = ar.Model()
    x, y = m.ints(2, range(10**12), name="n")
    assert m.count(assume=x * y == 91) == 4
    assert m.count(assume=[x**y == 1024, y < 100]) == 4
    m.add(x * y > 2**70, name="area")
    with pytest.raises(ar.InputError, match=r"test_model.py, line \d+: area: `n\[0\] \* n\[1\]"):
        m.solve()
    with pytest.raises(ar.InputError, match="beyond"):
        m.int(range(2**63))
    m = ar.Model()
    edge = m.int([-(2**62), 0, 2**62])
    assert [s[edge] for s in m.solutions(assume=edge + edge + edge > 2**63)] == [2**62]


def test_nothing_recurses_on_the_depth_of_an_expression():
    m = ar.Model()
    xs = m.bools(5000)
    chain, doubled, either = xs[0] + 0, xs[0] + 0, xs[0]
    for x in xs:
        chain, either = abs(chain - x), either | x
    for _ in range(60):
        doubled = doubled + doubled
    m.add(chain == 1, either, doubled == 2**60, sum([xs[1]] * 110_000) >= 1)
    solution = m.solve().solution
    assert solution[chain, either, doubled, xs[1]] == (1, True, 2**60, True)
    assert len(repr(chain)) < 200


def test_improving_yields_better_and_better_results():
    m, q = queens(8)
    m.maximize(sum(i * x for i, x in enumerate(q)))
    costs = [result.cost for result in m.improving()]
    assert costs[:-1] == sorted(set(costs))  # the last comes again, with its proof
    assert (
        costs[-1]
        == m.solve().cost
        == max(sum(map(int.__mul__, s[q], range(8))) for s in m.solutions())
    )


def test_a_hint_is_tried_first_and_may_be_wrong():
    m, q = queens(8)
    wanted = [7, 3, 0, 2, 5, 1, 6, 4]
    solution = m.solve(hint={q: wanted}).solution
    assert solution[q] == m.solve(hint=solution).solution[q] == wanted
    assert m.solve(hint={q: [0] * 8})


def test_a_seed_repeats_and_another_differs():
    m, q = queens(20)
    first, again, other = (m.solve(seed=seed).solution[q] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("seed", range(8))
def test_an_explanation_is_a_minimal_conflict(seed):
    chance = random.Random(seed)
    m = ar.Model()
    xs = m.ints(5, range(3))
    truths = {}
    for i, j in list(combinations(range(5), 2)) * 2:
        relation, name = chance.choice(RELATIONS), f"rule {len(truths)}"
        m.add(relation(xs[i], xs[j]), name=name)
        truths[name] = {v for v in product(range(3), repeat=5) if relation(v[i], v[j])}
    core = [truths[group.name] for group in m.explain()]
    assert not set.intersection(*core)
    assert all(set.intersection(*rest) for rest in combinations(core, len(core) - 1))


def test_an_explanation_names_source_lines():
    m = ar.Model()
    x = m.int(range(9), name="x")
    m.add(x > 3)
    assert not m.explain()
    (first, second) = explanation = m.explain(assume=x < 2)
    start = test_an_explanation_names_source_lines.__code__.co_firstlineno
    assert (first.file, first.line, second.line) == (__file__, start + 3, start + 5)
    assert "assumption: x < 2" in str(explanation)
    m.int([], name="none")
    assert [group.name for group in m.explain()] == ["none has an empty domain"]


@pytest.mark.parametrize("method", METHODS)
def test_a_trace_has_every_node_and_changes_nothing(method):
    m, q = queens(5)
    heard, part = Recorder(), Recorder(room=5)
    silent, watched = m.count(method=method), m.count(method=method, trace=heard)
    assert silent.stats.nodes == watched.stats.nodes == len(heard.nodes)
    assert (heard.count("solution"), heard.count("failure")) == (10, silent.stats.failures)
    assert m.count(method=method, trace=part).stats.nodes == silent.stats.nodes
    leaves = [node.state[q] for node in heard.nodes if node.outcome == "solution"]
    assert sorted(leaves) == sorted([[row] for row in s[q]] for s in m.solutions())
    assert all("q[" in node.facts["failed"] for node in heard.nodes if node.outcome == "failure")


def test_a_trace_of_an_optimisation_speaks_of_the_users_variables():
    m = ar.Model()
    starts = m.ints(3, range(20), name="s")
    m.add(ar.no_overlap(starts, [4, 3, 5]))
    m.maximize(starts @ [1, -2, -1])
    heard = Recorder()
    result = m.solve(trace=heard)
    assert len(heard.nodes) == result.stats.nodes
    assert [node.facts["cost"] for node in heard.nodes if node.outcome == "solution"][-1] == 16
    assert not [node.label for node in heard.nodes if "helper" in node.label]


def test_expressions_can_be_pickled_and_models_are_collected():
    m, q = queens(6)
    assert repr(pickle.loads(pickle.dumps(q[0] + 1 < q[1]))) == "q[0] + 1 < q[1]"
    m.add(ar.predicate(lambda x, model=m: x > 1, q[0]) + 1 == 2)
    assert m.count() == 3
    alive = weakref.ref(m)
    del m
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_models_expressions_and_solutions_of_any_depth_can_be_copied(twin_of):
    m = ar.Model()
    xs, colour = m.bools(3000), m.choice(["red", "blue"])
    total = sum(xs)
    m.add(total <= 2, name="few")
    m.add(ar.predicate(operator.ne, colour, xs[0]), colour != "red")
    m.maximize(xs[0] + xs[1])
    m.branch(xs[0] - xs[1], value="max")
    solution = m.solve().solution
    twin, twin_total, twin_colour, twin_solution = twin_of((m, total, colour, solution))
    assert (twin_solution[twin_total], twin_solution[twin_colour]) == (2, "blue")
    assert twin.solve().cost == 2
    twin.add(twin_colour == "red")
    assert str(twin.explain()[0]) == str(m.explain(assume=colour == "red")[0])
    assert m.solve().cost == 2


@pytest.mark.parametrize(
    ("limit", "sense", "best"),
    [
        (lambda total: total <= 500, "maximize", 507),
        (lambda total: total + 1 < 501, "maximize", 506),
        (lambda total: total >= 500, "minimize", 507),
        (lambda total: -total == -500, "minimize", 507),
    ],
)
def test_a_limit_on_the_objective_itself_ends_the_proof(limit, sense, best):
    m = ar.Model()
    taken = m.bools(60)
    m.add(limit(taken @ range(1, 61)))
    getattr(m, sense)(taken @ range(1, 61) + 7)
    result = m.solve(node_limit=50_000)
    assert (result.status, result.cost) == (ar.Status.OPTIMAL, best)


def test_a_shallow_copy_shares_variables_but_not_later_constraints():
    m, q = queens(6)
    twin = copy.copy(m)
    twin.add(q[0] == 1)
    assert (m.count(), twin.count()) == (4, 1)


def test_is_in_takes_the_constants_of_an_array():
    m = ar.Model()
    x = m.int(range(9))
    assert m.count(assume=ar.Array([x, 3]).is_in([2, 3])) == 2
    assert m.count(assume=ar.Array([x, 3]).is_in(range(3))) == 0


def test_a_matrix_is_copied_once_however_often_it_is_looked_up():
    m = ar.Model()
    xs = m.ints(4, range(30))
    lengths = ar.Array([[a * b % 7 for b in range(30)] for a in range(30)])
    legs = [lengths[a, b] for a, b in pairwise(xs)]
    assert legs[0]._data is legs[2]._data
    m.maximize(sum(legs))
    assert m.solve().cost == 18
