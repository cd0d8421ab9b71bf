"""Systems of exclusive-ors, which Gaussian elimination settles and resolution alone would not."""

import io
import random
from functools import reduce
from itertools import product
from operator import xor

import pytest

from ariane import Status, sat
from tests.sat.drat import check_refutation
from tests.sat.formulas import is_model, literal, parity_in_two_orders


def clauses_of(system):
    return [
        [-x if negated else x for x, negated in zip(variables, signs, strict=True)]
        for variables, odd in system
        for signs in product((False, True), repeat=len(variables))
        if sum(signs) % 2 != odd
    ]


def random_system(chance, variables, equations, sizes=(2, 3, 3, 4, 5, 6)):
    names = range(1, variables + 1)
    return [
        (chance.sample(names, chance.choice(sizes)), chance.randrange(2)) for _ in range(equations)
    ]


def solutions_of(system, variables):
    """By linear algebra on integers, whose lowest bit is the oddness."""
    basis = []
    for names, odd in system:
        row = reduce(xor, (1 << name for name in names), odd)
        basis += filter(None, [reduce(lambda a, b: min(a, a ^ b), basis, row)])
    return 0 if 1 in basis else 2 ** (variables - len(basis))


def test_a_long_parity_is_refuted_in_few_nodes():
    assert sat.solve(parity_in_two_orders(300, seed=1), node_limit=50_000).status is Status.NONE


def test_large_systems_agree_with_linear_algebra():
    chance, verdicts = random.Random(1), set()
    for _ in range(12):
        system = random_system(chance, 150, chance.randint(135, 150))
        clauses = clauses_of(system)
        result = sat.solve(clauses, node_limit=50_000)
        assert result.status is not Status.STOPPED
        assert bool(result) == bool(solutions_of(system, 150))
        assert not result or is_model(clauses, result.solution)
        verdicts.add(bool(result))
    assert verdicts == {False, True}


def test_a_system_keeps_all_its_models():
    chance = random.Random(2)
    for _ in range(10):
        system = random_system(chance, 50, 46, sizes=(3, 4, 5))
        models = sat.solutions(clauses_of(system), variables=50)
        assert len(list(models)) == solutions_of(system, 50)


def test_a_parity_that_lacks_a_clause_is_not_one():
    clauses = parity_in_two_orders(22, seed=1)
    for absent in (5, 40, 77):
        rest = clauses[:absent] + clauses[absent + 1 :]
        assert is_model(rest, sat.solve(rest).solution)


def proof_of(clauses):
    proof = io.StringIO()
    assert sat.solve(clauses, proof=proof).status is Status.NONE
    check_refutation(clauses, proof.getvalue())
    return {abs(int(word)) for word in proof.getvalue().replace("d", "").split()}


def test_a_contradiction_is_proved_with_new_variables():
    clauses = parity_in_two_orders(16, seed=2)
    assert max(proof_of(clauses)) > sat.Formula(clauses).variables


@pytest.mark.parametrize("conclusion", ["a value", "an equivalence"])
def test_a_conclusion_is_proved_with_new_variables(conclusion):
    """The parities agree with one another. Clauses that are none deny what follows from them."""
    *clauses, (differs,) = parity_in_two_orders(16, seed=1)
    a, b = differs + 1, differs + 2
    if conclusion == "a value":
        denials = [[differs, b], [differs, -b]]
    else:
        (_, first, second), clauses = clauses[-4], clauses[:-4]
        denials = [[first, second, b], [first, second, -b], [-first, -second]]
    clauses += [[*denial, sign * a] for denial in denials for sign in (1, -1)]
    assert max(proof_of(clauses)) > b


def test_a_proof_does_without_new_variables_when_their_numbers_run_out():
    highest = 2**31 - 1
    assert max(proof_of([*parity_in_two_orders(14, seed=1), [highest - 50]])) <= highest


def test_parities_under_assumptions_and_added_clauses():
    chance = random.Random(3)
    system = random_system(chance, 60, 50, sizes=(3, 4, 5))
    solver = sat.Solver(clauses_of(system))
    for _ in range(12):
        assumed = [literal(chance, 60) for _ in range(3)]
        expected = solutions_of([*system, *(([abs(x)], x > 0) for x in assumed)], 60)
        assert bool(solver.solve(assume=assumed)) == bool(expected)
        system += random_system(chance, 60, 1)
        for clause in clauses_of(system[-1:]):
            solver.add(clause)
