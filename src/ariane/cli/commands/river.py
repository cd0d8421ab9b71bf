from dataclasses import replace
from typing import Any

import click

from ariane.cli.answer import answer
from ariane.cli.command import Command
from ariane.cli.options import MANY, search_options
from ariane.cli.parameters import Whole
from ariane.cli.paths import path_problem, refuse_other_searches
from ariane.cli.report import note
from ariane.cli.request import Request
from ariane.puzzles.river import River


@click.command("river", cls=Command)
@click.argument("n", type=Whole())
@click.argument("k", type=Whole())
@click.option(
    "--narrate",
    is_flag=True,
    help="Backtrack, and list the loads and each state entered, as depth(sheep crocodiles)bank.",
)
@search_options(*MANY, methods=River.methods)
def command(request: Request, n: int, k: int, narrate: bool) -> int:
    """Swap N crocodiles and N sheep across a river, in a boat for K.

    Crocodiles must never outnumber the sheep that are with them. --all and --count are about the
    shortest solutions.

    \b
    Examples:
      ariane river 3 2
      ariane river 3 2 --narrate
    """
    river = River(n, k)
    problem = path_problem(request, river, "crossings")
    if not narrate:
        return answer(request, problem)
    refuse_other_searches(request, "--narrate")
    say = note if request.json else print

    def run(method: str | None = None, **limits: Any) -> Any:
        result, entered = river.depth_first_run(**limits)
        say("loads: " + " ".join(f"({x} {y})" for x, y in river.loads))
        say("run: " + " ".join(f"{d}({s.sheep} {s.crocodiles}){s.boat}" for d, s in entered))
        return result

    return answer(request, replace(problem, solve=run))
