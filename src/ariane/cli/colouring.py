"""`graph colour` and `graph independent`."""

from collections import defaultdict
from typing import Any

import click

from ariane import graphs
from ariane.cli.options import Request
from ariane.cli.puzzling import answer_puzzle, distinct_option, puzzle_options
from ariane.graphs.reading import FORMATS
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.independent_sets import IndependentSets

_format_option = click.option(
    "--format", type=click.Choice(FORMATS), help="Default: by the content."
)


@click.command()
@click.argument("file")
@_format_option
@click.option("--colours", "--colors", type=int, metavar="K", help="Use at most K colours.")
@distinct_option
@puzzle_options(Colouring.methods)
def colour(
    request: Request, file: str, format: str | None, colours: int | None, distinct: bool
) -> int:
    """Colour the vertices so that neighbours differ, with the fewest colours or with K.

    \b
    Examples:
      ariane graph colour queen6_6.col
      ariane graph colour map.csv --colours 4 --count
    """
    puzzle = Colouring(graphs.read(file, format=format), colours, distinct=distinct)
    return answer_puzzle(request, puzzle, draw=_by_colour, cost="colours")


def _by_colour(solution: dict[Any, int]) -> str:
    classes = defaultdict(list)
    for vertex, number in solution.items():
        classes[number].append(vertex)
    return "\n".join(f"{number}: {_listed(classes[number])}" for number in sorted(classes))


def _listed(vertices: list[Any]) -> str:
    return ", ".join(map(str, vertices)) or "(no vertex)"


@click.command()
@click.argument("file")
@_format_option
@click.option("--size", type=int, metavar="K", help="Only sets of K vertices.")
@click.option("--maximal", is_flag=True, help="Only sets to which no vertex can be added.")
@puzzle_options(IndependentSets.methods)
def independent(
    request: Request, file: str, format: str | None, size: int | None, maximal: bool
) -> int:
    """Find vertices of which no two are joined: as many as can be, or K.

    \b
    Examples:
      ariane graph independent myciel4.col
      ariane graph independent queen5_5.col --size 5 --count
    """
    puzzle = IndependentSets(graphs.read(file, format=format), size, maximal=maximal)
    return answer_puzzle(request, puzzle, draw=_listed, cost="size")
