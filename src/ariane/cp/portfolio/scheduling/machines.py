"""Finds the machines of a model that keeps its tasks apart pair by pair, without intervals."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from ariane.base import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import AT_MOST, FlatModel

_MOST_CONSTRAINTS = 60_000
_FEWEST_PAIRS = 15
_LEAST_SHARE = 0.1  # the least ratio of such pairs to constraints in a schedule

_Task: TypeAlias = tuple[int, int]
"""A start and a size."""
_Literal: TypeAlias = tuple[int, int]
"""A variable and a sign."""


def with_machines(model: FlatModel, budget: Budget) -> FlatModel:
    """The model with a `no_overlap` for each clique of its pairs, or else as it is."""
    if model.intervals or len(model.constraints) > _MOST_CONSTRAINTS:
        return model
    pairs = list(_pairs(model, budget))
    if len(pairs) < max(_FEWEST_PAIRS, _LEAST_SHARE * len(model.constraints)):
        return model
    exclusions: dict[_Task, set[_Task]] = defaultdict(set)
    for a, b in pairs:
        exclusions[a].add(b)
        exclusions[b].add(a)
    builder = Builder(budget, model.copy())
    covered: dict[_Task, set[_Task]] = defaultdict(set)
    for a, b in budget.paced(pairs):
        if b in covered[a]:
            continue
        clique, candidates = [a, b], exclusions[a] & exclusions[b]
        while candidates:
            clique.append(min(candidates))
            candidates &= exclusions[clique[-1]]
        for task in clique:
            covered[task].update(clique)
        tasks = [builder.interval(start, builder.constant(size)) for start, size in clique]
        builder.post("no_overlap", tasks, [])
    return builder.model


def _pairs(model: FlatModel, budget: Budget) -> Iterator[tuple[_Task, _Task]]:
    """Tasks of which one ends before the other starts."""

    def literal(x: int) -> _Literal:
        sign, base, _ = model.view(x)
        return base, sign

    orders: dict[_Literal, tuple[int, int, int]] = {}  # start + size ≤ other start
    clauses = []
    for kind, arguments, enforcement, _ in budget.paced(model.constraints):
        if kind == "clause" and len(arguments[0]) == 2 and enforcement is None:
            clauses.append(arguments[0])
        elif kind == "linear_iff" or (kind == "linear" and enforcement is not None):
            terms, relation, constant = arguments[:3]
            condition = arguments[3] if enforcement is None else enforcement
            if relation != AT_MOST or len(terms) != 4 or sorted(terms[::2]) != [-1, 1]:
                continue
            first, second = terms[1::2] if terms[0] == 1 else terms[:0:-2]
            (sign, x, offset), (other, y, shift) = model.view(first), model.view(second)
            if sign == other == 1 and x != y and 0 < (size := offset - shift - constant) <= LARGEST:
                orders[literal(condition)] = x, size, y
    if len(orders) < 2 * _FEWEST_PAIRS:
        return
    choices = [(literal(p), literal(q)) for p, q in budget.paced(clauses)]
    choices += [((x, 1), (x, -1)) for x, sign in orders if sign > 0]
    for p, q in choices:
        if p in orders and q in orders:
            (x, size, y), (u, length, v) = orders[p], orders[q]
            if (x, y) == (v, u):
                yield (x, size), (y, length)
