from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.options import MANY, search_command
from ariane.cli.parameters import Whole
from ariane.cli.puzzles import depth_first_only, path_problem
from ariane.cli.report import note
from ariane.cli.request import Request
from ariane.puzzles.river import River


@search_command("river", *MANY, methods=River.methods)
@click.argument("n", type=Whole())
@click.argument("k", type=Whole())
@click.option(
    "--narrate",
    is_flag=True,
    help="Backtrack, and list the loads and each state entered, as depth(sheep crocodiles)bank.",
)
def command(request: Request, n: int, k: int, narrate: bool) -> Problem[Any]:
    """Swap N crocodiles and N sheep across a river, in a boat for K.

    Crocodiles must never outnumber the sheep that are with them. --all and --count are about the
    shortest solutions.

    $ ariane river 3 2
    $ ariane river 3 2 --narrate
    """
    river = River(n, k)
    say = note if request.json else print

    def narrated(**limits: Any) -> Any:
        result, entered = river.depth_first_run(**limits)
        say("loads: " + " ".join(f"({x} {y})" for x, y in river.loads))
        say("run: " + " ".join(f"{d}({s.sheep} {s.crocodiles}){s.boat}" for d, s in entered))
        return result

    problem = path_problem(request, river, "crossings")
    if narrate:
        depth_first_only(request, "--narrate")
        problem.solve, problem.prints = narrated, True
    return problem
