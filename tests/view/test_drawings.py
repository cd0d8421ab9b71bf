"""The pictures of states."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from ariane import InputError, Trace, graphs
from ariane.puzzles import sudoku
from ariane.puzzles.queens import Queens
from ariane.view import Board, Cell
from ariane.view.drawings import drawings_of
from ariane.view.figures import elements_of
from ariane.view.style import ADVANCE


@pytest.mark.parametrize("method", ["naive", "purge", "wipe-out", "independent-set"])
@pytest.mark.parametrize("given", [None, [-1, -1, -1, -1, 2, -1]])
def test_a_board_shows_only_the_queens_placed(method, given):
    trace = Trace()
    Queens(6, given=given).count(method=method, trace=trace)
    for node in trace.nodes:
        rows = node.search.draw(node.state).rows
        queens = [(r, c) for r in range(6) for c in range(6) if rows[r][c].text]
        for line in (lambda r, c: r, lambda r, c: r + c, lambda r, c: r - c):
            assert len({line(*queen) for queen in queens}) == len(queens)
        if node.outcome and node.outcome.value == "solution":
            assert len(queens) == 6


@pytest.mark.parametrize("last", [10, 12, 16, 25, 64, 120])
def test_long_notes_stand_apart(last):
    svg = ElementTree.fromstring(Board([[Cell(notes=list(map(str, range(1, last + 1))))]]).svg())
    notes = [element for element in svg if element.tag.endswith("text")]
    assert len(notes) == last
    for left, right in pairwise(notes):
        letter = float(left.get("font-size")) * ADVANCE
        gap = (
            float(right.get("x")) - float(left.get("x")) - letter * len(left.text + right.text) / 2
        )
        assert left.get("y") != right.get("y") or gap > 0.8 * letter


def test_boards_saved_as_changes_are_the_boards_drawn():
    chance = random.Random(1)
    cells = [Cell(), Cell("Q"), Cell("Q", "given"), Cell(notes=["1", "2"])]

    def figure():
        rows = [chance.choices(cells, k=chance.choice([2, 2, 2, 3])) for _ in range(2)]
        return Board(rows, chequered=chance.random() < 0.2) if chance.random() < 0.9 else "text"

    figures = [figure() for _ in range(300)]
    trace = Trace(draw=figures.__getitem__)
    for number in range(len(figures)):
        trace.node(None, "node", number)
    assert list(drawings_of(trace._record)) == list(map(elements_of, figures))


def test_an_explanation_writes_one_value_at_each_step():
    trace = Trace()
    list(sudoku.explain("1..4..1..3..4..3", trace=trace))
    boards = [node.search.draw(node.state) for node in trace.nodes]
    written = [sum(bool(cell.text) for row in board.rows for cell in row) for board in boards]
    assert written == list(range(6, 17))


def test_a_round_of_floyd_shows_the_distances_that_it_improved():
    trace = Trace()
    graphs.floyd_warshall([("a", "b", 3), ("b", "c", 0.5)], trace=trace)
    node = trace.nodes[1]
    rows = node.search.draw(node.state).rows
    assert rows[1] == [Cell("a", "given"), Cell("0"), Cell("3"), Cell("3.5", "focus")]
    assert rows[3] == [Cell("c", "given"), Cell("∞"), Cell("∞"), Cell("0")]


@pytest.mark.parametrize("show", [str, Board.svg])
@pytest.mark.parametrize("stranger", [3, "Q", None])
def test_a_board_names_the_place_that_holds_no_cell(show, stranger):
    with pytest.raises(InputError, match="row 1, column 0 of a Board must be a Cell"):
        show(Board([[Cell("1"), Cell()], [stranger, Cell()]]))
