from dataclasses import replace
from typing import Any

import click

from ariane.cli.answer import answer
from ariane.cli.options import Request, search_options
from ariane.cli.paths import path_problem
from ariane.cli.report import note
from ariane.puzzles.river import River


@click.command()
@click.argument("n", type=int)
@click.argument("k", type=int)
@click.option(
    "--trace",
    "narrate",
    is_flag=True,
    help="Backtrack, and list the loads and each state entered, as depth(sheep crocodiles)bank.",
)
@search_options(methods=River.methods)
def command(request: Request, n: int, k: int, narrate: bool) -> int:
    """Swap N crocodiles and N sheep across a river, in a boat for K.

    Crocodiles must never outnumber the sheep that are with them. --all and --count are about the
    shortest solutions.

    \b
    Examples:
      ariane river 3 2
      ariane river 3 2 --trace
    """
    river = River(n, k)
    problem = path_problem(request, river, "crossings")
    if not narrate:
        return answer(request, problem)
    if request.method not in (None, "dfs") or request.compare or request.count or request.lists:
        raise click.UsageError("--trace shows one depth-first run; leave out the other options.")
    say = note if request.json else print

    def run(method: str | None = None, **limits: Any) -> Any:
        result, entered = river.depth_first_run(**limits)
        say("loads: " + " ".join(f"({x} {y})" for x, y in river.loads))
        say("run: " + " ".join(f"{d}({s.sheep} {s.crocodiles}){s.boat}" for d, s in entered))
        return result

    return answer(request, replace(problem, solve=run))
