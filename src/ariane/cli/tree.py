"""`--tree FILE` and `--steps FILE`: give a command a `Trace`, and write it out when it ends."""

from __future__ import annotations

import functools
import sys
from contextlib import nullcontext, redirect_stdout
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ariane.base import Stopped
from ariane.cli.parameters import Callback, OutputFile, Whole, setting, together
from ariane.cli.progress import working
from ariane.cli.report import remark
from ariane.cli.request import given, require

if TYPE_CHECKING:
    from ariane.view import Trace

lang_option = click.option(
    "--lang",
    type=click.Choice(["en", "fr"], case_sensitive=False),
    default="en",
    help="The language of pictures, tables and sheets.",
)


class Outputs(NamedTuple):
    """What is to be made of a trace."""

    tree: str | None
    steps: str | None
    blank: bool
    lang: str

    def check(self) -> None:
        """Refuse, before any work, a form that is unknown or that needs a missing library."""
        if self.tree is not None:
            from ariane.view import forms

            forms.form_of(self.tree)
        if self.steps is not None:
            from ariane.view.steps import table

            table.form_of(self.steps)

    def write(self, trace: Trace) -> list[str]:
        """Save the files, and return the texts that go to the terminal."""
        texts = []
        style: dict[str, Any] = {"blank": self.blank, "lang": self.lang}
        if self.tree == "-":
            texts.append(trace.render("text", **style))
        elif self.tree is not None:
            with working("drawing the tree"):
                trace.save(self.tree, **style)
        if self.steps == "-":
            texts.append(trace.steps(**style).render("text"))
        elif self.steps is not None:
            with working("writing the steps"):
                trace.steps(**style).save(self.steps)
        return texts


output_options = together(  # they make up `Outputs`
    click.option(
        "--tree",
        type=OutputFile(),
        help="Draw the search: FILE.html, .svg, .tex, .pdf, .png, .dot, .json, .txt, or -.",
    ),
    click.option(
        "--steps", type=OutputFile(), help="The table of steps: FILE.md, .csv, .tex, .txt, or -."
    ),
    click.option("--blank", is_flag=True, help="Leave out what a student must find."),
    lang_option,
)


def tree_option(callback: Callback) -> Callback:
    """Add --tree and its kin; the command receives `trace`, a `Trace` or None."""

    @functools.wraps(callback)
    def command(*arguments: Any, tree_limit: int, **others: Any) -> Any:
        outputs = Outputs(*map(others.pop, Outputs._fields))
        if outputs.tree is None and outputs.steps is None:
            idle = ["--tree-limit", "--blank"] + ["--lang"] * (not given("--sheet"))
            require("--tree FILE or --steps FILE", *idle)
            return callback(*arguments, trace=None, **others)
        from ariane.view import Trace

        outputs.check()
        trace, is_json = Trace(tree_limit), bool(others.get("json"))
        # A blank that is redirected to a file must not carry the answer with it.
        hides_answer = outputs.blank and "-" in (outputs.tree, outputs.steps) and not is_json
        try:
            with redirect_stdout(sys.stderr) if hides_answer else nullcontext():
                status = callback(*arguments, trace=trace, **others)
        except (Stopped, KeyboardInterrupt, BrokenPipeError) as stop:
            if isinstance(stop, KeyboardInterrupt):
                print("\nariane: writing the tree so far; Ctrl-C again skips it", file=sys.stderr)
            _write(trace, outputs, is_json)
            raise
        _write(trace, outputs, is_json)
        return status

    setting("--tree-limit", 100_000, "Record at most N nodes of the tree.", type=Whole(1))(command)
    return output_options(command)


def _write(trace: Trace, outputs: Outputs, beside_json: bool) -> None:
    """The files come before any remark, which a closed pipe would cut short."""
    if not trace.searches:
        remark("no search ran, so there is no tree to draw")
        return
    texts = outputs.write(trace)
    if trace.partial and outputs.tree not in (None, "-"):
        remark(f"the tree is partial: it holds {len(trace.nodes):,} nodes (see --tree-limit)")
    for text in texts:
        sys.stdout.flush()
        print(f"\n{text}", end="", file=sys.stderr if beside_json else sys.stdout)
