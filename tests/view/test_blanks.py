"""A blank gives no answer away: searches that differ only in their answers have the same one."""

import json
import re

import pytest

import ariane as ar
from ariane import InputError, Trace, games, search
from ariane.puzzles.tictactoe import TicTacToe
from tests.view import samples

FORMS = ("text", "svg", "tex", "dot", "json", "html")


def blanks(trace):
    tables = trace.steps(blank=True)
    return [trace.render(form, blank=True) for form in FORMS] + [tables.render("tex")]


def resolution(program, query):
    prolog = ar.prolog.Prolog()
    prolog.consult_text(program)
    list(prolog.query(query, trace=(trace := Trace())))
    return trace


def test_alpha_beta_does_not_show_where_it_cuts():
    first, second = Trace(), Trace()
    games.alphabeta(samples.COURSE_TREE, trace=first)
    games.alphabeta(samples.COURSE_TREE, alpha=2, beta=4, trace=second)
    assert first.counts["leaves"] != second.counts["leaves"]
    assert blanks(first) == blanks(second)
    leaves = [row[6] for row in first.steps(blank=True).rows if row[6]]
    assert " ".join(leaves) == "3 5 1 −∞ 6 0 4 -2 5 -5 7 3 9 +∞ 6 8 -8 -3 -1"


def test_a_real_game_gets_back_the_branches_that_were_pruned(tmp_path):
    game, pruned, whole = TicTacToe(), Trace(), Trace()
    games.alphabeta(game, depth=2, trace=pruned)
    games.minimax(game, depth=2, trace=whole)
    assert pruned.counts["pruned"]
    one, other = (json.loads(trace.render("json", blank=True)) for trace in (pruned, whole))
    assert one["nodes"] == other["nodes"]
    assert sum("value" in event["facts"] for event in one["events"]) == 9 * 8
    games.minimax(game, depth=1, trace=pruned)
    assert [len(table.rows) for table in pruned.steps(blank=True).tables] == [82, 10]
    pruned.save(tmp_path / "tree.json")
    with pytest.raises(InputError, match="would give them away"):
        Trace.load(tmp_path / "tree.json").render("svg", blank=True)


def test_a_star_does_not_show_its_costs_its_order_or_its_path():
    roads = {"S": [("A", 1), ("B", 2)], "A": [("G", 9)], "B": [("G", 3)], "G": []}
    first, second = Trace(), Trace()
    search.astar("S", roads.get, "G", lambda state: int(state == "S"), trace=first)
    roads = {"S": [("A", 2), ("B", 1)], "A": [("G", 3)], "B": [("G", 9)], "G": []}
    search.astar("S", roads.get, "G", lambda state: int(state == "S"), trace=second)
    assert first.steps().rows != second.steps().rows
    assert blanks(first) == blanks(second)


def test_ao_star_does_not_show_what_it_solves():
    ways = {"S": [(["A"], 1), (["B"], 1)], "A": [(["T"], 5)], "B": [(["U"], 2)]}
    first, second = Trace(), Trace()
    search.aostar("S", lambda state: ways.get(state, []), {"T", "U"}, trace=first)
    search.aostar("S", lambda state: ways.get(state, []), {"T"}, trace=second)
    assert blanks(first)[:-1] == blanks(second)[:-1]  # a dead end takes a step of the table


def test_resolution_shows_only_its_query():
    first = resolution("p(X) :- q(X). p(b). q(a).", "p(Y)")
    second = resolution("p(c) :- r(d). p(_). r(_).", "p(Y)")
    assert str(first) != str(second)
    assert blanks(first) == blanks(second)
    assert "p(Y)" in first.render("text", blank=True)


def test_any_other_tree_keeps_an_empty_board(tmp_path):
    trace = samples.four_queens()
    assert "♛" in trace.render("svg")
    assert not any("♛" in text or "\\u265b" in text or "(1, 3" in text for text in blanks(trace))
    trace.save(tmp_path / "blank.json", blank=True)
    blank = Trace.load(tmp_path / "blank.json")
    assert {node.outcome for node in blank.nodes} == {None}
    assert blank.render("svg") == trace.render("svg", blank=True)


@pytest.mark.parametrize("sample", [samples.course_game, samples.reopening, samples.and_or])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_correction_lies_over_its_blank(sample, lang):
    def places(blank):
        svg = sample().render("svg", blank=blank, lang=lang)
        spots = re.findall(r'class="node \w+" transform="translate\((\S+) (\S+)\)', svg)
        return sorted((round(float(x) - float(spots[0][0])), y) for x, y in spots)

    assert len(places(True)) == len(sample().nodes)
    assert places(True) == places(False)
