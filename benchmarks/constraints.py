"""The constraint engine beside Gecode, CP-SAT and python-constraint2, on the same models.

ariane's time includes building and lowering the model.
"""

import multiprocessing
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import ariane as ar
from benchmarks.constraint_models import PROBLEMS
from benchmarks.gecode import gecode, other_strengths
from benchmarks.harness import Bench, Timed, Unavailable

PATIENCE = 10
Terms = Sequence[tuple[int, Any]]


class _OperatorKit:
    """For the solvers whose models are written with Python's operators."""

    m: Any
    cost: Any = None

    def equal(self, terms: Terms, constant: int) -> None:
        self.m.add(sum(weight * x for weight, x in terms) == constant)

    def less(self, x: Any, y: Any) -> None:
        self.m.add(x < y)

    def minimize(self, x: Any) -> None:
        self.cost = x
        self.m.minimize(x)


def _shifted(xs: Sequence[Any], offsets: Sequence[int]) -> list[Any]:
    return [x + k for x, k in zip(xs, offsets, strict=True)] if any(offsets) else list(xs)


class Ariane(_OperatorKit):
    def __init__(self) -> None:
        self.m = ar.Model()
        self.branch = self.m.branch

    def ints(self, n: int, low: int, high: int) -> list[Any]:
        return list(self.m.ints(n, range(low, high + 1)))

    def distinct(self, xs: Sequence[Any], offsets: Sequence[int] = ()) -> None:
        self.m.add(ar.all_different(_shifted(xs, offsets)))

    def answer(self) -> object:
        return self.m.count() if self.cost is None else self.m.solve().cost


