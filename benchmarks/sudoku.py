"""Sudoku beside qqwing, tdoku and CaDiCaL, and how large a grid each method can take.

Set TDOKU_LIBRARY to the path of tdoku built as a shared library.
"""

import ctypes
import io
import itertools
import os
import random
import shutil
import statistics
import subprocess
import time
from collections import Counter
from functools import cache, partial

from ariane.base.budget import Budget
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.batches import solve_chunk
from ariane.puzzles.sudoku.geometry import usual_box
from ariane.puzzles.sudoku.reading import read_chunks
from benchmarks.harness import SHARED, Bench, Timed, Unavailable

LISTS = ("17clue-first5000", "top1465", "hardest1106")
SIZES = (4, 6, 9, 12, 16, 20, 25, 30, 36, 42, 49, 56, 64)


def run(bench: Bench) -> None:
    for name in LISTS:
        lines = [grid.line() for grid in sudoku.read(SHARED / f"data/sudoku/{name}.txt")]
        text = "".join(f"{line}\n" for line in lines)
        ours, row = partial(solve_text, text), f"9x9 {name}, {len(lines)} grids"
        bench.race(f"{row}, tdoku", ours, {"tdoku": partial(tdoku, lines)}, rounds=15)
        bench.race(f"{row}, qqwing", ours, {"qqwing": partial(qqwing_solve, text)})
    bench.race(
        "generate 200 minimal", partial(generate, 200), {"qqwing": partial(qqwing_make, 200)}
    )
    if bench.wants("25x25 twenty grids"):
        large_grids(bench)
    if bench.wants("levels"):
        levels_beside_qqwing()
    for method, share in itertools.product(sudoku.METHODS, (0, 0.45)):
        if bench.wants(name := f"largest by {method}, {share:.0%} given"):
            print(f"{name}: {largest_sizes(method, share)}", flush=True)


def solve_text(text: str) -> list[str]:
    """What `ariane sudoku solve --unique` does, from the text in to the lines out."""
    lines = []
    with Budget() as budget:
        for chunk in read_chunks(io.StringIO(text)):
            for answers in solve_chunk(chunk, True, "auto", budget):
                lines += answers.lines()
    return lines


def tdoku(lines: list[str]) -> Timed:
    """Only its uniqueness check is timed, less the cost of the calls, and no reading or writing."""
    if not (path := os.environ.get("TDOKU_LIBRARY")):
        raise Unavailable("TDOKU_LIBRARY is not set")
    solve = ctypes.CDLL(path).TdokuSolverDpllTriadSimd
    solve.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint32, *[ctypes.c_void_p] * 2]
    nothing = ctypes.CDLL(None).abs
    nothing.argtypes = solve.argtypes
    grids = [line.encode() for line in lines]
    solution, guesses = ctypes.create_string_buffer(82), ctypes.create_string_buffer(8)

    def timed(function):
        start = time.perf_counter()
        for grid in grids:
            function(grid, 2, 0, solution, guesses)
        return time.perf_counter() - start

    seconds = timed(solve) - timed(nothing)
    answers = [solution.value.decode() for grid in grids if solve(grid, 1, 0, solution, guesses)]
    return Timed(answers, seconds)


def qqwing(*arguments: str, text: str = "") -> str:
    if not shutil.which("qqwing"):
        raise Unavailable("not installed")
    command = ["qqwing", "--one-line", *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def qqwing_solve(text: str) -> list[str]:
    return [
        word
        for word in qqwing("--solve", "--count-solutions", text=text).split()
        if len(word) == 81
    ]


def qqwing_make(n: int) -> int:
    return len(qqwing("--generate", str(n)).split())


def generate(n: int) -> int:
    return len([puzzle.grid.line() for puzzle in sudoku.generate_many(n, minimal=True, seed=1)])


def levels_beside_qqwing() -> None:
    puzzles = list(sudoku.generate_many(600, seed=1))
    text = "".join(f"{puzzle.grid.line()}\n" for puzzle in puzzles)
    report = qqwing("--solve", "--stats", text=text).splitlines()
    ratings = [line.split()[1] for line in report if line.startswith("Difficulty")]
    pairs = Counter(zip((puzzle.level for puzzle in puzzles), ratings, strict=True))
    for level in sudoku.LEVELS:
        print(
            f"levels: {level}, by qqwing", {r: n for (ours, r), n in pairs.items() if ours == level}
        )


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


def large_grids(bench: Bench) -> None:
    grids = [holed(25, 0.45, seed) for seed in range(20)]

    def ours(method):
        start = time.perf_counter()
        results = [sudoku.solve(grid, method=method) for grid in grids]
        seconds = time.perf_counter() - start
        return Timed([r.solution.solves(g) for r, g in zip(results, grids, strict=True)], seconds)

    peers = {"CaDiCaL": partial(cadical, grids), "method sat": partial(ours, "sat")}
    bench.race("25x25 twenty grids", partial(ours, "auto"), peers, rounds=1)


def cadical(grids: list[sudoku.Grid]) -> Timed:
    """A variable for each cell and value; exactly one for each cell, and each value of each unit.

    Only the search is timed, not the writing and loading of the clauses.
    """
    from pysat.solvers import Cadical195

    size = grids[0].size
    rows = [range(row * size, (row + 1) * size) for row in range(size)]
    units = [*rows, *zip(*rows, strict=True), *sudoku.zones(grids[0].box)]
    values = range(1, size + 1)
    groups = [[cell * size + value for value in values] for cell in range(size * size)]
    groups += [[cell * size + value for cell in unit] for unit in units for value in values]
    rules = groups + [(-a, -b) for group in groups for a, b in itertools.combinations(group, 2)]
    answers, seconds = [], 0.0
    for grid in grids:
        clues = [[cell * size + value] for cell, value in enumerate(grid.cells) if value]
        with Cadical195(bootstrap_with=clues + rules) as solver:
            start = time.perf_counter()
            answers.append(solver.solve())
            seconds += time.perf_counter() - start
    return Timed(answers, seconds)


def largest_sizes(method: str, share: float) -> str:
    """Sizes are tried upwards, until most of three seeded grids need more than five seconds."""
    seconds = {}
    for size in SIZES:
        times = []
        for grid in dict.fromkeys(holed(size, share, seed) for seed in range(3)):
            if sum(taken >= 5 for taken in times) < 2:
                times.append(sudoku.solve(grid, method=method, timeout=5).stats.seconds)
        seconds[size] = statistics.median(times)
        if seconds[size] >= 5:
            break
    within = {
        limit: max(itertools.takewhile(lambda s, t=limit: seconds[s] < t, seconds), default=0)
        for limit in (1, 5)
    }
    return ", ".join(f"{size}x{size} in {limit} s" for limit, size in within.items())
