"""ariane graph colour, and ariane graph independent"""

from collections import defaultdict
from typing import Any

import click

from ariane.cli.commands.graph.common import graph_argument, read_graph
from ariane.cli.parameters import Whole
from ariane.cli.puzzles import distinct_option, puzzle_command
from ariane.cli.reading import reading
from ariane.cli.request import Request
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.independent_sets import IndependentSets


def _by_colour(puzzle: Colouring, solution: dict[Any, int]) -> str:
    classes = defaultdict(list)
    for vertex, number in solution.items():
        classes[number].append(vertex)
    return "\n".join(f"{number}: {_listed(classes[number])}" for number in sorted(classes))


def _listed(vertices: list[Any]) -> str:
    return ", ".join(map(str, vertices)) or "(no vertex)"


@puzzle_command("colour", Colouring, text=_by_colour, cost="colours")
@graph_argument
@click.option("--colours", "--colors", type=Whole(), metavar="K", help="Use at most K colours.")
@distinct_option
def colour(request: Request, file: str, format: str | None, **rules: Any) -> Colouring:
    """Colour the vertices so that neighbours differ, with the fewest colours or with K.

    \b
    Examples:
      ariane graph colour map.csv
      ariane graph colour map.csv --colours 4 --count
    """
    graph = read_graph(request, file, format, undirected=True)
    with reading(request):
        return Colouring(graph, **rules)


@puzzle_command("independent", IndependentSets, text=lambda _, chosen: _listed(chosen), cost="size")
@graph_argument
@click.option("--size", type=Whole(), metavar="K", help="Only sets of K vertices.")
@click.option("--maximal", is_flag=True, help="Only sets to which no vertex can be added.")
def independent(request: Request, file: str, format: str | None, **rules: Any) -> IndependentSets:
    """Find vertices of which no two are joined: as many as possible, or K.

    \b
    Examples:
      ariane graph independent map.csv
      ariane graph independent map.csv --size 2 --count
    """
    graph = read_graph(request, file, format, undirected=True)
    with reading(request):
        return IndependentSets(graph, **rules)
