"""Runs the passes. Handles keep their meaning: a solution of the result is one of the model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ariane._core import flat, lcg
from ariane.base import Budget
from ariane.cp.flat.model import FlatConstraint, FlatModel
from ariane.cp.presolve.cliques import find_all_different, merge_at_most_ones
from ariane.cp.presolve.components import solve_components
from ariane.cp.presolve.disjunctions import find_no_overlap
from ariane.cp.presolve.dominance import fix_dominated_columns, fix_duals
from ariane.cp.presolve.duplicates import (
    merge_equal_conditions,
    merge_parallel_rows,
    remove_subsumed_clauses,
)
from ariane.cp.presolve.linear import substitute_multiples, tighten_coefficients
from ariane.cp.presolve.locks import Definition, Locks
from ariane.cp.presolve.rows import KINDS_OF_ROWS
from ariane.cp.presolve.totals import bound_by_totals
from ariane.cp.presolve.workspace import Infeasible, Workspace

DUAL_REDUCTIONS = (fix_duals, fix_dominated_columns, solve_components)
"""These passes keep an optimal solution, but not every solution."""
PRIMAL_REDUCTIONS = (
    substitute_multiples,
    merge_parallel_rows,
    find_no_overlap,
    merge_equal_conditions,
    remove_subsumed_clauses,
    find_all_different,
    merge_at_most_ones,
    tighten_coefficients,
)

_SIMPLE = KINDS_OF_ROWS | {"member", "member_iff", "maximum", "minimum", "absolute"}
_LARGEST_MODEL = 200_000  # in the units of `size_of`


@dataclass(eq=False)
class Presolved:
    model: FlatModel
    _before_rewriting: Workspace | None = None
    """The workspace after the dual reductions. The later passes are greedy, and hide symmetries."""
    _definitions: list[Definition] = field(default_factory=list)

    def symmetry_breaking(self, budget: Budget) -> list[FlatConstraint]:
        """Further constraints that keep an optimal solution. Finding them takes a while."""
        if self._before_rewriting is None:
            return []
        from ariane.cp.presolve.symmetry import symmetry_breaking

        return symmetry_breaking(self._before_rewriting, self._definitions, budget)

    def mapped_solution(self, solution: Sequence[int]) -> dict[int, int]:
        """Map a solution of the original model to values that extend to one as good here."""
        values = dict(enumerate(solution))
        if (space := self._before_rewriting) is None:
            return values
        for root, value, instead in space.choices:
            if values.get(root) != value:
                values[root] = value
                values.update(instead)
        following = {root for _, root, _ in self._definitions}
        return {x: v for x, v in values.items() if space.places[x][1] == x and x not in following}


def presolve(model: FlatModel, budget: Budget, keeps_all: bool = False) -> Presolved:
    """The model has finite domains, and only the kinds that the learning engine knows.

    With `keeps_all` the result has exactly the same solutions. A limit raises `Stopped`.
    """
    if size_of(model, budget) > _LARGEST_MODEL:
        return Presolved(model)
    try:
        space = Workspace(model, _propagated(model, budget), budget)
        locks = Locks(space)
        for reduce in () if keeps_all else DUAL_REDUCTIONS:
            reduce(space, locks)
        space.remove_fixed()
        before_rewriting = space.snapshot()
        bound_by_totals(space, locks)
        space.remove_fixed()
        for rewrite in PRIMAL_REDUCTIONS:
            rewrite(space)
        return Presolved(
            space.result() if space.changes else model, before_rewriting, locks.definitions
        )
    except Infeasible:
        refuted = model.copy()
        refuted.constraints = [("clause", ([],), None, -1)]
        return Presolved(refuted)


def size_of(model: FlatModel, budget: Budget) -> int:
    """About the microseconds that presolve takes."""
    size = len(model.domains) + 5 * len(model.constraints)
    if size <= _LARGEST_MODEL:
        firsts = (arguments[0] for _, arguments, _, _ in budget.paced(model.constraints))
        size += sum(len(first) for first in firsts if not isinstance(first, int))
    return size


def _propagated(model: FlatModel, budget: Budget) -> list[tuple[int, int]]:
    """The bounds that the engine finds, from the constraints that it loads quickly."""
    simple = replace(
        model, constraints=[c for c in model.constraints if c[0] in _SIMPLE], tables=[]
    )
    solver = lcg.Solver(flat.Model(simple, budget), budget, optimises=False)
    if solver.refuted:
        raise Infeasible
    return list(map(solver.bounds, range(len(model.domains))))
