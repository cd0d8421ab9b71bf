"""Counts the time for reading a problem and setting it up against --timeout."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn, TypeVar

import click

from ariane.base import Budget
from ariane.base.collector import without_collection
from ariane.cli.parameters import OutputFile
from ariane.cli.progress import working
from ariane.cli.request import Request
from ariane.cli.signals import catching

T = TypeVar("T")

_GRACE = 0.1  # a small file is read whatever the limit, so that its errors are still reported
_LONGEST_ALARM = 1e8


def read_table(request: Request, reader: Callable[..., T], *arguments: Any, **more: Any) -> T:
    """Call one of the library's readers with the request's --columns and --encoding."""
    with reading(request):
        return reader(*arguments, columns=request.titles, encoding=request.encoding, **more)


@contextmanager
def reading(request: Request) -> Iterator[Budget]:
    """The block may end in `Stopped`. Under --compare, each method still gets the whole time."""
    budget = Budget(timeout=request.timeout)
    with without_collection(), working("reading", hidden=reads_keyboard()), budget, _alarm(budget):
        yield budget
    if budget.limited and not request.compare:
        request.timeout = budget.seconds_left()


def reads_keyboard() -> bool:
    """Whether an input file is being typed at the terminal, where a bar would overwrite it."""
    context = click.get_current_context()
    dashes = [p.type for p in context.command.params if context.params.get(p.name or "") == "-"]
    return any(not isinstance(kind, OutputFile) for kind in dashes) and sys.stdin.isatty()


@contextmanager
def _alarm(budget: Budget) -> Iterator[None]:
    """A signal stops any reader, even one that waits on a silent pipe. Windows has no such signal:
    there the block runs to its end, unless it looks at the budget."""
    seconds = budget.seconds_left() + _GRACE
    if seconds > _LONGEST_ALARM or not hasattr(signal, "setitimer"):
        yield
        return

    def interrupt() -> NoReturn:
        raise budget.stopped()

    with catching(interrupt, signal.SIGALRM) as is_caught, ExitStack() as restore:
        if is_caught:
            restore.callback(
                signal.setitimer, signal.ITIMER_REAL, *signal.getitimer(signal.ITIMER_REAL)
            )
            signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
