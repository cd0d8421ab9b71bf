"""`ariane prolog`, which takes swipl's options and gives its exit statuses."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
_HAS_LATE_GOALS = "ariane.prolog.late"


class _Command(Command):
    """Options end at the first file. The words after the files are the program's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        start = end = self._count_options(ctx, args)
        if args[start : start + 1] not in ([], ["--"]):
            end += 1
            while end < len(args) and _is_source(args[end]):
                end += 1
        own, rest = args[:end], args[end:]
        ctx.meta[_OWN_ARGUMENTS] = rest[1:] if rest[:1] == ["--"] else rest
        # `program.pl -g main -t halt` can only be meant for us, unless the program is a script.
        if "-g" in rest and "--help" not in rest and self._count_options(ctx, rest) == len(rest):
            ctx.meta[_HAS_LATE_GOALS] = True
            own = args
        return super().parse_args(ctx, own)

    def _count_options(self, ctx: click.Context, args: list[str]) -> int:
        """How many of the first words are options and their values."""
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option)]
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        count = 0
        while count < len(args) and args[count].startswith("-") and args[count] not in ("-", "--"):
            word = args[count]
            last_short = re.sub("^-[qO]+(?=.)", "-", word)
            count += 2 if word in with_value or last_short in with_value else 1
        return min(count, len(args))


def _is_source(word: str) -> bool:
    return Path(word).suffix in _SOURCE_SUFFIXES and not word.startswith("-")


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

    \b
    Examples:
      ariane prolog family.pl
      ariane prolog -g "main" -t halt program.pl
      echo "member(X, [a, b])." | ariane prolog
    """
    parsed = click.get_current_context().meta
    engine = Engine()
    engine.flags.set("argv", parsed[_OWN_ARGUMENTS])
    engine.flags.set("on_error", on_error)
    engine.flags.set("on_warning", on_warning)
    for script in files[:1]:
        engine.flags.set("associated_file", Path(script).absolute().as_posix())
    engine.flags.set("verbose", "silent" if quiet else "normal")
    if stack_limit:
        engine.flags.set("stack_limit", stack_limit)
    if init_file != "none":
        scripts = (init_file, *scripts)
    goals = tuple(map(decoded, goals))
    return launch(
        engine,
        [*scripts, *files],
        goals,
        toplevel and decoded(toplevel),
        trace,
        encoding,
        unless_script=_HAS_LATE_GOALS in parsed,
    )
