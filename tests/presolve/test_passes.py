"""Presolve against brute force: on the solutions, the optimum, and a solution carried over."""

from collections import Counter, defaultdict
from random import Random

import pytest

import ariane as ar
from ariane.base.budget import Budget
from ariane.cp.backend import Context, Options, Source
from ariane.cp.domains import contains, members
from ariane.cp.flat.kinds import handles_of, holds, is_solution
from ariane.cp.lowering.source import ModelSource
from ariane.cp.portfolio.search import PortfolioSearch
from ariane.cp.presolve import passes
from ariane.cp.presolve.passes import presolve
from tests.presolve import random_models as models

ROUNDS = 25


def solutions(model):
    """Backtracking that tests each constraint by its meaning, once its handles have values."""
    due, views = defaultdict(list), defaultdict(list)
    for constraint in model.constraints:
        bases = [model.view(x)[1] for x in handles_of(model, constraint)]
        open_ones = [x for x in bases if len(list(members(model.domains[x]))) > 1]
        due[max(open_ones, default=0)].append(constraint)
    for x, (sign, base, offset) in model.views.items():
        views[base].append((x, sign, offset))
    values = [domain[0][0] for domain in model.domains]
    order = [x for x in range(len(values)) if x not in model.views]

    def extend(depth):
        if depth == len(order):
            assert all(map(contains, model.domains, values))
            yield tuple(values)
            return
        for value in members(model.domains[x := order[depth]]):
            values[x] = value
            for view, sign, offset in views[x]:
                values[view] = sign * values[x] + offset
            if all(holds(model, constraint, values) for constraint in due[x]):
                yield from extend(depth + 1)

    return list(extend(0))


def best(model, found):
    return min(
        (v[model.objectives[0].handle] if model.objectives else 0 for v in found), default=None
    )


def check(model, chance):
    """Returns the kinds of the constraints that break its symmetries."""
    size, before = len(model.domains), model.copy()
    every = solutions(model)
    with Budget() as budget:
        same = presolve(model, budget, keeps_all=True).model
        presolved = presolve(model, budget)
        breaking = presolved.symmetry_breaking(budget)
    assert model == before
    assert [values[:size] for values in solutions(same)] == every
    left = solutions(presolved.model)
    assert {values[:size] for values in left} <= set(every)
    assert best(model, left) == best(model, every)
    unbroken = [v for v in left if all(holds(presolved.model, c, v) for c in breaking)]
    assert best(model, unbroken) == best(model, every)
    for given in chance.sample(every, min(3, len(every))):
        known = presolved.mapped_solution(given).items()
        (carried,) = (v for v in left if all(v[x] == value for x, value in known))
        assert is_solution(model, carried)
        assert best(model, [carried]) <= best(model, [given])
    return {constraint[0] for constraint in breaking}


@pytest.fixture
def active(monkeypatch):
    """Counts the times that each pass changes a model."""
    counts = Counter()

    def counted(function):
        def run(space, *rest):
            before = space.changes
            function(space, *rest)
            counts[function.__name__] += space.changes > before

        return run

    for name in "DUAL_REDUCTIONS", "PRIMAL_REDUCTIONS":
        monkeypatch.setattr(passes, name, [*map(counted, getattr(passes, name))])
    monkeypatch.setattr(passes, "bound_by_totals", counted(passes.bound_by_totals))
    return counts


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        (models.mixed, "fix_duals"),
        (models.parallel_rows, "merge_parallel_rows substitute_multiples tighten_coefficients"),
        (models.conditions, "merge_equal_conditions"),
        (models.copies, "lex_less"),
        (models.cover, "fix_dominated_columns remove_subsumed_clauses"),
        (models.conflicts, "merge_at_most_ones"),
        (models.parts, "solve_components"),
        (models.colouring, "find_all_different precede"),
        (models.machine, "find_no_overlap tighten_coefficients"),
        (models.far_from_zero, "fix_duals solve_components"),
        (models.tasks, "lex_less"),
        (models.matrix, "bound_by_totals lex_less"),
        (models.bins, "bound_by_totals precede lex_less"),
    ],
)
def test_against_brute_force(family, expected, active):
    for seed in range(ROUNDS):
        chance = Random(seed)
        active.update(check(family(chance), chance))
    assert all(active[name] for name in expected.split()), active


def bins_of_items():
    m = ar.Model()
    sizes = [3, 3, 4, 5, 5, 6, 7, 7]
    x, used = m.bools((6, len(sizes))), m.bools(6)
    m.add(x.sum(axis=0) == 1)
    m.add((row * sizes).sum() <= 10 * flag for row, flag in zip(x, used, strict=True))
    m.minimize(used.sum())
    return m


def test_every_pair_of_neighbouring_bins_and_of_equal_items_is_ordered():
    with Budget() as budget:
        model = ModelSource(bins_of_items()._aiming(None, (), None)).flatten(budget)
        breaking = presolve(model, budget).symmetry_breaking(budget)
    assert Counter(len(xs) for _, (xs, _, _), _, _ in breaking) == {1 + 8: 5, 6: 3}


def two_parts(hints=None, **options):
    """What the portfolio finds for two pairs, each of which adds up to 5 or more."""
    m = ar.Model()
    m.add(m.ints((2, 2), range(6)).sum(axis=1) >= 5)
    with Budget() as budget:
        source = ModelSource(m._aiming(None, (), None))
        source.flatten(budget).hints.update(hints or {})
        context = Context(source, Options(**options), budget)
        return tuple(next(PortfolioSearch(source.flatten(budget), context).solutions()))


def test_a_hint_that_is_a_solution_is_kept():
    assert two_parts(dict(enumerate([2, 3, 4, 4]))) == (2, 3, 4, 4)


def test_seeds_still_vary_the_solution():
    assert len({two_parts(seed=seed)[:2] for seed in range(20)}) > 1


def test_a_free_task_is_not_put_off_to_the_horizon():
    m = ar.Model()
    first, second = m.ints(2, range(10**6))
    m.add(first + 3 <= second)
    with Budget() as budget:
        model = ModelSource(m._aiming(None, (), None)).flatten(budget)
        assert presolve(model, budget).model.domains[:2] == [((0, 0),), ((3, 10**6 - 1),)]


def test_named_values_are_interchangeable_too():
    m = ar.Model()
    x, y, z = (m.choice(["red", "green", "blue"]) for _ in range(3))
    m.add(x != y, y != z)
    with Budget() as budget:
        model = ModelSource(m._aiming(None, (), None)).flatten(budget)
        breaking = presolve(model, budget).symmetry_breaking(budget)
    assert sum(all(holds(model, c, v) for c in breaking) for v in solutions(model)) == 2


@pytest.mark.parametrize("family", [models.cover, models.parts, models.colouring, models.mixed])
def test_a_search_takes_up_a_solution_that_presolve_drops(family):
    for seed in range(ROUNDS):
        chance = Random(seed)
        model = family(chance)
        if model.objectives and (every := solutions(model)):
            given = list(chance.choice(every))
            with Budget() as budget:
                context = Context(Source(model), budget=budget)
                context.sink.offer(given, best(model, [given]), given)
                search = PortfolioSearch(model, context)
                assert search.shared.cost <= context.sink.cost
                assert all(is_solution(model, values) for values in search.solutions())
            assert context.sink.cost == best(model, every)
