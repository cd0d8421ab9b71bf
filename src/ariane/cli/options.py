"""The options that searching commands share, gathered into one `Request`."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import click

from ariane.cli.tree import Callback, tree_option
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

    @property
    def lists(self) -> bool:
        return not self.count and (self.all or self.limit is not None)

    def keywords(self) -> dict[str, Any]:
        """The library's keywords, for those options that were given."""
        names = ("method", "solver", "timeout", "node_limit", "seed", "trace")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


def search_options(
    *,
    methods: Sequence[str] = (),
    solvers: Sequence[str] = (),
    many: bool = True,
    seeded: bool = False,
) -> Callable[[Callback], Callback]:
    """Give a command the shared options; it receives them as its first argument, a `Request`.

    `many` offers --all, --limit and --count; `methods` offers --method and --compare.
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
            return callback(request, **given)

        traced = tree_option(command)
        for option in reversed(options):
            option(traced)
        return traced

    return decorate
