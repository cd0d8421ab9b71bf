"""Posts a flat model to a new store, where each handle keeps its number."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, TypeAlias

from ariane._core import fd
from ariane.cp.backend import TOO_LARGE, Context
from ariane.cp.domains import LARGEST, Domain, domain_of
from ariane.cp.flat.model import AT_MOST, BOOLEAN, EQUAL, FlatConstraint, FlatModel
from ariane.cp.store import tasks

Handles: TypeAlias = Sequence[int]
Stage: TypeAlias = tuple[Handles, fd.Select, fd.Value, bool]
"""The flag says that solutions which differ only in this stage's variables count as one."""
_MOST_TASKS_TO_PAIR = 100


class LoadedModel:
    """A model in a store, not yet propagated. A propagator's origin is that of its constraint.

    `model` is the given one, with what the store lacks decomposed.
    """

    def __init__(self, model: FlatModel, context: Context) -> None:
        self.context = context
        self.model = model
        self.machines: list[tuple[int, Handles, Handles]] = []
        """The origin, starts and sizes of each set of tasks that a search may want to order."""
        self.task_orders: dict[int, tuple[int, int, int]] = {}
        """By order literal: the start and size of the first task, and the start of the second."""
        try:
            self._load()
        except _Declined:
            self.model = self._decomposed()
            self._load()

    def _decomposed(self) -> FlatModel:
        from ariane.cp.flat.decomposition import Unsupported, decomposed

        try:
            return decomposed(self.model, POSTERS, self.context.budget, _declines)
        except Unsupported as lack:
            cause = f"cannot be propagated: {lack.cause}"
            raise self.context.source.refusal(lack.origin, cause) from None

    def _load(self) -> None:
        """On failure the store's origin is left naming the constraint at fault."""
        model, budget = self.model, self.context.budget
        self.store = store = fd.Store()
        self._rows: dict[int, fd.Rows] = {}
        self.machines.clear()
        while store.declare(model.domains, model.views) < len(model.domains):
            budget.check()
        constraints, place = model.constraints, 0
        try:
            while (place := store.load(constraints, place)) < len(constraints):
                if store.failed:
                    return
                budget.check()
                name, arguments, _, store.origin = constraint = constraints[place]
                if name not in POSTERS or _declines(model, constraint):
                    raise _Declined
                POSTERS[name](self, *arguments)
                place += 1
        except OverflowError:
            raise self.context.source.refusal(store.origin, TOO_LARGE) from None

    def rows(self, number: int) -> fd.Rows:
        if number not in self._rows:
            self._rows[number] = fd.Rows(*self.model.tables[number])
        return self._rows[number]

    def propagate(self) -> bool:
        """False if there is no solution."""
        if self.store.propagate(self.context.budget) is fd.Propagation.STOPPED:
            raise self.context.budget.stopped()
        return not self.store.failed

    def fits(self, x: int) -> bool:
        low, high = self.store.bounds(x)
        return max(-low, high) <= LARGEST

    def order_tasks(self) -> None:
        """Give each two tasks of a machine a literal: deciding orders beats trying start times."""
        store, known = self.store, set()
        for origin, starts, sizes in self.machines:
            lasting = [
                task for task in zip(starts, sizes, strict=True) if store.bounds(task[1])[0] > 0
            ]
            if store.failed or len(lasting) > _MOST_TASKS_TO_PAIR:
                continue
            self.context.budget.check()
            store.origin = origin
            for (s, d), (t, e) in combinations(lasting, 2):
                if (s, d, t, e) not in known:
                    known.add((s, d, t, e))
                    first = store.variable(BOOLEAN)
                    store.linear([1, s, 1, d, -1, t], AT_MOST, 0, first)
                    store.linear([1, t, 1, e, -1, s], AT_MOST, 0, store.negation(first))
                    self.task_orders[first] = s, d, t


def stages_of(model: FlatModel) -> list[Stage]:
    return [
        (handles, fd.Select[select.upper()], fd.Value[value.upper()], False)
        for handles, select, value in model.stages
    ]


class _Declined(Exception):
    pass


def _declines(model: FlatModel, constraint: FlatConstraint) -> bool:
    """Whether the store has the constraint's kind, but not in this form."""
    _, _, enforcement, _ = constraint
    return enforcement is not None


