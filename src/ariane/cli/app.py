"""The entry point: finds the command, and turns every way of ending into a message and a status."""

import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from ariane import __version__
from ariane.base import ArianeError, InputWarning, Stopped
from ariane.cli import commands
from ariane.cli.exits import Exit
from ariane.parallel import WorkerError


class _Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # caught here because click would exit with 1, "no solution"
            _discard_output()
            return Exit.PIPE_CLOSED
        return status


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="ariane %(version)s")
def ariane() -> None:
    """Solve combinatorial problems, and see the search.

    \b
    Example:
      ariane queens 8
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line and return its exit status. A command returns its own, or None."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", InputWarning)
            warnings.showwarning = lambda message, *_: _complain(f"warning: {message}")
            return int(ariane.main(arguments, "ariane", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        _complain("interrupted")
        return Exit.INTERRUPTED
    except Stopped as stop:
        _complain(str(stop))
        return Exit.STOPPED
    except WorkerError as error:
        _complain(str(error))
    except ArianeError as error:
        _complain(str(error))
        return Exit.BAD_INPUT
    except MemoryError:
        _complain("out of memory")
    except OSError as error:
        _complain(f"{error.filename or 'the system says'}: {error.strerror or error}")
    except Exception as error:
        if os.environ.get("ARIANE_DEBUG"):
            raise
        _complain(f"internal error: {error!r}. Please report it; ARIANE_DEBUG=1 shows where.")
    return Exit.FAILURE


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run()
    try:
        sys.stdout.flush()
    except OSError:  # already reported
        _discard_output()
    sys.exit(status)


def _complain(message: str) -> None:
    print(f"ariane: {message}", file=sys.stderr)


def _discard_output() -> None:
    """Python flushes once more at exit, which must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
