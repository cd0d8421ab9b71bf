"""Every engine and puzzle is asked the same questions, and held to docs/results.md."""

import inspect
import math
import pickle
import threading
from dataclasses import dataclass
from functools import partial

import pytest

import ariane as ar
from ariane import Status, games, graphs, puzzles, sat, search
from ariane.prolog import Prolog
from ariane.puzzles import cryptarithm, french, magic, maze, sudoku, tiles
from tests.api.reference import PUZZLES
from tests.support import Recorder


@dataclass
class Problem:
    """The questions that a problem answers. Those given to `SOLVABLE` all need some search."""

    solve: object = None
    solutions: object = None
    count: object = None
    number: int | None = None
    methods: tuple = ()
    puzzle: object = None


def of(thing, number, *arguments, methods=()):
    questions = (getattr(thing, name) for name in ("solve", "solutions", "count"))
    return Problem(*(partial(ask, *arguments) for ask in questions), number, methods)


def of_puzzle(puzzle, number):
    problem = of(puzzle, number, methods=puzzle.methods)
    problem.puzzle = puzzle
    return problem


def permutations(n, values, objective=False):
    m = ar.Model()
    x = m.ints(n, range(values))
    m.add(a != b for i, a in enumerate(x) for b in x[:i])
    if objective:
        m.maximize(x[0] - x[1])
    return m


def grid_steps(cell):
    x, y = cell
    return [(after, 1) for after in [(x + 1, y), (x, y + 1)] if max(after) <= 2]


def path_searches(goal):
    steps, plain = ((0, 0), grid_steps, goal), ((0, 0), lambda c: dict(grid_steps(c)), goal)
    weighted = [search.astar, search.idastar, search.uniform_cost, search.branch_and_bound]
    unweighted = [search.bfs, search.dfs, search.iterative_deepening]
    searches = {
        **{f.__name__: partial(f, *steps) for f in weighted},
        **{f.__name__: partial(f, *plain) for f in unweighted},
        "greedy": partial(search.greedy, *steps, lambda cell: 0),
        "depth_limited": partial(search.depth_limited, *plain, 9),
        "depth-first bound": partial(search.branch_and_bound, *steps, depth_first=True),
        "aostar": partial(
            search.aostar, (0, 0), lambda c: [([a], cost) for a, cost in grid_steps(c)], goal
        ),
    }
    return {name: Problem(solve) for name, solve in searches.items()} | {
        "shortest paths": Problem(
            solutions=partial(search.all_shortest_paths, *steps),
            count=partial(search.count_shortest_paths, *steps),
            number=6 if goal == (2, 2) else 0,
        )
    }


def orders(graph, number):
    questions = graphs.topological_order, graphs.topological_orders, graphs.count_topological_orders
    return Problem(*(partial(ask, graph) for ask in questions), number)


def words(letters):
    return partial(
        search.backtrack, "", lambda w: [w + c for c in letters if c not in w], lambda w: len(w) > 2
    )


def queries(goal, number):
    return Problem(None, partial(PROLOG.query, goal), partial(PROLOG.count, goal), number)


PROLOG = Prolog()
CLAUSES = [[1, 2, 3], [-1, -2, -3]]
CONTRADICTION = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
PENTAGON = [(i, (i + 1) % 5) for i in range(5)]
DIAMOND = [(1, 2), (1, 3), (2, 4), (3, 4)]
TREE = [[3, 5], [2, 9]]

