"""Makes the command of a `Puzzle`."""

import os
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click

import ariane as ar
from ariane.base import Result, Status
from ariane.cli.answer import Problem
from ariane.cli.options import LONG_SEARCHES, MANY, search_command, without_workers
from ariane.cli.parameters import Callback, Numbers, Whole, together
from ariane.cli.report import no_solution, note, remark
from ariane.cli.request import Request
from ariane.puzzles import Puzzle

S = TypeVar("S")

_NEEDED_BY_NUMPY = 150 << 20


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


def puzzle_command(
    name: str,
    kind: type[Puzzle[Any]],
    *,
    text: Callable[[Any, Any], object] = lambda puzzle, solution: puzzle.draw(solution),
    cost: str = "",
) -> Callable[[Callable[..., Any]], click.Command]:
    """A `search_command` whose function returns a puzzle of this `kind`.

    `text(puzzle, solution)` is what is printed, and `cost` names the unit of a solution's cost.
    """
    make = search_command(
        name, *MANY, "--seed", *LONG_SEARCHES, methods=kind.methods, solvers=("ariane", "cpsat")
    )

    def decorate(function: Callback) -> click.Command:
        @wraps(function)
        def command(request: Request, **parameters: Any) -> Any:
            made = function(request, **parameters)
            return (
                _problem(request, made, partial(text, made), cost)
                if isinstance(made, kind)
                else made
            )

        return make(command)

    return decorate


def _problem(
    request: Request, puzzle: Puzzle[S], draw: Callable[[S], object], cost: str
) -> Problem[S]:
    """It says why there is no solution, if the puzzle knows."""
    none = no_solution(puzzle.obstacle)
    if puzzle.obstacle and (request.json or request.count or request.compare):
        note(none)
    if not request.estimate:
        _fit_to_strategy(request, puzzle)
    if request.solver == "cpsat":
        _make_room_for_numpy()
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


def _fit_to_strategy(request: Request, puzzle: Puzzle[S]) -> None:
    """Before any work, tell the user of options that change the strategy, or that it ignores."""
    question: Any = "count" if request.count else "list" if request.many else "find"
    plain = Request(method=request.method, solver=request.solver, seed=request.seed).keywords()
    strategy = partial(puzzle.strategy, question, limit=request.limit, **plain)
    usual = strategy()
    if request.method and not usual.split:
        without_workers(request, f"--method {request.method}")
    elif request.solver == "cpsat" and request.many:
        without_workers(request, "counting or listing by --solver cpsat")
    elif request.trace is not None and not usual.trace:
        remark("the tree is that of a general search; without --tree, a shortcut is taken")
    elif request.checkpoint and strategy(checkpoint=request.checkpoint) is not usual:
        remark("a general search keeps the journal; without --checkpoint, a shortcut is taken")
    elif request.has_workers and not usual.split:
        remark(f"{usual.name} takes one core, whatever the workers")


def _make_room_for_numpy() -> None:
    """CP-SAT imports NumPy, whose BLAS exits with 1, "no solution", if it finds no memory."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    bytes(_NEEDED_BY_NUMPY)  # this raises MemoryError first
