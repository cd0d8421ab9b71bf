"""For each reader and engine, a job whose work is in proportion to a size."""

import contextlib
import io
import math
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, pairwise, product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import ariane as ar
from ariane import games, graphs, sat, search
from ariane.cli import main
from ariane.prolog import Prolog
from ariane.puzzles import sudoku
from ariane.puzzles.cryptarithm.making import read_words
from ariane.puzzles.french.derivation import Lexicon
from ariane.puzzles.french.tagging import read_forbidden
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic.reading import read_square
from ariane.puzzles.maze import read_map, read_scenarios
from ariane.puzzles.queens import Queens
from ariane.puzzles.tiles import read_boards
from benchmarks.peers.prolog import PROGRAMS
from benchmarks.suites.minizinc import large_file
from benchmarks.suites.prolog import facts


@dataclass(frozen=True)
class Job:
    """`work` is given the size; or, if there is a `text` of that size, a file that holds it."""

    size: int
    unit: str
    work: Callable[[Any], object]
    text: Callable[[int], str] | None = None


def _drain(items: Iterable[object]) -> None:
    deque(items, 0)


def _lines(line: Callable[[int], str], heading: str = "") -> Callable[[int], str]:
    return lambda n: heading + "".join(f"{line(i)}\n" for i in range(n))


def _square(cell: Callable[[int], object], separator: str) -> Callable[[int], str]:
    def text(cells: int) -> str:
        side = math.isqrt(cells)
        rows = (range(row * side, (row + 1) * side) for row in range(side))
        return "".join(separator.join(str(cell(i)) for i in row) + "\n" for row in rows)

    return text


def _words(n: int) -> str:
    return "\n".join(map("".join, islice(product(ascii_lowercase, repeat=5), n)))