def _plainly(method: Callable[..., object]) -> Callable[..., object]:
    return lambda loaded, *arguments: method(loaded.store, *arguments)


def _with_enum(method: Callable[..., object], enum: Callable[[int], Any]) -> Callable[..., object]:
    """For a kind whose last argument the store takes as another type."""
    return lambda loaded, *arguments: method(loaded.store, *arguments[:-1], enum(arguments[-1]))


def _sum_of_literals(relation: int) -> Callable[..., object]:
    return lambda loaded, xs: loaded.store.linear([n for x in xs for n in (1, x)], relation, 1)


def _automaton(
    loaded: LoadedModel, xs: Handles, moves: Sequence[int], start: int, accepting: Domain
) -> None:
    """A large automaton becomes a chain of tables, one per step, which is domain consistent."""
    store = loaded.store
    if store.small_automaton(xs, moves, start, accepting):
        return
    rows, states = fd.Rows(3, moves), domain_of([start, *moves[2::3]])
    state = store.variable(((start, start),))
    for x in xs:
        loaded.context.budget.check()
        before, state = state, store.variable(states)
        store.table([before, x, state], rows)
    store.restrict(state, accepting)


def _no_overlap(loaded: LoadedModel, numbers: Sequence[int], setup: Sequence[int]) -> None:
    store = loaded.store
    starts, sizes, presences = tasks.columns(loaded.model, numbers)
    if setup or not all(tasks.is_true(store, x) for x in presences):
        store.optional_no_overlap(starts, sizes, presences, setup)
    else:
        store.no_overlap(starts, sizes)
        loaded.machines.append((store.origin, starts, sizes))


POSTERS: dict[str, Callable[..., object]] = {
    "equal": _plainly(fd.Store.unify),
    "equal_iff": _plainly(fd.Store.equal_iff),
    "member": _plainly(fd.Store.restrict),
    "member_iff": _plainly(fd.Store.member_iff),
    "linear": _plainly(fd.Store.linear),
    "linear_iff": _plainly(fd.Store.linear),
    "clause": _plainly(fd.Store.clause),
    "any_iff": _plainly(fd.Store.any_iff),
    "at_most_one": _sum_of_literals(AT_MOST),
    "exactly_one": _sum_of_literals(EQUAL),
    "product": _plainly(fd.Store.product),
    "quotient": _with_enum(fd.Store.quotient, fd.Rounding),
    "remainder": _with_enum(fd.Store.remainder, fd.Rounding),
    "power": _plainly(fd.Store.power),
    "absolute": _plainly(fd.Store.absolute),
    "maximum": _plainly(fd.Store.maximum),
    "minimum": _plainly(fd.Store.minimum),
    "element": _plainly(fd.Store.element),
    "element_2d": _plainly(fd.Store.element_2d),
    "table": lambda loaded, xs, number: loaded.store.table(xs, loaded.rows(number)),
    "automaton": _automaton,
    "all_different": _with_enum(fd.Store.all_different, fd.Strength),
    "all_different_except": _plainly(fd.Store.all_different_except),
    "n_values": _plainly(fd.Store.n_values),
    "precede": _plainly(fd.Store.precede),
    "count": _plainly(fd.Store.count),
    "cardinality": lambda loaded, *arguments: loaded.store.cardinality(
        *arguments, budget=loaded.context.budget
    ),
    "inverse": _plainly(fd.Store.inverse),
    "lex_less": _with_enum(fd.Store.lex_less, bool),
    "bin_packing": _plainly(fd.Store.bin_packing),
    "predicate": _plainly(fd.Store.predicate),
    "circuit": _plainly(fd.Store.circuit),
    "subcircuit": _plainly(fd.Store.subcircuit),
    "routes": _plainly(fd.Store.routes),
    "accumulate": _plainly(fd.Store.accumulate),
    "no_overlap": _no_overlap,
    "cumulative": lambda loaded, *rest: tasks.cumulative(loaded.store, loaded.model, *rest),
    "no_overlap_2d": lambda loaded, *rest: tasks.no_overlap_2d(loaded.store, loaded.model, *rest),
    "alternative": lambda loaded, *rest: tasks.alternative(loaded.store, loaded.model, *rest),
}
"""How each kind is posted, given the loaded model and the constraint's arguments."""
