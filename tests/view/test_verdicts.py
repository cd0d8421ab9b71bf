"""What a picture says of a whole search: its number, its verdict, and who wins a race."""

from contextlib import suppress
from itertools import product

import pytest

from ariane import Stopped, Trace, games, sat
from ariane.puzzles.queens import Queens
from ariane.view.forms.html import templates
from ariane.view.forms.page_data import page_data
from ariane.view.french import FRENCH
from ariane.view.wording import verdict
from tests.view import samples

EVERY_CLAUSE = list(product((1, -1), (2, -2), (3, -3)))


@pytest.mark.parametrize("method", ["exhaustive", "backtrack", "dpll", "cdcl"])
@pytest.mark.parametrize(
    "ask",
    [sat.solve, sat.count, lambda *formula, **options: list(sat.solutions(*formula, **options))],
    ids=["solve", "count", "solutions"],
)
def test_sat_says_unsatisfiable_only_when_it_has_proved_so(ask, method):
    def said(clauses, room=1000, **limits):
        with suppress(Stopped):
            ask(clauses, method=method, trace=(trace := Trace(room)), **limits)
        return "unsatisfiable" in str(trace), "unsatisfiable" in trace.render("svg")

    assert said(EVERY_CLAUSE) == said(EVERY_CLAUSE, room=1) == said([[1], [-1]]) == (True, True)
    assert said(EVERY_CLAUSE[1:]) == said(EVERY_CLAUSE, node_limit=1) == (False, False)


def test_verdicts():
    Queens(3).solve(method="purge", trace=(fruitless := Trace()))
    traces = [samples.course_game(), samples.reopening(), samples.and_or(), fruitless]
    expected = ["value 1", "cost 8", "cost 8", "no solution found"]
    assert [verdict(trace.searches[0]) for trace in traces] == expected


def test_the_searches_of_a_batch_are_numbered(cli, tmp_path):
    grids = "1...............\n.2..............\n..3.............\n"
    cli("sudoku", "solve", "-", "--tree", tmp_path / "tree.json", stdin=grids)
    trace = Trace.load(tmp_path / "tree.json")
    expected = [f"propagate {number} of 3" for number in (1, 2, 3)]
    assert [search["title"] for search in page_data(trace._record)["searches"]] == expected
    for form in ("text", "svg", "dot"):
        assert all(title in trace.render(form) for title in expected)


def test_a_method_that_was_cut_short_wins_no_race():
    trace = Trace()
    with suppress(Stopped):
        Queens(6).count(method="naive", trace=trace, node_limit=5)
    sizes = {m: Queens(6).count(method=m, trace=trace).stats.nodes for m in ("purge", "wipe-out")}
    assert page_data(trace._record)["winners"] == [min(sizes, key=sizes.get)]


@pytest.mark.parametrize("method", [games.alphabeta, games.best_move])
def test_a_cut_compares_the_value_of_its_node_with_the_bound_on_entry(method):
    method(samples.COURSE_TREE, depth=9, trace=(trace := Trace()))
    cuts = [node for node in trace.nodes if "cut" in node.facts]
    assert {node.facts["cut"] for node in cuts} == {"alpha", "beta"}
    for node in cuts:
        above, bound = trace.nodes[node.parent].facts, node.facts["cut"]
        value, sign, limit = node.facts["because"].replace("−", "-").replace("∞", "inf").split()
        assert (float(value), float(limit)) == (above["value"], above[bound])
        assert sign == {"alpha": "≤", "beta": "≥"}[bound]


def test_all_the_words_of_the_page_have_their_french():
    assert "Hide values" in templates()
    assert [template for template in templates() if template not in FRENCH] == []
