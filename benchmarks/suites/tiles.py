"""Korf's 100 instances of the 15-puzzle, all solved optimally. The peer is
`benchmarks/peers/manhattan.cpp`. It would take too long on all of them, so the comparison uses one
in ten. ariane builds its pattern databases on first use and keeps them on disk, which is timed
separately.
"""

import json
import os
from functools import cache

from ariane.puzzles.tiles import Tiles, read_boards
from benchmarks.harness import Bench, Timed
from benchmarks.processes import ARIANE, Unavailable, build, execute, shared
from benchmarks.results import Group
from benchmarks.wording import duration

PEERS = ("c++",)
SAMPLE = Group("15-puzzle", "IDA* with Manhattan distance, in C++", goal=30)
GOAL = " ".join(map(str, range(16)))
HEADS = ("The whole command", "Time", "Peak memory")


def run(bench: Bench) -> None:
    name, chosen = bench.size(
        ("Korf's 10, 20, ... 100", slice(9, None, 10)), ("Korf's 20", slice(19, 20))
    )
    if not bench.wants(SAMPLE.title, name):
        return
    os.environ["ARIANE_CACHE"] = str(bench.folder)
    _command(bench, "first use, which builds the databases", "1 0 " + GOAL[4:], cost=1)
    try:
        _command(bench, "Korf's 100", shared("tiles/korf100.txt"), cost=5305)
    except Unavailable as reason:
        bench.tabulate(HEADS, "Korf's 100", f"not run: {reason}", "")
    boards = cache(lambda: read_boards(shared("tiles/korf100.txt"))[chosen])

    def manhattan() -> Timed:
        text = "\n".join(" ".join(map(str, board.cells)) for board in boards())
        ran = execute(build("c++", "manhattan.cpp", bench.folder), text=text)
        return Timed(list(map(int, ran.out.split())), ran.seconds)

    bench.race(name, lambda: [Tiles(b, GOAL).solve().cost for b in boards()], {SAMPLE: manhattan})


def _command(bench: Bench, name: str, board: object, cost: int) -> None:
    ran = execute(*ARIANE, "tiles", board, "--goal", GOAL, "--json", weigh=True)
    summary = json.loads(ran.out.splitlines()[-1])
    assert (summary["status"], summary["cost"]) == ("optimal", cost)
    bench.tabulate(HEADS, name, duration(ran.seconds), f"{ran.megabytes:.0f} MB")
