from dataclasses import replace
from functools import partial

import click

from ariane.cli.answer import answer
from ariane.cli.command import Command
from ariane.cli.options import MANY, search_options
from ariane.cli.parameters import Whole
from ariane.cli.paths import path_problem, refuse_other_searches, weight_option
from ariane.cli.request import Request
from ariane.puzzles.leap import HEURISTICS, Leap


@click.command("leap", cls=Command)
@click.argument("n", type=Whole())
@click.option("--fewest-moves", is_flag=True, help="Count moves rather than their distances.")
@click.option(
    "--heuristic",
    type=click.Choice(HEURISTICS),
    default=HEURISTICS[0],
    show_default=True,
    help="The estimate of the cost that remains.",
)
@weight_option
@click.option("--depth", type=Whole(), metavar="D", help="Search depth first, to at most D moves.")
@search_options(*MANY, methods=Leap.methods)
def command(
    request: Request, n: int, fewest_moves: bool, heuristic: str, weight: float, depth: int | None
) -> int:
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
        return answer(request, path_problem(request, leap, unit, weight=weight))
    refuse_other_searches(request, "--depth")
    request.method = None
    problem = path_problem(request, leap, unit)
    return answer(request, replace(problem, solve=partial(leap.solve_within, depth)))
