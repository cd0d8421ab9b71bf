"""The simplex method against HiGHS, through a series of changes from one basis."""

from math import inf
from random import Random

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from ariane._core.lp import Simplex, Status

MANY = 100_000
PERTURBATION = 0.03


class Problem:
    def __init__(self, chance, columns, largest):
        self.chance, self.largest = chance, largest
        self.costs = np.array(
            [chance.choice((0, 1, chance.randint(-50, 50))) for _ in range(columns)]
        )
        self.lows = np.array([chance.choice((0, 0, -3)) for _ in range(columns)])
        self.highs = self.lows + [chance.choice((1, 1, 5, 1000)) for _ in range(columns)]
        self.first = list(zip(self.lows.tolist(), self.highs.tolist(), strict=True))
        self.inside = np.array([chance.randint(*ends) for ends in self.first])
        self.rows, self.sides = np.zeros((0, columns)), np.zeros((0, 2))
        self.simplex = Simplex(
            [(int(c), *ends) for c, ends in zip(self.costs, self.first, strict=True)]
        )

    def add_row(self, longest):
        chance, row = self.chance, np.zeros(len(self.costs))
        for column in chance.sample(range(len(row)), chance.randint(1, min(longest, len(row)))):
            row[column] = chance.choice((1, -1)) * chance.randint(1, self.largest)
        middle = row @ self.inside
        sides = middle - chance.choice((0, 2, 10**5)), middle + chance.choice((0, 0, 3))
        self.rows, self.sides = np.vstack([self.rows, row]), np.vstack([self.sides, sides])
        self.simplex.add_row([(int(j), row[j]) for j in row.nonzero()[0]], *sides)

    def move_bounds(self):
        for column in self.chance.choices(range(len(self.costs)), k=3):
            value = self.chance.choice(
                (self.inside[column], self.chance.randint(*self.first[column]))
            )
            low, high = self.first[column]
            ends = self.chance.choice(((low, high), (value, value), (low, value), (value, high)))
            self.lows[column], self.highs[column] = ends
            self.simplex.set_bounds(column, *map(float, ends))

    def remove_loose_rows(self):
        kept = ~np.array(self.simplex.remove_loose_rows(), dtype=bool)
        self.rows, self.sides = self.rows[kept], self.sides[kept]

    def bound(self, costs, multipliers):
        y = np.array(multipliers)
        reduced = costs - y @ self.rows
        of_columns = np.minimum(reduced * self.lows, reduced * self.highs).sum()
        return of_columns + np.minimum(y * self.sides[:, 0], y * self.sides[:, 1]).sum()

    def optimum(self):
        rows = LinearConstraint(self.rows, *self.sides.T) if len(self.rows) else None
        return milp(self.costs, constraints=rows, bounds=Bounds(self.lows, self.highs)).fun

    def check(self):
        status, optimum = self.simplex.solve(MANY, inf), self.optimum()
        if optimum is None:
            assert status is Status.INFEASIBLE
            assert self.bound(0, self.simplex.ray()) > 0
            return
        assert status is Status.OPTIMAL
        x = np.array(self.simplex.values())
        assert np.all((self.lows - 1e-4 <= x) & (x <= self.highs + 1e-4))
        room = 1e-4 * self.largest
        assert np.all(
            (self.sides[:, 0] - room <= self.rows @ x) & (self.rows @ x <= self.sides[:, 1] + room)
        )
        assert self.costs @ x == pytest.approx(optimum, abs=PERTURBATION)
        assert self.bound(self.costs, self.simplex.duals()) == pytest.approx(
            optimum, abs=PERTURBATION
        )


@pytest.mark.parametrize(
    ("columns", "rows", "longest", "largest", "problems"),
    [(6, 4, 4, 3, 20), (40, 25, 40, 100, 6), (300, 250, 5, 1, 3), (200, 120, 12, 1000, 2)],
)
def test_it_agrees_with_highs(columns, rows, longest, largest, problems):
    for seed in range(problems):
        problem = Problem(Random(seed), columns, largest)
        for _ in range(rows):
            problem.add_row(longest)
        for step in range(15):
            problem.check()
            problem.move_bounds()
            if step % 5 == 3:
                problem.remove_loose_rows()
            if step % 3 == 1:
                problem.add_row(longest)


def test_it_has_a_bound_wherever_it_stops():
    problem = Problem(Random(0), 100, 20)
    for _ in range(80):
        problem.add_row(10)
    optimum, bounds = problem.optimum(), []
    while (status := problem.simplex.solve(5, optimum - 1)) is Status.UNFINISHED:
        bounds.append(problem.bound(problem.costs, problem.simplex.duals()))
    assert status is Status.CUT_OFF
    assert len(bounds) > 3
    assert np.all(np.diff([*bounds, optimum]) > -PERTURBATION)
