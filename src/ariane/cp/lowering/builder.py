"""The store, with the small constructions that lowering is made of."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from ariane._core import fd, nodes
from ariane.base.budget import Budget
from ariane.cp.domains import LARGEST, Domain, domain_of

if TYPE_CHECKING:  # FlatZinc starts without the modelling layer
    from ariane.cp.expressions import Node, Variable

T = TypeVar("T")
_TICKS_BETWEEN_CHECKS = 500
_PARTS_IN_A_BATCH = 50_000
_MOST_TASKS_TO_PAIR = 100


class Builder:
    """Declared variables come first, so that a variable's number is its handle.

    A literal is a handle on 0 and 1. Every helper variable is a function of the declared ones, so
    helpers never multiply solutions.
    """

    def __init__(self, variables: Iterable["Variable"], budget: Budget) -> None:
        self.store = fd.Store()
        self.budget = budget
        self.oversized: list[tuple[int, int]] = []
        """Helpers that may not fit, each with its origin. Propagation has yet to bound them."""
        self.orderings: dict[int, list[int]] = {}
        """Literals that compare variables, with their handles: good decisions for a search."""
        self.machines: list[list[int]] = []
        """The starts and durations of each no_overlap whose tasks a search may want to order."""
        self.tabulated = 0
        self._memory: dict[Hashable, Any] = {}
        self._ticks = 0
        for domain, alike in groupby(variables, attrgetter("_domain")):
            for batch in self.batches(alike, len(domain)):
                self.store.variables(len(batch), domain)

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks > _TICKS_BETWEEN_CHECKS:
            self._ticks = 0
            self.budget.check()

    def batches(self, items: Iterable[T], cost: int) -> Iterator[list[T]]:
        """The items in lists, with a look at the limits before each. An item has `cost` parts."""
        rest = iter(items)
        while batch := list(islice(rest, 1 + _PARTS_IN_A_BATCH // cost)):
            self.budget.check()
            yield batch

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave for this key. It stays alive as long as the store."""
        if (known := self._memory.get(key)) is None:
            self._memory[key] = known = make()
        return known

    def rows(self, arity: int, cells: Sequence[int]) -> fd.Rows:
        try:
            return fd.Rows(arity, cells)
        except TypeError:  # a cell of more than 64 bits
            raise OverflowError from None

    def post_sums(self, constraints: list["Node"], place: int) -> int:
        """Post from `place` on while the constraints compare plain sums; return where it ended."""
        return nodes.post_sums(self.store, constraints, place)

    def constant(self, value: int) -> int:
        return self.once(value, partial(self.helper, value, value))

    def boolean(self) -> int:
        return self.store.variable(((0, 1),))

    def helper(self, low: int, high: int, arguments: Sequence[int] = ()) -> int:
        """A variable for a result within bounds that were worked out from those of `arguments`."""
        if max(-low, high) <= LARGEST and all(map(self.fits, arguments)):
            return self.store.variable(((low, high),))
        if not arguments and low == high:
            raise OverflowError
        return self.checked(self.store.unbounded())

    def fits(self, x: int) -> bool:
        low, high = self.store.bounds(x)
        return max(-low, high) <= LARGEST

    def checked(self, x: int) -> int:
        if not self.fits(x):
            self.oversized.append((x, self.store.origin))
        return x

    def sum(self, terms: list[int], constant: int = 0) -> int:
        if constant == 0 and len(terms) == 2 and terms[0] == 1:
            return terms[1]
        return self.checked(self.store.linear_view(terms, constant))

    def any_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        result = self.boolean()
        self.store.any_iff(literals, result)
        return result

    def all_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        return self.store.negation(self.any_of([self.store.negation(x) for x in literals]))

    def holds(self, terms: list[int], relation: int, constant: int) -> int:
        """The literal of a linear relation."""
        if relation == fd.NOT_EQUAL:
            return self.store.negation(self.holds(terms, fd.EQUAL, constant))
        key = (relation, constant, *terms)
        if key not in self._memory:
            self._memory[key] = literal = self.boolean()
            self.store.linear(terms, relation, constant, literal)
            if relation == fd.AT_MOST and len(terms) > 2:
                self.orderings[literal] = terms[1::2]
        return self._memory[key]  # type: ignore[no-any-return]

    def is_in(self, x: int, domain: Domain) -> int:
        literal = self.boolean()
        self.store.member_iff(x, domain, literal)
        return literal

    def guarded(self, x: int, valid: Domain, needs: list[int]) -> int:
        """`x` where it is valid, and some valid value elsewhere; `needs` gets the literal of that.

        An operation on the result is then always defined, and prunes nothing that it should not.
        """
        domain = self.store.domain(x)
        if all(any(a <= low and high <= b for a, b in valid) for low, high in domain):
            return x
        common = [(max(a, low), min(b, high)) for a, b in valid for low, high in domain]
        common = [(low, high) for low, high in common if low <= high]
        if not common:
            needs.append(self.constant(0))
            return self.constant(valid[-1][0])
        inside, safe = self.is_in(x, valid), self.store.variable(common)
        self.store.equal_iff(safe, x, inside)
        self.store.clause([inside, self.holds([1, safe], fd.EQUAL, common[0][0])])
        needs.append(inside)
        return safe

    def automaton(self, xs: list[int], moves: list[int], start: int, accepting: Domain) -> None:
        """`moves` holds a state, a symbol and the next state, in turn."""
        try:
            if self.store.small_automaton(xs, moves, start, accepting):
                return
        except TypeError:  # a symbol of more than 64 bits
            raise OverflowError from None
        self.table_chain(xs, moves, start, accepting)

    def table_chain(self, xs: list[int], moves: list[int], start: int, accepting: Domain) -> None:
        """An automaton as one table for each step. As a chain, they reach domain strength."""
        rows = self.rows(3, moves)
        states = domain_of([start, *moves[2::3]])
        state = self.constant(start)
        for x in xs:
            self.tick()
            before, state = state, self.store.variable(states)
            self.store.table([before, x, state], rows)
        self.store.restrict(state, accepting)

    def order_tasks(self, machine: list[int]) -> Iterator[tuple[int, int, int]]:
        """For tasks i and j of one of `machines`, the literal of "i comes first", with i and j.

        Deciding orders beats trying start times.
        """
        store, count = self.store, len(machine) // 2
        starts, durations = machine[:count], machine[count:]
        tasks = [i for i, duration in enumerate(durations) if store.bounds(duration)[0] > 0]
        for i, j in combinations(tasks if len(tasks) <= _MOST_TASKS_TO_PAIR else (), 2):
            self.tick()
            s, d, t, e = starts[i], durations[i], starts[j], durations[j]
            first = self.holds([1, s, 1, d, -1, t], fd.AT_MOST, 0)
            store.linear([1, t, 1, e, -1, s], fd.AT_MOST, 0, store.negation(first))
            yield first, i, j
