"""From a `Puzzle` or a `PathPuzzle` to its `Problem`, and the options that puzzles share."""

import os
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click

import ariane as ar
from ariane import puzzles
from ariane.base import Result, Status
from ariane.cli.answer import Problem
from ariane.cli.command import Command
from ariane.cli.options import LONG_SEARCHES, MANY, search_command
from ariane.cli.parameters import Amount, Callback, Numbers, Whole, together
from ariane.cli.report import note, remark
from ariane.cli.request import Request, keep_apart, overlook, refuse

S = TypeVar("S")

_NEEDED_BY_NUMPY = 150 << 20
_INFORMED = (None, "astar", "idastar", "greedy")

distinct_option = click.option(
    "--distinct", is_flag=True, help="Count as one the solutions that differ only by a symmetry."
)
chessboard_options = together(
    click.argument("n", type=Whole()),
    click.option(
        "--given", type=Numbers(), metavar="ROWS", help="Each column's row, or -1: 2,0,-1,-1."
    ),
    click.option("--by-row", is_flag=True, help="A board lists each row's column."),
    distinct_option,
)
weight_option = click.option(
    "--weight",
    type=Amount(),
    default=1,
    metavar="W",
    help="Rank by g + W * h in A*: above 1, quicker but not optimal.",
)


def puzzle_command(
    name: str,
    kind: "type[puzzles.Puzzle[Any]]",
    *,
    text: Callable[[Any, Any], object] = lambda puzzle, solution: puzzle.draw(solution),
    cost: str = "",
) -> Callable[[Callback], Command]:
    """A `search_command` whose function returns a puzzle of this `kind`.

    `text(puzzle, solution)` is what is printed, and `cost` names the unit of a solution's cost.
    """
    make = search_command(
        name, *MANY, "--seed", *LONG_SEARCHES, methods=kind.methods, solvers=("ariane", "cpsat")
    )

    def decorate(function: Callback) -> Command:
        @wraps(function)
        def command(request: Request, **parameters: Any) -> Any:
            made = function(request, **parameters)
            if isinstance(made, kind):
                return _problem(request, made, partial(text, made), cost)
            return made

        return make(command)

    return decorate


def _problem(
    request: Request, puzzle: "puzzles.Puzzle[S]", draw: Callable[[S], object], cost: str
) -> Problem[S]:
    none = _no_solution(puzzle.obstacle)
    if puzzle.obstacle and (request.json or request.count or request.compare):
        note(none)
    if not request.estimate:
        _fit_to_strategy(request, puzzle)
    if request.solver == "cpsat":
        # CP-SAT imports NumPy, whose BLAS exits with 1, "no solution", if it finds no memory.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        bytes(_NEEDED_BY_NUMPY)  # this raises MemoryError first
    if request.compare:
        ar.Model().solve()  # imports the engine, so that no method's time includes that

    def solve(**keywords: Any) -> Result[S]:
        result = puzzle.solve(**keywords)
        if result.status is Status.NONE and result.reason and not puzzle.obstacle:
            remark(result.reason)
        return result

    return Problem(
        solve, puzzle.solutions, puzzle.count, draw, cost=cost, none=none, estimate=puzzle.estimate
    )


def _fit_to_strategy(request: Request, puzzle: "puzzles.Puzzle[S]") -> None:
    """Before any work, tell the user of options that change the strategy, or that it ignores."""
    question: Any = "count" if request.count else "list" if request.many else "find"
    plain = Request(method=request.method, solver=request.solver, seed=request.seed).keywords()
    strategy = partial(puzzle.strategy, question, limit=request.limit, **plain)
    usual = strategy()
    if request.method and not usual.split:
        request.without_workers(f"--method {request.method}")
    elif request.solver == "cpsat" and request.many:
        request.without_workers("counting or listing by --solver cpsat")
    elif request.trace is not None and not usual.trace:
        remark("the tree is that of a general search; without --tree, a shortcut is taken")
    elif request.checkpoint and strategy(checkpoint=request.checkpoint) is not usual:
        remark("a general search keeps the journal; without --checkpoint, a shortcut is taken")
    elif request.has_workers and not usual.split:
        remark(f"{usual.name} takes one core, whatever the workers")


def path_problem(
    request: Request, puzzle: "puzzles.PathPuzzle[S]", cost: str, **options: Any
) -> Problem[list[S]]:
    """`cost` names the unit of a move's cost, and `options` go to the puzzle's `solve`."""
    fit_to_method(request)

    def solve(method: str = "auto", **limits: Any) -> Result[list[S]]:
        weight = request.weight if method == "astar" or not request.compare else 1
        return puzzle.solve(method=method, weight=weight, **options, **limits)

    none = _no_solution(puzzle.obstacle)
    return Problem(solve, puzzle.solutions, puzzle.count, puzzle.draw, cost=cost, none=none)


def fit_to_method(request: Request) -> None:
    """Mention a method, a heuristic or a weight that the search would ignore, and drop it."""
    because = "it is about the shortest solutions, which one method finds"
    for option in MANY:
        keep_apart(option, "--compare", because=because)
    if request.many:
        overlook("a list or count of the shortest solutions", "--method", "--weight")
        request.method = None
    if request.method not in _INFORMED:
        overlook(f"--method {request.method}", "--heuristic")
    if request.method not in (None, "astar"):
        overlook(f"--method {request.method}", "--weight")
        request.weight = 1


def depth_first_only(request: Request, option: str) -> None:
    """Refuse other searches beside an option that asks for one depth-first run."""
    others = ["--method"] if request.method not in (None, "dfs") else []
    refuse(option, *MANY, "--compare", "--weight", *others, because="it makes one depth-first run")
    request.method = None


def _no_solution(obstacle: str | None) -> str:
    return f"No solution: {obstacle}." if obstacle else "No solution."
