"""tdoku, qqwing and CaDiCaL as solvers of Sudoku."""

import ctypes
import itertools
import os
import time
from pathlib import Path

from ariane.puzzles import sudoku
from benchmarks.harness import Timed
from benchmarks.processes import Finished, Unavailable, execute


def tdoku_library(variable: str) -> str:
    if not (path := os.environ.get(variable)):
        raise Unavailable(f"`{variable}` is not set")
    if not Path(path).is_file():
        raise Unavailable(f"`{variable}` names no file")
    return str(Path(path).resolve())


def tdoku(variable: str, lines: list[str]) -> Timed:
    """Only its uniqueness check is timed, less the cost of the calls, and no reading or writing."""
    solve = ctypes.CDLL(tdoku_library(variable)).TdokuSolverDpllTriadSimd
    solve.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint32, *[ctypes.c_void_p] * 2]
    nothing = ctypes.CDLL(None).abs
    nothing.argtypes = solve.argtypes
    grids = [line.encode() for line in lines]
    solution, guesses = ctypes.create_string_buffer(82), ctypes.create_string_buffer(8)

    def timed(function):
        start = time.process_time()
        for grid in grids:
            function(grid, 2, 0, solution, guesses)
        return time.process_time() - start

    seconds = timed(solve) - timed(nothing)
    answers = [solution.value.decode() for grid in grids if solve(grid, 1, 0, solution, guesses)]
    return Timed(answers, seconds)


def qqwing(*arguments: object, text: str = "") -> Finished:
    return execute("qqwing", "--one-line", *arguments, text=text)


def qqwing_solve(text: str) -> Timed:
    ran = qqwing("--solve", "--count-solutions", text=text)
    return Timed([word for word in ran.out.split() if len(word) == 81], ran.seconds)


def qqwing_generate(count: int) -> Timed:
    ran = qqwing("--generate", count)
    return Timed(len(ran.out.split()), ran.seconds)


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
            start = time.process_time()
            answers.append(solver.solve())
            seconds += time.process_time() - start
    return Timed(answers, seconds)
