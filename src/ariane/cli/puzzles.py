"""What the commands of puzzles built on `Puzzle` share."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import click

import ariane as ar
from ariane.base import Result, Status
from ariane.cli.answer import Problem, answer
from ariane.cli.exits import Exit
from ariane.cli.options import LONG_SEARCHES, MANY, search_options, without_workers
from ariane.cli.report import note, remark
from ariane.cli.request import Request
from ariane.cli.tree import Callback
from ariane.puzzles import Puzzle

S = TypeVar("S")

_NEEDED_BY_NUMPY = 150 << 20


distinct_option = click.option(
    "--distinct", is_flag=True, help="Count as one the solutions that differ only by a symmetry."
)


def puzzle_options(methods: Sequence[str]) -> Callable[[Callback], Callback]:
    shared = (*MANY, "--seed", *LONG_SEARCHES)
    return search_options(*shared, methods=methods, solvers=("ariane", "cpsat"))


def answer_puzzle(
    request: Request,
    puzzle: Puzzle[S],
    *,
    draw: Callable[[S], object] | None = None,
    cost: str = "",
) -> Exit:
    """Print what the request asks about a puzzle, and why if it is known to be impossible."""
    none = f"No solution: {puzzle.obstacle}." if puzzle.obstacle else "No solution."
    if puzzle.obstacle and (request.json or request.count or request.compare):
        note(none)
    if not request.estimate:
        _fit_to_strategy(request, puzzle)
    if request.solver == "cpsat":
        _make_room_for_numpy()
    if request.compare:
        ar.Model().solve()  # or the first method to need the engine would be charged for its import

    def solve(**keywords: Any) -> Result[S]:
        result = puzzle.solve(**keywords)
        if result.status is Status.NONE and result.reason and not puzzle.obstacle:
            remark(result.reason)
        return result

    questions = (solve, puzzle.solutions, puzzle.count)
    problem = Problem(
        *questions, draw or puzzle.draw, cost=cost, none=none, estimate=puzzle.estimate
    )
    return answer(request, problem)


def _fit_to_strategy(request: Request, puzzle: Puzzle[S]) -> None:
    """Before any work, say how the options and the puzzle's strategy bear on each other."""
    question: Any = "count" if request.count else "list" if request.many else "find"
    choices = {name: getattr(request, name) for name in ("method", "solver", "seed", "limit")}
    strategy = partial(
        puzzle.strategy, question, **{k: v for k, v in choices.items() if v is not None}
    )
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
