"""`--tree FILE`: gives a command a `Trace`, and writes it out when the command ends."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ariane.base import Stopped
from ariane.cli.command import require
from ariane.cli.parameters import OutputFile, Whole
from ariane.cli.progress import working
from ariane.cli.report import remark

if TYPE_CHECKING:
    from ariane.view import Trace

Callback = Callable[..., int | None]

FORMS = "FILE.html, .svg, .dot, .json, .txt, or - for the terminal"


def tree_option(callback: Callback) -> Callback:
    """Add --tree and --tree-limit; the command receives `trace`, a `Trace` or None."""

    @functools.wraps(callback)
    def command(*arguments: Any, tree: str | None, tree_limit: int, **given: Any) -> Any:
        if tree is None:
            require("--tree FILE", "--tree-limit")
            return callback(*arguments, trace=None, **given)
        from ariane.view import Trace
        from ariane.view.forms import form_of

        form_of(tree)
        trace = Trace(tree_limit)
        try:
            status = callback(*arguments, trace=trace, **given)
        except (Stopped, KeyboardInterrupt, BrokenPipeError) as stop:
            if isinstance(stop, KeyboardInterrupt):
                print("\nariane: writing the tree so far; Ctrl-C again skips it", file=sys.stderr)
            _write(trace, tree, bool(given.get("json")))
            raise
        _write(trace, tree, bool(given.get("json")))
        return status

    click.option(
        "--tree-limit",
        type=Whole(1),
        default=100_000,
        show_default=True,
        help="Record at most N nodes of the tree.",
    )(command)
    click.option("--tree", type=OutputFile(), help=f"Draw the search: {FORMS}.")(command)
    return command


def _write(trace: Trace, path: str, beside_json: bool) -> None:
    """The file comes before any remark, which a closed pipe would cut short."""
    if trace.searches and path != "-":
        with working("drawing the tree"):
            trace.save(path)
        if trace.partial:
            remark(f"the tree is partial: it holds {len(trace.nodes):,} nodes (see --tree-limit)")
    if trace._replaced_shortcut:
        remark("the tree is that of a general search; without --tree, a shortcut is taken")
    if not trace.searches:
        remark("no search ran, so there is no tree to draw")
    elif path == "-":
        sys.stdout.flush()
        print(f"\n{trace}", file=sys.stderr if beside_json else sys.stdout)
