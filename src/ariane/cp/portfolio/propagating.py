"""The store's depth-first search as a strategy. Its nodes are cheap, and its propagators strong."""

from dataclasses import replace

from ariane.base import Budget
from ariane.cp.backend import Context, Source
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.store.search import StoreSearch, is_too_wide

_TICKS_TO_LOAD_A_CONSTRAINT = 100


class Propagating(Strategy):
    name = "propagate"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._search: StoreSearch | None = None
        self.retired = is_too_wide(shared.model)

    def run(self, work: int) -> int:
        shared, began = self.shared, self._search.ticks if self._search else 0
        if self._search is None:
            options = replace(shared.options, parallel=None, seed=self.seed or None)
            self._search = StoreSearch(
                shared.model, Context(Source(shared.model), options, self.budget)
            )
            began -= _TICKS_TO_LOAD_A_CONSTRAINT * len(shared.model.constraints)
        sink = self._search.context.sink
        if (values := shared.values) is not None and shared.objective is not None:
            sink.offer(values, values[shared.objective], values)
        found = self._search.run(work)
        try:
            while True:
                next(found)
                assert sink.assignment is not None
                shared.offer(sink.assignment)
        except StopIteration as end:
            if end.value:
                shared.close()
        if sink.bound is not None:
            shared.prove(sink.bound)
        return self._search.ticks - began
