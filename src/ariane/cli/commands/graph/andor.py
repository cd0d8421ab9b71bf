"""ariane graph andor"""

from functools import partial

import click

from ariane import graphs, search
from ariane.base import InputError
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command
from ariane.cli.options import encoding_option, search_options
from ariane.cli.parameters import File
from ariane.cli.reading import reading
from ariane.cli.report import aligned, remark
from ariane.cli.request import Request
from ariane.puzzles.route import amount, without_dead_ends


@click.command(cls=Command)
@click.argument("file", type=File())
@click.option("--from", "start", metavar="A", help="The state to solve, instead of the file's.")
@click.option("--to", "terminals", multiple=True, metavar="T", help="One more terminal.")
@encoding_option
@search_options()
def andor(request: Request, file: str, start: str | None, terminals: tuple[str, ...]) -> int:
    """Find the cheapest solution of an AND/OR graph, by AO*.

    \b
    FILE has lines like these:
      S -> A : 1      solve S by paying 1 and solving A,
      S -> B C : 2    or by paying 2 and solving both B and C
      terminal T U    these are solved already
      h(B) = 3        an estimate, 0 by default

    \b
    Example:
      ariane graph andor plan.txt --tree -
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
    return answer(request, Problem(solve, draw=draw, cost="cost"))
