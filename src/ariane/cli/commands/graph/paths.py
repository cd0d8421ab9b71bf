"""ariane graph path, and ariane graph floyd"""

import difflib
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from ariane import graphs
from ariane.base import InputError, Result, Status
from ariane.base.errors import printable
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command, require
from ariane.cli.commands.graph.common import graph_argument, read_graph, undirected_option
from ariane.cli.options import MANY, search_options
from ariane.cli.parameters import File
from ariane.cli.paths import path_problem, weight_option
from ariane.cli.reading import reading
from ariane.cli.report import aligned, remark
from ariane.cli.request import Request
from ariane.graphs.cycles import cycle_text
from ariane.graphs.graph import Vertex
from ariane.puzzles.route import Route, amount


def _vertex(graph: graphs.Graph, name: str) -> Vertex:
    named = {str(vertex): vertex for vertex in graph}
    name = unicodedata.normalize("NFC", name.strip())
    if name not in named:
        close = difflib.get_close_matches(name, list(named)[:10_000], 1)
        guess = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"the graph has no vertex {name}{guess}")
    return named[name]


@click.command(cls=Command)
@graph_argument
@click.option("--from", "start", required=True, metavar="A", help="The first vertex.")
@click.option("--to", "goal", required=True, metavar="B", help="The last vertex.")
@undirected_option
@click.option("--heuristic", type=File(), help="Estimates of the cost to B, as h(A) = 4.")
@click.option(
    "--heuristic-columns",
    metavar="VERTEX,H",
    help="The columns of that file: titles, or positions.",
)
@weight_option
@search_options(*MANY, methods=Route.methods)
def path(
    request: Request,
    start: str,
    goal: str,
    heuristic: str | None,
    heuristic_columns: str | None,
    weight: float,
    **source: Any,
) -> int:
    """Find a cheapest path; with --all, every one.

    \b
    Example:
      ariane graph path roads.csv --undirected --from Paris --to Lyon
    """
    graph = read_graph(request, **source)
    with reading(request):
        estimates = None
        if heuristic is None:
            require("--heuristic FILE", "--heuristic-columns")
        else:
            estimates = graphs.read_heuristic(
                heuristic, graph, columns=heuristic_columns, encoding=request.encoding
            )
        route = Route(graph, _vertex(graph, start), _vertex(graph, goal), heuristic=estimates)
    if route.overestimate:
        remark(f"warning: the heuristic is not admissible: {route.overestimate}")
    none = (
        "No path along the arcs; --undirected allows both ways." if graph.directed else "No path."
    )
    return answer(request, replace(path_problem(request, route, "cost", weight=weight), none=none))


@click.command(cls=Command)
@graph_argument
@click.option("--from", "start", metavar="A", help="With --to, show only this path.")
@click.option("--to", "goal", metavar="B", help="The last vertex of that path.")
@undirected_option
@search_options()
def floyd(request: Request, start: str | None, goal: str | None, **source: Any) -> int:
    """Find the least costs and predecessors between all pairs. Weights may be negative.

    \b
    Examples:
      ariane graph floyd roads.csv --undirected
      ariane graph floyd roads.csv --from Paris --to Lyon
    """
    if (start is None) != (goal is None):
        raise click.UsageError("give both --from and --to, or neither")
    graph = read_graph(request, **source)
    ends = [_vertex(graph, name) for name in (start, goal) if name is not None]

    def solve(**limits: Any) -> Result[Any]:
        result = graphs.floyd_warshall(graph, **limits)
        if result.cycle:
            remark(f"the graph has a negative cycle: {cycle_text(result.cycle)}")
        if not ends or result.solution is None:
            return result
        if (found := result.solution.path(*ends)) is None:
            return Result(Status.NONE, stats=result.stats)
        return Result(Status.OPTIMAL, found, result.solution.distance(*ends), stats=result.stats)

    if ends:
        return answer(request, Problem(solve, draw=_arrows, cost="cost", none="No cheapest path."))
    problem = Problem(solve, draw=_matrices, encode=_matrices_in_json, none="No cheapest paths.")
    return answer(request, problem)


def _arrows(vertices: list[Vertex]) -> str:
    return " -> ".join(map(str, vertices))


def _matrices(paths: graphs.AllPairs) -> str:
    names = [printable(str(vertex)) for vertex in paths.vertices]

    def table(title: str, matrix: list[list[Any]], text: Callable[[Any], str]) -> str:
        rows = ([name, *map(text, row)] for name, row in zip(names, matrix, strict=True))
        return aligned([[title, *names], *rows])

    before = table(
        "predecessors", paths.predecessors, lambda v: "-" if v is None else printable(str(v))
    )
    return f"{table('distances   ', paths.distances, amount)}\n\n{before}"


def _matrices_in_json(paths: graphs.AllPairs) -> dict[str, Any]:
    return {name: getattr(paths, name) for name in ("vertices", "distances", "predecessors")}
