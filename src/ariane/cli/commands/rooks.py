import click

from ariane.cli.command import Command
from ariane.cli.parameters import Numbers, Whole
from ariane.cli.puzzles import answer_puzzle, distinct_option, puzzle_options
from ariane.cli.request import Request
from ariane.puzzles.rooks import Rooks


@click.command("rooks", cls=Command)
@click.argument("n", type=Whole())
@click.option(
    "--given", type=Numbers(), metavar="ROWS", help="Each column's row, or -1: 2,0,-1,-1."
)
@distinct_option
@puzzle_options(Rooks.methods)
def command(request: Request, n: int, given: list[int] | None, distinct: bool) -> int:
    """Place N rooks so that none attacks another.

    \b
    Examples:
      ariane rooks 4 --all
      ariane rooks 8 --count --distinct
    """
    return answer_puzzle(request, Rooks(n, given=given, distinct=distinct))
