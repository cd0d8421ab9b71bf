import click

from ariane.cli.options import Request
from ariane.cli.parameters import Numbers
from ariane.cli.puzzling import answer_puzzle, distinct_option, puzzle_options
from ariane.puzzles.rooks import Rooks


@click.command("rooks")
@click.argument("n", type=int)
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
