"""The variables of a model, of every kind, and the constraints that come with them."""

import builtins
import sys
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Never, TypeVar

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp import shapes
from ariane.cp.arrays import Array
from ariane.cp.domains import (
    LARGEST,
    Codes,
    Domain,
    check_not_bounds,
    domain_of,
    hull,
    is_long_stride,
)
from ariane.cp.errors import foreign
from ariane.cp.expressions import (
    FALSE,
    BoolVar,
    Choice,
    Constraint,
    IntVar,
    Variable,
    condition,
    flatten,
    plain,
)
from ariane.cp.intervals import Interval, declare
from ariane.cp.naming import Variables
from ariane.cp.routing.routes import Routes
from ariane.cp.shapes import Shape
from ariane.cp.statement import Added

V = TypeVar("V", IntVar, BoolVar, Choice)


class Declarations:
    """The part of `Model` that makes variables."""

    def __init__(self) -> None:
        self._codes = Codes()
        self._variables: list[Variable] = []
        self._groups: list[Added] = []
        self._definitions: set[int] = set()  # the groups that only say what a variable is

    @property
    def variables(self) -> Variables:
        """A tuple of all the variables, in the order of declaration. It takes names too."""
        return Variables(self._variables)

    def int(
        self, domain: Iterable[builtins.int], *_misplaced: Never, name: str | None = None
    ) -> IntVar:
        """An integer variable. Its domain is any iterable of integers within ±2**62."""
        check_not_bounds(domain, _misplaced)
        return self._integers(self._names(name), domain)[0]

    def ints(
        self,
        shape: Shape,
        domain: Iterable[builtins.int],
        *_misplaced: Never,
        name: str | None = None,
    ) -> Array | Any:
        """An array of integer variables; `shape` is a length, or a tuple of lengths.

        An index of pandas in its place gives a Series, and a pair of them a DataFrame.
        """
        check_not_bounds(domain, _misplaced)
        return shapes.arranged(
            self._integers(self._names(name, axes := shapes.axes_of(shape)), domain), axes
        )

    def bool(self, *, name: str | None = None) -> BoolVar:
        """A variable that is true or false: a condition, and in arithmetic 1 or 0."""
        return self._declare(BoolVar, self._names(name), ((0, 1),))[0]

    def bools(self, shape: Shape, *, name: str | None = None) -> Array | Any:
        """An array of Boolean variables."""
        axes = shapes.axes_of(shape)
        return shapes.arranged(self._declare(BoolVar, self._names(name, axes), ((0, 1),)), axes)

    def choice(self, values: Iterable[Hashable], *, name: str | None = None) -> Any:
        """A variable over any hashable values. If all are integers, it is an integer variable."""
        return self._choices(self._names(name), values)[0]

    def choices(
        self, shape: Shape, values: Iterable[Hashable], *, name: str | None = None
    ) -> Array | Any:
        """An array of variables over any hashable values."""
        return shapes.arranged(
            self._choices(self._names(name, axes := shapes.axes_of(shape)), values), axes
        )

    def routes(
        self,
        places: builtins.int,
        *,
        vehicles: builtins.int | None = None,
        optional: Any = False,
        name: str | None = None,
    ) -> Routes:
        """Routes of at most `vehicles` from place 0, the depot, that visit each other place once.

        `optional` lets places be skipped: True for all, or a list of their numbers.
        """
        return Routes(self, places, vehicles, optional, name)

    def interval(
        self,
        start: Any = None,
        size: Any = None,
        end: Any = None,
        *,
        optional: Any = False,
        name: str | None = None,
    ) -> Interval:
        """A task, for scheduling constraints. Give at least two of `start`, `size` and `end`.

        Each is an integer, an expression, or the domain of a new variable. `optional` is True, or
        the condition that it is present. The variables of an absent task still take values, and
        constraints on them still hold.

        >>> import ariane as ar
        >>> m = ar.Model()
        >>> cut = m.interval(start=range(100), size=5, name="cut")
        >>> m.add(cut.end == 12)
        >>> m.solve().solution[cut]
        Span(start=7, size=5, end=12, present=True)
        """
        interval, ties = declare(self, {"start": start, "size": size, "end": end}, optional, name)
        if ties:
            self._record(self._conditions(ties), f"the parts of {interval}")
        return interval

    def _names(self, name: str | None, axes: Sequence[Any] = ()) -> list[str]:
        base = f"x{len(self._variables)}" if name is None else str(name)
        return [f"{base}[{labels}]" for labels in shapes.labels(axes)] if axes else [base]

    def _declare(self, kind: type[V], names: list[str], domain: Domain) -> list[V]:
        if names and domain and max(-domain[0][0], domain[-1][1]) > LARGEST:
            raise InputError(f"the domain of {names[0]} goes beyond ±2**62")
        if names and not domain:
            self._record((FALSE,), f"{names[0]} has an empty domain")
        variables = []
        for index, name in enumerate(names, len(self._variables)):
            x = kind("var", (), self._codes, index)
            x.name, x._domain = name, domain or ((0, 0),)
            variables.append(x)
        self._variables += variables
        return variables

    def _integers(self, names: list[str], domain: Iterable[builtins.int]) -> list[IntVar]:
        if not isinstance(domain, range) or not is_long_stride(domain):
            return self._declare(IntVar, names, domain_of(domain))
        variables = self._declare(IntVar, names, (hull(domain),))
        for x in variables:
            self._record((x.is_in(domain),), f"the domain of {x.name}")
        return variables

    def _choices(self, names: list[str], values: Iterable[Hashable]) -> list[Any]:
        if not isinstance(values, Iterable):
            raise MisuseError(f"a choice is made among a list of values, not {values!r}")
        # A set's order changes with the hash seed, and would change the search with it.
        options = sorted(values, key=repr) if isinstance(values, set | frozenset) else values
        options = list(plain(options))
        if all(type(x) is int and abs(x) <= LARGEST for x in options):
            return self._integers(names, options)  # type: ignore[arg-type]
        decoded = {self._codes.encode(value): value for value in options}
        variables = self._declare(Choice, names, domain_of(decoded))
        for x in variables:
            x._values = decoded
        return variables

    def _record(self, constraints: tuple[Constraint, ...], name: str) -> None:
        self._definitions.add(len(self._groups))
        self._groups.append(added_by_the_caller(constraints, name))

    def _conditions(self, given: Any) -> tuple[Constraint, ...]:
        return tuple(self._own(condition(item)) for item in flatten(given))

    def _own(self, node: Any) -> Any:
        if node._owner is not self._codes and node._owner is not None:
            raise foreign(f"`{node}`")
        return node

    def _variable(self, item: Any, role: str) -> Variable:
        if not isinstance(item, Variable):
            raise MisuseError(f"{role} takes variables, not `{item!r}`")
        return self._own(item)  # type: ignore[no-any-return]


def added_by_the_caller(constraints: tuple[Constraint, ...], name: str | None) -> Added:
    frame = sys._getframe(1)
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith("ariane.cp."):
        frame = frame.f_back
    return constraints, name, frame.f_code, frame.f_lasti
