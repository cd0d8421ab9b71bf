"""The options that searching commands share, gathered into one `Request`."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

import click

from ariane.base import Stopped
from ariane.cli.answer import answer, finish, stopped
from ariane.cli.command import Command
from ariane.cli.parameters import Amount, Callback, OutputFile, Whole, together
from ariane.cli.report import remark
from ariane.cli.request import Request, given, keep_apart, refuse, require
from ariane.cli.tree import tree_option

MANY = ("--all", "--limit", "--count")
BATCHES = ("--workers", "--cluster", "--checkpoint")
LONG_SEARCHES = (*BATCHES, "--output", "--estimate")
ALWAYS_ACCEPTED = ("--seed", "--workers")


def _workers(context: click.Context, option: click.Parameter, text: str | None) -> int | str | None:
    if text is None or text == "auto":
        return text
    from ariane.parallel.options import MOST_WORKERS

    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_WORKERS):
        raise click.UsageError(
            f"--workers: {text!r} is neither auto nor a number from 1 to {MOST_WORKERS:,}"
        )
    return int(text)


def _flag(help: str) -> dict[str, Any]:
    return {"is_flag": True, "help": help}


SHARED: dict[str, dict[str, Any]] = {
    "--all": _flag("List every solution."),
    "--limit": {"type": Whole(0), "help": "List or count N solutions at most."},
    "--count": _flag("Count the solutions."),
    "--method": {"help": "How to search."},
    "--compare": _flag("Show every method's work side by side."),
    "--solver": {"help": "Who searches."},
    "--seed": {"type": Whole(0), "help": "The seed of random choices."},
    "--workers": {
        "callback": _workers,
        "metavar": "N|auto",
        "shell_complete": lambda context, option, begun: ["auto"] * "auto".startswith(begun),
        "help": "Use N cores, or all.  [default: 1]",
    },
    "--cluster": {"metavar": "ADDRESS", "help": "Use this Dask scheduler."},
    "--checkpoint": {
        "type": OutputFile(replaced=False),
        "help": "Keep a journal here, and resume from it.",
    },
    "--output": {
        "type": OutputFile(replaced=False),
        "help": "List in this new file; --checkpoint resumes it.",
    },
    "--estimate": _flag("Only predict the size and time of the count."),
    "--timeout": {"type": Amount(), "metavar": "S", "help": "Stop after S seconds."},
    "--node-limit": {"type": Whole(0), "help": "Stop after N nodes."},
    "--stats": _flag("Report the work done."),
    "--json": _flag("Print JSON Lines."),
}


def shared_option(name: str, **changes: Any) -> Callable[[Callback], Callback]:
    return click.option(name, **SHARED[name] | changes)


encoding_option = click.option(
    "--encoding", metavar="NAME", help="The files' encoding, such as cp1252.  [default: utf-8]"
)


def table_options(example: str, help: str) -> Callable[[Callback], Callback]:
    """--columns and --encoding, for a command that reads tables. Its `Request` holds them."""
    return together(
        click.option("--columns", "titles", metavar=example, help=help), encoding_option
    )


def search_command(
    name: str,
    *more: str,
    methods: Sequence[str] = (),
    solvers: Sequence[str] = (),
    nodes: bool = True,
    cls: type[Command] = Command,
) -> Callable[[Callback], Command]:
    """Make a command of a function that takes a `Request` and then its own parameters.

    The function returns the `Problem` to answer, or an exit status if it has answered by itself.
    All have --timeout, --stats and --json; one with `nodes` has --node-limit and --tree too.
    `more` names the others of `SHARED`. A command that has no use for one of `ALWAYS_ACCEPTED`
    takes it all the same, unlisted, so that a script can pass it to every command.
    """
    choices = {"--method": list(dict.fromkeys(["auto", *methods])), "--solver": solvers}
    wanted = {*more, "--timeout", "--stats", "--json"}
    wanted.update(["--node-limit"] if nodes else [], ["--solver"] if solvers else [])
    wanted.update(["--method", "--compare"] if methods else [])

    def decorate(function: Callback) -> Command:
        def run(**values: Any) -> int:
            shared = {f.name: values.pop(f.name) for f in fields(Request) if f.name in values}
            request = Request(methods, **shared)
            if "--workers" not in wanted:
                request.without_workers("this command")
            if "--seed" not in wanted:
                request.seed = None
            _settle(request)
            try:
                problem = function(request, **values)
                return problem if isinstance(problem, int) else answer(request, problem)
            except Stopped as stop:  # while reading; `answer` handles a search that is stopped
                remark(str(stop))
                return finish(request, *stopped(stop))

        own, callback = click.command(name)(function), tree_option(run) if nodes else run
        for option in reversed(SHARED):
            if option in wanted or option in ALWAYS_ACCEPTED:
                changes = {"type": click.Choice(choices[option])} if option in choices else {}
                shared_option(option, hidden=option not in wanted, **changes)(callback)
        return click.command(name, cls, params=own.params, help=own.help)(callback)

    return decorate


def _settle(request: Request) -> None:
    """Refuse the options that contradict each other, and drop those that change nothing."""
    keep_apart("--compare", "--method", because="it runs every method")
    keep_apart("--estimate", "--limit", "--method", "--solver", "--compare", "--tree", "--steps")
    keep_apart("--output", "--count", "--compare")
    if not request.many:
        require("--all or --limit", "--output")
    if request.solver not in (None, "ariane"):
        refuse(f"--solver {request.solver}", "--compare", because="it has one method")
    if request.compare or request.trace is not None:
        request.without_workers(given("--compare", "--tree", "--steps")[0])
    if request.method == "auto":
        request.method = None
    if request.has_workers:
        import logging

        # A pool that breaks logs a traceback, beside the error that we turn into a message.
        logging.getLogger("concurrent.futures").addHandler(logging.NullHandler())
