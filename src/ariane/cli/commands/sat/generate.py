"""ariane sat generate"""

import click

from ariane import sat
from ariane.cli.command import Group
from ariane.cli.options import shared_option
from ariane.cli.parameters import OutputFile, Whole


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
@click.option(
    "-k", type=Whole(), metavar="K", default=3, show_default=True, help="Literals in each clause."
)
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
