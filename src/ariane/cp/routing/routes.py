"""The variables of a fleet's routes, and the quantities that grow along them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Protocol

from ariane.base import InputError, whole_number
from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array
from ariane.cp.domains import Domain
from ariane.cp.expressions import (
    Constraint,
    Expression,
    IntVar,
    Term,
    Variable,
    is_boolean,
    is_collection,
    make,
    plain,
    scaled,
)
from ariane.cp.flat.kinds.routing import amount_of
from ariane.cp.flat.model import FREELY, NEVER
from ariane.cp.routing.amounts import (
    Window,
    by_place,
    by_place_or_arc,
    constant,
    one_each,
    scaled_amounts,
    windows_of,
)

MOST_PLACES = 2000
_NO_LIMIT = 2**52  # beyond what the amounts can add up to


class _Model(Protocol):
    """What routes need of the model that makes them."""

    _variables: list[Variable]

    def bools(self, shape: int, *, name: str) -> Any: ...
    def _declare(self, kind: type[IntVar], names: list[str], domain: Domain) -> list[IntVar]: ...
    def _record(self, constraints: tuple[Constraint, ...], name: str) -> None: ...


class Routes:
    """Routes that start and end at place 0, the depot. Made by `Model.routes`.

    `solution[r]` lists the stops of each vehicle. These arrays have an item for each place:

    - `next`: the place that follows, 0 for the depot, or the place itself if it is skipped;
    - `first`: whether a vehicle comes straight from the depot;
    - `visited`: whether any comes at all;
    - `vehicle`: the position of its route in `solution[r]`, or -1 if it is skipped or the depot.

    Vehicles are alike, so each set of routes is one solution. Comparing `vehicle[i]` with
    `vehicle[j]` for equality keeps them so. Any other use of it, such as `vehicle[4] == 0`, tells
    them apart: then each way to hand out the routes is a solution, and an idle vehicle has `[]`.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> r = m.routes(4, vehicles=2)
    >>> load = r.accumulate([0, 4, 5, 3], limit=8)
    >>> m.minimize(r.total([[0, 2, 9, 9], [2, 0, 5, 5], [5, 5, 0, 1], [3, 5, 1, 0]]))
    >>> best = m.solve()
    >>> best.solution[r], best.solution[load], best.cost
    ([[1], [2, 3]], [0, 4, 5, 8], 17)
    """

    def __init__(
        self,
        model: _Model,
        places: int,
        vehicles: int | None,
        optional: Any,
        name: str | None,
    ) -> None:
        self.places = n = whole_number(places, "the number of places")
        if not 1 <= n <= MOST_PLACES:
            raise InputError(f"routes have from 1 to {MOST_PLACES:,} places, the depot included")
        self.vehicles = (
            n - 1 if vehicles is None else min(whole_number(vehicles, "vehicles"), MOST_PLACES)
        )
        self._model = model
        self._optional = _optional_places(optional, n)
        self.name = f"r{len(model._variables)}" if name is None else str(name)
        others = (_successors(i, n, self._optional[i]) for i in range(1, n))
        self.next = self._declare(f"{self.name}.next", [((0, 0),), *others])
        self.first = model.bools(n, name=f"{self.name}.first")
        self.first[0]._domain = ((0, 0),)
        labels = [
            ((0 if self.vehicles and not skip else -1, self.vehicles - 1),)
            for skip in self._optional
        ]
        self.vehicle = self._declare(f"{self.name}.vehicle", [((-1, -1),), *labels[1:]])
        self.visited = Array([x != i if i else x == 0 for i, x in enumerate(self.next)])
        self._require(
            self.name,
            self._constraint("routes", (), self.vehicles),
            self._constraint("vehicles", self.vehicle, (self.vehicles, False)),
        )

    def __repr__(self) -> str:
        return f"<Routes {self.name} of {self.places} places and {self.vehicles} vehicles>"

    @property
    def used(self) -> Expression:
        """How many vehicles leave the depot."""
        return _sum(self.first)

    def total(self, amounts: Any) -> Expression:
        """The sum of `amounts[i][j]` over the arcs driven, or of `amounts[i]` over the stops made.

        The depot's own amount then counts once for each route. Amounts may have decimals.
        """
        each, rows, scale = scaled_amounts(amounts, self.places)
        return scaled(self._total(each, rows), scale)  # type: ignore[no-any-return]

    def _total(self, each: list[int], rows: list[list[int]]) -> Expression:
        stops = range(1, self.places)
        if each:
            visits = (each[i] * self.visited[i] if self._optional[i] else each[i] for i in stops)
            return _sum([each[0] * self.used, *visits] if each[0] else visits)
        onwards = (
            make(Term, "lookup", [self.next[i]], ((self.places,), tuple(rows[i]))) for i in stops
        )
        return _sum(chain(onwards, (rows[0][i] * self.first[i] for i in stops)))

    def accumulate(
        self,
        amounts: Any,
        *,
        limit: Any = None,
        windows: Any = None,
        service: Any = None,
        name: str | None = None,
    ) -> Array:
        """A variable for each place: the total so far on its route, such as a load or a time.

        It grows by `amounts[j]` on reaching place j or, with a matrix, by `amounts[i][j]` on the
        way from i to j; and by `service[i]` on leaving i. It starts at 0, or at the depot's amount,
        and stays within 0 and `limit` up to the return. A list of limits has one for each vehicle.

        `windows` has `(earliest, latest)` or None for each place. A vehicle that comes early
        waits. The depot's window bounds departure and return. Each value is the earliest possible,
        unless a constraint or the objective mentions one: then vehicles may also wait for longer.

        A place that is skipped has 0, or the start of its window.
        """
        n = self.places
        start, steps = _steps(amounts, service, n)
        limits = _limits(limit, self.vehicles, start)
        most = max(limits, default=None)
        if windows is None:
            ranges = [(start, start)] + [_reach(start, steps, most, n)] * (n - 1)
            opens, closes = [start] + [0] * (n - 1), _NO_LIMIT if most is None else most
        else:
            ranges, closes = _ranges(windows_of(windows, n), start, most)
            opens = [low for low, _ in ranges]
        late = [~self.visited[i] for i in range(1, n) if most is not None and opens[i] > most]
        name = f"x{len(self._model._variables)}" if name is None else str(name)
        values = self._declare(name, [(bounds,) for bounds in ranges])
        rule = tuple(steps), tuple(opens), closes, NEVER if windows is None else FREELY
        self._require(name, self._constraint("accumulate", values, rule), *late)
        if len(set(limits)) > 1:
            self._require(name, *self._within(values, steps, limits))
        return values

    def _within(self, values: Array, steps: list[int], limits: list[int]) -> Iterator[Constraint]:
        by_label = Array([max(*limits, *(x._domain[-1][1] for x in values)), *limits])
        for i in range(1, self.places):
            limit = by_label[self.vehicle[i] + 1]
            yield values[i] <= limit
            if (back := amount_of(steps, self.places, i, 0)) > 0:
                yield (self.next[i] == 0).implies(values[i] + back <= limit)

    def _declare(self, name: str, domains: Sequence[Domain]) -> Array:
        declare = self._model._declare
        return Array([declare(IntVar, [f"{name}[{i}]"], d)[0] for i, d in enumerate(domains)])

    def _constraint(self, op: str, values: Iterable[IntVar], data: Any) -> Constraint:
        return make(Constraint, op, [*self.next, *self.first, *values], data)

    def _require(self, name: str, *constraints: Constraint) -> None:
        self._model._record(constraints, name)

    def _tours(
        self, successors: list[int], firsts: list[bool], vehicles: list[int]
    ) -> list[list[int]]:
        tours: list[list[int]] = [[] for _ in range(max(vehicles) + 1)]
        for place in (i for i, is_first in enumerate(firsts) if is_first):
            tour = tours[vehicles[place]]
            while place:
                tour.append(place)
                place = successors[place]
        return tours

    def _hints(self, tours: Any) -> dict[Any, int]:
        """What routes, as lists of stops, say of the variables."""
        lists = list(plain(tours)) if is_collection(tours) else [tours]
        if not all(map(is_collection, lists)):
            raise MisuseError(f"routes are lists of stops, as in [[4, 1], [2, 3]], not {tours!r}")
        hints = {self.next[i]: i for i in range(self.places) if self._optional[i]}
        for tour in lists:
            stops = [_place(stop, self.places, "a stop") for stop in plain(tour)]
            for i, (stop, after) in enumerate(zip(stops, [*stops[1:], 0], strict=False)):
                hints[self.next[stop]], hints[self.first[stop]] = after, i == 0
        return hints


def _successors(place: int, places: int, itself: bool) -> Domain:
    if itself:
        return ((0, places - 1),)
    return ((0, place - 1), (place + 1, places - 1))[: 1 + (place + 1 < places)]


def _sum(terms: Iterable[Any]) -> Expression:
    total = sum(terms)
    return total if isinstance(total, Expression) else make(Term, "add", (0, total))


def _place(given: Any, places: int, name: str) -> int:
    place = whole_number(given, name)
    if not 1 <= place < places:
        raise InputError(f"{name} is from 1 to {places - 1}, not {place}; 0 is the depot")
    return place


def _optional_places(optional: Any, places: int) -> list[bool]:
    if is_boolean(optional):
        return [False] + [bool(optional)] * (places - 1)
    if not is_collection(optional):
        raise MisuseError(f"optional is True, False or a list of places, not {optional!r}")
    items = list(plain(optional))
    if items and all(map(is_boolean, items)):
        return [False, *map(bool, one_each(items, places, "optional")[1:])]
    chosen = {_place(item, places, "an optional place") for item in items}
    return [i in chosen for i in range(places)]


def _steps(amounts: Any, service: Any, places: int) -> tuple[int, list[int]]:
    """What a route starts with, and the growth by the place reached, or by arc and row by row."""
    each, rows = by_place_or_arc(amounts, places, "amounts")
    start, steps = (each[0], [0, *each[1:]]) if each else (0, list(chain.from_iterable(rows)))
    if service is None:
        return start, steps
    if not is_collection(service):
        service = [0] + [constant(service, "service")] * (places - 1)
    stays = zip(by_place(service, places, "service"), rows or [steps] * places, strict=True)
    return start, [stay + amount for stay, row in stays for amount in row]


def _limits(given: Any, vehicles: int, start: int) -> list[int]:
    items = list(plain(given)) if is_collection(given) else [given] * (given is not None)
    if is_collection(given) and (len(items) != vehicles or isinstance(given, Mapping | set)):
        raise InputError(f"limit is a number, or a list with one for each of {vehicles} vehicles")
    limits = [constant(item, "limit") for item in items]
    if limits and min(limits) < max(start, 0):
        raise InputError(f"the limit of {min(limits)} is below what a route starts with")
    return limits


def _reach(start: int, steps: list[int], limit: int | None, places: int) -> tuple[int, int]:
    if limit is not None:
        return 0, limit
    return min(start, 0) + places * min(0, *steps), max(start, 0) + places * max(0, *steps)


def _ranges(
    windows: list[Window], start: int, limit: int | None
) -> tuple[list[tuple[int, int]], int]:
    """The values of each place, and the latest return."""
    start += windows[0][0] or 0
    most = _NO_LIMIT if limit is None else limit
    closes = [most if high is None else min(high, most) for _, high in windows]
    ranges = [(start, start)]
    for (low, _), high in zip(windows[1:], closes[1:], strict=True):
        ranges.append((min(start, high), high) if low is None else (low, max(low, high)))
    return ranges, closes[0]
