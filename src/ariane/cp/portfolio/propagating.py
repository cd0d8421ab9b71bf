"""The store's depth-first search as a strategy. Its nodes are cheap, and its propagators strong."""

from dataclasses import replace

from ariane.base.budget import Budget
from ariane.cp.backend import Context, Source
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.store.search import StoreSearch, is_too_wide

_TICKS_TO_LOAD_A_CONSTRAINT = 100


class Propagating(Strategy):
    name = "propagate"

    def __init__(self, board: Board, budget: Budget, seed: int = 0) -> None:
        super().__init__(board, budget, seed)
        self._search: StoreSearch | None = None
        self.retired = is_too_wide(board.model)

    def run(self, work: int) -> int:
        board, began = self.board, self._search.ticks if self._search else 0
        if self._search is None:
            options = replace(board.options, parallel=None, seed=self.seed or None)
            self._search = StoreSearch(
                board.model, Context(Source(board.model), options, self.budget)
            )
            began -= _TICKS_TO_LOAD_A_CONSTRAINT * len(board.model.constraints)
        sink = self._search.context.sink
        if (values := board.values) is not None and board.objective is not None:
            sink.offer(values, values[board.objective], values)
        found = self._search.run(work)
        try:
            while True:
                next(found)
                assert sink.assignment is not None
                board.offer(sink.assignment)
        except StopIteration as end:
            if end.value:
                board.close()
        if sink.bound is not None:
            board.prove(sink.bound)
        return self._search.ticks - began
