import click

from ariane.cli.answer import answer
from ariane.cli.command import Command
from ariane.cli.options import MANY, search_options
from ariane.cli.parameters import Numbers, Whole
from ariane.cli.paths import path_problem
from ariane.cli.request import Request
from ariane.puzzles.camps import Camps


@click.command("camps", cls=Command)
@click.option(
    "--legs", type=Numbers(), default="1,1,1,2", show_default=True, help="Days between camps."
)
@click.option(
    "--capacity",
    type=Whole(),
    default=3,
    show_default=True,
    help="Days of food that the team carries.",
)
@click.option("--return", "round_trip", is_flag=True, help="Come back to the first camp.")
@search_options(*MANY, methods=Camps.methods)
def command(request: Request, legs: list[int], capacity: int, round_trip: bool) -> int:
    """Reach the last camp in the fewest days, stocking food on the way.

    Each line shows the food at every camp, with the team's camp in brackets.

    \b
    Example:
      ariane camps --legs 1,1,1,2 --capacity 4 --return
    """
    camps = Camps(legs, capacity, round_trip=round_trip)
    return answer(request, path_problem(request, camps, "days", lambda state: state._asdict()))
