"""`ariane sat`, which speaks the SAT competition's protocol."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from ariane import sat
from ariane.base import Count, Stats, Status, Stopped
from ariane.base.budget import Budget
from ariane.cli.answer import Problem, answer
from ariane.cli.exits import Exit
from ariane.cli.options import Request, search_options
from ariane.cli.progress import working
from ariane.cli.report import finish, number, print_json
from ariane.sat.dimacs import read_within
from ariane.sat.formula import MOST_UNUSED

_VERDICTS = {
    Status.SOLVED: ("SATISFIABLE", 10),
    Status.NONE: ("UNSATISFIABLE", 20),
    Status.STOPPED: ("UNKNOWN", 0),
}
_LITERALS_PER_LINE = 10


@click.group()
def generate() -> None:
    """Print a formula in DIMACS."""


_output = click.option(
    "-o", "--output", default="-", metavar="FILE", help="Write to FILE, not standard output."
)


@generate.command("random")
@click.argument("variables", type=int)
@click.argument("clauses", type=int, required=False)
@click.option("-k", default=3, show_default=True, help="Literals in each clause.")
@click.option("--seed", default=0, show_default=True, metavar="N", help="Seed of chance.")
@_output
def random_formula(variables: int, clauses: int | None, k: int, seed: int, output: str) -> None:
    """Uniform random k-SAT; without CLAUSES, at the threshold, where it is hardest."""
    formula = sat.random_formula(variables, clauses, k=k, seed=seed)
    recipe = f"ariane sat generate random {variables} {len(formula)} -k {k} --seed {seed}"
    sat.write(formula, output, comment=recipe)


@generate.command()
@click.argument("holes", type=int)
@click.option("--pigeons", type=int, metavar="N", help="By default one more than the holes.")
@_output
def pigeons(holes: int, pigeons: int | None, output: str) -> None:
    """Pigeons in HOLES holes, no two together."""
    formula = sat.pigeonhole(holes, pigeons)
    sat.write(formula, output, comment=f"{formula.variables // holes} pigeons in {holes} holes")


class _SolveOrGenerate(click.Command):
    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> click.Context:
        if args[:1] == ["generate"]:
            return generate.make_context(f"{info_name} generate", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


def _literals(
    context: click.Context, option: click.Parameter, text: str | None
) -> list[int] | None:
    if text is None:
        return None
    literals: list[int] = []
    for word in text.replace(",", " ").split():
        found = re.fullmatch(r"([-+]?\d{1,12})|(\d{1,12})(?:\.\.|-)(\d{1,12})", word)
        if not found:
            raise click.BadParameter(f"{word!r} is neither a number nor a range such as 1..9")
        first, last = int(found[1] or found[2]), int(found[1] or found[3])
        if not 0 <= last - first < MOST_UNUSED:
            raise click.BadParameter(f"the range {word} must hold 1 to {MOST_UNUSED:,} variables")
        literals += range(first, last + 1)
    return literals


@click.command("sat", cls=_SolveOrGenerate)
@click.argument("file")
@click.option("--assume", callback=_literals, metavar="1,-4", help="Literals taken to be true.")
@click.option("--over", callback=_literals, metavar="1..9,12", help="Variables to list or count.")
@click.option("--proof", type=click.Path(dir_okay=False), help="Write a DRAT proof to FILE.")
@search_options(methods=sat.METHODS, solvers=sat.SOLVERS, seeded=True)
def command(
    request: Request,
    file: str,
    assume: list[int] | None,
    over: list[int] | None,
    proof: str | None,
) -> int:
    """Solve a Boolean formula in a DIMACS file, or generate one.

    Exit status: 10 satisfiable, 20 unsatisfiable, 0 unknown, 2 bad input.

    \b
    Examples:
      ariane sat formula.cnf --proof formula.drat
      ariane sat formula.cnf --count --over 1..20
      ariane sat generate random 20 --seed 1 | ariane sat - --compare
      ariane sat generate pigeons 6
    """
    many = request.count or request.lists
    if over is not None and not many:
        raise click.UsageError("--over goes with --all, --limit or --count.")
    if proof is not None:
        _check_proof(proof, file, request)
    with _protocol(request):
        try:
            formula = _read(request, file)
        except Stopped as stop:
            return _sum_up(request, Status.STOPPED, Count(0, stop.stats), str(stop))
        question: dict[str, Any] = {"assume": assume or ()}
        if many:
            question["over"] = over
        if request.compare:
            return _compare(request, formula, question)
        if many:
            return _answer_many(request, formula, question)
        return _answer_one(request, formula, question | {"proof": proof})


def _read(request: Request, file: str) -> sat.Formula:
    """Reading is paid for out of --timeout, except where each method has its own."""
    budget = Budget(timeout=None if request.compare else request.timeout)
    with working("reading"):
        formula = read_within(file, budget)
    if budget.limited:
        request.timeout = budget.seconds_left()
    return formula


def _check_proof(proof: str, file: str, request: Request) -> None:
    if request.count or request.lists or request.compare:
        raise click.UsageError("--proof does not go with --all, --limit, --count or --compare.")
    if Path(proof).exists() and Path(file).exists() and Path(proof).samefile(file):
        raise click.UsageError("--proof names the formula's own file, which would be lost.")


@contextmanager
def _protocol(request: Request) -> Iterator[None]:
    """Lets counts have any number of digits, and gives Ctrl-C its status line."""
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    except KeyboardInterrupt:
        if not request.json:
            print("s UNKNOWN")
        raise
    finally:
        sys.set_int_max_str_digits(digits)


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
    try:
        if request.count:
            with working("counting"):
                count = sat.count(formula, **keywords)
        else:
            show = (lambda model: print_json(solution=model)) if request.json else _print_model
            with sat.solutions(formula, **keywords) as models:
                count = Count(sum(1 for _ in map(show, models)), models.stats)
        status, remark = Status.SOLVED if count else Status.NONE, f"models {count}"
        if request.limit == 0:  # nothing was looked for, so nothing is known
            status = Status.STOPPED
    except Stopped as stop:
        count, status, remark = Count(stop.count, stop.stats), Status.STOPPED, str(stop)
    return _sum_up(request, status, count, remark)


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
