import click

from ariane.cli.parameters import Whole
from ariane.cli.puzzles import distinct_option, given_rows_option, puzzle_command
from ariane.cli.request import Request
from ariane.puzzles.rooks import Rooks


@puzzle_command("rooks", Rooks)
@click.argument("n", type=Whole())
@given_rows_option
@distinct_option
def command(request: Request, n: int, given: list[int] | None, distinct: bool) -> Rooks:
    """Place N rooks so that none attacks another.

    \b
    Examples:
      ariane rooks 4 --all
      ariane rooks 8 --count --distinct
    """
    return Rooks(n, given=given, distinct=distinct)
