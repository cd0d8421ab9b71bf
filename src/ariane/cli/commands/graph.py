"""Find paths, orders, cycles and colourings of a graph in a file.

FILE is a list of edges (a b 3, a -> b, a -- b, or CSV), an adjacency list or matrix, a list
of dependencies, or DIMACS.
"""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from ariane import graphs, search
from ariane.base import InputError, Result, Status
from ariane.base.errors import printable
from ariane.cli.answer import Problem
from ariane.cli.command import group
from ariane.cli.options import MANY, encoding_option, search_command, table_options
from ariane.cli.parameters import File, Whole, together
from ariane.cli.puzzles import distinct_option, path_problem, puzzle_command, weight_option
from ariane.cli.reading import read_table, reading
from ariane.cli.report import aligned, remark
from ariane.cli.request import Request, keep_apart, require
from ariane.graphs.cycles import cycle_text
from ariane.graphs.graph import Vertex
from ariane.graphs.reading import FORMATS
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.independent_sets import IndependentSets
from ariane.puzzles.route import Route, amount, without_dead_ends

undirected_option = click.option("--undirected", is_flag=True, help="Edges go both ways.")


graph_argument = together(
    click.argument("file", type=File()),
    click.option(
        "--format",
        type=click.Choice(FORMATS),
        help="The format of FILE. By default, it is detected.",
    ),
    table_options("FROM,TO[,WEIGHT]", "The columns to read: titles, or positions from 1."),
)


def _read(request: Request, file: str, format: str | None, undirected: bool) -> graphs.Graph:
    directed = False if undirected else None
    return read_table(request, graphs.read, file, format=format, directed=directed)


def _vertex(graph: graphs.Graph, name: str) -> Vertex:
    named = {str(vertex): vertex for vertex in graph}
    name = unicodedata.normalize("NFC", name.strip())
    if name not in named:
        close = difflib.get_close_matches(name, list(named)[:10_000], 1)
        guess = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"the graph has no vertex {name}{guess}")
    return named[name]


@search_command("path", *MANY, methods=Route.methods)
@graph_argument
@click.option("--from", "start", required=True, metavar="A", help="The first vertex.")
@click.option("--to", "goal", required=True, metavar="B", help="The last vertex.")
@undirected_option
@click.option("--heuristic", type=File(), help="Estimates of the cost to B, as h(A) = 4.")
@click.option(
    "--heuristic-columns",
    "columns",
    metavar="VERTEX,H",
    help="The columns of that file: titles, or positions.",
)
@weight_option
def path(
    request: Request, start: str, goal: str, heuristic: str | None, columns: str | None, **file: Any
) -> Problem[Any]:
    """Find a cheapest path; with --all, every one.

    $ ariane graph path roads.csv --undirected --from Paris --to Lyon
    """
    if heuristic is None:
        require("--heuristic FILE", "--heuristic-columns")
    graph, estimates = _read(request, **file), None
    with reading(request):
        if heuristic is not None:
            encoding = request.encoding
            estimates = graphs.read_heuristic(heuristic, graph, columns=columns, encoding=encoding)
        route = Route(graph, _vertex(graph, start), _vertex(graph, goal), heuristic=estimates)
    if route.overestimate:
        remark(f"warning: the heuristic is not admissible: {route.overestimate}")
    problem = path_problem(request, route, "cost")
    advice = " along the arcs; --undirected allows both ways" if graph.directed else ""
    problem.none = f"No path{advice}."
    return problem


@search_command("floyd")
@graph_argument
@click.option("--from", "start", metavar="A", help="With --to, show only this path.")
@click.option("--to", "goal", metavar="B", help="The last vertex of that path.")
@undirected_option
def floyd(request: Request, start: str | None, goal: str | None, **file: Any) -> Problem[Any]:
    """Find the least costs and predecessors between all pairs. Weights may be negative.

    $ ariane graph floyd roads.csv --undirected
    $ ariane graph floyd roads.csv --from Paris --to Lyon
    """
    if (start is None) != (goal is None):
        raise click.UsageError("give both --from and --to, or neither")
    graph = _read(request, **file)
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
        return Problem(solve, draw=_arrows, cost="cost", none="No cheapest path.")
    return Problem(solve, draw=_matrices, encode=_matrices_in_json, none="No cheapest paths.")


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


@search_command("order", *MANY)
@graph_argument
def order(request: Request, file: str, format: str | None) -> Problem[Any]:
    """Find a topological order, in which every arc points forwards; or else a cycle.

    $ ariane graph order tasks.txt
    $ ariane graph order tasks.txt --count
    """
    graph = _read(request, file, format, undirected=False)
    if not graph.directed and graph.edges():
        raise InputError("an order needs one-way arcs, such as `a b` or `a -> b`", file)
    orders = graphs.topological_orders(graph, timeout=request.timeout)
    if orders.cycle:
        remark(f"the graph has a cycle: {cycle_text(orders.cycle)}")
    if request.timeout is not None:
        request.timeout = max(0, request.timeout - orders.stats.seconds)
    separator = ", " if any(" " in str(vertex) for vertex in graph) else " "
    return Problem(
        partial(graphs.topological_order, graph),
        partial(graphs.topological_orders, graph),
        partial(graphs.count_topological_orders, graph),
        draw=lambda vertices: separator.join(map(str, vertices)),
        none="No order.",
    )


