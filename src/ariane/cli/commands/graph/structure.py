"""ariane graph order, and ariane graph cycles"""

from functools import partial
from typing import Any

import click

from ariane import graphs
from ariane.base import InputError
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command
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


@click.command(cls=Command)
@graph_argument
@search_options()
def cycles(request: Request, file: str, format: str | None) -> int:
    """Find independent cycles that cover every edge but the bridges. Directions are ignored.

    \b
    Example:
      ariane graph cycles roads.csv
    """
    graph = read_graph(request, file, format, undirected=True)
    bridges: list[tuple[Vertex, Vertex]] = []

    def solve(**limits: Any) -> graphs.CycleCover:
        cover = graphs.cycle_cover(graph, **limits)
        bridges[:] = cover.bridges
        return cover

    def draw(found: list[list[Vertex]]) -> str:
        lines = [" - ".join(map(str, [*cycle, cycle[0]])) for cycle in found]
        listed = ", ".join(f"{u} - {v}" for u, v in bridges)
        return "\n".join([*lines, f"cycles: {len(found)}", f"bridges: {listed or 'none'}"])

    return answer(request, Problem(solve, draw=draw, summary=lambda: {"bridges": bridges}))
