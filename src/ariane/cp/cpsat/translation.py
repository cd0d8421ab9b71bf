"""Translates a flat model for CP-SAT. A kind that has no method here is decomposed first.

Variables take the domains that our propagation leaves them, which keeps CP-SAT's numbers small.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from ariane.cp.backend import Context
from ariane.cp.cpsat.polarity import Polarity
from ariane.cp.cpsat.variables import Ranges, TooLarge, Variables
from ariane.cp.domains import LARGEST, Domain, contains, members
from ariane.cp.flat.decomposition import Unsupported, decomposed
from ariane.cp.flat.kinds import KINDS, handles_of
from ariane.cp.flat.kinds.globals import rows_of
from ariane.cp.flat.kinds.routing import amount_of
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FREELY,
    TRUNCATE,
    UNTIL_OPEN,
    FlatConstraint,
    FlatModel,
)
from ariane.cp.store.bounding import bound_domains, finite
from ariane.cp.store.loading import LoadedModel

Handles = Sequence[int]


def translated(model: FlatModel, context: Context) -> "Translation | None":
    """None if propagation alone shows that there is no solution."""
    flat = finite(model, context).copy()
    loaded = LoadedModel(flat, context)
    bound_domains(loaded)
    if loaded.store.failed:
        return None
    handles = range(len(flat.domains))
    flat.domains = [loaded.store.domain(x) for x in context.budget.paced(handles)]
    kinds = {name for name in KINDS if hasattr(Translation, f"_{name}")}
    try:
        flat = decomposed(flat, kinds, context.budget, _declines)
        translation = Translation(flat, loaded.store, len(handles))
        translation.post(context)
    except Unsupported as lack:
        raise context.source.refusal(lack.origin, f"cannot go to CP-SAT: {lack.cause}") from None
    return translation


def _declines(flat: FlatModel, constraint: FlatConstraint) -> bool:
    """Whether CP-SAT has the constraint's kind, but not in this form."""
    kind, arguments, _, _ = constraint
    if kind in ("quotient", "remainder"):
        x, y, _, rounding = arguments
        return flat.domains[y][0][0] < 1 or (rounding != TRUNCATE and flat.domains[x][0][0] < 0)
    if kind == "automaton":
        xs, moves = arguments[:2]
        return not xs or len(set(zip(moves[::3], moves[1::3], strict=True))) < len(moves) // 3
    if kind == "no_overlap_2d":  # its presolve forgets the presence of one axis
        pairs = (
            [flat.intervals[number] for number in pair] for pair in zip(*arguments, strict=True)
        )
        return any(x.presence != y.presence for x, y in pairs)
    return kind == "no_overlap" and bool(arguments[1])


def _ranges(relation: int, constant: int) -> Ranges:
    if relation == AT_MOST:
        return [(-inf, constant)]
    return [(constant, constant)] if relation == EQUAL else _outside([(constant, constant)])


def _outside(ranges: Ranges) -> Ranges:
    lows = [-inf, *(high + 1 for _, high in ranges)]
    highs = [*(low - 1 for low, _ in ranges), inf]
    return list(zip(lows, highs, strict=True))


