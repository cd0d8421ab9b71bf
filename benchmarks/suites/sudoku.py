"""The 9x9 grids are public lists, and each solver also checks that the solution is unique. ariane's
time includes parsing the text and writing the answers, while tdoku's is only that of its solver.
tdoku is not packaged: build it as a shared library with `-O3 -march=native`, and put that file's
path in `TDOKU_GCC` or `TDOKU_CLANG`. The goal applies to the build made with the same compiler as
ariane.

The 25x25 grids are shuffled cyclic squares with 45% of their cells given. CaDiCaL, from python-sat,
gets the direct encoding, and only its search is timed. ariane's time includes writing its clauses.

"Largest grid" tries the sizes 4, 6, 9, 12, 16, 20, 25, 30, 36, 42, 49, 56 and 64 in order, and
stops at the first that takes too long. There is one random grid of each size, so luck plays a part.
From 36x36 up, grids with 50 to 60% of their cells given are the hardest, and can be too hard for
every method.
"""

import io
import itertools
import os
import random
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path

from ariane import _core
from ariane.base.budget import Budget
from ariane.parallel.options import ParallelOptions
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.batches import solve_chunks
from ariane.puzzles.sudoku.geometry import usual_box
from ariane.puzzles.sudoku.reading import read_chunks
from benchmarks.harness import Bench, Timed
from benchmarks.machine import compiler_of
from benchmarks.peers import sudoku as peers
from benchmarks.processes import Unavailable, shared
from benchmarks.reach import tabulate_largest
from benchmarks.results import Group

PEERS = ("qqwing", "python-sat")
QQWING = Group("9x9 Sudoku", "qqwing", goal=60, each=True)
GENERATING = Group("Making Sudokus", "qqwing", goal=20)
LARGE = Group("25x25 Sudoku", "CaDiCaL", goal=1, each=True)

LISTS = ("17clue-first5000", "top1465", "hardest1106")
SIZES = (4, 6, 9, 12, 16, 20, 25, 30, 36, 42, 49, 56, 64)


def run(bench: Bench) -> None:
    for name in LISTS:
        _race_list(bench, name)
    count = bench.size(200, 40)
    peer = {GENERATING: partial(peers.qqwing_generate, count)}
    bench.race(f"{count} minimal 9x9 puzzles, ungraded", partial(_generate, count), peer)
    grids = [holed(25, 0.45, seed) for seed in range(bench.size(20, 3))]
    for method in ("auto", "sat"):
        peer = {LARGE: partial(peers.cadical, grids)}
        ours = partial(_solve_grids, grids, method)
        bench.race(f"{len(grids)} grids, `{method}`", ours, peer)
    questions = {"Empty": partial(_seconds, 0), "45% given": partial(_seconds, 0.45)}
    tabulate_largest(bench, "Largest grid", sudoku.METHODS, questions, lambda _: SIZES)
    if bench.wants("levels"):
        _levels_beside_qqwing(bench)


def _race_list(bench: Bench, name: str) -> None:
    @cache
    def lines() -> list[str]:
        grids = [grid.line() for grid in sudoku.read(shared(f"sudoku/{name}.txt"))]
        return grids[:: bench.size(1, 4)]

    def text() -> str:
        return "\n".join([*lines(), ""])

    def ours() -> Timed:
        given, start = text(), time.process_time()
        return Timed(solve_text(given), time.process_time() - start)

    builds = {
        _tdoku_group(variable, family): lambda variable=variable: peers.tdoku(variable, lines())
        for variable, family in (("TDOKU_GCC", "GCC"), ("TDOKU_CLANG", "Clang"))
    }
    bench.race(name, ours, builds, rounds=15)
    bench.race(name, ours, {QQWING: lambda: peers.qqwing_solve(text())}, seconds=1)


@cache
def _tdoku_group(variable: str, family: str) -> Group:
    ours, path = compiler_of(_core.__file__), os.environ.get(variable, "")
    theirs = compiler_of(path) if Path(path).is_file() else family
    same = theirs in (ours, ours.split()[0])
    fastest = family == "Clang"  # the compiler that suits tdoku best
    goal = 1 if same else None
    return Group("9x9 Sudoku", f"tdoku by {theirs}", goal, each=True, headline=fastest)


def solve_text(text: str) -> list[str]:
    """What `ariane sudoku solve --unique` does, from the text in to the lines out."""
    lines = []
    with Budget() as budget:
        chunks = read_chunks(io.StringIO(text))
        for answers in solve_chunks(chunks, True, "auto", ParallelOptions(), budget):
            lines += answers.lines()
    return lines


def _generate(count: int) -> int:
    return len([each.grid.line() for each in sudoku.generate_many(count, minimal=True, seed=1)])


def _solve_grids(grids: list[sudoku.Grid], method: str) -> Timed:
    start = time.process_time()
    results = [sudoku.solve(grid, method=method) for grid in grids]
    seconds = time.process_time() - start
    return Timed([r.solution.solves(g) for r, g in zip(results, grids, strict=True)], seconds)


@cache
def holed(size: int, share: float, seed: int) -> sudoku.Grid:
    """The cyclic full grid, its values and lines shuffled, with `share` of its cells kept."""
    chance, (height, width) = random.Random(seed), usual_box(size)

    def lines(run):
        boxes = chance.sample(range(size // run), size // run)
        return [box * run + line for box in boxes for line in chance.sample(range(run), run)]

    values = chance.sample(range(1, size + 1), size)
    spots = itertools.product(lines(height), lines(width))
    full = [values[(width * (r % height) + r // height + c) % size] for r, c in spots]
    kept = set(chance.sample(range(size * size), round(share * size * size)))
    return sudoku.Grid(value * (cell in kept) for cell, value in enumerate(full))


def _seconds(share: float, method: str, size: int, patience: float) -> float:
    return sudoku.solve(holed(size, share, 0), method=method, timeout=patience).stats.seconds


def _levels_beside_qqwing(bench: Bench) -> None:
    puzzles = list(sudoku.generate_many(bench.size(600, 60), seed=1))
    title = f"Levels of {len(puzzles)} generated puzzles, and qqwing's ratings"
    try:
        text = "".join(f"{puzzle.grid.line()}\n" for puzzle in puzzles)
        report = peers.qqwing("--solve", "--stats", text=text).out.splitlines()
    except Unavailable as reason:
        bench.tabulate((title,), f"not run: {reason}")
        return
    ratings = [line.split()[1] for line in report if line.startswith("Difficulty")]
    pairs = Counter(zip((puzzle.level for puzzle in puzzles), ratings, strict=True))
    scale = ("Simple", "Easy", "Intermediate", "Expert")
    for level in sudoku.LEVELS:
        bench.tabulate((title, *scale), f"`{level}`", *(pairs[level, r] or "" for r in scale))
