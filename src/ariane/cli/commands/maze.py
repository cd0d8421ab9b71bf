from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.options import MANY, encoding_option, search_command
from ariane.cli.parameters import File, Numbers
from ariane.cli.puzzles import path_problem, weight_option
from ariane.cli.reading import reading
from ariane.cli.request import Request
from ariane.puzzles.maze import Maze, read_map


@search_command("maze", *MANY, methods=Maze.methods)
@click.argument("file", type=File())
@click.option("--from", "start", type=Numbers(), metavar="X,Y", help="Default: the mark S.")
@click.option("--to", "goal", type=Numbers(), metavar="X,Y", help="Default: the mark G or E.")
@click.option("--moves", type=click.Choice([4, 8]), help="Default: 8 on a Moving AI map, else 4.")
@weight_option
@encoding_option
def command(request: Request, file: str, **rules: Any) -> Problem[Any]:
    """Find the shortest way through a Moving AI map, or a drawing with # for a wall.

    X is the column and Y the row, from 0,0 at the top left. A diagonal costs the square root of
    2 and cuts no corner.

    $ ariane maze maze.txt
    $ ariane maze maze.txt --from 1,1 --to 5,3 --moves 8
    """
    with reading(request):
        maze = Maze(read_map(file, encoding=request.encoding), **rules)
    return path_problem(request, maze, "length")
