"""`ariane view`: reopen a search that was saved as JSON."""

import sys
import tempfile
import webbrowser
from pathlib import Path

import click

from ariane.cli.progress import working
from ariane.cli.tree import check_destination
from ariane.view import Trace


@click.command()
@click.argument("file")
@click.option(
    "--tree",
    metavar="FILE",
    help="Write it as FILE.html, .svg, .dot, .json, or - for the terminal.",
)
def command(file: str, tree: str | None) -> None:
    """Reopen a search saved by --tree FILE.json.

    The page is written to a temporary folder and its path is printed. From a terminal, it also
    opens in the browser.

    \b
    Examples:
      ariane view search.json
      ariane view search.json --tree search.svg
    """
    if tree is not None:
        check_destination(tree, [file])
    with working("reading the tree"):
        trace = Trace.load(file)
    if tree is not None:
        trace.save(tree)
        return
    page = Path(tempfile.mkdtemp(prefix="ariane-")) / "tree.html"
    with working("drawing the tree"):
        trace.save(page)
    print(page)
    if sys.stdout.isatty():
        webbrowser.open(page.as_uri())
