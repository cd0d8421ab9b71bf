"""Tables of steps, against the algorithms as textbooks give them."""

import csv
import io
import random
from math import inf

import pytest

from ariane import InputError, Trace, games, graphs, search
from ariane.puzzles import sudoku
from ariane.puzzles.tiles import Tiles
from ariane.view.steps import table
from tests.view import samples


def rows_of(function, *arguments, limit=100_000):
    function(*arguments, trace=(trace := Trace(limit)))
    return trace.steps().rows


def shown(number):
    return {inf: "+∞", -inf: "−∞"}.get(number, str(number))


def a_star_by_hand(roads, h, goal):
    waiting, closed, g = ["0"], [], {"0": 0}
    while waiting:
        state = waiting.pop(0)
        closed.append(state)
        costs = (g[state], h[state], g[state] + h[state])
        for child, cost in roads[state] if state != goal else ():
            if g[state] + cost < g.get(child, inf):
                g[child] = g[state] + cost
                waiting = [other for other in waiting if other != child] + [child]
                closed = [other for other in closed if other != child]
        waiting.sort(key=lambda other: (g[other] + h[other], h[other]))
        listed = ", ".join(f"{other} ({g[other] + h[other]})" for other in waiting)
        yield (state, *map(str, costs), listed or "∅", ", ".join(closed))
        if state == goal:
            return


@pytest.mark.parametrize("seed", range(30))
def test_the_open_and_closed_lists(seed):
    chance, names = random.Random(seed), list("01234567")
    roads = {u: [(v, chance.randint(1, 9)) for v in chance.sample(names, 3)] for u in names}
    h = {name: chance.randint(1, 12) for name in names} | {"7": 0}
    expected = list(a_star_by_hand(roads, h, "7"))
    assert [row[1:] for row in rows_of(search.astar, "0", roads.get, "7", h.get)[1:]] == expected
    partial = rows_of(search.astar, "0", roads.get, "7", h.get, limit=8)[1:]
    assert [row[1:] for row in partial] == expected[: len(partial)]


def test_a_puzzle_s_states_are_named_by_their_boards():
    Tiles("283/164/7_5", goal="123/8_4/765").solve(method="astar", trace=(trace := Trace()))
    expanded = [row[1] for row in trace.steps().rows]
    assert (expanded[1], expanded[-1]) == ("283/164/7_5", "123/8_4/765")


def alpha_beta_by_hand(tree, alpha, beta, path, found):
    entry, is_max = (alpha, beta), len(path) % 2 == 0
    value = tree
    if isinstance(tree, list):
        values = []
        for move, child in enumerate(tree):
            values.append(alpha_beta_by_hand(child, alpha, beta, (*path, move), found))
            value = max(values) if is_max else min(values)
            alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
            if alpha >= beta:
                break
    found[" ".join(map(str, path)) or "start"] = tuple(map(shown, (*entry, value, len(found) + 1)))
    return value


@pytest.mark.parametrize("seed", range(20))
def test_windows_values_and_their_order(seed):
    def tree(depth):
        if depth == 0 or (depth < 4 and chance.random() < 0.2):
            return chance.randint(-9, 9)
        return [tree(depth - 1) for _ in range(chance.randint(1, 3))]

    chance, found = random.Random(seed), {}
    alpha_beta_by_hand(root := tree(4), -inf, inf, (), found)
    assert {row[0]: row[4:8] for row in rows_of(games.alphabeta, root) if row[7]} == found


def test_the_course_s_tree_has_its_levels_and_its_four_cuts():
    rows = samples.course_game().steps().rows
    assert rows[0][:4] == ("start", "0", "4", "Max")
    cuts = {row[0]: row[-1] for row in rows if "cut" in row[-1]}
    assert cuts == {
        "0 0 1": "α cut: −∞ ≤ 1",
        "0 1": "β cut: 5 ≥ 1",
        "1": "α cut: -3 ≤ 1",
        "1 1": "β cut: 8 ≥ 6",
    }


@pytest.mark.parametrize("seed", range(20))
def test_the_costs_that_ao_star_revises(seed):
    def cost(state):
        if state not in expanded:
            return 0
        return min((k + sum(map(cost, group)) for group, k in ways[state]), default=inf)

    chance, expanded = random.Random(seed), set()
    ways = {
        state: [
            (chance.sample(range(state + 1, 9), chance.randint(1, 2)), chance.randint(1, 5))
            for _ in range(chance.randint(state < 3, 3))
        ]
        for state in range(7)
    }
    for _, state, _, revised, _, root in rows_of(search.aostar, 0, ways.get, {7, 8}):
        before = {other: cost(other) for other in range(9)}
        expanded.add(int(state))
        changes = {f"{s} = {shown(cost(s))}" for s in before if cost(s) != before[s]}
        assert (set(revised.split(", ")) - {""}, root) == (changes, shown(cost(0)))


