import click

from ariane.cli.command import Command
from ariane.cli.parameters import Numbers, Size
from ariane.cli.puzzles import answer_puzzle, distinct_option, puzzle_options
from ariane.cli.report import number_grid
from ariane.cli.request import Request
from ariane.puzzles.knight import KnightsTour


@click.command("knight", cls=Command)
@click.argument("board", type=Size(), metavar="N|RxC")
@click.option("--closed", is_flag=True, help="End a move away from the start.")
@click.option("--from", "start", type=Numbers(), metavar="R,C", help="The first square, from 0,0.")
@distinct_option
@puzzle_options(KnightsTour.methods)
def command(
    request: Request, board: tuple[int, int], closed: bool, start: list[int] | None, distinct: bool
) -> int:
    """Take a knight through every square of a board, once each.

    \b
    Examples:
      ariane knight 8 --closed
      ariane knight 3x20 --from 1,4
      ariane knight 5 --count
    """
    tour = KnightsTour(*board, closed=closed, start=start, distinct=distinct)

    def draw(squares: list[tuple[int, int]]) -> str:
        steps = [[0] * tour.columns for _ in range(tour.rows)]
        for step, (row, column) in enumerate(squares, 1):
            steps[row][column] = step
        return number_grid(steps)

    return answer_puzzle(request, tour, draw=draw)
