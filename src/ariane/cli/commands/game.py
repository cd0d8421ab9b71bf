import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from ariane import games
from ariane.base import Outcome, Result, Status
from ariane.cli.answer import Problem, answer
from ariane.cli.options import Request, search_options
from ariane.cli.parameters import Size
from ariane.cli.playing import Match, value_text, verdict
from ariane.games.retrograde import STATE_LIMIT
from ariane.puzzles import BoardGame
from ariane.puzzles.connect4 import ConnectFour
from ariane.puzzles.dodgem import Dodgem
from ariane.puzzles.tictactoe import TicTacToe

_GAMES: dict[str, Callable[..., BoardGame[Any, Any]]] = {
    "tictactoe": TicTacToe,
    "dodgem": Dodgem,
    "connect4": ConnectFour,
}
_SEARCHES: dict[str, Callable[..., games.GameResult[Any]]] = {
    "alphabeta": games.alphabeta,
    "minimax": games.minimax,
    "deepening": games.best_move,
}
_MOST_LISTED = 60

_depth_option = click.option(
    "--depth", type=click.IntRange(min=1), metavar="D", help="Look D moves ahead."
)


@click.group()
def command() -> None:
    """Play or solve a game, or evaluate a game tree."""


def _game_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    options = [
        click.argument("name", type=click.Choice(list(_GAMES))),
        click.option("--size", type=Size(), metavar="RxC", help="Rows and columns."),
        click.option("--line", type=int, metavar="N", help="The length of a winning line."),
        click.option("--position", metavar="ROWS", help="Start from here, such as X../.O./..."),
        click.option("--turn", metavar="SIDE", help="Who moves first: X, O, Black or White."),
    ]
    for option in reversed(options):
        callback = option(callback)
    return callback


def _set_up(
    name: str,
    size: tuple[int, int] | None,
    line: int | None,
    position: str | None,
    turn: str | None,
) -> tuple[BoardGame[Any, Any], Any]:
    if line is not None and name == "dodgem":
        raise click.UsageError("dodgem has no --line.")
    if position and not size and len(rows := re.split(r"[/\s]+", position.strip())) > 1:
        size = len(rows), len(rows[0])
    length = {} if line is None else {"length": line}
    game = _GAMES[name](*size or (), **length, first=turn or "max")
    return game, game.start if position is None else game.position(position, turn)


@command.command()
@_game_options
@click.option(
    "--first", type=click.Choice(["human", "computer"]), default="human", show_default=True
)
@_depth_option
@click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Think S seconds a move (1 without --depth).",
)
def play(first: str, depth: int | None, timeout: float | None, **setting: Any) -> None:
    """Play against the computer. At your turn you may also type hint, undo or quit.

    \b
    Example:
      ariane game play dodgem --first computer --depth 4
    """
    game, state = _set_up(**setting)
    is_max = (game.to_move(state) is games.MAX) == (first == "human")
    Match(game, state, games.MAX if is_max else games.MIN, depth, timeout).run()


