"""`ariane prolog`, which takes swipl's options and gives its exit statuses."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ariane.cli.command import Command
from ariane.cli.options import encoding_option
from ariane.cli.parameters import File, decoded
from ariane.cli.prolog_line import run, split_words
from ariane.cli.tree import tree_option
from ariane.prolog.settings import LARGEST_STACK_LIMIT, SMALLEST_STACK_LIMIT

if TYPE_CHECKING:
    from ariane.view import Trace

_UNITS = {"": 1, "b": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
_WORDS = "ariane.prolog.words"


class _Command(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option)]
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        ctx.meta[_WORDS] = words = split_words(args, with_value)
        return super().parse_args(ctx, words.own)


def _reaction(kind: str) -> Callable[[Any], Any]:
    return click.option(
        f"--on-{kind}",
        f"--on_{kind}",
        type=click.Choice(["print", "halt", "status"]),
        default="print",
        help=f"After any {kind}: go on, halt at once, or exit with status 1 at the end.",
    )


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
@click.argument("files", type=File(), metavar="[FILE]... [ARGUMENT]...", nargs=-1)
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
@_reaction("error")
@_reaction("warning")
@encoding_option
@tree_option
def command(
    files: tuple[str, ...],
    quiet: bool,
    goals: tuple[str, ...],
    toplevel: str | None,
    scripts: tuple[str, ...],
    init_file: str,
    stack_limit: int | None,
    on_error: str,
    on_warning: str,
    encoding: str | None,
    trace: "Trace | None",
) -> int:
    """Load Prolog programs and answer queries, as SWI-Prolog does.

    Options come first. The next word and the .pl files that follow it are loaded; the other words,
    or those after --, are the flag argv. Exit status: 1 if a goal fails, 2 if it raises an error,
    or halt/1's.

    $ ariane prolog family.pl
    $ ariane prolog -g "main" -t halt program.pl
    $ echo "member(X, [a, b])." | ariane prolog
    """
    return run(
        click.get_current_context().meta[_WORDS],
        files,
        [decoded(goal) for goal in goals],
        toplevel and decoded(toplevel),
        quiet=quiet,
        first=scripts if init_file == "none" else (init_file, *scripts),
        flags={"on_error": on_error, "on_warning": on_warning}
        | ({"stack_limit": stack_limit} if stack_limit else {}),
        encoding=encoding,
        trace=trace,
    )
