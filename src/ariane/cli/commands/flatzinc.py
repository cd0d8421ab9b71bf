"""`ariane flatzinc`: the solver that MiniZinc runs."""

import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import click

from ariane.base.collector import without_collection
from ariane.base.text import TextFile
from ariane.cli.command import Command
from ariane.cli.options import encoding_option
from ariane.cli.parameters import File, Whole
from ariane.cli.request import refuse
from ariane.cli.signals import catching
from ariane.cli.tree import tree_option
from ariane.cp import flatzinc
from ariane.cp.driver import BACKENDS, SOLVERS

_COUNT = Whole(0)
_METHODS = [name for name, method in BACKENDS.items() if not method.as_written]


@click.command("flatzinc", cls=Command)
@click.argument("file", type=File(), required=False)
@click.option(
    "-a", "--all-solutions", is_flag=True, help="Every solution, or every improving solution."
)
@click.option("-n", "limit", type=_COUNT, metavar="N", help="Stop after N solutions (0: never).")
@click.option("-i", "--intermediate", is_flag=True, help="Every improving solution.")
@click.option("-f", "--free-search", is_flag=True, help="Ignore the search annotations.")
@click.option("-s", "--statistics", is_flag=True, help="End with statistics.")
@click.option("-p", "workers", type=Whole(0, 4096), default=1, metavar="N", help="Use N cores.")
@click.option("-r", "seed", type=Whole(), metavar="SEED", help="The seed of random choices.")
@click.option(
    "-t",
    "milliseconds",
    type=Whole(0, 2**63),
    metavar="MS",
    help="The time limit, in milliseconds (0: none).",
)
@click.option("--method", type=click.Choice(_METHODS), default="auto", help="How to search.")
@click.option("--solver", type=click.Choice(SOLVERS), default="ariane", help="Who searches.")
@tree_option
@click.option(
    "--install",
    is_flag=True,
    help="Write ariane.msc into the folder given in place of FILE, or else into MiniZinc's own.",
)
@encoding_option
def command(
    file: str | None, install: bool, encoding: str | None, milliseconds: int | None, **flags: Any
) -> None:
    """Solve a FlatZinc file, or make ariane a solver of MiniZinc.

    Once it is installed, run a model by: minizinc --solver ariane model.mzn data.dzn

    $ ariane flatzinc model.fzn -a
    $ ariane flatzinc --install
    """
    if install:
        refuse("--install", "-a", "-n", "-i", "-f", "-s", "-p", "-r", "-t")
        refuse("--install", "--method", "--solver", "--tree", "--steps")
        if file in ("", "-"):
            raise click.UsageError(f"--install needs the name of a folder, not {file!r}")
        print(f"wrote {flatzinc.install(file)}")
        if file is not None:
            print(f"MiniZinc finds it once MZN_SOLVER_PATH names {Path(file).resolve()}")
        return
    if file is None:
        raise click.UsageError("give a FlatZinc file, or --install")
    options = flatzinc.Options(timeout=milliseconds / 1000 if milliseconds else None, **flags)
    interrupted = threading.Event()

    def on_signal() -> None:
        """MiniZinc ends a solver so, and expects its best solution. A second signal is final."""
        if interrupted.is_set():
            raise KeyboardInterrupt
        interrupted.set()

    # A read from a pipe may block, and would never see the event.
    signals = (signal.SIGINT, signal.SIGTERM) if os.path.isfile(file) else ()  # noqa: PTH113
    with without_collection(), catching(on_signal, *signals):
        flatzinc.solve(TextFile(file, encoding=encoding), sys.stdout, options, interrupted)