class CpSat(_OperatorKit):
    def __init__(self) -> None:
        from ortools.sat.python import cp_model

        self.api = cp_model
        self.m = cp_model.CpModel()

    def ints(self, n: int, low: int, high: int) -> list[Any]:
        return [self.m.new_int_var(low, high, "") for _ in range(n)]

    def distinct(self, xs: Sequence[Any], offsets: Sequence[int] = ()) -> None:
        self.m.add_all_different(_shifted(xs, offsets))

    def branch(self, xs: Sequence[Any], select: str) -> None:
        """CP-SAT does best with its own search."""

    def answer(self) -> object:
        found = []

        class Counter(self.api.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                found.append(None)

        solver = self.api.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = PATIENCE
        solver.parameters.enumerate_all_solutions = self.cost is None
        if solver.solve(self.m, Counter()) != self.api.OPTIMAL:
            return None
        return len(found) if self.cost is None else solver.value(self.cost)


class PythonConstraint:
    def __init__(self) -> None:
        import constraint

        self.api = constraint
        self.problem = constraint.Problem()
        self.declared = 0

    def ints(self, n: int, low: int, high: int) -> list[int]:
        xs = list(range(self.declared, self.declared + n))
        self.declared += n
        self.problem.addVariables(xs, range(low, high + 1))
        return xs

    def distinct(self, xs: Sequence[int], offsets: Sequence[int] = ()) -> None:
        if not any(offsets):
            return self.problem.addConstraint(self.api.AllDifferentConstraint(), xs)
        for (x, i), (y, j) in combinations(zip(xs, offsets, strict=True), 2):
            self.problem.addConstraint(lambda a, b, gap=j - i: a != b + gap, (x, y))
        return None

    def equal(self, terms: Terms, constant: int) -> None:
        weights, xs = zip(*terms, strict=True)
        if set(weights) == {1}:
            self.problem.addConstraint(self.api.ExactSumConstraint(constant), xs)
        else:
            self.problem.addConstraint(
                lambda *values: sum(map(int.__mul__, weights, values)) == constant, xs
            )

    def less(self, x: int, y: int) -> None:
        self.problem.addConstraint(lambda a, b: a < b, (x, y))

    def branch(self, xs: Sequence[int], select: str) -> None:
        """It has one order: by degree, then fewest values."""

    def minimize(self, x: int) -> None:
        raise Unavailable("it does not optimise")

    def answer(self) -> object:
        return len(self.problem.getSolutions())


class MiniZinc:
    def __init__(self) -> None:
        self.lines = ['include "all_different.mzn";']
        self.search, self.goal = "", "satisfy"

    def ints(self, n: int, low: int, high: int) -> list[str]:
        name = f"x{len(self.lines)}"
        self.lines.append(f"array[1..{n}] of var {low}..{high}: {name};")
        return [f"{name}[{i + 1}]" for i in range(n)]

    def distinct(self, xs: Sequence[str], offsets: Sequence[int] = ()) -> None:
        items = [f"{x}{k:+}" for x, k in zip(xs, offsets, strict=True)] if any(offsets) else xs
        self.lines.append(f"constraint all_different([{', '.join(items)}]);")

    def equal(self, terms: Terms, constant: int) -> None:
        self.lines.append(f"constraint 0{''.join(f'{w:+}*{x}' for w, x in terms)} = {constant};")

    def less(self, x: str, y: str) -> None:
        self.lines.append(f"constraint {x} < {y};")

    def branch(self, xs: Sequence[str], select: str) -> None:
        self.search = f":: int_search([{', '.join(xs)}], {select}, indomain_min)"

    def minimize(self, x: str) -> None:
        self.goal = f"minimize {x}"

    def peers(self) -> dict[str, Callable[[], Timed]]:
        text = "\n".join([*self.lines, f"solve {self.search} {self.goal};"])
        options = {"count": self.goal == "satisfy", "timeout": PATIENCE}
        return gecode(text, **options) | other_strengths(text, **options)


def _solve(kit_class: Any, problem: Callable[[Any], None]) -> Timed:
    kit = kit_class()
    start = time.perf_counter()
    problem(kit)
    return Timed(kit.answer(), time.perf_counter() - start)


def _patiently(kit_class: Any, problem: Callable[[Any], None]) -> Timed:
    """In a process of its own, for a solver that has no time limit."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_solve, (kit_class, problem)).get(PATIENCE)
        except multiprocessing.TimeoutError:
            return Timed(None, PATIENCE)


def _build(kit_class: Any, size: int) -> Timed:
    """Sums, disequalities and precedences. ariane also lowers and propagates them."""
    chance = random.Random(0)
    picks = [chance.sample(range(size // 10), 3) for _ in range(size)]
    kit = kit_class()
    start = time.perf_counter()
    xs, add = kit.ints(size // 10, 0, 100), kit.m.add
    for k, (a, b, c) in enumerate(picks):
        if k % 3 == 0:
            add(2 * xs[a] + xs[b] - xs[c] <= 250)
        elif k % 3 == 1:
            add(xs[a] != xs[b])
        else:
            add(xs[a] <= xs[b] + 5)
    if kit_class is Ariane:
        assert kit.m.solve(node_limit=1).stats.nodes == 1
    return Timed(size, time.perf_counter() - start)


def _python(*arguments: str) -> bool:
    ran = subprocess.run([sys.executable, *arguments], capture_output=True)
    if ran.returncode:
        raise Unavailable(ran.stderr.decode().splitlines()[-1])
    return True


def run(bench: Bench) -> None:
    rows = []
    for name, problem in PROBLEMS.items():
        minizinc = MiniZinc()
        problem(minizinc)
        ours = partial(_solve, Ariane, problem)
        rows.append(row := bench.race(f"Gecode: {name}", ours, minizinc.peers()))
        if row and "Gecode" in row.seconds:
            row.seconds["Gecode"] = min(s for who, s in row.seconds.items() if who != "ariane")
        others = {
            "CP-SAT": partial(_solve, CpSat, problem),
            "python-constraint2": partial(_patiently, PythonConstraint, problem),
        }
        bench.race(f"Python peers: {name}", ours, others, rounds=1)
    bench.summarise("constraint models", rows, "Gecode")
    for size in (100_000, 1_000_000):
        peer = {"CP-SAT": partial(_build, CpSat, size)}
        bench.race(f"building {size:,} constraints", partial(_build, Ariane, size), peer)
    cp_sat = {"importing CP-SAT": partial(_python, "-c", "import ortools.sat.python.cp_model")}
    bench.race("start-up: import", partial(_python, "-c", "import ariane; ariane.Model"), cp_sat)
    bench.race("start-up: queens 8", partial(_python, "-m", "ariane", "queens", "8"), cp_sat)
