import csv
import hashlib
import random
import threading
from collections import Counter

import pytest

from ariane import InputError, InputWarning, Outcome, Status, Stopped
from ariane.graphs import Graph
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku import Grid, alternating
from tests.support import Recorder, both_kernels, kernels, shared

PUZZLE = "250030901010004000407000208005200000000098100040003000000360072070000003903000604"
SOLUTION = "258736941619824357437915268395271486762498135841653729184369572576142893923587614"
HARD = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3"
every_method = pytest.mark.parametrize("method", sudoku.METHODS)


def obeys(solution, puzzle):
    """The rules, checked without the package's own tables."""
    (height, width), rows = puzzle.box, solution.rows
    size = height * width
    zones = [
        [rows[top + r][left + c] for r in range(height) for c in range(width)]
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]
    units = [*rows, *zip(*rows, strict=True), *zones]
    kept = all(clue in (0, v) for clue, v in zip(puzzle.cells, solution.cells, strict=True))
    return kept and all(sorted(unit) == list(range(1, size + 1)) for unit in units)


def holed(box, share, seed):
    chance, full = random.Random(seed), sudoku.solve(Grid.empty(box)).solution
    return Grid([value * (chance.random() < share) for value in full.cells], box)


@every_method
@both_kernels
def test_the_catalogues_answers(method):
    assert [grid.line() for grid in sudoku.solutions(PUZZLE, method=method)] == [SOLUTION]
    assert sudoku.count(Grid.empty(2), method=method) == 288
    assert sudoku.count(Grid.empty(2), method=method, limit=5) == 5


@both_kernels
def test_the_catalogues_counts_of_placements():
    assert sudoku.solve(PUZZLE, method="backtrack").stats.nodes == 13413
    assert sudoku.count(PUZZLE, method="backtrack").stats.nodes == 15320
    first = sudoku.solve(Grid.empty(3), method="backtrack")
    assert first.stats.nodes == 391
    assert first.solution.line().startswith("123456789456789123789123456214365897365897214")


@pytest.mark.parametrize(
    ("box", "share"), [((2, 2), 0.2), ((2, 3), 0.4), ((3, 2), 0.4), ((2, 4), 0.52), ((3, 3), 0.5)]
)
def test_every_method_lists_what_plain_backtracking_does(box, share):
    for seed in range(12):
        puzzle = holed(box, share, seed)
        if seed % 2:  # a clue that breaks no rule, but may leave no solution
            cell = puzzle.first_empty()
            puzzle = puzzle.with_value(cell, puzzle.candidates(cell)[-1])
        expected = sorted(grid.cells for grid in sudoku.solutions(puzzle, method="backtrack"))
        assert all(obeys(Grid(cells, box), puzzle) for cells in expected[:5])
        for method in set(sudoku.METHODS) - {"backtrack"}:
            found = sorted(grid.cells for grid in sudoku.solutions(puzzle, method=method))
            assert found == expected, (method, puzzle)


@pytest.mark.parametrize(
    ("box", "share"), [((3, 4), 0.3), (4, 0), (5, 0.45), (6, 0.3), ((5, 8), 0.1), (8, 0), (8, 0.75)]
)
def test_large_grids(box, share):
    puzzle = Grid.empty(box) if not share else holed(box, share, 1)
    found = list(sudoku.solutions(puzzle, limit=2))
    assert found
    assert len(set(found)) == len(found)
    assert all(obeys(solution, puzzle) for solution in found)


@pytest.mark.parametrize("most_remembered", [2, 100])
def test_taking_turns_with_clause_learning_loses_and_repeats_nothing(monkeypatch, most_remembered):
    monkeypatch.setattr(alternating, "_CANDIDATES_FOR_A_NODE", 10_000)
    monkeypatch.setattr(alternating, "_MOST_REMEMBERED", most_remembered)
    learnt = 0
    for seed in range(8):
        puzzle = holed((4, 5), 0.54, seed)
        with sudoku.solutions(puzzle) as search:
            assert Counter(search) == Counter(sudoku.solutions(puzzle, method="kernel"))
        learnt += "propagations" in search.stats
    assert learnt


def test_clause_learning_on_groups_too_long_for_pairs():
    puzzle = Grid.empty((3, 6))
    assert obeys(sudoku.solve(puzzle, method="sat").solution, puzzle)


