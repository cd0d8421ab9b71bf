"""ariane game solve"""

from typing import Any

import click

from ariane import games
from ariane.base import Status
from ariane.cli.answer import Problem
from ariane.cli.commands.game.common import (
    SEARCHES,
    depth_option,
    game_options,
    listed,
    problem_of,
    set_up,
    value_text,
    verdict,
)
from ariane.cli.options import search_command
from ariane.cli.parameters import setting
from ariane.cli.request import Request, overlook, refuse
from ariane.games.retrograde import STATE_LIMIT
from ariane.puzzles.dodgem import Dodgem


@search_command("solve", methods=["retrograde", *SEARCHES])
@game_options
@depth_option
@setting("--state-limit", STATE_LIMIT, "The most states for retrograde analysis.")
def solve(request: Request, depth: int | None, state_limit: int, **setting: Any) -> Problem[Any]:
    """Find a position's value and a best move.

    The default is retrograde analysis, which is exact but needs a small board; with --depth, it
    is alpha-beta. Values above 0 favour X or Black.

    $ ariane game solve tictactoe --position X../.O./...
    $ ariane game solve dodgem
    $ ariane game solve connect4 --method deepening --depth 4
    """
    game, state = set_up(**setting)
    if request.method == "retrograde":
        refuse("--method retrograde", "--depth")
    elif depth or request.method:
        overlook("--depth" if depth else f"--method {request.method}", "--state-limit")
    if depth:
        request.methods = list(SEARCHES)
    elif isinstance(game, Dodgem) and (
        request.compare or request.method in ("alphabeta", "minimax")
    ):
        raise click.UsageError("dodgem can go on for ever; give a --depth")

    def search(method: str | None = None, **limits: Any) -> games.GameResult[Any]:
        method = method or ("alphabeta" if depth else "retrograde")
        if method == "retrograde":
            return games.solve(game, state, state_limit=state_limit, **limits)
        return SEARCHES[method](game, state, depth, **limits)

    def draw(choice: games.GameResult[Any]) -> str:
        lines = [game.diagram(state), f"value: {value_text(choice.value)}"]
        if choice.status is Status.OPTIMAL:
            plies = getattr(choice, "plies", None)
            lines[-1] += f" ({verdict(game, choice.value)}{f' in {plies} plies' * bool(plies)})"
        if choice.line:
            lines.append(
                f"best move for {game.side(game.to_move(state))}: {game.name(choice.move)}"
            )
            lines.append(f"line: {listed([game.name(move) for move in choice.line])}")
        return "\n".join(lines)

    return problem_of(search, draw)
