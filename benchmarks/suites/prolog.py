"""The programs are in `benchmarks/programs`. Each system reports its own time, in whole
milliseconds, without start-up. `swipl` runs with and without `-O`. `gplc` is GNU Prolog's native
compiler; it has no garbage collector and no tables, so it runs only the classic programs.

Start-up is timed for the whole process. Nearly all of ariane's is spent on Python's imports, so a
second `Prolog()` in the same process starts much sooner.
"""

from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, Timed
from benchmarks.peers.prolog import ARIANE, PROGRAMS, race, running, swipl_settings
from benchmarks.processes import execute
from benchmarks.results import Group

PEERS = ("SWI-Prolog", "GNU Prolog")
SWIPL = Group("Classic Prolog programs", "swipl", goal=3)
GPLC = Group("Classic Prolog programs", "gplc", goal=1, headline=True)
OTHERS = Group("Other Prolog programs", "swipl")
START_UP = Group("Prolog's start-up", "swipl")
WITH_CLPFD = Group("Start-up with clpfd", "swipl", goal=1)
CONSULTING = Group("Consulting", "swipl", goal=0.25)

CLASSIC_PROGRAMS = {
    "nrev": "naive reverse",
    "tak": "tak",
    "queens": "queens",
    "zebra": "zebra",
    "derivation": "derivation",
    "quicksort": "quicksort",
    "sieve": "sieve by assert and retract",
    "recursion": "recursion a million deep",
}
OTHER_PROGRAMS = {
    "loop": "a determinate loop",
    "tabling": "tabling: a closure and an edit distance",
    "library": "library code: `maplist`, `assoc`, sorting, atoms",
}


def run(bench: Bench) -> None:
    for name, work in CLASSIC_PROGRAMS.items():
        race(bench, work, (PROGRAMS / f"{name}.pl").read_text(), SWIPL, GPLC, seconds=4)
    for name, work in OTHER_PROGRAMS.items():
        race(bench, work, (PROGRAMS / f"{name}.pl").read_text(), OTHERS, seconds=1)
    _race_processes(bench, START_UP, "no program", "true")
    _race_processes(bench, WITH_CLPFD, "loading the library", "use_module(library(clpfd))")
    size, path = bench.size(100_000, 20_000), bench.folder / "facts.pl"
    path.write_text(facts(size))
    _race_processes(bench, CONSULTING, f"{size:,} facts", "edge(n5, X, _), write(X)", path)


def facts(size: int) -> str:
    return "".join(f"edge(n{i}, n{i * 7919 % size}, {i % 97}).\n" for i in range(size))


def _race_processes(bench: Bench, group: Group, work: str, goal: str, *files: Path) -> None:
    options = running(goal, *files)
    peer = {group: swipl_settings(_whole_process, *options)}
    bench.race(work, partial(_whole_process, *ARIANE, *options), peer)


def _whole_process(*command: object) -> Timed:
    ran = execute(*command)
    return Timed(ran.out, ran.seconds)