SOLVABLE = {
    "model": of(permutations(3, 3), 6, methods=ar.cp.METHODS),
    "objective": of(permutations(3, 3, objective=True), 6, methods=ar.cp.METHODS),
    "improving": Problem(solutions=permutations(3, 3, objective=True).improving),
    "sat": of(sat, 6, CLAUSES, methods=sat.METHODS),
    "sat.Solver": of(sat.Solver(CLAUSES), 6),
    "prolog": queries("member(X, [a, b, c])", 3),
    "backtrack": Problem(solutions=words("abc"), number=6),
    **path_searches((2, 2)),
    **{
        f"games.{f.__name__}": Problem(partial(f, TREE))
        for f in (games.minimax, games.alphabeta, games.best_move, games.solve)
    },
    "orders": orders(DIAMOND, 2),
    "floyd_warshall": Problem(partial(graphs.floyd_warshall, DIAMOND)),
    "cycle_cover": Problem(partial(graphs.cycle_cover, DIAMOND)),
    "sudoku": of(sudoku, 12, "1234" + "." * 12, methods=sudoku.METHODS),
    "sudoku.explain": Problem(solutions=partial(sudoku.explain, "1..4..1..3..4..3")),
    "sudoku.solve_batch": Problem(solutions=partial(sudoku.solve_batch, ["." * 16] * 3), number=3),
    "cryptarithm.generate": Problem(
        solutions=partial(cryptarithm.generate, ["send", "more", "money"]), number=1
    ),
    "queens": of_puzzle(puzzles.queens.Queens(6), 4),
    "rooks": of_puzzle(puzzles.rooks.Rooks(3, given=[0, -1, -1], distinct=True), 2),
    "cryptarithm": of_puzzle(cryptarithm.Cryptarithm("A + A = B"), 4),
    "square": of_puzzle(magic.MagicSquare(3), 8),
    "star": of_puzzle(magic.MagicStar(6, ring=True, distinct=True), 6),
    "hexagon": of_puzzle(magic.MagicHexagon(3, distinct=True), 1),
    "cube": of_puzzle(magic.MagicCube(3, distinct=True), 4),
    "upside-down": of_puzzle(magic.UpsideDownSquare(1, digits=1), 4),
    "table": of_puzzle(puzzles.tables.Table([2, 2], [2, 2]), 3),
    "knight": of_puzzle(puzzles.knight.KnightsTour(3, 4), 16),
    "colouring": of_puzzle(puzzles.colouring.Colouring(PENTAGON), 30),
    "independent": of_puzzle(puzzles.independent_sets.IndependentSets(PENTAGON), 11),
    "tagging": of_puzzle(french.Tagging("pro det/pro nom/v adv/nom"), 2),
    "river": of_puzzle(puzzles.river.River(1, 2), None),
    "camps": of_puzzle(puzzles.camps.Camps([1, 1, 1], 3), None),
    "leap": of_puzzle(puzzles.leap.Leap(1), None),
    "maze": of_puzzle(maze.Maze(maze.parse_map("S..\n...\n..G")), 6),
    "route": of_puzzle(puzzles.route.Route(DIAMOND, 1, 4), 2),
    "tiles": of_puzzle(tiles.Tiles("_3/21"), 2),
    "derivation": of_puzzle(french.Derivation("désinformation"), None),
}
UNSOLVABLE = {
    "model": of(permutations(3, 2), 0),
    "objective": of(permutations(3, 2, objective=True), 0),
    "sat": of(sat, 0, CONTRADICTION),
    "sat.Solver": of(sat.Solver(CONTRADICTION), 0),
    "prolog": queries("member(z, [a, b, c])", 0),
    "backtrack": Problem(solutions=words("ab")),
    **path_searches((3, 3)),
    "orders": orders(PENTAGON, 0),
    "floyd_warshall": Problem(partial(graphs.floyd_warshall, [(1, 2, 1), (2, 1, -2)])),
    "sudoku": of(sudoku, 0, "123....4........"),
    "queens": of_puzzle(puzzles.queens.Queens(3), 0),
    "square": of_puzzle(magic.MagicSquare(2), 0),
    "colouring": of_puzzle(puzzles.colouring.Colouring(PENTAGON, 2), 0),
    "tagging": of_puzzle(french.Tagging("det det", forbidden=["det det"]), 0),
    "tiles": of_puzzle(tiles.Tiles("21/3_"), 0),
    "maze": of_puzzle(maze.Maze(maze.parse_map("S#G")), 0),
}
# Generate-and-test would take ages on these.
TOO_LARGE_FOR_TEXTBOOKS = {"square", "star", "hexagon", "cube", "knight", "colouring"}


def asking(*questions, among=SOLVABLE):
    cases = [
        pytest.param(getattr(problem, question), problem, id=f"{name}-{question}")
        for name, problem in among.items()
        for question in questions
        if getattr(problem, question)
    ]
    return pytest.mark.parametrize(("ask", "problem"), cases)


every_question = asking("solve", "solutions", "count")


def completed(answer):
    if isinstance(answer, ar.Solutions):
        list(answer)
    return answer


def check_stats(stats):
    assert isinstance(stats, ar.Stats)
    assert (type(stats.nodes), type(stats.failures), type(stats.seconds)) == (int, int, float)
    assert all(value >= 0 for value in stats.values())


def test_no_puzzle_is_left_out():
    modules = [getattr(puzzles, name) for name in PUZZLES]
    public = [getattr(module, name) for module in modules for name in module.__all__]
    kinds = (puzzles.Puzzle, puzzles.PathPuzzle)
    classes = {c for c in public if inspect.isclass(c) and issubclass(c, kinds)}
    asked = {type(problem.puzzle) for problem in SOLVABLE.values()}
    assert [c for c in classes - asked if not inspect.isabstract(c)] == []


@asking("solve")
def test_one_answer(ask, problem):
    result = ask()
    assert isinstance(result, ar.Result)
    assert result
    assert result.status in (Status.SOLVED, Status.OPTIMAL)
    assert result.solution is not None
    assert result.reason is None
    if result.status is Status.OPTIMAL:
        assert result.bound == result.cost
    check_stats(result.stats)
    assert result.stats.seconds > 0
    if problem.puzzle:
        assert problem.puzzle.is_solution(result.solution)
        assert str(problem.puzzle.draw(result.solution))
        assert pickle.loads(pickle.dumps(result)) == result


