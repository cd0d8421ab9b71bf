import random

import pytest

from ariane import Busy, InputError, Status, sat
from tests.sat.formulas import all_models, is_model, literal, multiplier, spelling, untidy
from tests.support import Recorder


def test_sequences_of_calls_against_the_truth_table():
    chance = random.Random(3)
    for _ in range(100):
        n = chance.randint(2, 8)
        solver, clauses = sat.Solver(variables=n), []
        for _ in range(12):
            more = untidy(chance, n, chance.randint(0, 2))
            solver.extend(more)
            clauses += more
            assume = [literal(chance, n) for _ in range(chance.randint(0, 4))]
            solver.solve(assume=assume[::-1], node_limit=chance.randint(0, 3))
            result = solver.solve(assume=assume)
            if result:
                assert is_model(clauses + [[x] for x in assume], result.solution)
            else:
                assert set(result.failed) <= set(assume)
                assert not all_models(clauses + [[x] for x in result.failed], n)
        assert solver.count() == len(all_models(clauses, n))


def test_eliminated_variables_come_back():
    chance = random.Random(4)
    clauses, xs, ys, product = multiplier(10)
    solver, eliminated = sat.Solver(clauses), 0
    for turn in range(60):
        number = chance.randrange(1 << 16, 1 << 19) | 1
        result = solver.solve(assume=spelling(number, product))
        eliminated += result.stats.eliminated
        assert bool(result) == any(number % d == 0 and number // d < 1024 for d in range(1, 1024))
        assert not result or is_model(clauses, result.solution)
        if turn % 10 == 9:
            inner, fresh = chance.randrange(30, solver.variables - 10), solver.variables + 1
            clauses.append([inner, fresh])
            solver.add([inner, fresh])
    assert eliminated
    model = solver.solve(assume=spelling(999, xs) + spelling(1001, ys)).solution
    assert set(spelling(999_999, product)) <= set(model)


def test_a_bad_clause_adds_nothing():
    solver = sat.Solver([[1]])
    with pytest.raises(InputError):
        solver.extend([[-1], [5, 0]])
    assert solver.solve().solution == [1]


def test_it_goes_on_after_a_limit():
    solver = sat.Solver(sat.pigeonhole(6))
    results = iter(lambda: solver.solve(node_limit=200), None)
    assert next(results).status is Status.STOPPED
    assert next(r for r in results if r.status is not Status.STOPPED).status is Status.NONE


def test_a_second_caller_is_refused():
    solver = sat.Solver([[1, 2]])

    class Meddler(Recorder):
        def node(self, *arguments, **facts):
            solver.add([-1])

    with pytest.raises(Busy):
        solver.solve(trace=Meddler())
    assert solver.solve(assume=[1])
