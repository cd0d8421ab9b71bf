"""`ariane view`: reopen a search that was saved as JSON."""

import sys
import tempfile
import webbrowser
from contextlib import nullcontext
from pathlib import Path

import click

from ariane.base.text import TextFile
from ariane.cli.command import Command
from ariane.cli.options import encoding_option
from ariane.cli.parameters import File, OutputFile
from ariane.cli.progress import working
from ariane.cli.tree import FORMS
from ariane.view import Trace
from ariane.view.forms import form_of


@click.command("view", cls=Command)
@click.argument("file", type=File())
@click.option("--tree", type=OutputFile(), help=f"Write it as {FORMS}.")
@encoding_option
def command(file: str, tree: str | None, encoding: str | None) -> None:
    """Reopen a search saved by --tree FILE.json.

    The page is written to a temporary folder and its path is printed. From a terminal, it also
    opens in the browser.

    \b
    Examples:
      ariane view search.json
      ariane view search.json --tree search.svg
    """
    if tree is not None:
        form_of(tree)
    with working("reading the tree"):
        trace = Trace.load(TextFile(file, encoding=encoding))
    if tree is not None:
        with working("drawing the tree") if tree != "-" else nullcontext():
            trace.save(tree)
        return
    page = Path(tempfile.mkdtemp(prefix="ariane-")) / "tree.html"
    try:
        with working("drawing the tree"):
            trace.save(page)
    finally:
        if not page.exists():
            page.parent.rmdir()
    print(page)
    if sys.stdout.isatty():
        webbrowser.open(page.as_uri())
