"""Posts all that must hold of a statement, and propagates it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import accumulate

from ariane._core import fd
from ariane.base import InputError
from ariane.base.budget import Budget
from ariane.cp.constraints import Test
from ariane.cp.domains import LARGEST, within_limits
from ariane.cp.expressions import Node, Operand
from ariane.cp.lowering.builder import Builder
from ariane.cp.lowering.globals import GLOBALS
from ariane.cp.lowering.terms import COMPARISONS, Terms
from ariane.cp.statement import Added, Statement, group_of

_LOGIC = ("and", "or", "not", "implies")
_ORDERS = ("lt", "le", "gt", "ge")
_MOST_READ_AGAIN = 5000  # constraints, in search of one on the objective
_TOO_LARGE = "needs numbers beyond ±2**62; narrow the domains of its variables"


class Program:
    """A statement in a store. A propagator's origin is the place of its constraint in `posted`.

    With `orders`, tasks that cannot overlap get literals for a search to decide.
    """

    def __init__(
        self,
        statement: Statement,
        budget: Budget,
        orders: bool = False,
        builder: type[Builder] = Builder,
    ) -> None:
        self.statement = statement
        self.builder = builder(statement.variables, budget)
        self.store = self.builder.store
        self.terms = Terms(self.builder)
        self.posted: list[Node] = [node for added in statement.groups for node in added[0]]
        self.objective: int | None = None
        self.objective_terms: list[int] = []
        self.task_orders: dict[int, tuple[Operand, Operand]] = {}
        self._orders = orders
        self._taking_turns: list[int] = []
        self._waiting: list[tuple[int, Node]] = []
        with self._naming_the_source():
            self._post_groups()
            self._post_globals()
            self._post_goals()
            self._propagate()

    @contextmanager
    def _naming_the_source(self) -> Iterator[None]:
        try:
            yield
        except OverflowError as error:
            if _raised_by_a_user(error):
                raise
            raise self.refusal(_TOO_LARGE) from None

    @cached_property
    def _group_ends(self) -> list[int]:
        return list(accumulate(len(added[0]) for added in self.statement.groups))

    @property
    def required_globals(self) -> list[Node]:
        """The global constraints that must hold, as opposed to those nested in logic."""
        return [node for _, node in self._waiting]

    def task_starts(self) -> list[int]:
        """The handles of start times: of tasks, and of variables that take turns in a clause."""
        starts = list(self._taking_turns)
        for node in self.required_globals:
            if node._op in ("no_overlap", "cumulative"):
                tasks = len(node._args) // (2 if node._op == "no_overlap" else 3)
                starts += map(self.terms.handle, node._args[:tasks])
        return list(dict.fromkeys(starts))

    def added_at(self, origin: int) -> Added | None:
        """The group that a constraint came in. The objective and branchings are in none."""
        number = bisect_right(self._group_ends, origin)
        return self.statement.groups[number] if number < len(self._group_ends) else None

    def refusal(self, cause: str) -> InputError:
        text = f"`{self.posted[self.store.origin]}` {cause}"
        added = self.added_at(self.store.origin)
        if added is None:
            return InputError(text)
        group = group_of(added)
        return InputError(f"{group.name}: {text}" if group.name else text, group.file, group.line)

    def _begin(self, goal: Node) -> None:
        self.store.origin = len(self.posted)
        self.posted.append(goal)

    def _post_groups(self) -> None:
        """On failure the store's origin is left naming the constraint at fault."""
        store, place = self.store, 0
        while (place := self.builder.post_sums(self.posted, place)) < len(self.posted):
            if store.failed:
                return
            self.builder.budget.check()
            store.origin = place
            self._post_logic(self.posted[place])
            self._require_defined()
            place += 1

    def _require_defined(self) -> None:
        while self.terms.needs:
            self.store.clause([self.terms.needs.pop()])

    def _post_logic(self, root: Node) -> None:
        for node, wanted in self._parts(root, conjunction=True):
            if wanted and node._op in COMPARISONS:
                self.store.linear(*self.terms.comparison(node))
            elif wanted and node._op in GLOBALS:
                self._waiting.append((self.store.origin, node))
            elif wanted and node._op == "in":
                self.store.restrict(self.terms.handle(node._args[0]), within_limits(node._data))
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
                self.store.linear(*second, self._literal(options[0][0], False))
                self._taking_turns += first[0][1::2]
                return
        self.store.clause([self._literal(*option) for option in options])

    def _literal(self, node: Node, wanted: bool) -> int:
        literal = self.terms.handle(node)
        return literal if wanted else self.store.negation(literal)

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
        """They come last, to see merged variables and narrowed domains."""
        for origin, node in sorted(self._waiting, key=lambda entry: entry[1]._op == "predicate"):
            if self.store.failed:
                return
            self.builder.tick()
            self.store.origin = origin
            args = [self.terms.handle(arg) for arg in node._args]
            self._require_defined()
            if node._op in ("no_overlap", "cumulative") and not self._within_horizon(node, args):
                raise self.refusal("needs starts, durations and demands within ±2**46")
            GLOBALS[node._op](self.builder, node._data, args)
            if self._orders and node._op == "no_overlap":
                for literal, i, j in self.builder.order_tasks(args):
                    self.task_orders[self.store.identity(literal)] = node._args[i], node._args[j]

    def _within_horizon(self, node: Node, args: list[int]) -> bool:
        tasks = args[:-1] if node._op == "cumulative" else args
        return all(max(map(abs, self.store.bounds(x))) <= fd.LATEST for x in tasks)

    def _post_goals(self) -> None:
        if self.store.failed:
            return
        for branching in self.statement.branchings:
            for target in branching.targets:
                if target._op != "var":
                    self._begin(target)
                    self.terms.handle(target)
        self.terms.needs.clear()
        if self.statement.objective is not None:
            self._begin(self.statement.objective)
            self.objective_terms, constant = self.terms.linear(self.statement.objective)
            self.objective = self.builder.sum(self.objective_terms, constant)
            self._require_defined()
            self._bound_objective(self.objective, constant)

    def _bound_objective(self, objective: int, constant: int) -> None:
        """A limit on the objective's own sum is a limit on its variable, as in a subset sum.

        Propagation term by term would never see that, and the proof would list every subset.
        """
        if len(self.objective_terms[::2]) < 3:
            return
        store, own_origin = self.store, self.store.origin
        own = _weights(self.objective_terms)
        multiples = {1: own, -1: {x: -weight for x, weight in own.items()}}
        for origin, node in enumerate(self.posted[:_MOST_READ_AGAIN]):
            if node._op not in COMPARISONS or store.failed or not self.added_at(origin):
                continue
            self.builder.budget.check()
            terms, relation, limit = self.terms.comparison(node)
            for sign, weights in multiples.items() if len(terms) >= 2 * len(own) else ():
                if _weights(terms) == weights and abs(limit + sign * constant) <= LARGEST:
                    store.origin = origin
                    store.linear([sign, objective], relation, limit + sign * constant)
        self.terms.needs.clear()  # they were required when these constraints were posted
        store.origin = own_origin

    def _propagate(self) -> None:
        if self.store.propagate(self.builder.budget) is fd.Propagation.STOPPED:
            raise self.builder.budget.stopped()
        for helper, origin in self.builder.oversized:
            if not self.store.failed and not self.builder.fits(helper):
                self.store.origin = origin
                raise OverflowError


def _exclusive(first: tuple[list[int], int, int], second: tuple[list[int], int, int]) -> bool:
    """Whether two sums, each at most its constant, add up to 0 ≤ a negative number."""
    return first[2] + second[2] < 0 and not _weights(first[0] + second[0])


def _weights(terms: list[int]) -> dict[int, int]:
    """The coefficient of each handle, where it is not 0."""
    weights: Counter[int] = Counter()
    for weight, x in zip(terms[::2], terms[1::2], strict=True):
        weights[x] += weight
    return {x: weight for x, weight in weights.items() if weight}


def _raised_by_a_user(error: BaseException) -> bool:
    """Whether it came out of a predicate, in which case it is theirs to see."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code is not Test.__call__.__code__:
        frame = frame.tb_next
    return frame is not None
