"""Passes that strengthen a linear row. They keep every solution."""

from ariane.cp.flat.model import AT_MOST, EQUAL
from ariane.cp.presolve.rows import Row
from ariane.cp.presolve.workspace import Workspace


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
