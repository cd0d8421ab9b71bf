"""What the commands of puzzles built on `Puzzle` share."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

import ariane as ar
from ariane.base import Result, Status
from ariane.cli.answer import Problem, answer
from ariane.cli.exits import Exit
from ariane.cli.options import LONG_SEARCHES, MANY, search_options, without_workers
from ariane.cli.report import note, remark
from ariane.cli.request import Request
from ariane.cli.spreading import answer_estimate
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
    encode: Callable[[S], Any] = lambda solution: solution,
    cost: str = "",
) -> Exit:
    """Print what the request asks about a puzzle, and why if it is known to be impossible."""
    none = f"No solution: {puzzle.obstacle}." if puzzle.obstacle else "No solution."
    if puzzle.obstacle and (request.json or request.count or request.compare):
        note(none)
    if request.estimate:
        return answer_estimate(request, puzzle.estimate)

    if request.method not in (None, "propagate"):
        without_workers(request, f"--method {request.method}")
    elif request.solver == "cpsat" and request.many:
        without_workers(request, "counting or listing by --solver cpsat")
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
    return answer(request, Problem(*questions, draw or puzzle.draw, encode, cost, none))


def _make_room_for_numpy() -> None:
    """CP-SAT imports NumPy, whose BLAS exits with 1, "no solution", if it finds no memory."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    bytes(_NEEDED_BY_NUMPY)  # fails in its place
