"""What the subcommands share: the game and its position, the searches, and their wording."""

import re
from collections.abc import Callable
from typing import Any

import click

from ariane import games
from ariane.base import Result
from ariane.cli.answer import Problem
from ariane.cli.parameters import Size, Whole, together
from ariane.cli.request import refuse
from ariane.puzzles import BoardGame
from ariane.puzzles.connect4 import ConnectFour
from ariane.puzzles.dodgem import Dodgem
from ariane.puzzles.tictactoe import TicTacToe

_GAMES: dict[str, Callable[..., BoardGame[Any, Any]]] = {
    "tictactoe": TicTacToe,
    "dodgem": Dodgem,
    "connect4": ConnectFour,
}
SEARCHES: dict[str, Callable[..., games.GameResult[Any]]] = {
    "alphabeta": games.alphabeta,
    "minimax": games.minimax,
    "deepening": games.best_move,
}
MOST_LISTED = 60

depth_option = click.option("--depth", type=Whole(1), metavar="D", help="Look D moves ahead.")


game_options = together(
    click.argument("name", type=click.Choice(list(_GAMES))),
    click.option("--size", type=Size(), metavar="RxC", help="Rows and columns."),
    click.option("--line", type=Whole(), help="The length of a winning line."),
    click.option("--position", metavar="ROWS", help="Start from here, such as X../.O./..."),
    click.option("--turn", metavar="SIDE", help="The side to move: X, O, Black or White."),
)


def set_up(
    name: str,
    size: tuple[int, int] | None,
    line: int | None,
    position: str | None,
    turn: str | None,
) -> tuple[BoardGame[Any, Any], Any]:
    if name == "dodgem":
        refuse(name, "--line")
    if position and not size and len(rows := re.split(r"[/\s]+", position.strip())) > 1:
        size = len(rows), len(rows[0])
    length = {} if line is None else {"length": line}
    game = _GAMES[name](*size or (), **length, first=turn or "max")
    return game, game.start if position is None else game.position(position, turn)


def problem_of(
    search: Callable[..., games.GameResult[Any]], draw: Callable[[games.GameResult[Any]], str]
) -> Problem[games.GameResult[Any]]:
    """The solution is the whole `GameResult`, so that `draw` can show more than the move."""

    def solve(**keywords: Any) -> Result[games.GameResult[Any]]:
        choice = search(**keywords)
        shown = None if choice.value is None else choice
        return Result(choice.status, shown, choice.value, None, choice.stats, choice.reason)

    return Problem(solve, draw=draw, encode=lambda choice: choice.move)


def listed(items: list[str], separator: str = " ") -> str:
    return separator.join(items[:MOST_LISTED] + ["…"] * (len(items) > MOST_LISTED))


def verdict(game: BoardGame[Any, Any], value: Any) -> str:
    return f"{game.sides[value < 0]} wins" if value else "a draw"


def value_text(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)
