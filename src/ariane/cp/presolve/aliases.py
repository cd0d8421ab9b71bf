"""Affine equalities with unit factors: handles that equations tie together get one root."""

from ariane.base import Budget
from ariane.cp.flat.model import EQUAL, FlatModel
from ariane.cp.presolve.rows import Place


def places_of(model: FlatModel, budget: Budget) -> list[Place]:
    """Each handle as sign * root + offset, where the root is the earliest of its class."""
    parents = dict(model.views)

    def find(x: int) -> Place:
        sign, root, offset = 1, x, 0
        while root in parents:
            inner, parent, shift = parents[root]
            if parent in parents:  # halve the path
                outer, parent, further = parents[parent]
                inner, shift = inner * outer, inner * further + shift
                parents[root] = inner, parent, shift
            sign, root, offset = sign * inner, parent, sign * shift + offset
        return sign, root, offset

    for kind, arguments, enforcement, _ in budget.paced(model.constraints):
        if kind == "equal":
            a, x, b, y, constant = 1, arguments[0], -1, arguments[1], 0
        elif kind == "linear" and arguments[1] == EQUAL and len(arguments[0]) == 4:
            (a, x, b, y), _, constant = arguments
            if enforcement is not None or not abs(a) == abs(b) == 1:
                continue
        else:
            continue
        (sign, x, offset), (other, y, shift) = find(x), find(y)
        constant -= a * offset + b * shift
        a, b = a * sign, b * other
        if x != y:
            parents[max(x, y)] = -a * b, min(x, y), constant * (a if x > y else b)
    return [find(x) if x in parents else (1, x, 0) for x in range(len(model.domains))]
