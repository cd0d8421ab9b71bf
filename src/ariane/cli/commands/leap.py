from functools import partial
from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.options import MANY, search_command
from ariane.cli.parameters import Whole, setting
from ariane.cli.puzzles import depth_first_only, path_problem, weight_option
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
def command(request: Request, n: int, depth: int | None, **rules: Any) -> Problem[Any]:
    """Swap N black and N white pieces through the gap between them.

    A piece 1, 2 or 3 cells from the gap moves into it, and that distance is the cost.

    $ ariane leap 4
    $ ariane leap 4 --heuristic distance --weight 3
    $ ariane leap 3 --depth 25
    """
    leap = Leap(n, **rules)
    if depth is not None:
        depth_first_only(request, "--depth")
    problem = path_problem(request, leap, "moves" if leap.equal_costs else "cost")
    if depth is not None:
        problem.solve = partial(leap.solve_within, depth)
    return problem
