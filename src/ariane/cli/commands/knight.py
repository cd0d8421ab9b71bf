from typing import Any

import click

from ariane.cli.parameters import Numbers, Size
from ariane.cli.puzzles import distinct_option, puzzle_command
from ariane.cli.report import number_grid
from ariane.cli.request import Request
from ariane.puzzles.knight import KnightsTour


def _text(tour: KnightsTour, squares: list[tuple[int, int]]) -> str:
    steps = [[0] * tour.columns for _ in range(tour.rows)]
    for step, (row, column) in enumerate(squares, 1):
        steps[row][column] = step
    return number_grid(steps)


@puzzle_command("knight", KnightsTour, text=_text)
@click.argument("board", type=Size(), metavar="N|RxC")
@click.option("--closed", is_flag=True, help="End a move away from the start.")
@click.option("--from", "start", type=Numbers(), metavar="R,C", help="The first square, from 0,0.")
@distinct_option
def command(request: Request, board: tuple[int, int], **rules: Any) -> KnightsTour:
    """Take a knight through every square of a board, once each.

    $ ariane knight 8 --closed
    $ ariane knight 3x20 --from 1,4
    $ ariane knight 5 --count
    """
    return KnightsTour(*board, **rules)
