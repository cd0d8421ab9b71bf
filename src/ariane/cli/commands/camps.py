from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.options import MANY, search_command
from ariane.cli.parameters import Numbers, setting
from ariane.cli.puzzles import path_problem
from ariane.cli.request import Request
from ariane.puzzles.camps import Camps


@search_command("camps", *MANY, methods=Camps.methods)
@setting("--legs", "1,1,1,2", "Days between camps.", type=Numbers())
@setting("--capacity", 3, "Days of food that the team carries.")
@click.option("--return", "round_trip", is_flag=True, help="Come back to the first camp.")
def command(request: Request, legs: list[int], capacity: int, round_trip: bool) -> Problem[Any]:
    """Reach the last camp in the fewest days, stocking food on the way.

    Each line shows the food at every camp, with the team's camp in brackets.

    $ ariane camps --legs 1,1,1,2 --capacity 4 --return
    """
    problem = path_problem(request, Camps(legs, capacity, round_trip=round_trip), "days")
    problem.encode = lambda path: [state._asdict() for state in path]
    return problem
