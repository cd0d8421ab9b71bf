"""The programs are in `benchmarks/programs/clpfd`, and are timed as those of [prolog](#prolog) are.
GNU Prolog has no `all_distinct/1`, so it runs the queens and Sudoku with the cheaper
`fd_all_different/1`.

The two programs without search need unbounded domains, which GNU Prolog lacks. They gain less over
SWI-Prolog, which compiles constraints on known integers to `is/2`.
"""

from functools import partial

from benchmarks.harness import Bench
from benchmarks.peers.prolog import PROGRAMS, race
from benchmarks.results import Group

PEERS = ("SWI-Prolog", "GNU Prolog")
SWIPL = Group("CLP(FD) puzzles", "swipl", goal=50)
GPLC = Group("CLP(FD) puzzles", "gplc", goal=1, headline=True)
ARITHMETIC = Group("CLP(FD) without search", "swipl")

PUZZLES = {
    "queens": "all placements of 10 queens",
    "sudoku": "a Sudoku grid, 80 times",
    "send_more": "SEND + MORE",
    "magic": "magic squares of side 4 with 1 in a corner",
    "golomb": "shortest Golomb ruler of 7 marks",
    "series": "magic series of 24, by reification",
}
WITHOUT_SEARCH = {
    "arithmetic": "Collatz sequences, on known integers",
    "recursion": "Fibonacci as a relation, on unbounded variables",
}


def run(bench: Bench) -> None:
    headings = {"heading": ":- use_module(library(clpfd)).\n", "gnu_heading": _text("gnu")}
    race_with_library = partial(race, bench, **headings)
    for name, work in PUZZLES.items():
        race_with_library(work, _text(name), SWIPL, GPLC)
    for name, work in WITHOUT_SEARCH.items():
        race_with_library(work, _text(name), ARITHMETIC, seconds=1)


def _text(name: str) -> str:
    return (PROGRAMS / "clpfd" / f"{name}.pl").read_text()
