"""`ariane sat`, which speaks the SAT competition's protocol."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import click

from ariane import sat
from ariane.base import Result, Status, Stopped
from ariane.cli.answer import Problem, compare, finish, search, stopped
from ariane.cli.command import Command, group
from ariane.cli.options import MANY, search_command, shared_option
from ariane.cli.parameters import File, Numbers, OutputFile, Whole, setting
from ariane.cli.reading import reading
from ariane.cli.report import number, print_json
from ariane.cli.request import Request, keep_apart, refuse, require
from ariane.sat.dimacs import read_within
from ariane.sat.formula import MOST_UNUSED

_output = click.option(
    "-o", "--output", type=OutputFile(), default="-", help="Write to FILE, not standard output."
)


@click.command("random", Command)
@click.argument("variables", type=Whole())
@click.argument("clauses", type=Whole(), required=False)
@setting("-k", 3, "Literals in each clause.", metavar="K")
@shared_option("--seed", default=0, show_default=True)
@_output
def random_formula(variables: int, clauses: int | None, k: int, seed: int, output: str) -> None:
    """Uniform random k-SAT; without CLAUSES, at the threshold, where it is hardest.

    $ ariane sat generate random 50 200 --seed 1 -o random.cnf
    """
    formula = sat.random_formula(variables, clauses, k=k, seed=seed)
    recipe = f"ariane sat generate random {variables} {len(formula)} -k {k} --seed {seed}"
    sat.write(formula, output, comment=recipe)


@click.command(cls=Command)
@click.argument("holes", type=Whole())
@click.option("--pigeons", type=Whole(), help="By default one more than the holes.")
@_output
def pigeons(holes: int, pigeons: int | None, output: str) -> None:
    """Pigeons in HOLES holes, no two together.

    $ ariane sat generate pigeons 5 | ariane sat -
    """
    formula = sat.pigeonhole(holes, pigeons)
    sat.write(formula, output, comment=f"{formula.variables // holes} pigeons in {holes} holes")


generate = group("generate", "Print a formula in DIMACS.", random_formula, pigeons)

_VERDICTS = {
    Status.SOLVED: ("SATISFIABLE", 10),
    Status.NONE: ("UNSATISFIABLE", 20),
    Status.STOPPED: ("UNKNOWN", 0),
}
_LITERALS_PER_LINE = 10
_LITERALS = Numbers(MOST_UNUSED, may_be_empty=True)


class _SolveOrGenerate(Command):
    """`sat FILE` is a command, and yet `sat generate` is a group under it."""

    commands: ClassVar = {"generate": generate}

    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> click.Context:
        if args[:1] == ["generate"]:
            return generate.make_context(f"{info_name} generate", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


class _FileOrGenerate(File):
    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        if len(incomplete) > 1 and "generate".startswith(incomplete):
            return click.Choice(["generate"]).shell_complete(ctx, param, incomplete)
        return super().shell_complete(ctx, param, incomplete)


@search_command(
    "sat", *MANY, "--seed", methods=sat.METHODS, solvers=sat.SOLVERS, cls=_SolveOrGenerate
)
@click.argument("file", type=_FileOrGenerate())
@click.option("--assume", type=_LITERALS, metavar="1,-4", help="Literals assumed to be true.")
@click.option("--over", type=_LITERALS, metavar="1..9,12", help="Variables to list or count.")
@click.option("--proof", type=OutputFile(), help="Write a DRAT proof to FILE.")
def command(
    request: Request, file: str, assume: list[int] | None, over: list[int] | None, proof: str | None
) -> int:
    """Solve a Boolean formula in a DIMACS file, or generate one.

    Exit status: 10 satisfiable, 20 unsatisfiable, 0 unknown, 2 bad input.

    $ ariane sat formula.cnf
    $ ariane sat formula.cnf --proof formula.drat
    $ ariane sat formula.cnf --count --over 1..3
    $ ariane sat generate random 12 --seed 1 | ariane sat - --compare
    $ ariane sat generate pigeons 6
    """
    if not request.many:
        require("--all, --limit or --count", "--over")
    keep_apart("--proof", *MANY, "--compare")
    if proof == "-":
        refuse("--proof -", "--json")
    try:
        with reading(request) as budget:
            formula = read_within(file, budget)
        problem = Problem(
            partial(sat.solve, formula, assume=assume or (), proof=proof),
            partial(sat.solutions, formula, assume=assume or (), over=over),
            partial(sat.count, formula, assume=assume or (), over=over),
            draw=_v_lines,
            gap="",
            prints=proof == "-",
        )
        result, count = (compare if request.compare else search)(request, problem)
    except Stopped as stop:  # while reading
        return _conclude(replace(request, compare=False), *stopped(stop))
    except KeyboardInterrupt:
        if not request.json:
            print("s UNKNOWN")
        raise
    model = None if request.compare else result.solution
    if model is not None and not request.json and (unused := formula.variables - len(model)) > 0:
        print(f"c {unused} variables occur in no clause and are left out")
    if isinstance(result, sat.SatResult) and assume and not request.compare:
        return _conclude(request, result, count, failed=result.failed)
    return _conclude(request, result, count)


def _conclude(request: Request, result: Result[Any], count: int, **more: Any) -> int:
    if request.limit == 0:  # nothing was looked for, so nothing is known
        result = replace(result, status=Status.STOPPED)
    verdict, code = _VERDICTS[result.status]
    model = None if request.compare else result.solution
    if request.json:
        if model is not None:
            print_json(solution=model)
        finish(request, result, count, **more)
    elif not request.compare:
        if result.reason:
            print(f"c {Stopped(result.reason, count)}")
        elif request.many:
            print(f"c models {number(count)}")
        elif more.get("failed"):
            print("c failed assumptions:", *more["failed"])
        for name, value in result.stats.items() if request.stats else ():
            print(f"c {name} {number(value)}")
        print(f"s {verdict}")
        if model is not None:
            print(_v_lines(model))
    return code


def _v_lines(model: list[int]) -> str:
    """One template is quicker than joining the literals, in a long listing."""
    full, rest = divmod(len(model), _LITERALS_PER_LINE)
    return (f"v{' %d' * _LITERALS_PER_LINE}\n" * full + f"v{' %d' * rest} 0") % tuple(model)
