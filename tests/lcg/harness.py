"""Checks the learning engine on a small flat model, against brute force on what its kinds mean."""

from itertools import product
from random import Random

from ariane._core import fd, flat, lcg
from ariane.base.budget import Budget
from ariane.cp.domains import domain_of, members
from ariane.cp.flat.kinds import holds, is_solution
from ariane.cp.flat.model import FlatModel, Objective

ENDLESS = 2**63
STYLES = [(choice, phases, 1) for choice in lcg.Choice for phases in lcg.Phases]


def variable(model, values):
    """A new handle, on a range or any other collection of values."""
    model.domains.append(domain_of(values))
    return len(model.domains) - 1


def view(model, x, sign=1, offset=0):
    inner, base, shift = model.view(x)
    handle = variable(model, [sign * value + offset for value in members(model.domains[x])])
    model.views[handle] = sign * inner, base, sign * shift + offset
    return handle


def post(model, kind, *arguments, enforcement=None):
    model.constraints.append((kind, arguments, enforcement, len(model.constraints)))


def brute_force(model):
    """Every solution, as the values of all handles."""
    bases = [x for x in range(len(model.domains)) if x not in model.views]
    values = [0] * len(model.domains)
    for chosen in product(*(list(members(model.domains[x])) for x in bases)):
        for x, value in zip(bases, chosen, strict=True):
            values[x] = value
        for x, (sign, base, offset) in model.views.items():
            values[x] = sign * values[base] + offset
        if all(holds(model, constraint, values) for constraint in model.constraints):
            yield list(values)


def audited(model, solutions, budget, seed=0, relaxation=0, optimises=True):
    """A solver that raises RuntimeError on any reason that rules out one of the solutions."""
    native = flat.Model(model, budget)
    solver = lcg.Solver(native, budget, seed=seed, relaxation=relaxation, optimises=optimises)
    twin = lcg.Solver(native, budget, relaxation=relaxation, optimises=False)
    for values in solutions:
        fixed = [(x, value, value) for x, value in enumerate(values)]
        assert twin.solve(budget, ENDLESS, fixed) is lcg.Outcome.SOLUTION, f"{values} is refused"
        solver.add_witness(twin)
    return solver


def check(model: FlatModel, seed=0, relaxation=0, solutions=None, rounds=30):
    """Audit searches under random assumptions, for an optimum, and for every solution.

    `solutions` must be all of them, if they are given in the place of brute force.
    """
    chance = Random(seed)
    solutions = list(brute_force(model)) if solutions is None else solutions
    witnesses = chance.sample(solutions, min(len(solutions), 200))
    handles = list(range(len(model.domains)))
    with Budget() as budget:
        solver = audited(model, witnesses, budget, seed, relaxation, optimises=False)
        solver.set_stages(
            [(chance.sample(handles, len(handles)), fd.Select.RANDOM, fd.Value.RANDOM)]
        )
        for _ in range(rounds):
            solver.set_styles([chance.choice(STYLES)])
            _check_assumptions(model, solver, budget, solutions, chance)
        _check_optimum(model, solutions, witnesses, budget, chance, relaxation)
        if len(solutions) <= 300:
            _check_listing(model, solutions, budget, seed, relaxation)
    return len(solutions)


def _check_assumptions(model, solver, budget, solutions, chance):
    assumptions = []
    for x in chance.sample(range(len(model.domains)), chance.randint(0, len(model.domains))):
        low, high = model.domains[x][0][0], model.domains[x][-1][1]
        cut = chance.randint(*chance.choice(model.domains[x]))
        assumptions.append((x, *chance.choice([(low, cut), (cut, high), (cut, cut)])))

    def meets(values, ranges):
        return all(low <= values[x] <= high for x, low, high in ranges)

    outcome = solver.solve(budget, ENDLESS, assumptions)
    if outcome is lcg.Outcome.SOLUTION:
        values = solver.values()
        assert is_solution(model, values), f"{values} is no solution"
        assert meets(values, assumptions)
    else:
        core = [assumptions[i] for i in solver.core()] if outcome is lcg.Outcome.CORE else []
        assert not any(meets(values, core) for values in solutions), f"{core} is no core"


def _check_optimum(model, solutions, witnesses, budget, chance, relaxation):
    model = model.copy()
    if not model.objectives and model.domains:
        x = chance.randrange(len(model.domains))
        model.objectives = [Objective(x, [1, x], 0)]
    if not model.objectives:
        return
    solver = audited(model, witnesses, budget, chance.randrange(3), relaxation)
    solver.set_styles(chance.sample(STYLES, 3))
    solver.probe(budget, chance.choice((0, 10**9)))
    cost, best = model.objectives[0].handle, None
    while solver.solve(budget, ENDLESS) is lcg.Outcome.SOLUTION:
        values = solver.values()
        assert is_solution(model, values), f"{values} is no solution"
        assert best is None or values[cost] < best
        best = values[cost]
    assert best == min((values[cost] for values in solutions), default=None)


def _check_listing(model, solutions, budget, seed, relaxation):
    native = flat.Model(model, budget)
    solver = lcg.Solver(native, budget, seed=seed, relaxation=relaxation, optimises=False)
    found = []
    while solver.solve(budget, ENDLESS) is lcg.Outcome.SOLUTION:
        found.append(solver.values())
        solver.exclude(range(len(model.domains)))
    assert sorted(found) == sorted(solutions)
