"""The limits, clock and counters of one search. Private to the engines."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from numbers import Real
from time import perf_counter
from typing import Never, Protocol, Self, TypedDict, TypeVar

from ariane.base.arguments import whole_number
from ariane.base.errors import InputError, MisuseError, Stopped
from ariane.base.events import Listener
from ariane.base.stats import Stats

T = TypeVar("T")

_ITEMS_BETWEEN_CHECKS = 256


class Flag(Protocol):
    """What `cancel=` needs of a `threading.Event`."""

    def is_set(self) -> bool: ...


class Limits(TypedDict, total=False):
    """The keywords that every engine takes; annotate `**limits: Unpack[Limits]`."""

    timeout: float | None
    node_limit: int | None
    cancel: Flag | None
    trace: Listener | None


class Budget:
    """Its clock runs inside `with budget:` only, so a lazy search pays for its own time alone.

    Python loops call `visit` for each node and `check` between a user's callbacks. Native code
    takes the budget itself (native/bindings/host_stop.hpp).
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        node_limit: int | None = None,
        cancel: Flag | None = None,
        trace: Listener | None = None,
        **unknown: Never,
    ) -> None:
        if unknown:
            raise _unknown_keyword(next(iter(unknown)))
        if timeout is not None and not _is_duration(timeout):
            raise InputError(f"timeout must be a number of seconds, 0 or more, not {timeout!r}")
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise InputError(f"cancel must be a threading.Event, not {cancel!r}")
        if trace is not None and not hasattr(trace, "node"):
            raise InputError(f"trace must be an ariane.Trace or a listener, not {trace!r}")
        self.node_limit = None if node_limit is None else whole_number(node_limit, "node_limit")
        self.cancel = cancel
        self.trace = trace
        self.stats = Stats()
        self.limited = not (timeout is None and node_limit is None and cancel is None)
        self._timeout = math.inf if timeout is None else float(timeout)
        self._deadline = math.inf
        self._entered = 0.0
        self._depth = 0

    def __enter__(self) -> Self:
        if not self._depth:
            self._entered = perf_counter()
            self._deadline = self._entered + self._timeout - self.stats.seconds
        self._depth += 1
        return self

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1
        if not self._depth:
            self.stats.seconds += perf_counter() - self._entered

    def seconds_left(self) -> float:
        return max(0.0, self._deadline - perf_counter())

    def seconds_used(self) -> float:
        return self.stats.seconds + (perf_counter() - self._entered if self._depth else 0.0)

    @contextmanager
    def sharing(self, share: float) -> Iterator[Callable[[], None]]:
        """Yields a function that lowers the limits by this share, until the block ends."""
        whole = timeout, node_limit = self._timeout, self.node_limit
        if timeout < math.inf:
            timeout -= share * self.seconds_left()
        if node_limit is not None:
            node_limit -= int(share * (self.nodes_left() or 0))
        try:
            yield lambda: self._set_limits(timeout, node_limit)
        finally:
            self._set_limits(*whole)

    def _set_limits(self, timeout: float, node_limit: int | None) -> None:
        self._timeout, self.node_limit = timeout, node_limit
        self._deadline = self._entered + timeout - self.stats.seconds

    def nodes_left(self) -> int | None:
        return None if self.node_limit is None else max(0, self.node_limit - self.stats.nodes)

    def cancelled(self) -> bool:
        return self.cancel is not None and bool(self.cancel.is_set())

    def check(self) -> None:
        """Raise `Stopped` if time is up or the search is cancelled."""
        if self.limited and (perf_counter() >= self._deadline or self.cancelled()):
            raise self.stopped()

    def paced(self, items: Iterable[T]) -> Iterable[T]:
        """`items`, with a `check` now and then: for long loops whose steps are quick."""
        if not self.limited:
            return items
        source = iter(items)

        def batch() -> list[T]:
            self.check()
            return list(islice(source, _ITEMS_BETWEEN_CHECKS))

        return chain.from_iterable(iter(batch, []))

    def visit(self) -> None:
        """Count one node, or raise `Stopped` if a limit forbids it."""
        if self.limited:
            if self.node_limit is not None and self.stats.nodes >= self.node_limit:
                raise self.stopped()
            self.check()
        self.stats.nodes += 1

    def stopped(self, count: int = 0) -> Stopped:
        """The error for a search that one of these limits has ended."""
        if self.cancelled():
            reason = "cancel"
        else:
            reason = "node_limit" if self.nodes_left() == 0 else "timeout"
        return Stopped(reason, count, self.stats)

    def rest(self) -> Limits:
        """What is left, as keywords for a sub-search; add its stats to ours afterwards."""
        return Limits(
            timeout=None if self._timeout == math.inf else self.seconds_left(),
            node_limit=self.nodes_left(),
            cancel=self.cancel,
            trace=self.trace,
        )


def _is_duration(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= math.inf


def _unknown_keyword(name: str) -> MisuseError:
    """A misspelt keyword lands in `**limits`, so this is where it is reported."""
    from difflib import get_close_matches

    close = [] if name == "limit" else get_close_matches(name, Limits.__annotations__, n=1)
    hint = f"; did you mean {close[0]!r}?" if close else ""
    return MisuseError(f"this call takes no keyword {name!r}{hint}")
