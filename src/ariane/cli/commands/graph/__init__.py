import click

from ariane.cli.command import Group
from ariane.cli.commands.graph.andor import andor
from ariane.cli.commands.graph.colouring import colour, independent
from ariane.cli.commands.graph.paths import floyd, path
from ariane.cli.commands.graph.structure import cycles, order


@click.group("graph", cls=Group, commands=[path, floyd, order, cycles, andor, colour, independent])
def command() -> None:
    """Find paths, orders, cycles and colourings of a graph in a file.

    FILE is a list of edges (a b 3, a -> b, a -- b, or CSV), an adjacency list or matrix, a list
    of dependencies, or DIMACS.

    \b
    Examples:
      ariane graph path roads.csv --from Paris --to Lyon
      ariane graph colour map.csv
    """
