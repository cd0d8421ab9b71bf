"""The FILE argument of the subcommands, and its reading."""

import click

from ariane import graphs
from ariane.cli.options import table_options
from ariane.cli.parameters import File
from ariane.cli.reading import reading
from ariane.cli.request import Request
from ariane.cli.tree import Callback
from ariane.graphs.reading import FORMATS

undirected_option = click.option("--undirected", is_flag=True, help="Edges go both ways.")


def graph_argument(callback: Callback) -> Callback:
    table_options("FROM,TO[,WEIGHT]", "The columns to read: titles, or positions from 1.")(callback)
    formats = click.Choice(FORMATS)
    click.option("--format", type=formats, help="The format of FILE. By default, it is detected.")(
        callback
    )
    return click.argument("file", type=File())(callback)


def read_graph(
    request: Request, file: str, format: str | None, undirected: bool = False
) -> graphs.Graph:
    with reading(request):
        return graphs.read(
            file,
            format=format,
            directed=False if undirected else None,
            columns=request.titles,
            encoding=request.encoding,
        )
