"""Derive a French word from its root, or choose a sentence's tags."""

from typing import Any

import click

from ariane.cli.answer import Problem
from ariane.cli.command import group
from ariane.cli.options import MANY, search_command, table_options
from ariane.cli.parameters import File
from ariane.cli.puzzles import path_problem
from ariane.cli.reading import read_table
from ariane.cli.request import Request
from ariane.puzzles.french import Derivation, Lexicon, Tagging, read_forbidden


@search_command("derive", *MANY, methods=Derivation.methods)
@click.argument("word")
@click.option("--roots", type=File(), help="Your roots, one to a line.")
@click.option("--prefixes", type=File(), help="Your prefixes, one to a line.")
@click.option("--rules", type=File(), help="Your suffix rules: group, ending, strip, append.")
@table_options("TITLES", "Titles, or places from 1: four of the rules, or one of a list.")
def derive(request: Request, word: str, **files: Any) -> Problem[Any]:
    """Link WORD to a root by undoing suffixes and prefixes.

    $ ariane french derive désinformation
    """
    problem = path_problem(
        request, Derivation(word, read_table(request, Lexicon, **files)), "steps"
    )
    problem.none = "No derivation."
    return problem


@search_command("tags", *MANY)
@click.argument("sentence", nargs=-1, required=True)
@click.option("--forbidden", type=File(), help="Your pairs and triples, instead of the usual.")
@click.option("--forbid", multiple=True, metavar="TAGS", help='One more, such as "DET ADJ V".')
@click.option("--require-verb", is_flag=True, help="Keep only the readings with a V.")
@table_options("TITLES", "Titles, or places from 1, of the forbidden tags.")
def tags(
    request: Request, sentence: list[str], forbidden: str | None, forbid: list[str], **rules: Any
) -> Problem[Any]:
    """List the ways to give each word one of its tags, with no forbidden neighbours.

    $ ariane french tags "pro det/pro nom/v adv/nom"
    $ ariane french tags "il=pro la=det/pro porte=nom/v"
    """
    listed = read_table(request, read_forbidden, forbidden)
    tagging = Tagging(" ".join(sentence), forbidden=[*listed, *forbid], **rules)
    request.all = not request.count
    return Problem(
        tagging.solve, tagging.solutions, tagging.count, tagging.draw, none="No reading."
    )


command = group("french", __doc__, derive, tags)
