"""Decides whether some of a model's groups can hold, and if not, which of them are to blame.

Each group is enforced by a literal of its own, and the learning engine solves under the assumption
of those literals: it keeps what it learns, and a refutation names the ones that it used. A global
constraint would lose its propagator behind a literal, so a group that has one is loaded as it is,
or left out. What the engine does not settle soon goes to the default search, which gives no core.
"""

from collections.abc import Container, Sequence
from contextlib import closing
from dataclasses import replace

from ariane._core import flat, lcg
from ariane.base import Budget, InputError
from ariane.cp import driver, solving
from ariane.cp.backend import Context
from ariane.cp.expressions import BoolVar, Constraint, Node
from ariane.cp.flat.builder import check_coefficients
from ariane.cp.flat.decomposition import Unsupported, decomposed, with_distant_ends
from ariane.cp.flat.model import BOOLEAN
from ariane.cp.lowering.globals import GLOBALS
from ariane.cp.lowering.program import Program
from ariane.cp.lowering.source import ModelSource
from ariane.cp.lowering.terms import COMPARISONS
from ariane.cp.portfolio.learning import StatsCollector, stages_for
from ariane.cp.routing.canonical import with_canonical_routes
from ariane.cp.statement import Added, Statement
from ariane.cp.store.bounding import finite

_TICKS_PER_QUESTION = 20_000_000  # the engine's budget, before the default search takes over
_TICKS_PER_VARIABLE = 2_000  # added to that budget
_ENFORCED = "enforced"


class Cores:
    """Finds unsatisfiable cores among the `candidates`. The groups in `fixed` always hold."""

    def __init__(
        self, statement: Statement, candidates: Sequence[int], fixed: Sequence[int], budget: Budget
    ) -> None:
        self._statement, self._fixed, self._budget = statement, fixed, budget
        groups = statement.groups
        self._whole = {number for number in candidates if _has_a_global(groups[number])}
        self._uses_the_engine = budget.trace is None
        self._loaded: set[int] | None = None
        """The groups with a global constraint that the solver holds."""
        self._literals: dict[int, int] = {}

    def __call__(self, numbers: Sequence[int]) -> Container[int] | None:
        whole = self._whole.intersection(numbers)
        switched = [number for number in numbers if number not in whole]
        if switched and self._uses_the_engine and self._load(whole, switched):
            solver, budget = self._solver, self._budget
            assumptions = [(self._literals[number], 1, 1) for number in switched]
            outcome = solver.solve(budget, self._ticks, assumptions)
            self._stats_collector.update()
            match outcome:
                case lcg.Outcome.SOLUTION:
                    return None
                case lcg.Outcome.REFUTED:
                    return whole
                case lcg.Outcome.CORE:
                    return whole.union(switched[place] for place in solver.core())
                case lcg.Outcome.STOPPED:
                    raise budget.stopped()
        return None if self._is_solvable(numbers) else set(numbers)

    def _is_solvable(self, numbers: Sequence[int]) -> bool:
        groups = [self._statement.groups[number] for number in sorted([*numbers, *self._fixed])]
        statement = replace(self._statement, groups=groups)
        context = solving.question(statement, "auto", "ariane", None, self._budget)
        with closing(driver.begin(context).solutions()) as found:
            return next(found, None) is not None

    def _load(self, whole: set[int], switched: Sequence[int]) -> bool:
        """False if the model is too large to be held without the bounds that its groups give."""
        if whole == self._loaded and all(number in self._literals for number in switched):
            return True
        budget, first = self._budget, len(self._statement.variables)
        context = Context(
            _Source(with_canonical_routes(self._with_literals(whole, switched))), budget=budget
        )
        try:
            model = finite(context.source.flatten(budget), context)
            model = decomposed(model, frozenset(lcg.kinds()), budget, with_distant_ends(model))
            model = finite(model, context)
        except (InputError, Unsupported):
            self._uses_the_engine = False
            return False
        self._solver = lcg.Solver(flat.Model(model, budget), budget, relaxation=2, optimises=False)
        self._solver.set_stages(stages_for(model))
        self._stats_collector = StatsCollector(self._solver, budget)
        self._ticks = _TICKS_PER_QUESTION + _TICKS_PER_VARIABLE * len(model.domains)
        self._loaded = whole
        self._literals = {number: handle for handle, number in enumerate(switched, first)}
        return True

    def _with_literals(self, whole: set[int], switched: Sequence[int]) -> Statement:
        statement, owner = self._statement, self._statement.owner
        variables = list(statement.variables)
        groups = [statement.groups[number] for number in sorted(whole.union(self._fixed))]
        for number in self._budget.paced(switched):
            variables.append(literal := BoolVar("var", (), owner, len(variables)))
            literal.name, literal._domain = f"group {number}", BOOLEAN
            constraints, *place = statement.groups[number]
            enforced = (Constraint("implies", (literal, c), owner, _ENFORCED) for c in constraints)
            groups.append((tuple(enforced), *place))  # type: ignore[arg-type]
        return replace(statement, variables=variables, groups=groups)


def _has_a_global(added: Added) -> bool:
    pending: list[Node] = list(added[0])
    seen = set(pending)
    while pending:
        node = pending.pop()
        if node._op in GLOBALS:
            return True
        if node._op == "and":
            pending += (parts := {x for x in node._args if isinstance(x, Node)} - seen)
            seen |= parts
    return False


class _Program(Program):
    """The literal of a group only implies its constraints, which need no literals themselves."""

    def _post_logic(self, root: Node) -> None:
        if root._op != "implies" or root._data != _ENFORCED:
            super()._post_logic(root)
            return
        b, (switch, constraint) = self.builder, root._args
        assert isinstance(switch, Node)
        assert isinstance(constraint, Node)
        literal = self.terms.handle(switch)
        for node, wanted in self._parts(constraint, conjunction=True):
            if wanted and node._op in COMPARISONS:
                terms, relation, constant = self.terms.comparison(node)
                check_coefficients(terms)
                b.post("linear", terms, relation, constant, enforcement=literal)
            else:
                options = self._parts(node, conjunction=False, wanted=wanted)
                b.clause([b.negation(literal), *(self._literal(*option) for option in options)])
        while self.terms.needs:
            b.clause([b.negation(literal), self.terms.needs.pop()])


class _Source(ModelSource):
    program = _Program