class Translation(Variables):
    def post(self, context: Context) -> None:
        self._polarity = None if context.options.exhaustive else Polarity(self, context.budget)
        self._tasks: dict[int, Any] = {}
        # CP-SAT's first search follows the order of the variables, so keep the user's.
        for x in context.budget.paced(self.flat.decisions or self.flat.outputs):
            self.affine(x)
        # Tables come last, to see which variables have a literal for each value.
        for kind, arguments, enforcement, origin in sorted(
            self._needed(context), key=lambda constraint: constraint[0] == "table"
        ):
            context.budget.check()
            enforced = () if enforcement is None else (self.literal(enforcement),)
            try:
                getattr(self, f"_{kind}")(*arguments, *enforced)
            except TooLarge as reason:
                raise Unsupported(str(reason), origin) from None

    def _needed(self, context: Context) -> Iterator[FlatConstraint]:
        """CP-SAT is given the objective's terms, so a variable for their sum may be of no use."""
        flat = self.flat
        uses: list[FlatConstraint] = []
        for handle, terms, _ in flat.objectives[:1]:
            if len(terms) > 2 and flat.view(handle)[1] not in (*flat.outputs, *terms[1::2]):
                identity = self.placement(handle)[1]
                for constraint in context.budget.paced(flat.constraints):
                    if any(self.placement(x)[1] == identity for x in handles_of(flat, constraint)):
                        uses.append(constraint)
        spare = uses[0] if len(uses) == 1 and uses[0][1][0][-2:] == [-1, handle] else None
        return (constraint for constraint in flat.constraints if constraint is not spare)

    def _relies_on(self, literal: int, value: int) -> bool:
        return self._polarity is None or self._polarity.relies_on(literal, value)

    def _sum_in_iff(self, terms: Handles, allowed: Ranges, literal: int) -> None:
        if self._relies_on(literal, 1):
            self.sum_in(terms, allowed, self.literal(literal))
        if self._relies_on(literal, 0):
            self.sum_in(terms, _outside(allowed), ~self.literal(literal))

    def _linear(self, terms: Handles, relation: int, constant: int, enforced: Any = None) -> None:
        self.sum_in(terms, _ranges(relation, constant), enforced)

    def _linear_iff(self, terms: Handles, relation: int, constant: int, literal: int) -> None:
        self._sum_in_iff(terms, _ranges(relation, constant), literal)

    def _equal(self, x: int, y: int) -> None:
        if self.placement(x) != self.placement(y):
            self._linear([1, x, -1, y], EQUAL, 0)

    def _equal_iff(self, x: int, y: int, literal: int) -> None:
        self._linear_iff([1, x, -1, y], EQUAL, 0, literal)

    def _member(self, x: int, domain: Domain, enforced: Any = None) -> None:
        self.sum_in([1, x], domain, enforced)

    def _member_iff(self, x: int, domain: Domain, literal: int) -> None:
        self._sum_in_iff([1, x], domain, literal)

    def _clause(self, literals: Handles, enforced: Any = None) -> None:
        self.model.add_bool_or(self.literals(literals) + ([] if enforced is None else [~enforced]))

    def _any_iff(self, literals: Handles, literal: int) -> None:
        if self._relies_on(literal, 1):
            self._clause(literals, self.literal(literal))
        if self._relies_on(literal, 0):
            none = self.model.add_bool_and([~x for x in self.literals(literals)])
            none.only_enforce_if(~self.literal(literal))

    def _at_most_one(self, literals: Handles) -> None:
        self.model.add_at_most_one(self.literals(literals))

    def _exactly_one(self, literals: Handles) -> None:
        self.model.add_exactly_one(self.literals(literals))

    def _product(self, x: int, y: int, z: int) -> None:
        self.model.add_multiplication_equality(self.term(z), self.terms([x, y]))

    def _quotient(self, x: int, y: int, z: int, _: int) -> None:
        self.model.add_division_equality(*self.terms([z, x, y]))

    def _remainder(self, x: int, y: int, z: int, _: int) -> None:
        self.model.add_modulo_equality(*self.terms([z, x, y]))

    def _absolute(self, x: int, z: int) -> None:
        self.model.add_abs_equality(self.term(z), self.term(x))

    def _maximum(self, xs: Handles, z: int) -> None:
        self.model.add_max_equality(self.term(z), self.terms(xs))

    def _minimum(self, xs: Handles, z: int) -> None:
        self.model.add_min_equality(self.term(z), self.terms(xs))

    def _all_different(self, xs: Handles, _: int) -> None:
        self.model.add_all_different(self.terms(xs))

    def _element(self, xs: Handles, index: int, z: int) -> None:
        self.model.add_element(self.term(index), self.terms(xs), self.term(z))

    def _inverse(self, xs: Handles, ys: Handles) -> None:
        if xs:
            self.model.add_inverse(list(map(self.plain, xs)), list(map(self.plain, ys)))

    def _arcs(self, successors: Handles, firsts: Handles = ()) -> list[tuple[int, int, Any]]:
        arcs = [(0, j, self.literal(first)) for j, first in enumerate(firsts) if j]
        for i, x in list(enumerate(successors))[bool(firsts) :]:
            self.choose(x)
            arcs += ((i, j, self.equals(x, j)) for j in members(self.flat.domains[x]))
        return arcs

    def _circuit(self, successors: Handles) -> None:
        if len(successors) > 1:
            self.model.add_circuit(self._arcs(successors))

    _subcircuit = _circuit

    def _routes(self, successors: Handles, firsts: Handles, vehicles: int) -> None:
        arcs, used = self._arcs(successors, firsts), [n for x in firsts for n in (1, x)]
        if all(contains(self.flat.domains[x], i) for i, x in enumerate(successors)):
            # CP-SAT wants a route, so a made-up place is visited when no other is.
            idle, place = self.model.new_bool_var(""), len(successors)
            self.sum_in(used, [(0, 0)], idle)
            self.sum_in(used, [(1, inf)], ~idle)
            arcs += (0, place, idle), (place, 0, idle), (place, place, ~idle)
        self.model.add_multiple_circuit(arcs)
        self.sum_in(used, [(0, vehicles)])

    def _accumulate(
        self,
        successors: Handles,
        firsts: Handles,
        values: Handles,
        amounts: Sequence[int],
        opens: Sequence[int],
        limit: int,
        waiting: int,
    ) -> None:
        """Propagation has already raised the lower bound of each value to its opening time."""
        levels = arrivals = self.terms(values)
        if waiting == UNTIL_OPEN:
            least = min(opens) + min(0, *amounts)
            arrivals = [self.model.new_int_var(least, self.bounds(x)[1], "") for x in values]
            self.model.add(arrivals[0] == opens[0])
            for level, arrival, opening in zip(levels, arrivals, opens, strict=True):
                self.model.add_max_equality(level, [arrival, opening])
        for i, j, driven in self._arcs(successors, firsts):
            reached = opens[i] if i == j else levels[i] + amount_of(amounts, len(opens), i, j)
            if j == 0:
                rule = reached <= limit
            else:
                rule = (
                    arrivals[j] >= reached
                    if waiting == FREELY and i != j
                    else arrivals[j] == reached
                )
            self.model.add(rule).only_enforce_if(driven)

    def _automaton(self, xs: Handles, moves: Handles, start: int, accepting: Domain) -> None:
        final = [state for state in {start, *moves[2::3]} if contains(accepting, state)]
        triples = list(zip(moves[::3], moves[1::3], moves[2::3], strict=True))
        self.model.add_automaton(self.terms(xs), start, final, triples)

    def _table(self, xs: Handles, number: int) -> None:
        domains = [self.flat.domains[x] for x in xs]
        rows = [r for r in rows_of(self.flat.tables[number]) if all(map(contains, domains, r))]
        is_lookup = len(xs) == 2 and len(dict(rows)) == len(rows)  # type: ignore[arg-type]
        if is_lookup and all(self.has_literal(xs[0], key) for key, _ in rows):
            chosen = sum(value * self.equals(xs[0], key) for key, value in rows)
            self.model.add(chosen == self.term(xs[1]))  # the cost of a tour's arc, as a rule
        else:
            self.model.add_allowed_assignments(self.terms(xs), rows)

    def intervals(self, numbers: Sequence[int]) -> list[Any]:
        for number in numbers:
            if number not in self._tasks:
                self._tasks[number] = self._new_interval(*self.flat.intervals[number])
        return [self._tasks[number] for number in numbers]

    def _new_interval(self, start: int, size: int, end: int | None, presence: int) -> Any:
        begins, lasts = self.term(start), self.term(size)
        if self.is_fixed(size):
            ends = begins + lasts
        elif end is not None:
            ends = self.term(end)
        else:
            low, high = map(sum, zip(self.bounds(start), self.bounds(size), strict=True))
            if max(-low, high) >= LARGEST:
                raise TooLarge("a task can end beyond 2**62")
            ends = self.model.new_int_var(low, high, "")
            self.model.add(ends == begins + lasts)
        if self.bounds(presence)[0]:
            return self.model.new_interval_var(begins, lasts, ends, "")
        return self.model.new_optional_interval_var(begins, lasts, ends, self.literal(presence), "")

    def _no_overlap(self, numbers: Sequence[int], _: Sequence[int]) -> None:
        self.model.add_no_overlap(self.intervals(numbers))

    def _cumulative(self, numbers: Sequence[int], demands: Handles, capacity: int) -> None:
        self.model.add_cumulative(self.intervals(numbers), self.terms(demands), self.term(capacity))

    def _no_overlap_2d(self, across: Sequence[int], up: Sequence[int]) -> None:
        self.model.add_no_overlap_2d(self.intervals(across), self.intervals(up))

    def _predicate(self, *_: object) -> None:
        raise TooLarge("it runs no Python, and these domains are too large to tabulate")
