"""`--tree FILE`: gives a command a `Trace`, and writes it out when the command ends."""

import functools
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ariane.base import InputError, Stopped
from ariane.cli.progress import working
from ariane.view.forms import form_of
from ariane.view.trace import DEFAULT_LIMIT, Trace

Callback = Callable[..., int | None]


def tree_option(callback: Callback) -> Callback:
    """Add --tree and --tree-limit; the command receives `trace`, a `Trace` or None."""

    @functools.wraps(callback)
    def command(*arguments: Any, tree: str | None, tree_limit: int | None, **given: Any) -> Any:
        if tree is None:
            if tree_limit is not None:
                raise click.UsageError("--tree-limit needs --tree FILE.")
            return callback(*arguments, trace=None, **given)
        check_destination(tree, given.values())
        trace = Trace(tree_limit or DEFAULT_LIMIT)
        try:
            status = callback(*arguments, trace=trace, **given)
        except (Stopped, KeyboardInterrupt) as stop:
            if isinstance(stop, KeyboardInterrupt):
                print("\nariane: writing the tree so far; Ctrl-C again skips it", file=sys.stderr)
            _write(trace, tree, bool(given.get("json")))
            raise
        _write(trace, tree, bool(given.get("json")))
        return status

    click.option(
        "--tree-limit",
        type=click.IntRange(min=1),
        metavar="N",
        help=f"Record at most N nodes of the tree ({DEFAULT_LIMIT:,}).",
    )(command)
    click.option(
        "--tree",
        metavar="FILE",
        help="Draw the search: FILE.html, .svg, .dot, .json, or - for the terminal.",
    )(command)
    return command


def check_destination(path: str, arguments: Iterable[Any] = ()) -> None:
    """Refuse now what could only fail, or destroy an input, after a long search."""
    form_of(path)
    if path == "-":
        return
    target = Path(path)
    if target.is_dir():
        raise InputError("this is a folder; --tree needs the name of a file", path)
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {os.fspath(target.parent)!r} to write it in", path)
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError("there is no permission to write it", path)
    for argument in arguments:
        for other in argument if isinstance(argument, tuple) else (argument,):
            same = False
            with suppress(OSError, ValueError):
                same = isinstance(other, str | Path) and target.samefile(other)
            if same:
                raise InputError("the command already uses this file; give --tree another", path)


def _write(trace: Trace, path: str, beside_json: bool) -> None:
    sys.stdout.flush()
    if trace._replaced_shortcut:
        remark = "the tree is that of a general search; without --tree, a shortcut is taken"
        print(f"ariane: {remark}", file=sys.stderr)
    if not trace.searches:
        print("ariane: no search ran, so there is no tree to draw", file=sys.stderr)
    elif path == "-":
        print(f"\n{trace}", file=sys.stderr if beside_json else sys.stdout)
    else:
        with working("drawing the tree"):
            trace.save(path)
        if trace.partial:
            remark = f"the tree is partial: it holds {len(trace.nodes):,} nodes (see --tree-limit)"
            print(f"ariane: {remark}", file=sys.stderr)