@command.command()
@_game_options
@_depth_option
@click.option(
    "--state-limit", default=STATE_LIMIT, show_default=True, help="For retrograde analysis."
)
@search_options(methods=["retrograde", *_SEARCHES], many=False)
def solve(request: Request, depth: int | None, state_limit: int, **setting: Any) -> int:
    """Find a position's value and a best move.

    The default is retrograde analysis, which is exact but needs a small board; with --depth, it
    is alpha-beta. Values above 0 favour X or Black.

    \b
    Examples:
      ariane game solve dodgem
      ariane game solve connect4 --method deepening --timeout 5
    """
    game, state = _set_up(**setting)
    if depth and request.method == "retrograde":
        raise click.UsageError("retrograde analysis takes no --depth.")
    if depth:
        request = replace(request, methods=list(_SEARCHES))
    elif isinstance(game, Dodgem) and (
        request.compare or request.method in ("alphabeta", "minimax")
    ):
        raise click.UsageError("dodgem can go on for ever; give a --depth.")

    def search(method: str | None = None, **limits: Any) -> games.GameResult[Any]:
        method = method or ("alphabeta" if depth else "retrograde")
        if method == "retrograde":
            return games.solve(game, state, state_limit=state_limit, **limits)
        return _SEARCHES[method](game, state, depth, **limits)

    def draw(choice: games.GameResult[Any]) -> str:
        lines = [game.diagram(state), f"value: {value_text(choice.value)}"]
        if choice.status is Status.OPTIMAL:
            plies = getattr(choice, "plies", None)
            lines[-1] += f" ({verdict(game, choice.value)}{f' in {plies} plies' * bool(plies)})"
        if choice.line:
            lines.append(
                f"best move for {game.side(game.to_move(state))}: {game.name(choice.move)}"
            )
            lines.append(f"line: {_listed([game.name(move) for move in choice.line])}")
        return "\n".join(lines)

    return answer(request, _problem(search, draw))


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", metavar="TREE|FILE")
@click.option("--first", type=click.Choice(["max", "min"]), default="max", help="Who has the root.")
@search_options(methods=["alphabeta", "minimax"], many=False)
def tree(request: Request, text: str, first: str) -> int:
    """Evaluate a tree in parentheses, from left to right. Children are numbered from 0.

    \b
    Example:
      ariane game tree "((3 5) (2 9) (-inf 4))" --tree -
    """
    is_file = text == "-" or os.path.lexists(text) or not re.match(r"\s*([-+(\[∞\d]|inf$|$)", text)
    game = games.read_tree(text, first=first) if is_file else games.GameTree(text, first=first)

    def search(method: str = "alphabeta", **limits: Any) -> games.GameResult[Any]:
        return _SEARCHES[method](game, **limits)

    def draw(choice: games.GameResult[Any]) -> str:
        notes = _Notes()
        search(request.method or "alphabeta", trace=notes)
        lines = [f"value: {choice.value}", f"best move: {choice.move}"][: 1 + bool(choice.line)]
        lines.append(f"leaves read ({choice.stats.leaves}): {_listed(notes.leaves)}")
        if choice.stats.cutoffs:
            cuts = _listed(list(notes.cuts.values()), ", ")
            lines.append(f"cut-offs ({choice.stats.cutoffs}): {cuts}")
        return "\n".join(lines)

    return answer(request, _problem(search, draw))


def _problem(
    search: Callable[..., games.GameResult[Any]], draw: Callable[[games.GameResult[Any]], str]
) -> Problem[games.GameResult[Any]]:
    """What is drawn as the solution is the whole choice, and not just its move."""

    def solve(**keywords: Any) -> Result[games.GameResult[Any]]:
        choice = search(**keywords)
        shown = None if choice.value is None else choice
        return Result(choice.status, shown, choice.value, None, choice.stats, choice.reason)

    return Problem(solve, draw=draw, encode=lambda choice: choice.move)


def _listed(items: list[str], separator: str = " ") -> str:
    return separator.join(items[:_MOST_LISTED] + ["…"] * (len(items) > _MOST_LISTED))


class _Notes:
    """Listens for the first leaves read, and for the nodes that cut."""

    def __init__(self) -> None:
        self.leaves: list[str] = []
        self.cuts: dict[int | None, str] = {}
        self._branches: list[tuple[int | None, str]] = []

    @property
    def full(self) -> bool:
        return min(len(self.leaves), len(self.cuts)) > _MOST_LISTED

    def begin(self, kind: str, method: str, draw: Any = None) -> None:
        pass

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        if "cut" in facts and parent not in self.cuts:
            self.cuts[parent] = (
                f"{'α' if facts['cut'] == 'alpha' else 'β'} at {self._place(parent)}"
            )
        self._branches.append((parent, label))
        return len(self._branches) - 1

    def update(self, node: int, outcome: Outcome | None = None, /, **facts: Any) -> None:
        if "order" in facts:
            self.leaves.append(str(facts["value"]))

    def _place(self, node: int | None) -> str:
        labels = []
        while node:
            node, label = self._branches[node]
            labels.append(label)
        return ".".join(reversed(labels)) or "the root"
