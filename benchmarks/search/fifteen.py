"""Korf's 100 instances of the 15-puzzle."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from ariane.puzzles.tiles import Tiles, read_boards
from benchmarks.harness import SHARED, Bench, Timed, Unavailable

KORF = SHARED / "data/tiles/korf100.txt"
GOAL = " ".join(map(str, range(16)))


def command(board):
    """The closing line, seconds and peak megabytes of `ariane tiles` in a process of its own."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "ariane", "tiles", board, "--goal", GOAL, "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        summary = json.loads(process.stdout.readlines()[-1])
        usage = os.wait4(process.pid, 0)[2]
    return summary, time.perf_counter() - start, usage.ru_maxrss / 1024


def manhattan(boards, folder):
    if not (compiler := shutil.which("c++")):
        raise Unavailable("no C++ compiler")
    program = Path(folder) / "manhattan"
    subprocess.run(
        [compiler, "-O3", Path(__file__).with_name("manhattan.cpp"), "-o", program], check=True
    )
    text = "\n".join(" ".join(map(str, board.cells)) for board in boards)
    start = time.perf_counter()
    output = subprocess.run(
        [program], input=text, capture_output=True, text=True, check=True
    ).stdout
    return Timed(list(map(int, output.split())), time.perf_counter() - start)


def run(bench: Bench) -> None:
    whole, sampled = "15-puzzle, Korf's 100", "15-puzzle, every tenth of Korf's"
    if not (bench.wants(whole) or bench.wants(sampled)):
        return
    easy = "1 0 " + " ".join(map(str, range(2, 16)))
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, ARIANE_CACHE=folder):
        _, seconds, megabytes = command(easy)
        print(f"15-puzzle, first use: {seconds:.2f} s, {megabytes:.0f} MB")
        if bench.wants(whole):
            summary, seconds, megabytes = command(KORF)
            assert (summary["status"], summary["cost"]) == ("optimal", 5305)
            print(
                f"{whole}: {seconds:.2f} s, {megabytes:.0f} MB, {summary['stats']['nodes']:,} nodes"
            )
        sample = read_boards(KORF)[9::10]
        bench.race(
            sampled,
            lambda: [Tiles(board, GOAL).solve().cost for board in sample],
            {"native Manhattan IDA*": lambda: manhattan(sample, folder)},
        )
