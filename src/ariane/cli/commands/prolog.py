"""`ariane prolog`, which takes swipl's options and gives its exit statuses."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ariane.cli.command import Command
from ariane.cli.options import encoding_option
from ariane.cli.parameters import File, decoded
from ariane.cli.tree import tree_option
from ariane.prolog.engine import Engine
from ariane.prolog.settings import LARGEST_STACK_LIMIT, SMALLEST_STACK_LIMIT
from ariane.prolog.toplevel.launch import launch

if TYPE_CHECKING:
    from ariane.view import Trace

_UNITS = {"": 1, "b": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
_SOURCE_SUFFIXES = (".pl", ".pro", ".prolog")
_OWN_ARGUMENTS = "ariane.prolog.argv"


class _Command(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta[_OWN_ARGUMENTS] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


def _size(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,15})([bkmg]?)", text.lower())
    size = int(match[1]) * _UNITS[match[2]] if match else 0
    if not SMALLEST_STACK_LIMIT <= size <= LARGEST_STACK_LIMIT:
        least, most = SMALLEST_STACK_LIMIT >> 10, LARGEST_STACK_LIMIT >> 30
        raise click.BadParameter(f"{text!r} is not a size from {least}k to {most}g, such as 512m.")
    return size


@click.command("prolog", cls=_Command)
@click.argument("words", type=File(), metavar="[FILE]... [-- ARGUMENT...]", nargs=-1)
@click.option("-q", "--quiet", is_flag=True, help="No banner and no informational messages.")
@click.option("-g", "goals", multiple=True, metavar="GOAL", help="Run GOAL after loading.")
@click.option("-t", "toplevel", metavar="GOAL", help="Run GOAL, often halt, for the toplevel.")
@click.option("-s", "-l", "scripts", multiple=True, type=File(), help="Load FILE first.")
@click.option("-f", "init_file", default="none", type=File(), help="Load FILE before those.")
@click.option(
    "-O", is_flag=True, expose_value=False, help="Ignored: arithmetic is always compiled."
)
@click.option(
    "--stack-limit",
    "--stack_limit",
    callback=_size,
    metavar="SIZE",
    help="Memory for a query (1g).",
)
@encoding_option
@tree_option
def command(
    words: tuple[str, ...],
    quiet: bool,
    goals: tuple[str, ...],
    toplevel: str | None,
    scripts: tuple[str, ...],
    init_file: str,
    stack_limit: int | None,
    encoding: str | None,
    trace: "Trace | None",
) -> int:
    """Load Prolog programs and answer queries, as SWI-Prolog does.

    The first word and the .pl files that follow it are loaded. The other words, and those after
    --, are the flag argv. Exit status: 1 if a goal fails, 2 if it raises an error, or halt/1's.

    \b
    Examples:
      ariane prolog family.pl
      ariane prolog -g "main" -t halt program.pl
      echo "member(X, [a, b])." | ariane prolog
    """
    files = list(words[:1])
    while len(files) < len(words) and Path(words[len(files)]).suffix in _SOURCE_SUFFIXES:
        files.append(words[len(files)])
    engine = Engine()
    engine.flags.set(
        "argv", [*words[len(files) :], *click.get_current_context().meta[_OWN_ARGUMENTS]]
    )
    engine.flags.set("verbose", "silent" if quiet else "normal")
    if stack_limit:
        engine.flags.set("stack_limit", stack_limit)
    if init_file != "none":
        scripts = (init_file, *scripts)
    goals = tuple(map(decoded, goals))
    return launch(
        engine, [*scripts, *files], goals, toplevel and decoded(toplevel), trace, encoding
    )
