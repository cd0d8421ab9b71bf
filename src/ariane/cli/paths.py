"""What the commands that print a sequence of moves share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from ariane.cli.answer import Problem
from ariane.cli.command import keep_apart, overlook, refuse
from ariane.cli.options import MANY
from ariane.cli.parameters import Amount
from ariane.cli.report import no_solution
from ariane.cli.request import Request
from ariane.puzzles import PathPuzzle

S = TypeVar("S")

_INFORMED = (None, "astar", "idastar", "greedy")

weight_option = click.option(
    "--weight",
    type=Amount(),
    default=1,
    metavar="W",
    help="Rank by g + W * h in A*: above 1, quicker but not optimal.",
)


def weight_used(request: Request, weight: float) -> float:
    """The weight that the method takes. A heuristic or a weight that it ignores is mentioned."""
    if request.method not in _INFORMED:
        overlook(f"--method {request.method}", "--heuristic")
    if request.method in (None, "astar"):
        return weight
    overlook(f"--method {request.method}", "--weight")
    return 1


def refuse_other_searches(request: Request, option: str) -> None:
    """For an option that asks for one depth-first run."""
    because = "it makes one depth-first run"
    refuse(option, *MANY, "--compare", "--weight", because=because)
    if request.method not in (None, "dfs"):
        refuse(option, "--method", because=because)


def path_problem(
    request: Request,
    puzzle: PathPuzzle[S],
    cost: str,
    encode: Callable[[S], Any] = lambda state: state,
    weight: float = 1,
    **options: Any,
) -> Problem[list[S]]:
    """`encode` gives the JSON of a state, and `options` go to the puzzle's `solve`."""
    for option in MANY:
        because = "it is about the shortest solutions, which one method finds"
        keep_apart(option, "--compare", because=because)
    if request.many:
        overlook("a list or count of the shortest solutions", "--method", "--weight")
        request.method = None
    weight = weight_used(request, weight)

    def solve(method: str = "auto", **limits: Any) -> Any:
        weighted = weight != 1 and (not request.compare or method == "astar")
        return puzzle.solve(method=method, weight=weight if weighted else 1, **options, **limits)

    return Problem(
        solve,
        puzzle.solutions,
        puzzle.count,
        draw=puzzle.draw,
        encode=lambda path: [encode(state) for state in path],
        cost=cost,
        none=no_solution(puzzle.obstacle),
    )
