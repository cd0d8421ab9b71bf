"""Passes that say a row better, or find it said already. They keep every solution."""

from collections import defaultdict
from math import gcd

from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL
from ariane.cp.presolve.rows import Row
from ariane.cp.presolve.workspace import Infeasible, Workspace


def substitute_multiples(space: Workspace) -> None:
    """Where x = a * y + b, inequalities that have both speak of y alone. The equation stays."""
    multiples: dict[int, tuple[int, int, int]] = {}
    for weights, relation, constant, literal, _ in space.rows.values():
        if relation == EQUAL and literal is None and len(weights) == 2:
            (x, unit), (y, factor) = sorted(weights.items(), key=lambda term: abs(term[1]))
            if abs(unit) == 1:
                multiples[x] = -unit * factor, y, unit * constant
    if not multiples:
        return
    for number, row in space.budget.paced(list(space.rows.items())):
        if row.relation != AT_MOST or multiples.keys().isdisjoint(row.weights):
            continue
        weights, constant = dict(row.weights), row.constant
        for x in [x for x in weights if x in multiples]:
            factor, y, offset = multiples[x]
            if y in weights:
                constant -= weights[x] * offset
                weights[y] += weights.pop(x) * factor
        if len(weights) < len(row.weights):
            weights = {x: weight for x, weight in weights.items() if weight}
            space.replace(number, row._replace(weights=weights, constant=constant))


def tighten_coefficients(space: Workspace) -> None:
    """No coefficient need be larger than the most by which its row can be broken.

    That changes no solution in whole numbers, and shrinks a big M for the relaxation.
    """
    for number, row in space.budget.paced(list(space.rows.items())):
        weights, relation, constant, literal, _ = row
        if relation != AT_MOST or literal is not None or len(weights) < 2:
            continue
        if (largest := max(map(abs, weights.values()))) == 1:
            continue
        excess = space.most(weights) - constant
        if 0 < excess < largest and not space.clause(row):
            weights = {x: max(-excess, min(weight, excess)) for x, weight in weights.items()}
            space.replace(number, Row(weights, AT_MOST, space.most(weights) - excess))


def merge_parallel_rows(space: Workspace) -> None:
    """Of the rows on one sum, or on multiples of it, only the tightest are kept."""
    alike: dict[frozenset[int], list[int]] = defaultdict(list)
    for number, (weights, relation, _, literal, _) in space.rows.items():
        if literal is None and relation != NOT_EQUAL and weights:
            alike[frozenset(weights)].append(number)
    for numbers in space.budget.paced(alike.values()):
        if len(numbers) > 1:
            parallel = defaultdict(list)
            for number in numbers:
                terms = sorted(space.rows[number].weights.items())
                factor = gcd(*(weight for _, weight in terms)) * (1 if terms[0][1] > 0 else -1)
                parallel[tuple(weight // factor for _, weight in terms)].append((number, factor))
            for rows in parallel.values():
                _keep_tightest(space, rows)


def _keep_tightest(space: Workspace, rows: list[tuple[int, int]]) -> None:
    """Each row comes with the factor by which it multiplies the sum."""
    limits: dict[int, list[tuple[int, bool, int]]] = {1: [], -1: []}  # on the sum, on its opposite
    for number, factor in rows:
        row, side = space.rows[number], 1 if factor > 0 else -1
        limits[side].append((row.constant // abs(factor), row.relation != EQUAL, number))
        if row.relation == EQUAL:
            limits[-side].append((-row.constant // abs(factor), False, number))
    tightest = [min(side) for side in limits.values() if side]
    if len(tightest) == 2 and tightest[0][0] + tightest[1][0] < 0:
        raise Infeasible
    for number, _ in rows:
        if all(number != kept for _, _, kept in tightest):
            space.remove(number)
