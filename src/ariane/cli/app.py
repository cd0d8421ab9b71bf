"""The root of the command tree, and the running of one command line."""

import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from ariane import __version__
from ariane.base import InputWarning
from ariane.cli import commands
from ariane.cli.exits import Exit, explain

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class _Root(click.Group):
    """Imports only the command that is asked for. The root's help and completion import none."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands.SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in commands.SUMMARIES:
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self._outline().format_commands(ctx, formatter)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        outline = self._outline()
        return outline.shell_complete(click.Context(outline, **_SETTINGS), incomplete)

    def _outline(self) -> click.Group:
        stubs = [click.Command(name, short_help=text) for name, text in commands.SUMMARIES.items()]
        return click.Group(commands=stubs, params=self.params)


_SETTINGS: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


@click.group(cls=_Root, context_settings=_SETTINGS)
@click.version_option(__version__, message="ariane %(version)s")
def ariane() -> None:
    """Solve combinatorial problems, and see the search.

    \b
    Examples:
      ariane queens 8
      ariane river 3 2 --tree search.html
      ariane sudoku --help
    """


def run(arguments: Sequence[str]) -> int:
    """Run one command line in this process, and return its exit status."""
    try:
        return execute(arguments)
    except (Exception, KeyboardInterrupt) as error:
        return explain(error)


def execute(arguments: Sequence[str]) -> int:
    """Run a command line. Errors of usage are reported here, and all others are raised.

    click's own `main` would turn a closed pipe into the status 1, which is "no solution".
    """
    if os.environ.get(commands.COMPLETION_VARIABLE):
        ariane.main([], "ariane", commands.COMPLETION_VARIABLE)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", InputWarning)
            warnings.showwarning = lambda text, *_: _complain(f"warning: {text}")
            with ariane.make_context("ariane", list(arguments)) as context:
                status = ariane.invoke(context)
    except click.exceptions.Exit as ending:
        status = ending.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = Exit.BAD_INPUT
    except click.UsageError as error:
        message = error.format_message().removesuffix(".")
        if message[:2].istitle() and message[:2].isalpha():  # click's own begin with a capital
            message = message[0].lower() + message[1:]
        _complain(f"{message}\nTry '{error.ctx.command_path if error.ctx else 'ariane'} --help'.")
        status = Exit.BAD_INPUT
    sys.stdout.flush()
    return int(status or 0)


def _complain(message: str) -> None:
    print(f"ariane: {message}", file=sys.stderr)