def test_floyd_s_matrices_after_each_pivot(tmp_path):
    arcs = [(1, 2, 3), (1, 3, 8), (1, 4, 7), (2, 3, 2), (3, 1, 5), (3, 4, 1), (4, 1, 2)]
    graphs.floyd_warshall(arcs, trace=(trace := Trace()))
    trace.save(tmp_path / "floyd.json")
    rows, every = Trace.load(tmp_path / "floyd.json").steps().rows, range(1, 5)
    a = {(i, j): 0 if i == j else inf for i in every for j in every}
    a |= {(i, j): weight for i, j, weight in arcs}
    for k in range(5):
        a = {(i, j): min(a[i, j], a[i, k] + a[k, j]) if k else a[i, j] for i, j in a}
        expected = [tuple(str(a[i, j]).replace("inf", "∞") for j in every) for i in every]
        assert [row[2:6] for row in rows[4 * k : 4 * k + 4]] == expected
    assert (
        " / ".join(" ".join(row[6:]) for row in rows[16:])
        == "1 1 2 3 / 4 2 2 3 / 4 1 3 3 / 4 1 2 4"
    )
    assert trace.steps(blank=True).rows == rows[:4] + [(*row[:2], *[""] * 8) for row in rows[4:]]
    with pytest.raises(InputError, match="up to 30 vertices"):
        rows_of(graphs.floyd_warshall, [(v, v + 1, 1) for v in range(30)])


def test_the_ready_set_and_the_remaining_predecessors():
    assert rows_of(graphs.topological_order, [(1, 2), (1, 3), (2, 4), (3, 4), (3, 5)]) == [
        ("0", "", "1", "2: 1; 3: 1; 4: 2, 3; 5: 3", ""),
        ("1", "1", "2, 3", "4: 2, 3; 5: 3", "1"),
        ("2", "2", "3", "4: 3; 5: 3", "1, 2"),
        ("3", "3", "4, 5", "", "1, 2, 3"),
        ("4", "4", "5", "", "1, 2, 3, 4"),
        ("5", "5", "∅", "", "1, 2, 3, 4, 5"),
    ]
    stuck = rows_of(graphs.topological_order, [(1, 2), (2, 3), (3, 2)])[-1]
    assert stuck == ("1", "1", "∅", "2: 3; 3: 2", "1")


def test_cells_stay_text():
    labels = ["=1+1", "+A1", "-A1", "@SUM(1)", " =2", "a;=3", "-3", '"|<b>*_x_`[a](b)']
    trace = Trace()
    for label in labels:
        trace.node(None, label)
    cells = [row[2] for row in csv.reader(io.StringIO(trace.steps().render("csv")))]
    assert cells[1:] == [f"'{label}" for label in labels[:5]] + labels[5:]
    assert r'"\|\<b\>\*\_x\_\`\[a\](b)' in trace.steps().render("md")
    assert "<b>" not in trace.steps()._repr_html_()


def test_a_table_that_is_too_long_says_so(monkeypatch):
    monkeypatch.setattr(table, "MOST_CHARACTERS", 100)
    for form in ("text", "md", "csv"):
        assert "the table stops after 3 rows" in samples.reopening().steps().render(form)


def test_commands_write_steps(cli, tmp_path):
    command = ("game", "tree", "((3 5) (2 9))")
    assert "α cut: 2 ≤ 3" in cli(*command, "--steps", "-").out
    assert cli(*command, "--steps", "-", "--json").summary
    cli(*command, "--steps", tmp_path / "a.csv", "--tree", tmp_path / "a.json", "--lang", "fr")
    assert (tmp_path / "a.csv").read_text("utf-8").startswith('\ufeff"Nœud",')
    blank = cli("view", tmp_path / "a.json", "--steps", "-", "--blank").out
    assert ("Order" in blank, "≤" in blank) == (True, False)
    ran = cli(*command, "--steps", tmp_path / "a.xls")
    assert (ran.status, ran.out, ".md, .csv or .tex" in ran.err) == (2, "", True)
    assert "goes with --tree FILE or --steps FILE" in cli(*command, "--blank").err


@pytest.mark.parametrize("option", ["--tree", "--steps"])
def test_a_blank_on_standard_output_comes_without_the_answer(cli, option):
    command = ["game", "tree", "((3 12 8) (2 4 6))"]
    answer = cli(*command).out
    ran = cli(*command, "--blank", option, "-")
    assert answer in ran.err
    assert answer.splitlines()[0] not in ran.out
    assert "12" in ran.out


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_columns_of_an_explanation_have_different_titles(lang):
    list(sudoku.explain("1..4..1..3..4..3", trace=(trace := Trace())))
    titles = trace.steps(lang=lang).columns
    assert len(set(titles)) == len(titles) == 6
