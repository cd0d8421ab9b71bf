"""ariane graph order, and ariane graph cycles"""

from functools import partial
from typing import Any

import click

from ariane import graphs
from ariane.base import InputError
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command, keep_apart
from ariane.cli.commands.graph.common import graph_argument, read_graph
from ariane.cli.options import MANY, search_options
from ariane.cli.report import remark
from ariane.cli.request import Request
from ariane.graphs.cycles import cycle_text
from ariane.graphs.graph import Vertex


@click.command(cls=Command)
@graph_argument
@search_options(*MANY)
def order(request: Request, file: str, format: str | None) -> int:
    """Find a topological order, in which every arc points forwards; or else a cycle.

    \b
    Examples:
      ariane graph order tasks.txt
      ariane graph order tasks.txt --count
    """
    graph = read_graph(request, file, format)
    if not graph.directed and graph.edges():
        raise InputError("an order needs one-way arcs, such as `a b` or `a -> b`", file)
    orders = graphs.topological_orders(graph, timeout=request.timeout)
    if orders.cycle:
        remark(f"the graph has a cycle: {cycle_text(orders.cycle)}")
    if request.timeout is not None:
        request.timeout = max(0, request.timeout - orders.stats.seconds)
    separator = ", " if any(" " in str(vertex) for vertex in graph) else " "
    problem = Problem(
        partial(graphs.topological_order, graph),
        partial(graphs.topological_orders, graph),
        partial(graphs.count_topological_orders, graph),
        draw=lambda vertices: separator.join(map(str, vertices)),
        none="No order.",
    )
    return answer(request, problem)


_COVERS = {
    None: graphs.cycle_cover,
    "length": graphs.shortest_cycle_basis,
    "cycles": graphs.fewest_covering_cycles,
}


@click.command(cls=Command)
@graph_argument
@click.option(
    "--least",
    type=click.Choice(["length", "cycles"]),
    help="Find the basis of least total length, or the cover with the fewest cycles.",
)
@search_options(*MANY)
def cycles(request: Request, file: str, format: str | None, least: str | None) -> int:
    """Find independent cycles that cover every edge but the bridges. Directions are ignored.

    --all and --count are about all the simple cycles.

    \b
    Examples:
      ariane graph cycles roads.csv
      ariane graph cycles roads.csv --least length
    """
    keep_apart("--least", *MANY)
    graph = read_graph(request, file, format, undirected=True)
    bridges: list[tuple[Vertex, Vertex]] = []

    def solve(**limits: Any) -> graphs.CycleCover:
        cover = _COVERS[least](graph, **limits)
        bridges[:] = cover.bridges
        return cover

    def draw(found: list[list[Vertex]]) -> str:
        listed = ", ".join(f"{u} - {v}" for u, v in bridges)
        return "\n".join(
            [*map(_loop, found), f"cycles: {len(found)}", f"bridges: {listed or 'none'}"]
        )

    if request.many:
        every = partial(graphs.simple_cycles, graph)
        return answer(request, Problem[Any](solve, every, draw=_loop, none="No cycle."))
    cost = "length" * (least == "length")
    return answer(
        request, Problem(solve, draw=draw, cost=cost, summary=lambda: {"bridges": bridges})
    )


def _loop(cycle: list[Vertex]) -> str:
    return " - ".join(map(str, [*cycle, cycle[0]]))
