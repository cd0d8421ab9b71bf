"""The interface of `models/classics.py`, served by ariane and by each of its peers."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import ariane as ar
from benchmarks.harness import Patience, Work
from benchmarks.peers import gecode

PATIENCE = 3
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

    def branch(self, xs: Sequence[Any], select: str) -> None:
        self.m.branch(xs, select=select)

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
        assert set(weights) == {1}
        self.problem.addConstraint(self.api.ExactSumConstraint(constant), xs)

    def branch(self, xs: Sequence[int], select: str) -> None:
        """It has one order: by degree, then fewest values."""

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

    def settings(self) -> dict[str, Work]:
        text = "\n".join([*self.lines, f"solve {self.search} {self.goal};"])
        return gecode.settings(text, count=self.goal == "satisfy", patience=Patience(10))
