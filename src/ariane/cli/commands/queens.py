import click

from ariane.cli.command import Command
from ariane.cli.parameters import Numbers, Whole
from ariane.cli.puzzles import answer_puzzle, distinct_option, puzzle_options
from ariane.cli.request import Request
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR


@click.command("queens", cls=Command)
@click.argument("n", type=Whole())
@click.option(
    "--given", type=Numbers(), metavar="ROWS", help="Each column's row, or -1: 2,0,-1,-1."
)
@distinct_option
@puzzle_options(Queens.methods)
def command(request: Request, n: int, given: list[int] | None, distinct: bool) -> int:
    """Place N queens so that none attacks another.

    \b
    Examples:
      ariane queens 8
      ariane queens 14 --count
      ariane queens 8 --count --compare
      ariane queens 4 --given 2,0,-1,-1
    """
    request.methods = [method for method, largest in LARGEST_FOR.items() if n <= largest]
    return answer_puzzle(request, Queens(n, given=given, distinct=distinct))
