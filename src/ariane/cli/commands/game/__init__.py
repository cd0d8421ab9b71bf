import click

from ariane.cli.command import Group
from ariane.cli.commands.game import play, solve, tree


@click.group("game", cls=Group, commands=[play.play, solve.solve, tree.tree])
def command() -> None:
    """Play or solve a game, or evaluate a game tree.

    \b
    Examples:
      ariane game play tictactoe
      ariane game solve dodgem
      ariane game tree "((3 5) (2 9))"
    """
