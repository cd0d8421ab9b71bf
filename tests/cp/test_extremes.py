"""Large numbers, large inputs and Booleans, where each once gave a wrong answer or none."""

import pickle
import random
import subprocess
import sys
from itertools import product

import pytest

import ariane as ar
from ariane.cp.store.search import StoreSearch
from tests.cp.cases import CASES, apart, at, holds, power, within_capacity

GUARDED = {
    "divisor": (lambda big, y: 100 // big == y, lambda big, y: 100 // big == y),
    "modulus": (lambda big, y: 7 % big > y, lambda big, y: 7 % big > y),
    "exponent": (lambda big, y: 1**big == y, lambda big, y: power(1, min(big, 5)) == y),
    "index": (lambda big, y: ar.element([1, 0], big) == y, lambda big, y: at([1, 0], big) == y),
    "member": (lambda big, y: big.is_in([1, 10**20]), lambda big, y: big in (1, 10**20)),
    "range": (lambda big, y: big.is_in(range(5, 10**30)), lambda big, y: 5 <= big < 10**30),
    "row": (lambda big, y: ar.table([big], [[0], [10**20]]), lambda big, y: big in (0, 10**20)),
}
OPERANDS = [
    lambda x: 10**x,
    lambda x: 1 - 10**x,
    lambda x: x * 2**31 * (x * 2**25),
    lambda x: x**15,
]


@pytest.mark.parametrize("name", GUARDED)
def test_an_operand_past_the_limit_gives_the_right_count_or_a_refusal(name):
    build, truth = GUARDED[name]
    for operand, top, capped in product(OPERANDS, (4, 25), (False, True)):
        m = ar.Model()
        x, y = m.int(range(top)), m.int(range(2))
        m.add(x * x <= (9 if capped else 999))
        pairs = product(range(4 if capped else top), range(2))
        verdicts = [holds(truth, [operand(a), b]) for a, b in pairs]
        for wanted in (True, False):
            constraint = build(operand(x), y)
            try:
                found = m.count(assume=constraint if wanted else ~constraint)
            except ar.InputError as error:
                found = str(error)
            assert found == verdicts.count(wanted) or (top > 4 and "2**62" in found)


@pytest.mark.parametrize("name", CASES)
def test_booleans_stand_for_integers_everywhere_reified_and_aliased(name):
    build, truth = CASES[name]
    arity, chance = truth.__code__.co_argcount, random.Random(name)
    for round_ in range(8):
        m = ar.Model()
        xs, flag = m.ints(3, range(-1, 3)), m.bool()
        bools = [m.bool(), flag, xs[0] > 0]
        bools.append(~bools[0])
        args = [
            chance.choice(bools if chance.randrange(4) > round_ % 3 else xs) for _ in range(arity)
        ]
        constraint = build(*args)
        every = list(m.solutions(method="exhaustive"))
        expected = {s for s in every if holds(truth, list(map(int, s[args]))) == s[flag]}
        assert set(m.solutions(assume=constraint == flag)) == expected
        assert set(m.solutions(assume=[constraint, flag])) == {s for s in expected if s[flag]}


def test_the_inverse_of_booleans():
    m = ar.Model()
    m.add(~ar.inverse(m.ints(2, range(3)), m.bools(2)))
    assert m.count() == 34


@pytest.mark.parametrize("scale", [2**45, 2**58])
def test_tasks_far_from_zero(scale):
    chance = random.Random(scale)
    for _ in range(20):
        windows = [chance.sample(range(-6, 9), 3) for _ in range(4)]
        lengths, needs = ([chance.randint(0, 4) for _ in windows] for _ in range(2))
        m = ar.Model()
        xs = [m.int({scale * t for t in window}) for window in windows]
        long, heavy = ([scale * n for n in numbers] for numbers in (lengths, needs))
        plans = list(product(*windows))
        fitting = sum(within_capacity(p, lengths, needs, 5) for p in plans)
        assert m.count(assume=ar.no_overlap(xs, long)) == sum(apart(p, lengths) for p in plans)
        assert m.count(assume=ar.cumulative(xs, long, heavy, 5 * scale)) == fitting
        assert bool(m.solve(assume=ar.cumulative(xs, long, heavy, 5 * scale))) == bool(fitting)


def test_a_lookup_among_many_scattered_costs():
    """Its holes once took quadratic time, during which no limit was heard."""
    costs = random.Random(0).sample(range(10**9), 100_000)
    m = ar.Model()
    m.minimize(ar.element(costs, m.int(range(len(costs)))))
    assert m.solve(method="propagate").cost == min(costs)


def test_a_domain_with_many_holes_is_restored():
    chance = random.Random(1)
    values = chance.sample(range(10**6), 300)
    m = ar.Model()
    x, ys = m.int(values), m.ints(2, chance.sample(values, 40))
    m.add(ar.all_different(x, *ys), ar.table([x], [[v] for v in values if v % 3]), ys[0] < ys[1])
    m.branch([*ys, x], value="random")
    allowed = {v for v in values if v % 3}
    pairs = m.solutions(over=ys)
    assert m.count() == sum(len(allowed - set(s[ys])) for s in pairs)


def test_a_wrong_solution_never_reaches_the_user(monkeypatch):
    m = ar.Model()
    x, y = m.int(range(9), name="x"), m.int(range(9), name="y")
    shared = x * y
    for _ in range(70):  # a tree of 2**70 leaves, and numbers as large
        shared = shared + shared
    m.add(x + y <= 9, (x // y == 2) | (shared - shared > 0))
    m.maximize(x)
    assert m.solve().solution[x, y] == (6, 3)
    for values, what in ([8, 4], r"x \+ y <= 9"), ([4, 0], "x // y"), ([9, 0], "domain of x"):

        def solutions(search, values=values):
            search.context.sink.offer(values, -values[0])
            yield values

        monkeypatch.setattr(StoreSearch, "solutions", solutions)
        with pytest.raises(ar.ArianeError, match=what):
            m.solve(method="propagate")
        with pytest.raises(ar.ArianeError, match=what):
            next(m.improving(method="propagate"))


def test_an_assumption_leaves_a_journal_valid(tmp_path):
    m = ar.Model()
    days = m.choices(2, ["Mon", "Tue"])
    m.add(days[1] != "Sun")
    assert m.count(checkpoint=tmp_path / "journal") == 4
    assert m.solve(assume=[days[0] != "Wed"], hint={days[1]: "Thu"})
    assert m.count(checkpoint=tmp_path / "journal") == 4
    with pytest.raises(ar.InputError, match="another problem"):
        m.count(assume=days[0] != "Mon", checkpoint=tmp_path / "journal")


def test_an_expression_is_whole_in_a_process_that_has_made_no_model():
    xs = ar.Model().ints(2, range(3), name="x")
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).max() + 1)"
    ran = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(xs), capture_output=True
    )
    assert ran.stdout.strip() == b"maximum([x[0], x[1]]) + 1"
