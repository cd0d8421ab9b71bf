"""What the commands that print a sequence of moves share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from ariane.cli.answer import Problem
from ariane.cli.options import Request
from ariane.puzzles import PathPuzzle

S = TypeVar("S")

weight_option = click.option(
    "--weight",
    type=click.FloatRange(min=0),
    default=1,
    metavar="W",
    help="Rank by g + W * h in A*: above 1, quicker but not optimal.",
)


def path_problem(
    request: Request,
    puzzle: PathPuzzle[S],
    cost: str,
    encode: Callable[[S], Any] = lambda state: state,
    weight: float = 1,
    **options: Any,
) -> Problem[list[S]]:
    """`encode` gives the JSON of a state, and `options` go to the puzzle's `solve`."""
    if (request.count or request.lists) and (request.method or request.compare or weight != 1):
        raise click.UsageError(
            "--all, --limit and --count are about the shortest solutions, which one method finds; "
            "leave out --method, --compare and --weight."
        )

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
        none=f"No solution: {puzzle.obstacle}." if puzzle.obstacle else "No solution.",
    )
