"""The board of a failed node marks the squares that made it fail."""

import random
import re
from itertools import product

import pytest

from ariane import Trace
from ariane.graphs.matching import hall_violator
from ariane.puzzles import sudoku
from ariane.puzzles.queens import Queens
from ariane.view.drawings import drawings_of

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def marked(trace):
    """Each failure's cause and its marked squares. No other node has any."""
    failures = []
    for node, elements in zip(trace.nodes, drawings_of(trace._record), strict=True):
        cells = [element for element in elements if element[0] == "cell"]
        squares = {(row, column) for _, row, column, _, role, _ in cells if role == "clash"}
        assert bool(squares) == (node.outcome == "failure"), node
        if squares:
            failures.append((node.facts.get("failed") or node.facts.get("reason"), squares))
    assert failures
    return failures


@pytest.mark.parametrize("method", ["naive", "purge", "wipe-out"])
def test_the_column_that_has_no_safe_row_is_marked(method):
    Queens(6).count(method=method, trace=(trace := Trace()))
    for cause, squares in marked(trace):
        assert squares == {(row, int(cause.split()[-1])) for row in range(6)}


def test_every_failure_of_the_model_of_queens_is_marked():
    Queens(7).count(method="propagate", trace=(trace := Trace()))
    assert all(len(squares) < 25 for _, squares in marked(trace))


@pytest.mark.parametrize("method", ["backtrack", "propagate", "colouring"])
def test_the_cell_or_the_unit_that_a_failure_names_is_marked(method):
    sudoku.solve(HARD, method=method, trace=(trace := Trace()), node_limit=120)
    for cause, squares in marked(trace):
        if cell := re.search(r"r(\d)c(\d)", cause):
            assert (int(cell[1]) - 1, int(cell[2]) - 1) in squares
        elif row := re.search(r"no place in row (\d)", cause):
            assert {(int(row[1]) - 1, column) for column in range(9)} <= squares


def test_a_crowd_is_found_exactly_when_no_assignment_exists():
    rng = random.Random(1)
    for _ in range(300):
        options = {key: rng.sample(range(5), rng.randint(0, 3) or 1) for key in range(5)}
        crowd = hall_violator(options)
        assert bool(crowd) != any(len(set(values)) == 5 for values in product(*options.values()))
        assert not crowd or len({value for key in crowd for value in options[key]}) < len(crowd)
