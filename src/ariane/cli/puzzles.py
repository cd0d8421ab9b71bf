"""Makes the command of a `Puzzle`."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import click

import ariane as ar
from ariane.base import Result, Status
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command
from ariane.cli.exits import Exit
from ariane.cli.options import LONG_SEARCHES, MANY, search_options, without_workers
from ariane.cli.parameters import Numbers, Whole
from ariane.cli.report import no_solution, note, remark
from ariane.cli.request import Request
from ariane.cli.tree import Callback
from ariane.puzzles import Puzzle

S = TypeVar("S")

_NEEDED_BY_NUMPY = 150 << 20


distinct_option = click.option(
    "--distinct", is_flag=True, help="Count as one the solutions that differ only by a symmetry."
)


def chessboard_options(callback: Callback) -> Callback:
    distinct_option(callback)
    click.option("--by-row", is_flag=True, help="A board lists each row's column.")(callback)
    click.option(
        "--given", type=Numbers(), metavar="ROWS", help="Each column's row, or -1: 2,0,-1,-1."
    )(callback)
    return click.argument("n", type=Whole())(callback)


def puzzle_command(
    name: str,
    kind: type[Puzzle[Any]],
    *,
    text: Callable[[Any, Any], object] = lambda puzzle, solution: puzzle.draw(solution),
    cost: str = "",
) -> Callable[[Callable[..., Any]], click.Command]:
    """Make a command of a function that takes a `Request` and its own parameters.

    The function returns a puzzle of this `kind`, or an exit status if it has answered by itself.
    `text(puzzle, solution)` is what is printed, and `cost` names the unit of a solution's cost.
    """
    shared = search_options(
        *MANY, "--seed", *LONG_SEARCHES, methods=kind.methods, solvers=("ariane", "cpsat")
    )

    def decorate(function: Any) -> click.Command:
        own = click.command(name)(function)

        @click.command(name, cls=Command, params=own.params, help=own.help)
        @shared
        def command(request: Request, **parameters: Any) -> int:
            puzzle = function(request, **parameters)
            if isinstance(puzzle, int):
                return puzzle
            return _answer(request, puzzle, partial(text, puzzle), cost)

        return command

    return decorate


def _answer(request: Request, puzzle: Puzzle[S], draw: Callable[[S], object], cost: str) -> Exit:
    """Print what the request asks about a puzzle, and why if it is known to be impossible."""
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

    problem = Problem(solve, puzzle.solutions, puzzle.count, draw, cost=cost, none=none)
    return answer(request, replace(problem, estimate=puzzle.estimate))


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
