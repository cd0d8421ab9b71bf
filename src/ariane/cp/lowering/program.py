"""Writes all that must hold of a statement into a flat model."""

from collections import Counter
from collections.abc import Iterator

from ariane._core import nodes
from ariane.base import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.expressions import Node
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import FlatModel, Objective, Stage
from ariane.cp.lowering.globals import GLOBALS
from ariane.cp.lowering.terms import COMPARISONS, Terms
from ariane.cp.statement import Statement

_LOGIC = ("and", "or", "not", "implies")
_ORDERS = ("lt", "le", "gt", "ge")
_MOST_READ_AGAIN = 5000  # constraints searched for a limit on the objective's sum


class Program:
    """Declared variables come first, so that a variable's number is its handle.

    A constraint's origin is the place in `posted` of the node that it comes from.
    """

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.statement = statement
        self.builder = Builder(budget)
        self.terms = Terms(self.builder)
        self.posted: list[Node] = [node for added in statement.groups for node in added[0]]
        self._required = len(self.posted)
        self._waiting: list[tuple[int, Node]] = []

    def lower(self) -> FlatModel:
        """On OverflowError, the builder's origin names the constraint at fault."""
        statement, model = self.statement, self.builder.model
        model.domains += [x._domain for x in statement.variables]
        model.outputs += range(len(model.domains))
        model.hints.update(statement.hints)
        model.over = None if statement.over is None else list(statement.over)
        self._post_groups()
        self._post_globals()
        self._post_goals()
        return model

    def _begin(self, goal: Node) -> None:
        self.builder.origin = len(self.posted)
        self.posted.append(goal)

    def _post_groups(self) -> None:
        b, posted, place = self.builder, self.posted, 0
        while (place := nodes.post_sums(posted, place, b.model.constraints, b.unary)) < len(posted):
            b.budget.check()
            b.origin = place
            self._post_logic(posted[place])
            self._require_defined()
            place += 1

    def _require_defined(self) -> None:
        while self.terms.needs:
            self.builder.clause([self.terms.needs.pop()])

    def _post_logic(self, root: Node) -> None:
        for node, wanted in self._parts(root, conjunction=True):
            if wanted and node._op in COMPARISONS:
                self.builder.linear(*self.terms.comparison(node))
            elif wanted and node._op in GLOBALS:
                self._waiting.append((self.builder.origin, node))
            elif wanted and node._op == "in":
                self.builder.restrict(self.terms.handle(node._args[0]), node._data)
            else:
                options = self._parts(node, conjunction=False, wanted=wanted)
                self._post_clause(list(options))

    def _post_clause(self, options: list[tuple[Node, bool]]) -> None:
        if len(options) == 2 and all(wanted and x._op in _ORDERS for x, wanted in options):
            pending, self.terms.needs = self.terms.needs, []
            first, second = (self.terms.comparison(node) for node, _ in options)
            defined, self.terms.needs = not self.terms.needs, pending
            if defined and _exclusive(first, second):
                # One literal then serves for both, and a search has half as many to decide.
                self.builder.linear(*second, self._literal(options[0][0], False))
                self.builder.model.starts += first[0][1::2]
                return
        self.builder.clause([self._literal(*option) for option in options])

    def _literal(self, node: Node, wanted: bool) -> int:
        literal = self.terms.handle(node)
        return literal if wanted else self.builder.negation(literal)

    def _parts(
        self, root: Node, conjunction: bool, wanted: bool = True
    ) -> Iterator[tuple[Node, bool]]:
        """A condition as one long conjunction, or disjunction, with its negations moved inwards."""
        pending = [(root, wanted)]
        seen = set()
        while pending:
            self.builder.tick()
            node, wanted = part = pending.pop()
            if (id(node), wanted) in seen:
                continue
            seen.add((id(node), wanted))
            op = node._op
            args = [arg for arg in node._args if isinstance(arg, Node)] if op in _LOGIC else []
            if op == "not":
                pending.append((args[0], not wanted))
            elif op not in _LOGIC or ((op == "and") == wanted) != conjunction:
                yield part
            elif op == "implies":
                pending += (args[1], wanted), (args[0], not wanted)
            else:
                pending += ((arg, wanted) for arg in reversed(args))

    def _post_globals(self) -> None:
        """Global constraints come last, so that they see merged variables and narrowed domains."""
        for origin, node in sorted(self._waiting, key=lambda entry: entry[1]._op == "predicate"):
            self.builder.tick()
            self.builder.origin = origin
            args = [self.terms.handle(arg) for arg in node._args]
            self._require_defined()
            GLOBALS[node._op](self.builder, node._data, args)

    def _post_goals(self) -> None:
        model = self.builder.model
        for targets, select, value in self.statement.branchings:
            handles = []
            for target in targets:
                if target._op != "var":
                    self._begin(target)
                handles.append(self.terms.handle(target))
            model.stages.append(Stage(handles, select, value))
        self.terms.needs.clear()
        if self.statement.objective is not None:
            self._begin(self.statement.objective)
            terms, constant = self.terms.linear(self.statement.objective)
            model.objectives.append(Objective(self.builder.sum(terms, constant), terms, constant))
            self._require_defined()
            self._bound_objective(*model.objectives[0])

    def _bound_objective(self, objective: int, own_terms: list[int], constant: int) -> None:
        """A limit on the objective's own sum is a limit on its variable, as in a subset sum.

        Propagation term by term would never see that, and the proof would list every subset.
        """
        if len(own_terms[::2]) < 3:
            return
        b, own_origin = self.builder, self.builder.origin
        own = _weights(own_terms)
        multiples = {1: own, -1: {x: -weight for x, weight in own.items()}}
        for origin, node in enumerate(self.posted[: min(self._required, _MOST_READ_AGAIN)]):
            if node._op not in COMPARISONS:
                continue
            self.builder.budget.check()
            terms, relation, limit = self.terms.comparison(node)
            for sign, weights in multiples.items() if len(terms) >= 2 * len(own) else ():
                if _weights(terms) == weights and abs(limit + sign * constant) <= LARGEST:
                    b.origin = origin
                    b.linear([sign, objective], relation, limit + sign * constant)
        self.terms.needs.clear()  # they were required when these constraints were posted
        b.origin = own_origin


def _exclusive(first: tuple[list[int], int, int], second: tuple[list[int], int, int]) -> bool:
    """Whether two sums, each at most its constant, add up to 0 ≤ a negative number."""
    return first[2] + second[2] < 0 and not _weights(first[0] + second[0])


def _weights(terms: list[int]) -> dict[int, int]:
    """The coefficient of each handle, where it is not 0."""
    weights: Counter[int] = Counter()
    for weight, x in zip(terms[::2], terms[1::2], strict=True):
        weights[x] += weight
    return {x: weight for x, weight in weights.items() if weight}
