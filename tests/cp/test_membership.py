"""`x in {1, 2}` is refused, while variables go on serving as keys."""

import pytest

import ariane as ar

ALLOWED = {1, 2}
MISTAKES = [
    lambda m, x, y: m.add(x in {1, 2}),
    lambda m, x, y: m.add(x not in {1, 2}),
    lambda m, x, y: m.add(y == 1) if x in {1, 2} else None,
    lambda m, x, y: m.add(y == (x in {1, 2})),
    lambda m, x, y: m.add(x + y not in ALLOWED),
    lambda m, x, y: m.add(x in {1: "a"}),
    lambda m, x, y: m.add(x in frozenset(range(2))),
    lambda m, x, y: m.add((x, y) not in dict.fromkeys([(1, 2)])),
    lambda m, x, y: m.add(v not in ALLOWED for v in (x, y)),
    lambda m, x, y: m.add([v not in ALLOWED for v in (x, y)], x < y),
    lambda m, x, y: m.add(sum(v in ALLOWED for v in (x, y)) == 1),
    lambda m, x, y: m.add((x in ALLOWED) | (y == 1)),
    lambda m, x, y: m.add(ar.implies(y == 1, x in ALLOWED)),
    lambda m, x, y: m.add(m.choice(["Mon", "Tue"]) in set("MT")),
    lambda m, x, y: m.count(assume=[x in ALLOWED]),
]


@pytest.mark.parametrize("has_keys", [False, True])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_looking_for_a_value_in_a_set_is_refused(mistake, has_keys):
    m = ar.Model()
    x, y = m.ints(2, range(4))
    m.solve(hint={x: 1} if has_keys else None)
    with pytest.raises(ar.InputError, match="is_in"):
        mistake(m, x, y)
    m.add(sum([]) <= 3)
    assert m.count(over=[x, y]) == 16


def test_an_answer_that_is_added_later_is_refused():
    m = ar.Model()
    rules = [x not in ALLOWED for x in m.ints(2, range(4))]
    with pytest.raises(ar.InputError, match="is_in"):
        m.add(rules)


def test_an_answer_that_is_used_as_a_number_is_refused():
    m = ar.Model()
    x, y = m.ints(2, range(4))
    with pytest.raises(ar.InputError, match="is_in"):
        m.add(y == (x in ALLOWED))
    with pytest.raises(ar.InputError, match="is_in"):
        m.maximize(sum(v in ALLOWED for v in (x, y)))


def test_variables_serve_as_keys():
    m = ar.Model()
    x, y = m.ints(2, range(4))
    weight = {x: 2}
    known = [x in weight, y in weight]
    m.add(sum([]) <= 3)
    m.add(sum(v for v in [y] if v in weight) <= 3)
    m.add(sum(weight[v] * v for v in (x, y) if v in weight) <= 3, True)
    assert known == [True, False]
    assert m.count() == 8


@pytest.mark.parametrize(
    ("domain", "size"), [((0, 1), 2), ([0, 9], 2), ({0, 9}, 2), ((1, 5, 9), 3)]
)
def test_a_domain_with_one_reading_is_taken(domain, size):
    m = ar.Model()
    m.int(domain)
    assert m.count() == size
