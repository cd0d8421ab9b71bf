"""What a user of NumPy would write means here what it means there."""

import random
from enum import Enum
from itertools import product
from types import MappingProxyType

import numpy as np
import pytest

import ariane as ar

VALUES = np.array([[3, 0, 2], [1, 4, 1], [0, 2, 5]])


def fixed(values):
    """An array of variables, and the solution in which they have these values."""
    m = ar.Model()
    xs = m.ints(values.shape, range(-1, values.max() + 2))
    m.add(xs == values)
    return m, xs, m.solve().solution


@pytest.mark.parametrize(
    "spelling",
    """np.sum(a); np.sum(a, axis=0); a.sum(-1); np.prod(a[1]); np.cumsum(a); np.diff(a) > 0
    a.max(); a.min(axis=0); np.max(a, axis=1); np.min(a); (a > 0).all(1); np.any(a == 4, axis=0)
    np.abs(a - 2); np.maximum(a, 2); np.square(a); np.where(a > 1, a, -1); np.logical_not(a > 1)
    np.logical_or(a == 0, a == 5); VALUES.T - a; VALUES.T < a; VALUES @ a; 7 % (a + 1); +a
    (VALUES > 1) & (a < 4); np.int64(2) * a; a.dot([1, 2, 3]); np.dot(VALUES, a); np.trace(a)
    np.diag(a) == 4; np.fliplr(a).diagonal() > 1; np.roll(a, 1, axis=1); np.rot90(a); a.ravel()
    np.concatenate([a, a]); np.stack((a[0], a[1])); np.split(a, 3)[1]; np.outer(a[0], a[1])
    a.transpose(); a.flatten(); a[0][:, None] - a[0][None, :]; a[VALUES > 1]; a[:, a[0] % 3]
    a[[True, False, True]]; a[a[:, 1] % 3, :]; divmod(a[0, 0], 2)[1]; a[:0].sum(0); a[:0].sum(1)
    """.replace("\n", ";").split(";")[:-1],
    ids=str.strip,
)
def test_a_spelling_agrees_with_numpy(spelling):
    _, xs, solution = fixed(VALUES)
    ours, theirs = (eval(spelling.strip(), globals(), {"a": a}) for a in (xs, VALUES))
    assert solution[ours] == theirs.tolist()


def test_indexing_agrees_with_numpy():
    chance = random.Random(0)
    values = np.arange(24).reshape(2, 3, 4)
    ours = ar.Array(values)
    keys = [0, -1, 3, None, slice(None), slice(1, None), slice(None, None, -2), [1, 0], [1], []]
    keys += [[[0], [1]], [True, False], np.array([True, False, True]), values[0] % 5 == 0]
    for _ in range(3000):
        key = (*[...][: chance.randrange(2)], *chance.choices(keys, k=chance.randint(1, 3)))
        try:
            expected = values[key]
        except IndexError:
            if not any(isinstance(k, list) and not k for k in key):
                with pytest.raises(ar.InputError):
                    ours[key]
            continue
        found = ours[key]
        assert (found.tolist() if expected.ndim else found) == expected.tolist(), key
        assert getattr(found, "shape", ()) == expected.shape


@pytest.mark.parametrize(
    ("spelling", "advice"),
    [
        ("a[a > 1].sum()", r"\(a \* mask\).sum\(\)"),
        ("a.sum(axis=2)", "no axis 2"),
        ("a[0].sum(axis=1)", "no axis 1"),
        ("a[1.0]", "no index"),
        ("a[0] == {0: 3, 1: 0, 2: 2}", "made from a list"),
        ("np.sqrt(a)", "numpy.sqrt"),
        ("VALUES.copy().__iadd__(a)", r"a = a \+ x"),
        ("np.array(a) == 1", r"ar.Array\(a\) == 1"),
        ("1 / a", "fractions"),
        ("ar.element(a[0, 0], [1, 2])", "comes second"),
        ("ar.table(a[0], 5)", "rows is a list"),
        ("ar.regular(a[0], 5, 0, [0])", "transitions is"),
    ],
)
def test_what_has_no_meaning_is_refused(spelling, advice):
    with pytest.raises(ar.InputError, match=advice):
        eval(spelling, globals(), {"a": fixed(VALUES)[1]})


class Frame:
    """Like a table of pandas, it iterates over the labels of its columns."""

    ndim = 2

    def __iter__(self):
        return iter(range(3))

    def to_numpy(self):
        return VALUES


def test_tables_and_mappings_give_their_values_and_not_their_labels():
    m, xs, solution = fixed(VALUES)
    assert solution[xs * Frame()] == (VALUES**2).tolist()
    assert solution[ar.maximum(Frame())] == 5
    assert m.solve(assume=ar.table(xs[1], Frame()))
    assert not m.solve(assume=ar.all_different(MappingProxyType({0: xs[1, 0], 1: xs[1, 2]})))
    assert solution[xs[0, 0].is_in({3: 7})]


def test_any_value_can_be_chosen():
    colour = Enum("colour", "RED GREEN")
    m = ar.Model()
    flag, paint, cells = m.bool(), m.choice(colour), m.choices(2, [(0, 1), (1, 0)])
    size = m.choice(np.array([2, 5]))
    m.add(paint == ar.if_else(flag, colour.RED, colour.GREEN), flag.implies(cells == (1, 0)))
    m.add(ar.element([colour.GREEN, colour.RED], size // 3) == paint, size > 2)
    assert [s[paint, cells] for s in m.solutions()] == [(colour.RED, [(1, 0), (1, 0)])]


@pytest.mark.parametrize("method", ["propagate", "backtrack"])
def test_a_dictionary_is_indexed_by_a_tuple_of_variables(method):
    chance = random.Random(1)
    keys = chance.sample(list(product("abc", range(4), range(2))), 12)
    fares = {key: chance.randrange(9) for key in keys}
    m = ar.Model()
    key = m.choice("abcd"), m.int(range(-1, 5)), m.bool()
    fare = ar.element(fares, key)
    found = m.solutions(assume=fare >= 0, method=method)
    assert {s[key]: s[fare] for s in found} == fares
    some = m.solutions(assume=ar.element(fares, ("b", *key[1:])) >= 0, over=key[1:], method=method)
    assert {s[key[1:]] for s in some} == {k[1:] for k in keys if k[0] == "b"}


def test_one_duration_or_demand_stands_for_all():
    m = ar.Model()
    starts = m.ints(3, range(5))
    assert m.count(assume=ar.no_overlap(starts, 2)) == 6
    assert m.count(assume=ar.cumulative(starts, 2, 1, 1)) == 6
