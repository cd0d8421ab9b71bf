import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Any

import click

from ariane.base.text import TextFile
from ariane.cli.command import Command
from ariane.cli.options import encoding_option
from ariane.cli.parameters import File
from ariane.cli.progress import working
from ariane.cli.tree import Outputs, output_options
from ariane.view import Trace


@click.command("view", cls=Command)
@click.argument("file", type=File())
@output_options
@encoding_option
def command(file: str, encoding: str | None, **wanted: Any) -> None:
    """Reopen a search saved by --tree FILE.json.

    The page is written to a temporary folder and its path is printed. From a terminal, it also
    opens in the browser. With --tree or --steps, the search is written in that form instead.

    $ ariane view search.json
    $ ariane view search.json --tree search.svg
    """
    outputs = Outputs(**wanted)
    outputs.check()
    with working("reading the tree"):
        trace = Trace.load(TextFile(file, encoding=encoding))
    if outputs.tree is not None or outputs.steps is not None:
        print(*outputs.write(trace), sep="\n", end="")
        return
    page = Path(tempfile.mkdtemp(prefix="ariane-")) / "tree.html"
    try:
        outputs._replace(tree=str(page)).write(trace)
    finally:
        if not page.exists():
            page.parent.rmdir()
    print(page)
    if sys.stdout.isatty():
        webbrowser.open(page.as_uri())
