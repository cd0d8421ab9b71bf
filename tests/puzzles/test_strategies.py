"""The tables of strategies, and the choice among them."""

import subprocess
import sys
from dataclasses import replace

import pytest

import ariane as ar
from ariane.base.budget import Budget
from ariane.puzzles import Query, Strategy
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.common.strategy import count_by, find_by
from ariane.puzzles.cryptarithm import Cryptarithm
from ariane.puzzles.french import Tagging
from ariane.puzzles.independent_sets import IndependentSets
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic import MagicSquare, MagicStar
from ariane.puzzles.queens import Queens
from ariane.puzzles.rooks import Rooks
from ariane.puzzles.tables import Table

PENTAGON = [(i, (i + 1) % 5) for i in range(5)]
COUNTS = [
    (Queens(6), 4),
    (Queens(7, distinct=True), 6),
    (Rooks(4), 24),
    (KnightsTour(3, 4), 16),
    (MagicSquare(3), 8),
    (MagicStar(6), 960),
    (Table([2, 2], [2, 2]), 3),
    (Colouring(PENTAGON), 30),
    (Colouring([]), 1),
    (IndependentSets(PENTAGON), 11),
    (Cryptarithm("A+A=B"), 4),
    (Tagging("pro det/pro nom/v adv/nom"), 2),
]


@pytest.mark.parametrize(("puzzle", "count"), COUNTS, ids=lambda x: type(x).__name__)
def test_each_strategy_does_what_it_declares(puzzle, count, tmp_path):
    assert set(puzzle.methods) <= {"auto", *(strategy.name for strategy in puzzle.strategies)}
    for number, strategy in enumerate(puzzle.strategies):
        method = strategy.name if strategy.name in puzzle.methods else "auto"
        trace = ar.Trace(10) if strategy.trace else None
        query = Query("count", Budget(trace=trace), method)
        if strategy.name in ("forward", "backtrack", "exhaustive"):
            continue
        if strategy.when and not strategy.when(puzzle, query):
            continue
        with query.budget:
            if strategy.count or strategy.list:
                assert count_by(strategy, puzzle, query) == count
                assert trace is None or trace.searches
            if strategy.find or strategy.list:
                found = find_by(strategy, puzzle, replace(query, question="find"))
                assert puzzle.is_solution(found.solution)
        parallel = replace(query.parallel, checkpoint=tmp_path / str(number))
        query = Query("count", Budget(), method, parallel=parallel)
        if strategy.checkpoint and (not strategy.when or strategy.when(puzzle, query)):
            with query.budget:
                assert count_by(strategy, puzzle, query) == count
            assert parallel.checkpoint.stat().st_size


@pytest.mark.parametrize(
    ("puzzle", "question", "keywords", "name"),
    [
        (Queens(8), "find", {}, "backtracking"),
        (Queens(8), "find", {"seed": 1}, "local search"),
        (Queens(8), "find", {"workers": 2}, "backtracking"),
        (Queens(8), "find", {"checkpoint": "x"}, "the model"),
        (Queens(8), "count", {"checkpoint": "x"}, "the kernel"),
        (Queens(8), "count", {"trace": ar.Trace()}, "the model"),
        (Queens(8), "list", {}, "the model"),
        (Queens(8), "list", {"method": "purge"}, "purge"),
        (Rooks(8), "count", {"solver": "cpsat"}, "propagate"),
        (KnightsTour(6), "count", {"checkpoint": "x"}, "the model"),
        (KnightsTour(6, closed=True), "count", {"checkpoint": "x"}, "symmetry"),
    ],
)
def test_the_choice(puzzle, question, keywords, name):
    assert puzzle.strategy(question, **keywords).name == name


def test_a_strategy_may_give_up():
    class Shy(Rooks):
        strategies = (Strategy("shy", find=lambda puzzle, query: None), *Rooks.strategies)

    assert Shy(3).is_solution(Shy(3).solve().solution)


def test_one_worker_needs_nothing_that_a_browser_lacks():
    script = """
import sys, threading
sys.modules.update(loky=None, sqlite3=None, multiprocessing=None)
threading.Thread.start = None
from ariane.puzzles import magic, queens, sudoku, tiles
heard = []
options = dict(workers=1, progress=heard.append)
assert queens.Queens(8).count(**options) == len(list(queens.Queens(8).solutions(**options))) == 92
assert magic.MagicSquare(4).solve(**options) and magic.MagicSquare(3).estimate().solutions == 8
assert [result.cost for result in tiles.solve_batch([tiles.Tiles("12/_3")])] == [1]
assert len(list(sudoku.solve_batch(p.grid for p in sudoku.generate_many(2, workers=1)))) == 2
assert heard[-1].fraction == 1
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=99)
    assert ran.stderr == ""


@pytest.mark.parametrize("puzzle", [Queens(2000), KnightsTour(40)])
def test_a_checkpoint_never_trades_an_instant_answer_for_a_long_search(puzzle, tmp_path):
    with pytest.raises(ar.InputError, match="cannot resume"):
        puzzle.solve(checkpoint=tmp_path / "journal")
    assert not list(tmp_path.iterdir())
