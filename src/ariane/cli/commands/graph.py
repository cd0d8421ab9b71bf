import difflib
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ariane import graphs, search
from ariane.base import InputError, Result, Status
from ariane.cli.answer import Problem, answer
from ariane.cli.colouring import colour, independent
from ariane.cli.options import Request, search_options
from ariane.cli.paths import path_problem, weight_option
from ariane.cli.report import aligned, note
from ariane.graphs.cycles import cycle_text
from ariane.graphs.graph import Vertex
from ariane.graphs.reading import FORMATS
from ariane.puzzles.route import Route, amount, without_dead_ends


@click.group()
def command() -> None:
    """Paths, orders, cycles and colourings of a graph in a file.

    FILE is a list of edges (a b 3, a -> b, a -- b, or CSV), an adjacency matrix, or DIMACS.
    """


command.add_command(colour)
command.add_command(independent)


def _file_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    formats = click.Choice(FORMATS)
    callback = click.option("--format", type=formats, help="Default: by the content.")(callback)
    return click.argument("file")(callback)


_undirected_option = click.option("--undirected", is_flag=True, help="Edges go both ways.")


def _vertex(graph: graphs.Graph, name: str) -> Vertex:
    named = {str(vertex): vertex for vertex in graph}
    name = unicodedata.normalize("NFC", name.strip())
    if name not in named:
        close = difflib.get_close_matches(name, list(named)[:10_000], 1)
        guess = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"the graph has no vertex {name}{guess}")
    return named[name]


@command.command()
@_file_options
@click.option("--from", "start", required=True, metavar="A", help="The first vertex.")
@click.option("--to", "goal", required=True, metavar="B", help="The last vertex.")
@_undirected_option
@click.option("--heuristic", metavar="FILE", help="Estimates of the cost to B, as h(A) = 4.")
@weight_option
@search_options(methods=Route.methods)
def path(
    request: Request,
    file: str,
    format: str | None,
    start: str,
    goal: str,
    undirected: bool,
    heuristic: str | None,
    weight: float,
) -> int:
    """A cheapest path; with --all, every one.

    \b
    Example:
      ariane graph path roads.csv --undirected --from Paris --to Lyon
    """
    graph = graphs.read(file, format=format, directed=False if undirected else None)
    estimates = None if heuristic is None else graphs.read_heuristic(heuristic, graph)
    route = Route(graph, _vertex(graph, start), _vertex(graph, goal), heuristic=estimates)
    if route.overestimate:
        note(f"ariane: warning: the heuristic is not admissible: {route.overestimate}")
    none = (
        "No path along the arcs; --undirected allows both ways." if graph.directed else "No path."
    )
    return answer(request, replace(path_problem(request, route, "cost", weight=weight), none=none))


@command.command()
@_file_options
@click.option("--from", "start", metavar="A", help="With --to, show only this path.")
@click.option("--to", "goal", metavar="B")
@_undirected_option
@search_options(many=False)
def floyd(
    request: Request,
    file: str,
    format: str | None,
    start: str | None,
    goal: str | None,
    undirected: bool,
) -> int:
    """The least costs and predecessors between all pairs. Weights may be negative."""
    if (start is None) != (goal is None):
        raise click.UsageError("give both --from and --to, or neither.")
    graph = graphs.read(file, format=format, directed=False if undirected else None)
    ends = [_vertex(graph, name) for name in (start, goal) if name is not None]

    def solve(**limits: Any) -> Result[Any]:
        result = graphs.floyd_warshall(graph, **limits)
        if result.cycle:
            note(f"ariane: the graph has a negative cycle: {cycle_text(result.cycle)}")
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
    names = list(map(str, paths.vertices))

    def table(title: str, matrix: list[list[Any]], text: Callable[[Any], str]) -> str:
        rows = ([name, *map(text, row)] for name, row in zip(names, matrix, strict=True))
        return aligned([[title, *names], *rows])

    before = table("predecessors", paths.predecessors, lambda v: "-" if v is None else str(v))
    return f"{table('distances   ', paths.distances, amount)}\n\n{before}"


def _matrices_in_json(paths: graphs.AllPairs) -> dict[str, Any]:
    return {name: getattr(paths, name) for name in ("vertices", "distances", "predecessors")}


@command.command()
@_file_options
@search_options()
def order(request: Request, file: str, format: str | None) -> int:
    """A topological order, in which every arc points forwards; or else a cycle."""
    graph = graphs.read(file, format=format)
    if not graph.directed and graph.edges():
        raise InputError("an order needs one-way arcs, such as `a b` or `a -> b`", file)
    orders = graphs.topological_orders(graph, timeout=request.timeout)
    if orders.cycle:
        note(f"ariane: the graph has a cycle: {cycle_text(orders.cycle)}")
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


@command.command()
@_file_options
@search_options(many=False)
def cycles(request: Request, file: str, format: str | None) -> int:
    """Independent cycles that cover every edge but the bridges. Directions are ignored."""
    graph = graphs.read(file, format=format, directed=False)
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


@command.command()
@click.argument("file")
@click.option("--from", "start", metavar="A", help="The state to solve, instead of the file's.")
@click.option("--to", "terminals", multiple=True, metavar="T", help="One more terminal.")
@search_options(many=False)
def andor(request: Request, file: str, start: str | None, terminals: tuple[str, ...]) -> int:
    """The cheapest solution of an AND/OR graph, by AO*.

    \b
    FILE has lines like these:
      S -> A : 1      solve S by paying 1 and solving A,
      S -> B C : 2    or by paying 2 and solving both B and C
      terminal T U    these are solved already
      h(B) = 3        an estimate, 0 by default
    """
    graph = graphs.read_and_or(file)
    for name in (start or graph.start, *terminals):
        if name not in graph.ways:
            raise InputError(f"the graph has no state {name}")
    graph.terminals.update(terminals)
    if not graph.terminals:
        raise InputError("no state is terminal; add a line such as `terminal T`", file)
    if overestimate := graph.overestimate():
        note(f"ariane: warning: the heuristic is not admissible: {overestimate}")
        graph.estimates = without_dead_ends(graph.estimates)

    def draw(solution: search.SolutionGraph[str]) -> str:
        ways = {
            state: f"{state} -> {' and '.join(children)}" if children else f"{state} is terminal"
            for state, children in solution.items()
        }
        return aligned([[way, amount(solution.costs[state])] for state, way in ways.items()])

    problem = start or graph.start, graph.connectors, graph.terminals, graph.heuristic
    solve = partial(search.aostar, *problem, admissible=not overestimate)
    return answer(request, Problem(solve, draw=draw, cost="cost"))
