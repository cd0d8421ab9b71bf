"""Conflicts and the cheapest way out of them, against brute force."""

from itertools import product
from random import Random

import pytest

import ariane as ar
from ariane.cp import METHODS

RULES = [
    (lambda a, b, c, k: a + b <= k,) * 2,
    (lambda a, b, c, k: a * b >= k + c,) * 2,
    (lambda a, b, c, k: a != b,) * 2,
    (lambda a, b, c, k: (a == k) | (b > c),) * 2,
    (lambda a, b, c, k: (a > 0) & (c < k),) * 2,
    (lambda a, b, c, k: 3 // a == b, lambda a, b, c, k: a != 0 and 3 // a == b),
    (lambda a, b, c, k: ar.all_different(a, b, c), lambda a, b, c, k: len({a, b, c}) == 3),
    (lambda a, b, c, k: ar.lex_less([a, b], [c, k]), lambda a, b, c, k: [a, b] < [c, k]),
]
POINTS = list(product(range(4), repeat=4))


def random_model(seed):
    """With the points that each group allows, by its name."""
    chance, m, allowed = Random(seed), ar.Model(), {}
    xs = m.ints(4, range(4))
    for name in "abcdefghij":
        (rule, truth), places = chance.choice(RULES), chance.sample(range(4), 3)
        k = chance.randint(1, 3)
        m.add(rule(*(xs[i] for i in places), k), name=name)
        allowed[name] = {p for p in POINTS if truth(*(p[i] for i in places), k)}
    return m, xs, allowed


@pytest.mark.parametrize("seed", range(60))
def test_a_conflict_is_real_and_minimal(seed):
    m, _, allowed = random_model(seed)

    def can_hold(names):
        return bool(set(POINTS).intersection(*(allowed[name] for name in names)))

    for among, granted in ((None, ""), (list("bdefhij"), "acg"), (["a"], "bcdefghij")):
        conflict = {group.name for group in m.explain(among=among)}
        assert bool(conflict) != can_hold(allowed)
        if conflict:
            granted = set(granted if can_hold(granted) else "")
            assert not conflict & granted
            assert not can_hold(conflict | granted)
            assert all(can_hold(conflict - {name} | granted) for name in conflict)


@pytest.mark.parametrize(
    "way", [*({"method": name} for name in ("auto", "lns", *METHODS)), {"solver": "cpsat"}], ids=str
)
@pytest.mark.parametrize("seed", range(5))
def test_relax_gives_up_the_cheapest_groups(way, seed):
    m, xs, allowed = random_model(seed)
    for costs in (None, dict(zip("bcdefghij", [1, 2.5, 3] * 3, strict=True))):
        prices = costs or dict.fromkeys(allowed, 1)
        broken = {p: [name for name in allowed if p not in allowed[name]] for p in POINTS}
        totals = [sum(map(prices.get, names)) for names in broken.values() if {*names} <= {*prices}]
        best = m.relax(among=costs, **way)
        assert best.cost == min(totals)
        assert [group.name for group in best.solution.broken] == broken[tuple(best.solution[xs])]


def test_relax_keeps_assumptions_and_what_defines_a_variable():
    m = ar.Model()
    x = m.int(range(0, 10**7, 2))
    m.add(x == 3)
    assert m.relax().solution[x] % 2 == 0
    assert m.relax(assume=x == 5).status is ar.Status.NONE


def test_a_global_constraint_keeps_its_strength():
    m = ar.Model()
    xs = m.ints(30, range(40))
    m.add(ar.all_different(xs, strength="domain"), name="apart")
    m.add(xs[0] > 3, name="idle")
    m.add(xs < 29, name="few")
    assert [group.name for group in m.explain(node_limit=5000)] == ["apart", "few"]


def test_a_limit_gives_the_smallest_conflict_so_far():
    m = ar.Model()
    xs = m.ints(12, range(30))
    for i in range(12):
        m.add(ar.all_different(xs[i], xs[i - 1]), xs[i] > xs[i - 1], name=str(i))
    stopped = m.explain(node_limit=m.explain().stats.nodes // 2)
    assert (len(stopped), stopped.reason) == (12, "node_limit")
    assert "fewer might do" in str(stopped)
    with pytest.raises(ar.Stopped):
        m.explain(timeout=0)


@pytest.mark.parametrize(
    ("among", "message"),
    [(["covr"], "did you mean 'cover'"), ("z", "the names are 'cover'"), (3, "list of the names")],
)
def test_an_unknown_name_is_refused(among, message):
    m = ar.Model()
    m.add(m.bool(), name="cover")
    for question in (m.explain, m.relax):
        with pytest.raises(ar.InputError, match=message):
            question(among=among)


def test_counting_explains_a_roster_that_is_short_of_staff():
    m = ar.Model()
    x = m.bools((10, 7))
    m.add(x.sum(axis=1) <= 4, name="contracts")
    m.add(x[0, 0] | x[1, 0], name="a senior")
    m.add(x.sum(axis=0) >= 6, name="cover")
    explanation = m.explain(node_limit=2000)
    assert ([group.name for group in explanation], explanation.reason) == (
        ["contracts", "cover"],
        None,
    )
