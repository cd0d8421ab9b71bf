"""What the strategies of one search share: the model, the best solution and the best bound."""

from collections.abc import Callable, Hashable, Sequence
from threading import RLock, local
from typing import Any, TypeVar

from ariane._core import flat, lcg
from ariane.base import Budget
from ariane.cp.backend import Options
from ariane.cp.flat.model import FlatConstraint, FlatModel

T = TypeVar("T")


class _Gains(local):
    fall = rise = 0


class SharedState:
    """The model has finite domains, and only the kinds that the learning engine knows.

    Strategies may use it from several threads. Costs are those of the first objective. `values` is
    replaced and never changed, so one read of it gives a consistent solution.
    """

    def __init__(self, model: FlatModel, options: Options, budget: Budget) -> None:
        self.model = model
        self.options = options
        self.native = flat.Model(model, budget)
        self.exchange = lcg.Exchange()
        self.symmetry_breaking: Callable[[Budget], list[FlatConstraint]] = lambda _: []
        """Finds constraints that keep some optimum. The shared solution may break them."""
        self.objective = model.objectives[0].handle if model.objectives else None
        self.values: list[int] | None = None
        """The value of every handle in the best solution."""
        self.cost: int | None = None
        self.bound: int | None = None
        """A lower bound on the cost of any solution that beats the incumbent."""
        self.closed = False
        """Nothing is left to find: there is no solution, or none better than the best."""
        self.relaxed: list[float] = []
        """The values of a linear relaxation, by handle, if there is one worth following."""
        self.improvements = 0
        self._memory: dict[Hashable, Any] = {}
        self._making: dict[Hashable, RLock] = {}
        self._gains = _Gains()
        self._lock = RLock()

    def offer(self, values: Sequence[int]) -> bool:
        """Keep a solution if it is the first or a better one, and say whether it was."""
        cost = None if self.objective is None else values[self.objective]
        with self._lock:
            if self.values is not None and (cost is None or self.cost is None or cost >= self.cost):
                return False
            if cost is not None and self.cost is not None:
                self._gains.fall += self.cost - cost
            self.cost, self.values = cost, list(values)
            self.improvements += 1
            self.closed |= cost is None or (self.bound is not None and cost <= self.bound)
            return True

    def prove(self, bound: int) -> None:
        with self._lock:
            if self.bound is None or bound > self.bound:
                self._gains.rise += 0 if self.bound is None else bound - self.bound
                self.bound = bound
            self.closed |= self.cost is not None and self.cost <= bound

    def close(self) -> None:
        with self._lock:
            self.closed = True

    def take_thread_gains(self) -> tuple[int, int]:
        """How far this thread has lowered the cost and raised the bound, since it last asked."""
        gains = self._gains
        made, gains.fall, gains.rise = (gains.fall, gains.rise), 0, 0
        return made

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What several strategies need to know of the model, worked out by the first to ask."""
        with self._lock:
            making = self._making.setdefault(key, RLock())
        with making:
            if key not in self._memory:
                self._memory[key] = make()
            known: T = self._memory[key]
            return known
