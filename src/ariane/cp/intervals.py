"""Intervals: tasks in time, or the extents of rectangles along an axis."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.domains import LARGEST, check_not_bounds
from ariane.cp.expressions import (
    TRUE,
    Constraint,
    IntVar,
    Node,
    Operand,
    condition,
    is_boolean,
    is_collection,
    make,
    number,
)


class Span(NamedTuple):
    """An interval in a solution."""

    start: int
    size: int
    end: int
    present: bool


class Interval(Node):
    """A task from `start` (included) to `end` (excluded); made by `Model.interval`.

    Its parts are integers or expressions, and `present` is a condition. `solution[interval]` has
    the values of all four.
    """

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise MisuseError(
            f"the interval `{self}` has no truth value: write `task is not None` to see whether "
            "there is one, or use the condition task.present"
        )

    @property
    def start(self) -> Any:
        return self._args[0]

    @property
    def size(self) -> Any:
        return self._args[1]

    @property
    def end(self) -> Any:
        return self._args[3] if len(self._args) > 3 else self.start + self.size

    @property
    def present(self) -> Constraint:
        return self._args[2]  # type: ignore[return-value]

    @property
    def name(self) -> str | None:
        return self._data  # type: ignore[no-any-return]


def anonymous(start: Operand, size: Operand) -> Interval:
    return make(Interval, "interval", (start, size, TRUE))


def declare(
    model: Any, given: dict[str, Any], optional: Any, name: str | None
) -> tuple[Interval, list[Any]]:
    """A new interval with the variables that it needs, and the conditions that tie them."""
    called = "an interval" if name is None else f"the interval {name}"
    given = {part: _checked(x, part, called) for part, x in given.items() if x is not None}
    if len(given) < 2:
        raise MisuseError(
            f"{called} needs two of start, size and end, as in m.interval(start=range(100), size=5)"
        )
    present = None if is_boolean(optional) else model._own(_presence(optional, called))
    for x in given.values():
        if isinstance(x, Node):
            model._own(x)

    def named(part: str) -> str | None:
        return None if name is None else f"{name}.{part}"

    parts: dict[str, Any] = {
        part: model.int(x, name=named(part)) if is_collection(x) else x for part, x in given.items()
    }
    start, size, end = map(parts.get, ("start", "size", "end"))
    always, if_present = [], []
    if start is None:
        start = parts["end"] - size
    elif size is None:
        size = _checked(parts["end"] - start, "size", called)
    elif end is not None:
        if_present.append(start + size == end)
    elif isinstance(size, IntVar) and (ends := _sums(start, size)):
        # With a variable for its end, `a.end <= b.start` is a plain precedence.
        end = model.int(ends, name=named("end"))
        always.append(start + size == end)
    if isinstance(size, Node) and not (isinstance(size, IntVar) and size._domain[0][0] >= 0):
        if_present.append(size >= 0)  # type: ignore[operator]
    if present is None:
        present = model.bool(name=named("present")) if optional else TRUE
    arguments: Any = (start, size, present) if end is None else (start, size, present, end)
    interval = make(Interval, "interval", arguments, None if name is None else str(name))
    guard: Callable[[Any], Any] = condition if present is TRUE else present.implies
    return interval, [*always, *map(guard, if_present)]


def _checked(value: Any, part: str, called: str) -> Any:
    """A domain that can be read twice, an integer or an expression."""
    if is_collection(value):
        check_not_bounds(value, ())
        value = value if isinstance(value, range) else [number(x) for x in value]
        ends = [*value[:1], *value[-1:]] if isinstance(value, range) else value
        lowest = min((x for x in ends if isinstance(x, int)), default=0)
    else:
        value = number(value)
        lowest = value._domain[-1][1] if isinstance(value, IntVar) else value
    if part == "size" and isinstance(lowest, int) and lowest < 0:
        raise InputError(f"the size of {called} cannot be {lowest}: give sizes of 0 or more")
    return value


def _presence(optional: Any, called: str) -> Constraint:
    try:
        return condition(optional)
    except MisuseError:
        raise MisuseError(
            f"optional is True, False or the condition that {called} is present, not `{optional!r}`"
        ) from None


def _sums(start: Operand, size: IntVar) -> range | None:
    """What start + size may be, if that is plain to see and fits in a variable."""
    if not isinstance(start, int | IntVar):
        return None
    starts = ((start, start),) if isinstance(start, int) else start._domain
    low, high = starts[0][0] + size._domain[0][0], starts[-1][1] + size._domain[-1][1]
    return range(low, high + 1) if max(-low, high) <= LARGEST else None
