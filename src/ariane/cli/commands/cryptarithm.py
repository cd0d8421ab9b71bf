from functools import partial
from typing import Any

import click

from ariane.base.solutions import first_of
from ariane.cli.answer import Problem, answer
from ariane.cli.options import Request
from ariane.cli.puzzling import answer_puzzle, puzzle_options
from ariane.puzzles.cryptarithm import Cryptarithm, generate, read_words


@click.command("cryptarithm")
@click.argument("equation", nargs=-1)
@click.option("--base", type=int, default=10, show_default=True, help="From 2 to 36.")
@click.option("--leading-zeros", is_flag=True, help="Let a word start with 0.")
@click.option("--generate", "words", metavar="FILE", help="Make puzzles from a list of words.")
@click.option("--terms", type=int, metavar="N", help="Words added up by --generate.  [default: 2]")
@puzzle_options(Cryptarithm.methods)
def command(
    request: Request, equation: tuple[str, ...], words: str | None, terms: int | None, **rules: Any
) -> int:
    """Find the digits that the letters of an EQUATION stand for.

    With --generate, find sums of words that have exactly one solution.

    \b
    Examples:
      ariane cryptarithm "SEND+MORE=MONEY"
      ariane cryptarithm "two*two=three" --all
      ariane cryptarithm --generate words.txt --limit 5
    """
    if bool(equation) == (words is not None):
        raise click.UsageError('Give either an equation, as "SEND+MORE=MONEY", or --generate FILE.')
    if words is None:
        if terms is not None:
            raise click.UsageError("--terms goes with --generate.")
        return answer_puzzle(request, Cryptarithm(" ".join(equation), **rules))
    if request.method or request.compare or request.solver:
        raise click.UsageError(
            "--generate has one method; leave out --method, --solver and --compare."
        )
    if request.spreads or request.estimate:
        raise click.UsageError(
            "--generate takes no --workers, --cluster, --checkpoint or --estimate."
        )
    request.workers = None
    puzzles = partial(generate, read_words(words), terms=2 if terms is None else terms, **rules)
    none = "No sum of these words has exactly one solution."
    return answer(request, Problem(lambda **given: first_of(puzzles(**given)), puzzles, none=none))
