import copy
import pickle
import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from ariane import InputError, Model, Outcome, Trace, all_different, games, search
from ariane.view import Board, Cell, Diagram, Point, drawings
from ariane.view.figures import drawn, elements_of
from ariane.view.layout import GAP, centres
from ariane.view.style import escaped
from tests.view import samples


def test_watching_changes_nothing_and_counts_as_the_engine_does():
    trace = Trace()
    watched, alone = samples.queens(6, trace), samples.queens(6, None)
    assert list(watched) == list(alone)
    assert watched.stats.nodes == alone.stats.nodes
    expected = {"nodes": alone.stats.nodes, "failures": alone.stats.failures, "solutions": 4}
    assert trace.counts == expected
    assert not trace.partial


@pytest.mark.parametrize("method", [search.astar, search.uniform_cost, search.idastar])
def test_a_path_search_counts_expansions(method):
    trace = Trace()
    stats = method("S", samples.ROADS.get, "G", trace=trace).stats
    assert (trace.counts["nodes"], trace.counts["generated"]) == (stats.nodes, stats.generated)


def test_the_course_tree_has_fifteen_leaves_and_four_cuts():
    trace = Trace()
    stats = games.alphabeta(samples.COURSE_TREE, trace=trace).stats
    assert [trace.counts[name] for name in ("nodes", "leaves", "cuts")] == [stats.nodes, 15, 4]
    for form in ("text", "svg"):
        assert [trace.render(form).count(f"{cut} cut") for cut in "αβ"] == [2, 2]


def test_recording_stops_while_the_search_goes_on():
    trace = Trace(limit=20)
    assert len(list(samples.queens(6, trace))) == 4
    assert len(trace.nodes) == 20
    assert trace.partial
    for form in ("text", "svg", "dot"):
        assert "partial: recording stopped at 20 nodes" in trace.render(form)


def test_a_tree_that_just_fits_is_not_partial():
    trace = Trace(limit=17)
    list(samples.queens(4, trace))
    assert not trace.partial


def test_each_method_has_its_own_limit_which_a_batch_shares():
    trace = Trace(limit=40)
    for _ in range(50):
        games.minimax(samples.COURSE_TREE, trace=trace)
    games.alphabeta(samples.COURSE_TREE, trace=trace)
    seen = [(run.method, len(run.nodes), run.partial) for run in trace.searches]
    assert seen == [("minimax", 31, False), ("minimax", 9, True), ("alphabeta", 31, False)]


def test_an_engine_that_ignores_the_limit_does_no_harm():
    trace = Trace(limit=1)
    lost = trace.node(trace.node(None, "kept"), "lost")
    trace.update(trace.node(lost, "lost too"), Outcome.SOLUTION)
    assert [(node.label, node.outcome) for node in trace.nodes] == [("kept", None)]