@asking("solve", "solutions", "count", among=UNSOLVABLE)
def test_no_answer(ask, problem):
    answer = ask()
    if isinstance(answer, ar.Result):
        assert not answer
        assert answer.status is Status.NONE
        assert (answer.solution, answer.cost, answer.bound) == (None, None, None)
        if obstacle := getattr(problem.puzzle, "obstacle", None):
            assert answer.reason == obstacle
    else:
        assert (answer if isinstance(answer, int) else len(list(answer))) == 0
    check_stats(answer.stats)


@asking("solutions")
def test_a_listing(ask, problem):
    listing = ask()
    assert isinstance(listing, ar.Solutions)
    found = list(listing)
    assert len(found) == (problem.number or len(found)) > 0
    assert problem.count is None or problem.count() == len(found)
    assert problem.puzzle is None or all(map(problem.puzzle.is_solution, found))
    check_stats(listing.stats)
    assert list(listing) == []
    assert [len(list(ask(limit=n))) for n in (0, 1, 10**30)] == [0, 1, len(found)]
    with ask() as closed:
        next(closed)
    assert list(closed) == []


@asking("count")
def test_a_count(ask, problem):
    count = ask()
    assert isinstance(count, ar.Count)
    check_stats(count.stats)
    assert [ask(limit=n) for n in (0, 1, 10**30)] == [0, 1, count]


@pytest.mark.parametrize("name", [name for name, problem in SOLVABLE.items() if problem.methods])
def test_methods_agree(name):
    problem = SOLVABLE[name]
    best = problem.solve(method="auto")
    for method in ["propagate"] if name in TOO_LARGE_FOR_TEXTBOOKS else problem.methods:
        result = problem.solve(method=method)
        assert result
        assert result.status is not Status.OPTIMAL or result.cost == best.cost
        if not isinstance(problem.puzzle, puzzles.PathPuzzle):
            assert problem.count(method=method) == problem.number
    with pytest.raises(ar.InputError, match="unknown method 'fast'; choose from auto"):
        problem.solve(method="fast")


def already_set():
    event = threading.Event()
    event.set()
    return event


@every_question
@pytest.mark.parametrize("limit", ["timeout", "node_limit", "cancel"])
def test_a_limit_that_is_already_reached(ask, problem, limit):
    keywords = {limit: already_set() if limit == "cancel" else 0}
    if ask is problem.solve:
        ending = ask(**keywords)
        assert ending.status is Status.STOPPED
        if ending.solution is None:
            with pytest.raises(ar.Stopped):
                bool(ending)
    else:
        with pytest.raises(ar.Stopped) as raised:
            completed(ask(**keywords))
        ending = raised.value
        assert ending.count == 0
    assert ending.reason == limit
    check_stats(ending.stats)


@every_question
def test_limits_that_are_not_reached_change_nothing(ask, problem):
    generous = {"timeout": math.inf, "node_limit": 10**30, "cancel": threading.Event()}
    free, limited = ask(), ask(**generous)
    if isinstance(free, ar.Solutions):
        free, limited = list(free), list(limited)
    if isinstance(getattr(free, "solution", None), graphs.AllPairs):
        free, limited = free.solution.distances, limited.solution.distances
    assert free == limited


@every_question
def test_a_trace_hears_the_search(ask, problem):
    heard = Recorder(room=20)
    completed(ask(trace=heard, **{} if ask is problem.solve else {"limit": 1}))
    assert heard.nodes


@every_question
def test_misuse_is_refused_at_the_call_and_by_name(ask, problem):
    misuses = [
        *(("timeout", value) for value in (-1, math.nan, "1", True)),
        *(("node_limit", value) for value in (-1, 1.5, True)),
        *(("limit", value) for value in (-1, 1.0, True)),
        *(("seed", value) for value in (-1, 0.5, True)),
        ("workers", 0),
        ("cancel", True),
        ("trace", "tree.html"),
        ("timout", 1),
    ]
    for keyword, value in misuses:
        with pytest.raises(ar.InputError, match=keyword):
            ask(**{keyword: value})


@pytest.mark.parametrize("size", [True, 4.0, "4", -1, None])
@pytest.mark.parametrize(
    "sized",
    [
        lambda n: ar.Model().bools(n),
        lambda n: puzzles.river.River(n, 2),
        *(sat.pigeonhole, sat.random_formula, sudoku.generate_many, magic.construct),
        *(puzzles.queens.Queens, puzzles.rooks.Rooks, puzzles.knight.KnightsTour),
        *(magic.MagicSquare, magic.MagicStar, magic.MagicHexagon, magic.MagicCube),
        *(magic.UpsideDownSquare, puzzles.leap.Leap, puzzles.tictactoe.TicTacToe),
        *(puzzles.connect4.ConnectFour, puzzles.dodgem.Dodgem),
    ],
)
def test_a_size_is_a_whole_number(sized, size):
    with pytest.raises(ar.InputError):
        sized(size)
