from dataclasses import replace
from functools import partial
from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.options import MANY, search_command
from ariane.cli.parameters import Whole, setting
from ariane.cli.paths import path_problem, refuse_other_searches, weight_option
from ariane.cli.request import Request
from ariane.puzzles.leap import HEURISTICS, Leap


@search_command("leap", *MANY, methods=Leap.methods)
@click.argument("n", type=Whole())
@click.option("--fewest-moves", is_flag=True, help="Count moves rather than their distances.")
@setting(
    "--heuristic",
    HEURISTICS[0],
    "The estimate of the cost that remains.",
    type=click.Choice(HEURISTICS),
)
@weight_option
@click.option("--depth", type=Whole(), metavar="D", help="Search depth first, to at most D moves.")
def command(
    request: Request, n: int, fewest_moves: bool, heuristic: str, weight: float, depth: int | None
) -> Problem[Any]:
    """Swap N black and N white pieces through the gap between them.

    A piece 1, 2 or 3 cells from the gap moves into it, and that distance is the cost.

    \b
    Examples:
      ariane leap 4
      ariane leap 4 --heuristic distance --weight 3
      ariane leap 3 --depth 25
    """
    leap = Leap(n, fewest_moves=fewest_moves, heuristic=heuristic)
    unit = "moves" if fewest_moves else "cost"
    if depth is None:
        return path_problem(request, leap, unit, weight=weight)
    refuse_other_searches(request, "--depth")
    request.method = None
    problem = path_problem(request, leap, unit)
    return replace(problem, solve=partial(leap.solve_within, depth))