@pytest.mark.parametrize("keywords", [{"limit": 0}, {"limit": 1.5}, {"draw": "board"}])
def test_bad_arguments_are_named(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        Trace(**keywords)


def test_a_failing_drawing_leaves_the_older_file(tmp_path):
    path = tmp_path / "tree.html"
    path.write_text("older")
    trace = Trace(draw=lambda state: 1 / 0)
    list(samples.queens(4, trace))
    with pytest.raises(ZeroDivisionError):
        trace.save(path)
    assert path.read_text() == "older"


def test_the_saved_changes_give_back_every_drawing():
    chance = random.Random(1)
    trace = Trace()
    figures = [
        Board([[Cell(chance.choice("ab")) for _ in range(size)]], path=[(0, 0)] * size)
        for size in chance.choices(range(1, 5), k=50)
    ]
    for figure in figures:
        trace.node(None, "", figure)
    assert list(drawings.drawings_of(trace._record)) == [elements_of(figure) for figure in figures]


def test_past_the_budget_solutions_are_still_drawn(monkeypatch):
    monkeypatch.setattr(drawings, "BUDGET", 110)
    trace = samples.four_queens()
    saved = drawings.drawings_of(trace._record)
    assert not saved.complete
    assert all(saved.changes[n.number] for n in trace.nodes if n.outcome is Outcome.SOLUTION)


@pytest.mark.parametrize("seed", range(20))
def test_the_layout_keeps_nodes_in_order_and_apart(seed):
    chance = random.Random(seed)
    children, paths = [[]], [()]
    for node in range(1, 150):
        parent = chance.randrange(max(0, node - 10 * seed - 2), node)
        children[parent].append(node)
        children.append([])
        paths.append((*paths[parent], node))
    widths = [chance.randint(5, 90) for _ in children]
    xs = centres(children, widths)
    levels = defaultdict(list)
    for node in sorted(range(150), key=paths.__getitem__):
        levels[len(paths[node])].append(node)
        if row := children[node]:
            assert xs[node] == pytest.approx((xs[row[0]] + xs[row[-1]]) / 2)
    for level in levels.values():
        for left, right in pairwise(level):
            assert xs[right] - xs[left] >= (widths[left] + widths[right]) / 2 + GAP - 1e-6


@pytest.mark.parametrize(
    ("figure", "texts"),
    [
        (Board([[Cell("<", "given"), Cell(notes="19")]], box=(1, 1), caption="a&b"), "< 1 9 a&b"),
        (Diagram([Point(0, 0, "x", 2), Point(1.5, -1, "y")], [(0, 1)]), "x y"),
        (Board([[Cell("Q"), Cell("7")]], chequered=True), "♛ 7"),
        (Board([]), ""),
        (Diagram([]), ""),
    ],
)
def test_figures_display_themselves(figure, texts):
    assert list(ElementTree.fromstring(figure._repr_svg_()).itertext()) == texts.split()


def test_a_drawn_list_is_a_list():
    rows = drawn([1, 3, 0, 2], samples.board)
    assert rows == [1, 3, 0, 2] == pickle.loads(pickle.dumps(rows)) == copy.deepcopy(rows)
    assert repr(rows) == "[1, 3, 0, 2]"
    assert rows._repr_svg_().count("♛") == 4


@pytest.mark.parametrize("method", ["exhaustive", "backtrack", "forward", "propagate"])
def test_a_model_shows_its_domains_and_the_constraint_that_failed(method):
    model, trace = Model(), Trace()
    x, y, z = (model.int(range(4), name=name) for name in "xyz")
    model.add(x != y, y != z, x != z, x + y + z == 4, x + 2 * y != 2)
    count = model.count(method=method, trace=trace)
    assert (trace.counts["nodes"], trace.counts["solutions"]) == (count.stats.nodes, count)
    failures = [node for node in trace.nodes if node.outcome is Outcome.FAILURE]
    assert all(escaped(node.facts["failed"]) in trace.render("svg") for node in failures[:3])
    assert ("y ∈ " in str(trace)) == (method in ("forward", "propagate"))


def _traced_permutations(method="propagate"):
    m, trace = Model(), Trace()
    xs = m.ints(4, range(5), name="x")
    m.add(all_different(xs), xs[0] < xs[3])
    return xs, trace, [s[xs] for s in m.solutions(method=method, trace=trace)]


@pytest.mark.parametrize("method", ["propagate", "forward", "backtrack"])
def test_a_model_s_states_read_the_same_in_any_order(method):
    xs, trace, solutions = _traced_permutations(method)
    in_order = [node.state[xs] for node in trace.nodes]
    for node in random.Random(1).choices(trace.nodes, k=300):
        assert node.state[xs] == in_order[node.number]
    solved = [in_order[node.number] for node in trace.nodes if node.outcome is Outcome.SOLUTION]
    assert solved == [[[value] for value in solution] for solution in solutions]


def test_past_the_room_for_states_nodes_keep_their_facts(monkeypatch):
    whole = _traced_permutations()[1]
    monkeypatch.setattr("ariane.cp.tracing._ROOM_FOR_STATES", 60)
    cramped = _traced_permutations()[1]
    assert cramped.nodes[0].state is not None
    assert cramped.nodes[-1].state is None
    assert str(cramped) == str(whole)
    assert cramped.render("html")


@dataclass(eq=False)
class Position:
    rows: list


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: (rows, "X"), Position])
def test_each_node_keeps_the_board_as_it_was(wrap):
    trace, rows, node = Trace(), [[0]], None
    state = wrap(rows)
    for move in range(3):
        rows[0][0] = move
        node = trace.node(node, "move", state, row=rows[0])
    assert [repr(node.state) for node in trace.nodes] == [repr(wrap([[n]])) for n in range(3)]
    assert [node.facts["row"] for node in trace.nodes] == [[0], [1], [2]]


def test_a_backtracking_search_may_change_its_state_in_place():
    def extend(word):
        for letter in "ab" * (not word):
            word.append(letter)
            yield word
            word.pop()

    trace = Trace()
    list(search.backtrack([], extend, bool, trace=trace))
    assert [node.state for node in trace.nodes] == [[], ["a"], ["b"]]
