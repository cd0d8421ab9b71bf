from dataclasses import replace

import click

from ariane.cli.answer import Problem, answer
from ariane.cli.options import Request, search_options
from ariane.cli.paths import path_problem
from ariane.puzzles.french import Derivation, Lexicon, Tagging, read_forbidden


@click.group()
def command() -> None:
    """Derive a French word from its root, or disambiguate a sentence's tags."""


@command.command()
@click.argument("word")
@click.option("--roots", metavar="FILE", help="Your roots, one to a line.")
@click.option("--prefixes", metavar="FILE", help="Your prefixes, one to a line.")
@click.option("--rules", metavar="FILE", help="Your suffix rules: group, ending, strip, append.")
@search_options(methods=Derivation.methods)
def derive(
    request: Request, word: str, roots: str | None, prefixes: str | None, rules: str | None
) -> int:
    """Link WORD to a root by undoing suffixes and prefixes.

    \b
    Example:
      ariane french derive désinformation
    """
    derivation = Derivation(word, Lexicon(roots=roots, prefixes=prefixes, rules=rules))
    problem = path_problem(request, derivation, "steps")
    return answer(request, replace(problem, none="No derivation."))


@command.command()
@click.argument("sentence", nargs=-1, required=True)
@click.option("--forbidden", metavar="FILE", help="Your pairs and triples, instead of the usual.")
@click.option("--forbid", multiple=True, metavar="TAGS", help='One more, such as "DET ADJ V".')
@click.option("--require-verb", is_flag=True, help="Keep only the readings with a V.")
@search_options()
def tags(
    request: Request,
    sentence: tuple[str, ...],
    forbidden: str | None,
    forbid: tuple[str, ...],
    require_verb: bool,
) -> int:
    """List the ways to give each word one of its tags, with no forbidden neighbours.

    \b
    Example:
      ariane french tags "pro det/pro nom/v adv/nom"
    """
    rules = [*read_forbidden(forbidden), *forbid]
    tagging = Tagging(" ".join(sentence), forbidden=rules, require_verb=require_verb)
    problem = Problem(tagging.solve, tagging.solutions, tagging.count, " ".join, none="No reading.")
    return answer(replace(request, all=True), problem)
