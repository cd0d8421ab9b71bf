"""ariane game play: a person against the computer, in the terminal."""

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import click

from ariane import games
from ariane.base import InputError, Status
from ariane.cli.command import Command
from ariane.cli.commands.game.common import depth_option, game_options, set_up, value_text, verdict
from ariane.cli.options import shared_option
from ariane.cli.parameters import setting
from ariane.cli.progress import working
from ariane.games.game import Player
from ariane.puzzles import BoardGame

_COMMANDS = "You may also type hint, undo or quit."


@click.command(cls=Command)
@game_options
@setting("--first", "human", "Who makes the first move.", type=click.Choice(["human", "computer"]))
@depth_option
@shared_option("--timeout", help="Think S seconds a move (1 without --depth).")
def play(first: str, depth: int | None, timeout: float | None, **setting: Any) -> None:
    """Play against the computer. At your turn you may also type hint, undo or quit.

    $ ariane game play dodgem --first computer --depth 4
    """
    game, state = set_up(**setting)
    is_max = (game.to_move(state) is games.MAX) == (first == "human")
    _Match(game, state, games.MAX if is_max else games.MIN, depth, timeout).run()


@dataclass
class _Match:
    """`depth` and `timeout` limit the computer's search, for its moves and for hints."""

    game: BoardGame[Any, Any]
    state: Any
    person: Player
    depth: int | None
    timeout: float | None
    earlier: list[Any] = field(default_factory=list)  # the states in which the person moved

    def run(self) -> None:
        game = self.game
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (gives input() its line editing)
        print(f"You play {game.side(self.person)}. {game.instructions} {_COMMANDS}")
        print(f"Values above 0 favour {game.sides[0]}; a win is worth {game.win}.")
        self._show()
        with suppress(EOFError):
            while game.outcome(self.state) is None:
                if game.to_move(self.state) is self.person:
                    self._ask()
                else:
                    self._reply()
            return
        print("Game abandoned.")

    def _ask(self) -> None:
        try:
            text = input(f"{self.game.side(self.person)} to move> ").strip()
        except UnicodeDecodeError:
            print("That is not text.")
            return
        if not sys.stdin.isatty():
            print(text)
        match text.lower():
            case "quit" | "q" | "exit":
                raise EOFError
            case "" | "help" | "?":
                print(self.game.instructions, _COMMANDS)
            case "hint" | "h":
                choice = self._think()
                print(f"Hint: {self.game.name(choice.move)}{self._outlook(choice)}")
            case "undo" | "u" if self.earlier:
                self.state = self.earlier.pop()
                print("Your last move is taken back.")
                self._show()
            case "undo" | "u":
                print("There is nothing to undo.")
            case _:
                self._try(text)

    def _try(self, text: str) -> None:
        try:
            move = self.game.parse_move(self.state, text)
        except InputError as error:
            print(f"Illegal move: {error}")
        else:
            self.earlier.append(self.state)
            self._play(move)

    def _reply(self) -> None:
        game, choice = self.game, self._think()
        side = game.side(game.to_move(self.state))
        print(f"{side} plays {game.name(choice.move)}{self._outlook(choice)}")
        self._play(choice.move)

    def _think(self) -> games.GameResult[Any]:
        with working("thinking"):
            return games.best_move(self.game, self.state, self.depth, timeout=self.timeout)

    def _play(self, move: Any) -> None:
        self.state = self.game.play(self.state, move)
        self._show()

    def _show(self) -> None:
        game, outcome = self.game, self.game.outcome(self.state)
        value = game.evaluate(self.state) if outcome is None else outcome
        print(f"\n{game.diagram(self.state)}\nValuation: {value_text(value)}\n")
        if outcome == 0:
            print("A draw.")
        elif outcome is not None:
            you = (outcome > 0) == (self.person is games.MAX)
            print(f"{game.sides[outcome < 0]} wins.{' Well played!' * you}")

    def _outlook(self, choice: games.GameResult[Any]) -> str:
        if choice.value is None:
            return ""
        if choice.status is Status.OPTIMAL:
            return f" (with best play, {verdict(self.game, choice.value)})"
        return f" (value {value_text(choice.value)} at depth {choice.stats.depth})"
