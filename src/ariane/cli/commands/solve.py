from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from ariane.base import Result, Status
from ariane.base.result import figure_text, gap_text
from ariane.cli.answer import Problem
from ariane.cli.options import LONG_SEARCHES, MANY, search_command
from ariane.cli.parameters import Amount, File
from ariane.cli.reading import reading
from ariane.cli.request import Request, keep_apart
from ariane.cp import METHODS, SOLVERS, Model, Solution
from ariane.cp.listing import solution_text
from ariane.cp.naming import Variables, families


@search_command(
    "solve", *MANY, *LONG_SEARCHES, "--seed", methods=(*METHODS, "lns"), solvers=SOLVERS
)
@click.argument("file", type=File())
@click.option(
    "--gap", type=Amount(), metavar="SHARE", help="Stop within this gap of the bound: 0.01 for 1%."
)
@click.option("--log", is_flag=True, help="Report the cost and the bound as they change.")
def command(request: Request, file: str, gap: float | None, log: bool) -> Problem[Any]:
    """Solve a model that Model.save wrote as JSON.

    Listing and counting ignore its wishes and objectives.

    $ ariane solve plan.json
    $ ariane solve plan.json --timeout 60 --gap 0.01 --log
    $ ariane solve plan.json --count
    """
    for option in ("--gap", "--log"):
        keep_apart(option, *MANY, "--estimate")
    with reading(request):
        model = Model.load(file)
    variables = model.variables
    optimises = model.has_objective and not request.many
    request.methods = METHODS + ("lns",) * optimises
    request.has_a_bound = optimises and not log and request.trace is None
    return Problem(
        partial(model.solve, gap=gap, log=log),
        model.solutions,
        model.count,
        draw=lambda solution: solution_text(variables, solution.__getitem__),
        encode=partial(_fields, variables),
        details=_details,
        summary=lambda best: _summary(best) if optimises else {},
        estimate=model.estimate,
    )


def _details(best: Result[Solution]) -> Iterator[str]:
    if best.cost is not None:
        yield from (f"broken: {wish}" for wish in _broken(best))
        remark = " (optimal)" if best.status is Status.OPTIMAL else ""
        if not remark and best.gap is not None:
            remark = f" (bound {figure_text(best.bound)}, gap {gap_text(best.gap)})"
        yield f"cost: {figure_text(best.cost)}{remark}"


def _fields(variables: Variables, solution: Solution) -> dict[str, Any]:
    """Variables that share a name are told apart by a number."""
    fields: dict[str, Any] = {}
    for number, (name, family) in enumerate(families(variables)):
        fields[f"{name}#{number}" if name in fields else name] = solution[family]
    return fields


def _summary(best: Result[Solution]) -> dict[str, Any]:
    return {"bound": best.bound, "gap": best.gap, "broken": _broken(best)}


def _broken(best: Result[Solution]) -> list[str]:
    return [] if best.solution is None else [w.name or str(w) for w in best.solution.broken]