@both_kernels
def test_every_public_file():
    with shared("data/sudoku/expected.tsv").open() as table:
        files = list(csv.DictReader(table, delimiter="\t"))
    for file in files:
        answers = list(sudoku.solve_batch(shared(f"data/sudoku/{file['file']}"), unique=True))
        assert len(answers) == int(file["puzzles"]), file
        assert {answer.grid.size for answer in answers} == {int(file["size"])}
        if file["solutions"] == "several":
            assert answers[0].verdict == "multiple"
        elif file["solutions"] == "unique":
            glue = "" if file["size"] == "9" else " "
            text = "".join(glue.join(map(str, a.solution.cells)) + "\n" for a in answers)
            assert hashlib.sha256(text.encode()).hexdigest() == file["solutions_sha256"], file


@both_kernels
def test_published_counts(cli):
    path = shared("data/sudoku/tdoku-counts.txt")
    expected = [line.split(":")[1] for line in path.read_text().split()]
    assert cli("sudoku", "solve", path, "--count").out.split() == expected


def test_the_portable_kernel_searches_as_the_vector_one_does(cli):
    arguments = ["sudoku", "solve", str(shared("data/sudoku/top1465.txt")), "--unique", "--stats"]
    with kernels("portable"):
        portable = cli(*arguments)
    with kernels("vector"):
        default = cli(*arguments)
    assert portable.out == default.out
    assert portable.err.split("seconds")[0] == default.err.split("seconds")[0]


@every_method
def test_clashing_clues_are_named(method):
    with pytest.raises(InputError, match="r1c1 and r1c3 both hold 2 in row 1"):
        sudoku.solve("252" + PUZZLE[3:], method=method)


@every_method
@both_kernels
def test_limits(method):
    result = sudoku.solve(HARD, method=method, node_limit=2)
    assert (result.status, result.reason) == (Status.STOPPED, "node_limit")
    assert result.stats.nodes <= 2
    with pytest.raises(Stopped, match="time limit"):
        sudoku.count(Grid.empty(3), method=method, timeout=0.02)
    cancel = threading.Event()
    cancel.set()
    assert sudoku.solve(HARD, method=method, cancel=cancel).reason == "cancel"


@every_method
def test_a_trace_shows_the_search(method):
    puzzle, heard = holed(2, 0.2, 3), Recorder()
    count = sudoku.count(puzzle, method=method, trace=heard)
    assert count == sudoku.count(puzzle) > 1
    if method != "sat":
        assert heard.count(Outcome.SOLUTION) == count
    solved = next(node for node in heard.nodes if node.outcome == Outcome.SOLUTION)
    assert sudoku.parse(str(heard.draw(solved.state))).solves(puzzle)
    assert sudoku.count(puzzle, method=method, trace=Recorder(room=2)) == count


@pytest.mark.parametrize(("method", "roots"), [("backtrack", 1), ("propagate", 0)])
def test_a_trace_has_the_nodes_that_were_counted(method, roots):
    puzzle, heard = sudoku.parse("2587" + PUZZLE[4:-1] + "0"), Recorder()
    stats = sudoku.count(puzzle, method=method, trace=heard).stats
    assert stats.nodes == sudoku.count(puzzle, method=method).stats.nodes
    assert len(heard.nodes) == stats.nodes + roots
    assert heard.count(Outcome.FAILURE) == stats.failures


@every_method
@both_kernels
def test_a_batch_keeps_its_order(method):
    grids = [PUZZLE, Grid.empty(2), "252" + PUZZLE[3:], "256" + PUZZLE[3:], PUZZLE, "12345"]
    answers = sudoku.solve_batch(grids, unique=True, method=method)
    with pytest.warns(InputWarning, match="r1c1 and r1c3"):
        verdicts = [next(answers).verdict for _ in range(5)]
    assert verdicts == ["solved", "multiple", "none", "none", "solved"]
    with pytest.raises(InputError, match="grid 6"):
        next(answers)


@both_kernels
def test_a_clash_at_any_two_cells_leaves_no_solution_in_a_batch():
    empty = Grid.empty(3)
    pairs = [(a, b) for a, peers in sudoku.conflict_graph(3).items() for b in peers if a < b]
    grids = [empty.with_value(a, 5).with_value(b, 5) for a, b in pairs]
    grids.append(Grid.empty(4).with_value(0, 7).with_value(1, 7))
    with pytest.warns(InputWarning):
        assert {answer.verdict for answer in sudoku.solve_batch(grids)} == {"none"}


def test_colouring_heeds_its_limits_while_it_builds_the_graph(monkeypatch):
    cancel, edges, add_edge = threading.Event(), Counter(), Graph.add_edge

    def add_and_cancel(*arguments):
        edges["added"] += 1
        cancel.set()
        add_edge(*arguments)

    monkeypatch.setattr(Graph, "add_edge", add_and_cancel)
    result = sudoku.solve(Grid.empty(4), method="colouring", cancel=cancel)
    assert result.status is Status.STOPPED
    assert edges["added"] < 100
