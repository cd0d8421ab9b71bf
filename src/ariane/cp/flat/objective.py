"""The objective as a sum of as many small terms as the model's equations allow."""

from collections import Counter

from ariane.base import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.flat.model import EQUAL, FlatModel, Objective

_DEEPEST = 4  # sums within sums


def expanded(model: FlatModel, budget: Budget) -> Objective:
    """The first objective, in which totals are replaced by their own terms. No term is a view."""
    goal = model.objectives[0]
    weights, constant = _on_bases(model, goal.terms)
    constant += goal.constant
    equations = [
        arguments
        for kind, arguments, enforcement, _ in budget.paced(model.constraints)
        if kind == "linear" and arguments[1] == EQUAL and enforcement is None
    ]
    spent = {model.view(goal.handle)[1]} - weights.keys()
    for _ in range(_DEEPEST):
        totals = {x for x in weights if model.domains[x][-1][1] - model.domains[x][0][0] > 1}
        names = totals | {x for x, (_, base, _) in model.views.items() if base in totals}
        before = len(spent)
        for terms, _, value in budget.paced(equations if totals else ()):
            if names.isdisjoint(terms[1::2]):
                continue
            parts, offset = _on_bases(model, terms)
            total = _defined(model, parts, totals, alone=len(weights) == 1)
            if total is None or not spent.isdisjoint(parts):
                continue
            factor = weights.pop(total) * parts.pop(total)
            totals.remove(total)
            spent.add(total)
            constant += factor * (value - offset)
            for x, weight in parts.items():
                weights[x] -= factor * weight
        if len(spent) == before:
            break
    if sum(map(abs, weights.values())) > LARGEST // 2:
        return goal
    terms = [part for x, weight in weights.items() if weight for part in (weight, x)]
    return Objective(goal.handle, terms, constant)


def _on_bases(model: FlatModel, terms: list[int]) -> tuple[Counter[int], int]:
    weights: Counter[int] = Counter()
    constant = 0
    for weight, x in zip(terms[::2], terms[1::2], strict=True):
        sign, base, offset = model.view(x)
        weights[base] += weight * sign
        constant += weight * offset
    return weights, constant


def _defined(model: FlatModel, parts: Counter[int], totals: set[int], alone: bool) -> int | None:
    """The total that an equation defines: one that is about as wide as all the rest together."""
    spans = {
        x: abs(weight) * (model.domains[x][-1][1] - model.domains[x][0][0])
        for x, weight in parts.items()
    }
    total = max((x for x in parts if x in totals), key=spans.__getitem__, default=None)
    if total is None:
        return None
    is_widest = 2 * spans[total] >= 0.9 * sum(spans.values())
    return total if abs(parts[total]) == 1 and (alone or is_widest) else None
