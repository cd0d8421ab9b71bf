"""The programs of the repository `SWI-Prolog/bench`. Set `SWIPL_BENCH` to a checkout of it. Each
runs for half the number of rounds that its `programs.pl` gives, which takes `swipl` about half a
second. Each system reports its own time, without start-up and loading.
"""

import os
import re
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.peers.prolog import race
from benchmarks.results import Group, Row

PEERS = ("SWI-Prolog",)
SWIPL = Group("SWI-Prolog's own benchmarks", "swipl", goal=4, headline=True)

# A program has a module of its own, since it may use any name.
_PROGRAM = """
:- style_check(-singleton).
:- load_files(program:'{path}', []).
rounds({rounds}).
run(N, N) :- forall(between(1, N, _), program:top).
"""


def run(bench: Bench) -> None:
    folder = os.environ.get("SWIPL_BENCH")
    if not folder:
        bench.add(SWIPL, Row("all programs", None, None, "not run: `SWIPL_BENCH` is not set"))
        return
    listed = Path(folder, "programs.pl").read_text(encoding="utf-8")
    for name, rounds in re.findall(r"^program\((\w+),\s*(\d+)\)", listed, re.MULTILINE):
        path = Path(folder, "programs", f"{name}.pl").resolve().as_posix().replace("'", "''")
        race(
            bench,
            f"`{name}`",
            _PROGRAM.format(path=path, rounds=int(rounds) // 2),
            SWIPL,
            seconds=1,
        )
