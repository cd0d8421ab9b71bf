"""`ariane sat`, which speaks the SAT competition's protocol."""

from functools import partial
from typing import Any, ClassVar

import click

from ariane import sat
from ariane.base import Count, Stats, Status, Stopped
from ariane.cli.answer import Problem, answer
from ariane.cli.command import Command, Group, keep_apart, refuse, require
from ariane.cli.exits import Exit
from ariane.cli.options import MANY, search_command, shared_option
from ariane.cli.parameters import File, Numbers, OutputFile, Whole, setting
from ariane.cli.progress import working
from ariane.cli.reading import reading
from ariane.cli.report import finish, number, print_json
from ariane.cli.request import Request
from ariane.sat.dimacs import read_within
from ariane.sat.formula import MOST_UNUSED


@click.group(cls=Group)
def generate() -> None:
    """Print a formula in DIMACS.

    \b
    Examples:
      ariane sat generate random 50 --seed 1
      ariane sat generate pigeons 6
    """


_output = click.option(
    "-o", "--output", type=OutputFile(), default="-", help="Write to FILE, not standard output."
)


@generate.command("random")
@click.argument("variables", type=Whole())
@click.argument("clauses", type=Whole(), required=False)
@setting("-k", 3, "Literals in each clause.", metavar="K")
@shared_option("--seed", default=0, show_default=True)
@_output
def random_formula(variables: int, clauses: int | None, k: int, seed: int, output: str) -> None:
    """Uniform random k-SAT; without CLAUSES, at the threshold, where it is hardest.

    \b
    Example:
      ariane sat generate random 50 200 --seed 1 -o random.cnf
    """
    formula = sat.random_formula(variables, clauses, k=k, seed=seed)
    recipe = f"ariane sat generate random {variables} {len(formula)} -k {k} --seed {seed}"
    sat.write(formula, output, comment=recipe)


@generate.command()
@click.argument("holes", type=Whole())
@click.option("--pigeons", type=Whole(), help="By default one more than the holes.")
@_output
def pigeons(holes: int, pigeons: int | None, output: str) -> None:
    """Pigeons in HOLES holes, no two together.

    \b
    Example:
      ariane sat generate pigeons 5 | ariane sat -
    """
    formula = sat.pigeonhole(holes, pigeons)
    sat.write(formula, output, comment=f"{formula.variables // holes} pigeons in {holes} holes")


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

    \b
    Examples:
      ariane sat formula.cnf
      ariane sat formula.cnf --proof formula.drat
      ariane sat formula.cnf --count --over 1..3
      ariane sat generate random 12 --seed 1 | ariane sat - --compare
      ariane sat generate pigeons 6
    """
    if not request.many:
        require("--all, --limit or --count", "--over")
    keep_apart("--proof", *MANY, "--compare")
    if proof == "-":
        refuse("--proof -", "--json")
    question: dict[str, Any] = {"assume": assume or ()}
    if request.many:
        question["over"] = over
    try:
        with reading(request) as budget:
            formula = read_within(file, budget)
        if request.compare:
            return _compare(request, formula, question)
        if request.many:
            return _answer_many(request, formula, question)
        return _answer_one(request, formula, question | {"proof": proof})
    except Stopped as stop:
        return _sum_up(request, Status.STOPPED, Count(stop.count, stop.stats), str(stop))
    except KeyboardInterrupt:
        if not request.json:
            print("s UNKNOWN")
        raise


def _answer_one(request: Request, formula: sat.Formula, question: dict[str, Any]) -> int:
    with working("searching"):
        result = sat.solve(formula, **question, **request.keywords())
    model = result.solution
    if request.json:
        if model is not None:
            print_json(solution=model)
        more: dict[str, Any] = {"failed": result.failed} if question["assume"] else {}
        finish(request, result.status, int(model is not None), result.stats, **more)
        return _VERDICTS[result.status][1]
    if result.reason:
        print(f"c {Stopped(result.reason)}")
    if result.failed:
        print("c failed assumptions:", *result.failed)
    if model is not None and len(model) < formula.variables:
        print(f"c {formula.variables - len(model)} variables occur in no clause and are left out")
    code = _conclude(request, result.status, result.stats)
    if model is not None:
        _print_model(model)
    return code


def _answer_many(request: Request, formula: sat.Formula, question: dict[str, Any]) -> int:
    keywords = {**question, **request.keywords(), "limit": request.limit}
    if request.count:
        with working("counting"):
            count = sat.count(formula, **keywords)
    else:
        show = (lambda model: print_json(solution=model)) if request.json else _print_model
        with sat.solutions(formula, **keywords) as models:
            count = Count(sum(1 for _ in map(show, models)), models.stats)
    status = Status.SOLVED if count else Status.NONE
    if request.limit == 0:  # nothing was looked for, so nothing is known
        status = Status.STOPPED
    return _sum_up(request, status, count, f"models {number(count)}")


def _sum_up(request: Request, status: Status, count: Count, remark: str) -> int:
    if request.json:
        finish(request, status, count, count.stats)
        return _VERDICTS[status][1]
    print(f"c {remark}")
    return _conclude(request, status, count.stats)


def _compare(request: Request, formula: sat.Formula, question: dict[str, Any]) -> int:
    counts = []

    def count(**keywords: Any) -> Count:
        counts.append(sat.count(formula, **question, **keywords))
        return counts[-1]

    problem: Problem[list[int]] = Problem(
        partial(sat.solve, formula, **question), partial(sat.solutions, formula, **question), count
    )
    ending = answer(request, problem)
    if ending is Exit.STOPPED or request.limit == 0:
        return _VERDICTS[Status.STOPPED][1]
    return _VERDICTS[Status.NONE if ending is Exit.NO_SOLUTION or 0 in counts else Status.SOLVED][1]


def _conclude(request: Request, status: Status, stats: Stats) -> int:
    if request.stats:
        for name, value in stats.items():
            print(f"c {name} {number(value)}")
    word, code = _VERDICTS[status]
    print(f"s {word}")
    return code


def _print_model(model: list[int]) -> None:
    words = [*map(str, model), "0"]
    starts = range(0, len(words), _LITERALS_PER_LINE)
    print("\n".join("v " + " ".join(words[i : i + _LITERALS_PER_LINE]) for i in starts))