_COVERS = {
    None: graphs.cycle_cover,
    "length": graphs.shortest_cycle_basis,
    "cycles": graphs.fewest_covering_cycles,
}


@search_command("cycles", *MANY)
@graph_argument
@click.option(
    "--least",
    type=click.Choice(["length", "cycles"]),
    help="Find the basis of least total length, or the cover with the fewest cycles.",
)
def cycles(request: Request, file: str, format: str | None, least: str | None) -> Problem[Any]:
    """Find independent cycles that cover every edge but the bridges. Directions are ignored.

    --all and --count are about all the simple cycles.

    $ ariane graph cycles roads.csv
    $ ariane graph cycles roads.csv --least length
    """
    keep_apart("--least", *MANY)
    graph = _read(request, file, format, undirected=True)
    if request.many:
        every = partial(graphs.simple_cycles, graph)
        return Problem[Any](partial(graphs.cycle_cover, graph), every, draw=_loop, none="No cycle.")

    def details(cover: graphs.CycleCover) -> list[str]:
        return [f"bridges: {', '.join(f'{u} - {v}' for u, v in cover.bridges) or 'none'}"]

    return Problem(
        partial(_COVERS[least], graph),
        draw=lambda found: "\n".join([*map(_loop, found), f"cycles: {len(found)}"]),
        cost="length" if least == "length" else "",
        details=details,
        summary=lambda cover: {"bridges": getattr(cover, "bridges", [])},
    )


def _loop(cycle: list[Vertex]) -> str:
    return " - ".join(map(str, [*cycle, cycle[0]]))


@search_command("andor")
@click.argument("file", type=File())
@click.option("--from", "start", metavar="A", help="The state to solve, instead of the file's.")
@click.option("--to", "terminals", multiple=True, metavar="T", help="One more terminal.")
@encoding_option
def andor(
    request: Request, file: str, start: str | None, terminals: tuple[str, ...]
) -> Problem[Any]:
    """Find the cheapest solution of an AND/OR graph, by AO*.

    \b
    FILE has lines like these:
      S -> A : 1      solve S by paying 1 and solving A,
      S -> B C : 2    or by paying 2 and solving both B and C
      terminal T U    these are solved already
      h(B) = 3        an estimate, 0 by default

    $ ariane graph andor plan.txt --tree -
    """
    with reading(request):
        graph = graphs.read_and_or(file, encoding=request.encoding)
    for name in (start or graph.start, *terminals):
        if name not in graph.ways:
            raise InputError(f"the graph has no state {name}")
    graph.terminals.update(terminals)
    if not graph.terminals:
        raise InputError("no state is terminal; add a line such as `terminal T`", file)
    with reading(request):
        overestimate = graph.overestimate()
    if overestimate:
        remark(f"warning: the heuristic is not admissible: {overestimate}")
        graph.estimates = without_dead_ends(graph.estimates)

    def draw(solution: search.SolutionGraph[str]) -> str:
        ways = {
            state: f"{state} -> {' and '.join(children)}" if children else f"{state} is terminal"
            for state, children in solution.items()
        }
        return aligned([[way, amount(solution.costs[state])] for state, way in ways.items()])

    problem = start or graph.start, graph.connectors, graph.terminals, graph.heuristic
    solve = partial(search.aostar, *problem, admissible=not overestimate)
    return Problem(solve, draw=draw, cost="cost")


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

    $ ariane graph colour map.csv
    $ ariane graph colour map.csv --colours 4 --count
    """
    graph = _read(request, file, format, undirected=True)
    with reading(request):
        return Colouring(graph, **rules)


@puzzle_command("independent", IndependentSets, text=lambda _, chosen: _listed(chosen), cost="size")
@graph_argument
@click.option("--size", type=Whole(), metavar="K", help="Only sets of K vertices.")
@click.option("--maximal", is_flag=True, help="Only sets to which no vertex can be added.")
def independent(request: Request, file: str, format: str | None, **rules: Any) -> IndependentSets:
    """Find vertices of which no two are joined: as many as possible, or K.

    $ ariane graph independent map.csv
    $ ariane graph independent map.csv --size 2 --count
    """
    graph = _read(request, file, format, undirected=True)
    with reading(request):
        return IndependentSets(graph, **rules)


command = group("graph", __doc__, path, floyd, order, cycles, andor, colour, independent)
