from typing import Any

from ariane.cli.puzzles import chessboard_options, puzzle_command
from ariane.cli.request import Request
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR


@puzzle_command("queens", Queens)
@chessboard_options
def command(request: Request, n: int, **rules: Any) -> Queens:
    """Place N queens so that none attacks another.

    $ ariane queens 8
    $ ariane queens 14 --count
    $ ariane queens 8 --count --compare
    $ ariane queens 4 --given 2,0,-1,-1 --by-row
    """
    request.methods = [method for method, largest in LARGEST_FOR.items() if n <= largest]
    return Queens(n, **rules)
