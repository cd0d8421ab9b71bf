import click

from ariane.cli.parameters import Whole
from ariane.cli.puzzles import distinct_option, given_rows_option, puzzle_command
from ariane.cli.request import Request
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR


@puzzle_command("queens", Queens)
@click.argument("n", type=Whole())
@given_rows_option
@distinct_option
def command(request: Request, n: int, given: list[int] | None, distinct: bool) -> Queens:
    """Place N queens so that none attacks another.

    \b
    Examples:
      ariane queens 8
      ariane queens 14 --count
      ariane queens 8 --count --compare
      ariane queens 4 --given 2,0,-1,-1
    """
    request.methods = [method for method, largest in LARGEST_FOR.items() if n <= largest]
    return Queens(n, given=given, distinct=distinct)
