"""Play or solve a game, or evaluate a game tree."""

from ariane.cli.command import group
from ariane.cli.commands.game import play, solve, tree

command = group("game", __doc__, play.play, solve.solve, tree.tree)
