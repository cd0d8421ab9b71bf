"""CLP(FD) programs beside SWI-Prolog's library(clpfd) and GNU Prolog's compiled solver.

The programs follow the conventions of the suite `prolog`, which also measures start-up.
"""

import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, Row
from benchmarks.prolog import ARIANE, DRIVER, PROGRAMS, compiled, self_timed

PUZZLES = ("queens", "sudoku", "send_more", "magic", "golomb", "series")


def race(bench: Bench, name: str, folder: Path, *, native: bool = True) -> Row | None:
    text = (PROGRAMS / "clpfd" / f"{name}.pl").read_text()
    text += DRIVER.format(scale=float(os.environ.get("ROUNDS_SCALE", 1)))
    program, gnu = folder / f"{name}.pl", folder / f"{name}_gnu.pl"
    program.write_text(":- use_module(library(clpfd)).\n" + text)
    gnu.write_text((PROGRAMS / "clpfd" / "gnu.pl").read_text() + text)
    options = ("-q", "-g", "main", "-t", "halt", program)
    peers = {"swipl": partial(self_timed, "swipl", *options)}
    if native:
        peers["gplc"] = lambda: self_timed(compiled(gnu))
    return bench.race(name, partial(self_timed, *ARIANE, *options), peers)


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        rows = [race(bench, name, Path(temporary)) for name in PUZZLES]
        for peer in ("swipl", "gplc"):
            bench.summarise("puzzles", rows, peer)
        # These need unbounded domains, which GNU Prolog lacks.
        for name in ("arithmetic", "recursion"):
            race(bench, name, Path(temporary), native=False)
