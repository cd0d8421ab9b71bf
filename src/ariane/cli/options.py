"""The options that searching commands share, gathered into one `Request`."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import click

from ariane.cli.tree import Callback, tree_option
from ariane.parallel.crew import MOST_WORKERS
from ariane.view import Trace


@dataclass
class Request:
    """What the user asks of a search, whatever the problem."""

    methods: Sequence[str] = ()
    method: str | None = None
    solver: str | None = None
    compare: bool = False
    all: bool = False
    limit: int | None = None
    count: bool = False
    timeout: float | None = None
    node_limit: int | None = None
    seed: int | None = None
    stats: bool = False
    json: bool = False
    trace: Trace | None = None
    workers: int | str | None = None
    cluster: str | None = None
    checkpoint: str | None = None
    estimate: bool = False

    @property
    def spreads(self) -> bool:
        return (self.workers, self.cluster, self.checkpoint) not in ((None,) * 3, (1, None, None))

    @property
    def lists(self) -> bool:
        return not self.count and (self.all or self.limit is not None)

    def keywords(self) -> dict[str, Any]:
        """The library's keywords, for those options that were given."""
        names = ("method", "solver", "timeout", "node_limit", "seed", "trace")
        spreading = ("workers", "cluster", "checkpoint")
        return {
            name: value for name in names + spreading if (value := getattr(self, name)) is not None
        }


def _workers(context: click.Context, option: click.Parameter, text: str | None) -> int | str | None:
    if text is None or text == "auto":
        return text
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_WORKERS):
        raise click.BadParameter(f"{text!r} is neither auto nor a number from 1 to {MOST_WORKERS}.")
    return int(text)


_SPREADING = {
    "workers": click.option(
        "--workers", callback=_workers, metavar="N|auto", help="Use N cores, or all [1]."
    ),
    "cluster": click.option("--cluster", metavar="ADDRESS", help="Use this Dask scheduler."),
    "checkpoint": click.option(
        "--checkpoint", metavar="FILE", help="Keep a journal here, and resume from it."
    ),
    "estimate": click.option(
        "--estimate", is_flag=True, help="Only predict the size and time of the count."
    ),
}
BATCHES = ("workers", "cluster")
LONG_SEARCHES = tuple(_SPREADING)


def _check_spreading(request: Request) -> None:
    alone = {"--compare": request.compare, "--tree": request.trace is not None}
    if request.estimate:
        alone["--method"] = request.method not in (None, "auto")
        alone["--solver"] = request.solver not in (None, "ariane")
        alone["--limit"] = request.limit is not None
    given = [name for name in _SPREADING if getattr(request, name)]
    for other in (other for other, asked in alone.items() if asked):
        if request.estimate or request.spreads:
            raise click.UsageError(f"--{given[-1]} does not go with {other}.")


def search_options(
    *,
    methods: Sequence[str] = (),
    solvers: Sequence[str] = (),
    many: bool = True,
    seeded: bool = False,
    spread: Sequence[str] = (),
) -> Callable[[Callback], Callback]:
    """Give a command the shared options; it receives them as its first argument, a `Request`.

    `many` offers --all, --limit and --count; `methods` offers --method and --compare.
    `spread` names the options of long searches that the command has.
    """
    natural = click.IntRange(min=0)
    options = []
    if many:
        options += [
            click.option("--all", is_flag=True, help="List every solution."),
            click.option("--limit", type=natural, metavar="N", help="Stop after N solutions."),
            click.option("--count", is_flag=True, help="Count the solutions."),
        ]
    if methods:
        options += [
            click.option("--method", type=click.Choice(methods), help="How to search."),
            click.option("--compare", is_flag=True, help="Show every method's work side by side."),
        ]
    if solvers:
        options.append(click.option("--solver", type=click.Choice(solvers), help="Who searches."))
    if seeded:
        options.append(click.option("--seed", type=natural, metavar="N", help="Seed of chance."))
    options += [_SPREADING[name] for name in spread]
    options += [
        click.option(
            "--timeout", type=click.FloatRange(min=0), metavar="S", help="Stop after S seconds."
        ),
        click.option("--node-limit", type=natural, metavar="N", help="Stop after N nodes."),
        click.option("--stats", is_flag=True, help="Report the work done, on standard error."),
        click.option("--json", is_flag=True, help="Print JSON Lines."),
    ]

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def command(**given: Any) -> int | None:
            shared = {f.name: given.pop(f.name) for f in fields(Request) if f.name in given}
            request = Request(methods, **shared)
            if request.compare and request.method:
                raise click.UsageError("--compare runs every method; leave out --method.")
            if request.compare and request.solver not in (None, "ariane"):
                raise click.UsageError(
                    f"--solver {request.solver} has one method; leave out --compare."
                )
            _check_spreading(request)
            return callback(request, **given)

        traced = tree_option(command)
        for option in reversed(options):
            option(traced)
        return traced

    return decorate
