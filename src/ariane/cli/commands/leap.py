from dataclasses import replace
from functools import partial

import click

from ariane.cli.answer import answer
from ariane.cli.options import Request, search_options
from ariane.cli.paths import path_problem, weight_option
from ariane.puzzles.leap import HEURISTICS, Leap


@click.command()
@click.argument("n", type=int)
@click.option("--fewest-moves", is_flag=True, help="Count moves rather than their distances.")
@click.option(
    "--heuristic", type=click.Choice(HEURISTICS), default=HEURISTICS[0], show_default=True
)
@weight_option
@click.option("--depth", type=int, metavar="D", help="Search depth first, to at most D moves.")
@search_options(methods=Leap.methods)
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
    problem = path_problem(request, leap, "moves" if fewest_moves else "cost", weight=weight)
    if depth is None:
        return answer(request, problem)
    if request.method not in (None, "dfs") or request.compare or request.count or request.lists:
        raise click.UsageError("--depth asks for one depth-first run; leave out the other options.")
    limited = replace(problem, solve=partial(leap.solve_within, depth))
    return answer(replace(request, method=None), limited)
