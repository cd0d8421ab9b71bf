import click

from ariane.cli.answer import answer
from ariane.cli.options import Request, search_options
from ariane.cli.parameters import Numbers
from ariane.cli.paths import path_problem, weight_option
from ariane.puzzles.maze import Maze, read_map


@click.command()
@click.argument("file")
@click.option("--from", "start", type=Numbers(), metavar="X,Y", help="Default: the mark S.")
@click.option("--to", "goal", type=Numbers(), metavar="X,Y", help="Default: the mark G or E.")
@click.option("--moves", type=click.Choice([4, 8]), help="Default: 8 on a Moving AI map, else 4.")
@weight_option
@search_options(methods=Maze.methods)
def command(
    request: Request,
    file: str,
    start: list[int] | None,
    goal: list[int] | None,
    moves: int | None,
    weight: float,
) -> int:
    """Find the shortest way through a Moving AI map, or a drawing with # for a wall.

    X is the column and Y the row, from 0,0 at the top left. A diagonal costs the square root of
    2 and cuts no corner.

    \b
    Example:
      ariane maze arena.map --from 1,11 --to 40,30
    """
    maze = Maze(read_map(file), start, goal, moves=moves)
    return answer(request, path_problem(request, maze, "length", weight=weight))
