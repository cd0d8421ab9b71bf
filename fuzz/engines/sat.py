"""One solver asked again and again as its formula grows, beside MiniSat and brute force.

Some formulas are hard enough for the work that only a long search does: reduction, vivification,
local search, and the elimination of variables and of parities.
"""

import io

from pysat.solvers import Minisat22

from ariane import sat
from tests.sat.drat import check_refutation
from tests.sat.formulas import all_models, commutativity, is_model, literal, untidy
from tests.sat.test_parity import clauses_of, random_system

CASES = 40
MOST_COUNTED = 9
PARITY_VARIABLES = 26


def make(chance):
    variables = chance.choice([1, 3, 6, 9, 9, 9, PARITY_VARIABLES, 40, 40, 170, None])
    if variables is None:
        clauses = commutativity(chance.choice([3, 4, 5]), swap=chance.random() < 0.5)
        variables = max(abs(x) for clause in clauses for x in clause)
    elif variables == PARITY_VARIABLES:
        clauses = clauses_of(random_system(chance, variables, chance.randint(24, 30), (4, 5, 6)))
        del clauses[: chance.randrange(2)]
    elif variables > MOST_COUNTED:
        clauses = [[literal(chance, variables) for _ in "abc"] for _ in range(variables * 17 // 4)]
    else:
        clauses = untidy(chance, variables, chance.randrange(4 * variables))

    def question():
        assumed = [literal(chance, variables) for _ in range(chance.choice([0, 0, 1, 4]))]
        over = sorted({abs(literal(chance, variables)) for _ in range(chance.randint(1, 6))})
        name = chance.choice(["solve", "solve", "pause", "count", "project", "prove"])
        return [name, over if name == "project" else assumed]

    steps = [["add", clause] for clause in clauses] + [["solve", []]]
    for _ in range(3):
        steps.insert(chance.randint(len(steps) * 3 // 4, len(steps)), question())
    return [*steps, ["add", [literal(chance, variables) for _ in "ab"]], question()]


def satisfiable(clauses, assumed):
    with Minisat22() as peer:
        peer.append_formula(clauses)
        return peer.solve(assumed)


def check(steps):
    solver, clauses = sat.Solver(), []
    for name, literals in steps:
        variables = max([solver.variables, *map(abs, literals)])
        if name == "add":
            solver.add(literals)
            clauses.append(literals)
        elif name == "pause":
            solver.solve(assume=literals, node_limit=3)
        elif name == "solve":
            answer = solver.solve(assume=literals)
            assert bool(answer) == satisfiable(clauses, literals)
            if answer:
                assert is_model(clauses + [[x] for x in literals], answer.solution)
        elif name == "project" and variables <= 40:
            options = {"over": literals, "variables": variables}
            found = list(map(tuple, sat.solutions(clauses, **options)))
            assert len(set(found)) == len(found) == sat.count(clauses, **options)
            assert all(satisfiable(clauses, part) for part in found)
        elif name == "count" and variables <= MOST_COUNTED:
            options = {"assume": literals, "variables": variables}
            models = all_models(clauses + [[x] for x in literals], variables)
            assert sat.count(clauses, **options) == len(models)
            assert sorted(sat.solutions(clauses, **options)) == models
        elif name == "prove" and variables <= 40:
            proof = io.StringIO()
            if not sat.solve(clauses, proof=proof):
                check_refutation(clauses, proof.getvalue())
