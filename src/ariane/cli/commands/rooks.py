from typing import Any

from ariane.cli.puzzles import chessboard_options, puzzle_command
from ariane.cli.request import Request
from ariane.puzzles.rooks import Rooks


@puzzle_command("rooks", Rooks)
@chessboard_options
def command(request: Request, n: int, **rules: Any) -> Rooks:
    """Place N rooks so that none attacks another.

    $ ariane rooks 4 --all
    $ ariane rooks 8 --count --distinct
    """
    return Rooks(n, **rules)
