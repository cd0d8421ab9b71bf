"""Tables of variables, beside the same operations on tables of their values."""

import pickle
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pytest

import ariane as ar

OFFERS = pd.DataFrame(
    {
        "who": ["Ada", "Ada", "Bo", "Bo", "Cy"],
        "day": ["Mon", "Tue", "Mon", "Tue", "Tue"],
        "hours": [4, 6, 5, 3, 8],
        "wage": [12.5, 20.25, 11.0, 30.0, 9.75],
    }
).set_index(["who", "day"])
SQUARE = pd.DataFrame([[0, 1], [5, 0]], ["a", "b"], ["a", "b"])

OPERATIONS = {
    "group sums": lambda x, y: x.groupby(level="who").sum() <= 4,
    "group extremes": lambda x, y: x.groupby("day").max() - x.groupby("day").min(),
    "group any": lambda x, y: (x > 2).groupby("who").any() & ~(x > 0).groupby("who").all(),
    "transform": lambda x, y: x.groupby("who").transform("sum") - x,
    "running sums": lambda x, y: x.groupby("who").cumsum() + x.cumsum(),
    "a column": lambda x, y: OFFERS.assign(x=x).groupby("day")["x"].sum(),
    "a whole frame": lambda x, y: OFFERS[["hours"]].assign(x=x).groupby("day").sum(),
    "weights": lambda x, y: OFFERS.hours * x - x * OFFERS.hours.iloc[::-1] * 2,
    "nullable weights": lambda x, y: OFFERS.hours.astype("Int64") * x,
    "limits": lambda x, y: OFFERS.hours >= x + 2,
    "decimals": lambda x, y: OFFERS.wage * x <= 40.5,
    "one variable": lambda x, y: (y * x - y).groupby("day").sum() >= y,
    "arithmetic": lambda x, y: abs(1 - x) + -x // 2 + x % 2 + x**2,
    "logic": lambda x, y: ((x == 1) | (x != 3)) ^ (OFFERS.hours > 4),
    "selection": lambda x, y: x[OFFERS.hours > 4].loc["Ada"],
    "rows": lambda x, y: x.unstack().sum(axis=1),
    "columns": lambda x, y: x.unstack().sum(),
    "a frame's items": lambda x, y: (2 * x.unstack(fill_value=0) <= 3).T,
    "neighbours": lambda x, y: (x + x.shift()).dropna(),
    "filling": lambda x, y: x.shift().fillna(0) + x.where(OFFERS.hours > 4, 7),
    "joining": lambda x, y: pd.concat([x, x + 1]).sort_index(kind="stable"),
    "merging": lambda x, y: OFFERS.reset_index().merge(x.rename("x").reset_index())["x"],
    "membership": lambda x, y: x.isin([0, 4]) | x.between(2, 2),
    "mapping": lambda x, y: x.map(lambda item: item + 1),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_means_what_it_does_on_numbers(name):
    m = ar.Model()
    x, y = m.ints(OFFERS.index, range(5)), m.int([2])
    values = pd.Series([3, 0, 1, 4, 2], OFFERS.index)
    m.add(x == values)
    got, expected = m.solve().solution[OPERATIONS[name](x, y)], OPERATIONS[name](values, 2)
    assert type(got) is type(expected)
    assert all(a.equals(b) for a, b in zip(got.axes, expected.axes, strict=True))
    assert got.to_numpy().tolist() == expected.to_numpy().tolist()


def test_an_assignment_from_a_table():
    m = ar.Model()
    works = m.bools(OFFERS.index, name="works")
    m.add(works.groupby("who").sum() <= 1, works.groupby("day").sum() == 1)
    m.minimize((OFFERS.wage * works).sum())
    best = m.solve()
    assert (best.cost, m.count()) == (Decimal("20.75"), 4)
    assert list(OFFERS[best.solution[works]].index) == [("Bo", "Mon"), ("Cy", "Tue")]
    assert m.variables["works"]["Bo,Mon"] is m.variables["works[Bo,Mon]"] is works["Bo", "Mon"]
    assert "works[Ada,Tue]" in repr(works) + repr(works.to_frame())
    twin, copied = pickle.loads(pickle.dumps((m, works)))
    assert twin.solve().solution[copied].equals(best.solution[works])


def test_a_frame_of_choices():
    m = ar.Model()
    days = pd.date_range("2027-01-04", periods=2)
    shift = m.choices((pd.Index(["Ada", "Bo"]), days), ["day", "night"], name="shift")
    m.add(ar.all_different(shift[day]) for day in days)
    m.add((shift == "night").sum(axis=1) <= 1)
    m.minimize(ar.element({"day": 1, "night": 2.5}, shift).loc["Ada", days[0]])
    assert shift.iloc[0, 1].name == "shift[Ada,2027-01-05]"
    expected = pd.DataFrame([["day", "night"], ["night", "day"]], ["Ada", "Bo"], days)
    assert m.solve().solution[shift].equals(expected)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda m, x: m.add(x + x.shift() <= 1), "dropna"),
        (lambda m, x: OFFERS.wage.iloc[1:] * x, "missing numbers"),
        (lambda m, x: x.groupby("who").mean(), "use sum"),
        (lambda m, x: m.bools(OFFERS), "frame.index"),
        (lambda m, x: m.bools((OFFERS.index, 3)), "from_product"),
        (lambda m, x: ar.if_else(x, OFFERS.hours.iloc[::-1], 0), "reindex"),
        (lambda m, x: ar.element(pd.Series({1: 9, 2: 1}), m.int([1, 2])), "to_dict"),
        (lambda m, x: OFFERS.assign(x=list(x)).x <= 1, "frame.index"),
        (lambda m, x: x.mode(), "ar.count"),
        (lambda m, x: x.nunique(), "n_values"),
        (lambda m, x: x.groupby("who").nunique(), "n_values"),
        (lambda m, x: x.value_counts(), "ar.count"),
        (lambda m, x: x.duplicated(), "all_different"),
        (lambda m, x: x.is_unique, "all_different"),
        (lambda m, x: OFFERS.assign(x=x).groupby("x").sum(), "group by"),
        (lambda m, x: m.prefer(x, each=True, penalty=OFFERS.wage.iloc[::-1]), "reindex"),
        (lambda m, x: ar.bin_packing(x, OFFERS.hours.iloc[::-1], [13, 13]), "reindex"),
        (lambda m, x: ar.bin_packing(x, OFFERS.hours, pd.Series([8, 18], [1, 0])), "reindex"),
        (lambda m, x: ar.no_overlap(x, OFFERS.hours.iloc[::-1]), "reindex"),
        (lambda m, x: ar.cumulative(x, 1, OFFERS.hours.iloc[::-1], 9), "reindex"),
        (lambda m, x: ar.no_overlap({"b": x.iloc[0], "a": x.iloc[1]}, 1, setup=SQUARE), "b, a"),
        (lambda m, x: m.routes(2).total(SQUARE[["b", "a"]]), "a, b"),
        (lambda m, x: m.routes(2).accumulate(pd.Series([3, 0], [1, 0])), "0, 1"),
    ],
)
def test_mistakes_show_their_fix(mistake, message):
    m = ar.Model()
    with pytest.raises(ar.InputError, match=message):
        mistake(m, m.bools(OFFERS.index))


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_the_keys_of_a_dictionary_line_its_items_up(kind):
    m = ar.Model()
    x = {"a": m.int(range(2)), "b": m.int(range(2))}
    numbers = kind({"b": 1, "a": 9})
    assert m.solve(assume=ar.bin_packing(x, numbers, {1: 1, 0: 9})).solution[x] == {"a": 0, "b": 1}
    assert m.solve(assume=ar.no_overlap(x, numbers)).solution[x] == {"a": 1, "b": 0}
    m.add(x["a"] != x["b"])
    m.prefer({key: x[key] == 1 for key in x}, each=True, penalty=numbers)
    assert m.solve().solution[x] == {"a": 1, "b": 0}


def test_rectangles_are_matched_by_key():
    m = ar.Model()
    across = {"a": m.interval(0, 1), "b": m.interval(0, 1), "c": m.interval(1, 1)}
    up = {"c": m.interval(0, 2), "a": m.interval(0, 1), "b": m.interval(1, 1)}
    m.add(ar.no_overlap_2d(across, up))
    solution = m.solve().solution
    pictures = [ar.view.rectangles(solution, across, x) for x in (up, [up[key] for key in across])]
    assert pictures[0].svg() == pictures[1].svg()


def test_an_infinite_end_leaves_a_window_open():
    m = ar.Model()
    windows = pd.DataFrame({"opens": [0, 3], "closes": float("inf")})
    time = m.routes(2).accumulate(SQUARE, windows=windows)
    assert m.solve().solution[time] == [0, 3]


def test_a_model_does_not_import_pandas():
    program = (
        "import sys, ariane as ar; m = ar.Model(); x = m.bools((2, 2)); m.minimize(0.5 * x.sum())\n"
        "m.solve().solution[[x]]; assert not {'pandas', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
