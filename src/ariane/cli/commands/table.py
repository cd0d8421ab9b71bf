from typing import Any

import click

from ariane.cli.parameters import Numbers
from ariane.cli.puzzles import puzzle_command
from ariane.cli.request import Request
from ariane.puzzles.tables import Table


@puzzle_command("table", Table)
@click.option("--rows", type=Numbers(), required=True, metavar="SUMS", help="The rows' sums.")
@click.option("--columns", type=Numbers(), required=True, metavar="SUMS", help="The columns' sums.")
@click.option("--values", type=Numbers(), metavar="POOL", help="Use each at most once: 1..9.")
def command(request: Request, **rules: Any) -> Table:
    """Fill a table to meet given row and column sums.

    $ ariane table --rows 8,4,6 --columns 6,7,5 --count
    $ ariane table --rows 18,18 --columns 9,9,9,9 --values 1..8
    """
    return Table(**rules)
