from functools import partial
from typing import Any

import click

from ariane.base.solutions import first_of
from ariane.cli.answer import Problem
from ariane.cli.options import table_options
from ariane.cli.parameters import File, setting
from ariane.cli.puzzles import puzzle_command
from ariane.cli.reading import read_table
from ariane.cli.request import Request, refuse, require
from ariane.puzzles.cryptarithm import Cryptarithm, generate, read_words


@puzzle_command("cryptarithm", Cryptarithm)
@click.argument("equation", nargs=-1)
@setting("--base", 10, "From 2 to 36.")
@click.option("--leading-zeros", is_flag=True, help="Let a word start with 0.")
@click.option("--generate", "words", type=File(), help="Make puzzles from a list of words.")
@setting("--terms", 2, "Words added by --generate.")
@table_options("TITLE", "The title, or the place from 1, of a table's words.")
def command(
    request: Request, equation: tuple[str, ...], words: str | None, terms: int, **rules: Any
) -> Cryptarithm | Problem[str]:
    """Find the digits that the letters of an EQUATION stand for.

    With --generate, find sums of words that have exactly one solution.

    $ ariane cryptarithm "SEND+MORE=MONEY"
    $ ariane cryptarithm "two*two=three" --all
    $ ariane cryptarithm --generate words.txt --limit 5
    """
    if bool(equation) == (words is not None):
        raise click.UsageError('give either an equation, as "SEND+MORE=MONEY", or --generate FILE')
    if words is None:
        require("--generate FILE", "--terms", "--columns", "--encoding")
        return Cryptarithm(" ".join(equation), **rules)
    refuse("--generate", "--method", "--compare", "--solver", "--estimate")
    request.without_workers("--generate")
    request.solver = None
    puzzles = partial(generate, read_table(request, read_words, words), terms=terms, **rules)
    none = "No sum of these words has exactly one solution."
    return Problem(lambda **given: first_of(puzzles(**given)), puzzles, none=none)