def _sudokus(n: int) -> str:
    grids = [f"{puzzle.grid.line()}\n" for puzzle in sudoku.generate_many(10, seed=1)]
    return "".join(grids) * (n // 10)


def _dimacs(n: int) -> str:
    formula = sat.random_formula(max(n // 3, 3), n)
    lines = (f"{a} {b} {c} 0\n" for a, b, c in formula)
    return f"p cnf {max(n // 3, 3)} {n}\n" + "".join(lines)


def _trace(n: int) -> ar.Trace:
    trace = ar.Trace(2 * n)
    _drain(search.backtrack(1, _children(n), lambda i: i == n, trace=trace))
    return trace


def _children(n: int) -> Callable[[int], list[int]]:
    return lambda i: [child for child in (2 * i, 2 * i + 1) if child <= n]


def _flatzinc(path: Path) -> None:
    sys.argv = ["ariane", "flatzinc", str(path)]
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main()
    assert "UNSATISFIABLE" in out.getvalue()


def _chain(n: int) -> None:
    m = ar.Model()
    xs = list(m.ints(n, range(10)))
    for x, y in pairwise(xs):
        m.add(x != y, x + y <= 15)
    m.branch(xs, select="input_order")
    assert m.solve()


def _default_search(n: int) -> None:
    m = ar.Model()
    for x, y in pairwise(m.ints(n, range(3))):
        m.add(x != y)
    assert m.solve()


def _solutions(n: int) -> None:
    m = ar.Model()
    m.add(ar.all_different(m.ints(12, range(12))))
    _drain(islice(m.solutions(), n))


def _prolog(goal: str, program: str = "") -> Callable[[int], None]:
    def work(n: int) -> None:
        engine = Prolog()
        engine.consult_text(program)
        assert engine.once(f"\\+ \\+ ({goal})", N=n) is not None

    return work


def _grid(method: Callable[..., Any], weighted: bool = True) -> Callable[[int], None]:
    def work(n: int) -> None:
        side = math.isqrt(n)

        def steps(cell: int) -> list[Any]:
            near = [cell + 1] * (cell % side < side - 1) + [cell + side] * (cell + side < side**2)
            return [(other, 1 + other % 7) for other in near] if weighted else near

        assert method(0, steps, side**2 - 1)

    return work


class _Nim:
    def moves(self, state: tuple[int, int]) -> range:
        return range(1, min(3, state[0]) + 1)

    def play(self, state: tuple[int, int], move: int) -> tuple[int, int]:
        return state[0] - move, -state[1]

    def to_move(self, state: tuple[int, int]) -> int:
        return state[1]

    def outcome(self, state: tuple[int, int]) -> int | None:
        return None if state[0] else -state[1]


def _floyd(steps: int) -> None:
    chance, side = random.Random(0), round(steps ** (1 / 3))
    edges = [(u, chance.randrange(side), chance.random()) for u in range(side) for _ in range(20)]
    graphs.floyd_warshall(edges)


def _ladder(n: int) -> list[tuple[int, int]]:
    return [(i // 2, i // 2 + 1 + i % 2) for i in range(n)]


_CLPFD_CHAIN = """
:- use_module(library(clpfd)).
apart([_]).
apart([X, Y | Zs]) :- X #\\= Y, apart([Y | Zs]).
"""
_TABLED = """
:- table reach/2.
reach(_, 0).
reach(N, J) :- reach(N, I), I < N, J is I + 1.
"""

JOBS = {
    "reading Sudokus": Job(10_000, "grids", lambda f: _drain(sudoku.read(f)), _sudokus),
    "reading DIMACS": Job(200_000, "clauses", sat.read, _dimacs),
    "reading FlatZinc": Job(15_000, "constraints", _flatzinc, lambda n: large_file(max(n, 12))),
    "consulting Prolog": Job(10_000, "facts", lambda f: Prolog().consult(f), facts),
    "reading an edge list": Job(
        20_000, "edges", graphs.read, _lines(lambda i: f"v{i // 3} v{i + 1} {i % 97}")
    ),
    "reading edges in CSV": Job(
        20_000,
        "edges",
        graphs.read,
        _lines(lambda i: f"v{i // 3};v{i + 1};{i % 97},5", "from;to;km\n"),
    ),
    "reading a DIMACS graph": Job(
        20_000,
        "edges",
        graphs.read,
        lambda n: _lines(lambda i: f"e {i // 3 + 1} {i + 2}", f"p edge {n + 1} {n}\n")(n),
    ),
    "reading a matrix": Job(
        40_000, "cells", lambda f: graphs.read(f, format="matrix"), _square(lambda i: i % 97, ",")
    ),
    "reading an AND/OR graph": Job(
        8000,
        "connectors",
        graphs.read_and_or,
        _lines(lambda i: f"s{i} -> s{2 * i + 1} s{2 * i + 2} : 1", "s0 -> end\nterminal end\n"),
    ),
    "reading a heuristic": Job(
        20_000,
        "states",
        lambda f: graphs.read_heuristic(f, [f"s{i}" for i in range(int(Path(f).stem))]),
        _lines(lambda i: f"h(s{i}) = {i % 97}"),
    ),
    "reading a game tree": Job(
        40_000,
        "leaves",
        games.read_tree,
        lambda n: f"({'(3 5 1 7) ' * (n // 4)})",
    ),
    "reading a maze": Job(
        390_000, "cells", read_map, _square(lambda i: "#" if i % 7 == 3 else ".", "")
    ),
    "reading scenarios": Job(
        20_000,
        "lines",
        read_scenarios,
        _lines(lambda i: f"0\ta.map\t99\t99\t1\t{i % 97}\t5\t5\t4.5", "version 1\n"),
    ),
    "reading tiles": Job(
        3000, "boards", read_boards, _lines(lambda _: " ".join(map(str, range(16))))
    ),
    "reading a magic square": Job(
        40_000, "cells", read_square, _square(lambda i: i + 1 if i % 2 else ".", " ")
    ),
    "reading words": Job(30_000, "words", read_words, _words),
    "reading French roots": Job(30_000, "words", lambda f: Lexicon(roots=f), _words),
    "reading tag pairs": Job(
        10_000, "pairs", read_forbidden, _lines(lambda i: f"DET\tT{ascii_lowercase[i % 26]}")
    ),
    "reading a trace": Job(10_000, "nodes", ar.Trace.load, lambda n: _trace(n).render("json")),
    "recording and drawing a trace": Job(8000, "nodes", lambda n: _trace(n).render("html")),
    "`Model`: a chain, in input order": Job(8000, "variables", _chain),
    "`Model`: a chain, by the default search": Job(4000, "variables", _default_search),
    "`Model`: listing": Job(50_000, "solutions", _solutions),
    "SAT: an easy random formula": Job(
        100_000, "clauses", lambda n: sat.solve(sat.random_formula(n // 2, n))
    ),
    "SAT: listing": Job(30_000, "models", lambda n: _drain(sat.solutions([range(1, 31)], limit=n))),
    "SAT: counting components": Job(
        10_000, "clauses", lambda n: sat.count([[2 * i + 1, 2 * i + 2] for i in range(n)])
    ),
    "Prolog: a determinate loop": Job(
        10_000_000, "steps", _prolog("run(N, _)", (PROGRAMS / "loop.pl").read_text())
    ),
    "Prolog: `findall` and `msort`": Job(
        200_000,
        "items",
        _prolog("findall(X, (between(1, N, I), X is I * 7919 mod N), L), msort(L, _)"),
    ),
    "Prolog: assert and retract": Job(
        50_000,
        "facts",
        _prolog("forall(between(1, N, I), assertz(f(I))), forall(between(1, N, I), retract(f(I)))"),
    ),
    "Prolog: tabling": Job(20_000, "answers", _prolog("reach(N, N0), N0 == N", _TABLED)),
    "CLP(FD): a chain": Job(
        10_000, "variables", _prolog("length(L, N), L ins 1..3, apart(L), label(L)", _CLPFD_CHAIN)
    ),
    "A*": Job(50_000, "states", _grid(lambda *problem: search.astar(*problem, lambda _: 0))),
    "breadth-first search": Job(50_000, "states", _grid(search.bfs, weighted=False)),
    "depth-first search": Job(30_000, "levels", lambda n: search.dfs(0, lambda i: [i + 1], n)),
    "backtracking": Job(
        100_000, "nodes", lambda n: _drain(search.backtrack(1, _children(n), lambda i: i == n))
    ),
    "AO*": Job(
        3000,
        "states",
        lambda n: search.aostar(1, lambda i: [([2 * i, 2 * i + 1], 1)], lambda i: 2 * i > n),
    ),
    "alpha-beta": Job(
        40_000,
        "leaves",
        lambda n: games.alphabeta([[i + 3, i + 2, i + 1, i] for i in range(n // 4)]),
    ),
    "retrograde analysis": Job(20_000, "states", lambda n: games.solve(_Nim(), (n // 2, 1))),
    "topological order": Job(40_000, "edges", lambda n: graphs.topological_order(_ladder(n))),
    "cycle cover of a ladder": Job(10_000, "edges", lambda n: graphs.cycle_cover(_ladder(n))),
    "Floyd-Warshall": Job(200_000_000, "steps", _floyd),
    "solving Sudokus": Job(
        10_000, "grids", lambda f: _drain(sudoku.solve_batch(f, unique=True)), _sudokus
    ),
    "making Sudokus": Job(500, "puzzles", lambda n: _drain(sudoku.generate_many(n, seed=1))),
    "placing queens": Job(20_000, "queens", lambda n: Queens(n).solve()),
    "a knight's tour": Job(
        10_000, "squares", lambda n: KnightsTour(math.isqrt(n) // 2 * 2).solve()
    ),
}
